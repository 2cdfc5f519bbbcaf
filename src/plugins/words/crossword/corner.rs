//! Where a grid cannot be filled: a few entries that already have no fill by themselves.

use super::fill::Fill;
use crate::Error;
use crate::definition::{Board, Context, Outcome, Status};
use crate::engine::{Cell, Clash, End, Limits, Values};
use crate::read::listed;

/// A trial may guess this many times as often as the proof for the whole grid did, and this many times more.
const GUESSES_FOR_A_GUESS: u64 = 4;
const SPARE_GUESSES: u64 = 500;
/// A message names no more entries than this.
const MOST_NAMED: usize = 12;

impl Fill {
    /// The outcome for a grid that has no fill, as a search of so many guesses has shown.
    ///
    /// An entry is dropped if the rest are soon shown to have no fill either. So what is left has none, though in a grid
    /// that is hard to refute it may be more than is needed.
    pub fn corner(&self, board: &Board, guesses: u64, context: &Context) -> Result<Outcome, Error> {
        let entries = &self.pattern().entries;
        let brief = context.limits().clone().guesses(GUESSES_FOR_A_GUESS * guesses + SPARE_GUESSES).solutions(1);
        let suffice = |kept: &[usize]| match context.limits().interruption() {
            Some(_) => None,
            None => self.has_no_fill(kept, &brief).ok(),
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

    fn has_no_fill(&self, kept: &[usize], limits: &Limits) -> Result<bool, Error> {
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
        Ok(search.next().is_none() && search.end() == Some(End::Exhausted))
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
