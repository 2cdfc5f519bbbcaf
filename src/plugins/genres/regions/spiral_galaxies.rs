//! Spiral Galaxies: regions that turn about their dots.

use std::collections::HashSet;

use gridwright::rules::prelude::*;

pub struct SpiralGalaxies;

impl Genre for SpiralGalaxies {
    const NAME: &str = "spiral-galaxies";
    const ABOUT: &str =
        "Divide the grid into regions that each hold one dot, and are unchanged by a half turn about it";
    const EXAMPLE: &str = include_str!("../../../../puzzles/spiral-galaxies/example.toml");
    const IDS: &[&str] = &["tentaisho"];
    const KEYS: &[Key] = &[Key::DOTS, Key::HOLES];

    fn rules(puzzle: &Puzzle) {
        let grid = puzzle.grid();
        let walls = puzzle.walls();
        let under_dots: HashSet<Cell> = puzzle.clues().iter().flat_map(Clue::cells).copied().collect();
        let mut owners = vec![Vec::new(); grid.area()];
        puzzle.each_clue(|dot| {
            let galaxy = galaxy(puzzle, dot, &under_dots);
            for &(cell, belongs) in &galaxy {
                owners[cell.index()].push(belongs);
            }
            walls.region(galaxy).and(Condition::from(dot.cells().iter().all(|&cell| grid.contains(cell))))
        });
        let has_one = grid.cells().map(|cell| count(owners[cell.index()].iter().copied()).is(1));
        puzzle.rule("each cell belongs to one dot", all(has_one));
    }
}

/// The cells that could be in a dot's region, each with the condition that it is. Opposite cells share theirs.
fn galaxy<'p>(puzzle: &'p Puzzle, dot: &Clue, under_dots: &HashSet<Cell>) -> Vec<(Cell, Condition<'p>)> {
    let grid = puzzle.grid();
    // A dot's position is in half cells, so it is the sum of those of two opposite cells.
    let (rows, columns) = dot.position();
    let opposite = |cell| {
        let (row, column) = grid.position(cell);
        grid.cell(rows.checked_sub(row)?, columns.checked_sub(column)?)
    };
    let mut galaxy: Vec<_> = dot.cells().iter().map(|&cell| (cell, Condition::from(true))).collect();
    let mut seen = HashSet::new();
    let mut next = 0;
    while let Some(&(from, _)) = galaxy.get(next) {
        for cell in grid.neighbours(from, &Step::SIDES) {
            let Some(twin) = opposite(cell) else { continue };
            if !under_dots.contains(&cell) && seen.insert(cell) && !under_dots.contains(&twin) && seen.insert(twin) {
                let belongs = puzzle.unknown();
                galaxy.extend([(cell, belongs), (twin, belongs)]);
            }
        }
        next += 1;
    }
    galaxy
}
