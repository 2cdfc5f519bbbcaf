//! Slitherlink: one loop along the cells' sides.

use gridwright::rules::prelude::*;

pub struct Slitherlink;

impl Genre for Slitherlink {
    const NAME: &str = "slitherlink";
    const ABOUT: &str = "Draw one loop along the cells' sides that never branches or crosses itself. A number counts \
                         its cell's sides on the loop";
    const EXAMPLE: &str = include_str!("../../../../puzzles/slitherlink/six.toml");
    const IDS: &[&str] = &["slither", "slitherlink"];
    const KEYS: &[Key] = &[Key::TO_FOUR, Key::flag("full", 'f', "The loop visits every point.")];
    const LONGEST_SIDE: usize = 65_536;
    const SETTER: Option<Setter> = Some(Setter::new(10, draft));

    fn rules(puzzle: &Puzzle) {
        let (_, walls) = puzzle.outline();
        puzzle.require("the loop", walls.single_loop());
        puzzle.each_clue(|clue| walls.around(clue.cell()).matches(clue));
        if puzzle.flag("full") {
            let corners =
                puzzle.grid().cells().flat_map(|cell| Step::DIAGONALS.map(|corner| walls.at_corner(cell, corner)));
            puzzle.rule("the loop visits every point", all(corners.map(any)));
            let points = (puzzle.grid().height() + 1) * (puzzle.grid().width() + 1);
            puzzle.implied("a loop has an even number of points", Condition::from(points.is_multiple_of(2)));
        }
    }
}

fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    draft.offer("grid", |_| Some("?"));
    draft.fill(55).map(drop)
}
