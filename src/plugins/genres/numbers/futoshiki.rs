//! Futoshiki, a Latin square with inequalities between neighbours, and its form Adjacent, in which bars mark the
//! neighbours that differ by 1.

use std::collections::HashSet;

use gridwright::constraints::Relation;
use gridwright::picture::Ruling;
use gridwright::rules::prelude::*;

pub struct Futoshiki;

const BARS: Key = Key::SIGNS
    .named("bars", "Makes the puzzle Adjacent. These neighbours differ by 1, and no others do: \"r1c1 | r1c2\".")
    .forms(&["|"]);

impl Genre for Futoshiki {
    const NAME: &str = "futoshiki";
    const ABOUT: &str = "Fill the grid so that each row and column has each number once, from 1 up. A sign opens \
                         towards the greater number; if there are bars, they join all neighbours that differ by 1";
    const EXAMPLE: &str = include_str!("../../../../puzzles/futoshiki/five.toml");
    const KEYS: &[Key] = &[Key::SIZE, Key::SIGNS, BARS, Key::GIVENS];
    const LONGEST_SIDE: usize = 127;
    const SETTER: Option<Setter> = Some(Setter::new(6, draft).square().up_to(12));

    fn rules(puzzle: &Puzzle) {
        let side = puzzle.grid().width();
        let digits = puzzle.numbers(1..=side);
        digits.latin();
        digits.give_clues();
        let greater = Relation::new(1..=side as u32, |a, b| a > b);
        puzzle.each_clue_of("signs", |sign| greater.along(sign.cells().to_vec()));
        if puzzle.has_key("bars") {
            bars_are_just_where_neighbours_differ_by_one(puzzle);
        }
        puzzle.draw(|picture| _ = picture.ruling(Ruling::Apart));
    }
}

fn bars_are_just_where_neighbours_differ_by_one(puzzle: &Puzzle) {
    let grid = puzzle.grid();
    let bars: HashSet<&[Cell]> = puzzle.clues_of("bars").iter().map(Clue::cells).collect();
    let next = Relation::new(1..=grid.width() as u32, |a, b| a.abs_diff(b) == 1);
    let apart = Relation::new(1..=grid.width() as u32, |a, b| a.abs_diff(b) > 1);
    for (a, b) in grid.pairs(&Step::SIDES) {
        let (relation, mark) = if bars.contains(&[a, b][..]) { (&next, "bar") } else { (&apart, "gap") };
        puzzle.require(format!("the {mark} between {} and {}", grid.name(a), grid.name(b)), relation.between(a, b));
    }
}

fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let grid = draft.grid();
    draft.set("size", grid.width());
    let digits = draft.fill(100)?;
    let sign = |(a, b)| {
        let sign = if digits.value(a) > digits.value(b) { '>' } else { '<' };
        format!("{} {sign} {}", grid.name(a), grid.name(b))
    };
    draft.offer("grid", |cell| Some(digits.value(cell)));
    draft.offer_list("signs", grid.pairs(&Step::SIDES).map(sign));
    Ok(())
}
