//! Yajisan-Kazusan: arrows that are true or struck out.

use gridwright::rules::prelude::*;

pub struct YajisanKazusan;

impl Genre for YajisanKazusan {
    const NAME: &str = "yajisan-kazusan";
    const ABOUT: &str = "Shade cells, never side by side, so that white is connected; a white clue counts the black \
                         cells that it points at, and a black one says nothing";
    const EXAMPLE: &str = include_str!("../../../../puzzles/yajisan-kazusan/example.toml");
    const IDS: &[&str] = &["yajikazu"];
    const KEYS: &[Key] = &[Key::ARROWS.forms(&["0>", "0"])];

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
