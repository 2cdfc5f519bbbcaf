//! From drafts to a puzzle: vary one until reasoning solves it, take out the clues that it can spare, and make it harder
//! or start again if it is then too easy.

use std::sync::Arc;

use super::Draft;
use super::dice::Dice;
use super::pages::Pages;
use crate::analysis::hints::Rung;
use crate::analysis::{Difficulty, Random, first_solutions};
use crate::clues::KeySet;
use crate::definition::{Board, Context, Definition, Detail, Made, Maker, Purpose, Status, Task};
use crate::engine::{Cell, Stepper};
use crate::grid::{Grid, Step};
use crate::{Error, ErrorKind};

/// How many drafts and trial removals a puzzle may take, and how many more for each cell.
const TRIES: usize = 10_000;
const TRIES_FOR_A_CELL: usize = 100;
/// A draft is dropped once it has been varied so many times, and once more for each cell, without getting better.
const PATIENCE: usize = 60;

type Write = dyn Fn(&Draft<'_>) -> Result<(), Error> + Send + Sync;

/// A request for puzzles of one kind.
pub(crate) struct Workshop {
    kind: String,
    pub(super) grid: Grid,
    pub(super) difficulty: Option<Difficulty>,
    /// A genre's keys. Any other kind has none.
    pub(super) keys: KeySet,
    pub(super) needs_trials: bool,
    write: Arc<Write>,
}

impl Workshop {
    pub(crate) fn new(kind: &str, grid: Grid, write: Arc<Write>, context: &Context) -> Result<Self, Error> {
        let difficulty = context.choices("difficulty", &Difficulty::NAMED)?.pop();
        Ok(Self { kind: kind.to_owned(), grid, difficulty, keys: KeySet::default(), needs_trials: false, write })
    }

    pub(super) fn define(&self, pages: &Pages, context: &Context) -> Result<Definition, Error> {
        Definition::from_keys(pages.keys(), Some(&self.kind), context)
    }

    /// The ways of reasoning that the puzzle may need.
    fn rungs(&self) -> &'static [Rung] {
        let rungs = Rung::up_to(self.difficulty.unwrap_or(Difficulty::Medium));
        if self.difficulty == Some(Difficulty::Easy) && !self.needs_trials { &rungs[..1] } else { rungs }
    }

    fn request(&self) -> String {
        let level = self.difficulty.map_or(String::new(), |difficulty| format!("{difficulty} "));
        format!(
            "{level}{}x{} {}",
            self.grid.height() - self.keys.margin,
            self.grid.width() - self.keys.margin,
            self.kind
        )
    }
}

impl Maker for Workshop {
    fn make(&self, seed: u64, context: &Context) -> Result<Made, Error> {
        let limits = context.limits().started();
        let context = &context.clone().with_limits(limits).with_detail(Detail::Data).for_purpose(Purpose::Solving);
        let random = Random::for_request(seed, &self.request());
        let tries = TRIES + TRIES_FOR_A_CELL * self.grid.area();
        let mut job = Job {
            workshop: self,
            context,
            random,
            tries_left: tries,
            records: Vec::new(),
            refusal: None,
            has_drafted: false,
        };
        while job.tries_left > 0 {
            if let Some(definition) = job.attempt()? {
                let line = definition.export("puzzlink", context).or_else(|_| definition.export("json", context))?;
                return Ok(Made::new(definition, line));
            }
        }
        Err(match job.refusal.filter(|_| !job.has_drafted) {
            Some(refusal) => Error::input(format!("no {} puzzle can be made: {}", self.request(), refusal.message())),
            None => Error::limit(format!(
                "{tries} tries gave no {} puzzle; ask for another size or difficulty",
                self.request()
            )),
        })
    }
}

/// The making of one puzzle.
struct Job<'a> {
    workshop: &'a Workshop,
    context: &'a Context,
    random: Random,
    tries_left: usize,
    /// For each way to vary a draft, how often it has helped and how often it was tried.
    records: Vec<(usize, usize)>,
    /// Why the latest draft that failed did, and whether any has not.
    refusal: Option<Error>,
    has_drafted: bool,
}

/// A draft that has been written and judged.
struct Candidate {
    dice: Dice,
    pages: Pages,
    progress: Progress,
}

/// How far reasoning gets in a puzzle.
struct Progress {
    /// The wrong candidates that are left at the end, and the squares that they are in.
    left: usize,
    unsolved: Vec<Cell>,
    /// Those that the rungs of an easier difficulty leave, added up.
    resistance: usize,
    /// Whether it is solved, and not too easily.
    fits: bool,
}

impl Progress {
    /// A flaw counts as a few wrong candidates.
    fn flawed(mut self, flaws: Vec<Cell>) -> Self {
        self.left += 4 * flaws.len();
        self.fits = self.fits && flaws.is_empty();
        self.unsolved.extend(flaws);
        self
    }

    /// Less is better. A puzzle that is solved is better than any that is not.
    fn cost(&self) -> i64 {
        if self.left > 0 { self.left as i64 + 4 } else { -(self.resistance as i64) }
    }
}

impl Job<'_> {
    fn attempt(&mut self) -> Result<Option<Definition>, Error> {
        let dice = Dice::new(self.workshop.grid.area(), &mut self.random);
        let Some(first) = self.candidate(dice, None)? else { return Ok(None) };
        let has_offers = first.pages.offers().iter().any(|offers| !offers.is_empty());
        let Some(pages) = self.anneal(first, |progress| progress.fits || has_offers && progress.left == 0)? else {
            return Ok(None);
        };
        let pages = self.dig(pages)?;
        if !self.judge(&pages)?.is_some_and(|progress| progress.fits) {
            return Ok(None);
        }
        // The last word is the coach's, since that is what `rate` will say.
        let definition = self.workshop.define(&pages, self.context)?;
        let rated = definition.run(Task::Rate, self.context)?;
        self.context.limits().checkpoint()?;
        let grade = rated.field::<String>("difficulty");
        let asked = self.workshop.difficulty.map(|it| it.to_string());
        let is_right = asked.is_none_or(|asked| grade == Some(asked));
        Ok((rated.status() == Status::Unique && is_right).then_some(definition))
    }

    fn anneal(&mut self, mut current: Candidate, is_done: impl Fn(&Progress) -> bool) -> Result<Option<Pages>, Error> {
        let grid = &self.workshop.grid;
        let mut best = current.progress.cost();
        let mut idle = 0;
        while !is_done(&current.progress) {
            if idle > PATIENCE + grid.area() || self.tries_left == 0 {
                return Ok(None);
            }
            let unsolved = &current.progress.unsolved;
            let spot = unsolved.get(self.random.below(unsolved.len())).copied();
            let spot = spot.unwrap_or_else(|| Cell::new(self.random.below(grid.area())));
            let spot = Step::KING.get(self.random.below(16)).and_then(|&step| grid.step(spot, step)).unwrap_or(spot);
            let way = self.way(current.dice.ways());
            let slack = self.random.below(10).saturating_sub(3) as i64;
            let dice = current.dice.varied(spot, way, &mut self.random);
            let before = current.progress.cost();
            let next = self.candidate(dice, Some(&current.pages))?;
            current = next.filter(|it| it.progress.fits || it.progress.cost() <= before + slack).unwrap_or(current);
            let (gains, tries) = &mut self.records[way];
            *gains += usize::from(current.progress.cost() < before);
            *tries += 1;
            (best, idle) = if current.progress.cost() < best { (current.progress.cost(), 0) } else { (best, idle + 1) };
        }
        Ok(Some(current.pages))
    }

    /// One of the ways to vary a draft, with a chance that follows how often it has helped.
    fn way(&mut self, ways: usize) -> usize {
        self.records.resize(ways.max(self.records.len()).max(1), (1, 4));
        let weights = Vec::from_iter(self.records[..ways].iter().map(|(gains, tries)| 1 + 1024 * gains / tries));
        let mut lot = self.random.below(weights.iter().sum());
        weights.iter().take_while(|&&weight| lot.checked_sub(weight).inspect(|&rest| lot = rest).is_some()).count()
    }

    /// Takes out each offered clue that the puzzle can spare, several at once for as long as that works.
    fn dig(&mut self, mut pages: Pages) -> Result<Pages, Error> {
        for mut offers in pages.offers() {
            self.random.shuffle(&mut offers);
            let mut rest = &offers[..];
            let mut count = offers.len().div_ceil(4);
            while !rest.is_empty() {
                let (tried, after) = rest.split_at(count.min(rest.len()));
                let fewer = pages.without(tried);
                if self.is_solved(&fewer)? {
                    pages = fewer;
                    rest = after;
                } else {
                    rest = if count == 1 { after } else { rest };
                    count = count.div_ceil(2);
                }
            }
        }
        Ok(pages)
    }

    /// `None` if it makes no sense, has no solution, or is the `same` as one that is known.
    fn candidate(&mut self, dice: Dice, same: Option<&Pages>) -> Result<Option<Candidate>, Error> {
        let draft = Draft {
            workshop: self.workshop,
            context: self.context,
            dice: dice.into(),
            pages: <_>::default(),
            flaws: <_>::default(),
        };
        let written = (self.workshop.write)(&draft);
        let dice = draft.dice.into_inner();
        let pages = draft.pages.into_inner();
        if self.tolerate(written)?.is_none() || same == Some(&pages) {
            return Ok(None);
        }
        Ok(self.judge(&pages)?.map(|progress| Candidate {
            dice,
            pages,
            progress: progress.flawed(draft.flaws.into_inner()),
        }))
    }

    /// Counts a try, and keeps an error that is only one draft's.
    fn tolerate<T>(&mut self, result: Result<T, Error>) -> Result<Option<T>, Error> {
        self.tries_left = self.tries_left.saturating_sub(1);
        self.context.limits().checkpoint()?;
        match result {
            Err(error) if error.kind() != ErrorKind::Input => Err(error),
            result => Ok(result.map_err(|error| self.refusal = Some(error)).ok()),
        }
    }

    fn start(&mut self, pages: &Pages) -> Result<Option<(Board, Stepper)>, Error> {
        let board = self.workshop.define(pages, self.context).and_then(|definition| definition.board(self.context));
        let started = board.and_then(|it| {
            Stepper::new(it.model(), it.spoken_of(), self.context.limits()).map(|stepper| (it, stepper))
        });
        self.tolerate(started)
    }

    fn judge(&mut self, pages: &Pages) -> Result<Option<Progress>, Error> {
        let Some((board, mut stepper)) = self.start(pages)? else { return Ok(None) };
        let mut solution = None;
        let mut left = usize::MAX;
        let mut resistance = 0;
        let mut grade = Difficulty::Easy;
        for rung in self.workshop.rungs() {
            if left == 0 {
                break;
            } else if rung.is_laborious() && solution.is_none() {
                solution = first_solutions(board.model(), 1, self.context.limits())?.pop();
            }
            if rung.is_laborious() && solution.is_none() || !rung.exhaust(&mut stepper, solution.as_ref())? {
                return Ok(None);
            }
            left = stepper.open_cells().map(|cell| stepper.candidates(cell).len() - 1).sum();
            grade = rung.grade();
            resistance += if Some(grade) < self.workshop.difficulty { left } else { 0 };
        }
        self.has_drafted = true;
        let unsolved = stepper.open_cells().flat_map(|cell| board.squares(cell)).collect();
        Ok(Some(Progress { left, unsolved, resistance, fits: left == 0 && Some(grade) >= self.workshop.difficulty }))
    }

    /// Whether reasoning solves it. To find a second solution is quicker than to run out of long trials.
    fn is_solved(&mut self, pages: &Pages) -> Result<bool, Error> {
        let Some((board, mut stepper)) = self.start(pages)? else { return Ok(false) };
        let mut solutions = Vec::new();
        for rung in self.workshop.rungs() {
            if rung.is_laborious() && solutions.is_empty() {
                solutions = first_solutions(board.model(), 2, self.context.limits())?;
            }
            if rung.is_laborious() && solutions.len() != 1 || !rung.exhaust(&mut stepper, solutions.first())? {
                break;
            } else if stepper.open_cells().next().is_none() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
