//! Taking out the clues that a puzzle can spare.
//!
//! Where each clue only adds rules of its own, they are switched off and on in one model, by divide and conquer: the
//! first half is decided with the second half on, so that all its tests share that reasoning. Otherwise each test builds
//! the puzzle again.

use foldhash::HashMap;

use super::judge::Judge;
use crate::Error;
use crate::analysis::hints::Tier;
use crate::engine::Subtlety;
use crate::rules::draft::pages::{Pages, Spot};

/// Offers that stay or go together.
pub(super) type Group = Vec<Spot>;

/// A solved draft whose offers can be switched. Groups go by their places in its list.
pub(super) struct Pruner {
    pub judge: Judge,
    /// The switches of each group.
    switches: Vec<Vec<usize>>,
    /// The groups that are on, and those that are off in the order in which they went.
    pub kept: Vec<usize>,
    pub spare: Vec<usize>,
}

impl Pruner {
    /// `None` unless every offer has a switch that does just what taking it out would.
    pub fn new(judge: Judge, pages: &Pages, groups: &[Group]) -> Option<Self> {
        let clues = judge.board.parts.sheet.as_ref()?.all_clues().enumerate();
        let switch_at = HashMap::from_iter(clues.filter_map(|(switch, clue)| Some((pages.spot_of(clue)?, switch))));
        let switch = |spot: &Spot| if pages.hides_a_clue(*spot) { None } else { switch_at.get(spot).copied() };
        let switches = groups.iter().map(|group| group.iter().map(switch).collect()).collect::<Option<_>>()?;
        Some(Self { judge, switches, kept: (0..groups.len()).collect(), spare: Vec::new() })
    }

    pub fn switch_on(&mut self, groups: &[usize]) {
        for &switch in groups.iter().flat_map(|&group| &self.switches[group]) {
            self.judge.stepper.switch_on(switch);
        }
    }

    /// Goes back to a mark from before some groups were on, and switches them off.
    pub fn switch_off(&mut self, groups: &[usize], mark: usize) {
        self.judge.stepper.undo(mark);
        for &switch in groups.iter().flat_map(|&group| &self.switches[group]) {
            self.judge.stepper.switch_off(switch);
        }
    }

    /// Forgets all that has been found.
    pub fn restart(&mut self) {
        self.judge.stepper.undo(0);
        self.judge.stepper.reach(Subtlety::Plain);
        self.judge.stepper.wake_all(Subtlety::Plain);
    }

    /// Goes on with a tier, and says whether that solves the puzzle.
    pub fn finishes(&mut self, tier: Tier) -> Result<bool, Error> {
        if tier.is_laborious() {
            self.judge.exhaust(tier.without_trials(), true)?;
            if self.judge.has_another_solution() {
                return Ok(false);
            }
        }
        self.judge.exhaust(tier, true)?;
        Ok(self.judge.is_solved())
    }

    /// Switches off each group that a tier can do without.
    pub fn prune(&mut self, tier: Tier) -> Result<(), Error> {
        let groups = std::mem::take(&mut self.kept);
        self.switch_off(&groups, 0);
        self.restart();
        let kept = self.needed(&groups, &[], tier)?;
        self.switch_on(&kept);
        self.kept = kept;
        Ok(())
    }

    /// Those of some groups that must stay, once some `others` are on as well. Trials are costly where many clues are
    /// off, so they wait until just one group is.
    fn needed(&mut self, groups: &[usize], others: &[usize], tier: Tier) -> Result<Vec<usize>, Error> {
        let mark = self.judge.stepper.mark();
        self.switch_on(others);
        let mut needed = Vec::new();
        if self.finishes(if groups.len() > 1 { tier.without_trials() } else { tier })? {
            self.spare.extend(groups);
        } else if groups.len() > 1 {
            let (first, second) = groups.split_at(groups.len() / 2);
            needed = self.needed(first, second, tier)?;
            let more = self.needed(second, &needed, tier)?;
            needed.extend(more);
        } else {
            needed.extend(groups);
        }
        self.switch_off(others, mark);
        Ok(needed)
    }
}

/// Adds each of some groups to the `spare` ones if the puzzle can do without it too. It tries several at once, for as
/// long as that works.
pub(super) fn prune_by_rebuilding(
    mut groups: &[Group],
    spare: &mut Vec<Group>,
    mut can_spare: impl FnMut(&[Group]) -> Result<bool, Error>,
) -> Result<(), Error> {
    let mut count = groups.len().div_ceil(4);
    while !groups.is_empty() {
        let (tried, after) = groups.split_at(count.min(groups.len()));
        spare.extend_from_slice(tried);
        if can_spare(spare)? {
            groups = after;
        } else {
            spare.truncate(spare.len() - tried.len());
            if count == 1 {
                groups = after;
            }
            count = count.div_ceil(2);
        }
    }
    Ok(())
}
