//! The clues outside the board in an SVG drawing.

use super::Drawing;
use super::canvas::{CELL, INK, Path, Point, advance, fitted};
use crate::grid::Step;
use crate::picture::Picture;

const SIZE: f64 = 20.0;
/// A board with stacked clues is printed with small cells.
const STACKED_SIZE: f64 = 25.0;
const LARGE_SIZE: f64 = 33.0;

pub(super) fn draw(picture: &Picture, drawing: &mut Drawing) {
    let largest = drawing.canvas.size(if picture.has_stacks() { STACKED_SIZE } else { SIZE }, LARGE_SIZE);
    let far = Point::corner((picture.grid.height(), picture.grid.width()));
    let sides = [(Point(0.0, 0.0), Point(0.0, -1.0)), (Point(0.0, far.1), Point(0.0, 1.0))];
    let sides = sides.into_iter().chain([(Point(0.0, 0.0), Point(-1.0, 0.0)), (Point(far.0, 0.0), Point(1.0, 0.0))]);
    for (side, (stacks, (rim, outwards))) in picture.outside.iter().zip(sides).enumerate() {
        let along = Point(outwards.1.abs(), outwards.0.abs());
        for (&index, stack) in stacks {
            let mut clues: Vec<&String> = stack.iter().collect();
            let mut reach = 4.0;
            if outwards.0 + outwards.1 < 0.0 {
                clues.reverse();
            }
            for clue in clues {
                let size = fitted(clue, largest, CELL - drawing.canvas.size(8.0, 3.0));
                let pitch = if outwards.0 == 0.0 {
                    largest + 4.0
                } else {
                    (advance(clue, size) + drawing.canvas.size(10.0, 9.0)).max(SIZE + 4.0)
                };
                let centre = rim + along * ((index as f64 + 0.5) * CELL) + outwards * (reach + pitch / 2.0);
                if let Some(&tone) = picture.cues.margins.get(&(side, index)) {
                    drawing.canvas.circle(centre, 12.5, super::cues::colours(tone)[0], None);
                }
                write(drawing, centre, size, clue);
                reach += pitch;
            }
        }
    }
    for label in &picture.labels {
        let centre = Point::centre(label.beside) + Point::of(label.outwards) * (CELL / 2.0 + 15.0);
        // A corner has room for a sign that is as large as the clues.
        let size = if Step::DIAGONALS.contains(&label.outwards) { SIZE } else { 13.0 };
        let size = drawing.canvas.size(size, SIZE + 4.0);
        drawing.canvas.text(
            centre,
            fitted(&label.text, size, drawing.canvas.size(26.0, 36.0)),
            &label.text,
            r##" fill="#666""##,
        );
        drawing.cover(centre, Point(SIZE, SIZE));
    }
    for clue in &picture.diagonal_clues {
        let step = Point(if clue.right { 1.0 } else { -1.0 }, if clue.down { 1.0 } else { -1.0 });
        let entry = Point::centre(clue.first) - step * (CELL / 2.0);
        let mut arrow = Path::through([entry - step * 11.0, entry - step * 3.5]);
        arrow.chevron(entry - step * 3.5, Point(0.0, 0.0).towards(step), 4.0, 3.0);
        drawing.canvas.stroke(&arrow, INK, 1.3);
        let size = fitted(&clue.text, drawing.canvas.size(16.0, 24.0), drawing.canvas.size(24.0, 36.0));
        write(drawing, entry - step * drawing.canvas.size(20.0, 23.0), size, &clue.text);
    }
}

fn write(drawing: &mut Drawing, centre: Point, size: f64, text: &str) {
    // Large digits that are set close stand apart from those of the next clue.
    let is_close = drawing.canvas.is_large_print && text.len() > 1;
    drawing.canvas.text(centre, size, text, if is_close { r#" letter-spacing="-3" dx="-1.5""# } else { "" });
    drawing.cover(centre, Point(advance(text, size), size));
}
