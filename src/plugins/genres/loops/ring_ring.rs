//! Ring-ring: rectangles that cross.

use std::collections::HashMap;

use gridwright::rules::prelude::*;

pub struct RingRing;

impl Genre for RingRing {
    const NAME: &str = "ring-ring";
    const ABOUT: &str =
        "Draw rectangular loops through every cell but the blocks; they may cross, but share no step and no corner";
    const EXAMPLE: &str = include_str!("../../../../puzzles/ring-ring/example.toml");
    const IDS: &[&str] = &["ringring"];
    const KEYS: &[Key] = &[Key::BLOCKS.coded(Code::whole(read, write))];

    fn rules(puzzle: &Puzzle) {
        let grid = puzzle.grid();
        let lines = puzzle.lines();
        let rings = puzzle.pieces(grid.cells().flat_map(|corner| rings_from(grid, corner)).map(|ring| (0, ring)));
        let mut users: HashMap<[Cell; 2], Vec<_>> = HashMap::new();
        for (_, ring, is_chosen) in rings.iter() {
            let [(top, left), (bottom, right)] = [ring[0], ring[ring.len() - 1]].map(|cell| grid.position(cell));
            let level =
                [top, bottom].into_iter().flat_map(|row| (left..right).map(move |at| [(row, at), (row, at + 1)]));
            let upright = [left, right]
                .into_iter()
                .flat_map(|column| (top..bottom).map(move |at| [(at, column), (at + 1, column)]));
            let corners = [(top, left), (top, right), (bottom, left), (bottom, right)].map(|corner| [corner; 2]);
            for part in level.chain(upright).chain(corners) {
                users
                    .entry(part.map(|(row, column)| Cell::new(row * grid.width() + column)))
                    .or_default()
                    .push(is_chosen);
            }
        }
        let mut used = |part| count(users.remove(&part).unwrap_or_default());
        puzzle.rule("each line is on one rectangle", all(lines.links().map(|(line, ends)| used(ends).is(line))));
        puzzle.rule("no two rectangles share a corner", all(grid.cells().map(|cell| used([cell; 2]).at_most(1))));
        puzzle.rule("a rectangle visits every cell", lines.everywhere());
        let goes_on = TruthTable::new(|sides: [bool; 4]| sides.iter().filter(|&&is_drawn| is_drawn).count() % 2 == 0);
        let sides = |cell| Step::SIDES.map(|step| lines.at(cell, step));
        puzzle.implied("a rectangle has no end", all(grid.cells().map(|cell| goes_on.of(sides(cell)))));
        puzzle.implied("rectangles cross a border an even number of times", lines.cross_evenly());
        puzzle.never_blank();
    }
}

/// The outlines of the rectangles that have this top left corner.
fn rings_from(grid: &Grid, corner: Cell) -> impl Iterator<Item = Vec<Cell>> {
    let sizes = (1..=grid.ray(corner, Step::DOWN).count())
        .flat_map(move |height| (1..=grid.ray(corner, Step::RIGHT).count()).map(move |width| (height, width)));
    sizes.filter_map(move |(height, width)| {
        let sides = [(Step::RIGHT, width), (Step::DOWN, height), (Step::LEFT, width), (Step::UP, height)];
        let mut here = corner;
        sides
            .into_iter()
            .flat_map(|(step, length)| vec![step; length])
            .map(|step| grid.step(here, step).inspect(|&next| here = next))
            .collect()
    })
}

/// A digit skips so many cells and then makes a block, and `.` skips 36.
fn read(body: &mut Body<'_>, grid: &Grid) -> Result<Vec<String>, Error> {
    let mut items = Vec::new();
    while let Some(next) = body.peek().filter(|_| items.len() < grid.area()) {
        let skipped = if next == '.' { body.take().map(|_| 36) } else { body.digits(1, 36) };
        items.resize(items.len() + skipped.ok_or_else(|| body.damage())?, ".".to_owned());
        items.extend((next != '.').then(|| "#".to_owned()));
    }
    Ok(items)
}

fn write(items: &[String], _: &Grid) -> Option<String> {
    let gaps = items.split_inclusive(|item| item == "#").map(|run| run.iter().filter(|item| *item == ".").count());
    gaps.map(|gap| Some(format!("{}{}", ".".repeat(gap / 36), Code::digit(gap % 36)?))).collect()
}
