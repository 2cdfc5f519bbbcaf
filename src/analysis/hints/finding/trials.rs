//! Looking for the suppositions that fail soonest.

use std::rc::Rc;

use foldhash::HashMap;

use super::WORTH;
use crate::Error;
use crate::analysis::hints::Role;
use crate::analysis::hints::desk::{Desk, GIVEN};
use crate::analysis::hints::ladder::{self, MANY_VALUES, Tier};
use crate::analysis::hints::link::Link;
use crate::engine::{Cell, Fact, Form, Subtlety, Values};

/// A shape is supposed only if it is among so few that are left for some place.
const FEW_SHAPES: usize = 6;
/// In a cell with many candidates, a value is supposed only if it has so few places in some house.
const FEW_PLACES: usize = 4;
/// So many of the trials that fail are worked out in full.
const MOST_KEPT: usize = 24;

/// What a tier remembers of its trials on a board that is too large to try all of in one round.
#[derive(Default)]
pub(super) struct Tried {
    is_large: bool,
    outcomes: HashMap<Fact, Outcome>,
    count: u64,
}

/// In the order in which statements are worth trying again. What a look ahead has refuted is undone unless the mark
/// needed it, so it will fail again.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Failed,
    Untried,
    /// After so many trials in all.
    Stood(u64),
}

impl Tried {
    fn note(&mut self, statement: Fact, has_failed: bool) {
        if self.is_large {
            self.count += 1;
            self.outcomes.insert(statement, if has_failed { Outcome::Failed } else { Outcome::Stood(self.count) });
        }
    }

    fn sort(&self, statements: &mut [Fact]) {
        statements.sort_by_cached_key(|statement| self.outcomes.get(statement).copied().unwrap_or(Outcome::Untried));
    }
}

/// Some of a tier's trials that take the least effort, from the cheapest. On a large board it looks only until it has
/// some: in the first round of a look ahead at the nearest, and otherwise at the likeliest.
pub(super) fn round(
    desk: &mut Desk<'_>,
    tier: Tier,
    near: (usize, usize),
    is_first: bool,
    tried: &mut Tried,
) -> Result<Vec<Rc<Link>>, Error> {
    let Some(mut most) = tier.effort else { return Ok(Vec::new()) };
    let mut statements = false_statements(desk, tier.reach == Subtlety::Listed);
    statements.sort_by_cached_key(|statement| desk.distance(statement.0, near));
    let start = desk.stepper.work();
    let mut failing = Vec::new();
    let mut is_far = false;
    for at in 0..statements.len() {
        let is_spent = desk.stepper.work() - start > 4 * WORTH;
        tried.is_large |= is_spent;
        if (is_spent && !failing.is_empty()) || (is_far && failing.len() >= MOST_KEPT) {
            break;
        }
        if !is_far && (is_spent || (tried.is_large && !is_first)) {
            is_far = true;
            tried.sort(&mut statements[at..]);
        }
        let statement = statements[at];
        desk.stepper.checkpoint()?;
        let mark = desk.mark();
        _ = desk.stepper.state(statement, GIVEN);
        let failure = ladder::fail(&mut desk.stepper, statement.0, most);
        tried.note(statement, failure.is_some());
        if let Some((_, effort)) = failure {
            failing.push((effort, desk.mark() - mark, statement));
            // One wave more may still be a shorter argument, but must not be of a higher grade.
            most = most.min(effort + 1).min(Tier::with(effort, tier.reach).effort.unwrap_or(most));
        }
        desk.stepper.undo(mark);
    }
    failing.retain(|failing| failing.0 <= most);
    let is_minor = |(cell, values): Fact| (desk.stepper.candidates(cell) - values).is_open();
    failing.sort_by_key(|&(effort, changes, statement)| (is_minor(statement), effort, changes));
    let start = desk.stepper.work();
    let mut links = Vec::new();
    for (.., statement) in failing.into_iter().take(MOST_KEPT) {
        if links.is_empty() || desk.stepper.work() - start < 4 * WORTH {
            links.extend(desk.refute(statement, most));
        }
    }
    links.sort_by_key(|link| (link.found.is_some_and(|found| desk.change(found).after.is_open()), link.cost));
    Ok(links)
}

/// A true statement cannot be refuted, so it is not tried.
pub(super) fn false_statements(desk: &Desk<'_>, with_unwritten: bool) -> Vec<Fact> {
    let mut statements = statements(desk, with_unwritten);
    statements.retain(|&(cell, values)| !values.contains(desk.solution[cell]));
    // To show at once that a cell has its value is worth more than to rule out the others one by one.
    let is_wide = |&cell: &Cell| desk.stepper.candidates(cell).len() > 2 && matches!(desk.role(cell), Role::Written(_));
    let wide = desk.stepper.open_cells().filter(is_wide);
    statements.extend(wide.map(|cell| cell.is_not(desk.solution[cell]).fact()));
    statements
}

/// All that could be supposed: each value of each visible cell, and perhaps notions and shapes.
pub(super) fn statements(desk: &Desk<'_>, with_unwritten: bool) -> Vec<Fact> {
    let mut statements = Vec::new();
    let mut shapes = Vec::new();
    let book = desk.stepper.book();
    let mut scarcities = HashMap::default();
    for (index, role) in desk.roles.iter().enumerate() {
        let cell = Cell::new(index);
        let candidates = desk.stepper.candidates(cell);
        match role {
            _ if !candidates.is_open() || !(with_unwritten || role.is_visible()) => {}
            Role::Hidden => {}
            Role::Shape => shapes.push(cell),
            _ if candidates.len() > MANY_VALUES => {
                let scarce = book.watchers(cell).filter(|&rule| book.scope(rule).len() > MANY_VALUES);
                let scarce = scarce.map(|rule| *scarcities.entry(rule).or_insert_with(|| scarce_values(desk, rule)));
                let values = scarce.fold(Values::NONE, |all, values| all | values) & candidates;
                statements.extend(values.iter().map(|value| (cell, Values::only(value))));
            }
            _ => statements.extend(candidates.iter().map(|value| (cell, Values::only(value)))),
        }
    }
    let is_narrow = |rule: usize| {
        let mut open = book.scope(rule).iter().filter(|&&cell| desk.stepper.candidates(cell).is_open());
        let is_a_choice = matches!(book.form(rule), Some(Form::Item(_)));
        is_a_choice
            && book.scope(rule).iter().all(|&cell| desk.role(cell) != Role::Wall)
            && open.nth(FEW_SHAPES).is_none()
    };
    let mut verdicts = HashMap::default();
    shapes.retain(|&shape| book.watchers(shape).any(|rule| *verdicts.entry(rule).or_insert_with(|| is_narrow(rule))));
    statements.extend(shapes.into_iter().map(|shape| (shape, Values::only(1))));
    statements
}

/// The values that have few places left among a rule's cells.
fn scarce_values(desk: &Desk<'_>, rule: usize) -> Values {
    // The values that have been seen at least once, at least twice, and so on.
    let mut seen = [Values::NONE; FEW_PLACES + 1];
    for &cell in desk.stepper.book().scope(rule) {
        let mut again = desk.stepper.candidates(cell);
        for values in &mut seen {
            again &= std::mem::replace(values, *values | again);
        }
    }
    Values::ALL - seen[FEW_PLACES]
}
