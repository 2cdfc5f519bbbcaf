//! The `Search` trait: a tree of choices for the driver to walk.

use super::conflict::Conflict;

/// One step down from a node of the search `S`.
pub type Choice<S> = <<S as Search>::Choices as Iterator>::Item;

/// A tree of choices over a state of your own. A [`Driver`](super::Driver) walks it and adds limits, cancellation and
/// statistics.
///
/// The walk is depth first: the parent handed to [`descend`](Self::descend) is always the latest node or one of its
/// ancestors, and the other methods see only the latest. So a node may hold the whole state, or just mark a place in
/// an undo log that the search keeps.
///
/// ```
/// use gridwright::engine::{Conflict, Driver, Search};
///
/// /// The ways to climb a stair, one or two steps at a time.
/// struct Stair(u32);
///
/// impl Search for Stair {
///     type Node = u32;
///     type Choices = std::ops::RangeInclusive<u32>;
///     type Solution = ();
///
///     fn root(&mut self) -> Result<u32, Conflict> {
///         Ok(self.0)
///     }
///     fn choices(&mut self, _: &u32) -> Self::Choices {
///         1..=2
///     }
///     fn descend(&mut self, left: &u32, step: u32) -> Result<u32, Conflict> {
///         left.checked_sub(step).ok_or(Conflict::new())
///     }
///     fn solution(&mut self, left: &u32) -> Option<()> {
///         (*left == 0).then_some(())
///     }
/// }
///
/// assert_eq!(Driver::new(Stair(10)).count(), 89);
/// ```
pub trait Search {
    /// A point in the search.
    type Node;
    /// The ways on from a node.
    type Choices: Iterator;
    /// What the search yields.
    type Solution;

    /// The starting point.
    fn root(&mut self) -> Result<Self::Node, Conflict>;

    /// The ways on from `node`, in the order to try them.
    fn choices(&mut self, node: &Self::Node) -> Self::Choices;

    /// Makes a choice.
    ///
    /// A step that runs long may give up with a [`Conflict`] once [`Limits::interruption`](super::Limits::interruption)
    /// says so: the driver asks too before it calls a search exhausted.
    fn descend(&mut self, parent: &Self::Node, choice: Choice<Self>) -> Result<Self::Node, Conflict>;

    /// The solution at `node`, if it is one. Any node may be, and its choices are still tried: "eat" leads to "eats".
    fn solution(&mut self, node: &Self::Node) -> Option<Self::Solution>;

    /// Called in place of [`solution`](Self::solution) when solutions are only counted.
    #[doc(hidden)]
    fn is_solution(&mut self, node: &Self::Node) -> bool {
        self.solution(node).is_some()
    }
}
