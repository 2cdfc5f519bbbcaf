//! The killer sudoku codes of forums and SumoCue: `3x3:FLAGS:k:` and a number for each cell.
//!
//! The number is 256 times its cage's sum plus the cage's own number, and a sum of 0 is no cage. The flag `d` adds the
//! diagonals.

use indexmap::IndexMap;
use serde_json::json;

use super::keys::define;
use crate::Error;
use crate::definition::{Context, Definition, Reader};
use crate::read::{cell_name, excerpt};

pub(super) struct KillerCode;

/// The three parts of a code, as they are written.
struct CodeParts<'a> {
    /// The rows and columns of one box.
    boxes: (usize, usize),
    flags: &'a str,
    cells: &'a str,
}

/// The code on a line, which may have a label before it.
fn split(text: &str) -> Option<CodeParts<'_>> {
    if text.starts_with(['#', '{']) {
        return None;
    }
    let (head, cells) = text.split_once(":k:")?;
    let (boxes, flags) = head.rsplit([' ', '\t']).next()?.split_once(':')?;
    let (rows, columns) = boxes.split_once('x')?;
    let boxes = (rows.parse::<u8>().ok()?.into(), columns.parse::<u8>().ok()?.into());
    Some(CodeParts { boxes, flags, cells })
}

impl Reader for KillerCode {
    fn kind(&self) -> &str {
        "sudoku"
    }

    fn recognises(&self, text: &str, _: &Context) -> bool {
        split(text).is_some()
    }

    fn read(&self, text: &str, context: &Context) -> Result<Definition, Error> {
        let CodeParts { boxes: (rows, columns), flags, cells } =
            split(text).ok_or_else(|| Error::input("a killer code starts 3x3::k:"))?;
        if rows != columns || rows == 0 {
            return Err(Error::unsupported(format!("killer codes with boxes of {rows}x{columns} are not read")));
        }
        let mut rules = match flags {
            "" => Vec::new(),
            "d" => vec![json!({ "type": "diagonal" })],
            _ => {
                return Err(Error::unsupported(format!(
                    "this killer code has the flags `{}`; only `d` is read",
                    excerpt(flags)
                )));
            }
        };
        let side = rows * columns;
        let codes = cells.trim_end_matches([':', ' ']).split(':');
        let count = codes.clone().count();
        if count != side * side {
            return Err(Error::input(format!("this killer code has {count} cells, not {}", side * side)));
        }
        let mut cages: IndexMap<u32, (u32, Vec<String>)> = IndexMap::new();
        for (index, code) in codes.enumerate() {
            // Forums break a long line with spaces.
            let number = code.replace(' ', "").parse::<u32>();
            let number =
                number.map_err(|_| Error::input(format!("`{}` is not a number in a killer code", excerpt(code))))?;
            if number >= 256 {
                let (sum, cells) = cages.entry(number % 256).or_insert((number / 256, Vec::new()));
                cells.push(cell_name(index, side));
                if *sum != number / 256 {
                    return Err(Error::input(format!("this killer code gives two sums to the cage at {}", cells[0])));
                }
            }
        }
        for (sum, cells) in cages.into_values() {
            rules.push(json!({ "type": "killer-cage", "cells": cells, "sum": sum }));
        }
        define(json!({ "kind": "sudoku", "size": side, "rules": rules }), context)
    }
}
