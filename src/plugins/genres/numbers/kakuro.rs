//! Kakuro: a crossword of sums.

use gridwright::rules::prelude::*;

pub struct Kakuro;

impl Genre for Kakuro {
    const NAME: &str = "kakuro";
    const ABOUT: &str = "Fill the white cells with 1 to 9 so that no run across or down repeats a digit, and each \
                         adds up to its clue";
    const EXAMPLE: &str = include_str!("../../../../puzzles/kakuro/example.toml");
    const IDS: &[&str] = &["kakuro"];
    const KEYS: &[Key] = &[Key::NUMBERS.forms(&["0\\0", "#"]).blocks().coded(Code::whole(read, write))];
    const MARGIN: usize = 1;
    const SETTER: Option<Setter> = Some(Setter::new(8, draft).up_to(16));

    fn rules(puzzle: &Puzzle) {
        let frame = puzzle.frame();
        let grid = puzzle.grid();
        let digits = puzzle.numbers(1..=9);
        if grid.cells().any(|cell| frame.position(cell).0 == 0 || frame.position(cell).1 == 0) {
            return puzzle
                .refuse(Error::input("the top row and the left column hold only clues and `#`").at_key("grid"));
        }
        for clue in puzzle.clues() {
            let mut totals = clue.numbers();
            for (step, way) in [(Step::DOWN, "down"), (Step::RIGHT, "across")] {
                let run = Vec::from_iter(grid.ray(clue.cell(), step));
                let total = totals.next().flatten();
                let name = frame.name(clue.cell());
                match total {
                    Some(_) if run.is_empty() => puzzle.refuse_clue(clue, format_args!("has no cells {way}")),
                    Some(sum) => {
                        puzzle.named_clue(format!("the {sum} {way} from {name}"), digits.distinct_sum(&run, sum))
                    }
                    None => puzzle.require(format!("the run {way} from {name}"), digits.distinct(&run)),
                }
            }
        }
    }
}

fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let frame = draft.grid();
    let percent = if draft.difficulty() > Some(Difficulty::Easy) { 17 } else { 22 };
    let is_block = |&cell: &Cell| frame.step(cell, Step::new(-1, -1)).is_none() || draft.is_picked(cell, percent);
    let mut grid = frame.clone().without(frame.cells().filter(is_block));
    let runs = |grid: &Grid| Vec::from_iter(grid.runs(Step::RIGHT).chain(grid.runs(Step::DOWN)));
    // No run has one cell, or more than there are digits.
    while let misfits = Vec::from_iter(
        runs(&grid)
            .iter()
            .filter(|run| !(2..=9).contains(&run.len()))
            .flat_map(|run| [run[run.len() / 2], run[(run.len() - 1) / 2]]),
    ) && !misfits.is_empty()
    {
        grid = grid.without(misfits);
    }
    let inside = (frame.height() - 1) * (frame.width() - 1);
    let bare_lines = grid.rows().chain(grid.columns()).filter(Vec::is_empty).count();
    if bare_lines > 2 || grid.joined(grid.pairs(&Step::SIDES)).len() != 1 || grid.cells().count() * 5 < inside * 3 {
        return Err(Error::input("the white cells are too few, or fall apart"));
    }
    draft.write("grid", |cell| (!grid.contains(cell)).then_some("#"));
    let digits = draft.fill(100)?;
    let sum = |cell, step| {
        grid.ray(cell, step).map(|it| digits.value(it)).reduce(|a, b| a + b).map_or(String::new(), |it| it.to_string())
    };
    draft.write("grid", |cell| (!grid.contains(cell)).then(|| block(&sum(cell, Step::DOWN), &sum(cell, Step::RIGHT))));
    Ok(())
}

/// The characters of the sums from 0, which is none.
const SUMS: &str = "0123456789abcdefghijABCDEFGHIJKLMNOPQRSTUVWXYZ";
const INSIDE: Code = Code::items('k', read_block, write_block);

fn read_sum(body: &mut Body<'_>) -> Option<String> {
    let sum = body.take().and_then(|next| if next == '-' { Some(0) } else { SUMS.find(next) })?;
    Some(if sum == 0 { String::new() } else { sum.to_string() })
}

fn write_sums(item: &str) -> Option<Vec<char>> {
    item.replace('#', "\\").split('\\').map(|sum| SUMS.chars().nth(sum.parse().unwrap_or(0))).collect()
}

fn block(down: &str, across: &str) -> String {
    if down.is_empty() && across.is_empty() { "#".to_owned() } else { format!("{down}\\{across}") }
}

fn read_block(body: &mut Body<'_>) -> Option<String> {
    if body.peek()? == '.' {
        body.take().map(|_| block("", ""))
    } else {
        Some(block(&read_sum(body)?, &read_sum(body)?))
    }
}

fn write_block(item: &str) -> Option<String> {
    if item == "#" { Some(".".to_owned()) } else { write_sums(item).map(String::from_iter) }
}

/// The cells inside the margin, and then each of the margin's with the one that its run starts at and its way.
fn parts(grid: &Grid) -> (Vec<usize>, Vec<(usize, usize, usize)>) {
    let height = grid.height();
    let width = grid.width();
    let margin = (1..width).map(|at| (at, at + width, 0)).chain((1..height).map(|at| (at * width, at * width + 1, 1)));
    ((width..grid.area()).filter(|at| at % width > 0).collect(), margin.collect())
}

fn read(body: &mut Body<'_>, grid: &Grid) -> Result<Vec<String>, Error> {
    let mut items = vec![block("", ""); grid.area()];
    let (inside, margin) = parts(grid);
    for (&at, item) in inside.iter().zip(INSIDE.read(body, inside.len())?) {
        items[at] = item;
    }
    for (at, first, way) in margin {
        if items[first] == "." {
            let sum = read_sum(body).ok_or_else(|| body.damage())?;
            items[at] = if way == 0 { block(&sum, "") } else { block("", &sum) };
        }
    }
    Ok(items)
}

fn write(items: &[String], grid: &Grid) -> Option<String> {
    let (inside, margin) = parts(grid);
    let sums =
        margin.iter().filter(|it| items[it.1] == ".").map(|&(at, _, way)| write_sums(&items[at])?.get(way).copied());
    Some(
        INSIDE.write(&Vec::from_iter(inside.iter().map(|&at| items[at].clone())))?
            + &sums.collect::<Option<String>>()?,
    )
}
