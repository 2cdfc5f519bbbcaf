//! Skyscrapers: a Latin square of heights, with how many can be seen from outside.

use gridwright::constraints::Visible;
use gridwright::grid::Side;
use gridwright::rules::prelude::*;

pub struct Skyscrapers;

const SEEN: Key = Key::ALL_SIDES.named("top", "How many towers are seen from this side, or 0.").between(1, usize::MAX);

impl Genre for Skyscrapers {
    const NAME: &str = "skyscrapers";
    const ABOUT: &str = "Fill the grid so that each row and column has each number once, from 1 up. They are the \
                         heights of towers: a clue counts those seen from its side, where a taller one hides any \
                         shorter behind it";
    const EXAMPLE: &str = include_str!("../../../../puzzles/skyscrapers/five.toml");
    const IDS: &[&str] = &["skyscrapers", "skyscraper", "building"];
    const KEYS: &[Key] = &[Key::SIZE, SEEN, Key::GIVENS];
    const LONGEST_SIDE: usize = 127;
    const SETTER: Option<Setter> = Some(Setter::new(6, draft).square().up_to(9));

    fn rules(puzzle: &Puzzle) {
        let tallest = puzzle.grid().width();
        let heights = puzzle.numbers(1..=tallest);
        heights.latin();
        heights.give_clues();
        puzzle.each_outside_clue(|clue| {
            let Some(seen) = clue.number() else { return Requirement::from(Condition::from(true)) };
            if seen > tallest {
                puzzle.refuse_clue(clue, format_args!("is more than the {tallest} towers in a line"));
            }
            Visible::new(heights.cells(clue.cells()), seen).up_to(tallest as u32).assuming_distinct().into()
        });
    }
}

fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let grid = draft.grid();
    draft.set("size", grid.width());
    let heights = draft.fill(100)?;
    draft.offer("grid", |cell| Some(heights.value(cell)));
    for side in Side::ALL {
        let lines = (0..grid.width()).map(|index| grid.line_from(side, index));
        draft.offer_places(&side.to_string(), 0, lines.map(|line| towers_seen(&heights, &line)));
    }
    Ok(())
}

fn towers_seen(heights: &Answer, line: &[Cell]) -> usize {
    let mut seen = 0;
    let mut tallest = 0;
    for &cell in line {
        if heights.value(cell) > tallest {
            tallest = heights.value(cell);
            seen += 1;
        }
    }
    seen
}
