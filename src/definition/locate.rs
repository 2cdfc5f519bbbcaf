//! Finding a key in a definition's text, so that an error can show its line with a caret.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use toml::de::{DeTable, DeValue};

use crate::Error;

/// A line longer than this is not drawn.
const WIDEST_EXCERPT: usize = 2000;

/// The text that a definition was read from.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    text: String,
    first_line: usize,
}

impl Source {
    pub(crate) fn new(text: &str, first_line: usize) -> Self {
        Self { text: text.trim_start_matches('\u{feff}').to_owned(), first_line }
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn is_json(&self) -> bool {
        self.text.trim_start().starts_with('{')
    }

    /// Gives an error that names a key the line and the excerpt for it. One that names none gets the first line.
    pub(crate) fn locate(&self, error: Error) -> Error {
        let Some(path) = error.key() else { return error.at_line(self.first_line) };
        let span = if self.is_json() { self.json_span(path) } else { self.toml_span(path, error.is_about_name()) };
        let span = span.unwrap_or_default();
        let span = error.line().and_then(|line| self.line_within(&span, line)).unwrap_or(span);
        let Some((line, bytes)) = error.part() else { return self.point(error, span) };
        match self.text.get(span.clone()).and_then(|written| written.find(&line)) {
            Some(start) => self.point(error, span.start + start + bytes.start..span.start + start + bytes.end),
            // It is written with escapes, so it is shown as it was read.
            None => with_caret(error, self.line_at(span.start), &line, bytes),
        }
    }

    pub(super) fn json_error(&self, error: &serde_json::Error) -> Error {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
        let end = self.json_offset(error);
        self.point(Error::input(cause), self.text.floor_char_boundary(end.saturating_sub(1))..end)
    }

    /// Puts the error at these bytes of the text.
    pub(super) fn point(&self, error: Error, span: Range<usize>) -> Error {
        let start = self.text.floor_char_boundary(span.start);
        let line_start = self.text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line = self.text[line_start..].lines().next().unwrap_or_default();
        with_caret(error, self.line_at(start), line, start - line_start..span.end.max(start) - line_start)
    }

    fn line_at(&self, offset: usize) -> usize {
        self.first_line + self.text[..self.text.floor_char_boundary(offset)].matches('\n').count()
    }

    /// The given line of a multi-line TOML string.
    fn line_within(&self, span: &Range<usize>, line: usize) -> Option<Range<usize>> {
        let quoted = self.text.get(span.clone())?;
        let body = quoted.strip_prefix("\"\"\"").or(quoted.strip_prefix("'''"))?;
        let body = body.strip_prefix('\n').or(body.strip_prefix("\r\n")).unwrap_or(body);
        let before: usize = body.split_inclusive('\n').take(line.checked_sub(1)?).map(str::len).sum();
        let start = span.end - body.len() + before;
        Some(start..start + body[before..].lines().next()?.len())
    }

    /// The place of the value at `path`, or of its name, or else of the nearest thing on the way there.
    fn toml_span(&self, mut path: &str, about_name: bool) -> Option<Range<usize>> {
        let root = DeValue::Table(DeTable::parse(&self.text).ok()?.into_inner());
        let mut value = &root;
        let mut span = None;
        loop {
            let found = match value {
                DeValue::Table(table) => {
                    let entries = table.iter();
                    let leading = entries
                        .filter_map(|(name, inner)| Some((name.span(), inner, after_key(path, name.get_ref())?)));
                    leading.min_by_key(|(.., rest)| rest.len())
                }
                DeValue::Array(list) => {
                    after_index(path).and_then(|(index, rest)| list.get(index).map(|inner| (inner.span(), inner, rest)))
                }
                _ => None,
            };
            let Some((name, inner, rest)) = found else { return span };
            value = inner.get_ref();
            path = rest;
            span = Some(if about_name { name } else { inner.span() });
        }
    }

    /// The JSON parser tells a place only when it fails, so it is walked to `path` and made to fail there.
    fn json_span(&self, path: &str) -> Option<Range<usize>> {
        let error = FailAt(path).deserialize(&mut serde_json::Deserializer::from_str(&self.text)).err()?;
        let end = self.json_offset(&error);
        Some(self.text.floor_char_boundary(end.saturating_sub(1))..end)
    }

    fn json_offset(&self, error: &serde_json::Error) -> usize {
        let lines_before = self.text.split_inclusive('\n').take(error.line().saturating_sub(1));
        self.text.ceil_char_boundary(lines_before.map(str::len).sum::<usize>() + error.column())
    }
}

fn with_caret(error: Error, number: usize, line: &str, bytes: Range<usize>) -> Error {
    if line.len() > WIDEST_EXCERPT {
        return error.at_line(number);
    }
    // One `?` for each byte keeps the offsets true.
    let harmless = |c: char| if c.is_control() && c != '\t' { "?".repeat(c.len_utf8()) } else { c.to_string() };
    let span = line.floor_char_boundary(bytes.start)..line.floor_char_boundary(bytes.end);
    let snippet = Snippet::source(line.chars().map(harmless).collect::<String>()).line_start(number);
    let group = Group::with_level(Level::ERROR).element(snippet.annotation(AnnotationKind::Primary.span(span)));
    error.at_line(number).with_excerpt(Renderer::plain().render(&[group]))
}

/// The rest of a path such as `rules[2].cells`, if it starts with this key. A key may have dots of its own.
fn after_key<'a>(path: &'a str, key: &str) -> Option<&'a str> {
    let rest = path.strip_prefix(key)?;
    if rest.is_empty() || rest.starts_with('[') { Some(rest) } else { rest.strip_prefix('.') }
}

/// The index that a path starts with, and the rest of it.
fn after_index(path: &str) -> Option<(usize, &str)> {
    let (index, rest) = path.strip_prefix('[')?.split_once(']')?;
    Some((index.parse().ok()?, rest.strip_prefix('.').unwrap_or(rest)))
}

/// Reads JSON as far as the end of a path, and fails there.
struct FailAt<'a>(&'a str);

impl<'de> DeserializeSeed<'de> for FailAt<'_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

/// Anything but a list or table on the way fails by default, which is the place wanted.
impl<'de> Visitor<'de> for FailAt<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("nothing")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        if let Some((index, rest)) = after_index(self.0) {
            let mut passed = 0;
            while passed < index && list.next_element::<IgnoredAny>()?.is_some() {
                passed += 1;
            }
            list.next_element_seed(FailAt(rest))?;
        }
        Err(de::Error::custom("here"))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<(), A::Error> {
        while !self.0.is_empty()
            && let Some(name) = table.next_key::<String>()?
        {
            match after_key(self.0, &name) {
                Some(rest) => table.next_value_seed(FailAt(rest))?,
                None => _ = table.next_value::<IgnoredAny>()?,
            }
        }
        Err(de::Error::custom("here"))
    }
}
