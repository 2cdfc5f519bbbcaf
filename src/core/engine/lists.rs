//! Many short lists in one allocation: compressed sparse rows.

use std::ops::Index;

#[derive(Clone, Debug)]
pub(crate) struct Lists<T> {
    /// Where each list starts, and where the last one ends.
    starts: Vec<usize>,
    entries: Vec<T>,
}

impl<T> Lists<T> {
    pub(crate) fn new() -> Self {
        Self { starts: vec![0], entries: Vec::new() }
    }

    #[inline]
    pub(crate) fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.entries.extend(list);
        self.starts.push(self.entries.len());
    }

    pub(crate) fn pop(&mut self) {
        self.starts.truncate(self.len().max(1));
        self.entries.truncate(self.starts[self.len()]);
    }

    pub(crate) fn clear(&mut self) {
        self.starts.truncate(1);
        self.entries.clear();
    }

    /// The entries of all the lists.
    pub(crate) fn entries(&self) -> &[T] {
        &self.entries
    }

    pub(crate) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &[T]> + Clone {
        self.starts.array_windows().map(|&[start, end]| &self.entries[start..end])
    }
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Copy + Default> Lists<T> {
    /// Sorts `(list, entry)` pairs into `count` lists, keeping their order.
    pub(crate) fn grouped(count: usize, pairs: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        let mut starts = vec![0; count + 1];
        pairs.clone().for_each(|(list, _)| starts[list + 1] += 1);
        for list in 0..count {
            starts[list + 1] += starts[list];
        }
        let mut entries = vec![T::default(); starts[count]];
        let mut next = starts.clone();
        pairs.for_each(|(list, entry)| {
            entries[next[list]] = entry;
            next[list] += 1;
        });
        Self { starts, entries }
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: usize) -> &[T] {
        &self.entries[self.starts[list]..self.starts[list + 1]]
    }
}
