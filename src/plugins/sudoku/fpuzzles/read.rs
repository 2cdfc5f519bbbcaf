//! From an f-puzzles document to a definition. An unknown key is an error, and whatever else may stand for a rule is
//! recorded as unread.

use indexmap::IndexSet;
use serde_json::{Value, json};

use super::forms::{self, EntryFormat, FORMS, HEADINGS, KeyForm, NEGATIVES};
use super::{Object, cells, drawings, expected, field, flag, list, number, numbers, object};
use crate::Error;
use crate::definition::{Context, Definition, RuleTable, Unread};
use crate::engine::Cell;
use crate::grid::{Grid, Side, Step};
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
    let mut importer = FpuzzlesImporter { grid: square(sheet.size)?, rules: Vec::new(), unread };
    for (key, value) in document.iter().filter(|(key, _)| !NOT_RULES.contains(&key.as_str())) {
        let read = match FORMS.iter().find(|form| form.key == key) {
            Some(form) => importer.rule(form, value),
            None if key == "negative" => importer.negatives(value, document),
            None if DRAWINGS.contains(&key.as_str()) => importer.drawings(key, value, document),
            None if value.as_array().is_some_and(Vec::is_empty) => Ok(()),
            None => return Err(Error::unsupported(format!("unknown f-puzzles rule `{}`", excerpt(key)))),
        };
        read.map_err(|error| error.at_key(key))?;
    }
    let mut definition = with_credits(Definition::new(Sudoku::new(sheet, importer.rules)), document);
    if let Some(solution) = document.get("solution") {
        definition = definition.with_stored_solution(solution.to_string());
    } else if let Some(solution) = note(document, "solution:") {
        definition = definition.with_stored_solution(solution.to_owned());
    }
    for part in importer.unread {
        definition = definition.with_unread(part);
    }
    Ok(definition.with_own_mentions(context))
}

/// Adds the title, the author and the rules in words, each from its own key or else from a cage's label.
fn with_credits(mut definition: Definition, document: &Object) -> Definition {
    let text = |key: &str, label: &str| match document.get(key) {
        Some(Value::String(text)) if !text.is_empty() => Some(text.as_str()),
        _ => note(document, label),
    };
    if let Some(title) = text("title", "title:") {
        definition = definition.with_title(title);
    }
    if let Some(author) = text("author", "author:") {
        definition = definition.with_author(author);
    }
    if let Some(rules) = text("ruleset", "rules:") {
        definition = definition.with_notes(rules);
    }
    definition
}

/// What follows a label, in a cage that only carries something about the puzzle.
fn note<'a>(document: &'a Object, label: &str) -> Option<&'a str> {
    let texts = document.get("cage")?.as_array()?.iter().filter_map(|cage| cage["value"].as_str());
    let mut labelled = texts.filter_map(|text| text.trim().split_at_checked(label.len()));
    labelled.find(|(start, _)| start.eq_ignore_ascii_case(label)).map(|(_, text)| text.trim())
}

/// Turns the entries of a document into rules.
struct FpuzzlesImporter {
    grid: Grid,
    rules: Vec<RuleTable>,
    unread: IndexSet<Unread>,
}

/// Reads each object of a list, and names it in any error.
fn each_entry(entries: &Value, read: &mut dyn FnMut(&Object) -> Result<(), Error>) -> Result<(), Error> {
    for (index, entry) in list(Some(entries))?.iter().enumerate() {
        object(entry).and_then(&mut *read).map_err(|error| error.at_key(format_args!("[{index}]")))?;
    }
    Ok(())
}

/// A string, which is empty if it is absent.
fn text(value: Option<&Value>) -> Result<&str, Error> {
    match value {
        None | Some(Value::Null) => Ok(""),
        Some(Value::String(text)) => Ok(text.trim()),
        _ => Err(expected("text", value)),
    }
}

impl FpuzzlesImporter {
    fn add(&mut self, rule: &str, keys: Value) -> Result<(), Error> {
        self.rules.push(rule_table(rule, keys)?);
        Ok(())
    }

    /// Adds a rule, with the entry's value under the rule's name for it.
    fn add_valued(&mut self, form: &KeyForm, mut keys: Value, value: Option<u32>) -> Result<(), Error> {
        if let Some((key, value)) = form.value.zip(value) {
            keys[key] = value.into();
        }
        self.add(form.rule, keys)
    }

    fn ignore(&mut self, form: &KeyForm, why: &str) -> Result<(), Error> {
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

    fn rule(&mut self, form: &KeyForm, value: &Value) -> Result<(), Error> {
        match form.format {
            EntryFormat::Flag | EntryFormat::Diagonal(_) if !flag(Some(value))? => Ok(()),
            EntryFormat::Flag => self.add(form.rule, json!({})),
            EntryFormat::Diagonal(direction) => self.add(form.rule, json!({ "direction": direction })),
            EntryFormat::Cell => {
                let mut cells = IndexSet::new();
                each_entry(value, &mut |entry| {
                    self.note_unknown_fields(form, entry);
                    cells.insert(field(entry, "cell", |name| self.cell(name))?);
                    Ok(())
                })?;
                if cells.is_empty() { Ok(()) } else { self.add(form.rule, json!({ "cells": cells })) }
            }
            _ => each_entry(value, &mut |entry| self.entry(form, entry)),
        }
    }

    fn note_unknown_fields(&mut self, form: &KeyForm, entry: &Object) {
        let own: &[&str] = match form.format {
            EntryFormat::Cell | EntryFormat::Outside => &["cell"],
            EntryFormat::Letter => &["cells", "value"],
            EntryFormat::Quadruple => &["cells", "values"],
            EntryFormat::Clone => &["cells", "cloneCells"],
            EntryFormat::Lines(_) => &["lines"],
            EntryFormat::Arrow => &["cells", "lines"],
            EntryFormat::LittleKiller => &["cell", "cells", "direction"],
            _ => &["cells"],
        };
        for (key, value) in entry {
            let key = key.as_str();
            let is_known = own.contains(&key) || TAGS.contains(&key) || STYLES.contains(&key);
            if is_known || (key == "value" && form.value.is_some()) || value == "" {
                continue;
            }
            // It may alter the rule, and not only add to it.
            self.unread.insert(Unread::Change(format!("the field `{}` of `{}` is not known", excerpt(key), form.key)));
        }
    }

    fn entry(&mut self, form: &KeyForm, entry: &Object) -> Result<(), Error> {
        self.note_unknown_fields(form, entry);
        let value = || if form.value.is_some() { field(entry, "value", number) } else { Ok(None) };
        match form.format {
            EntryFormat::Lines(least) => {
                for line in self.lines(entry)? {
                    if line.len() < least {
                        self.ignore(form, &format!("its line has under {least} cells"))?;
                    } else {
                        self.add_valued(form, json!({ "cells": line }), value()?)?;
                    }
                }
                Ok(())
            }
            EntryFormat::Outside | EntryFormat::LittleKiller
                if entry.get("value").is_some_and(|value| value == "?") =>
            {
                Ok(())
            }
            EntryFormat::Outside | EntryFormat::LittleKiller => match value()? {
                None => self.ignore(form, "it has no value"),
                Some(clue) if form.format == EntryFormat::Outside => self.outside(form, entry, clue),
                Some(0) => self.ignore(form, "its value is 0"),
                Some(sum) => self.little_killer(form, entry, sum),
            },
            _ => match field(entry, "cells", |names| self.cells(names))? {
                cells if cells.is_empty() => self.ignore(form, "it has no cells"),
                cells if form.format == EntryFormat::Cells => {
                    self.add_valued(form, json!({ "cells": cells }), value()?)
                }
                cells => self.entry_on_cells(form, entry, cells),
            },
        }
    }

    fn entry_on_cells(&mut self, form: &KeyForm, entry: &Object, cells: Vec<String>) -> Result<(), Error> {
        match form.format {
            EntryFormat::Cage => {
                let sum = number(entry.get("value"));
                if sum.is_err() && entry["value"] != "?" {
                    let label = excerpt(&entry["value"].to_string());
                    let text = format!("the killer cage at {} is marked {label}, which is read as no total", cells[0]);
                    self.unread.insert(Unread::Rule(text));
                }
                let sum = sum.unwrap_or(None);
                self.add_valued(form, json!({ "cells": cells }), sum.filter(|&sum| sum != 0))
            }
            EntryFormat::Letter => match field(entry, "value", text)?.to_lowercase().as_str() {
                "" => self.ignore(form, "it has no value"),
                letter @ ("x" | "v") => self.add(letter, json!({ "cells": cells })),
                _ => Err(expected("X or V", entry.get("value")).at_key("value")),
            },
            EntryFormat::Quadruple => {
                self.add(form.rule, json!({ "cells": cells, "digits": field(entry, "values", numbers)? }))
            }
            EntryFormat::Clone => {
                let copy = field(entry, "cloneCells", |names| self.cells(names))?;
                self.add(form.rule, json!({ "cells": cells, "copy": copy }))
            }
            _ => self.arrow(form, entry, &cells),
        }
    }

    /// The first cell of each line is where it leaves the bulb.
    fn arrow(&mut self, form: &KeyForm, entry: &Object, bulb: &[String]) -> Result<(), Error> {
        let mut lines = self.lines(entry)?;
        lines.retain(|line| line.len() > 1);
        if lines.is_empty() {
            return self.ignore(form, "it has no shaft");
        }
        for line in &lines {
            self.add(form.rule, json!({ "bulb": bulb, "cells": line[1..] }))?;
        }
        Ok(())
    }

    fn outside(&mut self, form: &KeyForm, entry: &Object, clue: u32) -> Result<(), Error> {
        let name = field(entry, "cell", text)?;
        let size = self.grid.width();
        for side in Side::ALL {
            if let Some(index) = (1..=size).find(|&index| forms::margin(side, index, size).eq_ignore_ascii_case(name)) {
                return self.add_valued(form, json!({ "side": side.to_string(), "index": index }), Some(clue));
            }
        }
        Err(expected("a place beside a row or column, such as \"R0C1\"", entry.get("cell")).at_key("cell"))
    }

    fn little_killer(&mut self, form: &KeyForm, entry: &Object, sum: u32) -> Result<(), Error> {
        let heading = field(entry, "direction", |value| {
            let name = text(value)?;
            HEADINGS.iter().find(|&&(own, ..)| own == name).ok_or_else(|| expected("UL, UR, DL or DR", value))
        });
        let &(_, direction, step) = heading?;
        let start = field(entry, "cell", |value| {
            let start = self.cell_beyond(text(value)?, step);
            start.ok_or_else(|| expected("a place from which the arrow points into the grid", value))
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

    /// The cell that is one step from a place such as `R0C3`, which may lie outside the grid.
    fn cell_beyond(&self, place: &str, step: Step) -> Option<Cell> {
        let place = place.to_uppercase();
        let (row, column) = place.strip_prefix('R')?.split_once('C')?;
        let row = row.parse::<usize>().ok()?.checked_add_signed(step.down() - 1)?;
        let column = column.parse::<usize>().ok()?.checked_add_signed(step.right() - 1)?;
        self.grid.cell(row, column)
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
        each_entry(entries, &mut |entry| {
            let label = match entry.get("value") {
                Some(Value::String(label)) if key == "cage" => label.trim().to_lowercase(),
                _ => String::new(),
            };
            if let Some(root) = label.strip_prefix("dr").and_then(|root| root.parse::<u32>().ok()) {
                let cells = field(entry, "cells", |names| self.cells(names))?;
                return self.add("digital-root-cage", json!({ "cells": cells, "root": root }));
            }
            let is_tagged = TAGS.iter().filter_map(|&tag| entry.get(tag)).any(|tag| *tag != false && !tag.is_null());
            let named = entry.get("fromConstraint").and_then(Value::as_str).and_then(drawings::key_for);
            let has_rule = is_tagged && named.map_or(has_drawn_rule, is_stated);
            if !has_rule && !NOTES.iter().any(|note| label.starts_with(note)) {
                unexplained += 1;
            }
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
