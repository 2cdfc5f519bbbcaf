//! From one thing that a rule finds to all that it finds from the same marks.

use std::collections::BTreeSet;
use std::rc::Rc;

use indexmap::IndexSet;

use super::Role;
use super::desk::Desk;
use super::link::{Chain, Link};
use crate::engine::{Cell, Fact, Manner, Values};

/// A general rule is followed until it has changed about this many cells.
pub(super) const MOST_CHANGES: usize = 10;
/// A rule about much of the board may find any number of things, and each reason takes a look at it all.
const MOST_COMPARED: usize = 4 * MOST_CHANGES;
/// What is left empty for one reason is one step, if it lies within so many squares.
const NEARBY: u32 = 3;

/// What a step is about.
enum Subject {
    /// A shape, with the cells on and round it.
    Shape(Vec<Cell>),
    /// The options of one item, which all lie in others.
    Inclusion,
    /// A clue, a row or the like. All that it says is said.
    Whole,
    /// Places that nothing can reach. Each has its own reason, but it is the same sort of reason.
    Gaps,
    /// A general rule. Only what rests on the same marks belongs to the step, and what follows on from that.
    Marks,
}

/// The news of a step that starts from a rule's link, and its argument. `unsettled` are rules that have something to say.
pub(super) fn in_full(desk: &mut Desk<'_>, link: &Rc<Link>, unsettled: &BTreeSet<usize>) -> (Vec<Fact>, Chain) {
    let (Some(rule), Some(found)) = (link.rule(), link.found) else { return (Vec::new(), Chain::default()) };
    let behind = desk.chain(&link.premises, 0);
    // A definition only passes on what some rule has found.
    let main = if link.unit.is_some() { Some(link) } else { behind.links.iter().rfind(|link| link.unit.is_some()) };
    let unit = main.and_then(|main| main.unit);
    let book = desk.stepper.book();
    let is_kin = |other: usize| {
        let is_as_plain = book.subtlety(other) == book.subtlety(rule) && book.form(other).is_some();
        book.is_definition(other) || is_as_plain && desk.unit_of(other) == unit
    };
    let (subject, mut rules): (Subject, IndexSet<usize>) = match unit {
        _ if link.inclusion().is_some() => (Subject::Inclusion, IndexSet::new()),
        _ if desk.role(found.0) == Role::Shape => {
            let cells = desk.speech.cells_of(found.0);
            let watchers = cells.iter().chain([&found.0]).flat_map(|&cell| book.watchers(cell));
            let rules = watchers.filter(|&rule| desk.places_shapes(rule)).collect();
            (Subject::Shape(cells), rules)
        }
        Some(unit) if desk.units.list[unit].is_local => (Subject::Whole, desk.rules_of(unit)),
        Some(unit) if desk.is_one_thing(unit, rule) => (Subject::Whole, IndexSet::new()),
        _ if link.manner() == Manner::LastPlace && link.premises.iter().all(|it| !desk.role(it.0).is_visible()) => {
            let here = desk.position(found.0);
            let is_near = |rule: usize| {
                let visible = book.scope(rule).iter().find(|&&cell| desk.role(cell).is_visible());
                visible.is_some_and(|&cell| desk.distance(cell, here) <= NEARBY)
            };
            let others = unsettled.iter().copied().filter(|&other| desk.unit_of(other) == unit && is_near(other));
            (Subject::Gaps, others.collect())
        }
        _ => (Subject::Marks, desk.rules_near(found.0, 5, is_kin)),
    };
    rules.insert(rule);
    let go_on = |desk: &mut Desk<'_>| {
        let mark = desk.mark();
        desk.apply(link);
        desk.using_only(rules.iter().copied(), |desk| {
            rules.iter().for_each(|&rule| desk.stepper.wake(rule));
            follow(desk, &subject, rule, found);
        });
        mark
    };
    let has_own_words = matches!(subject, Subject::Marks) && desk.stepper.book().form(rule).is_none();
    let unlike = if has_own_words { worded_otherwise(desk, rule, found, go_on) } else { BTreeSet::new() };
    desk.trying(|desk| {
        let mark = go_on(desk);
        let is_news = |cell: &Cell| {
            (desk.role(*cell).is_visible() || matches!(subject, Subject::Inclusion)) && !unlike.contains(cell)
        };
        let cells: IndexSet<Cell> =
            [found.0].into_iter().chain(desk.stepper.changed_since(mark).filter(is_news)).collect();
        let mut goals: Vec<Fact> = Vec::new();
        for cell in cells.into_iter().take(if matches!(subject, Subject::Marks) { MOST_COMPARED } else { usize::MAX }) {
            let left = desk.stepper.candidates(cell);
            let lost = desk.stepper.candidates_at(cell, mark) - left;
            let goal = (cell, if left.is_open() { Values::ALL - lost } else { left });
            if goals.is_empty() || !matches!(subject, Subject::Marks) || belongs(desk, goal, &goals, &behind) {
                goals.push(goal);
            }
        }
        let chain = desk.chain(&goals, 0);
        // Anything else that was found on the way to them is news too.
        let on_the_way = chain.links.iter().filter(|link| link.is_spoken()).filter_map(|link| link.found);
        let cells = BTreeSet::from_iter(goals.into_iter().chain(on_the_way).map(|fact| fact.0));
        let mut news = Vec::from_iter(cells.into_iter().map(|cell| (cell, desk.stepper.candidates(cell))));
        news.retain(|&(cell, left)| desk.stepper.candidates_at(cell, mark) != left);
        (news, chain)
    })
}

/// The cells that `go_on` changes, and for which a rule would give another reason than for its first finding.
fn worded_otherwise(
    desk: &mut Desk<'_>,
    rule: usize,
    first: Fact,
    go_on: impl Fn(&mut Desk<'_>) -> usize,
) -> BTreeSet<Cell> {
    let findings = desk.trying(|desk| {
        let mark = go_on(desk);
        Vec::from_iter(desk.visible_since(mark))
    });
    let mut words = |fact: Fact| {
        let left = desk.change(fact).after;
        desk.stepper.explain(rule, &[(fact.0, left)], desk.speech, |_, _| None)
    };
    let own = words(first);
    let findings = findings.into_iter().enumerate();
    findings.filter(|&(index, fact)| index >= MOST_COMPARED || words(fact) != own).map(|(_, fact)| fact.0).collect()
}

/// Lets the chosen rules go on for as long as they keep to the subject.
fn follow(desk: &mut Desk<'_>, subject: &Subject, rule: usize, first: Fact) {
    const MOST_WAVES: usize = 6;
    let waves = match subject {
        Subject::Shape(_) | Subject::Inclusion | Subject::Gaps => 1,
        Subject::Whole => usize::MAX,
        // A rule's own words are about one thing that it finds.
        Subject::Marks if desk.stepper.book().form(rule).is_none() => 1,
        Subject::Marks => MOST_WAVES,
    };
    for _ in 0..waves {
        if desk.stepper.look().is_err() || !desk.stepper.has_findings() {
            return;
        }
        let roles = &desk.roles;
        _ = desk.stepper.write(|_, (cell, left)| match (subject, roles[cell.index()]) {
            (Subject::Shape(cells), _) => cells.contains(&cell),
            (Subject::Inclusion, role) => role != Role::Hidden,
            (_, Role::Option) => false,
            (Subject::Gaps, role) => role.is_visible() && left == left & first.1,
            (_, Role::Shape) => !left.contains(1),
            (Subject::Marks, Role::Written(_)) => !left.is_open(),
            (_, Role::Bank) => left.single() > Some(0),
            _ => true,
        });
    }
}

fn belongs(desk: &mut Desk<'_>, goal: Fact, earlier: &[Fact], first: &Chain) -> bool {
    /// Two things that rest on more marks than this have little in common, even if those are the same.
    const MOST_MARKS: usize = 24;
    if earlier.len() >= MOST_CHANGES {
        return false;
    }
    let chain = desk.chain(&[goal], 0);
    let is_earlier = |cell: Cell| earlier.iter().any(|fact| fact.0 == cell);
    let mut spoken = chain.links.iter().filter(|link| link.is_spoken()).filter_map(|link| link.found);
    let has_same_marks = first.premises.len() <= MOST_MARKS
        && chain.premises.iter().all(|it| first.premises.iter().any(|premise| premise.0 == it.0));
    let follows_on = spoken.clone().any(|found| is_earlier(found.0));
    (has_same_marks || follows_on) && spoken.all(|it| it.0 == goal.0 || is_earlier(it.0))
}
