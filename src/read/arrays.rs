//! Finds the named data in text pasted from JSON, Python, NumPy, JavaScript, Java, C, Go, Rust or MATLAB.
//!
//! The languages differ in everything but brackets and quotes, so only those are parsed. The words before a value are
//! kept as its name, for the kind to judge.

use std::borrow::Cow;

use super::grammar::{Numbered, Row};
use super::limits::{NESTING, PARTS, too_deep, too_many_parts};
pub(crate) use super::statements::{depth_change, opens, opens_at, statement};
use super::tokens::{Token, is_short, tokens};
use crate::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ArrayShape {
    Value,
    List,
    Table,
}

/// A value, a list of them or a list of lists.
#[derive(Clone, Debug)]
pub(crate) struct Array<'a> {
    /// The words before it: `["let", "board"]`.
    pub(crate) names: Vec<&'a str>,
    /// The same for all that one object holds.
    pub(crate) group: usize,
    pub(crate) shape: ArrayShape,
    pub(crate) is_quoted: bool,
    /// There is at least one.
    pub(crate) rows: Vec<Row<'a>>,
}

impl Array<'_> {
    pub(crate) fn line(&self) -> usize {
        self.rows[0].line
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = &str> {
        self.rows.iter().flat_map(|row| &row.cells).map(|cell| &**cell)
    }

    /// Whether one of the last words before it holds one of these, in any case.
    pub(crate) fn is_named(&self, parts: &[&str]) -> bool {
        let is_type = |name: &&&str| name.contains('<') || name.ends_with(['!', '>']) || name.starts_with('[');
        let near = self.names.iter().rev().filter(|name| !is_type(name)).take(3);
        near.map(|name| name.to_lowercase()).any(|name| parts.iter().any(|part| name.contains(part)))
    }

    pub(crate) fn is_id(&self) -> bool {
        let name = self.names.last().map(|name| name.to_lowercase()).unwrap_or_default();
        self.shape == ArrayShape::Value
            && (["id", "uid", "uuid", "puzzleid"].contains(&&*name) || name.ends_with("_id"))
    }

    /// The warning for leaving it out, unless it is nameless or only describes its puzzle.
    pub(crate) fn warning_if_unread(&self) -> Option<String> {
        const REMARKS: [&str; 18] = [
            "name",
            "title",
            "author",
            "source",
            "date",
            "time",
            "created",
            "url",
            "note",
            "comment",
            "difficult",
            "level",
            "rating",
            "clues",
            "givens",
            "seed",
            "tag",
            "explanation",
        ];
        if self.is_named(&REMARKS) {
            return None;
        }
        let name = self.names.last()?;
        Some(format!("`{}` is not understood, and is left out", super::plain::excerpt(name)))
    }

    /// Its items as lines, if it is one list that has a string for each row.
    pub(crate) fn strings(&self) -> Option<Vec<Numbered<'_>>> {
        let is_strings = self.shape == ArrayShape::List && self.cells().all(|cell| cell.chars().nth(1).is_some());
        is_strings.then(|| self.cells().map(|cell| (self.line(), cell)).collect())
    }
}

enum Node<'a> {
    Token(Token<'a>),
    List(char, Vec<(usize, Node<'a>)>),
}

/// The data in `text`, which starts on line `first_line`.
pub(crate) fn parse(text: &str, first_line: usize) -> Result<Vec<Array<'_>>, Error> {
    let mut open = Vec::new();
    let mut items = Vec::new();
    let mut parts = 0;
    for (line, text) in (first_line..).zip(text.lines()) {
        for token in tokens(text) {
            parts += 1;
            if parts > PARTS {
                return Err(too_many_parts());
            }
            match token {
                Token::Open(_) if open.len() == NESTING => return Err(too_deep().at_line(line)),
                Token::Open(bracket) => open.push((line, bracket, std::mem::take(&mut items))),
                Token::Close => {
                    let Some((line, bracket, outer)) = open.pop() else { continue };
                    let inner = std::mem::replace(&mut items, outer);
                    match (bracket, &inner[..]) {
                        ('(', []) => {}
                        // `String::from("oath")` is only its string.
                        ('(', &[(line, Node::Token(token @ Token::Quoted(text)))]) if !is_short(text) => {
                            items.push((line, Node::Token(token)));
                        }
                        _ => items.push((line, Node::List(bracket, inner))),
                    }
                }
                _ => items.push((line, Node::Token(token))),
            }
        }
    }
    if let Some(&(line, ..)) = open.last() {
        return Err(Error::input("this bracket is never closed").at_line(line));
    }
    let mut arrays = Vec::new();
    collect(&items, Vec::new(), &mut 0, &mut arrays);
    Ok(arrays)
}

/// The one list or table in `text`.
pub(crate) fn only(text: &str) -> Result<Array<'_>, Error> {
    let mut arrays = parse(text, 1)?.into_iter().filter(|array| array.shape != ArrayShape::Value);
    let mut first = arrays.next().ok_or_else(|| Error::input("there are no rows"))?;
    for next in arrays {
        if (first.group, next.shape) != (next.group, ArrayShape::List) || !next.names.is_empty() {
            return Err(Error::input("a second array starts here").at_line(next.line()));
        }
        first.shape = ArrayShape::Table;
        first.rows.extend(next.rows);
    }
    Ok(first)
}

/// Adds the data among `items` to `arrays`. `names` are the words before them, and `groups` counts the objects so far.
fn collect<'a>(items: &[(usize, Node<'a>)], mut names: Vec<&'a str>, groups: &mut usize, arrays: &mut Vec<Array<'a>>) {
    let group = *groups;
    let is_binding = |at: usize| matches!(items.get(at), Some((_, Node::Token(Token::Binding))));
    for (at, &(line, ref node)) in items.iter().enumerate() {
        let is_bound = is_binding(at.wrapping_sub(1));
        let value = |text| vec![Row { line, cells: vec![unescaped(text)], gaps: Vec::new() }];
        let (shape, is_quoted, rows) = match *node {
            Node::Token(Token::Quoted(text)) if !is_binding(at + 1) => (ArrayShape::Value, true, value(text)),
            Node::Token(Token::Bare(text))
                if is_bound && !is_binding(at + 1) && (group > 0 || at + 1 == items.len()) =>
            {
                (ArrayShape::Value, false, value(text))
            }
            Node::Token(Token::Quoted(name) | Token::Bare(name) | Token::Code(name)) => {
                names.push(name);
                continue;
            }
            Node::Token(token) => {
                if token == Token::End {
                    names.clear();
                }
                continue;
            }
            // A type, as in `grid: [[u8; 9]; 9] =`.
            Node::List(..) if is_bound && is_binding(at + 1) => continue,
            Node::List(bracket, ref inner) => match rows(line, bracket, inner) {
                Some((shape, rows)) => (shape, has_quotes(inner), rows),
                None => {
                    let is_wrapper = inner.iter().filter(|(_, node)| matches!(node, Node::List(..))).count() == 1;
                    let outer = std::mem::take(&mut names);
                    *groups += 1;
                    collect(inner, if is_wrapper && bracket == '(' { outer } else { Vec::new() }, groups, arrays);
                    continue;
                }
            },
        };
        arrays.push(Array { names: std::mem::take(&mut names), group, shape, is_quoted, rows });
    }
}

fn has_quotes(items: &[(usize, Node)]) -> bool {
    items.iter().any(|(_, node)| match node {
        Node::List(_, inner) => has_quotes(inner),
        Node::Token(token) => matches!(token, Token::Quoted(_)),
    })
}

/// The rows of a list that holds only cells, or only lists of cells.
fn rows<'a>(line: usize, bracket: char, items: &[(usize, Node<'a>)]) -> Option<(ArrayShape, Vec<Row<'a>>)> {
    let mut own = vec![Row { line, ..Row::default() }];
    let mut inner = Vec::new();
    for &(line, ref node) in items {
        match *node {
            Node::Token(Token::Code(_)) => {}
            Node::Token(Token::End) if bracket == '[' => own.push(Row { line, ..Row::default() }),
            Node::Token(Token::Bare(text) | Token::Quoted(text)) => own.last_mut()?.cells.push(unescaped(text)),
            Node::List(bracket, ref items) => {
                let (ArrayShape::List, row) = rows(line, bracket, items)? else { return None };
                inner.extend(row);
            }
            Node::Token(Token::Binding) if bracket == '[' => own.last_mut()?.cells.push(":".into()),
            Node::Token(_) => return None,
        }
    }
    own.retain(|row| !row.cells.is_empty());
    let is_call =
        bracket == '(' && (inner.len() == 1 || (inner.len() == 2 && !inner[1].cells.iter().all(|cell| is_short(cell))));
    let has_names = items.iter().any(|(_, node)| matches!(node, Node::Token(Token::Bare(word)) if !is_short(word)));
    let is_grid = inner.len() > 1 && inner.iter().flat_map(|row| &row.cells).all(|cell| is_short(cell));
    match (own.len(), inner.is_empty()) {
        // What has strayed among the rows is kept as one, to be reported.
        (1.., false) if is_grid && bracket != '(' => Some((ArrayShape::Table, [inner, own].concat())),
        // The arguments of a call are no data.
        _ if has_names && bracket != '[' => None,
        (0, true) => Some((ArrayShape::List, vec![Row { line, ..Row::default() }])),
        (0, false) if !is_call => Some((ArrayShape::Table, inner)),
        (1, true) => Some((ArrayShape::List, own)),
        (2.., true) => Some((ArrayShape::Table, own)),
        _ => None,
    }
}

/// JSON writers escape letters outside ASCII, and others the quote in "o'clock".
fn unescaped(text: &str) -> Cow<'_, str> {
    if !text.contains('\\') {
        return text.into();
    }
    serde_json::from_str::<String>(&format!("\"{text}\"")).unwrap_or_else(|_| text.replace("\\'", "'")).into()
}
