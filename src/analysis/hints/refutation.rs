//! An assumption that the rules turn into a contradiction, and how to make the argument short.

use std::collections::HashSet;

use crate::engine::{Literal, Stepper};

/// Dropping needless links replays the argument once for each, which a very long one cannot afford.
const LONGEST_TO_TRIM: usize = 400;

#[derive(Clone, Debug)]
pub(super) struct Refutation {
    pub(super) assumption: Literal,
    /// The last is the rule that can no longer be met.
    pub(super) links: Vec<Link>,
}

#[derive(Clone, Debug)]
pub(super) enum Link {
    Rule(usize),
    /// A further assumption fails, and so is false.
    Trial(Refutation),
}

impl Refutation {
    /// The one that a stepper has just followed.
    pub(super) fn logged(assumption: Literal, stepper: &Stepper, broken: usize) -> Self {
        Self { assumption, links: stepper.log.iter().copied().chain([broken]).map(Link::Rule).collect() }
    }

    /// How many links it takes to reach a contradiction now, if they do. Nothing is changed.
    pub(super) fn replay(&self, stepper: &mut Stepper) -> Option<usize> {
        let mark = stepper.mark();
        stepper.keep(self.assumption.cell(), self.assumption.values()).ok()?;
        let last = self.links.iter().position(|link| !link.apply(stepper));
        stepper.undo(mark);
        last.map(|last| last + 1)
    }

    /// Drops each link without which the contradiction still comes.
    pub(super) fn trim(&mut self, stepper: &mut Stepper) {
        self.slice(stepper);
        let mut skipped = if self.links.len() <= LONGEST_TO_TRIM { self.links.len() } else { 0 };
        while skipped > 0 {
            skipped -= 1;
            let link = self.links.remove(skipped);
            match self.replay(stepper) {
                Some(length) => self.links.truncate(length),
                None => self.links.insert(skipped, link),
            }
            skipped = skipped.min(self.links.len());
        }
        let mark = stepper.mark();
        _ = stepper.keep(self.assumption.cell(), self.assumption.values());
        for link in &mut self.links {
            if let Link::Trial(inner) = link {
                inner.trim(stepper);
            }
            link.apply(stepper);
        }
        stepper.undo(mark);
    }

    /// Drops, in one pass, the links that change nothing which a later, needed one looks at.
    fn slice(&mut self, stepper: &mut Stepper) {
        self.links.truncate(self.replay(stepper).unwrap_or(usize::MAX));
        let mark = stepper.mark();
        _ = stepper.keep(self.assumption.cell(), self.assumption.values());
        let changed = self.links.iter().map(|link| match link {
            Link::Rule(rule) => stepper.run(*rule).into_iter().flat_map(|it| it.left).map(|it| it.0).collect(),
            Link::Trial(inner) => Vec::from_iter(link.apply(stepper).then_some(inner.assumption.cell())),
        });
        let changed: Vec<Vec<_>> = changed.collect();
        stepper.undo(mark);
        let mut needed = HashSet::new();
        let mut kept = Vec::new();
        for (link, cells) in std::mem::take(&mut self.links).into_iter().zip(changed).rev() {
            if kept.is_empty() || cells.iter().any(|&cell| stepper.watchers(cell).any(|rule| needed.contains(&rule))) {
                link.list_rules(&mut needed);
                kept.push(link);
            }
        }
        self.links.extend(kept.into_iter().rev());
    }
}

impl Link {
    /// Draws its conclusion, and says whether the rules can still be met.
    pub(super) fn apply(&self, stepper: &mut Stepper) -> bool {
        match self {
            Self::Rule(rule) => stepper.run(*rule).is_ok(),
            Self::Trial(inner) => {
                inner.replay(stepper).is_none()
                    || stepper.keep(inner.assumption.cell(), (!inner.assumption).values()).is_ok()
            }
        }
    }

    pub(super) fn list_rules(&self, rules: &mut HashSet<usize>) {
        match self {
            Self::Rule(rule) => _ = rules.insert(*rule),
            Self::Trial(inner) => inner.links.iter().for_each(|link| link.list_rules(rules)),
        }
    }
}
