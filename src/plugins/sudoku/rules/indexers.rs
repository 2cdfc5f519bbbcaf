//! Digits that say where another digit is.

use super::Builder;
use crate::Error;
use crate::definition::Registry;
use crate::engine::{Cell, Constraint, Values, from_fn};
use crate::picture::{Colour, Mark, Stroke};

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .with_rule::<RowIndexer>()
        .with_rule::<ColumnIndexer>()
        .with_rule::<BoxIndexer>()
        .with_rule::<ValueIndexer>()
}

rule! {
    /// Each of the cells says in which row of its column its own row's number goes.
    RowIndexer = "row-indexer" { cells: Vec<String> }
}

impl RowIndexer {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let column = |sudoku: &Builder, cell| Some(sudoku.grid().column(sudoku.grid().position(cell).1));
        sudoku.explain("row indexer", "A digit X shaded so, in row R, puts the digit R in row X of its column.");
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
        sudoku.explain("column indexer", "A digit X shaded so, in column C, puts the digit C in column X of its row.");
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
        sudoku
            .explain("box indexer", "A digit X shaded so, in the Nth cell of its region, puts the digit N in the Xth.");
        add_indexers(sudoku, &self.cells, "box indexer", Colour::Blue, region)
    }
}

/// Digit `v` in the `k`th cell of its house puts digit `k` in the `v`th.
fn add_indexers(
    sudoku: &mut Builder,
    names: &[String],
    what: &str,
    colour: Colour,
    house_of: fn(&Builder, Cell) -> Option<Vec<Cell>>,
) -> Result<(), Error> {
    let cells = sudoku.grid_cells("cells", names).and_then(|_| sudoku.cell_set(names))?;
    for (index, &cell) in cells.iter().enumerate() {
        let homeless = || Error::input("this cell is in no region").at_key(format_args!("cells[{index}]"));
        let house = house_of(sudoku, cell).ok_or_else(homeless)?;
        let place = house.iter().take_while(|&&other| other != cell).count() as u32 + 1;
        sudoku.clue(sudoku.label_at(what, cell), [sudoku.pointer(cell, house, place)]);
    }
    sudoku.tint(cells, colour, what);
    Ok(())
}

impl Builder {
    /// `cell`, which is one of `line`, holds a place of the line at which `digit` stands. Places count from 1.
    pub(super) fn pointer(&self, cell: Cell, line: Vec<Cell>, digit: u32) -> Box<dyn Constraint> {
        let stands_once = self.all_see(&line);
        from_fn(line.clone(), move |view| {
            let holders = line.iter().zip(1..).filter(|&(&other, _)| view.allows(other, digit));
            view.keep(cell, holders.map(|(_, place)| place).collect())?;
            let pointed_at = view.candidates(cell);
            let mut others = line.iter().zip(1..).filter(|&(_, place)| stands_once && !pointed_at.contains(place));
            others.try_for_each(|(&other, _)| view.remove(other, digit))?;
            pointed_at.single().map_or(Ok(()), |place| view.fix(line[place as usize - 1], digit))
        })
    }
}

rule! {
    /// If the second cell holds k, the kth cell after it equals the first.
    ValueIndexer = "value-indexer" { cells: Vec<String> }
}

impl ValueIndexer {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let line = sudoku.line("value indexer", &self.cells, 3, Stroke::Plain(Colour::Red))?;
        sudoku.explain(
            "value indexer",
            "If the outlined square holds X, the Xth cell after it on the line equals the circle.",
        );
        let value = line.cells[0];
        let index = line.cells[1];
        let rest = line.cells[2..].to_vec();
        let element = from_fn(line.cells, move |view| {
            // The places that could be pointed at, and the digits that they share with the first cell.
            let mut places = Values::NONE;
            let mut digits = Values::NONE;
            for (&cell, place) in rest.iter().zip(1..Values::LIMIT).filter(|&(_, place)| view.allows(index, place)) {
                let shared = view.candidates(cell) & view.candidates(value);
                if !shared.is_empty() {
                    places |= Values::only(place);
                    digits |= shared;
                }
            }
            view.keep(index, places)?;
            view.keep(value, digits)?;
            places.single().map_or(Ok(()), |place| view.keep(rest[place as usize - 1], digits))
        });
        sudoku.clue(line.label, [element]);
        sudoku.draw(move |picture| picture.mark(value, Mark::Ring).mark(index, Mark::Tile));
        Ok(())
    }
}
