//! The lines under a text drawing: the shapes that characters cannot show, the captions and the word list.

use std::collections::{BTreeMap, BTreeSet};

use unicode_width::UnicodeWidthStr;

use super::{cells, end_line, repeat};
use crate::picture::shapes::{Cage, ClueList, Piece, Spot, remove_reached};
use crate::picture::{Mark, Picture, Stroke};

const PAGE_WIDTH: usize = 80;

pub(super) fn draw(picture: &Picture, out: &mut String) {
    draw_pieces(&picture.pieces, out);
    let mut list = |name: &str, spots: &[Spot]| {
        let cells: Vec<String> = spots.iter().map(|&spot| picture.cell_name(spot)).collect();
        out.extend([name, ": ", &cells.join(" "), "\n"]);
    };
    for line in picture.lines.iter().filter(|line| !line.name.is_empty() && line.stroke != Stroke::Tube) {
        list(&line.name, &line.spots);
    }
    for cage in unclear_cages(picture) {
        list(format!("cage {}", cage.label).trim_end(), &cage.spots);
    }
    for (mark, spots) in covered_marks(picture) {
        list(cells::glyph(mark), &spots);
    }
    for (note, spots) in covered_notes(picture) {
        list(note, &spots);
    }
    for (&(row, column), text) in &picture.corners {
        list(&format!("◯ {text}"), &[(row - 1, column - 1), (row - 1, column), (row, column - 1), (row, column)]);
    }
    for clue in &picture.diagonal_clues {
        let arrow = [["↖", "↗"], ["↙", "↘"]][usize::from(clue.down)][usize::from(clue.right)];
        out.extend([&clue.text, " ", arrow, " from ", &picture.cell_name(clue.first), "\n"]);
    }
    let key =
        picture.tones_in_words().into_iter().map(|(tone, words)| format!("{} {words}", cells::brackets_of(tone)[1]));
    if let Some(key) = key.reduce(|key, next| key + "   " + &next) {
        out.extend([&key, "\n"]);
    }
    for caption in picture.legends.iter().chain(&picture.captions).chain(&picture.credit("By")) {
        out.extend([caption, "\n"]);
    }
    draw_words(&picture.words, out);
    for ClueList { heading, clues } in &picture.clue_lists {
        out.extend([heading, "\n"]);
        let width = clues.iter().map(|(number, _)| number.width()).max().unwrap_or(0);
        for (number, text) in clues {
            repeat(out, ' ', width + 1 - number.width());
            out.extend([number, " ", text]);
            end_line(out);
        }
    }
}

/// Sets the pieces side by side, each under its label.
fn draw_pieces(pieces: &[Piece], out: &mut String) {
    let mut lines = Vec::<String>::new();
    let mut indent = 0;
    for piece in pieces {
        let (rows, columns) = piece.size();
        let marks = marks_of(piece);
        let width = piece.label.width().max(if marks.is_empty() { 2 * columns } else { marks.width() });
        if indent + width > PAGE_WIDTH {
            end_lines(&mut lines, out);
            indent = 0;
        }
        lines.resize(lines.len().max(rows + 1), String::new());
        let squares = match &*marks {
            "" => Vec::from_iter(piece.spots.iter().map(|&(row, column)| (row + 1, indent + 2 * column, "██"))),
            marks => vec![(1, indent, marks)],
        };
        // The width of the line in hand, which is measured only once.
        let mut reached = (usize::MAX, 0);
        for (row, start, text) in [(0, indent, &*piece.label)].into_iter().chain(squares) {
            let length = if reached.0 == row { reached.1 } else { lines[row].width() };
            repeat(&mut lines[row], ' ', start.saturating_sub(length));
            lines[row].push_str(text);
            reached = (row, start + text.width());
        }
        indent += width + 2;
    }
    end_lines(&mut lines, out);
}

/// Where no piece has a label, there is no line for those.
fn end_lines(lines: &mut Vec<String>, out: &mut String) {
    for line in lines.drain(..).filter(|line| !line.trim().is_empty()) {
        out.extend([line.trim_end(), "\n"]);
    }
}

fn marks_of(piece: &Piece) -> String {
    match piece.marks[..] {
        [Mark::Pips(first), Mark::Pips(second)] => format!("[{first}|{second}]"),
        ref marks => marks.iter().copied().map(cells::glyph).collect(),
    }
}

/// The cages that cannot be read from their outline, because they overlap an earlier one or lie in pieces.
fn unclear_cages(picture: &Picture) -> Vec<&Cage> {
    let mut taken = BTreeSet::new();
    let mut unclear = Vec::new();
    for cage in &picture.cages {
        let overlaps = cage.spots.iter().any(|spot| taken.contains(spot));
        taken.extend(cage.spots.iter().copied());
        if overlaps || !is_one_piece(&cage.spots) {
            unclear.push(cage);
        }
    }
    unclear
}

fn is_one_piece(spots: &[Spot]) -> bool {
    let mut unreached: BTreeSet<Spot> = spots[1..].iter().copied().collect();
    remove_reached(&mut unreached, vec![spots[0]]);
    unreached.is_empty()
}

/// The marks whose cell shows a text instead.
fn covered_marks(picture: &Picture) -> BTreeMap<Mark, Vec<Spot>> {
    let mut covered: BTreeMap<Mark, Vec<Spot>> = BTreeMap::new();
    let is_lost = |mark: Mark| !cells::goes_before_text(mark) && !matches!(mark, Mark::Disc | Mark::Tile);
    for &(spot, mark) in &picture.marks {
        if is_lost(mark) && !picture.face(spot).text.is_empty() && !picture.face(spot).is_note {
            covered.entry(mark).or_default().push(spot);
        }
    }
    covered
}

/// The notes whose cell shows a mark or another text instead.
fn covered_notes(picture: &Picture) -> BTreeMap<&str, Vec<Spot>> {
    let mut covered: BTreeMap<&str, Vec<Spot>> = BTreeMap::new();
    let hiding = picture.marks.iter().filter(|&&(_, mark)| !cells::goes_before_text(mark));
    let hidden: BTreeSet<Spot> = hiding.map(|&(spot, _)| spot).collect();
    for (&spot, note) in &picture.notes {
        if !picture.face(spot).is_note || hidden.contains(&spot) {
            covered.entry(note).or_default().push(spot);
        }
    }
    covered
}

/// Sets the words in columns that are read downwards.
fn draw_words(words: &[String], out: &mut String) {
    let pitch = words.iter().map(|word| word.width() + 2).max().unwrap_or(1).min(PAGE_WIDTH);
    let rows = words.len().div_ceil(PAGE_WIDTH / pitch);
    for row in 0..rows {
        for word in words[row..].iter().step_by(rows) {
            out.push_str(word);
            repeat(out, ' ', pitch.saturating_sub(word.width()));
        }
        end_line(out);
    }
}
