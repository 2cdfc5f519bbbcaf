//! Steve Simpson's `.non` format: `key value` lines, and a block of clue lines after each of `rows` and `columns`.

use std::fmt::Write;

use super::Nonogram;
use crate::Error;
use crate::definition::{Context, Definition, Extent, Kind, Reader};
use crate::read::{excerpt, printable};

/// The keys that are kept as the definition's notes, since a licence may ask for them to stay with the puzzle.
const CREDITS: [&str; 3] = ["catalogue", "copyright", "license"];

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
        has_size("width") && has_size("height") || headings.any(|(_, next)| clue(next).is_ok())
    }

    fn read(&self, text: &str, _: &Context) -> Result<Definition, Error> {
        read(text)
    }
}

fn read(text: &str) -> Result<Definition, Error> {
    let (mut blocks, mut open) = ([Block::default(), Block::default()], None::<usize>);
    let (mut title, mut author, mut saved, mut notes) = (None, None, None, Vec::new());
    for (line, number) in text.lines().map(str::trim).zip(1..) {
        let (key, value) = line.split_once(char::is_whitespace).map_or((line, ""), |(key, value)| (key, value.trim()));
        let key = &*key.to_ascii_lowercase();
        let fault = |message: String| Error::input(message).at_line(number);
        if !key.starts_with(|first: char| first.is_alphabetic() || first == '#') {
            match open {
                Some(block) => blocks[block].clues.push(clue(line).map_err(|error| error.at_line(number))?),
                None if line.is_empty() => {}
                None => return Err(fault("a clue must come under `rows` or `columns`".to_owned())),
            }
            continue;
        }
        let unquoted = value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(value);
        let repeated = match key {
            "rows" | "columns" => blocks[*open.insert(usize::from(key == "columns"))].line.replace(number).is_some(),
            "height" | "width" => {
                let size = value.parse().map_err(|_| fault(format!("the {key} is not a number")))?;
                blocks[usize::from(key == "width")].size.replace(size).is_some()
            }
            "title" => title.replace(unquoted).is_some(),
            "by" => author.replace(unquoted).is_some(),
            "saved" => saved.replace((unquoted, number)).is_some(),
            "color" => return Err(colours().at_line(number)),
            _ => {
                notes.extend(CREDITS.contains(&key).then_some(line));
                false
            }
        };
        if repeated {
            return Err(fault(format!("`{key}` comes twice; a .non file holds one puzzle")));
        }
    }
    let [rows, columns] = blocks;
    let (rows, columns) = (rows.finish("rows")?, columns.finish("columns")?);
    let entries =
        saved.map(|(cells, line)| progress(cells, columns.len(), rows.len()).map_err(|error| error.at_line(line)));
    let mut definition = Definition::new(Nonogram { rows, columns, grid: None, entries: entries.transpose()? });
    definition = title.into_iter().fold(definition, Definition::with_title);
    definition = author.into_iter().fold(definition, Definition::with_author);
    Ok(if notes.is_empty() { definition } else { definition.with_notes(notes.join("\n")) })
}

fn clue(line: &str) -> Result<Option<Vec<usize>>, Error> {
    let runs = line.split([',', ' ', '\t']).filter(|run| !run.is_empty()).map(|run| {
        run.parse().map_err(|_| match run.strip_suffix(char::is_alphabetic).map(str::parse::<usize>) {
            Some(Ok(_)) => colours(),
            _ => Error::input(format!("`{}` is not the length of a run", excerpt(run))),
        })
    });
    let runs = runs.filter(|run| run != &Ok(0)).collect::<Result<_, _>>()?;
    Ok((!line.is_empty()).then_some(runs))
}

/// A player's marks, which `saved` lists row by row: `1` shaded, `0` white, `?` unknown.
fn progress(cells: &str, width: usize, height: usize) -> Result<String, Error> {
    if cells.is_empty() || cells.len() != width * height || !cells.chars().all(|c| matches!(c, '0' | '1' | '?')) {
        return Err(Error::input(format!("`saved` must have 0, 1 or ? for each of the {} cells", width * height)));
    }
    let marks = cells.replace('1', "#").replace('0', ".");
    Ok((0..height).flat_map(|row| [&marks[row * width..][..width], "\n"]).collect())
}

fn colours() -> Error {
    Error::unsupported("this nonogram has colours, and only black and white ones can be solved")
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
        while self.clues.len() > self.size.unwrap_or(0) && self.clues.pop_if(|last| last.is_none()).is_some() {}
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
    if puzzle.grid.is_some() || puzzle.entries.is_some() || !notes.clone().all(is_credit) {
        return Err(Error::unsupported("a .non file cannot hold given cells, entries or notes other than credits"));
    }
    let mut text = String::new();
    for (key, value) in [("title", envelope.title()), ("by", envelope.author())] {
        value.inspect(|value| _ = writeln!(text, "{key} \"{}\"", printable(value)));
    }
    notes.for_each(|line| _ = writeln!(text, "{}", printable(line)));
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
