//! Counting: some rows or rooms need so many, and all their places lie in others that can take no more than that. So the
//! rest of those others is empty.

use std::collections::BTreeSet;
use std::rc::Rc;

use foldhash::HashMap;

use crate::analysis::hints::desk::Desk;
use crate::analysis::hints::ladder::LISTED;
use crate::analysis::hints::link::{Insight, Link};
use crate::engine::{Bounds, Literal};
use crate::read::listed;

/// The most rows or rooms on either side.
const LARGEST: usize = 5;
const MOST_FAMILIES: usize = 4;

/// The counts that local units make, in families such as the rows or the rooms.
pub(super) struct Counts {
    counts: Vec<(usize, Bounds)>,
    /// For each family, the one count of it that each statement is in.
    families: Vec<HashMap<Literal, usize>>,
}

impl Counts {
    pub fn new(desk: &Desk<'_>) -> Self {
        let book = desk.stepper.book();
        let mut all = Self { counts: Vec::new(), families: Vec::new() };
        for (index, unit) in desk.units.list.iter().enumerate().filter(|(_, unit)| unit.is_local) {
            for rules in unit.rules.chunk_by(|&a, &b| book.post_number(a) == book.post_number(b)) {
                if let Some(bounds) = book.gloss(rules[0]).and_then(|gloss| gloss.bounds.as_ref()) {
                    all.add(index, bounds);
                }
            }
        }
        all
    }

    fn add(&mut self, unit: usize, bounds: &Bounds) {
        let statements = &bounds.counted;
        let is_known = self.counts.last().is_some_and(|last| last.1.counted == *statements);
        let is_apart = |family: &HashMap<Literal, usize>| statements.iter().all(|it| !family.contains_key(it));
        let place = self.families.iter().position(is_apart).unwrap_or(self.families.len());
        if !is_known && place < MOST_FAMILIES && BTreeSet::from_iter(statements).len() == statements.len() {
            self.families.resize_with(self.families.len().max(place + 1), HashMap::default);
            self.families[place].extend(statements.iter().map(|&statement| (statement, self.counts.len())));
            self.counts.push((unit, bounds.clone()));
        }
    }

    /// What the smallest such argument finds.
    pub fn find(&self, desk: &Desk<'_>) -> Vec<Rc<Link>> {
        let mut best: Option<(usize, Vec<Rc<Link>>)> = None;
        for (seed, (_, bounds)) in self.counts.iter().enumerate() {
            let is_home =
                |family: &&HashMap<Literal, usize>| bounds.counted.first().and_then(|it| family.get(it)) == Some(&seed);
            let Some(home) = self.families.iter().find(is_home) else { continue };
            for other in self.families.iter().filter(|&other| !std::ptr::eq(other, home)) {
                if let Some((needing, taking)) = self.close(desk, seed, home, other)
                    && best.as_ref().is_none_or(|best| needing.len() + taking.len() < best.0)
                    && let Some(links) = self.argue(desk, &needing, &taking)
                {
                    best = Some((needing.len() + taking.len(), links));
                }
            }
        }
        best.map(|best| best.1).unwrap_or_default()
    }

    /// The counts of one family that need, from a first, and those of another that take all their open places. What the
    /// solution has in the latter shows which of the former belong.
    fn close(
        &self,
        desk: &Desk<'_>,
        seed: usize,
        home: &HashMap<Literal, usize>,
        other: &HashMap<Literal, usize>,
    ) -> Option<(BTreeSet<usize>, BTreeSet<usize>)> {
        let open = |count: usize| self.counts[count].1.counted.iter().filter(|&&it| desk.is_open(it.fact()));
        let mut needing = BTreeSet::from([seed]);
        let mut taking = BTreeSet::new();
        let mut unread = vec![seed];
        while let Some(count) = unread.pop() {
            for place in open(count) {
                let taker = *other.get(place)?;
                if taking.insert(taker) {
                    for used in open(taker).filter(|it| it.values().contains(desk.solution[it.cell()])) {
                        let owner = *home.get(used)?;
                        unread.extend(needing.insert(owner).then_some(owner));
                    }
                }
            }
            if needing.len().max(taking.len()) > LARGEST {
                return None;
            }
        }
        Some((needing, taking))
    }

    fn argue(&self, desk: &Desk<'_>, needing: &BTreeSet<usize>, taking: &BTreeSet<usize>) -> Option<Vec<Rc<Link>>> {
        let [needed, taken]: [BTreeSet<Literal>; 2] = [needing, taking]
            .map(|counts| counts.iter().flat_map(|&count| &self.counts[count].1.counted).copied().collect());
        let is_true = |statement: &&Literal| desk.stepper.holds(statement.fact());
        let least = needing.iter().map(|&count| self.counts[count].1.least).sum::<usize>();
        let most = taking.iter().map(|&count| self.counts[count].1.most).sum::<usize>();
        let lacking = least.checked_sub(needed.iter().filter(is_true).count())?;
        let room = most.checked_sub(taken.iter().filter(is_true).count())?;
        let rest = taken.difference(&needed).map(|&statement| (!statement).fact());
        let found = Vec::from_iter(rest.filter(|&fact| desk.is_open(fact)));
        if lacking != room || found.is_empty() {
            return None;
        }
        let outside = needed.difference(&taken).filter(|it| !is_true(it)).map(|&statement| (!statement).fact());
        let premises = Vec::from_iter(outside.chain(needed.union(&taken).filter(is_true).map(|&it| it.fact())));
        let [needers, takers] =
            [needing, taking].map(|counts| Vec::from_iter(counts.iter().map(|&it| self.counts[it].0)));
        let names = |units: &[usize]| listed(units.iter().map(|&unit| desk.units.list[unit].name.short()), "and");
        let reason = format!(
            "There must be {lacking} more in {}. The only places left for that lie in {}, where there can be just {room} more.",
            names(&needers),
            names(&takers),
        );
        let rating = LISTED + 4 * (needing.len().max(taking.len()) as u32 - 1);
        let marked = needed.iter().filter(|&&it| desk.is_open(it.fact())).map(|it| it.cell()).collect();
        let named = [needers, takers].concat();
        Some(
            Insight { technique: "counting", pattern: None, reason, found, marked, named, tacit: Vec::new() }
                .links(&premises, rating),
        )
    }
}
