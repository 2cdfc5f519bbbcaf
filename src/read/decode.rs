//! Works out the encoding of a byte stream.
//!
//! UTF-16 shows in the first bytes and is transcoded as it streams. Anything else is settled a line at a time, as
//! UTF-8 if it is valid and as Windows-1252 if not, because the first accent may come megabytes in.

use std::borrow::Cow;
use std::io::{self, Cursor, ErrorKind, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::Error;

const UTF_8_MARK: &[u8] = b"\xEF\xBB\xBF";
const OPENING_BYTES: usize = 1024;

/// Files that get named by mistake, by their first bytes, and what to do about each.
const NOT_TEXT: &[(&[u8], &str)] = &[
    (b"\x1F\x8B", "gzip data; decompress it first"),
    (b"PK\x03\x04", "a zip archive or an office document; save it as CSV or plain text"),
    (b"\xD0\xCF\x11\xE0", "an office document; save it as CSV or plain text"),
    (b"{\\rtf", "rich text; save it as plain text"),
    (b"%PDF-", "a PDF file; copy the puzzle out as text"),
    (b"\x89PNG", "a picture; type the puzzle out as text"),
    (b"\xFF\xD8\xFF", "a picture; type the puzzle out as text"),
    (b"\xFF\xFE\0\0", "UTF-32; save it as UTF-8"),
    (b"\0\0\xFE\xFF", "UTF-32; save it as UTF-8"),
];

/// Wraps `source` so that it yields an ASCII-compatible encoding with no byte order mark.
pub(super) fn open<'a>(mut source: Box<dyn Read + 'a>) -> Result<Box<dyn Read + 'a>, Error> {
    let mut opening = read_opening(&mut source).map_err(unreadable)?;
    if let Some((_, what)) = NOT_TEXT.iter().find(|(magic, _)| opening.starts_with(magic)) {
        return Err(Error::unsupported(format!("the input is {what}")));
    }
    let wide = utf16_order(&opening);
    if wide.is_none() && opening.contains(&0) {
        return Err(Error::unsupported("the input is binary data, not text"));
    }
    if opening.starts_with(UTF_8_MARK) {
        opening.drain(..UTF_8_MARK.len());
    }
    let whole = Cursor::new(opening).chain(source);
    Ok(match wide {
        Some(_) => Box::new(DecodeReaderBytesBuilder::new().encoding(wide).strip_bom(true).build(whole)),
        None => Box::new(whole),
    })
}

/// Reads through the first line end, and no further than it must: more may not have been typed yet.
fn read_opening(source: &mut dyn Read) -> io::Result<Vec<u8>> {
    let mut opening = vec![0; OPENING_BYTES];
    let mut filled = 0;
    while filled < OPENING_BYTES && (filled < 4 || !opening[..filled].contains(&b'\n')) {
        match read_some(source, &mut opening[filled..])? {
            0 => break,
            count => filled += count,
        }
    }
    opening.truncate(filled);
    Ok(opening)
}

/// Without a mark, UTF-16 shows in the zero halves of its digits, spaces and line ends.
fn utf16_order(opening: &[u8]) -> Option<&'static Encoding> {
    if let Some((marked, _)) = Encoding::for_bom(opening) {
        return [UTF_16LE, UTF_16BE].into_iter().find(|&wide| wide == marked);
    }
    let units = opening.as_chunks::<2>().0;
    let is_ascii_text = |byte: u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    let little = units.iter().filter(|&&[low, high]| high == 0 && is_ascii_text(low)).count();
    let big = units.iter().filter(|&&[high, low]| high == 0 && is_ascii_text(low)).count();
    let is_narrow_text =
        opening.iter().all(|&byte| byte == 0 || is_ascii_text(byte)) && 4 * (little + big) < units.len();
    (little != big && !is_narrow_text && !units.contains(&[0, 0])).then_some(if little > big {
        UTF_16LE
    } else {
        UTF_16BE
    })
}

/// One `read`, retried if a signal interrupts it.
pub(super) fn read_some(source: &mut dyn Read, into: &mut [u8]) -> io::Result<usize> {
    loop {
        match source.read(into) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}

pub(super) fn unreadable(cause: io::Error) -> Error {
    Error::new(crate::ErrorKind::Io, format!("the input cannot be read: {cause}"))
}

/// Decodes one line. A mark may start any line, since files get joined, and DOS ends a file with Ctrl-Z.
pub(super) fn line(bytes: &[u8]) -> Cow<'_, str> {
    let bytes = bytes.strip_prefix(UTF_8_MARK).unwrap_or(bytes);
    let bytes = bytes.strip_suffix(b"\x1A").unwrap_or(bytes);
    match std::str::from_utf8(bytes) {
        Ok(text) => Cow::Borrowed(text),
        Err(_) => WINDOWS_1252.decode_without_bom_handling(bytes).0,
    }
}
