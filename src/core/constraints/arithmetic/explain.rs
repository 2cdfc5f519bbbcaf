//! Sums and products in words: the combinations that make a total.

use std::collections::BTreeSet;

use crate::engine::{Cell, Inference, Linear, Values};
use crate::listed;

/// A longer list would tell a player nothing.
const MOST_LISTED: usize = 6;
const MOST_TRIES: usize = 1 << 16;

/// Some open cells that must make a target.
pub(super) struct Combinations<'a> {
    pub(super) cells: Vec<Cell>,
    /// Whether the cells at two places must differ.
    pub(super) differ: &'a dyn Fn(usize, usize) -> bool,
    /// What is left of a target once a value is used, if it can be.
    pub(super) less: fn(u64, u32) -> Option<u64>,
    /// What is left of a target that has been made: 0 for a sum, and 1 for a product.
    pub(super) identity: u64,
    pub(super) sign: &'static str,
}

impl Combinations<'_> {
    /// "r1c1 and r1c2 must make 6, as 1+5 or 2+4".
    pub(super) fn words(&self, target: u64, inference: &Inference<'_>) -> Option<String> {
        let mut cells = self.cells.clone();
        cells.sort_unstable();
        let names: Vec<String> = cells.into_iter().map(|cell| inference.name(cell)).collect::<Option<_>>()?;
        let candidates: Vec<Values> = self.cells.iter().map(|&cell| inference.view().candidates(cell)).collect();
        let mut sets = BTreeSet::new();
        let mut tries = 0;
        self.extend(&candidates, &mut Vec::new(), target, &mut sets, &mut tries);
        let written = sets.iter().map(|set| Vec::from_iter(set.iter().map(u32::to_string)).join(self.sign));
        Some(match &names[..] {
            [] => return None,
            [only] if inference.changes().is_empty() => format!("{only} would have to be {target}"),
            [only] => format!("that leaves {target} for {only}"),
            _ if inference.changes().is_empty() => format!("{} could not make {target}", listed(names, "and")),
            _ if tries > MOST_TRIES || !(1..=MOST_LISTED).contains(&sets.len()) => {
                format!("{} must make {target}", listed(names, "and"))
            }
            _ if sets.len() == 1 => {
                format!("{} can make {target} only as {}", listed(names, "and"), listed(written, "or"))
            }
            _ => format!("{} must make {target}, as {}", listed(names, "and"), listed(written, "or")),
        })
    }

    /// Adds to `sets` each way in which the cells after those `chosen` can make `rest`, until there are too many.
    fn extend(
        &self,
        candidates: &[Values],
        chosen: &mut Vec<u32>,
        rest: u64,
        sets: &mut BTreeSet<Vec<u32>>,
        tries: &mut usize,
    ) {
        *tries += 1;
        let Some(&values) = candidates.get(chosen.len()) else {
            if rest == self.identity {
                let mut set = chosen.clone();
                set.sort_unstable();
                sets.insert(set);
            }
            return;
        };
        let rivals = (0..chosen.len()).filter(|&earlier| (self.differ)(earlier, chosen.len()));
        for value in values - rivals.map(|earlier| chosen[earlier]).collect() {
            if *tries > MOST_TRIES || sets.len() > MOST_LISTED {
                return;
            }
            if let Some(rest) = (self.less)(rest, value) {
                chosen.push(value);
                self.extend(candidates, chosen, rest, sets, tries);
                chosen.pop();
            }
        }
    }
}

/// What the open cells of an equation have left to make.
#[doc(hidden)]
pub fn sum_in_words(sum: &Linear, inference: &Inference<'_>) -> Option<String> {
    /// A longer one is no help, and its combinations would be listed on too deep a stack.
    const MOST_OPEN: usize = 16;
    let view = inference.view();
    let terms = &sum.terms;
    let mut open = Vec::new();
    let mut made = 0;
    for (index, term) in terms.iter().enumerate() {
        match view.value(term.cell) {
            Some(value) => made += term.weight * i64::from(value),
            None => open.push(index),
        }
    }
    let rest = sum.total()?.checked_sub(made)?;
    if open.is_empty() || open.len() > MOST_OPEN {
        return None;
    }
    let weight = terms[open[0]].weight;
    if weight.abs() == 1 && open.iter().all(|&index| terms[index].weight == weight) {
        let combinations = Combinations {
            cells: open.iter().map(|&index| terms[index].cell).collect(),
            differ: &|a, b| terms[open[a]].differs.unbounded_shr(open[b] as u32) & 1 != 0,
            less: |rest, value| rest.checked_sub(value.into()),
            identity: 0,
            sign: "+",
        };
        return combinations.words(rest.checked_mul(weight)?.try_into().ok()?, inference);
    }
    // Each term goes on the side of the equation on which it is positive.
    let mut left = Vec::new();
    let mut right = Vec::new();
    for term in open.iter().map(|&index| &terms[index]) {
        let name = inference.name(term.cell)?;
        let side = if term.weight > 0 { &mut left } else { &mut right };
        side.push(if term.weight.abs() == 1 { name } else { format!("{} × {name}", term.weight.abs()) });
    }
    if rest != 0 {
        let side = if rest < 0 { &mut left } else { &mut right };
        side.push(rest.unsigned_abs().to_string());
    }
    let [left, right] = [left, right].map(|parts| if parts.is_empty() { "0".to_owned() } else { parts.join(" + ") });
    let verb = if inference.changes().is_empty() { "could not" } else { "must" };
    Some(format!("{left} {verb} equal {right}"))
}
