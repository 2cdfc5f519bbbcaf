//! Cuts an input into puzzles, and works out the format of each.

use std::collections::VecDeque;
use std::fmt;
use std::io::Read;
use std::sync::Arc;

use super::entry::{Content, Entry};
use super::{Bulk, Extent, Reader, Sequence, documents};
use crate::Error;
use crate::definition::{Context, Definition};
use crate::read::{Lines, arrays, excerpt, fold_width};

/// How much of an input a whole-file reader sees before it must decide.
const OPENING_LINES: usize = 100;
const TYPED_OPENING_LINES: usize = 9;
const OPENING_BYTES: usize = 1 << 20;

/// The puzzles of one input, read as they are asked for, in bounded memory. Each comes with the line where it starts.
///
/// The encoding and the format are recognised from the content, unless the context's option `kind` names the kind.
/// A bad puzzle is an error and the rest are still read; an input with no puzzle gives one error.
///
/// ```
/// use gridwright::definition::{Context, Definitions};
///
/// let input = "# Two small ones\n1.3..4......2..3\n.2....3..1....4.\n";
/// let lines: Vec<usize> = Definitions::new(input.as_bytes(), &Context::default()).map(|(line, _)| line).collect();
/// assert_eq!(lines, [2, 3]);
/// ```
pub struct Definitions<'a> {
    lines: Lines<'a>,
    context: Context,
    /// Those for the kind that was named, or else all; the latest first.
    readers: Vec<Arc<dyn Reader>>,
    sequence: Option<Box<dyn Sequence>>,
    ready: VecDeque<Entry>,
    /// Nothing but empty lines and TOML has been read, so a whole-file format may yet start.
    at_start: bool,
    /// The first line that was passed over as prose, to quote if no puzzle turns up.
    first_text: Option<(usize, String)>,
    has_puzzles: bool,
    is_done: bool,
}

impl<'a> Definitions<'a> {
    /// Starts on an input. Nothing is read until a puzzle is asked for.
    pub fn new(input: impl Read + 'a, context: &Context) -> Self {
        let (registry, named) = (context.registry(), context.option("kind"));
        let is_wanted = |kind: &str| named.is_none_or(|named| named == kind);
        let is_implied = |option: Option<&str>| option.is_some_and(|option| context.option(option).is_some());
        let chosen =
            registry.sequences.iter().find(|(kind, by, _)| named.map_or(is_implied(*by), |named| named == *kind));
        let fallback =
            chosen.map(|&(kind, _, open)| (kind, open)).or(registry.fallback.filter(|(kind, _)| is_wanted(kind)));
        let known = named.map_or(Ok(()), |kind| registry.require_kind(kind));
        let (sequence, fault) = match known.and_then(|()| fallback.map(|(_, open)| open(context)).transpose()) {
            Ok(sequence) => (sequence, None),
            Err(error) => (None, Some(Entry::new(1, Err(error)))),
        };
        Self {
            lines: Lines::new(input),
            context: context.clone(),
            readers: registry.readers.iter().rev().filter(|reader| is_wanted(reader.kind())).cloned().collect(),
            sequence,
            at_start: true,
            first_text: None,
            has_puzzles: false,
            is_done: fault.is_some(),
            ready: fault.into_iter().collect(),
        }
    }

    pub(crate) fn next_entry(&mut self) -> Option<Entry> {
        while self.ready.is_empty() && !self.is_done {
            self.step();
        }
        self.has_puzzles = true;
        self.ready.pop_front()
    }

    fn step(&mut self) {
        let Some(line) = self.lines.peek(0) else { return self.end() };
        let (number, text) = (line.number, fold_width(&line.text).trim().to_owned());
        if text.is_empty() && !line.text.contains('\t') && line.text.len() < 9 {
            return self.lines.advance(1);
        }
        let is_comment = text.is_empty() || text.starts_with("# ") || text == "#";
        if documents::at_json_object(&mut self.lines) {
            match documents::take_json(&mut self.lines) {
                Ok(json) => self.json_object(number, json),
                Err(error) => self.push(number, Content::Read(Err(error))),
            }
        } else if documents::at_json_list(&mut self.lines) {
            match documents::take_json(&mut self.lines) {
                Ok(list) => documents::json_items(&list)
                    .into_iter()
                    .for_each(|(at, json)| self.json_object(number + at, json.into())),
                Err(error) => self.push(number, Content::Read(Err(error))),
            }
        } else if let Some(reader) = self.recognising(Extent::Line, &text) {
            self.take(reader, number);
        } else if self.at_start && self.at_toml() {
            self.toml(number);
            return;
        } else if let Some(reader) = self.reader_for_block(&text, is_comment) {
            self.take(reader, number);
        } else {
            self.fall_back(number, &text);
        }
        self.at_start = false;
    }

    fn end(&mut self) {
        if let Some(fault) = self.lines.take_fault() {
            return self.push(fault.line().unwrap_or(self.lines.number()), Content::Read(Err(fault)));
        }
        self.is_done = true;
        if !self.has_puzzles {
            let error = match &self.first_text {
                Some((line, text)) => {
                    Error::input(format!("no puzzle found: `{text}` is in no known format")).at_line(*line)
                }
                None => Error::input("no puzzle found: the input is empty"),
            };
            self.push(error.line().unwrap_or(1), Content::Read(Err(error)));
        }
    }

    fn push(&mut self, line: usize, content: Content) {
        self.ready.push_back(Entry { line, content });
    }

    fn note_puzzle_lines(&mut self) {
        if let Some(sequence) = &mut self.sequence {
            sequence.passed_puzzles(self.lines.number());
        }
    }

    fn recognising(&self, extent: Extent, text: &str) -> Option<Arc<dyn Reader>> {
        self.readers.iter().find(|reader| reader.extent() == extent && reader.recognises(text, &self.context)).cloned()
    }

    fn at_toml(&mut self) -> bool {
        let sequence = self.sequence.as_ref();
        let has_only_definitions = sequence.is_none() && self.readers.is_empty();
        has_only_definitions
            || documents::at_toml(&mut self.lines, |line| sequence.is_some_and(|s| s.claims_line(line)))
    }

    fn toml(&mut self, line: usize) {
        let other =
            || Error::input("this kind is read only from a definition, with lines such as `key = ...`").at_line(line);
        let text = documents::take_toml(&mut self.lines)
            .and_then(|text| text.contains(['=', '＝']).then_some(text).ok_or_else(other));
        self.push(line, text.map_or_else(|error| Content::Read(Err(error)), Content::Document));
    }

    fn json_object(&mut self, line: usize, json: String) {
        let has = |key, value| documents::has_json_key(&json, key, value);
        if !has("kind", "") {
            if let Some(reader) = self.recognising(Extent::Line, json.trim()) {
                return self.push(line, Content::Outside(reader, json));
            }
            // A record from a data set holds a puzzle among other fields; a definition that lacks its kind is not one.
            if let Some(sequence) = self.sequence.as_mut().filter(|_| !has("rules", "") && !has("grid", "\"")) {
                let (mut lines, before) = (Lines::new(json.as_bytes()).numbered_from(line), self.ready.len());
                while lines.peek(0).is_some() {
                    self.ready.extend(sequence.step(&mut lines).into_iter().map(|(line, read)| Entry::new(line, read)));
                }
                if self.ready.len() > before {
                    return;
                }
            }
        }
        self.push(line, Content::Document(json));
    }

    /// The reader for the paragraph or file that starts with `first`.
    fn reader_for_block(&mut self, first: &str, is_comment: bool) -> Option<Arc<dyn Reader>> {
        if !is_comment && let Some(reader) = self.recognising(Extent::Paragraph, first) {
            return Some(reader);
        }
        let has_file_readers = self.readers.iter().any(|reader| reader.extent() == Extent::File);
        if self.at_start && has_file_readers && !self.sequence.as_ref().is_some_and(|s| s.claims_line(first)) {
            let opening = self.opening();
            let reader = self.recognising(Extent::File, &opening);
            if reader.is_some() && !self.sequence.as_ref().is_some_and(|sequence| sequence.claims_opening(&opening)) {
                return reader;
            }
        }
        let is_unclaimed = self.sequence.is_none() && self.context.option("kind").is_some();
        let widest = self.readers.iter().max_by_key(|reader| reader.extent()).filter(|_| is_unclaimed);
        widest.filter(|reader| !is_comment || reader.extent() == Extent::File).cloned()
    }

    fn opening(&mut self) -> String {
        let mut opening = String::new();
        for offset in 0..OPENING_LINES {
            // More may not come until the grid that is already here has been answered.
            let is_pause = self.lines.would_wait(offset) || opening.ends_with("\n\n");
            let is_grid = is_pause && self.sequence.as_ref().is_some_and(|sequence| sequence.claims_opening(&opening));
            if opening.len() > OPENING_BYTES
                || is_grid
                || (self.lines.would_wait(offset) && offset >= TYPED_OPENING_LINES)
            {
                break;
            }
            let Some(line) = self.lines.peek(offset) else { break };
            opening.extend([&*fold_width(&line.text), "\n"]);
        }
        opening
    }

    /// Cuts out the puzzle that starts on the next line.
    fn take(&mut self, reader: Arc<dyn Reader>, line: usize) {
        let text = match reader.extent() {
            Extent::Line => {
                let text = self.lines.next().map(|line| line.text).unwrap_or_default();
                self.note_puzzle_lines();
                Ok(fold_width(&text).trim().to_owned())
            }
            Extent::Paragraph => {
                let mut depth = 0;
                self.lines.take_until(|line| {
                    depth += if line.contains(['[', ']', '{', '}']) { arrays::depth_change(line) } else { 0 };
                    depth <= 0 && line.trim().is_empty()
                })
            }
            Extent::File => self.lines.rest(),
        };
        let content = match text {
            Ok(text) => Content::Outside(reader, fold_width(&text).into_owned()),
            Err(error) => Content::Read(Err(error)),
        };
        self.push(line, content);
    }

    fn fall_back(&mut self, number: usize, text: &str) {
        if self.first_text.is_none() && !text.is_empty() {
            self.first_text = Some((number, excerpt(text)));
        }
        match &mut self.sequence {
            Some(sequence) => {
                self.ready
                    .extend(sequence.step(&mut self.lines).into_iter().map(|(line, read)| Entry::new(line, read)));
            }
            None => self.lines.advance(1),
        }
    }
}

/// What a batch needs besides the puzzles themselves.
#[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the command calls this"))]
impl Definitions<'_> {
    /// The error in the context's options that would stop any input from being read.
    pub(crate) fn check_options(context: &Context) -> Result<(), Error> {
        Definitions::new(std::io::empty(), context)
            .ready
            .pop_front()
            .map_or(Ok(()), |entry| entry.parse(context).map(drop))
    }

    /// Says that a person is typing the input, so that a whole puzzle is handed over without waiting for more.
    pub(crate) fn set_typed(&mut self, typed: bool) {
        self.lines.set_typed(typed);
    }

    /// Takes the lines at hand that `bulk` can answer, if the next is one: its number, the bytes, and how many.
    /// There are no more than `most` bytes, and `buffer` makes room for them.
    pub(crate) fn next_block(
        &mut self,
        bulk: &dyn Bulk,
        most: usize,
        buffer: impl FnOnce(usize) -> Vec<u8>,
    ) -> Option<(usize, Vec<u8>, usize)> {
        if self.is_done || !self.ready.is_empty() {
            return None;
        }
        let (first, raw) = (self.lines.number(), self.lines.raw());
        let (bytes, count) = bulk.measure(&raw[..most.min(raw.len())]);
        let mut block = (count > 0).then(|| buffer(bytes))?;
        block.extend_from_slice(&raw[..bytes]);
        self.lines.skip_raw(bytes, count);
        self.note_puzzle_lines();
        (self.at_start, self.has_puzzles) = (false, true);
        Some((first, block, count))
    }

    /// Whether another puzzle follows. This may wait for input.
    pub(crate) fn has_more(&mut self) -> bool {
        self.next_entry().map(|entry| self.ready.push_front(entry)).is_some()
    }
}

impl Iterator for Definitions<'_> {
    type Item = (usize, Result<Definition, Error>);

    fn next(&mut self) -> Option<Self::Item> {
        self.next_entry().map(|entry| (entry.line, entry.parse(&self.context)))
    }
}

impl fmt::Debug for Definitions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Definitions").field("line", &self.lines.number()).finish_non_exhaustive()
    }
}

impl Definition {
    /// Reads one puzzle in any format that the context knows. [`Definitions`] reads many.
    ///
    /// ```
    /// use gridwright::definition::{Context, Definition};
    ///
    /// let definition = Definition::read("1 . | 3 .\n. 4 | . .\n. . | . .\n2 . | . 3", &Context::default())?;
    /// assert_eq!(definition.kind(), "sudoku");
    /// # Ok::<(), gridwright::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the text holds a bad puzzle, no puzzle, or more than one.
    pub fn read(text: &str, context: &Context) -> Result<Self, Error> {
        let mut puzzles = Definitions::new(text.as_bytes(), context);
        let first = puzzles.next().map_or_else(|| Err(Error::input("no puzzle found")), |(_, first)| first)?;
        match puzzles.next() {
            Some((line, second)) => {
                Err(second.err().unwrap_or_else(|| Error::input("a second puzzle starts here").at_line(line)))
            }
            None => Ok(first),
        }
    }
}
