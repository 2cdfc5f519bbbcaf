//! From an f-puzzles document to a definition. An unknown key is an error, and whatever else may stand for a rule is
//! recorded as unread.

use indexmap::IndexSet;
use serde_json::{Value, json};

use super::forms::{self, FORMS, Form, HEADINGS, NEGATIVES, Shape};
use super::{Object, cells, drawings, expected, field, flag, list, number, numbers, object};
use crate::Error;
use crate::definition::{Context, Definition, RuleTable, Unread};
use crate::grid::{Grid, Side};
use crate::plugins::sudoku::houses::square;
use crate::plugins::sudoku::sheet::uses_entries;
use crate::plugins::sudoku::{Sudoku, rule_table};
use crate::read::excerpt;

/// The keys that are read elsewhere, or that have no bearing on the solution.
const NOT_RULES: [&str; 12] = [
    "size",
    "grid",
    "title",
    "author",
    "ruleset",
    "successMessage",
    "solution",
    "highlightConflicts",
    "disabledlogic",
    "truecandidatesoptions",
    "fogofwar",
    "foglight",
];
const DRAWINGS: [&str; 5] = ["line", "rectangle", "circle", "text", "cage"];
/// The fields with which an add-on marks its drawing of a rule that is also stated.
const TAGS: [&str; 4] = ["fromConstraint", "isNewConstraint", "isLLConstraint", "fromRangskSolver"];
/// The fields that say how an entry looks.
const STYLES: [&str; 7] = ["outlineC", "fontC", "baseC", "width", "height", "size", "angle"];
/// How the text of a cage starts when it only carries something about the puzzle.
const NOTES: [&str; 9] =
    ["msgcorrect:", "msgincorrect:", "msgunknown:", "solution:", "title:", "author:", "rules:", "fow", "foglight"];

pub(super) fn definition(document: &Object, context: &Context) -> Result<Definition, Error> {
    let mut unread = IndexSet::new();
    let sheet = cells::read(document, uses_entries(context), &mut unread)?;
    let mut reading = Reading { grid: square(sheet.size)?, rules: Vec::new(), unread };
    for (key, value) in document.iter().filter(|(key, _)| !NOT_RULES.contains(&key.as_str())) {
        let read = match FORMS.iter().find(|form| form.key == key) {
            Some(form) => reading.rule(form, value),
            None if key == "negative" => reading.negatives(value, document),
            None if DRAWINGS.contains(&key.as_str()) => reading.drawings(key, value, document),
            None if value.as_array().is_some_and(Vec::is_empty) => Ok(()),
            None => return Err(Error::unsupported(format!("unknown f-puzzles rule `{}`", excerpt(key)))),
        };
        read.map_err(|error| error.at_key(key))?;
    }
    let mut definition = Definition::new(Sudoku::new(sheet, reading.rules));
    let text = |key| document.get(key).and_then(Value::as_str).filter(|text| !text.is_empty());
    let text = |key, label| text(key).or_else(|| note(document, label));
    definition = text("title", "title:").into_iter().fold(definition, Definition::with_title);
    definition = text("author", "author:").into_iter().fold(definition, Definition::with_author);
    definition = text("ruleset", "rules:").into_iter().fold(definition, Definition::with_notes);
    let solution = document.get("solution").map(Value::to_string).or(note(document, "solution:").map(str::to_owned));
    definition = solution.into_iter().fold(definition, Definition::with_stored_solution);
    Ok(reading.unread.into_iter().fold(definition, Definition::with_unread).with_own_mentions(context))
}

/// What follows a label, in a cage that only carries something about the puzzle.
fn note<'a>(document: &'a Object, label: &str) -> Option<&'a str> {
    let texts = document.get("cage")?.as_array()?.iter().filter_map(|cage| cage["value"].as_str());
    let mut labelled = texts.filter_map(|text| text.trim().split_at_checked(label.len()));
    labelled.find(|(start, _)| start.eq_ignore_ascii_case(label)).map(|(_, text)| text.trim())
}

struct Reading {
    grid: Grid,
    rules: Vec<RuleTable>,
    unread: IndexSet<Unread>,
}

/// Reads each object of a list, and names it in any error.
fn each_entry(entries: &Value, mut read: impl FnMut(&Object) -> Result<(), Error>) -> Result<(), Error> {
    list(Some(entries))?.iter().enumerate().try_for_each(|(index, entry)| {
        object(entry).and_then(&mut read).map_err(|error| error.at_key(format_args!("[{index}]")))
    })
}

fn text(value: Option<&Value>) -> Result<&str, Error> {
    value
        .map_or(Some(""), |value| if value.is_null() { Some("") } else { value.as_str() })
        .map(str::trim)
        .ok_or_else(|| expected("text", value))
}

impl Reading {
    fn add(&mut self, rule: &str, keys: Value) -> Result<(), Error> {
        self.rules.push(rule_table(rule, keys)?);
        Ok(())
    }

    /// Adds a rule, with the entry's value under the rule's name for it.
    fn add_valued(&mut self, form: &Form, mut keys: Value, value: Option<u32>) -> Result<(), Error> {
        if let Some((key, value)) = form.value.zip(value) {
            keys[key] = value.into();
        }
        self.add(form.rule, keys)
    }

    fn ignore(&mut self, form: &Form, why: &str) -> Result<(), Error> {
        self.unread.insert(Unread::Rule(format!("an entry of `{}` is not read, because {why}", form.key)));
        Ok(())
    }

    fn cell(&self, name: Option<&Value>) -> Result<String, Error> {
        let name = name.and_then(Value::as_str).ok_or_else(|| expected("a cell such as \"R1C1\"", name))?;
        Ok(self.grid.name(self.grid.parse_cell(name)?))
    }

    fn cells(&self, names: Option<&Value>) -> Result<Vec<String>, Error> {
        list(names)?.iter().map(|name| self.cell(Some(name))).collect()
    }

    fn lines(&self, entry: &Object) -> Result<Vec<Vec<String>>, Error> {
        field(entry, "lines", |lines| list(lines)?.iter().map(|line| self.cells(Some(line))).collect())
    }

    fn rule(&mut self, form: &Form, value: &Value) -> Result<(), Error> {
        match form.shape {
            Shape::Flag | Shape::Diagonal(_) if !flag(Some(value))? => Ok(()),
            Shape::Flag => self.add(form.rule, json!({})),
            Shape::Diagonal(direction) => self.add(form.rule, json!({ "direction": direction })),
            Shape::Cell => {
                let mut cells = IndexSet::new();
                each_entry(value, |entry| {
                    self.note_unknown_fields(form, entry);
                    field(entry, "cell", |name| self.cell(name)).map(|cell| _ = cells.insert(cell))
                })?;
                if cells.is_empty() { Ok(()) } else { self.add(form.rule, json!({ "cells": cells })) }
            }
            _ => each_entry(value, |entry| self.entry(form, entry)),
        }
    }

    fn note_unknown_fields(&mut self, form: &Form, entry: &Object) {
        let own: &[&str] = match form.shape {
            Shape::Cell | Shape::Outside => &["cell"],
            Shape::Letter => &["cells", "value"],
            Shape::Quadruple => &["cells", "values"],
            Shape::Clone => &["cells", "cloneCells"],
            Shape::Lines(_) => &["lines"],
            Shape::Arrow => &["cells", "lines"],
            Shape::LittleKiller => &["cell", "cells", "direction"],
            _ => &["cells"],
        };
        let known = || own.iter().chain(&TAGS).chain(&STYLES).copied().chain(form.value.map(|_| "value"));
        for (key, _) in entry.iter().filter(|&(key, value)| !known().any(|known| known == key) && value != "") {
            // It may alter the rule, and not only add to it.
            self.unread.insert(Unread::Change(format!("the field `{}` of `{}` is not known", excerpt(key), form.key)));
        }
    }

    fn entry(&mut self, form: &Form, entry: &Object) -> Result<(), Error> {
        self.note_unknown_fields(form, entry);
        let value = || if form.value.is_some() { field(entry, "value", number) } else { Ok(None) };
        match form.shape {
            Shape::Lines(least) => self.lines(entry)?.into_iter().try_for_each(|line| match line.len() {
                length if length < least => self.ignore(form, &format!("its line has under {least} cells")),
                _ => self.add_valued(form, json!({ "cells": line }), value()?),
            }),
            Shape::Outside | Shape::LittleKiller if entry.get("value").is_some_and(|value| value == "?") => Ok(()),
            Shape::Outside | Shape::LittleKiller => match value()? {
                None => self.ignore(form, "it has no value"),
                Some(clue) if form.shape == Shape::Outside => self.outside(form, entry, clue),
                Some(0) => self.ignore(form, "its value is 0"),
                Some(sum) => self.little_killer(form, entry, sum),
            },
            _ => match field(entry, "cells", |names| self.cells(names))? {
                cells if cells.is_empty() => self.ignore(form, "it has no cells"),
                cells if form.shape == Shape::Cells => self.add_valued(form, json!({ "cells": cells }), value()?),
                cells => self.entry_on_cells(form, entry, cells),
            },
        }
    }

    fn entry_on_cells(&mut self, form: &Form, entry: &Object, cells: Vec<String>) -> Result<(), Error> {
        match form.shape {
            Shape::Cage => {
                let sum = number(entry.get("value")).unwrap_or_else(|_| {
                    let label = excerpt(&entry["value"].to_string());
                    let place = &cells[0];
                    if entry["value"] != "?" {
                        let text = format!("the killer cage at {place} is marked {label}, which is read as no total");
                        self.unread.insert(Unread::Rule(text));
                    }
                    None
                });
                self.add_valued(form, json!({ "cells": cells }), sum.filter(|&sum| sum != 0))
            }
            Shape::Letter => match field(entry, "value", text)?.to_lowercase().as_str() {
                "" => self.ignore(form, "it has no value"),
                letter @ ("x" | "v") => self.add(letter, json!({ "cells": cells })),
                _ => Err(expected("X or V", entry.get("value")).at_key("value")),
            },
            Shape::Quadruple => {
                self.add(form.rule, json!({ "cells": cells, "digits": field(entry, "values", numbers)? }))
            }
            Shape::Clone => {
                let copy = field(entry, "cloneCells", |names| self.cells(names))?;
                self.add(form.rule, json!({ "cells": cells, "copy": copy }))
            }
            _ => self.arrow(form, entry, &cells),
        }
    }

    /// The first cell of each line is where it leaves the bulb.
    fn arrow(&mut self, form: &Form, entry: &Object, bulb: &[String]) -> Result<(), Error> {
        let mut lines = self.lines(entry)?;
        lines.retain(|line| line.len() > 1);
        if lines.is_empty() {
            return self.ignore(form, "it has no shaft");
        }
        lines.iter().try_for_each(|line| self.add(form.rule, json!({ "bulb": bulb, "cells": line[1..] })))
    }

    fn outside(&mut self, form: &Form, entry: &Object, clue: u32) -> Result<(), Error> {
        let name = field(entry, "cell", text)?;
        let size = self.grid.width();
        let mut places = Side::ALL.into_iter().flat_map(|side| (1..=size).map(move |index| (side, index)));
        let place = places.find(|&(side, index)| forms::margin(side, index, size).eq_ignore_ascii_case(name));
        let misplaced = || expected("a place beside a row or column, such as \"R0C1\"", entry.get("cell"));
        let (side, index) = place.ok_or_else(|| misplaced().at_key("cell"))?;
        self.add_valued(form, json!({ "side": side.to_string(), "index": index }), Some(clue))
    }

    fn little_killer(&mut self, form: &Form, entry: &Object, sum: u32) -> Result<(), Error> {
        let heading = field(entry, "direction", |value| {
            let name = text(value)?;
            HEADINGS.iter().find(|heading| heading.0 == name).ok_or_else(|| expected("UL, UR, DL or DR", value))
        });
        let &(_, direction, step) = heading?;
        let start = field(entry, "cell", |value| {
            let name = text(value)?.to_uppercase();
            let (row, column) = name.strip_prefix('R').and_then(|rest| rest.split_once('C')).unwrap_or_default();
            let moved = |place: &str, by| place.parse::<usize>().ok()?.checked_add_signed(by - 1);
            let start = || self.grid.cell(moved(row, step.down())?, moved(column, step.right())?);
            start().ok_or_else(|| expected("a place from which the arrow points into the grid", value))
        })?;
        let walked: Vec<String> =
            [start].into_iter().chain(self.grid.ray(start, step)).map(|cell| self.grid.name(cell)).collect();
        let listed = field(entry, "cells", |names| self.cells(names))?;
        if !listed.is_empty() && listed != walked {
            let text = format!("the little killer from {} lists other cells than its diagonal", walked[0]);
            self.unread.insert(Unread::Change(text));
        }
        self.add_valued(form, json!({ "start": walked[0], "direction": direction }), Some(sum))
    }

    fn negatives(&mut self, names: &Value, document: &Object) -> Result<(), Error> {
        for name in list(Some(names))?.iter().filter(|&name| name != "foglight") {
            let unknown = || Error::unsupported(format!("unknown negative constraint {}", excerpt(&name.to_string())));
            let negative = NEGATIVES.iter().find(|negative| name == negative.key).ok_or_else(unknown)?;
            let values = negative.forbidden(document);
            if negative.key == "ratio" && !values.contains(&2) {
                let text = "no dot has the ratio 2, so the negative constraint allows it; some solvers forbid it";
                self.unread.insert(Unread::Rule(text.to_owned()));
            }
            if values != negative.usual {
                self.add("negative", json!({ "marks": negative.marks, "values": values }))?;
            } else if !values.is_empty() {
                self.add("negative", json!({ "marks": negative.marks }))?;
            }
        }
        Ok(())
    }

    fn drawings(&mut self, key: &str, entries: &Value, document: &Object) -> Result<(), Error> {
        let is_stated =
            |key: &str| document.get(key).and_then(Value::as_array).is_some_and(|entries| !entries.is_empty());
        let has_drawn_rule = FORMS.iter().any(|form| drawings::is_drawn(form.key) && is_stated(form.key));
        let mut unexplained = 0;
        each_entry(entries, |entry| {
            let label = entry.get("value").and_then(Value::as_str).filter(|_| key == "cage").unwrap_or("");
            let label = label.trim().to_lowercase();
            if let Some(root) = label.strip_prefix("dr").and_then(|root| root.parse::<u32>().ok()) {
                let cells = field(entry, "cells", |names| self.cells(names))?;
                return self.add("digital-root-cage", json!({ "cells": cells, "root": root }));
            }
            let is_tagged = TAGS.iter().filter_map(|&tag| entry.get(tag)).any(|tag| *tag != false && !tag.is_null());
            let named = entry.get("fromConstraint").and_then(Value::as_str).and_then(drawings::key_for);
            let has_rule = is_tagged && named.map_or(has_drawn_rule, is_stated);
            unexplained += usize::from(!has_rule && !NOTES.iter().any(|note| label.starts_with(note)));
            Ok(())
        })?;
        if unexplained > 0 {
            let (plural, verb) = if unexplained == 1 { ("", "is") } else { ("s", "are") };
            let text = format!("{unexplained} `{key}` drawing{plural} may stand for a rule, and {verb} not read");
            self.unread.insert(Unread::Rule(text));
        }
        Ok(())
    }
}
