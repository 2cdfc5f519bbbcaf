//! How hard a puzzle is: its hardest step, and how many steps it has of each grade.

use indexmap::IndexMap;

use crate::analysis::{Difficulty, Move};
use crate::definition::Outcome;
use crate::read::listed;

#[derive(Default)]
pub(super) struct Rating {
    /// The rating, in tenths, and the technique of the first of the hardest steps.
    hardest: Option<(u32, &'static str)>,
    /// By grade. An argument that is told in parts counts once.
    steps: [usize; Difficulty::NAMED.len()],
    is_partial: bool,
}

impl Rating {
    pub fn note(&mut self, step: &Move) {
        if self.hardest.is_none_or(|(rating, _)| step.rating > rating) {
            self.hardest = Some((step.rating, step.technique));
        }
        self.steps[Difficulty::of(step.rating) as usize] += usize::from(!step.argument.goes_on);
    }

    /// Says that the later steps were not looked for, so that there is no count of them.
    pub fn cut_short(&mut self) {
        self.is_partial = true;
    }

    pub fn report(&self, outcome: &mut Outcome) {
        let (tenths, technique) = self.hardest.unwrap_or((0, "nothing to fill"));
        let rating = f64::from(tenths) / 10.0;
        let difficulty = Difficulty::of(tenths).to_string();
        outcome.set_field("rating", rating).set_field("technique", technique).set_field("difficulty", &difficulty);
        let mut text = format!("Rating {rating:.1} ({difficulty}): {technique}.");
        if !self.is_partial {
            let work: IndexMap<&str, usize> = Difficulty::NAMED.iter().map(|grade| grade.0).zip(self.steps).collect();
            let counts =
                work.iter().rev().filter(|(_, count)| **count > 0).map(|(grade, count)| format!("{count} {grade}"));
            if self.hardest.is_some() {
                text += &format!(" Steps: {}.", listed(counts, "and"));
            }
            outcome.set_field("work", work);
        }
        outcome.set_line(format!("{rating:.1}")).push_text(text);
    }
}
