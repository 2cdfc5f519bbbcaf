//! Words for the rules that the engine knows as data, and that have none of their own.

use crate::constraints::sum_in_words;
use crate::engine::{Chain, Fact, Form, Inference, Values};
use crate::read::listed;

/// More pairs of values than this are not listed.
const MOST_PAIRS: usize = 4;

pub(super) fn of_form(form: &Form, inference: &Inference<'_>, changes: &[Fact]) -> Option<String> {
    let view = inference.view();
    match form {
        Form::Sum(sum) => sum_in_words(sum, inference),
        Form::Clause(options) if options.len() > 2 && options.iter().all(|it| it.values() == Values::only(1)) => {
            let is_shown = options.iter().all(|option| inference.name(option.cell()).is_some());
            is_shown.then(|| {
                if changes.is_empty() { "it would have no place left" } else { "it has only one place left" }.into()
            })
        }
        Form::House(cells, _) | Form::Distinct(cells) if changes.is_empty() => {
            let mut filled = Vec::from_iter(cells.iter().filter_map(|&cell| view.value(cell)));
            filled.sort_unstable();
            if let Some(&[twice, _]) = filled.array_windows().find(|[a, b]| a == b) {
                return Some(format!("{} would come twice", inference.words(cells[0], twice)));
            }
            let Form::House(_, values) = form else { return None };
            let homeless = cells.iter().fold(*values, |left, &cell| left - view.candidates(cell));
            Some(format!("{} would have no place", inference.words(cells[0], homeless.min()?)))
        }
        Form::Chain(Chain { pairs, cells }) if let [first, second] = cells[..] => {
            let names = [inference.name(first)?, inference.name(second)?];
            let partners = |value: u32| {
                pairs.forward.each.get(value as usize).copied().unwrap_or_default() & view.candidates(second)
            };
            let pairs = view.candidates(first).iter().flat_map(|a| partners(a).iter().map(move |b| (a, b)));
            let words = |(a, b)| format!("{} and {}", inference.words(first, a), inference.words(second, b));
            let pairs = Vec::from_iter(pairs.map(words));
            (1..=MOST_PAIRS)
                .contains(&pairs.len())
                .then(|| format!("{} can only be {}", listed(names, "and"), pairs.join(", or ")))
        }
        _ => None,
    }
}
