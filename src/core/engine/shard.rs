//! Fixed shares of a job, for running on several machines.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// One of several shares of a job. Between them the shares cover it exactly once, on any machines that run the same
/// release.
///
/// ```
/// use gridwright::engine::Shard;
///
/// assert_eq!("2/8".parse::<Shard>()?, Shard::new(2, 8)?);
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    number: u64,
    shares: u64,
}

impl Shard {
    /// The whole job.
    pub const WHOLE: Self = Self { number: 1, shares: 1 };

    /// Share `number` of `shares`, counted from 1.
    ///
    /// # Errors
    /// If there is no such share.
    pub fn new(number: u64, shares: u64) -> Result<Self, Error> {
        if (1..=shares).contains(&number) {
            Ok(Self { number, shares })
        } else {
            Err(Error::input(format!("there is no share {number} of {shares}; K/N needs K from 1 to N")))
        }
    }

    /// Whether the piece of the job with this index, counted from 0, belongs to this share.
    #[doc(hidden)]
    pub fn owns(self, piece: u64) -> bool {
        piece % self.shares == self.number - 1
    }

    #[doc(hidden)]
    pub fn shares(self) -> u64 {
        self.shares
    }
}

impl Default for Shard {
    fn default() -> Self {
        Self::WHOLE
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let numbers = text.split_once('/').and_then(|(number, shares)| number.parse().ok().zip(shares.parse().ok()));
        let (number, shares) = numbers.ok_or_else(|| Error::input("a share is written K/N, such as 2/8"))?;
        Self::new(number, shares)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.shares)
    }
}
