//! Any function of what one or two cells hold, worked out for each case.

use std::rc::Rc;

use smallvec::SmallVec;

use super::number::{Held, Number};
use super::scope::{Cause, Scope, Worked};
use crate::constraints::{Comparison, Relation};
use crate::rules::{Condition, Quantity, Requirement, all};

/// Two cells with more pairs of values than this are left to arithmetic.
const MOST_PAIRS: usize = 4096;
/// A result that is kept costs this many steps, which bounds the memory that tables take.
const STEPS_FOR_A_RESULT: usize = 4;

/// All that one or two cells can hold. The cases count through the last cell's values first.
#[derive(Clone)]
pub(super) struct Cases<'p>(SmallVec<[Held<'p>; 2]>);

pub(super) struct Table<'p> {
    cases: Cases<'p>,
    /// `None` where it divides by 0 or is too large. No comparison is true there.
    results: Vec<Option<i64>>,
}

impl<'p> Table<'p> {
    /// A function of two numbers, if they are made of what one or two cells hold.
    pub fn of(
        first: &Number<'p>,
        second: &Number<'p>,
        function: &dyn Fn(i64, i64) -> Option<i64>,
        scope: &mut Scope<'p>,
    ) -> Worked<'p, Option<Number<'p>>> {
        let Some(cases) = Cases::of(first, second) else { return Ok(None) };
        let results = cases.results(first, second, function, scope)?;
        Ok(Some(Number::Table(Rc::new(Self { cases, results }))))
    }

    pub fn quantity(&self, scope: &mut Scope<'p>) -> Worked<'p, Quantity<'p>> {
        let results: Option<Vec<i64>> = self.results.iter().copied().collect();
        let results = results.ok_or(Cause::Undefined("this may divide by 0, or be too large"))?;
        scope.take_steps(results.len().saturating_mul(results.len().isqrt()))?;
        Ok(Quantity::of_results(&results, &mut |least| {
            self.cases.condition(&Vec::from_iter(results.iter().map(|&result| result >= least)))
        }))
    }
}

impl<'p> Cases<'p> {
    /// `None` if two numbers are both known, or depend on anything but what two cells hold.
    pub fn of(first: &Number<'p>, second: &Number<'p>) -> Option<Self> {
        let mut cases = Self(SmallVec::new());
        cases.take_in(first)?;
        cases.take_in(second)?;
        (cases.0.len() == 1 || (cases.0.len() == 2 && cases.count() <= MOST_PAIRS)).then_some(cases)
    }

    fn take_in(&mut self, number: &Number<'p>) -> Option<()> {
        match number {
            Number::Known(_) => Some(()),
            Number::Held(held) => self.take_in_cell(held),
            Number::Table(table) => table.cases.0.iter().try_for_each(|held| self.take_in_cell(held)),
            Number::Counted(_) => None,
            Number::Total(total) => total.terms.iter().try_for_each(|(_, term)| self.take_in(term)),
        }
    }

    fn take_in_cell(&mut self, held: &Held<'p>) -> Option<()> {
        if !self.0.iter().any(|own| own.is_same_as(held)) {
            self.0.push(held.clone());
        }
        (self.0.len() <= 2).then_some(())
    }

    fn count(&self) -> usize {
        self.0.iter().map(|held| held.layer.numbers.len()).product()
    }

    /// The place among its layer's numbers of what one of the cells holds in a case.
    fn place(&self, held: &Held<'p>, case: usize) -> usize {
        match &self.0[..] {
            [first, second] if first.is_same_as(held) => case / second.layer.numbers.len(),
            _ => case % held.layer.numbers.len(),
        }
    }

    fn value(&self, number: &Number<'p>, case: usize) -> Option<i64> {
        match number {
            Number::Known(known) => Some(*known),
            Number::Held(held) => held.layer.numbers[self.place(held, case)].try_into().ok(),
            Number::Table(table) => {
                let next = |own: usize, held: &Held<'p>| own * held.layer.numbers.len() + self.place(held, case);
                table.results[table.cases.0.iter().fold(0, next)]
            }
            Number::Counted(_) => None,
            Number::Total(total) => total.terms.iter().try_fold(total.constant, |sum, (weight, term)| {
                sum.checked_add(weight.checked_mul(self.value(term, case)?)?)
            }),
        }
    }

    fn results<T>(
        &self,
        first: &Number<'p>,
        second: &Number<'p>,
        function: &dyn Fn(i64, i64) -> Option<T>,
        scope: &mut Scope<'p>,
    ) -> Worked<'p, Vec<Option<T>>> {
        let terms = |number: &Number<'p>| if let Number::Total(total) = number { total.terms.len() } else { 0 };
        scope.take_steps(self.count().saturating_mul(STEPS_FOR_A_RESULT + terms(first) + terms(second)))?;
        Ok((0..self.count()).map(|case| function(self.value(first, case)?, self.value(second, case)?)).collect())
    }

    /// For each case, whether a comparison is true in it.
    pub fn compared(
        &self,
        first: &Number<'p>,
        comparison: Comparison,
        second: &Number<'p>,
        scope: &mut Scope<'p>,
    ) -> Worked<'p, Vec<bool>> {
        let results = self.results(first, second, &|a, b| Some(comparison.holds(a, b)), scope)?;
        Ok(results.into_iter().map(|result| result == Some(true)).collect())
    }

    /// That the cells are in one of the cases that pass.
    pub fn condition(&self, passes: &[bool]) -> Condition<'p> {
        let [first, second] = &self.0[..] else { return holds_one_of(&self.0[0], &|place| passes[place]) };
        let width = second.layer.numbers.len();
        // Either half says it all. With both, each cell's values are pruned by the other's.
        let forwards = supported(first, second, &|row, column| passes[row * width + column]);
        forwards & supported(second, first, &|column, row| passes[row * width + column])
    }

    /// A comparison as a constraint, if it is between two cells of the model.
    pub fn relation(
        &self,
        first: &Number<'p>,
        comparison: Comparison,
        second: &Number<'p>,
        scope: &mut Scope<'p>,
    ) -> Worked<'p, Option<Requirement<'p>>> {
        let [a, b] = &self.0[..] else { return Ok(None) };
        let (Some(a_cell), Some(b_cell)) = (a.in_model(), b.in_model()) else { return Ok(None) };
        let passes = self.compared(first, comparison, second, scope)?;
        let place = |held: &Held<'p>, value: u32| held.layer.numbers.binary_search(&(value as usize)).ok();
        let relation = Relation::new(a.layer.values.values | b.layer.values.values, |x, y| {
            place(a, x).zip(place(b, y)).is_some_and(|(row, column)| passes[row * b.layer.numbers.len() + column])
        });
        Ok(Some(Requirement::on_cells(passes.len() / 2, relation.between(a_cell, b_cell))))
    }
}

/// That a cell holds a number whose place in its layer passes a test.
fn holds_one_of<'p>(held: &Held<'p>, passes: &dyn Fn(usize) -> bool) -> Condition<'p> {
    held.layer.values.is_any(held.cell, |number| held.layer.numbers.binary_search(&number).is_ok_and(passes))
}

/// That whatever one cell holds, the other holds something that goes with it.
fn supported<'p>(one: &Held<'p>, other: &Held<'p>, go_together: &dyn Fn(usize, usize) -> bool) -> Condition<'p> {
    all(one.layer.numbers.iter().enumerate().map(|(place, &number)| {
        one.layer.values.is(one.cell, number).implies(holds_one_of(other, &|partner| go_together(place, partner)))
    }))
}
