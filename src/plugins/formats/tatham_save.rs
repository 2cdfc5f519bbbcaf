//! Games saved by Simon Tatham's puzzles: a line `KEY:LENGTH:VALUE` for each fact and each move.

use super::keys::draw_any;
use super::tatham_name::{plain, read_id};
use crate::Error;
use crate::definition::{Context, Definition, Extent, Moves, Reader, Scan};
use crate::read::{Lines, excerpt};

/// The games in which the move `Rx,y,n` writes a digit, or with 0 rubs it out.
const DIGIT_GAMES: [&str; 4] = ["solo", "keen", "towers", "unequal"];

pub(super) struct Saves;

/// The key, the stated length and the value on a line.
fn record(line: &str) -> Option<(&str, usize, &str)> {
    let (key, rest) = line.trim().split_once(':')?;
    let (length, value) = rest.split_once(':')?;
    let key = key.trim_end();
    if !key.bytes().all(|byte| byte.is_ascii_uppercase()) {
        return None;
    }
    Some((key, length.parse().ok()?, value))
}

impl Reader for Saves {
    fn kind(&self) -> &str {
        "*"
    }

    fn extent(&self) -> Extent {
        Extent::Paragraph
    }

    fn recognises(&self, text: &str, _: &Context) -> bool {
        text.starts_with("SAVEFILE:")
    }

    fn scan(&self, lines: &mut Lines<'_>, scan: &mut Scan, _: &Context) {
        let line = lines.number();
        match lines.take_until(|line| record(line).map_or(!line.trim().is_empty(), |(key, ..)| key == "SAVEFILE")) {
            Ok(text) => scan.defer(line, text),
            Err(error) => scan.push(line, Err(error)),
        }
    }

    fn read(&self, text: &str, context: &Context) -> Result<Definition, Error> {
        let mut records = Vec::new();
        for (number, line) in (1..).zip(text.lines()) {
            let Some((key, length, value)) = record(line) else { continue };
            if length != value.len() && matches!(key, "CPARAMS" | "DESC" | "MOVE") {
                let message = format!("{key} has {} characters where the saved game says {length}", value.len());
                return Err(Error::input(message).at_line(number));
            }
            records.push((key, value));
        }
        let get = |wanted: &str| {
            let value = records.iter().find(|&&(key, _)| key == wanted).map(|&(_, value)| value);
            value.ok_or_else(|| Error::input(format!("this saved game has no {wanted} line")))
        };
        let game = plain(get("GAME")?);
        let id = format!("{}:{}", get("CPARAMS").or_else(|_| get("PARAMS"))?, get("DESC")?);
        let puzzle = read_id(&game, &id, context)?;
        // The moves after STATEPOS have been undone.
        let played = get("STATEPOS")
            .ok()
            .and_then(|state| state.parse::<usize>().ok())
            .map_or(usize::MAX, |state| state.saturating_sub(1));
        let moves: Vec<_> =
            records.iter().filter(|(key, _)| matches!(*key, "MOVE" | "SOLVE" | "RESTART")).take(played).collect();
        let moves = moves.rsplit(|(key, _)| *key == "RESTART").next().unwrap_or_default();
        let mut digits = Vec::new();
        if DIGIT_GAMES.contains(&game.as_str()) {
            digits.extend(moves.iter().filter_map(|(_, text)| text.strip_prefix('R')));
        }
        let puzzle = if digits.is_empty() { puzzle } else { with_entries(&puzzle, &digits, context)? };
        Ok(match moves.len() - digits.len() {
            0 => puzzle,
            count => puzzle.with_warning(format!("saved moves that enter no digit are left out: {count}")),
        })
    }
}

fn with_entries(puzzle: &Definition, moves: &[&str], context: &Context) -> Result<Definition, Error> {
    let side = puzzle.board(context)?.filled_grid().map_or(0, |grid| grid.width());
    let mut entries = vec![None; side * side];
    for text in moves {
        match text.split(',').map(|number| number.parse().ok()).collect::<Option<Vec<usize>>>().as_deref() {
            Some(&[x, y, digit]) if x < side && y < side && digit <= side => {
                entries[y * side + x] = (digit > 0).then_some(digit)
            }
            _ => return Err(Error::input(format!("the saved move `R{}` is not on this grid", excerpt(text)))),
        }
    }
    puzzle.with_moves(Moves { entries: draw_any(&entries), ..Moves::default() }, context)
}
