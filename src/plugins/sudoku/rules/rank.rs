//! Full rank: the rows and columns, each read both ways as a number, are put in order.
//!
//! On a Latin square one line from each side starts with each digit. So a rank gives its line's first digit, and how many
//! of the three others that start so are smaller.

use std::collections::HashSet;

use smallvec::SmallVec;

use super::Builder;
use super::outside::Margin;
use crate::Error;
use crate::definition::Registry;
use crate::engine::{Cell, Conflict, Constraint, Setup, Values, View, from_fn};
use crate::grid::Side;

pub(super) fn register(registry: Registry) -> Registry {
    registry.with_rule::<FullRank>().with_rule::<NoTies>()
}

/// The lines from each side.
type Sides = [Vec<Vec<Cell>>; 4];

fn sides(sudoku: &Builder) -> Result<Sides, Error> {
    let grid = sudoku.grid();
    let size = sudoku.digits().len();
    if !sudoku.houses.frame.is_latin || (grid.height(), grid.width()) != (size, size) {
        return Err(Error::input("ranks need a square in which each row and column holds every digit").at_key("type"));
    }
    Ok(Side::ALL.map(|side| (0..size).map(|index| grid.line_from(side, index)).collect()))
}

rule! {
    /// Of all the rows and columns, each read both ways as a number, this one has `rank` less 1 below it.
    FullRank = "full-rank" {
        side: Margin,
        /// The number of the row or column.
        index: usize,
        rank: u32,
        /// Whether another line may read the same. By default none may.
        #[serde(default)]
        ties: bool,
    }
}

impl FullRank {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let sides = sides(sudoku)?;
        let text = "Read every row and column both ways as a number. A clue outside is the place, from the \
                    smallest, of the number that starts beside it.";
        sudoku.explain("full rank", text);
        let (label, line) = sudoku.outside("rank", self.side, self.index, self.rank)?;
        let digit = self.rank.checked_sub(1).and_then(|below| sudoku.digits().iter().nth(below as usize / 4));
        let most = 4 * sudoku.digits().len();
        let digit = digit.ok_or_else(|| Error::input(format!("a rank is from 1 to {most}")).at_key("rank"))?;
        sudoku.general.spend(most * most / 4)?;
        // Only the clue's own side goes, though on a grid of one cell all four have the same line.
        let mut rivals = Vec::from(sides);
        if let Some(own) = rivals.iter().position(|lines| lines.contains(&line)) {
            rivals.remove(own);
        }
        sudoku.clue(label, [Rank { line, digit, smaller: (self.rank as usize - 1) % 4, rivals, ties: self.ties }]);
        Ok(())
    }
}

rule! {
    /// No row or column reads the same as another, either way.
    NoTies = "no-rank-ties" {}
}

impl NoTies {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let sides = sides(sudoku)?;
        let differ = from_fn(sudoku.grid().cells(), move |view| {
            let number = |line: &Vec<Cell>| line.iter().map(|&cell| view.value(cell)).collect::<Option<Vec<u32>>>();
            let is_filled = |line: &&Vec<Cell>| line.iter().all(|&cell| view.value(cell).is_some());
            let mut seen = HashSet::new();
            Conflict::unless(sides.iter().flatten().filter(is_filled).all(|line| seen.insert(number(line))))
        });
        sudoku.clue("the rule against ties", [differ]);
        sudoku.state("no rank ties", "No row or column reads the same as another, either way.");
        Ok(())
    }
}

/// How one line could still stand to another.
#[derive(Clone, Copy, PartialEq, Default)]
struct Orders {
    less: bool,
    equal: bool,
    greater: bool,
}

impl Orders {
    const EQUAL: Self = Self { less: false, equal: true, greater: false };

    fn between(first: &[Cell], second: &[Cell], view: &View<'_>) -> Self {
        let mut orders = Self::EQUAL;
        for (&a, &b) in first.iter().zip(second).filter(|(a, b)| a != b) {
            let a = view.candidates(a);
            let b = view.candidates(b);
            orders.less |= b.meets(a.above_least());
            orders.greater |= a.meets(b.above_least());
            // Once it could be either, whether it could be equal makes no difference.
            if orders.less && orders.greater || !a.meets(b) {
                return Self { equal: false, ..orders };
            }
        }
        orders
    }
}

/// A line has its rank. Each of the other three sides has one line, its rival, that starts with the same digit.
struct Rank {
    line: Vec<Cell>,
    /// What it starts with, and how many other lines that start so are smaller.
    digit: u32,
    smaller: usize,
    /// The lines from each of the other sides.
    rivals: Vec<Vec<Vec<Cell>>>,
    ties: bool,
}

impl Rank {
    /// Whether a line that starts with the digit could be smaller, and whether it could be not.
    fn standing(&self, rival: &[Cell], view: &View<'_>) -> [bool; 2] {
        if !view.allows(rival[0], self.digit) {
            return [false; 2];
        }
        let orders = Orders::between(&rival[1..], &self.line[1..], view);
        [orders.less, orders.greater || orders.equal && self.ties]
    }

    /// Makes one line less than another, or equal if it `may_tie`, at the first place where they may differ.
    fn order(small: &[Cell], large: &[Cell], may_tie: bool, view: &mut View<'_>) -> Result<(), Conflict> {
        let agree = |(&a, &b): (&Cell, &Cell)| a == b || view.value(a).is_some() && view.value(a) == view.value(b);
        let place = small.iter().zip(large).take_while(|&pair| agree(pair)).count();
        let Some((&a, &b)) = small.get(place).zip(large.get(place)) else { return Ok(()) };
        let rest = Orders::between(&small[place + 1..], &large[place + 1..], view);
        let gap = u32::from(!(rest.less || rest.equal && may_tie) || Self::must_differ(small, large, place));
        view.keep(a, Values::below(view.max(b) + 1 - gap))?;
        view.keep(b, Values::ALL - Values::below(view.min(a) + gap))
    }

    /// Whether the cells at a place share a row or a column, as they do where one lies on the other's line.
    fn must_differ(small: &[Cell], large: &[Cell], place: usize) -> bool {
        small.contains(&large[place]) || large.contains(&small[place])
    }
}

impl Constraint for Rank {
    fn setup(&self, setup: &mut Setup) {
        setup.watch(self.rivals[0].iter().flatten().copied());
        setup.costly();
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        view.fix(self.line[0], self.digit)?;
        let either = |all: [bool; 2], one: [bool; 2]| [all[0] | one[0], all[1] | one[1]];
        let mut each = SmallVec::<[[bool; 2]; 64]>::new();
        for side in self.rivals.iter() {
            each.extend(side.iter().map(|rival| self.standing(rival, view)));
        }
        let by_side = || each.chunks(self.line.len());
        let standings: SmallVec<[_; 3]> = by_side().map(|side| side.iter().copied().fold([false; 2], either)).collect();
        let [could, could_not] = [0, 1].map(|way| standings.iter().filter(|standing| standing[way]).count());
        // So from `3 - could_not` to `could` of the rivals are smaller.
        Conflict::unless(!standings.contains(&[false; 2]) && (3 - could_not..=could).contains(&self.smaller))?;
        for ((lines, each), standing) in self.rivals.iter().zip(by_side()).zip(standings) {
            let is_open = standing == [true; 2];
            let allowed = if is_open { [self.smaller > 3 - could_not, self.smaller < could] } else { standing };
            for (rival, &[less, not_less]) in lines.iter().zip(each) {
                match [less && allowed[0], not_less && allowed[1]] {
                    [false, false] => view.remove(rival[0], self.digit)?,
                    _ if view.value(rival[0]) != Some(self.digit) => {}
                    [true, false] => Self::order(rival, &self.line, false, view)?,
                    [false, true] => Self::order(&self.line, rival, self.ties, view)?,
                    [true, true] => {}
                }
            }
        }
        Ok(())
    }
}
