//! Finds the entries of a word list in plain text: one a line, unless the whole list fits another grammar.
//!
//! The grammars are tried from the most particular to the least. Where the list could be read in a second way too, the
//! reading comes with a [`Rival`], for the board to rule out.

use super::fields::{self, has_delimiter};
use super::guesses::Rival;
use super::headings::{has_header, without_headings};
use super::listing::{ListFormat, Listing};
use super::noted::{NotedList, note_after};
use super::{markers, notes, scored};
use crate::Error;
use crate::plugins::words::list::SHORT_LIST;
use crate::read::fold::takes_a_cell;
use crate::read::grammar::Numbered;
use crate::read::unquote;

/// Adds the entries of `text` to `words`, and returns any other reading that fits too.
pub(super) fn read(text: &str, stated: Option<ListFormat>, words: &mut NotedList) -> Result<Option<Rival>, Error> {
    if stated.map_or_else(|| scored::fits(text), |format| format == ListFormat::Scored) {
        return scored::read(text, words).map(|()| None);
    }
    let lines: Vec<Numbered> = (1..).zip(text.lines()).filter(|(_, line)| line.contains(takes_a_cell)).collect();
    let may_be = |wanted| stated.is_none_or(|format| format == wanted);
    let is_plain = || !has_header(&lines) && lines.iter().all(|(_, line)| is_bare_word(line));
    if stated == Some(ListFormat::Lines) || (stated.is_none() && is_plain()) {
        push_all(words, &lines)?;
        return Ok(None);
    }
    if may_be(ListFormat::Hunspell)
        && let Some(listing) = notes::hunspell(&lines, stated.is_some())
    {
        push_all(words, &listing.entries)?;
        return Ok(listing.rival);
    }
    if may_be(ListFormat::Delimited)
        && let Some(column) = fields::column_of_words(text, &lines)
    {
        for (line, entry, note) in column {
            words.push_from_line(&entry, &note, line)?;
        }
        return Ok(None);
    }
    let body = without_headings(lines.clone(), stated);
    let columns = if stated.is_none() { two_columns(&body.entries) } else { None };
    let listing = match stated {
        Some(format) => as_stated(body.entries, format),
        None => by_first_fit(body.entries),
    };
    for on_a_line in listing.entries.chunk_by(|a, b| a.0 == b.0) {
        for &(line, entry) in on_a_line {
            let entry = unquote(markers::unbulleted(entry.trim()));
            let (_, whole) = lines[lines.partition_point(|&(number, _)| number < line)];
            words.push_from_line(entry, if on_a_line.len() == 1 { note_after(entry, whole) } else { "" }, line)?;
        }
    }
    words.as_clued = columns.filter(|clued| clued.words.len() < words.words.len()).map(Box::new);
    Ok(body.rival.or(listing.rival))
}

/// Each line of a short list as a word and its clue, if every one has two fields.
fn two_columns(lines: &[Numbered]) -> Option<NotedList> {
    if !(2..=SHORT_LIST).contains(&lines.len()) {
        return None;
    }
    let mut list = NotedList::new();
    for &(line, text) in lines {
        let cut: Vec<&str> =
            if text.contains('\t') { text.split('\t').map(unquote).collect() } else { fields::fields(text).collect() };
        let [word, clue] = Vec::from_iter(cut.into_iter().map(str::trim).filter(|field| !field.is_empty()))[..] else {
            return None;
        };
        list.push_from_line(word, clue, line).ok()?;
    }
    Some(list)
}

/// Whether a line has none of the signs that the other grammars look for, as in most dictionaries.
fn is_bare_word(line: &str) -> bool {
    line.starts_with(char::is_alphabetic) && line.chars().all(|c| c.is_alphabetic() || "'-.".contains(c))
}

fn as_stated(lines: Vec<Numbered>, format: ListFormat) -> Listing {
    let lines = markers::unnumbered(&lines, format == ListFormat::Numbered).map_or(lines, |listing| listing.entries);
    Listing::sure(match format {
        ListFormat::Delimited => fields::delimited(&lines).entries,
        ListFormat::Spaced => fields::at_spaces(&lines),
        ListFormat::Counts => notes::without_any_counts(&lines),
        ListFormat::Definitions => notes::without_any_definitions(&lines),
        ListFormat::Lines | ListFormat::Numbered | ListFormat::Hunspell | ListFormat::Scored => lines,
    })
}

fn by_first_fit(lines: Vec<Numbered>) -> Listing {
    let numbered = markers::unnumbered(&lines, false);
    // A marker or a pair of quotes shows where an entry starts, so its spaces part nothing.
    let is_marked =
        numbered.is_some() || lines.iter().any(|&(_, text)| markers::unbulleted(text) != text || unquote(text) != text);
    let Listing { entries: lines, rival } = numbered.unwrap_or(Listing::sure(lines));
    let listing = if let Some(listing) = notes::counts(&lines).or_else(|| notes::definitions(&lines)) {
        listing
    } else if lines.iter().any(|(_, text)| has_delimiter(text)) {
        fields::delimited(&lines)
    } else if let Some(listing) = fields::slashed(&lines) {
        listing
    } else if !is_marked && let Some(listing) = fields::spaced(&lines) {
        listing
    } else {
        Listing::sure(lines)
    };
    Listing { rival: listing.rival.or(rival), ..listing }
}

fn push_all(words: &mut NotedList, entries: &[Numbered]) -> Result<(), Error> {
    entries.iter().try_for_each(|&(line, entry)| words.push_from_line(entry.trim(), "", line))
}
