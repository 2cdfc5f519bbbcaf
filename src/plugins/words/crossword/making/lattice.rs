//! Random patterns in the British style: words on every other line, so that every other letter is crossed.

use crate::Error;
use crate::analysis::Random;
use crate::engine::Cell;
use crate::grid::{Grid, Step};
use crate::plugins::words::crossword::pattern::{Entry, Pattern};

const SHORTEST_WORD: usize = 3;
/// Lists have few words that are longer.
const LONGEST_WORD: usize = 10;
/// The most blocks in a row.
const LONGEST_WALL: usize = 3;

/// A pattern that looks the same upside down, or `None` if this one came out badly. Its sides are odd.
pub(super) fn lattice(frame: &Grid, random: &mut Random) -> Result<Option<Pattern>, Error> {
    let is_odd = |square: Cell| frame.position(square).0 % 2 == 1 && frame.position(square).1 % 2 == 1;
    let mut is_block: Vec<bool> = frame.cells().map(is_odd).collect();
    let lines = frame.rows().step_by(2).take(frame.height().div_ceil(4));
    for line in lines.chain(frame.columns().step_by(2).take(frame.width().div_ceil(4))) {
        for place in cuts(line.len(), random) {
            is_block[line[place].index()] = true;
            is_block[frame.area() - 1 - line[place].index()] = true;
        }
    }
    let is_wall = |line: Vec<Cell>| line.split(|square| !is_block[square.index()]).any(|run| run.len() > LONGEST_WALL);
    if frame.rows().chain(frame.columns()).any(is_wall) {
        return Ok(None);
    }
    let pattern = Pattern::new(frame.clone(), &|square| is_block[square.index()])?;
    let first = pattern.entries[0].squares[0];
    let is_connected = pattern.open.reach(first, |_| true).len() == pattern.open.cells().count();
    let are_words = pattern.entries.iter().all(|entry| (SHORTEST_WORD..=LONGEST_WORD).contains(&entry.squares.len()));
    let is_crossed = |entry: &Entry, square: Cell| {
        let step = entry.way.other().step();
        pattern.open.neighbours(square, &[step, Step::new(-step.down(), -step.right())]).next().is_some()
    };
    let is_half_crossed =
        |entry: &Entry| 2 * entry.squares.iter().filter(|&&it| is_crossed(entry, it)).count() >= entry.squares.len();
    let is_fair = pattern.entries.iter().all(is_half_crossed);
    Ok((is_connected && are_words && is_fair).then_some(pattern))
}

/// The places of the blocks that cut a line into words. Most are odd, where a block cuts no other line.
fn cuts(length: usize, random: &mut Random) -> Vec<usize> {
    let mut cuts = Vec::new();
    let mut start = 0;
    while length - start > LONGEST_WORD || length - start > 2 * SHORTEST_WORD && random.below(6) == 0 {
        let longest = LONGEST_WORD.min(length - start - 1 - SHORTEST_WORD);
        let place = start + SHORTEST_WORD + random.below(longest + 1 - SHORTEST_WORD);
        if place % 2 == 1 || random.below(3) == 0 {
            cuts.push(place);
            start = place + 1;
        }
    }
    cuts
}
