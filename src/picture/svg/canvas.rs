//! Writes SVG elements. Styles are attributes, so that a drawing looks the same alone or inside a page.

use std::fmt::{self, Display, Write};
use std::ops::{Add, Mul, Sub};

use unicode_width::UnicodeWidthStr;

use crate::grid::Step;
use crate::picture::Colour;
use crate::picture::shapes::Spot;

/// The side of a cell, which every other length is chosen to suit.
pub(crate) const CELL: f64 = 40.0;
/// In large print, the size of what is set in a corner of a cell. It is 16 points on nine columns of a 6 by 9 book.
pub(super) const LARGE_LABEL: f64 = 18.0;
pub(super) const INK: &str = "#111";
pub(super) const ANSWER: &str = "#1a56b0";
pub(super) const PAPER: &str = "#fff";

/// A place or a displacement, from the board's top left corner.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Point(pub f64, pub f64);

impl Point {
    pub fn corner((row, column): Spot) -> Self {
        Point(column as f64 * CELL, row as f64 * CELL)
    }

    pub fn centre(spot: Spot) -> Self {
        Point::corner(spot) + Point(CELL / 2.0, CELL / 2.0)
    }

    pub fn of(step: Step) -> Self {
        Point(step.right() as f64, step.down() as f64)
    }

    /// The direction to `other`, of length one; or nothing, if that is the same place.
    pub fn towards(self, other: Point) -> Point {
        let step = other - self;
        step * (1.0 / (step.0 * step.0 + step.1 * step.1).sqrt().max(f64::EPSILON))
    }

    /// A quarter turn clockwise.
    pub fn turned(self) -> Point {
        Point(-self.1, self.0)
    }
}

impl Add for Point {
    type Output = Point;

    fn add(self, other: Point) -> Point {
        Point(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Point {
    type Output = Point;

    fn sub(self, other: Point) -> Point {
        self + other * -1.0
    }
}

impl Mul<f64> for Point {
    type Output = Point;

    fn mul(self, factor: f64) -> Point {
        Point(self.0 * factor, self.1 * factor)
    }
}

impl Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", short(self.0), short(self.1))
    }
}

/// To one decimal place. Adding zero turns -0 into 0.
pub(in crate::picture) fn short(length: f64) -> f64 {
    (length * 10.0).round() / 10.0 + 0.0
}

/// The `d` attribute of a path.
#[derive(Default)]
pub(super) struct Path(String);

impl Path {
    pub fn through(points: impl IntoIterator<Item = Point>) -> Self {
        let mut path = Path::default();
        path.line(points);
        path
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = Point>) {
        for (index, point) in points.into_iter().enumerate() {
            _ = write!(self.0, "{}{point}", if index == 0 { 'M' } else { 'L' });
        }
    }

    pub fn rectangle(&mut self, corner: Point, Point(width, height): Point) {
        _ = write!(self.0, "M{corner}h{0}v{1}h-{0}z", short(width), short(height));
    }

    /// A cell's square, shrunk by `inset` on each side.
    pub fn square(&mut self, spot: Spot, inset: f64) {
        self.rectangle(Point::corner(spot) + Point(inset, inset), Point(1.0, 1.0) * (CELL - 2.0 * inset));
    }

    /// A rectangle with rounded corners.
    pub fn rounded(&mut self, corner: Point, size: Point, radius: f64) {
        let width = short(size.0 - 2.0 * radius);
        let height = short(size.1 - 2.0 * radius);
        let turn = |x: f64, y: f64| format!("a{radius} {radius} 0 0 1 {}", Point(x, y) * radius);
        let turns = [turn(1.0, 1.0), turn(-1.0, 1.0), turn(-1.0, -1.0), turn(1.0, -1.0)];
        let [first, second, third, fourth] = &turns;
        _ = write!(
            self.0,
            "M{}h{width}{first}v{height}{second}h-{width}{third}v-{height}{fourth}z",
            corner + Point(radius, 0.0)
        );
    }

    /// The outline of all that is within `radius` of a straight line.
    pub fn capsule(&mut self, from: Point, to: Point, radius: f64) {
        let along = if from == to { Point(1.0, 0.0) } else { from.towards(to) };
        let side = along.turned() * radius;
        let half_turn = |end: Point| format!("A{radius} {radius} 0 0 0 {end}");
        _ = write!(
            self.0,
            "M{}L{}{}L{}{}z",
            from + side,
            to + side,
            half_turn(to - side),
            from - side,
            half_turn(from + side)
        );
    }

    /// A V with its tip at `tip`, pointing along `direction`.
    pub fn chevron(&mut self, tip: Point, direction: Point, length: f64, spread: f64) {
        let back = tip - direction * length;
        let side = direction.turned() * spread;
        self.line([back + side, tip, back - side]);
    }
}

#[derive(Default)]
pub(super) struct Canvas {
    pub elements: String,
    /// Whether type is as large as its place allows.
    pub is_large_print: bool,
    /// The size of the smallest text so far.
    pub smallest_type: Option<f64>,
}

impl Canvas {
    /// One of two lengths: the second in large print.
    pub fn size(&self, usual: f64, large: f64) -> f64 {
        if self.is_large_print { large } else { usual }
    }

    pub fn fill(&mut self, path: &Path, colour: &str) {
        self.path(path, format_args!(r#"fill="{colour}""#));
    }

    /// Draws a line with round ends.
    pub fn stroke(&mut self, path: &Path, colour: &str, width: f64) {
        self.stroke_with(path, colour, width, r#"stroke-linecap="round" stroke-linejoin="round""#);
    }

    pub fn stroke_with(&mut self, path: &Path, colour: &str, width: f64, attributes: &str) {
        self.path(path, format_args!(r#"fill="none" stroke="{colour}" stroke-width="{width}" {attributes}"#));
    }

    pub fn path(&mut self, path: &Path, attributes: impl Display) {
        if !path.0.is_empty() {
            _ = writeln!(self.elements, r#"<path d="{}" {attributes}/>"#, path.0);
        }
    }

    pub fn circle(&mut self, Point(x, y): Point, radius: f64, fill: &str, outline: Option<&str>) {
        let outline = outline.map(|colour| format!(r#" stroke="{colour}" stroke-width="1.5""#)).unwrap_or_default();
        _ = writeln!(
            self.elements,
            r#"<circle cx="{}" cy="{}" r="{radius}" fill="{fill}"{outline}/>"#,
            short(x),
            short(y)
        );
    }

    /// Writes text centred on a point, in black unless the attributes (each after a space) say otherwise.
    pub fn text(&mut self, Point(x, y): Point, size: f64, text: &str, attributes: &str) {
        // Not every viewer knows `dominant-baseline`, so the baseline is lowered by half a capital's height.
        let x = short(x);
        let y = short(y + 0.36 * size);
        let size = short(size);
        if !text.is_empty() {
            let text = Escaped(text);
            _ = writeln!(self.elements, r#"<text x="{x}" y="{y}" font-size="{size}"{attributes}>{text}</text>"#);
            self.smallest_type = Some(self.smallest_type.map_or(size, |smallest| smallest.min(size)));
        }
    }

    /// Writes text on a patch of paper that hides the lines behind it.
    pub fn patch(&mut self, centre: Point, size: f64, text: &str) {
        let mut patch = Path::default();
        let extent = Point(advance(text, size) + 1.0, size);
        patch.rectangle(centre - extent * 0.5, extent);
        if !text.is_empty() {
            self.fill(&patch, PAPER);
            self.text(centre, size, text, "");
        }
    }
}

/// About how wide a text is. The viewer picks the font, so this cannot be exact.
pub(in crate::picture) fn advance(text: &str, size: f64) -> f64 {
    let excess = |c: char| match c {
        ' ' | '.' | ',' | ':' | ';' | '\'' | 'i' | 'l' | 't' | 'r' | 'f' => -0.22,
        'm' | 'w' | 'M' | 'W' => 0.32,
        _ if c.is_uppercase() => 0.14,
        _ => 0.0,
    };
    (0.56 * text.width() as f64 + text.chars().map(excess).sum::<f64>()) * size
}

/// The largest size up to `size` at which a text is no wider than `room`.
pub(super) fn fitted(text: &str, size: f64, room: f64) -> f64 {
    size.min(room / advance(text, 1.0).max(f64::EPSILON))
}

/// A colour as a broad line, as a wash behind text, and as a thin line.
pub(super) fn shades(colour: Colour) -> [&'static str; 3] {
    match colour {
        Colour::Grey => ["#c4c4c4", "#e2e2e2", "#8c8c8c"],
        Colour::Blue => ["#7fb5ee", "#cfe3f8", "#4a8fd9"],
        Colour::Orange => ["#f7b267", "#fcdfbd", "#d9822b"],
        Colour::Green => ["#7fd48a", "#cdedd0", "#3fa34f"],
        Colour::Purple => ["#cfa0ea", "#e7d5f5", "#a869d1"],
        Colour::Yellow => ["#ecd540", "#fbf3b5", "#a8940f"],
        Colour::Red => ["#f29090", "#f9d0d0", "#dd5f5f"],
        Colour::Teal => ["#5fcfc8", "#c2ecea", "#2a9d96"],
        Colour::Pink => ["#f5b3dc", "#fbdff1", "#d461a8"],
        Colour::Brown => ["#c9ab8b", "#e9dccd", "#94704a"],
        Colour::Lime => ["#cbe86b", "#e9f6c0", "#7f9f1d"],
    }
}

/// Text made safe for XML and HTML. A picture has already spelt out its control characters.
pub(in crate::picture) struct Escaped<'a>(pub &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            '\'' => f.write_str("&#39;"),
            '\u{fffe}' | '\u{ffff}' => f.write_char(char::REPLACEMENT_CHARACTER),
            _ => f.write_char(c),
        })
    }
}
