//! Rules about a set of cells, or about each of some cells.

use indexmap::{IndexMap, IndexSet};

use super::pruning::Circles;
use super::{Builder, Pairwise};
use crate::Error;
use crate::constraints::{AllDifferent, Cardinality};
use crate::definition::Registry;
use crate::engine::{Cell, Values};
use crate::grid::Step;
use crate::picture::{Colour, Mark, capitalised};

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .with_rule::<Odd>()
        .with_rule::<Even>()
        .with_rule::<Maximum>()
        .with_rule::<Minimum>()
        .with_rule::<ExtraRegion>()
        .with_rule::<Quadruple>()
        .with_rule::<Clones>()
        .with_rule::<CountingCircles>()
}

impl Builder {
    pub(super) fn no_repeats(&mut self, label: String, cells: &[Cell]) {
        self.clue(label, [AllDifferent::new(cells.iter().copied())]);
    }

    fn mark_each(&mut self, cells: Vec<Cell>, mark: Mark) {
        self.draw(move |picture| cells.iter().fold(picture, |picture, &cell| picture.mark(cell, mark)));
    }
}

rule! {
    /// No digit repeats in the cells.
    ExtraRegion = "extra-region" { cells: Vec<String> }
}

impl ExtraRegion {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let cells = sudoku.cell_set(&self.cells)?;
        sudoku.no_repeats(sudoku.label_at("extra region", cells[0]), &cells);
        let name = sudoku.next_set("extra region", "No digit repeats among cells that are shaded alike.");
        sudoku.tint(cells, Colour::Grey, &name);
        Ok(())
    }
}

rule! {
    /// Each of the cells holds an odd digit.
    Odd = "odd" { cells: Vec<String> }
}

impl Odd {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        sudoku.explain("odd", "A grey disc holds an odd digit.");
        add_parity(sudoku, &self.cells, 1, "odd cell", Mark::Circle)
    }
}

rule! {
    /// Each of the cells holds an even digit.
    Even = "even" { cells: Vec<String> }
}

impl Even {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        sudoku.explain("even", "A grey square holds an even digit.");
        add_parity(sudoku, &self.cells, 0, "even cell", Mark::Square)
    }
}

fn add_parity(sudoku: &mut Builder, names: &[String], parity: u32, what: &str, mark: Mark) -> Result<(), Error> {
    let cells = sudoku.cell_set(names)?;
    let digits = sudoku.digits().iter().filter(|digit| digit % 2 == parity).collect();
    for &cell in &cells {
        let label = sudoku.label_at(what, cell);
        sudoku.model_mut().clue(label, |model| model.restrict(cell, digits));
    }
    sudoku.mark_each(cells, mark);
    Ok(())
}

rule! {
    /// Each of the cells is greater than each cell beside it that is not a maximum too.
    Maximum = "maximum" { cells: Vec<String> }
}

impl Maximum {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let cells = sudoku.cell_set(&self.cells)?;
        sudoku.pending.extremes.maxima.extend(&cells);
        sudoku.explain("maximum", "A cell whose arrowheads point out is greater than each neighbour not so marked.");
        sudoku.mark_each(cells, Mark::Maximum);
        Ok(())
    }
}

rule! {
    /// Each of the cells is less than each cell beside it that is not a minimum too.
    Minimum = "minimum" { cells: Vec<String> }
}

impl Minimum {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let cells = sudoku.cell_set(&self.cells)?;
        sudoku.pending.extremes.minima.extend(&cells);
        sudoku.explain("minimum", "A cell whose arrowheads point in is less than each neighbour not so marked.");
        sudoku.mark_each(cells, Mark::Minimum);
        Ok(())
    }
}

/// The maximum and minimum cells so far.
#[derive(Default)]
pub(super) struct Extremes {
    maxima: IndexSet<Cell>,
    minima: IndexSet<Cell>,
}

impl Extremes {
    pub(super) fn post(self, sudoku: &mut Builder) {
        for (what, cells, greater) in [("maximum", &self.maxima, true), ("minimum", &self.minima, false)] {
            for &cell in cells {
                let less = sudoku.relation(Pairwise::Less);
                let beats = |a, b| if greater { less.between(b, a) } else { less.between(a, b) };
                let label = sudoku.label_at(what, cell);
                let neighbours = sudoku.general.neighbours(cell, &Step::SIDES);
                let (fellows, others): (Vec<Cell>, Vec<Cell>) =
                    neighbours.into_iter().partition(|other| cells.contains(other));
                sudoku.model_mut().clue(label, |model| {
                    for other in others {
                        model.post(beats(cell, other));
                    }
                    // Erasing the mark makes this an ordinary neighbour of the others.
                    for fellow in fellows {
                        model.post(beats(fellow, cell)).once_erased();
                    }
                });
            }
        }
    }
}

rule! {
    /// The cells include all of `digits`, repeats too.
    Quadruple = "quadruple" { cells: Vec<String>, digits: Vec<u32> }
}

impl Quadruple {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let mut cells = sudoku.cell_set(&self.cells)?;
        cells.sort_unstable();
        if self.digits.len() > cells.len() {
            return Err(Error::input("there are more digits than cells").at_key("digits"));
        }
        let quota = |&number: &u32| {
            let times = self.digits.iter().filter(|&&other| other == number).count();
            Ok((sudoku.digit("digits", number)?, times..=cells.len()))
        };
        let quotas = self.digits.iter().map(quota).collect::<Result<Vec<_>, Error>>()?;
        sudoku.clue(sudoku.label_at("quadruple", cells[0]), [Cardinality::new(cells.clone(), quotas)]);
        let text = self.digits.iter().map(u32::to_string).collect::<Vec<_>>().join(" ");
        let block = [Step::new(0, 0), Step::RIGHT, Step::DOWN, Step::new(1, 1)];
        if cells.len() == block.len() && sudoku.grid().neighbours(cells[0], &block).eq(cells.iter().copied()) {
            sudoku.explain("quadruple", "The digits in a circle all appear in the four cells round it.");
            sudoku.draw(move |picture| picture.corner(cells[0], &text));
        } else {
            let name = sudoku.next_set("required digits", "The cells that are shaded alike include the listed digits.");
            sudoku.tint(cells, Colour::Yellow, &name);
            sudoku.draw(move |picture| picture.caption(format_args!("{}: {text}", capitalised(&name))));
        }
        Ok(())
    }
}

rule! {
    /// Each of `cells` holds the same digit as the cell at the same place in `copy`.
    Clones = "clone" { cells: Vec<String>, copy: Vec<String> }
}

impl Clones {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let cells = sudoku.cells("cells", &self.cells)?;
        let copy = sudoku.cells("copy", &self.copy)?;
        if cells.len() != copy.len() {
            return Err(Error::input(format!("the copy needs {} cells, like the original", cells.len())).at_key("copy"));
        }
        let label = format!("{} and {}", sudoku.label_at("clones", cells[0]), sudoku.general.name(copy[0]));
        sudoku.equal_pairs(label, cells.iter().copied().zip(copy.iter().copied()).collect());
        let name =
            sudoku.next_set("clone", "Two shapes that are shaded alike hold the same digits in the same places.");
        let shift = |(&cell, &twin): (&Cell, &Cell)| {
            (sudoku.grid().contains(cell) && sudoku.grid().contains(twin)).then(|| sudoku.grid().offset(cell, twin))
        };
        // Only a copy that is neither turned nor flipped shows which cell goes with which.
        if cells.iter().zip(&copy).any(|pair| shift(pair) != shift((&cells[0], &copy[0]))) {
            let caption = format!("{}: {} = {}", capitalised(&name), sudoku.names(&cells), sudoku.names(&copy));
            sudoku.draw(move |picture| picture.caption(&caption));
        }
        sudoku.tint(cells, Colour::Teal, &name);
        sudoku.tint(copy, Colour::Teal, &name);
        Ok(())
    }
}

impl Builder {
    pub(super) fn equal_pairs(&mut self, label: String, pairs: Vec<(Cell, Cell)>) {
        let equal = self.relation(Pairwise::EQUAL);
        self.clue(label, pairs.iter().map(|&(a, b)| equal.between(a, b)));
    }
}

rule! {
    /// A digit in one of the circles says how many of them hold that digit.
    CountingCircles = "counting-circles" { cells: Vec<String> }
}

impl CountingCircles {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let cells = sudoku.cell_set(&self.cells)?;
        if cells.len() > Circles::MOST {
            return Err(Error::limit(format!("there are at most {} counting circles", Circles::MOST)).at_key("cells"));
        }
        let grid = sudoku.grid();
        let houses = &sudoku.houses;
        // The circles' places in the list, grouped by house. One that is in no such house is a group by itself.
        let partition = |house_of: &dyn Fn(Cell) -> Option<usize>| {
            let mut groups: IndexMap<Result<usize, u32>, Values> = IndexMap::new();
            for (&cell, place) in cells.iter().zip(0..) {
                let house = if grid.contains(cell) { house_of(cell) } else { None };
                *groups.entry(house.ok_or(place)).or_default() |= Values::only(place);
            }
            groups.into_values().collect()
        };
        let rows = partition(&|cell| houses.frame.is_latin.then_some(grid.position(cell).0));
        let columns = partition(&|cell| houses.frame.is_latin.then_some(grid.position(cell).1));
        let regions = partition(&|cell| houses.region_of(cell));
        let circles = Circles { cells: cells.clone(), partitions: vec![rows, columns, regions] };
        sudoku.clue(sudoku.label_at("counting circles", cells[0]), [circles]);
        sudoku.mention(&cells, "counting circles");
        sudoku.state("counting circles", "A digit in a ring says how many rings hold that digit.");
        sudoku.mark_each(cells, Mark::Ring);
        Ok(())
    }
}
