//! Fillomino: regions that are as large as their numbers.

use gridwright::rules::prelude::*;

pub struct Fillomino;

impl Genre for Fillomino {
    const NAME: &str = "fillomino";
    const ABOUT: &str = "Number every cell so that each connected group of equal numbers has that size";
    const EXAMPLE: &str = include_str!("../../../../puzzles/fillomino/example.toml");
    const IDS: &[&str] = &["fillomino"];
    const KEYS: &[Key] = &[Key::SIZES, Key::BORDERS, Key::flag("small", 't', "No number is greater than 3.")];
    const SETTER: Option<Setter> = Some(Setter::new(10, draft).up_to(20).symmetric());

    fn rules(puzzle: &Puzzle) {
        let (sizes, walls) = puzzle.region_sizes();
        let regions = walls.regions().sized_by(sizes).unlisted_sizes_differ();
        puzzle.rule("a number is the size of its region", regions);
        let is_alike =
            |a, b| any(sizes.values().filter(|&size| size > 0).map(|size| sizes.is(a, size) & sizes.is(b, size)));
        let pairs = puzzle.grid().pairs(&Step::SIDES).map(|(a, b)| walls.between(a, b) & is_alike(a, b));
        puzzle.rule("equal neighbours are in one region", !any(pairs));
        puzzle.each_number(|clue, size| {
            if !sizes.values().any(|value| value == size) {
                return walls.region_size(clue.cell(), size);
            }
            sizes.give_clue(clue);
            Condition::from(true).into()
        });
        for &(a, b) in puzzle.borders().iter() {
            puzzle.settle(walls.between(a, b));
        }
        if puzzle.flag("small") {
            for cell in puzzle.grid().cells() {
                sizes.allow(cell, 1..=3);
            }
        }
    }
}

/// Neighbouring regions of one size are joined, until there are none.
fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let grid = draft.grid();
    let (aims, largest): (&[usize], _) =
        if draft.option("small").is_some() { (&[1, 2, 3], 3) } else { (&[1, 2, 2, 3, 3, 4, 5, 6], 9) };
    let mut regions = draft.rooms(aims, |_| true);
    let mut sizes = vec![0; grid.area()];
    loop {
        for region in &regions {
            region.iter().for_each(|cell| sizes[cell.index()] = region.len());
        }
        let joined = grid.joined(grid.pairs(&Step::SIDES).filter(|&(a, b)| sizes[a.index()] == sizes[b.index()]));
        if joined.len() == regions.len() {
            break;
        }
        regions = joined;
    }
    grid.cells().filter(|cell| sizes[cell.index()] > largest).for_each(|cell| draft.flaw(cell));
    draft.offer("grid", |cell| Some(sizes[cell.index()]));
    Ok(())
}
