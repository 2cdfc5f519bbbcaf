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
    const SETTER: Option<Setter> = Some(Setter::new(10, draft));

    fn rules(puzzle: &Puzzle) {
        let lines = puzzle.lines();
        puzzle.rule("the lines form one loop", lines.single_loop());
        puzzle.each_clue(|clue| {
            let at = |step| lines.at(clue.cell(), step);
            let onward = |step| lines.onward(clue.cell(), step);
            let passes = |step: Step| at(step).iff(at(-step)) & !all([at(step), onward(step), onward(-step)]);
            match clue.sign() {
                "o" => passes(Step::UP) & passes(Step::LEFT) & lines.visits(clue.cell()),
                _ => lines.turns(clue.cell()) & all(Step::SIDES.map(|step| at(step).implies(onward(step)))),
            }
        });
        if puzzle.flag("full") {
            super::visit_every_cell(puzzle, lines);
        }
        puzzle.never_blank();
    }
}

fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    draft.write("grid", |_| None::<char>);
    let grid = draft.grid();
    let answer = draft.fill(55)?;
    draft.offer("grid", |cell| {
        let ways = Vec::from_iter(Step::SIDES.into_iter().filter(|&step| answer.has_line(cell, step)));
        let goes_on = |step: Step| grid.step(cell, step).is_some_and(|next| answer.has_line(next, step));
        match ways[..] {
            [a, b] if a == -b => (!goes_on(a) || !goes_on(b)).then_some('o'),
            [a, b] => (goes_on(a) && goes_on(b)).then_some('x'),
            _ => None,
        }
    });
    Ok(())
}
