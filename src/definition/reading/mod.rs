//! Reading puzzles in any format: the [`Reader`] that a plugin implements, and the stream that drives the readers.

mod bare;
mod beside;
mod bulk;
mod documents;
mod entry;
mod field;
pub(crate) mod headings;
mod input_record;
mod objects;
mod reader;
mod scan;
mod stream;
mod table;

pub use bulk::{Answers, Bulk};
#[cfg(feature = "cli")]
pub(crate) use documents::TOML_SEPARATOR;
#[cfg(feature = "cli")]
pub(crate) use entry::Entry;
pub use reader::{Extent, Reader};
pub use scan::Scan;
pub(crate) use scan::only;
pub use stream::Definitions;
pub(crate) use stream::OPENING_LINES;
