//! Sashigane: regions shaped like a carpenter's square.

use gridwright::rules::prelude::*;

pub struct Sashigane;

impl Genre for Sashigane {
    const NAME: &str = "sashigane";
    const ABOUT: &str = "Divide the grid into L shapes one cell wide. A circle is on a bend, with its number as \
                         the size; an arrow is on an end, and points to the bend";
    const IDS: &[&str] = &["sashigane"];
    const KEYS: &[Key] = &[Key::SIZES.forms(&["0", ">", "*"]).look(Look::Circled).coded(Code::items('k', read, write))];

    fn rules(puzzle: &Puzzle) {
        let (grid, walls) = (puzzle.grid(), puzzle.walls());
        let clue_at = |cell| puzzle.clue_at(cell).filter(|clue| clue.sign() != "*");
        // The arms that could leave a bend one way: they stop at a clue, which must be an arrow that points back.
        let arms = |bend, step: Step| {
            let free = grid.ray(bend, step).take_while(|&cell| clue_at(cell).is_none()).count();
            let has_end = grid.ray(bend, step).nth(free).and_then(clue_at).is_some_and(|it| it.arrow() == Some(-step));
            (1..=free + usize::from(has_end)).map(move |length| Vec::from_iter(grid.ray(bend, step).take(length)))
        };
        let shapes = |bend| {
            let upright = arms(bend, Step::UP).chain(arms(bend, Step::DOWN));
            let level = move || arms(bend, Step::LEFT).chain(arms(bend, Step::RIGHT));
            let both = upright.flat_map(move |a| level().map(move |b| [&a[..], &[bend], &b].concat()));
            both.filter(move |cells| clue_at(bend).and_then(Clue::number).is_none_or(|size| size == cells.len()))
        };
        let bends = grid.cells().filter(|&cell| clue_at(cell).is_none_or(|clue| clue.arrow().is_none()));
        let regions = puzzle.pieces(bends.flat_map(shapes).map(|cells| (0, cells)));
        puzzle.rule("each region is an L that suits its clues", regions.divide(walls));
    }
}

const SIGNS: [(char, &str); 6] = [('g', "^"), ('h', "v"), ('i', "<"), ('j', ">"), ('%', "*"), ('@', "*")];

fn read(body: &mut Body<'_>) -> Option<String> {
    match SIGNS.iter().find(|sign| body.peek() == Some(sign.0)) {
        Some(sign) => body.take().map(|_| sign.1.to_owned()),
        None => Code::read_number(body),
    }
}

fn write(item: &str) -> Option<String> {
    SIGNS.iter().find(|sign| sign.1 == item).map(|sign| sign.0.to_string()).or_else(|| Code::write_number(item))
}
