//! Hitori: numbers to strike out.

use gridwright::rules::prelude::*;

pub struct Hitori;

impl Genre for Hitori {
    const NAME: &str = "hitori";
    const ABOUT: &str = "Shade cells so that no white number is repeated in a row or column. Shaded cells never share \
                         a side, and the white ones stay in one piece";
    const EXAMPLE: &str = include_str!("../../../../puzzles/hitori/example.toml");
    const IDS: &[&str] = &["hitori"];
    const KEYS: &[Key] = &[Key::NUMBERS.coded(Code::items('-', read, write))];
    const SETTER: Option<Setter> = Some(Setter::new(9, draft).square().up_to(20).needing_trials());
    const PATTERNS: &[Pattern] =
        &[Pattern::explaining("repeated number", "row|column", "a number may be white only once in it")];

    fn rules(puzzle: &Puzzle) {
        let black = puzzle.shading();
        puzzle.rule("black cells are apart and white is connected", black.sparse());
        puzzle.each_line(|line| {
            let mut numbered: Vec<_> =
                line.iter().filter_map(|&cell| Some((puzzle.clue_at(cell)?.number()?, cell))).collect();
            numbered.sort_unstable();
            let white = |alike: &[(usize, Cell)]| count(alike.iter().map(|&(_, cell)| !black.at(cell)));
            all(numbered.chunk_by(|(a, _), (b, _)| a == b).map(|alike| white(alike).at_most(1)))
        });
        puzzle.never_blank();
    }
}

/// A black cell repeats the number of a white one in its row or column. Repeats that lie close together are easy.
fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let grid = draft.grid();
    let gap = if draft.difficulty() > Some(Difficulty::Medium) { 2 } else { 0 };
    let black = draft.fill_by(100, |puzzle| puzzle.rule("black is sparse", puzzle.shading().sparse()))?;
    let numbers = draft.fill_by(100, |puzzle| puzzle.numbers(1..=grid.width()).latin())?;
    draft.write("grid", |cell| {
        if black.value(cell) == 0 {
            return Some(numbers.value(cell));
        }
        let in_line = Step::SIDES.into_iter().flat_map(|step| grid.ray(cell, step).skip(gap));
        let white = draft.choose(cell, in_line.filter(|&other| black.value(other) == 0))?;
        Some(numbers.value(white))
    });
    Ok(())
}

/// A number is in base 36, with `-` before one of two digits.
fn read(body: &mut Body<'_>) -> Option<String> {
    match body.peek()? {
        '.' => body.take().map(String::from),
        '%' | '@' => body.take().map(|_| "?".to_owned()),
        '-' => body.take().and_then(|_| body.digits(2, 36)).map(|number| number.to_string()),
        _ => body.digits(1, 36).map(|number| number.to_string()),
    }
}

fn write(item: &str) -> Option<String> {
    match item.parse() {
        Ok(number @ ..16) => Code::digit(number).map(String::from),
        Ok(number) => Some(format!("-{}{}", Code::digit(number / 36)?, Code::digit(number % 36)?)),
        Err(_) => Some(item.replace('?', "%")),
    }
}
