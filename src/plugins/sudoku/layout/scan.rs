//! Says what one line is, judged by itself.

use super::{MIN_SIDE, Stated, one_line, row, trim};
use crate::read::fields::Spacing;

/// What a line is. Whether a `Row` or a `Filler` really belongs to a grid depends on the lines around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    /// Empty, or a comment.
    Gap,
    /// `[Puzzle]`, `[State]` and the like.
    Section,
    /// Holds a whole puzzle, or a failed attempt at one.
    Puzzle,
    /// Opens an array pasted from code.
    Array,
    /// Opens an OpenSudoku collection.
    Xml,
    /// Holds symbols, and little that a row could not.
    Row,
    /// Holds only this blank sign and walls: an empty row in some grids, a divider in others.
    Filler(char),
    /// Part of a frame.
    Rule,
    Prose,
}

/// The signs for an empty cell, besides `0`, `X` and a space, which can also be something else.
pub(super) fn is_blank(c: char) -> bool {
    matches!(c, '.' | '*' | '-' | '_' | '?' | '·' | '•' | '□' | '・' | '。' | '–' | '—' | '−')
}

/// An upright part of a frame.
pub(super) fn is_wall(c: char) -> bool {
    matches!(c, '|' | '!' | ':' | '¦' | '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏')
}

/// What may lie between the cells of a row.
pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || is_wall(c) || matches!(c, ',' | ';' | '"' | '/')
}

/// The name in a section heading.
pub(super) fn section(line: &str) -> Option<&str> {
    let name = line.trim().strip_prefix('[')?.strip_suffix(']')?;
    let is_words = name.chars().all(|c| c.is_alphanumeric() || c == ' ');
    (is_words && name.chars().take(3).filter(|c| c.is_alphabetic()).count() == 3).then_some(name)
}

/// Classifies a [`clean`](super::trim::clean) line.
pub(super) fn classify(line: &str, stated: &Stated) -> Class {
    let text = line.trim();
    if text.starts_with("<?xml") || text.starts_with("<opensudoku") {
        Class::Xml
    } else if section(text).is_some() {
        Class::Section
    } else if one_line::has_packed_puzzle(line, stated) || one_line::is_rounded(line) {
        Class::Puzzle
    } else if opens_array(text) {
        Class::Array
    } else if let Some(class) = without_symbols(line, stated) {
        class
    } else if !could_be_row(text, stated) {
        Class::Prose
    } else if one_line::is_too_wide_for_a_row(line) {
        Class::Puzzle
    } else {
        Class::Row
    }
}

/// Whether the line's first list of several items is one of cells, or the line is `[` with the rows still to come.
fn opens_array(text: &str) -> bool {
    let Some(at) = text.find(['[', '{']).or_else(|| text.find("((")).or_else(|| text.starts_with('(').then_some(0))
    else {
        return false;
    };
    let is_list_of_cells = |list: &str| {
        let items =
            list.split([',', ' ', '\t']).map(|item| item.trim_matches(['"', '\''])).filter(|item| !item.is_empty());
        let (cells, words): (Vec<_>, Vec<_>) = items.take(MIN_SIDE * 4).partition(|item| is_cell_like(item));
        let has_packed_row = list.contains(['"', '\'']) && cells.iter().any(|cell| cell.len() >= 9);
        words.is_empty() && (has_packed_row || cells.len() >= MIN_SIDE || list.matches(',').count() >= MIN_SIDE - 1)
    };
    text[at..].split(['[', '{', '(', ']', '}', ')', ';']).any(is_list_of_cells)
}

/// Whether `item` is short enough to be one cell, or is a packed row.
fn is_cell_like(item: &str) -> bool {
    item.chars().nth(2).is_none() || row::is_blank_word(item) || item.chars().all(|c| c.is_ascii_digit() || is_blank(c))
}

/// Classifies a line that has no symbol in it.
fn without_symbols(line: &str, stated: &Stated) -> Option<Class> {
    if line.chars().any(|c| is_symbol(c, stated)) {
        return None;
    }
    let mut signs = trim::unbulleted(line).unwrap_or(line).chars().filter(|&c| !is_separator(c));
    Some(match signs.next() {
        Some(first) if is_blank(first) && signs.all(|c| c == first) => Class::Filler(first),
        Some(_) => Class::Rule,
        // A stray space or tab is an empty line, but nine of them may be an empty row.
        None if line.trim().is_empty() && line.len() < 9 && line.matches('\t').count() < MIN_SIDE - 1 => Class::Gap,
        None => Class::Filler(' '),
    })
}

fn is_symbol(c: char, stated: &Stated) -> bool {
    c.is_alphanumeric() || is_stated(c, stated)
}

fn is_stated(c: char, stated: &Stated) -> bool {
    stated.symbols.iter().flatten().any(|symbol| symbol.contains(c))
}

/// Tells rows from prose. A row with a slip in it is still a row, so that the slip is reported and not skipped.
fn could_be_row(text: &str, stated: &Stated) -> bool {
    let (mut plain, mut letters, mut strange) = (0, 0, 0);
    for c in text.chars().filter(|&c| !is_separator(c)) {
        match c {
            _ if c.is_ascii_digit() || is_blank(c) || is_stated(c, stated) => plain += 1,
            _ if c.is_alphanumeric() => letters += 1,
            _ => strange += 1,
        }
    }
    let words = || row::words(text);
    if let spacing @ Spacing::Delimited(_) = Spacing::of(text) {
        let fields = spacing.split(text);
        let is_word = |field: &&&str| {
            !is_cell_like(field) && !row::is_candidate_run(field) && field.contains(char::is_alphabetic)
        };
        let has_digit = fields.iter().any(|field| field.len() == 1 && field.starts_with(|c: char| c.is_ascii_digit()));
        match fields.iter().filter(is_word).count() {
            1 if has_digit && fields.len() >= 9 => return true,
            1.. if stated.symbols.is_none()
                && words().any(|word| is_title_case(word.trim_end_matches(|c: char| c.is_ascii_digit()))) =>
            {
                return false;
            }
            _ => {}
        }
    }
    let is_mostly_plain = plain >= 2 * (letters + strange);
    let is_spaced = words().all(|word| is_cell_like(word) || row::is_candidate_run(word));
    let length = words().next().map(|word| word.chars().count());
    let is_grouped = words().all(|word| Some(word.chars().count()) == length && !is_title_case(word));
    is_mostly_plain || (strange <= 1 && (is_spaced || is_grouped))
}

fn is_title_case(word: &str) -> bool {
    let mut chars = word.chars();
    chars.next().is_some_and(char::is_uppercase) && word.len() > 2 && chars.all(char::is_lowercase)
}
