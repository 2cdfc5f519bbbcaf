//! The pieces that are to be placed, in rows under the board of an SVG drawing.

use std::fmt::Write;

use super::Drawing;
use super::canvas::{CELL, Canvas, INK, Path, Point, advance, shades};
use super::marks::draw_mark;
use super::rules::add_tile;
use crate::picture::shapes::Piece;
use crate::picture::{Colour, Mark, Picture};

/// The side of a piece's square, the gap between pieces, and the size of their labels.
const SQUARE: f64 = 20.0;
const GAP: f64 = 16.0;
const LABEL: f64 = 15.0;

pub(super) fn draw(picture: &Picture, drawing: &mut Drawing) {
    let extents: Vec<Point> = picture.pieces.iter().map(extent).collect();
    // Many pieces under a narrow board make a block that is about twice as wide as it is tall.
    let area: f64 = extents.iter().map(|extent| (extent.0 + GAP) * (extent.1 + GAP + LABEL)).sum();
    let board = drawing.bottom_right.0;
    let mut first = 0;
    let room = board.max((2.0 * area).sqrt());
    while first < extents.len() {
        let (count, width) = next_row(&extents[first..], room);
        let row = first..first + count;
        let tallest = extents[row.clone()].iter().map(|extent| extent.1).fold(0.0, f64::max);
        let mut foot = Point((board - width) / 2.0, drawing.bottom_right.1 + GAP + tallest);
        for (piece, extent) in picture.pieces[row.clone()].iter().zip(&extents[row]) {
            let corner = foot + Point((extent.0 - piece.size().1 as f64 * square(piece)) / 2.0, -extent.1);
            if piece.marks.is_empty() {
                draw_squares(piece, corner, &mut drawing.canvas);
            } else {
                draw_marks(piece, corner, &mut drawing.canvas);
            }
            let label = foot + Point(extent.0 / 2.0, 5.0 + LABEL / 2.0);
            drawing.canvas.text(label, LABEL, &piece.label, "");
            let (lowest, height) = if piece.label.is_empty() { (foot.1, 0.0) } else { (label.1, LABEL) };
            drawing.cover(Point(label.0, lowest), Point(extent.0, height));
            foot.0 += extent.0 + GAP;
        }
        first += count;
    }
}

fn draw_squares(piece: &Piece, corner: Point, canvas: &mut Canvas) {
    let mut squares = Path::default();
    for &(row, column) in &piece.spots {
        squares.rectangle(corner + Point(column as f64, row as f64) * SQUARE, Point(SQUARE, SQUARE));
    }
    // The fill covers all of the heavy line but the outline.
    canvas.stroke(&squares, INK, 4.0);
    canvas.path(&squares, format_args!(r##"fill="{}" stroke="#777""##, shades(Colour::Grey)[1]));
}

/// They are drawn as on the board, and scaled down.
fn draw_marks(piece: &Piece, corner: Point, canvas: &mut Canvas) {
    _ = writeln!(canvas.elements, r#"<g transform="translate({corner}) scale({})">"#, square(piece) / CELL);
    if piece.is_domino() {
        let mut outline = Path::through([Point(CELL, 8.0), Point(CELL, CELL - 8.0)]);
        add_tile(&mut outline, [(0, 0), (0, 1)]);
        canvas.stroke(&outline, INK, 2.0);
    }
    for (&spot, &mark) in piece.spots.iter().zip(&piece.marks).filter(|&(_, &mark)| mark != Mark::Pips(0)) {
        draw_mark(canvas, spot, mark, 7.0);
    }
    canvas.elements += "</g>\n";
}

/// The side of one of a piece's squares. Pips must be large enough to count.
fn square(piece: &Piece) -> f64 {
    if piece.is_domino() { 1.4 * SQUARE } else { SQUARE }
}

/// The width of a piece or of its label, and the height of the piece.
fn extent(piece: &Piece) -> Point {
    let (rows, columns) = piece.size();
    Point((columns as f64 * square(piece)).max(advance(&piece.label, LABEL)), rows as f64 * square(piece))
}

/// How many of the next pieces fit side by side, which is one at least, and how wide they are together.
fn next_row(extents: &[Point], room: f64) -> (usize, f64) {
    let mut width = -GAP;
    for (count, extent) in extents.iter().enumerate() {
        let wider = width + (extent.0 + GAP);
        if count > 0 && wider > room {
            return (count, width);
        }
        width = wider;
    }
    (extents.len(), width)
}
