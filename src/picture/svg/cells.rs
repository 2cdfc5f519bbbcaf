//! What lies inside cells in an SVG drawing: backgrounds and text.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use indexmap::IndexMap;

use super::canvas::{CELL, Canvas, INK, LARGE_LABEL, PAPER, Path, Point, fitted, shades};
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
    let (size, room) = match picture.ruling {
        Ruling::Apart => (canvas.size(19.0, 23.0), canvas.size(23.0, 26.0)),
        _ => (canvas.size(24.0, 30.0), canvas.size(31.0, 36.0)),
    };
    // Digits stand lower and smaller where they share their cells with labels.
    let (size, drop) = if !picture.numbers.is_empty() {
        (size - canvas.size(3.0, 9.0), canvas.size(3.5, 9.0))
    } else if picture.cages.iter().any(|cage| !cage.label.is_empty()) {
        (size - canvas.size(3.0, 8.0), canvas.size(1.5, 7.0))
    } else {
        (size, 0.0)
    };
    for (&spot, number) in &picture.numbers {
        let size = canvas.size(11.0, LARGE_LABEL + 2.0);
        let start = Point::corner(spot) + Point(3.0, 2.0 + size / 2.0);
        canvas.text(start, fitted(number, size, canvas.size(24.0, 35.0)), number, r#" text-anchor="start""#);
    }
    let labelled = labelled_spots(picture);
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
        let (size, room) =
            if is_framed { (size - canvas.size(4.0, 6.0), room - canvas.size(5.0, 8.0)) } else { (size, room) };
        let room = if text.ends_with(['↑', '↓', '←', '→']) { room - 3.0 } else { room };
        let is_dark = matches!(face.fill, Some(Fill::Shaded | Fill::Blocked)) || is_stone;
        if let Some(note) = picture.notes.get(&spot) {
            let size = canvas.size(if face.is_note { 15.0 } else { 11.0 }, LARGE_LABEL);
            let colour = if is_dark { WHITE_TEXT } else { "" };
            let style = format!(r#"{colour} font-weight="bold" text-anchor="start""#);
            let start = Point::corner(spot) + Point(3.5, size / 1.5);
            canvas.text(start, fitted(note, size, canvas.size(18.0, 32.0)), note, &style);
        }
        let colour = match face.role {
            _ if text.is_empty() || face.is_note => continue,
            _ if is_dark => WHITE_TEXT,
            Role::Given => "",
            Role::Answer if canvas.is_large_print => "",
            Role::Answer => r##" fill="#1a56b0""##,
            Role::Entry => r##" fill="#1b7a3a" font-style="italic""##,
            Role::Pencil => r##" fill="#555" class="pencil""##,
        };
        match face.role {
            Role::Pencil => pencil_marks(canvas, spot, labelled.contains(&spot), text, colour),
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
            fitted(number, canvas.size(22.0 - 2.0 * places.len() as f64, LARGE_LABEL), 18.0),
            number,
            r#" font-weight="bold""#,
        );
    }
}

/// The cells with something written in their top left corner.
fn labelled_spots(picture: &Picture) -> HashSet<Spot> {
    let cages = picture.cages.iter().filter(|cage| !cage.label.is_empty()).map(|cage| &cage.spots[0]);
    cages.chain(picture.notes.keys()).chain(picture.numbers.keys()).copied().collect()
}

/// Sets the marks in a block that is about square, or in a wider one under the cell's label.
fn pencil_marks(canvas: &mut Canvas, spot: Spot, is_under_label: bool, text: &str, colour: &str) {
    const LABEL_HEIGHT: f64 = 13.0;
    const MARGIN: f64 = 3.5;
    let marks: Vec<&str> =
        if text.contains(',') { text.split(',').collect() } else { text.split_inclusive(|_| true).collect() };
    let top = if is_under_label { LABEL_HEIGHT } else { MARGIN };
    let height = CELL - MARGIN - top;
    let has_room = |&count: &usize| count * (count - usize::from(is_under_label)) >= marks.len();
    let per_line = (3..).find(has_room).unwrap_or(3);
    let lines: Vec<String> = marks.chunks(per_line).map(|line| line.join(" ")).collect();
    let largest = (33.0 / per_line as f64).min(height / lines.len() as f64);
    let size = lines.iter().map(|line| fitted(line, largest, 36.0)).fold(CELL, f64::min);
    let centre = Point::corner(spot) + Point(CELL / 2.0, top + height / 2.0);
    for (index, line) in lines.iter().enumerate() {
        canvas.text(centre + Point(0.0, size * (index as f64 - (lines.len() - 1) as f64 / 2.0)), size, line, colour);
    }
}

fn split_cells(picture: &Picture, canvas: &mut Canvas) {
    let mut diagonals = Path::default();
    let size = canvas.size(14.0, LARGE_LABEL);
    let room = canvas.size(18.0, 20.5);
    let outwards = canvas.size(0.0, 1.0);
    for (&spot, [down, across]) in &picture.splits {
        diagonals.line([Point::corner(spot) + Point(1.0, 1.0), Point::corner(spot) + Point(CELL - 1.0, CELL - 1.0)]);
        let centre = Point::centre(spot);
        canvas.text(
            centre + Point(-8.0, 10.0) + Point(-1.0, 1.5) * outwards,
            fitted(down, size, room),
            down,
            WHITE_TEXT,
        );
        canvas.text(
            centre + Point(8.5, -9.5) + Point(0.5, -2.0) * outwards,
            fitted(across, size, room),
            across,
            WHITE_TEXT,
        );
    }
    canvas.stroke(&diagonals, PAPER, 1.0);
}
