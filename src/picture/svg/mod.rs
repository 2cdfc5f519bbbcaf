//! Draws a picture as SVG, in layers from the back: washes, lines through cells, rules, clues, text.

mod canvas;
mod cells;
mod cues;
mod lines;
mod looks;
mod margins;
mod marks;
mod parts;
mod pieces;
mod rails;
mod rules;
mod textures;
mod words;

use std::collections::HashMap;
use std::fmt::Write;

pub(crate) use canvas::CELL;
pub(super) use canvas::{Escaped, advance, short};
pub(super) use looks::Palette;

use super::Picture;
use super::shapes::ClueList;
use canvas::{Canvas, INK, PAPER, Point, fitted};
use looks::Looks;

const PADDING: f64 = 6.0;
const TITLE_SIZE: f64 = 19.0;
const NOTE_SIZE: f64 = 14.0;
const NOTE_PITCH: f64 = 19.0;
/// Words under a small board are given at least this much room.
const NARROWEST_NOTES: f64 = 280.0;
const FLUSH_LEFT: &str = r#" text-anchor="start""#;

/// SVG elements and the rectangle that they cover.
pub(super) struct Drawing {
    canvas: Canvas,
    top_left: Point,
    bottom_right: Point,
}

impl Drawing {
    /// A blank rectangle.
    fn over(top_left: Point, bottom_right: Point) -> Self {
        Drawing { canvas: Canvas::default(), top_left, bottom_right }
    }

    /// The board, its outside clues and its pieces.
    pub fn of_board(picture: &Picture, looks: &Looks) -> Self {
        let bottom_right = Point::corner((picture.grid.height(), picture.grid.width()));
        let mut drawing = Drawing::over(Point(0.0, 0.0), bottom_right);
        let canvas = &mut drawing.canvas;
        canvas.is_large_print = looks.is_large_print;
        cells::backgrounds(picture, canvas);
        for wash in &picture.washes {
            looks.washes[&*wash.name].1.draw(canvas, &wash.spots, wash.colour);
        }
        cues::draw_behind(picture, canvas);
        marks::draw_behind_lines(picture, canvas);
        lines::draw(picture, |line| looks.texture(line), canvas);
        cells::clearings(picture, looks, canvas);
        rules::draw_lattice(picture, canvas);
        marks::draw_over_lines(picture, canvas);
        rules::draw(picture, canvas);
        lines::tracks(picture, canvas);
        cells::texts(picture, canvas);
        cues::draw(picture, canvas);
        margins::draw(picture, &mut drawing);
        for &spot in picture.points.keys() {
            drawing.cover(Point::corner(spot), Point(20.0, 20.0));
        }
        pieces::draw(picture, &mut drawing);
        if picture.cues.has_numbers {
            cues::draw_numbers(picture, &mut drawing);
        }
        drawing
    }

    /// The board with its title, key, captions and word list.
    pub fn of_all(picture: &Picture) -> Self {
        let looks = Palette::default().looks(picture);
        let mut drawing = Drawing::of_board(picture, &looks);
        let room = (drawing.bottom_right.0 - drawing.top_left.0).max(NARROWEST_NOTES);
        let title = wrap(&picture.title, TITLE_SIZE * 1.1, room);
        for line in title.iter().rev() {
            let start = Point(drawing.top_left.0, drawing.top_left.1 - 18.0);
            drawing.write(start, fitted(line, TITLE_SIZE, room), line, &format!(r#"{FLUSH_LEFT} font-weight="bold""#));
        }
        drawing.list_rules(picture, &looks, room);
        let captions: Vec<String> = picture.captions.iter().cloned().chain(picture.credit("By")).collect();
        if !captions.is_empty() {
            drawing.bottom_right.1 += 8.0;
        }
        for caption in captions.iter() {
            drawing.write_below(caption, 0.0, room);
        }
        drawing.list_words(&picture.words, room);
        drawing.list_clues(&picture.clue_lists, room);
        drawing
    }

    /// The width and height.
    pub fn size(&self) -> (f64, f64) {
        let Point(width, height) = self.bottom_right - self.top_left;
        (short(width + 2.0 * PADDING), short(height + 2.0 * PADDING))
    }

    /// The size of its smallest text, if it has any.
    pub fn smallest_type(&self) -> Option<f64> {
        self.canvas.smallest_type
    }

    /// The `svg` element. `scale` is the length, in `unit`, of one of the drawing's own.
    pub fn element(&self, name: &str, scale: f64, unit: &str) -> String {
        let origin = self.top_left - Point(PADDING, PADDING);
        let (width, height) = self.size();
        let name = Escaped(if name.is_empty() { "Puzzle" } else { name });
        let x = short(origin.0);
        let y = short(origin.1);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"{origin} {width} {height}\" width=\"{}{unit}\" \
             height=\"{}{unit}\" role=\"img\" font-family=\"Helvetica, Arial, sans-serif\" text-anchor=\"middle\" \
             fill=\"{INK}\">\n<title>{name}</title>\n\
             <rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" fill=\"{PAPER}\"/>\n{}</svg>\n",
            short(width * scale),
            short(height * scale),
            self.canvas.elements,
        )
    }

    /// Grows the drawing to cover a rectangle.
    fn cover(&mut self, centre: Point, extent: Point) {
        let low = centre - extent * 0.5;
        let high = centre + extent * 0.5;
        self.top_left = Point(self.top_left.0.min(low.0), self.top_left.1.min(low.1));
        self.bottom_right = Point(self.bottom_right.0.max(high.0), self.bottom_right.1.max(high.1));
    }

    /// Writes text that starts at a point.
    fn write(&mut self, start: Point, size: f64, text: &str, attributes: &str) {
        let width = advance(text, size) * if attributes.contains("bold") { 1.1 } else { 1.0 };
        self.canvas.text(start, size, text, attributes);
        self.cover(start + Point(width / 2.0, 0.0), Point(width, size));
    }

    /// Writes a paragraph under all the rest.
    fn write_below(&mut self, text: &str, indent: f64, room: f64) {
        for line in wrap(text, NOTE_SIZE, room - indent) {
            let start = Point(self.top_left.0 + indent, self.bottom_right.1 + NOTE_PITCH - NOTE_SIZE / 2.0);
            self.write(start, fitted(&line, NOTE_SIZE, room - indent), &line, FLUSH_LEFT);
        }
    }

    fn list_rules(&mut self, picture: &Picture, looks: &Looks, room: f64) {
        let mut texts: HashMap<&str, String> = HashMap::new();
        for (name, text) in picture.rules.iter() {
            texts.entry(name).or_default().extend([" ", text]);
        }
        for (name, sample) in looks.key(picture) {
            self.bottom_right.1 += 8.0;
            let corner = Point(self.top_left.0, self.bottom_right.1);
            let indent = if sample.is_some() { 66.0 } else { 0.0 };
            if let Some(sample) = sample {
                _ = writeln!(
                    self.canvas.elements,
                    "<g transform=\"translate({corner}) scale(0.6)\">\n{}</g>",
                    sample.canvas.elements
                );
            }
            self.write_below(&texts.get(name).map_or(name.to_owned(), |text| format!("{name}:{text}")), indent, room);
        }
    }

    /// The lists stand side by side where each then has room.
    fn list_clues(&mut self, lists: &[ClueList], room: f64) {
        let columns = ((room / NARROWEST_NOTES) as usize).clamp(1, lists.len().max(1));
        let width = room / columns as f64;
        for row in lists.chunks(columns) {
            let top = self.bottom_right.1 + 1.5 * NOTE_PITCH;
            let left = self.top_left.0;
            for (column, list) in row.iter().enumerate() {
                self.write_clues(list, Point(left + column as f64 * width, top), width - NOTE_SIZE);
            }
        }
    }

    fn write_clues(&mut self, list: &ClueList, mut start: Point, room: f64) {
        let bold = format!(r#"{FLUSH_LEFT} font-weight="bold""#);
        let numbers = list.clues.iter().filter(|(number, _)| !number.is_empty());
        let indent = numbers.map(|(number, _)| advance(number, NOTE_SIZE) + NOTE_SIZE / 2.0).fold(0.0, f64::max);
        self.write(start, NOTE_SIZE, &list.heading, &bold);
        for (number, text) in &list.clues {
            start.1 += NOTE_PITCH;
            self.write(start, NOTE_SIZE, number, &bold);
            for (index, line) in wrap(text, NOTE_SIZE, room - indent).iter().enumerate() {
                start.1 += if index > 0 { NOTE_PITCH } else { 0.0 };
                self.write(start + Point(indent, 0.0), fitted(line, NOTE_SIZE, room - indent), line, FLUSH_LEFT);
            }
        }
    }

    fn list_words(&mut self, words: &[String], room: f64) {
        let widest = words.iter().map(|word| advance(word, NOTE_SIZE) + NOTE_SIZE).fold(1.0, f64::max);
        let columns = ((room / widest) as usize).max(1);
        let origin = Point(self.top_left.0, self.bottom_right.1 + 20.0);
        let rows = words.len().div_ceil(columns);
        for (index, word) in words.iter().enumerate() {
            let offset = Point((index / rows) as f64 * room / columns as f64, (index % rows) as f64 * NOTE_PITCH);
            self.write(origin + offset, fitted(word, NOTE_SIZE, room), word, FLUSH_LEFT);
        }
    }
}

/// Breaks a paragraph into lines, at its spaces.
pub(super) fn wrap(text: &str, size: f64, room: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if advance(line, size) + advance(word, size) + size < room => line.extend([" ", word]),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
