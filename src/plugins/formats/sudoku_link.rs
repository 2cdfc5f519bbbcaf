//! Links that carry a sudoku's cells in the open, as SudokuWiki's do. The page that a link leads to states the rules.

use percent_encoding::percent_decode_str;
use serde_json::{Value, json};

use super::keys::{define, draw, draw_any, pencilled};
use crate::Error;
use crate::definition::{Context, Definition, Names, Prose, Reader, Unread};
use crate::read::{cell_name, excerpt, limits};

const DIAGONAL_PAGES: [&str; 6] = ["sudokux", "xsudoku", "x-sudoku", "sudoku-x", "sudoku_x", "diagonal"];

pub(super) struct SudokuLinks;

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

impl Reader for SudokuLinks {
    fn kind(&self) -> &str {
        "sudoku"
    }

    fn recognises(&self, text: &str, _: &Context) -> bool {
        find(text).is_some()
    }

    fn read(&self, text: &str, context: &Context) -> Result<Definition, Error> {
        if text.matches("://").count() > 1 && text.split(' ').filter(|word| find(word).is_some()).count() > 1 {
            return Err(limits::several_links());
        }
        let link = percent_decode_str(find(text).unwrap_or(text)).decode_utf8_lossy();
        let packed = fields(&link).find(|field| field.len() > 64 && field.get(1..3) == Some("9B"));
        let rest: Vec<&str> = fields(&link).filter(|field| field.len() <= 64).collect();
        let address = rest.join("/").to_lowercase();
        let says = |words: &[&str]| words.iter().any(|word| address.contains(word));
        // A packed string starts with a letter for its rules. For the plain `S`, the page's name may say more.
        let letter = match packed.map(|packed| packed.as_bytes()[0]) {
            Some(letter) if letter != b'S' => letter,
            _ if says(&DIAGONAL_PAGES) => b'X',
            _ if says(&["windoku"]) => b'W',
            _ if says(&["sudokuwiki.org/colour"]) => b'C',
            _ => b'S',
        };
        let rules = match letter {
            b'S' => Vec::new(),
            b'X' => vec![json!({ "type": "diagonal" })],
            b'W' => windows(),
            b'C' => vec![json!({ "type": "disjoint-groups" })],
            _ => return Err(Error::unsupported("this sort of SudokuWiki puzzle is not read")),
        };
        check_variants(&address, &rules, context)?;
        let sudoku = match packed {
            Some(packed) => unpack(&packed[3..], rules, context)?,
            None => read_cells(&link, rules, context)?,
        };
        if says(&["sudokuwiki.org/sudoku", "sudokuwiki.org/windoku", "sudokuwiki.org/colour"]) {
            return Ok(sudoku);
        }
        let page = excerpt(link.split(['?', '#']).next().unwrap_or_default());
        Ok(sudoku.with_unread(Unread::Rule(format!("the rules are on the page `{page}`, which is not read"))))
    }
}

/// Fails if the address names a variant that is not among the rules.
fn check_variants(address: &str, rules: &[Value], context: &Context) -> Result<(), Error> {
    // A page's name may run its words together, as in `killersudoku`.
    let mentions = Names::of(context).mentions(&address.replace("sudoku", "/sudoku/"), Prose::Title, &String::new);
    for mention in &mentions {
        let is_named = |rule: &Value| rule["type"].as_str().is_some_and(|name| mention.is_of(name));
        if !mention.is_of("sudoku") && !rules.iter().any(is_named) {
            let message = format!("this is a link to a {} puzzle, which is not read", mention.name());
            return Err(Error::unsupported(message));
        }
    }
    Ok(())
}

/// A character for each cell. A link may hold the solution too, so a field with blanks is preferred.
fn read_cells(link: &str, rules: Vec<Value>, context: &Context) -> Result<Definition, Error> {
    let mut grids = fields(link).filter(|field| is_cells(field));
    let with_blanks = grids.clone().find(|cells| cells.contains(['0', '.', '_', '-', '*']));
    let Some(grid) = with_blanks.or(grids.next()) else {
        return Err(Error::unsupported("this link's way of writing cells is not read"));
    };
    let sudoku = define(json!({ "kind": "sudoku", "grid": grid, "rules": rules }), context)?;
    sudoku.board(context).map_err(|error| Error::input(format!("in this link, {}", error.message())))?;
    Ok(sudoku)
}

/// The four extra boxes of a 9x9 windoku.
pub(super) fn windows() -> Vec<Value> {
    let cells = |corner: usize| (0..9).map(|at| cell_name(corner + at / 3 * 9 + at % 3, 9)).collect::<Vec<_>>();
    [10, 14, 46, 50].map(|corner| json!({ "type": "extra-region", "cells": cells(corner) })).into()
}

/// Two digits in base 36 for each cell: a given, or 9 more than an entry, or 18 more than a mask of pencil marks.
fn unpack(packed: &str, rules: Vec<Value>, context: &Context) -> Result<Definition, Error> {
    let damaged = || Error::input("this SudokuWiki link is damaged or cut short");
    if packed.len() != 2 * 81 {
        return Err(damaged());
    }
    let mut givens = vec![None; 81];
    let mut entries = vec![None; 81];
    for cell in 0..81 {
        let figures = packed.get(2 * cell..2 * cell + 2).ok_or_else(damaged)?;
        match u32::from_str_radix(figures, 36).map_err(|_| damaged())? {
            0 => {}
            code @ 1..=9 => givens[cell] = Some(code),
            code @ 10..=18 => entries[cell] = Some((code - 9).to_string()),
            code => entries[cell] = Some(pencilled((1..=9).filter(|digit| (code - 18) >> (digit - 1) & 1 != 0))),
        }
    }
    define(json!({ "kind": "sudoku", "grid": draw(&givens), "entries": draw_any(&entries), "rules": rules }), context)
}
