//! Lines through cells in an SVG drawing, each as setters draw it.

use super::canvas::{ANSWER, CELL, Canvas, INK, PAPER, Path, Point, shades};
use super::textures::Texture;
use crate::grid::Side;
use crate::picture::edges::{Edge, Edges};
use crate::picture::shapes::Polyline;
use crate::picture::{Colour, Fill, Picture, Stroke};

const PENCIL: &str = "#8a8a8a";
const RADIUS: f64 = 16.0;

pub(super) fn draw<'a>(picture: &'a Picture, texture: impl Fn(&'a Polyline) -> Option<Texture>, canvas: &mut Canvas) {
    // Broad lines go behind thin ones, and outlined shapes cover the ends of both.
    let layer = |line: &&Polyline| match line.stroke {
        Stroke::Word | Stroke::Thermometer | Stroke::Tube => 0,
        Stroke::Plain(_) => 1,
        Stroke::Arrow | Stroke::Diagonal => 2,
        Stroke::Between | Stroke::Lockout | Stroke::Pill => 3,
    };
    let mut lines: Vec<&Polyline> = picture.lines.iter().filter(|line| line.stroke != Stroke::Word).collect();
    lines.sort_by_cached_key(layer);
    super::words::draw(picture, canvas);
    for line in lines {
        let mut points: Vec<Point> = line.spots.iter().map(|&spot| Point::centre(spot)).collect();
        if let [only] = points[..] {
            // A line of no length still gets its round ends.
            points.push(only);
        }
        match line.stroke {
            Stroke::Tube => draw_tube(canvas, &points, |at| picture.face(line.spots[at]).fill == Some(Fill::Shaded)),
            stroke => draw_line(canvas, stroke, points, texture(line)),
        }
    }
}

/// A short line for a key, along the middle of the first row.
pub(super) fn draw_sample(canvas: &mut Canvas, stroke: Stroke, texture: Option<Texture>) {
    let ends = match stroke {
        Stroke::Plain(_) => [3.0, 63.0],
        Stroke::Thermometer => [15.0, 90.0],
        _ => [18.0, 78.0],
    };
    draw_line(canvas, stroke, ends.map(|x| Point(x, CELL / 2.0)).into(), texture);
}

/// Loops and bridges. They stop short of a number at which they end.
pub(super) fn tracks(picture: &Picture, canvas: &mut Canvas) {
    if !picture.edges.any(Edges::TRACK) {
        return;
    } else if picture.has_rails {
        return super::rails::draw(picture, canvas);
    }
    let mut found = Path::default();
    let mut given = Path::default();
    let marked = picture.marked_cells();
    let reach = |spot: (usize, usize)| {
        if !picture.is_drawn(spot) {
            return CELL / 2.0;
        }
        let is_passed = Side::ALL.iter().filter(|&&side| picture.strands(spot, side) > 0).count() > 1;
        let face = picture.face(spot);
        let has_mark = marked[spot.0 * picture.grid.width() + spot.1];
        if face.text.is_empty() || face.is_note || is_passed && !has_mark { 0.0 } else { RADIUS }
    };
    for spot in picture.spots() {
        for side in [Side::Top, Side::Left] {
            let edge = Edge::beside(spot, side);
            if edge.spots().count() == 1 && picture.edges.has(edge, Edges::TRACK) {
                given.line([Point::centre(spot), Point::centre(spot) + Point::of(side.outward()) * (CELL / 2.0)]);
            }
        }
        for (side, next) in [(Side::Right, (spot.0, spot.1 + 1)), (Side::Bottom, (spot.0 + 1, spot.1))] {
            let from = Point::centre(spot);
            let to = Point::centre(next);
            let along = from.towards(to);
            let offsets: &[f64] = match picture.strands(spot, side) {
                0 => &[],
                1 => &[0.0],
                _ => &[-4.5, 4.5],
            };
            for &offset in offsets {
                let ends = [from + along * reach(spot), to - along * reach(next)];
                let is_given = picture.edges.has(Edge::beside(spot, side), Edges::GIVEN_TRACK);
                let path = if is_given { &mut given } else { &mut found };
                path.line(ends.map(|end| end + along.turned() * offset));
            }
        }
    }
    canvas.stroke(&found, ANSWER, 3.5);
    canvas.stroke(&given, INK, 3.5);
}

fn draw_line(canvas: &mut Canvas, stroke: Stroke, mut points: Vec<Point>, texture: Option<Texture>) {
    let last = points.len() - 1;
    let ends = [points[0], points[last]];
    let path = Path::through(points.iter().copied());
    let setting_out = points[0].towards(points[1]);
    let arriving = points[last - 1].towards(points[last]);
    let body = |canvas: &mut Canvas, colour: Colour, ink: &str, width: f64| match texture {
        Some(texture) => texture.draw(canvas, &points, colour),
        None => canvas.stroke(&path, ink, width),
    };
    match stroke {
        Stroke::Plain(colour) => body(canvas, colour, shades(colour)[0], 7.0),
        Stroke::Thermometer => {
            body(canvas, Colour::Grey, shades(Colour::Grey)[0], 11.0);
            canvas.circle(ends[0], 15.0, shades(Colour::Grey)[0], None);
        }
        Stroke::Arrow => {
            points[last] = ends[1] + arriving * 8.0;
            let mut path = Path::through(points.iter().copied());
            path.chevron(points[last], arriving, 7.0, 6.0);
            canvas.stroke(&path, PENCIL, 2.0);
        }
        Stroke::Pill => {
            canvas.stroke(&path, PENCIL, 2.0 * RADIUS + 2.0);
            canvas.stroke(&path, PAPER, 2.0 * RADIUS - 2.0);
        }
        Stroke::Between => {
            body(canvas, Colour::Grey, PENCIL, 2.5);
            for end in ends {
                canvas.circle(end, RADIUS, PAPER, Some(PENCIL));
            }
        }
        Stroke::Lockout => {
            let blue = shades(Colour::Blue)[2];
            let reach = RADIUS + 2.0;
            body(canvas, Colour::Blue, blue, 2.5);
            for end in ends {
                let corners =
                    [Point(reach, 0.0), Point(0.0, reach), Point(-reach, 0.0), Point(0.0, -reach), Point(reach, 0.0)];
                let diamond = Path::through(corners.map(|corner| end + corner));
                canvas.fill(&diamond, PAPER);
                canvas.stroke(&diamond, blue, 2.0);
            }
        }
        Stroke::Diagonal => {
            let to_rim =
                |direction: Point| direction * (CELL / 2.0 / direction.0.abs().max(direction.1.abs()).max(0.5));
            points[0] = ends[0] - to_rim(setting_out);
            points[last] = ends[1] + to_rim(arriving);
            canvas.stroke(&Path::through(points), shades(Colour::Blue)[2], 1.5);
        }
        Stroke::Word | Stroke::Tube => {}
    }
}

/// There are two points at least, which are the same for a bulb alone.
fn draw_tube(canvas: &mut Canvas, points: &[Point], is_filled: impl Fn(usize) -> bool) {
    const MERCURY: &str = "#c62828";
    const WIDTH: f64 = 17.0;
    let bulb = points[0];
    let length = if points[1] == bulb { 1 } else { points.len() };
    let mut reach = points.to_vec();
    reach.extend(points.last_chunk().map(|&[before, tip]| tip + before.towards(tip) * 5.0));
    for (colour, extra) in [(INK, 1.5), (PAPER, 0.0)] {
        canvas.stroke(&Path::through(reach.iter().copied()), colour, WIDTH + 2.0 * extra);
        canvas.circle(bulb, 14.0 + extra, colour, None);
    }
    let mut mercury = Path::default();
    for at in (0..length).filter(|&at| is_filled(at)) {
        let halfway = |other: usize| (points[at] + points[other]) * 0.5;
        let onward = if at + 1 < length { halfway(at + 1) } else { reach[points.len()] };
        mercury.line([halfway(at.saturating_sub(1)), points[at], onward]);
        if at == 0 || at + 1 == length {
            let (centre, radius) = if at == 0 { (bulb, 14.0) } else { (onward, WIDTH / 2.0) };
            canvas.circle(centre, radius, MERCURY, None);
        }
    }
    canvas.stroke_with(&mercury, MERCURY, WIDTH, r#"stroke-linejoin="round""#);
}
