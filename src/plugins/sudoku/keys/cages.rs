//! A killer's cages as a drawing, with a table of their sums.

use indexmap::IndexMap;
use serde_json::{Value, json};

use crate::Error;
use crate::clues::{Clue, Key, KeySet};
use crate::definition::RuleTable;
use crate::plugins::sudoku::rule_table;
use crate::read::Keys;

const CAGES: Key = Key::CAGES.forms(&["0", "0+"]).between(0, u32::MAX as usize);

pub(super) struct DrawnCages {
    /// The rows and the columns.
    pub size: (usize, usize),
    pub rules: Vec<RuleTable>,
}

impl DrawnCages {
    pub fn read(drawing: &str, sums: Option<&IndexMap<String, Value>>) -> Result<Self, Error> {
        let keys = KeySet::new(&[CAGES], 0, usize::MAX);
        let mut values = Keys::from_iter([("cages".to_owned(), drawing.into())]);
        values.extend(sums.map(|sums| ("clues".to_owned(), json!(sums))));
        keys.tidy(&mut values)?;
        let sheet = keys.read(&values)?;
        let rule = |cage: &Clue| {
            let cells = Vec::from_iter(cage.cells().iter().map(|&cell| sheet.frame.name(cell)));
            rule_table("killer-cage", json!({ "cells": cells, "sum": cage.number() }))
        };
        let rules = sheet.all_clues().map(rule).collect::<Result<_, _>>()?;
        Ok(Self { size: (sheet.frame.height(), sheet.frame.width()), rules })
    }
}
