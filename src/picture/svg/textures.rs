//! The patterns of lines and washes. All are pale enough to write a digit on. Past the last pattern they come round
//! again, with a small number.

use super::canvas::{CELL, Canvas, PAPER, Path, Point, shades};
use crate::picture::Colour;
use crate::picture::shapes::Spot;

/// One pass of the pen along a line: its ink, its width, and the lengths of its dashes and gaps.
/// A dash of no length is a dot.
type Pass = (Ink, f64, &'static str);

#[derive(Clone, Copy)]
enum Ink {
    Pale,
    Deep,
    Paper,
}

const TEXTURES: [&[Pass]; 12] = {
    use Ink::{Deep, Pale, Paper};
    [
        // A band with a core, dashes, dots, and a tube.
        &[(Pale, 9.0, ""), (Deep, 2.0, "")],
        &[(Pale, 7.0, "8 5.33")],
        &[(Pale, 7.5, "0 10")],
        &[(Deep, 9.0, ""), (Paper, 6.0, "")],
        // Crossbars, beads on a thread, rings, and a ladder.
        &[(Deep, 1.5, ""), (Deep, 11.0, "1.5 6.5")],
        &[(Deep, 1.5, ""), (Pale, 11.0, "0 20")],
        &[(Deep, 9.0, "0 10"), (Paper, 6.0, "0 10")],
        &[(Deep, 10.0, ""), (Paper, 7.4, "6.5 1.5")],
        // A band with holes, a comb, thin dashes, and a band with ties.
        &[(Pale, 10.0, ""), (Paper, 5.0, "0 10")],
        &[(Deep, 10.0, "1.2 2.8")],
        &[(Deep, 2.5, "6 4")],
        &[(Pale, 9.0, ""), (Deep, 13.0, "2.5 10.83")],
    ]
};

#[derive(Clone, Copy)]
pub(super) struct Texture(pub usize);

impl Texture {
    pub const COUNT: usize = TEXTURES.len();

    /// Draws a line through two or more points.
    pub fn draw(self, canvas: &mut Canvas, points: &[Point], colour: Colour) {
        let path = Path::through(points.iter().copied());
        let [pale, _, deep] = shades(colour);
        for &(ink, width, dashes) in TEXTURES[self.0 % Self::COUNT] {
            let ink = [pale, deep, PAPER][ink as usize];
            let ends = if dashes.starts_with("0 ") { "round" } else { "butt" };
            if dashes.is_empty() || points.iter().all(|&point| point == points[0]) {
                canvas.stroke(&path, ink, width);
            } else {
                let style = format!(r#"stroke-linecap="{ends}" stroke-linejoin="round" stroke-dasharray="{dashes}""#);
                canvas.stroke_with(&path, ink, width, &style);
            }
        }
        canvas.patch(points[0] + Point(11.0, 13.0), 11.0, &repeat_label(self.0, Self::COUNT));
    }
}

#[derive(Clone, Copy)]
pub(super) struct Hatching(pub usize);

impl Hatching {
    pub const COUNT: usize = 8;
    /// How far into a cell its strokes lie.
    const STOPS: [f64; 4] = [5.0, 15.0, 25.0, 35.0];

    /// Draws only the strokes, so that both show where two rules share a cell.
    pub fn draw(self, canvas: &mut Canvas, spots: &[Spot], colour: Colour) {
        let mut path = Path::default();
        let pattern = self.0 % Self::COUNT;
        for &spot in spots {
            for at in Self::STOPS {
                Self::add_strokes(pattern, &mut path, Point::corner(spot), at);
            }
        }
        canvas.stroke(&path, shades(colour)[2], if pattern == 1 { 2.6 } else { 0.9 });
        let number = repeat_label(self.0, Self::COUNT);
        for &spot in spots.iter() {
            canvas.patch(Point::corner(spot) + Point(32.0, 32.0), 10.0, &number);
        }
    }

    /// Adds a pattern's strokes for one of the stops, in the cell whose top left is `corner`.
    fn add_strokes(pattern: usize, path: &mut Path, corner: Point, at: f64) {
        let mut line = |ends: [(f64, f64); 2]| path.line(ends.map(|(x, y)| corner + Point(x, y)));
        let far = CELL - at;
        match pattern {
            // Rising diagonals.
            0 => {
                line([(at, 0.0), (0.0, at)]);
                line([(far, CELL), (CELL, far)]);
            }
            // Dots.
            1 => {
                for down in Self::STOPS {
                    line([(at, down); 2]);
                }
            }
            // Level lines.
            2 => line([(0.0, at), (CELL, at)]),
            // Falling diagonals.
            3 => {
                line([(far, 0.0), (CELL, at)]);
                line([(at, CELL), (0.0, far)]);
            }
            // Upright lines.
            4 => line([(at, 0.0), (at, CELL)]),
            // Level dashes.
            5 => {
                for down in [10.0, 30.0] {
                    line([(at - 2.0, down), (at + 2.0, down)]);
                }
            }
            // Upright dashes.
            6 => {
                for across in [10.0, 30.0] {
                    line([(across, at - 2.0), (across, at + 2.0)]);
                }
            }
            // Zigzags.
            _ => {
                let rise = if at % 20.0 < 10.0 { 3.0 } else { -3.0 };
                for down in [10.0, 30.0] {
                    line([(at - 5.0, down + rise), (at + 5.0, down - rise)]);
                }
            }
        }
    }

    pub fn draw_sample(self, canvas: &mut Canvas, colour: Colour) {
        let mut square = Path::default();
        square.square((0, 0), 0.0);
        canvas.fill(&square, shades(colour)[1]);
        self.draw(canvas, &[(0, 0)], colour);
    }
}

/// The number that a pattern has when it comes round again.
fn repeat_label(index: usize, count: usize) -> String {
    if index < count { String::new() } else { format!("#{}", index - count + 1) }
}
