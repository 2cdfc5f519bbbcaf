//! Lines whose parts add up to the same total.

use super::lines::Line;
use super::{Builder, weighted};
use crate::Error;
use crate::constraints::{Automaton, Sum};
use crate::definition::Registry;
use crate::engine::{Cell, Constraint, from_fn};
use crate::picture::{Colour, Mark, Stroke};
use crate::plugins::grid_kind::equal_sums;

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .with_rule::<Arrow>()
        .with_rule::<DoubleArrow>()
        .with_rule::<RegionSumLine>()
        .with_rule::<ZipperLine>()
        .with_rule::<SumLine>()
        .with_rule::<SequenceLine>()
}

rule! {
    /// The digits of `cells` add up to the number in the bulb. A bulb of several cells is read as one number.
    Arrow = "arrow" {
        bulb: Vec<String>,
        /// The shaft, from the bulb outwards.
        cells: Vec<String>,
    }
}

impl Arrow {
    /// No shaft adds up to a number of more digits.
    const LONGEST_BULB: usize = 5;

    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let bulb = sudoku.cells("bulb", &self.bulb)?;
        let shaft = sudoku.cells("cells", &self.cells)?;
        if bulb.len() > Self::LONGEST_BULB {
            return Err(Error::limit(format!("a bulb has at most {} cells", Self::LONGEST_BULB)).at_key("bulb"));
        }
        let line = [&[departure(sudoku.grid(), &bulb, shaft[0])], &shaft[..]].concat();
        let label = sudoku.label_along("arrow", &line);
        sudoku.explain("arrow", "The digits along an arrow add up to the number in its circle or pill.");
        sudoku.mention(&[&bulb[..], &shaft].concat(), "arrow");
        if bulb.len() == 1 || sudoku.size() <= 9 {
            sudoku.equations(label, vec![arrow_terms(&bulb, &shaft, 0)]);
        } else {
            sudoku.clue(label, [wide_pill(sudoku, &bulb, &shaft)]);
        }
        let name = if bulb.len() == 1 { "Arrow".to_owned() } else { format!("Arrow of pill {}", self.bulb.join(" ")) };
        sudoku
            .draw(move |picture| picture.line(Stroke::Pill, "", bulb.clone()).line(Stroke::Arrow, &name, line.clone()));
        Ok(())
    }
}

/// The cell of the bulb that is nearest to the start of the shaft.
pub(crate) fn departure(grid: &crate::grid::Grid, bulb: &[Cell], start: Cell) -> Cell {
    let (row, column) = grid.position(start);
    let distance = |&cell: &Cell| {
        let (other_row, other_column) = grid.position(cell);
        row.abs_diff(other_row).pow(2) + column.abs_diff(other_column).pow(2)
    };
    bulb.iter().copied().min_by_key(distance).unwrap_or(start)
}

/// The shaft less the bulb. `long` has a bit for each cell of the bulb, from the last, that holds 10 or more.
fn arrow_terms(bulb: &[Cell], shaft: &[Cell], long: usize) -> Vec<(Cell, i32)> {
    let place = |index: usize| 10i32.pow(index as u32 + (long % (1 << index)).count_ones());
    let digits = bulb.iter().rev().enumerate().map(|(index, &cell)| (cell, -place(index)));
    weighted(shaft, 1).chain(digits).collect()
}

/// Above 9x9 a cell can give a pill two decimal digits, so the equation waits until it is known which cells do.
fn wide_pill(sudoku: &Builder, bulb: &[Cell], shaft: &[Cell]) -> Box<dyn Constraint> {
    let sums: Vec<Sum> = (0..1 << (bulb.len() - 1)).map(|long| sudoku.sum(arrow_terms(bulb, shaft, long), 0)).collect();
    let later = bulb[1..].to_vec();
    from_fn([bulb, shaft].concat(), move |view| {
        let is_long = |&cell: &Cell| Some(view.min(cell) > 9).filter(|&long| long == (view.max(cell) > 9));
        let long = later.iter().try_fold(0, |long, cell| Some(long << 1 | usize::from(is_long(cell)?)));
        long.map_or(Ok(()), |long| sums[long].narrow(view))
    })
}

rule! {
    /// The inner digits add up to the sum of the digits at the two ends.
    DoubleArrow = "double-arrow" { cells: Vec<String> }
}

impl DoubleArrow {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        sudoku.explain("double arrow", "The digits on the line add up to the sum of those in its two circles.");
        let Line { cells, label } = sudoku.line("double arrow", &self.cells, 3, Stroke::Plain(Colour::Red))?;
        let ends = [cells[0], cells[cells.len() - 1]];
        sudoku.equal_sums(label, vec![ends.to_vec(), cells[1..cells.len() - 1].to_vec()]);
        sudoku.draw(move |picture| picture.mark(ends[0], Mark::Ring).mark(ends[1], Mark::Ring));
        Ok(())
    }
}

rule! {
    /// Cut wherever it enters another region, the line's pieces all have one sum.
    RegionSumLine = "region-sum-line" {
        cells: Vec<String>,
        /// Whether all its visits to one region make one piece.
        #[serde(default, rename = "whole-regions")]
        whole_regions: bool,
    }
}

impl RegionSumLine {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let (what, text) = if self.whole_regions {
            ("whole-region sum line", "The line's digits have the same sum in each region that it visits.")
        } else {
            ("region sum line", "The regions' borders cut the line into stretches that all have the same sum.")
        };
        sudoku.explain(what, text);
        let mut line = sudoku.line(what, &self.cells, 2, Stroke::Plain(Colour::Blue))?;
        let is_loop = line.open_loop();
        let Line { mut cells, label } = line;
        if sudoku.chaos.is_some() {
            return Err(Error::unsupported("a region sum line needs regions that are drawn").at_key("type"));
        }
        let region = |cell: &Cell| sudoku.houses.region_of(*cell);
        cells.retain(|cell| region(cell).is_some());
        if self.whole_regions {
            cells.sort_by_key(region);
        } else if is_loop {
            // A loop is read from a border, wherever it was begun.
            let first_piece = cells.iter().take_while(|&cell| region(cell) == region(&cells[0])).count();
            cells.rotate_left(first_piece);
        }
        let pieces = cells.chunk_by(|a, b| region(a) == region(b)).map(Vec::from).collect();
        sudoku.equal_sums(label, pieces);
        Ok(())
    }
}

rule! {
    /// Each two cells that are equally far from the middle have the same sum. A middle cell holds that sum.
    ZipperLine = "zipper-line" { cells: Vec<String> }
}

impl ZipperLine {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        sudoku.explain(
            "zipper line",
            "Pairs of digits equally far from the middle have one sum, which any middle cell holds.",
        );
        let line = sudoku.line("zipper line", &self.cells, 2, Stroke::Plain(Colour::Red))?;
        let middle = (line.cells.len() % 2 == 1).then(|| vec![line.cells[line.cells.len() / 2]]);
        let pieces = line.mirrored().map(|(a, b)| vec![a, b]).chain(middle).collect();
        sudoku.equal_sums(line.label, pieces);
        Ok(())
    }
}

rule! {
    /// The line can be cut into stretches that each add up to `sum`. On a loop, one may run through the first cell.
    SumLine = "sum-line" {
        cells: Vec<String>,
        sum: u32,
    }
}

impl SumLine {
    const GREATEST_SUM: u32 = 100;

    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let sum = self.sum;
        if !(1..=Self::GREATEST_SUM).contains(&sum) {
            return Err(Error::limit(format!("a sum line's sum is from 1 to {}", Self::GREATEST_SUM)).at_key("sum"));
        }
        let mut line = sudoku.line(&format!("{sum} line"), &self.cells, 1, Stroke::Plain(Colour::Grey))?;
        let is_loop = line.open_loop();
        let Line { cells, label } = line;
        sudoku.explain(format!("{sum} line"), format!("The line can be cut into stretches that each add up to {sum}."));
        let first = cells[0];
        sudoku.draw(move |picture| picture.note(first, sum));
        // The state is how much of a stretch lay before the first cell, and how much lies behind now. There is none
        // until a digit is above 0, since zeros alone make no stretch.
        let starts = 0..if is_loop { sum } else { 1 };
        sudoku.general.spend((starts.len() * sum as usize).saturating_mul(cells.len() + sudoku.digits().len()) / 4)?;
        let next = |state: &Option<(u32, u32)>, digit: u32| {
            let before = match *state {
                None if digit == 0 => return vec![None],
                None => starts.clone().map(|start| (start, start)).collect(),
                Some(state) => vec![state],
            };
            let fitting = before.into_iter().filter(|(_, now)| now + digit <= sum);
            fitting.map(|(start, now)| Some((start, (now + digit) % sum))).collect()
        };
        let machine =
            Automaton::new(sudoku.digits(), None, next, |state| state.is_some_and(|(start, now)| start == now))?;
        sudoku.clue(label, [machine.along(cells)]);
        Ok(())
    }
}

rule! {
    /// The digits change by equal steps, which may be 0.
    SequenceLine = "sequence-line" { cells: Vec<String> }
}

impl SequenceLine {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        sudoku.explain("sequence line", "The digits along the line change by equal steps, which may be 0.");
        let line = sudoku.line("sequence line", &self.cells, 2, Stroke::Plain(Colour::Blue))?;
        sudoku.equations(
            line.label,
            line.cells.array_windows().map(|&[a, b, c]| vec![(a, 1), (b, -2), (c, 1)]).collect(),
        );
        Ok(())
    }
}

impl Builder {
    fn equal_sums(&mut self, label: String, pieces: Vec<Vec<Cell>>) {
        self.equations(label, equal_sums(pieces));
    }

    /// Each list of terms adds up to 0.
    fn equations(&mut self, label: String, equations: Vec<Vec<(Cell, i32)>>) {
        let sums: Vec<Sum> = equations.iter().map(|terms| self.sum(terms.iter().copied(), 0)).collect();
        self.clue(label, sums);
    }
}
