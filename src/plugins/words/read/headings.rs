//! The lines of a word list that are no entries: comments, headings, the labels of groups, and a count of the words.

use super::ListFormat;
use super::fields::{DELIMITERS, fields};
use super::guesses::Rival;
use super::listing::Listing;
use super::vocabulary::{names_words, starts_with_article};
use crate::read::fold::takes_a_cell;
use crate::read::grammar::Numbered;

/// The lines without `# Animals`, `Word bank`, `Animals:`, the label in `Pets: cat, dog`, or a first line that says how
/// many follow.
pub(super) fn without_headings(lines: Vec<Numbered>, stated: Option<ListFormat>) -> Listing {
    let mut kept: Vec<Numbered> = Vec::new();
    let first = usize::from(has_header(&lines));
    for &(line, text) in &lines[first..] {
        let text = text.trim();
        let starts_paragraph = kept.last().is_none_or(|&(above, _)| above + 1 < line);
        let bare = text.trim_end_matches(DELIMITERS);
        if is_comment(text) || (starts_paragraph && bare.contains(' ') && names_words(bare) && !bare.contains(':')) {
            continue;
        }
        match label(text) {
            Some((_, rest)) if !rest.contains(takes_a_cell) => {}
            Some((label, rest)) if names_words(label) => kept.push((line, rest)),
            _ => kept.push((line, text)),
        }
    }
    if let [(_, first), rest @ ..] = &kept[..]
        && first.parse() == Ok(rest.len())
        && rest.iter().any(|(_, text)| text.contains(char::is_alphabetic))
    {
        kept.remove(0);
    }
    match stated {
        None => without_labels(kept),
        Some(ListFormat::Delimited) => Listing::sure(after_labels(&kept)),
        Some(_) => Listing::sure(kept),
    }
}

/// Whether the first line is `Words` or the like, as over a spreadsheet's column. It is an entry if the next is written
/// in the same case.
pub(super) fn has_header(lines: &[Numbered]) -> bool {
    let [(_, first), (_, next), ..] = lines else { return false };
    let starts_with_capital = |text: &str| text.trim_start_matches('"').starts_with(char::is_uppercase);
    let differs_in_case =
        !starts_with_capital(next) || first.contains(char::is_lowercase) != next.contains(char::is_lowercase);
    starts_with_capital(first) && differs_in_case && names_words(first) && !first.contains(':')
}

fn is_comment(text: &str) -> bool {
    let is_column_of_numbers = text.strip_prefix('#').is_some_and(|rest| rest.starts_with(DELIMITERS));
    text.starts_with("//") || text.starts_with("sep=") || (text.starts_with('#') && !is_column_of_numbers)
}

/// What stands before a colon in the first field of a line, and what follows it.
fn label(text: &str) -> Option<(&str, &str)> {
    let (label, rest) = text.split_once([':', '：'])?;
    (label.contains(char::is_alphabetic) && !label.contains(DELIMITERS)).then(|| (label, rest.trim()))
}

fn after_labels<'a>(lines: &[Numbered<'a>]) -> Vec<Numbered<'a>> {
    lines.iter().map(|&(line, text)| (line, label(text).map_or(text, |(_, rest)| rest))).collect()
}

/// Groups: every label has a list after it, or one word, and some have a list. Otherwise a colon starts a definition.
fn without_labels(lines: Vec<Numbered>) -> Listing {
    let is_item = |field: &str| field.split_whitespace().nth(3).is_none() && !starts_with_article(field);
    let is_list =
        |rest: &str| fields(rest).filter(|field| !field.is_empty()).nth(1).is_some() && fields(rest).all(is_item);
    let rests = || lines.iter().filter_map(|(_, text)| label(text)).map(|(_, rest)| rest);
    if !rests().any(is_list) || !rests().all(|rest| is_list(rest) || !rest.contains(' ')) {
        return Listing::sure(lines);
    }
    let labels: Vec<Numbered> = lines.iter().filter_map(|&(line, text)| Some((line, label(text)?.0))).collect();
    let entries = after_labels(&lines);
    // `happy: glad, merry` is a word and its meanings.
    let rival =
        if labels.len() > 1 { Rival::by_all(ListFormat::Delimited, ListFormat::Definitions, &labels) } else { None };
    Listing { entries, rival }
}
