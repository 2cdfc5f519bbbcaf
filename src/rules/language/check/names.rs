//! What names stand for. A name of the user's own hides a word of the vocabulary.

use std::rc::Rc;

use indexmap::IndexSet;

use super::{Checked, Checker, FormulaKind, Position, Typed};
use crate::read::nearest;
use crate::rules::language::slip::{Slip, Span};
use crate::rules::language::syntax::{Name, Pattern, Syntax};
use crate::rules::language::tree::{Node, Operation, Places};
use crate::rules::language::types::{Sort, Type};
use crate::rules::language::vocabulary::{self, Usage, Word};

pub(super) struct Local {
    name: String,
    place: usize,
    of: Type,
    levels: usize,
}

pub(super) struct Global {
    name: String,
    meaning: Meaning,
}

enum Meaning {
    Value { place: usize, of: Type, levels: usize },
    Helper(Rc<Helper>),
}

/// A function that a genre defines. Its body is inlined and checked at each call, with the types of the arguments there.
pub(in crate::rules::language) struct Helper {
    pub parameters: Vec<Name>,
    pub body: Syntax,
}

impl Checker {
    pub fn is_defined(&self, name: &str) -> bool {
        self.globals.iter().any(|global| global.name == name)
    }

    /// Adds a value that needs no checking.
    pub fn define_node(&mut self, name: &str, operation: Operation, of: Type) {
        self.add_value(name, Typed::new(operation, Span::default(), of), 0);
    }

    /// Adds a value, and returns its place.
    pub fn define(&mut self, name: &str, syntax: &Syntax) -> Checked<usize> {
        let (typed, levels) = self.measured(syntax)?;
        Ok(self.add_value(name, typed, levels))
    }

    fn add_value(&mut self, name: &str, typed: Typed, levels: usize) -> usize {
        let place = self.values.len();
        self.values.push(typed.node);
        self.globals.push(Global { name: name.to_owned(), meaning: Meaning::Value { place, of: typed.of, levels } });
        place
    }

    /// Whether a value is a layer of numbers or symbols.
    pub fn gives_numbers(&self, place: usize) -> bool {
        let Operation::Call(word, _) = self.values[place].operation else { return false };
        word.result.is(Sort::Numbers)
    }

    pub fn define_helper(&mut self, name: &str, helper: Helper) {
        self.globals.push(Global { name: name.to_owned(), meaning: Meaning::Helper(Rc::new(helper)) });
    }

    /// Whether this is the place in a formula where a layer is made. A formula is a block, and then its value.
    pub(super) fn wants_layer(&self) -> bool {
        self.kind == FormulaKind::Layer && self.depth <= 2
    }

    fn globals_in_sight(&self) -> &[Global] {
        &self.globals[..self.globals.len() - self.hidden_globals]
    }

    /// Brings the names of a pattern into sight.
    pub(super) fn bind(&mut self, pattern: &Pattern, of: Type, levels: usize) -> Checked<Places> {
        match pattern {
            Pattern::Name(name) => Ok(self.bind_name(name, of, levels)),
            Pattern::Items(patterns, span) => {
                let item =
                    of.item().ok_or_else(|| span.slip(format!("this needs a list to take apart, and has {of}")))?;
                let places = patterns.iter().map(|pattern| self.bind(pattern, item, levels));
                Ok(Places::Items(places.collect::<Checked<_>>()?, *span))
            }
        }
    }

    fn bind_name(&mut self, name: &Name, of: Type, levels: usize) -> Places {
        self.locals.push(Local { name: name.text.clone(), place: self.places, of, levels });
        self.places += 1;
        Places::Local(self.places - 1)
    }

    pub(super) fn name(&mut self, name: &Name, position: Position) -> Checked {
        let span = name.span;
        let local = self.locals.iter().rfind(|local| local.name == name.text);
        let global = self.globals_in_sight().iter().find(|global| global.name == name.text);
        let (operation, of, levels) = match (local, global.map(|global| &global.meaning), &*name.text) {
            (Some(local), ..) => (Operation::Local(local.place), local.of, local.levels),
            (_, Some(&Meaning::Value { place, of, levels }), _) => (Operation::Global(place), of, levels),
            (_, None, "True" | "true") => (Operation::Truth(true), Sort::Truth.one(), 0),
            (_, None, "False" | "false") => (Operation::Truth(false), Sort::Truth.one(), 0),
            (_, None, text) if is_cell_name(text) => (Operation::Cell(text.to_owned()), Sort::Cell.one(), 0),
            _ => return self.call(name, &[], span, position),
        };
        self.reach(levels, span)?;
        Ok(Typed::new(operation, span, of))
    }

    /// A word that takes nothing and gives a list, such as `rows`, is worked out once for each puzzle.
    pub(super) fn remembered(&mut self, typed: Typed) -> Typed {
        let Operation::Call(word, _) = typed.node.operation else { return typed };
        let span = typed.node.span;
        let is_same = |value: &Node| matches!(value.operation, Operation::Call(other, _) if std::ptr::eq(word, other));
        let place = self.values.iter().position(is_same).unwrap_or_else(|| {
            self.values.push(typed.node);
            self.values.len() - 1
        });
        Typed::new(Operation::Global(place), span, typed.of)
    }

    /// The helper of a name, with its place among the globals.
    pub(super) fn helper(&self, name: &str) -> Option<(usize, Rc<Helper>)> {
        self.globals_in_sight().iter().enumerate().find_map(|(place, global)| match &global.meaning {
            Meaning::Helper(helper) if global.name == name => Some((place, Rc::clone(helper))),
            _ => None,
        })
    }

    /// Inlines a call. A helper sees only its parameters and the globals before it, so it cannot call itself.
    pub(super) fn write_out(
        &mut self,
        (place, helper): (usize, Rc<Helper>),
        arguments: &[Syntax],
        span: Span,
        position: Position,
    ) -> Checked {
        if arguments.len() != helper.parameters.len() {
            let names = Vec::from_iter(helper.parameters.iter().map(|name| &*name.text)).join(", ");
            return Err(span.slip(format!("this is called as `{}({names})`", self.globals[place].name)));
        }
        let arguments: Vec<_> = arguments.iter().map(|argument| self.measured(argument)).collect::<Checked<_>>()?;
        let locals = std::mem::take(&mut self.locals);
        let hidden_globals = std::mem::replace(&mut self.hidden_globals, self.globals.len() - place);
        let mut nodes = Vec::new();
        for (name, (argument, levels)) in helper.parameters.iter().zip(arguments) {
            let places = self.bind_name(name, argument.of, levels);
            nodes.push(Node { operation: Operation::Bind(places, Box::new(argument.node)), span });
        }
        let body = self.check(&helper.body, position)?;
        nodes.push(body.node);
        self.locals = locals;
        self.hidden_globals = hidden_globals;
        Ok(Typed::new(Operation::Sequence(nodes), span, body.of))
    }

    /// The slip for a name that is neither a helper nor a word. `subject` is the type of its first argument.
    pub(super) fn unknown_name(&self, name: &Name, subject: Option<Type>) -> Slip {
        /// A list of names that is longer than this would hide the slip.
        const LONGEST_OFFER: usize = 200;
        let text = &*name.text;
        let own = self.own_names();
        if own.contains(&text) {
            return name
                .span
                .slip(format!("`{text}` is a value, and cannot be called; to index it, write `{text}[...]`"));
        } else if self.is_defined(text) {
            return name.span.slip(format!("`{text}` must be defined above the helper that uses it"));
        }
        let is_wanted = |word: &Word| match (subject, word.parameters.first()) {
            _ if self.wants_layer() => matches!(word.usage, Usage::Layer(_)),
            (Some(subject), Some(&first)) => subject.serves_as(first),
            (subject, first) => subject.is_none() && first.is_none() && !matches!(word.usage, Usage::Layer(_)),
        };
        let offered = match subject {
            _ if self.wants_layer() => format!("; the layers are {}", word_names(is_wanted).join(", ")),
            Some(of) => format!("; {of} has {}", word_names(|word| word.parameters.first() == Some(&of)).join(", ")),
            None => format!("; the names here are {}", own.join(", ")),
        };
        let offered = if offered.len() > LONGEST_OFFER || offered.ends_with(' ') { "" } else { &offered };
        let is_alike = |name: &&str| self.helper(name).is_some() == subject.is_some();
        let mut known = Vec::from_iter(own.into_iter().filter(is_alike));
        known.extend(word_names(is_wanted).into_iter().chain(super::loops::FOLDS));
        let advice = nearest(text, &known).map(|nearest| format!("; did you mean `{nearest}`?")).unwrap_or_default();
        name.span.slip(format!("unknown name `{text}`{offered}{advice}"))
    }

    /// The names that the genre has made and that are in sight: of keys, layers, helpers and locals.
    fn own_names(&self) -> Vec<&str> {
        let globals = self.globals_in_sight().iter().map(|global| &*global.name);
        globals.chain(self.locals.iter().map(|local| &*local.name)).collect()
    }
}

/// The names of the words that pass a test, once each and without the operators.
fn word_names<'a>(test: impl Fn(&Word) -> bool) -> Vec<&'a str> {
    let words = vocabulary::all().filter(|word| test(word) && word.name.starts_with(char::is_alphabetic));
    IndexSet::<&str>::from_iter(words.map(|word| word.name)).into_iter().collect()
}

fn is_cell_name(text: &str) -> bool {
    let numbers = text.strip_prefix(['r', 'R']).and_then(|rest| rest.split_once(['c', 'C']));
    numbers.is_some_and(|(row, column)| row.parse::<u32>().is_ok() && column.parse::<u32>().is_ok())
}
