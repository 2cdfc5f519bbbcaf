//! Shapes, the places where they can lie, and pieces that are chosen among those.

use std::rc::Rc;

use super::convert::{Cells, InGrid, Kinds, ListOf, Lists};
use crate::engine::Cell;
use crate::grid::{Shape, Step};
use crate::rules::language::scope::{Scope, Stop, Worked};
use crate::rules::language::value::Text;
use crate::rules::{Area, Condition, Pieces, Requirement, WallLayer};

/// The most cells in the shapes that `polyominoes` lists.
const LARGEST_POLYOMINO: usize = 8;

words! { scope, puzzle;
    /// Every shape of so many cells, up to 8. A shape is a text such as `"###/.#."`, with `/` between its rows.
    fn polyominoes(size: usize) -> ListOf<String> {
        if size > LARGEST_POLYOMINO {
            return Err(Stop::input(format!("polyominoes are listed up to {LARGEST_POLYOMINO} cells")));
        }
        scope.take_steps(16 << (2 * size))?;
        ListOf::new(Shape::polyominoes(size).iter().map(written), scope)?
    }
    /// The shape of some cells. It is the same text however they are turned or flipped.
    fn shape(cells: Vec<InGrid>) -> String {
        scope.take_steps(16 * cells.len())?;
        written(&Shape::new(cells.iter().map(|cell| puzzle.frame().position(cell.0)))?.standard())
    }
    /// That text for a shape as you drew it, to compare with.
    fn shape(drawing: Text) -> String { written(&parse(&drawing, scope)?.standard()) }
    /// Each place on the board for a shape, just as it lies.
    fn placements(shape: Text) -> Lists {
        let shape = parse(&shape, scope)?;
        scope.take_steps(shape.area() * puzzle.frame().area())?;
        ListOf::new(puzzle.grid().placements(&shape), scope)?
    }
    /// Each place for any of some shapes, turned or flipped at will.
    fn all_placements(shapes: Vec<Text>) -> Lists {
        let mut shapes: Vec<Shape> = shapes.iter().map(|it| Ok(parse(it, scope)?.standard())).collect::<Worked<_>>()?;
        shapes.sort_unstable();
        shapes.dedup();
        scope.take_steps(shapes.iter().map(Shape::area).sum::<usize>().saturating_mul(2 * puzzle.frame().area()))?;
        ListOf::new(puzzle.grid().all_placements(shapes).map(|(_, cells)| cells), scope)?
    }
    /// Each square that holds no block.
    fn squares() -> Lists { ListOf::new(puzzle.squares(|_, _| true).map(|(_, cells)| cells), scope)? }
    /// Each rectangle that holds a cell, and no block nor any other clue of `grid`.
    fn rectangles(cell: InGrid) -> Lists { ListOf::new(puzzle.rectangles_round(cell.0, &|_, _| true), scope)? }
    /// Those that have so many cells.
    fn rectangles(cell: InGrid, size: usize) -> Lists {
        ListOf::new(puzzle.rectangles_round(cell.0, &|height, width| height * width == size), scope)?
    }
    /// A piece may lie in each of some places. A `for` over the pieces goes through the cells of those that do.
    fn pieces(places: Vec<Cells>) -> Rc<Pieces> {
        scope.sweep()?;
        puzzle.pieces(places.into_iter().map(|cells| (0, cells.into_vec()))).into()
    }
    /// They cover just the cells of an area, once each.
    fn fill(pieces: Rc<Pieces>, area: Area) -> Requirement {
        Requirement::new(move || pieces.fill(area).add_to(puzzle))
    }
    /// The same, and no two share a side, so that they are the area's groups.
    fn groups_of(pieces: Rc<Pieces>, area: Area) -> Requirement {
        Requirement::new(move || pieces.groups_of(area, &Step::SIDES).add_to(puzzle))
    }
    /// The same, where no two are one of some steps apart: `ships.groups_of(black, KING)`.
    fn groups_of(pieces: Rc<Pieces>, area: Area, steps: Vec<Step>) -> Requirement {
        scope.take_steps(steps.len().saturating_mul(16 * puzzle.frame().area()))?;
        Requirement::new(move || pieces.groups_of(area, &steps).add_to(puzzle))
    }
    /// They are the regions that the walls divide the board into. Each must be in one piece.
    fn divide(pieces: Rc<Pieces>, walls: WallLayer) -> Requirement {
        Requirement::new(move || pieces.divide(walls).add_to(puzzle))
    }
    /// The same pieces, of which those with one shape are of one kind.
    fn by_shape(pieces: Rc<Pieces>) -> Kinds {
        scope.sweep()?;
        Kinds(pieces.by_shape().into())
    }
    /// The same, by their numbers of cells.
    fn by_size(pieces: Rc<Pieces>) -> Kinds {
        scope.sweep()?;
        Kinds(pieces.by(<[Cell]>::len).into())
    }
    /// The same, by the clues of `grid` that they cover.
    fn by_clues(pieces: Rc<Pieces>) -> Kinds {
        scope.sweep()?;
        Kinds(pieces.by_clues().into())
    }
    /// That there is just one piece of each kind.
    fn each_kind_once(kinds: Kinds) -> Condition { kinds.0.each_kind_once() }
    /// That no two of one kind share a side.
    fn unlike_neighbours(kinds: Kinds) -> Condition { kinds.0.unlike_neighbours() }
}

pub(super) fn parse<'p>(drawing: &str, scope: &mut Scope<'p>) -> Worked<'p, Shape> {
    scope.take_steps(16 * drawing.len())?;
    Ok(Shape::parse(&drawing.replace('/', "\n"))?)
}

fn written(shape: &Shape) -> String {
    let squares = shape.squares();
    let width = 1 + squares.iter().map(|&(_, column)| column).max().unwrap_or(0);
    let mut rows = vec![vec!['.'; width]; 1 + squares.last().map_or(0, |&(row, _)| row)];
    for &(row, column) in squares {
        rows[row][column] = '#';
    }
    Vec::from_iter(rows.into_iter().map(String::from_iter)).join("/")
}
