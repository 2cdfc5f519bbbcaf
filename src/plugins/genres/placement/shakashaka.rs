//! Shakashaka: black triangles that leave white rectangles.

use gridwright::rules::prelude::*;

use super::super::drafting::keep_to_symmetry;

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
    const SETTER: Option<Setter> = Some(Setter::new(10, draft).up_to(20).needing_trials());

    fn rules(puzzle: &Puzzle) {
        let halves = white_rectangles(puzzle, &HALVES);
        let triangles = !halves.holding(0);
        puzzle.each_clue(|clue| triangles.around(clue.cell()).matches(clue));
        puzzle.never_blank();
    }
}

/// A layer of symbols whose names list their black sides, and in which each white area is a rectangle.
fn white_rectangles<'p>(puzzle: &'p Puzzle, symbols: &[(&str, &str, Option<Mark>)]) -> ValueLayer<'p> {
    let halves = puzzle.symbols(symbols);
    // For each side, the cells that are white along it.
    let [top, left, right, bottom] = ['n', 'w', 'e', 's']
        .map(|side| puzzle.area(|cell| halves.is_any(cell, |half| half == 0 || !symbols[half - 1].0.contains(side))));
    // An area is a rectangle if its angle at every point is right, straight or full.
    let is_square = TruthTable::new(|ring| ring_runs(ring).all(|eighths| matches!(eighths, 2 | 4 | 8)));
    let angles = puzzle.frame().points().map(|[a, b, c, d]| {
        let ring = [(a, bottom), (a, right), (b, left), (b, bottom), (d, top), (d, left), (c, right), (c, top)];
        is_square.of(ring.map(|(cell, white)| cell.map(|cell| white.at(cell)).into()))
    });
    puzzle.rule("each white area is a rectangle", all(angles));
    halves
}

/// The blocks come from filling the board with one more symbol, which is black all round.
fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let grid = draft.grid();
    let symbols = [&HALVES[..], &[("nwes", "black", None)]].concat();
    let answer = draft.fill_by(90, |puzzle| {
        keep_to_symmetry(draft, puzzle, white_rectangles(puzzle, &symbols).holding(symbols.len()))
    })?;
    let is_block = |cell| answer.value(cell) == symbols.len();
    let is_triangle = |&cell: &Cell| answer.value(cell) > 0 && !is_block(cell);
    draft.write("grid", |cell| is_block(cell).then_some("#"));
    draft.offer("grid", |cell| is_block(cell).then(|| grid.neighbours(cell, &Step::SIDES).filter(is_triangle).count()));
    Ok(())
}
