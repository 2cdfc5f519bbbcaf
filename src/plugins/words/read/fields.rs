//! The grammars of lists that have several fields on a line: between delimiters, between spaces, or in a table.

use super::ListFormat;
use super::guesses::Rival;
use super::listing::Listing;
use super::vocabulary::{is_number, names_clue, names_entries, names_note, names_score};
use crate::read::fold::takes_a_cell;
use crate::read::grammar::{Numbered, delimiter, records};
use crate::read::unquote;

pub(super) const DELIMITERS: [char; 12] = [',', ';', '\t', '|', '，', '；', '、', '،', '•', '☐', '□', '●'];

/// A wide gap is a delimiter too, and so is a gap between quotes.
pub(super) fn has_delimiter(text: &str) -> bool {
    text.contains(DELIMITERS) || text.contains("  ") || text.contains("\" \"")
}

/// Splits at each delimiter that is not inside double quotes.
pub(super) fn fields(line: &str) -> impl Iterator<Item = &str> {
    let mut quoted = false;
    line.split(move |c| {
        quoted ^= c == '"';
        !quoted && DELIMITERS.contains(&c)
    })
    .map(unquote)
}

/// The fields of a line that have letters or digits, cut at all that [`has_delimiter`] knows.
fn filled_fields(line: &str) -> Vec<&str> {
    let mut filled = Vec::new();
    for field in fields(line) {
        for part in field.split("  ") {
            filled.extend(part.split("\" \"").map(str::trim).filter(|text| text.contains(takes_a_cell)));
        }
    }
    filled
}

/// Each field is an entry, but for a column of numbers beside words.
pub(super) fn delimited<'a>(lines: &[Numbered<'a>]) -> Listing<'a> {
    let rows: Vec<Vec<&str>> = lines.iter().map(|&(_, text)| filled_fields(text)).collect();
    let is_count = columns_of_numbers(&rows);
    let mut entries = Vec::new();
    let mut uncut = Vec::new();
    for (&(line, text), row) in lines.iter().zip(&rows) {
        for (column, &field) in row.iter().enumerate() {
            if is_count.get(column) == Some(&true) && is_number(field) {
                continue;
            }
            let is_last_of_several = column >= 2 && column + 1 == row.len();
            entries.push((line, if is_last_of_several { field.trim_start_matches("and ") } else { field }));
        }
        if row.len() > 1 {
            uncut.push((line, text));
        }
    }
    // One line is never a list of one entry that holds a delimiter, nor is one that goes on in the next line.
    if lines.len() < 2 || uncut.first().is_none_or(|(_, text)| text.ends_with(DELIMITERS)) {
        return Listing::sure(entries);
    }
    let is_on_every_line = rows[..rows.len() - 1].iter().all(|row| row.len() > 1);
    let rival = Rival::by_any(ListFormat::Delimited, ListFormat::Lines, &uncut);
    Listing { entries, rival: rival.map(|rival| rival.close_if(!is_on_every_line)) }
}

/// For each column of a table of words, whether it holds a number in every row, unless the first is a header.
fn columns_of_numbers(rows: &[Vec<&str>]) -> Vec<bool> {
    let has_number = |row: &Vec<&str>| row.iter().any(|field| is_number(field));
    let body = match rows {
        [header, body @ ..] if !has_number(header) => body,
        _ => rows,
    };
    let is_numbers = |column: usize| body.iter().all(|row| row.get(column).is_some_and(|field| is_number(field)));
    let columns: Vec<bool> = (0..body.first().map_or(0, Vec::len)).map(is_numbers).collect();
    if body.len() > 1 && columns.contains(&false) { columns } else { Vec::new() }
}

/// One line with two slashes or more. `AC/DC` has one.
pub(super) fn slashed<'a>(lines: &[Numbered<'a>]) -> Option<Listing<'a>> {
    let &[(line, text)] = lines else { return None };
    if text.matches('/').count() < 2 {
        return None;
    }
    Some(Listing::sure(text.split('/').map(|entry| (line, entry)).collect()))
}

pub(super) fn at_spaces<'a>(lines: &[Numbered<'a>]) -> Vec<Numbered<'a>> {
    lines.iter().flat_map(|&(line, text)| text.split_whitespace().map(move |word| (line, word))).collect()
}

/// Lines that all have spaces, unless the last is short. They are words if they have three or more and none is written
/// as a sentence is. Otherwise they are phrases.
pub(super) fn spaced<'a>(lines: &[Numbered<'a>]) -> Option<Listing<'a>> {
    let full = if lines.len() > 1 { &lines[..lines.len() - 1] } else { lines };
    let fewest = full.iter().map(|(_, text)| text.split_whitespace().count()).min().filter(|&fewest| fewest > 1)?;
    let words = at_spaces(lines);
    let has_joints = words.iter().any(|(_, word)| is_joint(word));
    let is_one_line = lines.len() == 1;
    if fewest < 3 || lines.iter().any(|(_, text)| is_sentence(text)) || (has_joints && !is_one_line) {
        let phrases: Vec<Numbered> = lines.iter().copied().filter(|(_, text)| text.contains(' ')).collect();
        let parts: Vec<Numbered> = at_spaces(&phrases).into_iter().filter(|(_, word)| !is_joint(word)).collect();
        return Some(Listing { entries: lines.to_vec(), rival: Rival::by_parts(ListFormat::Spaced, &phrases, &parts) });
    }
    if is_one_line && !has_joints {
        return Some(Listing::sure(words));
    }
    let rival = Rival::by_any(ListFormat::Spaced, ListFormat::Lines, full);
    Some(Listing { entries: words, rival: rival.map(|rival| rival.close_if(!is_one_line)) })
}

/// A capital at its start, and a later word without one.
fn is_sentence(text: &str) -> bool {
    text.starts_with(char::is_uppercase) && text.split(' ').skip(1).any(|word| word.starts_with(char::is_lowercase))
}

/// A word that joins the others of a phrase.
fn is_joint(word: &str) -> bool {
    const JOINTS: [&str; 16] =
        ["a", "an", "the", "of", "in", "on", "to", "and", "is", "for", "from", "with", "at", "de", "la", "der"];
    JOINTS.iter().any(|joint| joint.eq_ignore_ascii_case(word))
}

/// The words and their notes, in a table whose header names those columns. Only titles may stand above the header.
pub(super) fn column_of_words(text: &str, lines: &[Numbered]) -> Option<Vec<(usize, String, String)>> {
    let has_columns = |line: &str| fields(line).filter(|field| !field.is_empty()).nth(1).is_some();
    let is_header = |line: &str| has_columns(line) && fields(line).any(names_note) && fields(line).any(names_entries);
    let is_title =
        |line: &str| !has_columns(line) || line.starts_with('#') || fields(line).any(|field| field.contains(' '));
    let above_last = &lines[..lines.len().saturating_sub(1)];
    let &(first, header) = above_last.iter().find(|(_, line)| is_header(line) || !is_title(line))?;
    if !is_header(header) {
        return None;
    }
    let column = fields(header).position(names_entries)?;
    let notes = fields(header).position(names_clue).or(fields(header).position(names_score)).unwrap_or(usize::MAX);
    let mut entries = Vec::new();
    if let Some(delimiter) = delimiter(&[(first, header)]) {
        for (line, record) in records(text, delimiter) {
            if line > first
                && let Some(entry) = record.get(column)
            {
                entries.push((
                    line,
                    unquote(entry).to_owned(),
                    record.get(notes).unwrap_or_default().trim().to_owned(),
                ));
            }
        }
    } else {
        for &(line, text) in lines {
            if line > first
                && let Some(entry) = fields(text).nth(column)
            {
                entries.push((line, entry.to_owned(), fields(text).nth(notes).unwrap_or_default().to_owned()));
            }
        }
    }
    Some(entries)
}
