//! Kurochute: each number hits one black cell at its distance.

use gridwright::rules::prelude::*;

pub struct Kurochute;

impl Genre for Kurochute {
    const NAME: &str = "kurochute";
    const ABOUT: &str = "Shade cells, never side by side, so that white is connected; a number is white, and just one \
                         cell at that distance in its row or column is black";
    const EXAMPLE: &str = include_str!("../../../../puzzles/kurochute/example.toml");
    const IDS: &[&str] = &["kurochute"];
    const KEYS: &[Key] = &[Key::SIZES];
    const SETTER: Option<Setter> = Some(Setter::plain(8).filled(35).needing_trials());

    fn rules(puzzle: &Puzzle) {
        let grid = puzzle.grid();
        let black = puzzle.shading();
        (!black).settle_clues();
        puzzle.rule("black cells are apart and white is connected", black.sparse());
        puzzle.each_number(|clue, distance| {
            let targets = Step::SIDES.into_iter().filter_map(|step| grid.ray(clue.cell(), step).nth(distance - 1));
            count(targets.map(|cell| black.at(cell))).is(1)
        });
        puzzle.never_blank();
    }
}
