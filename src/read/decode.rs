//! Turns bytes into text. Byte order marks are left to `encoding_rs_io`, and legacy encodings to `chardetng`.

use std::io::{self, Cursor, Read};

use base64::prelude::*;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
pub(crate) use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::limits::LINE_BYTES;
use super::plain::excerpt;
use crate::Error;

/// Files that get named by mistake, by their signatures, and what to do about each.
const NOT_TEXT: &[(&[u8], &str)] = &[
    (b"\x1F\x8B", "gzip data; decompress it first"),
    (b"PK\x03\x04", "a zip archive or an office document; save it as CSV or plain text"),
    (b"\xD0\xCF\x11\xE0", "an office document; save it as CSV or plain text"),
    (b"{\\rtf", "rich text; save it as plain text"),
    (b"%PDF-", "a PDF file; copy the puzzle out as text"),
    (b"\x89PNG", "a picture; type the puzzle out as text"),
    (b"\xFF\xD8\xFF", "a picture; type the puzzle out as text"),
];

/// The one binary format that is read. It reaches its reader as a line of text: the prefix, and the file in Base64.
pub(crate) const PUZ_SIGNATURE: &[u8] = b"ACROSS&DOWN\0";
pub(crate) const PUZ_PREFIX: &str = "puz:";

/// A source whose first read shows whether it is that format.
pub(super) struct AsText<R> {
    source: R,
    /// `None` until then.
    opening: Option<Cursor<Vec<u8>>>,
}

impl<R: Read> AsText<R> {
    pub(super) fn new(source: R) -> Self {
        Self { source, opening: None }
    }

    fn open(&mut self) -> io::Result<Vec<u8>> {
        const OPENING_BYTES: usize = 16 << 10;
        let mut bytes = vec![0; OPENING_BYTES];
        let length = self.source.read(&mut bytes)?;
        bytes.truncate(length);
        if memchr::memmem::find(&bytes, PUZ_SIGNATURE).is_none() {
            return Ok(bytes);
        }
        // What is too long for a line is refused as one.
        self.source.by_ref().take(LINE_BYTES as u64).read_to_end(&mut bytes)?;
        Ok(format!("{PUZ_PREFIX}{}", BASE64_STANDARD.encode(bytes)).into_bytes())
    }
}

impl<R: Read> Read for AsText<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.opening.is_none() {
            self.opening = Some(Cursor::new(self.open()?));
        }
        match &mut self.opening {
            // An input that has ended is not asked again, since a terminal would wait.
            Some(opening) if opening.get_ref().is_empty() => Ok(0),
            Some(opening) if opening.position() < opening.get_ref().len() as u64 => opening.read(buffer),
            _ => self.source.read(buffer),
        }
    }
}

/// The encoding that an option names.
pub(crate) fn named(label: Option<&str>) -> Result<Option<&'static Encoding>, Error> {
    let unknown = |label| {
        Error::input(format!("unknown encoding `{}`; write one such as windows-1251 or utf-16le", excerpt(label)))
    };
    label.map(|label| Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| unknown(label))).transpose()
}

/// `source` without its mark, and in an encoding whose lines can be cut before they are decoded.
pub(super) fn open(source: impl Read, stated: Option<&'static Encoding>) -> impl Read {
    let wide = stated.filter(|encoding| !encoding.is_ascii_compatible());
    DecodeReaderBytesBuilder::new().encoding(wide).bom_override(true).utf8_passthru(true).strip_bom(true).build(source)
}

/// The likeliest legacy encoding of those lines of `text` that are not UTF-8, with the warning that it is a guess.
pub(super) fn guess(text: &[u8]) -> (&'static Encoding, String) {
    const MOST_LINES: usize = 2000;
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let lines = text.split_inclusive(|&byte| byte == b'\n' || byte == b'\r');
    for line in lines.filter(|line| str::from_utf8(line).is_err()).take(MOST_LINES) {
        detector.feed(line, false);
    }
    let guess = detector.guess(None, Utf8Detection::Deny);
    (guess, format!("the text is read as {}; if that is wrong, give --encoding", guess.name()))
}

/// Refuses an input by one of its first lines.
pub(super) fn check_opening(line: &[u8]) -> Result<(), Error> {
    match NOT_TEXT.iter().find(|(signature, _)| line.starts_with(signature)) {
        Some((_, what)) => Err(Error::unsupported(format!("the input is {what}"))),
        None if line.contains(&0) => Err(Error::unsupported(
            "the input is binary data, not text; for UTF-16 with no mark, give --encoding utf-16le or utf-16be",
        )),
        None => Ok(()),
    }
}
