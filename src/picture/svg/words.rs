//! Found words in an SVG drawing. Each has an outline, so that it stays apart from its neighbours without colour.

use super::canvas::{Canvas, Path, Point, shades};
use crate::picture::shapes::Polyline;
use crate::picture::{Colour, Picture, Stroke};

const OUTLINE: &str = "#333";
/// Half the width of a ring. Rings on neighbouring diagonals just miss each other.
const RING: f64 = 13.0;

pub(super) fn draw(picture: &Picture, canvas: &mut Canvas) {
    let words: Vec<&Polyline> = picture.lines.iter().filter(|line| line.stroke == Stroke::Word).collect();
    if words.iter().any(|word| bends(word)) {
        trails(&words, canvas);
    } else {
        rings(&words, canvas);
    }
}

fn bends(line: &Polyline) -> bool {
    line.spots.windows(3).any(|run| run[0].0 + run[2].0 != 2 * run[1].0 || run[0].1 + run[2].1 != 2 * run[1].1)
}

/// Rings each word, as a player does. Every outline shows where they cross.
fn rings(words: &[&Polyline], canvas: &mut Canvas) {
    let mut outlines = Path::default();
    let radius = canvas.size(RING, RING + 1.0);
    for (index, word) in words.iter().enumerate() {
        let first = Point::centre(word.spots[0]);
        let last = Point::centre(word.spots[word.spots.len() - 1]);
        canvas.stroke(&Path::through([first, last]), shades(Colour::nth(index))[1], 2.0 * radius);
        outlines.capsule(first, last, radius);
    }
    canvas.stroke(&outlines, OUTLINE, 1.5);
}

/// Draws each word as a trail from a disc on its first letter, over those before it.
fn trails(words: &[&Polyline], canvas: &mut Canvas) {
    const WIDTH: f64 = 17.0;
    for (index, word) in words.iter().enumerate() {
        let path = Path::through(word.spots.iter().map(|&spot| Point::centre(spot)));
        let [strong, pale, _] = shades(Colour::nth(index));
        canvas.stroke(&path, OUTLINE, WIDTH + 2.6);
        canvas.stroke(&path, pale, WIDTH);
        canvas.circle(Point::centre(word.spots[0]), canvas.size(15.0, 18.0), strong, Some(OUTLINE));
    }
}
