//! What a sudoku's rules are applied to.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use super::houses::Houses;
use super::rules::Pending;
use crate::Error;
use crate::constraints::{Comparison, Sum};
use crate::definition::{Board, RuleHost};
use crate::engine::{Cell, Constraint, Model, Values};
use crate::grid::Grid;
use crate::picture::Picture;

type Drawing = dyn Fn(&mut Picture) -> &mut Picture + Send + Sync;

/// A sudoku that is being built: the host of its [`Rule`](crate::definition::Rule)s.
///
/// ```
/// use gridwright::Error;
/// use gridwright::constraints::Product;
/// use gridwright::definition::{Context, Definition, Registry, Rule, Task};
/// use gridwright::sudoku::Builder;
///
/// #[derive(serde::Deserialize)]
/// struct ProductCage {
///     cells: Vec<String>,
///     product: u64,
/// }
///
/// impl Rule for ProductCage {
///     type Host = Builder;
///     const TYPE: &'static str = "product-cage";
///
///     fn apply(&self, sudoku: &mut Builder) -> Result<(), Error> {
///         let (cells, product) = (sudoku.cells("cells", &self.cells)?, self.product);
///         sudoku.clue(format!("the product cage at {}", self.cells[0]), [Product::new(cells.clone(), product)]);
///         sudoku.draw(move |picture| picture.cage(cells.clone(), format!("{product}×")));
///         Ok(())
///     }
/// }
///
/// let context = Context::new(Registry::standard().with_rule::<ProductCage>());
/// let text = "kind = 'sudoku'\nsize = 4\nrules = [{ type = 'product-cage', cells = ['r1c1', 'r1c2'], product = 6 }]";
/// assert_eq!(Definition::parse(text, &context)?.run(Task::Count, &context)?.count(), Some(48));
/// # Ok::<(), Error>(())
/// ```
pub struct Builder {
    pub(super) houses: Arc<Houses>,
    model: Model,
    drawings: Vec<Box<Drawing>>,
    pub(super) pending: Pending,
}

impl RuleHost for Builder {
    const KINDS: &'static [&'static str] = &["sudoku"];
}

impl Builder {
    /// The most cells that one key may list: the whole of the largest grid, twice.
    const MOST_LISTED: usize = 1 << 13;

    pub(super) fn new(houses: Arc<Houses>) -> Self {
        Self { model: houses.model.clone(), houses, drawings: Vec::new(), pending: Pending::default() }
    }

    /// The grid.
    pub fn grid(&self) -> &Grid {
        &self.houses.grid
    }

    /// The number of cells a side, which is also the greatest digit.
    pub fn size(&self) -> u32 {
        self.houses.size() as u32
    }

    /// The digits, from 1 to the size.
    pub fn digits(&self) -> Values {
        Values::between(1, self.size())
    }

    /// The boxes or irregular regions, each in reading order.
    pub fn regions(&self) -> impl Iterator<Item = &[Cell]> {
        self.houses.regions.iter().map(Vec::as_slice)
    }

    /// Whether two cells share a row, a column or a region, and so differ.
    pub fn sees(&self, first: Cell, second: Cell) -> bool {
        self.houses.sees(first, second)
    }

    /// The cells that a rule lists under `key`, by names such as `r3c5`.
    ///
    /// # Errors
    /// If there are none or over 8,192, or one is not on the grid.
    pub fn cells(&self, key: &str, names: &[String]) -> Result<Vec<Cell>, Error> {
        let parse = |(index, name): (usize, &String)| {
            self.grid().parse_cell(name).map_err(|error| error.at_key(format_args!("{key}[{index}]")))
        };
        match names.len() {
            0 => Err(Error::input("at least one cell is needed").at_key(key)),
            1..=Self::MOST_LISTED => names.iter().enumerate().map(parse).collect(),
            _ => Err(Error::limit(format!("a rule lists at most {} cells", Self::MOST_LISTED)).at_key(key)),
        }
    }

    /// The equation that the cells, each times its weight, add up to `total`. It knows which cells see each other.
    pub fn sum(&self, terms: impl IntoIterator<Item = (Cell, i32)>, total: i64) -> Sum {
        Sum::weighted(terms, Comparison::Equal, total).assuming_distinct(|first, second| self.sees(first, second))
    }

    /// Posts some constraints as one [clue](Model::clue). Checks and hints call it by its label.
    pub fn clue<I>(&mut self, label: impl Into<Cow<'static, str>>, constraints: I)
    where
        I: IntoIterator<Item: Constraint + 'static>,
    {
        self.model.clue(label, |model| constraints.into_iter().for_each(|constraint| _ = model.post(constraint)));
    }

    /// The model so far, for what [`clue`](Self::clue) cannot say.
    pub fn model_mut(&mut self) -> &mut Model {
        &mut self.model
    }

    /// Adds to the puzzle's picture, if one is ever drawn.
    pub fn draw(&mut self, draw: impl Fn(&mut Picture) -> &mut Picture + Send + Sync + 'static) {
        self.drawings.push(Box::new(draw));
    }

    pub(super) fn finish(mut self) -> Board {
        Pending::post(&mut self);
        let Self { houses, model, drawings, .. } = self;
        Board::new(houses.grid.clone(), model).draw_clues(move |picture| {
            houses.draw(picture);
            drawings.iter().for_each(|draw| _ = draw(picture));
        })
    }
}

impl fmt::Debug for Builder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Builder").field("size", &self.size()).field("model", &self.model).finish_non_exhaustive()
    }
}
