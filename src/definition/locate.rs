//! Finding a key in a definition's text, so that an error can show its line with a caret.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use toml::de::{DeTable, DeValue};

use crate::Error;

/// The text that a definition was read from.
#[derive(Clone, Debug)]
pub(super) struct Source {
    text: String,
    first_line: usize,
}

/// One step of the path to a key.
#[derive(Clone, Copy)]
enum KeyStep<'a> {
    Key(&'a str),
    Index(usize),
}

impl Source {
    /// A line longer than this is not drawn.
    const WIDEST_EXCERPT: usize = 2000;

    pub(super) fn new(text: &str, first_line: usize) -> Self {
        Self { text: text.trim_start_matches('\u{feff}').to_owned(), first_line }
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn is_json(&self) -> bool {
        self.text.trim_start().starts_with('{')
    }

    /// Gives an error that names a key the line and the excerpt for it. One that names none gets the first line.
    pub(super) fn locate(&self, error: Error) -> Error {
        let Some(key) = error.key() else { return error.at_line(self.first_line) };
        let path = steps(key);
        let about_name = error.is_about_name();
        let span = if self.is_json() { self.json_span(&path) } else { self.toml_span(&path, about_name) };
        let span = span.unwrap_or_default();
        let within = error.line().and_then(|line| self.line_within(&span, line));
        self.point(error, within.unwrap_or(span))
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
        let number = self.first_line + self.text[..start].matches('\n').count();
        if line.len() > Self::WIDEST_EXCERPT {
            return error.at_line(number);
        }
        // One `?` for each byte keeps the offsets true.
        let harmless = |c: char| if c.is_control() && c != '\t' { "?".repeat(c.len_utf8()) } else { c.to_string() };
        let from = line.floor_char_boundary(start - line_start);
        let to = line.floor_char_boundary(span.end.max(start) - line_start);
        let snippet = Snippet::source(line.chars().map(harmless).collect::<String>()).line_start(number);
        let group = Group::with_level(Level::ERROR).element(snippet.annotation(AnnotationKind::Primary.span(from..to)));
        error.at_line(number).with_excerpt(Renderer::plain().render(&[group]))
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
    fn toml_span(&self, path: &[KeyStep<'_>], about_name: bool) -> Option<Range<usize>> {
        let root = DeValue::Table(DeTable::parse(&self.text).ok()?.into_inner());
        let mut value = &root;
        let mut span = None;
        for step in path {
            let found = match (value, *step) {
                (DeValue::Table(table), KeyStep::Key(key)) => {
                    table.iter().find(|(name, _)| name.get_ref() == key).map(|(name, inner)| (name.span(), inner))
                }
                (DeValue::Array(list), KeyStep::Index(index)) => list.get(index).map(|inner| (inner.span(), inner)),
                _ => None,
            };
            let Some((name, inner)) = found else { break };
            value = inner.get_ref();
            span = Some(if about_name { name } else { inner.span() });
        }
        span
    }

    /// The JSON parser tells a place only when it fails, so it is walked to `path` and made to fail there.
    fn json_span(&self, path: &[KeyStep<'_>]) -> Option<Range<usize>> {
        let error = FailAt(path).deserialize(&mut serde_json::Deserializer::from_str(&self.text)).err()?;
        let end = self.json_offset(&error);
        Some(self.text.floor_char_boundary(end.saturating_sub(1))..end)
    }

    fn json_offset(&self, error: &serde_json::Error) -> usize {
        let lines_before = self.text.split_inclusive('\n').take(error.line().saturating_sub(1));
        self.text.ceil_char_boundary(lines_before.map(str::len).sum::<usize>() + error.column())
    }
}

/// Splits `rules[2].cells` into `rules`, 2 and `cells`.
fn steps(key: &str) -> Vec<KeyStep<'_>> {
    let index = |part: &str| part.strip_suffix(']')?.parse().ok().map(KeyStep::Index);
    key.split(['.', '[']).map(|part| index(part).unwrap_or(KeyStep::Key(part))).collect()
}

/// Reads JSON as far as the end of a path, and fails there.
struct FailAt<'a>(&'a [KeyStep<'a>]);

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
        if let [KeyStep::Index(index), rest @ ..] = self.0 {
            let mut passed = 0;
            while passed < *index && list.next_element::<IgnoredAny>()?.is_some() {
                passed += 1;
            }
            list.next_element_seed(FailAt(rest))?;
        }
        Err(de::Error::custom("here"))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<(), A::Error> {
        if let [KeyStep::Key(key), rest @ ..] = self.0 {
            while let Some(name) = table.next_key::<String>()? {
                if name == *key {
                    table.next_value_seed(FailAt(rest))?;
                } else {
                    table.next_value::<IgnoredAny>()?;
                }
            }
        }
        Err(de::Error::custom("here"))
    }
}
