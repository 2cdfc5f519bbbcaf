//! Looking for the easiest assumption that fails.

use super::ladder::{NESTED, Rung, rule_out};
use super::refutation::{Link, Refutation};
use crate::Error;
use crate::engine::{Cell, Ending, Literal, Solution, Stepper};

/// The work that looking for one nested trial may take: a few seconds.
const NESTED_WORK: u64 = 1 << 29;
/// With more open cells than this, what one round has found is used up before an easier trial is looked for again.
const FEW_CELLS: usize = 400;
/// How many trials of the least effort are made short, to see which is shortest.
const COMPARED: usize = 6;

pub(super) struct Trials<'a> {
    /// A true statement cannot be refuted, so it is not tried.
    pub(super) solution: &'a Solution,
    /// What the last round refuted with the least effort, the shortest last, and its rung. Using these up before the
    /// next round keeps a large puzzle from costing a round for every step.
    spare: (Rung, Vec<Literal>),
    /// It shrinks each time that it is spent in vain.
    nested_work: u64,
}

/// A refutation and its rating.
pub(super) type Rated = (Refutation, u32);

impl<'a> Trials<'a> {
    pub(super) fn new(solution: &'a Solution) -> Self {
        Self { solution, spare: (Rung::LADDER[0], Vec::new()), nested_work: NESTED_WORK }
    }

    /// One of a rung's easiest trials.
    pub(super) fn on(&mut self, rung: Rung, stepper: &mut Stepper) -> Result<Option<Rated>, Error> {
        let is_put_off = !self.spare.1.is_empty() && rung.ceiling() < self.spare.0.ceiling();
        if is_put_off && stepper.open_cells().nth(FEW_CELLS).is_some() {
            return Ok(None);
        } else if let Some(found) = (self.spare.0 == rung).then(|| self.take_spare(stepper)).flatten() {
            return Ok(Some(found));
        }
        // This finds nothing new, but spares each trial bringing the rules' memories up to date.
        stepper.uses_implied = rung.uses_implied;
        stepper.follow_all();
        let mut least = rung;
        let mut found = Vec::new();
        for statement in self.false_statements(stepper) {
            stepper.checkpoint()?;
            if let Some((effort, _)) = least.refute(stepper, statement) {
                found.push((effort, stepper.log.len(), statement));
                least.effort = Some(effort);
            }
        }
        found.retain(|found| Some(found.0) == least.effort);
        found.sort_by_key(|found| found.1);
        if found.is_empty() {
            return Ok(None);
        }
        self.spare = (rung, found.into_iter().rev().map(|found| found.2).collect());
        Ok(self.take_spare(stepper))
    }

    fn false_statements(&self, stepper: &Stepper) -> Vec<Literal> {
        let values = |cell: Cell| stepper.candidates(cell).iter().filter(move |&value| value != self.solution[cell]);
        stepper.open_cells().flat_map(|cell| values(cell).map(move |value| cell.is(value))).collect()
    }

    fn take_spare(&mut self, stepper: &mut Stepper) -> Option<Rated> {
        let rung = self.spare.0;
        let mut found = Vec::new();
        while let Some(statement) = self.spare.1.pop_if(|_| found.len() < COMPARED) {
            if let Some((effort, broken)) = rung.refute(stepper, statement) {
                let mut refutation = Refutation::logged(statement, stepper, broken);
                refutation.trim(stepper);
                found.push((refutation, rung.rating(effort)));
            }
        }
        found.sort_by_key(|(refutation, rating)| (*rating, refutation.links.len()));
        self.spare.1.extend(found.iter().skip(1).rev().map(|found| found.0.assumption));
        found.into_iter().next()
    }

    /// The other cells in which the value of a refutation is refuted by the same rules.
    pub(super) fn alike(&self, stepper: &mut Stepper, refutation: &Refutation) -> Vec<Cell> {
        let (tried, Some(&Link::Rule(first))) = (refutation.assumption, refutation.links.first()) else {
            return Vec::new();
        };
        let others = self.spare.1.iter().filter(|other| other.values() == tried.values() && **other != tried);
        let fails = |&other: &Literal| {
            stepper.watchers(other.cell()).any(|rule| rule == first)
                && Refutation { assumption: other, links: refutation.links.clone() }.replay(stepper)
                    == Some(refutation.links.len())
        };
        let mut cells: Vec<Cell> = others.copied().filter(fails).map(Literal::cell).collect();
        cells.sort_unstable();
        cells
    }

    /// An assumption that fails once further trials are made under it, of those `shapes` too. Those with the most consequences are tried first.
    pub(super) fn nested(&mut self, stepper: &mut Stepper, shapes: &[Cell]) -> Result<Option<Rated>, Error> {
        let until = stepper.work() + self.nested_work;
        let mark = stepper.mark();
        let mut statements = self.false_statements(stepper);
        stepper.uses_implied = true;
        statements.sort_by_cached_key(|statement| {
            _ = stepper.keep(statement.cell(), statement.values());
            stepper.follow(mark, None);
            let consequences = stepper.mark();
            stepper.undo(mark);
            std::cmp::Reverse(consequences)
        });
        for inner in [Rung::LADDER[3], Rung::LADDER[6]] {
            for &statement in &statements {
                let found = refute_by_trials(stepper, statement, (inner, shapes), until);
                stepper.undo(mark);
                if let Some(mut refutation) = found? {
                    refutation.trim(stepper);
                    let trials = refutation.links.iter().filter(|link| matches!(link, Link::Trial(_))).count();
                    return Ok(Some((refutation, NESTED + trials.min(20) as u32)));
                }
            }
        }
        self.nested_work /= 4;
        Ok(None)
    }
}

/// It gives up once the stepper's work reaches `until`, and leaves its changes to be undone.
fn refute_by_trials(
    stepper: &mut Stepper,
    assumption: Literal,
    (rung, shapes): (Rung, &[Cell]),
    until: u64,
) -> Result<Option<Refutation>, Error> {
    if stepper.work() >= until {
        return Ok(None);
    }
    let mut ending = rule_out(stepper, !assumption);
    let mut links: Vec<Link> = stepper.log.iter().copied().map(Link::Rule).collect();
    let statements = stepper.open_cells().flat_map(|cell| stepper.candidates(cell).iter().map(move |it| cell.is(it)));
    let shapes = shapes.iter().filter(|&&shape| stepper.candidates(shape).is_open()).map(|shape| shape.is(1));
    let statements = Vec::from_iter(statements.chain(shapes));
    let mut idle = 0;
    for &statement in statements.iter().cycle() {
        if ending != Ending::Open || idle == statements.len() || stepper.work() >= until {
            break;
        }
        idle += 1;
        stepper.checkpoint()?;
        if stepper.candidates(statement.cell()).is_open()
            && let Some((_, broken)) = rung.refute(stepper, statement)
        {
            links.push(Link::Trial(Refutation::logged(statement, stepper, broken)));
            ending = rule_out(stepper, statement);
            idle = 0;
            links.extend(stepper.log.iter().copied().map(Link::Rule));
        }
    }
    let Ending::Broken { rule, .. } = ending else { return Ok(None) };
    links.push(Link::Rule(rule));
    Ok(Some(Refutation { assumption, links }))
}
