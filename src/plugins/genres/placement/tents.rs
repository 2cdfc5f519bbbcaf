//! Tents: a tent for every tree.

use gridwright::rules::prelude::*;

const TREES: Key =
    Key::NUMBERS
        .forms(&["T"])
        .blocks()
        .marks(&[("T", Mark::Tree)])
        .coded(Code::items('i', read, |_| Some("0".to_owned())));

pub struct Tents;

impl Genre for Tents {
    const NAME: &str = "tents";
    const ABOUT: &str = "Pitch a tent beside each tree, one to one, so that no two tents touch; a number counts \
                         the tents in its line";
    const EXAMPLE: &str = include_str!("../../../../puzzles/tents/example.toml");
    const IDS: &[&str] = &["tents"];
    const KEYS: &[Key] = &[Key::TOP_AND_LEFT, TREES];
    const SETTER: Option<Setter> = Some(Setter::new(10, draft));

    fn rules(puzzle: &Puzzle) {
        let grid = puzzle.grid();
        let tents = puzzle.objects("a tent", Mark::Tent);
        let beside = |tree: &Clue| grid.neighbours(tree.cell(), &Step::SIDES);
        // A pitch is a cell beside a tree, and its kind says which tree.
        let pitches_of = |tree: &Clue| {
            let kind = tree.cell().index();
            beside(tree).map(move |cell| (kind, vec![cell]))
        };
        let pitches = puzzle.pieces(puzzle.clues().iter().flat_map(pitches_of));
        puzzle.rule("each tent belongs to one tree", pitches.fill(tents));
        puzzle.each_clue(|tree| {
            let near = beside(tree).flat_map(|cell| pitches.over(cell));
            let own = near.filter(|&(kind, ..)| kind == tree.cell().index());
            count(own.map(|(.., is_chosen)| is_chosen)).is(1)
        });
        puzzle.rule("no two tents touch", tents.apart(&Step::KING));
        puzzle.each_outside_clue(|clue| tents.among(clue.cells()).matches(clue));
    }
}

/// Tents are pitched in a random order, each with a tree beside it, until a fifth of the cells have one.
fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let grid = draft.grid();
    let mut is_tent = vec![false; grid.area()];
    let mut is_tree = vec![false; grid.area()];
    let mut wanted = grid.area() / 5;
    let mut cells = draft.shuffled();
    if draft.difficulty() == Some(Difficulty::Easy) {
        // Where some lines are crowded and others bare, their numbers say more.
        let rows = Vec::from_iter(grid.rows().map(|row| draft.roll(row[0], 80)));
        let columns = Vec::from_iter(grid.row(0).into_iter().map(|top| draft.roll(top, 80)));
        cells.sort_by_cached_key(|&cell| {
            rows[grid.position(cell).0] + columns[grid.position(cell).1] + draft.roll(cell, 100)
        });
    }
    for cell in cells {
        if wanted == 0 || is_tree[cell.index()] || grid.neighbours(cell, &Step::KING).any(|it| is_tent[it.index()]) {
            continue;
        }
        if let Some(tree) = draft.choose(cell, grid.neighbours(cell, &Step::SIDES).filter(|it| !is_tree[it.index()])) {
            is_tent[cell.index()] = true;
            is_tree[tree.index()] = true;
            wanted -= 1;
        }
    }
    draft.write_counts(|cell| is_tent[cell.index()]);
    draft.write("grid", |cell| is_tree[cell.index()].then_some("T"));
    Ok(())
}

/// A digit is a tree, and so many empty cells after it.
fn read(body: &mut Body<'_>) -> Option<String> {
    let blanks = body.digits(1, 18)?;
    body.skip(blanks);
    Some("T".to_owned())
}
