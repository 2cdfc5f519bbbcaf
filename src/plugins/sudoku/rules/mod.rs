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

mod cells;
mod lines;
mod marks;
mod outside;
mod pruning;
mod sum_lines;
mod whole_grid;

use indexmap::{IndexMap, IndexSet};

pub(super) use sum_lines::departure;

use super::Builder;
use crate::Error;
use crate::constraints::Relation;
use crate::definition::{Registry, RuleTable};
use crate::engine::Cell;

pub(super) fn register(registry: Registry) -> Registry {
    let families = [
        whole_grid::register,
        marks::register,
        cells::register,
        lines::register,
        sum_lines::register,
        outside::register,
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
    relations: IndexMap<Link, Relation>,
    marks: marks::Marks,
    extremes: cells::Extremes,
    margins: outside::Margins,
    /// The rules on the whole grid that are posted. They are large, so a repeat adds nothing.
    whole_grid: IndexSet<&'static str>,
}

impl Pending {
    pub(super) fn post(sudoku: &mut Builder) {
        std::mem::take(&mut sudoku.pending.marks).post(sudoku);
        std::mem::take(&mut sudoku.pending.extremes).post(sudoku);
        outside::explain(std::mem::take(&mut sudoku.pending.margins), sudoku);
    }
}

/// How one digit stands to another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Link {
    Less,
    AtMost,
    Difference(u32),
    DifferenceAtLeast(u32),
    Ratio(u32),
    Sum(u32),
}

impl Link {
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
    /// The tables for a link, which are made once for all the rules that use it.
    fn relation(&mut self, link: Link) -> Relation {
        let digits = self.digits();
        self.pending.relations.entry(link).or_insert_with(|| Relation::new(digits, |a, b| link.holds(a, b))).clone()
    }

    /// The cells under the key `cells`, none of which may be listed twice.
    fn cell_set(&self, names: &[String]) -> Result<Vec<Cell>, Error> {
        let cells = self.cells("cells", names)?;
        match (1..cells.len()).find(|&index| cells[..index].contains(&cells[index])) {
            Some(index) => Err(Error::input(format!("{} is listed twice", self.grid().name(cells[index])))
                .at_key(format_args!("cells[{index}]"))),
            None => Ok(cells),
        }
    }

    fn all_see(&self, cells: &[Cell]) -> bool {
        cells.iter().enumerate().all(|(index, &a)| cells[..index].iter().all(|&b| self.sees(a, b)))
    }

    /// "the cage at r1c1".
    fn label_at(&self, what: &str, cell: Cell) -> String {
        format!("the {what} at {}", self.grid().name(cell))
    }

    /// "the thermometer from r1c1 to r3c3".
    fn label_along(&self, what: &str, cells: &[Cell]) -> String {
        let [first, last] = [0, cells.len() - 1].map(|index| self.grid().name(cells[index]));
        format!("the {what} from {first} to {last}")
    }
}

/// Each cell as a term of a sum.
fn weighted(cells: &[Cell], weight: i32) -> impl Iterator<Item = (Cell, i32)> + Clone {
    cells.iter().map(move |&cell| (cell, weight))
}

fn capitalised(name: &str) -> String {
    name[..1].to_uppercase() + &name[1..]
}
