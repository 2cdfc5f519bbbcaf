//! The forms of value that several keys share.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use crate::Error;
use crate::engine::Values;
use crate::grid::Step;
use crate::read::excerpt;

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a range such as \"1-9\" or a list of symbols")]
pub(super) enum Symbols {
    Range(String),
    List(Vec<WrittenSymbol>),
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub(super) enum WrittenSymbol {
    Number(u32),
    Text(String),
}

/// One symbol, or any of several.
#[derive(JsonSchema)]
#[serde(untagged)]
pub(super) enum AnySymbol {
    One(WrittenSymbol),
    List(Vec<WrittenSymbol>),
}

// A machine has thousands of these, and a derived reader makes an error message for each form that it tries in vain.
impl<'de> Deserialize<'de> for WrittenSymbol {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::of(Value::deserialize(deserializer)?).ok_or_else(|| D::Error::custom("expected a symbol"))
    }
}

impl<'de> Deserialize<'de> for AnySymbol {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let symbols = match Value::deserialize(deserializer)? {
            Value::Array(items) => items.into_iter().map(WrittenSymbol::of).collect::<Option<_>>().map(Self::List),
            one => WrittenSymbol::of(one).map(Self::One),
        };
        symbols.ok_or_else(|| D::Error::custom("expected a symbol or a list of symbols"))
    }
}

impl WrittenSymbol {
    fn of(value: Value) -> Option<Self> {
        match value {
            Value::String(text) => Some(Self::Text(text)),
            other => other.as_u64()?.try_into().ok().map(Self::Number),
        }
    }

    pub(super) fn text(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Text(text) => text.clone(),
        }
    }
}

impl AnySymbol {
    pub(super) fn list(&self) -> &[WrittenSymbol] {
        match self {
            Self::One(symbol) => std::slice::from_ref(symbol),
            Self::List(symbols) => symbols,
        }
    }

    pub(super) fn texts(&self) -> Vec<String> {
        self.list().iter().map(WrittenSymbol::text).collect()
    }

    pub(super) fn describe(&self) -> String {
        excerpt(&self.texts().join("/"))
    }
}

impl Symbols {
    /// Each symbol with its value, from the least up: its own number if all are numbers, and otherwise its place.
    pub(super) fn list(&self) -> Result<IndexMap<String, u32>, Error> {
        let texts: Vec<String> = match self {
            Self::List(symbols) => symbols.iter().map(WrittenSymbol::text).collect(),
            Self::Range(range) if let Some(letters) = letters(range) => letters.map(String::from).collect(),
            Self::Range(range) => {
                let ends = range.split_once('-').and_then(|(a, b)| a.trim().parse().ok().zip(b.trim().parse().ok()));
                let (low, high): (u32, u32) =
                    ends.ok_or_else(|| Error::input("write a range like \"1-9\" or \"A-Z\""))?;
                (low..=high).take(Values::LIMIT as usize + 1).map(|number| number.to_string()).collect()
            }
        };
        let numbers: Option<Vec<u32>> = texts.iter().map(|text| text.parse().ok()).collect();
        let values = numbers.unwrap_or_else(|| (0..texts.len() as u32).collect());
        let mut symbols = IndexMap::new();
        for (text, value) in texts.into_iter().zip(values) {
            if value >= Values::LIMIT {
                return Err(Error::limit(format!(
                    "there are at most {0} symbols, and numbers are below {0}",
                    Values::LIMIT
                )));
            } else if text.is_empty() || text == "?" || text.contains(char::is_whitespace) || text.chars().count() > 16
            {
                return Err(Error::input("a symbol has 1 to 16 characters and no space, and is not `?`"));
            } else if symbols.contains_key(&text) || symbols.values().any(|&known| known == value) {
                return Err(Error::input(format!("`{}` is listed twice", excerpt(&text))));
            }
            symbols.insert(text, value);
        }
        symbols.sort_by_key(|_, &value| value);
        if symbols.is_empty() { Err(Error::input("there must be at least one symbol")) } else { Ok(symbols) }
    }
}

/// The letters of a range such as "A-Z", whose ends are of one case.
fn letters(range: &str) -> Option<std::ops::RangeInclusive<char>> {
    let (low, high) = range.split_once('-')?;
    let low: char = low.trim().parse().ok()?;
    let high: char = high.trim().parse().ok()?;
    let is_alike = low.is_ascii_uppercase() == high.is_ascii_uppercase();
    (low.is_ascii_alphabetic() && high.is_ascii_alphabetic() && is_alike).then_some(low..=high)
}

/// A number for all the groups that a rule selects, or a list with one for each, in which "?" passes a group by; or
/// "clues", for the number that is drawn in each group or at its centre.
#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a whole number, \"clues\", or a list with a number or \"?\" for each group")]
pub(super) enum Targets {
    Same(i64),
    Each(Vec<Target<i64>>),
    Drawn(Drawn),
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(super) enum Drawn {
    Clues,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a clue or \"?\"")]
pub(super) enum Target<T> {
    Known(T),
    Unknown(Unknown),
}

#[derive(Deserialize, JsonSchema)]
pub(super) enum Unknown {
    #[serde(rename = "?")]
    Mark,
}

/// Which cells count as neighbours.
#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(super) enum Neighbourhood {
    #[default]
    Orthogonal,
    Diagonal,
    King,
    Knight,
}

impl Neighbourhood {
    pub(super) const ALL: [(&str, Self); 4] = [
        ("orthogonal", Self::Orthogonal),
        ("diagonal", Self::Diagonal),
        ("king", Self::King),
        ("knight", Self::Knight),
    ];

    pub(super) fn steps(self) -> &'static [Step] {
        match self {
            Self::Orthogonal => &Step::SIDES,
            Self::Diagonal => &Step::DIAGONALS,
            Self::King => &Step::KING,
            Self::Knight => &Step::KNIGHT,
        }
    }
}
