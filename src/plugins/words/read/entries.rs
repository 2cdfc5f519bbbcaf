//! Finds the entries of a word list in plain text: one a line, unless the whole list fits another grammar.
//!
//! The grammars are tried from the most particular to the least. Where the list could be read in a second way too, the
//! reading comes with a [`Rival`], for the board to rule out.

use super::fields::{self, has_delimiter};
use super::guesses::Rival;
use super::headings::{has_header, without_headings};
use super::listing::{ListFormat, Listing};
use super::{markers, notes};
use crate::Error;
use crate::plugins::words::fold::takes_a_cell;
use crate::plugins::words::list::push_word;
use crate::read::grammar::Numbered;
use crate::read::{excerpt, unquote};
use gridwright_core::kernels::letters::Strings;

/// Adds the entries of `text` to `words`, and returns any other reading that fits too.
pub(super) fn read(text: &str, stated: Option<ListFormat>, words: &mut Strings) -> Result<Option<Rival>, Error> {
    let lines: Vec<Numbered> = (1..).zip(text.lines()).filter(|(_, line)| line.contains(takes_a_cell)).collect();
    let may_be = |wanted| stated.is_none_or(|format| format == wanted);
    let is_plain = || !has_header(&lines) && lines.iter().all(|(_, line)| is_one_word(line));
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
        for (line, entry) in column {
            push(words, &entry, line)?;
        }
        return Ok(None);
    }
    let body = without_headings(lines, stated);
    let listing = match stated {
        Some(format) => as_stated(body.entries, format),
        None => by_first_fit(body.entries),
    };
    for (line, entry) in listing.entries {
        push(words, unquote(markers::unbulleted(entry.trim())), line)?;
    }
    Ok(body.rival.or(listing.rival))
}

/// Most dictionaries have nothing that any other grammar looks for.
fn is_one_word(line: &str) -> bool {
    line.starts_with(char::is_alphabetic) && line.chars().all(|c| c.is_alphabetic() || "'-.".contains(c))
}

fn as_stated(lines: Vec<Numbered>, format: ListFormat) -> Listing {
    let lines = markers::unnumbered(&lines, format == ListFormat::Numbered).map_or(lines, |listing| listing.entries);
    Listing::sure(match format {
        ListFormat::Delimited => fields::delimited(&lines).entries,
        ListFormat::Spaced => fields::at_spaces(&lines),
        ListFormat::Counts => notes::without_any_counts(&lines),
        ListFormat::Definitions => notes::without_any_definitions(&lines),
        ListFormat::Lines | ListFormat::Numbered | ListFormat::Hunspell => lines,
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

fn push_all(words: &mut Strings, entries: &[Numbered]) -> Result<(), Error> {
    entries.iter().try_for_each(|&(line, entry)| push(words, entry.trim(), line))
}

fn push(words: &mut Strings, entry: &str, line: usize) -> Result<(), Error> {
    if entry.contains(char::REPLACEMENT_CHARACTER) {
        let message = format!("\"{}\" lost a letter when it was saved; save it as UTF-8", excerpt(entry));
        return Err(Error::input(message).at_line(line));
    }
    push_word(words, if entry.contains(takes_a_cell) { entry } else { "" }).map_err(|error| error.at_line(line))
}
