//! Remembered counts. Different choices often cover the same items, and what remains need be counted only once.

/// A cache from the set of unused items to the number of ways to finish. A new entry simply replaces its slot's old
/// one.
pub(super) struct Memo {
    /// The length of a key.
    words: usize,
    keys: Vec<u64>,
    counts: Vec<Option<u128>>,
    /// The nodes on the path whose counts are not yet known: each one's place in the stack of sets, and the total then.
    unfinished: Vec<(usize, u128)>,
    /// The solutions seen or recalled since the memo was started. It stops at its greatest value rather than wrap.
    pub(super) total: u128,
    /// The part of that total that was recalled.
    pub(super) recalled: u128,
    stores: usize,
    hits: usize,
}

impl Memo {
    const FIRST_SLOTS: usize = 1 << 8;
    const MOST_BYTES: usize = 8 << 20;
    /// After so many stores, a memo with under one hit for so many is no longer consulted.
    const TRIALS: [(usize, usize); 2] = [(1 << 9, 64), (1 << 14, 10)];

    pub(super) fn new(words: usize) -> Self {
        let keys = vec![0; Self::FIRST_SLOTS * words];
        let counts = vec![None; Self::FIRST_SLOTS];
        Self { words, keys, counts, unfinished: Vec::new(), total: 0, recalled: 0, stores: 0, hits: 0 }
    }

    /// Adds the count below the node whose key starts at `place` in `sets`, and says whether it was known.
    /// If not, it will be stored once the search has [left](Self::leave) the node.
    #[inline]
    pub(super) fn recall(&mut self, sets: &[u64], place: usize) -> bool {
        if Self::TRIALS.iter().any(|&(trial, for_a_hit)| self.stores > trial && self.hits * for_a_hit < self.stores) {
            return false;
        }
        let key = &sets[place..][..self.words];
        let slot = self.slot(key);
        if let Some(count) = self.counts[slot]
            && self.keys[slot * self.words..].iter().zip(key).all(|(a, b)| a == b)
        {
            self.hits += 1;
            self.total = self.total.saturating_add(count);
            self.recalled = self.recalled.saturating_add(count);
            return true;
        }
        self.unfinished.push((place, self.total));
        false
    }

    /// Stores the counts of the nodes below the one at `place`, to which the search is returning.
    #[inline]
    pub(super) fn leave(&mut self, sets: &[u64], place: usize) {
        while let Some((finished, before)) = self.unfinished.pop_if(|&mut (below, _)| below > place) {
            self.stores += 1;
            if self.stores > self.counts.len() && self.counts.len() * 2 * (self.words * 8 + 32) <= Self::MOST_BYTES {
                self.grow();
            }
            self.store(&sets[finished..][..self.words], self.total - before);
        }
    }

    fn store(&mut self, key: &[u64], count: u128) {
        let slot = self.slot(key);
        self.keys[slot * self.words..][..self.words].copy_from_slice(key);
        self.counts[slot] = Some(count);
    }

    fn grow(&mut self) {
        let slots = self.counts.len() * 2;
        let keys = std::mem::replace(&mut self.keys, vec![0; slots * self.words]);
        for (key, count) in keys.chunks(self.words).zip(std::mem::replace(&mut self.counts, vec![None; slots])) {
            if let Some(count) = count {
                self.store(key, count);
            }
        }
    }

    #[inline]
    fn slot(&self, key: &[u64]) -> usize {
        let mix = |hash: u64, word: &u64| (hash.rotate_left(32) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (mix(key.iter().fold(0, mix), &0) >> (u64::BITS - self.counts.len().ilog2())) as usize
    }
}
