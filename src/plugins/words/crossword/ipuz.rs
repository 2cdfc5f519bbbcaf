//! Crosswords in ipuz, with blocks. One with bars, or with clues that are neither across nor down, is refused.

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::{Value, json};

use super::keys::{Keys, Setting};
use super::outside::{Imported, setting_to_export};
use super::pattern::{Pattern, Way};
use crate::Error;
use crate::definition::{Context, Definition};
use crate::engine::Cell;
use crate::grid::Grid;
use crate::read::excerpt;

#[derive(Deserialize)]
struct IpuzCrossword {
    title: Option<String>,
    author: Option<String>,
    copyright: Option<String>,
    intro: Option<String>,
    notes: Option<String>,
    block: Option<Value>,
    empty: Option<Value>,
    /// Styles by name, for cells to refer to.
    #[serde(default)]
    styles: IndexMap<String, Value>,
    puzzle: Vec<Vec<Value>>,
    solution: Option<Vec<Vec<Value>>>,
    saved: Option<Vec<Vec<Value>>>,
    #[serde(default)]
    clues: IndexMap<String, Vec<Value>>,
    #[serde(default)]
    showenumerations: bool,
}

pub(super) fn read(json: &Value) -> Result<Imported, Error> {
    let broken = |error| Error::input(format!("this ipuz is broken: {error}"));
    serde_path_to_error::deserialize::<_, IpuzCrossword>(json).map_err(broken)?.imported()
}

/// A string or a number as text, and anything else as none.
fn written(value: &Value) -> String {
    match value {
        Value::String(text) => text.trim().to_owned(),
        Value::Number(number) => number.to_string(),
        _ => String::new(),
    }
}

/// A cell is its content, or an object that has that under a key.
fn content<'a>(cell: &'a Value, key: &str) -> &'a Value {
    if cell.is_object() { &cell[key] } else { cell }
}

/// A text without its tags and entities.
fn plain(html: &str) -> String {
    let mut text = String::new();
    for piece in html.split_inclusive('>') {
        let (before, tag) = split_off_tag(piece).unwrap_or((piece, ""));
        text.push_str(before);
        if tag.trim_end_matches(['/', ' ']).eq_ignore_ascii_case("br") {
            text.push('\n');
        }
    }
    html_escape::decode_html_entities(&text).into_owned()
}

/// What stands before the tag that ends a text, and what is inside it. A `<` with no name after it opens none.
fn split_off_tag(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_suffix('>')?;
    let mut splits = text.match_indices('<').map(|(at, _)| (&text[..at], &text[at + 1..]));
    splits.find(|(_, tag)| tag.trim_start_matches('/').starts_with(char::is_alphabetic))
}

impl IpuzCrossword {
    fn imported(&self) -> Result<Imported, Error> {
        let frame = Grid::new(self.puzzle.len(), self.puzzle.first().map_or(0, Vec::len))?;
        let cells = cells_of(&self.puzzle, "puzzle", &frame)?;
        let block = self.block.as_ref().map_or("#".to_owned(), written);
        let is_black = |cell: &Value| written(content(cell, "cell")) == block;
        let is_absent = |cell: &Value| cell.is_null() || cell.get("cell").is_some_and(Value::is_null);
        let pattern =
            Pattern::new(frame, &|square| is_black(cells[square.index()]) || is_absent(cells[square.index()]))?;
        let circles = self.circles(&cells, &pattern)?;
        let mut warnings = Vec::new();
        let clues = self.clues(&cells, &pattern, &mut warnings)?;

        let empty = self.empty.as_ref().map_or("0".to_owned(), written);
        let letters = |cells: &[&Value], letter: &dyn Fn(&Value) -> String| -> Vec<String> {
            let at = |square: Cell| {
                Some(letter(cells[square.index()])).filter(|it| pattern.open.contains(square) && *it != empty)
            };
            pattern.frame.cells().map(|square| at(square).unwrap_or_default()).collect()
        };
        // Where a square may hold any of several values, the first is taken.
        let value = |cell: &Value| written(content(cell, "value").get(0).unwrap_or(content(cell, "value")));
        let grid = |rows: &Option<Vec<Vec<Value>>>, key: &str| -> Result<Option<Vec<String>>, Error> {
            let Some(rows) = rows else { return Ok(None) };
            let letters = letters(&cells_of(rows, key, &pattern.frame)?, &value);
            Ok(letters.iter().any(|letter| !letter.is_empty()).then_some(letters))
        };
        let givens = letters(&cells, &|cell| written(&cell["value"]));
        let mut entries = grid(&self.saved, "saved")?.unwrap_or_default();
        for (entry, _) in entries.iter_mut().zip(&givens).filter(|(_, given)| !given.is_empty()) {
            entry.clear();
        }
        let text = |html: &Option<String>| plain(html.as_deref().unwrap_or_default());
        Ok(Imported {
            is_loose: cells.iter().any(|cell| is_absent(cell))
                && !cells.iter().any(|cell| is_black(cell))
                && clues.iter().any(Option::is_some),
            setting: Setting {
                solution: grid(&self.solution, "solution")?,
                givens,
                clues,
                circles,
                is_numbered: true,
                pattern,
            },
            entries,
            title: text(&self.title),
            author: text(&self.author),
            copyright: text(&self.copyright),
            notes: [text(&self.intro), text(&self.notes)].join("\n"),
            warnings,
        })
    }

    /// The squares that a style marks out, by a circle or by a colour.
    fn circles(&self, cells: &[&Value], pattern: &Pattern) -> Result<Vec<Cell>, Error> {
        let mut circles = Vec::new();
        for square in pattern.open.cells() {
            let style = &cells[square.index()]["style"];
            let style = style.as_str().and_then(|name| self.styles.get(name)).unwrap_or(style);
            if !written(&style["barred"]).is_empty() {
                return Err(Error::unsupported("this crossword has bars between its words, and only blocks are read"));
            }
            let is_coloured = !["", "0", "ffffff"].contains(&&*written(&style["color"]).to_lowercase());
            if style["shapebg"].is_string() || style["highlight"] == true || is_coloured {
                circles.push(square);
            }
        }
        Ok(circles)
    }

    /// The clue of each entry, which is found by the label of its first square.
    fn clues(
        &self,
        cells: &[&Value],
        pattern: &Pattern,
        warnings: &mut Vec<String>,
    ) -> Result<Vec<Option<String>>, Error> {
        let label = |square: Cell| written(content(cells[square.index()], "cell"));
        let places: IndexMap<(Way, String), usize> = pattern
            .entries
            .iter()
            .enumerate()
            .map(|(index, entry)| ((entry.way, label(entry.squares[0])), index))
            .collect();
        let mut clues = vec![None; pattern.entries.len()];
        let mut is_renumbered = false;
        for (heading, listed) in self.clues.iter().filter(|(_, listed)| !listed.is_empty()) {
            let way = way_of(heading)?;
            for clue in listed {
                let (numbers, text) = self.clue(clue);
                // "2-3" is an entry from one number to another, or a clue to two entries.
                let number = numbers.split(['-', ',', '/']).next().unwrap_or_default().trim().to_owned();
                let &index = places.get(&(way, number.clone())).ok_or_else(|| {
                    Error::input(format!(
                        "the clue `{}` is for no entry that runs {}",
                        excerpt(&format!("{numbers} {text}")),
                        way.key()
                    ))
                })?;
                is_renumbered |= number != pattern.entries[index].number.to_string();
                clues[index] = Some(text);
            }
        }
        if is_renumbered {
            warnings.push("the clues are numbered afresh, so one that names another may now be wrong".to_owned());
        }
        Ok(clues)
    }

    /// The number and the text of a pair or an object. One that spans several entries goes by the first.
    fn clue(&self, clue: &Value) -> (String, String) {
        if clue.is_array() {
            return (written(&clue[0]), plain(&written(&clue[1])));
        }
        let number = written(clue.get("number").unwrap_or(&clue["numbers"][0]));
        let text = plain(&written(content(clue, "clue")));
        match written(&clue["enumeration"]) {
            lengths if self.showenumerations && !lengths.is_empty() => {
                (number, format!("{text} ({})", lengths.replace(' ', ",")))
            }
            _ => (number, text),
        }
    }
}

/// A heading may go on with what a player is to see: `Across:Horizontales`.
fn way_of(heading: &str) -> Result<Way, Error> {
    let name = heading.split(':').next().unwrap_or_default();
    Way::BOTH.into_iter().find(|way| way.key().eq_ignore_ascii_case(name)).ok_or_else(|| {
        Error::unsupported(format!(
            "the clues under `{}` are not read, since they run neither across nor down",
            excerpt(heading)
        ))
    })
}

fn cells_of<'a>(rows: &'a [Vec<Value>], key: &str, frame: &Grid) -> Result<Vec<&'a Value>, Error> {
    if rows.len() != frame.height() || rows.iter().any(|row| row.len() != frame.width()) {
        return Err(Error::input(format!("this ipuz `{key}` is not {} by {}", frame.height(), frame.width())));
    }
    Ok(rows.iter().flatten().collect())
}

pub(super) fn write(keys: &Keys, is_loose: bool, envelope: &Definition, context: &Context) -> Result<String, Error> {
    let setting = setting_to_export(keys, "ipuz", context)?;
    let Setting { pattern, givens, solution, circles, .. } = &setting;
    let html = |text: &str| html_escape::encode_text(text).replace('\n', "<br>");
    let rows = |cell: &dyn Fn(Cell) -> Value| -> Value {
        let block = if is_loose { Value::Null } else { "#".into() };
        let cell = |square| if pattern.open.contains(square) { cell(square) } else { block.clone() };
        pattern.frame.rows().map(|row| Value::from_iter(row.into_iter().map(cell))).collect()
    };
    let mut numbers = vec![0; pattern.frame.area()];
    for entry in &pattern.entries {
        numbers[entry.squares[0].index()] = entry.number;
    }
    let labelled = |square: Cell| {
        let mut cell = json!({ "cell": numbers[square.index()] });
        if !givens[square.index()].is_empty() {
            cell["value"] = givens[square.index()].clone().into();
        }
        if circles.contains(&square) {
            cell["style"] = json!({ "shapebg": "circle" });
        }
        if cell.as_object().is_some_and(|keys| keys.len() == 1) { cell["cell"].take() } else { cell }
    };
    let mut file = json!({ "version": "http://ipuz.org/v2", "kind": ["http://ipuz.org/crossword#1"] });
    let heading = [envelope.title(), envelope.author(), keys.copyright.as_deref(), envelope.notes()];
    for (key, text) in ["title", "author", "copyright", "notes"].into_iter().zip(heading) {
        if let Some(text) = text {
            file[key] = html(text).into();
        }
    }
    file["dimensions"] = json!({ "width": pattern.frame.width(), "height": pattern.frame.height() });
    // The usual sign of an empty square would be taken for that digit.
    if solution.iter().flatten().chain(givens).any(|letter| letter == "0") {
        return Err(Error::unsupported("in ipuz a 0 is an empty square, so a grid cannot hold that digit"));
    }
    file["puzzle"] = rows(&labelled);
    if let Some(letters) = solution {
        file["solution"] = rows(&|square| letters[square.index()].clone().into());
    }
    for way in Way::BOTH {
        file["clues"][way.to_string()] =
            setting.numbered_clues(way).map(|(number, clue)| json!([number, html(clue)])).collect();
    }
    Ok(file.to_string())
}

#[cfg(test)]
mod tests {
    use super::plain;

    #[test]
    fn only_tags_are_taken_out() {
        assert_eq!(plain("1 < 2 <i>and</i> 3 > 2<BR/>&amp; <b"), "1 < 2 and 3 > 2\n& <b");
        let unclosed = "<a".repeat(2_000_000);
        assert!(plain(&unclosed) == unclosed);
    }
}
