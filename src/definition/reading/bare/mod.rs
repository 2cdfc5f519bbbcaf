//! A bare grid of clues, for a kind that the user has named and whose clues are one grid.
//!
//! Such a grid may have any shape, so nothing but its own rows says where it ends. Where that is in doubt, it is refused.

mod cells;

use std::sync::Arc;

use serde_json::Map;

use super::reader::{Extent, Reader};
use super::scan::Scan;
use crate::Error;
use crate::clues::{Text, drawing};
use crate::definition::{Context, Definition, KindEntry};
use crate::read::grammar::Numbered;
use crate::read::{Lines, arrays};
use cells::CellCutter;

/// How many empty lines and titles are looked past for more rows of the same grid.
const WIDEST_GAP: usize = 8;

pub(super) struct BareGrid {
    kind: Text,
    /// The key that takes the grid.
    key: String,
    cells: CellCutter,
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
        let has_grid = schema["properties"].get("grid").is_some();
        let key = match schema["required"].as_array().map_or(&[][..], Vec::as_slice) {
            [] if has_grid => "grid",
            [only] if only == "grid" || !has_grid => only.as_str()?,
            _ => return None,
        };
        let json_type = &schema["properties"][key]["type"];
        let cells = CellCutter::new(kind.clue_keys().and_then(|keys| keys.with_clues_under(key)));
        (*json_type == "string" || json_type[0] == "string").then(|| Self {
            kind: entry.name.clone(),
            key: key.to_owned(),
            cells,
        })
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
        is_title(text) || is_comment(text) || arrays::opens(text) || !(text.contains(['=', '＝']) || is_game_id)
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
        let rows = self.cells.read(&numbered(text), context)?;
        let keys = Map::from_iter([(self.key.clone(), drawing(&rows.concat(), rows[0].len()).into())]);
        Definition::from_keys(keys, Some(&self.kind), context)
    }
}
