//! What a file adds to the picture.

use super::convert::{Cells, Drawing, InGrid};
use super::pieces::parse;
use crate::engine::Cell;
use crate::grid::{Side, Step};
use crate::picture::{Colour, EdgeMark, Fill, Mark, Picture, Role, Ruling, Stroke};
use crate::read::choose;
use crate::rules::language::value::Text;

words! { scope, puzzle;
    /// A [mark](#marks) in a cell.
    fn mark(cell: Cell, mark: Option<Mark>) -> Drawing {
        Drawing::new(move |picture| if let Some(mark) = mark { picture.mark(cell, mark) } else { picture })
    }
    /// A text in a cell.
    fn write(cell: Cell, text: String) -> Drawing {
        let role = if scope.shown_if.known().is_some() { Role::Given } else { Role::Answer };
        Drawing::new(move |picture| picture.text(cell, &text, role))
    }
    /// A small text in its corner.
    fn note(cell: Cell, text: String) -> Drawing { Drawing::new(move |picture| picture.note(cell, &text)) }
    /// A grey background, which shows in a terminal too.
    fn grey(cell: Cell) -> Drawing { Drawing::new(move |picture| picture.fill(cell, Fill::Grey)) }
    /// A pale background of some [colour](#marks).
    fn tint(cell: Cell, colour: Colour) -> Drawing {
        Drawing::new(move |picture| picture.fill(cell, Fill::Tint(colour)))
    }
    /// A text on the edge between two cells.
    fn write_between(a: Cell, b: Cell, text: String) -> Drawing {
        Drawing::new(move |picture| picture.between(a, b, EdgeMark::Text, &text))
    }
    /// A heavy border round some cells.
    fn border(cells: Cells) -> Drawing { Drawing::new(move |picture| picture.region(cells.iter().copied())) }
    /// A dashed cage round them, with a label in its corner.
    fn cage(cells: Cells, label: String) -> Drawing {
        Drawing::new(move |picture| picture.cage(cells.iter().copied(), &label))
    }
    /// A broad line through them. Its name goes in the key under the board.
    fn line(cells: Cells, colour: Colour, name: String) -> Drawing {
        Drawing::new(move |picture| picture.line(Stroke::Plain(colour), &name, cells.iter().copied()))
    }
    /// A line of text under the board.
    fn caption(text: String) -> Drawing { Drawing::new(move |picture| picture.caption(&text)) }
    /// A shape under the board, with a label.
    fn piece(shape: Text, label: String) -> Drawing {
        let shape = parse(&shape, scope)?;
        Drawing::new(move |picture| picture.piece(&shape, &label))
    }
    /// A row of marks there, such as the parts of a ship.
    fn piece(marks: Vec<Option<Mark>>, label: String) -> Drawing {
        let marks = Vec::from_iter(marks.into_iter().flatten());
        scope.take_steps(64 * marks.len())?;
        Drawing::new(move |picture| picture.marked_piece(&marks, &label))
    }
    /// A domino there, with so many pips on each half.
    fn domino(first: usize, second: usize) -> Drawing {
        let halves = [first, second].map(|pips| Mark::Pips(pips.try_into().unwrap_or(u8::MAX)));
        Drawing::new(move |picture| picture.marked_piece(&halves, ""))
    }
    /// A rounded tile on the board, from one cell to another. It stands in for the walls round it.
    fn tile(first: InGrid, last: InGrid) -> Drawing {
        let extent = puzzle.frame().offset(first.0, last.0);
        scope.take_steps((extent.down().unsigned_abs() + 1) * (extent.right().unsigned_abs() + 1))?;
        Drawing::new(move |picture| picture.tile(first.0, last.0))
    }
    /// The layer of lines as a railway.
    fn rails() -> Drawing { Drawing::new(Picture::rails) }
    /// A line that leads off the board, this way from a cell on its rim.
    fn exit(cell: Cell, step: Step) -> Drawing {
        let side = Side::facing(step);
        Drawing::new(move |picture| if let Some(side) = side { picture.exit(cell, side) } else { picture })
    }
    /// A small text outside the board, this way from a cell on its rim. A terminal leaves it out.
    fn label(cell: Cell, step: Step, text: String) -> Drawing {
        Drawing::new(move |picture| picture.label(cell, step, &text))
    }
    /// How the empty board is ruled: `"lines"`, `"frame"`, `"dots"`, `"apart"` with room for signs between cells, or
    /// `"lattice"` through their centres.
    fn ruling(name: Text) -> Drawing {
        let ruling = choose("ruling", &name, &Ruling::NAMED)?;
        Drawing::new(move |picture| picture.ruling(ruling))
    }
}
