//! A table of records, as a spreadsheet saves it: a header that names the columns, and then a row for each puzzle.

use std::sync::Arc;

use serde_json::Value;

use super::field::{Field, ReadField};
use super::input_record::InputRecord;
use crate::definition::{Context, Names, Prose};
use crate::read::grammar::{csv_fields, surest_delimiter};
use crate::read::{Lines, Role, role, unquote};

/// A quoted field that runs over more lines than this was never closed.
const MOST_LINES: usize = 1000;

/// So many rows below a header are searched for a puzzle.
const ROWS_TRIED: usize = 8;

/// No puzzle is written in fewer characters.
const SHORTEST_PUZZLE: usize = 9;

/// Besides `id` and its like, these name the column of IDs.
const ID_COLUMNS: [&str; 7] = ["", "no", "number", "index", "key", "hash", "name"];

struct Column {
    name: String,
    role: Role,
}

pub(super) struct Header {
    delimiter: u8,
    columns: Vec<Column>,
    /// Whether each row means the same without the header, so that the rows can be answered in blocks.
    pub(super) is_dispensable: bool,
    read_field: ReadField,
}

/// The row at `offset`, and the number of lines that it takes.
fn row(lines: &mut Lines, offset: usize) -> Option<(String, usize)> {
    let first = lines.peek(offset)?.to_owned();
    let is_open = |text: &str| text.matches('"').count() % 2 == 1;
    if is_open(&first) {
        let mut text = first.clone();
        for count in 1..MOST_LINES {
            let Some(line) = lines.peek(offset + count) else { break };
            text.extend(["\n", line]);
            if is_open(line) {
                return Some((text, count + 1));
            }
        }
    }
    Some((first, 1))
}

/// The fields of a row, without the empty ones at its end.
fn fields(row: &str, delimiter: u8) -> Vec<String> {
    // Building a CSV reader takes longer than solving an easy puzzle, and only quotes call for one.
    let mut fields: Vec<String> = if row.contains('"') {
        csv_fields(row, delimiter)
    } else {
        row.split(char::from(delimiter)).map(str::to_owned).collect()
    };
    while fields.pop_if(|last| last.trim().is_empty()).is_some() {}
    fields
}

/// Cells start with a digit or a blank, and links and data have signs that names lack.
fn is_name(name: &str) -> bool {
    let is_word = name.starts_with(|c: char| c.is_alphabetic() || c == '_' || c == '#');
    name.is_empty()
        || (is_word
            && name.len() <= 64
            && !["=", "[", "{", "..", ". ", "//", "000"].iter().any(|sign| name.contains(sign)))
}

/// The delimiter, if a line has only names.
fn delimiter_of_names(line: &str) -> Option<u8> {
    let is_header =
        |&delimiter: &u8| line.split(char::from(delimiter)).all(|name| is_name(name.trim_matches(['"', '\'', ' '])));
    surest_delimiter(&[(0, line)]).filter(is_header)
}

impl Header {
    /// Whether a line could be one, for all that it shows by itself.
    pub(super) fn may_be(line: &str) -> bool {
        delimiter_of_names(line).is_some()
    }

    /// The header, if the next line is one: it has only names, and a row just below has a puzzle under one of them.
    pub(super) fn find(lines: &mut Lines, read_field: ReadField, context: &Context) -> Option<Self> {
        let line = lines.peek(0)?;
        let delimiter = delimiter_of_names(line)?;
        let names: Vec<String> = fields(line, delimiter).iter().map(|name| unquote(name).to_owned()).collect();
        let is_letters = names.iter().all(|name| name.chars().nth(1).is_none());
        if names.len() < 2 || is_letters {
            return None;
        }
        let header = Self::new(delimiter, names, read_field, context);
        // The first rows may be empty. Below a header that is sure, they may also give units, or lack their puzzle.
        for offset in 1..=ROWS_TRIED {
            if lines.would_wait(offset) {
                break;
            }
            let (text, _) = row(lines, offset)?;
            if header.is_empty_row(&text) {
                continue;
            } else if header.has_puzzle(&header.values(&text)?, context) {
                return Some(header);
            } else if !header.names_its_puzzle(context) {
                break;
            }
        }
        None
    }

    fn names_its_puzzle(&self, context: &Context) -> bool {
        self.columns.iter().any(|Column { name, role }| {
            matches!(role, Role::Puzzle | Role::Board) || context.option("field") == Some(name)
        })
    }

    /// Whether it starts a new table, and is not just a row of the `last` one that has words in place of its puzzle.
    pub(super) fn can_follow(&self, last: &Self, context: &Context) -> bool {
        self.names_its_puzzle(context) || !last.names_its_puzzle(context) || self.delimiter != last.delimiter
    }

    fn has_puzzle(&self, values: &[String], context: &Context) -> bool {
        values.iter().zip(&self.columns).any(|(value, Column { name, role })| {
            let is_named = *role == Role::Puzzle || context.option("field") == Some(name);
            let reads = || matches!((self.read_field)(value, 1, 1, context)[..], [Ok(_)]);
            value.len() >= SHORTEST_PUZZLE && ((is_named && !value.trim().contains(' ')) || reads())
        })
    }

    fn new(delimiter: u8, names: Vec<String>, read_field: ReadField, context: &Context) -> Self {
        let mut columns: Vec<Column> = names.into_iter().map(|name| Column { role: Role::of(&name), name }).collect();
        if !columns.iter().any(|column| column.role == Role::Id)
            && let Some(id) =
                ID_COLUMNS.iter().find_map(|id| columns.iter().position(|column| column.name.eq_ignore_ascii_case(id)))
        {
            columns[id].role = Role::Id;
        }
        let roles: Vec<Role> = columns.iter().map(|column| column.role).collect();
        let rest = match roles[..] {
            [Role::Puzzle | Role::Board, ref rest @ ..] | [Role::Id, Role::Puzzle | Role::Board, ref rest @ ..] => {
                Some(rest)
            }
            _ => None,
        };
        let is_plain =
            |role: &Role| matches!(role, Role::Id | Role::Solution | Role::Answer | Role::Remark | Role::Other);
        let names_a_variant = |Column { name, .. }: &Column| {
            let mentions = Names::of(context).mentions(&role::words(name).join(" "), Prose::Title, &String::new);
            mentions.iter().any(|mention| !mention.names_a_guess(context))
        };
        let is_dispensable = rest.is_some_and(|rest| rest.iter().all(is_plain))
            && !columns.iter().any(names_a_variant)
            && context.option("field").is_none();
        Self { delimiter, columns, is_dispensable, read_field }
    }

    pub(super) fn is_empty_row(&self, line: &str) -> bool {
        line.bytes().all(|byte| byte == self.delimiter || byte.is_ascii_whitespace())
    }

    /// The fields of a row, if it could be one of this table's.
    fn values(&self, row: &str) -> Option<Vec<String>> {
        let values = fields(row, self.delimiter);
        (row.contains(char::from(self.delimiter)) && values.len() <= self.columns.len()).then_some(values)
    }

    /// Takes the next row, if it is one of this table's.
    pub(super) fn take_row(self: &Arc<Self>, lines: &mut Lines) -> Option<Row> {
        let (text, count) = row(lines, 0)?;
        let values = self.values(&text)?;
        let is_sentence = text.contains(", ") && values.iter().all(|value| is_name(unquote(value)));
        if is_sentence || text.starts_with("# ") {
            return None;
        }
        lines.advance(count);
        Some(Row { header: Arc::clone(self), values })
    }
}

/// A row that is cut out, and whose fields are not yet read.
pub(super) struct Row {
    header: Arc<Header>,
    values: Vec<String>,
}

impl Row {
    #[cfg(feature = "cli")]
    pub(super) fn bytes(&self) -> usize {
        self.values.iter().map(String::len).sum()
    }

    pub(super) fn into_record(self) -> InputRecord {
        let mut values = self.values.into_iter();
        let mut fields = Vec::with_capacity(self.header.columns.len());
        for Column { name, role } in &self.header.columns {
            let value = values.next().unwrap_or_default();
            // Only an ID is trimmed, since spaces may be blank cells.
            let value = if *role == Role::Id { unquote(&value) } else { without_text_mark(&value) };
            fields.push(Field { name: name.clone(), role: *role, value: Value::String(value.to_owned()) });
        }
        InputRecord { fields, depth: 0, read_field: self.header.read_field }
    }
}

/// A spreadsheet marks digits as text by `'` before them, or as `="..."`.
fn without_text_mark(value: &str) -> &str {
    let formula = value.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
    formula.or(value.strip_prefix('\'')).unwrap_or(value)
}
