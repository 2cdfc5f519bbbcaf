//! Tells a board's rows from what people write round them: titles, notes, and numbers for the rows and columns.

use unicode_segmentation::UnicodeSegmentation;

use super::rows::{commonest, split, usual_spacing};
use crate::Error;
use crate::plugins::words::fold::takes_a_cell;
use crate::plugins::words::letters::{HOLES, uneven_row};
use crate::read::Line;
use crate::read::fields::Spacing;

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| !takes_a_cell(c)).filter(|word| !word.is_empty())
}

fn length(text: &str) -> usize {
    text.graphemes(true).count()
}

/// A word with a capital and two small letters after it, which no tile has.
fn is_capitalised(word: &str) -> bool {
    let mut letters = word.chars();
    letters.next().is_some_and(char::is_uppercase) && word.chars().count() > 2 && letters.all(char::is_lowercase)
}

/// Whether a line could only be writing, whatever board it stands by.
pub(super) fn is_prose(text: &str) -> bool {
    let text = text.trim().trim_end_matches([',', ';']);
    let (count, letters) = words(text).fold((0, 0), |(count, letters), word| (count + 1, letters + length(word)));
    let is_wordy = 2 * letters > 5 * count;
    let is_ragged = words(text).any(|word| Some(length(word)) != words(text).next().map(length));
    let has_gaps = text.contains([' ', ',', ';', '\t']);
    let has_marks = text.contains([':', '!', '(', '=']) || text.starts_with("# ") || text.starts_with("//");
    is_wordy && (has_marks || has_gaps && (is_ragged || words(text).any(is_capitalised)))
}

/// Whether a line that stands alone above a board is its title.
pub(super) fn is_title(text: &str) -> bool {
    is_prose(text) || !text.contains('/') && words(text).any(is_capitalised)
}

/// Takes the writing off the top and bottom of a paragraph, and returns it.
pub(super) fn take_writing(lines: &mut Vec<Line>) -> Vec<Line> {
    let style = RowStyle::of(lines);
    let is_writing = |line: &&Line| style.rules_out(&line.text);
    let top = lines.iter().take_while(is_writing).count();
    let bottom = lines[top..].iter().rev().take_while(is_writing).count();
    let below = lines.split_off(lines.len() - bottom);
    lines.drain(..top).chain(below).collect()
}

/// What most rows of a board look like.
struct RowStyle {
    spacing: Spacing,
    width: usize,
    in_capitals: bool,
}

impl RowStyle {
    /// Enough rows to show the style.
    const SAMPLE: usize = 25;

    fn of(lines: &[Line]) -> Self {
        let texts = lines.iter().map(|line| line.text.as_str());
        let rows: Vec<&str> = texts.filter(|text| !is_prose(text)).take(Self::SAMPLE).collect();
        let spacing = usual_spacing(rows.iter().copied());
        let width = commonest(rows.iter().map(|text| split(spacing, text).len())).unwrap_or(0);
        let in_capitals = 2 * rows.iter().filter(|text| text.contains(char::is_lowercase)).count() < rows.len();
        Self { spacing, width, in_capitals }
    }

    /// Whether a line cannot be a row. One that might be a mistyped row is not ruled out, so that it is reported.
    fn rules_out(&self, text: &str) -> bool {
        let tiles = split(self.spacing, text);
        let written: Vec<&str> = tiles.iter().copied().filter(|tile| !HOLES.contains(tile)).collect();
        let is_about_a_row = |cells: usize| cells.abs_diff(self.width) <= 1;
        match (self.spacing, &written[..]) {
            (_, []) => tiles.len() != self.width && text.contains("---"),
            _ if self.in_capitals && words(text).any(is_capitalised) => true,
            (Spacing::Packed, _) => is_title(text) && !is_about_a_row(tiles.len()),
            (_, &[word]) if self.width > 2 => length(word) > 3 && (tiles.len() > 1 || !is_about_a_row(length(word))),
            _ => is_prose(text),
        }
    }
}

/// Removes what every row has round it: a mail's quotation mark, a bullet, the word before its number, or quotes.
pub(super) fn take_surroundings(lines: &mut [Line]) {
    let cuts: [fn(&str) -> Option<&str>; 4] = [
        |text| text.strip_prefix('>').map(|row| row.strip_prefix(' ').unwrap_or(row)),
        // Before spaced tiles, a dash is a hole.
        |text| text.strip_prefix("- ").filter(|row| length(row) > 2 && row.chars().all(takes_a_cell)),
        |text| text.strip_prefix("Row ").filter(|row| row.starts_with(|c: char| c.is_ascii_digit())),
        |text| text.trim().trim_end_matches(',').strip_prefix('"')?.strip_suffix('"').filter(|row| !row.contains('"')),
    ];
    for cut in cuts {
        if lines.len() > 1 && lines.iter().all(|line| cut(&line.text).is_some()) {
            lines.iter_mut().for_each(|line| line.text = cut(&line.text).unwrap_or_default().to_owned());
        }
    }
}

/// Removes a first line such as `4 5` or `4x5`, if that is the size of the rows below it and they have no digits.
pub(super) fn take_size(lines: &mut Vec<Line>) {
    let Some((first, rows @ [row, ..])) = lines.split_first() else { return };
    let numbers = first.text.split([' ', ',', '\t', 'x', 'X', '×']).filter(|number| !number.is_empty());
    let Ok(numbers) = numbers.map(str::parse).collect::<Result<Vec<usize>, _>>() else { return };
    let (height, width) = (rows.len(), Spacing::of(&row.text).split(&row.text).len());
    let is_size = [&[height][..], &[height, width], &[width, height]].contains(&&numbers[..]);
    if is_size && !rows.iter().any(|row| row.text.contains(|c: char| c.is_ascii_digit())) {
        lines.remove(0);
    }
}

/// Whether some labels count up from 0 or 1.
fn count_up<'a>(labels: impl Iterator<Item = &'a str>) -> bool {
    let numbers: Option<Vec<usize>> =
        labels.map(|label| label.trim_end_matches(['.', ':', ')']).parse().ok()).collect();
    numbers.is_some_and(|numbers| {
        numbers.len() > 1 && numbers[0] <= 1 && numbers.windows(2).all(|pair| pair[0] + 1 == pair[1])
    })
}

fn are_initials<'a>(labels: impl Iterator<Item = &'a str>) -> bool {
    labels
        .zip(('A'..='Z').map(String::from).chain(std::iter::repeat(String::new())))
        .all(|(label, initial)| label.eq_ignore_ascii_case(&initial))
}

fn split_label(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches([' ', '"']);
    text.split_once([' ', ',', ';', '\t']).map_or((text, ""), |(label, rest)| (label.trim_end_matches('"'), rest))
}

/// Removes row and column labels from a board that has no digits of its own. Letters are labels only across from
/// numbers. Returns the line and number of the column labels, which the board must then match.
pub(super) fn take_labels(lines: &mut Vec<Line>) -> Option<(usize, usize)> {
    let (header, body) = lines.split_first()?;
    if body.is_empty() || body.iter().any(|line| split_label(&line.text).1.contains(|c: char| c.is_ascii_digit())) {
        return None;
    }
    fn labels(lines: &[Line]) -> impl Iterator<Item = &str> {
        lines.iter().map(|line| split_label(&line.text).0)
    }
    let columns: Vec<&str> = words(&header.text).collect();
    let has_header =
        count_up(columns.iter().copied()) || are_initials(columns.iter().copied()) && count_up(labels(body));
    let header = has_header.then_some((header.number, columns.len()));
    lines.drain(..usize::from(has_header));
    let is_one_wider = |(_, width)| words(&lines[0].text).count() == width + 1;
    if count_up(labels(lines)) || header.is_some_and(is_one_wider) && are_initials(labels(lines)) {
        lines.iter_mut().for_each(|line| line.text = split_label(&line.text).1.to_owned());
    }
    header
}

/// Column labels that do not match the board may have been something else.
pub(super) fn check_labels(header: Option<(usize, usize)>, width: usize) -> Result<(), Error> {
    header
        .filter(|&(_, labels)| labels != width)
        .map_or(Ok(()), |(line, labels)| Err(uneven_row(labels, width).at_line(line)))
}
