//! The limits on input text. `docs/formats.md` lists them beside those of each kind.

use crate::Error;

const MIB: usize = 1 << 20;

/// The longest line, in bytes.
pub(crate) const LINE_BYTES: usize = 16 * MIB;

/// The most text that is held at once: one definition, one whole-file puzzle or one word list.
pub(crate) const DOCUMENT_BYTES: usize = 64 * MIB;

/// How deep brackets or XML elements may nest.
pub(crate) const NESTING: usize = 32;

/// The error for `what` being larger than `limit` bytes.
pub(crate) fn too_large(what: &str, limit: usize) -> Error {
    Error::limit(format!("{what} is larger than the limit of {} MiB", limit / MIB))
}

/// The error for nesting deeper than [`NESTING`].
pub(crate) fn too_deep() -> Error {
    Error::limit(format!("the nesting is deeper than the limit of {NESTING} levels"))
}
