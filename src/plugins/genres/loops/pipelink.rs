//! Pipelink: one pipe that may cross itself.

use gridwright::rules::prelude::*;

const PIPES: Key = Key::NUMBERS.forms(&["+", "|", "-", "ne", "nw", "sw", "se", "?"]).look(Look::Grey).coded(CODE);
const CODE: Code = Code::characters('h').naming(&[
    ("a", "+"),
    ("b", "|"),
    ("c", "-"),
    ("d", "ne"),
    ("e", "nw"),
    ("f", "sw"),
    ("g", "se"),
]);

pub struct Pipelink;

impl Genre for Pipelink {
    const NAME: &str = "pipelink";
    const ABOUT: &str = "Draw one loop through every cell. It may cross itself, going straight on, and a grey cell has \
                         just the lines that are given";
    const EXAMPLE: &str = include_str!("../../../../puzzles/pipelink/example.toml");
    const IDS: &[&str] = &["pipelink"];
    const KEYS: &[Key] = &[PIPES];
    const SETTER: Option<Setter> = Some(Setter::new(10, draft).up_to(16).symmetric());

    fn rules(puzzle: &Puzzle) {
        let lines = puzzle.lines();
        puzzle.rule("the lines form one loop", lines.crossing_loop());
        puzzle.rule("the loop visits every cell", lines.everywhere());
        for clue in puzzle.clues().iter().filter(|clue| clue.sign() != "?") {
            let ways = clue.sign().replace('+', "|-").replace('|', "ns").replace('-', "we");
            for (step, way) in Step::SIDES.into_iter().zip("nwes".chars()) {
                lines.give(clue.cell(), step, ways.contains(way));
            }
        }
    }
}

fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let answer = draft.fill(60)?;
    draft.offer("grid", |cell| match Step::SIDES.map(|step| answer.has_line(cell, step)) {
        [true, true, true, true] => Some("+"),
        [true, true, ..] => Some("nw"),
        [true, _, true, _] => Some("ne"),
        [true, ..] => Some("|"),
        [_, true, true, _] => Some("-"),
        [_, true, ..] => Some("sw"),
        _ => Some("se"),
    });
    Ok(())
}
