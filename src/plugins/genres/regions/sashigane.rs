//! Sashigane: regions shaped like a carpenter's square.

use gridwright::rules::prelude::*;

pub struct Sashigane;

impl Genre for Sashigane {
    const NAME: &str = "sashigane";
    const ABOUT: &str = "Divide the grid into L shapes one cell wide. A circle is on a bend, with its number as the \
                         size; an arrow is on an end, and points to the bend";
    const EXAMPLE: &str = include_str!("../../../../puzzles/sashigane/example.toml");
    const IDS: &[&str] = &["sashigane"];
    const KEYS: &[Key] = &[Key::SIZES.forms(&["0", ">", "*"]).look(Look::Circled).coded(Code::items('k', read, write))];
    const SETTER: Option<Setter> = Some(Setter::plain(10).filled(45).needing_trials());

    fn rules(puzzle: &Puzzle) {
        let grid = puzzle.grid();
        let walls = puzzle.walls();
        // Each cell of an arm leads to the bend.
        let inward = puzzle.flow(|a, b| !walls.between(a, b));
        let bends = puzzle.area(|cell| (!any(Step::SIDES.map(|step| inward.at(cell, step)))).shared());
        let comes = |cell, step: Step| Condition::from(grid.step(cell, step).map(|from| inward.at(from, -step)));
        let is_part = |cell| {
            let has_arms = all([Step::UP, Step::LEFT].map(|step| comes(cell, step).iff(!comes(cell, -step))));
            let goes_on =
                all(Step::SIDES.map(|step| comes(cell, -step).implies(bends.at(cell) | inward.at(cell, step))));
            inward.out_of(cell).at_most(1) & bends.at(cell).implies(has_arms) & goes_on
        };
        puzzle.rule("each region is an L", all(grid.cells().map(is_part)));
        puzzle.each_clue(|clue| {
            let arm = |step: Step| Quantity::run(grid.ray(clue.cell(), step).map(|cell| inward.at(cell, -step)));
            let size = || Step::SIDES.into_iter().map(arm).sum::<Quantity<'_>>() + 1;
            match clue.arrow() {
                Some(step) => inward.at(clue.cell(), step) & walls.at(clue.cell(), -step),
                None => (bends.at(clue.cell()) & size().matches(clue)) | (clue.sign() == "*"),
            }
        });
    }
}

/// The character in a link, and the item that it stands for.
const SIGNS: [(char, &str); 6] = [('g', "^"), ('h', "v"), ('i', "<"), ('j', ">"), ('%', "*"), ('@', "*")];

fn read(body: &mut Body<'_>) -> Option<String> {
    match SIGNS.iter().find(|&&(character, _)| body.peek() == Some(character)) {
        Some(&(_, item)) => body.take().map(|_| item.to_owned()),
        None => Code::read_number(body),
    }
}

fn write(item: &str) -> Option<String> {
    match SIGNS.iter().find(|&&(_, own)| own == item) {
        Some((character, _)) => Some(character.to_string()),
        None => Code::write_number(item),
    }
}
