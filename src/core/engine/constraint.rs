//! The `Constraint` trait, and the kinds of state that it can narrow.

use std::sync::Arc;

use super::cells::{Cell, Literal, Memory, Reason, View};
use super::conflict::Conflict;
use super::forms::Declaration;
use super::inference::Inference;
use super::setup::Setup;

/// A kind of partial solution: [`Cells`] for grids that are filled in, or a path for word search.
pub trait State {
    /// What a constraint declares before the search starts.
    type Setup;
    /// What a constraint reads and narrows during the search.
    type View<'a>;

    /// Runs the `setup` of each constraint of a pair or a list.
    #[doc(hidden)]
    fn setup_each(parts: &[impl Constraint<Self>], setup: &mut Self::Setup)
    where
        Self: Sized,
    {
        for part in parts {
            part.setup(setup);
        }
    }
}

/// The [`State`] of a grid that is being filled in: a set of candidates for each cell.
#[derive(Clone, Copy, Debug)]
pub enum Cells {}

impl State for Cells {
    type Setup = Setup;
    type View<'a> = View<'a>;

    /// A part that declares nothing may read any cell, whatever the other parts declare.
    fn setup_each(parts: &[impl Constraint], setup: &mut Setup) {
        for part in parts {
            setup.declared = false;
            part.setup(setup);
            setup.has_undeclared_part |= !setup.declared;
        }
        setup.declared = true;
    }
}

/// A rule of a puzzle.
///
/// [`narrow`](Self::narrow) has three duties, which `gridwright::testing` can check:
///
/// 1. It never removes something that is part of a solution of the rule.
/// 2. It returns [`Conflict`] when everything is decided and the rule is broken. Any pruning before that only makes
///    the search faster.
/// 3. It depends only on `self` and on what it reads through the view. The engine may then run it again on other
///    views to learn why it made a deduction, which is where hints, clash reports and learned clauses come from.
///
/// That is all that a constraint needs. The other methods are there for speed, and `testing` checks them against
/// `narrow`.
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

    /// The whole rule, as the library's [`Sum`], [`Relation`], [`Table`], [`Consecutive`] and [`AllDifferent`] declare
    /// it, or a pair or list of those.
    ///
    /// A search then enforces the declaration in place of `setup` and `narrow`, exactly as if those constraints had
    /// been posted: it derives further rules from it, and applies it to many branches at once. A constraint that wraps
    /// another and enforces something else must not pass this on.
    ///
    /// ```
    /// use gridwright::constraints::Sum;
    /// use gridwright::engine::{Cell, Conflict, Constraint, Declaration, View};
    /// use gridwright::testing::Check;
    ///
    /// struct Ten([Cell; 3]);
    ///
    /// impl Constraint for Ten {
    ///     fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
    ///         let total: Option<u32> = self.0.iter().map(|&cell| view.value(cell)).sum();
    ///         Conflict::unless(total.is_none_or(|total| total == 10))
    ///     }
    ///
    ///     fn declare(&self) -> Option<Declaration> {
    ///         Sum::new(self.0, 10).declare()
    ///     }
    /// }
    ///
    /// let check = Check::constraint(3, 1..=9, Ten([0, 1, 2].map(Cell::new)));
    /// check.assert_matches(|values| values.iter().sum::<u32>() == 10);
    /// ```
    ///
    /// [`Sum`]: crate::constraints::Sum
    /// [`Relation`]: crate::constraints::Relation
    /// [`Table`]: crate::constraints::Table
    /// [`Consecutive`]: crate::constraints::Consecutive
    /// [`AllDifferent`]: crate::constraints::AllDifferent
    fn declare(&self) -> Option<Declaration> {
        None
    }

    /// Does the duties of `narrow` by looking only at what has changed. A search may run it in place of `narrow` if
    /// `setup` asks to [`remember`](Setup::remember) something. [`Memory`] has an example.
    fn update(&self, view: &mut S::View<'_>, memory: &mut Memory) -> Result<(), Conflict> {
        let _ = memory;
        self.narrow(view)
    }

    /// Why a run that started from this view `removed` a value from a cell, or with none, why it failed: statements
    /// that are true in the view, and under which no solution of the rule has that value, or under which it has no
    /// solution at all. [`Reason`] has an example.
    ///
    /// With `None` the engine finds a reason by itself, by running `narrow` again and again, which is slow for a
    /// constraint on more than a few dozen cells. A stated reason is trusted, so a wrong one loses solutions.
    fn reason(&self, view: &S::View<'_>, removed: Option<(Cell, u32)>) -> Option<Reason> {
        let _ = (view, removed);
        None
    }

    /// Why it made a deduction or failed, for a hint. The words follow "Look at row 3:", or for a failure, "Then".
    ///
    /// With `None` a hint names the rule, and the few cells that it rests on.
    ///
    /// ```
    /// use gridwright::definition::{Board, Context, Task};
    /// use gridwright::engine::{Cell, Conflict, Constraint, Inference, View};
    /// use gridwright::grid::Grid;
    ///
    /// struct Prime(Cell);
    ///
    /// impl Constraint for Prime {
    ///     fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
    ///         view.retain(self.0, |value| (2..value).all(|factor| value % factor > 0))
    ///     }
    ///
    ///     fn explain(&self, inference: &Inference<'_>) -> Option<String> {
    ///         Some(inference.or_else(format_args!("{} would have a factor", inference.name(self.0)?)))
    ///     }
    /// }
    ///
    /// let grid = Grid::new(1, 1)?;
    /// let mut model = grid.model(4..=6)?;
    /// model.post(Prime(Cell::new(0))).label("the circle");
    /// let hint = Board::new(grid, model).answer(Task::Hint, &Context::default())?;
    /// assert_eq!(hint.to_line(), "Look at the circle: any other way, r1c1 would have a factor. So r1c1 is 5.");
    /// # Ok::<(), gridwright::Error>(())
    /// ```
    fn explain(&self, inference: &Inference<'_>) -> Option<String> {
        let _ = inference;
        None
    }

    /// For a constraint that is nothing but some others together, each of those in turn, counted from 0.
    ///
    /// A search then runs the parts in its place, each with its own declaration, memory and reasons.
    fn part(&self, index: usize) -> Option<&dyn Constraint<S>> {
        let _ = index;
        None
    }

    /// If it can weigh its solutions, the means to.
    #[doc(hidden)]
    fn weigher(&self) -> Option<&dyn Weigher> {
        None
    }
}

/// Each [part](Constraint::part) of a constraint, with its number.
pub(super) fn parts_of(whole: &dyn Constraint) -> impl Iterator<Item = (usize, &dyn Constraint)> {
    (0..).map_while(move |index| Some((index, whole.part(index)?)))
}

/// A rule that can say how likely it makes each of its statements, for belief propagation. That only guides a search.
#[doc(hidden)]
pub trait Weigher {
    fn statements(&self) -> Vec<Literal>;

    /// Given the chance of each statement apart from the rule, replaces it by the chance that the rule and all the
    /// other statements give it. It may use `scratch` as it likes.
    fn weigh(&self, chances: &mut [f64], scratch: &mut Vec<f64>);

    /// The work of that.
    fn cost(&self) -> u64;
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

            fn declare(&self) -> Option<Declaration> {
                (**self).declare()
            }

            fn update(&self, view: &mut S::View<'_>, memory: &mut Memory) -> Result<(), Conflict> {
                (**self).update(view, memory)
            }

            fn reason(&self, view: &S::View<'_>, removed: Option<(Cell, u32)>) -> Option<Reason> {
                (**self).reason(view, removed)
            }

            fn explain(&self, inference: &Inference<'_>) -> Option<String> {
                (**self).explain(inference)
            }

            fn part(&self, index: usize) -> Option<&dyn Constraint<S>> {
                (**self).part(index)
            }

            fn weigher(&self) -> Option<&dyn Weigher> {
                (**self).weigher()
            }
        }
    )*};
}

forward_constraint!(Box<C>, Arc<C>, &C);

/// Both rules hold. Pairs nest.
impl<S: State, A: Constraint<S>, B: Constraint<S>> Constraint<S> for (A, B) {
    fn setup(&self, setup: &mut S::Setup) {
        S::setup_each(&[&self.0 as &dyn Constraint<S>, &self.1], setup);
    }

    #[inline]
    fn narrow(&self, view: &mut S::View<'_>) -> Result<(), Conflict> {
        self.0.narrow(view)?;
        self.1.narrow(view)
    }

    fn declare(&self) -> Option<Declaration> {
        Some(Declaration::of(self.0.declare()?.0.into_iter().chain(self.1.declare()?.0)))
    }

    fn part(&self, index: usize) -> Option<&dyn Constraint<S>> {
        [&self.0 as &dyn Constraint<S>, &self.1].get(index).copied()
    }
}

/// All the rules hold. Posting many small rules as one list is cheaper than posting each, and they share a label.
impl<S: State, C: Constraint<S>> Constraint<S> for Vec<C> {
    fn setup(&self, setup: &mut S::Setup) {
        S::setup_each(self, setup);
    }

    fn narrow(&self, view: &mut S::View<'_>) -> Result<(), Conflict> {
        self.iter().try_for_each(|rule| rule.narrow(view))
    }

    fn declare(&self) -> Option<Declaration> {
        let mut all = Declaration::of([]);
        for rule in self {
            all.0.extend(rule.declare()?.0);
        }
        Some(all)
    }

    fn part(&self, index: usize) -> Option<&dyn Constraint<S>> {
        self.get(index).map(|rule| rule as _)
    }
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
