//! Many short lists in one allocation: compressed sparse rows.

use std::ops::{Index, Range};

#[derive(Clone, Debug)]
pub(crate) struct Lists<T> {
    /// Where each list starts, and where the last one ends. The limits on a model keep these far below 2^32.
    starts: Vec<u32>,
    entries: Vec<T>,
}

impl<T> Lists<T> {
    pub(crate) fn new() -> Self {
        Self { starts: vec![0], entries: Vec::new() }
    }

    pub(crate) fn with_capacity(lists: usize, entries: usize) -> Self {
        let mut starts = Vec::with_capacity(lists + 1);
        starts.push(0);
        Self { starts, entries: Vec::with_capacity(entries) }
    }

    #[inline]
    pub(crate) fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.entries.extend(list);
        self.starts.push(self.entries.len() as u32);
    }

    /// Adds all the lists of another.
    pub(crate) fn append(&mut self, other: &Self)
    where
        T: Copy,
    {
        let offset = self.entries.len() as u32;
        self.entries.extend_from_slice(&other.entries);
        self.starts.extend(other.starts[1..].iter().map(|start| offset + start));
    }

    /// Removes the last list, if there is one.
    pub(crate) fn pop(&mut self) {
        self.starts.truncate(self.len().max(1));
        self.entries.truncate(self.starts[self.len()] as usize);
    }

    pub(crate) fn clear(&mut self) {
        self.starts.truncate(1);
        self.entries.clear();
    }

    /// The entries of all the lists.
    pub(crate) fn entries(&self) -> &[T] {
        &self.entries
    }

    /// Where a list lies among those.
    #[inline]
    pub(crate) fn span(&self, list: usize) -> Range<usize> {
        self.starts[list] as usize..self.starts[list + 1] as usize
    }

    pub(crate) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &[T]> + Clone {
        self.starts.array_windows().map(|&[start, end]| &self.entries[start as usize..end as usize])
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
        Self::grouped_by(count, |grouping| pairs.clone().for_each(|(list, entry)| grouping.entry(list, entry)))
    }

    /// The same, where a function names the pairs. It is called twice, and must name the same ones each time.
    #[inline]
    pub(crate) fn grouped_by(count: usize, name: impl Fn(&mut Grouping<T>)) -> Self {
        let mut grouping = Grouping { cursors: vec![0; count + 2], entries: None };
        name(&mut grouping);
        for list in 2..count + 2 {
            grouping.cursors[list] += grouping.cursors[list - 1];
        }
        grouping.entries = Some(vec![T::default(); grouping.cursors[count + 1] as usize]);
        name(&mut grouping);
        grouping.cursors.pop();
        Self { starts: grouping.cursors, entries: grouping.entries.unwrap_or_default() }
    }
}

/// A counting sort under way. The first pass counts a list's entries two places on. Summed up, the place before is then
/// where the list starts, and the second pass moves that on to where it ends.
pub(crate) struct Grouping<T> {
    cursors: Vec<u32>,
    /// `None` in the first pass.
    entries: Option<Vec<T>>,
}

impl<T> Grouping<T> {
    #[inline]
    pub(crate) fn entry(&mut self, list: usize, entry: T) {
        let Some(entries) = &mut self.entries else {
            self.cursors[list + 2] += 1;
            return;
        };
        let cursor = &mut self.cursors[list + 1];
        entries[*cursor as usize] = entry;
        *cursor += 1;
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: usize) -> &[T] {
        &self.entries[self.span(list)]
    }
}
