//! SudokuMaker's constraints as they are saved: their fields, and the numbers of their types.

use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::definition::Unread;
use crate::read::excerpt;

/// The fields of all the types that state a rule.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct SavedConstraint {
    #[serde(rename = "type")]
    pub(super) sort: u32,
    pub(super) regions: Vec<i64>,
    pub(super) areas: Vec<Value>,
    pub(super) groups: Value,
    pub(super) cells: Vec<usize>,
    pub(super) clues: Vec<SavedClue>,
    pub(super) negative: Vec<u32>,
    pub(super) override_negative_ratios: bool,
    pub(super) override_negative_differences: bool,
    #[serde(alias = "thermometers")]
    pub(super) lines: Vec<Vec<usize>>,
    pub(super) slow: bool,
    pub(super) cages: Vec<Cage>,
    pub(super) min_difference: Option<u32>,
    pub(super) single_region_totals: bool,
    pub(super) bulbs_with_arrows: Vec<Bulb>,
    #[serde(flatten)]
    others: Map<String, Value>,
}

impl SavedConstraint {
    /// The fields that are set, and that neither state a known rule nor only describe it.
    pub(super) fn unknown_fields(&self) -> impl Iterator<Item = Unread> {
        const REMARKS: [&str; 5] = ["id", "name", "style", "disabled", "solverIgnored"];
        let is_set = |value: &Value| !value.is_null() && *value != false && *value != json!([]);
        let unknown = self.others.iter().filter(move |(key, value)| !REMARKS.contains(&key.as_str()) && is_set(value));
        unknown.map(|(key, _)| {
            Unread::Change(format!("the field `{}` of a constraint of type {} is not known", excerpt(key), self.sort))
        })
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SavedClue {
    pub(super) edge: Option<usize>,
    pub(super) corner: Option<usize>,
    pub(super) outer_cell: Option<usize>,
    pub(super) diagonal: Option<i8>,
    pub(super) value: Option<u32>,
    pub(super) digits: Option<Vec<u32>>,
}

#[derive(Deserialize)]
pub(super) struct Cage {
    pub(super) cells: Vec<usize>,
    #[serde(default)]
    pub(super) value: Value,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Bulb {
    pub(super) bulb_cells: Vec<usize>,
    pub(super) arrows: Vec<Vec<usize>>,
}

/// The types that are a list of cells, each with its rule.
pub(super) const SETS: [(u32, &str); 7] = [
    (100, "even"),
    (101, "odd"),
    (102, "maximum"),
    (103, "minimum"),
    (305, "extra-region"),
    (600, "row-indexer"),
    (601, "column-indexer"),
];

/// The types of line, each with its rule and the fewest cells with which it says something.
pub(super) const LINES: [(u32, &str, usize); 10] = [
    (300, "thermometer", 2),
    (400, "renban", 2),
    (401, "whispers", 2),
    (402, "palindrome", 2),
    (403, "between-line", 3),
    (REGION_SUM_LINES, "region-sum-line", 2),
    (405, "sequence-line", 3),
    (406, "entropic-line", 2),
    (407, "lockout-line", 2),
    (409, "double-arrow", 3),
];

/// The clues beside a row or column, each with its rule and that rule's key for it.
pub(super) const OUTSIDE: [(u32, &str, &str); 4] = [
    (SANDWICHES, "sandwich", "sum"),
    (502, "x-sum", "sum"),
    (503, "skyscraper", "visible"),
    (NUMBERED_ROOMS, "numbered-room", "digit"),
];

pub(super) const GIVENS: u32 = 0;
pub(super) const REGIONS: u32 = 1;
pub(super) const NEGATIVE_DIAGONAL: u32 = 10;
pub(super) const POSITIVE_DIAGONAL: u32 = 11;
pub(super) const ANTI_KING: u32 = 12;
pub(super) const ANTI_KNIGHT: u32 = 13;
pub(super) const DISJOINT_GROUPS: u32 = 14;
pub(super) const NON_CONSECUTIVE: u32 = 15;
pub(super) const GLOBAL_ENTROPY: u32 = 16;
pub(super) const DIFFERENCES: u32 = 200;
pub(super) const RATIOS: u32 = 201;
pub(super) const SUMS: u32 = 202;
pub(super) const KILLER_CAGES: u32 = 301;
pub(super) const CLONES: u32 = 302;
pub(super) const QUADRUPLES: u32 = 303;
pub(super) const LOOK_AND_SAY_CAGES: u32 = 304;
pub(super) const REGION_SUM_LINES: u32 = 404;
pub(super) const ARROWS: u32 = 408;
pub(super) const LITTLE_KILLERS: u32 = 500;
pub(super) const SANDWICHES: u32 = 501;
pub(super) const NUMBERED_ROOMS: u32 = 504;
pub(super) const ROWS_AND_COLUMNS: u32 = 2003;

// These types never become a `SavedConstraint`, so they are matched as JSON has them.
pub(super) const JAVASCRIPT: u64 = 1000;
pub(super) const DRAWN_LINES: u64 = 2000;
pub(super) const DRAWN_SYMBOLS: u64 = 2002;
pub(super) const FOG_LIGHTS: u64 = 4000;
pub(super) const FOG_TRIGGERS: u64 = 4001;
