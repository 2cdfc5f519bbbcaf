//! The numbers, letters and bullets that people put before the entries of a list.

use super::ListFormat;
use super::guesses::Rival;
use super::listing::Listing;
use crate::read::fold_width;
use crate::read::grammar::Numbered;

const NUMBER_MARKS: [char; 5] = ['.', ')', ':', '．', '）'];
const BULLETS: [&str; 21] =
    ["- ", "-", "_", "*", "+ ", ">", "•", "·", "–", "—", "－", "＊", "◦", "▪", "●", "○", "☐", "□", "✓", "[ ]", "[x]"];

/// A number at the start of some text.
struct Number<'a> {
    value: Option<usize>,
    /// A sign such as `.` or `)` follows it.
    is_marked: bool,
    rest: &'a str,
}

fn leading_number(text: &str) -> Option<Number<'_>> {
    let text = text.trim_start_matches(['(', '（']);
    let (digits, after) = text.split_at(text.find(|c: char| !c.is_numeric())?);
    if digits.is_empty() {
        return None;
    }
    let marked = after.strip_prefix(NUMBER_MARKS).filter(|rest| !rest.starts_with(char::is_numeric));
    let rest = marked.or(after.strip_prefix([' ', '\t', '\u{3000}']))?.trim_start();
    if rest.is_empty() {
        return None;
    }
    Some(Number { value: fold_width(digits).parse().ok(), is_marked: marked.is_some(), rest })
}

/// What follows `1.` or `(1)`.
fn after_marked_number(text: &str) -> Option<&str> {
    leading_number(text).filter(|number| number.is_marked).map(|number| number.rest)
}

/// The entries of a list that is numbered or lettered. `2001: A Space Odyssey` among other titles is not.
pub(super) fn unnumbered<'a>(lines: &[Numbered<'a>], is_stated: bool) -> Option<Listing<'a>> {
    if let Some(listing) = unlettered(lines) {
        return Some(listing);
    }
    let value = |&(_, text): &Numbered| leading_number(text)?.value;
    let counts_up = lines.len() > 1 && lines.iter().zip(1..).all(|(line, rank)| value(line) == Some(rank));
    let is_marked = |&(_, text): &Numbered| after_marked_number(text).is_some();
    let marked: Vec<Option<usize>> = lines.iter().filter(|line| is_marked(line)).map(value).collect();
    let has_marks = marked.len() == lines.len()
        || marked.contains(&Some(1))
        || matches!(marked[..], [Some(first), Some(second), ..] if first.checked_add(1) == Some(second));
    if !(is_stated || counts_up || has_marks) {
        return None;
    }
    let mut entries = Vec::new();
    for &(line, text) in lines {
        match leading_number(text) {
            Some(number) if number.is_marked => entries.extend(items(number.rest).into_iter().map(|item| (line, item))),
            Some(number) if is_stated || counts_up => entries.push((line, number.rest)),
            _ => entries.push((line, text)),
        }
    }
    Some(Listing::sure(entries))
}

/// Splits "oboe 2. harp 3. tuba" at each number.
fn items(mut text: &str) -> Vec<&str> {
    let mut items = Vec::new();
    while let Some((item, rest)) = split_at_number(text) {
        items.push(item.trim_end());
        text = rest;
    }
    items.push(text);
    items
}

/// What stands before and after the first marked number that follows a gap.
fn split_at_number(text: &str) -> Option<(&str, &str)> {
    for (at, gap) in text.match_indices([' ', '\t', ',', ';']) {
        if let Some(rest) = after_marked_number(&text[at + gap.len()..]) {
            return Some((&text[..at], rest));
        }
    }
    None
}

/// `a) cat`, `b) dog`: letters that run in order.
fn unlettered<'a>(lines: &[Numbered<'a>]) -> Option<Listing<'a>> {
    let entry = |(&(line, text), letter): (&Numbered<'a>, char)| {
        let rest = text.strip_prefix([letter, letter.to_ascii_uppercase()])?;
        Some((line, rest.strip_prefix([')', '.'])?.strip_prefix(' ')?))
    };
    let entries: Vec<Numbered> = lines.iter().zip(('a'..='z').cycle()).map(entry).collect::<Option<_>>()?;
    if entries.len() < 2 {
        return None;
    }
    // `A. Lincoln` and `B. Franklin` have initials.
    if lines[0].1.starts_with("A.") {
        let rival = Rival::by_all(ListFormat::Numbered, ListFormat::Lines, lines).map(|rival| rival.close_if(true));
        return Some(Listing { entries, rival });
    }
    Some(Listing::sure(entries))
}

/// An entry without its bullets, or Markdown's stars for bold type.
pub(super) fn unbulleted(mut entry: &str) -> &str {
    if entry.contains("**") {
        entry = entry.trim_end_matches('*');
    }
    while let Some(rest) = BULLETS.iter().find_map(|bullet| entry.strip_prefix(bullet)) {
        entry = rest.trim_start();
    }
    entry
}
