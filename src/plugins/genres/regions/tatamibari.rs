//! Tatamibari: rectangles of given proportions.

use gridwright::rules::prelude::*;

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
