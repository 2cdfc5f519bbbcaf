//! Clues that are switched off in one model, so that each trial gains from what the earlier ones learned.

use super::{Edits, Erasable, Kept, Trial};
use crate::Error;
use crate::analysis::any_solution;
use crate::engine::{Clue, Limits, Model, Solution, Switch, Switchboard, Verdict};

/// One of these is asked either to `refute` or whether it `keeps_solution`, never both: the latter excludes the puzzle's
/// solution from the switchboard for good.
pub(crate) struct Switched {
    model: Model,
    switchboard: Switchboard,
    clues: usize,
    /// The puzzle's one solution, once it has been asked for. The switchboard then leaves it out.
    solution: Option<Solution>,
    limits: Limits,
}

impl Switched {
    pub(crate) fn new(model: &Model, clues: Vec<Clue>, limits: &Limits) -> Result<Self, Error> {
        Ok(Self {
            model: model.clone(),
            clues: clues.len(),
            switchboard: Switchboard::new(model, clues, limits)?,
            solution: None,
            limits: limits.clone(),
        })
    }

    fn ask(&mut self, switches: &[Switch]) -> Result<Trial, Error> {
        Ok(match self.switchboard.ask(switches)? {
            Verdict::Solution(_) => Trial::Disproved,
            Verdict::Core(core) => Trial::Proved(core),
        })
    }
}

impl Edits for Switched {
    fn clues(&self) -> Vec<Erasable> {
        vec![Erasable::default(); self.clues]
    }

    fn is_monotone(&self) -> bool {
        true
    }

    fn refute(&mut self, kept: &[Kept], _: bool) -> Result<Trial, Error> {
        self.ask(&Vec::from_iter(kept.iter().map(|&kept| if kept == Kept::Whole { Switch::On } else { Switch::Off })))
    }

    fn keeps_solution(&mut self, clue: usize, _: Kept) -> Result<Trial, Error> {
        if !self.still_has_solution(clue)? {
            return Ok(Trial::Disproved);
        }
        let mut switches = vec![Switch::On; self.clues];
        switches[clue] = Switch::Erased;
        self.ask(&switches)
    }

    fn still_has_solution(&mut self, clue: usize) -> Result<bool, Error> {
        if self.solution.is_none() {
            self.solution = any_solution(&self.model, &self.limits)?;
            if let Some(solution) = &self.solution {
                self.switchboard.exclude(solution);
            }
        }
        let survives = |solution| self.switchboard.survives_erasing(solution, clue, &self.limits);
        let survives = self.solution.as_ref().is_some_and(survives);
        self.limits.checkpoint()?;
        Ok(survives)
    }
}
