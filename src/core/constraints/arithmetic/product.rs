//! Products.

use super::explain::Combinations;
use crate::engine::{Cell, Conflict, Constraint, Inference, Setup, Values, View};

/// The cells multiply to a given product.
///
/// **Pruning:** each value must divide what is left of the product. Once the open cells have a few thousand
/// combinations or fewer, only the values that are part of a solution stay, allowing for cells that are known to
/// differ.
///
/// ```
/// use gridwright::constraints::Product;
/// use gridwright::engine::Model;
///
/// let mut model = Model::new(2, 1..=9)?;
/// model.post(Product::new(model.cells(), 36));
/// assert_eq!(model.solutions().count(), 3);
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Product {
    factors: Vec<Factor>,
    product: u64,
    /// The values that divide the product.
    divisors: Values,
}

#[derive(Clone, Copy, Debug)]
struct Factor {
    cell: Cell,
    /// How many times the cell was listed.
    power: u32,
    /// A bit for each earlier factor whose cell is known to differ from this one.
    differs: u64,
}

impl Factor {
    fn worth(&self, value: u32) -> Option<u64> {
        if self.power == 1 { Some(value.into()) } else { u64::from(value).checked_pow(self.power) }
    }

    /// What is left of `product` once this cell holds `value`, which is not 0.
    fn divide(&self, product: u64, value: u32) -> Option<u64> {
        self.worth(value).filter(|&worth| worth > 0 && product.is_multiple_of(worth)).map(|worth| product / worth)
    }
}

impl Product {
    const MOST_COMBINATIONS_TO_TRY: u64 = 1 << 12;
    /// Any more open cells than this have too many combinations. It bounds the depth of [`Trial::extend`].
    const MOST_OPEN: usize = Self::MOST_COMBINATIONS_TO_TRY.ilog2() as usize;

    /// The cells multiply to `product`. A cell that is listed twice counts twice.
    pub fn new(cells: impl IntoIterator<Item = Cell>, product: u64) -> Self {
        let mut cells: Vec<Cell> = cells.into_iter().collect();
        cells.sort_unstable();
        let factor = |run: &[Cell]| Factor { cell: run[0], power: run.len() as u32, differs: 0 };
        let possible = 1..=product.min((Values::LIMIT - 1).into()) as u32;
        let divisors = possible.filter(|&value| product.is_multiple_of(value.into())).collect();
        Self { factors: cells.chunk_by(|a, b| a == b).map(factor).collect(), product, divisors }
    }

    /// Says which cells other rules keep different, such as those that share a row. The product prunes more for
    /// knowing it, and does not enforce it.
    #[must_use]
    pub fn assuming_distinct(mut self, differ: impl Fn(Cell, Cell) -> bool) -> Self {
        for index in 0..self.factors.len().min(u64::BITS as usize) {
            let differing = (0..index).filter(|&earlier| differ(self.factors[earlier].cell, self.factors[index].cell));
            self.factors[index].differs = differing.fold(0, |mask, earlier| mask | 1 << earlier);
        }
        self
    }

    fn keep_divisors(&self, rest: u64, view: &mut View<'_>) -> Result<(), Conflict> {
        let mut most = 1u64;
        for factor in &self.factors {
            if view.value(factor.cell).is_none() {
                view.retain(factor.cell, |value| factor.divide(rest, value).is_some())?;
                most = most.saturating_mul(factor.worth(view.max(factor.cell)).unwrap_or(u64::MAX));
            }
        }
        Conflict::unless(most >= rest)
    }
}

impl Constraint for Product {
    fn setup(&self, setup: &mut Setup) {
        setup.label("a product");
        let cells = self.factors.iter().map(|factor| factor.cell);
        if self.product == 0 { setup.at_least_one(cells.map(|cell| cell.is(0))) } else { setup.watch(cells) }
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        if self.product == 0 {
            return Ok(());
        }
        let mut trial = Trial { factors: &self.factors, open: [Open::default(); Self::MOST_OPEN], count: 0 };
        let mut rest = self.product;
        let mut combinations = 1u64;
        for (index, factor) in self.factors.iter().enumerate() {
            view.keep(factor.cell, self.divisors)?;
            let candidates = view.candidates(factor.cell);
            if let Some(value) = candidates.single() {
                rest = factor.divide(rest, value).ok_or(Conflict::new())?;
            } else {
                combinations = combinations.saturating_mul(candidates.len() as u64);
                trial.open[trial.count % Self::MOST_OPEN] = Open { index, candidates, ..Open::default() };
                trial.count += 1;
            }
        }
        if combinations > Self::MOST_COMBINATIONS_TO_TRY {
            return self.keep_divisors(rest, view);
        }
        Conflict::unless(trial.extend(0, rest))?;
        trial.open[..trial.count].iter().try_for_each(|open| view.keep(self.factors[open.index].cell, open.supported))
    }

    fn explain(&self, inference: &Inference<'_>) -> Option<String> {
        let view = inference.view();
        let mut open = Vec::new();
        let mut rest = self.product;
        for (index, factor) in self.factors.iter().enumerate() {
            match view.value(factor.cell) {
                Some(value) => rest = factor.divide(rest, value)?,
                None if factor.power == 1 => open.push(index),
                None => return None,
            }
        }
        if rest == 0 || open.len() > Self::MOST_OPEN {
            return None;
        }
        let combinations = Combinations {
            cells: open.iter().map(|&index| self.factors[index].cell).collect(),
            differ: &|a, b| self.factors[open[b]].differs.unbounded_shr(open[a] as u32) & 1 != 0,
            less: |rest, value| (value > 0 && rest.is_multiple_of(value.into())).then(|| rest / u64::from(value)),
            identity: 1,
            sign: "×",
        };
        combinations.words(rest, inference)
    }
}

/// A walk through the combinations of the open cells.
struct Trial<'a> {
    factors: &'a [Factor],
    open: [Open; Product::MOST_OPEN],
    count: usize,
}

#[derive(Clone, Copy, Default)]
struct Open {
    index: usize,
    candidates: Values,
    supported: Values,
    /// The value being tried.
    value: u32,
}

impl Trial<'_> {
    /// Whether the open cells from `depth` on can multiply to `rest`. It notes every value that takes part.
    fn extend(&mut self, depth: usize, rest: u64) -> bool {
        if depth == self.count {
            return rest == 1;
        }
        let factor = self.factors[self.open[depth].index];
        let rivals = self.open[..depth].iter().filter(|open| factor.differs.unbounded_shr(open.index as u32) & 1 != 0);
        let mut candidates = self.open[depth].candidates - rivals.map(|open| open.value).collect();
        if depth + 1 == self.count && factor.power == 1 {
            candidates &= u32::try_from(rest).map_or(Values::NONE, Values::only);
        }
        let mut found = false;
        for value in candidates {
            self.open[depth].value = value;
            if factor.divide(rest, value).is_some_and(|rest| self.extend(depth + 1, rest)) {
                self.open[depth].supported |= Values::only(value);
                found = true;
            }
        }
        found
    }
}
