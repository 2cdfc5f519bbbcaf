//! The ruled lines of a text drawing.
//!
//! A board whose borders all run straight across it is drawn with those alone. Anything else on an edge (a cage,
//! a sign, a crooked region) needs the full lattice, with a character between every two cells.

use crate::picture::edges::{Edge, Edges};
use crate::picture::shapes::Spot;
use crate::picture::{Picture, Ruling, Tone};

/// Indexed by the weights of the arms up, down, left and right, as the digits of a number in base three.
const JUNCTIONS: &str = concat!(
    " ╶╺╴─╼╸╾━",
    "╷┌┍┐┬┮┑┭┯",
    "╻┎┏┒┰┲┓┱┳", //
    "╵└┕┘┴┶┙┵┷",
    "│├┝┤┼┾┥┽┿",
    "╽┟┢┧╁╆┪╅╈", //
    "╹┖┗┚┸┺┛┹┻",
    "╿┞┡┦╀╄┩╃╇",
    "┃┠┣┨╂╊┫╉╋",
);

#[derive(Clone, Copy, PartialEq)]
enum Weight {
    None,
    Light,
    Heavy,
    /// A region's border where a cage crosses it.
    Broken,
}

pub(super) struct RuledLines<'a> {
    picture: &'a Picture,
    junctions: Vec<char>,
    /// Which lines are ruled between rows, and between columns. `None` is the full lattice.
    straight: Option<[Vec<bool>; 2]>,
}

impl<'a> RuledLines<'a> {
    pub fn new(picture: &'a Picture) -> Self {
        let needs_lattice = picture.edges.any(Edges::CAGE | Edges::WALL | Edges::TRACK)
            || matches!(picture.ruling, Ruling::Dots | Ruling::Apart)
            || !(picture.signs.is_empty() && picture.corners.is_empty() && picture.points.is_empty())
            || !(picture.cages.is_empty() && picture.splits.is_empty() && picture.cues.strands.is_empty());
        let straight =
            if needs_lattice { None } else { straight_borders(picture, false).zip(straight_borders(picture, true)) };
        RuledLines { picture, junctions: JUNCTIONS.chars().collect(), straight: straight.map(Into::into) }
    }

    pub fn is_lattice(&self) -> bool {
        self.straight.is_none()
    }

    pub fn runs_above(&self, row: usize) -> bool {
        self.straight.as_ref().is_none_or(|[rows, _]| rows[row])
    }

    pub fn runs_before(&self, column: usize) -> bool {
        self.straight.as_ref().is_none_or(|[_, columns]| columns[column])
    }

    /// The character that an edge is drawn with.
    pub fn stroke(&self, edge: Edge) -> char {
        let [flat, upright] = match self.weight(edge) {
            Weight::None => [' ', ' '],
            Weight::Light => ['─', '│'],
            Weight::Heavy => ['━', '┃'],
            Weight::Broken => ['╍', '╏'],
        };
        if edge.upright { upright } else { flat }
    }

    /// The character with which a track crosses an edge, if one does; or a cross, if it is known to have nothing.
    pub fn crossing(&self, edge: Edge) -> Option<char> {
        if self.picture.cues.strands.get(&edge).is_some_and(|cue| cue.is_crossed) {
            return Some('×');
        }
        let edges = &self.picture.edges;
        let is_ruled = self.weight(edge) != Weight::None;
        let glyphs = match (self.picture.has_rails || edges.has(edge, Edges::DOUBLE_TRACK), is_ruled) {
            (true, _) => ['║', '═'],
            (false, true) => ['┿', '╂'],
            (false, false) => ['│', '─'],
        };
        edges.has(edge, Edges::TRACK).then_some(glyphs[usize::from(edge.upright)])
    }

    /// What follows a line, a wall or a cross that has a part in a hint.
    pub fn marker(&self, edge: Edge) -> Option<char> {
        let tone = self.picture.cues.strands.get(&edge)?.tone.filter(|&tone| tone > Tone::Broken)?;
        Some(super::cells::brackets_of(tone)[1])
    }

    /// The character at a position's top left corner.
    pub fn junction(&self, (row, column): Spot) -> char {
        let arms = [
            row.checked_sub(1).map(|row| Edge::before((row, column))),
            Some(Edge::before((row, column))),
            column.checked_sub(1).map(|column| Edge::above((row, column))),
            Some(Edge::above((row, column))),
        ];
        let digit = |arm: Option<Edge>| arm.map_or(0, |edge| (self.weight(edge) as usize).min(2));
        let index = arms.into_iter().fold(0, |index, arm| index * 3 + digit(arm));
        let is_on_board = || arms.into_iter().flatten().any(|edge| self.picture.cells_beside(edge) > 0);
        if index == 0 && self.picture.ruling == Ruling::Dots && is_on_board() { '·' } else { self.junctions[index] }
    }

    fn weight(&self, edge: Edge) -> Weight {
        let edges = &self.picture.edges;
        let cells = self.picture.cells_beside(edge);
        let height = self.picture.grid.height();
        let width = self.picture.grid.width();
        let is_border = cells == 1 || edges.has(edge, Edges::BORDER);
        let is_in_cage = edges.has(edge, Edges::IN_CAGE) && !edges.has(edge, Edges::CAGE);
        let (row, column) = edge.spot;
        let is_beyond_board = if edge.upright { row == height } else { column == width };
        match self.picture.ruling {
            _ if is_beyond_board => Weight::None,
            // With no regions the only rules are a plain frame, which goes round the holes too.
            _ if !self.is_lattice() && (cells > 0 || !edges.any(Edges::BORDER)) => Weight::Light,
            _ if cells == 0 => Weight::None,
            _ if edges.has(edge, Edges::WALL) => Weight::Heavy,
            Ruling::Dots => Weight::None,
            Ruling::Apart | Ruling::Frame | Ruling::Lattice if is_border => Weight::Light,
            Ruling::Apart | Ruling::Frame | Ruling::Lattice => Weight::None,
            Ruling::Lines if is_border && is_in_cage => Weight::Broken,
            Ruling::Lines if is_border => Weight::Heavy,
            Ruling::Lines if is_in_cage => Weight::None,
            // Crooked regions stand out best with nothing drawn inside them.
            Ruling::Lines if edges.any(Edges::CAGE) || self.has_lines_inside() => Weight::Light,
            Ruling::Lines => Weight::None,
        }
    }

    fn has_lines_inside(&self) -> bool {
        let picture = self.picture;
        let has_bare_regions =
            picture.edges.any(Edges::BORDER) && picture.signs.is_empty() && picture.corners.is_empty();
        !has_bare_regions && !picture.edges.any(Edges::TRACK)
    }
}

/// Which of the upright (or flat) lines are borders from end to end; `None` if some line is one only in part.
fn straight_borders(picture: &Picture, upright: bool) -> Option<Vec<bool>> {
    let height = picture.grid.height();
    let width = picture.grid.width();
    let (lines, length) = if upright { (width, height) } else { (height, width) };
    let is_ruled = |line: usize| {
        if line == 0 || line == lines || !picture.edges.any(Edges::BORDER) {
            return Some(line == 0 || line == lines);
        }
        let edges =
            (0..length).map(|along| Edge { spot: if upright { (along, line) } else { (line, along) }, upright });
        let mut borders = edges.filter_map(|edge| match picture.cells_beside(edge) {
            0 => None,
            cells => Some(cells == 1 || picture.edges.has(edge, Edges::BORDER)),
        });
        let first = borders.next().unwrap_or(false);
        borders.all(|border| border == first).then_some(first)
    };
    (0..=lines).map(is_ruled).collect()
}
