//! Cuts an input into puzzles, and works out the format of each.
//!
//! At each line the formats are asked in the order of how little they need to see: JSON, a table's rows, one-line
//! formats, TOML, paragraphs, whole files. What none of them claims goes to the fallback.

use std::collections::VecDeque;
use std::fmt;
use std::io::Read;
use std::ops::Range;
use std::sync::Arc;

use super::bare::BareGrid;
use super::bulk::Bulk;
use super::documents;
use super::entry::{Content, Entry};
use super::field::Puzzles;
use super::headings::may_name_a_variant;
use super::reader::{Extent, Reader};
use super::scan::{Scan, Scanned, only};
use super::table::Header;
use crate::Error;
use crate::definition::{Context, Definition, Task};
use crate::read::{Lines, arrays, decode, excerpt, unquote};

/// How much of an input a whole-file reader sees before it must decide. Lines inside brackets are not counted.
pub(crate) const OPENING_LINES: usize = 100;
const TYPED_OPENING_LINES: usize = 9;
const OPENING_BYTES: usize = 1 << 20;

/// The puzzles of one input, read as they are asked for, in bounded memory. Each comes with the line where it starts.
///
/// The encoding and the format are recognised from the content, unless the options `encoding` and `kind` name them.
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
    pub(super) context: Context,
    /// Those for the kind that was named, or else all; the latest first.
    readers: Vec<Arc<dyn Reader>>,
    pub(super) fallback: Option<Arc<dyn Reader>>,
    /// The reader that has claimed the file, or the fenced part of it that is being read.
    owner: Option<Arc<dyn Reader>>,
    /// The reader of bare grids, if the kind that was named has them.
    bare: Option<Arc<dyn Reader>>,
    /// The header of the table that is being read.
    table: Option<Arc<Header>>,
    /// How many records this text lies within.
    pub(super) depth: usize,
    pub(super) scan: Scan,
    ready: VecDeque<Entry>,
    /// Nothing but empty lines and TOML has been read since the start or a fence, so a whole-file format may yet start.
    at_start: bool,
    /// A fence or a tag has been passed, so a definition ends at the next one.
    is_wrapped: bool,
    /// No TOML starts before this line.
    toml_from: usize,
    /// The first line that was passed over as prose, to quote if no puzzle turns up.
    first_text: Option<(usize, String)>,
    has_puzzles: bool,
    is_done: bool,
}

impl<'a> Definitions<'a> {
    /// Starts on an input. Nothing is read until a puzzle is asked for.
    pub fn new(input: impl Read + 'a, context: &Context) -> Self {
        Self::of(Lines::open(input, decode::named(context.option("encoding")).unwrap_or_default()), context)
    }

    /// Starts on lines that are decoded already.
    pub(crate) fn of(lines: Lines<'a>, context: &Context) -> Self {
        let mut definitions = Self::unchecked(lines, context);
        if let Err(error) = definitions.check_own_options() {
            definitions.is_done = true;
            definitions.ready.push_back(Entry::new(1, Err(error)));
        }
        definitions
    }

    fn check_own_options(&self) -> Result<(), Error> {
        if let Some(kind) = self.context.option("kind") {
            self.context.registry().kind(kind)?;
        }
        decode::named(self.context.option("encoding"))?;
        for reader in &self.readers {
            reader.check_options(&self.context)?;
        }
        Ok(())
    }

    fn unchecked(lines: Lines<'a>, context: &Context) -> Self {
        let registry = context.registry();
        let named = context.option("kind");
        let is_wanted = |kind: &str| named.is_none_or(|named| named == kind || kind == "*");
        let readers: Vec<_> =
            registry.readers.iter().rev().filter(|reader| is_wanted(reader.kind())).cloned().collect();
        Self {
            lines,
            context: context.clone(),
            fallback: readers.iter().find(|reader| reader.is_fallback(context)).cloned(),
            bare: if has_own_files(&readers) { None } else { BareGrid::of_named_kind(context) },
            readers,
            owner: None,
            table: None,
            depth: 0,
            scan: Scan::default(),
            at_start: true,
            is_wrapped: false,
            toml_from: 0,
            first_text: None,
            has_puzzles: false,
            is_done: false,
            ready: VecDeque::new(),
        }
    }

    pub(crate) fn next_entry(&mut self) -> Option<Entry> {
        while self.ready.is_empty() && !self.is_done {
            self.step();
        }
        self.has_puzzles = true;
        self.ready.pop_front()
    }

    /// Takes at least one line, or ends the input.
    fn step(&mut self) {
        let Some(line) = self.lines.peek(0) else { return self.end() };
        // Nine spaces or a few tabs may be an empty row.
        let text = line.trim().to_owned();
        let is_empty = line.len() < 9 && line.trim_matches(' ').is_empty();
        let number = self.lines.number();
        if self.lines.is_at_edge(0) {
            self.at_start = true;
            self.is_wrapped = true;
            self.owner = None;
            self.table = None;
        }
        let is_comment = text.is_empty() || text.starts_with("# ") || text == "#";
        if is_empty {
            return self.lines.advance(1);
        } else if ["{\"", "[{\""].iter().any(|signs| documents::starts_with_signs(&mut self.lines, signs)) {
            self.take_json();
        } else if self.take_from_table(&text) {
            self.note_text(number, &text);
        } else if let Some(reader) = self.recognising(Extent::Line, &text)
            && !self.at_toml(&text, false)
        {
            self.scan_with(&reader);
        } else if unquote(&text) != text
            && let Some(reader) = self.recognising(Extent::Line, unquote(&text))
        {
            self.lines.advance(1);
            self.push(number, Content::Outside(reader, unquote(&text).to_owned()));
        } else if self.at_toml(&text, self.at_start) {
            let content = match documents::take_toml(&mut self.lines, self.is_wrapped) {
                Ok(text) => Content::Document(text),
                Err(error) => Content::Read(Err(error)),
            };
            self.at_start = true;
            return self.push(number, content);
        } else if let Some(reader) = self.reader_for_block(&text, is_comment) {
            self.note_text(number, &text);
            self.scan_with(&reader);
        } else if self.context.option("kind").is_some() && !is_comment && !has_own_files(&self.readers) {
            self.take_as_definition();
        } else {
            self.note_text(number, &text);
            self.lines.advance(1);
        }
        self.at_start = false;
    }

    fn note_text(&mut self, number: usize, text: &str) {
        if self.first_text.is_none() {
            self.first_text = Some((number, excerpt(text)));
        }
    }

    /// Takes a JSON object, or a list of them.
    fn take_json(&mut self) {
        let number = self.lines.number();
        match documents::take_json(&mut self.lines) {
            Ok(json) if json.trim_start().starts_with('{') => self.json_object(number, json),
            Ok(list) => {
                for (at, json) in documents::json_items(&list) {
                    self.json_object(number + at, json.into());
                }
            }
            Err(error) => self.push(number, Content::Read(Err(error))),
        }
    }

    /// Takes text for a named kind that has no format but the definition.
    fn take_as_definition(&mut self) {
        let number = self.lines.number();
        let content = match documents::take_toml(&mut self.lines, self.is_wrapped) {
            Ok(text) if text.contains(['=', '＝']) => Content::Document(text),
            Ok(_) => {
                let message =
                    "this kind needs more than one grid, so write a definition, with lines such as `key = ...`";
                Content::Read(Err(Error::input(message).at_line(number)))
            }
            Err(error) => Content::Read(Err(error)),
        };
        self.push(number, content);
    }

    fn end(&mut self) {
        if let Some(fault) = self.lines.take_fault() {
            return self.push(fault.line().unwrap_or(self.lines.number()), Content::Read(Err(fault)));
        }
        self.is_done = true;
        if !self.has_puzzles {
            let error = match self.first_text.as_ref().filter(|(_, text)| !text.is_empty()) {
                Some((line, text)) => {
                    Error::input(format!("no puzzle found: `{text}` is in no known format")).at_line(*line)
                }
                None => Error::input("no puzzle found: the input is empty"),
            };
            self.push(error.line().unwrap_or(1), Content::Read(Err(error)));
        }
    }

    pub(super) fn push(&mut self, line: usize, content: Content) {
        self.ready.push_back(Entry { line, content, warning: self.lines.take_warning() });
    }

    pub(super) fn recognising(&self, extent: Extent, text: &str) -> Option<Arc<dyn Reader>> {
        self.readers.iter().find(|reader| reader.extent() == extent && reader.recognises(text, &self.context)).cloned()
    }

    /// Takes the next line if it is a table's header, or one of its rows.
    fn take_from_table(&mut self, line: &str) -> bool {
        let number = self.lines.number();
        // A word board and its list may look like anything.
        let is_claimed = |reader: &Arc<dyn Reader>| reader.recognises("", &self.context);
        let may_be_table = self.context.option("field").is_some() || !self.fallback.iter().any(is_claimed);
        if may_be_table
            && self.owner.as_ref().is_none_or(|owner| owner.is_fallback(&self.context))
            && Header::may_be(line)
            // A short game ID with a comma in it looks like two names.
            && self.recognising(Extent::Line, line).is_none()
            && let Some(header) = Header::find(&mut self.lines, read_field, &self.context)
            && self.table.as_ref().is_none_or(|last| header.can_follow(last, &self.context))
        {
            self.table = Some(Arc::new(header));
            self.lines.advance(1);
            return true;
        }
        let Some(table) = &self.table else { return false };
        if table.is_empty_row(line) {
            self.lines.advance(1);
            return true;
        }
        let Some(row) = table.take_row(&mut self.lines) else { return false };
        self.scan.last_line = Some(number);
        self.push(number, Content::Row(row, self.scan.headings.clone()));
        self.scan.headings.use_up();
        true
    }

    /// A definition's first line may quote a link, so this is asked even of a line that a reader knows.
    fn at_toml(&mut self, line: &str, is_first: bool) -> bool {
        // A puzzle of a genre that was given need not name it, and may have nothing but lists.
        let registry = self.context.registry();
        if let Some(kind) = registry.only_genre_file()
            && let Some((key, _)) = documents::assignment(line)
            && registry.kind(kind).is_ok_and(|kind| kind.describe().key_names().is_some_and(|own| own.contains(&key)))
        {
            return true;
        }
        let number = self.lines.number();
        if !is_first && (number < self.toml_from || !documents::may_start_toml(line)) {
            return false;
        }
        match documents::at_toml(&mut self.lines, is_first, self.is_wrapped) {
            Ok(()) => true,
            Err(seen) => {
                self.toml_from = number + seen;
                false
            }
        }
    }

    /// The reader for the paragraph, file or free text that starts with `first`.
    fn reader_for_block(&mut self, first: &str, is_comment: bool) -> Option<Arc<dyn Reader>> {
        if !is_comment && let Some(reader) = self.recognising(Extent::Paragraph, first) {
            return Some(reader);
        }
        if self.at_start || first.starts_with('<') {
            let opening = self.opening();
            self.owner = self.recognising(Extent::File, &opening).or(self.owner.take());
        }
        if self.owner.is_none()
            && let Some(bare) = &self.bare
            && bare.recognises(first, &self.context)
        {
            return Some(Arc::clone(bare));
        }
        let own = self.readers.iter().filter(|reader| Some(reader.kind()) == self.context.option("kind"));
        let widest = own.max_by_key(|reader| reader.extent()).filter(|reader| match reader.extent() {
            Extent::File => true,
            Extent::Paragraph => !is_comment,
            Extent::Line => !is_comment && documents::assignment(first).is_none(),
        });
        self.owner.as_ref().or(self.fallback.as_ref()).or(widest).cloned()
    }

    /// The text by which a reader of whole files knows its format.
    fn opening(&mut self) -> String {
        let mut opening = String::new();
        let mut depth = 0;
        let mut counted = 0;
        for offset in 0.. {
            // More may not come until the puzzle that is already here has been answered.
            let would_wait = self.lines.would_wait(offset);
            let is_pause = offset == 1 || would_wait || (depth <= 0 && opening.ends_with("\n\n"));
            if (is_pause && self.fallback.as_ref().is_some_and(|reader| reader.recognises(&opening, &self.context)))
                || opening.len() > OPENING_BYTES
                || counted >= if would_wait { TYPED_OPENING_LINES } else { OPENING_LINES }
                || (offset > 0 && self.lines.is_at_edge(offset))
            {
                break;
            }
            let Some(line) = self.lines.peek(offset) else { break };
            opening.extend([line, "\n"]);
            depth += arrays::depth_change(line);
            counted += usize::from(depth <= 0 || offset > 10 * OPENING_LINES);
        }
        opening
    }

    fn scan_with(&mut self, reader: &Arc<dyn Reader>) {
        let number = self.lines.number();
        reader.scan(&mut self.lines, &mut self.scan, &self.context);
        // A line that the reader leaves is prose.
        if self.lines.number() == number {
            self.lines.advance(1);
        }
        let found = std::mem::take(&mut self.scan.found);
        if !found.is_empty() && !reader.is_fallback(&self.context) {
            // A heading that named a kind was this puzzle's.
            self.scan.headings.use_up();
            self.scan.headings.forget_kinds();
        }
        self.accept(reader, found);
    }

    pub(super) fn accept(&mut self, reader: &Arc<dyn Reader>, found: Vec<(usize, Scanned)>) {
        for (line, scanned) in found {
            match scanned {
                Scanned::Read(definition) => self.push(line, Content::Read(definition)),
                Scanned::Text(text) => self.push(line, Content::Outside(Arc::clone(reader), text)),
            }
        }
    }
}

/// Whether any kind among these has a format of its own that takes more than a line.
fn has_own_files(readers: &[Arc<dyn Reader>]) -> bool {
    readers.iter().any(|reader| reader.kind() != "*" && reader.extent() != Extent::Line)
}

/// Reads a record's field, in which it is no error to find no puzzle. See [`ReadField`](super::field::ReadField).
pub(super) fn read_field(text: &str, depth: usize, most: usize, context: &Context) -> Puzzles {
    let definitions = Definitions { depth, has_puzzles: true, ..Definitions::unchecked(Lines::new(text), context) };
    definitions.take(most).map(|(_, puzzle)| puzzle).collect()
}

/// What a batch needs besides the puzzles themselves.
impl Definitions<'_> {
    /// Finds the mistakes in the context's options once, before any puzzle is read.
    ///
    /// # Errors
    /// If an option would stop any input from being read.
    pub fn check_options(context: &Context) -> Result<(), Error> {
        Self::unchecked(Lines::new(""), context).check_own_options()
    }

    /// The bulk path of the latest reader that has one, unless another has taken its place as the fallback.
    pub fn bulk(task: Task, context: &Context) -> Option<Box<dyn Bulk>> {
        let Self { readers, fallback, .. } = Self::of(Lines::new(""), context);
        for reader in &readers {
            let is_fallback = fallback.as_ref().is_some_and(|fallback| Arc::ptr_eq(fallback, reader));
            if (is_fallback || !reader.is_fallback(context))
                && let Some(bulk) = reader.bulk(task, context)
            {
                return Some(bulk);
            }
        }
        None
    }

    /// Says that a person is typing the input, so that a whole puzzle is handed over without waiting for more.
    #[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the command calls this"))]
    pub(crate) fn set_typed(&mut self, typed: bool) {
        self.lines.set_typed(typed);
    }

    /// Takes the lines at hand that `bulk` can answer, if the next is one: their numbers, and their bytes, of which there
    /// are no more than `most`.
    pub fn next_block(&mut self, bulk: &dyn Bulk, most: usize) -> Option<(Range<usize>, &[u8])> {
        let is_owned = self.owner.as_ref().is_some_and(|owner| !owner.is_fallback(&self.context));
        // A block's lines are read without those above them.
        let needs_above = !self.scan.headings.mentions().is_empty()
            || self.table.as_ref().is_some_and(|header| !header.is_dispensable);
        if self.is_done || is_owned || needs_above || !self.ready.is_empty() {
            return None;
        }
        let first = self.lines.number();
        let raw = self.lines.raw();
        let (mut bytes, mut count) = bulk.measure(&raw[..most.min(raw.len())]);
        if count > 0 && may_name_a_variant(&raw[bytes..], bulk, &self.context) {
            bytes = memchr::memrchr(b'\n', &raw[..bytes - 1]).map_or(0, |end| end + 1);
            count -= 1;
        }
        if count == 0 {
            return None;
        }
        self.scan.last_line = Some(first + count - 1);
        self.at_start = false;
        self.has_puzzles = true;
        Some((first..first + count, self.lines.take_raw(bytes, count)))
    }

    /// Whether another puzzle follows. This may wait for input.
    #[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the command calls this"))]
    pub(crate) fn has_more(&mut self) -> bool {
        let Some(entry) = self.next_entry() else { return false };
        self.ready.push_front(entry);
        true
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
        only(Definitions::of(Lines::new(text), context))
    }
}
