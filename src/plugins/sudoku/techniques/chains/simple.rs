//! Chains and cycles that run along one line of links: on one digit, through two-candidate cells, or mixed.

use super::graph::{Claim, Graph};
use super::proof::{Argument, Branch, Proof};
use super::trace::{BOTH, CELLS, HOUSES, Logic, Tracer};
use crate::analysis::hints::chain_rating;
use crate::plugins::sudoku::techniques::board::CandidateGrid;
use crate::plugins::sudoku::techniques::step::Step;

/// A kind of link, with the name and base rating of its cycles and of its chains.
struct Family {
    logic: Logic,
    cycle: (&'static str, u32),
    chain: (&'static str, u32),
}

const FAMILIES: [Family; 3] = [
    Family {
        logic: Logic { weak: HOUSES, strong: HOUSES, dynamic: false, inner: None },
        cycle: ("X-cycle", 65),
        chain: ("X-chain", 66),
    },
    Family {
        logic: Logic { weak: HOUSES, strong: CELLS, dynamic: false, inner: None },
        cycle: ("Y-cycle", 65),
        chain: ("XY-chain", 70),
    },
    Family {
        logic: Logic { weak: BOTH, strong: BOTH, dynamic: false, inner: None },
        cycle: ("mixed cycle", 70),
        chain: ("mixed chain", 70),
    },
];

pub(in super::super) fn find(board: &CandidateGrid) -> Option<Step> {
    let graph = Graph::new(board);
    let mut best: Option<Proof> = None;
    for family in &FAMILIES {
        let mut tracer = Tracer::new(&graph, family.logic.clone());
        for claim in graph.claims() {
            let to_beat = best.as_ref().map_or((u32::MAX, usize::MAX), Proof::rank);
            let beats = |base: u32, length: usize| (chain_rating(base, length), length) < to_beat;
            let (_, base) = family.cycle;
            let deepest =
                if best.is_some() { (1..).take_while(|&length| beats(base, length)).count() } else { usize::MAX };
            tracer.follow(claim, deepest);
            if !claim.holds() {
                for cycle in cycles(&graph, &tracer, family, claim) {
                    cycle.keep_if_easier(&mut best);
                }
            }
            if let Some(chain) = chain(&tracer, family, claim) {
                chain.keep_if_easier(&mut best);
            }
        }
    }
    best?.into_step(&graph)
}

/// The claim leads to its opposite.
fn chain(tracer: &Tracer, family: &Family, claim: Claim) -> Option<Proof> {
    let (name, base) = family.chain;
    let end = tracer.node_of(claim.opposite())?;
    let length = tracer.trace.nodes[end].depth;
    let branches = vec![Branch { trace: tracer.trace.clone(), ends: vec![end] }];
    Some(Proof { name, base, length, argument: Argument::Contradiction, branches, findings: vec![claim.opposite()] })
}

/// A candidate's being false leads, at some distance, to a rival's being true, which makes it false again.
fn cycles(graph: &Graph, tracer: &Tracer, family: &Family, claim: Claim) -> impl Iterator<Item = Proof> {
    let items = graph.items_of[claim.candidate()][family.logic.weak.clone()].iter();
    let rivals = items.flat_map(|&item| &graph.options[item]).filter(move |&&rival| rival != claim.candidate());
    rivals.filter_map(|&rival| {
        let trace = &tracer.trace;
        let end = tracer.node_of(Claim::new(rival, true)).filter(|&end| trace.nodes[end].depth > 2)?;
        let mut path: Vec<usize> =
            trace.ancestry(&[end]).into_iter().map(|node| trace.nodes[node].claim.candidate()).collect();
        // Each pair is then a true candidate and one that it rules out.
        path.rotate_left(1);
        let findings: Vec<Claim> = path.chunks_exact(2).flat_map(|link| between(graph, link[0], link[1])).collect();
        if findings.is_empty() {
            return None;
        }
        let (name, base) = family.cycle;
        let branches = vec![Branch { trace: trace.clone(), ends: vec![end] }];
        Some(Proof { name, base, length: path.len(), argument: Argument::Cycle, branches, findings })
    })
}

/// That the other candidates of the items which two candidates share are false.
fn between(graph: &Graph, a: usize, b: usize) -> impl Iterator<Item = Claim> {
    let shared = graph.items_of[a].into_iter().filter(move |item| graph.items_of[b].contains(item));
    let others = shared.flat_map(|item| &graph.options[item]).filter(move |&&other| other != a && other != b);
    others.map(|&other| Claim::new(other, false))
}
