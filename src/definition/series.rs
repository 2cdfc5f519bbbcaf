//! Keeping a run of generated puzzles free of repeats.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::{Context, Made, Maker, Recipe};
use crate::Error;

/// After so many repeats running, there are taken to be no more puzzles.
const MOST_REPEATS: usize = 500;

/// The puzzles of one run so far. Give it each in order, so that the run depends only on its seed.
///
/// ```
/// use gridwright::definition::{Context, Recipe, Series};
///
/// let context = Context::default().with_option("size", "4");
/// let maker = context.registry().recipe("nurikabe")?.maker(&context)?;
/// let mut series = Series::new(7);
/// for index in 0..10 {
///     let mut made = maker.make(Recipe::nth_seed(7, index), &context)?;
///     if !series.admit(made.line()) {
///         made = series.replacement(&*maker, &context)?;
///     }
///     println!("{}", made.line());
/// }
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Debug)]
pub struct Series {
    seed: u64,
    /// The hash of each puzzle's line.
    seen: HashSet<u64, foldhash::fast::RandomState>,
    /// The index whose seed was last used for a replacement. They count down from the last that a run could have.
    spare_index: u64,
}

impl Series {
    /// An empty one, for the run from a seed.
    pub fn new(seed: u64) -> Self {
        Self { seed, seen: HashSet::default(), spare_index: u64::MAX }
    }

    /// Adds the puzzle that has this [line](Made::line), and says whether it is new.
    pub fn admit(&mut self, line: &str) -> bool {
        self.seen.insert(BuildHasherDefault::<DefaultHasher>::default().hash_one(line))
    }

    /// Makes and adds a puzzle to take the place of one that has come before.
    ///
    /// # Errors
    /// If the maker fails, or makes only repeats.
    pub fn replacement(&mut self, maker: &dyn Maker, context: &Context) -> Result<Made, Error> {
        let context = context.started();
        for _ in 0..MOST_REPEATS {
            self.spare_index -= 1;
            let made = maker.make(Recipe::nth_seed(self.seed, self.spare_index), &context)?;
            if self.admit(made.line()) {
                return Ok(made);
            }
        }
        Err(Error::limit("no more were found that differ from those so far; ask for fewer, or for a larger size"))
    }
}
