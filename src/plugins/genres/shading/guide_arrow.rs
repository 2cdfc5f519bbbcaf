//! Guide Arrow: a white tree whose arrows lead to a star.

use gridwright::rules::prelude::*;

use super::super::drafting::POINTERS;

const ARROWS: Code = Code::TO_FOUR.naming(&[("1", "^"), ("2", "v"), ("3", "<"), ("4", ">")]);

pub struct GuideArrow;

impl Genre for GuideArrow {
    const NAME: &str = "guide-arrow";
    const ABOUT: &str = "Shade cells, never side by side, so that white is a tree; an arrow is the first step of the \
                         way from it to the star";
    const EXAMPLE: &str = include_str!("../../../../puzzles/guide-arrow/example.toml");
    const IDS: &[&str] = &["guidearrow"];
    const KEYS: &[Key] =
        &[Key::NUMBERS.forms(&[">", "?", "*"]).marks(&[("*", Mark::Star)]).coded(Code::whole(read, write))];
    const SETTER: Option<Setter> = Some(Setter::new(8, draft).up_to(16).needing_trials());

    fn rules(puzzle: &Puzzle) {
        let black = puzzle.shading();
        let white = !black;
        white.settle_clues();
        puzzle.rule("black cells are apart and white is connected", black.sparse());
        puzzle.rule("white has no ring", white.no_ring());
        let Some(star) = puzzle.the_one("*") else { return };
        let way = puzzle.flow(|a, b| white.at(a) & white.at(b));
        let has_one_way = |cell| way.out_of(cell).is(white.at(cell) & (cell != star));
        puzzle.rule("one way leads from each white cell to the star", all(puzzle.grid().cells().map(has_one_way)));
        puzzle.each_clue(|clue| clue.arrow().map_or(true.into(), |step| way.at(clue.cell(), step)));
    }
}

fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let grid = draft.grid();
    let black = draft.fill_by(30, |puzzle| {
        let black = puzzle.shading();
        puzzle.rule("white is a tree", black.sparse().and((!black).no_ring()));
    })?;
    let star = draft.shuffled().into_iter().find(|&cell| black.value(cell) == 0).unwrap_or(Cell::new(0));
    // They come from the nearest to the star, so each has one neighbour before it.
    let white = grid.reach(star, |cell| black.value(cell) == 0);
    draft.write("grid", |cell| (cell == star).then_some('*'));
    draft.offer("grid", |cell| {
        let nearer = &white[..white.iter().position(|&other| other == cell)?];
        let mut arrows = POINTERS.into_iter();
        Some(arrows.find(|&(step, _)| grid.step(cell, step).is_some_and(|next| nearer.contains(&next)))?.1)
    });
    Ok(())
}

/// The star's column and row come first.
fn read(body: &mut Body<'_>, grid: &Grid) -> Result<Vec<String>, Error> {
    let place = Code::NUMBERS.read(body, 2)?;
    let star = grid.parse_cell(&format!("r{}c{}", place[1], place[0])).map_err(|_| body.damage())?;
    let mut items = ARROWS.read(body, grid.area())?;
    items[star.index()] = "*".to_owned();
    Ok(items)
}

fn write(items: &[String], grid: &Grid) -> Option<String> {
    let (row, column) = grid.position(Cell::new(items.iter().position(|item| item == "*")?));
    let arrows: Vec<String> = items.iter().map(|item| item.replace('*', ".")).collect();
    Some(Code::NUMBERS.write(&[column + 1, row + 1].map(|place| place.to_string()))? + &ARROWS.write(&arrows)?)
}
