//! Cave: one white cave, with all the rock joined to the rim.

use gridwright::rules::prelude::*;

pub struct Cave;

impl Genre for Cave {
    const NAME: &str = "cave";
    const ABOUT: &str = "Shade cells so that white is connected and each black group reaches the rim; a number is \
                         white, and counts the white cells that it sees, with itself";
    const EXAMPLE: &str = include_str!("../../../../puzzles/cave/example.toml");
    const IDS: &[&str] = &["cave", "bag"];
    const KEYS: &[Key] = &[Key::SIZES];
    const SETTER: Option<Setter> = Some(Setter::plain(8).filled(45).symmetric().needing_trials());

    fn rules(puzzle: &Puzzle) {
        let grid = puzzle.grid();
        let rock = puzzle.shading();
        (!rock).settle_clues();
        puzzle.rule("the cave is connected", (!rock).connected());
        let rim = puzzle.area(|cell| grid.neighbours(cell, &Step::SIDES).count() < 4);
        puzzle.rule("all the rock reaches the rim", rock.each_group_meets(rim));
        puzzle.implied("no 2x2 is chequered", rock.no_chequers());
        puzzle.each_clue(|clue| (!rock).seen_from(clue.cell()).matches(clue));
        puzzle.never_blank();
    }
}
