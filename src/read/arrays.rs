//! Finds the rows in arrays pasted from JSON, Python, NumPy, JavaScript, Java, C, Rust or MATLAB.
//!
//! The languages differ in everything but the brackets, so only those are parsed: each innermost list is a row, and
//! declarations, keys and comments around the lists are passed over.

use super::fields::unquote;
use super::limits::{NESTING, too_deep};
use crate::Error;

/// An innermost list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Row<'a> {
    /// The line on which it opens.
    pub(crate) line: usize,
    /// The same for all the rows that one list encloses.
    pub(crate) table: usize,
    /// Its items, without quotes.
    pub(crate) fields: Vec<&'a str>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Token<'a> {
    Open,
    Close,
    /// `;`, which ends a row in MATLAB.
    RowEnd,
    /// `=` or `:`: what came before was a name or a type.
    Binding,
    Item(&'a str),
}

/// The tokens of one line. Commas are optional, as in NumPy's output, so they are not tokens.
fn tokens(mut rest: &str) -> impl Iterator<Item = Token<'_>> {
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| c == ',' || c.is_whitespace());
        let first = rest.chars().next().filter(|_| !rest.starts_with("//") && !rest.starts_with('#'))?;
        let (token, length) = match first {
            '[' | '{' | '(' => (Token::Open, 1),
            ']' | '}' | ')' => (Token::Close, 1),
            ';' => (Token::RowEnd, 1),
            '=' | ':' => (Token::Binding, 1),
            _ => {
                let length = item_length(rest, first);
                (Token::Item(unquote(&rest[..length])), length)
            }
        };
        rest = &rest[length..];
        Some(token)
    })
}

fn item_length(text: &str, first: char) -> usize {
    let close = match first {
        '"' | '\'' => first,
        '“' => '”',
        '‘' => '’',
        _ => return text.find(|c: char| c.is_whitespace() || "[]{}(),;=:".contains(c)).unwrap_or(text.len()),
    };
    let mut escaped = false;
    for (at, c) in text.char_indices().skip(1) {
        if c == close && !escaped {
            return at + c.len_utf8();
        }
        escaped = c == '\\' && !escaped;
    }
    text.len()
}

/// How many more brackets `line` opens than it closes, outside quotes and comments.
pub(crate) fn depth_change(line: &str) -> isize {
    tokens(line).map(|token| isize::from(token == Token::Open) - isize::from(token == Token::Close)).sum()
}

/// A list that is still open.
struct List<'a> {
    row: Row<'a>,
    /// Its own number, which its rows have as their `table`.
    number: usize,
    /// It holds lists or keys, so its items are not a row.
    is_outer: bool,
}

/// The rows of the arrays in `text`, which starts on line `first_line`. Lists of one item, such as the sizes in
/// `int grid[9][9]`, are not rows. An array that is cut short is an error.
pub(crate) fn rows(text: &str, first_line: usize) -> Result<Vec<Row<'_>>, Error> {
    Ok(lists(text, first_line)?.into_iter().filter(|row| row.fields.len() > 1).collect())
}

/// Like [`rows`], with the lists of one item too.
pub(crate) fn lists(text: &str, first_line: usize) -> Result<Vec<Row<'_>>, Error> {
    let mut rows = Vec::new();
    let mut open: Vec<List> = Vec::new();
    let mut lists = 0;
    for (line, content) in (first_line..).zip(text.lines()) {
        for token in tokens(content) {
            if token == Token::Open {
                if open.len() == NESTING {
                    return Err(too_deep().at_line(line));
                }
                let table = open.last_mut().map_or(0, |parent| {
                    parent.is_outer = true;
                    parent.number
                });
                lists += 1;
                open.push(List { row: Row { line, table, fields: Vec::new() }, number: lists, is_outer: false });
            } else if let Some(list) = open.last_mut() {
                list.take(token, line, &mut rows);
                if token == Token::Close {
                    open.pop();
                }
            }
        }
    }
    match open.last() {
        Some(list) => Err(Error::input("this bracket is never closed").at_line(list.row.line)),
        None => Ok(rows),
    }
}

impl<'a> List<'a> {
    fn take(&mut self, token: Token<'a>, line: usize, rows: &mut Vec<Row<'a>>) {
        match token {
            Token::Item(item) => self.row.fields.push(item),
            Token::Binding | Token::Open => self.is_outer = true,
            Token::RowEnd | Token::Close => {
                if token == Token::RowEnd {
                    self.row.table = self.number;
                }
                let fields = std::mem::take(&mut self.row.fields);
                if !self.is_outer && !fields.is_empty() {
                    rows.push(Row { fields, ..self.row });
                }
                self.row.line = line;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arrays_of_many_languages_give_the_same_rows() {
        for text in [
            r#"{"name": "x [", "board": [["1","2"],["3","4"]]}"#,
            "board = [['1', '2'],  # it's the top\n ['3', '4']]",
            "array([[1 2]\n [3 4]], dtype=int8)",
            "int grid[2][2] = {{1, 2}, // top\n {3, 4},};",
            "let grid: [[u8; 2]; 2] = [[1, 2], [3, 4]];",
            "((1, 2), (3, 4))",
            "A = [1 2; 3 4];",
        ] {
            let rows = rows(text, 1).unwrap();
            assert_eq!(rows.iter().map(|row| row.fields.join(" ")).collect::<Vec<_>>(), ["1 2", "3 4"], "{text}");
            assert_eq!(rows[0].table, rows[1].table, "{text}");
            assert_eq!(text.lines().map(depth_change).sum::<isize>(), 0, "{text}");
        }
    }

    #[test]
    fn broken_arrays_are_errors() {
        assert!(rows("[[1, 2],\n[3, 4", 7).unwrap_err().to_string().contains("line 8"));
        assert!(rows(&"[".repeat(99), 1).unwrap_err().to_string().contains("nesting"));
    }
}
