//! A hint's marks in an SVG drawing.

use super::Drawing;
use super::canvas::{CELL, Canvas, Path, Point, shades};
use super::rules::inside_rim;
use crate::grid::Side;
use crate::picture::edges::Edge;
use crate::picture::shapes::Spot;
use crate::picture::{Colour, Fill, Picture, Tone};

const GREY: &str = "#666";

/// A tone as a wash behind text, as a glow round a line, and as a thin line.
pub(super) fn colours(tone: Tone) -> [&'static str; 3] {
    let [broad, wash, thin] = shades(match tone {
        Tone::Concluded => return ["#ffdd55", "#ffd21f", "#c79a00"],
        Tone::Evidence => Colour::Blue,
        Tone::Broken => Colour::Red,
        Tone::Follows => Colour::Green,
        Tone::Option | Tone::Supposed => Colour::Purple,
    });
    [wash, if tone == Tone::Evidence { wash } else { broad }, thin]
}

/// The middle of an edge, and half of the line that crosses it.
fn middle(edge: Edge) -> (Point, Point) {
    let half = if edge.upright { Point(CELL / 2.0, 0.0) } else { Point(0.0, CELL / 2.0) };
    (Point::centre(edge.spot) - half, half)
}

/// The glow that lies behind lines and walls.
pub(super) fn draw_behind(picture: &Picture, canvas: &mut Canvas) {
    let mut strands = Vec::from_iter(picture.cues.strands.iter().filter_map(|(&it, cue)| Some((cue.tone?, it, cue))));
    strands.sort_by_key(|strand| strand.0);
    for (tone, edge, cue) in strands {
        let (middle, across) = middle(edge);
        let half = if cue.is_wall { across.turned() } else { across };
        let reach = if cue.is_crossed { half * 0.01 } else { half };
        canvas.stroke(
            &Path::through([middle - reach, middle + reach]),
            colours(tone)[1],
            if cue.is_crossed { 17.0 } else { 13.0 },
        );
    }
}

pub(super) fn draw(picture: &Picture, canvas: &mut Canvas) {
    let mut crosses = Path::default();
    for (&edge, _) in picture.cues.strands.iter().filter(|(_, cue)| cue.is_crossed) {
        for arm in [Point(3.5, 3.5), Point(3.5, -3.5)] {
            crosses.line([middle(edge).0 - arm, middle(edge).0 + arm]);
        }
    }
    canvas.stroke(&crosses, GREY, 1.6);
    let has_mark = picture.marked_cells();
    for &spot in &picture.cues.blanks {
        let face = picture.face(spot);
        let is_bare = (face.text.is_empty() || face.is_note) && !has_mark[spot.0 * picture.grid.width() + spot.1];
        if is_bare && face.fill != Some(Fill::Shaded) {
            canvas.circle(Point::centre(spot), 2.8, GREY, None);
        }
    }
    // A wash does not show on a square that is dark, or has a colour of its own.
    for spot in picture.spots() {
        let face = picture.face(spot);
        let is_dark = matches!(face.fill, Some(Fill::Shaded | Fill::Blocked | Fill::Paint(_)))
            || picture.splits.contains_key(&spot);
        if let Some(tone) = face.tone.filter(|&tone| picture.cues.has_numbers && (is_dark || tone == Tone::Supposed)) {
            outline(canvas, &[spot], colours(tone)[if tone == Tone::Concluded { 1 } else { 2 }]);
        }
    }
    for (spots, tone) in &picture.cues.shapes {
        outline(canvas, spots, colours(*tone)[2]);
    }
}

/// A line just inside the rim of some sorted positions.
fn outline(canvas: &mut Canvas, spots: &[Spot], colour: &str) {
    let mut path = Path::default();
    for &spot in spots {
        for side in Side::ALL {
            if let Some([first, last]) = inside_rim(spots, spot, side, 3.5) {
                path.line([last, first]);
            }
        }
    }
    canvas.stroke(&path, colour, 2.5);
}

/// The numbers of the rows and columns, beyond any clues.
pub(super) fn draw_numbers(picture: &Picture, drawing: &mut Drawing) {
    const SIZE: f64 = 11.0;
    let edge = drawing.top_left - Point(12.0, 9.0);
    let rows = (0..picture.grid.height()).map(|row| (Point(edge.0, Point::centre((row, 0)).1), 'r', row));
    let columns = (0..picture.grid.width()).map(|column| (Point(Point::centre((0, column)).0, edge.1), 'c', column));
    for (centre, letter, index) in rows.chain(columns) {
        drawing.canvas.text(centre, SIZE, &format!("{letter}{}", index + 1), r##" fill="#666""##);
        drawing.cover(centre, Point(16.0, SIZE));
    }
}
