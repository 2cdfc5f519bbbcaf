//! Finds the labels that people put on the rows and columns of a grid. Whether they are labels is for the kind to say.

use super::grammar::{Numbered, is_gap, is_wall, words};

/// 1, 2, 3 or 0, 1, 2 or A, B, C, where I may be left out; the numbers perhaps after a word, as in `r1` or `col_1`.
/// They may start again, for grids that touch.
fn is_sequence<'a>(labels: impl Iterator<Item = &'a str>) -> bool {
    let rank = |label: &str| match label.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(usize::from(letter.to_ascii_uppercase() - b'A')),
        _ => label.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '_').parse().ok(),
    };
    let ranks = labels.map(rank).collect::<Option<Vec<usize>>>().unwrap_or_default();
    let follows = |pair: &[usize]| pair[1].checked_sub(pair[0]) == Some(1) || pair == [7, 9];
    matches!(ranks[..], [0 | 1, _, ..])
        && ranks.windows(2).all(|pair| follows(pair) || (pair[0] > 2 && pair[1] == ranks[0]))
}

/// How many columns `line` labels, if it could be their heading.
pub(crate) fn heading(line: &str) -> Option<usize> {
    if is_sequence(words(line)) {
        return Some(words(line).count());
    }
    let characters = words(line).flat_map(|word| word.split_inclusive(|_| true));
    (is_sequence(characters.clone()) && line.contains('1')).then(|| characters.count())
}

/// The label that `line` starts with, and the row after it.
fn split(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_start_matches(|c| c == ' ' || c == '"' || is_wall(c));
    let line = ["Row ", "row ", "ROW "].iter().find_map(|word| line.strip_prefix(word)).unwrap_or(line);
    let (label, rest) = line.split_at(line.find(|c: char| !c.is_ascii_alphanumeric() && c != '_')?);
    let marked = rest.strip_prefix(['.', ')', ':', '"']).or(rest.strip_prefix(" ="));
    let rest = marked.filter(|row| row.starts_with(is_gap)).unwrap_or(rest);
    rest.starts_with(is_gap).then(|| (label, rest.strip_prefix([' ', ',', ';', '\t']).unwrap_or(rest)))
}

/// The rows without their running labels, if each has one, and whether those are numbers.
pub(crate) fn unlabelled<'a>(lines: &[Numbered<'a>]) -> Option<(Vec<Numbered<'a>>, bool)> {
    let split = |&(line, text): &Numbered<'a>| split(text).map(|(label, row)| (label, (line, row)));
    let (labels, rows): (Vec<&str>, Vec<Numbered>) = lines.iter().map(split).collect::<Option<_>>()?;
    is_sequence(labels.iter().copied()).then(|| (rows, labels[0].ends_with(|c: char| c.is_ascii_digit())))
}

/// What follows a list's bullet. Where other dashes are blanks, the first is one too.
pub(crate) fn unbulleted(line: &str) -> Option<&str> {
    line.trim_start().strip_prefix("- ").filter(|rest| !rest.contains('-'))
}
