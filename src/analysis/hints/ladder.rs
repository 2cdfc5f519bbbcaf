//! The ways of reasoning that suit any model, from the easiest, and how far they get.
//!
//! Each tier only gains by knowing more. So whether it finishes a puzzle does not depend on the order of its steps, and
//! a generator can find that out far faster than a coach, which looks for the easiest step each time. The coach knows
//! a few things more, such as a genre's patterns, so it may find a puzzle easier, but never harder.

use crate::Error;
use crate::analysis::Difficulty;
use crate::engine::{Break, Cell, Ending, Fact, Solution, Stepper, Subtlety, Values};

/// Ratings in tenths.
pub(super) const PLACING: u32 = 12;
pub(super) const REMOVING: u32 = 13;
pub(super) const COSTLY: u32 = 14;
pub(super) const IMPLIED: u32 = 20;
pub(super) const LISTED: u32 = 26;
pub(crate) const NESTED: u32 = 90;

/// A person does not try each of more candidates than this.
pub(super) const MANY_VALUES: usize = 16;

/// All the deductions of single rules up to some subtlety, and trials of up to some effort.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tier {
    pub(super) reach: Subtlety,
    /// The effort of a trial is its waves, and one more in a cell that needs pencil marks.
    pub(super) effort: Option<usize>,
    /// The least and the greatest rating of the steps that first need it.
    pub(super) ratings: (u32, u32),
}

impl Tier {
    pub(crate) const LADDER: [Self; 7] = [
        Self { reach: Subtlety::Costly, effort: None, ratings: (PLACING, COSTLY) },
        Self { reach: Subtlety::Costly, effort: Some(1), ratings: (15, 15) },
        Self { reach: Subtlety::Implied, effort: None, ratings: (IMPLIED, IMPLIED) },
        Self { reach: Subtlety::Implied, effort: Some(2), ratings: (IMPLIED, 25) },
        Self { reach: Subtlety::Listed, effort: Some(5), ratings: (LISTED, 49) },
        Self { reach: Subtlety::Listed, effort: Some(12), ratings: (50, 69) },
        Self { reach: Subtlety::Listed, effort: Some(usize::MAX), ratings: (60, NESTED - 1) },
    ];

    /// The tiers that a puzzle of some difficulty may need. Trials of any length are past what a person would call
    /// reasoning.
    pub(crate) fn up_to(difficulty: Difficulty) -> &'static [Self] {
        let within = Self::LADDER.iter().take_while(|tier| tier.grade() <= difficulty);
        &Self::LADDER[..within.count().min(Self::LADDER.len() - 1)]
    }

    /// The first that has a trial of some effort, with rules of some subtlety.
    pub(super) fn with(effort: usize, reach: Subtlety) -> Self {
        let last = Self::LADDER[Self::LADDER.len() - 1];
        Self::LADDER.into_iter().find(|tier| tier.effort >= Some(effort) && tier.reach >= reach).unwrap_or(last)
    }

    /// Whether its trials cost more than finding a solution, whose values need none.
    pub(crate) fn is_laborious(self) -> bool {
        self.effort > Some(1)
    }

    pub(crate) fn without_trials(self) -> Self {
        Self { effort: None, ..self }
    }

    pub(crate) fn grade(self) -> Difficulty {
        Difficulty::of(self.ratings.1)
    }

    /// Takes all its steps, once the plain rules are awake or have had their say. It returns how many were trials, or
    /// `None` if the rules can no longer be met.
    pub(crate) fn exhaust(self, stepper: &mut Stepper, guide: Guide<'_>) -> Result<Option<usize>, Error> {
        stepper.reach(self.reach);
        let mut holds = !stepper.settle().is_broken();
        let cells = if self.effort.is_some() { Vec::from_iter(stepper.open_cells()) } else { Vec::new() };
        let mut trials = Trials::new(self, guide);
        let mut idle = 0;
        let mut steps = 0;
        for &cell in cells.iter().cycle() {
            if !holds || idle == cells.len() {
                break;
            }
            idle += 1;
            while holds && trials.narrow(stepper, cell) {
                holds = !stepper.settle().is_broken();
                idle = 0;
                steps += 1;
            }
            stepper.checkpoint()?;
        }
        stepper.checkpoint().map(|()| holds.then_some(steps))
    }

    /// Takes just one of its steps, where the tiers below it have no more. It says whether there was one.
    pub(crate) fn step(self, stepper: &mut Stepper, guide: Guide<'_>) -> bool {
        let mark = stepper.mark();
        stepper.reach(self.reach);
        stepper.settle();
        if stepper.changed_since(mark).any(|cell| stepper.is_told(cell)) {
            return true;
        }
        let mut trials = Trials::new(self, guide);
        Vec::from_iter(stepper.open_cells()).into_iter().any(|cell| trials.narrow(stepper, cell))
    }
}

/// What is known that saves trials.
#[derive(Clone, Copy, Default)]
pub(crate) struct Guide<'a> {
    /// Its values need none.
    pub solution: Option<&'a Solution>,
    /// How many of the first cells are squares. To suppose that one lacks its value does for all its other candidates.
    pub squares: usize,
    /// Whether to pass over all that followed from a supposition that stood. A few steps are then missed.
    pub is_hasty: bool,
}

struct Trials<'a> {
    effort: Option<usize>,
    guide: Guide<'a>,
    /// For the first so many cells, the values that have followed from a supposition that stood, since the last step.
    cleared: Vec<Values>,
}

impl<'a> Trials<'a> {
    fn new(tier: Tier, guide: Guide<'a>) -> Self {
        Self { effort: tier.effort, guide, cleared: Vec::new() }
    }

    /// Takes out the first candidates of a cell that a trial refutes, and says whether there were any.
    fn narrow(&mut self, stepper: &mut Stepper, cell: Cell) -> bool {
        let candidates = stepper.candidates(cell);
        if !candidates.is_open() {
            return false;
        }
        let wrong = candidates - self.guide.solution.map_or(Values::NONE, |known| Values::only(known[cell]));
        let is_wide = wrong.is_open() && wrong != candidates && cell.index() < self.guide.squares;
        let doubtful = if candidates.len() > MANY_VALUES { Values::NONE } else { wrong };
        let doubtful = doubtful - self.cleared.get(cell.index()).copied().unwrap_or_default();
        let mut suppositions = doubtful.iter().map(Values::only).chain(is_wide.then_some(wrong));
        let Some(refuted) = suppositions.find(|&values| self.refutes(stepper, (cell, values))) else { return false };
        self.cleared.clear();
        stepper.state((cell, Values::ALL - refuted), 0).is_ok()
    }

    fn refutes(&mut self, stepper: &mut Stepper, supposed: Fact) -> bool {
        let Some(waves) = self.effort.and_then(|most| most.checked_sub(effort_to_start(stepper, supposed.0))) else {
            return false;
        };
        let mark = stepper.mark();
        _ = stepper.state(supposed, 0);
        let ending = stepper.follow(waves);
        if matches!(ending, Ending::Settled) || self.guide.is_hasty && !ending.is_broken() {
            for cell in stepper.changed_since(mark).filter(|&cell| !stepper.candidates(cell).is_open()) {
                self.cleared.resize(self.cleared.len().max(cell.index() + 1), Values::NONE);
                self.cleared[cell.index()] |= stepper.candidates(cell);
            }
        }
        stepper.undo(mark);
        ending.is_broken()
    }
}

/// Follows what has been supposed of a cell. If that takes no more than some effort, it gives the rule that breaks, and
/// the effort.
pub(super) fn fail(stepper: &mut Stepper, supposed: Cell, most: usize) -> Option<(Break, usize)> {
    let for_marks = effort_to_start(stepper, supposed);
    match stepper.follow(most.checked_sub(for_marks)?) {
        Ending::Broken(broken, waves) => Some((broken, waves + for_marks)),
        Ending::Settled | Ending::Unsettled => None,
    }
}

fn effort_to_start(stepper: &Stepper, supposed: Cell) -> usize {
    usize::from(stepper.book().has_pencil_marks(supposed))
}
