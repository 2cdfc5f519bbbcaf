//! Dead ends.

/// A dead end: nothing below this point of the search is a solution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, thiserror::Error)]
#[error("the rules cannot be met")]
pub struct Conflict(());

impl Conflict {
    /// A dead end.
    pub const fn new() -> Self {
        Self(())
    }

    /// `Ok` if the condition holds, and otherwise a dead end.
    #[inline]
    pub const fn unless(holds: bool) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self(())) }
    }
}
