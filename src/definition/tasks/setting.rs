//! A setter's questions: the true candidates, the spare clues, and the clues that contradict each other.

use indexmap::IndexMap;

use crate::analysis;
use crate::definition::{Board, Context, Detail, Outcome, Status};
use crate::engine::Wording;
use crate::engine::{Cell, Clue, End};
use crate::picture::Role;
use crate::{Error, ErrorKind};

/// A search that is cut short with more candidates than this lists none, since that would outlast its time-out.
const MOST_UNSETTLED: usize = 1 << 18;

impl Board {
    pub(super) fn candidates(&self, context: &Context) -> Result<Outcome, Error> {
        let unsupported = || Error::unsupported("this kind of puzzle does not fill a grid, so it has no candidates");
        let unknowns = Some(self.unknowns()).filter(|unknowns| !unknowns.is_empty()).ok_or_else(unsupported)?;
        let mut survey = analysis::Survey::new(self.model(), &unknowns)?;
        let counted = |survey: &analysis::Survey<'_>| match context.number("counts")?.filter(|_| survey.has_solution) {
            Some(most) => survey.count(most.max(1), context.limits()).map(Some),
            None => Ok(None),
        };
        let (status, counts) = match survey.settle(context.limits()).and_then(|()| counted(&survey)) {
            Ok(_) if !survey.has_solution => return Ok(self.present(Status::None, &[], context)),
            Ok(counts) => (Status::Solved, counts),
            Err(error) if error.kind() != ErrorKind::Stopped => return Err(error),
            Err(_) => (Status::cut_short(context.limits().interruption().unwrap_or(End::Limit)), None),
        };
        if status != Status::Solved && survey.possible.iter().map(|values| values.len()).sum::<usize>() > MOST_UNSETTLED
        {
            return Ok(Outcome::new(status));
        }
        let place = |cell: Cell| unknowns.binary_search(&cell).ok();
        let of = |cell: Cell| place(cell).map(|index| survey.seen[index]).unwrap_or_default();
        let unsettled =
            |cell: Cell| place(cell).map(|index| survey.possible[index] - survey.seen[index]).unwrap_or_default();
        let symbols = |cell| of(cell).iter().map(|value| self.symbol(value)).collect::<Vec<_>>();
        let (cells, others): (Vec<Cell>, Vec<Cell>) = unknowns.iter().partition(|&&cell| self.shows(cell));
        let long = cells.iter().flat_map(|&cell| symbols(cell)).any(|symbol| symbol.chars().nth(1).is_some());
        let line: Vec<String> = cells.iter().map(|&cell| symbols(cell).join(if long { "," } else { "" })).collect();

        let mut outcome = Outcome::new(status);
        self.rows(symbols).inspect(|rows| _ = outcome.set_field("grid", rows).set_line(line.join(" ")));
        let mut filling = self.given_filling();
        for (cell, value) in unknowns.iter().filter_map(|&cell| Some((cell, (of(cell) | unsettled(cell)).single()?))) {
            filling.fill(cell, value, Role::Answer);
        }
        if context.detail() == Detail::Full
            && let Some(mut picture) = self.draw(&filling)
        {
            for &cell in cells.iter().filter(|&&cell| (of(cell) | unsettled(cell)).len() > 1) {
                let symbols =
                    |cell| (of(cell) | unsettled(cell)).iter().map(|value| self.symbol(value)).collect::<Vec<_>>();
                if picture.has_given(cell) {
                    picture.highlight(cell).caption(format_args!(
                        "{}: {}",
                        self.name(cell),
                        symbols(cell).join(" or ")
                    ));
                } else {
                    picture.pencil(cell, symbols(cell));
                }
            }
            outcome.push_picture(picture);
        }
        if !others.is_empty() {
            let words = |cell| of(cell).iter().map(|value| self.value(cell, value)).collect::<Vec<_>>();
            let open: Vec<String> = others
                .iter()
                .filter(|&&cell| (of(cell) | unsettled(cell)).len() > 1)
                .map(|&it| self.name(it))
                .collect();
            outcome.set_field(
                "others",
                others.iter().map(|&cell| (self.name(cell), words(cell))).collect::<IndexMap<_, _>>(),
            );
            let is_apart = |cell: &&Cell| !cells.is_empty() && self.squares(**cell).is_empty() && of(**cell).len() > 1;
            let apart =
                others.iter().filter(is_apart).map(|&cell| format!("{}: {}", self.name(cell), words(cell).join(" ")));
            self.list_by_cell(&mut outcome, "Off the grid:", &apart.collect::<Vec<_>>());
            if cells.is_empty() {
                outcome.set_line(open.join("; "));
                outcome.push_text(if open.is_empty() {
                    "Nothing is open.".to_owned()
                } else {
                    format!("Open: {}.", open.join(", "))
                });
            }
        }
        if status != Status::Solved {
            let words = |cell| unsettled(cell).iter().map(|value| self.value(cell, value)).collect();
            let doubts = unknowns
                .iter()
                .filter(|&&cell| !unsettled(cell).is_empty())
                .map(|&cell| (self.name(cell), words(cell)));
            let doubts: IndexMap<String, Vec<String>> = doubts.collect();
            let lines: Vec<String> =
                doubts.iter().map(|(name, values)| format!("{name}: {}", values.join(" "))).collect();
            self.list_by_cell(&mut outcome, "Neither found in a solution nor ruled out:", &lines);
            outcome.set_field("unsettled", doubts);
        }
        if let Some(counts) = counts {
            let by_value = |(&cell, counts): (&Cell, Vec<u64>)| {
                (self.name(cell), of(cell).iter().map(|value| self.value(cell, value)).zip(counts).collect())
            };
            let counts: IndexMap<String, IndexMap<String, u64>> = unknowns.iter().zip(counts).map(by_value).collect();
            let most = context.number("counts")?;
            let written = |(value, &count): (&String, &u64)| {
                format!("{value} ({count}{})", if Some(count) == most { "+" } else { "" })
            };
            let line = |(name, counts): (&String, &IndexMap<String, u64>)| {
                format!("{name}: {}", Vec::from_iter(counts.iter().map(written)).join(", "))
            };
            let lines: Vec<String> = counts.iter().filter(|(_, counts)| counts.len() > 1).map(line).collect();
            self.list_by_cell(&mut outcome, "The solutions that each candidate is in:", &lines);
            outcome.set_field("counts", counts);
        }
        Ok(outcome)
    }

    fn list_by_cell(&self, outcome: &mut Outcome, heading: &str, lines: &[String]) {
        if !lines.is_empty() {
            outcome.push_text(format!("{heading}\n  {}", lines.join("\n  ")));
        }
    }

    pub(super) fn spare(&self, context: &Context) -> Result<Outcome, Error> {
        let solved = self.solve(2, context);
        if solved.status() != Status::Unique {
            return Ok(solved);
        }
        let spare = analysis::spare_clues(self.model(), context.limits())?;
        let (names, givens) = self.name_clues(&spare);
        Ok(self.list_spare(names, &givens, context))
    }

    /// The outcome that names the spare clues, and marks those that are givens.
    pub(crate) fn list_spare(&self, names: Vec<String>, givens: &[Cell], context: &Context) -> Outcome {
        let heading = if names.is_empty() { "Every clue is needed." } else { "Any one of these could go:" };
        self.list_names(Status::Unique, "spare", heading, (names, givens.to_vec()), context)
    }

    pub(super) fn contradiction(&self, context: &Context) -> Result<Outcome, Error> {
        let status = self.solve(1, context).status();
        if status != Status::None {
            let mut outcome = Outcome::new(status);
            if status == Status::Solved {
                outcome.push_text("No contradiction: the puzzle has a solution.");
            }
            return Ok(outcome);
        }
        let clues = analysis::contradiction(self.model(), context.limits())?;
        let (names, givens) = self.name_clues(&clues);
        Ok(self.list_contradiction(names, &givens, context))
    }

    /// The same for clues that contradict each other.
    pub(crate) fn list_contradiction(&self, names: Vec<String>, givens: &[Cell], context: &Context) -> Outcome {
        let heading = if names.is_empty() {
            "The rules cannot be met, even with no clues."
        } else {
            "These contradict each other:"
        };
        self.list_names(Status::None, "contradiction", heading, (names, givens.to_vec()), context)
    }

    /// The same where no number is to blame, and the clues cannot be taken out.
    pub(crate) fn list_misplaced(&self, context: &Context) -> Outcome {
        let heading = "The clues cannot all be met where they stand, and no one number is to blame.";
        self.list_names(Status::None, "contradiction", heading, <_>::default(), context)
    }

    /// The names of some clues, and the cells of those that are givens.
    fn name_clues(&self, clues: &[Clue]) -> (Vec<String>, Vec<Cell>) {
        let filling = self.given_filling();
        let name = |clue: &Clue| match *clue {
            Clue::Given(cell) => {
                format!("{}={}", self.name(cell), self.symbol(filling.value(cell).unwrap_or_default()))
            }
            Clue::Rule(rule) => self.model().clue_label(rule).to_owned(),
        };
        let givens = clues.iter().filter_map(|clue| if let Clue::Given(cell) = clue { Some(*cell) } else { None });
        (clues.iter().map(name).collect(), givens.collect())
    }

    /// An outcome that lists clues under `heading` in text and under `field` in JSON, with the givens marked.
    fn list_names(
        &self,
        status: Status,
        field: &str,
        heading: &str,
        (names, givens): (Vec<String>, Vec<Cell>),
        context: &Context,
    ) -> Outcome {
        let mut outcome = Outcome::new(status);
        self.illustrate(&mut outcome, || self.given_filling(), &givens, context);
        outcome.push_text(heading).set_line(names.join("; ")).set_field(field, &names);
        for name in &names {
            outcome.push_text(format!("  {name}"));
        }
        outcome
    }
}
