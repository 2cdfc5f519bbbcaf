//! Nurikabe: numbered islands in a black sea.

use std::ops::RangeInclusive;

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
    const PATTERNS: &[Pattern] = PATTERNS;

    fn rules(puzzle: &Puzzle) {
        let sea = sea(puzzle);
        puzzle.rule("an island has one number, its size", (!sea).islands());
    }
}

const PATTERNS: &[Pattern] = &[
    Pattern::drawn(
        "island of one",
        "1",
        "r0c1=# r1c0=# r1c2=# r2c1=#",
        "An island of 1 is complete, so the sea is all round it.",
    ),
    Pattern::drawn(
        "clues a cell apart",
        "? . ?",
        "r1c2=#",
        "A white cell between two numbers would join their islands.",
    ),
    Pattern::drawn(
        "diagonal clues",
        "? . / . ?",
        "r1c2=# r2c1=#",
        "A white cell beside both numbers would join their islands.",
    ),
    Pattern::citing("sea escape", "the sea is connected", ""),
    Pattern::citing("no pool", "2x2 pool", ""),
    Pattern::citing("out of reach", "one number", "reach"),
    Pattern::citing("out of reach", "one number + clue", "reach"),
    Pattern::citing("finished island", "clue", "settled"),
    Pattern::citing("island growth", "clue", ""),
];

fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let area = draft.grid().area();
    let islands = draft.fill_by(45, |puzzle| _ = sea(puzzle))?.groups(0);
    let owners = draft.one_in_each(&islands);
    draft.write("grid", |cell| Some(islands[owners[cell.index()]?].len()));
    let of_size = |sizes: RangeInclusive<usize>| islands.iter().filter(move |island| sizes.contains(&island.len()));
    of_size(1..=1).skip(1 + area / 32).for_each(|island| draft.flaw(island[0]));
    let lacking = (area / 32).saturating_sub(of_size(4..=area).count());
    of_size(1..=3).take(lacking).for_each(|island| draft.flaw(island[0]));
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
