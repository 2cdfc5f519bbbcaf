//! A setter's questions: the spare clues, and the clues that contradict each other.

use serde_json::json;

use crate::definition::{Board, Context, Outcome, Status};
use crate::engine::{Cell, Clue};
use crate::{Error, analysis};

impl Board {
    pub(super) fn spare(&self, context: &Context) -> Result<Outcome, Error> {
        let solved = self.solve(2, context);
        if solved.status() != Status::Unique {
            return Ok(solved);
        }
        let spare = analysis::spare_clues(self.model(), context.limits())?;
        let (names, givens) = self.name_clues(&spare);
        Ok(self.list_spare(names, &givens, &[], context))
    }

    /// The outcome that names the spare clues, and marks those that are givens. Each of `blankable` cannot go, but could
    /// be written as the token that comes with it.
    pub(crate) fn list_spare(
        &self,
        names: Vec<String>,
        givens: &[Cell],
        blankable: &[(String, &str)],
        context: &Context,
    ) -> Outcome {
        let heading = if names.is_empty() { "Every clue is needed." } else { "Any one of these could go:" };
        let mut outcome = self.list_names(Status::Unique, "spare", heading, (names, givens.to_vec()), context);
        if !blankable.is_empty() {
            outcome.push_text("Any one of these could lose its number, if it keeps its place:");
            for (name, token) in blankable.iter() {
                outcome.push_text(format!("  {name} could be `{token}`"));
            }
            let items = blankable.iter().map(|(name, token)| json!({ "clue": name, "becomes": token }));
            outcome.set_field("blankable", items.collect::<Vec<_>>());
        }
        outcome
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

    /// The same where the other clues cannot be taken out, and lose only their numbers.
    pub(crate) fn list_contradiction_in_place(&self, names: Vec<String>, context: &Context) -> Outcome {
        let heading = if names.is_empty() {
            "The clues cannot all be met where they stand, and no one number is to blame."
        } else {
            "These contradict each other, even if every other clue is `?`:"
        };
        let mut outcome = self.list_names(Status::None, "contradiction", heading, (names, Vec::new()), context);
        outcome.set_field("unlisted", "?");
        outcome
    }

    /// The names of some clues, and the cells of those that are givens.
    fn name_clues(&self, clues: &[Clue]) -> (Vec<String>, Vec<Cell>) {
        let filling = self.given_filling();
        let name = |clue: &Clue| match *clue {
            Clue::Given(cell) => {
                format!("{}={}", self.place(cell), self.spelling(cell, filling.value(cell).unwrap_or_default()))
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
