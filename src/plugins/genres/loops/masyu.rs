//! Masyu: a loop through black and white pearls.

use gridwright::rules::prelude::*;

pub struct Masyu;

impl Genre for Masyu {
    const NAME: &str = "masyu";
    const ABOUT: &str = "Draw one loop through every circle. It goes straight through white and turns just before \
                         or after; it turns on black and goes straight through the cells on both sides";
    const EXAMPLE: &str = include_str!("../../../../puzzles/masyu/example.toml");
    const IDS: &[&str] = &["masyu", "mashu", "pearl"];
    const KEYS: &[Key] = &[Key::CIRCLES, Key::flag("full", 'f', "The loop visits every cell.")];

    fn rules(puzzle: &Puzzle) {
        let lines = puzzle.lines();
        puzzle.rule("the lines form one loop", lines.single_loop());
        puzzle.each_clue(|clue| {
            let (at, onward) = (|step| lines.at(clue.cell(), step), |step| lines.onward(clue.cell(), step));
            let passes = |step: Step| at(step).iff(at(-step)) & !all([at(step), onward(step), onward(-step)]);
            match clue.sign() {
                "o" => passes(Step::UP) & passes(Step::LEFT) & lines.visits(clue.cell()),
                _ => lines.turns(clue.cell()) & all(Step::SIDES.map(|step| at(step).implies(onward(step)))),
            }
        });
        if puzzle.flag("full") {
            puzzle.rule("the loop visits every cell", lines.everywhere());
        }
        puzzle.never_blank();
    }
}
