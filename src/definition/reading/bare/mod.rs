//! A bare grid of clues, for a kind that the user has named and whose clues are one grid, with any beside it or
//! between its cells.
//!
//! Such a grid may have any shape, so nothing but its own rows says where it ends. Where that is in doubt, it is refused.

mod between;
mod cells;
mod margins;

use std::sync::Arc;

use serde_json::Value;

use super::reader::{Extent, Reader};
use super::scan::Scan;
use crate::Error;
use crate::clues::{KeySet, Place, Text, drawing};
use crate::definition::{Context, Definition, KindEntry};
use crate::read::grammar::Numbered;
use crate::read::{Keys, Lines, arrays};
use between::Between;
use cells::CellCutter;
use margins::Margins;

/// How many empty lines and titles are looked past for more rows of the same grid.
const WIDEST_GAP: usize = 8;

pub(super) struct BareGrid {
    kind: Text,
    /// The key that takes a grid with no margins, if that can be a puzzle.
    key: Option<String>,
    cells: CellCutter,
    margins: Option<Margins>,
    between: Between,
}

/// Whether a title has come since the last grid.
#[derive(Default)]
struct Titles {
    is_pending: bool,
}

fn is_word(text: &str) -> bool {
    text.chars().skip(1).take_while(|c| c.is_lowercase()).count() >= 2
}

/// A row may start with `#` too, but has no words.
fn is_comment(line: &str) -> bool {
    line.trim().strip_prefix("# ").is_some_and(|comment| comment.split(' ').any(is_word)) || line.starts_with("sep=")
}

fn is_title(line: &str) -> bool {
    let text = line.trim().trim_start_matches('"');
    text.starts_with(char::is_uppercase) && is_word(text) && !text.starts_with("None")
}

/// A line of tabs is a row of blanks.
fn is_empty(line: &str) -> bool {
    line.trim_matches(' ').is_empty()
}

/// The rows that touch, from `offset` on, and the offset of the line after them. A comment is left as an empty line.
fn paragraph(lines: &mut Lines, offset: usize) -> (String, usize) {
    let mut end = offset;
    while !(end > offset && lines.is_at_edge(end))
        && lines.peek(end).is_some_and(|line| !is_empty(line) && !is_title(line))
    {
        end += 1;
    }
    // `>` is a mail's quotation mark if every row has it, and otherwise an arrow.
    let is_quoted = (offset..end).all(|row| lines.peek_written(row).is_some_and(|line| line.starts_with('>')));
    let mut text = String::new();
    for row in offset..end {
        let has_arrow = !is_quoted && lines.peek_written(row).is_some_and(|line| line.starts_with('>'));
        let line = if has_arrow { lines.peek_written(row) } else { lines.peek(row) };
        text.extend([line.filter(|line| !is_comment(line)).unwrap_or_default(), "\n"]);
    }
    (text, end)
}

impl BareGrid {
    /// The reader for the kind that the option `kind` names, if one drawing is all that its definition needs.
    pub(super) fn of_named_kind(context: &Context) -> Option<Arc<dyn Reader>> {
        let entry = context.registry().kind(context.option("kind")?).ok()?;
        let reader = context.cached("", || Ok(Self::of(entry).map(Arc::new))).ok()?;
        Some(Arc::clone(reader.as_ref().as_ref()?) as _)
    }

    fn of(entry: &KindEntry) -> Option<Self> {
        let kind = entry.describe();
        let schema = kind.schema()?;
        let required = Vec::from_iter(schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str));
        let key = only_drawing(&schema, &required);
        let keys = kind.clue_keys();
        let margins = keys.and_then(|keys| margins_of(keys, &required));
        let edges = keys
            .into_iter()
            .flat_map(|keys| &keys.keys)
            .filter(|key| matches!(key.place, Place::Edges | Place::Borders));
        (key.is_some() || margins.is_some()).then(|| Self {
            kind: entry.name.clone(),
            cells: CellCutter::new(keys.zip(key).and_then(|(keys, key)| keys.with_clues_under(key))),
            key: key.map(str::to_owned),
            margins,
            between: Between(edges.cloned().collect()),
        })
    }

    fn keys(&self, lines: &[Numbered<'_>], context: &Context) -> Result<Keys, Error> {
        if let Some(margins) = &self.margins
            && let Some(keys) = margins.read(lines)?
        {
            return Ok(keys);
        }
        let advice =
            "write a clue or `.` beside each row and each column, or else a definition, with lines such as `key = ...`";
        let key = self.key.clone().ok_or_else(|| Error::input(advice))?;
        let (rows, mut keys) = match self.between.part(lines)? {
            Some(parted) => {
                let lines = Vec::from_iter(parted.lines.iter().map(|(number, line)| (*number, &**line)));
                (self.cells.read(&lines, context)?, parted.keys)
            }
            None => (self.cells.read(lines, context)?, Keys::new()),
        };
        keys.shift_insert(0, key, drawing(&rows.concat(), rows[0].len()).into());
        Ok(keys)
    }

    /// The rows and columns of a paragraph that does not state its size.
    fn shape(&self, text: &str, context: &Context) -> Option<(usize, usize)> {
        let rows = self.cells.cut(&numbered(text), context).ok()?;
        Some((rows.len(), rows[0].len()))
    }

    /// Where the next paragraph ends, if it could be more of the grid `above`, which ends at `offset`. It is another
    /// puzzle if each has a title or a size, or if they have one shape and are more than half as high as they are wide.
    fn continuation(
        &self,
        lines: &mut Lines,
        above: &str,
        offset: usize,
        is_titled: bool,
        context: &Context,
    ) -> Option<usize> {
        let mut start = offset;
        loop {
            if !lines.is_at_hand(start) || start > offset + WIDEST_GAP || lines.is_at_edge(start) {
                return None;
            }
            match lines.peek(start)? {
                line if is_title(line) && is_titled => return None,
                line if is_title(line) || is_empty(line) => start += 1,
                _ => break,
            }
        }
        let (below, end) = paragraph(lines, start);
        let (height, width) = self.shape(above, context)?;
        let (rest, other_width) = self.shape(&below, context)?;
        (width == other_width && (height != rest || 2 * height <= width)).then_some(end)
    }
}

/// The key of a drawing that is all that a definition needs.
fn only_drawing<'a>(schema: &Value, required: &[&'a str]) -> Option<&'a str> {
    let has_grid = schema["properties"].get("grid").is_some();
    let key = match *required {
        [] if has_grid => "grid",
        [only] if only == "grid" || !has_grid => only,
        _ => return None,
    };
    let json_type = &schema["properties"][key]["type"];
    (*json_type == "string" || json_type[0] == "string").then_some(key)
}

/// For a kind with clues beside the board, if a definition needs no more than those, one drawing and its size.
fn margins_of(keys: &KeySet, required: &[&str]) -> Option<Margins> {
    let find = |is_wanted: &dyn Fn(Place) -> bool| keys.keys.iter().find(|key| is_wanted(key.place)).cloned();
    let cells = find(&|place| matches!(place, Place::Cells | Place::Rooms | Place::Paths));
    let size = find(&|place| place == Place::Size);
    let is_given = |name: &&str| cells.iter().chain(&size).any(|key| key.name == *name);
    let sides = find(&|place| matches!(place, Place::Outside(_)))?;
    required.iter().all(is_given).then_some(Margins { sides, cells, size })
}

fn numbered(text: &str) -> Vec<Numbered<'_>> {
    (1..).zip(text.lines()).filter(|(_, line)| !is_empty(line)).collect()
}

impl Reader for BareGrid {
    fn kind(&self) -> &str {
        &self.kind
    }

    fn extent(&self) -> Extent {
        Extent::Paragraph
    }

    /// It is asked only of text that no format has claimed. A definition has `=`, and a game ID a `:` after its size.
    fn recognises(&self, text: &str, _: &Context) -> bool {
        let is_game_id = text.contains(':') && !text.contains(' ');
        let is_definition =
            text.contains(['=', '＝']) && (!self.between.has_sign("=") || text.contains(['"', '\'', '[']));
        is_title(text) || is_comment(text) || arrays::opens(text) || !(is_definition || is_game_id)
    }

    fn scan(&self, lines: &mut Lines<'_>, scan: &mut Scan, context: &Context) {
        let number = lines.number();
        if lines.peek(0).is_some_and(|line| is_title(line) || is_comment(line)) {
            scan.state::<Titles>().is_pending = true;
            return;
        }
        let is_titled = std::mem::take(&mut scan.state::<Titles>().is_pending);
        let (text, end) = paragraph(lines, 0);
        let Some(mut last) = self.continuation(lines, &text, end, is_titled, context) else {
            lines.advance(end);
            return scan.defer(number, text);
        };
        while let Some(further) = self.continuation(lines, &text, last, is_titled, context) {
            last = further;
        }
        lines.advance(last);
        let message = "this line may part two grids or lie within one; take it out, or put a title above each grid";
        scan.push(number, Err(Error::input(message).at_line(number + end)));
    }

    fn read(&self, text: &str, context: &Context) -> Result<Definition, Error> {
        Definition::from_keys(self.keys(&numbered(text), context)?, Some(&self.kind), context)
    }
}
