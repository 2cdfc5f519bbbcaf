//! Evaluating a program's formulas for one puzzle.

mod loops;
mod operators;
mod posting;

use smallvec::SmallVec;

use super::list::{Items, List};
use super::scope::{Cause, Scope, Stop, Worked};
use super::slip::Span;
use super::tree::{KeyValue, Node, Operation, Places, Program, Rule};
use super::value::{Text, Value};
use super::vocabulary::Word;
use crate::clues::Clue;
use crate::rules::{Condition, Puzzle};

pub(super) struct Evaluator<'p> {
    program: &'p Program,
    pub scope: Scope<'p>,
    globals: Vec<Option<Value<'p>>>,
    locals: Vec<Value<'p>>,
    /// The items that the loops round an assertion are at.
    subjects: Vec<Value<'p>>,
    /// The rule that is being stated.
    rule: Option<&'p Rule>,
    pub is_drawing: bool,
    /// Whether `and` and `or` evaluate all their operands.
    pub is_eager: bool,
}

impl<'p> Evaluator<'p> {
    pub fn new(program: &'p Program, puzzle: &'p Puzzle) -> Self {
        Self {
            program,
            scope: Scope::new(puzzle),
            globals: vec![None; program.values.len()],
            locals: vec![false.into(); program.places],
            subjects: Vec::new(),
            rule: None,
            is_drawing: false,
            is_eager: false,
        }
    }

    pub fn set_global(&mut self, place: usize, value: Value<'p>) {
        self.globals[place] = Some(value);
    }

    /// The commonest nodes are read here, and cost no step of their own.
    #[inline]
    pub fn value(&mut self, node: &'p Node) -> Worked<'p, Value<'p>> {
        match node.operation {
            Operation::Local(place) => Ok(self.locals[place].clone()),
            Operation::Global(place) if let Some(value) = &self.globals[place] => Ok(value.clone()),
            Operation::Int(number) => Ok(number.into()),
            _ => self.operate(node).map_err(|stop| stop.at(node.span)),
        }
    }

    #[inline]
    pub fn condition(&mut self, node: &'p Node) -> Worked<'p, Condition<'p>> {
        self.value(node)?.condition()
    }

    fn operate(&mut self, node: &'p Node) -> Worked<'p, Value<'p>> {
        self.scope.take_steps(1)?;
        match &node.operation {
            &Operation::Truth(truth) => Ok(truth.into()),
            &Operation::Int(number) => Ok(number.into()),
            Operation::Text(text) => Ok(Value::Text(Text::Written(text))),
            Operation::Cell(name) => Ok(Value::Cell(self.scope.puzzle.frame().parse_cell(name)?)),
            &Operation::Local(place) => Ok(self.locals[place].clone()),
            &Operation::Global(place) => self.global(place),
            Operation::Given => Err(Stop::mistyped()),
            Operation::Key(key) => self.key(key),
            Operation::Bind(places, value) => self.bind_lazily(places, value).map(|()| true.into()),
            Operation::Sequence(nodes) => nodes.iter().try_fold(true.into(), |_, node| self.value(node)),
            Operation::Call(word, arguments) => self.call(word, arguments),
            Operation::List(nodes) => self.list(nodes),
            Operation::Not(operand) => Ok(Value::Condition(!self.condition(operand)?)),
            Operation::And(operands) => self.all_are(true, operands).map(Value::Condition),
            Operation::Or(operands) => self.all_are(false, operands).map(|none| Value::Condition(!none)),
            Operation::If(nodes) => self.choice(nodes),
            Operation::Arithmetic(first, rest) => self.arithmetic(first, rest).map(Value::Number),
            Operation::Comparison { first, rest, is_required } => {
                self.comparison(first, rest, *is_required).map(Value::Condition)
            }
            Operation::In(operands) => self.within(operands).map(Value::Condition),
            Operation::Loop(each) => self.run_loop(each),
            Operation::Assertion { condition, is_required } => self.assertion(condition, *is_required),
        }
    }

    pub fn global(&mut self, place: usize) -> Worked<'p, Value<'p>> {
        if let Some(value) = &self.globals[place] {
            return Ok(value.clone());
        }
        // It belongs to no clue, so it cannot be left out for a `?`.
        let clue = self.scope.clue.take();
        let value = self.value(&self.program.values[place]).map_err(|stop| self.as_error(stop))?;
        self.scope.clue = clue;
        Ok(self.globals[place].insert(value).clone())
    }

    /// Turns a stop for a clue with no number into an error, where that cannot be passed over.
    pub fn as_error(&self, stop: Stop<'p>) -> Stop<'p> {
        let Cause::NoNumber(clue) = stop.cause() else { return stop };
        let label = self.scope.puzzle.sheet.label(clue);
        let error = Stop::input(format!(
            "{label} lacks a number or an arrow; ask first whether it `has_number` or `has_arrow`"
        ));
        error.at(stop.span().unwrap_or_default())
    }

    fn key(&mut self, key: &'p KeyValue) -> Worked<'p, Value<'p>> {
        let puzzle = self.scope.puzzle;
        let scope = &mut self.scope;
        let int = |&number: &usize| Value::from(number as i64);
        let list = match key {
            KeyValue::Number(name) => return Ok(int(&puzzle.number(name))),
            KeyValue::Flag(name) => return Ok(puzzle.flag(name).into()),
            KeyValue::Clues(name) => List::of(without_plain_blocks(puzzle.clues_of(name)), scope),
            KeyValue::OutsideClues => List::of(without_plain_blocks(puzzle.outside_clues()), scope),
            KeyValue::Numbers(name) => List::of(puzzle.list(name).iter().map(int), scope),
            KeyValue::Pairs(name) => {
                let pairs = puzzle.list(name).chunks(2).map(|pair| List::of(pair.iter().map(int), scope));
                List::of_lists(pairs.collect::<Worked<'p, _>>()?, scope)
            }
            KeyValue::Rooms => List::of_groups(puzzle.rooms().iter(), scope),
            KeyValue::Borders => List::of_groups(puzzle.borders().iter().map(|&(a, b)| [a, b]), scope),
        };
        list.map(Value::List)
    }

    /// Binds the value of a node. If that needs the number of a `?`, only what uses the names is left out.
    fn bind_lazily(&mut self, places: &'p Places, node: &'p Node) -> Worked<'p, ()> {
        match self.value(node) {
            Ok(value) => self.bind(places, value),
            Err(stop) if let &Cause::NoNumber(clue) = stop.cause() => self.bind(places, Value::NoNumber(clue)),
            Err(stop) => Err(stop),
        }
    }

    #[inline]
    fn bind(&mut self, places: &Places, value: Value<'p>) -> Worked<'p, ()> {
        match (places, value) {
            (&Places::Local(place), value) => {
                self.locals[place] = value;
                Ok(())
            }
            (Places::Items(items, _), missing @ Value::NoNumber(_)) => {
                items.iter().try_for_each(|item| self.bind(item, missing.clone()))
            }
            (Places::Items(items, span), value) => self.bind_items(items, &value.list()?, *span),
        }
    }

    fn bind_items(&mut self, places: &[Places], list: &List<'p>, span: Span) -> Worked<'p, ()> {
        if list.len() != places.len() {
            return Err(Stop::input(format!("there are {} names for {} items", places.len(), list.len())).at(span));
        }
        self.scope.take_steps(places.len())?;
        places.iter().zip(list.iter()).try_for_each(|(places, item)| self.bind(places, item))
    }

    fn call(&mut self, word: &Word, arguments: &'p [Node]) -> Worked<'p, Value<'p>> {
        let mut values = SmallVec::<[Value<'p>; 3]>::new();
        for argument in arguments {
            values.push(self.value(argument)?);
        }
        (word.call)(&mut self.scope, &values)
    }

    fn list(&mut self, nodes: &'p [Node]) -> Worked<'p, Value<'p>> {
        self.scope.take_steps(nodes.len())?;
        let mut items = Items::new(&self.scope);
        for node in nodes {
            items.push(self.value(node)?)?;
        }
        items.finish().map(Value::List)
    }
}

/// The clues that a formula sees. A plain block says nothing, and is left out.
fn without_plain_blocks(clues: &[Clue]) -> impl Iterator<Item = Value<'_>> {
    clues.iter().filter(|clue| clue.sign() != "#" || clue.numbers().len() > 0).map(Value::Clue)
}
