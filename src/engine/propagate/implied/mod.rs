//! Implied constraints: what follows from several declared rules together, and is added only to speed the search.

mod innies;
mod sights;

use super::fixpoint::Meter;
use super::network::Network;
use super::propagator::{Origin, Rule};
use crate::Error;
use crate::engine::cells::{Cell, Values};
use crate::engine::forms::{Form, Linear};
use innies::{Equation, House};
use sights::Sights;

/// New rules are derived only for a model with houses and at most so many cells and propagators. The work grows faster
/// than the model does, and gains little in a large one.
const MOST_CELLS: usize = 256;
const MOST_PROPAGATORS: usize = 1 << 12;

/// Tells each sum which of its cells differ, and returns the rules that follow from the others.
pub(super) fn derive(network: &mut Network, meter: &mut Meter) -> Result<Vec<(Form, Origin)>, Error> {
    let cells = network.domains.len();
    let is_small = cells <= MOST_CELLS && network.propagators.len() <= MOST_PROPAGATORS;
    let derives = is_small && network.forms().any(|form| matches!(form, Form::House(..)));
    if !network.forms().any(|form| matches!(form, Form::Sum(_)) || derives && matches!(form, Form::Chain(_))) {
        return Ok(Vec::new());
    }
    let (mut sights, mut derived) = (Sights::new(cells), Vec::new());
    network.forms().filter_map(Form::distinct_cells).for_each(|group| sights.add(group));
    if derives {
        differences(network, &mut sights, &mut derived);
        let label = Origin::Derived("the sums of whole houses, less their cages");
        derived.extend(
            sums(network).into_iter().map(|(terms, total)| (Form::Sum(Linear::new(terms, (total, total))), label)),
        );
    }
    let posted = network.propagators.iter_mut().filter_map(|propagator| match &mut propagator.rule {
        Rule::Form(form) => Some(form),
        Rule::Custom { .. } => None,
    });
    for form in posted.chain(derived.iter_mut().map(|(form, _)| form)) {
        if let Form::Sum(sum) = form {
            sum.learn_differences(&|a, b| sights.sees(a, b));
            meter.work += sum.terms.len().pow(2) as u64;
            meter.checkpoint()?;
        }
    }
    Ok(derived)
}

/// Cells that must rise or fall all differ, and a cell differs from whatever its equal does.
fn differences(network: &Network, sights: &mut Sights, derived: &mut Vec<(Form, Origin)>) {
    let mut equal = Vec::new();
    for propagator in &network.propagators {
        let Some(Form::Chain(chain)) = propagator.form().filter(|_| propagator.idempotent) else { continue };
        if chain.pairs.keeps_to(Values::only) {
            equal.extend(chain.cells.array_windows().copied());
        } else if (chain.pairs.keeps_to(Values::above) || chain.pairs.keeps_to(Values::below))
            && !sights.all_see(&chain.cells)
        {
            sights.add(&chain.cells);
            derived.push((Form::Distinct(chain.cells.clone()), propagator.origin));
        }
    }
    equal.truncate(MOST_CELLS);
    // A chain of equal cells may be listed in either order.
    for (cell, twin) in equal.iter().chain(equal.iter().rev()).flat_map(|&[a, b]| [(a, b), (b, a)]) {
        let label = Origin::Derived("the houses of cells that are equal");
        derived.extend(sights.share(cell, twin).into_iter().map(|pair| (Form::Distinct(pair.into()), label)));
    }
}

fn sums(network: &Network) -> Vec<Equation> {
    let (mut stated, mut houses, mut distinct) = (Vec::new(), Vec::<House<'_>>::new(), Vec::<&[Cell]>::new());
    for form in network.forms() {
        match form {
            Form::House(cells, values) => houses.push((cells, *values)),
            Form::Distinct(cells) => distinct.push(cells),
            Form::Sum(sum) => stated.extend(unweighted(sum)),
            Form::Chain(chain) => {
                let Some(total) = chain.pairs.total() else { continue };
                let steps = chain.cells.array_windows().filter(|[a, b]| a != b);
                stated.extend(steps.map(|&[a, b]| (vec![(a.min(b), 1), (a.max(b), 1)], total.into())));
            }
            _ => {}
        }
    }
    innies::derive(&stated, &houses, &distinct, network.domains.len())
}

/// A sum as an equation with no negative total, if every weight is 1 or -1 and the total is within reach.
fn unweighted(sum: &Linear) -> Option<Equation> {
    let total = sum.total().filter(|total| total.unsigned_abs() <= u64::from(Values::LIMIT) * MOST_CELLS as u64)?;
    let (sign, mut terms) = (if total < 0 { -1 } else { 1 }, Vec::<(Cell, i32)>::with_capacity(sum.terms.len()));
    for term in &sum.terms {
        let weight = (term.weight.abs() == 1).then_some(term.weight as i32 * sign)?;
        terms.insert(terms.partition_point(|other| other.0 < term.cell), (term.cell, weight));
    }
    Some((terms, total.abs()))
}
