//! Looking ahead from what the player has, to the mark that is cheapest to justify.
//!
//! Crosses and pencil marks are made freely on the way. Only those that the mark turns out to need are told.

mod cases;
mod counting;
mod patterns;
mod trials;
mod ways;

use std::collections::BTreeSet;
use std::rc::Rc;

pub(super) use patterns::proved;
pub(crate) use patterns::{Advice, Adviser, Sighting};

use super::Role;
use super::desk::{Desk, GIVEN};
use super::ladder::Tier;
use super::link::{Chain, Link};
use crate::Error;
use crate::engine::{Cell, Fact, Limits, Model, Subtlety, Values};
use cases::Cases;
use counting::Counts;
use trials::Tried;
use ways::Lister;

/// The work that one mark is worth. A look ahead that takes longer must find more marks, so that a large board costs no
/// more for each than a small one.
const WORTH: u64 = 1 << 17;
/// How many marks are compared, and how many trials.
const MARKS_COMPARED: usize = 16;
const TRIALS_COMPARED: usize = 6;

pub(super) struct Scout<'a> {
    /// The plain rules that have something to add to what the player has.
    unsettled: BTreeSet<usize>,
    /// The row and column of the last step. The next is sought near it.
    pub near: (usize, usize),
    /// The highest tier that has been needed.
    highest: usize,
    /// For each tier, the work of trials that found nothing, less what the marks since then are worth. Until it is paid
    /// off, the tier gives way to a higher one that has been needed anyway.
    debts: [u64; Tier::LADDER.len()],
    tried: [Tried; Tier::LADDER.len()],
    adviser: Option<&'a Adviser>,
    lister: Lister<'a>,
    counts: Option<Counts>,
    cases: Cases,
}

impl<'a> Scout<'a> {
    pub fn new(model: &'a Model, adviser: Option<&'a Adviser>, limits: &'a Limits) -> Self {
        Self {
            unsettled: BTreeSet::new(),
            near: (0, 0),
            highest: 0,
            debts: [0; _],
            tried: Default::default(),
            lister: Lister::new(model, limits),
            counts: None,
            cases: Cases::new(),
            adviser,
        }
    }

    pub fn unsettled(&self) -> &BTreeSet<usize> {
        &self.unsettled
    }

    /// Does the bookkeeping that follows from what the player has been told.
    pub fn catch_up(&mut self, desk: &mut Desk<'_>) {
        desk.stepper.reach(Subtlety::Plain);
        self.look(desk, false);
        desk.base = desk.mark();
    }

    /// Notes the rules that find something in the next wave, and may write in what they find.
    fn look(&mut self, desk: &mut Desk<'_>, writes: bool) {
        _ = desk.stepper.look();
        _ = desk.stepper.write(|rule, _| {
            self.unsettled.insert(rule);
            writes
        });
    }

    /// The links that lead to the next mark. If none can be reached, they give whatever else was found, if that is wanted.
    pub fn plan(&mut self, desk: &mut Desk<'_>, wants_the_rest: bool) -> Result<Vec<Rc<Link>>, Error> {
        self.debts.iter_mut().for_each(|debt| *debt = debt.saturating_sub(4 * WORTH));
        let plan = desk.trying(|desk| {
            Ok(match self.climb(desk)? {
                None if wants_the_rest => {
                    let facts = Vec::from_iter(desk.visible_since(desk.base));
                    desk.chain(&facts, 0).links
                }
                plan => plan.unwrap_or_default(),
            })
        });
        desk.stepper.reach(Subtlety::Plain);
        plan
    }

    fn climb(&mut self, desk: &mut Desk<'_>) -> Result<Option<Vec<Rc<Link>>>, Error> {
        let start = desk.stepper.work();
        std::mem::take(&mut self.unsettled).into_iter().for_each(|rule| desk.stepper.wake(rule));
        self.look(desk, true);
        let mut marks = self.advance(desk, desk.base, Some(start))?;
        if marks.is_empty() {
            desk.stepper.reach(Subtlety::Costly);
            marks = self.advance(desk, desk.mark(), Some(start))?;
        }
        if !marks.is_empty() {
            let mut links = self.cheapest(desk, &marks).1.links;
            marks.truncate(((desk.stepper.work() - start) / WORTH) as usize);
            links.extend(desk.chain(&marks, 0).links);
            return Ok(Some(links));
        }
        for (place, tier) in Tier::LADDER.into_iter().enumerate().skip(1) {
            if let Some(plan) = self.on_tier(desk, place, tier)? {
                self.highest = self.highest.max(place);
                return Ok(Some(plan.links));
            }
        }
        let last = Tier::LADDER.len() - 1;
        while let Some(link) = self.cases.find(desk)? {
            self.highest = last;
            if let Some((_, plan)) = self.mark_from(desk, &link)? {
                return Ok(Some(plan.links));
            } else if let Some(plan) = self.on_tier(desk, last, Tier::LADDER[last])? {
                return Ok(Some(plan.links));
            }
        }
        Ok(None)
    }

    /// Goes on with the steps of one tier until they lead to a mark, or there are no more.
    fn on_tier(&mut self, desk: &mut Desk<'_>, place: usize, tier: Tier) -> Result<Option<Chain>, Error> {
        let mut is_first = true;
        loop {
            let mut links = self.insights(desk, tier);
            if links.is_empty() && self.widen_reach(desk, tier)? {
                if let Some((_, plan)) = self.follow_up(desk, desk.mark())? {
                    return Ok(Some(plan));
                }
                continue;
            }
            if links.is_empty() && (self.debts[place] == 0 || place >= self.highest) {
                let start = desk.stepper.work();
                links = trials::round(desk, tier, self.near, is_first, &mut self.tried[place])?;
                is_first = false;
                self.debts[place] = if links.is_empty() { desk.stepper.work() - start } else { 0 };
            }
            if links.is_empty() {
                return Ok(None);
            } else if let Some(plan) = self.make_use_of(desk, &links)? {
                return Ok(Some(plan));
            }
        }
    }

    /// Brings in the tier's subtlest rules, and says whether they were not in yet.
    fn widen_reach(&mut self, desk: &mut Desk<'_>, tier: Tier) -> Result<bool, Error> {
        if desk.stepper.reaches(tier.reach) {
            return Ok(false);
        } else if tier.reach == Subtlety::Listed {
            self.lister.list(desk)?;
        }
        desk.stepper.reach(tier.reach);
        Ok(true)
    }

    /// What the techniques find that have words of their own.
    fn insights(&mut self, desk: &mut Desk<'_>, tier: Tier) -> Vec<Rc<Link>> {
        let advised = self.adviser.map(|adviser| patterns::advised(desk, adviser, tier)).unwrap_or_default();
        if !advised.is_empty() || tier.reach < Subtlety::Listed {
            return advised;
        }
        self.counts.get_or_insert_with(|| Counts::new(desk)).find(desk)
    }

    /// The cheapest mark that one of some links leads to. Failing that, they are applied until a mark follows.
    fn make_use_of(&mut self, desk: &mut Desk<'_>, links: &[Rc<Link>]) -> Result<Option<Chain>, Error> {
        let start = desk.stepper.work();
        let mut plans = Vec::new();
        for link in links.iter().take(TRIALS_COMPARED) {
            if desk.stepper.work() - start < 2 * WORTH {
                plans.extend(desk.trying(|desk| self.mark_from(desk, link))?);
            }
        }
        let mut links = links.iter();
        while plans.is_empty()
            && let Some(link) = links.next()
        {
            plans.extend(self.mark_from(desk, link)?);
        }
        Ok(plans.into_iter().min_by_key(|plan| plan.0).map(|plan| plan.1))
    }

    /// Applies a link, and goes on to the cheapest mark that it leads to.
    fn mark_from(&self, desk: &mut Desk<'_>, link: &Rc<Link>) -> Result<Option<(u32, Chain)>, Error> {
        let mark = desk.mark();
        desk.apply(link);
        self.follow_up(desk, mark)
    }

    /// The cheapest mark that the changes since a mark lead to, with its cost.
    fn follow_up(&self, desk: &mut Desk<'_>, since: usize) -> Result<Option<(u32, Chain)>, Error> {
        let marks = self.advance(desk, since, None)?;
        Ok((!marks.is_empty()).then(|| self.cheapest(desk, &marks)))
    }

    /// Goes on in waves until there are marks: enough to be worth the work since `start`, if that is given. Where the
    /// board is made of shapes, a lone wall is a mark only if no whole shape can be had.
    fn advance(&self, desk: &mut Desk<'_>, mut since: usize, start: Option<u64>) -> Result<Vec<Fact>, Error> {
        let mut marks = Vec::new();
        let mut walls = Vec::new();
        loop {
            for index in std::mem::replace(&mut since, desk.mark())..desk.mark() {
                let entry = desk.stepper.entry(index);
                match desk.role(entry.cell) {
                    role if !role.is_mark(entry.before, entry.after) => {}
                    Role::Shape if desk.is_evident(entry.cell) => {}
                    Role::Wall if desk.first_shape.is_some() => walls.push((entry.cell, entry.after)),
                    _ => marks.push((entry.cell, entry.after)),
                }
            }
            desk.stepper.checkpoint()?;
            let work = start.map_or(0, |start| desk.stepper.work() - start);
            if !marks.is_empty() && marks.len() as u64 * WORTH >= work {
                return Ok(marks);
            }
            if desk.stepper.look().is_err() || !desk.stepper.has_findings() || desk.stepper.write(|_, _| true).is_err()
            {
                return Ok(if marks.is_empty() { walls } else { marks });
            }
        }
    }

    /// A step that is further off costs a little more.
    fn cheapest(&self, desk: &mut Desk<'_>, marks: &[Fact]) -> (u32, Chain) {
        let mut nearest = Vec::from_iter(marks.iter().map(|&mark| (desk.distance(mark.0, self.near), mark)));
        nearest.sort_by_key(|&(distance, _)| distance);
        let start = desk.stepper.work();
        let mut best = (u32::MAX, Chain::default());
        for (distance, mark) in nearest.into_iter().take(MARKS_COMPARED) {
            let chain = desk.chain_within(&[mark], 0, best.0).map(|chain| (chain.cost() + distance.min(12), chain));
            best = chain.filter(|plan| plan.0 < best.0).unwrap_or(best);
            if desk.stepper.work() - start > WORTH {
                break;
            }
        }
        best
    }

    /// The links that give those of some facts that follow by plain rules alone.
    pub fn plainly(&self, desk: &mut Desk<'_>, facts: &[Fact]) -> Vec<Rc<Link>> {
        desk.trying(|desk| {
            self.unsettled.iter().for_each(|&rule| desk.stepper.wake(rule));
            desk.stepper.follow(usize::MAX);
            desk.chain(&Vec::from_iter(facts.iter().copied().filter(|&fact| desk.stepper.holds(fact))), 0).links
        })
    }

    /// For when no argument is found: the mark of the solution from which the most follows.
    pub fn most_telling(&mut self, desk: &mut Desk<'_>) -> Option<Cell> {
        /// Each costs a look at all that follows.
        const MOST_TRIED: usize = 400;
        let open = desk.stepper.open_cells().filter(|&cell| desk.is_part_of_answer(cell));
        let cells = Vec::from_iter(open.take(MOST_TRIED));
        let best = desk.trying(|desk| {
            self.unsettled.iter().for_each(|&rule| desk.stepper.wake(rule));
            desk.stepper.reach(Subtlety::Listed);
            desk.stepper.settle();
            cells.into_iter().max_by_key(|&cell| gain(desk, (cell, Values::only(desk.solution[cell]))))
        });
        desk.stepper.reach(Subtlety::Plain);
        best
    }
}

/// How many changes to visible cells follow from a fact. `None` if a rule breaks.
fn gain(desk: &mut Desk<'_>, fact: Fact) -> Option<usize> {
    let mark = desk.mark();
    let holds = desk.stepper.state(fact, GIVEN).is_ok() && !desk.stepper.settle().is_broken();
    let changes = desk.stepper.changed_since(mark).filter(|&cell| desk.stepper.is_told(cell)).count();
    desk.stepper.undo(mark);
    holds.then_some(changes)
}
