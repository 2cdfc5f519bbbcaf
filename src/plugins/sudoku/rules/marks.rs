//! Marks between two cells, and the negative constraints that speak of the pairs with no mark.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Builder, Pairwise};
use crate::Error;
use crate::constraints::Relation;
use crate::definition::Registry;
use crate::engine::Cell;
use crate::grid::Step;
use crate::picture::EdgeMark;

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .with_rule::<GreaterThan>()
        .with_rule::<WhiteDot>()
        .with_rule::<BlackDot>()
        .with_rule::<X>()
        .with_rule::<V>()
        .with_rule::<SumDot>()
        .with_rule::<NonConsecutive>()
        .with_rule::<Negative>()
}

/// Any mark of a family exempts its pair from all that family's negative constraints.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Family {
    Dots,
    Sums,
}

/// The earlier cell comes first.
type Place = (Family, Cell, Cell);

/// The marks and negative constraints so far, each with its label.
#[derive(Default)]
pub(super) struct Marks {
    marks: IndexMap<Place, Vec<(String, Relation)>>,
    negatives: IndexMap<String, (Family, Relation)>,
}

impl Marks {
    pub(super) fn has_marks(&self) -> bool {
        !self.marks.is_empty()
    }

    pub(super) fn has_negatives(&self) -> bool {
        !self.negatives.is_empty()
    }

    pub(super) fn post(self, sudoku: &mut Builder) {
        for (&(family, a, b), marks) in &self.marks {
            // Erasing a pair's only mark hands the pair to the negative constraints.
            let negatives = self.negatives.values().filter(|negative| negative.0 == family && marks.len() == 1);
            for (label, relation) in marks {
                sudoku.model_mut().clue(label.clone(), |model| {
                    model.post(relation.between(a, b));
                    for (_, negative) in negatives.clone() {
                        model.post(negative.between(a, b)).once_erased();
                    }
                });
            }
        }
        for (label, (family, relation)) in self.negatives {
            let unmarked = |&(a, b): &(Cell, Cell)| !self.marks.contains_key(&(family, a, b));
            let pairs: Vec<_> = sudoku.grid().pairs(&Step::SIDES).filter(unmarked).collect();
            sudoku.clue(label, pairs.into_iter().map(|(a, b)| relation.between(a, b)));
        }
    }
}

fn add_mark(sudoku: &mut Builder, name: &str, names: &[String], test: Pairwise, text: String) -> Result<(), Error> {
    let [a, b] = sudoku.cell_set(names)?[..] else {
        return Err(Error::input(format!("a mark lies between two cells, not {}", names.len())).at_key("cells"));
    };
    let (family, shape) = match test {
        Pairwise::Sum(_) => (Family::Sums, EdgeMark::Text),
        Pairwise::Ratio(_) => (Family::Dots, EdgeMark::BlackDot),
        _ => (Family::Dots, EdgeMark::WhiteDot),
    };
    let label = format!("the {name} between {} and {}", sudoku.general.name(a), sudoku.general.name(b));
    let relation = sudoku.relation(test);
    sudoku.mention(&[a, b], name);
    sudoku.pending.marks.marks.entry((family, a.min(b), a.max(b))).or_default().push((label, relation));
    sudoku.draw(move |picture| picture.between(a, b, shape, &text));
    Ok(())
}

/// A dot shows its number unless that is the usual one.
fn unless_usual(number: u32, usual: u32) -> String {
    if number == usual { String::new() } else { number.to_string() }
}

rule! {
    /// Two digits are consecutive, or differ by `difference`.
    WhiteDot = "white-dot" { cells: Vec<String>, difference: Option<u32> }
}

impl WhiteDot {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let difference = self.difference.unwrap_or(1);
        sudoku.explain("white dot", "Digits either side of a white dot differ by 1, or by the number on it.");
        add_mark(sudoku, "white dot", &self.cells, Pairwise::Difference(difference), unless_usual(difference, 1))
    }
}

rule! {
    /// One digit is twice the other, or `ratio` times the other.
    BlackDot = "black-dot" { cells: Vec<String>, ratio: Option<u32> }
}

impl BlackDot {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let ratio = self.ratio.unwrap_or(2);
        sudoku.explain(
            "black dot",
            "Of the digits either side of a black dot, one is the other times 2, or times the number on it.",
        );
        add_mark(sudoku, "black dot", &self.cells, Pairwise::Ratio(ratio), unless_usual(ratio, 2))
    }
}

rule! {
    /// Two digits add up to 10.
    X = "x" { cells: Vec<String> }
}

impl X {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        sudoku.explain("X", "Digits either side of an X add up to 10.");
        add_mark(sudoku, "X", &self.cells, Pairwise::Sum(10), "X".to_owned())
    }
}

rule! {
    /// Two digits add up to 5.
    V = "v" { cells: Vec<String> }
}

impl V {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        sudoku.explain("V", "Digits either side of a V add up to 5.");
        add_mark(sudoku, "V", &self.cells, Pairwise::Sum(5), "V".to_owned())
    }
}

rule! {
    /// Two digits add up to `sum`.
    SumDot = "sum-dot" { cells: Vec<String>, sum: u32 }
}

impl SumDot {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        sudoku.explain("sum dot", "A number between two cells is the sum of their digits.");
        add_mark(sudoku, "sum dot", &self.cells, Pairwise::Sum(self.sum), self.sum.to_string())
    }
}

rule! {
    /// Each digit is greater than the next.
    GreaterThan = "greater-than" { cells: Vec<String> }
}

impl GreaterThan {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let cells = sudoku.cell_set(&self.cells)?;
        let less = sudoku.relation(Pairwise::Less);
        if cells.len() < 2 {
            return Err(Error::input("at least two cells are needed").at_key("cells"));
        }
        sudoku.explain("greater than", "A sign between two cells points at the smaller digit.");
        sudoku.mention(&cells, "greater than");
        for &[a, b] in cells.array_windows() {
            let label = format!("the sign between {} and {}", sudoku.general.name(a), sudoku.general.name(b));
            sudoku.clue(label, [less.between(b, a)]);
            sudoku.draw(move |picture| picture.between(a, b, EdgeMark::Greater, ""));
        }
        Ok(())
    }
}

rule! {
    /// Digits that share a side are not consecutive, except across a dot.
    NonConsecutive = "non-consecutive" {}
}

impl NonConsecutive {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        add_negative(sudoku, "the non-consecutive rule".to_owned(), Family::Dots, &[Pairwise::Difference(1)]);
        sudoku.state("non-consecutive", "Neighbours with no dot between them are not consecutive.");
        Ok(())
    }
}

rule! {
    /// All the marks of one sort are shown, so digits that share a side and have no mark do not fit one.
    Negative = "negative" {
        marks: Sort,
        /// The differences, ratios or sums that are forbidden, if not the usual ones.
        values: Option<Vec<u32>>,
    }
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Sort {
    WhiteDot,
    BlackDot,
    Xv,
    SumDot,
}

impl Negative {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let (name, family, usual, test, what): (_, _, &[u32], fn(u32) -> Pairwise, _) = match self.marks {
            Sort::WhiteDot => {
                ("white dot", Family::Dots, &[1], Pairwise::Difference, "dot between them do not differ by")
            }
            Sort::BlackDot => ("black dot", Family::Dots, &[2], Pairwise::Ratio, "dot between them are not in ratio"),
            Sort::Xv => ("XV", Family::Sums, &[5, 10], Pairwise::Sum, "X or V between them do not add up to"),
            Sort::SumDot => ("sum dot", Family::Sums, &[], Pairwise::Sum, "sum between them do not add up to"),
        };
        let values = self.values.as_deref().unwrap_or(usual);
        if values.is_empty() {
            return Err(Error::input("`values` must list the numbers that are forbidden"));
        }
        let listed = values.iter().map(u32::to_string).collect::<Vec<_>>().join(" or ");
        let label = format!(
            "the negative {name} rule{}",
            if values == usual { String::new() } else { format!(" for {listed}") }
        );
        add_negative(sudoku, label, family, &values.iter().copied().map(test).collect::<Vec<_>>());
        sudoku.state(format!("all {name}s shown"), format!("Neighbours with no {what} {listed}."));
        Ok(())
    }
}

fn add_negative(sudoku: &mut Builder, label: String, family: Family, forbidden: &[Pairwise]) {
    let relation = Relation::new(sudoku.digits(), |a, b| !forbidden.iter().any(|test| test.holds(a, b)));
    sudoku.pending.marks.negatives.insert(label, (family, relation));
}
