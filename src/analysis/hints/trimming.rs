//! From a trial that is about to be told to the step that it is best told as: one that cites no more than it needs, and
//! gives all that follows from what it cites.

use std::collections::BTreeMap;
use std::rc::Rc;

use indexmap::IndexSet;

use super::Role;
use super::desk::Desk;
use super::ladder::IMPLIED;
use super::link::{Chain, Link, Trial, Voice};
use super::widening::MOST_CHANGES;
use crate::engine::{Cell, Fact, Subtlety, Values};

/// The rules that a trial's own links go by.
fn core(trial: &Trial) -> IndexSet<usize> {
    trial.links.iter().filter_map(|link| link.rule()).collect()
}

/// The instances of a trial's general rules at a cell. One may do what some clue was cited for, or rule out another
/// value.
fn kin_of(desk: &Desk<'_>, trial: &Trial, cell: Cell) -> IndexSet<usize> {
    let is_cited = |unit: usize| !desk.units.list[unit].is_local && trial.links.iter().any(|it| it.unit == Some(unit));
    let is_plain = |rule: usize| desk.stepper.book().subtlety(rule) == Subtlety::Plain;
    desk.rules_near(cell, 1, |rule| is_plain(rule) && desk.unit_of(rule).is_some_and(is_cited))
}

/// Tries a supposition on some rules alone.
fn refute_by(desk: &mut Desk<'_>, supposed: Fact, rules: &IndexSet<usize>) -> Option<Rc<Link>> {
    desk.using_only(rules.iter().copied(), |desk| {
        rules.iter().for_each(|&rule| desk.stepper.wake(rule));
        desk.refute(supposed, usize::MAX)
    })
}

/// A trial with no cases, made again from what is known now, and without each clue or rule that it can spare.
pub(super) fn trimmed(desk: &mut Desk<'_>, link: &Rc<Link>) -> Rc<Link> {
    let Some(trial) = link.trial().filter(|trial| trial.cases() == 1) else { return Rc::clone(link) };
    let mut rules = core(trial);
    let units: IndexSet<usize> = trial.links.iter().rev().filter_map(|link| link.unit).collect();
    for &unit in units.iter().filter(|&&unit| desk.units.list[unit].is_local) {
        rules.extend(desk.rules_of(unit));
    }
    let by_implication = trial.links.iter().filter(|link| link.is_spoken() && link.rating >= IMPLIED);
    for (cell, _) in by_implication.filter_map(|link| link.found).chain([trial.supposed]) {
        rules.extend(kin_of(desk, trial, cell));
    }
    let mut best = refute_by(desk, trial.supposed, &rules).filter(|it| it.cost < link.cost).unwrap_or(Rc::clone(link));
    for unit in units {
        let fewer = rules.iter().copied().filter(|&rule| desk.unit_of(rule) != Some(unit)).collect();
        if let Some(shorter) = refute_by(desk, trial.supposed, &fewer).filter(|it| it.cost < best.cost) {
            best = shorter;
            rules = fewer;
        }
    }
    best
}

/// The one local unit that a trial with no cases needs, beside what goes without saying among that unit's cells.
pub(super) fn only_unit(desk: &Desk<'_>, trial: &Trial) -> Option<usize> {
    let unit = trial.links.iter().rev().find_map(|link| link.unit).filter(|&unit| desk.units.list[unit].is_local)?;
    let is_own = |cell: Cell| !desk.role(cell).is_visible() || desk.units.list[unit].cells.binary_search(&cell).is_ok();
    let fits = |link: &Rc<Link>| match link.voice {
        Voice::Tacit => link.premises.iter().all(|premise| is_own(premise.0)),
        _ => link.rule().is_some() && link.unit.is_none_or(|other| other == unit),
    };
    (is_own(trial.supposed.0) && trial.links.iter().all(fits)).then_some(unit)
}

/// The denials of other suppositions that fail just as one does: by the same unit alone, or else by the same rules, with
/// the same said on the way.
pub(super) fn alike(desk: &mut Desk<'_>, trial: &Trial) -> Vec<Rc<Link>> {
    /// Each is tried.
    const MOST_TRIED: usize = 96;
    const NEAREST: usize = 16;
    /// Of a cell with more wrong values than this, most are nothing that a player would think of.
    const MOST_VALUES: usize = 4;
    let mut rules = core(trial);
    let unit = only_unit(desk, trial);
    let mut cells = IndexSet::from([trial.supposed.0]);
    if let Some(unit) = unit {
        rules.extend(desk.rules_of(unit));
        cells.extend(&desk.units.list[unit].cells);
    } else if let Some(scope) = rules.first().map(|&first| desk.stepper.book().scope(first)) {
        let here = desk.position(trial.supposed.0);
        let is_a_choice =
            |&cell: &Cell| desk.stepper.candidates(cell).is_open() && !desk.stepper.book().has_pencil_marks(cell);
        let mut others =
            Vec::from_iter(scope.iter().copied().filter(is_a_choice).filter(|&it| desk.role(it).is_visible()));
        others.sort_by_cached_key(|&cell| desk.distance(cell, here));
        cells.extend(others.into_iter().take(NEAREST));
    }
    rules.extend(kin_of(desk, trial, trial.supposed.0));
    let mut statements = Vec::new();
    for cell in cells.into_iter().filter(|&cell| desk.role(cell).is_visible()) {
        let untrue = desk.stepper.candidates(cell) - Values::only(desk.solution[cell]);
        if unit.is_none() && untrue.len() > MOST_VALUES {
            continue;
        }
        statements.extend(untrue.iter().map(|value| (cell, Values::only(value))));
    }
    statements.retain(|other| match other.0 == trial.supposed.0 {
        true => !other.1.meets(trial.supposed.1),
        false => unit.is_some() || other.1 == trial.supposed.1,
    });
    let said = |trial: &Trial| {
        let links = trial.links.iter().filter(|link| link.is_spoken());
        Vec::from_iter(links.map(|link| (link.unit, link.found)))
    };
    let mut others =
        Vec::from_iter(statements.into_iter().take(MOST_TRIED).filter_map(|it| refute_by(desk, it, &rules)));
    others.retain(|other| {
        other.trial().is_some_and(|it| unit.map_or(said(it) == said(trial), |_| only_unit(desk, it) == unit))
    });
    others
}

/// That a rule leaves a few options, and that the same follows from each.
pub(super) struct Split {
    /// The contradiction that would come of taking none.
    pub choice: Rc<Link>,
    pub cases: Vec<(Fact, Chain)>,
    pub found: Vec<Fact>,
}

/// A trial from its other end. The rule that broke needs one of the things that the supposition ruled out, so those are
/// the options. `is_direct` says of a case whether it needs no words of its own.
pub(super) fn split(
    desk: &mut Desk<'_>,
    link: &Link,
    is_direct: impl Fn(&Desk<'_>, &Chain, Fact) -> bool,
) -> Option<Split> {
    const MOST_OPTIONS: usize = 5;
    const MOST_SHAPES: usize = 40;
    const MOST_CASES: usize = 3;
    let trial = link.trial().filter(|trial| trial.cases() == 1)?;
    // That a subtler rule leaves just those options would itself need an argument.
    let choice = trial
        .links
        .last()
        .filter(|last| last.rule().is_some_and(|it| desk.stepper.book().subtlety(it) == Subtlety::Plain))?;
    let derived = choice.premises.iter().filter(|&&premise| !desk.stepper.holds(premise));
    let mut options = BTreeMap::new();
    for &(cell, values) in derived {
        *options.entry(cell).or_insert(Values::NONE) |= desk.stepper.candidates(cell) - values;
    }
    let options = Vec::from_iter(options);
    let is_a_mark = |&(cell, values): &Fact| desk.role(cell).is_mark(desk.stepper.candidates(cell), values);
    let are_shapes = options.iter().all(|option| desk.role(option.0) == Role::Shape);
    let is_sayable = |option: &Fact| desk.role(option.0).is_visible();
    let fits = match are_shapes {
        true => options.len() <= MOST_SHAPES && desk.places_shapes(choice.rule()?),
        false => options.len() <= MOST_OPTIONS && options.iter().all(is_sayable),
    };
    let begs_the_question = options.iter().any(|option| option.0 == trial.supposed.0);
    if !fits
        || begs_the_question
        || options.len() < 2
        || !options.iter().all(|option| desk.is_open(*option) && is_a_mark(option))
    {
        return None;
    }
    let units: IndexSet<usize> = trial.links.iter().filter_map(|link| link.unit).collect();
    let mut rules = core(trial);
    for option in &options {
        let book = desk.stepper.book();
        let is_kin = |rule: usize| {
            book.subtlety(rule) == Subtlety::Plain && desk.unit_of(rule).is_none_or(|unit| units.contains(&unit))
        };
        rules.extend(desk.rules_near(option.0, 2, is_kin));
        if are_shapes {
            for cell in desk.speech.cells_of(option.0) {
                rules.extend(book.watchers(cell).filter(|&rule| is_kin(rule)));
            }
        }
    }
    desk.using_only(rules, |desk| {
        let mut found = in_common(desk, &options)?;
        let wanted = link.found?;
        // Pencil marks that merely happen to go are left for when they are needed.
        let lost = |(cell, left): Fact| desk.stepper.candidates(cell) - left;
        found.retain(|&fact| fact.0 == wanted.0 || !fact.1.is_open() || lost(fact) == lost(wanted));
        let place = found.iter().position(|fact| fact.0 == wanted.0 && (fact.1 - wanted.1).is_empty())?;
        found.swap(0, place);
        let mut are_direct = vec![true; found.len()];
        for &option in &options {
            in_case(desk, option, |desk, mark| {
                for (fact, is_still_direct) in found.iter().zip(&mut are_direct).filter(|it| *it.1) {
                    let chain = desk.chain(&[*fact], mark);
                    *is_still_direct = is_direct(desk, &chain, *fact);
                }
            })?;
        }
        let needs_cases = !are_direct[0];
        let mut found =
            Vec::from_iter(found.into_iter().zip(are_direct).filter(|it| it.1 || needs_cases).map(|it| it.0));
        found.truncate(MOST_CHANGES);
        found.sort_by_key(|fact| fact.0);
        let case = |&option: &Fact| Some((option, in_case(desk, option, |desk, mark| desk.chain(&found, mark))?));
        let cases: Vec<(Fact, Chain)> = options.iter().map(case).collect::<Option<_>>()?;
        let cost = cases.iter().map(|case| case.1.cost()).sum::<u32>();
        let is_worth_cases =
            cases.len() <= MOST_CASES && found.len() > 1 && 2 * cost <= link.cost * (1 + found.len() as u32);
        (!needs_cases || is_worth_cases).then(|| Split { choice: Rc::clone(choice), cases, found })
    })
}

/// Looks at what follows soon from an option. `None` if a rule breaks.
fn in_case<T>(desk: &mut Desk<'_>, option: Fact, look: impl FnOnce(&mut Desk<'_>, usize) -> T) -> Option<T> {
    const WAVES: usize = 3;
    desk.trying(|desk| {
        let mark = desk.mark();
        desk.suppose(option);
        (!desk.stepper.follow(WAVES).is_broken()).then(|| look(desk, mark))
    })
}

/// What follows for the visible cells from each of some options.
fn in_common(desk: &mut Desk<'_>, options: &[Fact]) -> Option<Vec<Fact>> {
    let mut common: Option<BTreeMap<Cell, Values>> = None;
    for &option in options {
        in_case(desk, option, |desk, mark| {
            let changed = desk.visible_since(mark).map(|fact| fact.0);
            for (&cell, values) in common.get_or_insert_with(|| changed.map(|cell| (cell, Values::NONE)).collect()) {
                *values |= desk.stepper.candidates(cell);
            }
        })?;
    }
    Some(common?.into_iter().filter(|&fact| !desk.stepper.holds(fact)).collect())
}
