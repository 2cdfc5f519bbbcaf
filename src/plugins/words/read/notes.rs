//! The grammars of lists that note something beside each word. Each takes the whole list, and gives the words if it
//! fits.

use crate::read::grammar::{Numbered, commonest};

/// The lines with what `cut` leaves of each, and how many it changed.
fn cut_all<'a>(lines: &[Numbered<'a>], cut: impl Fn(&'a str) -> Option<&'a str>) -> (Vec<Numbered<'a>>, usize) {
    let mut count = 0;
    let words = lines.iter().map(|&(line, text)| (line, cut(text).inspect(|_| count += 1).unwrap_or(text)));
    (words.collect(), count)
}

/// A spelling checker's `.dic`: a rough count, then `word/FLAGS` and perhaps fields such as `po:noun`. An indented line
/// is a comment. With no count it is only a guess, and the flags must be capitals.
pub(super) fn hunspell<'a>(lines: &[Numbered<'a>], is_stated: bool) -> Option<(Vec<Numbered<'a>>, bool)> {
    let lines = &lines[lines.iter().position(|(_, text)| !text.starts_with('#'))?..];
    let has_fields = || lines.iter().any(|(_, text)| text.contains(" po:"));
    let count = lines[0].1.split(['\t', '#']).next()?.trim().parse::<usize>().ok();
    let is_entry = |(_, text): &Numbered| !text.starts_with(['\t', '#']) && (count.is_none() || !text.starts_with(' '));
    let has_capital_flags = |(word, flags): (&str, &str)| {
        word.contains(char::is_lowercase) && flags.trim_end().bytes().all(|flag| flag.is_ascii_uppercase())
    };
    let flagged = || lines.iter().filter_map(|(_, text)| text.split_once('/'));
    let fits = match count {
        _ if is_stated => true,
        Some(_) => flagged().next().is_some() || has_fields(),
        None => flagged().next().is_some() && flagged().all(has_capital_flags),
    };
    let word = |(line, text): Numbered<'a>| {
        let flags = text.match_indices('/').map(|(at, _)| at).find(|&at| at > 0 && !text[..at].ends_with('\\'));
        let field = text.as_bytes().windows(4).position(|start| start[0] == b' ' && start[3] == b':');
        (line, &text[..[flags, field, text.find('\t')].into_iter().flatten().min().unwrap_or(text.len())])
    };
    fits.then(|| {
        let is_sure =
            count.is_some_and(|count| (count / 4..=count.saturating_mul(4)).contains(&lines.len()) || has_fields());
        (lines[usize::from(count.is_some())..].iter().copied().filter(is_entry).map(word).collect(), is_sure)
    })
}

pub(super) fn is_number(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit())
        && !word.ends_with('.')
        && word.trim_end_matches('%').replace(',', "").parse::<f64>().is_ok()
}

/// A frequency list: the same numbers before or after each word. A header or a stray line may lack them.
pub(super) fn counts<'a>(lines: &[Numbered<'a>], is_stated: bool) -> Option<Vec<Numbered<'a>>> {
    let numbers = |text: &str| {
        let words = || text.split_whitespace();
        let (before, after) =
            (words().take_while(|it| is_number(it)).count(), words().rev().take_while(|it| is_number(it)).count());
        // In `1. 234` or `- 234`, the number is the thing to find.
        (before < words().count() && (is_stated || text.contains(char::is_alphabetic))).then_some((before, after))
    };
    let (before, after) =
        commonest(lines.iter().take(1000).filter_map(|(_, text)| numbers(text))).filter(|&it| it != (0, 0))?;
    let word = |mut text: &'a str| {
        for _ in 0..before {
            text = text.split_once(char::is_whitespace).filter(|(number, _)| is_number(number))?.1.trim_start();
        }
        for _ in 0..after {
            text = text.rsplit_once(char::is_whitespace).filter(|(_, number)| is_number(number))?.0.trim_end();
        }
        // After a delimiter, a number is plainly a field of its own.
        Some(text).filter(|word| is_stated || !word.ends_with([',', ';']))
    };
    let has_header = word(lines[0].1).is_none() && lines[0].1.contains([' ', '\t']) && lines.len() > 2;
    let (words, count) = cut_all(&lines[usize::from(has_header)..], word);
    (is_stated || (count > 1 && words.len() - count <= words.len() / 10)).then_some(words)
}

/// The word before `sign`, and the note after it.
fn before<'a>(line: &'a str, sign: &str) -> Option<(&'a str, &'a str)> {
    line.split_once(sign).filter(|(word, _)| word.contains(char::is_alphabetic))
}

/// Whether what follows a word and a plain gap is plainly not another word.
fn is_definition((word, note): &(&str, &str)) -> bool {
    let is_headword = !word.contains(char::is_lowercase) && word.chars().nth(1).is_some() && !word.ends_with('.');
    let gaps = note.trim().matches(' ').count();
    is_headword && note.contains(char::is_lowercase) && (gaps > 0 || note.contains(['[', '(']))
}

/// A lexicon or a list of clues: a word, a sign or a gap, and a note. A line with no note is one word, unless most have
/// one.
pub(super) fn definitions<'a>(lines: &[Numbered<'a>], is_stated: bool) -> Option<Vec<Numbered<'a>>> {
    let is_sentence = |(word, note): &(&str, &str)| {
        !note.contains(['\t', ';', ',']) && note.trim().matches(' ').count() > word.matches(' ').count() + 1
    };
    let cuts: [&dyn Fn(&'a str) -> Option<(&'a str, &'a str)>; 7] = [
        &|line| {
            before(line, "\t").filter(|parts| {
                is_stated || is_definition(parts) || parts.1.split('\t').any(|note| note.matches(' ').count() > 1)
            })
        },
        &|line| {
            [" - ", " – ", " — ", " = "]
                .iter()
                .find_map(|sign| before(line, sign).filter(|(_, note)| !note.contains(sign)))
        },
        &|line| before(line, ": "),
        &|line| before(line, " ").filter(is_definition),
        &|line| before(line.strip_suffix([')', ']'])?, " (").or(before(line, " [")),
        &|line| {
            before(line, ",")
                .or(before(line, ";"))
                .filter(|parts| parts.1.trim().starts_with('"') && !line.starts_with('"') || is_sentence(parts))
        },
        &|line| before(line, " ").filter(|_| is_stated),
    ];
    cuts.iter().find_map(|cut| {
        // Looking at a few lines first spares a long plain list seven passes.
        lines.iter().take(200).find_map(|(_, text)| cut(text))?;
        let (words, count) = cut_all(lines, |line| cut(line).map(|(word, _)| word));
        let are_words = || lines.iter().all(|(_, text)| cut(text).is_some() || !text.contains([' ', ',', '\t']));
        let fits = 2 * count > lines.len() || (3 * count >= lines.len() && are_words());
        (fits && (count > 1 || is_stated)).then_some(words)
    })
}

/// `a) cat`, `b) dog`: letters that run in order, and so are hardly initials.
pub(super) fn lettered<'a>(lines: &[Numbered<'a>]) -> Option<Vec<Numbered<'a>>> {
    let word = |(&(line, text), letter): (&Numbered<'a>, char)| {
        let rest = text.strip_prefix([letter, letter.to_ascii_uppercase()])?;
        Some((line, rest.strip_prefix([')', '.'])?.strip_prefix(' ')?))
    };
    lines.iter().zip(('a'..='z').cycle()).map(word).collect::<Option<Vec<_>>>().filter(|words| words.len() > 1)
}
