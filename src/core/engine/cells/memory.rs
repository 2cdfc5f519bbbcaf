//! What a constraint keeps between its runs.

/// The numbers that a constraint [remembers](crate::engine::Setup::remember), and the cells that have changed since its
/// last [`update`](crate::engine::Constraint::update). When the search backtracks, so do the numbers.
///
/// ```
/// use gridwright::engine::{Cell, Conflict, Constraint, Memory, Setup, View};
/// use gridwright::testing::Check;
///
/// /// At most two of the cells hold 1.
/// struct Few(Vec<Cell>);
///
/// impl Constraint for Few {
///     fn setup(&self, setup: &mut Setup) {
///         setup.watch(self.0.iter().copied());
///         // For each cell, whether it has been counted, and then the count.
///         setup.remember(vec![0; self.0.len() + 1]);
///     }
///
///     fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
///         Conflict::unless(self.0.iter().filter(|&&cell| view.value(cell) == Some(1)).count() <= 2)
///     }
///
///     fn update(&self, view: &mut View<'_>, memory: &mut Memory) -> Result<(), Conflict> {
///         let count = self.0.len();
///         while let Some(place) = memory.next_change() {
///             if view.value(self.0[place]) == Some(1) && memory.get(place) == 0 {
///                 memory.set(place, 1);
///                 memory.set(count, memory.get(count) + 1);
///             }
///         }
///         Conflict::unless(memory.get(count) <= 2)
///     }
/// }
///
/// let check = Check::constraint(5, 0..=1, Few((0..5).map(Cell::new).collect()));
/// check.assert_matches(|values| values.iter().sum::<u32>() <= 2);
/// ```
#[derive(Clone, Debug)]
pub struct Memory {
    numbers: Vec<u32>,
    /// Each number that was overwritten: its index and its old value.
    log: Vec<(u32, u32)>,
    changes: Vec<u32>,
}

impl Memory {
    /// The memory that the first `update` gets, in which each of the `watched` cells counts as changed. With it,
    /// `narrow` can be written as a call of `update`.
    pub fn new(numbers: impl IntoIterator<Item = u32>, watched: usize) -> Self {
        Self { numbers: numbers.into_iter().collect(), log: Vec::new(), changes: (0..watched as u32).rev().collect() }
    }

    /// Takes a cell that has been narrowed, as its place among those that were [watched](crate::engine::Setup::watch).
    ///
    /// A cell may come more than once. The constraint's own changes come in its next run. Changes that a run leaves
    /// unread are dropped.
    #[inline]
    pub fn next_change(&mut self) -> Option<usize> {
        self.changes.pop().map(|place| place as usize)
    }

    /// One of the numbers.
    ///
    /// # Panics
    /// If there are not so many.
    #[inline]
    pub fn get(&self, index: usize) -> u32 {
        self.numbers[index]
    }

    /// Changes one of the numbers.
    ///
    /// # Panics
    /// If there are not so many.
    #[inline]
    pub fn set(&mut self, index: usize, number: u32) {
        self.log.push((index as u32, std::mem::replace(&mut self.numbers[index], number)));
    }

    /// Notes that the watched cell at `place` has changed, and says whether that is the first unread change.
    #[inline]
    pub(crate) fn note_change(&mut self, place: u32) -> bool {
        self.changes.push(place);
        self.changes.len() == 1
    }

    /// Makes each of the first `watched` cells count as changed.
    pub(crate) fn change_all(&mut self, watched: usize) {
        self.changes = (0..watched as u32).rev().collect();
    }

    /// Forgets the changes to all but the first `watched` cells.
    pub(crate) fn keep_changes_below(&mut self, watched: usize) {
        self.changes.retain(|&place| (place as usize) < watched);
    }

    pub(crate) fn pending_changes(&self) -> usize {
        self.changes.len()
    }

    pub(crate) fn drop_changes(&mut self) {
        self.changes.clear();
    }

    /// A point to [`undo`](Self::undo) to.
    pub(crate) fn mark(&self) -> usize {
        self.log.len()
    }

    pub(crate) fn undo(&mut self, mark: usize) {
        for (index, old) in self.log.drain(mark..).rev() {
            self.numbers[index as usize] = old;
        }
    }
}
