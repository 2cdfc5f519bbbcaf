//! The `[[rules]]` types of a sudoku. `docs/sudoku.md` says what each one means.
//!
//! Most are a reusable constraint and a shape. The few that need a constraint of their own find it in [`pruning`].

/// Declares a rule's keys. Its `add` method does the work, and its documentation is what an editor shows.
macro_rules! rule {
    ($(#[$doc:meta])* $name:ident = $type:literal { $($keys:tt)* }) => {
        $(#[$doc])*
        #[derive(serde::Deserialize, schemars::JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub(super) struct $name { $($keys)* }

        impl crate::definition::Rule for $name {
            type Host = Builder;
            const TYPE: &'static str = $type;

            fn apply(&self, sudoku: &mut Builder) -> Result<(), Error> {
                self.add(sudoku)
            }

            fn schema() -> Option<String> {
                crate::definition::schema_of::<Self>()
            }
        }
    };
}

mod cages;
mod cells;
mod indexers;
mod lines;
mod marks;
mod outside;
mod patterns;
mod pruning;
mod rank;
mod regions;
mod show;
mod sum_lines;
mod whole_grid;

use indexmap::{IndexMap, IndexSet};

pub(super) use sum_lines::departure;
pub(super) use whole_grid::windows;

use super::Builder;
use super::frame::digit_among;
use crate::Error;
use crate::constraints::Relation;
use crate::definition::{Registry, RuleTable};
use crate::engine::{Cell, Values};
use crate::plugins::grid_kind::register_nesting;

pub(super) fn register(registry: Registry) -> Registry {
    let families = [
        whole_grid::register,
        marks::register,
        patterns::register,
        cages::register,
        cells::register,
        indexers::register,
        lines::register,
        sum_lines::register,
        outside::register,
        rank::register,
        regions::register,
        register_nesting::<Builder>,
    ];
    families.iter().fold(registry, |registry, register| register(registry))
}

/// The table for a rule of this type, for a reader.
pub(super) fn rule_table(name: &str, mut keys: serde_json::Value) -> Result<RuleTable, Error> {
    keys["type"] = name.into();
    serde_json::from_value(keys).map_err(|error| Error::input(error.to_string()))
}

/// What the rules have in common, and what must wait until they have all been seen.
#[derive(Default)]
pub(super) struct Pending {
    relations: IndexMap<Pairwise, Relation>,
    marks: marks::Marks,
    extremes: cells::Extremes,
    margins: outside::Margins,
    /// The rules on the whole grid that are posted. They are large, so a repeat adds nothing.
    whole_grid: IndexSet<&'static str>,
    /// How many tinted sets of each name there are.
    sets: IndexMap<&'static str, usize>,
    /// Whether some mark is one of several alternatives.
    has_doubtful_marks: bool,
}

impl Pending {
    pub(super) fn post(sudoku: &mut Builder) -> Result<(), Error> {
        if sudoku.pending.has_doubtful_marks && sudoku.pending.marks.has_negatives() {
            return Err(Error::input("a negative rule cannot tell whether a dot, X or V inside `any-of` is there"));
        }
        Self::post_neighbours(sudoku);
        outside::explain(std::mem::take(&mut sudoku.pending.margins), sudoku);
        Ok(())
    }

    fn post_neighbours(sudoku: &mut Builder) {
        std::mem::take(&mut sudoku.pending.marks).post(sudoku);
        std::mem::take(&mut sudoku.pending.extremes).post(sudoku);
    }

    /// Posts all that `add` says, as if the puzzle had no other rule.
    pub(super) fn apart(
        sudoku: &mut Builder,
        add: impl FnOnce(&mut Builder) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let Self { marks, extremes, whole_grid, .. } = &mut sudoku.pending;
        let outer = (std::mem::take(marks), std::mem::take(extremes), std::mem::take(whole_grid));
        add(sudoku)?;
        if sudoku.pending.marks.has_negatives() {
            return Err(Error::input("a negative rule speaks of all the marks, so it cannot be inside `any-of`"));
        }
        sudoku.pending.has_doubtful_marks |= sudoku.pending.marks.has_marks();
        Self::post_neighbours(sudoku);
        (sudoku.pending.marks, sudoku.pending.extremes, sudoku.pending.whole_grid) = outer;
        Ok(())
    }
}

/// A test on two digits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Pairwise {
    Less,
    AtMost,
    Difference(u32),
    DifferenceAtLeast(u32),
    Ratio(u32),
    Sum(u32),
}

impl Pairwise {
    const EQUAL: Self = Self::Difference(0);

    fn holds(self, a: u32, b: u32) -> bool {
        match self {
            Self::Less => a < b,
            Self::AtMost => a <= b,
            Self::Difference(difference) => a.abs_diff(b) == difference,
            Self::DifferenceAtLeast(difference) => a.abs_diff(b) >= difference,
            Self::Ratio(ratio) => a.min(b).checked_mul(ratio) == Some(a.max(b)),
            Self::Sum(sum) => a + b == sum,
        }
    }
}

impl Builder {
    /// The tables for a test, which are made once for all the rules that use it.
    fn relation(&mut self, test: Pairwise) -> Relation {
        let digits = self.digits();
        self.pending.relations.entry(test).or_insert_with(|| Relation::new(digits, |a, b| test.holds(a, b))).clone()
    }

    /// The cells under the key `cells`, none of which may be listed twice.
    fn cell_set(&self, names: &[String]) -> Result<Vec<Cell>, Error> {
        let cells = self.cells("cells", names)?;
        match (1..cells.len()).find(|&index| cells[..index].contains(&cells[index])) {
            Some(index) => Err(Error::input(format!("{} is listed twice", self.general.name(cells[index])))
                .at_key(format_args!("cells[{index}]"))),
            None => Ok(cells),
        }
    }

    fn cell(&self, key: &str, name: &str) -> Result<Cell, Error> {
        self.general.cell(name).map_err(|error| error.at_key(key))
    }

    /// The cells under a key, none of which may be an extra one.
    fn grid_cells(&self, key: &str, names: &[String]) -> Result<Vec<Cell>, Error> {
        let cells = self.cells(key, names)?;
        match cells.iter().position(|&cell| !self.grid().contains(cell)) {
            Some(index) => Err(Error::input("this cell must be on the grid").at_key(format_args!("{key}[{index}]"))),
            None => Ok(cells),
        }
    }

    fn names(&self, cells: &[Cell]) -> String {
        cells.iter().map(|&cell| self.general.name(cell)).collect::<Vec<_>>().join(" ")
    }

    fn digit(&self, key: &str, number: u32) -> Result<u32, Error> {
        digit_among(number, self.digits()).map_err(|error| error.at_key(key))
    }

    /// The digits under the key `groups`, or by default the low, middle and high ones.
    pub(super) fn groups_or_bands(&self, groups: Option<&[Vec<u32>]>) -> Result<Vec<Values>, Error> {
        let digits = self.digits();
        let count = self.digits().len();
        let Some(groups) = groups else {
            let outer = (count + 1) / 3;
            let band = |&[from, to]: &[usize; 2]| digits.iter().take(to).skip(from).collect();
            return Ok([0, outer, count - outer, count].array_windows().map(band).collect());
        };
        if groups.is_empty() {
            return Err(Error::input("at least one group is needed").at_key("groups"));
        }
        groups.iter().map(|group| group.iter().map(|&number| self.digit("groups", number)).collect()).collect()
    }

    /// The digits that leave each remainder.
    fn remainders(&self, modulus: u32) -> Vec<Values> {
        (0..modulus).map(|rest| self.digits().iter().filter(|digit| digit % modulus == rest).collect()).collect()
    }

    fn all_see(&self, cells: &[Cell]) -> bool {
        cells.iter().enumerate().all(|(index, &a)| cells[..index].iter().all(|&b| self.sees(a, b)))
    }

    /// "the cage at r1c1".
    fn label_at(&self, what: &str, cell: Cell) -> String {
        format!("the {what} at {}", self.general.name(cell))
    }

    /// "the thermometer from r1c1 to r3c3".
    fn label_along(&self, what: &str, cells: &[Cell]) -> String {
        let [first, last] = [0, cells.len() - 1].map(|index| self.general.name(cells[index]));
        format!("the {what} from {first} to {last}")
    }
}

/// Each cell as a term of a sum.
fn weighted(cells: &[Cell], weight: i32) -> impl Iterator<Item = (Cell, i32)> + Clone {
    cells.iter().map(move |&cell| (cell, weight))
}

/// "1 2 3 / 4 5 6".
fn written(groups: &[Values]) -> String {
    let group = |group: &Values| group.iter().map(|digit| digit.to_string()).collect::<Vec<_>>().join(" ");
    groups.iter().map(group).collect::<Vec<_>>().join(" / ")
}

/// Whether no digit is in two of the groups.
fn are_disjoint(groups: &[Values]) -> bool {
    let all: Values = groups.iter().copied().flatten().collect();
    groups.iter().map(|group| group.len()).sum::<usize>() == all.len()
}
