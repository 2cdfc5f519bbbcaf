//! Polyomino packing: drawn pieces fill a drawn board.
//!
//! The model has a cell for each placement of a shape. Pieces of one shape share their placements, so swapping two of
//! them makes no new solution.

mod answer;
mod show;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::constraints::{Comparison, Count, ExactCover};
use crate::definition::{Board, Context, Kind, Layout, Symbol, schema_of};
use crate::engine::{Cell, Model, require_room};
use crate::grid::{Grid, Shape};

/// Bounds the squares of all the placements that are tried.
const MOST_WORK: usize = 1 << 24;
/// Roughly the memory that each of those squares takes in a search.
const BYTES_FOR_A_SQUARE: usize = 96;

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Polyominoes {
    /// The board: `#` for a square, `.` for a hole.
    board: String,
    /// Whether pieces may be turned. By default they may.
    turns: Option<bool>,
    /// Whether pieces may be flipped over. By default they may.
    flips: Option<bool>,
    /// Whether squares may be left uncovered.
    #[serde(default)]
    gaps: bool,
    /// The pieces, all of which must be used.
    pieces: Vec<Piece>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Piece {
    /// What is written on its squares in a solution.
    name: String,
    /// Its drawing: `#` for a square, `.` for a gap.
    shape: String,
    /// How many there are, if not one.
    count: Option<u16>,
}

/// The pieces of one shape.
struct Stock {
    names: Vec<String>,
    /// Each with the model's cell that chooses it.
    placements: Vec<(Cell, Vec<Cell>)>,
}

impl Kind for Polyominoes {
    const NAME: &'static str = "polyominoes";
    const ABOUT: &'static str = "Fit all the drawn pieces into the board, so that none overlap";
    const EXAMPLE: &'static str = include_str!("../../../puzzles/polyominoes/trominoes.toml");

    fn board(&self, context: &Context) -> Result<Board, Error> {
        let grid = Layout::parse("board", &self.board)?.shape()?;
        let stocks = self.stocks(&grid, context)?;
        let mut model = Model::new(stocks.iter().map(|stock| stock.placements.len()).sum(), 0..=1)?;
        // The items are the shapes that have one piece, and then the squares.
        let singles = stocks.iter().filter(|stock| stock.names.len() == 1).count();
        let squares: Vec<Cell> = grid.cells().collect();
        let mut cover = ExactCover::new(singles + if self.gaps { 0 } else { squares.len() });
        for (index, Stock { names, placements }) in stocks.iter().enumerate() {
            context.limits().checkpoint()?;
            for (chosen, cells) in placements {
                let items = cells.iter().map(|cell| singles + squares.partition_point(|square| square < cell));
                cover.option(chosen.is(1), items.chain((index < singles).then_some(index)));
            }
            // With no gaps, the last shape's count follows from the area.
            if index >= singles && (self.gaps || index + 1 < stocks.len()) {
                let chosen = placements.iter().map(|(chosen, _)| chosen.is(1));
                model.post(Count::literals(chosen, Comparison::Equal, names.len())).label(format!("the {}s", names[0]));
            }
        }
        model.post(cover).label("the packing");
        let pieces = self.pieces.iter().filter(|piece| piece.count != Some(0));
        let pieces = pieces.map(|piece| Ok((piece.shape()?, piece.describe()))).collect::<Result<_, Error>>()?;
        let placements = show::Placements { grid: grid.clone(), stocks, pieces };
        let board = Board::of_options(Some(grid), model, placements, Symbol::counts(&["ruled out", "placed"]));
        let (name, text) = self.moves();
        let has_gaps = self.gaps;
        Ok(board.draw_clues(move |picture| {
            picture.rule(name, text);
            if has_gaps {
                picture.rule("Gaps", "Some squares may be left uncovered.");
            }
        }))
    }

    fn schema() -> Option<String> {
        schema_of::<Self>()
    }
}

impl Polyominoes {
    /// The rule on how the pieces may lie, after its name.
    fn moves(&self) -> (&'static str, &'static str) {
        match (self.turns != Some(false), self.flips != Some(false)) {
            (true, true) => ("Turn and flip", "Pieces may be turned round and flipped over."),
            (true, false) => ("No flipping", "Pieces may be turned round, but not flipped over."),
            (false, true) => ("No turning", "Pieces may be flipped from left to right, but not turned round."),
            (false, false) => ("No turning or flipping", "Each piece lies as it is drawn."),
        }
    }

    /// The pieces grouped by shape, the scarcest first, with everywhere that they fit.
    fn stocks(&self, grid: &Grid, context: &Context) -> Result<Vec<Stock>, Error> {
        let mut shapes: IndexMap<Vec<Shape>, Vec<String>> = IndexMap::new();
        let squares = grid.cells().count();
        let mut area = 0_usize;
        let mut work = 0_usize;
        for (index, piece) in self.pieces.iter().enumerate().filter(|(_, piece)| piece.count != Some(0)) {
            let shape = piece.shape().map_err(|error| error.at_key(format_args!("pieces[{index}]")))?;
            let count = usize::from(piece.count.unwrap_or(1));
            area = area.saturating_add(shape.area().saturating_mul(count));
            if area > squares {
                return Err(
                    Error::input(format!("the pieces cover more than the board's {squares} squares")).at_key("pieces")
                );
            }
            let names = shapes.entry(shape.orientations(self.turns != Some(false), self.flips != Some(false)));
            if let indexmap::map::Entry::Vacant(new) = &names {
                work = work.saturating_add((new.key().len() * shape.area()).saturating_mul(grid.area()));
            }
            names.or_default().extend(std::iter::repeat_n(piece.name.clone(), count));
        }
        if area < squares && !self.gaps {
            let message = format!("the pieces cover {area} of {squares} squares; set `gaps = true` if that is meant");
            return Err(Error::input(message).at_key("pieces"));
        }
        if work > MOST_WORK {
            return Err(Error::limit("the pieces have too many placements on this board").at_key("pieces"));
        }
        require_room("solving this puzzle", work * BYTES_FOR_A_SQUARE)?;
        shapes.sort_by_key(|_, names| names.len());
        let mut choosers = (0..).map(Cell::new);
        let stocks = shapes.into_iter().map(|(orientations, names)| {
            context.limits().checkpoint()?;
            let placements = orientations.iter().flat_map(|shape| grid.placements(shape));
            let placements = placements.zip(&mut choosers).map(|(cells, chosen)| (chosen, cells)).collect();
            Ok(Stock { names, placements })
        });
        stocks.collect()
    }
}

impl Piece {
    fn describe(&self) -> String {
        self.count.map_or_else(|| self.name.clone(), |count| format!("{} ×{count}", self.name))
    }

    fn shape(&self) -> Result<Shape, Error> {
        if !(1..=16).contains(&self.name.chars().count()) {
            return Err(Error::input("a piece's name has 1 to 16 characters").at_key("name"));
        }
        Shape::parse(&self.shape).map_err(|error| error.at_key("shape"))
    }
}
