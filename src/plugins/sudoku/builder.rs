//! What a sudoku's rules are applied to.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use gridwright_core::formula::Posting;

use super::chaos::Chaos;
use super::houses::{Division, Houses};
use super::rules::Pending;
use super::sheet::SudokuSheet;
use crate::Error;
use crate::constraints::{Comparison, Sum};
use crate::definition::{Board, Context, RuleHost, RuleTable};
use crate::engine::{Cell, Constraint, Model, Values};
use crate::grid::Grid;
use crate::picture::Picture;
use crate::plugins::grid_kind::{GridPuzzle, Nesting};
use crate::rules::{Puzzle, ValueLayer};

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
    /// What the general rules are applied to. It holds the puzzle.
    pub(super) general: GridPuzzle,
    pub(super) chaos: Option<Arc<Chaos>>,
    pub(super) pending: Pending,
}

impl RuleHost for Builder {
    const KINDS: &'static [&'static str] = &["sudoku"];
}

impl Builder {
    /// The most cells that one key may list: the whole of the largest grid, twice.
    const MOST_LISTED: usize = 1 << 13;

    pub(super) fn new(sheet: &SudokuSheet, context: &Context) -> Result<Self, Error> {
        let houses = houses(sheet, context)?;
        let frame = &houses.frame;
        let digits = houses.frame.digits.iter();
        let symbols = digits.map(|digit| (digit.to_string(), digit)).collect();
        let mut general = GridPuzzle::new(frame.grid.clone(), houses.model.clone(), symbols, &sheet.symbols, context);
        general.is_strict = true;
        for (name, cells) in houses.names.iter().zip(&houses.regions) {
            general.know_region(name.clone(), cells.clone());
        }
        for panel in &frame.extra {
            general.add_panel(panel).map_err(|error| error.at_key(&panel.name).at_key("extra"))?;
        }
        let mut chaos = None;
        if let Some(size) = frame.chaos {
            chaos = Some(Arc::new(Chaos::new(frame, size, &mut general.puzzle)?));
            general.region_numbers = Some(BTreeMap::new());
        }
        let mut builder = Self { houses, general, chaos, pending: Pending::default() };
        builder.draw_board(&sheet.symbols);
        Ok(builder)
    }

    fn draw_board(&mut self, symbols: &[String]) {
        let houses = Arc::clone(&self.houses);
        self.puzzle().draw(move |picture| houses.draw(picture));
        if self.digits().iter().zip(symbols).any(|(digit, symbol)| *symbol != digit.to_string()) {
            let text = format!("The digits are written {}.", symbols.join(" "));
            self.draw(move |picture| picture.rule("Symbols", &text));
        }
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
    pub(super) fn sees(&self, first: Cell, second: Cell) -> bool {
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
    pub(super) fn sum(&self, terms: impl IntoIterator<Item = (Cell, i32)>, total: i64) -> Sum {
        Sum::weighted(terms, Comparison::Equal, total).assuming_distinct(|first, second| self.sees(first, second))
    }

    /// Posts some constraints as one [clue](Model::clue). Checks and hints call it by its label.
    pub fn clue<I>(&mut self, label: impl Into<Cow<'static, str>>, constraints: I)
    where
        I: IntoIterator<Item: Constraint + 'static>,
    {
        for constraint in constraints {
            self.puzzle().add_counted(constraint);
        }
        self.puzzle().post(label, Posting::Clue);
    }

    /// The puzzle, on which a rule can be stated in [expressions](crate::rules), as a genre's are.
    pub fn puzzle(&self) -> &Puzzle {
        self.general.puzzle()
    }

    /// The digit in each cell of the grid, for those expressions.
    pub fn layer(&self) -> ValueLayer<'_> {
        self.general.layer()
    }

    /// The model so far, for what [`clue`](Self::clue) cannot say.
    pub fn model_mut(&mut self) -> &mut Model {
        self.general.model_mut()
    }

    /// Adds to the puzzle's picture, if one is ever drawn.
    pub fn draw(&mut self, draw: impl Fn(&mut Picture) -> &mut Picture + Send + Sync + 'static) {
        self.puzzle().draw(move |picture| _ = draw(picture));
    }

    pub(super) fn finish(mut self) -> Result<Board, Error> {
        Pending::post(&mut self)?;
        if let (Some(chaos), Some(numbers)) = (&self.chaos, self.general.region_numbers.take())
            && !numbers.is_empty()
        {
            let frame = &self.houses.frame;
            if frame.chaos.is_some_and(|size| frame.grid.area() / size > frame.digits.len()) {
                return Err(Error::input(
                    "`@` numbers the regions with digits, and there are more regions than digits",
                ));
            }
            chaos.number(&numbers, self.general.model_mut());
        }
        self.general.into_board()
    }
}

/// Puzzles with the same boxes share their houses, and so the work of compiling them.
pub(super) fn houses(sheet: &SudokuSheet, context: &Context) -> Result<Arc<Houses>, Error> {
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
    fn dispatch(&mut self, rule: &RuleTable) -> Result<(), Error> {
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
