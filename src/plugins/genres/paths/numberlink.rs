//! Numberlink: pairs of numbers to join.

use gridwright::rules::prelude::*;

pub struct Numberlink;

impl Genre for Numberlink {
    const NAME: &str = "numberlink";
    const ABOUT: &str =
        "Join each two equal numbers by a path. Paths share no cell and pass through no number; cells may stay empty";
    const EXAMPLE: &str = include_str!("../../../../puzzles/numberlink/example.toml");
    const IDS: &[&str] = &["numlin", "numberlink"];
    const KEYS: &[Key] = &[Key::NUMBERS];
    const SETTER: Option<Setter> = Some(Setter::new(7, draft).up_to(12).needing_trials());

    fn rules(puzzle: &Puzzle) {
        let lines = puzzle.lines();
        let mut clues: Vec<&Clue> = puzzle.clues().iter().collect();
        clues.sort_by_cached_key(|clue| clue.number());
        let mut pairs = Vec::new();
        for alike in clues.chunk_by(|a, b| a.number() == b.number()) {
            match alike {
                [a, b] if a.number().is_some() => pairs.push([a.cell(), b.cell()]),
                _ => return puzzle.refuse_clue(alike[0], "must be a number that comes just twice"),
            }
        }
        puzzle.rule("a path joins each two equal numbers", lines.paths(&pairs));
        puzzle.some_solution(lines.taut(&pairs), lines.everywhere());
        puzzle.never_blank();
    }
}

/// The paths fill the board, and none runs beside itself.
fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let grid = draft.grid();
    let degree = |cell, path: &[Cell]| grid.neighbours(cell, &Step::SIDES).filter(|next| path.contains(next)).count();
    let ends = |path: &[Cell]| Vec::from_iter(path.iter().copied().filter(|&cell| degree(cell, path) < 2));
    let paths =
        draft.rooms(&[5, 7, 9, 12], |path| ends(path).len() == 2 && path.iter().all(|&it| degree(it, path) <= 2));
    let mut numbers = vec![None; grid.area()];
    for (path, number) in paths.iter().zip(1..) {
        if path.len() < 3 {
            draft.flaw(path[0]);
        }
        ends(path).into_iter().for_each(|end| numbers[end.index()] = Some(number));
    }
    draft.write("grid", |cell| numbers[cell.index()]);
    Ok(())
}
