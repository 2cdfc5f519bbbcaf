//! The grammars of lists that note something beside each word: spelling flags, a count or a definition.

use super::ListFormat;
use super::fields::{DELIMITERS, fields, has_delimiter};
use super::guesses::Rival;
use super::listing::Listing;
use super::vocabulary::{is_number, names_note, names_words, starts_with_article};
use crate::read::grammar::Numbered;

/// A spelling checker's `.dic`: a rough count, then `word/FLAGS` and perhaps fields such as `po:noun`. An indented line
/// is a comment. With no count, the words must be in small letters and the flags in capitals.
pub(super) fn hunspell<'a>(lines: &[Numbered<'a>], is_stated: bool) -> Option<Listing<'a>> {
    let lines = &lines[lines.iter().position(|(_, text)| !text.starts_with('#'))?..];
    let has_count = lines[0].1.split(['\t', '#']).next()?.trim().parse::<usize>().is_ok();
    let has_capital_flags = |(word, flags): (&str, &str)| {
        word.contains(char::is_lowercase) && flags.trim_end().bytes().all(|flag| flag.is_ascii_uppercase())
    };
    let flagged = || lines.iter().filter_map(|(_, text)| text.split_once('/'));
    let has_flags = flagged().next().is_some();
    let fits = if has_count {
        has_flags || lines.iter().any(|(_, text)| text.contains(" po:"))
    } else {
        has_flags && flagged().all(has_capital_flags)
    };
    if !fits && !is_stated {
        return None;
    }
    let is_comment = |text: &str| text.starts_with(['\t', '#']) || (has_count && text.starts_with(' '));
    let (count, body) = lines.split_at(usize::from(has_count));
    let entries = body.iter().filter(|(_, text)| !is_comment(text)).map(|&(line, text)| (line, stem(text))).collect();
    // `1984` may head a list that has `AC/DC` in it.
    let rival = if is_stated { None } else { Rival::by_any(ListFormat::Hunspell, ListFormat::Lines, count) };
    Some(Listing { entries, rival })
}

/// A line of a `.dic` without its flags and fields.
fn stem(text: &str) -> &str {
    let flags = text.match_indices('/').map(|(at, _)| at).find(|&at| at > 0 && !text[..at].ends_with('\\'));
    let field = text.as_bytes().windows(4).position(|start| start[0] == b' ' && start[3] == b':');
    &text[..[flags, field, text.find('\t')].into_iter().flatten().min().unwrap_or(text.len())]
}

/// A first line that stands apart from the rest may be a title, which need not fit their grammar.
fn split_title<'a, 'b>(lines: &'b [Numbered<'a>]) -> (&'b [Numbered<'a>], &'b [Numbered<'a>]) {
    let has_title =
        matches!(lines, [(first, _), (second, _), (third, _), ..] if first + 1 < *second && second + 1 == *third);
    lines.split_at(usize::from(has_title))
}

/// How many numbers stand before and after the other words of a line.
#[derive(Clone, Copy, Default)]
struct Numbers {
    before: usize,
    after: usize,
}

impl Numbers {
    /// One word of the line is always left.
    fn round(text: &str) -> Self {
        let words = || text.split_whitespace();
        let most = words().count().saturating_sub(1);
        let before = words().take(most).take_while(|word| is_number(word)).count();
        let after = words().rev().take(most).take_while(|word| is_number(word)).count();
        Self { before, after }
    }

    fn is_none(self) -> bool {
        self.before == 0 && self.after == 0
    }
}

/// A line without as many of these numbers as it has.
fn without_numbers(mut text: &str, numbers: Numbers) -> &str {
    for _ in 0..numbers.after {
        match text.rsplit_once(char::is_whitespace) {
            Some((rest, last)) if is_number(last) => text = rest.trim_end(),
            _ => break,
        }
    }
    for _ in 0..numbers.before {
        match text.split_once(char::is_whitespace) {
            Some((first, rest)) if is_number(first) => text = rest.trim_start(),
            _ => break,
        }
    }
    text
}

/// The numbers that every one of these lines has, before and after its word.
fn shared_numbers(lines: &[Numbered]) -> Numbers {
    let fewest = |a: Numbers, b: Numbers| Numbers { before: a.before.min(b.before), after: a.after.min(b.after) };
    lines.iter().map(|(_, text)| Numbers::round(text)).reduce(fewest).unwrap_or_default()
}

fn lines_with_counts<'a>(lines: &[Numbered<'a>]) -> Vec<Numbered<'a>> {
    lines.iter().copied().filter(|(_, text)| has_count(text)).collect()
}

fn has_count(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit()) && !Numbers::round(text).is_none()
}

fn without_header<'a, 'b>(lines: &'b [Numbered<'a>]) -> &'b [Numbered<'a>] {
    let is_header = |text: &str| text.split_whitespace().any(names_words) && text.split_whitespace().any(names_note);
    &lines[usize::from(lines.first().is_some_and(|(_, text)| is_header(text)))..]
}

/// What `--list-format counts` asks for: a line with no count is a word too.
pub(super) fn without_any_counts<'a>(lines: &[Numbered<'a>]) -> Vec<Numbered<'a>> {
    let lines = without_header(lines);
    let numbers = shared_numbers(&lines_with_counts(lines));
    let word = |text: &'a str| {
        let word = without_numbers(text, numbers);
        fields(word).find(|field| !field.is_empty() && !is_number(field)).unwrap_or(word)
    };
    lines.iter().map(|&(line, text)| (line, word(text))).collect()
}

/// A frequency list: every line has numbers on the same side of its word, with spaces between. Names that all have
/// numbers, as `Route 66` has, are kept whole, and so are the lines of a list where only some have one.
pub(super) fn counts<'a>(lines: &[Numbered<'a>]) -> Option<Listing<'a>> {
    let (title, body) = split_title(without_header(lines));
    let counted = lines_with_counts(body);
    let numbers = shared_numbers(&counted);
    let cut = |lines: &[Numbered<'a>]| -> Vec<Numbered<'a>> {
        lines.iter().map(|&(line, text)| (line, without_numbers(text, numbers))).collect()
    };
    let words = cut(&counted);
    let is_table = counted.iter().all(|(_, text)| text.contains('\t'))
        || words.iter().all(|(_, word)| word.contains(DELIMITERS))
        || body.iter().any(|(_, text)| !has_count(text) && has_delimiter(text));
    if numbers.is_none() || is_table || !words.iter().any(|(_, word)| word.contains(char::is_alphabetic)) {
        return None;
    }
    let is_on_every_line = counted.len() == body.len() && counted.len() > 1;
    let is_name = |(_, word): &Numbered| word.contains(char::is_uppercase) && word.contains(char::is_lowercase);
    if !is_on_every_line || words.iter().all(is_name) {
        let rival = Rival::by_parts(ListFormat::Counts, &counted, &words);
        return Some(Listing { entries: lines.to_vec(), rival: rival.map(|rival| rival.close_if(is_on_every_line)) });
    }
    let rival = Rival::by_any(ListFormat::Counts, ListFormat::Lines, &counted);
    Some(Listing { entries: [cut(title), words].concat(), rival: rival.map(|rival| rival.close_if(true)) })
}

/// What sets a note apart from its word.
#[derive(Clone, Copy, PartialEq)]
enum Separator {
    Tab,
    Dash,
    Colon,
    /// The word is in capitals, and the note is not.
    Capitals,
    Brackets,
    Comma,
}

impl Separator {
    const ALL: [Self; 6] = [Self::Tab, Self::Dash, Self::Colon, Self::Capitals, Self::Brackets, Self::Comma];

    /// The word and the note of a line that has this sign.
    fn cut(self, line: &str) -> Option<(&str, &str)> {
        let (word, note) = match self {
            Self::Tab => line
                .split_once('\t')
                .filter(|&(word, note)| is_headword_and_note(word, note) || note.split('\t').any(is_description))?,
            Self::Dash => [" - ", " – ", " — ", "="]
                .iter()
                .find_map(|dash| line.split_once(dash).filter(|(_, note)| !note.contains(dash)))?,
            Self::Colon => line.split_once(':')?,
            Self::Capitals => line.split_once(' ').filter(|&(word, note)| is_headword_and_note(word, note))?,
            Self::Brackets => {
                let (word, note) = line.split_once(" (").or(line.split_once(" ["))?;
                // With a list of fields after it, the bracket is only the first field's.
                let (_, after) = note.split_once([')', ']'])?;
                if has_delimiter(after) {
                    return None;
                }
                (word, note)
            }
            Self::Comma => line.split_once([',', ';']).filter(|&(word, note)| {
                let is_quoted = note.trim().starts_with('"') && !word.starts_with('"');
                fields(note).filter(|field| !field.is_empty()).count() == 1
                    && (is_quoted || fields(note).any(is_description))
            })?,
        };
        (word.contains(char::is_alphabetic) && !word.contains(DELIMITERS)).then_some((word, note))
    }

    /// Whether no entry would hold it. A title may have a colon or brackets in it.
    fn is_plain(self) -> bool {
        matches!(self, Self::Tab | Self::Dash)
    }

    /// Whether a line that has no note rules it out, by having fields.
    fn is_ruled_out_by(self, line: &str) -> bool {
        match self {
            Self::Dash => false,
            Self::Tab => line.contains('\t'),
            Self::Colon | Self::Capitals | Self::Brackets => has_delimiter(line),
            Self::Comma => true,
        }
    }
}

fn is_headword_and_note(word: &str, note: &str) -> bool {
    let is_headword = !word.contains(char::is_lowercase) && word.chars().nth(1).is_some() && !word.ends_with('.');
    is_headword && note.contains(char::is_lowercase) && note.trim().contains([' ', '[', '('])
}

/// Three words or more, or two of which the first is an article.
fn is_description(field: &str) -> bool {
    field.split_whitespace().nth(2).is_some() || starts_with_article(field)
}

fn is_one_word(text: &str) -> bool {
    !text.contains([' ', '\t', ',', ';'])
}

/// What `--list-format definitions` asks for: each line up to the sign that all have, or else to any that it has.
pub(super) fn without_any_definitions<'a>(lines: &[Numbered<'a>]) -> Vec<Numbered<'a>> {
    let signs = ["\t", " - ", " – ", " — ", "=", ":", " (", " [", ",", ";", " "];
    let noted = || lines.iter().map(|&(_, text)| text).filter(|text| !is_one_word(text));
    let sign = signs.iter().find(|sign| noted().all(|text| text.contains(*sign)));
    let word = |text: &'a str| {
        let end = match sign {
            Some(sign) => text.find(sign),
            None => signs.iter().find_map(|sign| text.find(sign)),
        };
        &text[..end.unwrap_or(text.len())]
    };
    lines.iter().map(|&(line, text)| (line, word(text))).collect()
}

/// A lexicon or a list of clues: two lines or more have a word, one sign and a note, and any other is one word unless
/// the sign is plain. Otherwise the lines are kept whole, as `Mission: Impossible` is among other titles.
pub(super) fn definitions<'a>(lines: &[Numbered<'a>]) -> Option<Listing<'a>> {
    let (_, body) = split_title(lines);
    let is_possible = |sign: &Separator| {
        body.iter().all(|(_, text)| sign.cut(text).is_some() || !sign.is_ruled_out_by(text))
            && body.iter().any(|(_, text)| sign.cut(text).is_some())
    };
    let fits = |sign: &Separator| {
        body.iter().all(|(_, text)| sign.is_plain() || sign.cut(text).is_some() || is_one_word(text))
            && body.iter().filter(|(_, text)| sign.cut(text).is_some()).nth(1).is_some()
    };
    let possible: Vec<Separator> = Separator::ALL.into_iter().filter(is_possible).collect();
    let fitting = possible.iter().copied().find(fits);
    let sign = fitting.or(possible.iter().copied().find(|&sign| sign != Separator::Comma))?;

    let noted: Vec<Numbered> = lines.iter().copied().filter(|(_, text)| sign.cut(text).is_some()).collect();
    let word = |&(line, text): &Numbered<'a>| (line, sign.cut(text).map_or(text, |(word, _)| word));
    if fitting.is_none() {
        let rival = Rival::by_parts(ListFormat::Definitions, &noted, &noted.iter().map(word).collect::<Vec<_>>());
        return Some(Listing { entries: lines.to_vec(), rival: rival.map(|rival| rival.close_if(sign.is_plain())) });
    }
    let entries: Vec<Numbered> = lines.iter().map(word).collect();
    let notes: Vec<Numbered> =
        noted.iter().filter_map(|&(line, text)| Some((line, sign.cut(text)?.1.trim()))).collect();
    // In `Birds: owl`, the note is the word.
    let could_be_groups = sign == Separator::Colon && notes.iter().all(|(_, note)| is_one_word(note));
    let rival = if could_be_groups || matches!(sign, Separator::Tab | Separator::Comma) {
        Rival::by_any(ListFormat::Definitions, ListFormat::Delimited, &notes)
    } else {
        Rival::by_any(ListFormat::Definitions, ListFormat::Lines, &noted)
    };
    let is_lexicon =
        !could_be_groups && noted.len() >= body.len() && entries.iter().all(|(_, word)| !word.trim().contains(' '));
    Some(Listing { entries, rival: rival.map(|rival| rival.close_if(!sign.is_plain() && !is_lexicon)) })
}
