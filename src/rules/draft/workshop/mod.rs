//! From drafts to a puzzle.
//!
//! A draft is varied until reasoning solves it ([`annealing`]). The clues that it can spare are then taken out
//! ([`thinning`], [`pruning`]), or if it offers none, it is varied until it is hard enough. A [`judge`] says how far
//! reasoning gets, and the coach has the last word on all but easy puzzles ([`job`]).

mod annealing;
mod job;
mod judge;
mod pruning;
mod thinning;

use std::sync::{Arc, Mutex, PoisonError};

use super::answer::Sketch;
use super::pages::Pages;
use super::{Draft, Rules, Settings, plain};
use crate::Error;
use crate::analysis::{Difficulty, Symmetry};
use crate::clues::{KeySpec, Place};
use crate::definition::{Board, Context, Definition, Made, Maker};
use crate::engine::Model;
use crate::grid::Grid;
use crate::rules::{Puzzle, Setter};
use job::Job;

/// The most boards that are kept from one draft to the next.
const MOST_REMEMBERED: usize = 64;

type Write = dyn Fn(&Draft<'_>) -> Result<(), Error> + Send + Sync;

/// A request for puzzles of one kind.
pub(crate) struct Workshop {
    kind: String,
    pub(super) request: Context,
    pub(super) grid: Grid,
    pub(super) difficulty: Option<Difficulty>,
    pub(super) asked_symmetry: Option<Symmetry>,
    pub(super) settings: Settings,
    /// The keys and rules, if the kind is a genre.
    rules: Option<Rules>,
    /// What every draft starts with: the size, and the numbers and flags that were asked for.
    start: Pages,
    write: Arc<Write>,
    /// The boards that are the same in every draft, each with whether its offers have switches.
    remembered: Mutex<Vec<(bool, Arc<Sketch>)>>,
}

impl Workshop {
    /// For a kind that is no genre, on a board that it has chosen.
    pub(crate) fn new(kind: &str, grid: Grid, write: Arc<Write>, context: &Context) -> Result<Self, Error> {
        Ok(Self {
            kind: kind.to_owned(),
            request: context.clone(),
            grid,
            difficulty: context.choices("difficulty", &Difficulty::NAMED)?.pop(),
            asked_symmetry: context.choices("symmetry", &Symmetry::NAMED)?.pop(),
            settings: Setter::plain(0).settings(),
            rules: None,
            start: Pages::default(),
            write,
            remembered: Mutex::default(),
        })
    }

    pub(super) fn of_kind(
        kind: &str,
        settings: Settings,
        rules: Option<Rules>,
        context: &Context,
    ) -> Result<Self, Error> {
        let setter = settings.setter;
        let keys = Vec::from_iter(rules.iter().flat_map(|rules| rules.keys.iter()));
        let (margin, most) = rules.as_ref().map_or((0, usize::MAX), |it| (it.keys.margin, it.keys.longest_side));
        let longest_side = setter.longest_side.min(most);
        let (rows, columns) = context.size()?.unwrap_or(setter.usual_size);
        if rows.max(columns) > longest_side {
            return Err(Error::limit(format!("{kind} is made with at most {longest_side} cells a side")));
        }
        if rows.min(columns) < 2 {
            return Err(Error::input("a puzzle is made with at least 2 cells a side"));
        }
        if rows != columns && (setter.is_square || keys.iter().any(|key| key.place == Place::Size)) {
            return Err(Error::input(format!("{kind} is made on a square board")));
        }
        let grid = Grid::new(rows + margin, columns + margin)?;
        let start = start(&keys, &settings, rows, context)?;
        let bare = Self::new(kind, grid, Arc::new(setter.write.unwrap_or(plain::write)), context)?;
        if rows != columns && bare.asked_symmetry.is_some_and(Symmetry::needs_a_square) {
            return Err(Error::input("that symmetry needs a square board; `half-turn` and `mirror` do not"));
        }
        Ok(Self { settings, rules, start, ..bare })
    }

    pub(super) fn keys(&self) -> impl Iterator<Item = &KeySpec> {
        self.rules.iter().flat_map(|rules| rules.keys.iter())
    }

    pub(super) fn margin(&self) -> usize {
        self.rules.as_ref().map_or(0, |rules| rules.keys.margin)
    }

    /// What the clues must keep to.
    pub(super) fn symmetry(&self) -> Symmetry {
        self.asked_symmetry.unwrap_or(self.settings.setter.symmetry)
    }

    fn symmetry_of(&self, key: &str) -> Symmetry {
        let is_symmetric = self.keys().any(|own| own.name == key && self.settings.is_symmetric(own));
        if is_symmetric { self.symmetry() } else { Symmetry::None }
    }

    fn define(&self, pages: &Pages, context: &Context) -> Result<Definition, Error> {
        Definition::from_keys(pages.keys(), Some(&self.kind), context)
    }

    /// If it `has_switches`, each of a genre's clues that is offered is the model's clue of the same number.
    fn board(&self, pages: &Pages, has_switches: bool, context: &Context) -> Result<Board, Error> {
        let Some(rules) = &self.rules else { return self.define(pages, context)?.board(context) };
        let sheet = rules.keys.read_on(self.grid.clone(), &pages.keys())?;
        let mut puzzle = Puzzle::of(sheet, Model::new(0, [0])?, context);
        if has_switches {
            puzzle = puzzle.with_switches(&|clue| pages.spot_of(clue).is_some_and(|spot| pages.is_offered(spot)));
        }
        (rules.state)(&puzzle);
        puzzle.board()
    }

    pub(super) fn sketch(&self, pages: Pages, has_switches: bool, context: &Context) -> Result<Arc<Sketch>, Error> {
        self.remembered(pages, has_switches, |pages| self.board(pages, has_switches, context))
    }

    /// The board of some pages, which is built only once if they are not random.
    pub(super) fn remembered(
        &self,
        pages: Pages,
        has_switches: bool,
        build: impl FnOnce(&Pages) -> Result<Board, Error>,
    ) -> Result<Arc<Sketch>, Error> {
        let remembered = || self.remembered.lock().unwrap_or_else(PoisonError::into_inner);
        if !pages.is_random
            && let Some((_, known)) =
                remembered().iter().find(|(switched, known)| *switched == has_switches && known.pages == pages)
        {
            return Ok(Arc::clone(known));
        }
        let board = build(&pages)?;
        let sketch = Arc::new(Sketch::new(pages, board));
        if !sketch.pages.is_random && remembered().len() < MOST_REMEMBERED {
            remembered().push((has_switches, Arc::clone(&sketch)));
        }
        Ok(sketch)
    }

    /// "hard 10x10 masyu".
    fn in_words(&self) -> String {
        let level = self.difficulty.map_or(String::new(), |difficulty| format!("{difficulty} "));
        format!("{level}{}x{} {}", self.grid.height() - self.margin(), self.grid.width() - self.margin(), self.kind)
    }
}

/// The keys that every draft starts with.
fn start(keys: &[&KeySpec], settings: &Settings, side: usize, context: &Context) -> Result<Pages, Error> {
    let mut pages = Pages::default();
    for key in keys {
        let name = &*key.name;
        match key.place {
            Place::Size => pages.set(name, side.into()),
            Place::Flag(_) if context.is_on(name) => pages.set(name, true.into()),
            Place::Number => match context.number(name)?.or(settings.usual_number(key).map(|it| it as u64)) {
                Some(number) if key.parse(&number.to_string()).is_none() => {
                    return Err(Error::input(format!("--{name} takes {}", key.range_in_words(key.greatest))));
                }
                Some(number) => pages.set(name, number.into()),
                None if settings.setter.write.is_none() && !key.is_optional => {
                    return Err(Error::input(format!("give a number with --{name}")));
                }
                None => {}
            },
            _ => {}
        }
    }
    Ok(pages)
}

impl Maker for Workshop {
    fn make(&self, seed: u64, context: &Context) -> Result<Made, Error> {
        let context = &context.started();
        let definition = Job::new(self, seed, context).run()?;
        let line = definition.export("puzzlink", context).or_else(|_| definition.export("json", context))?;
        Ok(Made::new(definition, line))
    }
}
