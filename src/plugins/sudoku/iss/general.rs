//! The classes that become general rules, or rules on regions that are to be found.

use indexmap::{IndexMap, IndexSet};
use serde_json::{Value, json};

use super::board::{Address, Section};
use super::codes::{Machine, read_bits, read_pattern};
use super::items::{Item, groups, number, numbers};
use super::read::IssImporter;
use crate::Error;
use crate::engine::Cell;

impl IssImporter<'_> {
    /// `None` if the class is not one of these.
    pub(super) fn general(&mut self, item: &Item<'_>) -> Option<Result<(), Error>> {
        let read = match item.class {
            "AllDifferent" => Self::all_different,
            "Sum" => Self::sum,
            "EqualSum" => Self::equal_sum,
            "ContainAtLeast" | "ContainExact" => Self::contain,
            "LookAndSay" => Self::look_and_say,
            "SameValues" => Self::same_values,
            "CountDistinct" => Self::count_distinct,
            "Indexing" => Self::indexing,
            "ConnectedValues" => Self::connected,
            "ChaosArrow" | "ChaosCount" => Self::chaos_clue,
            "Pair" | "PairX" | "Binary" | "BinaryX" | "Regex" | "NFA" => Self::shared,
            _ => return None,
        };
        Some(read(self, item))
    }

    /// A selection of the cells, in which a `-` is a machine's break.
    fn phrase(&self, names: &[&str]) -> Result<String, Error> {
        let word = |&name: &&str| if name == "-" { Ok("|".to_owned()) } else { Ok(self.board.name(self.place(name)?)) };
        Ok(names.iter().map(word).collect::<Result<Vec<_>, Error>>()?.join(" "))
    }

    /// The names of the grid's cells, if all the places stand for their regions.
    fn regions(&self, places: &[Address]) -> Option<Vec<String>> {
        let name =
            |place: &Address| (place.section == Section::Regions).then(|| self.board.grid.name(Cell::new(place.index)));
        places.iter().map(name).collect::<Option<Vec<_>>>().filter(|names| !names.is_empty())
    }

    fn all_different(&mut self, item: &Item<'_>) -> Result<(), Error> {
        let cells = Vec::from_iter(IndexSet::<Address>::from_iter(self.places(item.from(0))?));
        match self.regions(&cells) {
            Some(cells) => self.add("different-regions", json!({ "cells": cells })),
            None if cells.len() < 2 => {}
            None if cells.iter().all(|place| place.section == Section::Grid) => {
                self.add("extra-region", json!({ "cells": self.names(&cells) }));
            }
            None => self.add("all-different", json!({ "over": self.names(&cells).join(" ") })),
        }
        Ok(())
    }

    fn sum(&mut self, item: &Item<'_>) -> Result<(), Error> {
        let (total, weights) = item.argument(0).split_once("_=_").unwrap_or((item.argument(0), ""));
        let mut keys = json!({ "over": self.phrase(item.from(1))?, "total": number::<i64>(total)? });
        if !weights.is_empty() {
            keys["weights"] = numbers::<i32>(weights)?.into();
        }
        self.add("sum", keys);
        Ok(())
    }

    fn equal_sum(&mut self, item: &Item<'_>) -> Result<(), Error> {
        let lists = item.arguments.split(|&argument| argument == "-").filter(|list| !list.is_empty());
        let over = lists.map(|list| self.phrase(list)).collect::<Result<Vec<_>, _>>()?;
        if over.len() > 1 {
            self.add("equal-sums", json!({ "over": over }));
        }
        Ok(())
    }

    fn contain(&mut self, item: &Item<'_>) -> Result<(), Error> {
        let digits = self.digits(item.argument(0))?;
        let over = self.phrase(item.from(1))?;
        for digit in IndexSet::<u32>::from_iter(digits.iter().copied()) {
            let total = digits.iter().filter(|&&other| other == digit).count();
            let is = if item.class == "ContainExact" { "=" } else { ">=" };
            self.add("count", json!({ "over": over, "symbol": digit, "is": is, "total": total }));
        }
        Ok(())
    }

    fn look_and_say(&mut self, item: &Item<'_>) -> Result<(), Error> {
        self.add("look-and-say", json!({ "cells": self.names(&self.places(item.from(1))?), "clue": item.argument(0) }));
        Ok(())
    }

    fn same_values(&mut self, item: &Item<'_>) -> Result<(), Error> {
        let lists: usize = number(item.argument(0))?;
        let cells = self.places(item.from(1))?;
        if cells.is_empty() || !cells.len().is_multiple_of(lists) {
            return Err(Error::input(format!("{} cells do not make {lists} equal lists", cells.len())));
        }
        let over: Vec<String> = cells.chunks(cells.len() / lists).map(|list| self.names(list).join(" ")).collect();
        match self.regions(&cells) {
            Some(regions) if lists == cells.len() => self.add("same-region", json!({ "cells": regions })),
            _ if lists == 1 => {}
            _ => self.add("same-values", json!({ "over": over })),
        }
        Ok(())
    }

    /// The largest houses all hold one set of digits.
    pub(super) fn same_houses(&mut self) {
        let board = self.board;
        let grid = &self.board.grid;
        let mut houses: Vec<Vec<Cell>> = grid.rows().chain(grid.columns()).collect();
        if board.has_boxes {
            houses.extend(board.boxes());
        }
        houses.extend_from_slice(&board.pieces);
        let largest = houses.iter().map(Vec::len).max().unwrap_or(0);
        houses.retain(|house| house.len() == largest);
        if largest != board.digits.len() && houses.len() > 1 {
            let over: Vec<String> = houses.iter().map(|house| self.grid_names(house).join(" ")).collect();
            self.add("same-values", json!({ "over": over }));
        }
    }

    fn count_distinct(&mut self, item: &Item<'_>) -> Result<(), Error> {
        match self.regions(&self.places(item.from(1))?) {
            Some(cells) => {
                self.add("region-count", json!({ "cell": self.phrase(&item.arguments[..1])?, "cells": cells }))
            }
            None => self.add("count-distinct", json!({ "over": self.phrase(item.from(0))? })),
        }
        Ok(())
    }

    fn indexing(&mut self, item: &Item<'_>) -> Result<(), Error> {
        let rule = match item.argument(0) {
            "C" => "column-indexer",
            "R" => "row-indexer",
            _ => return Err(Error::input("it starts with C or R")),
        };
        self.add(rule, json!({ "cells": IndexSet::<String>::from_iter(self.names(&self.places(item.from(1))?)) }));
        Ok(())
    }

    fn connected(&mut self, item: &Item<'_>) -> Result<(), Error> {
        let over = match item.argument(0) {
            "" => "all",
            group if self.board.has_group(group) => group,
            _ => return Err(Error::input("its group is not one of this puzzle's `Var`s")),
        };
        let symbol = self.digits(item.argument(1))?;
        let size = item.argument(2);
        let (is, total) = if size.is_empty() { (">=", 1) } else { ("=", number::<u32>(size)?) };
        self.add("connected", json!({ "over": over, "symbol": symbol }));
        self.add("count", json!({ "over": over, "symbol": symbol, "is": is, "total": total }));
        Ok(())
    }

    fn chaos_clue(&mut self, item: &Item<'_>) -> Result<(), Error> {
        let mut keys = json!({ "cell": self.board.name(self.place(item.argument(0))?) });
        let mut lists = Vec::new();
        for names in item.from(2).split(|&argument| argument == "-").filter(|names| !names.is_empty()) {
            let regions = self.regions(&self.places(names)?);
            lists.push(regions.ok_or_else(|| Error::input("its later cells must be regions, such as CC1"))?);
        }
        let is_arrow = item.class == "ChaosArrow";
        if !lists.is_empty() {
            if is_arrow {
                keys["arms"] = json!(lists);
            } else {
                keys["cells"] = json!(lists.concat());
            }
        }
        if !["", "0"].contains(&item.argument(1)) {
            keys["offset"] = number::<u8>(item.argument(1))?.into();
        }
        self.add(if is_arrow { "chaos-arrow" } else { "chaos-count" }, keys);
        Ok(())
    }

    /// A table, pattern or machine over some groups. The items that have the same one make one rule.
    fn shared(&mut self, item: &Item<'_>) -> Result<(), Error> {
        let least = if ["Regex", "NFA"].contains(&item.class) { 1 } else { 2 };
        let mut over = Vec::new();
        for group in groups(item.from(1)) {
            if group.len() >= least {
                over.push(Value::from(self.phrase(group)?));
            }
        }
        if over.is_empty() {
            return Ok(());
        }
        let code = item.argument(0);
        if !self.is_optional {
            let key = format!("{}~{code}", item.class);
            if let Some(&rule) = self.known.get(&key) {
                if let Some(groups) = self.rules[rule]["over"].as_array_mut() {
                    groups.append(&mut over);
                }
                return Ok(());
            }
            self.known.insert(key, self.rules.len());
        }
        self.spend(code.len() / 4)?;
        match item.class {
            "Regex" => self.add("pattern", json!({ "over": over, "regex": read_pattern(code)? })),
            "NFA" => self.machine(over, &Machine::read(code)?),
            class => self.relation(over, class, code)?,
        }
        Ok(())
    }

    /// The code has a bit for each pair of digits that is allowed.
    fn relation(&mut self, over: Vec<Value>, class: &str, code: &str) -> Result<(), Error> {
        // The `Binary` classes have two characters of base64 the other way round.
        let exchanged = |character| match character {
            '-' => '_',
            '_' => '-',
            other => other,
        };
        let code: String =
            if class.starts_with("Binary") { code.chars().map(exchanged).collect() } else { code.into() };
        let digits = Vec::from_iter(self.board.digits);
        let mut allow = Vec::new();
        for bit in read_bits(&code)? {
            if let Some(&first) = digits.get(bit / digits.len()) {
                allow.push([first, digits[bit % digits.len()]]);
            }
        }
        self.add("relation", json!({ "over": over, "allow": allow, "all-pairs": class.ends_with('X') }));
        Ok(())
    }

    fn machine(&mut self, over: Vec<Value>, machine: &Machine) {
        let symbols: Vec<Value> = self.board.digits.iter().map(Value::from).chain(["|".into()]).collect();
        let starts = machine.starts.len();
        let name = |state: usize| format!("s{state}");
        let accepting =
            (0..starts + machine.other_accepting).filter(|&state| machine.starts.get(state) != Some(&false));
        let mut moves = IndexMap::new();
        let targets = machine.moves.iter().flatten().map(|&(_, target)| target + 1);
        for state in 0..targets.fold(machine.moves.len().max(starts + machine.other_accepting), usize::max) {
            let targets: &mut IndexMap<String, Vec<&Value>> = moves.entry(name(state)).or_default();
            for &(symbol, target) in machine.moves.get(state).into_iter().flatten() {
                if let Some(symbol) = symbols.get(symbol) {
                    targets.entry(name(target)).or_default().push(symbol);
                }
            }
        }
        let start: Vec<_> = (0..starts).map(name).collect();
        let accept: Vec<_> = accepting.map(name).collect();
        self.add("machine", json!({ "over": over, "start": start, "accept": accept, "moves": moves }));
    }
}
