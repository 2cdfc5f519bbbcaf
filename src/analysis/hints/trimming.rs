//! From a trial that is about to be told to the step that it is best told as: one that cites no more than it needs, and
//! gives all that follows from what it cites.

use std::rc::Rc;

use indexmap::IndexSet;

use super::desk::Desk;
use super::ladder::IMPLIED;
use super::link::{Link, Trial, Voice};
use crate::engine::{Cell, Fact, Subtlety, Values};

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
    let mut rules = trial.rules();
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
    /// Each supposition costs a trial.
    const MOST_TRIED: usize = 96;
    const NEAREST: usize = 16;
    /// Of a cell with more wrong values than this, most are nothing that a player would think of.
    const MOST_VALUES: usize = 4;
    let mut rules = trial.rules();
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
    let (supposed_cell, supposed_values) = trial.supposed;
    statements.retain(|&(cell, values)| {
        if cell == supposed_cell { !values.meets(supposed_values) } else { unit.is_some() || values == supposed_values }
    });
    let said = |trial: &Trial| {
        let links = trial.links.iter().filter(|link| link.is_spoken());
        Vec::from_iter(links.map(|link| (link.unit, link.found)))
    };
    let mut others =
        Vec::from_iter(statements.into_iter().take(MOST_TRIED).filter_map(|it| refute_by(desk, it, &rules)));
    let fails_alike =
        |other: &Trial| if unit.is_some() { only_unit(desk, other) == unit } else { said(other) == said(trial) };
    others.retain(|other| other.trial().is_some_and(fails_alike));
    others
}
