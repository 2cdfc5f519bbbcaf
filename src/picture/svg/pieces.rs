//! The pieces that are to be placed, in rows under the board of an SVG drawing.

use super::Drawing;
use super::canvas::{INK, Path, Point, advance, shades};
use crate::picture::shapes::Piece;
use crate::picture::{Colour, Picture};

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
            let corner = foot + Point((extent.0 - piece.size().1 as f64 * SQUARE) / 2.0, -extent.1);
            let mut squares = Path::default();
            for &(row, column) in &piece.spots {
                squares.rectangle(corner + Point(column as f64, row as f64) * SQUARE, Point(SQUARE, SQUARE));
            }
            // The fill covers all of the heavy line but the outline.
            drawing.canvas.stroke(&squares, INK, 4.0);
            drawing.canvas.path(&squares, format_args!(r##"fill="{}" stroke="#777""##, shades(Colour::Grey)[1]));
            let label = foot + Point(extent.0 / 2.0, 5.0 + LABEL / 2.0);
            drawing.canvas.text(label, LABEL, &piece.label, "");
            drawing.cover(label, Point(extent.0, LABEL));
            foot.0 += extent.0 + GAP;
        }
        first += count;
    }
}

/// The width of a piece or of its label, and the height of the piece.
fn extent(piece: &Piece) -> Point {
    let (rows, columns) = piece.size();
    Point((columns as f64 * SQUARE).max(advance(&piece.label, LABEL)), rows as f64 * SQUARE)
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
