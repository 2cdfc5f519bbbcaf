//! A stream of decoded, numbered lines with look-ahead, in bounded memory.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::mem;

use super::decode;
use super::limits::{DOCUMENT_BYTES, LINE_BYTES, too_large};
use crate::Error;

/// Small inputs touch little memory; a long one soon gets reads of the full size.
const FIRST_READ_BYTES: usize = 4 << 10;
const READ_BYTES: usize = 128 << 10;

/// One line, without its line end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    /// Counted from 1.
    pub(crate) number: usize,
    pub(crate) text: String,
}

/// The lines of one input. LF, CRLF and a lone CR all end a line.
///
/// A fault (an unreadable source, a line past the limit) looks like the end of the input until
/// [`take_fault`](Self::take_fault) collects it, so a reader needs no error path for each line that it looks at.
pub(crate) struct Lines<'a> {
    source: Box<dyn Read + 'a>,
    stage: Stage,
    /// `buffer[start..end]` has been read and not yet cut into lines.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    leftover: Leftover,
    ahead: VecDeque<Line>,
    ahead_bytes: usize,
    /// How many lines have left the buffer.
    cut: usize,
    fault: Option<Error>,
    typed: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Unopened,
    Open,
    Drained,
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
    pub(crate) fn new(source: impl Read + 'a) -> Self {
        Self {
            source: Box::new(source),
            stage: Stage::Unopened,
            buffer: Vec::new(),
            start: 0,
            end: 0,
            leftover: Leftover::Nothing,
            ahead: VecDeque::new(),
            ahead_bytes: 0,
            cut: 0,
            fault: None,
            typed: false,
        }
    }

    /// Numbers the lines from `first`, for text that was cut out of a longer input.
    pub(crate) fn numbered_from(self, first: usize) -> Self {
        Self { cut: first - 1, ..self }
    }

    /// Says that a person is typing the input, so that [`would_wait`](Self::would_wait) can be true.
    pub(crate) fn set_typed(&mut self, typed: bool) {
        self.typed = typed;
    }

    /// Whether `peek(offset)` would wait for a person to type. A reader that has a whole puzzle should stop there.
    pub(crate) fn would_wait(&self, offset: usize) -> bool {
        self.typed && offset >= self.ahead.len() && self.start == self.end
    }

    /// The line `offset` lines after the next one, without taking it.
    pub(crate) fn peek(&mut self, offset: usize) -> Option<&Line> {
        while self.ahead.len() <= offset {
            if self.ahead_bytes > DOCUMENT_BYTES && self.fault.is_none() {
                self.abandon(too_large("the puzzle", DOCUMENT_BYTES).at_line(self.number()));
            }
            let line = self.cut_line()?;
            self.ahead_bytes += held_bytes(&line);
            self.ahead.push_back(line);
        }
        self.ahead.get(offset)
    }

    /// The number of the next line.
    pub(crate) fn number(&self) -> usize {
        self.cut - self.ahead.len() + 1
    }

    /// Drops the next `count` lines.
    pub(crate) fn advance(&mut self, count: usize) {
        self.by_ref().take(count).for_each(drop);
    }

    /// Takes every line up to the first for which `ends` holds, which stays. Each line gets an LF.
    pub(crate) fn take_until(&mut self, mut ends: impl FnMut(&str) -> bool) -> Result<String, Error> {
        self.take_through(|line| (!ends(line)).then_some(false))
    }

    /// Takes lines while `is_last` says `Some`, and looks no further than one for which it says `Some(true)`.
    pub(crate) fn take_through(&mut self, mut is_last: impl FnMut(&str) -> Option<bool>) -> Result<String, Error> {
        let first = self.number();
        let mut text = String::new();
        while let Some(line) = self.peek(0) {
            let Some(is_last) = is_last(&line.text) else { return Ok(text) };
            if text.len() + line.text.len() > DOCUMENT_BYTES {
                self.abandon(too_large("the text", DOCUMENT_BYTES).at_line(first));
                self.ahead.clear();
                break;
            }
            text.push_str(&line.text);
            text.push('\n');
            self.advance(1);
            if is_last {
                return Ok(text);
            }
        }
        match self.fault.take() {
            Some(fault) => {
                self.stop();
                Err(fault)
            }
            None => Ok(text),
        }
    }

    /// Takes all the remaining text.
    pub(crate) fn rest(&mut self) -> Result<String, Error> {
        self.take_until(|_| false)
    }

    /// The fault that ended the lines early, if they have all been taken. Reading may then go on past it.
    pub(crate) fn take_fault(&mut self) -> Option<Error> {
        if self.ahead.is_empty() { self.fault.take() } else { None }
    }

    /// The undecoded bytes that are at hand from the next line on: at least one whole line, and perhaps part of
    /// another at the end. Empty while lines that were looked at are waiting.
    pub(crate) fn raw(&mut self) -> &[u8] {
        if !self.ahead.is_empty() || self.line_length().is_none() {
            return &[];
        }
        &self.buffer[self.start..self.end]
    }

    /// Drops the first `bytes` bytes of [`raw`](Self::raw), which hold `lines` whole lines.
    pub(crate) fn skip_raw(&mut self, bytes: usize, lines: usize) {
        self.start += bytes;
        self.cut += lines;
    }

    fn cut_line(&mut self) -> Option<Line> {
        let length = self.line_length()?;
        let text = decode::line(&self.buffer[self.start..][..length]).into_owned();
        self.start += length;
        self.pass_line_end();
        self.cut += 1;
        Some(Line { number: self.cut, text })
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
            } else if self.stage == Stage::Drained {
                return (searched > 0).then_some(searched);
            } else if let Err(fault) = self.fill() {
                self.abandon(fault);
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

    fn fill(&mut self) -> Result<(), Error> {
        if self.stage == Stage::Unopened {
            self.source = decode::open(mem::replace(&mut self.source, Box::new(io::empty())))?;
            self.stage = Stage::Open;
        }
        let was_full = self.end == self.buffer.len();
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        if self.end == self.buffer.len() || (was_full && self.buffer.len() < READ_BYTES) {
            self.buffer.resize((self.buffer.len() * 2).clamp(FIRST_READ_BYTES, LINE_BYTES + READ_BYTES), 0);
        }
        let room = self.buffer.len().min(self.end + READ_BYTES);
        match decode::read_some(&mut self.source, &mut self.buffer[self.end..room]).map_err(decode::unreadable)? {
            0 => self.stage = Stage::Drained,
            count => self.end += count,
        }
        Ok(())
    }

    /// Ends the input with a fault that there is no reading past.
    fn abandon(&mut self, fault: Error) {
        self.fault = Some(fault);
        self.stop();
    }

    fn stop(&mut self) {
        self.stage = Stage::Drained;
        self.start = self.end;
    }
}

/// Empty lines cost memory too.
fn held_bytes(line: &Line) -> usize {
    line.text.len() + size_of::<Line>()
}

impl Iterator for Lines<'_> {
    type Item = Line;

    fn next(&mut self) -> Option<Line> {
        let Some(line) = self.ahead.pop_front() else { return self.cut_line() };
        self.ahead_bytes -= held_bytes(&line);
        Some(line)
    }
}

/// Decodes a whole source to text in which every line ends in LF.
pub(crate) fn read_all(source: impl Read) -> Result<String, Error> {
    let mut bytes = Vec::new();
    let opened = decode::open(Box::new(source))?;
    opened.take(DOCUMENT_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(decode::unreadable)?;
    if bytes.len() > DOCUMENT_BYTES {
        return Err(too_large("the text", DOCUMENT_BYTES));
    }
    // A clean file, such as a large dictionary, needs no work for each line.
    let clean = bytes.ends_with(b"\n") && memchr::memchr3(b'\r', 0xEF, 0x1A, &bytes).is_none();
    let bytes = match String::from_utf8(bytes) {
        Ok(text) if clean => return Ok(text),
        Ok(text) => text.into_bytes(),
        Err(error) => error.into_bytes(),
    };
    Lines::new(bytes.as_slice()).rest()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Hands over one byte at a time, as a slow pipe might.
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
            let room = into.len().min(1);
            self.0.read(&mut into[..room])
        }
    }

    fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(order).collect()
    }

    #[test]
    fn every_encoding_and_line_end_gives_the_same_text() {
        let forms = [
            "1 é\n\n2\n".into(),
            "\u{FEFF}1 é\r\n\r\n2".into(),
            "1 é\r\r2\r".into(),
            "1 é\n\n\u{FEFF}2\u{1A}".into(),
            b"1 \xE9\r\n\r\n2\r\n".to_vec(),
            utf16("\u{FEFF}1 é\r\n\r\n2", u16::to_le_bytes),
            utf16("\u{FEFF}1 é\n\n2", u16::to_be_bytes),
            utf16("1 é\r\n\r\n2", u16::to_le_bytes),
            utf16("1 é\n\n2\n", u16::to_be_bytes),
        ];
        for bytes in forms {
            assert_eq!(read_all(bytes.as_slice()).unwrap(), "1 é\n\n2\n", "{bytes:?}");
            assert_eq!(Lines::new(Trickle(&bytes)).rest().unwrap(), "1 é\n\n2\n", "{bytes:?}");
        }
    }

    #[test]
    fn files_that_are_not_text_are_named() {
        for (bytes, name) in
            [(&b"\x1F\x8B\x08\0"[..], "gzip"), (b"PK\x03\x04", "zip"), (b"one stray\0 zero byte", "binary")]
        {
            assert!(read_all(bytes).unwrap_err().to_string().contains(name));
        }
    }

    #[test]
    fn numbers_hold_across_look_ahead_and_raw_blocks() {
        let mut lines = Lines::new(&b"a\r\nb\r\nc\r\nd\r\n"[..]);
        assert_eq!(lines.peek(0).unwrap().text, "a");
        assert_eq!(lines.raw(), b"");
        lines.advance(1);
        assert_eq!(lines.raw(), b"b\r\nc\r\nd\r\n");
        lines.skip_raw(6, 2);
        assert_eq!(lines.next(), Some(Line { number: 4, text: "d".into() }));
        assert_eq!(lines.next(), None);
    }

    #[test]
    fn reading_goes_on_after_a_line_past_the_limit() {
        let long = io::repeat(b'1').take(LINE_BYTES as u64 + 1);
        let mut lines = Lines::new(b"a\n".chain(long).chain(&b"\r\nb"[..]));
        assert_eq!(lines.by_ref().count(), 1);
        let message = lines.take_fault().unwrap().to_string();
        assert!(message.contains("line 2") && message.contains("16 MiB"), "{message}");
        assert_eq!(lines.next(), Some(Line { number: 3, text: "b".into() }));
    }

    #[test]
    fn endless_text_is_refused() {
        assert!(read_all(io::repeat(b'a')).unwrap_err().to_string().contains("64 MiB"));
    }
}
