//! Nurimisaki: a white maze whose dead ends are marked.

use gridwright::rules::prelude::*;

pub struct Nurimisaki;

impl Genre for Nurimisaki {
    const NAME: &str = "nurimisaki";
    const ABOUT: &str = "Shade cells so that white is connected, no 2x2 is of one colour, and the circles are just the \
                         white dead ends; a number is the length of the white run from it";
    const EXAMPLE: &str = include_str!("../../../../puzzles/nurimisaki/example.toml");
    const IDS: &[&str] = &["nurimisaki"];
    const KEYS: &[Key] = &[Key::SIZES.look(Look::Circled)];
    const SETTER: Option<Setter> = Some(Setter::new(8, draft).up_to(16).needing_trials());

    fn rules(puzzle: &Puzzle) {
        let white = winding_white(puzzle);
        let plain = puzzle.grid().cells().filter(|&cell| puzzle.clue_at(cell).is_none());
        puzzle.rule("only a circle is a dead end", all(plain.map(|cell| !white.at(cell) | !white.around(cell).is(1))));
        puzzle.each_clue(|clue| white.around(clue.cell()).is(1) & white.seen_from(clue.cell()).matches(clue));
        puzzle.never_blank();
    }
}

/// The rules that need no clue.
fn winding_white(puzzle: &Puzzle) -> Area<'_> {
    let white = !puzzle.shading();
    white.settle_clues();
    puzzle.rule("white is connected", white.connected());
    puzzle.rule("no 2x2 is of one colour", white.no_pool() & (!white).no_pool());
    white
}

fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let grid = draft.grid();
    let black = draft.fill_by(45, |puzzle| _ = winding_white(puzzle))?;
    let run = |cell| {
        let lengths = Step::SIDES.map(|step| grid.ray(cell, step).take_while(|&it| black.value(it) == 0).count());
        let is_dead_end = black.value(cell) == 0 && lengths.iter().filter(|&&length| length > 0).count() == 1;
        is_dead_end.then(|| 1 + lengths.iter().sum::<usize>())
    };
    draft.write("grid", |cell| run(cell).map(|_| '?'));
    draft.offer("grid", run);
    Ok(())
}
