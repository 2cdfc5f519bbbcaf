//! Balance Loop: circles that weigh the two arms of a loop.

use gridwright::rules::prelude::*;

const CIRCLES: Key = Key::SIZES.forms(&["o", "x", "o0", "x0"]).coded(Code::items('g', read, write));

pub struct BalanceLoop;

impl Genre for BalanceLoop {
    const NAME: &str = "balance-loop";
    const ABOUT: &str = "Draw one loop through every circle. Its two arms from there to the next turns are equal for \
                         white and unequal for black, and add up to any number";
    const EXAMPLE: &str = include_str!("../../../../puzzles/balance-loop/example.toml");
    const IDS: &[&str] = &["balance"];
    const KEYS: &[Key] = &[CIRCLES, Key::flag("full", 'f', "The loop visits every cell.")];
    const SETTER: Option<Setter> = Some(Setter::plain(8).needing_trials());

    fn rules(puzzle: &Puzzle) {
        let lines = puzzle.lines();
        puzzle.rule("the lines form one loop", lines.single_loop());
        puzzle.each_clue(|clue| {
            let cell = clue.cell();
            let arms = Step::SIDES.map(|step| (lines.at(cell, step), lines.run(cell, step)));
            let is_visited = lines.visits(cell);
            let mut weighed = Vec::new();
            for (later, &(has_second, second)) in arms.iter().enumerate() {
                for &(has_first, first) in &arms[..later] {
                    weighed.push((has_first & has_second).implies(first.is(second).iff(clue.sign() == "o")));
                }
            }
            is_visited & all(weighed) & arms.iter().map(|&(_, length)| length).sum::<Quantity<'_>>().matches(clue)
        });
        if puzzle.flag("full") {
            super::visit_every_cell(puzzle, lines);
        }
    }
}

/// A link has twice the number, and one more for black.
fn read(body: &mut Body<'_>) -> Option<String> {
    let value: usize = Code::read_number(body)?.parse().ok()?;
    let colour = ["o", "x"][value % 2];
    Some(if value < 2 { colour.to_owned() } else { format!("{colour}{}", value / 2) })
}

fn write(item: &str) -> Option<String> {
    Code::write_number(&(2 * item[1..].parse().unwrap_or(0) + usize::from(item.starts_with('x'))).to_string())
}
