//! A coach's move as the step that an outcome reports.

use std::cell::OnceCell;
use std::collections::HashMap;

use indexmap::IndexSet;

use crate::analysis::hints::{Change, Coach, Move, Name, Speech};
use crate::definition::hint::{CellValue, Claim, Hint};
use crate::definition::{Board, Layer, Speaker, Symbol};
use crate::engine::{Cell, Values};

pub(super) struct Reporter<'a> {
    board: &'a Board,
    speaker: &'a Speaker<'a>,
    /// The layers of squares, if there are several.
    stack: Vec<&'a Layer>,
    /// Where each clue of the margins is, by its name.
    margins: OnceCell<HashMap<String, String>>,
}

#[derive(Default)]
struct Changes {
    placed: IndexSet<CellValue>,
    removed: IndexSet<CellValue>,
}

impl<'a> Reporter<'a> {
    pub fn new(board: &'a Board, speaker: &'a Speaker<'a>) -> Self {
        Self { board, speaker, stack: board.stacked_layers(), margins: OnceCell::new() }
    }

    /// The coach has yet to take the step.
    pub fn report(&self, step: &Move, coach: &dyn Coach) -> Hint {
        let mut changes = Changes::default();
        for &(cell, value) in &step.placed {
            match self.stack.iter().find(|layer| layer.holds(cell) && layer.blank() == Some(value)) {
                Some(layer) => self.report_blank(layer.square_of(cell), step, coach, &mut changes),
                None => _ = changes.placed.insert(self.pair(cell, value)),
            }
        }
        for &(cell, values) in &step.removed {
            changes.removed.extend(values.iter().map(|value| self.pair(cell, value)));
        }
        let argument = &step.argument;
        let conclusion = step.conclusion(self.speaker);
        let cited = if argument.pattern.is_none() { self.board.pattern_of(step, &conclusion) } else { None };
        let pattern = argument.pattern.as_ref().or(cited.map(|pattern| &pattern.name));
        let reason = cited.and_then(|pattern| pattern.reworded(step));
        let noted = argument.noted.iter().filter(|fact| self.board.across_banks(fact.0).is_empty());
        let (broken_rule, broken_cells) = argument.case.broken.clone().unwrap_or_default();
        let claims = |changes: &[Change]| changes.iter().flat_map(|&change| self.claims(change)).collect();
        let mut clues: IndexSet<String> = argument.named.iter().flat_map(|name| self.clue_places(name)).collect();
        clues.extend(argument.squares.iter().map(|&square| self.speaker.square(square)));
        Hint {
            technique: pattern.map_or(step.technique, |name| name).to_owned(),
            rating: f64::from(step.rating) / 10.0,
            text: [reason.as_ref().unwrap_or(&step.reason), " ", &conclusion].concat().trim().to_owned(),
            placed: changes.placed.into_iter().collect(),
            removed: changes.removed.into_iter().collect(),
            evidence: self.places(&step.evidence),
            rules: argument.named.iter().chain(&argument.tacit).map(|name| name.text.clone()).collect(),
            clues: clues.into_iter().collect(),
            noted: noted
                .flat_map(|&(cell, after)| self.claims(Change { cell, before: Values::below(2), after }))
                .collect(),
            supposed: if argument.case.is_a_choice { Vec::new() } else { claims(&argument.case.supposed) },
            options: if argument.case.is_a_choice { claims(&argument.case.supposed) } else { Vec::new() },
            follows: claims(&argument.case.follows),
            broken: broken_rule.iter().flat_map(|it| self.clue_places(it)).chain(self.places(&broken_cells)).collect(),
        }
    }

    /// A square that is blank in one layer has lost that layer's symbols. It is empty only once it is blank in all.
    fn report_blank(&self, square: Cell, step: &Move, coach: &dyn Coach, changes: &mut Changes) {
        let mut is_empty = true;
        for layer in &self.stack {
            let cell = layer.cell_of(square);
            let is_blank =
                |blank| step.placed.contains(&(cell, blank)) || coach.candidates(cell) == Values::only(blank);
            if layer.blank().is_some_and(is_blank) {
                let written = layer.used_symbols().filter(|(_, symbol)| symbol.text != Symbol::EMPTY);
                changes.removed.extend(written.map(|(value, _)| self.pair(cell, value)));
            } else {
                is_empty = false;
            }
        }
        if is_empty {
            let cell = self.board.place(self.stack[0].cell_of(square));
            changes.placed.insert(CellValue { cell, value: Symbol::EMPTY.to_owned() });
        }
    }

    fn pair(&self, cell: Cell, value: u32) -> CellValue {
        CellValue { cell: self.board.place(cell), value: self.board.spelling(cell, value) }
    }

    fn claims(&self, Change { cell, before, after }: Change) -> Vec<Claim> {
        if let Some((statement, notion)) = self.board.parts.notions.get(&cell) {
            let cell = self.board.grid().map(|grid| grid.names(&notion.squares)).unwrap_or_default();
            return vec![Claim { cell, value: notion.words.to_string(), not: !after.meets(statement.values()) }];
        }
        let values = if after.is_open() { before - after } else { after };
        let pairs = values.iter().map(|value| self.pair(cell, value));
        pairs.map(|CellValue { cell, value }| Claim { cell, value, not: after.is_open() }).collect()
    }

    /// What is said of some squares is marked on those.
    fn places(&self, cells: &[Cell]) -> Vec<String> {
        let mut cells = cells.to_vec();
        cells.sort_unstable();
        let mut places = IndexSet::new();
        for cell in cells {
            match (self.board.parts.notions.get(&cell), self.board.grid()) {
                (Some((_, notion)), Some(grid)) => places.extend(notion.squares.iter().map(|&it| grid.name(it))),
                _ if self.board.is_shown(cell) => _ = places.insert(self.board.place(cell)),
                _ => {}
            }
        }
        places.into_iter().collect()
    }

    /// Where a clue is printed: in the margin, or in the squares that its name has.
    fn clue_places(&self, name: &Name) -> Vec<String> {
        if !name.is_clue {
            return Vec::new();
        }
        let Some(grid) = self.board.grid() else { return Vec::new() };
        let margins = self.margins.get_or_init(|| self.board.parts.sheet.iter().flat_map(|it| it.margins()).collect());
        let words = name.short().split([' ', ',']).filter(|word| grid.parse_cell(word).is_ok());
        margins.get(name.short()).cloned().into_iter().chain(words.map(str::to_owned)).collect()
    }
}
