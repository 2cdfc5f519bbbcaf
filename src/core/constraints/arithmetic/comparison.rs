//! How a sum or a count stands to its target.

use std::fmt;

use serde::{Deserialize, Serialize};

/// How one number must stand to another. Definitions write it as `=`, `!=`, `<`, `<=`, `>` or `>=`.
///
/// ```
/// assert!(gridwright::constraints::Comparison::AtMost.holds(3, 4));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Comparison {
    /// Equal.
    #[default]
    #[serde(rename = "=")]
    Equal,
    /// Not equal.
    #[serde(rename = "!=")]
    NotEqual,
    /// Less.
    #[serde(rename = "<")]
    Less,
    /// Less or equal.
    #[serde(rename = "<=")]
    AtMost,
    /// Greater.
    #[serde(rename = ">")]
    Greater,
    /// Greater or equal.
    #[serde(rename = ">=")]
    AtLeast,
}

impl Comparison {
    /// Whether the comparison is true of `left` and `right`, in that order.
    pub fn holds<T: Ord>(self, left: T, right: T) -> bool {
        match self {
            Self::Equal => left == right,
            Self::NotEqual => left != right,
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Greater => left > right,
            Self::AtLeast => left >= right,
        }
    }

    /// The least and greatest numbers that pass the comparison with `target`. Both stay far enough from the ends of
    /// `i64` that any sum of cells can be taken from them.
    pub(super) fn bounds(self, target: i64) -> (i64, i64) {
        const FAR: i64 = 1 << 61;
        let target = target.clamp(-FAR, FAR);
        match self {
            Self::Equal => (target, target),
            Self::NotEqual => (-FAR, FAR),
            Self::Less => (-FAR, target - 1),
            Self::AtMost => (-FAR, target),
            Self::Greater => (target + 1, FAR),
            Self::AtLeast => (target, FAR),
        }
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Equal => "=",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Greater => ">",
            Self::AtLeast => ">=",
        })
    }
}
