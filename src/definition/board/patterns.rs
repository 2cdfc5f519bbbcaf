//! The patterns that a genre's guides have names for.

use std::borrow::Cow;
use std::collections::HashMap;

use indexmap::IndexMap;

use super::Board;
use crate::Error;
use crate::analysis::hints::{Move, Name, Sighting};
use crate::clues::{Clue, Text, step_name};
use crate::engine::{Cell, Values};
use crate::read::excerpt;

/// Something that solvers of a genre know by name. Hints then call it that. A pattern can make no hint wrong, since
/// each mark is proved from the rules before it is given.
///
/// ```
/// use gridwright::rules::prelude::*;
///
/// const PATTERNS: &[Pattern] = &[
///     Pattern::drawn("diagonal clues", "? . / . ?", "r1c2=# r2c1=#", "A cell that touches both would join two islands."),
///     Pattern::citing("no pool", "no 2x2 pool", ""),
/// ];
/// ```
#[derive(Clone, Debug)]
pub struct Pattern {
    pub(crate) name: Text,
    pub(crate) form: PatternForm,
}

#[derive(Clone, Debug)]
pub(crate) enum PatternForm {
    Drawn { clues: Text, marks: Text, reason: Text },
    Citing { rules: Text, says: Text, reason: Option<Text> },
}

impl Pattern {
    /// Some clues that give some marks wherever they lie, turned or mirrored at will. Hints look for these first.
    ///
    /// `clues` is a small grid, with `/` between its rows. Beside clues it may have `?` for any clue, `-` for what is
    /// beyond the rim or a block, and `.` for anything. Each of `marks` is a place in that grid and its value, as moves
    /// spell them: `r1c2=#`, `r1c0-r1c1=1`. `reason` is a sentence or two that say why.
    pub const fn drawn(name: &'static str, clues: &'static str, marks: &'static str, reason: &'static str) -> Self {
        let form = PatternForm::Drawn {
            clues: Cow::Borrowed(clues),
            marks: Cow::Borrowed(marks),
            reason: Cow::Borrowed(reason),
        };
        Self { name: Cow::Borrowed(name), form }
    }

    /// A name for any step that cites just some rules.
    ///
    /// `rules` has `+` between them. Each is some words of a rule's name, or `clue` for any clue, or several of those
    /// with `|` between: `room + row|column`. The step's own words or its conclusion must have what it `says`, which
    /// may have alternatives too.
    pub const fn citing(name: &'static str, rules: &'static str, says: &'static str) -> Self {
        let form = PatternForm::Citing { rules: Cow::Borrowed(rules), says: Cow::Borrowed(says), reason: None };
        Self { name: Cow::Borrowed(name), form }
    }

    /// The same, with words that take the place of a step's own where one clue or rule does it all: "the line turns
    /// on it".
    pub const fn explaining(name: &'static str, rules: &'static str, reason: &'static str) -> Self {
        let reason = Some(Cow::Borrowed(reason));
        let form = PatternForm::Citing { rules: Cow::Borrowed(rules), says: Cow::Borrowed(""), reason };
        Self { name: Cow::Borrowed(name), form }
    }

    /// Fails if it is drawn in a way that cannot be read.
    pub(crate) fn check(&self) -> Result<(), Error> {
        if let PatternForm::Drawn { clues, marks, .. } = &self.form {
            Diagram::read(clues, marks).map(drop)
        } else {
            Ok(())
        }
    }

    /// A step's reason, with the pattern's words in place of its own.
    pub(crate) fn reworded(&self, step: &Move) -> Option<String> {
        let PatternForm::Citing { reason: Some(reason), .. } = &self.form else { return None };
        let own = &step.argument.words;
        let opening = step.reason.strip_suffix('.')?.strip_suffix(own)?.trim_end_matches([':', ' ']);
        (!opening.is_empty()).then(|| format!("{opening}: {}.", reason.trim_end_matches('.')))
    }

    /// Whether a step is a case of this pattern, by the rules that it cites.
    fn names(&self, step: &Move, conclusion: &str) -> bool {
        /// A supposition that takes more clues and rules than this to follow is no pattern.
        const MOST_RULES: usize = 3;
        let PatternForm::Citing { rules, says, reason } = &self.form else { return false };
        let argument = &step.argument;
        let is_long = argument.named.len() > MOST_RULES;
        if argument.is_a_part || !argument.case.supposed.is_empty() && (is_long || reason.is_some()) {
            return false;
        }
        let fits = |part: &str, name: &Name| {
            part.split('|')
                .map(str::trim)
                .any(|words| if words == "clue" { name.is_clue } else { name.text.contains(words) })
        };
        rules.split('+').all(|part| argument.named.iter().any(|name| fits(part, name)))
            && argument.named.iter().all(|name| rules.split('+').any(|part| fits(part, name)))
            && says.split('|').any(|words| argument.words.contains(words) || conclusion.contains(words))
    }
}

/// A row and a column, which may lie off the board.
type Offset = (isize, isize);

struct Diagram<'a> {
    /// The first is a clue.
    tokens: Vec<(Offset, &'a str)>,
    marks: Vec<(Vec<Offset>, &'a str)>,
}

impl<'a> Diagram<'a> {
    const MOST_ITEMS: usize = 64;

    fn read(clues: &'a str, marks: &'a str) -> Result<Self, Error> {
        let mut tokens = Vec::new();
        for (line, row) in clues.split(['/', '\n']).filter(|line| !line.trim().is_empty()).zip(1..) {
            let items = line.split_whitespace().zip(1..).filter(|item| item.0 != ".");
            tokens.extend(items.map(|(token, column)| ((row, column), token)));
        }
        tokens.sort_by_key(|token| token.1 == "-");
        let marks: Vec<_> = marks.split_whitespace().map(read_mark).collect::<Result<_, _>>()?;
        if tokens.first().is_none_or(|token| token.1 == "-") || marks.is_empty() {
            return Err(Error::input("a drawn pattern needs a clue and a mark"));
        } else if tokens.len().max(marks.len()) > Self::MOST_ITEMS {
            return Err(Error::limit(format!("a pattern has at most {} clues, and as many marks", Self::MOST_ITEMS)));
        }
        Ok(Self { tokens, marks })
    }
}

/// The one or two squares of a mark such as `r1c1-r1c2=1`, and its value.
fn read_mark(text: &str) -> Result<(Vec<Offset>, &str), Error> {
    if let Some((place, value)) = text.split_once('=')
        && let Some(squares) = place.split('-').map(read_offset).collect::<Option<Vec<_>>>()
        && squares.len() <= 2
        && !value.is_empty()
    {
        return Ok((squares, value));
    }
    Err(Error::input(format!("`{}` is not a mark such as `r1c2=#` or `r1c1-r1c2=1`", excerpt(text))))
}

fn read_offset(name: &str) -> Option<Offset> {
    let (row, column) = name.strip_prefix('r')?.split_once('c')?;
    Some((row.parse::<i8>().ok()?.into(), column.parse::<i8>().ok()?.into()))
}

/// One of the eight ways to turn or mirror an offset.
fn turned((row, column): Offset, way: usize) -> Offset {
    let (row, column) = if way & 4 == 0 { (row, column) } else { (column, row) };
    (if way & 1 == 0 { row } else { -row }, if way & 2 == 0 { column } else { -column })
}

impl Board {
    /// The first pattern that a step is a case of.
    pub(crate) fn pattern_of(&self, step: &Move, conclusion: &str) -> Option<&Pattern> {
        self.parts.patterns.iter().find(|pattern| pattern.names(step, conclusion))
    }

    /// Each drawn pattern, wherever it lies.
    pub(crate) fn sightings(&self) -> Result<Vec<Sighting>, Error> {
        let is_drawn = |pattern: &Pattern| matches!(pattern.form, PatternForm::Drawn { .. });
        if !self.parts.patterns.iter().any(is_drawn) {
            return Ok(Vec::new());
        }
        let Some(sheet) = &self.parts.sheet else { return Ok(Vec::new()) };
        let places = self.cells_by_place();
        let offset = |cell: Cell| {
            let (row, column) = sheet.frame.position(cell);
            (row as isize + 1, column as isize + 1)
        };
        let clues = sheet.clues("grid").unwrap_or_default().iter();
        let clues: IndexMap<Offset, (&Clue, String)> = clues.map(|it| (offset(it.cell()), (it, it.token()))).collect();
        let is_open = |(row, column): Offset| {
            row > 0 && column > 0 && sheet.grid.cell(row as usize - 1, column as usize - 1).is_some()
        };
        let mut sightings = IndexMap::new();
        for pattern in self.parts.patterns.iter() {
            let PatternForm::Drawn { clues: drawn, marks, reason } = &pattern.form else { continue };
            let diagram = Diagram::read(drawn, marks)?;
            let first = diagram.tokens[0].0;
            for (&anchor, way) in clues.keys().flat_map(|anchor| (0..8).map(move |way| (anchor, way))) {
                let on_board = |(row, column): Offset| {
                    let (down, right) = turned((row - first.0, column - first.1), way);
                    (anchor.0 + down, anchor.1 + right)
                };
                let fits = |&(offset, token): &(Offset, &str)| match token {
                    "-" => !is_open(on_board(offset)),
                    _ => clues.get(&on_board(offset)).is_some_and(|clue| token == "?" || clue.1 == token),
                };
                if !diagram.tokens.iter().all(fits) {
                    continue;
                }
                let own = diagram.tokens.iter().filter(|token| token.1 != "-");
                let mut own = Vec::from_iter(own.map(|token| on_board(token.0)));
                own.sort_unstable();
                let claim = |(squares, value): &(Vec<Offset>, &str)| {
                    self.claim(&places, squares.iter().map(|&square| on_board(square)).collect(), value)
                };
                let sighting = sightings.entry((&pattern.name, own.clone())).or_insert_with(|| Sighting {
                    name: pattern.name.clone(),
                    reason: reason.clone(),
                    clues: own.iter().map(|offset| sheet.label(clues[offset].0)).collect(),
                    claims: Vec::new(),
                });
                for claim in diagram.marks.iter().filter_map(claim) {
                    if !sighting.claims.contains(&claim) {
                        sighting.claims.push(claim);
                    }
                }
            }
        }
        Ok(sightings.into_values().collect())
    }

    /// A mark as a fact, if its place is on the board.
    fn claim(&self, places: &HashMap<String, Vec<Cell>>, squares: Vec<Offset>, value: &str) -> Option<(Cell, Values)> {
        let position = |&(row, column): &Offset| usize::try_from(row).ok().zip(usize::try_from(column).ok());
        let place = match squares.iter().map(position).collect::<Option<Vec<_>>>()?[..] {
            [first, second] => step_name([first.min(second), first.max(second)]),
            [(row, column), ..] => format!("r{row}c{column}"),
            [] => return None,
        };
        let (cell, value) = self.find_value(places.get(&place)?, value)?;
        Some((cell, Values::only(value)))
    }
}
