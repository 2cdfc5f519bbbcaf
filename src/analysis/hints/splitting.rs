//! A trial as a split into cases: a rule leaves a few options, and the same follows from each.

use std::collections::BTreeMap;
use std::rc::Rc;

use indexmap::IndexSet;

use super::Role;
use super::desk::Desk;
use super::link::{Chain, Link};
use super::widening::MOST_CHANGES;
use crate::engine::{Cell, Fact, Subtlety, Values};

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
    let fits = if are_shapes {
        options.len() <= MOST_SHAPES && desk.places_shapes(choice.rule()?)
    } else {
        options.len() <= MOST_OPTIONS && options.iter().all(is_sayable)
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
    let mut rules = trial.rules();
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
