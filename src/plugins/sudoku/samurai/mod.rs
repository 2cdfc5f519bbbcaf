//! Samurai: five sudoku that share their corner boxes.

mod text;

use super::techniques::{Overlapping, Site};
use crate::rules::prelude::*;
pub(super) use text::SamuraiText;

const SIDE: usize = 21;
const BOX: usize = 3;

const SITES: [Site; 5] = [
    Site { name: "the top left sudoku", row: 0, column: 0 },
    Site { name: "the top right sudoku", row: 0, column: 12 },
    Site { name: "the middle sudoku", row: 6, column: 6 },
    Site { name: "the bottom left sudoku", row: 12, column: 0 },
    Site { name: "the bottom right sudoku", row: 12, column: 12 },
];

pub(crate) struct Samurai;

impl Genre for Samurai {
    const NAME: &str = "samurai";
    const ABOUT: &str =
        "Fill five sudoku that share their corner boxes. In each, every row, column and box has 1 to 9 once";
    const EXAMPLE: &str = include_str!("../../../../puzzles/samurai/example.toml");
    const KEYS: &[Key] = &[Key::SIZES
        .named("grid", "The givens, in 21 rows of 21, with `#` outside the five sudoku.")
        .between(1, 9)
        .forms(&["0", "#"])
        .look(Look::Given)
        .holes()];
    const SETTER: Option<Setter> = Some(Setter::new(SIDE, draft).symmetric());

    fn rules(puzzle: &Puzzle) {
        if let Err(error) = check_shape(puzzle) {
            return puzzle.refuse(error.at_key("grid"));
        }
        let digits = puzzle.numbers(1..=9);
        digits.give_clues();
        for Site { name, row, column } in SITES {
            for line in 0..9 {
                let across = cells(row + line, column, 1, 9);
                puzzle.require(format!("row {} of {name}", row + line + 1), digits.distinct(&across));
                let down = cells(row, column + line, 9, 1);
                puzzle.require(format!("column {} of {name}", column + line + 1), digits.distinct(&down));
            }
        }
        for row in (0..SIDE).step_by(BOX) {
            for column in (0..SIDE).step_by(BOX).filter(|&column| is_inside(row, column)) {
                let name = format!("the box at r{}c{}", row + 1, column + 1);
                puzzle.require(name, digits.distinct(&cells(row, column, BOX, BOX)));
            }
        }
        puzzle.draw(|picture| _ = picture.boxes(BOX, BOX));
        puzzle
            .coach(|standing, is_worded, limits| Box::new(Overlapping::new(&SITES, SIDE, standing, is_worded, limits)));
    }
}

fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let grid = draft.grid();
    let is_hole = |cell| !is_inside(grid.position(cell).0, grid.position(cell).1);
    draft.write("grid", |cell| is_hole(cell).then_some('#'));
    let digits = draft.fill(100)?;
    draft.offer("grid", |cell| (!is_hole(cell)).then(|| digits.value(cell)));
    Ok(())
}

fn is_inside(row: usize, column: usize) -> bool {
    SITES.iter().any(|site| site.own_cell(row, column).is_some())
}

fn cells(top: usize, left: usize, height: usize, width: usize) -> Vec<Cell> {
    (top..top + height).flat_map(|row| (left..left + width).map(move |column| Cell::new(row * SIDE + column))).collect()
}

fn check_shape(puzzle: &Puzzle) -> Result<(), Error> {
    let frame = puzzle.frame();
    if (frame.height(), frame.width()) != (SIDE, SIDE) {
        return Err(Error::input(format!(
            "this is {} by {}, and a Samurai is 21 by 21",
            frame.height(),
            frame.width()
        )));
    }
    for cell in frame.cells() {
        let (row, column) = frame.position(cell);
        let problem = match (is_inside(row, column), puzzle.grid().contains(cell)) {
            (true, false) => "is in one of the five sudoku, so it cannot be `#`",
            (false, true) => "is outside the five sudoku, so write `#` there",
            _ => continue,
        };
        return Err(Error::input(format!("{} {problem}", frame.name(cell))).at_line(row + 1));
    }
    Ok(())
}
