//! Links that carry a sudoku's cells in the open, as SudokuWiki's do. The page that a link leads to states the rules.

use percent_encoding::percent_decode_str;
use serde_json::{Value, json};

use super::keys::{cell_name, define, draw, draw_any, pencilled};
use crate::Error;
use crate::definition::{Context, Definition, Mention, Names, Prose, Reader, Unread};
use crate::read::excerpt;

const DIAGONAL_PAGES: [&str; 6] = ["sudokux", "xsudoku", "x-sudoku", "sudoku-x", "sudoku_x", "diagonal"];

pub(super) struct Links;

/// The address on a line, if it holds cells and nothing else on the line does.
fn find(line: &str) -> Option<&str> {
    if !line.contains('/') || line.starts_with(['#', '{']) || line.contains("N4Ig") {
        return None;
    }
    let is_address =
        |word: &&str| word.contains("://") || word.starts_with("www.") || word.starts_with("sudokuwiki.org");
    let words = || line.split(|c: char| c.is_whitespace() || "<>()[]\"'`".contains(c));
    let link = words().filter(is_address).find(|link| {
        fields(link).any(is_cells) || link.to_lowercase().contains("sudokuwiki.org") && link.contains("bd=")
    })?;
    let is_alone = !link[..link.find("//").unwrap_or(0)].contains([',', ';']) && !words().any(is_cells);
    is_alone.then_some(link)
}

fn fields(link: &str) -> impl Iterator<Item = &str> + Clone {
    link.split(['/', '?', '&', '=', '#', ',', ';'])
}

fn is_cells(field: &str) -> bool {
    field.len() > 64 && field.bytes().all(|byte| byte.is_ascii_digit() || b"._-*".contains(&byte))
}

impl Reader for Links {
    fn kind(&self) -> &str {
        "sudoku"
    }

    fn recognises(&self, text: &str, _: &Context) -> bool {
        find(text).is_some()
    }

    fn read(&self, text: &str, context: &Context) -> Result<Definition, Error> {
        if text.matches("://").count() > 1 && text.split(' ').filter(|word| find(word).is_some()).count() > 1 {
            return Err(Error::input("this line holds more than one link; put each on a line of its own"));
        }
        let link = percent_decode_str(find(text).unwrap_or(text)).decode_utf8_lossy();
        let packed = fields(&link).find(|field| field.len() > 64 && field.get(1..3) == Some("9B"));
        let rest: Vec<&str> = fields(&link).filter(|field| field.len() <= 64).collect();
        let address = rest.join("/").to_lowercase();
        let says = |words: &[&str]| words.iter().any(|word| address.contains(word));
        // A packed string starts with a letter for its rules. A page's name says the same.
        let pages =
            [(b'X', says(&DIAGONAL_PAGES)), (b'W', says(&["windoku"])), (b'C', says(&["sudokuwiki.org/colour"]))];
        let page = pages.into_iter().find(|&(_, is_said)| is_said).map(|(letter, _)| letter);
        let rules = match packed.map(|packed| packed.as_bytes()[0]).filter(|&letter| letter != b'S').or(page) {
            None => Vec::new(),
            Some(b'X') => vec![json!({ "type": "diagonal" })],
            Some(b'W') => windows(),
            Some(b'C') => vec![json!({ "type": "disjoint-groups" })],
            Some(_) => return Err(Error::unsupported("this sort of SudokuWiki puzzle is not read")),
        };
        // A page's name may run its words together, as in `killersudoku`.
        let mentions = Names::of(context).mentions(&address.replace("sudoku", "/sudoku/"), Prose::Title, String::new);
        let is_read = |mention: &&Mention| {
            mention.is_of("sudoku")
                || rules.iter().filter_map(|rule| rule["type"].as_str()).any(|rule| mention.is_of(rule))
        };
        if let Some(variant) = mentions.iter().find(|mention| !is_read(mention)) {
            return Err(Error::unsupported(format!(
                "this is a link to a {} puzzle, which is not read",
                variant.name()
            )));
        }
        let sudoku = match packed {
            Some(packed) => unpack(&packed[3..], rules, context)?,
            None => {
                let mut cells = fields(&link).filter(|field| is_cells(field));
                let open = cells.clone().find(|cells| cells.contains(['0', '.', '_', '-', '*']));
                let grid = open
                    .or(cells.next())
                    .ok_or_else(|| Error::unsupported("this link's way of writing cells is not read"))?;
                let sudoku = define(json!({ "kind": "sudoku", "grid": grid, "rules": rules }), context)?;
                sudoku.board(context).map_err(|error| Error::input(format!("in this link, {}", error.message())))?;
                sudoku
            }
        };
        if says(&["sudokuwiki.org/sudoku", "sudokuwiki.org/windoku", "sudokuwiki.org/colour"]) {
            return Ok(sudoku);
        }
        let page = excerpt(link.split(['?', '#']).next().unwrap_or_default());
        Ok(sudoku.with_unread(Unread::Rule(format!("the rules are on the page `{page}`, which is not read"))))
    }
}

/// The four extra boxes of a windoku.
pub(super) fn windows() -> Vec<Value> {
    let cells = |corner: usize| (0..9).map(|at| cell_name(corner + at / 3 * 9 + at % 3, 9)).collect::<Vec<_>>();
    [10, 14, 46, 50].map(|corner| json!({ "type": "extra-region", "cells": cells(corner) })).into()
}

/// Two digits in base 36 for each cell: a given, or 9 more than an entry, or 18 more than a mask of pencil marks.
fn unpack(packed: &str, rules: Vec<Value>, context: &Context) -> Result<Definition, Error> {
    let code = |at: usize| u32::from_str_radix(packed.get(2 * at..2 * at + 2)?, 36).ok();
    let codes: Option<Vec<u32>> = (0..81).map(code).collect();
    let codes = codes
        .filter(|_| packed.len() == 162)
        .ok_or_else(|| Error::input("this SudokuWiki link is damaged or cut short"))?;
    let digits = |base: u32| -> Vec<_> {
        codes.iter().map(|code| code.checked_sub(base).filter(|digit| (1..=9).contains(digit))).collect()
    };
    let marks = |code: u32| (code > 18).then(|| pencilled((1..=9).filter(|digit| (code - 18) >> (digit - 1) & 1 != 0)));
    let played = digits(9).into_iter().zip(&codes).map(|(entry, &code)| entry.map(|it| it.to_string()).or(marks(code)));
    let entries = draw_any(&Vec::from_iter(played));
    define(json!({ "kind": "sudoku", "grid": draw(&digits(0)), "entries": entries, "rules": rules }), context)
}
