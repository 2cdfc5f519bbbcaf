//! The types of formulas. They tell what is known from what depends on the solution.

use std::fmt;

/// A sort of thing, in so many levels of list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Type {
    pub sort: Sort,
    pub depth: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sort {
    Truth,
    Int,
    Text,
    Cell,
    Step,
    Clue,
    /// A text that names one.
    Mark,
    Colour,
    Condition,
    Quantity,
    /// What a layer of symbols has in a cell.
    Symbol,
    Area,
    Group,
    /// Every region, or every group of an area, for a `for` to go through.
    Groups,
    Lines,
    Bridges,
    Walls,
    Numbers,
    Symbols,
    Flow,
    Pieces,
    /// Pieces that have been given kinds.
    Kinds,
    /// As a word's result: it acts where it stands, and its value is `True`.
    Requirement,
    Drawing,
    /// In a word's signature: any one type.
    Item,
    /// The items of `[]`.
    Nothing,
}

impl Sort {
    pub const fn one(self) -> Type {
        Type { sort: self, depth: 0 }
    }

    /// Whether it is a special case of another sort.
    fn widens_to(self, other: Self) -> bool {
        use Sort::*;
        self == other
            || matches!(
                (self, other),
                (Truth, Int | Condition)
                    | (Truth | Int | Condition, Quantity)
                    | (Clue, Cell)
                    | (Group, Area)
                    | (Kinds, Pieces)
                    | (Symbols, Numbers)
                    | (Text, Mark | Colour)
            )
    }

    /// What one is called, and what several are.
    fn names(self) -> [&'static str; 2] {
        match self {
            Self::Truth => ["a known condition", "known conditions"],
            Self::Int => ["a number", "numbers"],
            Self::Text => ["a text", "texts"],
            Self::Cell => ["a cell", "cells"],
            Self::Step => ["a step", "steps"],
            Self::Clue => ["a clue", "clues"],
            Self::Mark => ["the name of a mark", "names of marks"],
            Self::Colour => ["the name of a colour", "names of colours"],
            Self::Condition => ["a condition", "conditions"],
            Self::Quantity => ["an unknown number", "unknown numbers"],
            Self::Symbol => ["an unknown symbol", "unknown symbols"],
            Self::Area => ["an area", "areas"],
            Self::Group => ["a group", "groups"],
            Self::Groups => ["groups for a `for`", "groups for a `for`"],
            Self::Lines => ["a layer of lines", "layers of lines"],
            Self::Bridges => ["a layer of bridges", "layers of bridges"],
            Self::Walls => ["a layer of walls", "layers of walls"],
            Self::Numbers => ["a layer of numbers", "layers of numbers"],
            Self::Symbols => ["a layer of symbols", "layers of symbols"],
            Self::Flow => ["a flow", "flows"],
            Self::Pieces => ["a set of pieces", "sets of pieces"],
            Self::Kinds => ["a set of pieces with kinds", "sets of pieces with kinds"],
            Self::Requirement => ["a requirement", "requirements"],
            Self::Drawing => ["a drawing", "drawings"],
            Self::Item => ["an item", "items"],
            Self::Nothing => ["nothing", "nothing"],
        }
    }
}

impl Type {
    pub const fn list(self) -> Self {
        Self { depth: self.depth.saturating_add(1), ..self }
    }

    /// The type of its items, if it is a list.
    pub fn item(self) -> Option<Self> {
        match self.depth.checked_sub(1) {
            Some(depth) => Some(Self { depth, ..self }),
            None => (self.sort == Sort::Nothing).then_some(self),
        }
    }

    pub fn widens_to(self, other: Self) -> bool {
        if self.sort == Sort::Nothing {
            return self.depth <= other.depth;
        }
        self.depth == other.depth && self.sort.widens_to(other.sort)
    }

    /// Whether a single thing of a sort could stand for it.
    pub fn is(self, sort: Sort) -> bool {
        self.widens_to(sort.one())
    }

    /// Whether it can be passed to a word that wants another type. A list of cells then serves as an area.
    pub fn serves_as(self, wanted: Self) -> bool {
        if wanted.sort == Sort::Item {
            return self.depth >= wanted.depth;
        }
        self.widens_to(wanted) || (wanted == Sort::Area.one() && self.widens_to(Sort::Cell.one().list()))
    }

    /// The narrowest type that takes in both.
    pub fn join(self, other: Self) -> Option<Self> {
        let quantities = Self { sort: Sort::Quantity, ..self };
        [self, other, quantities].into_iter().find(|&wider| self.widens_to(wider) && other.widens_to(wider))
    }

    /// Whether it is the same in every solution.
    pub fn is_known(self) -> bool {
        use Sort::*;
        matches!(self.sort, Truth | Int | Text | Cell | Step | Clue | Nothing)
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [one, several] = self.sort.names();
        match self.depth {
            0 => f.write_str(one),
            1 if self.sort == Sort::Item => f.write_str("a list"),
            depth => write!(f, "a list of {}{several}", "lists of ".repeat(usize::from(depth) - 1)),
        }
    }
}
