//! The engine's steps in words.

use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};

use super::refutation::{Link, Refutation};
use super::state;
use crate::constraints::sum_in_words;
use crate::engine::{Cell, Chain, Form, Stepper, Values, Wording};
use crate::read::listed;

/// More facts than this, or more names of rules, are left to the picture.
const MOST_PREMISES: usize = 4;
const MOST_LABELS: usize = 6;

/// Words for what the rules find in a stepper's candidates as they stand.
pub(super) struct Teller<'a> {
    pub(super) stepper: &'a mut Stepper,
    pub(super) wording: &'a dyn Wording,
    /// The cells that the words rest on.
    pub(super) evidence: Vec<Cell>,
}

impl Teller<'_> {
    /// Why some rules, which are akin, make these changes to the cells that a player sees.
    pub(super) fn deduction(&mut self, rules: &[usize], changes: &[(Cell, Values)]) -> String {
        let grounds: IndexSet<Cell> = rules.iter().flat_map(|&rule| self.stepper.grounds(rule, changes)).collect();
        self.evidence.extend(&grounds);
        let label = self.stepper.label(rules[0]);
        let why = self.why(rules[0], changes);
        let look = self.derivation(rules[0]).unwrap_or_else(|| format!("Look at {label}"));
        match why {
            Some(why) => format!("{look}: {why}."),
            None => format!("{look}{}.", self.premises(&grounds, changes).unwrap_or_default()),
        }
    }

    fn why(&mut self, rule: usize, changes: &[(Cell, Values)]) -> Option<String> {
        self.stepper.explain(rule, changes, self.wording, |form, inference| match form {
            Form::Sum(sum) => sum_in_words(sum, inference),
            Form::House(cells, values) if changes.is_empty() => {
                let homeless = cells.iter().fold(*values, |left, &cell| left - inference.view().candidates(cell));
                Some(format!("{} would have no place", inference.words(cells[0], homeless.min()?)))
            }
            Form::Chain(Chain { pairs, cells }) if let [first, second] = cells[..] => {
                let view = inference.view();
                let names = [inference.name(first)?, inference.name(second)?];
                let partners = |value: u32| {
                    pairs.forward.each.get(value as usize).copied().unwrap_or_default() & view.candidates(second)
                };
                let pairs = view.candidates(first).iter().flat_map(|a| partners(a).iter().map(move |b| (a, b)));
                let pairs = Vec::from_iter(
                    pairs.map(|(a, b)| format!("{} and {}", inference.words(first, a), inference.words(second, b))),
                );
                (1..=MOST_PREMISES)
                    .contains(&pairs.len())
                    .then(|| format!("{} can only be {}", listed(names, "and"), pairs.join(", or ")))
            }
            _ => None,
        })
    }

    /// ", where r1c1 is 5", if there is little to say and none of it is hidden.
    fn premises(&self, grounds: &IndexSet<Cell>, changes: &[(Cell, Values)]) -> Option<String> {
        let stepper = &*self.stepper;
        let facts = grounds.iter().filter(|&&cell| changes.iter().all(|change| change.0 != cell));
        let facts = facts.map(|&cell| fact(cell, stepper.domain(cell), stepper.candidates(cell)));
        let facts: Vec<_> = facts.filter(|fact| !fact.2.is_empty()).collect();
        ((1..=MOST_PREMISES).contains(&facts.len()) && facts.iter().all(|fact| stepper.is_told(fact.0)))
            .then(|| format!(", where {}", state(facts.into_iter(), self.wording, MOST_PREMISES)))
    }

    /// "Row 1 adds up to 45, and the cage at r1c1 and the cage at r1c5 to 20 + 16".
    fn derivation(&self, rule: usize) -> Option<String> {
        let [houses, sums] = self.stepper.derivation(rule)?;
        let names = |parts: &[(String, i64)], noun: &str| match parts.len() {
            ..=MOST_LABELS => listed(parts.iter().map(|part| &part.0), "and"),
            count => format!("the {count} {noun} from {} to {}", parts[0].0, parts[count - 1].0),
        };
        let [whole, taken] = [&houses, &sums].map(|parts| parts.iter().map(|part| part.1).sum::<i64>());
        let totals = Vec::from_iter(sums.iter().map(|sum| sum.1.to_string())).join(" + ");
        let arithmetic = if (2..=MOST_LABELS).contains(&sums.len()) { format!("{totals} = ") } else { String::new() };
        let houses = names(&houses, "houses");
        let sums = names(&sums, "sums");
        Some(format!("The total of {houses} is {whole}. Take away {sums}, or {arithmetic}{taken}"))
    }

    /// The whole argument, from "Suppose" to the contradiction.
    pub(super) fn refutation(&mut self, refutation: &Refutation, opening: &str) -> String {
        let tried = refutation.assumption;
        let mark = self.stepper.mark();
        let shapes = self.wording.shapes();
        let supposed = match shapes.binary_search_by_key(&tried.cell(), |shape| shape.0) {
            Ok(shape) => format!("one shape covers {}", shapes[shape].1),
            Err(_) => state([(tried.cell(), true, tried.values())].into_iter(), self.wording, 1),
        };
        let mut sentences = vec![format!("{opening} {supposed}.")];
        _ = self.stepper.keep(tried.cell(), tried.values());
        // The findings so far of rules that share a label, which make one sentence.
        let mut findings: (String, IndexMap<Cell, Values>) = Default::default();
        for (index, link) in refutation.links.iter().enumerate() {
            let label = if let Link::Rule(rule) = link { self.stepper.label(*rule) } else { String::new() };
            let is_last = index + 1 == refutation.links.len();
            if label != findings.0 || is_last {
                sentences.extend(self.findings(std::mem::replace(&mut findings, (label.clone(), IndexMap::new()))));
            }
            match link {
                Link::Trial(inner) => {
                    let cell = inner.assumption.cell();
                    let argument = self.refutation(inner, "Suppose too that");
                    let before = self.stepper.candidates(cell);
                    link.apply(self.stepper);
                    let denial =
                        state([fact(cell, before, self.stepper.candidates(cell))].into_iter(), self.wording, 1);
                    sentences.push(match self.stepper.is_told(cell) {
                        true => format!("({argument}) So {denial}."),
                        false => format!("({argument}) So that shape is out."),
                    });
                }
                &Link::Rule(rule) if is_last => {
                    let grounds = self.stepper.grounds(rule, &[]);
                    self.evidence.extend(grounds);
                    sentences.push(match self.why(rule, &[]) {
                        Some(why) => format!("Then look at {label}: {why}."),
                        None => format!("Then {label} cannot be satisfied."),
                    });
                }
                &Link::Rule(rule) => self.note(rule, &refutation.links[index + 1..], &mut findings.1),
            }
        }
        self.stepper.undo(mark);
        sentences.join(" ")
    }

    /// Runs a rule, and keeps the earlier candidates of each cell that it narrows, if a later link looks at that.
    fn note(&mut self, rule: usize, later: &[Link], before: &mut IndexMap<Cell, Values>) {
        let mark = self.stepper.mark();
        let mut rules = HashSet::new();
        for link in later.iter() {
            link.list_rules(&mut rules);
        }
        let left = self.stepper.run(rule).map(|found| found.left).unwrap_or_default();
        self.stepper.undo(mark);
        for (cell, values) in left {
            if self.stepper.is_told(cell) && self.stepper.watchers(cell).any(|rule| rules.contains(&rule)) {
                before.entry(cell).or_insert(self.stepper.candidates(cell));
            }
            _ = self.stepper.keep(cell, values);
        }
    }

    fn findings(&mut self, (label, before): (String, IndexMap<Cell, Values>)) -> Option<String> {
        self.evidence.extend(before.keys());
        let facts = before.iter().map(|(&cell, &before)| fact(cell, before, self.stepper.candidates(cell)));
        (!before.is_empty()).then(|| format!("By {label}, {}.", state(facts, self.wording, 6)))
    }
}

/// What is left of a cell's candidates, or what is lost, whichever is less to say.
fn fact(cell: Cell, before: Values, left: Values) -> (Cell, bool, Values) {
    if left.len() <= (before - left).len() { (cell, true, left) } else { (cell, false, before - left) }
}
