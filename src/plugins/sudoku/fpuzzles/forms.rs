//! Which rule each f-puzzles key stands for, and how it is written.

use serde_json::Value;

use super::{Object, field, list, number};
use crate::grid::{Side, Step};

/// An f-puzzles key and the type of rule that says the same.
pub(super) struct Form {
    pub(super) key: &'static str,
    pub(super) rule: &'static str,
    pub(super) shape: Shape,
    /// The rule's key for an entry's `value`.
    pub(super) value: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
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

const fn form(key: &'static str, rule: &'static str, shape: Shape, value: Option<&'static str>) -> Form {
    Form { key, rule, shape, value }
}

pub(super) const FORMS: &[Form] = &[
    form("diagonal+", "diagonal", Shape::Diagonal("positive"), None),
    form("diagonal-", "diagonal", Shape::Diagonal("negative"), None),
    form("antiknight", "anti-knight", Shape::Flag, None),
    form("antiking", "anti-king", Shape::Flag, None),
    form("disjointgroups", "disjoint-groups", Shape::Flag, None),
    form("nonconsecutive", "non-consecutive", Shape::Flag, None),
    form("difference", "white-dot", Shape::Cells, Some("difference")),
    form("ratio", "black-dot", Shape::Cells, Some("ratio")),
    form("xv", "x", Shape::Letter, None),
    form("xv", "v", Shape::Letter, None),
    form("sum", "sum-dot", Shape::Cells, Some("sum")),
    form("killercage", "killer-cage", Shape::Cage, Some("sum")),
    form("extraregion", "extra-region", Shape::Cells, None),
    form("odd", "odd", Shape::Cell, None),
    form("even", "even", Shape::Cell, None),
    form("maximum", "maximum", Shape::Cell, None),
    form("minimum", "minimum", Shape::Cell, None),
    form("quadruple", "quadruple", Shape::Quadruple, None),
    form("clone", "clone", Shape::Clone, None),
    form("rowindexer", "row-indexer", Shape::Cells, None),
    form("columnindexer", "column-indexer", Shape::Cells, None),
    form("boxindexer", "box-indexer", Shape::Cells, None),
    form("thermometer", "thermometer", Shape::Lines(2), None),
    form("slowthermometer", "slow-thermometer", Shape::Lines(2), None),
    form("palindrome", "palindrome", Shape::Lines(2), None),
    form("renban", "renban", Shape::Lines(2), None),
    form("nabner", "nabner", Shape::Lines(2), None),
    form("whispers", "whispers", Shape::Lines(2), Some("difference")),
    form("betweenline", "between-line", Shape::Lines(3), None),
    form("lockout", "lockout-line", Shape::Lines(2), None),
    form("entropicline", "entropic-line", Shape::Lines(2), None),
    form("modularline", "modular-line", Shape::Lines(2), None),
    form("doublearrow", "double-arrow", Shape::Lines(3), None),
    form("regionsumline", "region-sum-line", Shape::Lines(2), None),
    form("zipperline", "zipper-line", Shape::Lines(2), None),
    form("arrow", "arrow", Shape::Arrow, None),
    form("sandwichsum", "sandwich", Shape::Outside, Some("sum")),
    form("xsum", "x-sum", Shape::Outside, Some("sum")),
    form("skyscraper", "skyscraper", Shape::Outside, Some("visible")),
    form("littlekillersum", "little-killer", Shape::LittleKiller, Some("sum")),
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
        let marks = field(document, self.key, list).ok().filter(|_| self.key != "xv").unwrap_or_default();
        let value = |mark: &Value| number(mark.get("value")).ok().flatten().or(self.usual.first().copied());
        let mut values: Vec<u32> = marks.iter().filter_map(value).collect();
        values.sort_unstable();
        values.dedup();
        if values.is_empty() { self.usual.to_vec() } else { values }
    }
}
