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
    /// What is left in the end, and the sign of the operation.
    pub(super) operation: (u64, &'static str),
}

impl Combinations<'_> {
    /// "r1c1 and r1c2 must make 6, as 1+5 or 2+4".
    pub(super) fn words(&self, target: u64, inference: &Inference<'_>) -> Option<String> {
        let names: Vec<String> =
            BTreeSet::from_iter(&self.cells).into_iter().map(|&cell| inference.name(cell)).collect::<Option<_>>()?;
        let candidates: Vec<Values> = self.cells.iter().map(|&cell| inference.view().candidates(cell)).collect();
        let mut sets = BTreeSet::new();
        let mut tries = 0;
        self.extend(&candidates, &mut Vec::new(), target, &mut sets, &mut tries);
        let written = sets.iter().map(|set| Vec::from_iter(set.iter().map(u32::to_string)).join(self.operation.1));
        Some(match &names[..] {
            [] => return None,
            [only] if inference.changes().is_empty() => format!("{only} would have to be {target}"),
            [only] => format!("that leaves {target} for {only}"),
            _ if inference.changes().is_empty() => format!("{} could not make {target}", listed(names, "and")),
            _ if tries > MOST_TRIES || !(1..=MOST_LISTED).contains(&sets.len()) => {
                format!("{} must make {target}", listed(names, "and"))
            }
            _ => format!("{} must make {target}, as {}", listed(names, "and"), listed(written, "or")),
        })
    }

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
            let mut set = chosen.clone();
            set.sort_unstable();
            return sets.extend((rest == self.operation.0).then_some(set));
        };
        let rivals = (0..chosen.len()).filter(|&earlier| (self.differ)(earlier, chosen.len()));
        for value in values - rivals.map(|earlier| chosen[earlier]).collect() {
            if let Some(rest) = (self.less)(rest, value).filter(|_| *tries <= MOST_TRIES && sets.len() <= MOST_LISTED) {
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
    let (open, filled): (Vec<usize>, Vec<usize>) =
        (0..terms.len()).partition(|&it| view.value(terms[it].cell).is_none());
    let made: i64 = filled.iter().map(|&it| terms[it].weight * i64::from(view.min(terms[it].cell))).sum();
    let rest = sum.total()?.checked_sub(made)?;
    let weight = terms[*open.first().filter(|_| open.len() <= MOST_OPEN)?].weight;
    if weight.abs() == 1 && open.iter().all(|&it| terms[it].weight == weight) {
        let combinations = Combinations {
            cells: open.iter().map(|&it| terms[it].cell).collect(),
            differ: &|a, b| terms[open[a]].differs.unbounded_shr(open[b] as u32) & 1 != 0,
            less: |rest, value| rest.checked_sub(value.into()),
            operation: (0, "+"),
        };
        return combinations.words(rest.checked_mul(weight)?.try_into().ok()?, inference);
    }
    let side = |sign: i64| {
        let cells = open.iter().map(|&it| &terms[it]).filter(|term| term.weight * sign > 0).map(|term| {
            let name = inference.name(term.cell)?;
            Some(if term.weight == sign { name } else { format!("{} × {name}", term.weight.abs()) })
        });
        let number = (rest.signum() == -sign).then(|| Some(rest.unsigned_abs().to_string()));
        let parts: Vec<String> = cells.chain(number).collect::<Option<_>>()?;
        Some(if parts.is_empty() { "0".to_owned() } else { parts.join(" + ") })
    };
    let verb = if inference.changes().is_empty() { "could not" } else { "must" };
    Some(format!("{} {verb} equal {}", side(1)?, side(-1)?))
}
