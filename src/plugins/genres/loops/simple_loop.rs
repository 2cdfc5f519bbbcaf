//! Simple Loop: one loop through every free cell.

use gridwright::rules::prelude::*;

use super::super::drafting::{keep_to_symmetry, one_loop};

pub struct SimpleLoop;

impl Genre for SimpleLoop {
    const NAME: &str = "simple-loop";
    const ABOUT: &str = "Draw one loop that visits every cell but the blocks";
    const EXAMPLE: &str = include_str!("../../../../puzzles/simple-loop/example.toml");
    const IDS: &[&str] = &["simpleloop"];
    const KEYS: &[Key] = &[Key::BLOCKS];
    const SETTER: Option<Setter> = Some(Setter::new(10, draft).up_to(20).needing_trials());

    fn rules(puzzle: &Puzzle) {
        let lines = puzzle.lines();
        puzzle.rule("the lines form one loop", lines.single_loop());
        super::visit_every_cell(puzzle, lines);
    }
}

/// The blocks are the cells that a random loop misses.
fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let answer = draft.fill_by(75, |puzzle| keep_to_symmetry(draft, puzzle, !one_loop(puzzle).visited()))?;
    draft.write("grid", |cell| answer.lines(cell).is_empty().then_some("#"));
    Ok(())
}
