//! The parts of a model that a setter could take out.

use std::borrow::Cow;

use indexmap::IndexSet;

use super::Model;
use crate::engine::cells::Cell;

/// Something that a setter could take out of the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub enum Clue {
    Given(Cell),
    /// The rules posted in one call of [`Model::clue`].
    Rule(usize),
}

impl Model {
    /// The givens, and then the clues made of rules.
    #[doc(hidden)]
    pub fn clues(&self) -> Vec<Clue> {
        let givens: IndexSet<Clue> = self.givens().map(|(cell, _)| Clue::Given(cell)).collect();
        givens.into_iter().chain((0..self.rules.clue_labels.len()).map(Clue::Rule)).collect()
    }

    /// Starts a clue that has no rule yet, and returns its number.
    #[doc(hidden)]
    pub fn add_clue(&mut self, label: Cow<'static, str>) -> usize {
        let labels = &mut self.rules_mut().clue_labels;
        labels.push(label);
        labels.len() - 1
    }

    /// Makes all that `post` adds part of a clue.
    pub(crate) fn within_clue<T>(&mut self, clue: usize, post: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.open_clue.replace(clue);
        let result = post(self);
        self.open_clue = outer;
        result
    }

    /// How many givens and restrictions belong to no clue that is made of rules.
    pub(crate) fn loose_facts(&self) -> usize {
        self.facts.iter().filter(|fact| fact.clue.is_none()).count()
    }

    #[doc(hidden)]
    pub fn clue_label(&self, clue: usize) -> &str {
        &self.rules.clue_labels[clue]
    }

    /// The model with only the clues that pass the test. Implied constraints go when any rule does.
    #[doc(hidden)]
    pub fn retaining(&self, keep: impl Fn(Clue) -> bool) -> Self {
        let keeps_rule = |clue: Option<usize>| clue.is_none_or(|clue| keep(Clue::Rule(clue)));
        let mut model = self.clone();
        model
            .facts_mut()
            .retain(|fact| if fact.given.is_some() { keep(Clue::Given(fact.cell)) } else { keeps_rule(fact.clue) });
        if !(0..self.rules.clue_labels.len()).all(|clue| keeps_rule(Some(clue))) {
            model.rules_mut().posts.retain(|post| !post.implied && keeps_rule(post.clue));
        }
        model
    }
}
