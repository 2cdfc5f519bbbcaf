//! What one key holds: the names that it takes up, what its clues may be, and its schema.

use serde_json::{Value, json};

use super::clue::{ARROW, NUMBER, sign_length};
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
    /// What hints call the clues that are written so.
    pub nouns: Vec<(Text, Text)>,
    /// Other ways to write some clues, each with the usual one.
    pub spellings: Vec<(Text, Text)>,
    /// If its cells are blocks, the signs whose cells are not.
    pub blocks: Option<Vec<Text>>,
    /// Whether `#` is cut out of the board.
    pub has_holes: bool,
    /// Whether rooms go by their names alone, and so may be in parts.
    pub is_by_name: bool,
    /// The value of a number that is left out.
    pub default: Option<usize>,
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
            nouns: Vec::new(),
            spellings: Vec::new(),
            blocks: self.blocks.map(texts),
            has_holes: self.has_holes,
            is_by_name: self.is_by_name,
            default: None,
            is_optional: self.is_optional,
            code: self.code,
        }
    }
}

impl KeySpec {
    /// The letter that a number is shown as, if it is.
    pub(super) fn letter(&self, number: usize) -> Option<String> {
        let letter = ('A'..='Z').nth(number.checked_sub(1)?)?;
        (self.look == Look::Lettered).then(|| letter.into())
    }

    pub(super) fn slots(&self) -> Vec<Slot<'_>> {
        let is_required = !self.is_optional;
        let slot = |name, value_type, is_required| Slot { name, about: &self.about, value_type, is_required };
        match self.place {
            Place::Cells | Place::Points | Place::Halves => vec![slot(&self.name, ValueType::Drawing, is_required)],
            Place::InRooms => vec![slot(&self.name, ValueType::Drawing, false)],
            Place::Rooms if self.is_by_name => vec![slot(&self.name, ValueType::Drawing, is_required)],
            Place::Rooms => {
                let about = "Borders that end within a room, such as \"r1c1-r1c2\".";
                let borders = Slot { about, ..slot(INNER_BORDERS, ValueType::Texts, false) };
                vec![slot(&self.name, ValueType::Drawing, is_required), borders]
            }
            Place::Cages => {
                let about = if self.has_operations() {
                    "Each cage's target and operation: \"7+\", \"2-\", \"12x\", \"3/\", or \"4\" for a single cell."
                } else {
                    "A clue for each name in the drawing."
                };
                let clues = Slot { about, ..slot(CAGE_CLUES, ValueType::Table, is_required) };
                vec![slot(&self.name, ValueType::Drawing, is_required), clues]
            }
            Place::Borders | Place::Between | Place::Edges | Place::Paths | Place::Words => {
                vec![slot(&self.name, ValueType::Texts, false)]
            }
            Place::Numbers => vec![slot(&self.name, ValueType::Numbers, is_required)],
            Place::Fleet => vec![slot(&self.name, ValueType::Numbers, false)],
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

    /// Whether a puzz.link link has a part for it.
    pub fn is_in_links(&self) -> bool {
        let is_left_out =
            self.place.is_listed() || matches!(self.place, Place::Cages | Place::Numbers | Place::Pairs | Place::Words);
        !is_left_out && !self.is_by_name
    }

    /// Whether its cages are KenKen's.
    pub(super) fn has_operations(&self) -> bool {
        self.has_form("0x")
    }

    /// What one of its cages is called.
    pub(super) fn cage_noun(&self) -> &'static str {
        if self.name == "rooms" { "room" } else { "cage" }
    }

    /// The names that it takes up in a definition.
    pub fn names(&self) -> Vec<&str> {
        self.slots().iter().map(|slot| slot.name).collect()
    }

    /// The JSON Schema of one of its values.
    pub(super) fn schema(&self, slot: &Slot<'_>) -> Value {
        let number = json!({ "type": "integer", "minimum": self.least });
        let token = json!({ "type": ["integer", "string"] });
        // A list may be typed as one text.
        let list_of = |item: &Value| json!({ "type": ["array", "string"], "items": item });
        let mut schema = match slot.value_type {
            ValueType::Drawing => json!({ "type": "string" }),
            ValueType::Number => number,
            ValueType::Numbers => list_of(&number),
            ValueType::Pairs => {
                list_of(&json!({ "type": ["array", "string"], "items": number, "minItems": 2, "maxItems": 2 }))
            }
            ValueType::Flag => json!({ "type": "boolean" }),
            ValueType::Texts => list_of(&json!({ "type": "string" })),
            ValueType::Tokens => list_of(&token),
            ValueType::Table => json!({ "type": "object", "additionalProperties": token }),
        };
        let lists_forms = match self.place {
            Place::Cells | Place::Points | Place::Halves => true,
            Place::Cages => slot.value_type == ValueType::Table && !self.has_operations(),
            _ => false,
        };
        schema["description"] = if lists_forms {
            format!("{} Each is {}.", slot.about, self.expected(self.greatest)).into()
        } else {
            slot.about.into()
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
        self.forms
            .iter()
            .map(|form| if self.place.is_listed() { form } else { &form[..sign_length(form, self.has_arrows())] })
    }

    /// The clues that a generator may offer, with `?` for each number: `o?>` gives `o?^`, `o?v` and so on. A form that is
    /// only the start of a longer one is left out.
    pub fn patterns(&self) -> Vec<String> {
        match self.place {
            Place::Between if self.has_form(">") => return vec![">".to_owned(), "<".to_owned()],
            Place::Between | Place::Edges => return self.forms.iter().take(1).map(Text::to_string).collect(),
            _ => {}
        }
        let is_part_of_another = |form: &Text| {
            let mut rests = self.forms.iter().filter_map(|other| other.strip_prefix(&**form));
            rests.any(|rest| rest.starts_with([NUMBER, ARROW]))
        };
        let mut patterns = Vec::new();
        for form in self.forms.iter().filter(|form| !form.starts_with(['#', '?']) && !is_part_of_another(form)) {
            let form = form.replace(NUMBER, "?");
            if form.contains(ARROW) {
                patterns.extend(["^", "v", "<", ">"].map(|arrow| form.replace(ARROW, arrow)));
            } else {
                patterns.push(form);
            }
        }
        patterns
    }

    /// Whether `>` in a form stands for an arrow. A cage has none, so there it stands for itself.
    fn has_arrows(&self) -> bool {
        self.place != Place::Cages
    }

    /// Whether its value tells the size of the board.
    pub fn tells_size(&self) -> bool {
        self.place == Place::Size || self.extent(1, 1).is_some()
    }

    /// The clue that a token stands for, which is yet to be given its place.
    pub fn parse(&self, token: &str) -> Option<Clue> {
        let usual = self.spellings.iter().find(|(other, _)| other == token);
        let mut clue = Clue::parse(usual.map_or(token, |(_, usual)| usual), &self.forms, self.has_arrows())?;
        clue.key = self.name.clone();
        let range = self.least..=self.greatest_allowed();
        clue.numbers.iter().flatten().all(|number| range.contains(number)).then_some(clue)
    }

    pub(super) fn greatest_allowed(&self) -> u64 {
        if self.place == Place::Cages {
            self.greatest.unwrap_or(u64::MAX)
        } else {
            self.greatest.unwrap_or(u64::MAX).min(GREATEST_NUMBER)
        }
    }

    /// Says that a token is none of its clues.
    pub(super) fn misfit(&self, token: &str) -> String {
        let is_too_large = token.parse::<f64>().is_ok_and(|number| number > self.greatest_allowed() as f64);
        let greatest = if is_too_large { Some(self.greatest_allowed()) } else { self.greatest };
        format!("`{}` is not {}", excerpt(token), self.expected(greatest))
    }

    /// What a clue may be: "`.`, `?` or a number".
    fn expected(&self, greatest: Option<u64>) -> String {
        let mut signs = if self.place == Place::Cages { Vec::new() } else { vec!["`.`".to_owned()] };
        let mut others = Vec::new();
        for form in &self.forms {
            if form == "0" {
                others.push(self.range_in_words(greatest));
            } else if form == ">" {
                others.push("an arrow, `^`, `v`, `<` or `>`".to_owned());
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

    pub fn range_in_words(&self, greatest: Option<u64>) -> String {
        match (self.least, greatest) {
            (0, None) => "a number".to_owned(),
            (least, None) => format!("a number from {least} up"),
            (least, Some(greatest)) => format!("a number from {least} to {greatest}"),
        }
    }

    pub fn has_form(&self, form: &str) -> bool {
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
pub(crate) fn side_name(side: Side) -> &'static str {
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
