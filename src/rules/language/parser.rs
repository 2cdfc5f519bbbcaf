//! From tokens to syntax, by recursive descent.
//!
//! ```text
//! block      = line (NEWLINE line)*
//! line       = statement (";" statement)*
//! suite      = ":" (line | INDENT block DEDENT)
//! statement  = clauses suite | "if" either suite ("elif" either suite)* ("else" suite)?
//!            | "let" pattern "=" expression | expression
//! clauses    = "for" pattern "in" either ("for" pattern "in" either | "if" either)*
//! expression = either ("if" either "else" expression)?
//! ```
//!
//! Below `either` come `and`, comparisons, sums, products, `not` and `-`, and then calls and indexes.

use super::slip::{Slip, Span};
use super::syntax::{Clause, Form, Name, Operator, Pattern, Syntax};
use super::tokens::{Token, tokens};
use crate::constraints::Comparison;
use crate::read::excerpt;
use crate::read::limits::{NESTING, too_deep};

type Parsed<T = Syntax> = Result<T, Slip>;

const COMPARISONS: [(&str, Comparison); 6] = [
    ("==", Comparison::Equal),
    ("!=", Comparison::NotEqual),
    ("<", Comparison::Less),
    ("<=", Comparison::AtMost),
    (">", Comparison::Greater),
    (">=", Comparison::AtLeast),
];
const SUMS: [(&str, Operator); 2] = [("+", Operator::Plus), ("-", Operator::Minus)];
const PRODUCTS: [(&str, Operator); 4] =
    [("*", Operator::Times), ("/", Operator::Quotient), ("//", Operator::Quotient), ("%", Operator::Remainder)];

/// `formula` is its number in the program.
pub(super) fn parse(text: &str, formula: u32) -> Parsed {
    let mut parser = Parser { text, tokens: tokens(text, formula)?, next: 0, depth: 0 };
    let block = parser.block()?;
    parser.expect(Token::End, "an operator, or the end of the line")?;
    Ok(block)
}

struct Parser<'a> {
    text: &'a str,
    tokens: Vec<(Token<'a>, Span)>,
    next: usize,
    depth: usize,
}

/// Tokens.
impl<'a> Parser<'a> {
    fn peek(&self, ahead: usize) -> Token<'a> {
        self.tokens.get(self.next + ahead).map_or(Token::End, |&(token, _)| token)
    }

    fn here(&self) -> Span {
        self.tokens[self.next.min(self.tokens.len() - 1)].1
    }

    fn take_token(&mut self, token: Token<'_>) -> bool {
        let is_next = self.peek(0) == token;
        self.next += usize::from(is_next);
        is_next
    }

    fn take(&mut self, sign: &str) -> bool {
        self.take_token(Token::Sign(sign))
    }

    fn take_one_of<T: Copy>(&mut self, signs: &[(&str, T)]) -> Option<T> {
        signs.iter().find(|(sign, _)| self.take(sign)).map(|&(_, meaning)| meaning)
    }

    fn expect(&mut self, token: Token<'_>, what: &str) -> Parsed<()> {
        if self.take_token(token) { Ok(()) } else { Err(self.expected(what)) }
    }

    fn expect_sign(&mut self, sign: &str) -> Parsed<()> {
        if self.take(sign) { Ok(()) } else { Err(self.expected(&format!("`{sign}`"))) }
    }

    fn expected(&self, what: &str) -> Slip {
        let span = self.here();
        let found = &self.text[span.start as usize..span.end as usize];
        span.slip(match self.peek(0) {
            Token::Sign("=") => "write `==` to compare two things, or `let` before a new name".to_owned(),
            Token::Name("is") => "write `==` to compare two things, or `.has_number` to test for a `?`".to_owned(),
            Token::Sign(":") if self.next > 0 && self.tokens[self.next - 1].0 == Token::Sign(":") => {
                "a slice has no step; to turn a list round, write `reversed(list)`".to_owned()
            }
            Token::Sign(sign @ ("and" | "or")) if self.next > 0 && self.tokens[self.next - 1].0 == Token::Newline => {
                format!("a line that starts with `{sign}` goes on from the last, and is indented further")
            }
            Token::Newline | Token::Dedent | Token::End => format!("the line ends where it needs {what}"),
            _ => format!("this needs {what}, and has `{}`", excerpt(found)),
        })
    }

    /// What has been parsed from `start` on.
    fn finish(&self, start: Span, form: Form) -> Syntax {
        Syntax { form, span: start.to(self.tokens[self.next - 1].1) }
    }

    fn deepen(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth > NESTING { Err(Slip { error: too_deep(), span: self.here() }) } else { Ok(()) }
    }

    fn nested<T>(&mut self, parse: fn(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.deepen()?;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    fn name(&mut self) -> Parsed<Name> {
        let Token::Name(text) = self.peek(0) else { return Err(self.expected("a name")) };
        let name = Name { text: text.to_owned(), span: self.here() };
        self.next += 1;
        Ok(name)
    }
}

/// Statements.
impl Parser<'_> {
    fn block(&mut self) -> Parsed {
        let start = self.here();
        let mut statements = self.line()?;
        while self.take_token(Token::Newline) {
            statements.extend(self.line()?);
        }
        Ok(self.finish(start, Form::Block(statements)))
    }

    fn line(&mut self) -> Parsed<Vec<Syntax>> {
        let mut statements = vec![self.statement()?];
        while self.take(";") {
            statements.push(self.statement()?);
        }
        Ok(statements)
    }

    fn suite(&mut self) -> Parsed {
        self.expect_sign(":")?;
        let start = self.here();
        if !self.take_token(Token::Indent) {
            let statements = self.nested(Self::line)?;
            return Ok(self.finish(start, Form::Block(statements)));
        }
        let block = self.nested(Self::block)?;
        self.expect(Token::Dedent, "an operator, or the end of the line")?;
        Ok(block)
    }

    fn statement(&mut self) -> Parsed {
        let start = self.here();
        let form = match self.peek(0) {
            Token::Sign("for") => Form::For(self.clauses()?, Box::new(self.suite()?)),
            Token::Sign("if") => return self.branches(),
            Token::Sign("let") => {
                self.next += 1;
                let pattern = self.pattern()?;
                self.expect_sign("=")?;
                Form::Let(pattern, Box::new(self.expression()?))
            }
            _ => return self.expression(),
        };
        Ok(self.finish(start, form))
    }

    /// From an `if` or an `elif` on. An `else` that starts a line belongs only to an `if` that does.
    fn branches(&mut self) -> Parsed {
        let start = self.here();
        let starts_line = self.next == 0 || matches!(self.tokens[self.next - 1].0, Token::Newline | Token::Indent);
        self.next += 1;
        let branch = Box::new([self.either()?, self.suite()?]);
        if starts_line && matches!(self.peek(1), Token::Sign("elif" | "else")) {
            self.take_token(Token::Newline);
        }
        let otherwise = match self.peek(0) {
            Token::Sign("elif") => Some(self.nested(Self::branches)?),
            _ if self.take("else") => Some(self.suite()?),
            _ => None,
        };
        Ok(self.finish(start, Form::If(branch, otherwise.map(Box::new))))
    }

    fn clauses(&mut self) -> Parsed<Vec<Clause>> {
        let mut clauses = Vec::new();
        loop {
            if self.take("for") {
                let pattern = self.pattern()?;
                self.expect_sign("in")?;
                clauses.push(Clause::For(pattern, self.either()?));
            } else if self.take("if") {
                clauses.push(Clause::If(self.either()?));
            } else {
                return Ok(clauses);
            }
        }
    }

    fn pattern(&mut self) -> Parsed<Pattern> {
        let start = self.here();
        let mut items = Vec::new();
        loop {
            if self.take("(") {
                items.push(self.nested(Self::pattern)?);
                self.expect_sign(")")?;
            } else {
                items.push(Pattern::Name(self.name()?));
            }
            if !self.take(",") {
                let span = start.to(self.tokens[self.next - 1].1);
                return Ok(if items.len() == 1 { items.remove(0) } else { Pattern::Items(items, span) });
            }
        }
    }
}

/// Expressions.
impl Parser<'_> {
    fn expression(&mut self) -> Parsed {
        self.nested(Self::choice)
    }

    fn choice(&mut self) -> Parsed {
        let start = self.here();
        let first = self.either()?;
        if !self.take("if") {
            return Ok(first);
        }
        let test = self.either()?;
        self.expect_sign("else")?;
        let form = Form::If(Box::new([test, first]), Some(Box::new(self.expression()?)));
        Ok(self.finish(start, form))
    }

    fn either(&mut self) -> Parsed {
        self.joined("or", Self::both, Form::Or)
    }

    fn both(&mut self) -> Parsed {
        self.joined("and", Self::comparison, Form::And)
    }

    fn joined(&mut self, sign: &str, operand: fn(&mut Self) -> Parsed, form: fn(Vec<Syntax>) -> Form) -> Parsed {
        let start = self.here();
        let mut operands = vec![operand(self)?];
        while self.take(sign) {
            operands.push(operand(self)?);
        }
        Ok(if operands.len() == 1 { operands.remove(0) } else { self.finish(start, form(operands)) })
    }

    fn comparison(&mut self) -> Parsed {
        let start = self.here();
        let first = self.chain(&COMPARISONS, Self::sum, Form::Comparison)?;
        let is_denied = self.peek(1) == Token::Sign("in") && self.take("not");
        if !self.take("in") {
            return Ok(first);
        }
        let form = Form::In(Box::new([first, self.sum()?]));
        let within = self.finish(start, form);
        Ok(if is_denied { self.finish(start, Form::Not(Box::new(within))) } else { within })
    }

    fn sum(&mut self) -> Parsed {
        self.chain(&SUMS, Self::product, Form::Arithmetic)
    }

    fn product(&mut self) -> Parsed {
        self.chain(&PRODUCTS, Self::prefixed, Form::Arithmetic)
    }

    fn chain<T: Copy>(
        &mut self,
        signs: &[(&str, T)],
        operand: fn(&mut Self) -> Parsed,
        form: impl FnOnce(Box<Syntax>, Vec<(T, Syntax)>) -> Form,
    ) -> Parsed {
        let start = self.here();
        let first = operand(self)?;
        let mut rest = Vec::new();
        while let Some(operator) = self.take_one_of(signs) {
            rest.push((operator, operand(self)?));
        }
        Ok(if rest.is_empty() { first } else { self.finish(start, form(Box::new(first), rest)) })
    }

    /// `not` takes in a whole comparison, and may stand wherever a number may: `a == not b`.
    fn prefixed(&mut self) -> Parsed {
        let start = self.here();
        let form = if self.take("not") {
            Form::Not(Box::new(self.nested(Self::comparison)?))
        } else if self.take("-") {
            Form::Negative(Box::new(self.nested(Self::prefixed)?))
        } else {
            return self.suffixed();
        };
        Ok(self.finish(start, form))
    }

    fn suffixed(&mut self) -> Parsed {
        let start = self.here();
        let depth = self.depth;
        let mut value = self.atom()?;
        loop {
            let form = if self.take(".") {
                let name = self.name()?;
                let mut arguments = vec![value];
                if self.take("(") {
                    arguments.extend(self.items(")")?);
                }
                Form::Call(name, arguments)
            } else if self.take("[") {
                self.index(value)?
            } else {
                self.depth = depth;
                return Ok(value);
            };
            value = self.finish(start, form);
            self.deepen()?;
        }
    }

    /// What follows the `[` after a value.
    fn index(&mut self, value: Syntax) -> Parsed<Form> {
        let span = self.here();
        let mut arguments = vec![value, self.bound(":", 0)?];
        let is_slice = self.take(":");
        if is_slice {
            arguments.push(self.bound("]", i64::MAX)?);
        }
        while !is_slice && self.take(",") {
            arguments.push(self.expression()?);
        }
        self.expect_sign("]")?;
        Ok(Form::Call(Name { text: if is_slice { "slice" } else { "at" }.to_owned(), span }, arguments))
    }

    /// One end of a slice, which is left out if `sign` comes next.
    fn bound(&mut self, sign: &str, usual: i64) -> Parsed {
        if self.peek(0) == Token::Sign(sign) {
            return Ok(Syntax { form: Form::Int(usual), span: self.here() });
        }
        self.expression()
    }

    fn atom(&mut self) -> Parsed {
        let start = self.here();
        let token = self.peek(0);
        if !matches!(token, Token::Digits(_) | Token::Text(_) | Token::Name(_) | Token::Sign("(" | "[")) {
            return Err(self.expected("a name, a number or a bracket"));
        }
        self.next += 1;
        let form = match token {
            Token::Digits(digits) => Form::Int(digits.parse().map_err(|_| start.slip("this number is too large"))?),
            Token::Text(text) => Form::Text(text.to_owned()),
            Token::Name(text) => {
                let name = Name { text: text.to_owned(), span: start };
                if self.take("(") { Form::Call(name, self.items(")")?) } else { Form::Name(name) }
            }
            _ => self.bracketed(if token == Token::Sign("(") { ")" } else { "]" })?,
        };
        Ok(self.finish(start, form))
    }

    fn bracketed(&mut self, close: &str) -> Parsed<Form> {
        let first = self.next;
        let mut items = self.items(close)?;
        let is_alone = items.len() == 1 && self.tokens[self.next - 2].0 != Token::Sign(",");
        // `[[x for ...]]` is a list of one list.
        let start = self.tokens[first].1.start;
        let is_bare = |item: &Syntax| matches!(&item.form, Form::Comprehension(inner, _) if inner.span.start == start);
        if is_alone && (close == ")" || is_bare(&items[0])) {
            return Ok(items.remove(0).form);
        }
        Ok(Form::List(items))
    }

    /// Expressions with commas between them, and the bracket that closes them. Each may be a comprehension.
    fn items(&mut self, close: &str) -> Parsed<Vec<Syntax>> {
        let mut items = Vec::new();
        while !self.take(close) {
            let start = self.here();
            let mut item = self.expression()?;
            if self.peek(0) == Token::Sign("for") {
                let form = Form::Comprehension(Box::new(item), self.nested(Self::clauses)?);
                item = self.finish(start, form);
            }
            items.push(item);
            if !self.take(",") {
                self.expect_sign(close)?;
                break;
            }
        }
        Ok(items)
    }
}
