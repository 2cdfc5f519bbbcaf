//! The error for what an outside format cannot hold.

use indexmap::IndexSet;

use crate::Error;

/// Fails, naming them, if there are things that a format cannot hold.
pub(super) fn refuse(format: &str, misfits: IndexSet<String>) -> Result<(), Error> {
    if misfits.is_empty() {
        return Ok(());
    }
    Err(refusal(format, &Vec::from_iter(misfits).join(", ")))
}

pub(super) fn refusal(format: &str, misfit: &str) -> Error {
    Error::unsupported(format!("{format} cannot hold {misfit}; write toml or json instead"))
}
