//! Rules about a set of cells, or about each of some cells.

use indexmap::IndexSet;

use super::{Builder, Link};
use crate::Error;
use crate::constraints::{AllDifferent, Cardinality, Sum};
use crate::definition::Registry;
use crate::engine::{Cell, from_fn};
use crate::grid::Step;
use crate::picture::{Colour, Fill, Mark};
use crate::plugins::sudoku::sheet::digit;

pub(super) fn register(registry: Registry) -> Registry {
    let cages = registry.with_rule::<KillerCage>().with_rule::<DigitalRootCage>().with_rule::<ExtraRegion>();
    let marked = cages.with_rule::<Odd>().with_rule::<Even>().with_rule::<Maximum>().with_rule::<Minimum>();
    let groups = marked.with_rule::<Quadruple>().with_rule::<Clones>();
    groups.with_rule::<RowIndexer>().with_rule::<ColumnIndexer>().with_rule::<BoxIndexer>()
}

impl Builder {
    pub(super) fn no_repeats(&mut self, label: String, cells: &[Cell]) {
        self.clue(label, [AllDifferent::new(cells.iter().copied())]);
    }

    /// Washes some cells with a colour, and lists them under the grid for want of one.
    fn tint(&mut self, cells: Vec<Cell>, colour: Colour, what: &str) {
        let names: Vec<String> = cells.iter().map(|&cell| self.grid().name(cell)).collect();
        let legend = format!("{what}: {}", names.join(" "));
        let caption = format!("{colour:?} cells: {}.", what.to_lowercase());
        self.draw(move |picture| {
            cells
                .iter()
                .fold(picture, |picture, &cell| picture.fill(cell, Fill::Tint(colour)))
                .legend(&legend)
                .caption(&caption)
        });
    }

    fn mark_each(&mut self, cells: Vec<Cell>, mark: Mark) {
        self.draw(move |picture| cells.iter().fold(picture, |picture, &cell| picture.mark(cell, mark)));
    }
}

rule! {
    /// No digit repeats in the cage, and the digits add up to `sum` if there is one.
    KillerCage = "killer-cage" { cells: Vec<String>, sum: Option<u32> }
}

impl KillerCage {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let cells = sudoku.cell_set(&self.cells)?;
        let text = self.sum.map(|sum| sum.to_string()).unwrap_or_default();
        if let Some(sum) = self.sum {
            let label = sudoku.label_at(&format!("{sum} cage"), cells[0]);
            sudoku.cage(label, &cells, sum);
        } else {
            sudoku.no_repeats(sudoku.label_at("cage", cells[0]), &cells);
        }
        sudoku.draw(move |picture| picture.cage(cells.clone(), &text));
        Ok(())
    }
}

impl Builder {
    fn cage(&mut self, label: String, cells: &[Cell], total: u32) {
        let sum = Sum::new(cells.iter().copied(), total.into());
        // Cells of one house differ already.
        if self.all_see(cells) {
            self.clue(label, [sum.assuming_distinct(|_, _| true)]);
        } else {
            self.clue(label, [sum.distinct()]);
        }
    }
}

rule! {
    /// No digit repeats in the cage, and the digital root of the digits' sum is `root`.
    DigitalRootCage = "digital-root-cage" { cells: Vec<String>, root: u32 }
}

impl DigitalRootCage {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let (cells, root) = (sudoku.cell_set(&self.cells)?, self.root);
        if !(1..=9).contains(&root) {
            return Err(Error::input("a digital root is from 1 to 9").at_key("root"));
        }
        let summed = cells.clone();
        let has_root = from_fn(cells.clone(), move |view| {
            let mut open = summed.iter().filter(|&&cell| view.value(cell).is_none());
            let (last, None) = (open.next().unwrap_or(&summed[0]), open.next()) else { return Ok(()) };
            let others: u32 = summed.iter().filter(|&cell| cell != last).map(|&cell| view.min(cell)).sum();
            view.retain(*last, |digit| (others + digit) % 9 == root % 9)
        });
        sudoku.clue(sudoku.label_at("digital root cage", cells[0]), [(AllDifferent::new(cells.clone()), has_root)]);
        sudoku.draw(move |picture| picture.cage(cells.clone(), format_args!("DR{root}")));
        Ok(())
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
        sudoku.tint(cells, Colour::Grey, "Extra region");
        Ok(())
    }
}

rule! {
    /// Each of the cells holds an odd digit.
    Odd = "odd" { cells: Vec<String> }
}

impl Odd {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        add_parity(sudoku, &self.cells, 1, "odd cell", Mark::Circle)
    }
}

rule! {
    /// Each of the cells holds an even digit.
    Even = "even" { cells: Vec<String> }
}

impl Even {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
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
                let less = sudoku.relation(Link::Less);
                let beats = |a, b| if greater { less.between(b, a) } else { less.between(a, b) };
                let (label, neighbours) = (sudoku.label_at(what, cell), sudoku.grid().neighbours(cell, &Step::SIDES));
                let (fellows, others): (Vec<Cell>, Vec<Cell>) = neighbours.partition(|other| cells.contains(other));
                sudoku.model_mut().clue(label, |model| {
                    others.into_iter().for_each(|other| _ = model.post(beats(cell, other)));
                    // Erasing the mark makes this an ordinary neighbour of the others.
                    fellows.into_iter().for_each(|fellow| _ = model.post(beats(fellow, cell)).once_erased());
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
            Ok((digit(number, sudoku.size() as usize).map_err(|error| error.at_key("digits"))?, times..=cells.len()))
        };
        let quotas = self.digits.iter().map(quota).collect::<Result<Vec<_>, Error>>()?;
        sudoku.clue(sudoku.label_at("quadruple", cells[0]), [Cardinality::new(cells.clone(), quotas)]);
        let text = self.digits.iter().map(u32::to_string).collect::<Vec<_>>().join(" ");
        let block = [Step::new(0, 0), Step::RIGHT, Step::DOWN, Step::new(1, 1)];
        if cells.len() == block.len() && sudoku.grid().neighbours(cells[0], &block).eq(cells.iter().copied()) {
            sudoku.draw(move |picture| picture.corner(cells[0], &text));
        } else {
            sudoku.tint(cells, Colour::Yellow, &format!("Quadruple {text}"));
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
        let (cells, copy) = (sudoku.cells("cells", &self.cells)?, sudoku.cells("copy", &self.copy)?);
        if cells.len() != copy.len() {
            return Err(Error::input(format!("the copy needs {} cells, like the original", cells.len())).at_key("copy"));
        }
        let label = format!("{} and {}", sudoku.label_at("clones", cells[0]), sudoku.grid().name(copy[0]));
        sudoku.equal_pairs(label, cells.iter().copied().zip(copy.iter().copied()).collect());
        sudoku.tint(cells, Colour::Teal, "Clone");
        sudoku.tint(copy, Colour::Teal, "Clone");
        Ok(())
    }
}

impl Builder {
    pub(super) fn equal_pairs(&mut self, label: String, pairs: Vec<(Cell, Cell)>) {
        let equal = self.relation(Link::EQUAL);
        self.clue(label, pairs.iter().map(|&(a, b)| equal.between(a, b)));
    }
}

rule! {
    /// Each of the cells says in which row of its column its own row's number goes.
    RowIndexer = "row-indexer" { cells: Vec<String> }
}

impl RowIndexer {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let column = |sudoku: &Builder, cell| Some(sudoku.grid().column(sudoku.grid().position(cell).1));
        add_indexers(sudoku, &self.cells, "row indexer", Colour::Green, column)
    }
}

rule! {
    /// Each of the cells says in which column of its row its own column's number goes, as in a 159 sudoku.
    ColumnIndexer = "column-indexer" { cells: Vec<String> }
}

impl ColumnIndexer {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let row = |sudoku: &Builder, cell| Some(sudoku.grid().row(sudoku.grid().position(cell).0));
        add_indexers(sudoku, &self.cells, "column indexer", Colour::Red, row)
    }
}

rule! {
    /// Each of the cells says where in its region the number of its own place goes.
    BoxIndexer = "box-indexer" { cells: Vec<String> }
}

impl BoxIndexer {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let region = |sudoku: &Builder, cell| sudoku.regions().find(|region| region.contains(&cell)).map(Vec::from);
        add_indexers(sudoku, &self.cells, "box indexer", Colour::Blue, region)
    }
}

/// Digit `v` in the `k`th cell of its house puts digit `k` in the `v`th, and in no other.
fn add_indexers(
    sudoku: &mut Builder,
    names: &[String],
    what: &str,
    colour: Colour,
    house_of: fn(&Builder, Cell) -> Option<Vec<Cell>>,
) -> Result<(), Error> {
    let cells = sudoku.cell_set(names)?;
    for (index, &cell) in cells.iter().enumerate() {
        let homeless = || Error::input("this cell is in no region").at_key(format_args!("cells[{index}]"));
        let house = house_of(sudoku, cell).ok_or_else(homeless)?;
        let place = house.iter().take_while(|&&other| other != cell).count() as u32 + 1;
        let indexer = from_fn(house.clone(), move |view| {
            let holders = house.iter().zip(1..).filter(|&(&other, _)| view.allows(other, place));
            view.keep(cell, holders.map(|(_, digit)| digit).collect())?;
            let pointed_at = view.candidates(cell);
            let mut others = house.iter().zip(1..).filter(|&(_, digit)| !pointed_at.contains(digit));
            others.try_for_each(|(&other, _)| view.remove(other, place))?;
            pointed_at.single().map_or(Ok(()), |digit| view.fix(house[digit as usize - 1], place))
        });
        sudoku.clue(sudoku.label_at(what, cell), [indexer]);
    }
    sudoku.tint(cells, colour, &super::capitalised(what));
    Ok(())
}
