//! HoDoKu's library lines: `:technique:candidates:cells:deleted:eliminations:placements:extra`.
//!
//! A `+` before a digit marks it as placed by the player. A deleted candidate is three digits: itself, its row and its
//! column. The other fields describe the next step, and are no part of the puzzle.

use serde_json::{Map, json};

use super::keys::{define, draw, draw_any, pencilled};
use crate::Error;
use crate::definition::{Context, Definition, Reader};
use crate::read::{cell_name, excerpt};

pub(super) struct Library;

impl Reader for Library {
    fn kind(&self) -> &str {
        "sudoku"
    }

    fn recognises(&self, text: &str, _: &Context) -> bool {
        let Some(fields) = text.strip_prefix(':') else { return false };
        let fields: Vec<&str> = fields.splitn(4, ':').collect();
        let is_technique = |code: &str| code.bytes().take_while(u8::is_ascii_digit).count() == 4;
        matches!(fields[..], [code, _, cells, ..] if is_technique(code) && cells.len() > 20)
    }

    fn read(&self, text: &str, context: &Context) -> Result<Definition, Error> {
        let mut fields = text.split(':').skip(3);
        let mut givens = Vec::new();
        let mut entries = Vec::new();
        let mut is_placed = false;
        for sign in fields.next().unwrap_or_default().trim().chars().take(500) {
            match sign {
                '+' => {}
                '0'..='9' | '.' => {
                    let digit = sign.to_digit(10).filter(|&digit| digit > 0);
                    givens.push(if is_placed { None } else { digit });
                    entries.push(if is_placed { digit } else { None });
                }
                _ => return Err(Error::input(format!("{sign:?} does not belong in the cells of a HoDoKu line"))),
            }
            is_placed = sign == '+';
        }
        if givens.len() != 81 {
            return Err(Error::input(format!("this HoDoKu line has {} cells, not 81", givens.len())));
        }
        let mut candidates = Map::new();
        for deleted in fields.next().unwrap_or_default().split_whitespace() {
            let &[digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] = deleted.as_bytes() else {
                return Err(Error::input(format!("`{}` is not a digit, a row and a column", excerpt(deleted))));
            };
            let cell = cell_name(usize::from((row - b'1') * 9 + column - b'1'), 9);
            let left = candidates.entry(cell).or_insert_with(|| json!([1, 2, 3, 4, 5, 6, 7, 8, 9])).as_array_mut();
            if let Some(left) = left {
                left.retain(|kept| *kept != digit - b'0');
            }
        }
        // Beside entries, which may be wrong, the deletions are only the player's pencil marks.
        let are_clues = entries.iter().all(Option::is_none);
        let mut played = Vec::new();
        for (index, entry) in entries.iter().enumerate() {
            played.push(match entry {
                Some(digit) => Some(digit.to_string()),
                None if are_clues || givens[index].is_some() => None,
                None => candidates.get(&cell_name(index, 9)).and_then(|left| left.as_array()).map(pencilled),
            });
        }
        let entries = draw_any(&played);
        let clues = if are_clues && !candidates.is_empty() { Some(candidates) } else { None };
        define(json!({ "kind": "sudoku", "grid": draw(&givens), "entries": entries, "candidates": clues }), context)
    }
}
