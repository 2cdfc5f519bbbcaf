//! Yajilin: a loop round scattered black cells.

use gridwright::rules::prelude::*;

use super::super::drafting::inward_arrow;

pub(super) const OUTSIDE: Key = Key::flag("outside", 'o', "The black cells lie outside the loop.");

pub struct Yajilin;

impl Genre for Yajilin {
    const NAME: &str = "yajilin";
    const ABOUT: &str = "Shade some cells, never side by side, and draw one loop through all the others that have no \
                         clue. A clue counts the shaded cells that its arrow points at";
    const EXAMPLE: &str = include_str!("../../../../puzzles/yajilin/example.toml");
    const IDS: &[&str] = &["yajilin", "yajirin"];
    const KEYS: &[Key] = &[Key::ARROWS.blocks().look(Look::Plain), OUTSIDE, Key::idle_flag('b')];
    const SETTER: Option<Setter> = Some(Setter::new(8, draft).needing_trials());

    fn rules(puzzle: &Puzzle) {
        let black = loop_or_black(puzzle);
        puzzle.each_clue(|clue| clue.arrow().map_or(true.into(), |step| black.along(clue.cell(), step).matches(clue)));
    }
}

fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    draft.write("grid", |cell| {
        let (_, arrow) = inward_arrow(draft, cell);
        draft.has_clue(cell, 13).then(|| format!("?{arrow}"))
    });
    draft.fill(60).map(drop)
}

/// The rules that do not depend on the clues. It returns the black cells.
pub(super) fn loop_or_black(puzzle: &Puzzle) -> Area<'_> {
    let black = puzzle.shading();
    let lines = puzzle.lines();
    let cells = puzzle.grid().cells();
    puzzle.rule("the lines form one loop", lines.single_loop());
    let is_one_or_other = |cell| black.at(cell).iff(!lines.visits(cell));
    puzzle.rule("a cell is black or on the loop", all(cells.clone().map(is_one_or_other)));
    puzzle.rule("black cells are apart", black.apart(&Step::SIDES));
    if puzzle.flag("outside") {
        puzzle.rule("black cells lie outside the loop", !any(cells.map(|cell| black.at(cell) & lines.encloses(cell))));
    }
    black
}
