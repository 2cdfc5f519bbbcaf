//! A formula as tokens. As in Python, its lines and their indentation become tokens too.

use winnow::ascii::digit1;
use winnow::combinator::{alt, delimited, repeat};
use winnow::error::{EmptyError, Result};
use winnow::stream::{LocatingSlice, Location};
use winnow::token::{one_of, take_till, take_while};
use winnow::{Parser, ascii};

use super::slip::{Slip, Span};
use crate::read::{excerpt, printable};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Digits(&'a str),
    Text(&'a str),
    Name(&'a str),
    /// An operator, a bracket or a keyword.
    Sign(&'a str),
    Newline,
    Indent,
    Dedent,
    End,
}

const KEYWORDS: [&str; 9] = ["and", "or", "not", "in", "for", "if", "elif", "else", "let"];

/// What other languages write, with what this one has for it.
const FOREIGN_SIGNS: [(&str, &str); 9] = [
    ("!", "not"),
    ("~", "not"),
    ("&", "and"),
    ("|", "or"),
    ("^", "!="),
    ("≠", "!="),
    ("≤", "<="),
    ("≥", ">="),
    ("×", "*"),
];

type Input<'a> = LocatingSlice<&'a str>;

/// Whether a formula can speak of something by this name.
pub(in crate::rules) fn is_name(text: &str) -> bool {
    name.parse(Input::new(text)).is_ok_and(|name| !KEYWORDS.contains(&name))
}

fn name<'a>(input: &mut Input<'a>) -> Result<&'a str, EmptyError> {
    let first = one_of(|c: char| c.is_alphabetic() || c == '_');
    (first, take_while(0.., |c: char| c.is_alphanumeric() || c == '_')).take().parse_next(input)
}

/// A text has no escapes: one that holds one sort of quote is written in the other.
fn text<'a>(input: &mut Input<'a>) -> Result<&'a str, EmptyError> {
    let quoted = |open: char, close: char| delimited(open, take_till(0.., [close, '\n']), close);
    alt((quoted('"', '"'), quoted('\'', '\''), quoted('“', '”'), quoted('‘', '’'))).parse_next(input)
}

fn sign<'a>(input: &mut Input<'a>) -> Result<&'a str, EmptyError> {
    let single = one_of(|c| "()[],.:;+-*/%<>=".contains(c)).take();
    alt(("==", "!=", "<=", ">=", "//", single)).parse_next(input)
}

fn token<'a>(input: &mut Input<'a>) -> Result<Token<'a>, EmptyError> {
    let word = name.map(|word| if KEYWORDS.contains(&word) { Token::Sign(word) } else { Token::Name(word) });
    alt((digit1.map(Token::Digits), word, text.map(Token::Text), sign.map(Token::Sign))).parse_next(input)
}

/// White space and comments.
fn gap<'a>(input: &mut Input<'a>) -> Result<&'a str, EmptyError> {
    let comment = ('#', ascii::till_line_ending).take();
    repeat::<_, _, (), _, _>(0.., alt((take_while(1.., char::is_whitespace), comment))).take().parse_next(input)
}

/// The last token is [`Token::End`].
pub(super) fn tokens(text: &str, formula: u32) -> Result<Vec<(Token<'_>, Span)>, Slip> {
    let mut input = Input::new(text);
    let mut indenter = Indenter::default();
    loop {
        let gap = gap(&mut input).unwrap_or_default();
        let start = input.current_token_start();
        if input.is_empty() {
            return Ok(indenter.finish(formula));
        }
        let token = token(&mut input).map_err(|_| stray(text, start, formula))?;
        let span = Span::of(formula, start..input.current_token_start());
        if matches!(token, Token::Text(text) if printable(text) != text) {
            return Err(span.slip("a text cannot hold a control character"));
        }
        match gap.rsplit_once('\n') {
            Some((_, indentation)) => indenter.start_line(indentation, span)?,
            None if indenter.tokens.is_empty() => indenter.start_line(gap, span)?,
            None => {}
        }
        indenter.push(token, span);
    }
}

/// The slip for a character that starts no token.
fn stray(text: &str, start: usize, formula: u32) -> Slip {
    let end = text.ceil_char_boundary(start + 1);
    let found = &text[start..end];
    let message = match FOREIGN_SIGNS.iter().find(|(foreign, _)| *foreign == found) {
        Some((_, own)) => format!("`{found}` has no meaning here; write `{own}`"),
        None if ["\"", "'", "“", "‘"].contains(&found) => "this text has no closing quote".to_owned(),
        None => format!("`{}` has no meaning here", excerpt(found)),
    };
    Span::of(formula, start..end).slip(message)
}

/// Collects tokens, and adds those that line breaks and indentation stand for.
#[derive(Default)]
struct Indenter<'a> {
    tokens: Vec<(Token<'a>, Span)>,
    /// The indentation of each open block.
    indentations: Vec<&'a str>,
    open_brackets: usize,
}

impl<'a> Indenter<'a> {
    fn push(&mut self, token: Token<'a>, span: Span) {
        match token {
            Token::Sign("(" | "[") => self.open_brackets += 1,
            Token::Sign(")" | "]") => self.open_brackets = self.open_brackets.saturating_sub(1),
            _ => {}
        }
        self.tokens.push((token, span));
    }

    /// A line goes on from the last if it is in brackets, follows an operator, or is indented with no `:` before it.
    fn start_line(&mut self, indentation: &'a str, first: Span) -> Result<(), Slip> {
        let (Some(&(last, before)), Some(&current)) = (self.tokens.last(), self.indentations.last()) else {
            self.indentations.push(indentation);
            return Ok(());
        };
        let follows_operator = matches!(last, Token::Sign(sign) if !matches!(sign, ")" | "]" | ":" | ";"));
        let is_deeper = indentation.len() > current.len() && indentation.starts_with(current);
        if self.open_brackets > 0 || follows_operator {
            return Ok(());
        }
        if last == Token::Sign(":") {
            if !is_deeper {
                return Err(first.slip("the lines after a `:` are indented"));
            }
            self.indentations.push(indentation);
            self.tokens.push((Token::Indent, first));
        } else if !is_deeper {
            let Some(level) = self.indentations.iter().position(|&open| open == indentation) else {
                return Err(first.slip("this line is not indented like any line above it"));
            };
            self.close_blocks(level, before);
            self.tokens.push((Token::Newline, Span { start: before.end, ..before }));
        }
        Ok(())
    }

    fn close_blocks(&mut self, level: usize, last: Span) {
        while self.indentations.len() > level + 1 {
            self.indentations.pop();
            self.tokens.push((Token::Dedent, Span { start: last.end, ..last }));
        }
    }

    fn finish(mut self, formula: u32) -> Vec<(Token<'a>, Span)> {
        let last = self.tokens.last().map_or(Span::of(formula, 0..0), |&(_, span)| span);
        self.close_blocks(0, last);
        self.tokens.push((Token::End, Span { start: last.end, ..last }));
        self.tokens
    }
}
