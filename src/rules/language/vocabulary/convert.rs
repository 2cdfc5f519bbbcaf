//! The Rust types that words take and give, each with its type in the language.

use std::marker::PhantomData;
use std::ops::Deref;
use std::rc::Rc;

use smallvec::SmallVec;

use crate::Error;
use crate::clues::Clue;
use crate::engine::Cell;
use crate::grid::Step;
use crate::picture::{Colour, Mark, Picture};
use crate::read::choose;
use crate::rules::language::LONGEST_TEXT;
use crate::rules::language::list::{Items, List};
use crate::rules::language::number::Number;
use crate::rules::language::scope::{Cause, Scope, Stop, Worked};
use crate::rules::language::types::{Sort, Type};
use crate::rules::language::value::{Groups, Layer, Text, Value};
use crate::rules::{Area, Bridge, Condition, Flow, Group, LineLayer, Pieces, Quantity, Requirement, WallLayer};

/// No count or size is greater, so that no word overflows on one.
const GREATEST_COUNT: i64 = 1 << 30;

pub(super) trait HasType {
    const TYPE: Type;
}

pub(super) trait Argument<'p>: HasType + Sized {
    fn take(value: &Value<'p>, scope: &mut Scope<'p>) -> Worked<'p, Self>;
}

pub(super) trait Returned<'p>: HasType {
    fn give(self, scope: &mut Scope<'p>) -> Worked<'p, Value<'p>>;
}

/// A cell of the grid: no block, and nothing beyond the rim.
pub(super) struct InGrid(pub Cell);
/// A list of cells, most of which are short.
pub(super) type Cells = SmallVec<[Cell; 16]>;
/// Those of a list that are in the grid.
pub(super) struct AllInGrid(Cells);
/// A layer of symbols.
pub(super) struct Symbols<'p>(pub Rc<Layer<'p>>);
pub(super) struct Symbol<'p>(pub Number<'p>);
/// Pieces that have been given kinds.
pub(super) struct Kinds<'p>(pub Rc<Pieces<'p>>);
/// A list that has been made, of items of a known type.
pub(super) struct ListOf<'p, T>(pub List<'p>, PhantomData<T>);
/// A list of lists of cells.
pub(super) type Lists<'p> = ListOf<'p, Vec<Cell>>;
pub(super) struct Drawing(Box<dyn Fn(&mut Picture) + Send + Sync>);

/// Implements [`HasType`], and [`Argument`] and [`Returned`] where it is told how.
macro_rules! conversions {
    ($value:ident, $scope:ident; $($type:ty = $of:expr $(, takes $take:block)? $(, gives $give:block)?;)*) => {$(
        #[allow(clippy::extra_unused_lifetimes, clippy::needless_lifetimes)]
        impl<'p> HasType for $type {
            const TYPE: Type = $of;
        }

        $(impl<'p> Argument<'p> for $type {
            #[inline]
            #[allow(unused_variables)]
            fn take($value: &Value<'p>, $scope: &mut Scope<'p>) -> Worked<'p, Self> {
                $take
            }
        })?

        $(impl<'p> Returned<'p> for $type {
            #[inline]
            #[allow(unused_variables)]
            fn give(self, $scope: &mut Scope<'p>) -> Worked<'p, Value<'p>> {
                let $value = self;
                Ok($give)
            }
        })?
    )*};
}

/// What one variant of a value holds.
macro_rules! held {
    ($value:ident as $variant:ident) => {
        if let Value::$variant(held) = $value { Ok(Clone::clone(held)) } else { Err($value.misfit()) }
    };
}

conversions! { it, scope;
    bool = Sort::Truth.one(), gives { it.into() };
    i64 = Sort::Int.one(), takes { it.clone().int() }, gives { it.into() };
    usize = Sort::Int.one(), takes { count(it.clone().int()?) }, gives { i64::try_from(it).unwrap_or(i64::MAX).into() };
    Text<'p> = Sort::Text.one(), takes { held!(it as Text) }, gives { Value::Text(it) };
    &'p str = Sort::Text.one(), gives { Value::Text(Text::Written(it)) };
    String = Sort::Text.one(), takes { Ok(Text::take(it, scope)?.to_string()) }, gives { made_text(it, scope)? };
    Cell = Sort::Cell.one(), takes { it.cell() }, gives { Value::Cell(it) };
    InGrid = Sort::Cell.one(), takes { in_grid(it.cell()?, scope) };
    Cells = Sort::Cell.one().list(), takes { cells(it, scope) }, gives { Value::List(List::of_cells(&it, scope)?) };
    AllInGrid = Sort::Cell.one().list(), takes { all_in_grid(it, scope) };
    Step = Sort::Step.one(), takes { held!(it as Step) }, gives { Value::Step(it) };
    &'p Clue = Sort::Clue.one(), takes { held!(it as Clue) }, gives { Value::Clue(it) };
    Option<Mark> = Sort::Mark.one(), takes { Ok(mark(&Text::take(it, scope)?)?) };
    Colour = Sort::Colour.one(), takes { Ok(choose("colour", &Text::take(it, scope)?, &Colour::NAMED)?) };
    Condition<'p> = Sort::Condition.one(), takes { it.condition() }, gives { Value::Condition(it) };
    Number<'p> = Sort::Quantity.one(), takes { it.clone().number() }, gives { Value::Number(it) };
    Quantity<'p> = Sort::Quantity.one(), gives { Value::Number(Number::Counted(it)) };
    Symbol<'p> = Sort::Symbol.one(), gives { Value::Number(it.0) };
    Area<'p> = Sort::Area.one(), takes { it.area(scope) }, gives { Value::Area(it) };
    Group<'p> = Sort::Group.one(), takes { held!(it as Group).map(|group| *group) }, gives { Value::Group(it.into()) };
    Groups<'p> = Sort::Groups.one(), gives { Value::Groups(it.into()) };
    LineLayer<'p> = Sort::Lines.one(), takes { held!(it as Lines) }, gives { Value::Lines(it) };
    Rc<[Bridge<'p>]> = Sort::Bridges.one(), takes { held!(it as Bridges) }, gives { Value::Bridges(it) };
    WallLayer<'p> = Sort::Walls.one(), takes { held!(it as Walls) }, gives { Value::Walls(it) };
    Rc<Layer<'p>> = Sort::Numbers.one(), takes { held!(it as Layer) }, gives { Value::Layer(it) };
    Symbols<'p> = Sort::Symbols.one(), takes { held!(it as Layer).map(Symbols) }, gives { Value::Layer(it.0) };
    Flow<'p> = Sort::Flow.one(), takes { held!(it as Flow) }, gives { Value::Flow(it) };
    Rc<Pieces<'p>> = Sort::Pieces.one(), takes { held!(it as Pieces) }, gives { Value::Pieces(it) };
    Kinds<'p> = Sort::Kinds.one(), takes { held!(it as Pieces).map(Kinds) }, gives { Value::Pieces(it.0) };
    Value<'p> = Sort::Item.one(), takes { Ok(it.clone()) }, gives { it };
    List<'p> = Sort::Item.one().list(), takes { held!(it as List) }, gives { Value::List(it) };
    Requirement<'_> = Sort::Requirement.one(), gives { require(it, scope)? };
    Drawing = Sort::Drawing.one(), gives { draw(it, scope)? };
}

impl<T: HasType> HasType for Vec<T> {
    const TYPE: Type = T::TYPE.list();
}

impl<'p, T: Argument<'p>> Argument<'p> for Vec<T> {
    fn take(value: &Value<'p>, scope: &mut Scope<'p>) -> Worked<'p, Self> {
        let list = List::take(value, scope)?;
        scope.take_steps(list.len())?;
        list.iter().map(|item| T::take(&item, scope)).collect()
    }
}

impl<'p> Returned<'p> for Vec<Cell> {
    fn give(self, scope: &mut Scope<'p>) -> Worked<'p, Value<'p>> {
        List::of_cells(&self, scope).map(Value::List)
    }
}

impl<T: HasType> HasType for ListOf<'_, T> {
    const TYPE: Type = T::TYPE.list();
}

impl<'p, T: HasType> Argument<'p> for ListOf<'p, T> {
    fn take(value: &Value<'p>, scope: &mut Scope<'p>) -> Worked<'p, Self> {
        Ok(Self(List::take(value, scope)?, PhantomData))
    }
}

impl<'p, T: HasType> Returned<'p> for ListOf<'p, T> {
    fn give(self, _: &mut Scope<'p>) -> Worked<'p, Value<'p>> {
        Ok(Value::List(self.0))
    }
}

impl<'p, T: Returned<'p>> ListOf<'p, T> {
    /// The items are counted as they come, so there may be any number.
    pub fn new(items: impl IntoIterator<Item = T>, scope: &mut Scope<'p>) -> Worked<'p, Self> {
        Self::of_each(&mut items.into_iter(), scope)
    }

    fn of_each(each: &mut dyn Iterator<Item = T>, scope: &mut Scope<'p>) -> Worked<'p, Self> {
        let mut items = Items::new(scope);
        for item in each {
            scope.take_steps(1)?;
            items.push(item.give(scope)?)?;
        }
        Ok(Self(items.finish()?, PhantomData))
    }
}

impl<'p> ListOf<'p, Vec<Cell>> {
    pub fn groups(groups: impl IntoIterator<Item = impl AsRef<[Cell]>>, scope: &mut Scope<'p>) -> Worked<'p, Self> {
        Ok(Self(List::of_groups(groups, scope)?, PhantomData))
    }
}

impl<'p> ListOf<'p, i64> {
    /// All of a clue's numbers, each `?` among them included.
    pub fn numbers_of(clue: &'p Clue, scope: &mut Scope<'p>) -> Worked<'p, Self> {
        let value = |number: Option<usize>| number.map_or(Value::NoNumber(clue), |number| (number as i64).into());
        Ok(Self(List::of(clue.numbers().map(value), scope)?, PhantomData))
    }
}

impl Deref for AllInGrid {
    type Target = [Cell];

    fn deref(&self) -> &[Cell] {
        &self.0
    }
}

impl Drawing {
    pub fn new(draw: impl Fn(&mut Picture) -> &mut Picture + Send + Sync + 'static) -> Self {
        Self(Box::new(move |picture| _ = draw(picture)))
    }
}

fn count<'p>(number: i64) -> Worked<'p, usize> {
    match number {
        0..=GREATEST_COUNT => Ok(number as usize),
        ..0 => Err(Stop::input(format!("this is given {number}, and needs a number from 0 up"))),
        _ => Err(Stop::too_large()),
    }
}

fn made_text<'p>(text: String, scope: &mut Scope<'p>) -> Worked<'p, Value<'p>> {
    if text.len() > LONGEST_TEXT {
        return Err(Error::limit(format!("a text has at most {LONGEST_TEXT} bytes")).into());
    }
    scope.take_steps(text.len())?;
    Ok(Value::Text(Text::Made(text.into())))
}

fn in_grid<'p>(cell: Cell, scope: &Scope<'p>) -> Worked<'p, InGrid> {
    let frame = scope.puzzle.frame();
    if scope.puzzle.grid().contains(cell) {
        Ok(InGrid(cell))
    } else if frame.contains(cell) {
        Err(Stop::input(format!("this is given {}, which is a block", frame.name(cell))))
    } else {
        Err(Stop::input("this is given a cell beyond the rim; ask first whether it is `on_board`"))
    }
}

#[inline]
fn cells<'p>(value: &Value<'p>, scope: &mut Scope<'p>) -> Worked<'p, Cells> {
    let Value::List(list) = value else { return Err(value.misfit()) };
    scope.take_steps(list.len())?;
    match list.as_cells() {
        Some(cells) => Ok(Cells::from_slice(cells)),
        None => list.iter().map(|item| item.cell()).collect(),
    }
}

fn all_in_grid<'p>(list: &Value<'p>, scope: &mut Scope<'p>) -> Worked<'p, AllInGrid> {
    let mut cells = cells(list, scope)?;
    cells.retain(|cell| scope.puzzle.grid().contains(*cell));
    Ok(AllInGrid(cells))
}

/// The empty name stands for none.
fn mark(name: &str) -> Result<Option<Mark>, Error> {
    if name.is_empty() { Ok(None) } else { choose("mark", name, &Mark::NAMED).map(Some) }
}

/// Fails if a text is to name a mark or a colour, and names none.
pub(in crate::rules::language) fn check_name(sort: Sort, name: &str) -> Result<(), Error> {
    match sort {
        Sort::Mark => mark(name).map(drop),
        Sort::Colour => choose("colour", name, &Colour::NAMED).map(drop),
        _ => Ok(()),
    }
}

fn require<'p>(requirement: Requirement<'_>, scope: &Scope<'p>) -> Worked<'p, Value<'p>> {
    requirement.add_to(scope.puzzle);
    if scope.puzzle.has_failed() { Err(Cause::Failed.into()) } else { Ok(true.into()) }
}

fn draw<'p>(Drawing(draw): Drawing, scope: &mut Scope<'p>) -> Worked<'p, Value<'p>> {
    /// A drawing costs this many steps, which bounds the memory that they take.
    const STEPS: usize = 64;
    scope.take_steps(STEPS)?;
    match scope.shown_if.known() {
        Some(true) => scope.puzzle.draw(draw),
        Some(false) => {}
        None => scope.puzzle.draw_if(scope.shown_if, draw),
    }
    Ok(true.into())
}
