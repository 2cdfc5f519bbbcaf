//! What lies on edges and corners in an SVG drawing: the ruling, borders, cages, loops and signs.

use std::collections::{HashMap, HashSet};

use super::canvas::{ANSWER, CELL, Canvas, INK, LARGE_LABEL, PAPER, Path, Point, advance, fitted, shades};
use crate::grid::{Side, Step};
use crate::picture::edges::{Edge, Edges};
use crate::picture::shapes::{Cage, Sign, Spot};
use crate::picture::{EdgeMark, Mark, Picture, Ruling};

/// How far inside its cell a box of [`Ruling::Apart`] lies.
pub(super) const APART_INSET: f64 = 6.5;
const SQUARE_ENDS: &str = r#"stroke-linecap="square""#;

pub(super) fn draw(picture: &Picture, canvas: &mut Canvas) {
    let has_outline = matches!(picture.ruling, Ruling::Lines | Ruling::Frame);
    match picture.ruling {
        Ruling::Lines => {
            canvas.stroke_with(&runs(picture, |edge| picture.cells_beside(edge) == 2), "#777", 1.0, SQUARE_ENDS)
        }
        Ruling::Frame | Ruling::Lattice => {}
        Ruling::Dots => dots(picture, canvas),
        Ruling::Apart => {
            let mut boxes = Path::default();
            for spot in picture.spots().filter(|&spot| picture.is_drawn(spot)) {
                boxes.square(spot, APART_INSET);
            }
            canvas.stroke_with(&boxes, INK, 1.5, SQUARE_ENDS);
        }
    }
    let is_border = |edge: Edge| match picture.cells_beside(edge) {
        2 => picture.edges.has(edge, Edges::BORDER),
        cells => cells == 1 && has_outline,
    };
    canvas.stroke_with(
        &runs(picture, is_border),
        INK,
        if picture.ruling == Ruling::Frame { 1.5 } else { 3.0 },
        SQUARE_ENDS,
    );
    for (cage, colour) in coloured_cages(picture) {
        let mut line = Path::default();
        outline(&mut line, cage, 1.5);
        canvas.stroke_with(&line, colour, 2.0, r#"stroke-dasharray="5 3""#);
    }
    walls(picture, canvas);
    cages(picture, canvas);
    for (cage, colour) in coloured_cages(picture) {
        draw_badge(canvas, cage, colour);
    }
    let dot = dot_radius(picture);
    for (&edge, sign) in picture.signs.iter() {
        draw_sign(canvas, edge, sign, dot);
    }
    for (&spot, text) in picture.corners.iter() {
        draw_corner(canvas, spot, text);
    }
    for (&spot, (mark, text)) in &picture.points {
        let (fill, ink) = if *mark == Mark::BlackDot { (INK, r##" fill="#fff""##) } else { (PAPER, "") };
        canvas.circle(
            Point::corner(spot),
            if *mark == Mark::Disc { canvas.size(10.0, 14.0) } else { dot_radius(picture) },
            fill,
            Some(INK),
        );
        canvas.text(Point::corner(spot), fitted(text, canvas.size(15.0, 24.0), canvas.size(16.0, 24.0)), text, ink);
    }
}

/// It goes under the marks, which stand on it.
pub(super) fn draw_lattice(picture: &Picture, canvas: &mut Canvas) {
    if picture.ruling != Ruling::Lattice {
        return;
    }
    let mut lattice = Path::default();
    for (a, b) in picture.grid.pairs(&Step::SIDES) {
        lattice.line([a, b].map(|cell| Point::centre(picture.grid.position(cell))));
    }
    canvas.stroke(&lattice, "#999", 1.0);
}

/// A tile stands in for the walls round it.
fn walls(picture: &Picture, canvas: &mut Canvas) {
    let mut tiles = Path::default();
    let mut covered: HashSet<Spot> = HashSet::new();
    for &[first, last] in &picture.tiles {
        add_tile(&mut tiles, [first, last]);
        covered.extend((first.0..=last.0).flat_map(|row| (first.1..=last.1).map(move |column| (row, column))));
    }
    let is_shown =
        |edge: Edge| picture.edges.has(edge, Edges::WALL) && edge.spots().all(|spot| !covered.contains(&spot));
    canvas.stroke(&runs(picture, is_shown), ANSWER, 4.5);
    canvas.stroke(&tiles, ANSWER, 2.5);
}

pub(super) fn add_tile(path: &mut Path, [first, last]: [Spot; 2]) {
    const INSET: Point = Point(3.5, 3.5);
    let size = Point::corner((last.0 + 1, last.1 + 1)) - Point::corner(first);
    path.rounded(Point::corner(first) + INSET, size - INSET * 2.0, 7.0);
}

/// The radius of a dot with no text. It is larger where dots have the board to themselves.
pub(super) fn dot_radius(picture: &Picture) -> f64 {
    if picture.letters.is_empty() && !picture.edges.any(Edges::BORDER) { 7.0 } else { 4.5 }
}

/// The chosen edges, with each unbroken run as one line.
fn runs(picture: &Picture, is_chosen: impl Fn(Edge) -> bool) -> Path {
    let mut path = Path::default();
    let height = picture.grid.height();
    let width = picture.grid.width();
    for (upright, lines, length) in [(false, height, width), (true, width, height)] {
        for line in 0..=lines {
            let spot = |along: usize| if upright { (along, line) } else { (line, along) };
            let mut start = None;
            for along in 0..=length {
                if along < length && is_chosen(Edge { spot: spot(along), upright }) {
                    start.get_or_insert(along);
                } else if let Some(start) = start.take() {
                    path.line([start, along].map(|along| Point::corner(spot(along))));
                }
            }
        }
    }
    path
}

fn dots(picture: &Picture, canvas: &mut Canvas) {
    let mut dots = Path::default();
    for row in 0..=picture.grid.height() {
        for column in 0..=picture.grid.width() {
            let is_on_board = |column: usize| picture.cells_beside(Edge::above((row, column))) > 0;
            if is_on_board(column) || (column > 0 && is_on_board(column - 1)) {
                dots.line([Point::corner((row, column)); 2]);
            }
        }
    }
    canvas.stroke(&dots, INK, 5.0);
}

fn cages(picture: &Picture, canvas: &mut Canvas) {
    // Where cages overlap, each lies further in than those before it, and its label further along.
    let mut depths: HashMap<Spot, usize> = HashMap::new();
    let mut outlines = Path::default();
    let mut unbroken = Path::default();
    for cage in picture.cages.iter().filter(|cage| cage.dashed && cage.colour.is_none()) {
        let depth = cage.spots.iter().filter_map(|spot| depths.get(spot)).max().map_or(0, |depth| (depth + 1).min(2));
        depths.extend(cage.spots.iter().map(|&spot| (spot, depth)));
        outline(if cage.unbroken { &mut unbroken } else { &mut outlines }, cage, 4.0 + 3.0 * depth as f64);
    }
    canvas.stroke_with(&outlines, INK, 0.9, r#"stroke-dasharray="2.2 1.8" stroke-dashoffset="1.1""#);
    canvas.stroke(&unbroken, INK, 0.9);

    let mut taken: HashMap<Spot, f64> = HashMap::new();
    let largest = canvas.size(10.5, LARGE_LABEL);
    for cage in picture.cages.iter().filter(|cage| cage.colour.is_none()) {
        let size = fitted(&cage.label, largest, CELL - canvas.size(6.0, 3.0));
        let width = advance(&cage.label, size);
        let indent = taken.entry(cage.spots[0]).or_default();
        let centre =
            Point::corner(cage.spots[0]) + Point(*indent + canvas.size(3.0, 2.0) + width / 2.0, 2.25 + largest / 2.0);
        *indent += width + 3.0;
        if cage.dashed {
            canvas.patch(centre, size, &cage.label);
        } else {
            canvas.text(centre + Point(1.0, 1.0), size, &cage.label, "");
        }
    }
}

/// The cages that have a colour. Their lines go under any tiles, and their badges over them.
fn coloured_cages(picture: &Picture) -> impl Iterator<Item = (&Cage, &'static str)> {
    picture.cages.iter().filter_map(|cage| Some((cage, shades(cage.colour?)[2])))
}

fn draw_badge(canvas: &mut Canvas, cage: &Cage, colour: &str) {
    let size = canvas.size(11.0, LARGE_LABEL);
    let extent = Point((advance(&cage.label, size) + 7.0).max(size + 4.0), size + 4.0);
    let corner = Point::corner(cage.spots[0]) - Point(3.0, 3.0);
    let mut badge = Path::default();
    badge.rounded(corner, extent, 5.0);
    canvas.path(&badge, format_args!(r#"fill="{PAPER}" stroke="{colour}" stroke-width="2""#));
    canvas.text(corner + extent * 0.5, size, &cage.label, r#" font-weight="bold""#);
}

/// Adds a line `inset` inside each side of the cage.
fn outline(path: &mut Path, cage: &Cage, inset: f64) {
    for &spot in &cage.spots {
        for side in [Side::Top, Side::Right, Side::Bottom, Side::Left] {
            if let Some(ends) = inside_rim(&cage.spots, spot, side, inset) {
                path.line(ends);
            }
        }
    }
}

/// The ends of a line `inset` inside one side of a cell, if that side is on the rim of some sorted positions. They go
/// clockwise, and are cut back at outer corners and run on at inner ones.
pub(super) fn inside_rim(spots: &[Spot], spot: Spot, side: Side, inset: f64) -> Option<[Point; 2]> {
    let holds = |Point(right, down): Point| {
        let other = spot.0.checked_add_signed(down as isize).zip(spot.1.checked_add_signed(right as isize));
        other.is_some_and(|other| spots.binary_search(&other).is_ok())
    };
    let outwards = Point::of(side.outward());
    if holds(outwards) {
        return None;
    }
    let end = |along: Point| {
        let extra = if !holds(along) {
            -inset
        } else if holds(along + outwards) {
            inset
        } else {
            0.0
        };
        Point::centre(spot) + outwards * (CELL / 2.0 - inset) + along * (CELL / 2.0 + extra)
    };
    Some([end(outwards.turned() * -1.0), end(outwards.turned())])
}

fn draw_sign(canvas: &mut Canvas, edge: Edge, sign: &Sign, dot: f64) {
    let across = if edge.upright { Point(1.0, 0.0) } else { Point(0.0, 1.0) };
    let middle = Point::centre(edge.spot) - across * (CELL / 2.0);
    let (radius, size) = if sign.text.is_empty() {
        (dot, 0.0)
    } else {
        (canvas.size(6.5, 11.5), fitted(&sign.text, canvas.size(9.5, LARGE_LABEL), canvas.size(11.0, 21.0)))
    };
    match sign.mark {
        // Fonts set these much smaller than a letter.
        EdgeMark::Text if matches!(&*sign.text, "=" | "×") => {
            canvas.circle(middle, 6.5, PAPER, None);
            canvas.text(middle - Point(0.0, 0.5), 20.0, &sign.text, r#" font-weight="bold""#);
        }
        EdgeMark::Text => canvas.patch(middle, canvas.size(15.0, 20.0), &sign.text),
        EdgeMark::WhiteDot => {
            canvas.circle(middle, radius, PAPER, Some(INK));
            canvas.text(middle, size, &sign.text, "");
        }
        EdgeMark::BlackDot => {
            canvas.circle(middle, radius, INK, Some(INK));
            canvas.text(middle, size, &sign.text, r##" fill="#fff""##);
        }
        EdgeMark::Greater => {
            let mut chevron = Path::default();
            let direction = across * if sign.forwards { 1.0 } else { -1.0 };
            chevron.chevron(middle + direction * 3.0, direction, 6.0, 5.0);
            canvas.circle(middle, 5.5, PAPER, None);
            canvas.stroke(&chevron, INK, 1.7);
        }
        EdgeMark::Bar => {
            canvas.stroke(&Path::through([-8.0, 8.0].map(|reach| middle + across.turned() * reach)), INK, 4.0)
        }
    }
}

fn draw_corner(canvas: &mut Canvas, spot: Spot, text: &str) {
    let centre = Point::corner(spot);
    let symbols = text.split_whitespace().collect::<Vec<_>>();
    let scale = canvas.size(1.0, LARGE_LABEL / 8.5);
    canvas.circle(centre, canvas.size(10.5, 20.0), PAPER, Some(INK));
    let (first, second) = symbols.split_at(symbols.len().min(2));
    let lines = if second.is_empty() { vec![(first, 0.0)] } else { vec![(first, -4.0), (second, 4.0)] };
    for (symbols, drop) in lines {
        let line = symbols.join(" ");
        canvas.text(centre + Point(0.0, drop) * scale, fitted(&line, 8.5, 17.0) * scale, &line, "");
    }
}
