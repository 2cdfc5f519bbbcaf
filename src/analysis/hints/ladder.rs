//! The ways of reasoning that suit any model, from the easiest, and how far they get.
//!
//! Each rung only gains by knowing more. So whether it finishes a puzzle does not depend on the order of its steps, and
//! a generator can find that out far faster than a coach, which looks for the easiest step each time. The coach knows
//! a few things more, such as a genre's patterns, so it may find a puzzle easier, but never harder.

use crate::Error;
use crate::analysis::Difficulty;
use crate::engine::{Break, Cell, Ending, Literal, Solution, Stepper, Subtlety};

/// Ratings in tenths.
pub(super) const PLACING: u32 = 12;
pub(super) const REMOVING: u32 = 13;
pub(super) const COSTLY: u32 = 14;
pub(super) const IMPLIED: u32 = 20;
pub(super) const LISTED: u32 = 26;
pub(super) const NESTED: u32 = 90;

/// All the deductions of single rules up to some subtlety, and trials of up to some effort.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rung {
    pub(super) reach: Subtlety,
    /// The effort of a trial is its waves, and one more in a cell that needs pencil marks.
    pub(super) effort: Option<usize>,
    /// The least and the greatest rating of the steps that first need it.
    pub(super) ratings: (u32, u32),
}

impl Rung {
    pub(super) const LADDER: [Self; 7] = [
        Self { reach: Subtlety::Costly, effort: None, ratings: (PLACING, COSTLY) },
        Self { reach: Subtlety::Costly, effort: Some(1), ratings: (15, 15) },
        Self { reach: Subtlety::Implied, effort: None, ratings: (IMPLIED, IMPLIED) },
        Self { reach: Subtlety::Implied, effort: Some(2), ratings: (IMPLIED, 25) },
        Self { reach: Subtlety::Listed, effort: Some(5), ratings: (LISTED, 49) },
        Self { reach: Subtlety::Listed, effort: Some(12), ratings: (50, 69) },
        Self { reach: Subtlety::Listed, effort: Some(usize::MAX), ratings: (60, NESTED - 1) },
    ];

    /// The rungs that a puzzle of some difficulty may need. Trials of any length are past what a person would call
    /// reasoning.
    pub(crate) fn up_to(difficulty: Difficulty) -> &'static [Self] {
        let within = Self::LADDER.iter().take_while(|rung| rung.grade() <= difficulty);
        &Self::LADDER[..within.count().min(Self::LADDER.len() - 1)]
    }

    /// The first that has a trial of some effort, with rules of some subtlety.
    pub(super) fn with(effort: usize, reach: Subtlety) -> Self {
        let last = Self::LADDER[Self::LADDER.len() - 1];
        Self::LADDER.into_iter().find(|rung| rung.effort >= Some(effort) && rung.reach >= reach).unwrap_or(last)
    }

    /// Whether its trials cost more than finding a solution, whose values need none.
    pub(crate) fn is_laborious(self) -> bool {
        self.effort > Some(1)
    }

    pub(crate) fn grade(self) -> Difficulty {
        Difficulty::of(self.ratings.1)
    }

    /// Takes all its steps, after those of the rungs below. It says whether the rules can still be met. The values of
    /// any `solution` need no trial.
    pub(crate) fn exhaust(self, stepper: &mut Stepper, solution: Option<&Solution>) -> Result<bool, Error> {
        if self == Self::LADDER[0] {
            stepper.wake_all(Subtlety::Plain);
        }
        stepper.reach(self.reach);
        let mut holds = !stepper.settle().is_broken();
        let cells: Vec<Cell> = stepper.open_cells().filter(|_| self.effort.is_some()).collect();
        let mut idle = 0;
        for &cell in cells.iter().cycle() {
            if !holds || idle == cells.len() {
                break;
            }
            idle += 1;
            for value in stepper.candidates(cell).iter().filter(|&it| solution.is_none_or(|known| known[cell] != it)) {
                if holds && stepper.candidates(cell).is_open() && self.refutes(stepper, cell.is(value)) {
                    _ = stepper.state(cell.is_not(value).fact(), 0);
                    holds = !stepper.settle().is_broken();
                    idle = 0;
                }
            }
            stepper.checkpoint()?;
        }
        stepper.checkpoint().map(|()| holds)
    }

    fn refutes(self, stepper: &mut Stepper, statement: Literal) -> bool {
        let mark = stepper.mark();
        let is_stated = stepper.state(statement.fact(), 0).is_ok();
        let is_refuted = is_stated && self.effort.is_some_and(|most| fail(stepper, statement.cell(), most).is_some());
        stepper.undo(mark);
        is_refuted
    }
}

/// Follows what has been supposed of a cell. If that takes no more than some effort, it gives the rule that breaks, and
/// the effort.
pub(super) fn fail(stepper: &mut Stepper, supposed: Cell, most: usize) -> Option<(Break, usize)> {
    let for_marks = usize::from(stepper.book().has_pencil_marks(supposed));
    match stepper.follow(most.checked_sub(for_marks)?) {
        Ending::Broken(broken, waves) => Some((broken, waves + for_marks)),
        Ending::Settled | Ending::Unsettled => None,
    }
}
