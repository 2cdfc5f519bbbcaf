//! Clues outside the grid.

use schemars::JsonSchema;
use serde::Deserialize;

use super::pruning::{XSumOf, lunchbox};
use super::{Builder, weighted};
use crate::Error;
use crate::constraints::{AnyOf, Automaton, Clause, Visible};
use crate::definition::Registry;
use crate::engine::{Cell, Constraint};
use crate::grid::{Side, Step};
use crate::picture::capitalised;

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .with_rule::<Sandwich>()
        .with_rule::<XSum>()
        .with_rule::<LittleKiller>()
        .with_rule::<Skyscraper>()
        .with_rule::<HiddenSkyscraper>()
        .with_rule::<NumberedRoom>()
}

/// The side of the grid on which a clue stands.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(super) enum Margin {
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
        sudoku.draw(move |picture| picture.legend(format_args!("Beside the rows and columns: {sort}s.")));
    } else {
        let labels: Vec<String> = margins.into_iter().map(|margin| capitalised(&margin.1) + ".").collect();
        sudoku.draw(move |picture| picture.caption(labels.join("\n")));
    }
}

impl Builder {
    /// Draws a clue beside a row or column. Returns its label, and the cells that it looks along.
    pub(super) fn outside(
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
        let lines = if line == "row" { self.grid().height() } else { self.grid().width() };
        if !(1..=lines).contains(&index) {
            return Err(Error::input(format!("the {line}s are numbered from 1 to {lines}")).at_key("index"));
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
        sudoku.explain(
            "sandwich",
            "A number outside is the sum of the digits between the least and the greatest of its line.",
        );
        let (label, line) = sudoku.outside("sandwich sum", self.side, self.index, self.sum)?;
        if !sudoku.all_see(&line) {
            return Err(Error::unsupported("a sandwich needs a line with no repeats").at_key("type"));
        }
        sudoku.general.spend((sudoku.digits().len() - line.len().min(sudoku.digits().len())).pow(2) * 64)?;
        sudoku.clue(label, [lunchbox(&line, sudoku.digits(), self.sum)]);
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
        sudoku.explain(
            "X-sum",
            "A number outside is the sum of the first X digits from it, where X is the nearest digit.",
        );
        let (label, line) = sudoku.outside("X-sum", self.side, self.index, self.sum)?;
        let of_length = |length: usize| {
            (Clause::new([line[0].is(length as u32)]), sudoku.sum(weighted(&line[..length], 1), self.sum.into()))
        };
        let rule: Box<dyn Constraint> = if sudoku.all_see(&line) {
            Box::new(XSumOf::new(line, sudoku.digits(), self.sum))
        } else {
            Box::new(AnyOf::new((1..=line.len()).map(of_length)))
        };
        sudoku.clue(label, [rule]);
        Ok(())
    }
}

rule! {
    /// Seen from the clue, `visible` digits are greater than all before them. A 0 is not seen.
    Skyscraper = "skyscraper" {
        side: Margin,
        /// The number of the row or column.
        index: usize,
        visible: u32,
    }
}

impl Skyscraper {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        sudoku.explain(
            "skyscraper",
            "A number outside counts the digits seen from it. Greater digits hide smaller ones behind.",
        );
        let (label, line) = sudoku.outside("skyscraper clue", self.side, self.index, self.visible)?;
        let seen = |count: usize| match (Visible::new(line.clone(), count), sudoku.all_see(&line)) {
            (rule, true) if line.len() == sudoku.digits().len() => rule.up_to(sudoku.size()).assuming_distinct(),
            (rule, true) => rule.assuming_distinct(),
            (rule, false) => rule,
        };
        let count = self.visible as usize;
        if sudoku.digits().contains(0) {
            // `Visible` always counts the first cell, though a 0 there is not seen.
            let is_flat = line[0].is(0);
            let ways = [(!is_flat, count), (is_flat, count.saturating_add(1))];
            sudoku.clue(label, [AnyOf::new(ways.map(|(first, count)| (Clause::new([first]), seen(count))))]);
        } else {
            sudoku.clue(label, [seen(count)]);
        }
        Ok(())
    }
}

rule! {
    /// Seen from the clue, the first digit that is less than one before it is `digit`.
    HiddenSkyscraper = "hidden-skyscraper" {
        side: Margin,
        /// The number of the row or column.
        index: usize,
        digit: u32,
    }
}

impl HiddenSkyscraper {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let hidden = sudoku.digit("digit", self.digit)?;
        sudoku
            .explain("hidden skyscraper", "A number outside is the first digit from it that is less than one before.");
        let (label, line) = sudoku.outside("hidden skyscraper", self.side, self.index, hidden)?;
        let may_repeat = !sudoku.all_see(&line);
        // The state is the least digit that would be seen next, until one is hidden.
        let next = |&state: &Option<u32>, digit: u32| match state {
            None => (may_repeat || digit != hidden).then_some(None),
            Some(least) if digit < least => (digit == hidden).then_some(None),
            Some(_) => (may_repeat || digit != hidden).then_some(Some(digit + u32::from(!may_repeat))),
        };
        let machine = Automaton::new(sudoku.digits(), Some(0), next, Option::is_none)?;
        sudoku.clue(label, [machine.along(line)]);
        Ok(())
    }
}

rule! {
    /// The Xth digit from the clue is `digit`, where X is the first.
    NumberedRoom = "numbered-room" {
        side: Margin,
        /// The number of the row or column.
        index: usize,
        digit: u32,
    }
}

impl NumberedRoom {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let digit = sudoku.digit("digit", self.digit)?;
        sudoku.explain("numbered room", "A number outside is the Xth digit from it, where X is the nearest digit.");
        let (label, line) = sudoku.outside("numbered room", self.side, self.index, digit)?;
        sudoku.clue(label, [sudoku.pointer(line[0], line, digit)]);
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
        let grid = sudoku.grid();
        let sum = self.sum;
        let start = grid.parse_cell(&self.start).map_err(|error| error.at_key("start"))?;
        let step = Step::DIAGONALS[self.direction as usize];
        if grid.step(start, Step::new(-step.down(), -step.right())).is_some() {
            return Err(Error::input("a little killer starts where its diagonal enters the grid").at_key("start"));
        }
        let cells: Vec<Cell> = [start].into_iter().chain(grid.ray(start, step)).collect();
        sudoku.clue(sudoku.label_along("little killer", &cells), [sudoku.sum(weighted(&cells, 1), sum.into())]);
        sudoku.explain(
            "little killer",
            "A number with an arrow is the sum of that diagonal, on which digits may repeat.",
        );
        sudoku.draw(move |picture| picture.outside_diagonal(start, step, sum));
        Ok(())
    }
}
