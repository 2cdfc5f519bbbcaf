//! `for`, comprehensions, and the words that fold them.

use super::{Checked, Checker, Position, Typed};
use crate::rules::language::slip::Span;
use crate::rules::language::syntax::{self, Form, Name, Pattern, Syntax};
use crate::rules::language::tree::{Clause, Fold, Loop, Node, Operation, Places};
use crate::rules::language::types::{Sort, Type};

/// These take a comprehension as it is, so that it may leave out items by an unknown.
pub(super) const FOLDS: [&str; 5] = ["all", "any", "count", "sum", "area"];

/// The clauses of a loop.
#[derive(Default)]
struct Header {
    clauses: Vec<Clause>,
    /// Where it first depends on the solution which items there are.
    unknown: Option<Span>,
}

impl Header {
    fn finish(self, body: Node, fold: Fold) -> Operation {
        Operation::Loop(Box::new(Loop { clauses: self.clauses, body, fold }))
    }
}

impl Checker {
    pub(super) fn for_all(
        &mut self,
        clauses: &[syntax::Clause],
        body: &Syntax,
        span: Span,
        position: Position,
    ) -> Checked {
        let (header, body) = self.in_loop(clauses, body, position)?;
        let body = body.into_condition()?;
        let is_known = header.unknown.is_none() && body.of.is_known();
        let fold = match position {
            Position::Required => Fold::Required,
            Position::Asserted => Fold::Asserted,
            Position::Value => Fold::All,
        };
        Ok(Typed::condition(header.finish(body.node, fold), span, is_known))
    }

    pub(super) fn comprehension(&mut self, item: &Syntax, clauses: &[syntax::Clause], span: Span) -> Checked {
        let (header, item) = self.in_loop(clauses, item, Position::Value)?;
        if let Some(unknown) = header.unknown {
            let advice = "use it directly in `for`, `all`, `any`, `count`, `sum` or `area`";
            return Err(unknown.slip(format!("this depends on the solution, so it cannot make a list; {advice}")));
        }
        Ok(Typed::new(header.finish(item.node, Fold::List), span, item.of.list()))
    }

    pub(super) fn fold(&mut self, name: &Name, arguments: &[Syntax], span: Span, position: Position) -> Checked {
        let fold = &*name.text;
        let [argument] = arguments else {
            return Err(span.slip(format!("`{fold}` takes one list, as in `{fold}([a, b])` or `{fold}(... for ...)`")));
        };
        let (header, body) = match &argument.form {
            Form::Comprehension(item, clauses) if fold == "all" => return self.for_all(clauses, item, span, position),
            Form::Comprehension(item, clauses) => {
                self.supposing(fold == "any", |checker| checker.in_loop(clauses, item, Position::Value))?
            }
            _ => self.over_items(argument)?,
        };
        // To count anything but conditions is to count how many there are.
        let is_thing =
            matches!(fold, "count" | "any") && !body.of.is(Sort::Quantity) && body.of.sort != Sort::Condition;
        let body = if is_thing { Typed::condition(Operation::Truth(true), span, true) } else { body };
        let is_known = header.unknown.is_none() && body.of.is_known();
        let misfit =
            |wanted| body.node.span.slip(format!("`{fold}` needs {wanted} for each item, and this gives {}", body.of));
        Ok(match fold {
            "area" if body.of.is(Sort::Cell) => {
                Typed::new(header.finish(body.node, Fold::Area), span, Sort::Area.one())
            }
            "area" => return Err(misfit("a cell")),
            "sum" if body.of.is(Sort::Quantity) => Typed::number(header.finish(body.node, Fold::Sum), span, is_known),
            "sum" => return Err(misfit("a number")),
            _ if !body.of.is(Sort::Condition) => return Err(misfit("a condition")),
            "count" => Typed::number(header.finish(body.node, Fold::Sum), span, is_known),
            "any" => Typed::condition(header.finish(body.node, Fold::Any), span, is_known),
            _ => Typed::condition(header.finish(body.node, Fold::All), span, is_known),
        })
    }

    /// The loop whose values are just the items of something.
    fn over_items(&mut self, source: &Syntax) -> Checked<(Header, Typed)> {
        let mut header = Header::default();
        let (node, item, _) = self.source(source, &mut header, false)?;
        header.clauses.push(Clause::For(Places::Local(self.places), node));
        self.places += 1;
        Ok((header, Typed::new(Operation::Local(self.places - 1), source.span, item)))
    }

    fn in_loop(&mut self, clauses: &[syntax::Clause], body: &Syntax, position: Position) -> Checked<(Header, Typed)> {
        let locals = self.locals.len();
        let mut header = Header::default();
        for clause in clauses {
            self.depth += 1;
            let is_required = position == Position::Required && header.unknown.is_none();
            let clause = self.supposing(header.unknown.is_some(), |it| it.clause(clause, &mut header, is_required))?;
            header.clauses.push(clause);
        }
        let position = if header.unknown.is_some() { position.supposed() } else { position };
        let body = self.supposing(header.unknown.is_some(), |checker| checker.check(body, position))?;
        self.depth -= clauses.len();
        self.locals.truncate(locals);
        Ok((header, body))
    }

    fn clause(&mut self, clause: &syntax::Clause, header: &mut Header, is_required: bool) -> Checked<Clause> {
        match clause {
            syntax::Clause::If(test) => {
                let test = self.condition(test)?;
                if !test.of.is_known() {
                    header.unknown.get_or_insert(test.node.span);
                }
                Ok(Clause::If(test.node))
            }
            syntax::Clause::For(pattern, Syntax { form: Form::Call(name, arguments), span })
                if matches!(&*name.text, "zip" | "enumerate") =>
            {
                self.side_by_side(pattern, &name.text, arguments, *span)
            }
            syntax::Clause::For(pattern, source) => {
                let (node, item, levels) = self.source(source, header, is_required)?;
                Ok(Clause::For(self.bind(pattern, item, levels)?, node))
            }
        }
    }

    /// What a `for` goes through, with the type of its items and how many levels it has.
    fn source(&mut self, source: &Syntax, header: &mut Header, is_required: bool) -> Checked<(Node, Type, usize)> {
        let (Typed { node, of }, levels) = self.measured(source)?;
        if let Some(item) = of.item() {
            return Ok((node, item, levels));
        }
        let item = match of.sort {
            Sort::Area | Sort::Group => Sort::Cell.one(),
            Sort::Pieces | Sort::Kinds => Sort::Cell.one().list(),
            Sort::Groups if is_required => Sort::Group.one(),
            Sort::Groups => {
                let message = "only a rule's own `for` can go through these, where it depends on no unknown";
                return Err(node.span.slip(message));
            }
            _ => return Err(node.span.slip(format!("this is {of}, and a `for` needs a list, an area or some pieces"))),
        };
        header.unknown.get_or_insert(node.span);
        Ok((node, item, levels))
    }

    fn side_by_side(&mut self, pattern: &Pattern, name: &str, arguments: &[Syntax], span: Span) -> Checked<Clause> {
        let zero = Syntax { form: Form::Int(0), span };
        let sources: Vec<&Syntax> = match (name, arguments) {
            ("enumerate", [list]) => vec![&zero, list],
            ("enumerate", [list, start]) => vec![start, list],
            ("enumerate", _) => Vec::new(),
            _ => arguments.iter().collect(),
        };
        let patterns = match pattern {
            Pattern::Items(patterns, _) if patterns.len() == sources.len() => patterns,
            _ if name == "zip" => return Err(span.slip("this is written `for a, b in zip(list, list)`")),
            _ => return Err(span.slip("this is written `for index, item in enumerate(list)`")),
        };
        let sources: Vec<_> = sources.into_iter().map(|source| self.measured(source)).collect::<Checked<_>>()?;
        let mut bound = Vec::new();
        for (pattern, (Typed { node, of }, levels)) in patterns.iter().zip(sources) {
            let item = match of.item() {
                _ if name == "enumerate" && bound.is_empty() => of.is(Sort::Int).then_some(Sort::Int.one()),
                item => item,
            };
            let item = item.ok_or_else(|| node.span.slip(format!("`{name}` cannot take {of} here")))?;
            bound.push((self.bind(pattern, item, levels)?, node));
        }
        Ok(Clause::SideBySide(bound))
    }
}
