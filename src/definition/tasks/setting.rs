//! A setter's questions: the true candidates, the spare clues, and the clues that contradict each other.

use crate::Error;
use crate::analysis;
use crate::definition::{Board, Context, Detail, Outcome, Status};
use crate::engine::{Cell, Clue};
use crate::picture::Role;

impl Board {
    pub(super) fn candidates(&self, context: &Context) -> Result<Outcome, Error> {
        let unsupported = || Error::unsupported("this kind of puzzle does not fill a grid, so it has no candidates");
        let cells: Vec<Cell> = self.filled_grid().ok_or_else(unsupported)?.cells().collect();
        let Some(found) = analysis::candidates(self.model(), &cells, context.limits())? else {
            return Ok(self.present(Status::None, &[], context));
        };
        let of = |cell: Cell| cells.binary_search(&cell).map(|index| found[index]).unwrap_or_default();
        let symbols = |cell| of(cell).iter().map(|value| self.symbol(value)).collect::<Vec<_>>();
        let long = cells.iter().flat_map(|&cell| symbols(cell)).any(|symbol| symbol.chars().nth(1).is_some());
        let line: Vec<String> = cells.iter().map(|&cell| symbols(cell).join(if long { "," } else { "" })).collect();

        let mut outcome = Outcome::new(Status::Solved);
        outcome.set_field("grid", self.rows(symbols)).set_line(line.join(" "));
        let mut filling = self.given_filling();
        for (cell, value) in cells.iter().filter_map(|&cell| Some((cell, of(cell).single()?))) {
            filling.fill(cell, value, Role::Answer);
        }
        if context.detail() == Detail::Full
            && let Some(mut picture) = self.draw(&filling)
        {
            for &cell in cells.iter().filter(|&&cell| of(cell).len() > 1) {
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
        Ok(outcome)
    }

    pub(super) fn spare(&self, context: &Context) -> Result<Outcome, Error> {
        let solved = self.solve(2, context);
        if solved.status() != Status::Unique {
            return Ok(solved);
        }
        let spare = analysis::spare_clues(self.model(), context.limits())?;
        let heading = if spare.is_empty() { "Every clue is needed." } else { "Any one of these could go:" };
        Ok(self.list_clues(Status::Unique, "spare", heading, &spare, context))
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
        let heading = if clues.is_empty() {
            "The rules cannot be met, whatever the clues."
        } else {
            "These contradict each other:"
        };
        Ok(self.list_clues(Status::None, "contradiction", heading, &clues, context))
    }

    /// An outcome that lists clues under `heading` in text and under `field` in JSON, with the givens marked.
    pub(crate) fn list_clues(
        &self,
        status: Status,
        field: &str,
        heading: &str,
        clues: &[Clue],
        context: &Context,
    ) -> Outcome {
        let filling = self.given_filling();
        let name = |clue: &Clue| match *clue {
            Clue::Given(cell) => {
                format!("{}={}", self.name(cell), self.symbol(filling.value(cell).unwrap_or_default()))
            }
            Clue::Rule(rule) => self.model().clue_label(rule).to_owned(),
        };
        let names: Vec<String> = clues.iter().map(name).collect();
        let givens = clues.iter().filter_map(|clue| if let Clue::Given(cell) = clue { Some(*cell) } else { None });
        let mut outcome = Outcome::new(status);
        self.illustrate(&mut outcome, || filling, &givens.collect::<Vec<_>>(), context);
        outcome.push_text(heading).set_line(names.join("; ")).set_field(field, &names);
        for name in &names {
            outcome.push_text(format!("  {name}"));
        }
        outcome
    }
}
