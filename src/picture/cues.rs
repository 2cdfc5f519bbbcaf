//! What a hint adds to a picture: the parts that its places play, crosses and dots, and the numbers of the lines.

use std::collections::{BTreeMap, BTreeSet};

use super::Picture;
use super::edges::Edge;
use super::shapes::{BOTTOM, LEFT, RIGHT, Spot, TOP};
use crate::engine::Cell;

/// The part that a place plays in a hint. Where a place has two, the one that is later in this list shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Tone {
    /// It is to be looked at.
    Evidence,
    /// A rule would break there.
    Broken,
    /// It would follow from what is supposed.
    Follows,
    /// It is one of a few things of which one must hold.
    Option,
    Supposed,
    /// It is what the picture is about.
    Concluded,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Cues {
    /// Whether the rows and columns are numbered beside the board.
    pub has_numbers: bool,
    /// The squares that are known to be empty.
    pub blanks: BTreeSet<Spot>,
    /// Lines by the edges that they cross, and walls by those that they lie along.
    pub strands: BTreeMap<Edge, StrandCue>,
    /// Several squares that are one thing.
    pub shapes: Vec<(Vec<Spot>, Tone)>,
    /// By the side, and the row or column.
    pub margins: BTreeMap<(usize, usize), Tone>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct StrandCue {
    pub is_wall: bool,
    pub is_crossed: bool,
    pub tone: Option<Tone>,
}

impl Picture {
    /// Writes the number of each row and column beside the board.
    pub(crate) fn number_lines(&mut self) {
        self.cues.has_numbers = true;
    }

    pub(crate) fn cue_squares(&mut self, squares: &[Cell], tone: Tone) {
        for square in squares {
            if let Some(face) = self.faces.get_mut(square.index()) {
                face.tone = face.tone.max(Some(tone));
            }
        }
        if squares.len() > 1 && tone > Tone::Broken {
            self.cues.shapes.push((self.sorted_spots(squares.iter().copied()), tone));
        }
    }

    pub(crate) fn cue_blank(&mut self, square: Cell) {
        self.cues.blanks.extend(self.spot(square));
    }

    /// Marks a line or a wall by its steps, each between two positions that are counted from 1. If it is crossed out,
    /// only its middle step has the cross.
    pub(crate) fn cue_strand(&mut self, steps: &[[Spot; 2]], is_wall: bool, is_crossed: bool, tone: Option<Tone>) {
        let marked = if is_crossed { &steps[steps.len() / 2..][..1] } else { steps };
        for &[first, (row, column)] in marked {
            let edge = Edge { spot: (row - 1, column - 1), upright: first.0 == row };
            let earlier = self.cues.strands.get(&edge).and_then(|cue| cue.tone);
            self.cues.strands.insert(edge, StrandCue { is_wall, is_crossed, tone: tone.max(earlier) });
        }
    }

    /// Marks the clues at a position just outside the board, counted from 1.
    pub(crate) fn cue_margin(&mut self, (row, column): Spot, tone: Tone) {
        let place = match (row, column) {
            (0, 1..) => (TOP, column - 1),
            (1.., 0) => (LEFT, row - 1),
            (_, 1..) if row > self.grid.height() => (BOTTOM, column - 1),
            (1.., _) => (RIGHT, row - 1),
            _ => return,
        };
        let known = self.cues.margins.entry(place).or_insert(tone);
        *known = tone.max(*known);
    }

    /// The tones that need a key, each with its words.
    pub(super) fn tones_in_words(&self) -> Vec<(Tone, &'static str)> {
        let strands = self.cues.strands.values().map(|cue| cue.tone);
        let margins = self.cues.margins.values().copied();
        let used: BTreeSet<Tone> =
            self.faces.iter().map(|face| face.tone).chain(strands).flatten().chain(margins).collect();
        let key = [
            (Tone::Supposed, "supposed"),
            (Tone::Option, "one of these"),
            (Tone::Follows, "follows"),
            (Tone::Broken, "breaks"),
        ];
        key.into_iter().filter(|(tone, _)| used.contains(tone)).collect()
    }
}
