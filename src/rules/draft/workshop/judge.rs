//! How far reasoning gets in a draft.

use crate::Error;
use crate::analysis::hints::{Guide, Tier};
use crate::analysis::{Difficulty, any_solution};
use crate::definition::Board;
use crate::engine::{Cell, Limits, Solution, Stepper, Subtlety, Values};
use crate::rules::Answer;

/// The most that one tier adds to [`Progress::resistance`]. Without a limit, annealing would rather make a draft harder
/// than solve it.
const MOST_RESISTANCE: usize = 24;

/// How many guesses a search for a second solution may make. It pays on Latin squares, and costs a little on loops.
const GUESSES: usize = 32;

/// A board, and the reasoning that is under way on it.
pub(super) struct Judge {
    pub board: Board,
    pub stepper: Stepper,
    /// A solution, which is looked for only once long trials are needed or the puzzle has been solved.
    solution: Option<Solution>,
    is_confirmed: bool,
    /// The draft's answers. If one is a solution, none need be looked for.
    pub answers: Vec<Answer>,
    /// How many of the first cells are squares that a player writes in.
    squares: usize,
}

/// How far reasoning gets in a puzzle.
#[derive(Default)]
pub(super) struct Progress {
    /// The wrong candidates that are left at the end, and the squares that they are in.
    pub left: usize,
    pub unsolved: Vec<Cell>,
    /// How many rules have something to say at once.
    pub openings: usize,
    /// The place on the ladder of the last tier that was used.
    pub tier: usize,
    /// How hard it is for the tiers of an easier difficulty: for each, the candidates that only a later tier removed.
    pub resistance: usize,
    /// How often the easier tiers get stuck, if that has been counted.
    pub bottlenecks: usize,
}

impl Progress {
    /// Less is better: nearer to being solved, and harder for the easier tiers.
    pub fn cost(&self) -> i64 {
        let unsolved = if self.left > 0 { 2 * self.left + MOST_RESISTANCE / 2 } else { 0 };
        unsolved as i64 - (self.resistance + MOST_RESISTANCE * self.bottlenecks) as i64
    }

    /// Whether it has so many ways in. One that needs trials may start with those.
    pub fn is_open_enough(&self, openings: usize) -> bool {
        self.openings >= openings || self.tier > 0
    }
}

/// What a judge may use, and looks for.
pub(super) struct Brief {
    pub tiers: &'static [Tier],
    pub difficulty: Option<Difficulty>,
    /// It stops counting bottlenecks at so many.
    pub enough: usize,
    /// Whether it may give up on a puzzle as soon as it finds a second solution.
    pub wants_only_solved: bool,
}

impl Judge {
    /// The model's first so many clues have switches, and are on.
    pub fn new(board: Board, switches: usize, limits: &Limits) -> Result<Self, Error> {
        let mut stepper = Stepper::new(board.model(), board.spoken_of(), limits)?;
        if switches > 0 {
            stepper.add_switches(switches);
            for clue in 0..switches {
                stepper.switch_on(clue);
            }
        }
        let squares = board.written_cells();
        Ok(Self { board, stepper, solution: None, is_confirmed: false, answers: Vec::new(), squares })
    }

    /// `None` if the puzzle has no solution.
    pub fn progress(&mut self, brief: &Brief, limits: &Limits) -> Result<Option<Progress>, Error> {
        self.stepper.undo(0);
        self.stepper.reach(Subtlety::Plain);
        let Some(openings) = self.first_wave() else { return Ok(None) };
        let mut progress = Progress { openings, ..Progress::default() };
        // Where the last tier of an easier difficulty got stuck.
        let mut stuck = None;
        let mut lefts = Vec::new();
        let mut trials = 0;
        let mut was_laborious = false;
        for (place, &tier) in brief.tiers.iter().enumerate() {
            if tier.is_laborious() && self.solution.is_none() {
                let Some(solution) = self.likely_solution(limits)? else { return Ok(None) };
                self.solution = Some(solution);
            }
            if tier.is_laborious() && brief.wants_only_solved && !was_laborious && self.has_another_solution() {
                return Ok(None);
            }
            was_laborious = tier.is_laborious();
            let is_easier = Some(tier.grade()) < brief.difficulty;
            let Some(steps) = self.exhaust(tier, !is_easier && tier.is_laborious())? else { return Ok(None) };
            if is_easier && tier.is_laborious() {
                trials = steps;
            }
            progress.tier = place;
            progress.left = self.stepper.open_cells().map(|cell| self.stepper.candidates(cell).len() - 1).sum();
            if progress.left == 0 {
                break;
            } else if is_easier {
                lefts.push(progress.left);
                stuck = Some((tier, self.stepper.mark()));
            }
        }
        progress.resistance = lefts.into_iter().map(|left| (left - progress.left).min(MOST_RESISTANCE)).sum();
        progress.resistance += 2 * trials.min(MOST_RESISTANCE);
        if progress.left > 0 {
            progress.unsolved = self.stepper.open_cells().flat_map(|cell| self.board.squares(cell)).collect();
        } else if !self.confirm_solution(limits)? {
            return Ok(None);
        } else if let Some((easier, mark)) = stuck
            && Some(brief.tiers[progress.tier].grade()) == brief.difficulty
        {
            self.stepper.undo(mark);
            progress.bottlenecks = self.bottlenecks(easier, brief.tiers[progress.tier], brief.enough)?;
        }
        Ok(Some(progress))
    }

    /// Values for the cells that a player sees. They only save trials, so no harm is done if they are no solution.
    fn likely_solution(&self, limits: &Limits) -> Result<Option<Solution>, Error> {
        for answer in &self.answers {
            let value = |cell| {
                if !self.stepper.is_told(cell) {
                    return Some(0);
                }
                answer.value_for(&self.board, cell).filter(|&value| self.stepper.candidates(cell).contains(value))
            };
            if let Some(values) = self.board.model().cells().map(value).collect() {
                return Ok(Some(Solution(values)));
            }
        }
        any_solution(self.board.model(), limits)
    }

    /// Takes all of a tier's steps. It returns how many were trials, or `None` if the rules can no longer be met.
    pub fn exhaust(&mut self, tier: Tier, is_hasty: bool) -> Result<Option<usize>, Error> {
        tier.exhaust(&mut self.stepper, Guide { solution: self.solution.as_ref(), squares: self.squares, is_hasty })
    }

    pub fn is_solved(&self) -> bool {
        self.stepper.open_cells().next().is_none()
    }

    /// Whether a short search finds a solution that is not the known one. That is quicker than to run out of trials.
    pub fn has_another_solution(&mut self) -> bool {
        let mut guesses = GUESSES;
        self.search(&mut guesses, false)
    }

    /// A depth-first search that tries values unlike the known solution's until one `differs`, and from then on like it.
    fn search(&mut self, guesses: &mut usize, differs: bool) -> bool {
        let open = self.stepper.open_cells().min_by_key(|&cell| self.stepper.candidates(cell).len());
        let (Some(cell), Some(solution)) = (open, &self.solution) else { return differs };
        let right = self.stepper.candidates(cell) & Values::only(solution[cell]);
        let wrong = self.stepper.candidates(cell) - right;
        let mark = self.stepper.mark();
        for values in if differs { [right, wrong] } else { [wrong, right] } {
            for value in values {
                if *guesses == 0 {
                    return false;
                }
                *guesses -= 1;
                _ = self.stepper.state(cell.is(value).fact(), 0);
                let is_found = !self.stepper.settle().is_broken() && self.search(guesses, differs || values == wrong);
                self.stepper.undo(mark);
                if is_found {
                    return true;
                }
            }
        }
        false
    }

    /// Counts the rules that find something in the first wave, and each cell that a rule about much of the board does.
    /// `None` if one breaks.
    fn first_wave(&mut self) -> Option<usize> {
        self.stepper.wake_all(Subtlety::Plain);
        self.stepper.reach(Subtlety::Costly);
        self.stepper.look().ok()?;
        let mut finders = Vec::new();
        let written = self.stepper.write(|rule, (cell, _)| {
            finders.push((rule, cell));
            true
        });
        written.ok()?;
        finders.retain(|&(_, cell)| self.stepper.is_told(cell));
        finders.dedup_by(|a, b| a.0 == b.0 && self.stepper.book().subtlety(a.0) == Subtlety::Plain);
        Some(finders.len())
    }

    /// Whether what has been reasoned out is a solution. It may still break a rule that the tiers did not use, or leave
    /// the open hidden cells no values.
    fn confirm_solution(&mut self, limits: &Limits) -> Result<bool, Error> {
        let stepper = &mut self.stepper;
        if !stepper.reaches(Subtlety::Implied) {
            stepper.wake_all(Subtlety::Implied);
        }
        if stepper.settle().is_broken() {
            return Ok(false);
        }
        let values: Option<Vec<u32>> =
            self.board.model().cells().map(|cell| stepper.candidates(cell).single()).collect();
        if let Some(values) = values {
            self.solution = Some(Solution(values));
        } else if !self.is_confirmed {
            self.solution = any_solution(self.board.model(), limits)?;
        }
        self.is_confirmed = self.solution.is_some();
        Ok(self.is_confirmed)
    }

    /// How often the `easier` tier needs a step of the `harder` one, from where it is first stuck.
    fn bottlenecks(&mut self, easier: Tier, harder: Tier, enough: usize) -> Result<usize, Error> {
        self.stepper.reach(Subtlety::Plain);
        for count in 0..enough {
            if count > 0 {
                self.exhaust(easier, false)?;
            }
            let guide = Guide { solution: self.solution.as_ref(), squares: self.squares, is_hasty: false };
            if !harder.step(&mut self.stepper, guide) {
                return Ok(count);
            }
        }
        Ok(enough)
    }
}
