//! Describing a stepper's rules for hints: their names, their words, and the rules that they rest on.

use super::inclusion::Items;
use super::{Fact, Rulebook, Stepper};
use crate::engine::forms::Form;
use crate::engine::inference::{Gloss, Inference, Wording};
use crate::engine::propagate::implied;
use crate::engine::propagate::propagator::Origin;

/// Where a derived sum comes from: some houses, less some posted sums. Each has its rule and its total.
type Derivation = [Vec<(usize, i64)>; 2];

impl Rulebook {
    /// The number of the posted constraint that a rule is part of, unless it was derived from several.
    pub fn post_number(&self, rule: usize) -> Option<usize> {
        self.propagator(rule).post()
    }

    pub fn label(&self, rule: usize) -> String {
        self.propagator(rule).origin.label(&self.rules)
    }

    pub fn gloss(&self, rule: usize) -> Option<&Gloss> {
        self.post(rule)?.gloss.as_deref()
    }

    /// Whether it only says what a hidden cell stands for.
    pub fn is_definition(&self, rule: usize) -> bool {
        self.post(rule).is_some_and(|post| post.is_definition)
    }

    /// Whether a setter could take it out.
    pub fn is_clue(&self, rule: usize) -> bool {
        self.post(rule).is_some_and(|post| post.clue.is_some())
    }

    /// The item whose options an inclusion looks at, or else the rule itself.
    pub fn item_behind(&self, rule: usize) -> usize {
        self.included_item(rule).map_or(rule, |(_, item)| item)
    }

    pub(super) fn included_item(&self, rule: usize) -> Option<(&Items, usize)> {
        let (items, first) = self.items.as_ref()?;
        Some((items, *items.required.get(rule.checked_sub(*first)?)?))
    }

    /// `None` unless the rule is a sum that the engine derived.
    pub fn derivation(&self, rule: usize) -> Option<Derivation> {
        match (self.propagator(rule).origin, self.form(rule)) {
            (Origin::Derived(_), Some(Form::Sum(sum))) => implied::derivation(&self.network, sum),
            _ => None,
        }
    }

    /// The stated rules that a rule counts on: for a sum, those that keep some of its cells apart; and for cells that
    /// were found to differ, those that make each differ from or equal to any other.
    pub fn helpers(&self, rule: usize) -> Vec<usize> {
        let is_derived = self.post_number(rule).is_none();
        let watchers = self.scope(rule).iter().flat_map(|&cell| self.watchers(cell));
        let watchers = watchers.filter(|&other| self.post_number(other).is_some());
        let is_distinct = |other: usize| self.propagator(other).distinct_cells().is_some();
        match self.form(rule) {
            Some(Form::Sum(_)) => {
                let mut groups = Vec::from_iter(watchers.filter(|&other| is_distinct(other)));
                groups.sort_unstable();
                groups.chunk_by(|a, b| a == b).filter(|same| same.len() > 1).map(|same| same[0]).collect()
            }
            Some(Form::Distinct(_)) if is_derived => watchers
                .filter(|&other| is_distinct(other) || matches!(self.form(other), Some(Form::Chain(_))))
                .collect(),
            _ => Vec::new(),
        }
    }
}

impl Stepper {
    /// A rule's words for making these changes now, or else what `otherwise` makes of its form.
    pub fn explain(
        &mut self,
        rule: usize,
        changes: &[Fact],
        wording: &dyn Wording,
        otherwise: impl FnOnce(&Form, &Inference<'_>) -> Option<String>,
    ) -> Option<String> {
        let inference = Inference { view: self.candidates.view(), changes, wording };
        let propagator = self.book.propagator(rule);
        let post = self.book.post(rule);
        post.and_then(|post| post.gloss.as_ref()?.saying.as_ref()?(&inference))
            .or_else(|| propagator.constraint().or(Some(&*post?.constraint))?.explain(&inference))
            .or_else(|| otherwise(propagator.form()?, &inference))
    }

    /// How many of a table's rows, or a list's words, are left.
    pub fn ways_left(&mut self, rule: usize) -> Option<usize> {
        match self.book.form(rule)? {
            Form::Table(tuples) => Some(tuples.rows_left(&self.candidates.view())),
            Form::Word(spelling) => Some(spelling.count_left(&self.candidates.view())),
            _ => None,
        }
    }
}
