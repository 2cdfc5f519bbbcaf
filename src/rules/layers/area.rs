//! Sets of cells: the black ones, those with a star, or any others.

use std::ops::{BitAnd, BitOr, Not};

use super::Reasons;
use crate::constraints::{Acyclic, Connected, Runs};
use crate::definition::{Face, Field, Symbol};
use crate::engine::{Cell, Gloss, Inference, Literal, Values};
use crate::grid::Step;
use crate::picture::Mark;
use crate::rules::{Condition, Puzzle, Quantity, Requirement, all, any, count};
use gridwright_core::formula::Term;

/// A set of cells that depends on the solution. No block is in it, nor in its opposite, `!area`; nor is anything beyond
/// the rim. Areas are combined with `&` and `|`.
#[derive(Clone, Copy, Debug)]
pub struct Area<'p> {
    pub(super) puzzle: &'p Puzzle,
    table: usize,
    is_opposite: bool,
}

impl Puzzle {
    /// A layer in which each cell is black or white. It returns the black ones.
    pub fn shading(&self) -> Area<'_> {
        self.either(("white", None), ("shaded", None))
    }

    /// The same, but each cell is drawn with a black or a white circle.
    pub fn stones(&self) -> Area<'_> {
        self.either(("white", Some(Mark::Ring)), ("black", Some(Mark::Stone)))
    }

    /// The same for any two things. Each has the words that follow "r1c1 is", and the shape that it is drawn as. With no
    /// shape the first is blank and the second shaded. It returns the cells of the second.
    pub fn either(&self, first: (&str, Option<Mark>), second: (&str, Option<Mark>)) -> Area<'_> {
        let symbols = [
            Symbol::new(".", first.0.to_owned(), first.1.map_or(Face::Blank, Face::Mark)),
            Symbol::new("#", second.0.to_owned(), second.1.map_or(Face::Shaded, Face::Mark)),
        ];
        self.add_area(Some(Field::Shaded), symbols)
    }

    /// Some cells that are no part of the answer, as an [`unknown`](Self::unknown) is.
    pub fn hidden_area(&self) -> Area<'_> {
        self.area(|_| self.unknown())
    }

    /// A layer in which some cells hold an object, which is written `*`. Its name follows "r1c1 is": "a bulb".
    pub fn objects(&self, name: &str, mark: Mark) -> Area<'_> {
        let symbols = [Symbol::absence(".", name.to_owned()), Symbol::new("*", name.to_owned(), Face::Mark(mark))];
        self.add_area(Some(Field::Values), symbols)
    }

    pub(super) fn add_area(&self, field: Option<Field>, symbols: [Symbol; 2]) -> Area<'_> {
        let first = self.add_squares(Values::below(2), 0, field, symbols.into());
        self.area(|cell| self.condition(Term::Literal(Cell::new(first + cell.index()).is(1))))
    }

    /// The cells of which a condition is true.
    pub fn area<'p, C: Into<Condition<'p>>>(&'p self, mut holds: impl FnMut(Cell) -> C) -> Area<'p> {
        self.area_of(&mut |cell| holds(cell).into())
    }

    fn area_of<'p>(&'p self, holds: &mut dyn FnMut(Cell) -> Condition<'p>) -> Area<'p> {
        let mut terms = Vec::with_capacity(self.frame().area());
        for cell in self.frame().cells() {
            if self.has_failed() {
                break;
            }
            terms.push(if self.grid().contains(cell) { self.term(holds(cell)) } else { Term::Constant(false) });
        }
        Area { puzzle: self, table: self.add_table(terms), is_opposite: false }
    }
}

impl<'p> Area<'p> {
    /// That a cell is in it.
    #[inline]
    pub fn at(self, cell: Cell) -> Condition<'p> {
        let entry = self.puzzle.entry(self.table, cell.index());
        if self.is_opposite && self.puzzle.grid().contains(cell) { !entry } else { entry }
    }

    /// That the cell one step from a cell is in it.
    pub fn beside(self, cell: Cell, step: Step) -> Condition<'p> {
        self.puzzle.frame().step(cell, step).map(|next| self.at(next)).into()
    }

    /// That each of some cells is in it.
    pub fn all_of(self, cells: &[Cell]) -> Condition<'p> {
        all(cells.iter().map(|&cell| self.at(cell)))
    }

    /// How many cells it has.
    pub fn size(self) -> Quantity<'p> {
        count(self.puzzle.grid().cells().map(|cell| self.at(cell)))
    }

    /// How many of some cells are in it.
    pub fn among(self, cells: &[Cell]) -> Quantity<'p> {
        count(cells.iter().map(|&cell| self.at(cell)))
    }

    /// How many of the cells that share a side with a cell are in it.
    pub fn around(self, cell: Cell) -> Quantity<'p> {
        count(Step::SIDES.map(|step| self.beside(cell, step)))
    }

    /// How many of the eight cells round a cell are in it.
    pub fn touching(self, cell: Cell) -> Quantity<'p> {
        count(Step::KING.map(|step| self.beside(cell, step)))
    }

    /// How many of the cells from a cell to the rim are in it, past any blocks. The cell itself is left out.
    pub fn along(self, cell: Cell, step: Step) -> Quantity<'p> {
        count(self.puzzle.frame().ray(cell, step).map(|next| self.at(next)))
    }

    /// How far it runs on unbroken from a cell, which is left out.
    pub fn run(self, cell: Cell, step: Step) -> Quantity<'p> {
        Quantity::run(self.puzzle.frame().ray(cell, step).map(|next| self.at(next)))
    }

    /// How many of its cells a cell sees along its row and column, with itself.
    pub fn seen_from(self, cell: Cell) -> Quantity<'p> {
        Step::SIDES.into_iter().map(|step| self.run(cell, step)).sum::<Quantity<'_>>() + 1
    }

    /// [Settles](Puzzle::settle) that the cell of each clue is in it.
    pub fn settle_clues(self) {
        for clue in self.puzzle.clues_one_by_one("grid") {
            self.puzzle.settle_for(clue, self.at(clue.cell()));
        }
    }

    /// That no two of its cells are one of `steps` apart.
    pub fn apart(self, steps: &[Step]) -> Condition<'p> {
        !any(self.puzzle.grid().pairs(steps).map(|(a, b)| self.at(a) & self.at(b)))
    }

    /// The statement that the first of its open cells is in it.
    fn sample(self) -> Option<Literal> {
        self.puzzle.grid().cells().find_map(|cell| match self.at(cell).term {
            Term::Literal(literal) => Some(literal),
            _ => None,
        })
    }

    /// What hints say of a cell that is in it, if it is a layer's: "a ship".
    pub(super) fn words(self) -> Option<String> {
        let sample = self.sample()?;
        let layers = self.puzzle.layers.borrow();
        let layer = layers.iter().find(|layer| layer.holds(sample.cell()))?;
        let (_, symbol) = layer.used_symbols().find(|&(value, _)| sample.values().contains(value))?;
        Some(symbol.words().into_owned())
    }

    /// How hints word a rule about it.
    pub(super) fn saying(self, reasons: Reasons) -> impl Fn(&Inference<'_>) -> Option<String> + use<> {
        let inside = self.sample().map(Literal::values).unwrap_or_default();
        move |inference| Some(reasons.explain(inside, inference))
    }

    /// That it holds no whole block of this size.
    pub fn no_block(self, height: usize, width: usize) -> Condition<'p> {
        !any(self.puzzle.grid().windows(height, width).map(|block| self.all_of(&block)))
    }

    /// That it holds no 2x2 block.
    pub fn no_pool(self) -> Condition<'p> {
        self.no_block(2, 2)
    }

    /// That no 2x2 block is chequered, as none can be where both it and its opposite are joined up.
    pub fn no_chequers(self) -> Condition<'p> {
        let blocks = self.puzzle.grid().windows(2, 2).map(|block| [0, 1, 2, 3].map(|at| self.at(block[at])));
        !any(blocks.flat_map(|[a, b, c, d]| [all([a, !b, !c, d]), all([!a, b, c, !d])]))
    }

    /// That each of its groups is a rectangle.
    pub fn rectangles(self) -> Condition<'p> {
        let is_bend = |cell, across: Step| {
            let upright = Step::new(across.down(), 0);
            let level = Step::new(0, across.right());
            all([self.at(cell), self.beside(cell, upright), self.beside(cell, level), !self.beside(cell, across)])
        };
        let cells = self.puzzle.grid().cells();
        !any(cells.flat_map(|cell| Step::DIAGONALS.map(|across| is_bend(cell, across))))
    }

    /// Its cells are all joined up by their sides. It may have none.
    pub fn connected(self) -> Requirement<'p> {
        self.connected_by(&Step::SIDES)
    }

    /// The same, where cells are joined by other steps.
    pub fn connected_by(self, steps: &[Step]) -> Requirement<'p> {
        self.joined_by(self.puzzle.grid().pairs(steps).map(|(a, b)| (true.into(), [a, b])))
    }

    /// Those of some cells that are in it are all joined up among themselves.
    pub fn connected_within(self, cells: &[Cell]) -> Requirement<'p> {
        let sides = cells
            .iter()
            .flat_map(|&a| self.puzzle.grid().neighbours(a, &[Step::RIGHT, Step::DOWN]).map(move |b| [a, b]));
        self.network(cells.to_vec(), sides.map(|ends| (true.into(), ends)).collect(), false)
    }

    /// Its cells are all joined up by those links whose conditions are true. Unless a condition is simply `true`, it
    /// must imply that both its ends are in the area.
    pub fn joined_by(self, links: impl IntoIterator<Item = (Condition<'p>, [Cell; 2])>) -> Requirement<'p> {
        self.network(self.puzzle.grid().cells().collect(), links.into_iter().collect(), false)
    }

    /// Each of its groups has a cell of another area.
    pub fn each_group_meets(self, other: Self) -> Requirement<'p> {
        let grid = self.puzzle.grid();
        let sides = grid.pairs(&Step::SIDES).map(|(a, b)| (true.into(), [a, b]));
        let ways_out = grid.cells().map(|cell| {
            let is_sure = (!other.at(cell)).is_never();
            (other.at(cell) & (self.at(cell) | is_sure), [cell, Cell::new(grid.area())])
        });
        self.network(grid.cells().collect(), sides.chain(ways_out).collect(), true)
    }

    /// Requires a graph on some cells to be connected. A link with a condition is a node of its own. The hub is a node
    /// that is always there, numbered just past the last cell.
    fn network(self, mut cells: Vec<Cell>, links: Vec<(Condition<'p>, [Cell; 2])>, has_hub: bool) -> Requirement<'p> {
        let puzzle = self.puzzle;
        Requirement::new(move || {
            cells.retain(|&cell| !self.at(cell).is_never());
            cells.sort_unstable();
            cells.dedup();
            let mut nodes = Vec::from_iter(cells.iter().map(|&cell| puzzle.literal(self.at(cell))));
            let mut edges = Vec::new();
            if has_hub {
                cells.push(Cell::new(puzzle.frame().area()));
                nodes.push(puzzle.literal(true.into()));
            }
            for (link, ends) in links.into_iter().filter(|link| !link.0.is_never()) {
                match ends.map(|end| cells.binary_search(&end)) {
                    [Ok(a), Ok(b)] if (!link).is_never() => edges.push([a, b]),
                    [Ok(a), Ok(b)] => {
                        edges.extend([[a, nodes.len()], [b, nodes.len()]]);
                        nodes.push(puzzle.literal(link));
                    }
                    _ => {}
                }
            }
            puzzle.add_constraint(nodes.len() + edges.len(), Connected::literals(nodes, edges));
        })
    }

    /// Along some cells, those that are in it form unbroken runs of just these lengths, in order.
    pub fn has_runs(self, cells: &[Cell], lengths: &[usize]) -> Requirement<'p> {
        let puzzle = self.puzzle;
        let conditions: Vec<_> = cells.iter().map(|&cell| self.at(cell)).collect();
        let lengths = lengths.to_vec();
        Requirement::new(move || {
            // The constraint looks for one value in every cell, so each condition is copied to a cell of its own.
            let mut copies = Vec::new();
            for condition in conditions {
                let copy = puzzle.determined();
                puzzle.demand(copy.iff(condition));
                copies.push(puzzle.literal(copy).cell());
            }
            puzzle.add_constraint(copies.len() * (lengths.len() + 1), Runs::new(copies, 1, lengths));
        })
    }

    /// No two of its cells share a side, and all the other cells are joined up.
    pub fn sparse(self) -> Requirement<'p> {
        let name = move || {
            let words = self.words().filter(|words| !words.contains(' '))?;
            Some(format!("the rule that no two {words} cells share a side"))
        };
        (!self).connected().and(Requirement::new(move || {
            let gloss = || Gloss { name: name(), ..Gloss::default() };
            self.puzzle.glossed(gloss, || self.puzzle.demand(self.apart(&Step::SIDES)));
        }))
    }

    /// Its cells close no ring, not even a 2x2 block.
    pub fn no_ring(self) -> Requirement<'p> {
        let puzzle = self.puzzle;
        Requirement::from(self.no_pool()).and(Requirement::new(move || {
            let links =
                puzzle.grid().pairs(&Step::SIDES).map(|(a, b)| (puzzle.literal(self.at(a) & self.at(b)), [a, b]));
            let forest = Acyclic::new(links);
            puzzle.add_constraint(4 * puzzle.grid().area(), forest);
        }))
    }
}

impl Not for Area<'_> {
    type Output = Self;

    fn not(self) -> Self {
        Self { is_opposite: !self.is_opposite, ..self }
    }
}

impl BitAnd for Area<'_> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.puzzle.area(|cell| self.at(cell) & other.at(cell))
    }
}

impl BitOr for Area<'_> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.puzzle.area(|cell| self.at(cell) | other.at(cell))
    }
}
