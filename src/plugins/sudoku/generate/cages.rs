//! Killer sudoku: cages over the whole grid, and no givens.

use std::sync::Arc;

use serde_json::{Value, json};

use super::Difficulty;
use crate::Error;
use crate::definition::{Context, Kind, Maker};
use crate::engine::Cell;
use crate::plugins::sudoku::Sudoku;
use crate::rules::{Draft, Workshop};

const LARGEST: usize = 12;

/// For puzzles with the board and the rules of a template.
pub(super) fn maker(template: &Sudoku, context: &Context) -> Result<Box<dyn Maker>, Error> {
    let sheet = template.sheet()?.into_owned().erased();
    if let Some(flag) = ["symmetry", "minimal", "technique"].into_iter().find(|flag| context.option(flag).is_some()) {
        return Err(Error::input(format!("--{flag} is about givens, and with --cages there are none")));
    } else if sheet.unusual.is_some() || sheet.size > LARGEST {
        return Err(Error::limit(format!(
            "cages are made on a square board with the digits from 1 to at most {LARGEST}, and a cell for each in every \
             region"
        )));
    }
    let grid = sheet.frame()?.grid;
    let bare = Sudoku::new(sheet, template.rules().to_vec());
    bare.board(context)?;
    let keys = crate::read::encode(&bare)?;
    let write = move |draft: &Draft<'_>| {
        for (key, value) in keys.iter() {
            draft.set(key, value);
        }
        let digits = draft.fill(100)?;
        let sizes: &[usize] = match draft.difficulty() {
            Some(Difficulty::Easy) => &[2, 2, 2, 2, 3],
            None | Some(Difficulty::Medium) => &[2, 2, 3, 3],
            _ => &[2, 2, 3, 3, 4, 5],
        };
        let differ =
            |cage: &[Cell]| cage.iter().all(|&a| cage.iter().all(|&b| a == b || digits.value(a) != digits.value(b)));
        let cages = draft.rooms(sizes, differ).into_iter().map(|cage| {
            let cells: Vec<String> = cage.iter().map(|&cell| draft.grid().name(cell)).collect();
            json!({ "type": "killer-cage", "cells": cells, "sum": cage.iter().map(|&it| digits.value(it)).sum::<usize>() })
        });
        let others = keys.get("rules").and_then(Value::as_array).into_iter().flatten().cloned();
        draft.set("rules", Vec::from_iter(others.chain(cages)));
        Ok(())
    };
    Ok(Box::new(Workshop::new(Sudoku::NAME, grid, Arc::new(write), context)?))
}
