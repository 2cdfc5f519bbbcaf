//! Cells, lines and fillings in ordinary Rust, and ways to list them all. Nothing here uses the solver.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::{BitAnd, BitOr, Sub};
use std::rc::Rc;

/// A row and a column from 0, or a step.
pub type Spot = (i32, i32);
/// Rows and columns.
pub type Size = (i32, i32);

pub const UP: Spot = (-1, 0);
pub const RIGHT: Spot = (0, 1);
pub const DOWN: Spot = (1, 0);
pub const LEFT: Spot = (0, -1);
pub const SIDES: [Spot; 4] = [UP, RIGHT, DOWN, LEFT];

#[inline]
pub fn step(from: Spot, way: Spot) -> Spot {
    (from.0 + way.0, from.1 + way.1)
}

#[inline]
pub fn back(way: Spot) -> Spot {
    (-way.0, -way.1)
}

/// The spots after one in a direction, without end.
pub fn ray(from: Spot, way: Spot) -> impl Iterator<Item = Spot> {
    (1..).map(move |far| (from.0 + way.0 * far, from.1 + way.1 * far))
}

/// Some cells of a board of up to 8 by 8, which it yields in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Set(u64);

impl Set {
    pub const NONE: Self = Self(0);

    #[inline]
    pub fn of((row, column): Spot) -> Self {
        if row | column == (row | column) & 7 { Self(1 << (row * 8 + column)) } else { Self::NONE }
    }

    pub fn rectangle((top, left): Spot, (height, width): Size) -> Self {
        (top..top + height).flat_map(|row| (left..left + width).map(move |column| (row, column))).collect()
    }

    #[inline]
    pub fn has(self, spot: Spot) -> bool {
        self.meets(Self::of(spot))
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub fn holds(self, other: Self) -> bool {
        (other - self).is_empty()
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn first(self) -> Option<Spot> {
        let bit = self.0.trailing_zeros() as i32;
        (bit < 64).then_some((bit / 8, bit % 8))
    }

    /// Moved a step towards one of the four sides.
    #[inline]
    pub fn moved(self, way: Spot) -> Self {
        Self(match way {
            UP => self.0 >> 8,
            DOWN => self.0 << 8,
            LEFT => self.0 >> 1 & 0x7f7f_7f7f_7f7f_7f7f,
            _ => self.0 << 1 & 0xfefe_fefe_fefe_fefe,
        })
    }

    /// The cells that share a side with one of these.
    #[inline]
    pub fn beside(self) -> Self {
        self.moved(UP) | self.moved(DOWN) | self.moved(LEFT) | self.moved(RIGHT)
    }

    /// The cells that share a side or a corner with one of these.
    #[inline]
    pub fn touching(self) -> Self {
        let level = self.moved(LEFT) | self.moved(RIGHT);
        level | (level | self).moved(UP) | (level | self).moved(DOWN)
    }

    /// Those that can be reached from a cell, which must be one of them, by steps to the cells that are `near`.
    #[inline]
    pub fn reach(self, from: Spot, near: impl Fn(Self) -> Self) -> Self {
        let mut found = self & Self::of(from);
        while !found.holds(near(found) & self) {
            found = found | near(found) & self;
        }
        found
    }

    #[inline]
    pub fn group(self, from: Spot) -> Self {
        self.reach(from, Self::beside)
    }

    pub fn groups(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let group = self.group(self.first()?);
            self = self - group;
            Some(group)
        })
    }

    #[inline]
    pub fn is_connected(self) -> bool {
        self.first().is_none_or(|first| self.group(first) == self)
    }

    pub fn is_tree(self) -> bool {
        self.is_connected() && (self & self.moved(UP)).len() + (self & self.moved(LEFT)).len() + 1 == self.len()
    }

    #[inline]
    pub fn has_pool(self) -> bool {
        let pairs = self & self.moved(LEFT);
        pairs.meets(pairs.moved(UP))
    }

    /// How many of these come straight after a cell, up to the first gap.
    pub fn run(self, from: Spot, way: Spot) -> usize {
        ray(from, way).take_while(|&spot| self.has(spot)).count()
    }

    /// The top left corner and the size of the least rectangle round them.
    pub fn bounds(self) -> (Spot, Size) {
        let columns = self.0.to_le_bytes().into_iter().fold(0, |all, row| all | row);
        let (top, left) = (self.0.trailing_zeros() as i32 / 8, columns.trailing_zeros() as i32);
        ((top, left), (8 - self.0.leading_zeros() as i32 / 8 - top, 8 - columns.leading_zeros() as i32 - left))
    }

    pub fn size(self) -> Size {
        self.bounds().1
    }

    pub fn is_rectangle(self) -> bool {
        (self.size().0 * self.size().1) as usize == self.len()
    }

    pub fn is_square(self) -> bool {
        self.is_rectangle() && self.size().0 == self.size().1
    }

    /// Their centre, in half cells.
    pub fn centre(self) -> Spot {
        let ((top, left), (height, width)) = self.bounds();
        (2 * top + height - 1, 2 * left + width - 1)
    }

    /// After a half turn about a spot that is given in half cells.
    pub fn turned(self, about: Spot) -> Self {
        self.into_iter().map(|spot| step(about, back(spot))).collect()
    }

    /// Moved to the top left.
    pub fn shape(self) -> Self {
        let (top, left) = self.bounds().0;
        Self(self.0 >> (top * 8 + left))
    }

    /// What all its turns and mirror images have in common.
    pub fn free_shape(self) -> Self {
        let image = |number: i32| {
            let flip = |bit: i32, at: i32| if number & bit == 0 { at } else { 7 - at };
            let spots = self.into_iter().map(|(row, column)| if number < 4 { (row, column) } else { (column, row) });
            spots.map(|(row, column)| (flip(1, row), flip(2, column))).collect::<Self>().shape()
        };
        (0..8).map(image).min().unwrap()
    }

    pub fn subsets(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), move |last| Some(Self(last.0.checked_sub(1)? & self.0)))
    }
}

impl BitAnd for Set {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Set {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Set {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl FromIterator<Spot> for Set {
    fn from_iter<I: IntoIterator<Item = Spot>>(spots: I) -> Self {
        spots.into_iter().fold(Self::NONE, |set, spot| set | Self::of(spot))
    }
}

pub struct Spots(Set);

impl Iterator for Spots {
    type Item = Spot;

    #[inline]
    fn next(&mut self) -> Option<Spot> {
        self.0.first().inspect(|&first| self.0 = self.0 - Set::of(first))
    }
}

impl IntoIterator for Set {
    type Item = Spot;
    type IntoIter = Spots;

    #[inline]
    fn into_iter(self) -> Spots {
        Spots(self)
    }
}

pub fn union(sets: impl IntoIterator<Item = Set>) -> Set {
    sets.into_iter().fold(Set::NONE, Set::bitor)
}

/// Whether every two of the sets that are neighbours differ in something.
pub fn neighbours_differ<T: PartialEq>(sets: &[Set], what: impl Fn(Set) -> T) -> bool {
    let earlier = |at: usize| sets[..at].iter().filter(move |other| other.beside().meets(sets[at]));
    (0..sets.len()).all(|at| earlier(at).all(|&other| what(other) != what(sets[at])))
}

/// Steps between neighbours, each kept at its left or upper cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lines {
    right: Set,
    down: Set,
}

impl Lines {
    /// The steps between the neighbours among some cells that pass a test.
    pub fn between(cells: Set, test: impl Fn(Spot, Spot) -> bool) -> Self {
        let along = |way| (cells & cells.moved(back(way))).into_iter().filter(|&it| test(it, step(it, way))).collect();
        Self { right: along(RIGHT), down: along(DOWN) }
    }

    /// A step to the right, or down, from each of some cells.
    pub fn along(cells: Set, way: Spot) -> Self {
        if way == RIGHT { Self { right: cells, down: Set::NONE } } else { Self { right: Set::NONE, down: cells } }
    }

    pub fn and(self, other: Self) -> Self {
        Self { right: self.right | other.right, down: self.down | other.down }
    }

    /// The cells from which a line goes this way.
    #[inline]
    pub fn going(self, way: Spot) -> Set {
        match way {
            RIGHT => self.right,
            DOWN => self.down,
            LEFT => self.right.moved(RIGHT),
            _ => self.down.moved(DOWN),
        }
    }

    pub fn ways(self, from: Spot) -> impl Iterator<Item = Spot> {
        SIDES.into_iter().filter(move |&way| self.going(way).has(from))
    }

    pub fn steps(self) -> impl Iterator<Item = (Spot, Spot)> {
        [RIGHT, DOWN].into_iter().flat_map(move |way| self.going(way).into_iter().map(move |it| (it, step(it, way))))
    }

    #[inline]
    pub fn level(self) -> Set {
        self.going(LEFT) | self.right
    }

    #[inline]
    pub fn upright(self) -> Set {
        self.going(UP) | self.down
    }

    #[inline]
    pub fn cells(self) -> Set {
        self.level() | self.upright()
    }

    /// The cells in which a line turns. A crossing is no turn.
    pub fn turns(self) -> Set {
        (self.level() & self.upright()) - (self.going(LEFT) & self.right)
    }

    /// How many steps the line takes straight on from a cell.
    pub fn arm(self, from: Spot, way: Spot) -> usize {
        self.going(back(way)).run(from, way)
    }

    /// The cells that lines join to one.
    pub fn joined(self, from: Spot) -> Set {
        let near = |cells: Set| union(SIDES.map(|way| (cells & self.going(way)).moved(way)));
        self.cells().reach(from, near)
    }

    pub fn is_connected(self) -> bool {
        self.cells().first().is_none_or(|first| self.joined(first) == self.cells())
    }

    /// Each cell that a line comes to as it leaves `from`, and the way that it came. It goes straight over crossings,
    /// and stops at a loose end or on closing.
    pub fn follow(self, from: Spot, first_way: Spot) -> impl Iterator<Item = (Spot, Spot)> {
        std::iter::successors(Some((step(from, first_way), first_way)), move |&(at, came)| {
            let way = if self.going(came).has(at) { came } else { self.ways(at).find(|&way| way != back(came))? };
            ((at, way) != (from, first_way)).then_some((step(at, way), way))
        })
    }

    /// Whether a loop goes round a cell that is not on it.
    pub fn encloses(self, (row, column): Spot) -> bool {
        (0..column).filter(|&left| self.down.has((row, left))).count() % 2 == 1
    }
}

/// Every set of lines among some cells in which each has a number of lines that is allowed.
pub fn line_sets(cells: Set, allows: &dyn Fn(Spot, usize) -> bool) -> Vec<Lines> {
    cells.into_iter().fold(vec![Lines::default()], |so_far, at| {
        let choices = |way| if cells.has(step(at, way)) { vec![Set::NONE, Set::of(at)] } else { vec![Set::NONE] };
        let (rights, downs, mut longer) = (choices(RIGHT), choices(DOWN), Vec::new());
        for lines in so_far {
            let before = usize::from(lines.going(UP).has(at)) + usize::from(lines.going(LEFT).has(at));
            for &right in &rights {
                for &down in downs.iter().filter(|down| allows(at, before + right.len() + down.len())) {
                    longer.push(Lines { right: lines.right | right, down: lines.down | down });
                }
            }
        }
        longer
    })
}

type Lists<T> = RefCell<HashMap<Set, Rc<[T]>>>;

/// Every single loop among some cells, and the empty one.
pub fn loops(cells: Set) -> Rc<[Lines]> {
    thread_local!(static KNOWN: Lists<Lines> = Lists::default());
    let list = || line_sets(cells, &|_, lines| lines == 0 || lines == 2).into_iter().filter(|it| it.is_connected());
    KNOWN.with_borrow_mut(|known| known.entry(cells).or_insert_with(|| list().collect()).clone())
}

/// Every connected set of one or more of some cells.
pub fn pieces(cells: Set) -> Rc<[Set]> {
    thread_local!(static KNOWN: Lists<Set> = Lists::default());
    let list = || cells.subsets().filter(|it| !it.is_empty() && it.is_connected());
    KNOWN.with_borrow_mut(|known| known.entry(cells).or_insert_with(|| list().collect()).clone())
}

/// Every way to divide some cells into these pieces.
pub fn partitions(cells: Set, pieces: &[Set]) -> Vec<Vec<Set>> {
    let Some(first) = cells.first() else { return vec![Vec::new()] };
    let (here, later): (Vec<Set>, Vec<Set>) =
        pieces.iter().filter(|&&it| cells.holds(it)).partition(|it| it.has(first));
    let mut found = Vec::new();
    for piece in here {
        for mut rest in partitions(cells - piece, &later) {
            rest.push(piece);
            found.push(rest);
        }
    }
    found
}

/// A number in some cells.
#[derive(Clone, Copy)]
pub struct Filling([Set; 13]);

impl Filling {
    pub const EMPTY: Self = Self([Set::NONE; 13]);

    #[inline]
    pub fn holding(&self, number: usize) -> Set {
        self.0[number]
    }

    /// The number in a cell, or 0.
    pub fn at(&self, spot: Spot) -> usize {
        self.0.iter().position(|cells| cells.has(spot)).unwrap_or(0)
    }

    pub fn with(mut self, cells: Set, number: usize) -> Self {
        self.0[number] = self.0[number] | cells;
        self
    }
}

/// Every way to fill some cells with the numbers up to `most`, in reading order, so that each fits those before it.
pub fn fillings(cells: Set, most: usize, fits: &dyn Fn(&Filling, Spot, usize) -> bool) -> Vec<Filling> {
    cells.into_iter().fold(vec![Filling::EMPTY], |so_far, at| {
        let mut longer = Vec::new();
        for filling in &so_far {
            longer.extend((0..=most).filter(|&it| fits(filling, at, it)).map(|it| filling.with(Set::of(at), it)));
        }
        longer
    })
}
