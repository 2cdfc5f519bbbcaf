//! Light Up (Akari): bulbs that light every white cell and never each other.

use gridwright::rules::prelude::*;

pub struct LightUp;

impl Genre for LightUp {
    const NAME: &str = "light-up";
    const ABOUT: &str = "Put bulbs in white cells so that all are lit. A bulb lights its row and column as far as a \
                         black cell, and never another bulb; a number counts the bulbs beside it";
    const EXAMPLE: &str = include_str!("../../../../puzzles/light-up/seven.toml");
    const IDS: &[&str] = &["akari", "lightup", "bijutsukan"];
    const KEYS: &[Key] = &[Key::TO_FOUR.forms(&["0", "#"]).blocks().coded(Code::TO_FOUR.naming(&[("?", "#")]))];
    const SETTER: Option<Setter> = Some(Setter::new(10, draft));

    fn rules(puzzle: &Puzzle) {
        let grid = puzzle.grid();
        let bulbs = puzzle.objects("a bulb", Mark::Ring);
        let mut lights = vec![Condition::from(false); grid.area()];
        let mut apart = Vec::new();
        for stretch in grid.stretches(Step::RIGHT).chain(grid.stretches(Step::DOWN)) {
            let has_bulb = any(stretch.iter().map(|&cell| bulbs.at(cell)));
            // Written out for each of its cells, a long stretch would cost the square of its length.
            let has_bulb = if stretch.len() > 8 { has_bulb.shared() } else { has_bulb };
            for cell in stretch.iter() {
                lights[cell.index()] = lights[cell.index()] | has_bulb;
            }
            apart.push(bulbs.among(&stretch).at_most(1));
        }
        puzzle.require("a line of sight", all(apart));
        for (row, number) in grid.rows().zip(1..) {
            puzzle.require(format!("the light on row {number}"), all(row.iter().map(|cell| lights[cell.index()])));
        }
        puzzle.each_clue(|clue| bulbs.around(clue.cell()).matches(clue));
    }
}

fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    draft.write("grid", |cell| draft.is_picked(cell, 22).then_some("#"));
    draft.offer("grid", |cell| draft.is_picked(cell, 22).then_some("?"));
    draft.fill(40).map(drop)
}
