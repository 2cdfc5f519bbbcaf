//! A setter's questions: the spare clues, and the clues that contradict each other.

use serde_json::json;

use crate::Error;
use crate::analysis::clues::{Contradiction, Edits, Kept, Switched, contradiction, least_needed};
use crate::definition::{Board, Context, Outcome, Status};
use crate::engine::{Cell, Clue};

/// A puzzle's clues, as a setter can edit them and as they are listed.
pub(crate) struct Editor<'a> {
    pub edits: Box<dyn Edits + 'a>,
    pub names: Vec<ClueName>,
}

pub(crate) struct ClueName {
    pub whole: String,
    /// What it is called once it has lost its number.
    pub plain: String,
    /// The cell to mark, if it is a given.
    pub given: Option<Cell>,
}

/// Makes the editor, once it is known to be needed.
pub(crate) type MakeEditor<'a> = &'a dyn Fn() -> Result<Editor<'a>, Error>;

impl Board {
    /// The editor of the model's own givens and clues.
    pub(super) fn editor(&self, context: &Context) -> Result<Editor<'static>, Error> {
        let filling = self.given_filling();
        let name = |clue: &Clue| {
            let (whole, given) = match *clue {
                Clue::Given(cell) => {
                    let value = self.spelling(cell, filling.value(cell).unwrap_or_default());
                    (format!("{}={value}", self.place(cell)), Some(cell))
                }
                Clue::Rule(rule) => (self.model().clue_label(rule).to_owned(), None),
            };
            ClueName { whole, plain: String::new(), given }
        };
        let clues = self.model().clues();
        let names = clues.iter().map(name).collect();
        Ok(Editor { names, edits: Box::new(Switched::new(self.model(), clues, context.limits())?) })
    }

    /// A block whose number could go, though the block could not, is listed apart.
    pub(super) fn spare(&self, editor: MakeEditor<'_>, context: &Context) -> Result<Outcome, Error> {
        let solved = self.solve(2, context);
        if solved.status() != Status::Unique {
            return Ok(solved);
        }
        let Editor { mut edits, names } = editor()?;
        let least = least_needed(&mut *edits)?;
        let with = |kept: Kept| (0..least.len()).filter(|&index| least[index] == kept).collect::<Vec<_>>();
        let spare = Vec::from_iter(with(Kept::Nothing).into_iter().map(|index| (&names[index], Kept::Whole)));
        let heading = if spare.is_empty() { "Every clue is needed." } else { "Any one of these could go:" };
        let mut outcome = self.list_clues(Status::Unique, "spare", heading, &spare, context);
        let clues = edits.clues();
        let mut blankable = Vec::new();
        for index in with(Kept::Place) {
            let name = &names[index].whole;
            let token = clues[index].plain.unwrap_or_default();
            if blankable.is_empty() {
                outcome.push_text("Any one of these could lose its number, if it keeps its place:");
            }
            outcome.push_text(format!("  {name} could be `{token}`"));
            blankable.push(json!({ "clue": name, "becomes": token }));
        }
        if !blankable.is_empty() {
            outcome.set_field("blankable", blankable);
        }
        Ok(outcome)
    }

    pub(super) fn contradiction(&self, editor: MakeEditor<'_>, context: &Context) -> Result<Outcome, Error> {
        let status = self.solve(1, context).status();
        if status != Status::None {
            let mut outcome = Outcome::new(status);
            if status == Status::Solved {
                outcome.push_text("No contradiction: the puzzle has a solution.");
            }
            return Ok(outcome);
        }
        let Editor { mut edits, names } = editor()?;
        let Contradiction { kept, are_others_in_place } = contradiction(&mut *edits)?;
        let mut listed: Vec<_> = names.iter().zip(kept).filter(|&(_, kept)| kept != Kept::Nothing).collect();
        listed.sort_by_key(|&(_, kept)| kept == Kept::Place);
        let heading = match (listed.is_empty(), are_others_in_place) {
            (true, false) => "The rules cannot be met, even with no clues.",
            (false, false) => "These contradict each other:",
            (true, true) => "The clues cannot all be met where they stand, and no one number is to blame.",
            (false, true) => "These contradict each other, even if every other clue is `?`:",
        };
        let mut outcome = self.list_clues(Status::None, "contradiction", heading, &listed, context);
        if are_others_in_place {
            outcome.set_field("unlisted", "?");
        }
        Ok(outcome)
    }

    /// An outcome that lists clues under `heading` in text and under `field` in JSON, with the givens marked.
    fn list_clues(
        &self,
        status: Status,
        field: &str,
        heading: &str,
        clues: &[(&ClueName, Kept)],
        context: &Context,
    ) -> Outcome {
        let names: Vec<&str> =
            clues.iter().map(|&(name, kept)| if kept == Kept::Place { &*name.plain } else { &*name.whole }).collect();
        let givens: Vec<Cell> = clues.iter().filter_map(|(name, _)| name.given).collect();
        let mut outcome = Outcome::new(status);
        self.illustrate(&mut outcome, || self.given_filling(), &givens, context);
        outcome.push_text(heading).set_line(names.join("; ")).set_field(field, &names);
        for name in &names {
            outcome.push_text(format!("  {name}"));
        }
        outcome
    }
}
