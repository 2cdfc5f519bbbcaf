//! From a definition to an f-puzzles link, and what its readers would drop.

use indexmap::IndexSet;
use serde_json::{Value, json};

use super::forms::{self, EntryFormat, FORMS, HEADINGS, KeyForm, NEGATIVES};
use super::{Object, cells, drawings, expected, list, numbers};
use crate::Error;
use crate::definition::{Definition, RuleTable};
use crate::engine::Cell;
use crate::grid::{Grid, Side};
use crate::plugins::sudoku::houses::square;
use crate::plugins::sudoku::misfits::refuse;
use crate::plugins::sudoku::rules::departure;
use crate::plugins::sudoku::sheet::SudokuSheet;

/// The puzzle must have been built once, so that its rules' keys are known to be right.
pub(crate) fn link(rules: &[RuleTable], sheet: &SudokuSheet, envelope: &Definition) -> Result<String, Error> {
    let mut exporter =
        FpuzzlesExporter { grid: square(sheet.size)?, document: Object::new(), misfits: IndexSet::new() };
    exporter.document.insert("size".into(), sheet.size.into());
    for (key, text) in [("title", envelope.title()), ("author", envelope.author()), ("ruleset", envelope.notes())] {
        if let Some(text) = text {
            exporter.document.insert(key.into(), text.into());
        }
    }
    exporter.document.insert("grid".into(), cells::write(sheet, &mut exporter.misfits)?);
    let rules = rules.iter().map(|rule| json!(rule));
    // What a negative constraint forbids depends on the marks, so they come first.
    let (negatives, others): (Vec<Value>, Vec<Value>) = rules.partition(|rule| rule["type"] == "negative");
    for rule in &others {
        exporter.rule(rule)?;
    }
    for rule in &negatives {
        exporter.negative(rule)?;
    }
    refuse("f-puzzles", exporter.misfits)?;
    let json = Value::Object(exporter.document).to_string();
    Ok(format!("https://f-puzzles.com/?load={}", lz_str::compress_to_base64(&json)))
}

struct FpuzzlesExporter {
    grid: Grid,
    document: Object,
    /// What the format cannot hold.
    misfits: IndexSet<String>,
}

impl FpuzzlesExporter {
    fn push(&mut self, key: &str, entry: Value) {
        if let Value::Array(entries) = self.document.entry(key).or_insert(json!([])) {
            entries.push(entry);
        }
    }

    fn cell(&self, name: &Value) -> Result<Cell, Error> {
        self.grid.parse_cell(name.as_str().unwrap_or_default())
    }

    fn cells(&self, names: &Value) -> Result<Vec<Cell>, Error> {
        list(Some(names))?.iter().map(|name| self.cell(name)).collect()
    }

    fn names(&self, cells: impl IntoIterator<Item = Cell>) -> Vec<String> {
        cells.into_iter().map(|cell| self.grid.name(cell).to_uppercase()).collect()
    }

    fn rule(&mut self, rule: &Value) -> Result<(), Error> {
        let name = rule["type"].as_str().unwrap_or_default();
        let mut forms = FORMS.iter().filter(|form| form.rule == name).peekable();
        if name == "digital-root-cage" {
            let cells = self.names(self.cells(&rule["cells"])?);
            self.push("cage", json!({ "cells": cells, "value": format!("DR{}", rule["root"]) }));
        } else if forms.peek().is_none() {
            self.misfits.insert(format!("the `{name}` rule"));
        } else if name == "lockout-line"
            && rule["difference"].as_u64().is_some_and(|gap| gap != self.grid.width() as u64 / 2)
        {
            self.misfits.insert("the `difference` of a `lockout-line`".to_owned());
        } else if let Some(key) = ["groups", "modulus", "whole-regions"].into_iter().find(|&key| !rule[key].is_null()) {
            self.misfits.insert(format!("the `{key}` of a `{name}`"));
        }
        for form in forms {
            self.entry(form, rule)?;
        }
        Ok(())
    }

    fn entry(&mut self, form: &KeyForm, rule: &Value) -> Result<(), Error> {
        let cells = self.names(self.cells(&rule["cells"])?);
        let value = form.value.map(|key| &rule[key]).filter(|value| !value.is_null());
        if value.is_some_and(|value| value == 0) && matches!(form.format, EntryFormat::Cage | EntryFormat::LittleKiller)
        {
            self.misfits.insert(format!("a `{}` with a sum of 0", form.rule));
        }
        let mut entry = match form.format {
            EntryFormat::Diagonal(own) if rule["direction"].as_str().is_some_and(|wanted| wanted != own) => {
                return Ok(());
            }
            EntryFormat::Flag | EntryFormat::Diagonal(_) => {
                self.document.insert(form.key.into(), true.into());
                return Ok(());
            }
            EntryFormat::Cell => {
                for cell in cells {
                    self.push(form.key, json!({ "cell": cell }));
                }
                return Ok(());
            }
            EntryFormat::Cells | EntryFormat::Cage => json!({ "cells": cells }),
            EntryFormat::Letter => json!({ "cells": cells, "value": form.rule.to_uppercase() }),
            EntryFormat::Quadruple => json!({ "cells": cells, "values": rule["digits"] }),
            EntryFormat::Clone => json!({ "cells": cells, "cloneCells": self.names(self.cells(&rule["copy"])?) }),
            EntryFormat::Lines(_) => json!({ "lines": [cells] }),
            EntryFormat::Arrow => self.arrow(rule)?,
            EntryFormat::Outside => self.outside(rule)?,
            EntryFormat::LittleKiller => self.little_killer(rule)?,
        };
        if let Some(value) = value {
            entry["value"] = value.to_string().into();
        }
        let drawings = drawings::of(form.key, &entry);
        self.push(form.key, entry);
        for (key, drawing) in drawings {
            self.push(key, drawing);
        }
        Ok(())
    }

    fn arrow(&self, rule: &Value) -> Result<Value, Error> {
        let bulb = self.cells(&rule["bulb"])?;
        let shaft = self.cells(&rule["cells"])?;
        let start = shaft.first().map(|&start| departure(&self.grid, &bulb, start));
        Ok(json!({ "cells": self.names(bulb), "lines": [self.names(start.into_iter().chain(shaft))] }))
    }

    fn outside(&self, rule: &Value) -> Result<Value, Error> {
        let side = Side::ALL.into_iter().find(|side| rule["side"] == side.to_string());
        let (side, index) =
            side.zip(rule["index"].as_u64()).ok_or_else(|| expected("a side and an index", Some(rule)))?;
        Ok(json!({ "cell": forms::margin(side, index as usize, self.grid.width()) }))
    }

    fn little_killer(&self, rule: &Value) -> Result<Value, Error> {
        let heading = HEADINGS.iter().find(|&&(_, direction, _)| rule["direction"] == direction);
        let &(direction, _, step) = heading.ok_or_else(|| expected("a direction", Some(rule)))?;
        let start = self.cell(&rule["start"])?;
        let (row, column) = self.grid.position(start);
        let clue = format!("R{}C{}", row as isize + 1 - step.down(), column as isize + 1 - step.right());
        let cells = self.names([start].into_iter().chain(self.grid.ray(start, step)));
        Ok(json!({ "cell": clue, "direction": direction, "cells": cells }))
    }

    fn negative(&mut self, rule: &Value) -> Result<(), Error> {
        let negative = NEGATIVES.iter().find(|negative| rule["marks"] == negative.marks);
        let negative = negative.ok_or_else(|| expected("a sort of mark", Some(rule)))?;
        let mut values = if rule["values"].is_null() { negative.usual.to_vec() } else { numbers(rule.get("values"))? };
        values.sort_unstable();
        values.dedup();
        if negative.key == "difference" && values == negative.usual {
            self.document.insert("nonconsecutive".into(), true.into());
        } else if values == negative.forbidden(&self.document) {
            self.push("negative", negative.key.into());
        } else {
            self.misfits.insert(format!(
                "a `negative` rule that forbids other values than those on the {} marks",
                negative.marks
            ));
        }
        Ok(())
    }
}

/// What a well-known reader would lose of a rule, on a grid of this size.
pub(crate) fn caveat(rule: &Value, size: usize) -> Option<&'static str> {
    match rule["type"].as_str()? {
        "whispers" if rule["difference"].as_u64().is_some_and(|gap| gap != size.div_ceil(2) as u64) => {
            Some("some f-puzzles readers drop a whisper's own `difference`, and use the usual one")
        }
        "lockout-line" => Some("some f-puzzles solvers do not know lockout lines, and drop them without a word"),
        "sum-dot" => Some("some f-puzzles solvers do not know sum dots, and drop them without a word"),
        "slow-thermometer" => {
            Some("some f-puzzles solvers do not know slow thermometers, and drop them without a word")
        }
        _ => None,
    }
}
