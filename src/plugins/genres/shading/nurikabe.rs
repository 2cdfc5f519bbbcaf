//! Nurikabe: numbered islands in a black sea.

use gridwright::rules::prelude::*;

pub struct Nurikabe;

impl Genre for Nurikabe {
    const NAME: &str = "nurikabe";
    const ABOUT: &str = "Shade a sea that is all in one piece and has no 2x2 block. Each white island holds one \
                         number, which counts its cells";
    const EXAMPLE: &str = include_str!("../../../../puzzles/nurikabe/example.toml");
    const IDS: &[&str] = &["nurikabe"];
    const KEYS: &[Key] = &[Key::SIZES];
    const SETTER: Option<Setter> = Some(Setter::new(8, draft).up_to(20));

    fn rules(puzzle: &Puzzle) {
        let sea = sea(puzzle);
        puzzle.rule("an island has one number, its size", (!sea).islands());
    }
}

fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let grid = draft.grid();
    let sea = draft.fill_by(45, |puzzle| _ = sea(puzzle))?;
    let island = |cell| grid.reach(cell, |next| sea.value(next) == 0);
    // An island's number goes in its cell with the highest roll.
    let rolls: Vec<usize> = grid.cells().map(|cell| draft.roll(cell, 1 << 16)).collect();
    draft.write("grid", |cell| {
        if sea.value(cell) != 0 {
            return None;
        }
        let island = island(cell);
        let numbered = island.iter().max_by_key(|&&member| (rolls[member.index()], member));
        (numbered == Some(&cell)).then_some(island.len())
    });
    let ones = grid.cells().filter(|&cell| sea.value(cell) == 0 && island(cell).len() == 1);
    for cell in ones.skip(1 + grid.area() / 32) {
        draft.flaw(cell);
    }
    Ok(())
}

/// The rules that need no clue.
fn sea(puzzle: &Puzzle) -> Area<'_> {
    let sea = puzzle.shading();
    (!sea).settle_clues();
    puzzle.rule("the sea is connected", sea.connected());
    puzzle.rule("the sea has no 2x2 pool", sea.no_pool());
    sea
}
