//! Making a nonogram from a picture: cells are flipped until reasoning solves it, and then any that need not be are
//! flipped back.

use std::io::Read;

use super::LONGEST_MADE;
use super::bitmap::{Bitmap, Pixels};
use crate::Error;
use crate::analysis::hints::{Guide, Tier};
use crate::analysis::{Difficulty, Random};
use crate::definition::{Context, Definition, Kind, Made, Maker, Purpose};
use crate::engine::{Cell, Solution, Stepper, Subtlety};
use crate::grid::Step;

/// The longer side of the puzzle, for a picture that is too large to take cell for pixel.
const USUAL_SIDE: usize = 25;
const MOST_BYTES: u64 = 1 << 27;
/// How many flips are compared. More changes fewer cells, and takes longer.
const FLIPS_COMPARED: usize = 96;

struct Retoucher {
    picture: Bitmap,
    tiers: &'static [Tier],
}

pub(super) fn prepare(context: &Context) -> Result<Box<dyn Maker>, Error> {
    let path = context.option("picture").unwrap_or_default();
    let mut bytes = Vec::new();
    let read = context.open(path).and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes));
    let pixels = read.map_err(|error| Error::input(error.to_string())).and_then(|_| Pixels::read(&bytes));
    let mut pixels = pixels.map_err(|error| Error::new(error.kind(), format!("{path}: {error}")))?;
    let asked = context.size()?;
    let (rows, columns) = asked.unwrap_or((LONGEST_MADE, LONGEST_MADE));
    if rows.max(columns) > LONGEST_MADE || rows.min(columns) == 0 {
        return Err(Error::limit(format!("a nonogram is made with from 1 to {LONGEST_MADE} cells a side")));
    }
    let fits = |(height, width)| height <= rows && width <= columns;
    if !fits(pixels.size()) {
        pixels = pixels.trimmed();
    }
    let mut size = pixels.size();
    if !fits(size) {
        size = shrunk(size, asked.unwrap_or((USUAL_SIDE, USUAL_SIDE)));
    }
    let difficulty = context.choices("difficulty", &Difficulty::NAMED)?.pop().unwrap_or(Difficulty::Medium);
    Ok(Box::new(Retoucher { picture: pixels.scaled(size.0, size.1)?, tiers: Tier::up_to(difficulty) }))
}

/// The largest size of the same proportions that is within some rows and columns.
fn shrunk((height, width): (usize, usize), (rows, columns): (usize, usize)) -> (usize, usize) {
    let part = |length: usize, of: usize, whole: usize| ((length * of + whole / 2) / whole).max(1);
    if height * columns > width * rows {
        (rows, part(width, rows, height))
    } else {
        (part(height, columns, width), columns)
    }
}

impl Maker for Retoucher {
    fn make(&self, seed: u64, context: &Context) -> Result<Made, Error> {
        let drafting = &context.started().for_purpose(Purpose::Drafting);
        let grid = &self.picture.grid;
        let mut random = Random::new(seed);
        let mut bitmap = self.picture.clone();
        let mut flipped = Vec::new();
        while !unsolved(&bitmap, self.tiers, drafting)?.is_empty() {
            if 4 * flipped.len() >= grid.area() {
                return Err(unfit());
            }
            let mut cells = unsolved(&bitmap, &self.tiers[..1], drafting)?;
            cells.retain(|cell| !flipped.contains(cell));
            random.shuffle(&mut cells);
            // A cell that is unlike its neighbours is missed the least.
            cells.sort_by_key(|&cell| {
                grid.neighbours(cell, &Step::SIDES).all(|it| bitmap.is_shaded(it) == bitmap.is_shaded(cell))
            });
            let mut trials = Vec::new();
            for cell in cells.into_iter().take(FLIPS_COMPARED) {
                bitmap.flip(cell);
                trials.push((unsolved(&bitmap, &self.tiers[..1], drafting)?.len(), !bitmap.is_shaded(cell), cell));
                bitmap.flip(cell);
            }
            // Where no flip helps yet, more shading brings the numbers nearer to saying something.
            let best = trials.into_iter().min_by_key(|&(left, is_erased, _)| (left, is_erased));
            let (.., cell) = best.ok_or_else(unfit)?;
            bitmap.flip(cell);
            flipped.push(cell);
        }
        let mut changed = Vec::new();
        for cell in flipped {
            bitmap.flip(cell);
            if !unsolved(&bitmap, self.tiers, drafting)?.is_empty() {
                bitmap.flip(cell);
                changed.push(cell);
            }
        }
        changed.sort_unstable();
        let definition = Definition::new(bitmap.puzzle());
        let line = definition.export("puzzlink", context)?;
        Ok(Made::new(definition, line)
            .with_field("changed", Vec::from_iter(changed.into_iter().map(|it| grid.name(it)))))
    }
}

fn unfit() -> Error {
    Error::input("this picture is too sparse or too speckled to make a fair puzzle; try another size")
}

/// The cells that some tiers leave open in a picture's puzzle.
fn unsolved(bitmap: &Bitmap, tiers: &[Tier], context: &Context) -> Result<Vec<Cell>, Error> {
    let board = bitmap.puzzle().board(context)?;
    let solution = Solution(bitmap.grid.cells().map(|cell| bitmap.is_shaded(cell).into()).collect());
    let mut stepper = Stepper::new(board.model(), board.spoken_of(), context.limits())?;
    stepper.wake_all(Subtlety::Plain);
    for tier in tiers {
        tier.exhaust(&mut stepper, Guide { solution: Some(&solution), ..Guide::default() })?;
    }
    Ok(stepper.open_cells().collect())
}
