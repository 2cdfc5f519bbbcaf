//! From syntax to a tree that can be evaluated. Every slip that does not depend on a puzzle is found here.

mod calls;
mod loops;
mod names;
mod operators;

use super::slip::{Slip, Span};
use super::syntax::{Form, Syntax};
use super::tree::{Fold, Node, Operation};
use super::types::{Sort, Type};
use super::{DEEPEST, LONGEST_TEXT, MOST_NODES};
pub(super) use names::Helper;
use names::{Global, Local};

pub(super) type Checked<T = Typed> = Result<T, Slip>;

pub(super) struct Typed {
    pub node: Node,
    pub of: Type,
}

/// What is done with the value of a formula.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Position {
    /// A rule says that it holds, in every solution.
    Required,
    /// A rule says that it holds if some unknown does.
    Asserted,
    /// It is part of something larger.
    Value,
}

/// What a whole formula is for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum FormulaKind {
    #[default]
    Rule,
    Layer,
    Drawing,
    /// The test of a `relation`, in which `not` also takes a number.
    PairTest,
}

#[derive(Default)]
pub(super) struct Checker {
    pub kind: FormulaKind,
    /// The formulas of the program's globals.
    pub values: Vec<Node>,
    /// How many locals there have been. No two share a place.
    pub places: usize,
    /// The signs that the genre's clues can have.
    pub signs: Vec<String>,
    globals: Vec<Global>,
    /// How many of the last globals are out of sight, since they come after the helper that is being written out.
    hidden_globals: usize,
    locals: Vec<Local>,
    /// Whether what is being checked counts only if some unknown is true.
    is_supposed: bool,
    nodes: usize,
    depth: usize,
    deepest: usize,
}

impl Typed {
    fn new(operation: Operation, span: Span, of: Type) -> Self {
        Self { node: Node { operation, span }, of }
    }

    /// A condition, which is known if all its parts are.
    fn condition(operation: Operation, span: Span, is_known: bool) -> Self {
        Self::new(operation, span, if is_known { Sort::Truth } else { Sort::Condition }.one())
    }

    fn number(operation: Operation, span: Span, is_known: bool) -> Self {
        Self::new(operation, span, if is_known { Sort::Int } else { Sort::Quantity }.one())
    }

    fn into_condition(self) -> Checked {
        if self.of.is(Sort::Condition) {
            return Ok(self);
        }
        let advice = match self.of.sort {
            Sort::Condition | Sort::Truth => "; put it in `all(...)` or `any(...)`",
            _ if self.of.depth > 0 => "",
            Sort::Int | Sort::Quantity | Sort::Symbol => "; compare it with something",
            Sort::Area | Sort::Group => "; ask about a cell of it, as in `area[cell]`",
            _ => "",
        };
        Err(self.node.span.slip(format!("this is {}, where a condition belongs{advice}", self.of)))
    }
}

impl Checker {
    pub fn check(&mut self, syntax: &Syntax, position: Position) -> Checked {
        self.nodes += 1;
        if self.nodes > MOST_NODES {
            let message = format!("with their helpers written out, the formulas have over {MOST_NODES} operations");
            return Err(syntax.span.past_limit(message));
        }
        self.depth += 1;
        self.reach(0, syntax.span)?;
        let typed = self.check_form(syntax, position)?;
        self.depth -= 1;
        if position == Position::Value { Ok(typed) } else { self.assert(typed, position) }
    }

    fn value(&mut self, syntax: &Syntax) -> Checked {
        self.check(syntax, Position::Value)
    }

    fn condition(&mut self, syntax: &Syntax) -> Checked {
        self.value(syntax)?.into_condition()
    }

    /// Notes that the formula goes so many levels deeper than here.
    fn reach(&mut self, levels: usize, span: Span) -> Checked<()> {
        self.deepest = self.deepest.max(self.depth + levels);
        if self.deepest > DEEPEST {
            return Err(span.past_limit(format!("with its names written out, a formula nests at most {DEEPEST} deep")));
        }
        Ok(())
    }

    /// A value, and how many levels it has. A name for it counts as that many.
    fn measured(&mut self, syntax: &Syntax) -> Checked<(Typed, usize)> {
        let deepest = std::mem::replace(&mut self.deepest, self.depth);
        let typed = self.value(syntax)?;
        let levels = self.deepest - self.depth;
        self.deepest = self.deepest.max(deepest);
        Ok((typed, levels))
    }

    /// Checks something that counts only under an unknown, if `is_supposed` or if that was so already.
    fn supposing<T>(&mut self, is_supposed: bool, check: impl FnOnce(&mut Self) -> T) -> T {
        let was_supposed = self.is_supposed;
        self.is_supposed |= is_supposed;
        let checked = check(self);
        self.is_supposed = was_supposed;
        checked
    }

    fn assert(&mut self, typed: Typed, position: Position) -> Checked {
        if matches!(typed.node.operation, Operation::Assertion { .. }) {
            return Ok(typed);
        }
        let is_made_of_drawings = match &typed.node.operation {
            Operation::And(_) | Operation::If(_) | Operation::Sequence(_) | Operation::Truth(true) => true,
            Operation::Loop(each) => each.fold == Fold::Asserted,
            Operation::Call(word, _) => word.result.sort == Sort::Drawing,
            _ => false,
        };
        if self.kind == FormulaKind::Drawing && !is_made_of_drawings {
            return Err(typed.node.span.slip("this draws nothing; write `if CONDITION: DRAWING`"));
        }
        let Typed { node, of } = typed.into_condition()?;
        let span = node.span;
        let is_required = position == Position::Required;
        Ok(Typed::new(Operation::Assertion { condition: Box::new(node), is_required }, span, of))
    }

    fn check_form(&mut self, syntax: &Syntax, position: Position) -> Checked {
        let span = syntax.span;
        match &syntax.form {
            &Form::Int(number) => Ok(Typed::number(Operation::Int(number), span, true)),
            Form::Text(text) if text.len() > LONGEST_TEXT => {
                Err(span.past_limit(format!("a text has at most {LONGEST_TEXT} bytes")))
            }
            Form::Text(text) => Ok(Typed::new(Operation::Text(text.clone()), span, Sort::Text.one())),
            Form::Name(name) => self.name(name, position),
            Form::List(items) => self.list(items, span),
            Form::Comprehension(item, clauses) => self.comprehension(item, clauses, span),
            Form::Call(name, arguments) => self.call(name, arguments, span, position),
            Form::Not(operand) => self.not(operand, span),
            Form::Negative(operand) => self.negative(operand, span),
            Form::And(operands) => self.and(operands, span, position),
            Form::Or(operands) => self.or(operands, span),
            Form::Arithmetic(first, rest) => self.arithmetic(first, rest),
            Form::Comparison(first, rest) => self.comparison(first, rest, span, position),
            Form::In(operands) => self.within(operands, span),
            Form::If(branch, otherwise) => self.choice(branch, otherwise.as_deref(), span, position),
            Form::For(clauses, body) => self.for_all(clauses, body, span, position),
            Form::Let(..) => Err(span.slip("nothing comes after this `let`")),
            Form::Block(statements) => self.block(statements, span, position),
        }
    }

    fn list(&mut self, items: &[Syntax], span: Span) -> Checked {
        let mut nodes = Vec::new();
        let mut of = Sort::Nothing.one();
        for item in items {
            let item = self.value(item)?;
            let unlike = || item.node.span.slip(format!("this is {}, in a list that starts with {of}", item.of));
            of = of.join(item.of).ok_or_else(unlike)?;
            nodes.push(item.node);
        }
        Ok(Typed::new(Operation::List(nodes), span, of.list()))
    }

    /// Some `let`s and then one value; or conditions, with `let`s among them, that all hold.
    fn block(&mut self, statements: &[Syntax], span: Span, position: Position) -> Checked {
        let locals = self.locals.len();
        let is_one_value = statements.iter().rev().skip(1).all(|statement| matches!(statement.form, Form::Let(..)));
        let mut nodes = Vec::new();
        let mut of = Sort::Truth.one();
        for (place, statement) in statements.iter().enumerate() {
            if let Form::Let(pattern, value) = &statement.form
                && place + 1 < statements.len()
            {
                let (value, levels) = self.measured(value)?;
                let places = self.bind(pattern, value.of, levels)?;
                nodes.push(Node { operation: Operation::Bind(places, Box::new(value.node)), span: statement.span });
                continue;
            }
            let typed = self.check(statement, position)?;
            let typed = if is_one_value { typed } else { typed.into_condition()? };
            if is_one_value || !typed.of.is_known() {
                of = typed.of;
            }
            nodes.push(typed.node);
        }
        self.locals.truncate(locals);
        Ok(match nodes.len() {
            1 => Typed { node: nodes.remove(0), of },
            _ if is_one_value => Typed::new(Operation::Sequence(nodes), span, of),
            _ => Typed::new(Operation::And(nodes), span, of),
        })
    }

    fn choice(&mut self, branch: &[Syntax; 2], otherwise: Option<&Syntax>, span: Span, position: Position) -> Checked {
        let test = self.condition(&branch[0])?;
        let is_known = test.of.is_known();
        let position = if is_known { position } else { position.supposed() };
        let mut check = |syntax| self.supposing(!is_known, |checker| checker.check(syntax, position));
        let first = check(&branch[1])?;
        let (first, second) = match otherwise {
            Some(otherwise) => (first, check(otherwise)?),
            None => (first.into_condition()?, Typed::condition(Operation::Truth(true), span, true)),
        };
        let unlike = || second.node.span.slip(format!("this is {}, and the other branch is {}", second.of, first.of));
        let of = match first.of.join(second.of).ok_or_else(unlike)? {
            of if is_known => of,
            of if of.is(Sort::Condition) => Sort::Condition.one(),
            of if of.is(Sort::Quantity) => Sort::Quantity.one(),
            of => {
                let message = format!("this depends on the solution, so it can choose a number but not {of}");
                return Err(test.node.span.slip(message));
            }
        };
        Ok(Typed::new(Operation::If(Box::new([test.node, first.node, second.node])), span, of))
    }
}

impl Position {
    /// That of something which counts only if an unknown is true.
    fn supposed(self) -> Self {
        if self == Self::Required { Self::Asserted } else { self }
    }
}
