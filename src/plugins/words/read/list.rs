//! Opens word lists, and reads those that are arrays from JSON or code.

use std::fs::File;
use std::io::Read;
use std::sync::Arc;

use serde_json::Value;

use super::entries;
use super::guesses::Guesses;
use super::listing::ListFormat;
use super::noted::NotedList;
use super::vocabulary::{names_clue, names_entries, names_score};
use crate::Error;
use crate::definition::Context;
use crate::plugins::words::list::{LONGEST_WORD, WordList, word_too_long};
use crate::read::arrays::{self, ArrayShape};
use crate::read::decode::{self, Encoding};
use crate::read::fold::takes_a_cell;
use crate::read::read_all;
use crate::read::wrapping::{uncoloured, unmailed, unwrap};
use gridwright_core::kernels::letters::Strings;

const SYSTEM_LISTS: [&str; 2] = ["/usr/share/dict/words", "/usr/dict/words"];

impl WordList {
    /// Reads a list in any layout that the command's `--words` takes.
    ///
    /// # Errors
    /// If the source cannot be read, holds no words, or is past a limit of [`new`](Self::new). Also if its layout or its
    /// encoding would have to be guessed, since there is no board to try the guess on.
    pub fn read(source: impl Read) -> Result<Self, Error> {
        let list = NotedList::read(source, None, None)?;
        if list.guesses.encoding.is_some() {
            return Err(Error::input("the word list is not Unicode text; save it as UTF-8"));
        }
        list.guesses.check_alone()?;
        list.compile()
    }

    /// `encoding` is the warning, if the encoding of the text was guessed.
    pub(crate) fn parse_as(text: &str, format: Option<ListFormat>, encoding: Option<String>) -> Result<Self, Error> {
        NotedList::parse(text, format, encoding)?.compile()
    }

    /// The system's dictionary, without its possessives and contractions.
    pub(crate) fn system() -> Result<Self, Error> {
        Self::of_dictionary(&system_dictionary()?)
    }

    /// Small letters go first, so that "bill" is not reported as "Bill".
    pub(crate) fn of_dictionary(text: &str) -> Result<Self, Error> {
        let words = text.lines().filter(|word| !word.contains('\'') && word.contains(takes_a_cell));
        let (names, common): (Vec<&str>, Vec<&str>) = words.partition(|word| word.starts_with(char::is_uppercase));
        Self::new(common.into_iter().chain(names))
    }
}

fn system_dictionary() -> Result<String, Error> {
    if cfg!(target_family = "wasm") {
        return Err(Error::input("this needs a list of words; give one with --words"));
    }
    let file = SYSTEM_LISTS.iter().find_map(|path| File::open(path).ok()).ok_or_else(|| {
        Error::input(format!(
            "no word list was given, and there is none at {}; name a file with --words, or list `words` in a definition",
            SYSTEM_LISTS[0]
        ))
    })?;
    Ok(read_all(file, None)?.0)
}

impl NotedList {
    pub(crate) fn read(
        source: impl Read,
        encoding: Option<&'static Encoding>,
        format: Option<ListFormat>,
    ) -> Result<Self, Error> {
        let (text, warning) = read_all(source, encoding)?;
        if !is_plain_dictionary(&text) {
            return Self::parse(&text, format, warning);
        }
        let mut list = Self::new();
        list.words = Strings::of_lines(text);
        match (0..list.words.len()).find(|&entry| list.words.bytes(entry).len() > LONGEST_WORD) {
            Some(entry) => Err(word_too_long(list.words.get(entry)).at_line(entry + 1)),
            None => Ok(list),
        }
    }

    /// Whether the options give a list.
    pub(crate) fn is_in_options(context: &Context) -> bool {
        context.option("words").or(context.option("word")).is_some()
    }

    /// The file that the option `words` names, and the entries that `word` lists. It is read once for a whole batch.
    pub(crate) fn of_options(context: &Context) -> Result<Option<Arc<Self>>, Error> {
        if !Self::is_in_options(context) {
            return Ok(None);
        }
        let read = || {
            let file = Self::of_option("words", context)?.unwrap_or_else(Self::new);
            file.with_listed(context.option("word").unwrap_or_default().split([',', '\n']))
        };
        context.cached("", read).map(Some)
    }

    /// The list in the file that an option names, read as the other options say.
    pub(crate) fn of_option(name: &str, context: &Context) -> Result<Option<Self>, Error> {
        let encoding = decode::named(context.option("list-encoding").or(context.option("encoding")))?;
        let format = ListFormat::stated(context)?;
        let Some(path) = context.option(name) else { return Ok(None) };
        let list = context.open(path).map_err(Error::from).and_then(|file| Self::read(file, encoding, format));
        list.map(Some).map_err(|error| Error::new(error.kind(), format!("the word list {path}: {error}")))
    }

    /// `encoding` is the warning, if the encoding of the text was guessed.
    pub(crate) fn parse(text: &str, format: Option<ListFormat>, encoding: Option<String>) -> Result<Self, Error> {
        let mut text = uncoloured(text);
        let mut list = Self::new();
        let mut rival = None;
        if ['`', '>', '[', '~'].iter().any(|&sign| text.contains(sign)) {
            text = text.lines().flat_map(|line| [unwrap(unmailed(line)).text, "\n"]).collect();
        }
        if text.contains('\u{a0}') {
            text = text.replace('\u{a0}', " ").into();
        }
        match serde_json::from_str(&text) {
            Ok(json @ (Value::Array(_) | Value::Object(_))) if format.is_none() => read_json(&json, &mut list)?,
            _ if format.is_none() && is_code(&text) => read_code(&text, &mut list)?,
            _ => rival = entries::read(&text, format, &mut list)?,
        }
        if list.words.len() == 0 {
            return Err(Error::input("there are no words in it"));
        }
        list.guesses = Guesses { encoding, rival };
        Ok(list)
    }

    /// The system's dictionary, without its names, possessives and contractions.
    pub(crate) fn system() -> Result<Self, Error> {
        let mut list = Self::new();
        for word in system_dictionary()?.lines().filter(|word| word.chars().all(char::is_lowercase)) {
            list.push(word, "")?;
        }
        Ok(list)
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
fn read_json(json: &Value, words: &mut NotedList) -> Result<(), Error> {
    let text = |note: &Value| note.as_str().map_or_else(|| note.to_string(), |text| text.trim().to_owned());
    let keys = match json {
        Value::String(_) | Value::Number(_) => return words.push(&text(json), ""),
        Value::Array(items) => return items.iter().try_for_each(|item| read_json(item, words)),
        Value::Null => return Ok(()),
        Value::Bool(_) => return Err(Error::input(format!("{json} is not a word; put it in quotes"))),
        Value::Object(keys) => keys,
    };
    let named = |is_name: fn(&str) -> bool| {
        keys.iter().find(|(key, value)| is_name(key) && !value.is_null()).map(|(_, value)| value)
    };
    let listed = keys.iter().find(|(key, value)| names_entries(key) && (value.is_array() || value.is_string()));
    let is_note = |value: &Value| value.is_number() || value.as_str().is_some_and(|note| note.contains(' '));
    match listed {
        Some((_, Value::String(word))) => {
            words.push(word.trim(), &named(names_clue).or(named(names_score)).map(text).unwrap_or_default())
        }
        Some((_, listed)) => read_json(listed, words),
        None if keys.values().all(Value::is_array) => keys.values().try_for_each(|group| read_json(group, words)),
        None if keys.values().all(is_note) => {
            keys.iter().try_for_each(|(word, note)| words.push(word.trim(), &text(note)))
        }
        None => Err(Error::input("a JSON object needs a `words` or `word` key to say where its words are")),
    }
}

/// Whether the text is an array of quoted words from code, such as `words = ['a', 'b']`.
fn is_code(text: &str) -> bool {
    let opens = ['[', '{', '('];
    let is_comment = |line: &&str| line.trim().is_empty() || line.starts_with(['#', '/']);
    let text = &text[text.split_inclusive('\n').take_while(is_comment).map(str::len).sum::<usize>()..];
    // A dictionary may have no quotation mark in all its megabytes, and one character is sought far faster than several.
    let first_quote = ['"', '\'', '“', '‘'].into_iter().filter_map(|quote| text.find(quote)).min();
    first_quote.map(|at| &text[..at]).is_some_and(|before| {
        let name = before.trim_end_matches(|c: char| c.is_whitespace() || opens.contains(&c));
        before.trim_end().ends_with(opens) && (name.is_empty() || name.contains('='))
    })
}

/// Where some arrays are named as words, the others are not.
fn read_code(text: &str, words: &mut NotedList) -> Result<(), Error> {
    let mut arrays = arrays::parse(text, 1)?;
    if arrays.iter().any(|array| array.is_named(&["word"])) {
        arrays.retain(|array| array.is_named(&["word"]) || array.names.is_empty());
    }
    for array in &arrays {
        if array.is_quoted || array.shape != ArrayShape::Value {
            for word in array.cells() {
                words.push(word.trim(), "").map_err(|error| error.at_line(array.line()))?;
            }
        }
    }
    Ok(())
}
