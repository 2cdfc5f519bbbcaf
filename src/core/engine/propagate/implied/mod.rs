//! Implied constraints: what follows from several declared rules together, and is added only to speed the search.

mod innies;
mod peers;

use super::fixpoint::Meter;
use super::network::Network;
use super::propagator::{Origin, Rule};
use crate::Error;
use crate::engine::cells::{Cell, Values};
use crate::engine::forms::{Form, Linear};
use innies::{Equation, House, Witness};
use peers::Peers;

/// New rules are derived only for a model with houses and at most so many cells and propagators. The work grows faster
/// than the model does, and gains little in a large one.
const MOST_CELLS: usize = 256;
const MOST_PROPAGATORS: usize = 1 << 12;

/// Tells each sum which of its cells differ, and returns the rules that follow from the others.
pub(super) fn derive(network: &mut Network, meter: &mut Meter) -> Result<Vec<(Form, Origin)>, Error> {
    let cells = network.domains.len();
    let is_small = cells <= MOST_CELLS && network.propagators.len() <= MOST_PROPAGATORS;
    let derives = is_small && network.forms().any(|form| matches!(form, Form::House(cells, _) if !cells.is_empty()));
    if !network.forms().any(|form| matches!(form, Form::Sum(_)) || derives && matches!(form, Form::Chain(_))) {
        return Ok(Vec::new());
    }
    let mut peers = Peers::new(cells);
    let mut derived = Vec::new();
    for group in network.forms().filter_map(Form::distinct_cells) {
        peers.add(group);
    }
    if derives {
        differences(network, &mut peers, &mut derived);
        let label = Origin::Derived("the sums of whole houses");
        let sums = StatedRules::of(network).derive(&mut |_, _, _| {});
        derived.extend(sums.into_iter().map(|(terms, total)| (Form::Sum(Linear::new(terms, (total, total))), label)));
    }
    let posted = network.propagators.iter_mut().filter_map(|propagator| match &mut propagator.rule {
        Rule::Form(form) => Some(form),
        Rule::Custom { .. } => None,
    });
    for form in posted.chain(derived.iter_mut().map(|(form, _)| form)) {
        if let Form::Sum(sum) = form {
            sum.learn_differences(&|a, b| peers.sees(a, b));
            meter.work += (sum.terms.len() as u64).pow(2);
            meter.checkpoint()?;
        }
    }
    Ok(derived)
}

/// Cells that must rise or fall all differ, and a cell differs from whatever its equal does.
fn differences(network: &Network, peers: &mut Peers, derived: &mut Vec<(Form, Origin)>) {
    let mut equal = Vec::new();
    for propagator in &network.propagators {
        let Some(Form::Chain(chain)) = propagator.form() else { continue };
        // A chain is idempotent unless a cell stands in it twice.
        if !propagator.idempotent {
            continue;
        }
        if chain.pairs.keeps_to(Values::only) {
            equal.extend(chain.cells.array_windows().copied());
        } else if (chain.pairs.keeps_to(Values::above) || chain.pairs.keeps_to(Values::below))
            && !peers.all_see(&chain.cells)
        {
            peers.add(&chain.cells);
            derived.push((Form::Distinct(chain.cells.clone()), propagator.origin));
        }
    }
    equal.truncate(MOST_CELLS);
    // A chain of equal cells may be listed in either order.
    for (cell, twin) in equal.iter().chain(equal.iter().rev()).flat_map(|&[a, b]| [(a, b), (b, a)]) {
        let label = Origin::Derived("the houses of cells that are equal");
        derived.extend(peers.share(cell, twin).into_iter().map(|pair| (Form::Distinct(pair.into()), label)));
    }
}

/// The houses and the posted sums that a derived sum comes from, each as its propagator and what it adds up to. Only
/// a hint asks, so the deriving is done again.
pub(super) fn derivation(network: &Network, sum: &Linear) -> Option<[Vec<(usize, i64)>; 2]> {
    let posted = StatedRules::of(network);
    let mut terms: Vec<(Cell, i32)> = sum.terms.iter().map(|term| (term.cell, term.weight as i32)).collect();
    terms.sort_unstable();
    let wanted = (terms, sum.total()?);
    let mut found = None;
    posted.derive(&mut |equation, houses, taken| {
        let total = |house: usize| posted.houses[house].1.iter().map(i64::from).sum();
        if found.is_none() && *equation == wanted {
            found = Some([
                houses.map(|house| (posted.house_rules[house], total(house))).collect(),
                taken.iter().map(|&sum| (posted.sum_rules[sum], posted.sums[sum].1)).collect(),
            ]);
        }
    });
    found
}

/// What sums are derived from, and the propagators of the houses and of the sums.
#[derive(Default)]
struct StatedRules<'a> {
    cells: usize,
    sums: Vec<Equation>,
    houses: Vec<House<'a>>,
    distinct: Vec<&'a [Cell]>,
    sum_rules: Vec<usize>,
    house_rules: Vec<usize>,
}

impl<'a> StatedRules<'a> {
    fn of(network: &'a Network) -> Self {
        let mut posted = Self { cells: network.domains.len(), ..Self::default() };
        let propagators = network.propagators.iter().enumerate();
        for (rule, propagator) in propagators.filter(|(_, propagator)| matches!(propagator.origin, Origin::Posted(_))) {
            match propagator.form() {
                Some(Form::House(cells, values)) => {
                    posted.houses.push((cells, *values));
                    posted.house_rules.push(rule);
                }
                Some(Form::Distinct(cells)) => posted.distinct.push(cells),
                Some(Form::Sum(sum)) => posted.sums.extend(unweighted(sum)),
                Some(Form::Chain(chain)) if let Some(total) = chain.pairs.total() => {
                    let steps = chain.cells.array_windows().filter(|[a, b]| a != b);
                    posted.sums.extend(steps.map(|&[a, b]| (vec![(a.min(b), 1), (a.max(b), 1)], total.into())));
                }
                _ => {}
            }
            posted.sum_rules.resize(posted.sums.len(), rule);
        }
        posted
    }

    fn derive(&self, witness: &mut Witness<'_>) -> Vec<Equation> {
        innies::derive(&self.sums, &self.houses, &self.distinct, self.cells, witness)
    }
}

/// A sum as an equation with no negative total, if every weight is 1 or -1 and the total is within reach.
fn unweighted(sum: &Linear) -> Option<Equation> {
    let total = sum.total().filter(|total| total.unsigned_abs() <= u64::from(Values::LIMIT) * MOST_CELLS as u64)?;
    let sign = if total < 0 { -1 } else { 1 };
    let mut terms = Vec::<(Cell, i32)>::with_capacity(sum.terms.len());
    for term in &sum.terms {
        let weight = (term.weight.abs() == 1).then_some(term.weight as i32 * sign)?;
        terms.insert(terms.partition_point(|other| other.0 < term.cell), (term.cell, weight));
    }
    Some((terms, total.abs()))
}
