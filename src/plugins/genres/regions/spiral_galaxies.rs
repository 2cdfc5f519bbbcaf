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
    const SETTER: Option<Setter> = Some(Setter::new(10, draft).up_to(20));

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

/// The cell across a dot. A dot's position is in half cells, so it is the sum of those of the two.
fn opposite(grid: &Grid, (rows, columns): (usize, usize), cell: Cell) -> Option<Cell> {
    let (row, column) = grid.position(cell);
    grid.cell(rows.checked_sub(row)?, columns.checked_sub(column)?)
}

/// Each cell that is still free starts a region, which grows by opposite pairs.
fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let grid = draft.grid();
    let spread = if draft.difficulty() > Some(Difficulty::Easy) { 24 } else { 9 };
    let mut is_free = vec![true; grid.area()];
    let mut dots = Vec::new();
    let mut singles = Vec::new();
    for start in draft.shuffled() {
        if !is_free[start.index()] {
            continue;
        }
        // The dot lies between the start and a cell that touches it, or in the start.
        let cores = grid.neighbours(start, &Step::KING).map(|far| corners(grid, start, far));
        let cores = cores.filter(|core| core.iter().all(|cell| is_free[cell.index()])).chain([[start; 4]]);
        let core = draft.choose(start, cores).unwrap_or([start; 4]);
        let [(row, column), (far_row, far_column)] = [core[0], core[3]].map(|cell| grid.position(cell));
        let dot = (row + far_row, column + far_column);
        let mut cells = Vec::from_iter(core.into_iter().filter(|cell| std::mem::take(&mut is_free[cell.index()])));
        let size = 4 + draft.roll(start, spread);
        while cells.len() < size {
            let beside = cells.iter().flat_map(|&cell| grid.neighbours(cell, &Step::SIDES));
            let pairs =
                beside.filter(|cell| is_free[cell.index()]).filter_map(|cell| Some([cell, opposite(grid, dot, cell)?]));
            let Some(pair) = draft.choose(start, pairs.filter(|pair| is_free[pair[1].index()])) else { break };
            pair.iter().for_each(|cell| is_free[cell.index()] = false);
            cells.extend(pair);
        }
        if cells.len() == 1 {
            singles.push(start);
        }
        dots.push(Cell::new(dot.0 * (2 * grid.width() - 1) + dot.1));
    }
    singles.into_iter().skip(1 + grid.area() / 7).for_each(|cell| draft.flaw(cell));
    draft.write("grid", |place| dots.contains(&place).then_some('o'));
    Ok(())
}

/// Those of the rectangle that has two cells at opposite corners, from the one to the other.
fn corners(grid: &Grid, from: Cell, to: Cell) -> [Cell; 4] {
    let offset = grid.offset(from, to);
    let along = |step| grid.step(from, step).unwrap_or(from);
    [from, along(Step::new(offset.down(), 0)), along(Step::new(0, offset.right())), to]
}

/// The cells that could be in a dot's region, each with the condition that it is. Opposite cells share theirs.
fn galaxy<'p>(puzzle: &'p Puzzle, dot: &Clue, under_dots: &HashSet<Cell>) -> Vec<(Cell, Condition<'p>)> {
    let grid = puzzle.grid();
    let mut galaxy: Vec<_> = dot.cells().iter().map(|&cell| (cell, Condition::from(true))).collect();
    let mut seen = HashSet::new();
    let mut next = 0;
    while let Some(&(from, _)) = galaxy.get(next) {
        for cell in grid.neighbours(from, &Step::SIDES) {
            let Some(twin) = opposite(grid, dot.position(), cell) else { continue };
            if !under_dots.contains(&cell) && seen.insert(cell) && !under_dots.contains(&twin) && seen.insert(twin) {
                let belongs = puzzle.unknown();
                galaxy.extend([(cell, belongs), (twin, belongs)]);
            }
        }
        next += 1;
    }
    galaxy
}
