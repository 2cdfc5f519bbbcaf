//! Lines and tracks through the centres of cells.

use std::fmt::Display;

use crate::engine::Cell;
use crate::grid::Side;
use crate::picture::edges::{Edge, Edges};
use crate::picture::shapes::{Polyline, Spot};
use crate::picture::{Picture, Role, Stroke, printable};

impl Picture {
    /// Draws a line through the centres of some cells.
    ///
    /// Text cannot show a line, so it lists the cells under the board after `name`, unless that is empty.
    /// SVG draws lines of different names so that they differ without colour, and gives the names in a key.
    pub fn line(&mut self, stroke: Stroke, name: impl Display, cells: impl IntoIterator<Item = Cell>) -> &mut Self {
        let spots: Vec<Spot> = cells.into_iter().filter_map(|cell| self.spot(cell)).collect();
        if !spots.is_empty() {
            self.lines.push(Polyline { stroke, name: printable(name), spots });
        }
        self
    }

    /// Draws part of a loop or a bridge, straight from the centre of a cell to that of another in its row or column.
    /// Where one is drawn twice it is double. Text shows it too.
    pub fn track(&mut self, from: Cell, to: Cell, role: Role) -> &mut Self {
        let Some((top, left)) = self.spot(from.min(to)) else { return self };
        let Some((bottom, right)) = self.spot(from.max(to)) else { return self };
        if top == bottom {
            for column in left + 1..=right {
                self.edges.add_strand(Edge::before((top, column)), role == Role::Given);
            }
        } else if left == right {
            for row in top + 1..=bottom {
                self.edges.add_strand(Edge::above((row, left)), role == Role::Given);
            }
        }
        self
    }

    /// Draws every [`track`](Self::track) as a pair of rails on sleepers.
    pub fn rails(&mut self) -> &mut Self {
        self.has_rails = true;
        self
    }

    /// Gives a track that leads off the board, from a cell on its rim.
    pub fn exit(&mut self, cell: Cell, side: Side) -> &mut Self {
        if let Some(edge) = self.spot(cell).map(|spot| Edge::beside(spot, side))
            && self.cells_beside(edge) == 1
        {
            self.edges.set(edge, Edges::TRACK | Edges::GIVEN_TRACK);
        }
        self
    }
}
