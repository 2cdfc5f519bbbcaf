//! Logic, arithmetic and comparisons. On anything but conditions and numbers, an operator is a word of the vocabulary.

use super::{Checked, Checker, FormulaKind, Position, Typed};
use crate::constraints::Comparison;
use crate::rules::language::slip::Span;
use crate::rules::language::syntax::{Operator, Syntax};
use crate::rules::language::tree::{Node, Operation};
use crate::rules::language::types::{Sort, Type};

impl Checker {
    pub(super) fn not(&mut self, operand: &Syntax, span: Span) -> Checked {
        let operand = self.supposing(true, |checker| checker.value(operand))?;
        if operand.of.serves_as(Sort::Area.one()) {
            return self.word("not", vec![operand], span, Position::Value);
        }
        if self.kind == FormulaKind::PairTest && operand.of == Sort::Int.one() {
            let rest = vec![(Comparison::Equal, Node { operation: Operation::Int(0), span })];
            let is_zero = Operation::Comparison { first: Box::new(operand.node), rest, is_required: false };
            return Ok(Typed::number(is_zero, span, true));
        }
        let Typed { node, of } = operand.into_condition()?;
        Ok(Typed::new(Operation::Not(Box::new(node)), span, of))
    }

    pub(super) fn negative(&mut self, operand: &Syntax, span: Span) -> Checked {
        let operand = self.value(operand)?;
        if !operand.of.is(Sort::Quantity) {
            return self.word("-", vec![operand], span, Position::Value);
        }
        let zero = Box::new(Node { operation: Operation::Int(0), span });
        let is_known = operand.of.is_known();
        Ok(Typed::number(Operation::Arithmetic(zero, vec![(Operator::Minus, operand.node)]), span, is_known))
    }

    pub(super) fn and(&mut self, operands: &[Syntax], span: Span, position: Position) -> Checked {
        let operands = operands.iter().map(|operand| self.check(operand, position)).collect::<Checked<_>>()?;
        self.join("and", operands, span, Operation::And)
    }

    pub(super) fn or(&mut self, operands: &[Syntax], span: Span) -> Checked {
        let operands =
            self.supposing(true, |checker| operands.iter().map(|it| checker.value(it)).collect::<Checked<_>>());
        self.join("or", operands?, span, Operation::Or)
    }

    fn join(&mut self, sign: &str, mut operands: Vec<Typed>, span: Span, join: fn(Vec<Node>) -> Operation) -> Checked {
        if operands[0].of.serves_as(Sort::Area.one()) {
            self.reach(operands.len() + self.deepest - self.depth, span)?;
            let first = operands.remove(0);
            let mut rest = operands.into_iter();
            return rest.try_fold(first, |area, next| self.word(sign, vec![area, next], span, Position::Value));
        }
        let is_known = operands.iter().all(|operand| operand.of.is_known());
        let nodes = operands.into_iter().map(|operand| Ok(operand.into_condition()?.node));
        Ok(Typed::condition(join(nodes.collect::<Checked<_>>()?), span, is_known))
    }

    pub(super) fn arithmetic(&mut self, first: &Syntax, rest: &[(Operator, Syntax)]) -> Checked {
        let (mut result, mut levels) = self.measured(first)?;
        let mut is_chain = false;
        for (operator, operand) in rest {
            let span = first.span.to(operand.span);
            let (operand, own_levels) = self.measured(operand)?;
            let is_numeric = result.of.is(Sort::Quantity) && operand.of.is(Sort::Quantity);
            let is_known = result.of.is_known() && operand.of.is_known();
            let is_flat = is_numeric && (is_known || matches!(operator, Operator::Plus | Operator::Minus));
            levels = levels.max(own_levels) + usize::from(!is_flat);
            self.reach(levels, span)?;
            result = match result.node.operation {
                Operation::Arithmetic(first, mut rest) if is_numeric && is_chain => {
                    rest.push((*operator, operand.node));
                    Typed::number(Operation::Arithmetic(first, rest), span, is_known)
                }
                _ if is_numeric => {
                    let chain = Operation::Arithmetic(Box::new(result.node), vec![(*operator, operand.node)]);
                    Typed::number(chain, span, is_known)
                }
                _ => self.operate(*operator, [result, operand], span)?,
            };
            is_chain = is_numeric;
        }
        Ok(result)
    }

    fn operate(&mut self, operator: Operator, operands: [Typed; 2], span: Span) -> Checked {
        let has_number = operands.iter().any(|operand| operand.of.is(Sort::Quantity));
        match operands.iter().find(|operand| operand.of == Sort::Clue.one()) {
            Some(clue) if has_number => Err(clue.node.span.slip(CLUE_FOR_NUMBER)),
            _ => self.word(operator.sign(), operands.into(), span, Position::Value),
        }
    }

    pub(super) fn comparison(
        &mut self,
        first: &Syntax,
        rest: &[(Comparison, Syntax)],
        span: Span,
        position: Position,
    ) -> Checked {
        let first = self.value(first)?;
        let mut left = (first.of, first.node.span);
        let mut is_known = first.of.is_known();
        let mut nodes = Vec::new();
        for (comparison, operand) in rest {
            let Typed { node, of } = self.value(operand)?;
            let is_ordering = !matches!(comparison, Comparison::Equal | Comparison::NotEqual);
            check_comparable(left, (of, node.span), is_ordering)?;
            self.check_sign(&first.node, &node)?;
            left = (of, node.span);
            is_known &= of.is_known();
            nodes.push((*comparison, node));
        }
        let is_required = position == Position::Required;
        let operation = Operation::Comparison { first: Box::new(first.node), rest: nodes, is_required };
        Ok(Typed::condition(operation, span, is_known))
    }

    pub(super) fn within(&mut self, [item, whole]: &[Syntax; 2], span: Span) -> Checked {
        let item = self.value(item)?;
        let whole = self.value(whole)?;
        let Some(listed) = whole.of.item() else {
            return self.word("in", vec![item, whole], span, Position::Value);
        };
        check_comparable((item.of, item.node.span), (listed, whole.node.span), false)?;
        self.check_sign(&item.node, &whole.node)?;
        let is_known = item.of.is_known() && listed.is_known();
        Ok(Typed::condition(Operation::In(Box::new([item.node, whole.node])), span, is_known))
    }

    /// A test for a sign that no clue can have is a slip, which would otherwise just never pass.
    fn check_sign(&self, asked: &Node, written: &Node) -> Checked<()> {
        match (&asked.operation, &written.operation) {
            (Operation::Call(word, _), Operation::Text(sign)) if word.name == "sign" && !self.signs.contains(sign) => {
                Err(written
                    .span
                    .slip("no clue of this genre has this sign; the `forms` of its key say which there are"))
            }
            (_, Operation::List(items)) => items.iter().try_for_each(|item| self.check_sign(asked, item)),
            _ => Ok(()),
        }
    }
}

const CLUE_FOR_NUMBER: &str = "this is a clue, where a number belongs; write `.number` after it";

fn check_comparable(left: (Type, Span), right: (Type, Span), is_ordering: bool) -> Checked<()> {
    let is_symbol_with_text =
        |symbol: Type, text: Type| symbol.sort == Sort::Symbol && text == Type { sort: Sort::Text, ..symbol };
    let can_compare = match left.0.join(right.0) {
        Some(both) if is_ordering => both.is(Sort::Quantity) || both.is(Sort::Cell),
        Some(both) => {
            both.is_known() || matches!(both.sort, Sort::Condition | Sort::Quantity | Sort::Symbol | Sort::Area)
        }
        None => !is_ordering && (is_symbol_with_text(left.0, right.0) || is_symbol_with_text(right.0, left.0)),
    };
    if can_compare {
        return Ok(());
    }
    for ((own, span), (other, _)) in [(left, right), (right, left)] {
        if own == Sort::Clue.one() && other.is(Sort::Quantity) {
            return Err(span.slip(CLUE_FOR_NUMBER));
        }
    }
    Err(left.1.to(right.1).slip(format!("{} cannot be compared with {} in this way", left.0, right.0)))
}
