//! Clues outside the grid.

use schemars::JsonSchema;
use serde::Deserialize;

use super::pruning::{SandwichSum, XSumOf};
use super::{Builder, weighted};
use crate::Error;
use crate::constraints::Visible;
use crate::definition::Registry;
use crate::engine::Cell;
use crate::grid::{Side, Step};

pub(super) fn register(registry: Registry) -> Registry {
    registry.with_rule::<Sandwich>().with_rule::<XSum>().with_rule::<Skyscraper>().with_rule::<LittleKiller>()
}

/// The side of the grid on which a clue stands.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Margin {
    Top,
    Bottom,
    Left,
    Right,
}

/// The sort and the label of each clue beside a row or column. They all look alike, so the picture says which they are.
pub(super) type Margins = Vec<(&'static str, String)>;

pub(super) fn explain(margins: Margins, sudoku: &mut Builder) {
    let Some(&(sort, _)) = margins.first() else { return };
    if margins.iter().all(|margin| margin.0 == sort) {
        sudoku.draw(move |picture| picture.caption(format_args!("Beside the rows and columns: {sort}s.")));
    } else {
        let labels: Vec<String> = margins.into_iter().map(|margin| super::capitalised(&margin.1) + ".").collect();
        sudoku.draw(move |picture| picture.caption(labels.join("\n")));
    }
}

impl Builder {
    /// Draws a clue beside a row or column. Returns its label, and the cells that it looks along.
    fn outside(
        &mut self,
        what: &'static str,
        margin: Margin,
        index: usize,
        clue: u32,
    ) -> Result<(String, Vec<Cell>), Error> {
        let (side, place, line) = match margin {
            Margin::Top => (Side::Top, "above", "column"),
            Margin::Bottom => (Side::Bottom, "below", "column"),
            Margin::Left => (Side::Left, "left of", "row"),
            Margin::Right => (Side::Right, "right of", "row"),
        };
        if !(1..=self.size() as usize).contains(&index) {
            return Err(Error::input(format!("the {line}s are numbered from 1 to {}", self.size())).at_key("index"));
        }
        let label = format!("the {what} {clue} {place} {line} {index}");
        self.pending.margins.push((what, label.clone()));
        self.draw(move |picture| picture.outside(side, index - 1, clue));
        Ok((label, self.grid().line_from(side, index - 1)))
    }
}

rule! {
    /// The digits between the least and the greatest digit of a row or column add up to `sum`.
    Sandwich = "sandwich" {
        side: Margin,
        /// The number of the row or column.
        index: usize,
        sum: u32,
    }
}

impl Sandwich {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let (label, line) = sudoku.outside("sandwich sum", self.side, self.index, self.sum)?;
        sudoku.clue(label, [SandwichSum::new(line, self.sum)]);
        Ok(())
    }
}

rule! {
    /// The first X digits from the clue add up to `sum`, where X is the first of them.
    XSum = "x-sum" {
        side: Margin,
        /// The number of the row or column.
        index: usize,
        sum: u32,
    }
}

impl XSum {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let (label, line) = sudoku.outside("X-sum", self.side, self.index, self.sum)?;
        sudoku.clue(label, [XSumOf::new(line, self.sum)]);
        Ok(())
    }
}

rule! {
    /// Seen from the clue, `visible` digits are greater than all before them.
    Skyscraper = "skyscraper" {
        side: Margin,
        /// The number of the row or column.
        index: usize,
        visible: u32,
    }
}

impl Skyscraper {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let (label, line) = sudoku.outside("skyscraper clue", self.side, self.index, self.visible)?;
        sudoku.clue(label, [Visible::new(line, self.visible as usize).up_to(sudoku.size()).assuming_distinct()]);
        Ok(())
    }
}

rule! {
    /// The digits along a diagonal, from a cell at the edge to the far edge, add up to `sum`. They may repeat.
    LittleKiller = "little-killer" {
        /// The cell that the clue's arrow points at.
        start: String,
        direction: Heading,
        sum: u32,
    }
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Heading {
    UpLeft,
    UpRight,
    DownLeft,
    DownRight,
}

impl LittleKiller {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let (grid, sum) = (sudoku.grid(), self.sum);
        let start = grid.parse_cell(&self.start).map_err(|error| error.at_key("start"))?;
        let step = Step::DIAGONALS[self.direction as usize];
        if grid.step(start, Step::new(-step.down(), -step.right())).is_some() {
            return Err(Error::input("a little killer starts where its diagonal enters the grid").at_key("start"));
        }
        let cells: Vec<Cell> = [start].into_iter().chain(grid.ray(start, step)).collect();
        sudoku.clue(sudoku.label_along("little killer", &cells), [sudoku.sum(weighted(&cells, 1), sum.into())]);
        sudoku.draw(move |picture| picture.outside_diagonal(start, step, sum));
        Ok(())
    }
}
