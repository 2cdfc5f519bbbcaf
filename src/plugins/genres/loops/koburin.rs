//! Koburin: Yajilin with clues that count their neighbours.

use gridwright::rules::prelude::*;

use super::yajilin::{OUTSIDE, loop_or_black};

const DIAGONAL: Key = Key::flag("diagonal", 'm', "A number counts all eight cells round it.");

pub struct Koburin;

impl Genre for Koburin {
    const NAME: &str = "koburin";
    const ABOUT: &str = "Every cell with no clue is black or on one loop, and black cells are never side by side; a \
                         number counts its black neighbours";
    const EXAMPLE: &str = include_str!("../../../../puzzles/koburin/example.toml");
    const IDS: &[&str] = &["koburin"];
    const KEYS: &[Key] = &[Key::TO_FOUR.blocks().look(Look::Plain), DIAGONAL, OUTSIDE, Key::idle_flag('b')];
    const SETTER: Option<Setter> = Some(Setter::plain(8).blocks(14).filled(30).needing_trials());

    fn rules(puzzle: &Puzzle) {
        let black = loop_or_black(puzzle);
        let counted = if puzzle.flag("diagonal") { Area::touching } else { Area::around };
        puzzle.each_clue(|clue| counted(black, clue.cell()).matches(clue));
    }
}
