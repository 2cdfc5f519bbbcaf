//! Lists, whose memory is counted for as long as they live.

use std::rc::Rc;

use smallvec::SmallVec;

use super::MOST_LIST_BYTES;
use super::scope::{Scope, Stop, Worked};
use super::value::Value;
use crate::Error;
use crate::engine::Cell;

#[derive(Clone)]
pub(super) struct List<'p>(Rc<Items<'p>>);

/// A list while it is being made.
pub(super) struct Items<'p> {
    /// Most lists are of cells alone, which words take as a slice. Any other has all its items in `values`.
    cells: SmallVec<[Cell; 6]>,
    values: Vec<Value<'p>>,
    lease: Lease,
}

/// A share of the memory that lists may take up.
struct Lease {
    bytes: usize,
    total: Rc<std::cell::Cell<usize>>,
}

impl Lease {
    #[inline]
    fn extend<'p>(&mut self, bytes: usize) -> Worked<'p, ()> {
        self.bytes += bytes;
        self.total.set(self.total.get() + bytes);
        if self.total.get() > MOST_LIST_BYTES { Err(too_long()) } else { Ok(()) }
    }
}

#[cold]
fn too_long<'p>() -> Stop<'p> {
    Error::limit(format!("the lists come to more than the limit of {} MiB", MOST_LIST_BYTES >> 20)).into()
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.total.set(self.total.get() - self.bytes);
    }
}

impl<'p> Items<'p> {
    pub fn new(scope: &Scope<'p>) -> Self {
        let lease = Lease { bytes: 0, total: Rc::clone(&scope.list_bytes) };
        Self { cells: SmallVec::new(), values: Vec::new(), lease }
    }

    #[inline]
    pub fn push(&mut self, value: Value<'p>) -> Worked<'p, ()> {
        if let Value::Cell(cell) = value
            && self.values.is_empty()
        {
            self.cells.push(cell);
            return self.lease.extend(size_of::<Cell>());
        }
        self.lease.extend((self.cells.len() + 1) * size_of::<Value<'_>>())?;
        if !self.cells.is_empty() {
            self.values.extend(self.cells.drain(..).map(Value::Cell));
        }
        self.values.push(value);
        Ok(())
    }

    pub fn finish(mut self) -> Worked<'p, List<'p>> {
        self.lease.extend(size_of::<Self>())?;
        Ok(List(Rc::new(self)))
    }
}

impl<'p> List<'p> {
    pub fn of(values: impl IntoIterator<Item = Value<'p>>, scope: &mut Scope<'p>) -> Worked<'p, Self> {
        Self::of_each(&mut values.into_iter(), scope)
    }

    fn of_each(values: &mut dyn Iterator<Item = Value<'p>>, scope: &mut Scope<'p>) -> Worked<'p, Self> {
        let mut items = Items::new(scope);
        for value in values {
            scope.take_steps(1)?;
            items.push(value)?;
        }
        items.finish()
    }

    pub fn of_cells(cells: &[Cell], scope: &mut Scope<'p>) -> Worked<'p, Self> {
        scope.take_steps(cells.len())?;
        let mut items = Items::new(scope);
        items.lease.extend(size_of_val(cells))?;
        items.cells = SmallVec::from_slice(cells);
        items.finish()
    }

    pub fn of_lists(lists: Vec<Self>, scope: &mut Scope<'p>) -> Worked<'p, Self> {
        Self::of(lists.into_iter().map(Value::List), scope)
    }

    /// A list of lists of cells.
    pub fn of_groups(groups: impl IntoIterator<Item = impl AsRef<[Cell]>>, scope: &mut Scope<'p>) -> Worked<'p, Self> {
        let mut items = Items::new(scope);
        for cells in groups {
            scope.take_steps(1)?;
            items.push(Value::List(Self::of_cells(cells.as_ref(), scope)?))?;
        }
        items.finish()
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.0.cells.len() + self.0.values.len()
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<Value<'p>> {
        self.0.cells.get(index).map(|&cell| Value::Cell(cell)).or_else(|| self.0.values.get(index).cloned())
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Value<'p>> {
        (0..self.len()).filter_map(|index| self.get(index))
    }

    /// Its items, if they are all cells.
    pub fn as_cells(&self) -> Option<&[Cell]> {
        self.0.values.is_empty().then_some(&self.0.cells)
    }
}
