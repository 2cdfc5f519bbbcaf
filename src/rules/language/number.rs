//! Arithmetic on numbers that may depend on the solution.
//!
//! What a cell holds is kept apart from other unknowns for as long as it can be. Anything that is said of one or two
//! cells is then [tabulated](super::table), and a sum of cells that is required becomes a [`Sum`]. Both prune far more
//! than a [`Quantity`] does, which is what everything else comes to.

use std::rc::Rc;

use super::scope::{Cause, Scope, Stop, Worked};
use super::syntax::Operator;
use super::table::{Cases, Table};
use super::value::Layer;
use crate::constraints::{Comparison, Sum};
use crate::engine::Cell;
use crate::rules::formula::GREATEST;
use crate::rules::{Condition, Quantity, Requirement};

/// A term that is kept costs this many steps, which bounds the memory that sums take.
const STEPS_FOR_A_TERM: usize = 16;

#[derive(Clone)]
pub(super) enum Number<'p> {
    Known(i64),
    Held(Held<'p>),
    Table(Rc<Table<'p>>),
    Counted(Quantity<'p>),
    Total(Rc<Total<'p>>),
}

/// What a layer has in a cell of the grid.
#[derive(Clone)]
pub(super) struct Held<'p> {
    pub layer: Rc<Layer<'p>>,
    pub cell: Cell,
}

/// A constant, and numbers with their weights. None of those is known, or is a total itself.
#[derive(Default)]
pub(super) struct Total<'p> {
    pub constant: i64,
    pub terms: Vec<(i64, Number<'p>)>,
}

impl<'p> Total<'p> {
    #[inline]
    pub fn add(&mut self, weight: i64, number: Number<'p>, scope: &mut Scope<'p>) -> Worked<'p, ()> {
        match number {
            Number::Known(known) => {
                let sum = i128::from(self.constant) + i128::from(weight) * i128::from(known);
                self.constant = sum.try_into().map_err(|_| Stop::too_large())?;
            }
            Number::Total(total) => self.add_total(weight, &total, scope)?,
            _ if weight == 0 => {}
            term => {
                scope.take_steps(STEPS_FOR_A_TERM)?;
                self.terms.push((weight, term));
            }
        }
        Ok(())
    }

    fn add_total(&mut self, weight: i64, total: &Self, scope: &mut Scope<'p>) -> Worked<'p, ()> {
        for (own, term) in &total.terms {
            self.add(own.checked_mul(weight).ok_or_else(Stop::too_large)?, term.clone(), scope)?;
        }
        self.add(weight, Number::Known(total.constant), scope)
    }

    #[inline]
    pub fn finish(mut self) -> Number<'p> {
        match (self.constant, &self.terms[..]) {
            (constant, []) => Number::Known(constant),
            (0, [(1, _)]) => self.terms.remove(0).1,
            _ => Number::Total(Rc::new(self)),
        }
    }

    fn quantity(&self, scope: &mut Scope<'p>) -> Worked<'p, Quantity<'p>> {
        let mut parts = vec![within_bounds(Quantity::signed(self.constant))?];
        for (weight, term) in &self.terms {
            parts.push(within_bounds(term.quantity(scope)?.scaled(*weight))?);
        }
        within_bounds(parts.into_iter().sum())
    }

    /// The constraint that compares it with 0, if its terms are all cells.
    fn as_sum(&self, comparison: Comparison) -> Option<Sum> {
        let term = |(weight, term): &(i64, Number<'p>)| match term {
            Number::Held(held) => Some((held.in_model()?, i32::try_from(*weight).ok()?)),
            _ => None,
        };
        let terms: Vec<(Cell, i32)> = self.terms.iter().map(term).collect::<Option<_>>()?;
        Some(Sum::weighted(terms, comparison, self.constant.checked_neg()?))
    }
}

/// A [`Quantity`] is silently clamped to [`GREATEST`], so one that reaches it is refused.
fn within_bounds(quantity: Quantity<'_>) -> Worked<'_, Quantity<'_>> {
    let (least, most) = quantity.bounds();
    if -GREATEST < least && most < GREATEST && most - least < GREATEST { Ok(quantity) } else { Err(Stop::too_large()) }
}

impl<'p> Held<'p> {
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.cell == other.cell && Rc::ptr_eq(&self.layer, &other.layer)
    }

    /// Its cell of the model, unless its layer has numbers too great for one.
    pub fn in_model(&self) -> Option<Cell> {
        self.layer.values.scale.is_none().then(|| self.layer.values.cell(self.cell))
    }

    fn is(&self, number: i64) -> Condition<'p> {
        usize::try_from(number).map_or(false.into(), |number| self.layer.values.is(self.cell, number))
    }
}

impl<'p> Number<'p> {
    pub fn quantity(&self, scope: &mut Scope<'p>) -> Worked<'p, Quantity<'p>> {
        match self {
            Self::Known(number) => Ok(Quantity::signed(*number)),
            Self::Held(held) => {
                scope.take_steps(held.layer.numbers.len())?;
                Ok(held.layer.values.at(held.cell))
            }
            Self::Table(table) => within_bounds(table.quantity(scope)?),
            Self::Counted(quantity) => Ok(*quantity),
            Self::Total(total) => total.quantity(scope),
        }
    }

    pub fn apply(self, operator: Operator, other: Self, scope: &mut Scope<'p>) -> Worked<'p, Self> {
        match (operator, self, other) {
            (Operator::Plus, a, b) => Self::weighted([(1, a), (1, b)], scope),
            (Operator::Minus, a, b) => Self::weighted([(1, a), (-1, b)], scope),
            (Operator::Times, Self::Known(weight), other) | (Operator::Times, other, Self::Known(weight)) => {
                Self::weighted([(weight, other)], scope)
            }
            (Operator::Times, a, b) => a.times(&b, scope),
            (_, _, Self::Known(0)) => Err(Cause::Undefined("this divides by 0").into()),
            (Operator::Quotient, a, b) => a.divided(&b, i64::checked_div_euclid, scope),
            (Operator::Remainder, a, b) => a.divided(&b, i64::checked_rem_euclid, scope),
        }
    }

    fn weighted<const N: usize>(terms: [(i64, Self); N], scope: &mut Scope<'p>) -> Worked<'p, Self> {
        let mut total = Total::default();
        for (weight, term) in terms {
            total.add(weight, term, scope)?;
        }
        Ok(total.finish())
    }

    fn times(&self, other: &Self, scope: &mut Scope<'p>) -> Worked<'p, Self> {
        if let Some(product) = Table::of(self, other, &i64::checked_mul, scope)? {
            return Ok(product);
        }
        let mut factors = [self.quantity(scope)?, other.quantity(scope)?];
        let [first, second] = factors.map(Quantity::bounds).map(|(least, most)| least.abs().max(most.abs()));
        if first.checked_mul(second).is_none_or(|product| product >= GREATEST / 4) {
            return Err(Stop::too_large());
        }
        if first > second {
            factors.reverse();
        }
        Ok(Self::Counted(factors[0].times(factors[1])))
    }

    fn divided(&self, divisor: &Self, divide: fn(i64, i64) -> Option<i64>, scope: &mut Scope<'p>) -> Worked<'p, Self> {
        if let Self::Known(divisor) = *divisor {
            return self.map(&|number| divide(number, divisor), scope);
        }
        let quotient = Table::of(self, divisor, &divide, scope)?;
        quotient.ok_or_else(|| Stop::input("an unknown can divide only where all is made of what two cells hold"))
    }

    /// Any function of it, which gives `None` if its result would be too large.
    pub fn map(&self, function: &dyn Fn(i64) -> Option<i64>, scope: &mut Scope<'p>) -> Worked<'p, Self> {
        if let Self::Known(number) = *self {
            return function(number).map(Self::Known).ok_or_else(Stop::too_large);
        }
        if let Some(table) = Table::of(self, &Self::Known(0), &|number, _| function(number), scope)? {
            return Ok(table);
        }
        let quantity = self.quantity(scope)?;
        let (least, most) = quantity.bounds();
        scope.take_steps(usize::try_from(most - least).unwrap_or(usize::MAX).saturating_pow(2) / 4)?;
        Ok(Self::Counted(within_bounds(quantity.map(|number| function(number).unwrap_or(i64::MAX)))?))
    }

    /// The greater of the two, or with `i64::min` the less.
    pub fn extreme(self, other: Self, pick: fn(i64, i64) -> i64, scope: &mut Scope<'p>) -> Worked<'p, Self> {
        if let Some(table) = Table::of(&self, &other, &|a, b| Some(pick(a, b)), scope)? {
            return Ok(table);
        }
        let lead = Self::weighted([(1, self), (-1, other.clone())], scope)?.map(&|lead| Some(pick(lead, 0)), scope)?;
        Self::weighted([(1, other), (1, lead)], scope)
    }

    /// Itself if a condition is true, and otherwise 0.
    pub fn when(self, condition: Condition<'p>, scope: &mut Scope<'p>) -> Worked<'p, Self> {
        Ok(match condition.known() {
            Some(true) => self,
            Some(false) => Self::Known(0),
            None => Self::Counted(within_bounds(self.quantity(scope)?)?.when(condition)),
        })
    }

    pub fn compare(&self, comparison: Comparison, other: &Self, scope: &mut Scope<'p>) -> Worked<'p, Condition<'p>> {
        use Comparison::{Equal, NotEqual};
        match (self, comparison, other) {
            (Self::Known(a), _, Self::Known(b)) => return Ok(comparison.holds(a, b).into()),
            (Self::Held(held), Equal | NotEqual, &Self::Known(number))
            | (&Self::Known(number), Equal | NotEqual, Self::Held(held)) => {
                return Ok(if comparison == Equal { held.is(number) } else { !held.is(number) });
            }
            _ => {}
        }
        if let Some(cases) = Cases::of(self, other) {
            return Ok(cases.condition(&cases.compared(self, comparison, other, scope)?));
        }
        let a = self.quantity(scope)?;
        let b = other.quantity(scope)?;
        Ok(match comparison {
            Equal => a.is(b),
            NotEqual => !a.is(b),
            Comparison::AtMost => a.at_most(b),
            Comparison::AtLeast => a.at_least(b),
            Comparison::Less => !a.at_least(b),
            _ => !a.at_most(b),
        })
    }

    /// A constraint for a comparison that must hold, if there is one that does better than its condition.
    pub fn constraint(
        &self,
        comparison: Comparison,
        other: &Self,
        scope: &mut Scope<'p>,
    ) -> Worked<'p, Option<Requirement<'p>>> {
        if let (Self::Held(a), Comparison::NotEqual, Self::Held(b)) = (self, comparison, other)
            && Rc::ptr_eq(&a.layer, &b.layer)
            && a.cell != b.cell
        {
            return Ok(Some(a.layer.values.distinct(&[a.cell, b.cell])));
        }
        if let Some(cases) = Cases::of(self, other) {
            return cases.relation(self, comparison, other, scope);
        }
        if !matches!(self, Self::Total(_)) && !matches!(other, Self::Total(_)) {
            return Ok(None);
        }
        let mut difference = Total::default();
        difference.add(1, self.clone(), scope)?;
        difference.add(-1, other.clone(), scope)?;
        Ok(difference.as_sum(comparison).map(|sum| Requirement::on_cells(difference.terms.len(), sum)))
    }
}
