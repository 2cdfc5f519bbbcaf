//! The rules that the engine knows as data. It enforces them itself, reasons about them together, and compiles them
//! for its accelerators.

mod chain;
mod cover;
mod run;
mod sum;
mod table;
mod word;

use std::sync::Arc;

use smallvec::SmallVec;

pub use chain::{Chain, Pairs};
pub(super) use cover::Item;
pub(crate) use run::narrow_run;
pub(super) use run::run;
pub use sum::Linear;
pub(super) use sum::Term;
pub use table::Tuples;
pub(crate) use word::Shelf;
pub use word::Spelling;
pub(super) use word::{BLOCK, Columns, count_live, letters_in};

use super::cells::{Cell, Literal, Reason, Supposing, Values, View};
use super::conflict::Conflict;

/// A whole rule, in terms that the engine knows. See [`Constraint::declare`](super::Constraint::declare).
#[derive(Clone, Debug)]
pub struct Declaration(pub(super) SmallVec<[Form; 2]>);

impl Declaration {
    pub(crate) fn of(forms: impl IntoIterator<Item = Form>) -> Self {
        Self(forms.into_iter().collect())
    }
}

/// One rule that the engine knows as data.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub enum Form {
    /// No value twice.
    Distinct(Vec<Cell>),
    /// Each of the values exactly once, in as many cells.
    House(Vec<Cell>, Values),
    Item(Item),
    Clause(SmallVec<[Literal; 4]>),
    Sum(Linear),
    Chain(Chain),
    Table(Arc<Tuples>),
    Word(Arc<Spelling>),
    /// Cells, which another form keeps distinct, hold consecutive values.
    Run(Vec<Cell>),
}

impl Form {
    /// Turns distinct cells into a house where their values allow, and into a failure where a cell must differ from
    /// itself or there are too few values.
    pub(super) fn refined(self, domains: &[Values]) -> Self {
        let Self::Distinct(cells) = self else { return self };
        let values = cells.iter().fold(Values::NONE, |all, cell| all | domains[cell.index()]);
        if values.len() < cells.len() || (1..cells.len()).any(|index| cells[..index].contains(&cells[index])) {
            // No cell holds this value, so the clause always fails, and it still names the cells.
            Self::Clause(cells.iter().map(|cell| cell.is(Values::LIMIT)).collect())
        } else if values.len() == cells.len() {
            Self::House(cells, values)
        } else {
            Self::Distinct(cells)
        }
    }

    /// Enforces the whole rule, once.
    pub(super) fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        if let Some(cells) = self.distinct_cells() {
            cover::exclude_fixed(cells, view)?;
        }
        self.narrow_beyond_peers(view)
    }

    /// Enforces what is left once each fixed value has been removed from its cell's peers.
    #[inline]
    pub(super) fn narrow_beyond_peers(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        match self {
            Self::Distinct(cells) => {
                let values = cells.iter().fold(Values::NONE, |all, &cell| all | view.candidates(cell));
                Conflict::unless(values.len() >= cells.len())
            }
            Self::House(cells, values) => cover::place_lone_values(cells, *values, view),
            Self::Item(item) => item.narrow(view),
            Self::Clause(literals) => cover::require_last(literals, view),
            Self::Sum(sum) => sum.narrow(view),
            Self::Chain(chain) => chain.narrow(view),
            Self::Table(tuples) => tuples.narrow(view),
            Self::Word(spelling) => spelling.narrow(view),
            Self::Run(cells) => narrow_run(cells, view),
        }
    }

    /// Why it cannot be met as things are supposed, if it can say.
    pub(super) fn reason(&self, supposing: Supposing<'_, '_>) -> Option<Reason> {
        match self {
            Self::Sum(sum) => sum.reason(supposing),
            Self::Table(tuples) => tuples.reason(supposing),
            Self::Word(spelling) => spelling.reason(supposing),
            _ => None,
        }
    }

    /// Adds its cells to a list, some perhaps twice.
    pub(super) fn list_cells(&self, list: &mut Vec<Cell>) {
        match self {
            Self::Distinct(cells) | Self::House(cells, _) | Self::Run(cells) | Self::Chain(Chain { cells, .. }) => {
                list.extend(cells)
            }
            Self::Item(_) | Self::Clause(_) => list.extend(self.literals().iter().map(|literal| literal.cell)),
            Self::Sum(sum) => list.extend(sum.terms.iter().map(|term| term.cell)),
            Self::Table(tuples) => list.extend(&tuples.cells),
            Self::Word(spelling) => list.extend(spelling.cells.iter().chain(&spelling.rivals)),
        }
    }

    #[inline]
    pub(super) fn distinct_cells(&self) -> Option<&[Cell]> {
        match self {
            Self::Distinct(cells) | Self::House(cells, _) => Some(cells),
            _ => None,
        }
    }

    /// The statements that an item or a clause is made of.
    pub(super) fn literals(&self) -> &[Literal] {
        match self {
            Self::Item(item) => &item.options,
            Self::Clause(literals) => literals,
            _ => &[],
        }
    }

    /// Whether it is one of those that a [`Setup`](super::Setup) declares, which clauses can say too.
    pub(super) fn is_structure(&self) -> bool {
        matches!(self, Self::Distinct(_) | Self::House(..) | Self::Item(_) | Self::Clause(_))
    }

    /// Whether it holds items of which exactly one option must be taken.
    pub(super) fn is_item(&self) -> bool {
        matches!(self, Self::House(..) | Self::Item(Item { required: true, .. }))
    }

    /// Whether a second run finds nothing new, provided that no cell stands in it twice.
    pub(super) fn is_idempotent(&self) -> bool {
        matches!(self, Self::Distinct(_) | Self::Clause(_) | Self::Chain(_) | Self::Table(_) | Self::Word(_))
    }
}
