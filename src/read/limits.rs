//! The limits on input text. `docs/formats.md` lists them beside those of each kind.

use crate::Error;

const MIB: usize = 1 << 20;

/// The longest line, in bytes.
pub(crate) const LINE_BYTES: usize = 16 * MIB;

/// The most text that is held at once: one definition, one whole-file puzzle or one word list.
pub(crate) const DOCUMENT_BYTES: usize = 64 * MIB;

/// How deep brackets or XML elements may nest.
pub(crate) const NESTING: usize = 32;

/// The most parts in a definition, an array or an XML file. A parser takes a hundred bytes or more for each.
pub(super) const PARTS: usize = 4_000_000;

/// Refuses structured text with too many parts, counting the signs that start one.
pub(crate) fn check_parts(text: &str) -> Result<(), Error> {
    let starts_part = |byte: &u8| matches!(byte, b',' | b'\n' | b'[' | b'{' | b'(' | b'=' | b'<');
    match text.len() {
        length if length > DOCUMENT_BYTES => Err(too_large("the text", DOCUMENT_BYTES)),
        length if length > PARTS && text.bytes().filter(starts_part).count() > PARTS => Err(too_many_parts()),
        _ => Ok(()),
    }
}

pub(super) fn too_many_parts() -> Error {
    Error::limit(format!("the text has more than the limit of {PARTS} lines, keys and list items"))
}

/// The most keys and tables in a definition. Each costs a parser several times as much as a list item.
const KEYS: usize = 500_000;

/// Refuses a definition that is too large to parse. In TOML, each dot in a key or a heading opens a table.
pub(crate) fn check_definition(text: &str) -> Result<(), Error> {
    check_parts(text)?;
    let keys = |line: &str| {
        let has_keys = line.contains('=') || line.trim_start().starts_with('[');
        line.bytes().filter(|&byte| matches!(byte, b'=' | b'{') || (byte == b'.' && has_keys)).count()
    };
    if text.len() > KEYS && text.lines().map(keys).sum::<usize>() > KEYS {
        return Err(Error::limit(format!("the definition has more than the limit of {KEYS} keys and tables")));
    }
    Ok(())
}

/// The error for `what` being larger than `limit` bytes.
pub(crate) fn too_large(what: &str, limit: usize) -> Error {
    Error::limit(format!("{what} is larger than the limit of {} MiB", limit / MIB))
}

/// The error for nesting deeper than [`NESTING`].
pub(crate) fn too_deep() -> Error {
    Error::limit(format!("the nesting is deeper than the limit of {NESTING} levels"))
}

/// A line has at most one link, since nothing marks where the first would end.
pub(crate) fn several_links() -> Error {
    Error::input("this line holds more than one link; put each on a line of its own")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn structured_text_is_refused_before_it_is_parsed() {
        assert!(check_parts(&",".repeat(PARTS + 1)).unwrap_err().message().contains("4000000 lines"));
        let dotted = format!("k{} = 1\n", ".a".repeat(49));
        assert!(check_definition(&dotted.repeat(KEYS / 50)).is_ok());
        assert!(check_definition(&dotted.repeat(KEYS / 50 + 1)).unwrap_err().message().contains("500000 keys"));
    }
}
