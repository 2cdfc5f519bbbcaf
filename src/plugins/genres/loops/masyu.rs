//! Masyu: a loop through black and white pearls.

use gridwright::rules::prelude::*;

pub struct Masyu;

impl Genre for Masyu {
    const NAME: &str = "masyu";
    const ABOUT: &str = "Draw one loop through every circle. It goes straight through white and turns just before or \
                         after; it turns on black and goes straight through the cells on both sides";
    const EXAMPLE: &str = include_str!("../../../../puzzles/masyu/example.toml");
    const IDS: &[&str] = &["masyu", "mashu", "pearl"];
    const KEYS: &[Key] = &[Key::CIRCLES, Key::flag("full", 'f', "The loop visits every cell.")];
    const SETTER: Option<Setter> = Some(Setter::new(10, draft).needing_trials());
    const PATTERNS: &[Pattern] = PATTERNS;

    fn rules(puzzle: &Puzzle) {
        let lines = puzzle.lines();
        puzzle.rule("the lines form one loop", lines.single_loop());
        puzzle.each_clue(|clue| suits(lines, clue.cell(), clue.sign()));
        if puzzle.flag("full") {
            super::visit_every_cell(puzzle, lines);
        }
        puzzle.never_blank();
    }
}

/// That the lines at a cell are as a circle there would have them.
fn suits<'p>(lines: LineLayer<'p>, cell: Cell, circle: &str) -> Condition<'p> {
    let at = |step| lines.at(cell, step);
    let onward = |step| lines.onward(cell, step);
    let passes = |step: Step| at(step).iff(at(-step)) & !all([at(step), onward(step), onward(-step)]);
    match circle {
        "o" => passes(Step::UP) & passes(Step::LEFT) & lines.visits(cell),
        _ => lines.turns(cell) & all(Step::SIDES.map(|step| at(step).implies(onward(step)))),
    }
}

const PATTERNS: &[Pattern] = &[
    Pattern::drawn(
        "white on the rim",
        "- / o",
        "r2c0-r2c1=1 r2c1-r2c2=1",
        "The line goes straight through a white circle, so on the rim it runs along the rim.",
    ),
    Pattern::drawn(
        "two whites on the rim",
        "- - / o o",
        "r2c0-r3c0=1 r2c3-r3c3=1",
        "The line runs through both white circles. Each needs a turn beside it, so it turns inwards at both ends.",
    ),
    Pattern::drawn(
        "black on the rim",
        "- / x",
        "r2c1-r3c1=1 r3c1-r4c1=1",
        "The line turns on a black circle, so on the rim one arm leads inwards, for two steps.",
    ),
    Pattern::drawn(
        "black near the rim",
        "- / . / x",
        "r3c1-r4c1=1 r4c1-r5c1=1",
        "Each arm of a black circle is two steps long. There is no room for one towards the rim, so it leads the \
         other way.",
    ),
    Pattern::drawn(
        "adjacent blacks",
        "x x",
        "r1c2-r1c3=1 r1c3-r1c4=1",
        "An arm of one black circle cannot go straight on through another, so their arms lead away from each \
         other.",
    ),
    Pattern::drawn(
        "three whites in a row",
        "o o o",
        "r0c1-r1c1=1 r1c1-r2c1=1 r0c2-r1c2=1 r1c2-r2c2=1 r0c3-r1c3=1 r1c3-r2c3=1",
        "A line along all three would leave the middle one with no turn beside it. So each is crossed the other \
         way.",
    ),
    Pattern::drawn(
        "black facing two whites",
        ". . x . o o",
        "r1c1-r1c2=1 r1c2-r1c3=1",
        "An arm towards the white circles would run on through both, and leave the nearer one with no turn beside \
         it.",
    ),
    Pattern::drawn(
        "black between two whites",
        "o . o / . x .",
        "r2c2-r3c2=1 r3c2-r4c2=1",
        "An arm between the white circles would make both run beside it, straight into the cells that the other \
         arm needs.",
    ),
    Pattern::explaining(
        "through a white",
        "white circle",
        "the line goes straight through it, and turns just before or after",
    ),
    Pattern::explaining(
        "round a black",
        "black circle",
        "the line turns on it, and each arm runs straight for two steps",
    ),
    Pattern::citing("no branch or dead end", "one loop", "neither branches"),
    Pattern::citing("no early loop", "one loop", "would close"),
];

/// A loop that is drawn at random has few places for a circle, so the circles are placed first.
fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let answer = draft.fill_by(60, |puzzle| {
        let circles = puzzle.symbols(&[("o", "white", None), ("x", "black", None)]);
        let lines = puzzle.lines();
        puzzle.rule("the lines form one loop", lines.single_loop());
        puzzle.each_cell("a circle suits the loop", |cell| {
            circles.is(cell, 1).implies(suits(lines, cell, "o")) & circles.is(cell, 2).implies(suits(lines, cell, "x"))
        });
    })?;
    draft.offer("grid", |cell| {
        let goes_on = |step: Step| draft.grid().step(cell, step).is_some_and(|next| answer.has_line(next, step));
        match answer.lines(cell)[..] {
            [a, b] if a == -b => (!goes_on(a) || !goes_on(b)).then_some('o'),
            [a, b] => (goes_on(a) && goes_on(b)).then_some('x'),
            _ => None,
        }
    });
    Ok(())
}
