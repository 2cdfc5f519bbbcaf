//! Light Up (Akari): bulbs that light every white cell and never each other.

use gridwright::rules::prelude::*;

pub struct LightUp;

impl Genre for LightUp {
    const NAME: &str = "light-up";
    const ABOUT: &str = "Put bulbs in white cells so that all are lit. A bulb lights its row and column as far as a \
                         black cell, and never another bulb; a number counts the bulbs beside it";
    const EXAMPLE: &str = include_str!("../../../../puzzles/light-up/seven.toml");
    const IDS: &[&str] = &["akari", "lightup", "bijutsukan"];
    const KEYS: &[Key] = &[Key::TO_FOUR.forms(&["0", "#"]).blocks().coded(Code::TO_FOUR.naming(&[("?", "#")]))];
    const SETTER: Option<Setter> = Some(Setter::new(10, draft).symmetric());
    const PATTERNS: &[Pattern] = PATTERNS;

    fn rules(puzzle: &Puzzle) {
        let grid = puzzle.grid();
        let bulbs = puzzle.objects("a bulb", Mark::Ring);
        let mut lights = vec![Condition::from(false); grid.area()];
        let mut apart = Vec::new();
        for stretch in grid.stretches(Step::RIGHT).chain(grid.stretches(Step::DOWN)) {
            let has_bulb = any(stretch.iter().map(|&cell| bulbs.at(cell)));
            // Written out for each of its cells, a long stretch would cost the square of its length.
            let has_bulb = if stretch.len() > 8 { has_bulb.shared() } else { has_bulb };
            for cell in stretch.iter() {
                lights[cell.index()] = lights[cell.index()] | has_bulb;
            }
            apart.push(bulbs.among(&stretch).at_most(1));
        }
        puzzle.rule("no bulb lights another", all(apart));
        puzzle.each_cell("every cell is lit", |cell| lights[cell.index()]);
        puzzle.each_clue(|clue| bulbs.around(clue.cell()).matches(clue));
    }
}

const PATTERNS: &[Pattern] = &[
    Pattern::drawn(
        "corners of a 3",
        "3",
        "r0c0=. r0c2=. r2c0=. r2c2=.",
        "A bulb at a corner of a 3 would light two of its sides, and leave it only two.",
    ),
    Pattern::drawn(
        "2 on the rim",
        "- / 2",
        "r3c0=. r3c2=.",
        "This 2 has three sides to use. A bulb at a corner between two of them would light both.",
    ),
    Pattern::drawn(
        "1 in a corner",
        ". - / - 1",
        "r3c3=.",
        "This 1 has two sides to use, and a bulb at the corner between them would light both.",
    ),
    Pattern::drawn(
        "diagonal 1 and 3",
        "1 . / . 3",
        "r2c3=* r3c2=* r0c1=. r1c0=.",
        "The 3 needs one of the two cells that it shares with the 1, and the 1 allows no more than one.",
    ),
    Pattern::citing("just enough room", "clue", "place"),
    Pattern::citing("satisfied number", "clue", "it may have"),
    Pattern::citing("only light", "every cell is lit", ""),
    Pattern::citing("line of sight", "lights another", ""),
];

/// Each cell that is still dark gets a bulb, starting with those that a number could count.
fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let frame = draft.grid();
    let percent = if draft.difficulty() > Some(Difficulty::Easy) { 22 } else { 25 };
    let grid = frame.clone().without(frame.cells().filter(|&cell| draft.has_clue(cell, percent)));
    let mut cells = draft.shuffled();
    cells.retain(|&cell| grid.contains(cell));
    cells.sort_by_cached_key(|&cell| frame.neighbours(cell, &Step::SIDES).all(|next| grid.contains(next)));
    let mut is_lit = vec![false; frame.area()];
    let mut has_bulb = vec![false; frame.area()];
    for cell in cells {
        if !is_lit[cell.index()] {
            has_bulb[cell.index()] = true;
            Step::SIDES.into_iter().flat_map(|step| grid.ray(cell, step)).for_each(|lit| is_lit[lit.index()] = true);
        }
    }
    let bulbs = |block| frame.neighbours(block, &Step::SIDES).filter(|next| has_bulb[next.index()]).count();
    draft.write("grid", |cell| (!grid.contains(cell)).then_some('#'));
    draft.offer("grid", |cell| (!grid.contains(cell)).then(|| bulbs(cell)));
    Ok(())
}
