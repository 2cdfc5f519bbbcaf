//! Carries out a generator's request: fill a grid, take givens out, keep the result if it fits, or try again.

use super::difficulty::{Aim, Grader, Rater, TECHNIQUES};
use super::{Difficulty, Draft, Generator, Symmetry, classic, general};
use crate::Error;
use crate::analysis::Random;
use crate::definition::{Context, Engine, Kind, Task};
use crate::engine::{Cell, Limits, Model};
use crate::plugins::sudoku::houses::Division;
use crate::plugins::sudoku::{Sudoku, SudokuSheet};
use crate::read::unknown;
use gridwright_core::kernels::classic::Batch;

/// The largest size at which proving each given necessary takes seconds rather than days.
const LARGEST_MINIMAL: usize = 16;

/// The drafts that one classic 9x9 puzzle may take. They are cheap, and some requests fit only one in thousands.
const CLASSIC_ATTEMPTS: u64 = 50_000;

/// Divided by the square of the cells, this is the drafts that any other puzzle may take, and the guesses that one
/// trial removal may take. A draft makes a trial for each cell, and a guess costs more the more cells there are.
const EFFORT: u64 = 4_000_000;
const FEWEST_ATTEMPTS: u64 = 20;
const MOST_ATTEMPTS: u64 = 2000;

/// The share of its cells that an easy puzzle gives at least: 34 of 81, as in a newspaper, or for a variant 13.
const EASY_PERCENT: usize = 41;
const EASY_VARIANT_PERCENT: usize = 15;
/// A classic with more givens is hardly a puzzle. The large groups of a strict symmetry can leave more.
const MOST_CLASSIC_GIVENS: usize = 45;

/// A request that has been checked, and what its puzzles have in common.
#[derive(Debug)]
pub(super) struct Workshop {
    /// Mixed into each seed, so that two requests share no solution.
    salt: u64,
    template: Sudoku,
    sheet: SudokuSheet,
    /// The rules with no givens.
    rules: Model,
    is_classic: bool,
    uses_kernel: bool,
    orbits: Vec<Vec<usize>>,
    /// Each cell alone, if symmetry could leave a spare given in a puzzle that must have none.
    singles: Option<Vec<Vec<usize>>>,
    minimal: bool,
    grader: Option<Grader>,
    context: Context,
}

impl Workshop {
    pub(super) fn new(request: &Generator, context: &Context) -> Result<Self, Error> {
        let template = request.template.clone();
        let sheet = template.sheet()?.into_owned().erased();
        if sheet.unusual.is_some() {
            return Err(Error::unsupported(
                "puzzles are made only on a square board with the digits from 1, and a cell for each in every region",
            ));
        }
        let board = template.board_for(&sheet, context)?;
        let rules = board.model().clone();
        if request.minimal && sheet.size > LARGEST_MINIMAL {
            return Err(Error::limit(format!("minimal puzzles are made up to {LARGEST_MINIMAL}x{LARGEST_MINIMAL}")));
        }
        let rater = match sheet.division()? {
            Division::Boxes(rows @ 2.., columns @ 2..) if template.rules().is_empty() => {
                Rater::Techniques(rows, columns)
            }
            _ => Rater::Engine(rules.clone(), board.spoken_of()),
        };
        let aim = aim(request, &rater)?;
        let symmetry = request.symmetry.unwrap_or(if request.minimal { Symmetry::None } else { Symmetry::HalfTurn });
        if aim.is_some() && matches!(rater, Rater::Techniques(..)) && !sheet.candidates.is_empty() {
            return Err(Error::unsupported(
                "a sudoku whose only further clues are `candidates` cannot be made to a difficulty",
            ));
        }
        let is_classic = matches!(rater, Rater::Techniques(3, 3)) && sheet.candidates.is_empty();
        let asked = (sheet.size, aim, symmetry, request.minimal);
        let types: Vec<&str> = template.rules().iter().map(|rule| rule.type_name()).collect();
        Ok(Self {
            salt: Random::for_request(0, &format!("{asked:?} {types:?}")).seed(),
            context: context.clone(),
            is_classic,
            uses_kernel: is_classic && context.engine() != Engine::General,
            orbits: symmetry.orbits(sheet.size, sheet.size),
            singles: (request.minimal && symmetry != Symmetry::None)
                .then(|| Symmetry::None.orbits(sheet.size, sheet.size)),
            minimal: request.minimal,
            grader: aim.map(|aim| Grader { aim, rater }),
            template,
            sheet,
            rules,
        })
    }

    /// How many puzzles are best made together.
    pub(super) fn group_size(&self) -> usize {
        if self.uses_kernel { 256 } else { 1 }
    }

    /// A puzzle for each seed. Each draws on its own random numbers, so the others make no difference to it.
    pub(super) fn make(&self, seeds: &[u64], limits: &Limits) -> Vec<Result<Sudoku, Error>> {
        let mut made = vec![None; seeds.len()];
        let failure = self.attempt(seeds, limits, &mut made).err().unwrap_or_else(|| self.no_fit());
        made.into_iter().map(|puzzle| puzzle.ok_or_else(|| failure.clone())).collect()
    }

    fn attempt(&self, seeds: &[u64], limits: &Limits, made: &mut [Option<Sudoku>]) -> Result<(), Error> {
        let mut wanted: Vec<(usize, Random)> =
            seeds.iter().map(|&seed| Random::new(seed ^ self.salt)).enumerate().collect();
        let mut batch = Batch::new();
        let mut attempts_left = self.attempts();
        // Another draft of an easy classic costs little, and givens that came back would make too many.
        let is_easy_classic = self.is_classic && self.kept_percent() > 0;
        let may_restore = !self.minimal && !is_easy_classic;
        // A puzzle that is still wanted after one draft gets twice as many next time, until the lanes are full.
        let mut each = 1;
        while !wanted.is_empty() && attempts_left > 0 {
            limits.checkpoint()?;
            let mut drafts = Vec::with_capacity(wanted.len() * each);
            for (index, random) in &mut wanted {
                for _ in 0..each {
                    drafts.push(self.draft(*index, random, limits)?);
                }
            }
            self.dig(&mut drafts, &mut batch, limits)?;
            self.keep_minimal(&mut drafts, &mut batch, limits)?;
            if self.is_classic {
                drafts.retain(|draft| draft.givens.iter().filter(|&&digit| digit != 0).count() <= MOST_CLASSIC_GIVENS);
            }
            for mut draft in drafts {
                let fits = |draft| self.grader.as_ref().map_or(Ok(true), |by| by.fit(draft, may_restore, limits));
                if made[draft.puzzle].is_none() && fits(&mut draft)? {
                    let puzzle = self.finish(&draft);
                    made[draft.puzzle] = (!self.is_rated_lower(&puzzle, limits)?).then_some(puzzle);
                }
            }
            wanted.retain(|&(index, _)| made[index].is_none());
            attempts_left -= each as u64;
            let room = self.group_size().div_ceil(8 * wanted.len().max(1));
            each = (2 * each).min(room).min(attempts_left as usize);
        }
        Ok(())
    }

    fn draft(&self, puzzle: usize, random: &mut Random, limits: &Limits) -> Result<Draft<'_>, Error> {
        let solution = if self.is_classic {
            classic::full_grid(random)
        } else {
            general::full_grid(&self.rules, self.cells(), random, limits)?
        };
        let mut order: Vec<&[usize]> = self.orbits.iter().map(Vec::as_slice).collect();
        random.shuffle(&mut order);
        let mut kept = 0;
        while 100 * kept < self.kept_percent() * self.cells()
            && let Some(group) = order.pop()
        {
            kept += group.len();
        }
        Ok(Draft { puzzle, givens: solution.clone(), solution, order })
    }

    fn dig(&self, drafts: &mut [Draft<'_>], batch: &mut Batch, limits: &Limits) -> Result<(), Error> {
        if self.uses_kernel {
            classic::dig(drafts, batch);
            return Ok(());
        }
        let guesses = if self.minimal || self.is_classic { u64::MAX } else { self.effort() };
        drafts.iter_mut().try_for_each(|draft| general::dig(&self.rules, draft, &limits.clone().guesses(guesses)))
    }

    /// Drops the drafts in which a given could go if its symmetric partners stayed.
    fn keep_minimal(&self, drafts: &mut Vec<Draft<'_>>, batch: &mut Batch, limits: &Limits) -> Result<(), Error> {
        let Some(singles) = &self.singles else { return Ok(()) };
        let trial = |draft: &Draft<'_>| Draft {
            puzzle: draft.puzzle,
            solution: draft.solution.clone(),
            givens: draft.givens.clone(),
            order: singles.iter().filter(|single| draft.givens[single[0]] != 0).map(Vec::as_slice).collect(),
        };
        let mut trials: Vec<Draft<'_>> = drafts.iter().map(trial).collect();
        self.dig(&mut trials, batch, limits)?;
        let mut trials = trials.iter();
        drafts.retain(|draft| trials.next().is_some_and(|trial| trial.givens == draft.givens));
        Ok(())
    }

    fn finish(&self, draft: &Draft<'_>) -> Sudoku {
        let digits = (0..).map(Cell::new).zip(draft.givens.iter().map(|&digit| u32::from(digit)));
        let sheet = SudokuSheet { givens: digits.filter(|&(_, digit)| digit != 0).collect(), ..self.sheet.clone() };
        Sudoku::new(sheet, self.template.rules().to_vec())
    }

    /// The share of the cells whose givens are never taken out. Those of an easy puzzle are generous.
    fn kept_percent(&self) -> usize {
        match &self.grader {
            _ if self.minimal => 0,
            Some(Grader { aim: Aim::Grade(Difficulty::Easy), rater: Rater::Techniques(..) }) => EASY_PERCENT,
            Some(Grader { aim: Aim::Grade(Difficulty::Easy), rater: Rater::Engine(..) }) => EASY_VARIANT_PERCENT,
            _ => 0,
        }
    }

    /// The coach of a variant knows techniques that the grader does not, so it has the last word.
    fn is_rated_lower(&self, puzzle: &Sudoku, limits: &Limits) -> Result<bool, Error> {
        let Some(Grader { aim: Aim::Grade(difficulty), rater: Rater::Engine(..) }) = self.grader else {
            return Ok(false);
        };
        let mut context = self.context.clone().with_limits(limits.clone());
        context.sought = Some(difficulty);
        Ok(puzzle.answer(Task::Rate, &context)?.rated_against(difficulty).is_lt())
    }

    fn no_fit(&self) -> Error {
        let size = self.sheet.size;
        let attempts = self.attempts();
        let asked = [
            self.grader.as_ref().map(|it| {
                if matches!(it.aim, Aim::Grade(_)) { "of that difficulty" } else { "solved by that technique" }
            }),
            self.singles.as_ref().map(|_| "both symmetric and minimal"),
        ];
        let asked = asked.into_iter().flatten().collect::<Vec<_>>().join(" and ");
        Error::limit(format!(
            "{attempts} tries gave no {size}x{size} puzzle that is {asked}; ask for less, or for another size"
        ))
    }

    fn cells(&self) -> usize {
        self.sheet.size * self.sheet.size
    }

    fn effort(&self) -> u64 {
        (EFFORT / (self.cells() as u64).pow(2)).max(1)
    }

    fn attempts(&self) -> u64 {
        if self.is_classic { CLASSIC_ATTEMPTS } else { self.effort().clamp(FEWEST_ATTEMPTS, MOST_ATTEMPTS) }
    }
}

fn aim(request: &Generator, rater: &Rater) -> Result<Option<Aim>, Error> {
    let Some(name) = &request.technique else { return Ok(request.difficulty.map(Aim::Grade)) };
    if request.difficulty.is_some() {
        return Err(Error::input("a technique sets the difficulty, so ask for just one of them"));
    } else if matches!(rater, Rater::Engine(..)) {
        return Err(Error::unsupported(
            "only a sudoku with boxes and no further rules can be made to need a technique",
        ));
    }
    let known = TECHNIQUES.into_iter().find(|known| known.0 == name);
    let (name, ceiling) = known.ok_or_else(|| unknown("technique", name, TECHNIQUES.map(|known| known.0)))?;
    Ok(Some(Aim::Technique(name, ceiling)))
}
