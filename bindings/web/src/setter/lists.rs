//! Clues that are listed with their cells: as texts under a key, or as `[[rules]]` tables.

use gridwright::Error;
use serde_json::{Value, json};
use toml_edit::{ArrayOfTables, Item, Table};

use super::fields::beside;
use super::sheet::{Sheet, cell_name, cells_in, to_toml};
use super::tokens::{Tokens, token};
use super::tools::{List, Rule, Shape};
use super::{Spot, Stroke};

const RULES: &str = "rules";

/// What a stroke does to a list of things that each lie on some cells.
struct Change {
    removed: Option<usize>,
    adds: bool,
}

/// Erase removes the last thing at a cell. A drag adds one, or removes the same. If that ran the other way, and the way
/// matters, it is turned round.
fn change(listed: &[Option<Vec<Spot>>], is_directed: bool, stroke: &Stroke) -> Change {
    let cells = stroke.cells();
    let last = |is_it: &dyn Fn(&[Spot]) -> bool| listed.iter().rposition(|own| own.as_deref().is_some_and(is_it));
    if stroke.erases() {
        return Change { removed: last(&|own| cells.iter().all(|cell| own.contains(cell))), adds: false };
    }
    let removed = last(&|own| own.len() == cells.len() && cells.iter().all(|cell| own.contains(cell)));
    Change { removed, adds: removed.is_none_or(|index| is_directed && listed[index].as_ref() != Some(&cells)) }
}

pub(super) fn toggle_item(sheet: &mut Sheet, list: &List, stroke: &Stroke) -> Result<(), Error> {
    let cells = stroke.cells();
    if cells.len() < 2 && !stroke.erases() {
        return Ok(());
    }
    let mut items = sheet.list(&list.key);
    let listed = Vec::from_iter(items.iter().map(|item| Some(cells_in(&token(item)))));
    let Change { removed, adds } = change(&listed, !list.is_of_pairs || list.joint.contains('>'), stroke);
    if let Some(index) = removed {
        items.remove(index);
    }
    if adds {
        items.push(Vec::from_iter(cells.into_iter().map(cell_name)).join(&list.joint).into());
    }
    sheet.set(&list.key, &Value::Array(items));
    Ok(())
}

/// The cells of each table, if it is of the rule's type.
pub(super) fn cells_of(sheet: &Sheet, rule: &Rule) -> Vec<Option<Vec<Spot>>> {
    let cells = |table: &Value| {
        let names = ["bulb", "cells"].into_iter().filter_map(|key| table[key].as_array()).flatten();
        (table["type"] == rule.name).then(|| names.flat_map(|name| cells_in(&token(name))).collect())
    };
    sheet.list(RULES).iter().map(cells).collect()
}

/// A key gives the number of the rule at a cell, which it adds if there is none.
pub(super) fn toggle_rule(sheet: &mut Sheet, rule: &Rule, tokens: &Tokens, stroke: &Stroke) -> Result<(), Error> {
    let listed = cells_of(sheet, rule);
    let cells = stroke.cells();
    let names = Vec::from_iter(cells.iter().copied().map(cell_name));
    let new = match (rule.shape, &names[..]) {
        (Shape::Arrow, [bulb, rest @ ..]) => json!({ "type": rule.name, "bulb": [bulb], "cells": rest }),
        _ => json!({ "type": rule.name, "cells": names }),
    };
    if let (Some(key), Some(_)) = (rule.number, &stroke.key) {
        let index = listed.iter().rposition(|own| own.iter().flatten().any(|cell| cells.first() == Some(cell)));
        // Erase takes the number, and then the rule.
        if stroke.erases()
            && let Some(index) = index
            && rules(sheet)?.get_mut(index).and_then(|table| table.remove(key)).is_some()
        {
            return Ok(());
        }
        return write_number(sheet, index, &new, key, tokens, stroke);
    }
    let is_a_mark = rule.shape == Shape::Group && rule.number.is_none();
    if cells.len() < 2 && !stroke.erases() && !is_a_mark {
        return Ok(());
    }
    let is_directed = matches!(rule.name, "arrow" | "thermometer" | "greater-than");
    let Change { removed, adds } = change(&listed, is_directed, stroke);
    let rules = rules(sheet)?;
    if let Some(index) = removed {
        rules.remove(index);
    }
    if adds {
        rules.push(table(&new));
    }
    Ok(())
}

pub(super) fn write_side_rule(sheet: &mut Sheet, rule: &Rule, tokens: &Tokens, stroke: &Stroke) -> Result<(), Error> {
    let (Some((side, line, _)), Some(key), Some(_)) = (beside(sheet, stroke), rule.number, &stroke.key) else {
        return Ok(());
    };
    let new = json!({ "type": rule.name, "side": side.to_string(), "index": line });
    let is_it = |table: &Value| ["type", "side", "index"].iter().all(|&key| table[key] == new[key]);
    write_number(sheet, sheet.list(RULES).iter().position(is_it), &new, key, tokens, stroke)
}

/// Changes the number of the table at `index`, or else adds the `new` one. Erase removes the table.
fn write_number(
    sheet: &mut Sheet,
    index: Option<usize>,
    new: &Value,
    key: &str,
    tokens: &Tokens,
    stroke: &Stroke,
) -> Result<(), Error> {
    let old = index.and_then(|index| sheet.list(RULES)[index].get(key).map(token));
    let number =
        tokens.after(old.as_deref(), stroke.key.as_deref(), stroke.goes_on).and_then(|it| it.parse::<i64>().ok());
    let rules = rules(sheet)?;
    match (index, number) {
        (Some(index), None) => _ = rules.remove(index),
        (Some(index), Some(number)) => _ = rules.get_mut(index).map(|table| table.insert(key, number.into())),
        (None, Some(number)) => {
            let mut table = table(new);
            table.insert(key, number.into());
            rules.push(table);
        }
        (None, None) => {}
    }
    Ok(())
}

/// Tables that were written inline become `[[rules]]`.
fn rules(sheet: &mut Sheet) -> Result<&mut ArrayOfTables, Error> {
    let item = sheet.document.entry(RULES).or_insert_with(toml_edit::array);
    if item.as_array().is_some() {
        *item = Item::ArrayOfTables(std::mem::take(item).into_array_of_tables().unwrap_or_default());
    }
    item.as_array_of_tables_mut().ok_or_else(|| Error::input("this must be a list of tables").at_key(RULES))
}

fn table(keys: &Value) -> Table {
    keys.as_object().into_iter().flatten().map(|(key, value)| (key, to_toml(value))).collect()
}
