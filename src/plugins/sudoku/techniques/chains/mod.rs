//! Chains: assume something, follow what it forces, and learn from a contradiction or from cases that agree.
//!
//! The kinds differ in the [`Logic`] that they may use. Each offers its shortest proof.

mod cases;
mod graph;
mod proof;
mod simple;
mod trace;

pub(super) use simple::find as simple;

use super::board::CandidateGrid;
use super::step::Step;
use super::{fish, locked, subsets};
use graph::{Claim, Graph};
use proof::{Argument, Branch, Proof};
use trace::{BOTH, HOUSES, Logic, Tracer};

const DYNAMIC: Logic = Logic { weak: BOTH, strong: BOTH, dynamic: true, inner: None };

/// Chains that keep a trace for every candidate are not tried on a board with more than this many.
const MOST_CANDIDATES: usize = 1500;
/// Nor are chains with inner steps, which cost the square, on a board with more than this many.
const MOST_CANDIDATES_TO_NEST: usize = 400;

/// A contradiction that follows on one digit alone.
pub(super) fn nishio(board: &CandidateGrid) -> Option<Step> {
    let graph = Graph::new(board);
    let mut tracer = Tracer::new(&graph, Logic { weak: HOUSES, strong: HOUSES, ..DYNAMIC });
    let proofs = graph.claims().filter_map(|claim| refute(&mut tracer, claim, "Nishio", 75));
    proofs.min_by_key(Proof::rank)?.into_step(&graph)
}

/// Simple chains from every candidate of a cell, or every place for a digit, that agree.
pub(super) fn forcing(board: &CandidateGrid) -> Option<Step> {
    let names = ["cell forcing chains", "region forcing chains"];
    shortest(board, Logic { dynamic: false, ..DYNAMIC }, names, 80, MOST_CANDIDATES)
}

pub(super) fn dynamic(board: &CandidateGrid) -> Option<Step> {
    shortest(board, DYNAMIC, ["dynamic chain"; 2], 85, MOST_CANDIDATES)
}

pub(super) fn dynamic_with_patterns(board: &CandidateGrid) -> Option<Step> {
    let logic = Logic { inner: Some(patterns), ..DYNAMIC };
    shortest(board, logic, ["dynamic chain with inner steps"; 2], 90, MOST_CANDIDATES_TO_NEST)
}

/// A contradiction that needs chains within the chain. These cost so much that only the first few are compared.
pub(super) fn nested(board: &CandidateGrid) -> Option<Step> {
    const COMPARED: usize = 4;
    let graph = Graph::new(board);
    if !board.unique || graph.candidates.len() > MOST_CANDIDATES_TO_NEST {
        return None;
    }
    // The assumptions that force the most by themselves are the likeliest to fail.
    let mut tracer = Tracer::new(&graph, DYNAMIC);
    let mut claims: Vec<Claim> = graph.claims().filter(|claim| claim.holds()).collect();
    claims.sort_by_cached_key(|&claim| {
        tracer.follow(claim, usize::MAX);
        std::cmp::Reverse(tracer.trace.nodes.len())
    });
    let mut tracer = Tracer::new(&graph, Logic { inner: Some(refutations), ..DYNAMIC });
    let proofs = claims.into_iter().filter_map(|claim| refute(&mut tracer, claim, "nested chain", 95));
    proofs.take(COMPARED).min_by_key(Proof::rank)?.into_step(&graph)
}

fn patterns(board: &CandidateGrid) -> Vec<Step> {
    let found = [locked::find(board), subsets::naked(board, 2), subsets::hidden(board, 2), fish::find(board, 2)];
    found.into_iter().flatten().collect()
}

/// The easy patterns if there are any, or else the shorter half of the candidates that a dynamic chain refutes.
fn refutations(board: &CandidateGrid) -> Vec<Step> {
    let patterns = patterns(board);
    if !patterns.is_empty() {
        return patterns;
    }
    let graph = Graph::new(board);
    let mut tracer = Tracer::new(&graph, DYNAMIC);
    let claims = graph.claims().filter(|claim| claim.holds());
    let mut proofs: Vec<Proof> = claims.filter_map(|claim| refute(&mut tracer, claim, "an inner chain", 85)).collect();
    proofs.sort_by_key(Proof::rank);
    proofs.truncate(proofs.len().div_ceil(2));
    proofs.into_iter().filter_map(|proof| proof.into_step(&graph)).collect()
}

/// The shortest proof, by contradiction or by cases. The names are for cases of a cell, and for the rest.
fn shortest(
    board: &CandidateGrid,
    logic: Logic,
    names: [&'static str; 2],
    base: u32,
    most_candidates: usize,
) -> Option<Step> {
    let graph = Graph::new(board);
    if graph.candidates.len() > most_candidates {
        return None;
    }
    let mut tracer = Tracer::new(&graph, logic.clone());
    let mut traces = vec![Default::default(); 2 * graph.candidates.len()];
    let mut best: Option<Proof> = None;
    for claim in graph.claims().filter(|claim| logic.dynamic || claim.holds()) {
        if let Some(proof) = refute(&mut tracer, claim, names[1], base) {
            proof.keep_if_easier(&mut best);
        }
        traces[claim.index()] = tracer.trace.clone();
    }
    let to_beat = best.as_ref().map_or(usize::MAX, |best| best.length);
    cases::shortest(&graph, &traces, to_beat, names, base).or(best)?.into_step(&graph)
}

/// Follows a claim, and proves its opposite if it leads to a contradiction.
fn refute(tracer: &mut Tracer, claim: Claim, name: &'static str, base: u32) -> Option<Proof> {
    tracer.follow(claim, usize::MAX);
    let ends = tracer.trace.clash?;
    let length = ends.iter().map(|&end| tracer.trace.length(end)).sum();
    let branches = vec![Branch { trace: tracer.trace.clone(), ends: ends.into() }];
    Some(Proof { name, base, length, argument: Argument::Contradiction, branches, findings: vec![claim.opposite()] })
}
