//! No Three: black cells that are never evenly spaced.

use gridwright::rules::prelude::*;

pub struct NoThree;

impl Genre for NoThree {
    const NAME: &str = "no-three";
    const ABOUT: &str = "Shade cells, never side by side, so that white is connected, each dot is on one black cell, \
                         and no three successive black cells of a line are evenly spaced";
    const EXAMPLE: &str = include_str!("../../../../puzzles/no-three/example.toml");
    const IDS: &[&str] = &["nothree"];
    const KEYS: &[Key] = &[Key::DOTS];
    const SETTER: Option<Setter> = Some(Setter::new(8, draft).up_to(16).needing_trials());

    fn rules(puzzle: &Puzzle) {
        let black = puzzle.shading();
        puzzle.rule("black cells are apart and white is connected", black.sparse());
        puzzle.each_clue(|clue| black.among(clue.cells()).is(1));
        puzzle.each_line(|line| {
            let mut triples = Vec::new();
            for gap in 2..line.len().div_ceil(2) {
                for span in line.windows(2 * gap + 1) {
                    // The ends and the middle are black, and the rest is white.
                    triples.push(all(span.iter().enumerate().map(|(at, &cell)| black.at(cell).iff(at % gap == 0))));
                }
            }
            !any(triples)
        });
        puzzle.never_blank();
    }
}

fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let grid = draft.grid();
    let black = draft.fill(100)?;
    let width = 2 * grid.width() - 1;
    draft.offer("grid", |place| {
        let rows = place.index() / width / 2..=(place.index() / width).div_ceil(2);
        let columns = place.index() % width / 2..=(place.index() % width).div_ceil(2);
        let under = Vec::from_iter(rows.flat_map(|row| columns.clone().filter_map(move |it| grid.cell(row, it))));
        // A dot in a cell would give that away.
        (under.len() > 1 && under.iter().map(|&cell| black.value(cell)).sum::<usize>() == 1).then_some('o')
    });
    Ok(())
}
