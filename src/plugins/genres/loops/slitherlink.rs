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
    const SETTER: Option<Setter> = Some(Setter::plain(10).filled(65).symmetric());
    const PATTERNS: &[Pattern] = PATTERNS;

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

const PATTERNS: &[Pattern] = &[
    Pattern::drawn(
        "0 beside a 3",
        "0 3",
        "r0c2-r1c2=1 r1c2-r2c2=1 r1c2-r1c3=1 r0c1-r0c2=1 r2c1-r2c2=1 r1c1-r1c2=0",
        "A 3 beside a 0 has its other three sides, and the line must turn away from the 0 at both ends.",
    ),
    Pattern::drawn(
        "3 in a corner",
        ". - / - 3",
        "r1c2-r2c2=1 r2c1-r2c2=1",
        "The two sides at a corner go together, and a 3 cannot do without both.",
    ),
    Pattern::drawn(
        "1 in a corner",
        ". - / - 1",
        "r1c2-r2c2=0 r2c1-r2c2=0",
        "The two sides at a corner go together, and a 1 cannot have both.",
    ),
    Pattern::drawn(
        "2 in a corner",
        ". - / - 2",
        "r1c3-r2c3=1 r3c1-r3c2=1",
        "A 2 in a corner has both its outer sides or both its inner ones. Either way, the line leaves along the \
         rim.",
    ),
    Pattern::drawn(
        "adjacent 3s",
        "3 3",
        "r1c0-r1c1=1 r1c1-r1c2=1 r1c2-r1c3=1 r0c1-r0c2=0 r2c1-r2c2=0",
        "The line must wind through two 3s that are side by side in an S, one way round or the other.",
    ),
    Pattern::drawn(
        "diagonal 3s",
        "3 . / . 3",
        "r0c1-r1c1=1 r1c0-r1c1=1 r2c2-r3c2=1 r2c2-r2c3=1",
        "If either 3 had both sides at the corner that they share, the other could have only two. So each needs \
         its far sides.",
    ),
    Pattern::drawn(
        "0 at the corner of a 3",
        "0 . / . 3",
        "r1c2-r2c2=1 r2c1-r2c2=1",
        "At the corner that it shares with a 0, the two sides of a 3 go together, and it cannot do without both.",
    ),
    Pattern::drawn(
        "1 and 3 on the rim",
        "- - / 1 3",
        "r1c2-r2c2=1 r2c0-r2c1=0 r2c1-r3c1=0",
        "A line must reach the rim between the 3 and the 1, and it goes on along a side of the 1, which then has \
         no other.",
    ),
    Pattern::drawn(
        "two 1s on the rim",
        "- - / 1 1",
        "r2c1-r2c2=0",
        "A line between two 1s would have to go on along the rim, and give one of them a second side.",
    ),
    Pattern::citing("no branch or dead end", "the loop", "neither branches"),
    Pattern::citing("no early loop", "the loop", "would close"),
    Pattern::citing("inside and outside", "inside and outside", ""),
];
