//! Where a grid cannot be filled: a few entries that already have no fill by themselves.

use super::fill::Fill;
use crate::Error;
use crate::definition::{Board, Context, Outcome, Status};
use crate::engine::{Cell, Clash, End, Limits, Values};
use crate::read::listed;

/// How hard the corner is sought.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// For each trial.
    guesses: u64,
    /// It stops after so many trials that run out of those.
    undecided: usize,
}

impl Effort {
    /// For a caller who only asked for a fill.
    pub const BRIEF: Self = Self { guesses: 1000, undecided: 4 };

    /// For the task `contradiction`, where refuting the whole grid took so many guesses.
    pub fn thorough(guesses: u64) -> Self {
        Self { guesses: 4 * guesses + Self::BRIEF.guesses, undecided: 16 }
    }
}

/// A message names no more entries than this.
const MOST_NAMED: usize = 12;

impl Fill {
    /// The outcome for a grid that is known to have no fill.
    ///
    /// An entry is dropped if the rest are soon shown to have no fill either. So what is left has none, though in a grid
    /// that is hard to refute it may be more than is needed.
    pub fn corner(&self, board: &Board, mut effort: Effort, context: &Context) -> Result<Outcome, Error> {
        let entries = &self.pattern().entries;
        let brief = context.limits().clone().guesses(effort.guesses).solutions(1);
        let suffice = |kept: &[usize]| match self.has_fill(kept, &brief).ok()? {
            Some(has_fill) => Some(!has_fill),
            None => {
                effort.undecided = effort.undecided.checked_sub(1)?;
                Some(false)
            }
        };
        let corner = Clash::sift((0..entries.len()).collect(), suffice);

        let names: Vec<String> = corner.iter().map(|&index| self.name(&entries[index])).collect();
        let squares: Vec<Cell> = corner.iter().flat_map(|&index| entries[index].squares.clone()).collect();
        let outlined = |&index: &usize| format!("{} ({})", self.name(&entries[index]), self.outline(&entries[index]));
        let message = match corner[..] {
            [only] => format!("no word fits {}", outlined(&only)),
            _ if corner.len() > MOST_NAMED => {
                format!("the {} entries {} cannot all be filled", corner.len(), self.extent(&squares))
            }
            _ => format!("{} cannot all be filled", listed(corner.iter().map(outlined), "and")),
        };
        let mut outcome = Outcome::new(Status::None);
        board.illustrate(&mut outcome, || board.given_filling(), &squares, context);
        outcome.set_message(message).set_field("contradiction", names);
        Ok(outcome)
    }

    /// `None` if the limits cut the search short.
    fn has_fill(&self, kept: &[usize], limits: &Limits) -> Result<Option<bool>, Error> {
        let mut model = self.model_of(kept)?;
        let mut is_free = vec![true; self.pattern().frame.area()];
        for square in kept.iter().flat_map(|&index| &self.pattern().entries[index].squares) {
            is_free[square.index()] = false;
        }
        // The other squares would only cost guesses.
        for (square, allowed) in model.cells().zip(model.allowed()).filter(|(square, _)| is_free[square.index()]) {
            model.restrict(square, Values::only(allowed.min().unwrap_or_default()));
        }
        // A shuffled search spends nothing on good scores.
        model.shuffle(0);
        let mut search = model.solutions_within(limits);
        let has_fill = search.next().is_some();
        Ok((has_fill || search.end() == Some(End::Exhausted)).then_some(has_fill))
    }

    /// The rectangle round some squares: "from r1c1 to r4c5".
    fn extent(&self, squares: &[Cell]) -> String {
        let (rows, columns): (Vec<usize>, Vec<usize>) =
            squares.iter().map(|&it| self.pattern().frame.position(it)).unzip();
        let [top, left] = [&rows, &columns].map(|lines| lines.iter().min().map_or(0, |line| line + 1));
        let [bottom, right] = [&rows, &columns].map(|lines| lines.iter().max().map_or(0, |line| line + 1));
        format!("from r{top}c{left} to r{bottom}c{right}")
    }
}
