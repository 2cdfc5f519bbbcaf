//! The shapes inside cells in an SVG drawing.

use std::f64::consts::TAU;

use super::canvas::{ANSWER, CELL, Canvas, INK, PAPER, Path, Point, shades};
use super::rules::dot_radius;
use crate::picture::shapes::Spot;
use crate::picture::{Colour, Mark, Picture};

const HALF: f64 = CELL / 2.0;
/// Half the width of a ship.
const HULL: f64 = 15.0;

/// The solid squares, which lines go over.
pub(super) fn draw_behind_lines(picture: &Picture, canvas: &mut Canvas) {
    for &(spot, mark) in picture.marks.iter().filter(|&&(_, mark)| is_solid_square(mark)) {
        draw_mark(canvas, spot, mark, dot_radius(picture));
    }
}

/// All the other marks.
pub(super) fn draw_over_lines(picture: &Picture, canvas: &mut Canvas) {
    for &(spot, mark) in picture.marks.iter().filter(|&&(_, mark)| !is_solid_square(mark)) {
        draw_mark(canvas, spot, mark, dot_radius(picture));
    }
}

fn is_solid_square(mark: Mark) -> bool {
    matches!(mark, Mark::Block | Mark::Square)
}

/// `dot` is the radius of a dot.
pub(super) fn draw_mark(canvas: &mut Canvas, spot: Spot, mark: Mark, dot: f64) {
    let grey = shades(Colour::Grey)[0];
    let centre = Point::centre(spot);
    let mut path = Path::default();
    let through = |points: &[(f64, f64)]| Path::through(points.iter().map(|&(x, y)| centre + Point(x, y)));
    let half = |x: f64, y: f64| through(&[(x, y), (-x, y), (x, -y)]);
    match mark {
        Mark::Circle => canvas.circle(centre, 15.5, grey, None),
        Mark::Ring | Mark::Pearl => canvas.circle(centre, 14.5, PAPER, Some(INK)),
        Mark::Disc => canvas.circle(centre, 16.0, PAPER, Some(INK)),
        Mark::Stone => canvas.circle(centre, 14.5, INK, None),
        Mark::WhiteDot => canvas.circle(centre, dot, PAPER, Some(INK)),
        Mark::BlackDot => canvas.circle(centre, dot, INK, Some(INK)),
        Mark::Square | Mark::Block => {
            path.square(spot, 5.5);
            canvas.fill(&path, if mark == Mark::Block { shades(Colour::Blue)[0] } else { grey });
        }
        Mark::Tile => {
            path.square(spot, 4.5);
            canvas.stroke(&path, INK, 1.5);
        }
        Mark::Minimum | Mark::Maximum => {
            let (reach, sense) = if mark == Mark::Maximum { (17.5, 1.0) } else { (14.0, -1.0) };
            for outwards in [Point(1.0, 0.0), Point(0.0, 1.0), Point(-1.0, 0.0), Point(0.0, -1.0)] {
                path.chevron(centre + outwards * reach, outwards * sense, 3.5, 4.5);
            }
            canvas.stroke(&path, "#555", 1.3);
        }
        Mark::Triangle => canvas.stroke(&through(&[(0.0, -13.0), (13.0, 11.0), (-13.0, 11.0), (0.0, -13.0)]), INK, 1.5),
        Mark::Upright | Mark::Level | Mark::Plus => {
            if mark != Mark::Level {
                path.line([centre - Point(0.0, 12.0), centre + Point(0.0, 12.0)]);
            }
            if mark != Mark::Upright {
                path.line([centre - Point(12.0, 0.0), centre + Point(12.0, 0.0)]);
            }
            canvas.stroke(&path, INK, 3.0);
        }
        Mark::Star => canvas.fill(&star(centre + Point(0.0, 1.0), 5, 15.0, 6.0), INK),
        Mark::Mine => canvas.fill(&star(centre, 8, 15.0, 9.0), INK),
        Mark::Sun => canvas.path(&star(centre, 10, 15.0, 10.5), format_args!(r##"fill="#fbd75b" stroke="{INK}""##)),
        Mark::Moon => {
            let horns = (0..=12).map(|step| TAU * f64::from(step) / 24.0);
            let arc = |bulge: f64| move |angle: f64| centre + Point(6.0 - bulge * angle.sin(), -14.0 * angle.cos());
            canvas.fill(&Path::through(horns.clone().map(arc(17.0)).chain(horns.rev().map(arc(7.0)))), INK);
        }
        Mark::Tent => {
            let outline = [(0.0, -13.0), (15.0, 13.0), (4.0, 13.0), (0.0, 2.0), (-4.0, 13.0), (-15.0, 13.0)];
            canvas.fill(&through(&outline), ANSWER);
        }
        Mark::Tree => {
            canvas.stroke(&through(&[(0.0, 0.0), (0.0, 14.0)]), "#6b4a2b", 4.0);
            canvas.circle(centre + Point(0.0, -4.0), 11.0, "#3f9b4f", None);
        }
        Mark::Slash => canvas.stroke(&through(&[(-HALF, HALF), (HALF, -HALF)]), ANSWER, 3.5),
        Mark::Backslash => canvas.stroke(&through(&[(-HALF, -HALF), (HALF, HALF)]), ANSWER, 3.5),
        Mark::TopLeft => canvas.fill(&half(-HALF, -HALF), "#333"),
        Mark::TopRight => canvas.fill(&half(HALF, -HALF), "#333"),
        Mark::BottomLeft => canvas.fill(&half(-HALF, HALF), "#333"),
        Mark::BottomRight => canvas.fill(&half(HALF, HALF), "#333"),
        Mark::Water => {
            for level in [-5.0, 5.0] {
                let wave = |step: i8| centre + Point(step.into(), level + 2.5 * (f64::from(step) * TAU / 13.0).sin());
                path.line((-13..=13).map(wave));
            }
            canvas.stroke(&path, "#3b78b5", 1.8);
        }
        Mark::Ship => canvas.circle(centre, HULL, INK, None),
        Mark::ShipMiddle => {
            path.square(spot, HALF - HULL);
            canvas.fill(&path, INK);
        }
        Mark::ShipTop => canvas.fill(&ship_end(centre, Point(0.0, -1.0)), INK),
        Mark::ShipBottom => canvas.fill(&ship_end(centre, Point(0.0, 1.0)), INK),
        Mark::ShipLeft => canvas.fill(&ship_end(centre, Point(-1.0, 0.0)), INK),
        Mark::ShipRight => canvas.fill(&ship_end(centre, Point(1.0, 0.0)), INK),
        Mark::Queen => {
            let points =
                [(-10.0, 6.0), (-13.0, -8.0), (-5.5, -1.0), (0.0, -12.0), (5.5, -1.0), (13.0, -8.0), (10.0, 6.0)];
            path.rectangle(centre + Point(-10.0, 8.0), Point(20.0, 3.5));
            canvas.fill(&through(&points), INK);
            canvas.fill(&path, INK);
        }
        Mark::Pips(count) => draw_pips(canvas, centre, count),
        Mark::UprightGate | Mark::LevelGate => {
            let (x, y) = if mark == Mark::LevelGate { (HALF, 0.0) } else { (0.0, HALF) };
            canvas.stroke_with(
                &through(&[(-x, -y), (x, y)]),
                INK,
                2.5,
                r#"stroke-dasharray="4 4" stroke-dashoffset="2""#,
            );
        }
    }
}

fn draw_pips(canvas: &mut Canvas, centre: Point, count: u8) {
    // A blank half must not look like an empty cell.
    if !(1..=9).contains(&count) {
        return canvas.text(
            centre,
            canvas.size(16.0, 24.0),
            &count.to_string(),
            if count == 0 { r##" fill="#999""## } else { "" },
        );
    }
    // Each pair lies on either side of the centre, and an odd one on it.
    const PAIRS: [Point; 4] = [Point(1.0, -1.0), Point(1.0, 1.0), Point(1.0, 0.0), Point(0.0, 1.0)];
    let pairs = PAIRS[..usize::from(count / 2)].iter().flat_map(|&offset| [offset, offset * -1.0]);
    for offset in pairs.chain((count % 2 == 1).then_some(Point(0.0, 0.0))) {
        canvas.circle(centre + offset * 7.5, 2.9, INK, None);
    }
}

/// Half a disc that faces `outwards`, and half a square behind it.
fn ship_end(centre: Point, outwards: Point) -> Path {
    let across = Point(-outwards.1, outwards.0);
    let bow = (0..=16).map(|step| TAU * f64::from(step) / 32.0).map(|angle| (angle.cos(), angle.sin()));
    let outline = bow.chain([(-1.0, -1.0), (1.0, -1.0)]);
    Path::through(outline.map(|(side, front)| centre + (across * side + outwards * front) * HULL))
}

/// A star with one point upwards.
fn star(centre: Point, points: u8, outer: f64, inner: f64) -> Path {
    Path::through((0..=2 * points).map(|corner| {
        let angle = TAU * f64::from(corner) / f64::from(2 * points);
        centre + Point(angle.sin(), -angle.cos()) * if corner % 2 == 0 { outer } else { inner }
    }))
}
