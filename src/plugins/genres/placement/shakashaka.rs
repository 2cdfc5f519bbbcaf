//! Shakashaka: black triangles that leave white rectangles.

use gridwright::rules::prelude::*;

const HALVES: [(&str, &str, Option<Mark>); 4] = [
    ("nw", "black at the top left", Some(Mark::TopLeft)),
    ("ne", "black at the top right", Some(Mark::TopRight)),
    ("sw", "black at the bottom left", Some(Mark::BottomLeft)),
    ("se", "black at the bottom right", Some(Mark::BottomRight)),
];

pub struct Shakashaka;

impl Genre for Shakashaka {
    const NAME: &str = "shakashaka";
    const ABOUT: &str = "Blacken half of some cells so that each white area is a rectangle, upright or at 45 degrees; \
                         a number counts the triangles beside it";
    const EXAMPLE: &str = include_str!("../../../../puzzles/shakashaka/example.toml");
    const IDS: &[&str] = &["shakashaka"];
    const KEYS: &[Key] = &[Key::TO_FOUR.forms(&["0", "#"]).blocks().coded(Code::TO_FOUR.naming(&[("?", "#")]))];

    fn rules(puzzle: &Puzzle) {
        let halves = puzzle.symbols(&HALVES);
        // For each side, the cells that are white along it.
        let [top, left, right, bottom] = ['n', 'w', 'e', 's'].map(|side| {
            puzzle.area(|cell| halves.is_any(cell, |half| half == 0 || !HALVES[half - 1].0.contains(side)))
        });
        // An area is a rectangle if its angle at every point is right, straight or full.
        let is_square = TruthTable::new(|ring| ring_runs(ring).all(|eighths| matches!(eighths, 2 | 4 | 8)));
        let angles = puzzle.frame().points().map(|[a, b, c, d]| {
            let ring = [(a, bottom), (a, right), (b, left), (b, bottom), (d, top), (d, left), (c, right), (c, top)];
            is_square.of(ring.map(|(cell, white)| cell.map(|cell| white.at(cell)).into()))
        });
        puzzle.rule("each white area is a rectangle", all(angles));
        let triangles = !halves.holding(0);
        puzzle.each_clue(|clue| triangles.around(clue.cell()).matches(clue));
        puzzle.never_blank();
    }
}
