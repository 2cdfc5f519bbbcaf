//! Tracks as a railway in an SVG drawing: two rails on sleepers, which curve where the track turns.

use std::f64::consts::FRAC_PI_2;

use super::canvas::{ANSWER, CELL, Canvas, INK, Path, Point};
use crate::grid::Side;
use crate::picture::Picture;
use crate::picture::edges::{Edge, Edges};

const HALF: f64 = CELL / 2.0;
/// How far the rails and the sleepers' ends lie from the middle of the track.
const GAUGE: f64 = 5.5;
const SLEEPER: f64 = 9.5;
/// How far a given piece shows in the cell that it leads to.
const STUB: f64 = 5.0;

#[derive(Default)]
struct Railway {
    rails: Path,
    sleepers: Path,
}

impl Railway {
    /// `course` gives the place and the direction across the track, for each part of the way from 0 to 1.
    fn lay(&mut self, course: impl Fn(f64) -> (Point, Point), segments: u8, sleepers: u8) {
        let beside = |part: f64, offset: f64| {
            let (place, across) = course(part);
            place + across * offset
        };
        for offset in [-GAUGE, GAUGE] {
            self.rails.line((0..=segments).map(|end| beside(f64::from(end) / f64::from(segments), offset)));
        }
        for sleeper in 0..sleepers {
            let part = (f64::from(sleeper) + 0.5) / f64::from(sleepers);
            self.sleepers.line([-SLEEPER, SLEEPER].map(|offset| beside(part, offset)));
        }
    }

    fn straight(&mut self, from: Point, to: Point, sleepers: u8) {
        self.lay(|part| (from + (to - from) * part, from.towards(to).turned()), 1, sleepers);
    }

    /// A quarter circle between two sides of a cell, each given by the way out through it.
    fn curve(&mut self, centre: Point, first: Point, second: Point) {
        let corner = centre + (first + second) * HALF;
        let course = |part: f64| {
            let (sine, cosine) = (part * FRAC_PI_2).sin_cos();
            let across = (second * cosine + first * sine) * -1.0;
            (corner + across * HALF, across)
        };
        self.lay(course, 8, 3);
    }
}

pub(super) fn draw(picture: &Picture, canvas: &mut Canvas) {
    let mut found = Railway::default();
    let mut given = Railway::default();
    let marked = picture.marked_cells();
    for (spot, is_marked) in picture.spots().zip(marked) {
        let sides = Vec::from_iter(Side::ALL.into_iter().filter(|&side| picture.strands(spot, side) > 0));
        let is_given = sides.iter().all(|&side| picture.edges.has(Edge::beside(spot, side), Edges::GIVEN_TRACK));
        let railway = if is_given { &mut given } else { &mut found };
        let centre = Point::centre(spot);
        match Vec::from_iter(sides.iter().map(|side| Point::of(side.outward())))[..] {
            [out] if is_given && !is_marked => railway.straight(centre + out * HALF, centre + out * (HALF - STUB), 0),
            [first, second] if first + second != Point(0.0, 0.0) => railway.curve(centre, first, second),
            ref ways => {
                for &out in ways {
                    railway.straight(centre + out * HALF, centre, 2);
                }
            }
        }
    }
    for (railway, ink) in [(found, ANSWER), (given, INK)] {
        canvas.stroke_with(&railway.sleepers, "#a98a66", 3.5, r#"stroke-linecap="butt""#);
        canvas.stroke(&railway.rails, ink, 2.2);
    }
}
