//! The values that each place takes in some solution.

use indexmap::IndexMap;

use super::stack::Stack;
use crate::analysis::Survey;
use crate::definition::{Board, Context, Detail, Outcome, Status};
use crate::engine::{Cell, Values, Wording};
use crate::picture::Role;
use crate::{Error, ErrorKind};

/// A search that is cut short with more candidates than this lists none, since that would outlast its time-out.
const MOST_UNSETTLED: usize = 1 << 18;

impl Board {
    pub(super) fn candidates(&self, context: &Context) -> Result<Outcome, Error> {
        let mut cells = self.answer_cells();
        if cells.is_empty() {
            return Err(Error::unsupported("this kind of puzzle does not fill a grid, so it has no candidates"));
        }
        let mut model = self.model().clone();
        let stack = Stack::add_to(&mut model, self)?;
        cells.extend(model.cells().skip(self.model().cells().len()));
        let mut survey = Survey::new(&model, &cells)?;
        let most = context.number("counts")?;
        let counted = |survey: &Survey<'_>| match most {
            Some(most) if survey.has_solution => survey.count(most.max(1), context.limits()).map(Some),
            _ => Ok(None),
        };
        let (status, counts) = match survey.settle(context.limits()).and_then(|()| counted(&survey)) {
            Ok(_) if !survey.has_solution => return Ok(self.present(Status::None, &[], context)),
            Ok(counts) => (Status::Solved, counts),
            Err(error) if error.kind() != ErrorKind::Stopped => return Err(error),
            Err(_) => (Status::interrupted(context.limits()), None),
        };
        let mut outcome = Outcome::new(status);
        if status != Status::Solved && survey.possible.iter().map(|values| values.len()).sum::<usize>() > MOST_UNSETTLED
        {
            return Ok(outcome);
        }
        let findings = Findings { board: self, stack, cells: &cells, survey };
        findings.report_grid(&mut outcome);
        if context.detail() == Detail::Full {
            findings.draw(&mut outcome);
        }
        findings.report_others(&mut outcome);
        if status != Status::Solved {
            findings.report_unsettled(&mut outcome);
        }
        if let Some(counts) = counts {
            findings.report_counts(&mut outcome, &counts, most);
        }
        Ok(outcome)
    }
}

struct Findings<'a> {
    board: &'a Board,
    stack: Stack,
    /// Those that were surveyed, in order.
    cells: &'a [Cell],
    survey: Survey<'a>,
}

impl Findings<'_> {
    /// Some of a place's values, from the least up, as a list: those of a [`Stack`] may be too many for a set. `of` gives
    /// those of the surveyed cell with some index.
    fn values_of(&self, cell: Cell, of: impl Fn(usize) -> Values) -> Vec<u32> {
        let of = |cell: Cell| self.cells.binary_search(&cell).map_or(Values::NONE, &of);
        match self.stack.square_of(cell) {
            Some(square) => self.stack.symbols_among(square, of),
            None => of(cell).iter().collect(),
        }
    }

    fn seen(&self, cell: Cell) -> Vec<u32> {
        self.values_of(cell, |index| self.survey.seen[index])
    }

    /// What was seen, and what a search that was cut short did not rule out.
    fn possible(&self, cell: Cell) -> Vec<u32> {
        self.values_of(cell, |index| self.survey.seen[index] | self.survey.possible[index])
    }

    /// The cell that stands for a square of the grid.
    fn at(&self, square: Cell) -> Cell {
        self.stack.first_cells.get(square.index()).copied().unwrap_or(square)
    }

    fn squares(&self) -> impl Iterator<Item = Cell> {
        self.board.filled_grid().into_iter().flat_map(|grid| grid.cells())
    }

    /// The cells that are reported: one for each place.
    fn reported(&self) -> impl Iterator<Item = Cell> {
        self.cells.iter().copied().filter(|&cell| !self.stack.covers(cell))
    }

    fn place(&self, cell: Cell) -> String {
        match (self.stack.square_of(cell), self.board.grid()) {
            (Some(square), Some(grid)) => grid.name(square),
            _ => self.board.place(cell),
        }
    }

    fn symbols(&self, cell: Cell, values: &[u32]) -> Vec<String> {
        let symbol = |&value: &u32| match self.stack.square_of(cell) {
            Some(_) => self.stack.symbols[value as usize].clone(),
            None => self.board.spelling(cell, value),
        };
        values.iter().map(symbol).collect()
    }

    /// The place as people read it: "the top side of r1c1".
    fn name(&self, cell: Cell) -> String {
        if self.stack.square_of(cell).is_some() { self.place(cell) } else { self.board.name(cell) }
    }

    /// Its values as people read them: "open", "a wall".
    fn words(&self, cell: Cell, values: &[u32]) -> Vec<String> {
        if self.stack.square_of(cell).is_some() {
            return self.symbols(cell, values);
        }
        values.iter().map(|&value| self.board.value(cell, value)).collect()
    }

    fn line_of(&self, cell: Cell, values: &[u32]) -> String {
        format!("{}: {}", self.name(cell), self.words(cell, values).join(" "))
    }

    fn report_grid(&self, outcome: &mut Outcome) {
        let symbols = |square| self.symbols(self.at(square), &self.seen(self.at(square)));
        let Some(grid) = self.board.filled_grid() else { return };
        let mut rows = vec![vec![Vec::new(); grid.width()]; grid.height()];
        for square in grid.cells() {
            let (row, column) = grid.position(square);
            rows[row][column] = symbols(square);
        }
        let is_long = rows.iter().flatten().flatten().any(|symbol| symbol.chars().nth(1).is_some());
        let line: Vec<String> =
            self.squares().map(|square| symbols(square).join(if is_long { "," } else { "" })).collect();
        outcome.set_field("grid", rows).set_line(line.join(" "));
    }

    fn draw(&self, outcome: &mut Outcome) {
        let mut filling = self.board.given_filling();
        for cell in self.board.answer_cells() {
            if let [value] = self.possible(cell)[..] {
                filling.fill(cell, value, Role::Answer);
            }
        }
        let Some(mut picture) = self.board.draw(&filling) else { return };
        for square in self.squares().filter(|&square| self.possible(self.at(square)).len() > 1) {
            let symbols = self.symbols(self.at(square), &self.possible(self.at(square)));
            if picture.given(square).is_some() {
                picture.highlight(square).caption(format_args!(
                    "{}: {}",
                    self.board.name(square),
                    symbols.join(" or ")
                ));
            } else {
                picture.pencil(square, symbols);
            }
        }
        outcome.push_picture(picture);
    }

    /// Reports the places that are not squares of the grid: lines, walls and panels.
    fn report_others(&self, outcome: &mut Outcome) {
        let has_grid = self.board.filled_grid().is_some();
        let is_in_grid = |cell: Cell| self.board.shows(self.stack.square_of(cell).unwrap_or(cell));
        let others: Vec<Cell> = self.reported().filter(|&cell| !is_in_grid(cell)).collect();
        if others.is_empty() {
            return;
        }
        let by_place = others.iter().map(|&cell| (self.place(cell), self.symbols(cell, &self.seen(cell))));
        outcome.set_field("others", by_place.collect::<IndexMap<_, _>>());
        if has_grid {
            let apart = others.iter().filter(|&&cell| self.board.squares(cell).is_empty() && self.seen(cell).len() > 1);
            push_list(outcome, "Off the grid:", apart.map(|&cell| self.line_of(cell, &self.seen(cell))).collect());
            return;
        }
        let open = others.iter().filter(|&&cell| self.possible(cell).len() > 1);
        let open: Vec<String> = open.map(|&cell| self.name(cell)).collect();
        outcome.set_line(open.join("; "));
        outcome.push_text(if open.is_empty() {
            "Nothing is open.".to_owned()
        } else {
            format!("Open: {}.", open.join(", "))
        });
    }

    fn report_unsettled(&self, outcome: &mut Outcome) {
        let unsettled = |index: usize| self.survey.possible[index] - self.survey.seen[index];
        let doubts = self.reported().map(|cell| (cell, self.values_of(cell, unsettled)));
        let doubts: Vec<(Cell, Vec<u32>)> = doubts.filter(|(_, values)| !values.is_empty()).collect();
        let lines = doubts.iter().map(|(cell, values)| self.line_of(*cell, values)).collect();
        push_list(outcome, "Neither found in a solution nor ruled out:", lines);
        let by_place = doubts.iter().map(|(cell, values)| (self.place(*cell), self.symbols(*cell, values)));
        outcome.set_field("unsettled", by_place.collect::<IndexMap<_, _>>());
    }

    /// `counts` has a list for each cell that was surveyed. They stop at `most`.
    fn report_counts(&self, outcome: &mut Outcome, counts: &[Vec<u64>], most: Option<u64>) {
        let written = |(value, &count): (&String, &u64)| {
            format!("{value} ({count}{})", if Some(count) == most { "+" } else { "" })
        };
        let mut lines = Vec::new();
        let mut by_place: IndexMap<String, IndexMap<String, u64>> = IndexMap::new();
        for cell in self.reported() {
            let count_of = |value: u32| {
                let (cell, value) = self.stack.square_of(cell).map_or((cell, value), |it| self.stack.held(it, value));
                let index = self.cells.partition_point(|&other| other < cell);
                counts[index][(self.survey.seen[index] & Values::below(value)).len()]
            };
            let seen = self.seen(cell);
            let counts: Vec<u64> = seen.iter().copied().map(count_of).collect();
            let symbols = self.symbols(cell, &seen);
            by_place.insert(self.place(cell), symbols.into_iter().zip(counts.iter().copied()).collect());
            if counts.len() > 1 {
                let items = Vec::from_iter(self.words(cell, &seen).iter().zip(&counts).map(written));
                lines.push(format!("{}: {}", self.name(cell), items.join(", ")));
            }
        }
        push_list(outcome, "The solutions that each candidate is in:", lines);
        outcome.set_field("counts", by_place);
    }
}

fn push_list(outcome: &mut Outcome, heading: &str, lines: Vec<String>) {
    if !lines.is_empty() {
        outcome.push_text(format!("{heading}\n  {}", lines.join("\n  ")));
    }
}
