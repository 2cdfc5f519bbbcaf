//! Tatamibari: rectangles of given proportions.

use std::cmp::Ordering;

use gridwright::rules::prelude::*;

use super::super::drafting::clue_rectangles;

pub struct Tatamibari;

impl Genre for Tatamibari {
    const NAME: &str = "tatamibari";
    const ABOUT: &str = "Divide the grid into rectangles that each hold one sign: + square, | higher than wide, - \
                         wider than high; four never meet at a point";
    const EXAMPLE: &str = include_str!("../../../../puzzles/tatamibari/example.toml");
    const IDS: &[&str] = &["tatamibari"];
    const KEYS: &[Key] = &[Key::NUMBERS
        .forms(&["|", "-", "+", "?"])
        .marks(&[("|", Mark::Upright), ("-", Mark::Level), ("+", Mark::Plus)])
        .coded(Code::characters('g').naming(&[("1", "|"), ("2", "-"), ("3", "+")]))];
    const SETTER: Option<Setter> = Some(Setter::new(10, draft).up_to(20).needing_trials());

    fn rules(puzzle: &Puzzle) {
        let walls = puzzle.walls();
        let rectangles = puzzle.rectangles(|clue, height, width| match clue.sign() {
            "|" => height > width,
            "-" => height < width,
            sign => height == width || sign == "?",
        });
        puzzle.rule("each region is a rectangle with one sign, its shape", puzzle.pieces(rectangles).divide(walls));
        puzzle.rule("four regions never meet", walls.no_crossroads());
    }
}

fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let grid = draft.grid();
    let rectangles = clue_rectangles(draft, &[2, 3, 4, 4, 6, 9], |_, cells| {
        let span = grid.offset(cells[0], cells[cells.len() - 1]);
        match span.down().cmp(&span.right()) {
            Ordering::Greater => '|',
            Ordering::Less => '-',
            Ordering::Equal => '+',
        }
    });
    // Four meet where one ends and another starts, corner to corner.
    for last in rectangles.iter().map(|cells| cells[cells.len() - 1]) {
        if rectangles.iter().any(|cells| grid.step(last, Step::new(1, 1)) == Some(cells[0])) {
            draft.flaw(last);
        }
    }
    Ok(())
}
