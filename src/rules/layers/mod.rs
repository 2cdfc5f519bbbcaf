//! The layers of unknowns, and what rules commonly say of each.

mod area;
mod bridges;
mod flow;
mod groups;
mod letters;
mod lines;
mod paths;
mod pieces;
mod rectangles;
mod regions;
mod scale;
mod values;
mod walls;

pub use area::Area;
pub use bridges::Bridge;
pub use flow::Flow;
pub use groups::Group;
pub(crate) use letters::{MOST_ENTRIES, letter_symbols};
pub use lines::LineLayer;
pub use pieces::Pieces;
pub use regions::Regions;
pub use values::ValueLayer;
pub use walls::WallLayer;

use gridwright_core::formula::Term;

use super::Puzzle;
use crate::Error;
use crate::clues::Ends;
use crate::definition::{Field, Layer, LayerRole, Places, Symbol};
use crate::engine::{Cell, Inference, Values};
use crate::grid::{Edge, Grid, Side, Step};

/// All that a layer of edges is, but for which edges it has.
struct EdgeLayer {
    places: fn(Vec<Ends>) -> Places,
    symbols: Vec<Symbol>,
    field: Option<Field>,
    role: LayerRole,
    /// Whether the edges that are not in it count as drawn.
    are_others_drawn: bool,
}

impl Puzzle {
    /// Adds the cells of a layer, one for each set of values, and returns where they lie.
    fn add_layer_cells(&self, domains: &[Values]) -> std::ops::Range<usize> {
        let mut encoder = self.encoder();
        let start = encoder.model().cells().len();
        if start != self.end_of_layers() {
            encoder.fail(Error::input("a puzzle's layers must all be made before its rules"));
        }
        for &values in domains {
            encoder.add_cell(values);
        }
        start..encoder.model().cells().len()
    }

    /// Adds a layer of squares, in which each block is fixed at the value `blank`, and returns its first cell.
    fn add_squares(&self, values: Values, blank: u32, field: Option<Field>, symbols: Vec<Symbol>) -> usize {
        let domain = |cell| if self.grid().contains(cell) { values } else { values | Values::only(blank) };
        let cells = self.add_layer_cells(&Vec::from_iter(self.frame().cells().map(domain)));
        let first = cells.start;
        let role = if field.is_some() { LayerRole::Main } else { LayerRole::Inside };
        self.layers.borrow_mut().push(Layer { cells, places: Places::Squares, symbols, field, role });
        for block in self.frame().cells().filter(|&cell| !self.grid().contains(cell)) {
            self.encoder().restrict(Cell::new(first + block.index()), Values::only(blank));
        }
        first
    }

    /// Adds a layer for some of the frame's edges, and returns a table of them all.
    fn add_edges(&self, is_in_layer: &dyn Fn(Edge) -> bool, layer: EdgeLayer) -> usize {
        let frame = self.frame();
        let edges: Vec<Edge> = frame.edges().filter(|&edge| is_in_layer(edge)).collect();
        let cells = self.add_layer_cells(&vec![Values::below(2); edges.len()]);
        let mut terms = vec![Term::Constant(layer.are_others_drawn); 2 * frame.area() + frame.height() + frame.width()];
        for (edge, cell) in edges.iter().zip(cells.start..) {
            terms[edge.index()] = Term::Literal(Cell::new(cell).is(1));
        }
        let places = (layer.places)(edges.iter().map(|&edge| ends(frame, edge)).collect());
        self.layers.borrow_mut().push(Layer {
            cells,
            places,
            symbols: layer.symbols,
            field: layer.field,
            role: layer.role,
        });
        self.add_table(terms)
    }

    fn is_inner(&self, edge: Edge) -> bool {
        edge.cells().iter().all(|cell| cell.is_some_and(|cell| self.grid().contains(cell)))
    }

    /// The place in a table of the edge that a step from a cell crosses.
    #[inline]
    fn edge(&self, cell: Cell, step: Step) -> usize {
        match Side::facing(step) {
            Some(side) if self.frame().contains(cell) => self.frame().edge(cell, side).index(),
            _ => usize::MAX,
        }
    }
}

/// What a hint says of a rule about a set of cells, by what the rule has done.
#[derive(Clone, Copy)]
struct Reasons {
    if_out: &'static str,
    if_in: &'static str,
    if_broken: &'static str,
}

impl Reasons {
    /// `inside` are the values of a cell that is in the set.
    fn explain(self, inside: Values, inference: &Inference<'_>) -> String {
        let changes = inference.changes();
        let puts_in = changes.iter().any(|(_, left)| left.meets(inside));
        let puts_out = changes.iter().any(|(_, left)| !left.meets(inside));
        match (puts_out, puts_in) {
            (true, true) => format!("{}, and {}", self.if_out, self.if_in),
            (true, false) => self.if_out.to_owned(),
            (false, true) => self.if_in.to_owned(),
            (false, false) => self.if_broken.to_owned(),
        }
    }
}

/// The squares on either side of an edge.
fn ends(frame: &Grid, edge: Edge) -> Ends {
    let [first, second] = edge.corners();
    let row = first / (frame.width() + 1);
    let column = first % (frame.width() + 1);
    let is_level = second == first + 1;
    [if is_level { (row, column + 1) } else { (row + 1, column) }, (row + 1, column + 1)]
}
