//! The listed words that a search did not find, and the other moves that would find them.

use std::collections::HashSet;

use indexmap::IndexMap;

use crate::definition::Outcome;
use crate::engine::Limits;
use crate::plugins::words::{Finder, Letters, Moves};

/// Some of a finder's words, in the list's order.
pub(super) struct Missing<'a> {
    finder: &'a Finder,
    words: Vec<&'a str>,
}

impl<'a> Missing<'a> {
    /// The words that end at none of these nodes of the trie.
    pub(super) fn besides(finder: &'a Finder, found: &[u32]) -> Self {
        let found: HashSet<u32> = found.iter().copied().collect();
        let missing = finder.list.distinct().filter(|(_, node)| !found.contains(node));
        Self { finder, words: missing.map(|(entry, _)| finder.list.spelling(entry)).collect() }
    }

    pub(super) fn words(&self) -> &[&'a str] {
        &self.words
    }

    /// Sets the field `other_moves`, and returns the same for people, if other moves find any of the words. A look that
    /// is cut short gives what it has found by then.
    pub(super) fn try_other_moves(&self, letters: &Letters, limits: &Limits, outcome: &mut Outcome) -> Option<String> {
        let others: &[Moves] = match self.finder.moves {
            Moves::Orthogonal => &[Moves::Straight, Moves::King],
            Moves::Straight => &[Moves::Orthogonal, Moves::King],
            // Every other path is a king's too.
            Moves::King => return None,
        };
        let list = self.finder.list.alike(self.words.iter().copied()).ok()?;
        let mut found_with = IndexMap::new();
        let mut advice = Vec::new();
        let mut most = 0;
        for &moves in others {
            let finder = Finder { list: list.clone(), moves, ..self.finder.clone() };
            let hits = finder.glance(letters, limits);
            let words: Vec<&str> = hits.iter().flat_map(|hit| list.words_at(hit.node)).collect();
            // King moves are worth naming only for what the narrower ones lack.
            if words.len() > most {
                most = words.len();
                advice.push(format!("--moves {moves} would find {}", words.join(", ")));
            }
            if !words.is_empty() {
                found_with.insert(moves, words);
            }
        }
        if advice.is_empty() {
            return None;
        }
        outcome.set_field("other_moves", found_with);
        Some(advice.join("; "))
    }
}
