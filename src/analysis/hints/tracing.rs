//! The way back from a fact to its argument, and what each link of that costs a reader.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::Role;
use super::desk::Desk;
use super::ladder::{self, COSTLY, IMPLIED, LISTED, NESTED, PLACING, REMOVING, Tier};
use super::link::{By, Chain, Link, Trial, Voice, cost};
use crate::engine::{Break, Cause, Entry, Fact, Form, Grounds, Manner, Subtlety, Values, by_cell, opposite};

impl Desk<'_> {
    /// The link that denies a supposition, if it fails with no more than some effort. The rules that are awake look too.
    pub fn refute(&mut self, supposed: Fact, most_effort: usize) -> Option<Rc<Link>> {
        self.trying(|desk| {
            let mark = desk.mark();
            if !desk.suppose(supposed) {
                return None;
            }
            let (broken, effort) = ladder::fail(&mut desk.stepper, supposed.0, most_effort)?;
            Some(desk.denial(supposed, mark, broken, effort))
        })
    }

    /// The link that denies what was supposed at a mark, now that a rule has broken.
    pub fn denial(&mut self, supposed: Fact, mark: usize, broken: Break, effort: usize) -> Rc<Link> {
        let grounds = self.stepper.grounds_of_break(broken, self.base);
        let last = self.rule_link(broken.rule, grounds, None, Voice::Spoken);
        let mut chain = self.chain(&last.premises, mark);
        chain.links.push(Rc::new(last));
        let cost = cost::SUPPOSITION + chain.cost();
        let trial = Trial { supposed, links: chain.links };
        Rc::new(Link {
            premises: chain.premises.into(),
            found: Some(opposite(supposed)),
            unit: None,
            voice: Voice::Spoken,
            rating: self.rating_of(&trial, effort, cost),
            by: By::Trial(trial),
            cost,
        })
    }

    /// The tier gives the range, and the length of the argument a place in it.
    fn rating_of(&self, trial: &Trial, effort: usize, cost: u32) -> u32 {
        if trial.cases() > 1 {
            return NESTED + (trial.cases() as u32 - 1).min(20);
        }
        let subtleties = trial.links.iter().filter_map(|link| link.rule()).map(|it| self.stepper.book().subtlety(it));
        let least = if self.role(trial.supposed.0).is_visible() { Subtlety::Plain } else { Subtlety::Listed };
        let (lowest, highest) = Tier::with(effort, subtleties.fold(least, Ord::max)).ratings;
        (16 + cost / 12).clamp(lowest, highest)
    }

    /// The argument for some facts. It starts from what the player has, and from what was said before a mark.
    pub fn chain(&mut self, goals: &[Fact], floor: usize) -> Chain {
        self.chain_within(goals, floor, u32::MAX).unwrap_or_default()
    }

    /// The same, unless its links alone come to more than some cost.
    pub fn chain_within(&mut self, goals: &[Fact], floor: usize, mut budget: u32) -> Option<Chain> {
        let mut chain = Chain::default();
        // The changes that have yet to be accounted for, each with what is needed of its cell.
        let mut wanted = BTreeMap::new();
        goals.iter().for_each(|&goal| self.want(goal, &mut wanted, &mut chain));
        while let Some((index, kept)) = wanted.pop_last() {
            let entry = self.stepper.entry(index);
            let Some(link) = self.link_at(index, entry, kept).filter(|it| index >= floor || it.voice < Voice::Spoken)
            else {
                chain.premises.push((entry.cell, kept));
                continue;
            };
            budget = budget.checked_sub(link.cost)?;
            let unexplained = link.found.map_or(Values::NONE, |found| found.1 - kept);
            for &premise in link.premises.iter().chain([&(entry.cell, Values::ALL - unexplained)]) {
                self.want(premise, &mut wanted, &mut chain);
            }
            if !matches!(link.by, By::Supposition) {
                chain.links.push(link);
            }
        }
        chain.links.reverse();
        chain.premises = by_cell(&mut chain.premises).collect();
        Some(chain)
    }

    fn want(&mut self, (cell, kept): Fact, wanted: &mut BTreeMap<usize, Values>, chain: &mut Chain) {
        if (self.stepper.book().domain(cell) - kept).is_empty() {
            return;
        }
        match self.stepper.source((cell, kept)) {
            Some(index) if !self.is_filled[cell.index()] => *wanted.entry(index).or_insert(Values::ALL) &= kept,
            _ => chain.premises.push((cell, kept)),
        }
    }

    /// `None` if the change needs no argument.
    fn link_at(&mut self, index: usize, entry: Entry, kept: Values) -> Option<Rc<Link>> {
        match entry.cause {
            Cause::Stated(number) => self.stated_with(number),
            Cause::Rule { rule, .. } | Cause::Peer { rule, .. } => {
                let grounds = self.stepper.grounds(index, kept, self.base)?;
                // A value that has one place left is put there, however little of that is needed.
                let kept = if self.is_a_hidden_single(rule as usize, grounds.manner) { entry.after } else { kept };
                let voice = self.voice(rule as usize, grounds.manner, entry, kept);
                Some(Rc::new(self.rule_link(rule as usize, grounds, Some((entry.cell, kept)), voice)))
            }
        }
    }

    pub fn is_a_hidden_single(&self, rule: usize, manner: Manner) -> bool {
        manner == Manner::LastPlace && matches!(self.stepper.book().form(rule), Some(Form::House(..)))
    }

    /// Whether a link fills a cell with its last candidate, where no one rule has done the most to bring that about.
    pub fn is_a_naked_single(&self, link: &Link) -> bool {
        let Some((cell, _)) = link.found else { return false };
        self.stepper.book().has_pencil_marks(cell)
            && link.manner() == Manner::Exclusion
            && matches!(self.role(cell), Role::Written(_))
    }

    fn voice(&self, rule: usize, manner: Manner, entry: Entry, kept: Values) -> Voice {
        let unit = self.unit_of(rule);
        let left = self.stepper.book().domain(entry.cell) & kept;
        let is_decided = !left.is_open() && (self.role(entry.cell) != Role::Bank || !left.contains(0));
        match self.role(entry.cell) {
            Role::Shape if entry.after.contains(1) => Voice::Spoken,
            Role::Shape if manner == Manner::Exclusion && self.places_shapes(rule) => Voice::Tacit,
            Role::Shape if let Manner::Inclusion(wider) = manner => {
                // That no shape ends at an edge which is known to be open needs no saying.
                let [own, other] = [rule, wider].map(|rule| self.squares_of(rule));
                if !other.is_empty() && other.iter().all(|it| own.contains(it)) { Voice::Tacit } else { Voice::Spoken }
            }
            Role::Notion(Some(value)) if unit.is_some() && entry.after.contains(value) => Voice::Passing,
            Role::Hidden | Role::Notion(_) | Role::Shape => Voice::Silent,
            Role::Option if manner == Manner::Exclusion => Voice::Tacit,
            Role::Line | Role::Wall => Voice::Spoken,
            _ if is_decided => Voice::Spoken,
            _ if manner == Manner::Exclusion && self.stepper.book().subtlety(rule) == Subtlety::Plain => Voice::Tacit,
            _ if unit.is_some_and(|unit| self.is_one_thing(unit, rule)) => Voice::Spoken,
            _ => Voice::Passing,
        }
    }

    fn rule_link(&self, rule: usize, grounds: Grounds, found: Option<Fact>, voice: Voice) -> Link {
        let subtlety = self.stepper.book().subtlety(rule);
        let ways = || self.listings.get(&rule).map_or(0, |listing| listing.ways.max(1).ilog2());
        let marks = grounds.premises.iter().filter(|premise| self.role(premise.0).is_visible()).count() as u32;
        let (rating, cost) = match subtlety {
            Subtlety::Plain if grounds.manner == Manner::LastPlace => (PLACING, cost::THOUGHT + cost::PREMISE * marks),
            Subtlety::Plain => (PLACING, cost::PREMISE * marks),
            Subtlety::Costly => (COSTLY, cost::THOUGHT + cost::FAR_PREMISE * grounds.premises.len() as u32),
            Subtlety::Implied if matches!(grounds.manner, Manner::Inclusion(_)) => (IMPLIED, cost::PREMISE * marks),
            Subtlety::Implied => (IMPLIED, cost::THOUGHT + cost::PREMISE * marks),
            Subtlety::Listed => (LISTED + 2 * ways(), 2 * cost::THOUGHT * ways() + cost::PREMISE * marks),
        };
        let is_crowded_out = found.is_some_and(|found| self.rules_out_a_shape(found));
        let only_removes = found.is_some_and(|(cell, kept)| (self.stepper.book().domain(cell) & kept).is_open());
        Link {
            by: By::Rule(rule, grounds.manner),
            premises: grounds.premises,
            unit: self.unit_of(rule),
            rating: if only_removes && voice == Voice::Spoken { rating.max(REMOVING) } else { rating },
            cost: cost + if voice == Voice::Spoken && !is_crowded_out { cost::FACT } else { 0 },
            found,
            voice,
        }
    }
}
