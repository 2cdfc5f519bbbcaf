//! What a sudoku's rules are applied to.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use super::beyond::Beyond;
use super::chaos::Chaos;
use super::houses::{Division, Houses};
use super::rules::Pending;
use super::sheet::Sheet;
use crate::Error;
use crate::constraints::{Comparison, Sum};
use crate::definition::{Board, Context, RuleHost, RuleTable};
use crate::engine::{Cell, Constraint, Model, Values};
use crate::grid::Grid;
use crate::picture::Picture;
use crate::plugins::grid_kind::{GridPuzzle, Nesting};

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
    /// What the general rules are applied to. It holds the model.
    pub(super) general: GridPuzzle,
    pub(super) chaos: Option<Arc<Chaos>>,
    drawings: Vec<Box<Drawing>>,
    pub(super) pending: Pending,
}

impl RuleHost for Builder {
    const KINDS: &'static [&'static str] = &["sudoku"];
}

impl Builder {
    /// The most cells that one key may list: the whole of the largest grid, twice.
    const MOST_LISTED: usize = 1 << 13;

    pub(super) fn new(sheet: &Sheet, context: &Context) -> Result<Self, Error> {
        let houses = houses(sheet, context)?;
        let frame = &houses.frame;
        let digits = houses.frame.digits.iter();
        let symbols = digits.map(|digit| (digit.to_string(), digit)).collect();
        let mut general = GridPuzzle::new(frame.grid.clone(), houses.model.clone(), symbols, context);
        for (name, cells) in houses.names.iter().zip(&houses.regions) {
            general.know_region(name.clone(), cells.clone());
        }
        general.is_strict = true;
        for panel in &frame.extra {
            general.add_panel(panel).map_err(|error| error.at_key(&panel.name).at_key("extra"))?;
        }
        let chaos = frame.chaos.map(|size| Chaos::new(frame, size, general.model_mut()).map(Arc::new)).transpose()?;
        general.answer += chaos.as_ref().map_or(0, |chaos| chaos.links.len());
        general.region_numbers = chaos.as_ref().map(|_| <_>::default());
        Ok(Self { houses, general, chaos, drawings: Vec::new(), pending: Pending::default() })
    }

    /// The grid.
    pub fn grid(&self) -> &Grid {
        &self.houses.frame.grid
    }

    /// The greatest digit. On the usual board that is the number of cells a side.
    pub fn size(&self) -> u32 {
        self.digits().max().unwrap_or(0)
    }

    /// The digits.
    pub fn digits(&self) -> Values {
        self.houses.frame.digits
    }

    /// The boxes or irregular regions, each in reading order.
    pub fn regions(&self) -> impl Iterator<Item = &[Cell]> {
        self.houses.regions.iter().map(Vec::as_slice)
    }

    /// Whether two cells share a row, a column or a region, and so differ.
    pub fn sees(&self, first: Cell, second: Cell) -> bool {
        self.houses.sees(first, second)
    }

    /// The cells that a rule lists under `key`, by names such as `r3c5` or those of extra cells.
    ///
    /// # Errors
    /// If there are none or over 8,192, or the puzzle lacks one.
    pub fn cells(&self, key: &str, names: &[String]) -> Result<Vec<Cell>, Error> {
        let parse = |(index, name): (usize, &String)| {
            self.general.cell(name).map_err(|error| error.at_key(format_args!("{key}[{index}]")))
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
        self.model_mut().clue(label, |model| constraints.into_iter().for_each(|constraint| _ = model.post(constraint)));
    }

    /// The model so far, for what [`clue`](Self::clue) cannot say.
    pub fn model_mut(&mut self) -> &mut Model {
        self.general.model_mut()
    }

    /// Adds to the puzzle's picture, if one is ever drawn.
    pub fn draw(&mut self, draw: impl Fn(&mut Picture) -> &mut Picture + Send + Sync + 'static) {
        self.drawings.push(Box::new(draw));
    }

    pub(super) fn finish(mut self, symbols: &[String]) -> Result<Board, Error> {
        Pending::post(&mut self)?;
        let Self { houses, mut general, chaos, drawings, .. } = self;
        let grid = houses.frame.grid.clone();
        let answer = general.answer;
        let frame = &houses.frame;
        if let Some((chaos, numbers)) = chaos.as_ref().zip(general.region_numbers.take().filter(|it| !it.is_empty())) {
            if frame.chaos.is_some_and(|size| grid.area() / size > frame.digits.len()) {
                return Err(Error::input(
                    "`@` numbers the regions with digits, and there are more regions than digits",
                ));
            }
            chaos.number(&numbers, general.model_mut());
        }
        let links = chaos.map(|chaos| chaos.links.clone());
        let beyond = (answer > grid.area()).then(|| Beyond {
            grid: grid.clone(),
            panels: frame.extra.clone(),
            links: links.unwrap_or_default(),
            answer,
        });
        let is_lettered = frame.digits.iter().zip(symbols).any(|(digit, symbol)| *symbol != digit.to_string());
        let lettering = is_lettered.then(|| format!("The digits are written {}.", symbols.join(" ")));
        let (model, draw_general) = general.finish()?;
        let board = Board::new(grid, model).symbols(symbols).draw_clues(move |picture| {
            houses.draw(picture);
            lettering.iter().for_each(|text| _ = picture.rule("Symbols", text));
            for draw in drawings.iter() {
                draw(picture);
            }
            picture.set_cages_apart(&draw_general);
        });
        Ok(beyond.into_iter().fold(board, |board, beyond| beyond.show_on(board)))
    }
}

/// Puzzles with the same boxes share their houses, and so the work of compiling them.
fn houses(sheet: &Sheet, context: &Context) -> Result<Arc<Houses>, Error> {
    let division = sheet.division()?;
    let make = || Houses::new(sheet.frame()?, &division);
    match division {
        Division::Boxes(rows, columns) if sheet.unusual.is_none() => context.cached(&format!("{rows}x{columns}"), make),
        _ => make().map(Arc::new),
    }
}

impl Nesting for Builder {
    fn general(&mut self) -> &mut GridPuzzle {
        &mut self.general
    }

    /// A sudoku's own types come before the general ones.
    fn apply(&mut self, rule: &RuleTable) -> Result<(), Error> {
        let context = self.general.context.clone();
        let applied = context
            .apply_rule(rule, self, None)
            .or_else(|| context.apply_rule(rule, &mut self.general, Some("sudoku")));
        applied.unwrap_or_else(|| Err(context.unknown_rule::<Self>(rule)))
    }

    fn apply_alone(&mut self, rule: &RuleTable) -> Result<(), Error> {
        Pending::apart(self, |sudoku| sudoku.apply(rule))
    }
}

impl fmt::Debug for Builder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Builder").field("size", &self.size()).field("general", &self.general).finish_non_exhaustive()
    }
}
