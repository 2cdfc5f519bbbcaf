//! Finds the entries of a word list in plain text: one a line, unless the whole list fits another grammar.

use std::str::FromStr;

use super::notes;
use crate::Error;
use crate::definition::unknown;
use crate::plugins::words::fold::takes_a_cell;
use crate::plugins::words::list::push_word;
use crate::plugins::words::strings::Strings;
use crate::read::grammar::{Numbered, delimiter, records};
use crate::read::{excerpt, fold_width, unquote};

const DELIMITERS: [char; 9] = [',', ';', '\t', '|', '，', '；', '、', '،', '•'];
const NUMBER_MARKS: [char; 5] = ['.', ')', ':', '．', '）'];
const BULLETS: [&str; 20] =
    ["- ", "-", "*", "+ ", ">", "•", "·", "–", "—", "－", "＊", "◦", "▪", "●", "○", "☐", "□", "✓", "[ ]", "[x]"];

/// What the option `list-format` says.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ListFormat {
    Lines,
    Delimited,
    Spaced,
    Numbered,
    Counts,
    Definitions,
    Hunspell,
}

impl ListFormat {
    pub(crate) const NAMES: [&str; 7] =
        ["lines", "delimited", "spaced", "numbered", "counts", "definitions", "hunspell"];
}

impl FromStr for ListFormat {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        use ListFormat::*;
        let names = Self::NAMES;
        let formats = [Lines, Delimited, Spaced, Numbered, Counts, Definitions, Hunspell];
        names
            .iter()
            .position(|&known| known == name)
            .map(|at| formats[at])
            .ok_or_else(|| unknown("list format", name, names))
    }
}

/// Adds the entries of `text` to `words`. Where that took a guess, it gives the warning.
pub(super) fn read(text: &str, format: Option<ListFormat>, words: &mut Strings) -> Result<Option<String>, Error> {
    let lines: Vec<Numbered> = (1..).zip(text.lines()).filter(|(_, line)| line.contains(takes_a_cell)).collect();
    let may_be = |wanted| format.is_none_or(|format| format == wanted);
    let mut push_all = |lines: &[Numbered]| lines.iter().try_for_each(|&(line, entry)| push(words, entry.trim(), line));
    // Most dictionaries have nothing that any other grammar looks for.
    let is_word = |(_, line): &Numbered| {
        line.starts_with(char::is_alphabetic) && line.chars().all(|c| c.is_alphabetic() || "'-.".contains(c))
    };
    if format == Some(ListFormat::Lines) || (format.is_none() && lines.iter().all(is_word)) {
        return push_all(&lines).map(|()| None);
    }
    if let Some((entries, is_sure)) =
        may_be(ListFormat::Hunspell).then(|| notes::hunspell(&lines, format.is_some())).flatten()
    {
        push_all(&entries)?;
        return Ok(guess(&lines, &entries, "spelling flags", "hunspell").filter(|_| !is_sure && format.is_none()));
    }
    if may_be(ListFormat::Delimited)
        && let Some(column) = table_column(text, &lines)
    {
        return column.iter().try_for_each(|(line, entry)| push(words, entry, *line)).map(|()| None);
    }
    let lines = without_headings(lines);
    let (lines, warning) = without_notes(lines, format);
    let spaced = spaced(&lines).filter(|_| format.is_none() && warning.is_none());
    let is_spaced = spaced == Some(true) || format == Some(ListFormat::Spaced);
    let is_delimited = may_be(ListFormat::Delimited) && warning.is_none();
    for &(line, text) in &lines {
        let mut entries: Vec<&str> = match text {
            _ if is_spaced => text.split_whitespace().collect(),
            _ if is_delimited => fields(text).flat_map(|field| field.split("  ")).flat_map(numbered_items).collect(),
            _ => vec![text],
        };
        // A list's numbers may have a column of their own.
        if entries.len() > 1 && split_number(text).is_some_and(|(marked, _)| marked) {
            entries.retain(|entry| !is_list_number(entry.trim()));
        }
        if let [_, _, .., last] = &mut entries[..] {
            *last = last.trim_start().strip_prefix("and ").unwrap_or(last);
        }
        // Beside words, a number is a rank or a count. Alone, it is something to find.
        let has_words = text.contains(char::is_alphabetic);
        let is_word = |entry: &&str| {
            entry.contains(|c: char| takes_a_cell(c) && !(has_words && c.is_numeric()))
                && !(has_words && notes::is_number(entry))
        };
        let mut entries = entries.into_iter().map(|entry| unquote(unbulleted(entry.trim()))).filter(is_word);
        entries.try_for_each(|entry| push(words, entry, line))?;
    }
    let divided: Vec<_> = lines
        .iter()
        .filter(|(_, text)| is_delimited && fields(text).filter(|it| it.contains(char::is_alphabetic)).nth(1).is_some())
        .collect();
    let say = |(line, text): &Numbered, how: &str, other: &str| {
        format!("line {line}, `{}`, is read as {how}; if that is wrong, give --list-format {other}", excerpt(text))
    };
    Ok(match spaced {
        Some(true) => Some(say(&lines[0], "several words", "lines")),
        Some(false) => Some(say(&lines[0], "one phrase", "spaced")),
        None if (1..=lines.len() / 2).contains(&divided.len()) && !divided[0].1.ends_with(DELIMITERS) => {
            Some(say(divided[0], "several words", "lines"))
        }
        None => warning,
    }
    .filter(|_| format.is_none()))
}

fn push(words: &mut Strings, entry: &str, line: usize) -> Result<(), Error> {
    if entry.contains(char::REPLACEMENT_CHARACTER) {
        let message = format!("\"{}\" lost a letter when it was saved; save it as UTF-8", excerpt(entry));
        return Err(Error::input(message).at_line(line));
    }
    push_word(words, if entry.contains(takes_a_cell) { entry } else { "" }).map_err(|error| error.at_line(line))
}

/// The warning for a reading that drops `what` from some lines.
fn guess(lines: &[Numbered], entries: &[Numbered], what: &str, format: &str) -> Option<String> {
    let written = |line| lines.binary_search_by_key(&line, |it| it.0).map_or("", |at| lines[at].1);
    let &(line, entry) = entries.iter().find(|&&(line, entry)| entry != written(line))?;
    Some(format!(
        "{what} are dropped, so `{}` is `{}`; give --list-format {format} if that is right, or --list-format lines",
        excerpt(written(line)),
        excerpt(entry.trim())
    ))
}

/// The lines without the numbers or notes that they all have, and any warning.
fn without_notes(lines: Vec<Numbered>, format: Option<ListFormat>) -> (Vec<Numbered>, Option<String>) {
    let may_be = |wanted| format.is_none_or(|format| format == wanted);
    let number = |text: &str| text.split_whitespace().next()?.parse::<usize>().ok();
    let counts_up = lines.len() > 1 && lines.iter().zip(1..).all(|(&(_, text), rank)| number(text) == Some(rank));
    let lines: Vec<Numbered> = match format == Some(ListFormat::Numbered) || (format.is_none() && counts_up) {
        true => lines.iter().map(|&(line, text)| (line, split_number(text).map_or(text, |(_, rest)| rest))).collect(),
        false => lines,
    };
    let lettered = notes::lettered(&lines).filter(|_| may_be(ListFormat::Numbered));
    // `A.` could be an initial.
    let initials = lettered
        .as_ref()
        .filter(|_| lines[0].1.starts_with("A."))
        .and_then(|it| guess(&lines, it, "letters", "numbered"));
    let lines = lettered.unwrap_or(lines);
    // In `1.\tRoute 66`, the tab does not set the last number apart.
    let ends_phrase = |text: &str| text.rsplit_once(' ').is_some_and(|(_, last)| notes::is_number(last));
    let is_tabbed = lines.iter().take(2).all(|(_, text)| text.contains('\t') && !ends_phrase(text));
    if may_be(ListFormat::Counts)
        && let Some(entries) = notes::counts(&lines, format.is_some())
    {
        // A few names that end in numbers are more likely "Route 66" than a count of "Route".
        let is_name = |(_, entry): &Numbered| {
            unbulleted(entry).starts_with(char::is_uppercase) && entry.contains(char::is_lowercase)
        };
        if format.is_none() && !is_tabbed && entries.len() < 30 && entries.iter().all(is_name) {
            let warning = format!(
                "`{}` is read with its number; if that is a count, give --list-format counts",
                excerpt(lines[1].1)
            );
            return (lines, Some(warning));
        }
        // Between tabs, a number is plainly a column of its own.
        let warning = guess(&lines, &entries, "counts", "counts").filter(|_| !is_tabbed);
        return (entries, warning);
    }
    match may_be(ListFormat::Definitions).then(|| notes::definitions(&lines, format.is_some())).flatten() {
        Some(entries) => {
            let warning = guess(&lines, &entries, "definitions", "definitions");
            (entries, warning)
        }
        None => (lines, initials),
    }
}

/// Whether single spaces part words rather than join phrases, where the lines are long enough for either.
fn spaced(lines: &[Numbered]) -> Option<bool> {
    const JOINTS: [&str; 16] =
        ["a", "an", "the", "of", "in", "on", "to", "and", "is", "for", "from", "with", "at", "de", "la", "der"];
    let words = || lines.iter().flat_map(|(_, text)| text.split_whitespace());
    let is_plain = |&(_, text): &Numbered| {
        fields(text).nth(1).is_none() && !text.contains("  ") && unbulleted(text) == text && unquote(text) == text
    };
    let is_long = !lines.is_empty() && words().count() >= if lines.len() == 1 { 3 } else { 4 * lines.len() };
    let is_phrase = |(_, text): &&Numbered| {
        let is_sentence = text.starts_with(char::is_uppercase)
            && text.split(' ').skip(1).any(|word| word.starts_with(char::is_lowercase));
        text.matches(' ').count() < 12
            && (is_sentence || text.split(' ').any(|word| JOINTS.iter().any(|it| it.eq_ignore_ascii_case(word))))
    };
    (is_long && lines.iter().all(is_plain)).then(|| 2 * lines.iter().filter(is_phrase).count() < lines.len())
}

/// The column of words in a table whose header names it and some note.
fn table_column(text: &str, lines: &[Numbered]) -> Option<Vec<(usize, String)>> {
    const NOTES: &str = "clue hint definition meaning translation count frequency freq score id # no no. category rank";
    let is_note = |name: &str| NOTES.split(' ').any(|note| note.eq_ignore_ascii_case(name));
    let is_header = |(_, line): &&Numbered| fields(line).any(names_words) && fields(line).any(is_note);
    let &(first, header) = lines[..lines.len().saturating_sub(1)].iter().take(5).find(is_header)?;
    let column = fields(header).position(names_words)?;
    let entry = |(line, record): (usize, csv::StringRecord)| Some((line, unquote(record.get(column)?).to_owned()));
    Some(match delimiter(&[(first, header)]) {
        Some(delimiter) => records(text, delimiter).filter(|&(line, _)| line > first).filter_map(entry).collect(),
        None => lines
            .iter()
            .filter(|it| it.0 > first)
            .filter_map(|&(line, text)| Some((line, fields(text).nth(column)?.to_owned())))
            .collect(),
    })
}

/// Splits at each delimiter that is not inside double quotes.
fn fields(line: &str) -> impl Iterator<Item = &str> {
    let mut quoted = false;
    line.split(move |c| {
        quoted ^= c == '"';
        !quoted && DELIMITERS.contains(&c)
    })
    .map(unquote)
}

/// Splits "1. oboe 2. harp" before each number.
fn numbered_items(field: &str) -> impl Iterator<Item = &str> {
    let is_item = |text: &str| split_number(text).is_some_and(|(marked, _)| marked);
    let starts = field.match_indices(' ').map(|(at, _)| at + 1).filter(move |&at| is_item(&field[at..]));
    let mut start = 0;
    let ends = starts.take(if is_item(field) { usize::MAX } else { 0 }).chain([field.len()]);
    ends.map(move |end| &field[std::mem::replace(&mut start, end)..end])
}

/// What follows a leading number, and whether a mark such as `.` or `)` shows that it is only a number in a list.
fn split_number(entry: &str) -> Option<(bool, &str)> {
    let digits = entry.trim_start_matches(['(', '（']);
    let rest = Some(digits.trim_start_matches(char::is_numeric)).filter(|rest| rest.len() < digits.len())?;
    let marked = rest.strip_prefix(NUMBER_MARKS).filter(|rest| !rest.starts_with(char::is_numeric));
    let rest = marked.or(rest.strip_prefix([' ', '\t', '\u{a0}', '\u{3000}']))?.trim_start();
    (!rest.is_empty()).then_some((marked.is_some(), rest))
}

/// Whether it is only `1.` or `(1)`.
fn is_list_number(entry: &str) -> bool {
    entry.trim_start_matches(['(', '（']).strip_suffix(NUMBER_MARKS).is_some_and(|it| it.chars().all(char::is_numeric))
}

fn unbulleted(entry: &str) -> &str {
    let mut entry = split_number(entry).filter(|&(marked, _)| marked).map_or(entry, |(_, rest)| rest);
    while let Some(rest) = BULLETS.iter().find_map(|bullet| entry.strip_prefix(bullet)) {
        entry = rest.trim_start();
    }
    entry
}

/// The lines without comments and headings: `# Animals`, `Word bank`, `Animals:`, the label in `Pets: cat, dog`, or a
/// first line that says how many follow.
fn without_headings(lines: Vec<Numbered>) -> Vec<Numbered> {
    let labelled = |text: &'_ str| -> Option<usize> {
        let (label, _) = text.split_once([':', '：']).filter(|(label, _)| !label.contains(DELIMITERS))?;
        label
            .contains(char::is_alphabetic)
            .then(|| label.len() + text[label.len()..].chars().next().map_or(0, char::len_utf8))
    };
    let is_heading = |text: &str, end: usize| names_words(&text[..end]) || !text[end..].contains(takes_a_cell);
    // Where other lines have a colon and no list after it, a colon starts a definition.
    let is_list = |rest: &str| {
        rest.contains(DELIMITERS)
            && fields(rest).all(|field| field.matches(' ').count() < 3 && !field.starts_with("a "))
    };
    let has_labels = lines.iter().all(|&(_, text)| {
        labelled(text)
            .is_none_or(|end| is_heading(text, end) || is_list(&text[end..]) || !text[end..].trim().contains(' '))
    });
    let kept = lines.iter().map(|&(line, text)| {
        let (text, bare) = (text.trim(), text.trim().trim_end_matches(DELIMITERS));
        let is_comment = text.starts_with("//") || text.starts_with('#') && !text[1..].starts_with(DELIMITERS);
        match labelled(text) {
            _ if is_comment || text.starts_with("sep=") || bare.contains(' ') && names_words(bare) => (line, ""),
            Some(end) if is_heading(text, end) || (has_labels && is_list(&text[end..])) => (line, text[end..].trim()),
            _ => (line, text),
        }
    });
    let mut lines: Vec<Numbered> = kept.filter(|(_, text)| text.contains(takes_a_cell)).collect();
    let words = lines.iter().filter(|(_, text)| text.contains(char::is_alphabetic)).count();
    let length = lines.first().and_then(|(_, text)| text.parse::<usize>().ok());
    lines.drain(..usize::from(length.is_some_and(|length| words > 0 && length.abs_diff(words) <= words / 100)));
    lines
}

/// Whether a heading or a key says that words follow.
pub(super) fn names_words(label: &str) -> bool {
    const NAMES: [&str; 9] = [
        "word",
        "words",
        "wordlist",
        "wordbank",
        "wordstofind",
        "find",
        "findthewords",
        "findthesewords",
        "hiddenwords",
    ];
    let name = |label: &str| fold_width(label).chars().filter(|&c| takes_a_cell(c)).collect::<String>().to_lowercase();
    let is_order = |name: &str| name.starts_with("find") && name.contains("words") && !label.contains([':', ',', '.']);
    label.len() < 64 && (NAMES.contains(&name(label).as_str()) || is_order(&name(label)))
}
