//! What lies inside cells in an SVG drawing: backgrounds and text.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use indexmap::IndexMap;

use super::canvas::{CELL, Canvas, INK, PAPER, Path, Point, fitted, shades};
use super::looks::Looks;
use super::rules::APART_INSET;
use crate::picture::edges::Edges;
use crate::picture::shapes::{Face, Spot, remove_reached};
use crate::picture::{Colour, Fill, Mark, Picture, Role, Ruling, Tone};

const WHITE_TEXT: &str = r##" fill="#fff""##;

pub(super) fn backgrounds(picture: &Picture, canvas: &mut Canvas) {
    let inset = if picture.ruling == Ruling::Apart { APART_INSET } else { 0.0 };
    let has_rooms = picture.edges.any(Edges::BORDER | Edges::CAGE) && picture.outside.iter().all(BTreeMap::is_empty);
    let mut washes: IndexMap<&str, Path> = IndexMap::new();
    let tubes = picture.tubes();
    for spot in picture.spots().filter(|&spot| picture.is_drawn(spot)) {
        let colour = match picture.face(spot) {
            _ if picture.splits.contains_key(&spot) => Some(INK),
            face if tubes.contains_key(&spot) => background(&Face { fill: None, ..face.clone() }, has_rooms),
            face => background(face, has_rooms),
        };
        if let Some(colour) = colour {
            washes.entry(colour).or_default().square(spot, inset);
        }
    }
    if picture.ruling == Ruling::Lines {
        for spot in enclosed_holes(picture) {
            washes.entry(INK).or_default().square(spot, 0.0);
        }
    }
    for (colour, path) in washes.iter() {
        canvas.fill(path, colour);
    }
}

/// The holes with no way out to the rim. Left white, they would look like cells.
fn enclosed_holes(picture: &Picture) -> BTreeSet<Spot> {
    let mut holes: BTreeSet<Spot> = picture.spots().filter(|&spot| !picture.is_drawn(spot)).collect();
    let height = picture.grid.height();
    let width = picture.grid.width();
    let is_on_rim = |&(row, column): &Spot| row == 0 || column == 0 || row + 1 == height || column + 1 == width;
    let on_rim = holes.extract_if(.., is_on_rim).collect();
    remove_reached(&mut holes, on_rim);
    holes.retain(|&spot| picture.face(spot).text.is_empty());
    holes
}

/// Clears the patterns from behind each digit, so that it can be read.
pub(super) fn clearings(picture: &Picture, looks: &Looks, canvas: &mut Canvas) {
    let mut spots: BTreeSet<Spot> = BTreeSet::new();
    for line in &picture.lines {
        if looks.texture(line).is_some() {
            spots.extend(&line.spots);
        }
    }
    for wash in &picture.washes {
        spots.extend(&wash.spots);
    }
    let mut path = Path::default();
    for spot in spots {
        if !picture.face(spot).text.is_empty() && !picture.face(spot).is_note {
            path.line([-4.0, 4.0].map(|drop| Point::centre(spot) + Point(0.0, drop)));
        }
    }
    canvas.stroke_with(&path, PAPER, 17.0, r#"stroke-linecap="round" opacity="0.7""#);
}

/// Where there are rooms, shading is lighter so that their borders show.
fn background(face: &Face, has_rooms: bool) -> Option<&'static str> {
    match face.fill {
        Some(Fill::Shaded | Fill::Blocked) if face.tone == Some(Tone::Concluded) => Some("#8a6d00"),
        Some(Fill::Shaded) => Some(if has_rooms { "#777" } else { "#333" }),
        Some(Fill::Blocked) => Some(INK),
        // A room that is known by its colour keeps it.
        Some(Fill::Paint(colour)) if face.tone == Some(Tone::Evidence) => Some(shades(colour)[0]),
        _ if let Some(tone) = face.tone => Some(super::cues::colours(tone)[0]),
        Some(Fill::Grey) => Some(shades(Colour::Grey)[0]),
        Some(Fill::Tint(colour)) => Some(shades(colour)[1]),
        Some(Fill::Paint(colour)) => Some(shades(colour)[0]),
        None => None,
    }
}

pub(super) fn texts(picture: &Picture, canvas: &mut Canvas) {
    let (size, room) = if picture.ruling == Ruling::Apart { (19.0, 23.0) } else { (24.0, 31.0) };
    // Digits stand a little lower and smaller where they share their cells with labels.
    let (size, drop) =
        if picture.cages.iter().any(|cage| !cage.label.is_empty()) { (size - 3.0, 1.5) } else { (size, 0.0) };
    let (size, drop) = if picture.numbers.is_empty() { (size, drop) } else { (size - 3.0, 3.5) };
    for (&spot, number) in &picture.numbers {
        canvas.text(
            Point::corner(spot) + Point(3.0, 7.5),
            fitted(number, 11.0, 24.0),
            number,
            r#" text-anchor="start""#,
        );
    }
    let marks: HashMap<Spot, Mark> = picture.marks.iter().copied().collect();
    for spot in picture.spots() {
        let face = picture.face(spot);
        let centre = Point::centre(spot) + Point(0.0, drop);
        // These two stand in for what plain text cannot draw.
        let text = match picture.text_of(face) {
            "." => "",
            "*" => "★",
            text => text,
        };
        let is_stone = marks.get(&spot) == Some(&Mark::Stone);
        let is_framed =
            is_stone || matches!(marks.get(&spot), Some(Mark::Ring | Mark::Pearl | Mark::Disc | Mark::Tile));
        let (size, room) = if is_framed { (size - 4.0, room - 5.0) } else { (size, room) };
        let room = if text.ends_with(['↑', '↓', '←', '→']) { room - 3.0 } else { room };
        let is_dark = matches!(face.fill, Some(Fill::Shaded | Fill::Blocked)) || is_stone;
        if let Some(note) = picture.notes.get(&spot) {
            let size = if face.is_note { 15.0 } else { 11.0 };
            let colour = if is_dark { WHITE_TEXT } else { "" };
            let style = format!(r#"{colour} font-weight="bold" text-anchor="start""#);
            canvas.text(Point::corner(spot) + Point(3.5, size / 1.5), fitted(note, size, 18.0), note, &style);
        }
        let colour = match face.role {
            _ if text.is_empty() || face.is_note => continue,
            _ if is_dark => WHITE_TEXT,
            Role::Given => "",
            Role::Answer => r##" fill="#1a56b0""##,
            Role::Entry => r##" fill="#1b7a3a" font-style="italic""##,
            Role::Pencil => r##" fill="#555""##,
        };
        match face.role {
            Role::Pencil => pencil_marks(canvas, centre, text, colour),
            Role::Given if text.contains(',') && text.split(',').count() <= 4 => several_numbers(canvas, centre, text),
            // The weight keeps givens apart from answers on a printer with no colour.
            Role::Given if picture.ruling != Ruling::Frame => {
                canvas.text(centre, fitted(text, size, room - 2.0), text, &format!(r#"{colour} font-weight="bold""#));
            }
            _ => canvas.text(centre, fitted(text, size, room), text, colour),
        }
    }
    split_cells(picture, canvas);
}

/// Sets the two, three or four numbers of a clue well apart.
fn several_numbers(canvas: &mut Canvas, centre: Point, text: &str) {
    let places: &[(f64, f64)] = match text.matches(',').count() {
        1 => &[(-7.5, -7.5), (7.5, 7.5)],
        2 => &[(-9.5, -7.0), (9.5, -7.0), (0.0, 9.0)],
        _ => &[(0.0, -11.0), (-11.0, 0.0), (11.0, 0.0), (0.0, 11.0)],
    };
    for (number, &(x, y)) in text.split(',').zip(places) {
        canvas.text(
            centre + Point(x, y),
            fitted(number, 22.0 - 2.0 * places.len() as f64, 18.0),
            number,
            r#" font-weight="bold""#,
        );
    }
}

/// Sets the marks in a block that is about square.
fn pencil_marks(canvas: &mut Canvas, centre: Point, text: &str, colour: &str) {
    let marks: Vec<&str> =
        if text.contains(',') { text.split(',').collect() } else { text.split_inclusive(|_| true).collect() };
    let per_line = (3..).find(|count| count * count >= marks.len()).unwrap_or(3);
    let lines: Vec<String> = marks.chunks(per_line).map(|line| line.join(" ")).collect();
    let size = lines.iter().map(|line| fitted(line, 33.0 / per_line as f64, 36.0)).fold(CELL, f64::min);
    for (index, line) in lines.iter().enumerate() {
        canvas.text(centre + Point(0.0, size * (index as f64 - (lines.len() - 1) as f64 / 2.0)), size, line, colour);
    }
}

fn split_cells(picture: &Picture, canvas: &mut Canvas) {
    let mut diagonals = Path::default();
    for (&spot, [down, across]) in &picture.splits {
        diagonals.line([Point::corner(spot) + Point(1.0, 1.0), Point::corner(spot) + Point(CELL - 1.0, CELL - 1.0)]);
        canvas.text(Point::centre(spot) + Point(-8.0, 10.0), fitted(down, 14.0, 18.0), down, WHITE_TEXT);
        canvas.text(Point::centre(spot) + Point(8.5, -9.5), fitted(across, 14.0, 18.0), across, WHITE_TEXT);
    }
    canvas.stroke(&diagonals, PAPER, 1.0);
}
