//! The vocabulary of a picture: the public choices of shape, and the records that a picture keeps of them.

use std::collections::BTreeSet;
use std::ops::Range;

use super::Tone;
use crate::grid::Step;

/// Who wrote a cell's text, which decides how it is set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// Printed as part of the puzzle.
    #[default]
    Given,
    /// Found by the solver.
    Answer,
    /// Written in by a player.
    Entry,
    /// Candidates, set small.
    Pencil,
}

/// How the empty board is ruled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ruling {
    /// A thin line between cells and a heavy one round the board. This is the default.
    Lines,
    /// Only the outline, as a word search has.
    Frame,
    /// Only a dot at each corner, as Slitherlink has.
    Dots,
    /// Each cell in a box of its own with room for signs between, as Futoshiki has.
    Apart,
    /// Thin lines through the cells' centres, so that the cells are the points where they meet.
    Lattice,
}

/// A cell's background.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fill {
    /// Shaded by the solver, as in a nonogram.
    Shaded,
    /// Black from the start, as a wall is. Text on it is white.
    Blocked,
    /// A pale wash. Text without colour does not show it.
    Tint(Colour),
    /// A stronger wash, for a room that is known by its colour.
    Paint(Colour),
    /// A grey that is part of the puzzle, and so shows in any text.
    Grey,
}

/// The colours of lines and tints, chosen to stay apart on paper.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Colour {
    /// Grey.
    Grey,
    /// Blue.
    Blue,
    /// Orange.
    Orange,
    /// Green.
    Green,
    /// Purple.
    Purple,
    /// Yellow.
    Yellow,
    /// Red.
    Red,
    /// Teal.
    Teal,
    /// Pink.
    Pink,
    /// Brown.
    Brown,
    /// Lime.
    Lime,
}

impl Colour {
    /// All of them, with those first that are the least alike.
    pub(crate) const FOR_ROOMS: [Self; 11] = {
        use Colour::*;
        [Purple, Orange, Blue, Green, Red, Yellow, Grey, Teal, Pink, Brown, Lime]
    };

    /// A colour for the `index`th of many things, such as pieces. The colours repeat, and none is grey.
    pub fn nth(index: usize) -> Self {
        use Colour::*;
        const CYCLE: [Colour; 7] = [Blue, Orange, Green, Purple, Yellow, Red, Teal];
        CYCLE[index % CYCLE.len()]
    }
}

/// A shape inside a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Mark {
    /// A grey disc: an odd digit.
    Circle,
    /// A grey square: an even digit.
    Square,
    /// An outlined circle: a lamp, or a white pearl.
    Ring,
    /// A black disc: a stone, or a black pearl.
    Stone,
    /// Chevrons that point inwards: a digit below its neighbours.
    Minimum,
    /// Chevrons that point outwards: a digit above its neighbours.
    Maximum,
    /// A ring that text shows even where the cell has a number.
    Pearl,
    /// An outlined circle round a number. Text shows the number alone.
    Disc,
    /// An outlined square round a number. Text shows the number alone.
    Tile,
    /// A small white dot.
    WhiteDot,
    /// A small black dot.
    BlackDot,
    /// A square that the solver has placed.
    Block,
    /// An outlined triangle.
    Triangle,
    /// A star.
    Star,
    /// A sun.
    Sun,
    /// A crescent moon.
    Moon,
    /// A tent.
    Tent,
    /// A tree.
    Tree,
    /// A mine.
    Mine,
    /// The diagonal that rises to the right.
    Slash,
    /// The diagonal that falls to the right.
    Backslash,
    /// The half of the cell at its top left corner, in black.
    TopLeft,
    /// The half at its top right corner.
    TopRight,
    /// The half at its bottom left corner.
    BottomLeft,
    /// The half at its bottom right corner.
    BottomRight,
    /// A short upright stroke.
    Upright,
    /// A short level stroke.
    Level,
    /// Both of those.
    Plus,
    /// A dashed line from top to bottom.
    UprightGate,
    /// A dashed line from side to side.
    LevelGate,
    /// Waves.
    Water,
    /// A ship of one cell. Any other part of a ship covers it.
    Ship,
    /// The middle of a ship.
    ShipMiddle,
    /// The top end of a ship.
    ShipTop,
    /// Its bottom end.
    ShipBottom,
    /// Its left end.
    ShipLeft,
    /// Its right end.
    ShipRight,
    /// A crown.
    Queen,
    /// The spots on one half of a domino. Above 9 it is the number.
    Pips(u8),
}

/// A shape on the edge between two cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EdgeMark {
    /// The text alone, such as X or V.
    Text,
    /// A white dot.
    WhiteDot,
    /// A black dot.
    BlackDot,
    /// An inequality sign: the first cell is the greater.
    Greater,
    /// A thick bar along the edge.
    Bar,
}

/// How a line through cells is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stroke {
    /// A broad line of one colour, with a texture that goes by its name.
    Plain(Colour),
    /// A broad grey line with a bulb on its first cell.
    Thermometer,
    /// An empty thermometer with its bulb on the first cell. A [shaded](Fill::Shaded) cell on it shows as filled.
    Tube,
    /// A thin line from the rim of its first cell's [`Pill`](Self::Pill) to an arrowhead in its last cell.
    Arrow,
    /// An outline round the cells: a circle for one, a pill for more.
    Pill,
    /// A thin line with a circle at each end.
    Between,
    /// A thin line with a diamond at each end.
    Lockout,
    /// A hairline that runs on to the far corners of its first and last cells.
    Diagonal,
    /// A found word. Each takes the next colour, and text marks its letters.
    Word,
}

impl Stroke {
    /// Whether several rules may share it, so that a key must say which is which.
    pub(super) fn is_keyed(self) -> bool {
        matches!(self, Self::Plain(_) | Self::Thermometer | Self::Between | Self::Lockout)
    }
}

/// A row and a column, from 0.
pub(super) type Spot = (usize, usize);

// Where each side's clues are in a picture's `outside`.
pub(super) const TOP: usize = 0;
pub(super) const BOTTOM: usize = 1;
pub(super) const LEFT: usize = 2;
pub(super) const RIGHT: usize = 3;

/// Flood fill: removes from `spots` all that can be reached from the `frontier` by steps across their sides.
pub(super) fn remove_reached(spots: &mut BTreeSet<Spot>, mut frontier: Vec<Spot>) {
    while let Some((row, column)) = frontier.pop() {
        let around =
            [(row + 1, column), (row, column + 1), (row.wrapping_sub(1), column), (row, column.wrapping_sub(1))];
        for spot in around {
            if spots.remove(&spot) {
                frontier.push(spot);
            }
        }
    }
}

/// What one cell shows.
#[derive(Clone, Debug, Default)]
pub(super) struct Face {
    /// Where the text lies in the picture's `letters`.
    pub text: Range<usize>,
    pub role: Role,
    pub fill: Option<Fill>,
    pub tone: Option<Tone>,
    /// Whether the text is only the cell's note, which SVG sets in the corner instead.
    pub is_note: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Cage {
    /// Sorted and never empty, so the first holds the label.
    pub spots: Vec<Spot>,
    pub label: String,
    pub dashed: bool,
    /// Whether SVG leaves the gaps out of its dashes.
    pub unbroken: bool,
    /// The colour of its line and of a badge round its label, if it has those.
    pub colour: Option<Colour>,
}

#[derive(Clone, Debug)]
pub(super) struct Polyline {
    pub stroke: Stroke,
    pub name: String,
    /// Never empty.
    pub spots: Vec<Spot>,
}

/// A tint over the cells that a rule is about, which SVG also hatches.
#[derive(Clone, Debug)]
pub(super) struct Wash {
    pub colour: Colour,
    pub name: String,
    pub spots: Vec<Spot>,
}

/// Something that is to be placed on the board.
#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub label: String,
    /// In reading order, from row and column 0.
    pub spots: Vec<Spot>,
    /// What each spot is drawn as, unless they are plain squares.
    pub marks: Vec<Mark>,
}

impl Piece {
    pub fn is_domino(&self) -> bool {
        matches!(self.marks[..], [Mark::Pips(_), Mark::Pips(_)])
    }

    /// Its rows and columns.
    pub fn size(&self) -> (usize, usize) {
        self.spots.iter().fold((0, 0), |size, spot| (size.0.max(spot.0 + 1), size.1.max(spot.1 + 1)))
    }
}

/// Clues under a heading, each after its number.
#[derive(Clone, Debug, serde::Serialize)]
pub(super) struct ClueList {
    pub heading: String,
    pub clues: Vec<(String, String)>,
}

/// The kind of puzzle, for a booklet.
#[derive(Clone, Debug)]
pub(super) struct KindWords {
    pub name: String,
    pub display_name: String,
    pub about: String,
}

/// A mark on the edge between two cells.
#[derive(Clone, Debug)]
pub(super) struct Sign {
    pub mark: EdgeMark,
    pub text: String,
    /// Whether the first cell is the one above or to the left.
    pub forwards: bool,
}

impl Sign {
    /// The sign as text, between cells that are side by side or one above the other.
    pub fn glyph(&self, side_by_side: bool) -> String {
        let shape = match (self.mark, side_by_side, self.forwards) {
            (EdgeMark::Text, ..) => "",
            (EdgeMark::WhiteDot, ..) => "○",
            (EdgeMark::BlackDot, ..) => "●",
            (EdgeMark::Greater, true, true) => ">",
            (EdgeMark::Greater, true, false) => "<",
            (EdgeMark::Greater, false, true) => "v",
            (EdgeMark::Greater, false, false) => "^",
            (EdgeMark::Bar, true, _) => "‖",
            (EdgeMark::Bar, false, _) => "=",
        };
        format!("{shape}{}", self.text)
    }
}

/// A small text just outside the board, which is no clue.
#[derive(Clone, Debug)]
pub(super) struct Label {
    pub beside: Spot,
    pub outwards: Step,
    pub text: String,
}

#[derive(Clone, Debug)]
pub(super) struct DiagonalClue {
    pub first: Spot,
    pub down: bool,
    pub right: bool,
    pub text: String,
}
