//! Exact cover, with optional items and colours.

use foldhash::fast::RandomState;
use indexmap::IndexMap;

use crate::constraints::gcd;
use crate::engine::{Conflict, Constraint, Literal, Setup, View};

/// Options are chosen so that each required item is covered exactly once, and each other item at most once or in one
/// colour.
///
/// Items are numbers, the required ones first. An option is a statement, true when the option is chosen: usually that
/// a cell of its own, made with the values 0 and 1, is 1.
///
/// **Pruning:** a chosen option removes those that it overlaps, and an item's last option is forced. If the options
/// cover required items only in threes, say, and those are no multiple of three, it fails at once. A model that is
/// nothing but such items is searched on bitsets, several times faster.
///
/// ```
/// use gridwright::constraints::ExactCover;
/// use gridwright::engine::Model;
///
/// let options = [vec![0, 1], vec![1, 2], vec![2]];
/// let mut model = Model::new(options.len(), 0..=1)?;
/// let mut cover = ExactCover::new(3);
/// for (cell, items) in model.cells().zip(options) {
///     cover.option(cell.is(1), items);
/// }
/// model.post(cover);
/// assert_eq!(model.solutions().next().unwrap().values(), [1, 0, 1]);
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ExactCover {
    required: usize,
    /// For each item that is used, the options that use it and their colours.
    uses: IndexMap<usize, Vec<(Literal, Option<u32>)>, RandomState>,
    /// The greatest common divisor of the numbers of required items that the options cover.
    unit: usize,
}

impl ExactCover {
    /// A cover in which the items below `required` must be covered, and any others may be.
    pub fn new(required: usize) -> Self {
        Self { required, uses: IndexMap::default(), unit: 0 }
    }

    /// Adds an option that covers `items` when `chosen` is true.
    pub fn option(&mut self, chosen: Literal, items: impl IntoIterator<Item = usize>) {
        self.coloured_option(chosen, items.into_iter().map(|item| (item, None)));
    }

    /// Adds an option that may give its items colours. Options can share an optional item to which they all give the
    /// same colour. A required item is never shared.
    pub fn coloured_option(&mut self, chosen: Literal, items: impl IntoIterator<Item = (usize, Option<u32>)>) {
        let mut required = 0;
        for (item, colour) in items {
            self.uses.entry(item).or_default().push((chosen, colour));
            required += usize::from(item < self.required);
        }
        self.unit = gcd(self.unit, required);
    }
}

impl Constraint for ExactCover {
    fn setup(&self, setup: &mut Setup) {
        setup.label("exact cover");
        if self.unit > 1 && !self.required.is_multiple_of(self.unit) {
            setup.exactly_one([]);
        }
        // One item with no option settles the matter, so no more of those are declared than it takes.
        for item in 0..self.required.min(self.uses.len() + 1) {
            setup.exactly_one(self.uses.get(&item).into_iter().flatten().map(|&(option, _)| option));
        }
        for (_, uses) in self.uses.iter().filter(|&(&item, _)| item >= self.required) {
            if uses.iter().all(|(_, colour)| colour.is_none()) {
                setup.at_most_one(uses.iter().map(|&(option, _)| option));
                continue;
            }
            // Each colour goes by its first use, and an uncoloured use is a colour of its own.
            let mut first_uses = IndexMap::new();
            setup.at_most_one_colour(uses.iter().zip(0..).map(|(&(option, colour), index)| {
                (option, colour.map_or(index, |colour| *first_uses.entry(colour).or_insert(index)))
            }));
        }
        if self.required == 0 && self.uses.is_empty() {
            setup.at_most_one([]);
        }
    }

    fn narrow(&self, _: &mut View<'_>) -> Result<(), Conflict> {
        // The declared structure is the whole rule.
        Ok(())
    }
}
