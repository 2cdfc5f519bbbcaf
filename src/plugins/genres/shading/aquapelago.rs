//! Aquapelago: black cells that join at their corners.

use gridwright::rules::prelude::*;

pub struct Aquapelago;

impl Genre for Aquapelago {
    const NAME: &str = "aquapelago";
    const ABOUT: &str = "Shade the clues and more cells, never side by side, so that white is connected with no 2x2 \
                         pool; a number is the size of its diagonally joined black group";
    const EXAMPLE: &str = include_str!("../../../../puzzles/aquapelago/example.toml");
    const IDS: &[&str] = &["aquapelago"];
    const KEYS: &[Key] = &[Key::SIZES.look(Look::Black)];
    const SETTER: Option<Setter> = Some(Setter::plain(8).filled(30).needing_trials());

    fn rules(puzzle: &Puzzle) {
        let black = puzzle.shading();
        black.settle_clues();
        puzzle.rule("black cells are apart and white is connected", black.sparse());
        puzzle.rule("white has no 2x2 pool", (!black).no_pool());
        puzzle.each_number(|clue, size| black.group_size_by(clue.cell(), size, &Step::DIAGONALS));
    }
}
