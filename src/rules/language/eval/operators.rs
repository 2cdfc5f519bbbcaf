//! Logic, arithmetic and comparisons.

use smallvec::SmallVec;

use super::Evaluator;
use crate::constraints::Comparison;
use crate::definition::Purpose;
use crate::rules::language::number::{Held, Number, Total};
use crate::rules::language::scope::{Cause, Scope, Stop, Worked};
use crate::rules::language::syntax::Operator;
use crate::rules::language::tree::{Node, Operation};
use crate::rules::language::value::Value;
use crate::rules::{Condition, all, any};

impl<'p> Evaluator<'p> {
    /// That all of some conditions are true, or that all are false. It stops at one that is known not to be.
    pub(super) fn all_are(&mut self, truth: bool, operands: &'p [Node]) -> Worked<'p, Condition<'p>> {
        self.scope.take_steps(operands.len())?;
        let mut open = SmallVec::<[Condition<'p>; 4]>::new();
        for operand in operands {
            let condition = self.condition(operand)?;
            let condition = if truth { condition } else { !condition };
            match condition.known() {
                Some(true) => {}
                Some(false) if !self.is_eager => return Ok(condition),
                _ => open.push(condition),
            }
        }
        Ok(match open[..] {
            [] => true.into(),
            [only] => only,
            _ => all(open),
        })
    }

    pub(super) fn choice(&mut self, [test, first, second]: &'p [Node; 3]) -> Worked<'p, Value<'p>> {
        let test = self.condition(test)?;
        if let Some(truth) = test.known() {
            return self.value(if truth { first } else { second });
        }
        let first = self.value_if(test, first)?;
        let second = self.value_if(!test, second)?;
        if let (Value::Condition(first), Value::Condition(second)) = (&first, &second) {
            return Ok(Value::Condition(test.implies(*first) & (test | *second)));
        }
        let scope = &mut self.scope;
        let number = match (first.number()?, second.number()?) {
            (first @ Number::Known(_), second @ Number::Known(_)) => {
                let lead = first.apply(Operator::Minus, second.clone(), scope)?;
                lead.when(test, scope)?.apply(Operator::Plus, second, scope)
            }
            (first, second) => first.when(test, scope)?.apply(Operator::Plus, second.when(!test, scope)?, scope),
        };
        number.map(Value::Number)
    }

    /// The value of something that counts only if a condition is true. What it draws shows only then.
    #[inline]
    pub(super) fn value_if(&mut self, condition: Condition<'p>, node: &'p Node) -> Worked<'p, Value<'p>> {
        if !self.is_drawing {
            return self.value(node);
        }
        let outer = self.scope.shown_if;
        self.scope.shown_if = outer & condition;
        let value = self.value(node);
        self.scope.shown_if = outer;
        value
    }

    pub(super) fn arithmetic(&mut self, first: &'p Node, rest: &'p [(Operator, Node)]) -> Worked<'p, Number<'p>> {
        self.scope.take_steps(rest.len())?;
        let mut total = Total::default();
        total.add(1, self.value(first)?.number()?, &mut self.scope)?;
        for (operator, operand) in rest {
            let operand = self.value(operand)?.number()?;
            match operator {
                Operator::Plus => total.add(1, operand, &mut self.scope)?,
                Operator::Minus => total.add(-1, operand, &mut self.scope)?,
                _ => {
                    let result = std::mem::take(&mut total).finish().apply(*operator, operand, &mut self.scope)?;
                    total.add(1, result, &mut self.scope)?;
                }
            }
        }
        Ok(total.finish())
    }

    pub(super) fn comparison(
        &mut self,
        first: &'p Node,
        rest: &'p [(Comparison, Node)],
        is_required: bool,
    ) -> Worked<'p, Condition<'p>> {
        let mut left = self.value(first)?;
        let mut holds = Condition::from(true);
        for (comparison, operand) in rest {
            let right = match self.value(operand) {
                Err(stop) if is_required && *comparison == Comparison::Equal => {
                    self.note_open_clue(&left, operand, &stop)?;
                    return Err(stop);
                }
                right => right?,
            };
            self.scope.take_steps(1)?;
            if is_required
                && let (Value::Number(a), Value::Number(b)) = (&left, &right)
                && let Some(constraint) = a.constraint(*comparison, b, &mut self.scope)?
            {
                constraint.add_to(self.scope.puzzle);
            } else {
                let next = compare(&left, *comparison, &right, &mut self.scope)?;
                holds = if holds.known() == Some(true) { next } else { holds & next };
            }
            left = right;
        }
        Ok(holds)
    }

    /// Tells a draft what a `?` stands for, if a stop came from `quantity == clue.number`.
    fn note_open_clue(&mut self, left: &Value<'p>, right: &Node, stop: &Stop<'p>) -> Worked<'p, ()> {
        if self.scope.puzzle.purpose == Purpose::Drafting
            && let (Value::Number(number), &Cause::NoNumber(clue)) = (left, stop.cause())
            && matches!(&right.operation, Operation::Call(word, _) if word.name == "number")
        {
            _ = number.quantity(&mut self.scope)?.matches(clue);
        }
        Ok(())
    }

    pub(super) fn within(&mut self, [item, list]: &'p [Node; 2]) -> Worked<'p, Condition<'p>> {
        let item = self.value(item)?;
        let list = self.value(list)?.list()?;
        if let (Ok(cell), Some(cells)) = (item.cell(), list.as_cells()) {
            self.scope.take_steps(cells.len() / 8)?;
            return Ok(cells.contains(&cell).into());
        }
        let mut open = Vec::new();
        for listed in list.iter() {
            let is_equal = item.equals(&listed, &mut self.scope)?;
            match is_equal.known() {
                Some(true) => return Ok(is_equal),
                Some(false) => {}
                None => open.push(is_equal),
            }
        }
        Ok(any(open))
    }
}

fn compare<'p>(
    a: &Value<'p>,
    comparison: Comparison,
    b: &Value<'p>,
    scope: &mut Scope<'p>,
) -> Worked<'p, Condition<'p>> {
    match (a, comparison, b) {
        (Value::Number(a), _, Value::Number(b)) => a.compare(comparison, b, scope),
        (_, Comparison::Equal, _) => a.equals(b, scope),
        (_, Comparison::NotEqual, _) => Ok(!a.equals(b, scope)?),
        (Value::Cell(_) | Value::Clue(_), ..) => Ok(comparison.holds(a.cell()?, b.cell()?).into()),
        _ => a.clone().number()?.compare(comparison, &b.clone().number()?, scope),
    }
}

impl<'p> Value<'p> {
    pub(in crate::rules::language) fn equals(&self, other: &Self, scope: &mut Scope<'p>) -> Worked<'p, Condition<'p>> {
        scope.take_steps(1)?;
        Ok(match (self, other) {
            (missing @ Self::NoNumber(_), _) | (_, missing @ Self::NoNumber(_)) => return Err(missing.misfit()),
            (Self::Condition(a), Self::Condition(b)) => a.iff(*b),
            (Self::Text(a), Self::Text(b)) => (**a == **b).into(),
            (Self::Step(a), Self::Step(b)) => (a == b).into(),
            (Self::Clue(a), Self::Clue(b)) => std::ptr::eq(*a, *b).into(),
            (Self::Cell(_) | Self::Clue(_), _) => (self.cell()? == other.cell()?).into(),
            (Self::Number(symbol), Self::Text(text)) | (Self::Text(text), Self::Number(symbol)) => match symbol {
                Number::Held(Held { layer, cell }) => layer.values.is(*cell, layer.value_of(text)?),
                // A block, or a cell beyond the rim, is empty.
                _ => (&**text == ".").into(),
            },
            (Self::List(a), Self::List(b)) if a.len() != b.len() => false.into(),
            (Self::List(a), Self::List(b)) => {
                let items = a.iter().zip(b.iter()).map(|(a, b)| a.equals(&b, scope));
                all(items.collect::<Worked<'p, Vec<_>>>()?)
            }
            (Self::Area(_) | Self::Group(_), _) => {
                scope.sweep()?;
                let a = self.area(scope)?;
                let b = other.area(scope)?;
                all(scope.puzzle.grid().cells().map(|cell| a.at(cell).iff(b.at(cell))))
            }
            (Self::Number(_) | Self::Condition(_), _) => {
                self.clone().number()?.compare(Comparison::Equal, &other.clone().number()?, scope)?
            }
            _ => return Err(Stop::mistyped()),
        })
    }
}
