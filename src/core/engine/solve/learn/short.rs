//! The model's short clauses, which are most of them.
//!
//! Each is written out under every one of its literals, so nothing moves as the search goes on. A visit adds up the
//! truth of the other literals and takes one branch, which is seldom taken. That is quicker than to watch two of them.

use std::ops::Range;

use super::literal::Lit;
use crate::engine::lists::Lists;

/// The rest of a clause. A shorter one is filled up with a literal that is always false.
pub(super) type Rest = [Lit; 2];

/// For each literal, the rest of each short clause that has it.
pub(super) struct ShortClauses(Lists<Rest>);

impl ShortClauses {
    pub(super) fn takes(clause: &[Lit]) -> bool {
        matches!(clause.len(), 2 | 3)
    }

    /// The short ones among some clauses.
    pub(super) fn new(variables: usize, clauses: &Lists<Lit>, never: Lit) -> Self {
        Self(Lists::grouped_by(variables * 2, |add| {
            for clause in clauses.iter() {
                match *clause {
                    [a, b] => {
                        add.entry(a.index(), [b, never]);
                        add.entry(b.index(), [a, never]);
                    }
                    [a, b, c] => {
                        add.entry(a.index(), [b, c]);
                        add.entry(b.index(), [a, c]);
                        add.entry(c.index(), [a, b]);
                    }
                    _ => {}
                }
            }
        }))
    }

    /// Where the rests of a literal's clauses lie.
    #[inline]
    pub(super) fn span(&self, literal: Lit) -> Range<usize> {
        self.0.span(literal.index())
    }

    #[inline]
    pub(super) fn rest(&self, place: usize) -> Rest {
        self.0.entries()[place]
    }

    pub(super) fn with(&self, literal: Lit) -> &[Rest] {
        &self.0[literal.index()]
    }
}
