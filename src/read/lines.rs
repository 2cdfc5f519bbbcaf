//! A stream of decoded, numbered lines with look-ahead, in bounded memory.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read};
use std::{fmt, mem};

use super::decode::{self, Encoding};
use super::limits::{DOCUMENT_BYTES, LINE_BYTES, too_large};
use super::plain::fold_width;
use super::wrapping::{uncoloured, unmailed, unwrap};
use crate::Error;

/// Small inputs touch little memory; a long one soon gets reads of the full size.
const FIRST_READ_BYTES: usize = 16 << 10;
const READ_BYTES: usize = 128 << 10;

struct BufferedLine {
    number: usize,
    written: String,
    /// What a reader sees, if that is not what was written.
    bare: Option<String>,
    /// A fence or a tag lies between it and the text before.
    is_at_edge: bool,
}

impl BufferedLine {
    /// Empty lines cost memory too.
    fn bytes(&self) -> usize {
        self.written.len() + size_of::<Self>()
    }
}

/// The lines of one input, as a [`Reader`](crate::definition::Reader) sees them.
///
/// They have no line ends, code fences, forum tags or mail quotation marks, and full-width characters are ASCII. A
/// fault in the input looks like its end, and is reported once the lines before it have been taken.
///
/// ```
/// let mut lines = gridwright::read::Lines::new("[code]ab\r\n> ｃｄ[/code]");
/// assert_eq!(lines.peek(1), Some("cd"));
/// lines.advance(1);
/// assert_eq!(lines.number(), 2);
/// ```
pub struct Lines<'a> {
    /// `None` once it has ended.
    source: Option<Box<dyn Read + 'a>>,
    /// For lines that are not UTF-8.
    legacy: Option<&'static Encoding>,
    is_guessed: bool,
    /// That the encoding was guessed, until it is taken.
    warning: Option<String>,
    /// `buffer[start..end]` has been read and not yet cut into lines.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    leftover: Leftover,
    ahead: VecDeque<BufferedLine>,
    ahead_bytes: usize,
    /// How many lines have left the buffer.
    cut: usize,
    /// A fence or a tag ended the last line that was cut.
    is_at_edge: bool,
    fault: Option<Error>,
    typed: bool,
    /// While [`recording`](Self::recording), the lines with letters in them that have been taken.
    passed: Option<Vec<(usize, String)>>,
}

/// What is still to come of the last line that was cut.
#[derive(Clone, Copy, PartialEq)]
enum Leftover {
    Nothing,
    /// It ended in CR, which an LF may follow.
    LineFeed,
    /// It was too long, and the rest is to be dropped.
    Tail,
}

impl<'a> Lines<'a> {
    /// The lines of some text.
    pub fn new(text: &str) -> Self {
        Self::of_bytes(text.into(), None)
    }

    pub(crate) fn open(source: impl Read + 'a, stated: Option<&'static Encoding>) -> Self {
        Self {
            source: Some(Box::new(decode::open(decode::AsText::new(source), stated))),
            ..Self::of_bytes(Vec::new(), stated)
        }
    }

    fn of_bytes(buffer: Vec<u8>, stated: Option<&'static Encoding>) -> Self {
        Self {
            source: None,
            legacy: stated.filter(|encoding| encoding.is_ascii_compatible()),
            is_guessed: false,
            warning: None,
            start: 0,
            end: buffer.len(),
            buffer,
            leftover: Leftover::Nothing,
            ahead: VecDeque::new(),
            ahead_bytes: 0,
            cut: 0,
            is_at_edge: false,
            fault: None,
            typed: false,
            passed: None,
        }
    }

    /// The line `offset` lines after the next one, without taking it.
    pub fn peek(&mut self, offset: usize) -> Option<&str> {
        self.line(offset).map(|line| line.bare.as_deref().unwrap_or(&line.written))
    }

    /// The same line with its wrapping, for where `>` may be a cell and no quotation mark.
    pub(crate) fn peek_written(&mut self, offset: usize) -> Option<&str> {
        self.line(offset).map(|line| line.written.as_str())
    }

    /// The number of the next line, from 1.
    pub fn number(&self) -> usize {
        self.ahead.front().map_or(self.cut + 1, |line| line.number)
    }

    /// Takes the next `count` lines.
    pub fn advance(&mut self, count: usize) {
        for _ in 0..count {
            let Some(bytes) = self.line(0).map(BufferedLine::bytes) else { break };
            self.ahead_bytes -= bytes;
            if let Some(BufferedLine { number, written, bare, .. }) = self.ahead.pop_front()
                && let Some(passed) = &mut self.passed
            {
                let text = bare.unwrap_or(written);
                if text.contains(|c: char| c.is_ascii_alphabetic()) {
                    passed.push((number, text));
                }
            }
        }
    }

    /// Lets `take` take lines, and gives those of them that have letters, with their numbers.
    pub(crate) fn recording<T>(&mut self, take: impl FnOnce(&mut Self) -> T) -> (T, Vec<(usize, String)>) {
        self.passed = Some(Vec::new());
        let result = take(self);
        (result, self.passed.take().unwrap_or_default())
    }

    /// Whether `peek(offset)` would wait for a person to type. A reader that has a whole puzzle should stop there.
    pub(crate) fn would_wait(&self, offset: usize) -> bool {
        self.typed && !self.is_at_hand(offset)
    }

    /// Takes the next line and all up to the first for which `ends` holds, or to the end of the fence or tag that holds
    /// them. Each line gets an LF.
    ///
    /// # Errors
    /// If the input cannot be read, or the text is over 64 MiB.
    pub fn take_until(&mut self, mut ends: impl FnMut(&str) -> bool) -> Result<String, Error> {
        self.take_before(&mut ends)
    }

    fn take_before(&mut self, ends: &mut dyn FnMut(&str) -> bool) -> Result<String, Error> {
        let first = self.number();
        let is_mailed = self.is_mailed();
        self.gather(&mut |line, text| {
            // In markup that is not itself quoted, a `>` closes a tag.
            let is_own = !is_mailed && line.written.starts_with('>') && text.starts_with('<');
            let bare = match &line.bare {
                Some(bare) if !is_own => bare,
                _ => &line.written,
            };
            let is_end = (ends(bare) || line.is_at_edge) && line.number > first;
            if is_end {
                return None;
            }
            text.push_str(bare);
            Some(false)
        })
    }

    /// Takes lines as they were written, since a string may hold what looks like wrapping. `take` is told whether a
    /// line is at the edge of a fence or tag. It adds the line to the text and says whether it is the last, or leaves
    /// it.
    pub(crate) fn take_written(
        &mut self,
        mut take: impl FnMut(&str, bool, &mut String) -> Option<bool>,
    ) -> Result<String, Error> {
        let is_mailed = self.is_mailed();
        self.gather(&mut |line, text| {
            take(if is_mailed { unmailed(&line.written) } else { &line.written }, line.is_at_edge, text)
        })
    }

    /// Takes lines until `take` says that one is the last, or gives `None` to leave it.
    fn gather(&mut self, take: &mut dyn FnMut(&BufferedLine, &mut String) -> Option<bool>) -> Result<String, Error> {
        let first = self.number();
        let mut text = String::new();
        while let Some(line) = self.line(0) {
            let Some(is_last) = take(line, &mut text) else { return Ok(text) };
            text.push('\n');
            self.advance(1);
            if text.len() > DOCUMENT_BYTES {
                self.abandon(too_large("the text", DOCUMENT_BYTES).at_line(first));
                self.ahead.clear();
            } else if is_last {
                return Ok(text);
            }
        }
        let Some(fault) = self.fault.take() else { return Ok(text) };
        self.source = None;
        self.start = self.end;
        Err(fault)
    }

    fn is_mailed(&mut self) -> bool {
        self.line(0).is_some_and(|line| line.written.starts_with('>'))
    }

    /// Numbers the lines from `first`, for text that was cut out of a longer input.
    pub(crate) fn numbered_from(self, first: usize) -> Self {
        Self { cut: first - 1, ..self }
    }

    /// Says that a person is typing the input, so that nothing waits for a line that has not come.
    pub(crate) fn set_typed(&mut self, typed: bool) {
        self.typed = typed;
    }

    /// Whether some of the line at `offset` has arrived.
    pub(crate) fn is_at_hand(&self, offset: usize) -> bool {
        offset < self.ahead.len() || self.end - self.start > usize::from(self.leftover == Leftover::LineFeed)
    }

    /// Whether a fence or a tag lies just before the text of the line at `offset`.
    pub(crate) fn is_at_edge(&mut self, offset: usize) -> bool {
        self.line(offset).is_some_and(|line| line.is_at_edge)
    }

    /// The fault that ended the lines early, if they have all been taken. Reading may then go on past it.
    pub(crate) fn take_fault(&mut self) -> Option<Error> {
        if self.ahead.is_empty() { self.fault.take() } else { None }
    }

    /// Whether some line so far was decoded by a guess.
    pub(crate) fn has_guessed_encoding(&self) -> bool {
        self.is_guessed
    }

    /// The warning that an encoding was guessed, once.
    pub(crate) fn take_warning(&mut self) -> Option<String> {
        self.warning.take()
    }

    /// The undecoded bytes that are at hand from the next line on: at least one whole line, and perhaps part of
    /// another at the end. Empty while lines that were looked at are waiting.
    pub(crate) fn raw(&mut self) -> &[u8] {
        if !self.ahead.is_empty() || self.line_length().is_none() {
            return &[];
        }
        &self.buffer[self.start..self.end]
    }

    /// Takes the first `bytes` bytes of [`raw`](Self::raw), which hold `lines` whole lines.
    pub(crate) fn take_raw(&mut self, bytes: usize, lines: usize) -> &[u8] {
        self.start += bytes;
        self.cut += lines;
        &self.buffer[self.start - bytes..self.start]
    }

    fn line(&mut self, offset: usize) -> Option<&BufferedLine> {
        while self.ahead.len() <= offset {
            if self.ahead_bytes > DOCUMENT_BYTES && self.fault.is_none() {
                self.abandon(too_large("the puzzle", DOCUMENT_BYTES).at_line(self.number()));
            }
            let written = self.cut_line()?;
            let plain = uncoloured(&written);
            let line = unwrap(unmailed(&plain));
            let folded = fold_width(line.text);
            let bare = if folded == written { None } else { Some(folded.into_owned()) };
            let is_at_edge = mem::replace(&mut self.is_at_edge, line.is_last) || line.is_first;
            let line = BufferedLine { number: self.cut, written, bare, is_at_edge };
            self.ahead_bytes += line.bytes();
            self.ahead.push_back(line);
        }
        self.ahead.get(offset)
    }

    fn cut_line(&mut self) -> Option<String> {
        let length = self.line_length()?;
        let bytes = &self.buffer[self.start..][..length];
        if self.cut < 2
            && let Err(fault) = decode::check_opening(bytes)
        {
            self.abandon(fault);
            return None;
        }
        // A mark may start any line, since files get joined, and DOS ends a file with Ctrl-Z.
        let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
        let bytes = bytes.strip_suffix(b"\x1A").unwrap_or(bytes);
        let text = match str::from_utf8(bytes) {
            Ok(text) => Some(text.to_owned()),
            Err(_) => {
                if self.legacy.is_none() {
                    let (guess, warning) = decode::guess(&self.buffer[self.start..self.end]);
                    self.legacy = Some(guess);
                    self.is_guessed = true;
                    self.warning = Some(warning);
                }
                self.legacy?.decode_without_bom_handling_and_without_replacement(bytes).map(Cow::into_owned)
            }
        };
        self.start += length;
        self.pass_line_end();
        self.cut += 1;
        if let (None, Some(encoding)) = (&text, self.legacy) {
            let message = format!("this line is not in {}; name its encoding with --encoding", encoding.name());
            self.fault = Some(Error::input(message).at_line(self.cut));
        }
        text
    }

    fn pass_line_end(&mut self) {
        let next = self.buffer[self.start..self.end].first();
        self.leftover = if next == Some(&b'\r') { Leftover::LineFeed } else { Leftover::Nothing };
        self.start += usize::from(next.is_some());
    }

    /// Reads until the buffer starts with a whole line, and returns its length.
    fn line_length(&mut self) -> Option<usize> {
        let mut searched = 0;
        while self.fault.is_none() {
            self.drop_leftover();
            let pending = &self.buffer[self.start..self.end];
            let found = memchr::memchr2(b'\n', b'\r', &pending[searched..]).map(|at| searched + at);
            searched = pending.len();
            if found.unwrap_or(searched) > LINE_BYTES {
                self.cut += 1;
                self.fault = Some(too_large("the line", LINE_BYTES).at_line(self.cut));
                self.leftover = Leftover::Tail;
            } else if found.is_some() {
                return found;
            } else if self.source.is_none() {
                return (searched > 0).then_some(searched);
            } else if let Err(cause) = self.fill() {
                self.abandon(unreadable(&cause));
            }
        }
        None
    }

    fn drop_leftover(&mut self) {
        if self.leftover == Leftover::Tail {
            match memchr::memchr2(b'\n', b'\r', &self.buffer[self.start..self.end]) {
                Some(at) => {
                    self.start += at;
                    self.pass_line_end();
                }
                None => self.start = self.end,
            }
        }
        if self.leftover == Leftover::LineFeed && self.start < self.end {
            self.start += usize::from(self.buffer[self.start] == b'\n');
            self.leftover = Leftover::Nothing;
        }
    }

    fn fill(&mut self) -> io::Result<()> {
        let Some(source) = &mut self.source else { return Ok(()) };
        let was_full = self.end == self.buffer.len();
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            self.end -= self.start;
            self.start = 0;
        }
        if self.end == self.buffer.len() || (was_full && self.buffer.len() < READ_BYTES) {
            self.buffer.resize((self.buffer.len() * 2).clamp(FIRST_READ_BYTES, LINE_BYTES + READ_BYTES), 0);
        }
        let room = self.buffer.len().min(self.end + READ_BYTES);
        match source.read(&mut self.buffer[self.end..room]) {
            Ok(0) => self.source = None,
            Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
            read => self.end += read?,
        }
        Ok(())
    }

    /// Ends the input with a fault that there is no reading past.
    fn abandon(&mut self, fault: Error) {
        self.fault = Some(fault);
        self.source = None;
        self.start = self.end;
    }
}

impl fmt::Debug for Lines<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lines").field("number", &self.number()).finish_non_exhaustive()
    }
}

fn unreadable(cause: &io::Error) -> Error {
    Error::new(crate::ErrorKind::Io, format!("the input cannot be read: {cause}"))
}

/// Decodes a whole source to text in which every line ends in LF, with a warning if its encoding was guessed.
pub(crate) fn read_all(
    source: impl Read,
    stated: Option<&'static Encoding>,
) -> Result<(String, Option<String>), Error> {
    let mut bytes = Vec::new();
    let mut source = decode::open(source, stated).take(DOCUMENT_BYTES as u64 + 1);
    if source.read_to_end(&mut bytes).map_err(|cause| unreadable(&cause))? > DOCUMENT_BYTES {
        return Err(too_large("the text", DOCUMENT_BYTES));
    }
    decode::check_opening(&bytes[..bytes.len().min(64)])?;
    // A clean file, such as a large dictionary, needs no work for each line.
    let is_clean = bytes.ends_with(b"\n") && memchr::memchr3(b'\r', 0xEF, 0x1A, &bytes).is_none();
    let bytes = match String::from_utf8(bytes) {
        Ok(text) if is_clean => return Ok((text, None)),
        Ok(text) => text.into_bytes(),
        Err(error) => error.into_bytes(),
    };
    let mut lines = Lines::of_bytes(bytes, stated);
    let mut text = String::new();
    while let Some(line) = lines.cut_line() {
        text.push_str(&line);
        text.push('\n');
    }
    match lines.fault {
        Some(fault) => Err(fault),
        None => Ok((text, lines.warning)),
    }
}
