//! Which rule each f-puzzles key stands for, and how it is written.

use serde_json::Value;

use super::{Object, field, list, number};
use crate::grid::{Side, Step};

/// An f-puzzles key and the type of rule that says the same.
pub(super) struct KeyForm {
    pub(super) key: &'static str,
    pub(super) rule: &'static str,
    pub(super) format: EntryFormat,
    /// The rule's key for an entry's `value`.
    pub(super) value: Option<&'static str>,
}

/// The JSON under an f-puzzles key.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum EntryFormat {
    /// `true`.
    Flag,
    /// `true`, for the diagonal that goes this way.
    Diagonal(&'static str),
    /// `[{cell}]`, which make one rule together.
    Cell,
    /// `[{cells, value}]`.
    Cells,
    /// `[{cells, value}]`, where the value may be text.
    Cage,
    /// `[{cells, value}]`, where the value is the rule's type.
    Letter,
    /// `[{cells, values}]`.
    Quadruple,
    /// `[{cells, cloneCells}]`.
    Clone,
    /// `[{lines, value}]`. A line of fewer cells than this says nothing.
    Lines(usize),
    /// `[{cells, lines}]`.
    Arrow,
    /// `[{cell, value}]`, where the cell is beside a row or column.
    Outside,
    /// `[{cell, direction, cells, value}]`.
    LittleKiller,
}

const fn form(key: &'static str, rule: &'static str, format: EntryFormat, value: Option<&'static str>) -> KeyForm {
    KeyForm { key, rule, format, value }
}

pub(super) const FORMS: &[KeyForm] = &[
    form("diagonal+", "diagonal", EntryFormat::Diagonal("positive"), None),
    form("diagonal-", "diagonal", EntryFormat::Diagonal("negative"), None),
    form("antiknight", "anti-knight", EntryFormat::Flag, None),
    form("antiking", "anti-king", EntryFormat::Flag, None),
    form("disjointgroups", "disjoint-groups", EntryFormat::Flag, None),
    form("nonconsecutive", "non-consecutive", EntryFormat::Flag, None),
    form("difference", "white-dot", EntryFormat::Cells, Some("difference")),
    form("ratio", "black-dot", EntryFormat::Cells, Some("ratio")),
    form("xv", "x", EntryFormat::Letter, None),
    form("xv", "v", EntryFormat::Letter, None),
    form("sum", "sum-dot", EntryFormat::Cells, Some("sum")),
    form("killercage", "killer-cage", EntryFormat::Cage, Some("sum")),
    form("extraregion", "extra-region", EntryFormat::Cells, None),
    form("odd", "odd", EntryFormat::Cell, None),
    form("even", "even", EntryFormat::Cell, None),
    form("maximum", "maximum", EntryFormat::Cell, None),
    form("minimum", "minimum", EntryFormat::Cell, None),
    form("quadruple", "quadruple", EntryFormat::Quadruple, None),
    form("clone", "clone", EntryFormat::Clone, None),
    form("rowindexer", "row-indexer", EntryFormat::Cells, None),
    form("columnindexer", "column-indexer", EntryFormat::Cells, None),
    form("boxindexer", "box-indexer", EntryFormat::Cells, None),
    form("thermometer", "thermometer", EntryFormat::Lines(2), None),
    form("slowthermometer", "slow-thermometer", EntryFormat::Lines(2), None),
    form("palindrome", "palindrome", EntryFormat::Lines(2), None),
    form("renban", "renban", EntryFormat::Lines(2), None),
    form("nabner", "nabner", EntryFormat::Lines(2), None),
    form("whispers", "whispers", EntryFormat::Lines(2), Some("difference")),
    form("betweenline", "between-line", EntryFormat::Lines(3), None),
    form("lockout", "lockout-line", EntryFormat::Lines(2), None),
    form("entropicline", "entropic-line", EntryFormat::Lines(2), None),
    form("modularline", "modular-line", EntryFormat::Lines(2), None),
    form("doublearrow", "double-arrow", EntryFormat::Lines(3), None),
    form("regionsumline", "region-sum-line", EntryFormat::Lines(2), None),
    form("zipperline", "zipper-line", EntryFormat::Lines(2), None),
    form("arrow", "arrow", EntryFormat::Arrow, None),
    form("sandwichsum", "sandwich", EntryFormat::Outside, Some("sum")),
    form("xsum", "x-sum", EntryFormat::Outside, Some("sum")),
    form("skyscraper", "skyscraper", EntryFormat::Outside, Some("visible")),
    form("littlekillersum", "little-killer", EntryFormat::LittleKiller, Some("sum")),
];

/// A little killer's directions in f-puzzles, in a definition, and on the grid.
pub(super) const HEADINGS: [(&str, &str, Step); 4] = [
    ("UL", "up-left", Step::DIAGONALS[0]),
    ("UR", "up-right", Step::DIAGONALS[1]),
    ("DL", "down-left", Step::DIAGONALS[2]),
    ("DR", "down-right", Step::DIAGONALS[3]),
];

/// The name of the place outside the grid where the clue for row or column `index` stands.
pub(super) fn margin(side: Side, index: usize, size: usize) -> String {
    match side {
        Side::Top => format!("R0C{index}"),
        Side::Bottom => format!("R{}C{index}", size + 1),
        Side::Left => format!("R{index}C0"),
        Side::Right => format!("R{index}C{}", size + 1),
    }
}

/// An entry of `negative`. It is also the key of the marks that it speaks of.
pub(super) struct Negative {
    pub(super) key: &'static str,
    /// What the `negative` rule calls those marks.
    pub(super) marks: &'static str,
    /// What a mark with no value stands for.
    pub(super) usual: &'static [u32],
}

pub(super) const NEGATIVES: [Negative; 4] = [
    Negative { key: "xv", marks: "xv", usual: &[5, 10] },
    Negative { key: "ratio", marks: "black-dot", usual: &[2] },
    Negative { key: "difference", marks: "white-dot", usual: &[1] },
    Negative { key: "sum", marks: "sum-dot", usual: &[] },
];

impl Negative {
    /// What it forbids in this document: the values that occur on its marks, or the usual ones if there are no marks.
    pub(super) fn forbidden(&self, document: &Object) -> Vec<u32> {
        if self.key == "xv" {
            return self.usual.to_vec();
        }
        let marks = field(document, self.key, list).unwrap_or_default();
        let value = |mark: &Value| number(mark.get("value")).ok().flatten().or(self.usual.first().copied());
        let mut values: Vec<u32> = marks.iter().filter_map(value).collect();
        values.sort_unstable();
        values.dedup();
        if values.is_empty() { self.usual.to_vec() } else { values }
    }
}
