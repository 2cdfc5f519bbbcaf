//! Double Choco: regions that are half grey and half white.

use gridwright::rules::prelude::*;

const GREY: Key = Key::NUMBERS
    .named("grey", "The grey cells, as `g`.")
    .forms(&["g"])
    .look(Look::Grey)
    .coded(Code::MASK.naming(&[("#", "g")]));

pub struct DoubleChoco;

impl Genre for DoubleChoco {
    const NAME: &str = "double-choco";
    const ABOUT: &str = "Divide the grid into regions that are each one grey part and one white part of the same \
                         shape; a number is the size of its part";
    const EXAMPLE: &str = include_str!("../../../../puzzles/double-choco/example.toml");
    const IDS: &[&str] = &["dbchoco"];
    const KEYS: &[Key] = &[GREY, Key::SIZES];
    const SETTER: Option<Setter> = Some(Setter::new(8, draft).up_to(12).needing_trials());

    fn rules(puzzle: &Puzzle) {
        let walls = puzzle.walls();
        let is_grey = |cell| puzzle.clues_of("grey").binary_search_by_key(&cell, Clue::cell).is_ok();
        puzzle.rule("a region is a grey part and a white part of one shape", walls.equal_halves(is_grey));
        puzzle.each_number(|clue, size| {
            let part = walls.part_size(clue.cell(), size, move |cell| is_grey(cell) == is_grey(clue.cell()));
            part.and(walls.region_size(clue.cell(), 2 * size))
        });
    }
}

/// A domino has two halves, and regions are joined for as long as they still do.
fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let grid = draft.grid();
    let regions = draft.rooms_from(&draft.dominoes(), &[4, 6, 6, 8], |region| !halves(grid, region).is_empty());
    let mut is_grey = vec![false; grid.area()];
    let mut sizes = vec![0; grid.area()];
    for region in &regions {
        let half = draft.choose(region[0], halves(grid, region));
        for cell in half.ok_or_else(|| Error::input("the board needs an even number of cells"))? {
            is_grey[cell.index()] = true;
        }
        region.iter().for_each(|cell| sizes[cell.index()] = region.len() / 2);
    }
    draft.write("grey", |cell| is_grey[cell.index()].then_some("g"));
    draft.offer("grid", |cell| Some(sizes[cell.index()]));
    Ok(())
}

/// Each connected part of a small region that has the same shape as the rest.
fn halves(grid: &Grid, region: &[Cell]) -> Vec<Vec<Cell>> {
    let shape = |cells: &[Cell]| Some(Shape::new(cells.iter().map(|&cell| grid.position(cell))).ok()?.standard());
    let is_connected = |cells: &[Cell]| grid.reach(cells[0], |cell| cells.contains(&cell)).len() == cells.len();
    let mut halves = Vec::new();
    for chosen in (1..1_usize << (region.len() - 1)).filter(|chosen| 2 * chosen.count_ones() as usize == region.len()) {
        let part = |bit| Vec::from_iter((0..region.len()).filter(|at| chosen >> at & 1 == bit).map(|at| region[at]));
        let parts = [0, 1].map(part);
        if parts.iter().all(|part| is_connected(part)) && shape(&parts[0]) == shape(&parts[1]) {
            halves.extend(parts);
        }
    }
    halves
}
