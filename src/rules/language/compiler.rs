//! Putting a program together, formula by formula.

use gridwright_core::formula::Posting;
use indexmap::IndexMap;

use super::check::{Checked, Checker, FormulaKind, Helper, Position};
use super::parser::parse;
use super::slip::{Formula, Slip};
use super::syntax::{Form, Name, Syntax};
use super::tree::{KeyValue, Node, Operation, Program, Rule};
use super::types::Sort;
use super::vocabulary::{LayerSort, Usage};
use super::{LONGEST_FORMULA, LONGEST_TEXT, MOST_FORMULAS};
use crate::Error;
use crate::clues::{KeySpec, Place};
use crate::read::{OneOrMore, printable};

/// Makes a program. A formula may use only what has been added before it. Each is added with the path of the key that
/// holds it, for its errors.
#[derive(Default)]
pub(crate) struct Compiler {
    checker: Checker,
    program: Program,
}

impl Compiler {
    /// For a rule of a puzzle whose first layer is there already. [`Program::apply_to`] gives it its values.
    pub fn for_rule(has_numbers: bool) -> Self {
        let mut compiler = Self::default();
        let (name, sort) = if has_numbers { ("digits", Sort::Numbers) } else { ("symbols", Sort::Symbols) };
        compiler.checker.define_node(name, Operation::Given, sort.one());
        compiler.checker.define_node("regions", Operation::Given, Sort::Cell.one().list().list());
        compiler
    }

    /// Gives names to what a key holds.
    pub(in crate::rules) fn add_key(&mut self, key: &KeySpec) {
        self.checker.signs.extend(key.signs().map(str::to_owned));
        let cells = Sort::Cell.one().list();
        let clues = Sort::Clue.one().list();
        let name = key.name.to_string();
        let (held, of) = match key.place {
            Place::Outside(_) => {
                for side in key.place.sides().map(|side| side.to_string()) {
                    self.checker.define_node(&side, Operation::Key(KeyValue::Clues(side.clone())), clues);
                }
                self.checker.define_node("outside_clues", Operation::Key(KeyValue::OutsideClues), clues);
                return;
            }
            Place::Size | Place::Runs | Place::Words | Place::LinkFlag { .. } => return,
            Place::Number => (KeyValue::Number(name), Sort::Int.one()),
            Place::Flag(_) => (KeyValue::Flag(name), Sort::Truth.one()),
            Place::Numbers | Place::Fleet => (KeyValue::Numbers(name), Sort::Int.one().list()),
            Place::Pairs => (KeyValue::Pairs(name), Sort::Int.one().list().list()),
            Place::Rooms => (KeyValue::Rooms, cells.list()),
            Place::Borders => (KeyValue::Borders, cells.list()),
            _ => (KeyValue::Clues(name), clues),
        };
        self.checker.define_node(&key.name, Operation::Key(held), of);
    }

    /// Parses a formula, and does something with it.
    fn with<T>(
        &mut self,
        key: String,
        text: &str,
        kind: FormulaKind,
        check: impl FnOnce(&mut Checker, Syntax) -> Checked<T>,
    ) -> Result<T, Error> {
        let formulas = &mut self.program.formulas;
        if text.chars().count() > LONGEST_FORMULA {
            return Err(Error::limit(format!("a formula has at most {LONGEST_FORMULA} characters")).at_key(key));
        }
        if formulas.len() == MOST_FORMULAS {
            return Err(Error::limit(format!("there are at most {MOST_FORMULAS} formulas")).at_key(key));
        }
        formulas.push(Formula { key, text: text.to_owned() });
        self.checker.kind = kind;
        let checked = parse(text, formulas.len() as u32 - 1).and_then(|syntax| check(&mut self.checker, syntax));
        checked.map_err(|slip| slip.located(formulas))
    }

    /// The name that a key defines, and its parameters if it is a helper's.
    fn head(&self, key: &str, head: &str) -> Result<(String, Option<Vec<Name>>), Error> {
        let as_name = |syntax: Syntax| if let Form::Name(name) = syntax.form { Some(name) } else { None };
        let statements = match (head.len() <= LONGEST_TEXT).then(|| parse(head, 0)) {
            Some(Ok(Syntax { form: Form::Block(statements), .. })) => statements,
            _ => Vec::new(),
        };
        let parts = match <[Syntax; 1]>::try_from(statements).map(|[only]| only.form) {
            Ok(Form::Name(name)) => Some((name.text, None)),
            Ok(Form::Call(name, parameters)) if head.trim_start().starts_with(&name.text) => {
                parameters.into_iter().map(as_name).collect::<Option<_>>().map(|names| (name.text, Some(names)))
            }
            _ => None,
        };
        match parts {
            Some((name, _)) if self.checker.is_defined(&name) => {
                Err(Error::input(format!("there is already something called `{name}`")).at_name(key))
            }
            Some(parts) => Ok(parts),
            None => {
                Err(Error::input("write a name, such as `white`, or a helper, such as \"sees(a, b)\"").at_name(key))
            }
        }
    }

    pub(in crate::rules) fn add_layer(&mut self, key: String, name: &str, text: &str) -> Result<(), Error> {
        let (name, None) = self.head(&key, name)? else {
            return Err(Error::input("a layer has a plain name, such as `black`").at_name(&key));
        };
        let earlier: Vec<LayerSort> = self.program.layers.iter().map(|&(sort, _)| sort).collect();
        let layer = self.with(key, text, FormulaKind::Layer, |checker, syntax| {
            let place = checker.define(&name, &syntax)?;
            let Operation::Call(word, _) = checker.values[place].operation else { return Err(no_layer(&syntax)) };
            let Usage::Layer(sort) = word.usage else { return Err(no_layer(&syntax)) };
            match earlier.iter().find(|&&other| other.clashes_with(sort)) {
                Some(other) => {
                    Err(syntax.span.slip(format!("this cannot be in one answer with {}", other.described())))
                }
                None => Ok((sort, place)),
            }
        })?;
        self.program.layers.push(layer);
        Ok(())
    }

    /// Has the clues of `grid` written into the layer of numbers.
    pub(in crate::rules) fn add_givens(&mut self) -> Result<(), Error> {
        self.program.has_givens = true;
        if self.program.layers.iter().any(|&(_, place)| self.checker.gives_numbers(place)) {
            return Ok(());
        }
        Err(Error::input("givens need a layer of numbers in the `answer`"))
    }

    /// Adds the values and helpers of the table at `path`.
    pub fn define_all(&mut self, path: &str, names: &IndexMap<String, String>) -> Result<(), Error> {
        names.iter().try_for_each(|(head, text)| self.define(format!("{path}.{head}"), head, text))
    }

    fn define(&mut self, key: String, head: &str, text: &str) -> Result<(), Error> {
        let (name, parameters) = self.head(&key, head)?;
        self.with(key, text, FormulaKind::Rule, |checker, body| match parameters {
            Some(parameters) => {
                checker.define_helper(&name, Helper { parameters, body });
                Ok(())
            }
            None => checker.define(&name, &body).map(drop),
        })
    }

    /// Adds the rules of the table at `path`, each under its words.
    pub fn add_rules(&mut self, path: &str, rules: &IndexMap<String, String>, posting: Posting) -> Result<(), Error> {
        rules.iter().try_for_each(|(words, text)| self.add_rule(format!("{path}.{words}"), words, text, posting))
    }

    fn add_rule(&mut self, key: String, words: &str, text: &str, posting: Posting) -> Result<(), Error> {
        if words.len() > LONGEST_TEXT {
            return Err(Error::limit(format!("a rule's words have at most {LONGEST_TEXT} bytes")).at_name(&key));
        }
        if words.trim().is_empty() || printable(words) != words {
            return Err(Error::input("a rule's words are one line of plain text").at_name(&key));
        }
        let formula =
            self.with(key, text, FormulaKind::Rule, |checker, syntax| checker.check(&syntax, Position::Required))?;
        let words = words.trim().trim_end_matches('.').to_owned();
        self.program.rules.push(Rule { words, formula: formula.node, posting });
        Ok(())
    }

    pub fn add_drawings(&mut self, path: &str, drawings: &OneOrMore) -> Result<(), Error> {
        for (index, text) in drawings.iter().enumerate() {
            let key = format!("{path}[{index}]");
            let drawn =
                self.with(key, text, FormulaKind::Drawing, |checker, it| checker.check(&it, Position::Asserted))?;
            self.program.drawings.push(drawn.node);
        }
        Ok(())
    }

    /// A test on two numbers, `a` and `b`, with its program.
    pub(super) fn pair_test(key: &str, text: &str) -> Result<(Program, Node), Error> {
        let mut compiler = Self::default();
        for name in ["a", "b"] {
            compiler.checker.define_node(name, Operation::Given, Sort::Int.one());
        }
        // Its lines are not statements: it is one test, however it is laid out.
        let text = &text.replace(['\n', '\r'], " ");
        let test = compiler.with(key.to_owned(), text, FormulaKind::PairTest, |checker, syntax| {
            match checker.check(&syntax, Position::Value)? {
                test if test.of == Sort::Truth.one() => Ok(test.node),
                _ => Err(syntax.span.slip("a formula compares two things, as in \"a + b == 10\"")),
            }
        })?;
        Ok((compiler.finish(), test))
    }

    pub fn finish(mut self) -> Program {
        self.program.layers.sort_by_key(|&(sort, _)| sort);
        Program { values: self.checker.values, places: self.checker.places, ..self.program }
    }
}

fn no_layer(syntax: &Syntax) -> Slip {
    syntax.span.slip("this makes no layer; write one such as `shading`, `lines`, `walls` or `numbers(1, 9)`")
}
