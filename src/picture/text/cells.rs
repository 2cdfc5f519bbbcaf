//! What each cell shows in a text drawing, and how its role is told: by colour, or else by brackets.

use std::borrow::Cow;
use std::collections::HashMap;

use bitvec::prelude::*;
use unicode_width::UnicodeWidthStr;

use super::repeat;
use crate::grid::Side;
use crate::picture::shapes::{Face, Spot};
use crate::picture::{Colour, Fill, Mark, Picture, Role, Ruling, Stroke, Tone};

pub(super) struct Cells<'a> {
    picture: &'a Picture,
    colour: bool,
    marks: HashMap<Spot, Mark>,
    tubes: HashMap<Spot, Option<Spot>>,
    in_word: BitVec,
    /// Whether anything stands beside the givens that they could be taken for.
    has_answers: bool,
}

impl<'a> Cells<'a> {
    pub fn new(picture: &'a Picture, colour: bool) -> Self {
        let mut in_word = bitvec![0; picture.faces.len()];
        for line in picture.lines.iter().filter(|line| line.stroke == Stroke::Word) {
            for (row, column) in &line.spots {
                in_word.set(row * picture.grid.width() + column, true);
            }
        }
        let has_answers = picture.faces.iter().any(|face| !face.text.is_empty() && face.role != Role::Given);
        Cells {
            picture,
            colour,
            marks: picture.marks.iter().copied().collect(),
            tubes: picture.tubes(),
            in_word,
            has_answers,
        }
    }

    pub fn content(&self, spot: Spot) -> Cow<'a, str> {
        let face = self.picture.face(spot);
        if let Some([down, across]) = self.picture.splits.get(&spot) {
            return format!("{down:>2}\\{across:<2}").into();
        }
        let arms = Side::ALL.map(|side| self.picture.strands(spot, side));
        Cow::Borrowed(match self.marks.get(&spot) {
            Some(&mark) if !face.text.is_empty() && goes_before_text(mark) => {
                return [glyph(mark), self.picture.text_of(face)].concat().into();
            }
            Some(&mark) if face.is_note => glyph(mark),
            _ if !face.text.is_empty() => self.picture.text_of(face),
            _ if let Some(number) = self.picture.numbers.get(&spot) => number,
            Some(Mark::UprightGate | Mark::LevelGate) if arms != [0; 4] => "┼",
            Some(&Mark::Pips(count)) => return count.to_string().into(),
            Some(&mark) => glyph(mark),
            None if arms != [0; 4] => return track(arms, self.picture.has_rails).to_string().into(),
            None if let Some(&before) = self.tubes.get(&spot) => before.map_or("○", |before| arrow(before, spot)),
            None if !is_solid(face) && self.picture.cues.blanks.contains(&spot) => "×",
            None if is_solid(face) && face.tone.is_some() && self.picture.cues.has_numbers => {
                return padding(face).to_string().into();
            }
            None if is_solid(face) || !self.picture.is_drawn(spot) || self.picture.ruling == Ruling::Dots => "",
            None => ".",
        })
    }

    pub fn needs_brackets(&self) -> bool {
        let is_lettered_solid = |face: &Face| is_solid(face) && !face.text.is_empty() || face.fill == Some(Fill::Grey);
        let is_shaded = self.picture.faces.iter().any(|face| face.fill == Some(Fill::Shaded));
        let has_signs =
            || self.marks.len() + self.tubes.len() > 0 || self.picture.faces.iter().any(|face| !face.text.is_empty());
        let needs_them = |spot: Spot| self.brackets(spot).is_some() || is_lettered_solid(self.picture.face(spot));
        self.picture.cues.has_numbers || (is_shaded && has_signs()) || self.picture.spots().any(needs_them)
    }

    /// Appends a cell: one character, its content padded to `width`, and one more character if `closed`.
    pub fn draw(&self, out: &mut String, spot: Spot, width: usize, closed: bool) {
        let face = self.picture.face(spot);
        let content = self.content(spot);
        let padding = padding(face);
        let spare = width.saturating_sub(content.width());
        let lead = Self::lead(width, content.width());
        let strands = [padding, if self.picture.has_rails { '═' } else { '─' }, '═'];
        let [before, behind] = [Side::Left, Side::Right].map(|side| strands[self.picture.strands(spot, side)]);
        let style = self.style(spot);
        if !style.is_empty() {
            out.extend(["\x1b[", &style, "m"]);
        }
        let [open, close] = self.brackets(spot).unwrap_or([before, behind]);
        repeat(out, before, lead);
        out.push(open);
        out.push_str(&content);
        let after = spare - lead + usize::from(closed);
        repeat(out, close, after.min(1));
        repeat(out, behind, after.saturating_sub(1));
        if !style.is_empty() {
            out.push_str("\x1b[0m");
        }
    }

    /// The padding before the bracket of a content of this width.
    pub fn lead(width: usize, content: usize) -> usize {
        width.saturating_sub(content) / if width > 2 { 2 } else { 1 }
    }

    fn is_related(&self, (row, column): Spot) -> bool {
        self.picture.face((row, column)).tone == Some(Tone::Evidence)
            || self.in_word[row * self.picture.grid.width() + column]
    }

    fn brackets(&self, spot: Spot) -> Option<[char; 2]> {
        let face = self.picture.face(spot);
        let is_given = face.role == Role::Given && !face.text.is_empty() && !is_solid(face);
        if let Some([open, close]) = face.tone.filter(|&tone| tone > Tone::Evidence).map(brackets_of) {
            // Brackets on both sides would leave no room to show the shading.
            Some([if is_solid(face) && !face.text.is_empty() { padding(face) } else { open }, close])
        } else if self.colour {
            None
        } else if self.is_related(spot) {
            Some(['(', ')'])
        } else if is_given && self.has_answers {
            Some(['[', ']'])
        } else {
            None
        }
    }

    /// The parameters of the cell's SGR sequence.
    fn style(&self, spot: Spot) -> Cow<'static, str> {
        let face = self.picture.face(spot);
        if !self.colour || !self.picture.is_drawn(spot) {
            return "".into();
        }
        let weight = if face.role == Role::Given && !face.text.is_empty() { "1;" } else { "" };
        match (face.fill, face.role) {
            _ if let Some(tone) = face.tone
                && is_solid(face) =>
            {
                format!("3{}", hue(tone)).into()
            }
            _ if let Some(tone) = face.tone => format!("{weight}30;4{}", hue(tone)).into(),
            _ if self.is_related(spot) => format!("{weight}30;46").into(),
            (Some(Fill::Tint(colour) | Fill::Paint(colour)), _) => format!("{weight}30;48;5;{}", pale(colour)).into(),
            (Some(_), _) => "".into(),
            _ if face.text.is_empty() => "".into(),
            (None, Role::Given) => "1".into(),
            (None, Role::Answer) => "36".into(),
            (None, Role::Entry) => "32".into(),
            (None, Role::Pencil) => "2".into(),
        }
    }
}

/// What stands on either side of a cell, or after a line.
pub(super) fn brackets_of(tone: Tone) -> [char; 2] {
    match tone {
        Tone::Evidence => ['(', ')'],
        Tone::Broken => ['!', '!'],
        Tone::Follows => ['<', '>'],
        Tone::Option | Tone::Supposed => ['?', '?'],
        Tone::Concluded => ['*', '*'],
    }
}

/// One of a terminal's eight colours.
fn hue(tone: Tone) -> u8 {
    match tone {
        Tone::Evidence => 6,
        Tone::Broken => 1,
        Tone::Follows => 2,
        Tone::Option | Tone::Supposed => 5,
        Tone::Concluded => 3,
    }
}

fn padding(face: &Face) -> char {
    match face.fill {
        Some(Fill::Shaded) => '█',
        Some(Fill::Blocked) => '▒',
        Some(Fill::Grey) => '░',
        _ => ' ',
    }
}

fn is_solid(face: &Face) -> bool {
    matches!(face.fill, Some(Fill::Shaded | Fill::Blocked))
}

pub(super) fn glyph(mark: Mark) -> &'static str {
    match mark {
        Mark::Circle => "◍",
        Mark::Square | Mark::Tile => "□",
        Mark::Ring | Mark::Pearl | Mark::Disc | Mark::WhiteDot => "○",
        Mark::Stone | Mark::BlackDot => "●",
        Mark::Minimum => "▽",
        Mark::Maximum | Mark::Triangle => "△",
        Mark::Block => "■",
        Mark::Star => "★",
        Mark::Sun => "☼",
        Mark::Moon => "☾",
        Mark::Tent => "▲",
        Mark::Tree => "♣",
        Mark::Mine => "✱",
        Mark::Slash => "╱",
        Mark::Backslash => "╲",
        Mark::TopLeft => "◤",
        Mark::TopRight => "◥",
        Mark::BottomLeft => "◣",
        Mark::BottomRight => "◢",
        Mark::Upright => "|",
        Mark::Level => "-",
        Mark::Plus => "+",
        Mark::UprightGate => "┊",
        Mark::LevelGate => "┄",
        Mark::Water => "≈",
        Mark::Ship => "●",
        Mark::ShipMiddle => "■",
        Mark::ShipTop => "▲",
        Mark::ShipBottom => "▼",
        Mark::ShipLeft => "◀",
        Mark::ShipRight => "▶",
        Mark::Queen => "♛",
        Mark::Pips(_) => "⁙",
    }
}

/// The arrow from a position to one that it touches.
fn arrow(from: Spot, to: Spot) -> &'static str {
    let way = |from: usize, to: usize| (to.cmp(&from) as isize + 1).unsigned_abs();
    [["↖", "↑", "↗"], ["←", "·", "→"], ["↙", "↓", "↘"]][way(from.0, to.0)][way(from.1, to.1)]
}

/// Whether a cell with this mark and a text shows both, side by side.
pub(super) fn goes_before_text(mark: Mark) -> bool {
    matches!(mark, Mark::Pearl | Mark::Stone | Mark::WhiteDot | Mark::BlackDot)
}

/// The character where tracks meet, from the strands that go up, down, left and right.
fn track(arms: [usize; 4], is_double: bool) -> char {
    let glyphs = if is_double || arms.contains(&2) {
        " ═══║╔╗╦║╚╝╩║╠╣╬"
    } else {
        " ╶╴─╷╭╮┬╵╰╯┴│├┤┼"
    };
    glyphs.chars().nth(arms.iter().fold(0, |index, &arm| index * 2 + arm.min(1))).unwrap_or(' ')
}

/// A light shade from the 256-colour palette.
fn pale(colour: Colour) -> u8 {
    match colour {
        Colour::Grey => 252,
        Colour::Blue => 153,
        Colour::Orange => 223,
        Colour::Green => 157,
        Colour::Purple => 183,
        Colour::Yellow => 229,
        Colour::Red => 217,
        Colour::Teal => 159,
        Colour::Pink => 225,
        Colour::Brown => 180,
        Colour::Lime => 191,
    }
}
