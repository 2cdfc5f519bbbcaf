//! The word plugins against plain statements of their rules.

mod cover;
mod finding;
mod generating;
mod hard;
mod reading;

use crate::analysis::Random;
use crate::engine::Cell;
use crate::plugins::words::{Letters, Moves};

const ALL_MOVES: [Moves; 3] = [Moves::Orthogonal, Moves::King, Moves::Straight];

fn pick<'a>(random: &mut Random, items: &[&'a str]) -> &'a str {
    items[random.below(items.len())]
}

fn random_board(random: &mut Random, height: usize, width: usize, tiles: &[&str]) -> Letters {
    let rows: Vec<Vec<&str>> = (0..height).map(|_| (0..width).map(|_| pick(random, tiles)).collect()).collect();
    Letters::from_rows(rows).unwrap()
}

fn random_words(random: &mut Random, count: usize, longest: usize, letters: &[&str]) -> Vec<String> {
    (0..count).map(|_| (0..=random.below(longest)).map(|_| pick(random, letters)).collect()).collect()
}

fn is_legal(board: &Letters, moves: Moves, path: &[Cell]) -> bool {
    let step = |pair: &[Cell]| {
        let from = board.grid().position(pair[0]);
        let to = board.grid().position(pair[1]);
        (to.0 as isize - from.0 as isize, to.1 as isize - from.1 as isize)
    };
    let steps: Vec<_> = path.windows(2).map(step).collect();
    let is_move = |&(down, right): &(isize, isize)| match moves {
        Moves::Orthogonal => down.abs() + right.abs() == 1,
        Moves::King => down.abs().max(right.abs()) == 1,
        Moves::Straight => down.abs().max(right.abs()) == 1 && (down, right) == steps[0],
    };
    let is_new = |at: usize| board.grid().contains(path[at]) && !path[..at].contains(&path[at]);
    steps.iter().all(is_move) && (0..path.len()).all(is_new)
}

fn spelling(board: &Letters, path: &[Cell]) -> String {
    path.iter().map(|&cell| board.tile(cell)).collect()
}

/// Every path that spells a word, by trying every cell at every step.
fn all_paths(board: &Letters, moves: Moves, word: &str) -> Vec<Vec<Cell>> {
    let mut whole = Vec::new();
    let mut pending = vec![(Vec::new(), word)];
    while let Some((path, rest)) = pending.pop() {
        for (cell, rest) in board.grid().cells().filter_map(|cell| Some((cell, rest.strip_prefix(board.tile(cell))?))) {
            let longer = [&path[..], &[cell]].concat();
            if is_legal(board, moves, &longer) {
                if rest.is_empty() { whole.push(longer) } else { pending.push((longer, rest)) }
            }
        }
    }
    whole
}
