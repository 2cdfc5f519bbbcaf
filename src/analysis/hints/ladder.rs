//! The ways of reasoning that suit any model, from the easiest, and how far they get.
//!
//! Each rung only gains by knowing more. So whether it finishes a puzzle does not depend on the order of its steps, and
//! a generator can find that out far faster than a coach, which looks for the easiest step each time.

use crate::Error;
use crate::analysis::Difficulty;
use crate::engine::{Cell, Ending, Literal, Solution, Stepper};

/// Ratings in tenths. Those of trials are in [`Rung::rating`].
pub(super) const PLACING: u32 = 12;
pub(super) const REMOVING: u32 = 13;
pub(super) const COSTLY: u32 = 14;
pub(super) const IMPLIED: u32 = 20;
pub(super) const NESTED: u32 = 90;

/// All the deductions of single rules, and trials of up to some effort.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rung {
    pub(super) uses_implied: bool,
    /// The effort of a trial is its waves, and one more in a cell that needs pencil marks.
    pub(super) effort: Option<usize>,
}

impl Rung {
    pub(crate) const LADDER: [Self; 7] = [
        Self { uses_implied: false, effort: None },
        Self { uses_implied: false, effort: Some(1) },
        Self { uses_implied: true, effort: None },
        Self { uses_implied: true, effort: Some(2) },
        Self { uses_implied: true, effort: Some(5) },
        Self { uses_implied: true, effort: Some(12) },
        Self { uses_implied: true, effort: Some(usize::MAX) },
    ];

    /// The rungs that a puzzle of some difficulty may need. Trials of any length are past what a person would call
    /// reasoning.
    pub(crate) fn up_to(difficulty: Difficulty) -> &'static [Self] {
        let within = Self::LADDER.iter().take_while(|rung| Difficulty::of(rung.ceiling()) <= difficulty);
        &Self::LADDER[..within.count().min(Self::LADDER.len() - 1)]
    }

    /// Whether its trials cost more than finding a solution, whose values need none.
    pub(crate) fn is_laborious(self) -> bool {
        self.effort > Some(1)
    }

    /// The rating of its hardest steps.
    pub(crate) fn ceiling(self) -> u32 {
        self.effort.map_or(if self.uses_implied { IMPLIED } else { COSTLY }, |effort| self.rating(effort))
    }

    /// The rating of one of its trials.
    pub(super) fn rating(self, effort: usize) -> u32 {
        match effort {
            _ if !self.uses_implied => 15,
            ..=2 => 25,
            3..=5 => 8 * effort as u32 + 8,
            _ => (38 + 2 * effort.min(100) as u32).min(NESTED - 1),
        }
    }

    /// The effort that refutes a statement, and the rule that breaks. The stepper is left as it was, but for its log.
    pub(super) fn refute(self, stepper: &mut Stepper, statement: Literal) -> Option<(usize, usize)> {
        let mark = stepper.mark();
        let for_marks = usize::from(stepper.domain(statement.cell()).len() > 2);
        let waves = self.effort?.checked_sub(for_marks)?;
        stepper.keep(statement.cell(), statement.values()).ok()?;
        stepper.uses_implied = self.uses_implied;
        let ending = stepper.follow(mark, Some(waves));
        stepper.undo(mark);
        if let Ending::Broken { rule, waves } = ending { Some((waves + for_marks, rule)) } else { None }
    }

    /// Takes all its steps. It says whether the rules can still be met. The values of any `solution` need no trial.
    pub(crate) fn exhaust(self, stepper: &mut Stepper, solution: Option<&Solution>) -> Result<bool, Error> {
        stepper.uses_implied = self.uses_implied;
        let mut holds = stepper.follow_all() == Ending::Open;
        let cells: Vec<Cell> = stepper.open_cells().filter(|_| self.effort.is_some()).collect();
        let mut idle = 0;
        for &cell in cells.iter().cycle() {
            if !holds || idle == cells.len() {
                break;
            }
            idle += 1;
            for value in stepper.candidates(cell).iter().filter(|&it| solution.is_none_or(|known| known[cell] != it)) {
                if holds && stepper.candidates(cell).is_open() && self.refute(stepper, cell.is(value)).is_some() {
                    holds = rule_out(stepper, cell.is(value)) == Ending::Open;
                    idle = 0;
                }
            }
            stepper.checkpoint()?;
        }
        stepper.checkpoint().map(|()| holds)
    }
}

/// Makes a statement about an open cell false, and draws all the conclusions.
pub(super) fn rule_out(stepper: &mut Stepper, statement: Literal) -> Ending {
    let mark = stepper.mark();
    _ = stepper.keep(statement.cell(), (!statement).values());
    stepper.follow(mark, None)
}
