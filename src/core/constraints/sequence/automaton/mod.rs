//! A finite automaton that reads a line of cells.

mod class_cost;
mod reason;
mod regex;

use std::hash::Hash;
use std::sync::Arc;

use indexmap::IndexSet;
use smallvec::{SmallVec, smallvec};

use crate::Error;
use crate::constraints::watch::watch_each;
use crate::engine::{Cell, Conflict, Constraint, Reason, Setup, Supposing, Values, View};

/// A rule for lines of any length, stated as a machine that reads one value after another. Build it once, and post it
/// [`along`](Self::along) each line.
///
/// ```
/// use gridwright::constraints::Automaton;
/// use gridwright::engine::Model;
///
/// // The state is the last value read, and the line never falls.
/// let rising = Automaton::new(1..=3, 0, |&last, value| (value >= last).then_some(value), |_| true)?;
/// let mut model = Model::new(4, 1..=3)?;
/// model.post(rising.along(model.cells()));
/// assert_eq!(model.solutions().count(), 15);
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Automaton(Arc<[State]>);

/// The first state is the start.
#[derive(Clone, Debug, Default)]
struct State {
    /// The values that lead on, and the state to which they lead.
    moves: Vec<(Values, usize)>,
    accepts: bool,
}

impl Automaton {
    const MOST_STATES: usize = 1 << 16;

    /// The machine of every state that can be reached from `start` by reading `values`.
    ///
    /// `next` gives the states that follow a state and a value: usually an `Option`, with `None` for a value that
    /// breaks the rule. A line meets the rule if it can end in a state that `accepts` passes.
    ///
    /// # Errors
    /// If over 65,536 states can be reached.
    pub fn new<S: Hash + Eq, N: IntoIterator<Item = S>>(
        values: impl IntoIterator<Item = u32>,
        start: S,
        next: impl Fn(&S, u32) -> N,
        accepts: impl Fn(&S) -> bool,
    ) -> Result<Self, Error> {
        let values: Values = values.into_iter().collect();
        let mut known = IndexSet::from([start]);
        let mut states = Vec::new();
        while states.len() < known.len() {
            let mut moves: Vec<(Values, usize)> = Vec::new();
            for value in values {
                for target in next(&known[states.len()], value) {
                    moves.push((Values::only(value), known.insert_full(target).0));
                    Self::admit(known.len())?;
                }
            }
            merge_by_target(&mut moves);
            states.push(State { moves, accepts: accepts(&known[states.len()]) });
        }
        Ok(Self(states.into()))
    }

    /// The machine with these states, the first of them the start: each with its moves, and whether it accepts.
    #[doc(hidden)]
    pub fn listed(states: Vec<(Vec<(Values, usize)>, bool)>) -> Result<Self, Error> {
        Self::admit(states.len())?;
        Ok(Self(states.into_iter().map(|(moves, accepts)| State { moves, accepts }).collect()))
    }

    fn admit(states: usize) -> Result<(), Error> {
        if states > Self::MOST_STATES {
            return Err(Error::limit(format!("an automaton has at most {} states", Self::MOST_STATES)));
        }
        Ok(())
    }

    /// The machine for the lines that match a regular expression from end to end. `symbols` gives the character that
    /// stands for each value.
    ///
    /// The syntax is the `regex` crate's, without anchors. Spaces are ignored.
    ///
    /// ```
    /// use gridwright::constraints::Automaton;
    /// use gridwright::engine::Model;
    ///
    /// let one_block = Automaton::from_regex("o* x{2,3} o*", [('o', 0), ('x', 1)])?;
    /// let mut model = Model::new(5, 0..=1)?;
    /// model.post(one_block.along(model.cells()));
    /// assert_eq!(model.solutions().count(), 7);
    /// # Ok::<(), gridwright::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the expression is malformed or very large, or has a character that is not a symbol.
    pub fn from_regex(pattern: &str, symbols: impl IntoIterator<Item = (char, u32)>) -> Result<Self, Error> {
        Ok(Self(regex::compile(pattern, symbols.into_iter().collect())?.into()))
    }

    /// The constraint that the machine accepts these cells, read in order.
    pub fn along(&self, cells: impl IntoIterator<Item = Cell>) -> Regular {
        Regular { automaton: self.clone(), cells: cells.into_iter().collect() }
    }
}

/// An [`Automaton`] accepts a line of cells. See there for an example.
///
/// **Pruning:** full. A candidate stays only if some accepted line has it. The cost is the number of cells times the
/// number of moves that the machine can make at each.
#[derive(Clone, Debug)]
pub struct Regular {
    automaton: Automaton,
    cells: Vec<Cell>,
}

/// Leaves one move to each target, which takes all the values that lead there.
fn merge_by_target(moves: &mut Vec<(Values, usize)>) {
    moves.sort_unstable_by_key(|&(_, target)| target);
    moves.dedup_by(|later, first| {
        let is_same_target = first.1 == later.1;
        if is_same_target {
            first.0 |= later.0;
        }
        is_same_target
    });
}

impl Constraint for Regular {
    fn setup(&self, setup: &mut Setup) {
        setup.label("pattern");
        watch_each(setup, &self.cells);
        if self.automaton.0.len() > 64 {
            setup.costly();
        }
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        match self.automaton.0.len().div_ceil(64) {
            1 => self.narrow_in::<true>(1, view),
            words => self.narrow_in::<false>(words, view),
        }
    }

    fn reason(&self, view: &View<'_>, removed: Option<(Cell, u32)>) -> Option<Reason> {
        self.rejection(Supposing::new(view, removed))
    }
}

impl Regular {
    /// A set of states takes so many words. One word stays in a register.
    #[inline]
    fn narrow_in<const IS_ONE: bool>(&self, words: usize, view: &mut View<'_>) -> Result<(), Conflict> {
        let states = &*self.automaton.0;
        let words = if IS_ONE { 1 } else { words };
        // Before each cell and after the last, the set of states that the machine can be in.
        let mut layers: SmallVec<[u64; 64]> = smallvec![0; (self.cells.len() + 1) * words];
        let layers = &mut layers[..];
        layers[0] = 1;
        for (index, &cell) in self.cells.iter().enumerate() {
            let (here, next) = layers[index * words..].split_at_mut(words);
            let candidates = view.candidates(cell);
            let mut reached = 0;
            retain_states(here, |state| {
                for &(values, target) in &states[state].moves {
                    let word = if IS_ONE { &mut reached } else { &mut next[target / 64] };
                    *word |= u64::from(values.meets(candidates)) << (target % 64);
                }
                true
            });
            next[0] |= reached;
        }
        let last = &mut layers[self.cells.len() * words..];
        retain_states(last, |state| states[state].accepts);
        Conflict::unless(last.iter().any(|&word| word != 0))?;
        for (index, &cell) in self.cells.iter().enumerate().rev() {
            let (here, next) = layers[index * words..].split_at_mut(words);
            let candidates = view.candidates(cell);
            let mut supported = Values::NONE;
            retain_states(here, |state| {
                let is_live = |target: usize| next[if IS_ONE { 0 } else { target / 64 }] >> (target % 64) & 1 != 0;
                let onward =
                    states[state].moves.iter().map(|&(values, to)| if is_live(to) { values } else { Values::NONE });
                let usable = onward.fold(Values::NONE, |all, values| all | values) & candidates;
                supported |= usable;
                !usable.is_empty()
            });
            view.keep(cell, supported)?;
        }
        Ok(())
    }
}

#[inline]
fn retain_states(set: &mut [u64], mut keep: impl FnMut(usize) -> bool) {
    for (index, word) in set.iter_mut().enumerate() {
        let mut left = *word;
        while left != 0 {
            let bit = left.trailing_zeros() as usize;
            left &= left - 1;
            *word &= !(u64::from(!keep(index * 64 + bit)) << bit);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::Check;

    fn check(automaton: &Automaton, cells: usize) -> Check {
        Check::constraint(cells, 0..=2, automaton.along((0..cells).map(Cell::new))).full_pruning()
    }

    fn regex(pattern: &str) -> Result<Automaton, Error> {
        Automaton::from_regex(pattern, [('a', 0), ('b', 1), ('#', 2)])
    }

    #[test]
    fn a_machine_of_many_states_prunes_fully() {
        let remainder =
            Automaton::new(0..=2, 0, |&rest, digit| Some((rest * 3 + digit) % 101), |&rest| rest < 9).unwrap();
        check(&remainder, 7).assert_matches(|v| v.iter().fold(0, |number, digit| number * 3 + digit) % 101 < 9);
    }

    #[test]
    fn a_cell_may_be_read_twice() {
        let line = regex("ab|b#|##").unwrap().along([Cell::new(0); 2]);
        Check::constraint(1, 0..=2, line).assert_matches(|v| v == [2]);
    }

    #[test]
    fn expressions_match_whole_lines() {
        let matches = |pattern, rule: fn(&[u32]) -> bool| check(&regex(pattern).unwrap(), 6).assert_matches(rule);
        matches("a* b+ #?", |v| v.is_sorted() && v.contains(&1) && v[4] != 2);
        matches(".* b . # .*", |v| v.windows(3).any(|three| three[0] == 1 && three[2] == 2));
        matches("(ab|[^a]#){2,}", |v| v.chunks(2).all(|pair| matches!(pair, [0, 1] | [1 | 2, 2])));
        matches("(a* (b a* b)*)*", |v| !v.contains(&2) && v.iter().sum::<u32>() % 2 == 0);
        matches("(a|){0,2} #{3,5} b*", |v| {
            let a = v.iter().take_while(|&&x| x == 0).count();
            let b = v.iter().rev().take_while(|&&x| x == 1).count();
            a <= 2 && (1..=3).contains(&(a + b)) && v[a..6 - b].iter().all(|&x| x == 2)
        });
        matches("", |_| false);
    }

    #[test]
    fn bad_machines_are_refused() {
        let message = |pattern| regex(pattern).unwrap_err().message().to_owned();
        assert!(message("a(b").contains("unclosed group"));
        assert!(message("az").contains("'z'"));
        assert!(message("[x-z]").contains("no symbol"));
        assert!(message("^a").contains("anchors"));
        assert!(message("((a?){999}){999}").contains("too large"));
        assert!(
            message("(?i)[a[b[a[\\x00-\\x{10ffff}]]]]{0}[^a[b[a[^b]]]][\\W\\w]".repeat(4).leak())
                .contains("ignores case")
        );
        assert!(message(r"\pL".repeat(3000).leak()).contains("2048 classes"));
        assert!(message("a".repeat(300_000).leak()).contains("262144 bytes"));
        assert!(regex(&format!("(?i){}", "[^B]".repeat(500))).is_ok());
        assert!(Automaton::new(0..=1, 0_u64, |&n, _| Some(n + 1), |_| true).is_err());
    }
}
