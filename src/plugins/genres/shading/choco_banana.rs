//! Choco Banana: black rectangles among white shapes that are none.

use gridwright::rules::prelude::*;

pub struct ChocoBanana;

impl Genre for ChocoBanana {
    const NAME: &str = "choco-banana";
    const ABOUT: &str = "Shade cells so that every black group is a rectangle and no white group is; a number is \
                         the size of its group";
    const EXAMPLE: &str = include_str!("../../../../puzzles/choco-banana/example.toml");
    const IDS: &[&str] = &["cbanana"];
    const KEYS: &[Key] = &[Key::SIZES];
    const SETTER: Option<Setter> = Some(Setter::plain(7).up_to(14).needing_trials());

    fn rules(puzzle: &Puzzle) {
        let black = puzzle.shading();
        let white = !black;
        puzzle.rule("each black group is a rectangle", black.rectangles());
        let is_bend = |cell, corner: Step| {
            let arms = [Step::new(corner.down(), 0), Step::new(0, corner.right())];
            all(arms.map(|arm| white.beside(cell, arm))) & black.beside(cell, corner)
        };
        let bends = puzzle.area(|cell| any(Step::DIAGONALS.map(|corner| is_bend(cell, corner))));
        puzzle.rule("no white group is a rectangle", white.each_group_meets(bends));
        puzzle.each_number(|clue, size| {
            puzzle.area(|cell| black.at(cell).iff(black.at(clue.cell()))).group_size(clue.cell(), size)
        });
    }
}
