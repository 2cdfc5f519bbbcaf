//! Yajisan-Kazusan: arrows that are true or struck out.

use gridwright::rules::prelude::*;

use super::super::drafting::inward_arrow;

pub struct YajisanKazusan;

impl Genre for YajisanKazusan {
    const NAME: &str = "yajisan-kazusan";
    const ABOUT: &str = "Shade cells, never side by side, so that white is connected; a white clue counts the black \
                         cells that it points at, and a black one says nothing";
    const EXAMPLE: &str = include_str!("../../../../puzzles/yajisan-kazusan/example.toml");
    const IDS: &[&str] = &["yajikazu"];
    const KEYS: &[Key] = &[Key::ARROWS.forms(&["0>", "0"])];
    const SETTER: Option<Setter> = Some(Setter::new(7, draft).up_to(14).needing_trials());

    fn rules(puzzle: &Puzzle) {
        let black = puzzle.shading();
        puzzle.rule("black cells are apart and white is connected", black.sparse());
        puzzle.each_clue(|clue| {
            let is_true = clue.arrow().map_or(true.into(), |step| black.along(clue.cell(), step).matches(clue));
            black.at(clue.cell()) | is_true
        });
        puzzle.never_blank();
    }
}

/// A clue in a black cell is false.
fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let black = draft.fill(50)?;
    draft.offer("grid", |cell| {
        let (step, arrow) = inward_arrow(draft, cell);
        let truth: usize = draft.grid().ray(cell, step).map(|next| black.value(next)).sum();
        let possible = 0..=draft.grid().ray(cell, step).count().div_ceil(2) + 1;
        let number = draft.choose(cell, possible.filter(|&number| (number == truth) == (black.value(cell) == 0)))?;
        Some(format!("{number}{arrow}"))
    });
    Ok(())
}
