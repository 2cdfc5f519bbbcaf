//! A bare grid with clues beside its rows and columns.
//!
//! Each choice of margins is tried. The clues of a kind that has only one of two opposite sides may be written on either.

use std::sync::Arc;

use serde_json::Value;
use unicode_segmentation::UnicodeSegmentation;

use super::cells::{BLANKS, delimited, without_point};
use crate::Error;
use crate::clues::{KeySpec, Place, drawing, item, side_name, without_style};
use crate::grid::Side;
use crate::read::grammar::{Numbered, words};
use crate::read::{Keys, excerpt, rectangle};

/// What people write where two margins meet.
const CORNERS: [&str; 9] = ["", ".", "-", "−", "_", "+", "\\", "x", "*"];

pub(super) struct Margins {
    pub sides: Arc<KeySpec>,
    /// The key that takes the cells, if any does.
    pub cells: Option<Arc<KeySpec>>,
    /// The key that takes the side of the board, if there is one.
    pub size: Option<Arc<KeySpec>>,
}

/// One way to cut the rows.
struct Cut<'a> {
    /// The clues on each of [`Side::ALL`].
    margins: [Option<Vec<&'a str>>; 4],
    cells: Vec<&'a str>,
    height: usize,
    width: usize,
}

impl Cut<'_> {
    /// A corner shows that there are margins. Without one, a grid that needs none has none.
    fn likelihood(&self) -> usize {
        let [top, bottom, left, right] = self.margins.each_ref().map(|margin| usize::from(margin.is_some()));
        match (top + bottom, left + right) {
            (0, 0) => 1,
            (0, _) | (_, 0) => 0,
            (level, upright) => level + upright,
        }
    }

    /// Whether a row or column with nothing written in it or beside it is taken as an edge of the board.
    fn has_empty_edge(&self, rows: &[Vec<&str>]) -> bool {
        let is_empty = [
            rows[0].iter().all(|cell| cell.is_empty()),
            rows[rows.len() - 1].iter().all(|cell| cell.is_empty()),
            rows.iter().all(|row| row.first() == Some(&"")),
            rows.iter().all(|row| row.last() == Some(&"")),
        ];
        is_empty.iter().zip(&self.margins).any(|(&is_empty, margin)| is_empty && margin.is_none())
    }
}

/// The characters of a row that is one word, and otherwise its words.
fn unpacked<'a>(row: &[&'a str]) -> Vec<&'a str> {
    match row {
        [word] if !word.is_empty() => word.graphemes(true).collect(),
        words => words.to_vec(),
    }
}

fn is_blank(token: &str) -> bool {
    matches!(token, "" | ".") || BLANKS.contains(&token)
}

/// Whether a margin only numbers its lines.
fn counts_up(margin: &[&str]) -> bool {
    margin.iter().zip(1_usize..).all(|(label, number)| label.parse() == Ok(number))
}

impl Margins {
    /// The keys, unless the lines have no margins or are no grid.
    pub fn read(&self, lines: &[Numbered<'_>]) -> Result<Option<Keys>, Error> {
        let unruled = rectangle::unruled(lines.iter().copied());
        let fields = delimited(&unruled);
        let rows: Vec<Vec<&str>> = match &fields {
            Some(rows) => {
                rows.iter().map(|row| row.cells.iter().map(|cell| without_point(cell.trim())).collect()).collect()
            }
            // What would be part of a frame may be a piece of track.
            None if self.cells.iter().any(|key| key.parse("│").is_some()) => {
                unruled.iter().map(|(_, line)| line.split_whitespace().collect()).collect()
            }
            None => unruled.iter().map(|(_, line)| words(line).collect()).collect(),
        };
        let choices = (0..16).map(|choice: u8| [0, 1, 2, 3].map(|side| choice >> side & 1 == 1));
        let mut cuts = Vec::from_iter(choices.filter_map(|choice| self.cut(&rows, choice)));
        if cuts.is_empty() {
            self.check_tokens(&rows)?;
        }
        let best = cuts.iter().map(Cut::likelihood).max().unwrap_or(0);
        cuts.retain(|cut| cut.likelihood() == best);
        // Where rooms are numbered, only an indent shows that the clues are on the left.
        let indent = |(_, line): &Numbered<'_>| line.len() - line.trim_start().len();
        let is_indented = |line: Option<&Numbered<'_>>| line.map(indent) > unruled.get(unruled.len() / 2).map(indent);
        if cuts.len() > 1 && (is_indented(unruled.first()) || is_indented(unruled.last())) {
            cuts.retain(|cut| cut.margins[2].is_some());
        }
        cuts.retain(|cut| cut.margins.iter().any(Option::is_some) || self.size.is_some());
        if cuts.iter().any(|cut| cut.has_empty_edge(&rows)) {
            return Err(Error::input(
                "an empty row or column at the edge may be a margin or part of the grid; take it out, or write `.` in it",
            ));
        }
        let mut readings = Vec::from_iter(cuts.iter().map(|cut| self.keys(cut)));
        readings.dedup();
        if readings.len() > 1 {
            return Err(Error::input(
                "it is not clear which numbers are beside the grid; write `.` where their lines meet",
            ));
        }
        Ok(readings.pop())
    }

    /// Names a token that can be nowhere, if there are others that can only be in a margin.
    fn check_tokens(&self, rows: &[Vec<&str>]) -> Result<(), Error> {
        let others = rows.iter().filter(|row| row.len() > 2).flatten().filter(|token| !CORNERS.contains(token));
        let (beside, nowhere): (Vec<&str>, Vec<&str>) = others
            .filter(|token| self.cell(without_style(token)).is_none())
            .partition(|token| self.sides.parse(token).is_some());
        match (beside.first(), nowhere.first()) {
            (Some(_), Some(token)) => Err(Error::input(format!("`{}` is no clue of this kind", excerpt(token)))),
            _ => Ok(()),
        }
    }

    fn cut<'a>(&self, rows: &[Vec<&'a str>], [top, bottom, left, right]: [bool; 4]) -> Option<Cut<'a>> {
        let body = rows.get(usize::from(top)..rows.len().checked_sub(bottom.into())?)?;
        let inner =
            |row: &Vec<&'a str>| Some(row.get(usize::from(left)..row.len().checked_sub(right.into())?)?.to_vec());
        let mut inner: Vec<Vec<&str>> = body.iter().map(inner).collect::<Option<_>>()?;
        if inner.iter().all(|row| row.len() == 1) {
            inner = inner.iter().map(|row| unpacked(row)).collect();
        }
        let drawn_width = inner.first()?.len();
        let level = |row: &[&'a str]| level_margin(row, drawn_width, left, right);
        let margins = [
            if top { Some(level(rows.first()?)?) } else { None },
            if bottom { Some(level(rows.last()?)?) } else { None },
            left.then(|| body.iter().map(|row| row[0]).collect()),
            right.then(|| body.iter().map(|row| row[row.len() - 1]).collect()),
        ];
        let width = margins[..2].iter().flatten().next().map_or(drawn_width, Vec::len);
        let is_even = inner.iter().all(|row| row.len() == drawn_width)
            && margins[..2].iter().flatten().all(|margin| margin.len() == width);
        let cells: Vec<&str> =
            inner.concat().into_iter().map(|cell| self.cell(without_style(cell))).collect::<Option<_>>()?;
        let needs_cells = self.cells.as_ref().is_some_and(|key| !key.is_optional);
        let cut = Cut { margins: self.own_margins(margins)?, cells, height: body.len(), width };
        (is_even && width > 0 && (drawn_width > 0 || !needs_cells)).then_some(cut)
    }

    /// The margins as clues, if each is on a side that the kind can take. One that only numbers the lines is left empty.
    fn own_margins<'a>(&self, mut margins: [Option<Vec<&'a str>>; 4]) -> Option<[Option<Vec<&'a str>>; 4]> {
        for margin in margins.iter_mut().flatten() {
            for token in margin.iter_mut().filter(|token| self.sides.parse(token).is_none()) {
                if !is_blank(token) {
                    return None;
                }
                *token = ".";
            }
        }
        for first in [0, 2] {
            let taken = Side::ALL[first..first + 2].iter().filter(|&&side| self.takes(side)).count();
            match (taken, &mut margins[first..first + 2]) {
                (2, _) | (_, [None, None]) | (1, [None, _] | [_, None]) => {}
                (1, [Some(labels), Some(_)] | [Some(_), Some(labels)]) if counts_up(labels) => labels.clear(),
                _ => return None,
            }
        }
        let has_clues = |margin: &Vec<&str>| margin.is_empty() || margin.iter().any(|&token| token != ".");
        let written = margins.iter().flatten();
        (written.clone().count() == 4 || written.clone().all(has_clues)).then_some(margins)
    }

    fn takes(&self, side: Side) -> bool {
        self.sides.place.sides().any(|own| own == side)
    }

    /// The token for a cell, if it is a clue or a blank.
    fn cell<'a>(&self, cell: &'a str) -> Option<&'a str> {
        match &self.cells {
            Some(key) if key.place == Place::Rooms => (!matches!(cell, "" | ".")).then_some(cell),
            Some(key) if key.place == Place::Paths => {
                cell.parse::<u64>().is_err().then_some(if is_blank(cell) { "." } else { cell })
            }
            Some(key) if key.parse(cell).is_some() => Some(cell),
            _ => is_blank(cell).then_some("."),
        }
    }

    fn keys(&self, cut: &Cut<'_>) -> Keys {
        let mut keys = Keys::new();
        if let Some(size) = &self.size {
            keys.insert(size.name.to_string(), cut.height.into());
        }
        for (place, margin) in cut.margins.iter().enumerate() {
            if let Some(margin) = margin.as_ref().filter(|margin| !margin.is_empty()) {
                // Opposite sides are neighbours in the list.
                let side = if self.takes(Side::ALL[place]) { place } else { place ^ 1 };
                keys.insert(side_name(Side::ALL[side]).to_owned(), Value::from_iter(margin.iter().copied().map(item)));
            }
        }
        if let Some(key) = &self.cells
            && !cut.cells.is_empty()
        {
            keys.insert(key.name.to_string(), drawing(&cut.cells, cut.width).into());
        }
        keys
    }
}

/// The clues above or below so many columns, without any corners. With no columns drawn, there may be any number.
fn level_margin<'a>(row: &[&'a str], width: usize, left: bool, right: bool) -> Option<Vec<&'a str>> {
    let mut row = if width == 1 { row.to_vec() } else { unpacked(row) };
    let is_corner = |row: &[&str], at: usize| row.len() > width && CORNERS.contains(&row[at]);
    if left && is_corner(&row, 0) {
        row.remove(0);
    }
    if right && is_corner(&row, row.len().saturating_sub(1)) {
        row.pop();
    }
    (row.len() == width || width == 0).then_some(row)
}
