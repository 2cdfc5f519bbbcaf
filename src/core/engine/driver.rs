//! The one loop that walks every search.

use std::fmt;
use std::iter::FusedIterator;
use std::time::Duration;

use web_time::Instant;

use super::limits::{End, Limits, Stats};
use super::search::Search;

/// A lazy iterator over the solutions of a [`Search`], on an explicit stack. See that trait for an example.
pub struct Driver<S: Search> {
    search: S,
    limits: Limits,
    /// The nodes from the root down, each with the choices that it has left. Leaves are never pushed.
    stack: Vec<(S::Node, S::Choices)>,
    phase: Phase<S::Node>,
    stats: Stats,
    pace: Pace,
}

enum Phase<Node> {
    Fresh,
    /// Paused at a node that has been inspected, and whose own choices are still to be tried.
    Paused(Node),
    Ended(End),
}

impl<S: Search> Driver<S> {
    /// Walks `search` with no limits.
    pub fn new(search: S) -> Self {
        Self::within(search, &Limits::new())
    }

    /// Walks `search` until one of the limits is reached. Their clock starts now.
    pub fn within(search: S, limits: &Limits) -> Self {
        let stack = Vec::new();
        let stats = Stats::default();
        Self { search, limits: limits.started(), stack, phase: Phase::Fresh, stats, pace: Pace::default() }
    }

    /// Counts up to `most` more solutions without building them, in no more than this many guesses.
    pub(super) fn tally_within(&mut self, guesses: u64, most: u64) -> u64 {
        let before = self.stats.solutions;
        let rest_at = self.stats.guesses.saturating_add(guesses);
        self.limits.solutions = Some(self.limits.solutions.unwrap_or(u64::MAX).min(before.saturating_add(most)));
        self.walk(false, rest_at, |search, node| search.is_solution(node).then_some(()));
        self.stats.solutions - before
    }

    /// The share of the tree that has been searched, if all the branches of a node were the same size. It asks again
    /// for the choices of nodes that are not the latest.
    pub(super) fn searched_share(&mut self) -> f64
    where
        S::Choices: Clone,
    {
        let mut searched = 0.0;
        let mut branch = 1.0;
        for (node, left) in self.stack.iter().take(f64::MANTISSA_DIGITS as usize) {
            let width = self.search.choices(node).count();
            branch /= width as f64;
            searched += branch * (width - left.clone().count() - 1) as f64;
        }
        searched
    }

    /// The next solution, if it takes no more than this many guesses. The search can go on afterwards either way,
    /// provided that `choices` may be called twice on a node.
    pub(super) fn next_within(&mut self, guesses: u64) -> Option<S::Solution> {
        self.walk(true, self.stats.guesses.saturating_add(guesses), S::solution)
    }

    /// Abandons the path that it is on, and has the next step ask for the root again.
    pub(super) fn restart(&mut self) {
        self.stack.clear();
        self.phase = Phase::Fresh;
    }

    /// The nodes from the root down, each with the choices that it has left.
    pub(super) fn path(&self) -> &[(S::Node, S::Choices)] {
        &self.stack
    }

    /// The node at which the search rests. It has been inspected, and all its choices are still to be tried.
    pub(super) fn paused(&self) -> Option<&S::Node> {
        match &self.phase {
            Phase::Paused(node) => Some(node),
            Phase::Fresh | Phase::Ended(_) => None,
        }
    }

    /// Why the search ended, or `None` while it may hold more solutions.
    pub fn end(&self) -> Option<End> {
        match self.phase {
            Phase::Ended(end) => Some(end),
            Phase::Fresh | Phase::Paused(_) => None,
        }
    }

    /// What the search has cost so far.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// The search, with whatever it has gathered.
    pub fn search(&self) -> &S {
        &self.search
    }

    pub(super) fn search_mut(&mut self) -> &mut S {
        &mut self.search
    }

    /// Walks to the next solution if `pause` is set, and otherwise to the end. It rests after `rest_at` guesses in all.
    #[inline(always)]
    fn walk<T>(
        &mut self,
        pause: bool,
        rest_at: u64,
        mut inspect: impl FnMut(&mut S, &S::Node) -> Option<T>,
    ) -> Option<T> {
        let most_solutions = self.limits.solutions.unwrap_or(u64::MAX);
        let most_guesses = self.limits.guesses.unwrap_or(u64::MAX);
        let (mut latest, mut inspected) = match std::mem::replace(&mut self.phase, Phase::Fresh) {
            Phase::Ended(end) => return self.stop(end),
            _ if self.stats.solutions >= most_solutions => return self.stop(End::Limit),
            Phase::Paused(node) => (Ok(node), true),
            Phase::Fresh => (self.search.root(), false),
        };
        loop {
            if let Some(end) = self.pace.poll(&self.limits) {
                return self.stop(end);
            }
            if let Ok(node) = latest {
                if !std::mem::take(&mut inspected)
                    && let Some(found) = inspect(&mut self.search, &node)
                {
                    self.stats.solutions += 1;
                    let full = self.stats.solutions >= most_solutions;
                    if pause || full {
                        self.phase = if full { Phase::Ended(End::Limit) } else { Phase::Paused(node) };
                        return Some(found);
                    }
                }
                let mut choices = self.search.choices(&node);
                if let Some(first) = choices.next() {
                    if self.stats.guesses >= most_guesses.min(rest_at) {
                        self.phase = if self.stats.guesses < most_guesses {
                            Phase::Paused(node)
                        } else {
                            Phase::Ended(End::Limit)
                        };
                        return None;
                    }
                    self.stats.guesses += 1;
                    latest = self.search.descend(&node, first);
                    self.stack.push((node, choices));
                    continue;
                }
            } else {
                self.stats.conflicts += 1;
            }
            latest = loop {
                let Some((parent, choices)) = self.stack.last_mut() else {
                    return self.stop(self.limits.interruption().unwrap_or(End::Exhausted));
                };
                match choices.next() {
                    Some(choice) => break self.search.descend(parent, choice),
                    None => self.stack.truncate(self.stack.len() - 1),
                }
            };
        }
    }

    fn stop<T>(&mut self, end: End) -> Option<T> {
        self.phase = Phase::Ended(end);
        None
    }
}

impl<S: Search> Iterator for Driver<S> {
    type Item = S::Solution;

    #[inline]
    fn next(&mut self) -> Option<S::Solution> {
        self.next_within(u64::MAX)
    }
}

impl<S: Search> FusedIterator for Driver<S> {}

impl<S: Search> fmt::Debug for Driver<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Driver").field("stats", &self.stats).field("end", &self.end()).finish_non_exhaustive()
    }
}

/// Spaces out the looks at the clock: seldom while nodes are cheap, at every node while they are slow.
#[derive(Default)]
struct Pace {
    countdown: u32,
    stride: u32,
    last_look: Option<Instant>,
}

impl Pace {
    const LONGEST_STRIDE: u32 = 1024;
    const SLOW: Duration = Duration::from_millis(5);

    #[inline]
    fn poll(&mut self, limits: &Limits) -> Option<End> {
        if self.countdown > 0 {
            self.countdown -= 1;
            return None;
        }
        self.look(limits)
    }

    #[cold]
    fn look(&mut self, limits: &Limits) -> Option<End> {
        if limits.deadline.is_none() && limits.cancel.is_none() && limits.enough.is_none() {
            self.countdown = u32::MAX;
            return None;
        }
        let now = Instant::now();
        let slow = self.last_look.replace(now).is_some_and(|last| now - last > Self::SLOW);
        self.stride = if slow { self.stride / 4 } else { (self.stride * 4 + 1).min(Self::LONGEST_STRIDE) };
        self.countdown = self.stride;
        limits.interruption()
    }
}
