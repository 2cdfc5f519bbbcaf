//! Arguments by cases: a supposition that fails only once further ones are tried under it.

use std::cmp::Reverse;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::gain;
use super::trials::{false_statements, statements};
use crate::Error;
use crate::analysis::hints::desk::{Desk, GIVEN};
use crate::analysis::hints::link::Link;
use crate::engine::{Ending, Fact, Values, opposite};

/// The work that looking for an argument may take, and that after which the best so far is taken.
const PATIENCE: u64 = 9 << 22;
const CHOOSING: u64 = 1 << 21;
/// An argument that costs more than this, which is some 1,500 words, is past what anyone would follow.
const DEAREST: u32 = 4_000;

/// How thorough a search is. Each is tried on every supposition before the next is on any.
#[derive(Clone, Copy)]
struct Reach {
    /// How many times it may look for cases.
    surveys: usize,
    /// Whether it looks beyond the squares that touch those which have changed.
    is_wide: bool,
    /// How many suppositions deep the cases of cases may go.
    depth: usize,
}

/// Each with the eighths of the patience that may be gone when it ends.
const REACHES: [(Reach, u64); 3] = [
    (Reach { surveys: 2, is_wide: false, depth: 0 }, 2),
    (Reach { surveys: usize::MAX, is_wide: true, depth: 0 }, 7),
    (Reach { surveys: usize::MAX, is_wide: true, depth: 3 }, 8),
];

pub(super) struct Cases {
    /// It shrinks each time that it is spent in vain.
    patience: u64,
    /// The arguments that were found and not used.
    spare: Vec<Rc<Link>>,
    /// How often each supposition has held out. Those that have are tried later the next time.
    defeats: HashMap<Fact, u32>,
}

/// A statement that fails, and roughly how much it takes to see that.
type Failing = (Fact, usize);

impl Cases {
    pub fn new() -> Self {
        Self { patience: PATIENCE, spare: Vec::new(), defeats: HashMap::default() }
    }

    /// The argument that gives the most for its length. The suppositions with the most consequences are tried first.
    pub fn find(&mut self, desk: &mut Desk<'_>) -> Result<Option<Rc<Link>>, Error> {
        let start = desk.stepper.work();
        let worth = |desk: &mut Desk<'_>, supposed| 2 + gain(desk, opposite(supposed)).unwrap_or(0).isqrt() as u32;
        let mut found = Vec::new();
        for link in std::mem::take(&mut self.spare) {
            if let Some(supposed) = link.trial().map(|trial| trial.supposed).filter(|&it| desk.is_open(it)) {
                found
                    .extend(replayed(desk, supposed, &cases_of(&link)).map(|it| (it.cost / worth(desk, supposed), it)));
            }
        }
        let mut prospects = Vec::new();
        for statement in false_statements(desk, true) {
            desk.stepper.checkpoint()?;
            if desk.stepper.work() - start < self.patience / 2 {
                prospects.push((statement, 1 + gain(desk, statement).unwrap_or(0) as u32));
            }
        }
        for (reach, eighths) in REACHES {
            let defeats = |statement: &Fact| self.defeats.get(statement).copied().unwrap_or(0);
            prospects.sort_by_cached_key(|(statement, size)| Reverse(16 * size / (1 + defeats(statement))));
            for &(statement, _) in &prospects {
                let best = found.iter().map(|found| found.0).min();
                let until = start + if best.is_some() { CHOOSING } else { self.patience * eighths / 8 };
                if desk.stepper.work() > until {
                    break;
                }
                let worth = worth(desk, statement);
                let dearest = best.map_or(DEAREST, |best| DEAREST.min(best * worth));
                let search =
                    Search { until: until.min(desk.stepper.work() + self.patience / 8), dearest, base: desk.mark() };
                match search.refute(desk, statement, reach)?.filter(|link| link.cost < dearest) {
                    Some(link) => found.push((link.cost / worth, link)),
                    None => *self.defeats.entry(statement).or_default() += u32::from(reach.is_wide),
                }
            }
        }
        found.sort_by_key(|found| Reverse(found.0));
        let best = found.pop().map(|best| shortened(desk, best.1));
        self.spare = found.into_iter().map(|found| found.1).collect();
        self.patience /= if best.is_some() { 1 } else { 4 };
        Ok(best)
    }
}

fn cases_of(link: &Link) -> Vec<Rc<Link>> {
    link.trial().iter().flat_map(|trial| &trial.links).filter(|link| link.trial().is_some()).cloned().collect()
}

/// The argument without each case that it can spare. What a later case found often makes an earlier one needless.
fn shortened(desk: &mut Desk<'_>, mut best: Rc<Link>) -> Rc<Link> {
    let Some(supposed) = best.trial().map(|trial| trial.supposed) else { return best };
    for spared in (0..cases_of(&best).len()).rev() {
        let mut fewer = cases_of(&best);
        if spared < fewer.len() {
            fewer.remove(spared);
            best = replayed(desk, supposed, &fewer).filter(|shorter| shorter.cost < best.cost).unwrap_or(best);
        }
    }
    best
}

/// The denial of a supposition by some cases, each of which is made again if it has to be.
fn replayed(desk: &mut Desk<'_>, supposed: Fact, cases: &[Rc<Link>]) -> Option<Rc<Link>> {
    desk.trying(|desk| {
        let mark = desk.mark();
        desk.suppose(supposed);
        let mut cases = cases.iter();
        loop {
            if let Ending::Broken(broken, waves) = desk.stepper.follow(usize::MAX) {
                return Some(desk.denial(supposed, mark, broken, waves));
            }
            let case = cases.next()?;
            let holds = case.premises.iter().all(|&premise| desk.stepper.holds(premise));
            let again = if holds { Some(Rc::clone(case)) } else { desk.refute(case.trial()?.supposed, usize::MAX) };
            again.inspect(|case| _ = desk.apply(case));
        }
    })
}

struct Search {
    until: u64,
    dearest: u32,
    /// The mark before the first supposition.
    base: usize,
}

impl Search {
    fn refute(&self, desk: &mut Desk<'_>, supposed: Fact, mut reach: Reach) -> Result<Option<Rc<Link>>, Error> {
        desk.trying(|desk| {
            let mark = desk.mark();
            desk.suppose(supposed);
            let mut failing = Vec::new();
            // Not all that is found will be needed.
            let mut allowance = 3 * self.dearest;
            loop {
                if let Ending::Broken(broken, waves) = desk.stepper.follow(usize::MAX) {
                    return Ok(Some(desk.denial(supposed, mark, broken, waves)));
                }
                desk.stepper.checkpoint()?;
                let Some(link) = self.next_case(desk, &mut failing, &mut reach)?.filter(|it| it.cost < allowance)
                else {
                    return Ok(None);
                };
                allowance -= link.cost;
                desk.apply(&link);
            }
        })
    }

    /// The denial of a further supposition. It is one that ends the argument, if any does, or else that leads furthest.
    fn next_case(
        &self,
        desk: &mut Desk<'_>,
        failing: &mut Vec<Failing>,
        reach: &mut Reach,
    ) -> Result<Option<Rc<Link>>, Error> {
        /// So many that end it are worked out, to see which is shortest.
        const COMPARED: usize = 4;
        if desk.stepper.work() > self.until {
            return Ok(None);
        }
        failing.retain(|failing| desk.is_open(failing.0));
        if failing.is_empty() && reach.surveys > 0 {
            reach.surveys -= 1;
            let (near, far) = self.statements(desk);
            let mut fork = survey(desk, near, failing)?;
            if failing.is_empty() && reach.is_wide {
                fork = fork.or(survey(desk, far, failing)?);
            }
            if let Some(fork) = fork
                && failing.is_empty()
                && reach.depth > 0
            {
                return self.refute(desk, fork, Reach { depth: reach.depth - 1, ..*reach });
            }
        }
        let mut ranked = Vec::from_iter(failing.iter().map(|failing| (failing, gain(desk, opposite(failing.0)))));
        ranked.sort_by_key(|&(&(_, size), gain)| (gain.is_some(), 256 * (8 + size) / (1 + gain.unwrap_or(0))));
        let ends_it = ranked.first().is_some_and(|best| best.1.is_none());
        let alike = ranked.into_iter().take(if ends_it { COMPARED } else { 1 }).filter(|it| it.1.is_none() == ends_it);
        Ok(alike.filter_map(|(failing, _)| desk.refute(failing.0, usize::MAX)).min_by_key(|link| link.cost))
    }

    /// Those on or beside a square that has changed, and the others.
    fn statements(&self, desk: &Desk<'_>) -> (Vec<Fact>, Vec<Fact>) {
        let mut near = HashSet::default();
        for cell in desk.stepper.changed_since(self.base).filter(|&cell| desk.stepper.is_told(cell)) {
            let (row, column) = desk.position(cell);
            near.extend((0..9).map(|place| (row + place / 3, column + place % 3)));
        }
        statements(desk, true).into_iter().partition(|statement| {
            let (row, column) = desk.position(statement.0);
            near.contains(&(row + 1, column + 1))
        })
    }
}

/// Adds the statements that fail to a list. Of the others, it returns the one that is best split on.
fn survey(desk: &mut Desk<'_>, statements: Vec<Fact>, failing: &mut Vec<Failing>) -> Result<Option<Fact>, Error> {
    // What follows from a statement that does not fail cannot fail either.
    let mut is_safe = vec![Values::NONE; desk.roles.len()];
    let mut best = None;
    for statement in statements {
        if is_safe[statement.0.index()].meets(statement.1) {
            continue;
        }
        desk.stepper.checkpoint()?;
        let mark = desk.mark();
        _ = desk.stepper.state(statement, GIVEN);
        let is_broken = desk.stepper.settle().is_broken();
        let mut size = 0;
        for cell in desk.stepper.changed_since(mark) {
            size += usize::from(desk.stepper.is_told(cell));
            if !is_broken && !desk.stepper.candidates(cell).is_open() {
                is_safe[cell.index()] |= desk.stepper.candidates(cell);
            }
        }
        desk.stepper.undo(mark);
        if is_broken {
            failing.push((statement, size));
        } else if best.is_none_or(|(most, _)| size > most) {
            best = Some((size, statement));
        }
    }
    // To rule out several values of a cell at once takes one case in place of several.
    for same in failing.clone().chunk_by(|a, b| a.0.0 == b.0.0).filter(|same| same.len() > 1) {
        let together = (same[0].0.0, same.iter().fold(Values::NONE, |all, failing| all | failing.0.1));
        if desk.is_open(together) && gain(desk, together).is_none() {
            failing.push((together, same.iter().map(|failing| failing.1).max().unwrap_or(0)));
        }
    }
    Ok(best.map(|best| best.1))
}
