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
    const SETTER: Option<Setter> = Some(Setter::new(8, draft).up_to(16).symmetric());
    const PATTERNS: &[Pattern] = PATTERNS;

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

const PATTERNS: &[Pattern] = &[
    Pattern::citing("last cell", "clue", "that leaves"),
    Pattern::citing("unique sum", "clue", "only as"),
    Pattern::citing("combinations", "clue", "must make"),
    Pattern::citing("crossing sums", "clue + clue", ""),
];

fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let frame = draft.grid();
    let (percent, longest_run) = if draft.difficulty() > Some(Difficulty::Easy) { (24, 7) } else { (28, 5) };
    let is_block = |&cell: &Cell| frame.step(cell, Step::new(-1, -1)).is_none() || draft.has_clue(cell, percent);
    let grid = frame.clone().without(frame.cells().filter(is_block));
    let ugly = ugly_cells(frame, &grid, longest_run);
    if !ugly.is_empty() {
        ugly.into_iter().for_each(|cell| draft.flaw(cell));
        return Ok(());
    }
    draft.write("grid", |cell| (!grid.contains(cell)).then_some("#"));
    let digits = draft.fill(100)?;
    let sum = |cell, step| match grid.ray(cell, step).map(|white| digits.value(white)).sum() {
        0_usize => String::new(),
        sum => sum.to_string(),
    };
    draft.write("grid", |cell| (!grid.contains(cell)).then(|| block(&sum(cell, Step::DOWN), &sum(cell, Step::RIGHT))));
    Ok(())
}

/// The cells of a layout that an editor would not print.
fn ugly_cells(frame: &Grid, grid: &Grid, longest_run: usize) -> Vec<Cell> {
    let runs = grid.stretches(Step::RIGHT).chain(grid.stretches(Step::DOWN));
    let misfits = runs.filter(|run| !(2..=longest_run).contains(&run.len()));
    let mut cells = Vec::from_iter(misfits.map(|run| run[run.len() / 2]));
    let inside = frame.clone().without(frame.row(0).into_iter().chain(frame.column(0)));
    // A dead corner starts with four blocks in a square, or with a line that is half black.
    let is_dead = |cells: &Vec<Cell>, most: usize| cells.iter().filter(|&&cell| !grid.contains(cell)).count() > most;
    let squares = inside.windows(2, 2).filter(|square| is_dead(square, 3));
    let lines = inside.rows().chain(inside.columns()).filter(|line| is_dead(line, (line.len() / 2).max(2)));
    cells.extend(squares.chain(lines).flatten().filter(|&cell| !grid.contains(cell)).step_by(2));
    let mut parts = grid.joined(grid.pairs(&Step::SIDES));
    parts.sort_by_key(Vec::len);
    parts.pop();
    cells.extend(parts.into_iter().flatten());
    cells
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

/// The cells that are in neither the top row nor the left column.
fn inside(grid: &Grid) -> Vec<usize> {
    (grid.width()..grid.area()).filter(|at| at % grid.width() > 0).collect()
}

/// The cells of the top row and then of the left column at which a run starts, each with the way that it goes.
fn margin_clues(items: &[String], grid: &Grid) -> Vec<(usize, Step)> {
    let width = grid.width();
    let top = (1..width).filter(|at| items[at + width] == ".").map(|at| (at, Step::DOWN));
    let left = (width..grid.area()).step_by(width).filter(|at| items[at + 1] == ".").map(|at| (at, Step::RIGHT));
    top.chain(left).collect()
}

fn read(body: &mut Body<'_>, grid: &Grid) -> Result<Vec<String>, Error> {
    let mut items = vec![block("", ""); grid.area()];
    let inside = inside(grid);
    for (&at, item) in inside.iter().zip(INSIDE.read(body, inside.len())?) {
        items[at] = item;
    }
    for (at, way) in margin_clues(&items, grid) {
        let sum = read_sum(body).ok_or_else(|| body.damage())?;
        items[at] = if way == Step::DOWN { block(&sum, "") } else { block("", &sum) };
    }
    Ok(items)
}

fn write(items: &[String], grid: &Grid) -> Option<String> {
    let mut text = INSIDE.write(&Vec::from_iter(inside(grid).into_iter().map(|at| items[at].clone())))?;
    for (at, way) in margin_clues(items, grid) {
        let sums = write_sums(&items[at])?;
        text.push(*sums.get(if way == Step::DOWN { 0 } else { 1 })?);
    }
    Some(text)
}
