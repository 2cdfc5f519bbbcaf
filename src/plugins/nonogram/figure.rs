//! A random figure for a nonogram: a body with limbs and eyes, whose left mirrors its right.

use super::bitmap::Bitmap;
use crate::Error;
use crate::analysis::Difficulty;
use crate::engine::Cell;
use crate::grid::Step;
use crate::rules::Draft;

/// A position, in hundredths of the way down the board, and out from its middle to its side.
type Point = [i64; 2];

/// All that is within some distance of the line between two points.
struct Stroke {
    from: Point,
    to: Point,
    radius: i64,
}

impl Stroke {
    /// A step out is half as long as one down, since the board has two sides.
    fn covers(&self, point: Point) -> bool {
        let offset = |to: Point| [2 * (to[0] - self.from[0]), to[1] - self.from[1]];
        let dot = |a: Point, b: Point| a[0] * b[0] + a[1] * b[1];
        let line = offset(self.to);
        let own = offset(point);
        let length = dot(line, line).max(1);
        let along = dot(own, line).clamp(0, length);
        let apart = [0, 1].map(|axis| own[axis] - line[axis] * along / length);
        dot(apart, apart) <= 4 * self.radius * self.radius
    }
}

pub(super) fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let grid = draft.grid();
    let is_easy = draft.difficulty() <= Some(Difficulty::Easy);
    let (strokes, holes) = strokes(draft, is_easy);
    let mut is_shaded = vec![false; grid.area()];
    for (row, cells) in is_shaded.chunks_mut(grid.width()).enumerate() {
        for column in 0..cells.len().div_ceil(2) {
            let out = cells.len() - 2 * column - 1;
            let point = [(100 * row + 50) / grid.height(), 100 * out / cells.len()].map(|it| it as i64);
            cells[column] = strokes.iter().any(|it| it.covers(point)) && !holes.iter().any(|it| it.covers(point));
            cells[column + out] = cells[column];
        }
    }
    let mut bitmap = Bitmap::new(grid.clone(), |cell| is_shaded[cell.index()]);
    // The outline gives way where the draft is varied.
    let is_on_outline =
        |cell| grid.neighbours(cell, &Step::SIDES).any(|next| bitmap.is_shaded(next) != bitmap.is_shaded(cell));
    let rough = Vec::from_iter(grid.cells().filter(|&cell| draft.is_toggled(cell) && is_on_outline(cell)));
    for cell in rough {
        bitmap.flip(cell);
    }
    let puzzle = bitmap.puzzle();
    draft.set("rows", puzzle.rows);
    draft.set("columns", puzzle.columns);
    Ok(())
}

/// What is shaded, and what is then cut out of that. Thin limbs and a hollow body make short runs, which are harder.
fn strokes(draft: &Draft<'_>, is_easy: bool) -> (Vec<Stroke>, Vec<Stroke>) {
    // One cell makes every choice, so that to vary any other leaves the figure as it is.
    let between = |least: usize, most: usize| (least + draft.roll(Cell::new(0), most - least + 1)) as i64;
    let head = [between(16, 30), 0];
    let belly = [between(52, 68), 0];
    let head_radius = between(16, 24);
    let belly_radius = between(13, 28);
    let mut strokes = vec![
        Stroke { from: head, to: [head[0], between(0, 16)], radius: head_radius },
        Stroke { from: belly, to: belly, radius: belly_radius },
        Stroke { from: head, to: belly, radius: between(6, 14) },
    ];
    let tips =
        [(head, [2, between(25, 95)]), ([between(42, 60), 0], [between(30, 75), 96]), (belly, [98, between(25, 90)])];
    for (root, tip) in tips {
        let joint = [(root[0] + tip[0]) / 2 + between(0, 24) - 12, (tip[1] / 2 + between(10, 40)).min(92)];
        let radius = if is_easy { between(5, 9) } else { between(4, 5) };
        strokes.extend([Stroke { from: root, to: joint, radius }, Stroke { from: joint, to: tip, radius }]);
    }
    let eye = [head[0] - between(0, 3), between(12, 20)];
    let mut holes = vec![Stroke { from: eye, to: eye, radius: 5 }];
    if !is_easy || between(0, 1) == 0 {
        holes.push(Stroke { from: belly, to: belly, radius: belly_radius - if is_easy { 12 } else { 8 } });
    }
    (strokes, holes)
}
