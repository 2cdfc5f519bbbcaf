//! What a formula comes to.
//!
//! A value may be narrower than its formula's type: a number may turn out to be known, and a cell to be a clue. So it is
//! read by the methods here, which widen it.

use std::ops::Deref;
use std::rc::Rc;

use super::list::List;
use super::number::Number;
use super::scope::{Cause, Scope, Stop, Worked};
use crate::clues::Clue;
use crate::engine::Cell;
use crate::grid::Step;
use crate::read::unknown;
use crate::rules::{Area, Bridge, Condition, Flow, Group, LineLayer, Pieces, Quantity, ValueLayer, WallLayer};

/// Any cell beyond the rim. No step leads back from it.
pub(super) const OFF_BOARD: Cell = Cell::new(1 << 30);

#[derive(Clone)]
pub(super) enum Value<'p> {
    Condition(Condition<'p>),
    Number(Number<'p>),
    Text(Text<'p>),
    Cell(Cell),
    Step(Step),
    Clue(&'p Clue),
    List(List<'p>),
    Area(Area<'p>),
    Group(Rc<Group<'p>>),
    Groups(Rc<Groups<'p>>),
    Lines(LineLayer<'p>),
    Bridges(Rc<[Bridge<'p>]>),
    Walls(WallLayer<'p>),
    Layer(Rc<Layer<'p>>),
    Flow(Flow<'p>),
    Pieces(Rc<Pieces<'p>>),
    /// What needed a number that a clue lacks. It can be named or listed, so that only what uses it is left out.
    NoNumber(&'p Clue),
}

#[derive(Clone)]
pub(super) enum Text<'p> {
    Written(&'p str),
    Made(Rc<str>),
}

impl Deref for Text<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        match self {
            Self::Written(text) => text,
            Self::Made(text) => text,
        }
    }
}

/// Every region or group, with the most cells that each may have.
pub(super) enum Groups<'p> {
    Regions(WallLayer<'p>, usize),
    OfArea(Area<'p>, usize),
}

/// A layer of numbers or of symbols.
pub(super) struct Layer<'p> {
    pub values: ValueLayer<'p>,
    /// Its values, from the least up.
    pub numbers: Vec<usize>,
    /// In a layer of symbols, the text of each of those.
    pub symbols: Vec<String>,
    /// Whether a rule for the whole board has said that no line of it has a value twice.
    pub is_latin: std::cell::Cell<bool>,
}

impl<'p> Layer<'p> {
    pub fn new(values: ValueLayer<'p>, symbols: Vec<String>) -> Rc<Self> {
        Rc::new(Self { values, numbers: values.values().collect(), symbols, is_latin: false.into() })
    }

    /// Whether two cells are known to differ.
    pub fn keeps_apart(&self, a: Cell, b: Cell) -> bool {
        let step = self.values.puzzle.frame().offset(a, b);
        self.is_latin.get() && (step.down() == 0) != (step.right() == 0)
    }

    pub fn value_of(&self, symbol: &str) -> Worked<'p, usize> {
        let place = self.symbols.iter().position(|own| own == symbol);
        let place = place.ok_or_else(|| unknown("symbol", symbol, self.symbols.iter().map(String::as_str)))?;
        Ok(self.numbers[place])
    }
}

impl From<bool> for Value<'_> {
    fn from(truth: bool) -> Self {
        Self::Condition(truth.into())
    }
}

impl From<i64> for Value<'_> {
    fn from(number: i64) -> Self {
        Self::Number(Number::Known(number))
    }
}

impl<'p> Value<'p> {
    /// Why it cannot be read as what is wanted.
    #[cold]
    pub fn misfit(&self) -> Stop<'p> {
        if let Self::NoNumber(clue) = self { Cause::NoNumber(clue).into() } else { Stop::mistyped() }
    }

    #[inline]
    pub fn condition(&self) -> Worked<'p, Condition<'p>> {
        if let Self::Condition(condition) = self { Ok(*condition) } else { Err(self.misfit()) }
    }

    /// A condition is 1 or 0.
    #[inline]
    pub fn number(self) -> Worked<'p, Number<'p>> {
        match self {
            Self::Number(number) => Ok(number),
            Self::Condition(condition) => Ok(match condition.known() {
                Some(truth) => Number::Known(truth.into()),
                None => Number::Counted(Quantity::from(condition)),
            }),
            _ => Err(self.misfit()),
        }
    }

    #[inline]
    pub fn int(self) -> Worked<'p, i64> {
        if let Number::Known(number) = self.number()? { Ok(number) } else { Err(Stop::mistyped()) }
    }

    #[inline]
    pub fn cell(&self) -> Worked<'p, Cell> {
        match self {
            Self::Cell(cell) => Ok(*cell),
            Self::Clue(clue) => Ok(clue.cell()),
            _ => Err(self.misfit()),
        }
    }

    #[inline]
    pub fn list(self) -> Worked<'p, List<'p>> {
        if let Self::List(list) = self { Ok(list) } else { Err(self.misfit()) }
    }

    pub fn area(&self, scope: &mut Scope<'p>) -> Worked<'p, Area<'p>> {
        match self {
            Self::Area(area) => Ok(*area),
            Self::Group(group) => Ok(group.area()),
            Self::List(cells) => {
                scope.take_steps(cells.len() + scope.puzzle.frame().area())?;
                let mut is_listed = vec![false; scope.puzzle.frame().area()];
                for cell in cells.iter() {
                    if let Some(is_listed) = is_listed.get_mut(cell.cell()?.index()) {
                        *is_listed = true;
                    }
                }
                Ok(scope.puzzle.area(|cell| is_listed[cell.index()]))
            }
            _ => Err(self.misfit()),
        }
    }
}
