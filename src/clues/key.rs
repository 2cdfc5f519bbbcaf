//! The keys in which clues are written.

use super::Code;
use crate::grid::Side;
use crate::picture::Mark;

const BLOCK_AND_CAPITALS: [&str; 27] = [
    "#", "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "P", "Q", "R", "S", "T", "U", "V",
    "W", "X", "Y", "Z",
];

/// A key of a definition that holds clues of one sort: where they lie, how they are written and drawn, and how a
/// puzz.link link carries them. Start from one of the constants.
///
/// ```
/// use gridwright::definition::{Code, Key, Look};
///
/// // Light Up's: black cells, some with a number. In a link the plain ones are `?`.
/// const WALLS: Key = Key::TO_FOUR.forms(&["0", "#"]).blocks().coded(Code::TO_FOUR.naming(&[("?", "#")]));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Key {
    pub(super) name: &'static str,
    pub(super) about: &'static str,
    pub(super) place: Place,
    pub(super) forms: &'static [&'static str],
    pub(super) least: usize,
    pub(super) greatest: usize,
    pub(super) look: Look,
    pub(super) marks: &'static [(&'static str, Mark)],
    /// If its cells are blocks, the signs whose cells are not.
    pub(super) blocks: Option<&'static [&'static str]>,
    pub(super) has_holes: bool,
    pub(super) is_by_name: bool,
    pub(super) is_optional: bool,
    pub(super) code: Code,
}

/// Where a key's clues lie, or what else it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Cells,
    /// Where grid lines meet, the rim included.
    Points,
    /// The cells' centres, and the edges and points between them.
    Halves,
    Rooms,
    InRooms,
    Borders,
    /// A sign between two neighbours.
    Between,
    /// A list of words.
    Words,
    /// Named groups of cells, each with a clue.
    Cages,
    /// A list of pairs of neighbours.
    Edges,
    /// A list of paths from cell to cell.
    Paths,
    /// Beside each line, on those of [`Side::ALL`] that are true.
    Outside([bool; 4]),
    /// A list of numbers for each row and column.
    Runs,
    /// The side of a square board.
    Size,
    Number,
    /// A list of numbers.
    Numbers,
    /// The lengths of some ships.
    Fleet,
    /// A list of pairs of numbers.
    Pairs,
    Flag(char),
    /// A flag of a link that no key stands for.
    LinkFlag {
        letter: char,
        is_required: bool,
    },
}

impl Place {
    /// The sides that it has clues beside.
    pub fn sides(self) -> impl Iterator<Item = Side> {
        let has_clues = if let Self::Outside(sides) = self { sides } else { [false; 4] };
        Side::ALL.into_iter().zip(has_clues).filter_map(|(side, has_clues)| has_clues.then_some(side))
    }

    /// Whether its clues are a list, in which each names its cells.
    pub fn is_listed(self) -> bool {
        matches!(self, Self::Between | Self::Edges | Self::Paths)
    }
}

/// How the numbers and arrows of a [`Key`] are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Look {
    /// As they are.
    Plain,
    /// In a circle, which is empty for `?`.
    Circled,
    /// In a square, which is empty for `?`.
    Boxed,
    /// On a black cell.
    Black,
    /// On a grey cell; or with the sign `o` or `x`, on a white or a black one.
    Grey,
    /// In a circle, with a dot on the side that any arrow points to.
    Dotted,
    /// As letters: A for 1, B for 2.
    Lettered,
    /// For a path: with a bulb on its first cell.
    Thermometer,
    /// For a path: as an empty thermometer, which shading fills.
    Tube,
    /// For rooms and cages: each in a colour of its own.
    Coloured,
    /// A plain number is left to the layer that it is given to. Any other clue is drawn as it is.
    Given,
    /// Not at all: the rules give them to a layer, or [draw](crate::rules::Puzzle::draw) them.
    Unseen,
}

impl Key {
    /// `grid`: a number or `?` in some cells.
    pub const NUMBERS: Self = Self {
        name: "grid",
        about: "The clues, with `.` for none.",
        place: Place::Cells,
        forms: &["0"],
        least: 0,
        greatest: usize::MAX,
        look: Look::Plain,
        marks: &[("o", Mark::Pearl), ("x", Mark::Stone)],
        blocks: None,
        has_holes: false,
        is_by_name: false,
        is_optional: false,
        code: Code::NUMBERS,
    };
    /// `grid`: a number from 1 up or `?` in some cells.
    pub const SIZES: Self = Self::NUMBERS.between(1, usize::MAX);
    /// `grid`: numbers from 1 up, for a layer to [give](crate::rules::ValueLayer::give_clues). It may be left out.
    pub const GIVENS: Self = Self::SIZES.named("grid", "The givens.").look(Look::Given).optional();
    /// `grid`: a number up to 4 or `?` in some cells.
    pub const TO_FOUR: Self = Self::NUMBERS.between(0, 4).coded(Code::TO_FOUR);
    /// `grid`: a number up to 4 or `?` in some cells, and `#` for a block.
    pub const TO_FOUR_AND_BLOCKS: Self = Self::TO_FOUR.forms(&["0", "#"]).coded(Code::TO_NINE.naming(&[("7", "#")]));
    /// `grid`: a number or `?` with an arrow, such as `2>`, or `?` alone.
    pub const ARROWS: Self = Self::NUMBERS.forms(&["0>", "?"]).coded(Code::ARROWS);
    /// `grid`: `o` for a white circle and `x` for a black one.
    pub const CIRCLES: Self = Self::NUMBERS.forms(&["o", "x"]).coded(Code::CIRCLES);
    /// `grid`: `#` for a block, a cell that takes no part.
    pub const BLOCKS: Self = Self::NUMBERS.forms(&["#"]).coded(Code::MASK);
    /// `grid`: `#` for a block, and in some cells a capital from A to Z, which a layer of
    /// [letters](crate::rules::Puzzle::letters) is given.
    pub const LETTERS: Self =
        Self::NUMBERS.forms(&BLOCK_AND_CAPITALS).blocks_but(BLOCK_AND_CAPITALS.split_at(1).1).look(Look::Plain);
    /// `words`: the list that a layer of [letters](crate::rules::Puzzle::letters) spells from. The option `words` takes
    /// its place, and with neither it is the system's dictionary. No link holds it.
    pub const WORDS: Self =
        Self::NUMBERS.at(Place::Words).named("words", "The words, each perhaps with a score: \"otter;50\".").optional();
    /// `holes`: blocks, where `grid` holds something else. It may be left out.
    pub const HOLES: Self = Self::BLOCKS.named("holes", "The cells that take no part, as `#`.").optional();
    /// `grid`: a number up to 4 or `?` where grid lines meet, so it has a row and a column more than the board.
    pub const POINTS: Self = Self::TO_FOUR.at(Place::Points).named("grid", "The clues where grid lines meet.");
    /// `grid`: `o` and `x` for dots. Its rows and columns go by turns through the cells and between them.
    pub const DOTS: Self = Self::CIRCLES.at(Place::Halves).coded(Code::DOTS).named(
        "grid",
        "The dots. Rows and columns go by turns through the cells and between them, so a 3x3 board is drawn 5x5.",
    );
    /// `rooms`: a letter or word in every cell. Neighbours with the same one are in one room. It brings
    /// `borders` with it, for any that end within a room.
    pub const ROOMS: Self = Self::NUMBERS.at(Place::Rooms).named("rooms", "Neighbours that are alike are in one room.");
    /// `rooms`, where all the cells with one name are one room, even if they lie apart. No link holds it.
    pub const COLOURS: Self = Self { is_by_name: true, ..Self::ROOMS }
        .look(Look::Coloured)
        .named("rooms", "Each cell's colour, as a letter or a coloured square.");
    /// `grid`: a number or `?` anywhere in some rooms. It comes after [`ROOMS`](Self::ROOMS), and may be left out.
    pub const ROOM_NUMBERS: Self = Self::NUMBERS.at(Place::InRooms).named("grid", "A number in some of the rooms.");
    /// `borders`: a list of edges, each written as the cells beside it. It may be left out.
    pub const BORDERS: Self =
        Self::NUMBERS.at(Place::Borders).named("borders", "Given borders, such as \"r1c1-r1c2\".").optional();
    /// `signs`: a list of inequalities between neighbours, such as `r1c1 > r1c2`. A clue's cells are the greater and then
    /// the less. Its [`forms`](Self::forms) are the signs that it takes. `>` reads `<` too; any other must mean the same
    /// both ways round, since its cells come in reading order. No link holds it.
    pub const SIGNS: Self = Self::NUMBERS
        .at(Place::Between)
        .named("signs", "Inequalities between neighbours: \"r1c1 > r1c2\", \"r2c1 < r3c1\".")
        .forms(&[">"]);
    /// `cages`: a name in each cell of a cage. It brings `clues` with it, a table of each cage's
    /// [target](super::Clue::target). No link holds it.
    pub const CAGES: Self = Self::NUMBERS
        .at(Place::Cages)
        .named("cages", "Each cell's cage, named by a letter or a word, or `.` for none.")
        .forms(&["0+", "0-", "0x", "0/", "0"]);
    /// `top`, `bottom`, `left` and `right`: lists with a number or `"."` for each column or row.
    pub const ALL_SIDES: Self =
        Self::NUMBERS.at(Place::Outside([true; 4])).named("top", "The clues on this side, or \".\".");
    /// `top` and `left` alone.
    pub const TOP_AND_LEFT: Self = Self::ALL_SIDES.at(Place::Outside([true, false, true, false]));
    /// `size`: the number of cells a side, of a square board that need not be drawn.
    pub const SIZE: Self = Self::NUMBERS.at(Place::Size).named("size", "The number of cells a side.");
    /// `fleet`: the length of each ship, as a [list](crate::rules::Puzzle::list). Left out, it is the usual fleet that
    /// the clues of a side add up to: one of the longest ship, two of the next, and so on. It comes last in a link.
    pub const FLEET: Self = Self::SIZES.at(Place::Fleet).named(
        "fleet",
        "The length of each ship. It may be left out if there is one of the longest, two of the next, and so on.",
    );
    /// `rows` and `columns`: a list of numbers for each, as a nonogram has. It serves only in a
    /// [`Link`](crate::definition::Link).
    pub(crate) const RUNS: Self = Self::NUMBERS.at(Place::Runs).named("rows", "");

    /// A whole number that is part of the rules. A link has it in decimal, before a `/`.
    pub const fn number(name: &'static str, about: &'static str) -> Self {
        Self::SIZES.at(Place::Number).named(name, about)
    }

    /// A list of whole numbers. No link holds it.
    pub const fn number_list(name: &'static str, about: &'static str) -> Self {
        Self::NUMBERS.at(Place::Numbers).named(name, about)
    }

    /// A list of pairs of them, such as dominoes.
    pub const fn pair_list(name: &'static str, about: &'static str) -> Self {
        Self::NUMBERS.at(Place::Pairs).named(name, about)
    }

    /// A list of edges, each written as the cells beside it: `r1c1-r1c2`. Each is a clue with those two cells, and is
    /// drawn as the key's one [form](Self::forms): `o` or `x` for a dot, `|` for a bar, or any other sign. No link
    /// holds it.
    pub const fn edges(name: &'static str, about: &'static str) -> Self {
        Self::NUMBERS.at(Place::Edges).named(name, about).forms(&["o"])
    }

    /// A list of paths, each written as its corners or all its cells: `r1c1-r1c4-r2c5`. Each is a clue with those cells
    /// in order. No link holds it.
    pub const fn paths(name: &'static str, about: &'static str) -> Self {
        Self::NUMBERS.at(Place::Paths).named(name, about).forms(&["path"])
    }

    /// A switch that turns on a variant of the rules, and its letter among a link's flags.
    pub const fn flag(name: &'static str, letter: char, about: &'static str) -> Self {
        Self::NUMBERS.at(Place::Flag(letter)).named(name, about)
    }

    /// No key, but a flag that a link may have, and that changes only how it looks.
    pub const fn idle_flag(letter: char) -> Self {
        Self::NUMBERS.at(Place::LinkFlag { letter, is_required: false }).named("", "")
    }

    /// No key, but a flag without which a link is of an obsolete form.
    pub const fn required_flag(letter: char) -> Self {
        Self::NUMBERS.at(Place::LinkFlag { letter, is_required: true }).named("", "")
    }

    const fn at(self, place: Place) -> Self {
        Self { place, ..self }
    }

    /// Gives it another name, and a sentence of help.
    #[must_use]
    pub const fn named(self, name: &'static str, about: &'static str) -> Self {
        Self { name, about, ..self }
    }

    /// Sets the forms that a clue may take. In a form `0` stands for a number or `?`, and `>` for one of `^`, `v`, `<`
    /// and `>`; anything else stands for itself. So `"o0>"` reads `o12^`. A cell with `#` is a block.
    #[must_use]
    pub const fn forms(self, forms: &'static [&'static str]) -> Self {
        Self { forms, ..self }
    }

    /// Sets the least and the greatest number.
    #[must_use]
    pub const fn between(self, least: usize, greatest: usize) -> Self {
        Self { least, greatest, ..self }
    }

    /// Makes the cell of each clue a block: it is left out of [`Puzzle::grid`](crate::rules::Puzzle::grid), and is
    /// drawn black unless a [`look`](Self::look) is set afterwards.
    #[must_use]
    pub const fn blocks(self) -> Self {
        self.blocks_but(&[])
    }

    /// As [`blocks`](Self::blocks), but not for the clues with these signs.
    #[must_use]
    pub const fn blocks_but(self, signs: &'static [&'static str]) -> Self {
        Self { blocks: Some(signs), look: Look::Black, ..self }
    }

    /// Makes each `#` in its drawing a hole: a block that is cut out of the board, and not drawn black.
    #[must_use]
    pub const fn holes(self) -> Self {
        Self { has_holes: true, ..self }
    }

    /// Sets how the numbers and arrows are drawn.
    #[must_use]
    pub const fn look(self, look: Look) -> Self {
        Self { look, ..self }
    }

    /// Sets the shapes that signs are drawn as, in place of circles for `o` and `x`. Any other sign is drawn as text.
    #[must_use]
    pub const fn marks(self, marks: &'static [(&'static str, Mark)]) -> Self {
        Self { marks, ..self }
    }

    /// Lets it be left out, of a definition and of the end of a link.
    #[must_use]
    pub const fn optional(self) -> Self {
        Self { is_optional: true, ..self }
    }

    /// Sets how a link holds it.
    #[must_use]
    pub const fn coded(self, code: Code) -> Self {
        Self { code, ..self }
    }
}
