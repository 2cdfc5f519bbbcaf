//! A bare grid of clues, for a kind that the user has named and whose clues are one grid.

use std::sync::Arc;

use serde_json::{Map, Value};

use super::reader::{Extent, Reader};
use super::scan::Scan;
use crate::Error;
use crate::definition::clues::{Key, drawing};
use crate::definition::{Context, Definition, KindEntry, Layout};
use crate::read::grammar::{Grammar, Numbered, is_wall};
use crate::read::{Lines, arrays, rectangle};

/// What people write for a cell with no clue. Where one of these is a clue of the kind, it stays so.
const BLANKS: [&str; 9] = ["-", "_", "0", "*", "·", "NA", "null", "None", "-1"];

pub(super) struct BareGrid {
    kind: &'static str,
    /// The key that takes the grid.
    name: String,
    /// The clues that it may hold, if the kind has said.
    key: Option<Key>,
}

/// Whether a line starts with a word, and so is a title or a comment and no row of clues.
fn is_title(line: &str) -> bool {
    let is_word = |text: &str| text.chars().skip(1).take_while(|c| c.is_lowercase()).count() >= 2;
    let text = line.trim().trim_start_matches('"');
    match text.strip_prefix("# ") {
        Some(comment) => comment.split(' ').any(is_word),
        None => text.starts_with(char::is_uppercase) && is_word(text) && !text.starts_with("None"),
    }
}

/// The numbers of a line such as `4 4`, `4x4` or `4`.
fn size(line: &str) -> Option<Vec<usize>> {
    let numbers = line.split([' ', '\t', ',', ';', 'x', '×']).filter(|number| !number.is_empty());
    let numbers: Vec<usize> =
        numbers.map(|number| number.parse().ok().filter(|_| number.len() <= 3)).collect::<Option<_>>()?;
    (1..=2).contains(&numbers.len()).then_some(numbers)
}

impl BareGrid {
    /// The reader for the kind that the option `kind` names, if one drawing is all that its definition needs.
    pub(super) fn of_named_kind(context: &Context) -> Option<Arc<dyn Reader>> {
        let entry = context.registry().kind(context.option("kind")?).ok()?;
        let reader = context.cached("", || Ok(Self::of(entry).map(Arc::new))).ok()?;
        Some(Arc::clone(reader.as_ref().as_ref()?) as _)
    }

    fn of(entry: &KindEntry) -> Option<Self> {
        let schema: Value = (entry.schema)().and_then(|schema| serde_json::from_str(&schema).ok())?;
        let has_grid = schema["properties"].get("grid").is_some();
        let name = match schema["required"].as_array().map_or(&[][..], Vec::as_slice) {
            [] if has_grid => "grid",
            [only] if only == "grid" || !has_grid => only.as_str()?,
            _ => return None,
        };
        let sort = &schema["properties"][name]["type"];
        let key = entry.link.and_then(|link| link.key(name));
        (*sort == "string" || sort[0] == "string").then(|| Self { kind: entry.name, name: name.to_owned(), key })
    }

    /// The clue or `.` that a cell stands for, if it is either.
    fn token<'a>(&self, cell: &'a str) -> Option<&'a str> {
        match self.key {
            _ if matches!(cell, "" | ".") => Some("."),
            Some(key) if key.parse(cell).is_none() => BLANKS.contains(&cell).then_some("."),
            _ => Some(cell),
        }
    }

    /// The rows as a definition draws them, where each cell is then a clue; or else by the grammars of any table.
    fn rows(&self, lines: &[Numbered], context: &Context) -> Result<Vec<Vec<String>>, Error> {
        let stated = Grammar::named(context.option("layout"))?;
        let text: String = lines.iter().flat_map(|&(_, line)| [line, "\n"]).collect();
        let is_table = stated.is_some() || arrays::opens(&text) || text.contains(['\t', ';']);
        if let Ok(drawn) = Layout::parse("", &text)
            && !is_table
        {
            let tokens: Vec<String> = drawn.grid().cells().map(|cell| drawn.token(cell).to_owned()).collect();
            let is_clue = |token: &String| match self.key {
                Some(_) => self.token(token).is_some(),
                None => !token.contains(|c| c == ',' || is_wall(c)),
            };
            if tokens.iter().all(is_clue) {
                return Ok(tokens.chunks(drawn.grid().width()).map(<[String]>::to_vec).collect());
            }
        }
        if arrays::opens(&text) {
            return rectangle::table(&text);
        }
        let lines = rectangle::unruled(lines.iter().copied());
        // An empty field is a blank, so the empty columns at the sides are part of the grid.
        let delimited = Grammar::Delimited.cut(&lines).filter(|_| stated.is_none_or(|it| it == Grammar::Delimited));
        let framed = Grammar::Framed.cut(&lines).filter(|_| stated.is_none_or(|it| it == Grammar::Framed));
        let rows = delimited.or(framed).unwrap_or_else(|| rectangle::rows(&lines, stated));
        rectangle::check_even(&rows)?;
        Ok(rows.into_iter().map(|row| row.cells.into_iter().map(String::from).collect()).collect())
    }

    /// The rows without the size above them, which may take a line for each side.
    fn rows_below_size(&self, lines: &[Numbered], context: &Context) -> Result<Vec<Vec<String>>, Error> {
        let whole = self.rows(lines, context);
        for count in (1..=2).filter(|&count| count < lines.len()) {
            let numbers: Option<Vec<Vec<usize>>> = lines[..count].iter().map(|&(_, line)| size(line)).collect();
            let Some(stated) = numbers.map(|numbers| numbers.concat()) else { break };
            let Ok(rows) = self.rows(&lines[count..], context) else { continue };
            let drawn = (rows.len(), rows[0].len());
            let is_drawing_of = |height: usize, width: usize| {
                let extent = self.key.and_then(|key| key.extent(height.max(1), width.max(1)));
                drawn == extent.unwrap_or((height, width))
            };
            let fits = match stated[..] {
                [side] => is_drawing_of(side, side),
                [first, second] => is_drawing_of(first, second) || is_drawing_of(second, first),
                _ => false,
            };
            let is_row = whole.as_ref().is_ok_and(|rows| rows[0].iter().all(|cell| self.token(cell).is_some()));
            if fits && is_row {
                return Err(Error::input("the first line may be the size or a row; write the puzzle as a definition"));
            } else if fits {
                return Ok(rows);
            }
        }
        whole
    }
}

impl Reader for BareGrid {
    fn kind(&self) -> &str {
        self.kind
    }

    fn extent(&self) -> Extent {
        Extent::Paragraph
    }

    /// It is asked only of text that no format has claimed. A definition has `=`, and a game ID a `:` after its size.
    fn recognises(&self, text: &str, _: &Context) -> bool {
        let is_game_id = text.contains(':') && !text.contains(' ');
        is_title(text) || arrays::opens(text) || !(text.contains(['=', '＝']) || is_game_id)
    }

    fn scan(&self, lines: &mut Lines<'_>, scan: &mut Scan, _: &Context) {
        let number = lines.number();
        if lines.peek(0).is_some_and(is_title) {
            return;
        }
        let is_end = |line: &str| is_title(line) || line.trim_matches(' ').is_empty();
        match lines.take_until(is_end) {
            Ok(text) => scan.defer(number, text),
            Err(error) => scan.push(number, Err(error)),
        }
    }

    fn read(&self, text: &str, context: &Context) -> Result<Definition, Error> {
        let mut lines: Vec<Numbered> = (1..).zip(text.lines()).collect();
        if let [(number, only)] = lines[..]
            && !self.key.is_some_and(|key| key.parse("/").is_some())
        {
            lines = only.split('/').map(|row| (number, row)).collect();
        }
        let rows = self.rows_below_size(&lines, context)?;
        let tokens: Vec<String> =
            rows.iter().flatten().map(|cell| self.token(cell).unwrap_or(cell).to_owned()).collect();
        let keys = Map::from_iter([(self.name.clone(), drawing(&tokens, rows[0].len()).into())]);
        Definition::from_keys(keys, Some(self.kind), context)
    }
}
