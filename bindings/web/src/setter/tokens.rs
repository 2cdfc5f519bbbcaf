//! The keys that spell a tool's clues.

use serde::{Serialize, Serializer};
use serde_json::Value;

const ARROWS: [&str; 4] = ["^", "v", "<", ">"];
/// No puzzle that makes sense has more.
const MOST_SIGNS: usize = 128;

/// What a clue may be.
#[derive(Clone, Default)]
pub(super) struct Tokens {
    /// In each, `0` stands for a number and any other character for itself.
    pub forms: Vec<String>,
    /// Whether `>` stands for any arrow.
    pub has_arrows: bool,
    pub least: u64,
    pub greatest: u64,
}

impl Tokens {
    pub fn signs<T: ToString>(signs: impl IntoIterator<Item = T>) -> Self {
        Self { forms: signs.into_iter().take(MOST_SIGNS).map(|sign| sign.to_string()).collect(), ..Self::default() }
    }

    pub fn numbers(least: u64, greatest: u64) -> Self {
        Self { least, greatest, ..Self::signs(["0"]) }
    }

    /// Those of a text such as `1-9` or `A-Z`.
    pub fn range(text: &str) -> Option<Self> {
        let (first, last) = text.split_once('-')?;
        match (first.parse(), last.parse()) {
            (Ok(least), Ok(greatest)) => Some(Self::numbers(least, greatest)),
            _ => Some(Self::signs(first.parse::<char>().ok()?..=last.parse().ok()?)),
        }
    }

    fn has_numbers(&self) -> bool {
        self.greatest > 0 && self.forms.iter().any(|form| form.contains('0'))
    }

    /// Whether there are so few that a tap goes through them.
    pub fn cycles(&self) -> bool {
        !self.has_numbers() && (1..=3).contains(&self.keys().len())
    }

    pub fn keys(&self) -> Vec<String> {
        let mut keys = Vec::new();
        if self.has_numbers() {
            keys.extend((self.least.clamp(1, 9)..=self.greatest.min(9)).map(|digit| digit.to_string()));
            keys.extend((self.least == 0 || self.greatest > 9).then(|| "0".to_owned()));
        }
        for form in &self.forms {
            let parts = if self.has_numbers() { form.split('0').collect() } else { vec![&**form] };
            for part in parts.into_iter().filter(|part| !part.is_empty()) {
                let own = if self.has_arrows && part == ">" { &ARROWS[..] } else { &[part][..] };
                keys.extend(Vec::from_iter(own.iter().map(|&key| key.to_owned()).filter(|key| !keys.contains(key))));
            }
        }
        keys
    }

    /// The clue after a key, which goes on from the one that is there if the two can make a clue. With no key it is the
    /// next in turn. `None` is no clue.
    pub fn after(&self, clue: Option<&str>, key: Option<&str>, goes_on: bool) -> Option<String> {
        match (key, clue) {
            (Some(""), _) => None,
            (Some(key), Some(clue)) if goes_on && self.may_start(&[clue, key].concat()) => Some([clue, key].concat()),
            (Some(key), _) => Some(key.to_owned()),
            (None, _) => {
                let keys = self.keys();
                let next = keys.iter().position(|key| Some(&**key) == clue).map_or(0, |index| index + 1);
                keys.into_iter().nth(next)
            }
        }
    }

    fn may_start(&self, text: &str) -> bool {
        let numbers = || text.split(|c: char| !c.is_ascii_digit()).filter(|number| !number.is_empty());
        let fits = |number: &str| number.parse().is_ok_and(|it: u64| it <= self.greatest && it.to_string() == number);
        let mut signs = text.replace(|c: char| c.is_ascii_digit(), "");
        if self.has_arrows {
            signs = signs.replace(['^', 'v', '<'], ">");
        }
        let has_room = |form: &String| form.matches('0').count() >= numbers().count();
        numbers().all(fits) && self.forms.iter().any(|form| has_room(form) && form.replace('0', "").starts_with(&signs))
    }
}

/// How a key's value is written in a drawing.
pub(super) fn token(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

impl Serialize for Tokens {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.keys().serialize(serializer)
    }
}
