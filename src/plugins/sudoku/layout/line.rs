//! Says what one line is, judged by itself.

use std::borrow::Cow;

use super::grid::{MAX_SIDE, MIN_SIDE, Stated};
use super::one_line;
use super::signs::{is_blank, is_blank_word, is_candidate_run, is_digit_or_blank};
use crate::read::grammar::{Grammar, delimiter, is_gap, is_wall, words};
use crate::read::labels::unbulleted;
use crate::read::{Lines, arrays};

/// What a line is. Whether a `Row` or a `Filler` really belongs to a grid depends on the lines around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    /// Empty, or a comment.
    Gap,
    /// `[Puzzle]`, `[State]` and the like.
    Section,
    /// A move in a game that Simple Sudoku saved: `I405` or `E40007`.
    Move,
    /// Holds a whole puzzle in packed cells, or a failed attempt at one.
    Puzzle,
    /// Opens an array pasted from code.
    Array,
    /// Holds symbols, and little that a row could not.
    Row,
    /// Holds only this blank sign and walls: an empty row in some grids, a divider in others.
    Filler(char),
    /// Part of a frame.
    Rule,
    Prose,
}

/// A line without its comment or the code around its cells.
#[derive(Clone, Debug)]
pub(super) struct TextLine {
    pub(super) number: usize,
    pub(super) text: String,
    pub(super) class: Class,
}

impl TextLine {
    pub(super) fn at(lines: &mut Lines, offset: usize, stated: &Stated) -> Option<Self> {
        let text = clean(lines.peek(offset)?).into_owned();
        Some(Self { number: lines.number() + offset, class: classify(&text, stated), text })
    }

    /// The sign, if the line is a [`Class::Filler`].
    pub(super) fn filler(&self) -> Option<char> {
        if let Class::Filler(sign) = self.class { Some(sign) } else { None }
    }
}

/// Whether a line is empty, a comment or prose. A lone word, or the names of some cells, could be a row too.
pub(super) fn is_prose(line: &str, stated: &Stated) -> bool {
    match classify(&clean(line), stated) {
        Class::Gap | Class::Prose => true,
        Class::Row => words(line).any(is_text) || line.contains(['r', 'R']),
        _ => false,
    }
}

fn clean(line: &str) -> Cow<'_, str> {
    if has_hashes_for_blanks(line) {
        return line.replace('#', ".").into();
    }
    let line = uncommented(line);
    if let Some(cells) = bracketed_cells(line) {
        cells.into()
    } else if line.contains('…') {
        // Word processors turn three dots into an ellipsis.
        line.replace('…', "...").into()
    } else {
        quoted_row(line).unwrap_or(line).into()
    }
}

/// The line without its `#` or `//` comment. In a row of nine cells, `#367` is a marked cell and no comment.
fn uncommented(line: &str) -> &str {
    let comment = line.match_indices(['#', '/']).find(|&(at, sign)| {
        let starts_word = line[..at].chars().next_back().is_none_or(char::is_whitespace);
        if sign == "/" {
            return starts_word && line[at..].starts_with("//");
        }
        let is_mark = || words(line).take(20).filter(|word| word.contains(|c: char| c.is_ascii_digit())).count() == 9;
        (starts_word || at >= 81) && !(line[at + 1..].starts_with(|c: char| c.is_ascii_digit()) && is_mark())
    });
    comment.map_or(line, |(at, _)| line[..at].trim_end())
}

/// Whether the line is a row or the whole of a 9x9 with `#` for its blanks, and so no comment.
/// `### 123 ###` could be a row, but is more often a heading.
fn has_hashes_for_blanks(line: &str) -> bool {
    let is_heading = || words(line).count() == 3 && words(line).step_by(2).all(|word| word == "###");
    line.matches('#').nth(1).is_some()
        && line.contains(|c: char| c.is_ascii_digit())
        && line.chars().all(|c| matches!(c, '1'..='9' | '#') || is_gap(c))
        && matches!(words(line).map(str::len).sum(), 9 | 81)
        && words(line).map(str::len).min() == words(line).map(str::len).max()
        && !is_heading()
}

/// The cells of a line such as `[5][3][ ][ ]`.
fn bracketed_cells(line: &str) -> Option<String> {
    let mut rest = line.trim_start_matches(is_gap);
    let mut cells = String::new();
    while !rest.is_empty() {
        let (cell, after) = rest.strip_prefix('[')?.split_once(']')?;
        if cell.trim().chars().nth(1).is_some() {
            return None;
        }
        cells.push(cell.trim().chars().next().unwrap_or('.'));
        rest = after.trim_start_matches(is_gap);
    }
    (cells.len() >= MIN_SIDE).then_some(cells)
}

/// The row in a line such as `puzzle = "53..7...." +`. Strings in a list are left to the reader of arrays.
fn quoted_row(line: &str) -> Option<&str> {
    let (before, rest) = line.split_once(['"', '\''])?;
    let (row, after) = rest.split_once(['"', '\''])?;
    let lead = before.rsplit_once(" =").map_or(before, |(_, lead)| lead);
    let is_code = |text: &str| text.chars().all(|c| c.is_whitespace() || "+-(),;\\".contains(c));
    let is_row = (9..=MAX_SIDE).contains(&row.len()) && row.chars().all(is_digit_or_blank);
    (is_row && is_code(lead) && is_code(after) && !before.contains(['[', '{'])).then_some(row)
}

fn classify(line: &str, stated: &Stated) -> Class {
    let text = line.trim();
    let name = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or_default();
    let is_section = name.chars().all(|c| c.is_alphanumeric() || c == ' ')
        && name.chars().take(3).filter(|c| c.is_alphabetic()).count() == 3;
    let is_symbol = |c: char| c.is_alphanumeric() || is_stated(c, stated);
    match text.as_bytes() {
        _ if is_section => Class::Section,
        [b'I', b'0'..=b'8', b'0'..=b'9', b'1'..=b'9'] | [b'E', b'0'..=b'8', b'0'..=b'9', b'0', b'0', b'1'..=b'9'] => {
            Class::Move
        }
        _ if !(text.starts_with('{') && text.contains(':')) && one_line::has_puzzle(line, stated) => Class::Puzzle,
        _ if arrays::opens(text) => Class::Array,
        _ if !text.contains(is_symbol) => without_symbols(line),
        _ if could_be_row(text, stated) => Class::Row,
        _ => Class::Prose,
    }
}

fn without_symbols(line: &str) -> Class {
    // Beside dots, `?` is one more blank.
    let plain = |c| if c == '?' && line.contains('.') { '.' } else { c };
    let mut signs = unbulleted(line).unwrap_or(line).chars().filter(|&c| !is_gap(c)).map(plain);
    match signs.next() {
        // No frame is drawn with signs of comparison.
        Some(_) if line.contains(['^', '∧', '∨', '<', '>']) => Class::Row,
        Some(first) if is_blank(first) && signs.all(|c| c == first) => Class::Filler(first),
        Some(_) => Class::Rule,
        // A stray space or tab is an empty line, but nine of them may be an empty row.
        None if line.trim().is_empty() && line.len() < 9 && line.matches('\t').count() < MIN_SIDE - 1 => Class::Gap,
        None => Class::Filler(' '),
    }
}

fn is_stated(c: char, stated: &Stated) -> bool {
    stated.symbols.iter().flatten().any(|symbol| symbol.contains(c))
}

/// Whether a word is text: it has three letters together, and is no blank and no run of cells or candidates.
fn is_text(word: &str) -> bool {
    let has_three_letters = word.split(|c: char| !c.is_alphabetic()).any(|run| run.chars().nth(2).is_some());
    let has_inner_blank =
        word.trim_end_matches(['.', '?']).contains(['.', '*', '?']) && !word.contains(char::is_lowercase);
    let has_xs = word.chars().all(|c| is_digit_or_blank(c) || matches!(c, 'X' | 'x'));
    has_three_letters && !has_inner_blank && !has_xs && !is_blank_word(word) && !is_candidate_run(word)
}

/// Tells rows from prose. A row is words that are all cells, or groups of cells of one length. One with a slip in it is
/// still a row, so that the slip is reported and not skipped.
fn could_be_row(text: &str, stated: &Stated) -> bool {
    let is_own = |word: &str| word.chars().all(|c| is_digit_or_blank(c) || is_stated(c, stated));
    let texts = words(text).filter(|word| is_text(word) && !is_own(word)).count();
    let lone_cells = words(text).filter(|word| word.chars().nth(1).is_none() && is_own(word)).count();
    let has_digit = words(text).any(|word| matches!(word.as_bytes(), [b'0'..=b'9']));
    if text.matches([',', ';', '\t']).count() >= MIN_SIDE - 1 && stated.symbols.is_none() {
        // A spreadsheet's title row has its delimiters too.
        let is_title =
            |word: &str| is_title_case(word.trim_end_matches(|c: char| c.is_ascii_digit())) && !is_blank_word(word);
        if words(text).any(is_title) || (texts > 0 && !has_digit && text.ends_with([',', ';'])) {
            return false;
        } else if texts == 1 && has_digit {
            return true;
        }
    }
    let length = words(text).next().map(|word| word.chars().count());
    let is_grouped = words(text).all(|word| Some(word.chars().count()) == length && !is_title_case(word));
    let is_strange = |c: &char| !is_gap(*c) && !is_digit_or_blank(*c) && !is_stated(*c, stated) && !c.is_alphanumeric();
    let has_signs = text.chars().filter(is_strange).nth(1).is_some();
    let is_marked = words(text).count() == 9
        && words(text).all(|word| word.len() < 12 && word.contains(|c: char| c.is_ascii_digit()));
    match texts {
        _ if is_marked => true,
        // Signs among cells are some other puzzle's clues, and must not be passed over.
        0 => !has_signs || lone_cells >= MIN_SIDE || !text.contains(char::is_alphabetic),
        1 if lone_cells >= MIN_SIDE => true,
        _ => is_grouped && !has_signs,
    }
}

fn is_title_case(word: &str) -> bool {
    let mut chars = word.chars();
    chars.next().is_some_and(char::is_uppercase) && word.len() > 2 && chars.all(char::is_lowercase)
}

/// How many cells a row seems to have, before its block is known.
pub(super) fn width(text: &str) -> usize {
    let cut = |grammar: Grammar| Some(grammar.cut(&[(0, text)])?[0].cells.len()).filter(|&cells| cells >= MIN_SIDE);
    let length = words(text).next().map(str::len);
    let is_grouped = words(text).count() <= 16 && words(text).all(|word| Some(word.len()) == length && word.len() > 2);
    let is_framed = text.split(is_wall).all(|cell| cell.trim().len() <= 2) && text.matches(is_wall).count() != 4;
    if let Some(cells) = cut(Grammar::Delimited)
        && !(is_grouped && delimiter(&[(0, text)]) == Some(b'\t'))
    {
        return cells;
    }
    if is_framed && let Some(cells) = cut(Grammar::Framed) {
        return cells;
    }
    let is_pairs = length == Some(2) && words(text).count() <= 8 && words(text).all(|word| word.len() == 2);
    if !is_grouped
        && !is_pairs
        && let Some(cells) = cut(Grammar::Spaced)
    {
        return cells;
    }
    text.chars().filter(|&c| !is_gap(c)).count()
}

/// Whether a line could only be cells, and so must never be skipped as a title or a date.
pub(super) fn is_plainly_cells(text: &str) -> bool {
    let signs = || text.chars().filter(|&c| !is_gap(c));
    let count = signs().count();
    let plain = signs().filter(|&c| is_digit_or_blank(c)).count();
    let is_date = text.contains(['-', ':', '/']) && count < 20;
    let has_dots = text.contains("..") && !text.trim_end().ends_with("...");
    (count >= MIN_SIDE && has_dots && !words(text).any(is_text)) || (count >= 9 && plain == count && !is_date)
}
