//! Kurodoko: black cells that block the view.

use gridwright::rules::prelude::*;

pub struct Kurodoko;

impl Genre for Kurodoko {
    const NAME: &str = "kurodoko";
    const ABOUT: &str = "Shade cells, never side by side, so that white is connected; a number is white, and counts \
                         the white cells that it sees, with itself";
    const EXAMPLE: &str = include_str!("../../../../puzzles/kurodoko/example.toml");
    const IDS: &[&str] = &["kurodoko"];
    const KEYS: &[Key] = &[Key::SIZES.look(Look::Circled)];
    const SETTER: Option<Setter> = Some(Setter::new(11, draft).symmetric());

    fn rules(puzzle: &Puzzle) {
        let black = puzzle.shading();
        (!black).settle_clues();
        puzzle.rule("black cells are apart and white is connected", black.sparse());
        puzzle.each_clue(|clue| (!black).seen_from(clue.cell()).matches(clue));
        puzzle.never_blank();
    }
}

fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    draft.offer("grid", |cell| draft.has_clue(cell, 42).then_some("?"));
    draft.fill(30).map(drop)
}
