//! Square Jam: squares that never meet in fours.

use gridwright::rules::prelude::*;

pub struct SquareJam;

impl Genre for SquareJam {
    const NAME: &str = "square-jam";
    const ABOUT: &str =
        "Divide the grid into squares so that four never meet at a point; a number is the side of its square";
    const EXAMPLE: &str = include_str!("../../../../puzzles/square-jam/example.toml");
    const IDS: &[&str] = &["squarejam"];
    const KEYS: &[Key] = &[Key::SIZES];
    const SETTER: Option<Setter> = Some(Setter::new(10, draft).up_to(16).needing_trials());

    fn rules(puzzle: &Puzzle) {
        let walls = puzzle.walls();
        let fits = |cell, side| puzzle.clue_at(cell).and_then(Clue::number).is_none_or(|number| number == side);
        let squares = puzzle.squares(fits);
        puzzle.rule("each region is a square, with a side as its numbers say", puzzle.pieces(squares).divide(walls));
        puzzle.rule("four regions never meet", walls.no_crossroads());
    }
}

fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let answer = draft.fill(40)?;
    draft.offer("grid", |cell| Some(answer.pieces().iter().find(|square| square.contains(&cell))?.len().isqrt()));
    Ok(())
}
