//! The `Constraint` trait, and the kinds of state that it can narrow.

use std::sync::Arc;

use super::{Cell, Cells, Form};

/// A kind of partial solution: [`Cells`] for grids that are filled in, or a path for word search.
pub trait State {
    /// What a constraint declares before the search starts.
    type Setup;
    /// What a constraint reads and narrows during the search.
    type View<'a>;
}

/// A rule of a puzzle.
///
/// [`narrow`](Self::narrow) has three duties, which [`testing`](crate::testing) can check:
///
/// 1. It never removes something that is part of a solution of the rule.
/// 2. It returns [`Conflict`] when everything is decided and the rule is broken. Any pruning before that only makes
///    the search faster.
/// 3. It depends only on `self` and on what it reads through the view. The engine may then run it again on other
///    views to learn why it made a deduction, which is where hints, clash reports and learned clauses come from.
///
/// ```
/// use gridwright::engine::{Cell, Conflict, Constraint, Model, Setup, Values, View};
///
/// struct Less(Cell, Cell);
///
/// impl Constraint for Less {
///     fn setup(&self, setup: &mut Setup) {
///         setup.watch([self.0, self.1]);
///     }
///
///     fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
///         view.keep(self.0, Values::below(view.max(self.1)))?;
///         view.keep(self.1, Values::above(view.min(self.0)))
///     }
/// }
///
/// let mut model = Model::new(2, 1..=4)?;
/// model.post(Less(Cell::new(0), Cell::new(1)));
/// assert_eq!(model.solutions().count(), 6);
/// # Ok::<(), gridwright::Error>(())
/// ```
pub trait Constraint<S: State = Cells>: Send + Sync {
    /// Declares what the constraint watches, its label, and any structure that it implies.
    fn setup(&self, setup: &mut S::Setup) {
        let _ = setup;
    }

    /// Removes what the rule forbids, or reports that it cannot be met. It is run again until nothing changes.
    fn narrow(&self, view: &mut S::View<'_>) -> Result<(), Conflict>;

    /// The few cells whose candidates make `narrow` change `target` on this view, or with no target, fail.
    ///
    /// The engine finds those by itself, by running `narrow` again and again, which is slow only for a constraint on
    /// hundreds of cells. It tries the answer before it uses it, so a wrong one costs nothing but time.
    fn grounds(&self, view: &S::View<'_>, target: Option<Cell>) -> Option<Vec<Cell>> {
        let _ = (view, target);
        None
    }

    /// The whole of what `narrow` enforces, as data. Only built-in constraints can say. It is no part of `setup`,
    /// which a constraint that wraps another may pass on while enforcing something else.
    #[doc(hidden)]
    fn forms(&self) -> Option<Vec<Form>> {
        None
    }
}

macro_rules! forward_constraint {
    ($($pointer:ty),*) => {$(
        impl<S: State, C: Constraint<S> + ?Sized> Constraint<S> for $pointer {
            fn setup(&self, setup: &mut S::Setup) {
                (**self).setup(setup);
            }

            #[inline]
            fn narrow(&self, view: &mut S::View<'_>) -> Result<(), Conflict> {
                (**self).narrow(view)
            }

            fn grounds(&self, view: &S::View<'_>, target: Option<Cell>) -> Option<Vec<Cell>> {
                (**self).grounds(view, target)
            }

            fn forms(&self) -> Option<Vec<Form>> {
                (**self).forms()
            }
        }
    )*};
}

forward_constraint!(Box<C>, Arc<C>, &C);

/// Both rules hold. Pairs nest, and cost no dynamic call.
impl<S: State, A: Constraint<S>, B: Constraint<S>> Constraint<S> for (A, B) {
    fn setup(&self, setup: &mut S::Setup) {
        self.0.setup(setup);
        self.1.setup(setup);
    }

    #[inline]
    fn narrow(&self, view: &mut S::View<'_>) -> Result<(), Conflict> {
        self.0.narrow(view)?;
        self.1.narrow(view)
    }

    fn forms(&self) -> Option<Vec<Form>> {
        Some([self.0.forms()?, self.1.forms()?].concat())
    }
}

/// All the rules hold. Posting many small rules as one list is cheaper than posting each, and they share a label.
impl<S: State, C: Constraint<S>> Constraint<S> for Vec<C> {
    fn setup(&self, setup: &mut S::Setup) {
        self.iter().for_each(|rule| rule.setup(setup));
    }

    fn narrow(&self, view: &mut S::View<'_>) -> Result<(), Conflict> {
        self.iter().try_for_each(|rule| rule.narrow(view))
    }

    fn forms(&self) -> Option<Vec<Form>> {
        Some(self.iter().map(|rule| rule.forms()).collect::<Option<Vec<_>>>()?.concat())
    }
}

/// A dead end: nothing below this point of the search is a solution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, thiserror::Error)]
#[error("the rules cannot be met")]
pub struct Conflict(());

impl Conflict {
    /// A dead end.
    pub const fn new() -> Self {
        Self(())
    }

    /// `Ok` if the condition holds, and otherwise a dead end.
    #[inline]
    pub const fn unless(holds: bool) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self(())) }
    }
}
