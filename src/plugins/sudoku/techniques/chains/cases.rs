//! Proof by cases: whatever follows from each of several assumptions, of which one must be true.

use super::graph::{Claim, Graph};
use super::proof::{Argument, Branch, Proof};
use super::trace::Trace;
use crate::plugins::sudoku::techniques::board::Item;

/// The shortest such proof, if its length is under `to_beat`. There is a trace for each claim, perhaps an empty one.
pub(super) fn shortest(
    graph: &Graph,
    traces: &[Trace],
    mut to_beat: usize,
    names: [&'static str; 2],
    base: u32,
) -> Option<Proof> {
    let of_items = graph.options.iter().enumerate().map(|(item, options)| {
        (Some(item), options.iter().map(|&option| Claim::new(option, true)).collect::<Vec<_>>())
    });
    let either_way = graph.claims().filter(|claim| claim.holds()).map(|claim| (None, vec![claim, claim.opposite()]));

    let mut best = None;
    let mut reached = vec![Vec::new(); traces.len()];
    for (item, assumptions) in of_items.chain(either_way) {
        let cases: Vec<&Trace> = assumptions.iter().map(|claim| &traces[claim.index()]).collect();
        note_common_claims(&cases, &mut reached);
        for claim in cases[0].nodes.iter().map(|node| node.claim) {
            let ends = &mut reached[claim.index()];
            let total = |measure: fn(&Trace, usize) -> usize| {
                cases.iter().zip(&*ends).map(|(case, &end)| measure(case, end)).sum::<usize>()
            };
            if ends.len() == cases.len() && total(|case, end| case.nodes[end].depth) < to_beat {
                let length = total(Trace::length);
                if length < to_beat {
                    to_beat = length;
                    best = Some((item, cases.clone(), ends.clone(), claim));
                }
            }
            ends.clear();
        }
    }

    let (item, cases, ends, claim) = best?;
    let name = names[usize::from(!item.is_some_and(|item| matches!(graph.items[item], Item::Cell(_))))];
    let branches =
        cases.into_iter().zip(ends).map(|(trace, end)| Branch { trace: trace.clone(), ends: vec![end] }).collect();
    Some(Proof { name, base, length: to_beat, argument: Argument::Cases(item), branches, findings: vec![claim] })
}

/// Lists for each claim its node in each case, as far as the first case that does not reach it.
fn note_common_claims(cases: &[&Trace], reached: &mut [Vec<usize>]) {
    for (earlier, case) in cases.iter().enumerate() {
        for (index, node) in case.nodes.iter().enumerate() {
            let ends = &mut reached[node.claim.index()];
            if ends.len() == earlier {
                ends.push(index);
            }
        }
    }
}
