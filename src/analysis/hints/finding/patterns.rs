//! What a kind knows by name: the patterns that a genre has drawn, and the techniques of an adviser.

use std::borrow::Cow;
use std::rc::Rc;

use crate::analysis::hints::desk::Desk;
use crate::analysis::hints::ladder::{PLACING, Tier};
use crate::analysis::hints::link::{Insight, Link};
use crate::engine::{Cell, Fact, Form, Subtlety, Values, opposite};

/// A pattern that lies on the board, with what it claims. It is not believed until that is proved.
pub(crate) struct Sighting {
    pub name: Cow<'static, str>,
    pub reason: Cow<'static, str>,
    /// The names of its clues.
    pub clues: Vec<String>,
    pub claims: Vec<Fact>,
}

/// Finds a technique that is rated no higher than so much, given each cell's candidates. It may use only the rules that
/// some cells hold each value once.
pub(crate) type Adviser = dyn Fn(&dyn Fn(Cell) -> Values, u32) -> Option<Advice> + Send + Sync;

pub(crate) struct Advice {
    pub technique: &'static str,
    pub rating: u32,
    pub reason: String,
    pub premises: Vec<Fact>,
    /// The cells that make up the pattern.
    pub marked: Vec<Cell>,
    pub found: Vec<Fact>,
}

pub(super) fn advised(desk: &Desk<'_>, adviser: &Adviser, tier: Tier) -> Vec<Rc<Link>> {
    let Some(advice) = adviser(&|cell| desk.stepper.candidates(cell), tier.ratings.1) else { return Vec::new() };
    let book = desk.stepper.book();
    let cells = Vec::from_iter(advice.premises.iter().chain(&advice.found).map(|fact| fact.0));
    let cells = [cells, advice.marked.clone()].concat();
    let is_used = |&rule: &usize| {
        let shared = book.scope(rule).iter().filter(|cell| cells.contains(cell));
        matches!(book.form(rule), Some(Form::House(..))) && shared.count() > 1
    };
    let houses = cells.iter().flat_map(|&cell| book.watchers(cell)).filter(is_used);
    let tacit = houses.filter_map(|rule| desk.units.of(rule)).collect();
    let Advice { technique, rating, reason, premises, marked, found } = advice;
    Insight { technique, pattern: None, reason, found, marked, named: Vec::new(), tacit }.links(&premises, rating)
}

/// The links for those of a pattern's claims that are news, and that a short trial bears out. Its own clues are tried
/// first, with the general rules.
pub(in crate::analysis::hints) fn proved(desk: &mut Desk<'_>, sighting: Sighting) -> Vec<Rc<Link>> {
    const MOST_EFFORT: usize = 12;
    let claims = Vec::from_iter(sighting.claims.into_iter().filter(|&claim| desk.is_open(claim)));
    if claims.is_empty() {
        return Vec::new();
    }
    let named = Vec::from_iter(sighting.clues.iter().filter_map(|name| desk.units.find_clue(name)));
    let mut found = Vec::new();
    let mut premises = Vec::new();
    let mut tacit = Vec::new();
    for claim in claims {
        let denial = opposite(claim);
        let is_another_clue = |unit: usize| desk.units.list[unit].name.is_clue && !named.contains(&unit);
        let near = desk.rules_near(claim.0, 6, |rule| {
            desk.stepper.book().subtlety(rule) == Subtlety::Plain && !desk.unit_of(rule).is_some_and(is_another_clue)
        });
        let mut proof = desk.using_only(near.iter().copied(), |desk| {
            near.iter().for_each(|&rule| desk.stepper.wake(rule));
            desk.refute(denial, MOST_EFFORT)
        });
        if proof.is_none() {
            desk.stepper.reach(Subtlety::Costly);
            proof = desk.refute(denial, MOST_EFFORT);
            desk.stepper.reach(Subtlety::Plain);
        }
        if let Some(proof) = proof {
            found.push(claim);
            premises.extend_from_slice(&proof.premises);
            tacit.extend(proof.trial().iter().flat_map(|trial| &trial.links).filter_map(|link| link.unit));
        }
    }
    let reason = sighting.reason.into_owned();
    Insight { technique: "pattern", pattern: Some(sighting.name), reason, found, marked: Vec::new(), named, tacit }
        .links(&premises, PLACING)
}
