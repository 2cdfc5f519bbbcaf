//! The state in which each cell takes one value, and everything that searches it.
//!
//! A [`Model`] is compiled once into a network of propagators, which its clones share.

mod assisted;
mod branch;
mod cell;
mod clash;
mod count;
mod cover;
mod form;
mod inspect;
mod latin;
mod learn;
mod model;
mod network;
mod plan;
mod propagator;
mod setup;
mod solutions;
mod stepper;
mod store;
#[cfg(test)]
mod tests;
mod tree;
mod values;
mod view;
mod walk;

pub use branch::Heuristic;
pub use cell::{Cell, Literal};
pub use clash::Clash;
pub use count::Tally;
pub(crate) use form::{Form, Term};
pub(crate) use inspect::Part;
pub(crate) use model::Clue;
pub use model::{Model, Posted};
pub use setup::Setup;
pub use solutions::{Solution, Solutions};
pub(crate) use stepper::{Deduction, Refutation, Stepper};
pub use values::{Values, ValuesIter};
pub use view::View;

use super::{Conflict, Constraint, State};

/// The [`State`] of a grid that is being filled in: a set of candidates for each cell.
#[derive(Clone, Copy, Debug)]
pub enum Cells {}

impl State for Cells {
    type Setup = Setup;
    type View<'a> = View<'a>;
}

/// A constraint from the cells that it reads and a closure. The [module's example](crate::engine) shows one.
pub fn from_fn<I, F>(cells: I, narrow: F) -> Box<dyn Constraint>
where
    I: IntoIterator<Item = Cell>,
    F: Fn(&mut View<'_>) -> Result<(), Conflict> + Send + Sync + 'static,
{
    Box::new(FromFn(cells.into_iter().collect(), narrow))
}

struct FromFn<F>(Vec<Cell>, F);

impl<F: Fn(&mut View<'_>) -> Result<(), Conflict> + Send + Sync> Constraint for FromFn<F> {
    fn setup(&self, setup: &mut Setup) {
        setup.watch(self.0.iter().copied());
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        (self.1)(view)
    }
}
