//! The general rules that are written as they are stated, since their constraints declare nothing.

use indexmap::{IndexMap, IndexSet};
use serde_json::{Value, json};

use super::super::codes::{Machine, write_pattern};
use super::{IssExporter, joined, list, text};
use crate::engine::Values;

impl IssExporter {
    pub(super) fn general(&mut self, name: &str, rule: &Value, is_optional: bool) -> Option<()> {
        let symbols = || joined(list(&rule["symbol"]).iter().map(text), "_");
        let head = match name {
            "connected" if !is_optional => return self.connected(rule),
            "same-values" => {
                let groups = self.groups(&rule["over"])?;
                return self.item(format_args!("SameValues~{}~{}", groups.len(), groups.join("~")));
            }
            "only" => {
                let cells = self.groups(&rule["over"])?.join("~");
                return self.item(String::from_iter(cells.split('~').map(|cell| format!("~{cell}_{}", symbols()))));
            }
            "count-distinct" if rule["total"].is_null() => "CountDistinct".to_owned(),
            "pattern" => {
                let pattern: String = text(&rule["regex"]).split_whitespace().collect();
                let is_shared = !pattern.contains('\\')
                    && !["(?", "[[", "&&", "--", "~~"].iter().any(|sign| pattern.contains(sign));
                if !is_shared {
                    return None;
                }
                format!("Regex~{}", write_pattern(&pattern))
            }
            "machine" => format!("NFA~{}~_", self.machine(rule)?.write()?),
            "count" => format!("NFA~{}~_count", self.counter(rule)?.write()?),
            _ => return None,
        };
        for group in self.groups(&rule["over"])? {
            self.item(format_args!("{head}~{group}"));
        }
        Some(())
    }

    /// ISS's area is never empty, so ours must be known not to be.
    fn connected(&mut self, rule: &Value) -> Option<()> {
        let over = if rule["over"].is_null() { "all" } else { rule["over"].as_str()? };
        let panel = self.sudoku.general.panels.iter().position(|panel| panel.name == over);
        let group = if over == "all" { String::new() } else { self.group(panel?) };
        let symbols: Values =
            list(&rule["symbol"]).iter().map(|symbol| text(symbol).parse().ok()).collect::<Option<_>>()?;
        if rule["moves"].as_str().is_some_and(|moves| moves != "orthogonal") {
            return None;
        }
        let frame = &self.sudoku.houses.frame;
        let is_counted = self.counted.contains(&(json!(over), rule["symbol"].clone()));
        let has_every_digit = over == "all" && frame.is_latin && frame.digits.len() == frame.longer_side();
        if symbols.is_empty() || !(is_counted || has_every_digit) {
            return None;
        }
        self.item(format_args!("ConnectedValues~{group}~{}", joined(symbols, "_")))
    }

    fn symbol(&self, symbol: &Value) -> Option<usize> {
        let digits = self.sudoku.digits();
        if symbol == "|" {
            Some(digits.len())
        } else {
            digits.iter().position(|digit| digit.to_string() == text(symbol))
        }
    }

    fn machine(&self, rule: &Value) -> Option<Machine> {
        let moves = rule["moves"].as_object()?;
        let names = |key: &str| IndexSet::<String>::from_iter(list(&rule[key]).iter().map(text));
        let mut all: IndexSet<String> = moves.keys().cloned().collect();
        all.extend(moves.values().filter_map(Value::as_object).flat_map(|targets| targets.keys().cloned()));
        let starts = names("start");
        let accepted = if rule["accept"].is_null() { all.clone() } else { names("accept") };
        let leading = &starts | &accepted;
        let states: IndexMap<&String, usize> = leading.iter().chain(all.difference(&leading)).zip(0..).collect();
        let mut packed = Vec::new();
        for &state in states.keys() {
            let mut own = Vec::new();
            for (target, symbols) in moves.get(state).and_then(Value::as_object).into_iter().flatten() {
                for symbol in list(symbols) {
                    own.push((self.symbol(symbol)?, states[target]));
                }
            }
            packed.push(own);
        }
        Some(Machine {
            starts: starts.iter().map(|start| accepted.contains(start)).collect(),
            other_accepting: leading.len() - starts.len(),
            moves: packed,
        })
    }

    /// A `count` as a machine whose state is the count so far, up to one more than the total.
    fn counter(&self, rule: &Value) -> Option<Machine> {
        let total = rule["total"].as_u64().filter(|&total| total <= 1000)?;
        let is = serde_json::from_value::<Option<crate::constraints::Comparison>>(rule["is"].clone())
            .ok()?
            .unwrap_or_default();
        let is_counted = |digit: &u32| list(&rule["symbol"]).iter().any(|symbol| text(symbol) == digit.to_string());
        let (counted, others): (Vec<u32>, Vec<u32>) = self.sudoku.digits().iter().partition(is_counted);
        let mut moves = json!({});
        for count in 0..=total {
            moves[count.to_string()] = json!({ count.to_string(): others, (count + 1).to_string(): counted });
        }
        let too_many = (total + 1).to_string();
        moves[&too_many] = json!({ &too_many: Vec::from_iter(self.sudoku.digits()) });
        let accept: Vec<u64> = (0..=total + 1).filter(|&count| is.holds(count, total)).collect();
        self.machine(&json!({ "start": 0, "accept": accept, "moves": moves }))
    }
}
