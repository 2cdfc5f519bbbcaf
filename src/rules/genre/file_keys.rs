//! The `clues` of a genre file: each [`Key`] by its name, with any changes to it.

use std::collections::HashSet;
use std::sync::Arc;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use crate::Error;
use crate::clues::{Code, Key, KeySpec, Look, Place, Text, side_named, without_style};
use crate::definition::is_common_key;
use crate::grid::Side;
use crate::picture::Mark;
use crate::read::{choose, decode, excerpt, printable};
use crate::rules::language::is_name;

const MOST_KEYS: usize = 32;
const MOST_FORMS: usize = 64;
const LONGEST_FORM: usize = 32;

const SORTS: [(&str, Key); 26] = [
    ("numbers", Key::NUMBERS),
    ("sizes", Key::SIZES),
    ("givens", Key::GIVENS),
    ("to-four", Key::TO_FOUR),
    ("to-four-and-blocks", Key::TO_FOUR_AND_BLOCKS),
    ("arrows", Key::ARROWS),
    ("circles", Key::CIRCLES),
    ("blocks", Key::BLOCKS),
    ("holes", Key::HOLES),
    ("letters", Key::LETTERS),
    ("words", Key::WORDS),
    ("points", Key::POINTS),
    ("dots", Key::DOTS),
    ("rooms", Key::ROOMS),
    ("colours", Key::COLOURS),
    ("room-numbers", Key::ROOM_NUMBERS),
    ("borders", Key::BORDERS),
    ("signs", Key::SIGNS),
    ("cages", Key::CAGES),
    ("edges", Key::edges("", "Edges, each written as the cells beside it: \"r1c1-r1c2\".")),
    ("paths", Key::paths("", "Paths, each written as its corners: \"r1c1-r1c4-r3c4\".")),
    ("size", Key::SIZE),
    ("number", Key::number("", "A whole number.")),
    ("number-list", Key::number_list("", "A list of numbers.")),
    ("fleet", Key::FLEET),
    ("pair-list", Key::pair_list("", "A list of pairs of numbers.")),
];

const LOOKS: [(&str, Look); 11] = [
    ("plain", Look::Plain),
    ("circled", Look::Circled),
    ("boxed", Look::Boxed),
    ("black", Look::Black),
    ("grey", Look::Grey),
    ("dotted", Look::Dotted),
    ("lettered", Look::Lettered),
    ("thermometer", Look::Thermometer),
    ("tube", Look::Tube),
    ("coloured", Look::Coloured),
    ("unseen", Look::Unseen),
];

/// A sort of clue, such as "numbers", or a table that changes one.
#[derive(JsonSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "it is only for the schema, since errors are clearer from each form by itself")]
pub(super) enum WrittenKey {
    Sort(String),
    Table(Box<KeyTable>),
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct KeyTable {
    /// The sort of clue: "numbers", "circles", "rooms", "flag" and so on.
    holds: String,
    /// A sentence of help.
    about: Option<String>,
    /// What a clue may look like. `0` stands for a number or `?`, and `>` for an arrow: "o0" reads `o12`.
    forms: Option<Vec<String>>,
    /// The least number.
    least: Option<u64>,
    /// The greatest number.
    most: Option<u64>,
    /// Whether the cell of each clue is a block, which takes no part in the answer.
    #[serde(default)]
    blocks: bool,
    /// Whether each `#` is a hole, which is cut out of the board.
    #[serde(default)]
    holes: bool,
    /// How it is drawn: "plain", "circled", "boxed", "black", "grey", "lettered", "coloured", "thermometer", "tube" or
    /// "unseen".
    look: Option<String>,
    /// The mark that each sign is drawn as: `{ T = "tree" }`.
    marks: Option<IndexMap<String, String>>,
    /// What hints call each clue: `{ o = "sun" }`.
    names: Option<IndexMap<String, String>>,
    /// Other ways to write each clue: `{ o = ["S", "☀"] }`.
    spellings: Option<IndexMap<String, Vec<String>>>,
    /// Whether a puzzle may leave it out.
    #[serde(default)]
    optional: bool,
    /// For a number, its value where a puzzle leaves it out.
    default: Option<usize>,
    /// How a puzz.link link holds it: "numbers", "to-four", "to-nine", "arrows", "mask", "circles", "dots" and so on.
    code: Option<String>,
    /// For a flag, its letter in a link.
    letter: Option<char>,
}

pub(super) struct ClueKeys {
    pub specs: Vec<Arc<KeySpec>>,
    /// Whether `grid` holds givens.
    pub has_givens: bool,
}

impl ClueKeys {
    pub fn read(written: &IndexMap<String, Value>) -> Result<Self, Error> {
        if written.len() > MOST_KEYS {
            return Err(Error::limit(format!("a genre has at most {MOST_KEYS} keys")));
        }
        let mut specs: Vec<KeySpec> = Vec::new();
        let mut has_givens = false;
        for (name, value) in written {
            if !is_name(name) || is_common_key(name) {
                let message = "a key's name is one word, which no other part of a definition has";
                return Err(Error::input(message).at_name(name));
            }
            let table = match value {
                Value::String(sort) => Ok(KeyTable { holds: sort.clone(), ..KeyTable::default() }),
                table => decode(table),
            };
            let table = table.map_err(|error| error.at_key(name))?;
            has_givens |= table.holds == "givens";
            table.spec(name).and_then(|spec| add(spec, &mut specs)).map_err(|error| error.at_key(name))?;
        }
        check_together(&specs)?;
        Ok(Self { specs: specs.into_iter().map(Arc::new).collect(), has_givens })
    }
}

/// The sides of the board are all one key.
fn add(spec: KeySpec, specs: &mut Vec<KeySpec>) -> Result<(), Error> {
    let Some(side) = side_named(&spec.name) else {
        specs.push(spec);
        return Ok(());
    };
    if spec.place != Place::Cells || spec.has_blocks() {
        return Err(Error::input("a side of the board holds clues such as \"numbers\" or \"circles\""));
    }
    let earlier = specs.iter().position(|earlier| matches!(earlier.place, Place::Outside(_)));
    let has_clues = |own: Side| own == side || earlier.is_some_and(|at| specs[at].place.sides().any(|it| it == own));
    let place = Place::Outside(Side::ALL.map(has_clues));
    let about = if spec.about == Key::NUMBERS.spec().about { Key::ALL_SIDES.spec().about } else { spec.about.clone() };
    let range = |key: &KeySpec| (key.least, key.greatest, key.look);
    match earlier.map(|at| &mut specs[at]) {
        None => specs.push(KeySpec { place, about, ..spec }),
        Some(earlier) if earlier.forms == spec.forms && range(earlier) == range(&spec) => earlier.place = place,
        Some(_) => return Err(Error::input("every side of the board holds the same sort of clue")),
    }
    Ok(())
}

fn check_together(specs: &[KeySpec]) -> Result<(), Error> {
    let count = |place: Place| specs.iter().filter(|key| key.place == place).count();
    let mut names = HashSet::new();
    if let Some(name) = specs.iter().flat_map(KeySpec::names).find(|&name| !names.insert(name)) {
        return Err(Error::input(format!("two keys need the name `{name}`; rooms bring `borders`, and cages `clues`")));
    }
    if [Place::Rooms, Place::Cages, Place::Borders, Place::Size].into_iter().any(|place| count(place) > 1) {
        return Err(Error::input("a genre has one key at most for each of rooms, cages, borders and its size"));
    }
    if count(Place::InRooms) > 0 && count(Place::Rooms) == 0 {
        return Err(Error::input("numbers in rooms need a key that holds \"rooms\""));
    }
    let has_either = |sides: [&str; 2]| sides.iter().any(|side| names.contains(side));
    if specs.iter().any(KeySpec::tells_size) || (has_either(["top", "bottom"]) && has_either(["left", "right"])) {
        return Ok(());
    }
    Err(Error::input("no key tells the size of the board; add a drawn one, or `size = \"size\"`"))
}

impl KeyTable {
    fn spec(&self, name: &str) -> Result<KeySpec, Error> {
        let flag = ("flag", Key::flag("", self.letter.unwrap_or_default(), "A variant of the rules."));
        let mut key = choose("sort of clue", &self.holds, &[&SORTS[..], &[flag]].concat()).map_err(at("holds"))?;
        if self.holds == "givens" && name != "grid" {
            return Err(Error::input("givens go under the key `grid`"));
        }
        if self.blocks {
            key = key.blocks();
        }
        if self.holes {
            key = key.holes();
        }
        if self.optional || self.default.is_some() {
            key = key.optional();
        }
        if let Some(look) = &self.look {
            key = key.look(choose("look", look, &LOOKS).map_err(at("look"))?);
        }
        if let Some(code) = &self.code {
            key = key.coded(choose("code", code, &Code::NAMED).map_err(at("code"))?);
        }
        let mut spec = KeySpec { name: name.to_owned().into(), ..key.spec() };
        spec.least = self.least.unwrap_or(spec.least);
        spec.greatest = self.most.or(spec.greatest);
        if let Some(about) = &self.about {
            spec.about = printable(about).into_owned().into();
        }
        if let Some(forms) = &self.forms {
            spec.forms = read_forms(forms).map_err(at("forms"))?;
        }
        // The cells beside any other sign are put in reading order, which would lose the way that it points.
        let is_other_inequality = |form: &Text| form != ">" && form.contains(['<', '>', '≤', '≥']);
        if spec.place == Place::Between && spec.forms.iter().any(is_other_inequality) {
            let message = "the only sign that points one way is \">\", which a puzzle may also write as `<`";
            return Err(Error::input(message).at_key("forms"));
        }
        if self.holes && !matches!(spec.place, Place::Cells | Place::Rooms | Place::Cages) {
            return Err(Error::input("only a drawing of the cells has holes").at_key("holes"));
        }
        if self.holes && spec.place == Place::Cells && !spec.has_blocks() {
            spec.forms.push("#".into());
        }
        if self.default.is_some() && spec.place != Place::Number {
            return Err(Error::input("only a key that holds a \"number\" has a default").at_key("default"));
        }
        spec.default = self.default;
        self.add_words(&mut spec)?;
        for (sign, mark) in self.marks.iter().flatten().take(MOST_FORMS) {
            let mark = choose("mark", mark, &Mark::NAMED).map_err(|error| error.at_key(sign).at_key("marks"))?;
            spec.marks.insert(0, (sign.clone().into(), mark));
        }
        Ok(spec)
    }

    fn add_words(&self, spec: &mut KeySpec) -> Result<(), Error> {
        for (clue, noun) in self.names.iter().flatten().take(MOST_FORMS) {
            spec.nouns.push((clue.clone().into(), excerpt(noun).into()));
        }
        for (clue, others) in self.spellings.iter().flatten().take(MOST_FORMS) {
            if !spec.forms.iter().any(|form| form == clue) && spec.parse(clue).is_none() {
                return Err(Error::input("this is no clue of the key").at_name(clue).at_key("spellings"));
            }
            let others = read_forms(others).map_err(|error| error.at_key(clue).at_key("spellings"))?;
            spec.spellings
                .extend(others.iter().map(|other| (without_style(other).to_owned().into(), clue.clone().into())));
        }
        Ok(())
    }
}

fn at(key: &str) -> impl Fn(Error) -> Error {
    move |error| error.at_key(key)
}

fn read_forms(forms: &[String]) -> Result<Vec<Text>, Error> {
    let is_form = |form: &String| {
        (1..=LONGEST_FORM).contains(&form.len())
            && form != "."
            && !form.contains(char::is_whitespace)
            && printable(form) == **form
    };
    if !(1..=MOST_FORMS).contains(&forms.len()) || !forms.iter().all(is_form) {
        let message =
            format!("there are 1 to {MOST_FORMS} forms, each a word or a sign of at most {LONGEST_FORM} bytes");
        return Err(Error::input(message));
    }
    Ok(forms.iter().map(|form| form.clone().into()).collect())
}
