//! From a solved draft that offers clues to a puzzle: which of them stay.

use super::annealing::Candidate;
use super::job::{EFFORT_OF_JUDGING, Job, Verdict};
use super::pruning::{Group, Pruner, prune_by_rebuilding};
use crate::Error;
use crate::analysis::hints::Tier;
use crate::rules::draft::pages::Pages;

/// An easy puzzle gets one spare clue back for every so many needed clues, or spare ones if those are fewer.
const NEEDED_FOR_A_SPARE: usize = 5;
/// How many other clues are tried in the place of one.
const SUBSTITUTES: usize = 12;

impl Job<'_> {
    pub(super) fn thin(&mut self, solved: Candidate) -> Result<Option<Pages>, Error> {
        let Candidate { pages, judge: Some(judge), progress, .. } = solved else { return Ok(None) };
        let mut keys = pages.offers(|key| self.workshop.symmetry_of(key), self.workshop.margin());
        for groups in &mut keys {
            self.random.shuffle(groups);
        }
        let groups = keys.concat();
        let has_trials = self.workshop.settings.setter.needs_trials || !self.is_easy();
        let top = progress.tier.max(has_trials.into());
        let tiers = if self.needs_rating() { self.tiers() } else { &self.tiers()[..=top] };
        let pruner = if self.trusts_switches { Pruner::new(judge, &pages, &groups) } else { None };
        let spare = match pruner {
            Some(pruner) if self.has_own_coach && self.needs_rating() => {
                self.spare_for_coach(&pages, &groups, pruner)?
            }
            Some(pruner) => return self.thin_by_switching(&pages, &groups, pruner, tiers),
            None => {
                let mut spare = Vec::new();
                prune_by_rebuilding(&groups, &mut spare, |spare| self.is_solved(&pages.without(spare), tiers))?;
                spare
            }
        };
        Ok(self.settle_on(&pages, spare, groups.len(), true)?.ok())
    }

    /// The groups that a kind's own coach can do without. Only the first tier is sure to be within its reach.
    fn spare_for_coach(&mut self, pages: &Pages, groups: &[Group], mut pruner: Pruner) -> Result<Vec<Group>, Error> {
        pruner.prune(self.tiers()[0])?;
        let mut spare = picked(groups, &pruner.spare);
        let can_spare = |spare: &[Group]| Ok(self.rate(&pages.without(spare))? != Verdict::TooHard);
        prune_by_rebuilding(&picked(groups, &pruner.kept), &mut spare, can_spare)?;
        Ok(spare)
    }

    fn thin_by_switching(
        &mut self,
        pages: &Pages,
        groups: &[Group],
        mut pruner: Pruner,
        tiers: &'static [Tier],
    ) -> Result<Option<Pages>, Error> {
        pruner.prune(tiers[tiers.len() - 1])?;
        let has_read_clues = pruner.judge.board.parts.standing_size.is_none();
        // A rule that has read the clues may repeat what one says, and stays on when that is switched off.
        let is_doubtful = has_read_clues && self.needs_rating();
        if is_doubtful && !self.is_solved(&pages.without(&picked(groups, &pruner.spare)), tiers)? {
            self.trusts_switches = false;
            return Ok(None);
        }
        while self.harden(&mut pruner)? {
            match self.settle_on(pages, picked(groups, &pruner.spare), groups.len(), !has_read_clues)? {
                Ok(puzzle) => return Ok(Some(puzzle)),
                Err(Verdict::TooEasy) => self.bottlenecks += 1,
                Err(_) => {
                    self.trusts_switches = !has_read_clues;
                    break;
                }
            }
        }
        Ok(None)
    }

    /// The puzzle without some of its `total` groups, or what is wrong with it. An easy one gets a few back. So does one
    /// that has turned out too hard, if it `may_mend`.
    fn settle_on(
        &mut self,
        pages: &Pages,
        mut spare: Vec<Group>,
        total: usize,
        may_mend: bool,
    ) -> Result<Result<Pages, Verdict>, Error> {
        if self.is_easy() {
            spare.truncate(spare.len() - spare.len().min(total - spare.len()) / NEEDED_FOR_A_SPARE);
        }
        let mut step = 1;
        loop {
            let thinned = pages.without(&spare);
            match self.verdict(&thinned)? {
                Verdict::Fits => return Ok(Ok(thinned)),
                Verdict::TooHard if !may_mend => return Ok(Err(Verdict::TooHard)),
                Verdict::TooHard | Verdict::TooClosed if !spare.is_empty() => {
                    spare.truncate(spare.len().saturating_sub(step))
                }
                verdict => return Ok(Err(verdict)),
            }
            step += step.div_ceil(2);
        }
    }

    /// Takes each clue out in turn, with another in its place if need be, until the puzzle has enough bottlenecks. It
    /// says whether it came to that.
    fn harden(&mut self, pruner: &mut Pruner) -> Result<bool, Error> {
        if self.bottlenecks == 0 {
            return Ok(true);
        }
        let brief = self.brief();
        let Some(mut current) = pruner.judge.progress(&brief, self.limits())? else { return Ok(false) };
        let mut idle = 0;
        while current.bottlenecks < self.bottlenecks {
            if idle >= pruner.kept.len() || self.effort_left == 0 {
                return Ok(false);
            }
            self.spend(EFFORT_OF_JUDGING)?;
            idle += 1;
            let taken = pruner.kept.remove(0);
            pruner.switch_off(&[taken], 0);
            pruner.restart();
            let mut next = None;
            if pruner.finishes(self.top_tier())? {
                next = pruner.judge.progress(&brief, self.limits())?.filter(|next| next.left == 0);
            } else if let Some(place) = self.substitute(pruner)? {
                next = pruner.judge.progress(&brief, self.limits())?;
                next = next.filter(|next| next.left == 0 && next.cost() <= current.cost());
                if next.is_some() {
                    pruner.kept.push(pruner.spare.remove(place));
                } else {
                    pruner.switch_off(&[pruner.spare[place]], 0);
                }
            }
            if let Some(next) = next {
                pruner.spare.push(taken);
                if next.cost() < current.cost() {
                    idle = 0;
                }
                current = next;
            } else {
                pruner.switch_on(&[taken]);
                pruner.kept.push(taken);
            }
        }
        Ok(true)
    }

    /// Switches on a spare group that gets a stuck puzzle solved, and returns its place among them.
    fn substitute(&mut self, pruner: &mut Pruner) -> Result<Option<usize>, Error> {
        let mark = pruner.judge.stepper.mark();
        for _ in 0..SUBSTITUTES.min(pruner.spare.len()) {
            let place = self.random.below(pruner.spare.len());
            let group = [pruner.spare[place]];
            pruner.switch_on(&group);
            if pruner.finishes(self.top_tier().without_trials())? {
                return Ok(Some(place));
            }
            pruner.switch_off(&group, mark);
        }
        Ok(None)
    }
}

fn picked(groups: &[Group], places: &[usize]) -> Vec<Group> {
    places.iter().map(|&place| groups[place].clone()).collect()
}
