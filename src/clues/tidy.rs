//! The friendlier spellings of a key's value, each put into its usual one.

use serde_json::Value;

use super::spec::{Slot, ValueType};
use super::{KeySet, KeySpec, Layout, Place};
use crate::Error;
use crate::engine::Cell;
use crate::grid::Step;
use crate::read::Keys;

impl KeySet {
    /// What fits no spelling is left as it is, for [`check_types`](Self::check_types) to refuse.
    pub fn tidy(&self, values: &mut Keys) -> Result<(), Error> {
        for key in self.iter() {
            for slot in key.slots() {
                if let Some(value) = values.get_mut(slot.name) {
                    key.tidy(&slot, value)?;
                }
            }
        }
        if let Some(key) = self.iter().find(|key| key.place == Place::Fleet && !values.contains_key(&*key.name)) {
            let advice = "the clues do not add up to a usual fleet, so list the ships: `fleet = [4, 3, 3, 2, 1]`";
            let fleet = fleet_by_sides(values).ok_or_else(|| Error::input(advice))?;
            values.insert(key.name.to_string(), fleet.into());
        }
        Ok(())
    }
}

impl KeySpec {
    fn tidy(&self, slot: &Slot<'_>, value: &mut Value) -> Result<(), Error> {
        match (slot.value_type, &mut *value) {
            (ValueType::Numbers | ValueType::Tokens, Value::String(text)) => *value = items(text),
            (ValueType::Pairs, Value::String(text)) => *value = words(text).map(pair).collect(),
            (ValueType::Pairs, Value::Array(pairs)) => {
                for item in pairs {
                    if let Value::String(text) = item {
                        *item = pair(text);
                    }
                }
            }
            (ValueType::Texts, Value::String(text)) if self.place == Place::Paths && !text.contains(['r', 'R']) => {
                *value = drawn_paths(&Layout::parse(slot.name, text)?)?.into();
            }
            (ValueType::Texts, Value::String(text)) if self.place != Place::Between => *value = words(text).collect(),
            (ValueType::Table, Value::Object(table)) => {
                for clue in table.values_mut().filter(|clue| clue.is_u64()) {
                    *clue = clue.to_string().into();
                }
            }
            _ => {}
        }
        Ok(())
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty())
}

/// A number, or else a text.
pub(crate) fn item(token: &str) -> Value {
    token.parse::<u64>().map_or_else(|_| token.into(), Value::from)
}

/// "2 . 10" or "2.1".
fn items(text: &str) -> Value {
    match words(text).nth(1) {
        Some(_) => words(text).map(item).collect(),
        None => text.trim().split_inclusive(|_| true).map(item).collect(),
    }
}

/// "2-1", "2|1" or "21".
fn pair(text: &str) -> Value {
    let numbers = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|number| !number.is_empty());
    match Vec::from_iter(numbers)[..] {
        [both] => items(both),
        ref numbers => numbers.iter().copied().map(item).collect(),
    }
}

/// The paths of a drawing in which `o` starts one, and an arrow leads on from the cell behind it.
fn drawn_paths(layout: &Layout<'_>) -> Result<Vec<String>, Error> {
    let grid = layout.grid();
    let way = |token: &str| match token {
        "o" | "O" | "○" | "●" => Some(None),
        "^" | "↑" => Some(Some(Step::UP)),
        "v" | "V" | "↓" => Some(Some(Step::DOWN)),
        "<" | "←" => Some(Some(Step::LEFT)),
        ">" | "→" => Some(Some(Step::RIGHT)),
        _ => None,
    };
    let drawn = layout.read("`o`, an arrow or `.`", way)?;
    let mut next: Vec<Option<Cell>> = vec![None; grid.area()];
    for &(cell, step) in &drawn {
        if let Some(behind) = step.and_then(|step| grid.step(cell, -step))
            && next[behind.index()].replace(cell).is_some()
        {
            return Err(layout.error(behind, "two arrows lead on from this cell"));
        }
    }
    let mut is_reached = vec![false; grid.area()];
    let mut paths = Vec::new();
    for &(start, _) in drawn.iter().filter(|(_, step)| step.is_none()) {
        let cells = std::iter::successors(Some(start), |cell| next[cell.index()]);
        let names = cells.inspect(|cell| is_reached[cell.index()] = true).map(|cell| grid.name(cell));
        paths.push(Vec::from_iter(names).join("-"));
    }
    match drawn.iter().find(|(cell, _)| !is_reached[cell.index()]) {
        Some(&(cell, _)) => {
            Err(layout.error(cell, "no path leads here from an `o`; an arrow points away from the cell before it"))
        }
        None => Ok(paths),
    }
}

/// The lengths of one ship of the longest size, two that are one shorter, and so on down to 1.
pub(crate) fn usual_fleet(longest: usize) -> Vec<usize> {
    (0..longest).flat_map(|shorter| std::iter::repeat_n(longest - shorter, shorter + 1)).collect()
}

/// The usual fleet that the clues of a side add up to, if there is one.
fn fleet_by_sides(values: &Keys) -> Option<Vec<usize>> {
    const LONGEST: usize = 20;
    let total =
        |side: &str| values.get(side)?.as_array()?.iter().try_fold(0, |total, clue| clue.as_u64()?.checked_add(total));
    let parts = total("top").or_else(|| total("left"))?;
    (1..=LONGEST).map(usual_fleet).find(|ships| ships.iter().sum::<usize>() as u64 == parts)
}
