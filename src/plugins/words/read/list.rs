//! Reads word lists: one a line, delimited, in columns, numbered, bulleted, or an array from JSON or code.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use serde_json::Value;

use super::notes::{Notes, opens_with_its_length};
use crate::Error;
use crate::plugins::words::WordList;
use crate::plugins::words::fold::{Accents, takes_a_cell};
use crate::plugins::words::list::{LONGEST_WORD, push_word};
use crate::plugins::words::strings::Strings;
use crate::read::fields::unquote;
use crate::read::{arrays, excerpt, fold_width, read_all};

const SYSTEM_LISTS: [&str; 2] = ["/usr/share/dict/words", "/usr/dict/words"];

const DELIMITERS: [char; 9] = [',', ';', '\t', '|', '，', '；', '、', '،', '•'];
const BULLETS: [&str; 19] =
    ["- ", "-", "*", "+ ", ">", "·", "–", "—", "－", "＊", "◦", "▪", "●", "○", "☐", "□", "✓", "[ ]", "[x]"];

impl WordList {
    /// Reads a list in any layout and encoding that the command's `--words` takes.
    ///
    /// ```
    /// let list = gridwright::words::WordList::read("1. oboe\r\n2. French horn".as_bytes())?;
    /// assert_eq!(list.words().collect::<Vec<_>>(), ["oboe", "French horn"]);
    /// # Ok::<(), gridwright::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the source cannot be read, holds no words, or is past a limit of [`new`](Self::new).
    pub fn read(source: impl Read) -> Result<Self, Error> {
        let text = read_all(source)?;
        if is_plain_dictionary(&text) {
            let words = Strings::of_lines(text);
            let too_long = (0..words.len()).find(|&entry| words.bytes(entry).len() > LONGEST_WORD);
            too_long
                .map_or(Ok(()), |at| push_word(&mut Strings::new(), words.get(at)).map_err(|e| e.at_line(at + 1)))?;
            return Self::compile(words, Accents::Count);
        }
        text.parse()
    }

    /// Reads a list from a file, as [`read`](Self::read) does.
    ///
    /// # Errors
    /// As for `read`, with the file named.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        File::open(path)
            .map_err(Error::from)
            .and_then(Self::read)
            .map_err(|error| Error::new(error.kind(), format!("the word list {}: {error}", path.display())))
    }

    /// The system's dictionary, without its possessives and contractions.
    ///
    /// # Errors
    /// If there is none. The message says how to supply a list.
    pub fn system() -> Result<Self, Error> {
        let file = SYSTEM_LISTS.iter().find_map(|path| File::open(path).ok()).ok_or_else(|| {
            Error::input(format!(
                "no word list was given, and there is none at {}; name a file with --words, or list `words` in a definition",
                SYSTEM_LISTS[0]
            ))
        })?;
        Self::of_dictionary(&read_all(file)?)
    }

    /// Small letters go first, so that "bill" is not reported as "Bill".
    pub(crate) fn of_dictionary(text: &str) -> Result<Self, Error> {
        let words = text.lines().filter(|word| !word.contains('\'') && word.contains(takes_a_cell));
        let (names, common): (Vec<&str>, Vec<&str>) = words.partition(|word| word.starts_with(char::is_uppercase));
        Self::new(common.into_iter().chain(names))
    }
}

impl FromStr for WordList {
    type Err = Error;

    /// Takes the layouts that [`read`](Self::read) does.
    fn from_str(text: &str) -> Result<Self, Error> {
        let (text, mut words) = (&*without_markup(text), Strings::new());
        match serde_json::from_str(text) {
            Ok(json @ (Value::Array(_) | Value::Object(_))) => read_json(&json, &mut words)?,
            _ if is_code(text) => read_code(text, &mut words)?,
            _ => read_lines(text, &mut words)?,
        }
        if words.len() == 0 {
            return Err(Error::input("there are no words in it"));
        }
        Self::compile(words, Accents::Count)
    }
}

/// Lines of `a` to `z`, none blank. Such a list needs no work for each word.
fn is_plain_dictionary(text: &str) -> bool {
    let plain = text.bytes().fold(true, |plain, byte| plain & (byte.is_ascii_lowercase() | (byte == b'\n')));
    plain
        && text.ends_with('\n')
        && text.starts_with(|c| c != '\n')
        && memchr::memmem::find(text.as_bytes(), b"\n\n").is_none()
}

/// An array of words, of such arrays, or of objects with a `word`; an object with `words`; or one keyed by words.
/// The JSON parser bounds the depth.
fn read_json(json: &Value, words: &mut Strings) -> Result<(), Error> {
    match json {
        Value::String(word) => push_word(words, word.trim()),
        Value::Number(number) => push_word(words, &number.to_string()),
        Value::Array(items) => items.iter().try_for_each(|item| read_json(item, words)),
        Value::Object(keys) => match keys
            .iter()
            .find(|(key, value)| names_words(key) && (value.is_array() || value.is_string()))
        {
            Some((_, listed)) => read_json(listed, words),
            None if keys.values().all(Value::is_array) => keys.values().try_for_each(|group| read_json(group, words)),
            None if keys.values().all(Value::is_number) => {
                keys.keys().try_for_each(|word| push_word(words, word.trim()))
            }
            None => Err(Error::input("a JSON object needs a `words` or `word` key to say where its words are")),
        },
        Value::Null => Ok(()),
        Value::Bool(_) => Err(Error::input(format!("{json} is not a word; put it in quotes"))),
    }
}

pub(super) fn is_fence(line: &str) -> bool {
    line.trim_start().starts_with("```")
}

/// The text without Markdown fences and terminal colours, on the same lines.
fn without_markup(text: &str) -> Cow<'_, str> {
    if !text.contains(['`', '\u{1b}']) {
        return text.into();
    }
    let unfenced: String = text.split_inclusive('\n').map(|line| if is_fence(line) { "\n" } else { line }).collect();
    let mut parts = unfenced.split("\u{1b}[");
    let first = parts.next();
    let uncoloured = parts.map(|part| {
        let rest = part.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
        rest.strip_prefix(['m', 'K']).unwrap_or(part)
    });
    first.into_iter().chain(uncoloured).collect()
}

/// Whether the text is an array of quoted words from code, such as `words = ['a', 'b']`.
fn is_code(text: &str) -> bool {
    let opens = ['[', '{', '('];
    text.split_once(['"', '\'', '“', '‘']).is_some_and(|(before, _)| {
        let name = before.trim_end_matches(|c: char| c.is_whitespace() || opens.contains(&c));
        before.trim_end().ends_with(opens) && (name.is_empty() || name.contains('='))
    })
}

fn read_code(text: &str, words: &mut Strings) -> Result<(), Error> {
    for list in arrays::lists(text, 1)? {
        let mut entries = list.fields.iter().map(|word| word.replace("\\'", "'"));
        entries.try_for_each(|word| push_word(words, &word)).map_err(|error| error.at_line(list.line))?;
    }
    Ok(())
}

/// What a list as a whole shows about how to take its lines.
struct Style {
    /// Its entries start with bare numbers, which "101 Dalmatians" among other titles does not.
    numbered: bool,
    /// Single spaces part its words, and do not join phrases.
    spaced: bool,
    /// It is a table with a header, and only this column holds words.
    column: Option<usize>,
}

impl Style {
    fn of<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> Self {
        let count = lines.clone().count();
        let counted = lines.clone().filter(|line| split_number(line).is_some()).count();
        let gaps: usize = lines.clone().map(|line| line.split_whitespace().skip(1).count()).sum();
        let undivided = lines
            .clone()
            .all(|line| fields(line).nth(1).is_none() && !line.contains("  ") && unbulleted(line, true) == line);
        let header: Vec<&str> = lines.take(1).flat_map(fields).collect();
        let is_note = |name: &&str| {
            ["clue", "hint", "definition", "meaning", "count", "frequency", "score", "id", "#", "no", "no.", "category"]
                .contains(&name.to_lowercase().as_str())
        };
        Self {
            numbered: counted > 1 && 2 * counted > count,
            spaced: undivided && gaps >= if count == 1 { 2 } else { 3 * count },
            column: header
                .iter()
                .position(|name| names_words(name))
                .filter(|_| count > 1 && header.iter().any(is_note)),
        }
    }
}

fn read_lines(text: &str, words: &mut Strings) -> Result<(), Error> {
    let lines = (1..).zip(text.lines()).map(|(number, line)| (number, without_heading(line)));
    let lines = lines.filter(|(_, line)| line.contains(takes_a_cell));
    let lines = lines.clone().skip(usize::from(opens_with_its_length(lines.map(|(_, line)| line))));
    let is_table = Style::of(lines.clone().take(2).map(|(_, line)| line)).column.is_some();
    let notes = if is_table { Notes::default() } else { Notes::of(lines.clone().map(|(_, line)| line)) };
    let lines = lines.map(|(number, line)| (number, notes.cut(line)));
    let style = Style::of(lines.clone().map(|(_, line)| line));
    for (number, line) in lines.skip(usize::from(style.column.is_some())) {
        read_line(line, &style, words).map_err(|error| error.at_line(number))?;
    }
    Ok(())
}

fn read_line(line: &str, style: &Style, words: &mut Strings) -> Result<(), Error> {
    if line.chars().all(char::is_alphabetic) && style.column.is_none() {
        return push_word(words, line);
    }
    if line.contains(char::REPLACEMENT_CHARACTER) {
        return Err(Error::input(format!("\"{}\" lost a letter when it was saved; save it as UTF-8", excerpt(line))));
    }
    let mut entries: Vec<&str> = match style.column {
        Some(column) => fields(line).nth(column).into_iter().collect(),
        None if style.spaced => line.split_whitespace().collect(),
        None => fields(line).flat_map(|field| field.split("  ")).flat_map(numbered_items).collect(),
    };
    if let [_, _, .., last] = &mut entries[..] {
        *last = last.trim_start().strip_prefix("and ").unwrap_or(last);
    }
    // Beside words, a number is a rank or a count. Alone, it is something to find.
    let has_words = line.contains(char::is_alphabetic);
    let is_word = |entry: &&str| entry.contains(|c: char| takes_a_cell(c) && !(has_words && c.is_numeric()));
    let mut entries =
        entries.into_iter().map(|entry| unquote(unbulleted(entry.trim(), style.numbered))).filter(is_word);
    entries.try_for_each(|word| push_word(words, word))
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
    let marked = rest.strip_prefix(['.', ')', ':', '．', '）']).filter(|rest| !rest.starts_with(char::is_numeric));
    let rest = marked.or(rest.strip_prefix([' ', '\u{a0}', '\u{3000}']))?.trim_start();
    (!rest.is_empty()).then_some((marked.is_some(), rest))
}

fn unbulleted(entry: &str, numbered: bool) -> &str {
    let mut entry = split_number(entry).filter(|&(marked, _)| marked || numbered).map_or(entry, |(_, rest)| rest);
    while let Some(rest) = BULLETS.iter().find_map(|bullet| entry.strip_prefix(bullet)) {
        entry = rest.trim_start();
    }
    entry
}

/// A line without its comment or heading: `# Animals`, `Word bank`, `Animals:`, or the label in `Words: cat, dog`.
fn without_heading(line: &str) -> &str {
    let line = line.trim();
    if !line.contains([' ', ':', '：', '#', '/', '=']) {
        return line;
    }
    let is_comment = line.starts_with("//") || line.starts_with('#') && !line[1..].starts_with(DELIMITERS);
    let bare = line.trim_end_matches(DELIMITERS);
    if is_comment || line.starts_with("sep=") || bare.contains(' ') && names_words(bare) {
        return "";
    }
    let is_label = |&(label, rest): &(&str, &str)| {
        let heads = names_words(label) || !rest.contains(takes_a_cell) || rest.contains(DELIMITERS);
        heads && !label.contains(DELIMITERS) && label.contains(char::is_alphabetic)
    };
    line.split_once([':', '：']).filter(is_label).map_or(line, |(_, rest)| rest.trim())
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
    label.len() < 64 && NAMES.contains(&name(label).as_str())
}
