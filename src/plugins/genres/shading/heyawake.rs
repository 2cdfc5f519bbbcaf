//! Heyawake: rooms with scattered black cells.

use gridwright::rules::prelude::*;

pub struct Heyawake;

impl Genre for Heyawake {
    const NAME: &str = "heyawake";
    const ABOUT: &str = "Shade cells, never side by side, so that white is connected and no straight white run crosses \
                         two borders; a number counts the black cells in its room";
    const EXAMPLE: &str = include_str!("../../../../puzzles/heyawake/example.toml");
    const IDS: &[&str] = &["heyawake", "heyawacky"];
    const KEYS: &[Key] = &[Key::ROOMS, Key::ROOM_NUMBERS];
    const SETTER: Option<Setter> =
        Some(Setter::plain(8).rectangles(&[4, 6, 6, 9]).filled(65).up_to(20).needing_trials());

    fn rules(puzzle: &Puzzle) {
        heyawake(puzzle, puzzle.shading());
    }
}

pub(super) fn heyawake<'p>(puzzle: &'p Puzzle, black: Area<'p>) {
    puzzle.rule("black cells are apart and white is connected", black.sparse());
    let runs = puzzle.rooms().borders().iter().filter_map(|&(a, b)| across_room(puzzle, a, b));
    puzzle.rule("no white run crosses two borders", !any(runs.map(|run| (!black).all_of(&run))));
    puzzle.each_clue(|clue| black.among(clue.cells()).matches(clue));
    puzzle.never_blank();
}

/// The cells from `a` straight on across its border with `b`, as far as the first beyond the next border.
fn across_room(puzzle: &Puzzle, a: Cell, b: Cell) -> Option<Vec<Cell>> {
    let line: Vec<Cell> = [a].into_iter().chain(puzzle.grid().ray(a, puzzle.grid().offset(a, b))).collect();
    let inside = line[1..].windows(2).position(|pair| puzzle.rooms().are_parted(pair[0], pair[1]))?;
    Some(line[..inside + 3].to_vec())
}
