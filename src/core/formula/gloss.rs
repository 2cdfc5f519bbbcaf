//! What hints know and say of the bounds on a sum.

use super::term::{OrderTerm, Term};
use crate::constraints::count_in_words;
use crate::engine::{Bounds, Gloss, Inference, Literal};

struct BoundedSum {
    /// Each statement, with what it adds.
    open: Vec<(Literal, i64)>,
    /// What the terms add that were true from the start.
    known: i64,
    least: i64,
    most: i64,
    is_count: bool,
}

pub(super) fn gloss_of_sum(steps: Vec<OrderTerm>, least: i64, most: i64) -> Gloss {
    // One number is compared with another by adding what that lacks, and bounds on such a sum mean nothing to a player.
    if steps.iter().any(|step| step.is_negated) {
        return Gloss::default();
    }
    let mut sum = BoundedSum { open: Vec::new(), known: 0, least, most, is_count: true };
    for step in steps {
        sum.is_count &= step.is_first && step.weight == 1;
        match step.term {
            Term::Literal(literal) => sum.open.push((literal, step.weight)),
            Term::Constant(truth) => sum.known += i64::from(truth) * step.weight,
            // It has no cell, so the rule never looks at it.
            Term::Node(..) => sum.is_count = false,
        }
    }
    let bound = |bound: i64| usize::try_from(bound.saturating_sub(sum.known)).unwrap_or(0).min(sum.open.len());
    let counted = sum.open.iter().map(|step| step.0).collect();
    let bounds = sum.is_count.then(|| Bounds { counted, least: bound(least), most: bound(most) });
    Gloss { saying: Some(Box::new(move |inference| sum.explain(inference))), bounds, ..Gloss::default() }
}

impl BoundedSum {
    fn explain(&self, inference: &Inference<'_>) -> Option<String> {
        let view = inference.view();
        let total = |counts: fn(Option<bool>) -> bool| {
            self.known + self.open.iter().filter(|step| counts(view.truth(step.0))).map(|step| step.1).sum::<i64>()
        };
        let sure = total(|truth| truth == Some(true));
        let possible = total(|truth| truth != Some(false));
        if inference.changes().is_empty() {
            return if sure > self.most {
                Some("it would have too many".to_owned())
            } else if possible < self.least {
                Some("it would have too few".to_owned())
            } else {
                None
            };
        }
        let mut settled = Vec::new();
        for &(cell, left) in inference.changes() {
            let own = self.open.iter().filter(|step| step.0.cell == cell && view.truth(step.0).is_none());
            settled.extend(own.filter_map(|step| step.0.truth_among(left)));
        }
        let needs_more = settled.contains(&true);
        Some(match (self.is_count, needs_more) {
            (true, true) if possible == self.least => count_in_words(true, self.least),
            (true, false) if sure == self.most => count_in_words(false, self.most),
            _ if settled.is_empty() => return None,
            (_, true) => inference.or_else("it would have too few"),
            (_, false) => inference.or_else("it would have too many"),
        })
    }
}
