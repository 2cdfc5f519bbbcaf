//! What one key holds: the names that it takes up, what its clues may be, and its schema.

use serde_json::{Value, json};

use super::clue::{ARROW, NUMBER};
use super::{Clue, Code, Key, Look, Place, Text, texts};
use crate::grid::Side;
use crate::picture::Mark;
use crate::read::{excerpt, listed};

/// No clue but a cage's product needs a greater number, on a board of any allowed size.
const GREATEST_NUMBER: u64 = 999_999;

/// The key that holds the borders which end within a room.
pub(super) const INNER_BORDERS: &str = "borders";
/// The key that holds each cage's clue.
pub(super) const CAGE_CLUES: &str = "clues";

/// A [`Key`] that owns its text.
#[derive(Clone, Debug)]
pub(crate) struct KeySpec {
    pub name: Text,
    pub about: Text,
    pub place: Place,
    pub forms: Vec<Text>,
    pub least: u64,
    pub greatest: Option<u64>,
    pub look: Look,
    pub marks: Vec<(Text, Mark)>,
    /// If its cells are blocks, the signs whose cells are not.
    pub blocks: Option<Vec<Text>>,
    pub is_optional: bool,
    pub code: Code,
}

/// The type of a key's value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ValueType {
    Drawing,
    Number,
    Flag,
    Numbers,
    Pairs,
    /// A list of strings.
    Texts,
    /// A list of numbers or strings.
    Tokens,
    /// A table of strings.
    Table,
}

/// One name in a definition. Most keys take up just one.
pub(super) struct Slot<'a> {
    pub name: &'a str,
    pub about: &'a str,
    pub value_type: ValueType,
    pub is_required: bool,
}

impl Key {
    pub(crate) fn spec(&self) -> KeySpec {
        KeySpec {
            name: self.name.into(),
            about: self.about.into(),
            place: self.place,
            forms: texts(self.forms),
            least: self.least as u64,
            greatest: (self.greatest < usize::MAX).then_some(self.greatest as u64),
            look: self.look,
            marks: self.marks.iter().map(|&(sign, mark)| (sign.into(), mark)).collect(),
            blocks: self.blocks.map(texts),
            is_optional: self.is_optional,
            code: self.code,
        }
    }
}

impl KeySpec {
    pub(super) fn slots(&self) -> Vec<Slot<'_>> {
        let is_required = !self.is_optional;
        let slot = |name, value_type, is_required| Slot { name, about: &self.about, value_type, is_required };
        match self.place {
            Place::Cells | Place::Points | Place::Halves => vec![slot(&self.name, ValueType::Drawing, is_required)],
            Place::InRooms => vec![slot(&self.name, ValueType::Drawing, false)],
            Place::Rooms => {
                let about = "Borders that end within a room, such as \"r1c1-r1c2\".";
                let borders = Slot { about, ..slot(INNER_BORDERS, ValueType::Texts, false) };
                vec![slot(&self.name, ValueType::Drawing, is_required), borders]
            }
            Place::Cages => {
                let about =
                    "Each cage's target and operation: \"7+\", \"2-\", \"12x\", \"3/\", or \"4\" for a single cell.";
                let clues = Slot { about, ..slot(CAGE_CLUES, ValueType::Table, is_required) };
                vec![slot(&self.name, ValueType::Drawing, is_required), clues]
            }
            Place::Borders | Place::Between | Place::Edges | Place::Paths => {
                vec![slot(&self.name, ValueType::Texts, false)]
            }
            Place::Numbers => vec![slot(&self.name, ValueType::Numbers, is_required)],
            Place::Pairs => vec![slot(&self.name, ValueType::Pairs, is_required)],
            Place::Outside(_) => {
                self.place.sides().map(|side| slot(side_name(side), ValueType::Tokens, false)).collect()
            }
            Place::Runs => vec![slot("columns", ValueType::Tokens, false), slot("rows", ValueType::Tokens, false)],
            Place::Size | Place::Number => vec![slot(&self.name, ValueType::Number, is_required)],
            Place::Flag(_) => vec![slot(&self.name, ValueType::Flag, false)],
            Place::LinkFlag { .. } => Vec::new(),
        }
    }

    /// The names that it takes up in a definition.
    pub fn names(&self) -> Vec<&str> {
        self.slots().iter().map(|slot| slot.name).collect()
    }

    /// The JSON Schema of one of its values.
    pub(super) fn schema(&self, slot: &Slot<'_>) -> Value {
        let number = json!({ "type": "integer", "minimum": self.least });
        let mut schema = match slot.value_type {
            ValueType::Drawing => json!({ "type": "string" }),
            ValueType::Number => number,
            ValueType::Numbers => json!({ "type": "array", "items": number }),
            ValueType::Pairs => {
                json!({ "type": "array", "items": { "type": "array", "items": number, "minItems": 2, "maxItems": 2 } })
            }
            ValueType::Flag => json!({ "type": "boolean" }),
            ValueType::Texts => json!({ "type": "array", "items": { "type": "string" } }),
            ValueType::Tokens => json!({ "type": "array", "items": { "type": ["integer", "string"] } }),
            ValueType::Table => json!({ "type": "object", "additionalProperties": { "type": "string" } }),
        };
        schema["description"] = match self.place {
            Place::Cells | Place::Points | Place::Halves => {
                format!("{} Each is {}.", slot.about, self.expected(self.greatest)).into()
            }
            _ => slot.about.into(),
        };
        schema
    }

    /// The rows and columns of its drawing, on a board of this size.
    pub fn extent(&self, height: usize, width: usize) -> Option<(usize, usize)> {
        match self.place {
            Place::Cells | Place::Rooms | Place::InRooms | Place::Cages => Some((height, width)),
            Place::Points => Some((height + 1, width + 1)),
            Place::Halves => Some((2 * height - 1, 2 * width - 1)),
            _ => None,
        }
    }

    /// What its clues can start with.
    pub fn signs(&self) -> impl Iterator<Item = &str> {
        let is_listed = self.place.is_listed();
        self.forms
            .iter()
            .map(move |form| if is_listed { form } else { form.split([NUMBER, ARROW]).next().unwrap_or(form) })
    }

    /// Whether its value tells the size of the board.
    pub fn tells_size(&self) -> bool {
        self.place == Place::Size || self.extent(1, 1).is_some()
    }

    /// The clue that a token stands for, which is yet to be given its place.
    pub fn parse(&self, token: &str) -> Option<Clue> {
        let mut clue = Clue::parse(token, &self.forms)?;
        clue.key = self.name.clone();
        let range = self.least..=self.greatest_allowed();
        clue.numbers.iter().flatten().all(|number| range.contains(number)).then_some(clue)
    }

    pub(super) fn greatest_allowed(&self) -> u64 {
        if self.place == Place::Cages { u64::MAX } else { self.greatest.unwrap_or(u64::MAX).min(GREATEST_NUMBER) }
    }

    /// Says that a token is none of its clues.
    pub(super) fn misfit(&self, token: &str) -> String {
        let is_too_large = token.parse::<f64>().is_ok_and(|number| number > self.greatest_allowed() as f64);
        let greatest = if is_too_large { Some(self.greatest_allowed()) } else { self.greatest };
        format!("`{}` is not {}", excerpt(token), self.expected(greatest))
    }

    /// What a clue may be: "`.`, `?` or a number".
    fn expected(&self, greatest: Option<u64>) -> String {
        let mut signs = vec!["`.`".to_owned()];
        let mut others = Vec::new();
        for form in &self.forms {
            if form == "0" {
                others.push(self.range_in_words(greatest));
            } else if form.contains([NUMBER, ARROW]) {
                others.push(format!("a clue like `{}`", form.replace(NUMBER, "2")));
            } else {
                signs.push(format!("`{form}`"));
            }
        }
        if !self.has_form("?") && self.parse("?").is_some() {
            signs.push("`?`".to_owned());
        }
        listed(signs.iter().chain(&others), "or")
    }

    pub(super) fn range_in_words(&self, greatest: Option<u64>) -> String {
        match (self.least, greatest) {
            (0, None) => "a number".to_owned(),
            (least, None) => format!("a number from {least} up"),
            (least, Some(greatest)) => format!("a number from {least} to {greatest}"),
        }
    }

    fn has_form(&self, form: &str) -> bool {
        self.forms.iter().any(|own| own == form)
    }

    /// How a list of clues outside the grid says that there is none.
    pub fn blank(&self) -> Value {
        if self.least > 0 { 0.into() } else { ".".into() }
    }

    /// Whether any clue of it can make a block.
    pub fn has_blocks(&self) -> bool {
        self.place == Place::Cells && (self.blocks.is_some() || self.has_form("#"))
    }

    pub(super) fn is_block(&self, clue: &Clue) -> bool {
        let is_blocking = |free: &Vec<Text>| !free.iter().any(|sign| sign == clue.sign());
        self.place == Place::Cells && (clue.sign() == "#" || self.blocks.as_ref().is_some_and(is_blocking))
    }
}

/// The key that holds the clues beside a side.
pub(super) fn side_name(side: Side) -> &'static str {
    match side {
        Side::Top => "top",
        Side::Bottom => "bottom",
        Side::Left => "left",
        Side::Right => "right",
    }
}

pub(crate) fn side_named(name: &str) -> Option<Side> {
    Side::ALL.into_iter().find(|&side| side_name(side) == name)
}
