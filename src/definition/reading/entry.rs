//! A puzzle between being cut out of its input and being parsed.

use std::sync::Arc;

use super::headings::Headings;
use super::input_record::InputRecord;
use super::reader::Reader;
use super::table::Row;
use crate::Error;
use crate::definition::{Context, Definition};
use crate::read::parse_or_fold;

/// One puzzle of an input, cut out but perhaps not yet parsed, so that another thread can do that.
pub(crate) struct Entry {
    pub(crate) line: usize,
    pub(super) content: Content,
    /// A warning about the input as a whole.
    pub(super) warning: Option<String>,
}

pub(super) enum Content {
    Read(Result<Definition, Error>),
    /// TOML or JSON.
    Document(String),
    /// Text in a format other than a definition, with its reader.
    Outside(Arc<dyn Reader>, String),
    Row(Row, Headings),
    /// A JSON object with no list in it, and the length of its text.
    Object(InputRecord, Headings, #[cfg_attr(not(feature = "cli"), expect(dead_code))] usize),
}

impl Entry {
    pub(crate) fn new(line: usize, definition: Result<Definition, Error>) -> Self {
        Self { line, content: Content::Read(definition), warning: None }
    }

    /// Roughly how much memory it holds.
    #[cfg(feature = "cli")]
    pub(crate) fn bytes(&self) -> usize {
        match &self.content {
            Content::Read(_) => 0,
            Content::Document(text) | Content::Outside(_, text) => text.len(),
            Content::Row(row, _) => row.bytes(),
            Content::Object(.., bytes) => *bytes,
        }
    }

    pub(crate) fn parse(self, context: &Context) -> Result<Definition, Error> {
        let placed = |error: Error| error.at_line(self.line);
        let definition = match self.content {
            Content::Read(definition) => definition?,
            Content::Document(text) => parse_document(&text, self.line, context)?,
            Content::Row(row, headings) => row.into_record().read_one(&headings, context).map_err(placed)?,
            Content::Object(record, headings, _) => record.read_one(&headings, context).map_err(placed)?,
            Content::Outside(reader, text) => {
                let read = reader.read(&text, context);
                let read = if reader.kind() == "*" { read.and_then(|read| of_named_kind(read, context)) } else { read };
                read.map_err(|error| {
                    // With a key, the line counts within that key's text.
                    let within = if error.key().is_none() { error.line().unwrap_or(1) } else { 1 };
                    error.at_line(self.line + within.saturating_sub(1))
                })?
            }
        };
        Ok(match self.warning {
            Some(warning) => definition.with_warning(warning),
            None => definition,
        })
    }
}

pub(super) fn parse_document(text: &str, line: usize, context: &Context) -> Result<Definition, Error> {
    let named = context.assumed_kind();
    let definition = parse_or_fold(text, |text| Definition::parse_at(text, line, named, context))?;
    of_named_kind(definition, context).map_err(|error| error.at_line(line))
}

fn of_named_kind(definition: Definition, context: &Context) -> Result<Definition, Error> {
    match context.option("kind").filter(|&named| named != definition.kind()) {
        Some(named) => Err(Error::input(format!("this is a {} definition, not {named}", definition.kind()))),
        None => Ok(definition),
    }
}
