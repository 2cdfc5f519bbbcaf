//! Steve Simpson's `.non` format: `key value` lines, and a block of clue lines after each of `rows` and `columns`.
//!
//! It is read as nonogram-db specifies it: with bundles and HTML escapes, and ignoring any line that is not known.

use std::fmt::Write;

use html_escape::decode_html_entities;

use super::Nonogram;
use crate::Error;
use crate::definition::{Context, Definition, Extent, Kind, Reader, Scan};
use crate::read::{Lines, excerpt, printable};

/// The keys that are kept as the definition's notes, since a licence may ask for them to stay with the puzzle.
const CREDITS: [&str; 3] = ["catalogue", "copyright", "license"];

/// The places of the two [`Block`]s.
const ROWS: usize = 0;
const COLUMNS: usize = 1;

/// The clues under `rows` or `columns`, and the size that they should match.
#[derive(Default)]
struct Block {
    size: Option<usize>,
    /// The line of the heading.
    line: Option<usize>,
    /// `None` for a blank line, which is either an empty clue or only spacing.
    clues: Vec<Option<Vec<usize>>>,
}

pub(in crate::plugins) struct NonFile;

impl Reader for NonFile {
    fn kind(&self) -> &str {
        Nonogram::NAME
    }

    fn extent(&self) -> Extent {
        Extent::File
    }

    fn recognises(&self, text: &str, _: &Context) -> bool {
        let text = text.to_ascii_lowercase();
        let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty());
        let has_size =
            |key| lines().any(|line| line.strip_prefix(key).is_some_and(|n| n.trim().parse::<usize>().is_ok()));
        let mut headings = lines().zip(lines().skip(1)).filter(|(line, _)| matches!(*line, "rows" | "columns"));
        has_size("width") && has_size("height")
            || headings.any(|(_, next)| next.starts_with(|c: char| c.is_ascii_digit()))
    }

    fn read(&self, text: &str, _: &Context) -> Result<Definition, Error> {
        read(text)
    }

    /// In a bundle, `====` parts the puzzles.
    fn scan(&self, lines: &mut Lines<'_>, scan: &mut Scan, _: &Context) {
        if lines.peek(0).is_some_and(|line| line.trim() == "====") {
            return;
        }
        let line = lines.number();
        match lines.take_until(|line| line.trim() == "====") {
            Ok(text) if text.contains(|c: char| c.is_ascii_digit()) => scan.defer(line, text),
            Ok(_) => {}
            Err(error) => scan.push(line, Err(error)),
        }
    }
}

fn read(text: &str) -> Result<Definition, Error> {
    let mut blocks = [Block::default(), Block::default()];
    let mut open = None::<usize>;
    let mut title = None;
    let mut author = None;
    let mut id = None;
    let mut saved = None;
    let mut notes = Vec::new();
    let mut goal = None;
    let mut lines = text.lines().map(str::trim).zip(1..).peekable();
    let mut colour = None;
    while let Some((line, number)) = lines.next() {
        let (key, value) = line.split_once(char::is_whitespace).map_or((line, ""), |(key, value)| (key, value.trim()));
        let key = &*key.to_ascii_lowercase();
        let fault = |message: String| Error::input(message).at_line(number);
        let could_be_clue = line.is_empty() || line.starts_with(|first: char| first.is_ascii_digit());
        if could_be_clue && let Some(block) = open {
            blocks[block].clues.push(clue(line, &mut colour).map_err(|error| error.at_line(number))?);
            continue;
        }
        let unquoted =
            decode_html_entities(value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(value));
        if CREDITS.contains(&key) {
            notes.push(decode_html_entities(line));
        }
        let repeated = match key {
            "rows" | "columns" => {
                let block = if key == "rows" { ROWS } else { COLUMNS };
                open = Some(block);
                blocks[block].line.replace(number).is_some()
            }
            "height" | "width" => {
                let size = value.parse().map_err(|_| fault(format!("the {key} is not a number")))?;
                let block = if key == "height" { ROWS } else { COLUMNS };
                blocks[block].size.replace(size).is_some()
            }
            "title" => title.replace(unquoted).is_some(),
            "by" => author.replace(unquoted).is_some(),
            "catalogue" => id.replace(unquoted).is_some(),
            "goal" | "saved" => {
                // pbnsolve lets a picture go on over the lines below.
                let mut cells = value.to_owned();
                while let Some((below, _)) = lines.next_if(|(line, _)| is_picture(line)) {
                    cells += below;
                }
                let cells = cells.replace([' ', '"'], "");
                if key == "goal" {
                    goal = Some(cells.replace('1', "#").replace('0', "."));
                    false
                } else {
                    saved.replace((cells, number)).is_some()
                }
            }
            _ => false,
        };
        if repeated {
            return Err(fault(format!("`{key}` comes twice; in a .non file, a line `====` parts two puzzles")));
        }
    }
    let [rows, columns] = blocks;
    let rows = rows.finish("rows")?;
    let columns = columns.finish("columns")?;
    let entries = match saved {
        Some((cells, line)) => Some(progress(&cells, columns.len(), rows.len()).map_err(|error| error.at_line(line))?),
        None => None,
    };
    let mut definition = Definition::new(Nonogram { rows, columns, grid: None }).with_entries(entries);
    if let Some(title) = title {
        definition = definition.with_title(title);
    }
    if let Some(author) = author {
        definition = definition.with_author(author);
    }
    if let Some(goal) = goal {
        definition = definition.with_stored_solution(goal);
    }
    if let Some(id) = id {
        definition = definition.with_id(id);
    }
    Ok(if notes.is_empty() { definition } else { definition.with_notes(notes.join("\n")) })
}

fn is_picture(line: &str) -> bool {
    !line.is_empty() && line.chars().all(|c| "01?\" ".contains(c))
}

/// The runs on a line. A letter after a run is its colour, which must be the puzzle's only one; other signs are
/// ignored.
fn clue(line: &str, colour: &mut Option<Option<char>>) -> Result<Option<Vec<usize>>, Error> {
    let mut runs = Vec::new();
    let clue = ["#", " ;", "//"].iter().fold(line, |line, remark| line.split(remark).next().unwrap_or(line));
    for run in clue.split([',', ';', ' ', '\t']).filter(|run| !run.is_empty()) {
        let (digits, rest) = run.split_at(run.bytes().take_while(u8::is_ascii_digit).count());
        let length = match digits.parse::<usize>() {
            Ok(length) if !rest.contains(|c: char| c.is_ascii_digit()) => length,
            _ => return Err(Error::input(format!("`{}` is not the length of a run", excerpt(run)))),
        };
        if length == 0 {
            continue;
        }
        let own = rest.chars().next().filter(char::is_ascii_lowercase);
        if *colour.get_or_insert(own) != own {
            return Err(Error::unsupported("this nonogram has colours, and only black and white ones can be solved"));
        }
        runs.push(length);
    }
    Ok((!line.is_empty()).then_some(runs))
}

/// A player's marks, which `saved` lists row by row: `1` shaded, `0` white, `?` unknown.
fn progress(cells: &str, width: usize, height: usize) -> Result<String, Error> {
    let area = width.saturating_mul(height);
    if cells.is_empty() || cells.len() != area || !cells.chars().all(|c| matches!(c, '0' | '1' | '?')) {
        return Err(Error::input(format!("`saved` must have 0, 1 or ? for each of the {area} cells")));
    }
    let marks = cells.replace('1', "#").replace('0', ".");
    Ok((0..height).flat_map(|row| [&marks[row * width..][..width], "\n"]).collect())
}

impl Block {
    /// The clues. Blank lines count as empty clues only as far as the size calls for them.
    fn finish(mut self, name: &str) -> Result<Vec<Vec<usize>>, Error> {
        let line = self.line.ok_or_else(|| Error::input(format!("there is no `{name}` line")))?;
        let written = self.clues.iter().flatten().count();
        if self.size == Some(written) {
            self.clues.retain(Option::is_some);
        }
        if self.size.is_none() {
            self.clues.drain(..self.clues.iter().take_while(|clue| clue.is_none()).count());
        }
        while self.clues.len() > self.size.unwrap_or(0) && self.clues.last() == Some(&None) {
            self.clues.pop();
        }
        if let Some(size) = self.size.filter(|&size| size != self.clues.len()) {
            return Err(Error::input(format!("there are {} clues for {size} {name}", self.clues.len())).at_line(line));
        }
        Ok(self.clues.into_iter().map(Option::unwrap_or_default).collect())
    }
}

pub(super) fn write(puzzle: &Nonogram, envelope: &Definition) -> Result<String, Error> {
    puzzle.outline()?;
    let notes = envelope.notes().into_iter().flat_map(str::lines);
    let is_credit =
        |line: &str| line.split_whitespace().next().is_some_and(|key| CREDITS.contains(&&*key.to_ascii_lowercase()));
    if puzzle.grid.is_some() || !notes.clone().all(is_credit) {
        return Err(Error::unsupported("a .non file cannot hold given cells or notes other than credits"));
    }
    let escaped = |text: &str| printable(text).replace('&', "&amp;");
    let mut text = String::new();
    for (key, value) in [("title", envelope.title()), ("by", envelope.author())] {
        if let Some(value) = value {
            _ = writeln!(text, "{key} \"{}\"", escaped(value).replace('"', "&quot;"));
        }
    }
    for line in notes {
        _ = writeln!(text, "{}", escaped(line));
    }
    _ = writeln!(text, "width {}\nheight {}", puzzle.columns.len(), puzzle.rows.len());
    for (name, clues) in [("rows", &puzzle.rows), ("columns", &puzzle.columns)] {
        _ = writeln!(text, "\n{name}");
        for runs in clues {
            let runs: Vec<String> = runs.iter().map(usize::to_string).collect();
            _ = writeln!(text, "{}", if runs.is_empty() { "0".to_owned() } else { runs.join(",") });
        }
    }
    Ok(text)
}
