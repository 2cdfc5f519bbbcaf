//! How hard a puzzle is: its hardest step, and how many steps it has of each grade.

use std::cmp::Ordering;

use indexmap::IndexMap;

use crate::analysis::hints::NESTED;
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

    /// Whether the steps so far are those of a generated puzzle of some difficulty.
    pub fn meets(&self, difficulty: Difficulty) -> bool {
        difficulty.is_met_by(self.grade(), self.steps[Difficulty::Hard as usize..].iter().sum())
    }

    pub fn grade(&self) -> Difficulty {
        Difficulty::of(self.hardest.map_or(0, |(rating, _)| rating))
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

impl Outcome {
    /// Whether a rated puzzle is easier or harder than a generated one of some difficulty may be. Any that needs cases or
    /// a search is harder.
    pub(crate) fn rated_against(&self, difficulty: Difficulty) -> Ordering {
        let tenths = self.field::<f64>("rating").map_or(NESTED, |rating| (10.0 * rating).round() as u32);
        let grade = Difficulty::of(tenths);
        let work: IndexMap<String, usize> = self.field("work").unwrap_or_default();
        if tenths >= NESTED || grade > difficulty {
            Ordering::Greater
        } else if difficulty.is_met_by(grade, work.values().skip(Difficulty::Hard as usize).sum()) {
            Ordering::Equal
        } else {
            Ordering::Less
        }
    }
}
