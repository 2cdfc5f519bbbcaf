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
    const SETTER: Option<Setter> = Some(Setter::new(8, draft));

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
        for clue in puzzle.outside_clues() {
            puzzle.clue(clue, tents.among(clue.cells()).matches(clue));
        }
    }
}

fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let grid = draft.grid();
    draft.offer_places("top", ".", vec!["?"; grid.width()]);
    draft.offer_places("left", ".", vec!["?"; grid.height()]);
    draft.write("grid", |cell| (draft.roll(cell, 100) < 19).then_some("T"));
    draft.fill(50).map(drop)
}

/// A digit is a tree, and so many empty cells after it.
fn read(body: &mut Body<'_>) -> Option<String> {
    let blanks = body.digits(1, 18)?;
    body.skip(blanks);
    Some("T".to_owned())
}
