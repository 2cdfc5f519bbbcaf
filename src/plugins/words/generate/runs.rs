//! Where the words of a list are spelt on a board, each time.

use std::collections::HashSet;

use crate::engine::Driver;
use crate::plugins::words::walk::Walk;
use crate::plugins::words::{Finder, Found, Letters};

/// Every run of cells that spells a word. A palindrome's two directions are one run.
pub(super) fn occurrences(finder: &Finder, letters: &Letters) -> Vec<Found> {
    let terrain = finder.terrain(letters);
    let mut seen = HashSet::new();
    let mut runs = Vec::new();
    for hit in Driver::new(Walk::new(finder, &terrain)) {
        let first = hit.path[0];
        let last = hit.path[hit.path.len() - 1];
        if seen.insert((hit.node, first.min(last), first.max(last))) {
            runs.push(hit);
        }
    }
    finder.describe_each(runs)
}
