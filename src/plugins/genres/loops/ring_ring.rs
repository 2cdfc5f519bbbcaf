//! Ring-ring: rectangles that cross.

use std::collections::HashMap;

use gridwright::rules::prelude::*;

use super::super::drafting::keep_to_symmetry;

pub struct RingRing;

impl Genre for RingRing {
    const NAME: &str = "ring-ring";
    const ABOUT: &str =
        "Draw rectangular loops through every cell but the blocks; they may cross, but share no step and no corner";
    const EXAMPLE: &str = include_str!("../../../../puzzles/ring-ring/example.toml");
    const IDS: &[&str] = &["ringring"];
    const KEYS: &[Key] = &[Key::BLOCKS.coded(Code::whole(read, write))];
    const SETTER: Option<Setter> = Some(Setter::new(7, draft).up_to(12).needing_trials());

    fn rules(puzzle: &Puzzle) {
        let grid = puzzle.grid();
        let lines = rectangles(puzzle);
        puzzle.rule("a rectangle visits every cell", lines.everywhere());
        let goes_on = TruthTable::new(|sides: [bool; 4]| sides.iter().filter(|&&is_drawn| is_drawn).count() % 2 == 0);
        let sides = |cell| Step::SIDES.map(|step| lines.at(cell, step));
        puzzle.implied("a rectangle has no end", all(grid.cells().map(|cell| goes_on.of(sides(cell)))));
        puzzle.implied("rectangles cross a border an even number of times", lines.cross_evenly());
        puzzle.never_blank();
    }
}

/// Lines that form rectangles, which share no step and no corner.
fn rectangles(puzzle: &Puzzle) -> LineLayer<'_> {
    let grid = puzzle.grid();
    let lines = puzzle.lines();
    let rings = puzzle.pieces(grid.cells().flat_map(|corner| rings_from(grid, corner)).map(|ring| (0, ring)));
    // The rectangles that use each line, by its two ends, and each corner, by its cell twice.
    let mut users: HashMap<[Cell; 2], Vec<_>> = HashMap::new();
    for (_, ring, is_chosen) in rings.iter() {
        for part in lines_and_corners(grid, ring) {
            users.entry(part).or_default().push(is_chosen);
        }
    }
    let mut used = |part| count(users.remove(&part).unwrap_or_default());
    puzzle.rule("each line is on one rectangle", all(lines.links().map(|(line, ends)| used(ends).is(line))));
    puzzle.rule("no two rectangles share a corner", all(grid.cells().map(|cell| used([cell; 2]).at_most(1))));
    lines
}

/// The blocks are the cells that some random rectangles miss.
fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let is_easy = draft.difficulty() == Some(Difficulty::Easy);
    let answer = draft.fill_by(if is_easy { 50 } else { 75 }, |puzzle| {
        keep_to_symmetry(draft, puzzle, !rectangles(puzzle).visited())
    })?;
    let missed = Vec::from_iter(draft.grid().cells().filter(|&cell| answer.lines(cell).is_empty()));
    missed.iter().skip(draft.grid().area() / if is_easy { 3 } else { 5 }).for_each(|&cell| draft.flaw(cell));
    draft.write("grid", |cell| missed.contains(&cell).then_some("#"));
    Ok(())
}

/// The outlines of the rectangles that have this top left corner.
fn rings_from(grid: &Grid, corner: Cell) -> impl Iterator<Item = Vec<Cell>> {
    let heights = 1..=grid.ray(corner, Step::DOWN).count();
    let widths = 1..=grid.ray(corner, Step::RIGHT).count();
    let sizes = heights.flat_map(move |height| widths.clone().map(move |width| (height, width)));
    sizes.filter_map(move |(height, width)| outline(grid, corner, height, width))
}

/// The cells round a rectangle whose sides have so many steps, unless a block is in the way.
fn outline(grid: &Grid, corner: Cell, height: usize, width: usize) -> Option<Vec<Cell>> {
    let mut cells = Vec::new();
    let mut here = corner;
    for (step, length) in [(Step::RIGHT, width), (Step::DOWN, height), (Step::LEFT, width), (Step::UP, height)] {
        for _ in 0..length {
            here = grid.step(here, step)?;
            cells.push(here);
        }
    }
    Some(cells)
}

/// The ends of each line of a rectangle, whose cells are in reading order, and each of its corners twice.
fn lines_and_corners(grid: &Grid, ring: &[Cell]) -> Vec<[Cell; 2]> {
    let (top, left) = grid.position(ring[0]);
    let (bottom, right) = grid.position(ring[ring.len() - 1]);
    let cell = |row: usize, column: usize| Cell::new(row * grid.width() + column);
    let mut parts = Vec::new();
    for row in [top, bottom] {
        parts.extend((left..right).map(|column| [cell(row, column), cell(row, column + 1)]));
    }
    for column in [left, right] {
        parts.extend((top..bottom).map(|row| [cell(row, column), cell(row + 1, column)]));
        parts.extend([[cell(top, column); 2], [cell(bottom, column); 2]]);
    }
    parts
}

/// A digit skips so many cells and then makes a block, and `.` skips 36.
fn read(body: &mut Body<'_>, grid: &Grid) -> Result<Vec<String>, Error> {
    let mut items = Vec::new();
    while items.len() < grid.area()
        && let Some(next) = body.peek()
    {
        let skipped = if next == '.' { body.take().map(|_| 36) } else { body.digits(1, 36) };
        items.resize(items.len() + skipped.ok_or_else(|| body.damage())?, ".".to_owned());
        if next != '.' {
            items.push("#".to_owned());
        }
    }
    Ok(items)
}

fn write(items: &[String], _: &Grid) -> Option<String> {
    let gaps = items.split_inclusive(|item| item == "#").map(|run| run.iter().filter(|item| *item == ".").count());
    gaps.map(|gap| Some(format!("{}{}", ".".repeat(gap / 36), Code::digit(gap % 36)?))).collect()
}
