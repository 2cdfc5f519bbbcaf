//! Draws a picture as lines of text: the title, the board with its outside clues, then what text cannot draw.

mod cells;
mod legend;
mod rules;

use std::collections::HashMap;

use unicode_width::UnicodeWidthStr;

use super::Picture;
use super::edges::Edge;
use super::shapes::{BOTTOM, LEFT, RIGHT, Spot, TOP};
use cells::Cells;
use rules::RuledLines;

/// No column is padded beyond this, so that one huge text cannot be multiplied by the number of rows.
const WIDEST_COLUMN: usize = 400;

pub(super) fn draw(picture: &Picture, colour: bool) -> String {
    let mut out = String::new();
    if !picture.title.is_empty() {
        let (bold, reset) = if colour { ("\x1b[1m", "\x1b[0m") } else { ("", "") };
        out.extend([bold, &picture.title, reset, "\n"]);
    }
    if !picture.faces.is_empty() {
        TextBoard::new(picture, colour).draw(&mut out);
    }
    legend::draw(picture, &mut out);
    out
}

/// The measurements of a board in characters.
struct TextBoard<'a> {
    picture: &'a Picture,
    cells: Cells<'a>,
    rules: RuledLines<'a>,
    /// Cage labels, which are set into the edge above their cell.
    labels: HashMap<Spot, &'a str>,
    /// The width of each column's text, without the space on either side.
    widths: Vec<usize>,
    /// The width of an upright rule, which a long sign widens.
    rule_width: usize,
    /// The width of the clues on the left.
    margin: usize,
    /// Whether neighbours share the space between them, which they can while no cell needs brackets.
    tight: bool,
}

impl<'a> TextBoard<'a> {
    fn new(picture: &'a Picture, colour: bool) -> Self {
        let cells = Cells::new(picture, colour);
        let rules = RuledLines::new(picture);
        let mut labels = HashMap::new();
        for cage in picture.cages.iter().filter(|cage| !cage.label.is_empty()) {
            labels.entry(cage.spots[0]).or_insert(&*cage.label);
        }
        let widths = column_widths(picture, &cells, &labels);
        let upright_signs = picture.signs.iter().filter(|(edge, _)| edge.upright);
        let on_rules = upright_signs.map(|(_, sign)| sign.glyph(true).width());
        let has_markers = picture.cues.strands.keys().any(|&edge| edge.upright && rules.marker(edge).is_some());
        let rule_width = on_rules
            .chain(has_markers.then_some(2))
            .chain(picture.points.values().map(|(_, text)| text.width()))
            .fold(1, usize::max)
            .min(WIDEST_COLUMN);
        let left = (0..picture.grid.height()).map(|row| margin_text(picture, LEFT, row).width());
        let clues = left.max().filter(|&width| width > 0).map_or(0, |width| width + 1);
        let margin = clues + if picture.cues.has_numbers { format!("r{} ", picture.grid.height()).len() } else { 0 };
        let tight = !rules.is_lattice() && !cells.needs_brackets();
        TextBoard { picture, cells, rules, labels, widths, rule_width, margin, tight }
    }

    fn draw(&self, out: &mut String) {
        if self.picture.cues.has_numbers {
            self.draw_above_columns(out, |column| format!("c{}", column + 1));
        }
        self.draw_stacks(out, TOP);
        for row in 0..=self.picture.grid.height() {
            if self.rules.runs_above(row) {
                self.draw_rule(out, row);
            }
            if row < self.picture.grid.height() {
                self.draw_row(out, row);
            }
        }
        self.draw_stacks(out, BOTTOM);
    }

    /// The whole width of a column. In a tight board only the last column before a rule has a space after it.
    fn pitch(&self, column: usize) -> usize {
        self.widths[column] + 1 + usize::from(!self.tight || self.rules.runs_before(column + 1))
    }

    /// The clues above or below the columns, each stack touching the board.
    fn draw_stacks(&self, out: &mut String, side: usize) {
        let stacks = &self.picture.outside[side];
        let depth = stacks.values().map(Vec::len).max().unwrap_or(0);
        for level in 0..depth {
            let clue = |column: usize| {
                let stack = stacks.get(&column)?;
                let clue = stack.get(if side == TOP { (level + stack.len()).checked_sub(depth)? } else { level })?;
                Some(in_brackets(self.picture, (side, column), clue))
            };
            self.draw_above_columns(out, |column| clue(column).unwrap_or_default());
        }
    }

    /// A line with a text for each column. One that is too wide takes the spaces on either side.
    fn draw_above_columns(&self, out: &mut String, text: impl Fn(usize) -> String) {
        let mut line = String::new();
        let mut written = 0;
        let mut start = self.margin;
        for (column, &width) in self.widths.iter().enumerate() {
            let text = text(column);
            start += if self.rules.runs_before(column) { self.rule_width } else { 0 };
            let end = start + 1 + width + usize::from(text.width() > width + 1 || text.ends_with([')', '!']));
            let gap = end.saturating_sub(text.width() + written);
            repeat(&mut line, ' ', gap);
            line.push_str(&text);
            written += gap + text.width();
            start += self.pitch(column);
        }
        out.push_str(&line);
        end_line(out);
    }

    fn draw_rule(&self, out: &mut String, row: usize) {
        repeat(out, ' ', self.margin);
        for column in 0..=self.widths.len() {
            let spot = (row, column);
            let stroke = self.rules.stroke(Edge::above(spot));
            if self.rules.runs_before(column) {
                let corner = match self.picture.points.get(&spot) {
                    Some((mark, text)) => if text.is_empty() { cells::glyph(*mark) } else { text }.to_owned(),
                    None if self.picture.corners.contains_key(&spot) => "◯".to_owned(),
                    None => self.rules.junction(spot).to_string(),
                };
                out.push_str(&corner);
                repeat(out, stroke, self.rule_width.saturating_sub(corner.width()));
            }
            if column < self.widths.len() {
                let label = self.labels.get(&spot).copied().unwrap_or("");
                let crossing = self.rules.crossing(Edge::above(spot));
                let sign = self.picture.signs.get(&Edge::above(spot)).map(|sign| sign.glyph(false));
                let marker = self.rules.marker(Edge::above(spot));
                let crossing = crossing.or(marker.map(|_| stroke));
                let sign = sign.or(crossing.map(|it| [it].into_iter().chain(marker).collect())).unwrap_or_default();
                let spare = self.pitch(column).saturating_sub(label.width() + sign.width());
                let middle = self.pitch(column).saturating_sub(sign.width()) / 2;
                let lead = if crossing.is_some() { Cells::lead(self.widths[column], 1) + 1 } else { middle };
                let lead = lead.saturating_sub(label.width()).min(spare);
                out.push_str(label);
                repeat(out, stroke, lead);
                out.push_str(&sign);
                repeat(out, stroke, spare - lead);
            }
        }
        end_line(out);
    }

    fn draw_row(&self, out: &mut String, row: usize) {
        if self.margin > 0 {
            let number = if self.picture.cues.has_numbers { format!("r{}", row + 1) } else { String::new() };
            let left = margin_text(self.picture, LEFT, row);
            out.push_str(&number);
            repeat(out, ' ', self.margin - number.len() - left.width() - 1);
            out.extend([&left, " "]);
        }
        for column in 0..=self.widths.len() {
            if self.rules.runs_before(column) {
                let edge = Edge::before((row, column));
                let sign = self.picture.signs.get(&edge).map(|sign| sign.glyph(true));
                let crossing = self.rules.crossing(edge);
                let glyph = crossing.unwrap_or(self.rules.stroke(edge));
                let rule = sign.unwrap_or_else(|| [glyph].into_iter().chain(self.rules.marker(edge)).collect());
                let filler = crossing.filter(|&it| it != '×').map_or(' ', |it| if it == '═' { it } else { '─' });
                out.push_str(&rule);
                repeat(out, filler, self.rule_width.saturating_sub(rule.width()));
            }
            if let Some(&width) = self.widths.get(column) {
                self.cells.draw(out, (row, column), width, self.pitch(column) > width + 1);
            }
        }
        out.extend([" ", &margin_text(self.picture, RIGHT, row)]);
        end_line(out);
    }
}

/// The clues to the left or the right of a row.
fn margin_text(picture: &Picture, side: usize, row: usize) -> String {
    picture.outside[side].get(&row).map(|clues| in_brackets(picture, (side, row), &clues.join(" "))).unwrap_or_default()
}

/// A clue in the margin, marked if it has a part in a hint.
fn in_brackets(picture: &Picture, place: (usize, usize), clue: &str) -> String {
    let brackets = picture.cues.margins.get(&place).copied().map(cells::brackets_of);
    brackets.map_or_else(|| clue.to_owned(), |[open, close]| format!("{open}{clue}{close}"))
}

/// The width of each column's text. Narrow columns are all made alike, which keeps the cells square.
fn column_widths(picture: &Picture, cells: &Cells<'_>, labels: &HashMap<Spot, &str>) -> Vec<usize> {
    let mut widths = vec![1; picture.grid.width()];
    let mut widen = |column: usize, width: usize| widths[column] = width.clamp(widths[column], WIDEST_COLUMN);
    for (row, column) in picture.spots() {
        widen(column, cells.content((row, column)).width());
    }
    for (&(_, column), label) in labels {
        widen(column, label.width().saturating_sub(2));
    }
    for (&column, clues) in picture.outside[TOP].iter().chain(&picture.outside[BOTTOM]) {
        for clue in clues {
            widen(column, clue.width());
        }
    }
    let widest = widths.iter().copied().max().unwrap_or(1);
    let is_shaded = picture.faces.iter().any(|face| face.fill == Some(super::Fill::Shaded));
    if widest <= 2 || is_shaded && widest <= 3 || !picture.splits.is_empty() || !labels.is_empty() && widest <= 4 {
        widths.fill(widest);
    }
    widths
}

fn repeat(out: &mut String, character: char, count: usize) {
    out.extend(std::iter::repeat_n(character, count));
}

fn end_line(out: &mut String) {
    out.truncate(out.trim_end_matches(' ').len());
    out.push('\n');
}
