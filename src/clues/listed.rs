//! Clues that a definition lists by their cells: signs, edges and paths.

use std::collections::HashSet;

use smallvec::{SmallVec, smallvec};

use super::clue::Origin;
use super::{Clue, KeySpec, Place, Sheet, Text};
use crate::Error;
use crate::engine::Cell;
use crate::grid::{Grid, Step};

type Cells = SmallVec<[Cell; 4]>;

impl Sheet {
    /// A clue that is listed twice counts once.
    pub(super) fn read_listed(&self, key: &KeySpec, texts: &[String]) -> Result<Vec<Clue>, Error> {
        let mut clues = Vec::new();
        let mut seen = HashSet::new();
        for (index, text) in texts.iter().enumerate() {
            let read = self.listed_clue(key, text);
            let (sign, cells) = read.map_err(|error| error.at_key(format_args!("{}[{index}]", key.name)))?;
            if seen.insert((sign.clone(), cells.clone())) {
                let mut clue = Clue::of_sign(sign);
                clue.key = key.name.clone();
                clue.origin = Origin::Item(index);
                clue.position = self.frame.position(cells.iter().copied().fold(cells[0], Cell::min));
                clue.cells = cells;
                clues.push(clue);
            }
        }
        Ok(clues)
    }

    fn listed_clue(&self, key: &KeySpec, text: &str) -> Result<(Text, Cells), Error> {
        let form = key.forms.first().cloned().unwrap_or_default();
        match key.place {
            Place::Paths => Ok((form, parse_path(text, &self.frame)?.into())),
            Place::Edges => {
                let (a, b) = text.split_once('-').ok_or_else(|| Error::input("write this like \"r1c1-r1c2\""))?;
                let [a, b] = self.neighbours(a, b)?;
                Ok((form, smallvec![a.min(b), a.max(b)]))
            }
            _ => self.sign(key, text),
        }
    }

    /// Reads "r1c1 > r1c2". The greater cell comes first, and for any other sign the earlier.
    fn sign(&self, key: &KeySpec, text: &str) -> Result<(Text, Cells), Error> {
        let turned = text.split_once('<').map(|(less, greater)| format!("{greater}>{less}"));
        let text = turned.as_deref().unwrap_or(text);
        let Some((sign, (first, second))) = key.forms.iter().find_map(|sign| Some((sign, text.split_once(&**sign)?)))
        else {
            let example = key.forms.first().map_or(">", |sign| sign);
            return Err(Error::input(format!("write this like \"r1c1 {example} r1c2\"")));
        };
        let [a, b] = self.neighbours(first, second)?;
        Ok((sign.clone(), if sign == ">" || a < b { smallvec![a, b] } else { smallvec![b, a] }))
    }

    fn neighbours(&self, first: &str, second: &str) -> Result<[Cell; 2], Error> {
        let a = self.frame.parse_cell(first)?;
        let b = self.frame.parse_cell(second)?;
        if !Step::SIDES.contains(&self.frame.offset(a, b)) {
            return Err(Error::input(format!("{} and {} do not share a side", self.frame.name(a), self.frame.name(b))));
        }
        Ok([a, b])
    }
}

/// The cells of a path such as `r1c1-r1c4-r2c5`, which goes straight or diagonally from each corner to the next.
pub(crate) fn parse_path(text: &str, frame: &Grid) -> Result<Vec<Cell>, Error> {
    let mut path: Vec<Cell> = Vec::new();
    for name in text.split('-') {
        let corner = frame.parse_cell(name)?;
        let Some(&last) = path.last() else {
            path.push(corner);
            continue;
        };
        let offset = frame.offset(last, corner);
        let length = offset.down().abs().max(offset.right().abs());
        let step = Step::new(offset.down().signum(), offset.right().signum());
        if length == 0 || Step::new(step.down() * length, step.right() * length) != offset {
            let [from, to] = [last, corner].map(|cell| frame.name(cell));
            return Err(Error::input(format!("{from} to {to} is not along a row, a column or a diagonal")));
        }
        path.extend(frame.ray(last, step).take(length.unsigned_abs()));
        if path.len() > 2 * frame.area() {
            return Err(Error::limit("a path is at most twice as long as the board has cells"));
        }
    }
    Ok(path)
}
