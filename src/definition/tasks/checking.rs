//! Checking a player's work as it stands, or as finished.

use std::collections::HashSet;

use super::finishing::{Attempt, Restriction, marked};
use crate::Error;
use crate::analysis::any_solution;
use crate::definition::{Board, Context, Detail, Fault, Outcome, Status, Work};
use crate::engine::{Cell, Clash, Limits, Values};

/// Where no one rule is broken, blame takes a search for each try. These keep that to a moment.
const MOST_TRIES: usize = 300;
const GUESSES_PER_TRY: u64 = 50;

impl Board {
    pub(super) fn check(&self, context: &Context) -> Result<Outcome, Error> {
        let work = self.work();
        let attempt = Attempt::new(self, &work.entries);
        if context.is_on("finished") && context.detail() == Detail::Line {
            let is_solved = self.is_solved_by(work, &attempt, context.limits())?;
            return Ok(Outcome::new(if is_solved { Status::Complete } else { Status::Invalid }));
        }
        let (status, faults) = if context.is_on("finished") {
            self.judge_finished(work, &attempt, context.limits())?
        } else {
            self.judge_so_far(work, &attempt, context.limits())?
        };
        let mut outcome = Outcome::new(status);
        self.report_faults(&mut outcome, &faults, self.filling_with(&work.entries), context);
        Ok(outcome)
    }

    /// Judges a definition's `answer` by itself. Any moves that the definition has must then agree with it.
    pub(in crate::definition) fn judge_answer(&self, answer: &Work, context: &Context) -> Result<Outcome, Error> {
        let attempt = Attempt::new(self, &answer.entries);
        let (mut status, mut faults) = self.judge_finished(answer, &attempt, context.limits())?;
        if status == Status::Complete {
            faults = self.work().faults.clone();
            faults.extend(self.disagreement(&attempt, context.limits())?);
            status = if faults.is_empty() { Status::Complete } else { Status::Invalid };
        }
        let mut outcome = Outcome::new(status);
        self.report_faults(&mut outcome, &faults, self.filling_with(&answer.entries), context);
        Ok(outcome)
    }

    fn disagreement(&self, answer: &Attempt, limits: &Limits) -> Result<Option<Fault>, Error> {
        if self.work().entries.is_empty() {
            return Ok(None);
        }
        let solved = marked(self.model(), &answer.finished_marks());
        let moves = Attempt::new(self, &self.work().entries).marks;
        if any_solution(&marked(&solved, &moves), limits)?.is_some() {
            return Ok(None);
        }
        let Some(solution) = any_solution(&solved, limits)? else { return Ok(None) };
        let differs = |&(cell, values): &Restriction| {
            !solution.values().get(cell.index()).is_some_and(|&value| values.contains(value))
        };
        let cells: Vec<Cell> = moves.into_iter().filter(differs).map(|(cell, _)| cell).collect();
        Ok(Some(self.fault("the player's moves", &cells, "differ from the answer")))
    }

    /// The verdict of [`judge_finished`](Self::judge_finished), without the search for what is to blame.
    fn is_solved_by(&self, work: &Work, attempt: &Attempt, limits: &Limits) -> Result<bool, Error> {
        Ok(work.faults.is_empty()
            && attempt.unfilled.is_empty()
            && self.has_solution(&attempt.finished_marks(), limits)?)
    }

    fn has_solution(&self, marks: &[Restriction], limits: &Limits) -> Result<bool, Error> {
        Ok(any_solution(&marked(self.model(), marks), limits)?.is_some())
    }

    fn judge_finished(&self, work: &Work, attempt: &Attempt, limits: &Limits) -> Result<(Status, Vec<Fault>), Error> {
        let marks = attempt.finished_marks();
        let mut faults = work.faults.clone();
        if !attempt.unfilled.is_empty() {
            faults.push(self.fault_of_unfilled(&attempt.unfilled));
        }
        faults.extend(self.clashes(&marks, attempt, limits)?);
        if faults.is_empty() && !self.can_be_met(&marks, limits)? {
            faults.push(self.blame_by_search(marks, limits)?);
        }
        Ok((if faults.is_empty() { Status::Complete } else { Status::Invalid }, faults))
    }

    fn judge_so_far(&self, work: &Work, attempt: &Attempt, limits: &Limits) -> Result<(Status, Vec<Fault>), Error> {
        if !attempt.has_open_squares && attempt.rest.is_empty() {
            return self.judge_finished(work, attempt, limits);
        }
        let mut faults = work.faults.clone();
        faults.extend(self.clashes(&attempt.marks, attempt, limits)?);
        if !faults.is_empty() {
            return Ok((Status::Invalid, faults));
        }
        // Nothing can be added to a loop that is closed, so it is judged as finished.
        let is_closed = !attempt.undrawn.is_empty()
            && marked(self.model(), &attempt.marks).one_rule_settles(&attempt.undrawn, 0, limits)?;
        if !attempt.has_open_squares {
            if is_closed && attempt.rest.len() == attempt.undrawn.len() {
                return self.judge_finished(work, attempt, limits);
            } else if self.has_solution(&attempt.finished_marks(), limits)? {
                return Ok((Status::Complete, faults));
            }
        }
        if is_closed {
            let undrawn = attempt.undrawn.iter().map(|&cell| (cell, Values::only(0)));
            let marks: Vec<Restriction> = attempt.marks.iter().copied().chain(undrawn).collect();
            faults = self.clashes(&marks, attempt, limits)?;
        }
        Ok((if faults.is_empty() { Status::Valid } else { Status::Invalid }, faults))
    }

    fn clashes(&self, marks: &[Restriction], attempt: &Attempt, limits: &Limits) -> Result<Vec<Fault>, Error> {
        let clashes = self.model().clashes_with(marks, attempt.visible, limits)?;
        limits.checkpoint()?;
        if clashes.is_empty() {
            return Ok(Vec::new());
        }
        let blanks: HashSet<Cell> = marks.iter().filter(|mark| mark.1 == Values::only(0)).map(|mark| mark.0).collect();
        Ok(self.faults_of_clashes(&clashes, &blanks))
    }

    /// For marks that fill every place and break no one rule. Only the hidden cells may still need a search.
    fn can_be_met(&self, marks: &[Restriction], limits: &Limits) -> Result<bool, Error> {
        let model = marked(self.model(), marks);
        let is_settled = model.visible_cells() == model.cells().len() && model.is_filled();
        Ok(is_settled || any_solution(&model, limits)?.is_some())
    }

    fn blame_by_search(&self, marks: Vec<Restriction>, limits: &Limits) -> Result<Fault, Error> {
        let brief = limits.clone().guesses(GUESSES_PER_TRY);
        let mut tries = 0;
        let is_wrong = |marks: &[Restriction]| matches!(any_solution(&marked(self.model(), marks), &brief), Ok(None));
        let culprits = Clash::sift(marks, |marks| {
            tries += 1;
            (tries <= MOST_TRIES).then(|| is_wrong(marks))
        });
        limits.checkpoint()?;
        let mut cells: Vec<Cell> = culprits.into_iter().map(|(cell, _)| cell).collect();
        cells.sort_unstable();
        cells.dedup();
        Ok(self.fault("the rules taken together", &cells, "broken"))
    }
}
