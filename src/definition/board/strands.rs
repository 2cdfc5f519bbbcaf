//! Reading lists of lines and walls, such as `["r1c1-r1c4-r3c4"]`.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::{Board, Fault, Layer, Work};
use crate::Error;
use crate::clues::{Ends, parse_steps, step_name, steps};
use crate::engine::Cell;
use crate::read::{excerpt, listed};

/// Each step of one line or wall, with how many times a list names it.
type StepCounts = Vec<(Ends, u32)>;

impl Board {
    /// What a player has drawn.
    pub(crate) fn read_drawn(&self, texts: &[String]) -> Result<Work, Error> {
        let mut work = Work::default();
        for (cell, mut counts) in self.count_steps(&|_| true, texts)? {
            // Runs may overlap where no line can be double.
            if self.model.domain(cell).max() == Some(1) {
                for (_, times) in &mut counts {
                    *times = (*times).min(1);
                }
            }
            self.add_strand(cell, &counts, &mut work);
        }
        Ok(work)
    }

    /// What a player has ruled out.
    pub(crate) fn read_crossed(&self, texts: &[String]) -> Result<Work, Error> {
        Ok(Work::of(self.count_steps(&|_| true, texts)?.into_keys().map(|cell| (cell, 0))))
    }

    /// An answer's list for some layers. It has each step as many times as it is drawn, and the rest are not.
    pub(crate) fn read_strands(&self, is_read: &dyn Fn(&Layer) -> bool, texts: &[String]) -> Result<Work, Error> {
        let named = self.count_steps(is_read, texts)?;
        let mut work = Work::default();
        for layer in self.layers.iter().filter(|layer| is_read(layer)) {
            for (cell, _) in layer.strands() {
                match named.get(&cell) {
                    Some(counts) => self.add_strand(cell, counts, &mut work),
                    None => work.entries.push((cell, 0)),
                }
            }
        }
        Ok(work)
    }

    /// The one line or wall that has a name.
    pub(crate) fn find_strand(&self, name: &str) -> Result<Cell, Error> {
        let none = || Error::input(format!("this puzzle has no line or wall at {}", excerpt(name)));
        let named = parse_steps(name, self.grid().ok_or_else(none)?)?;
        let is_named = |&(_, ends): &(Cell, Ends)| ends[0] == named[0][0] && steps(ends)[..] == named;
        self.layers.iter().flat_map(Layer::strands).find(is_named).map(|(cell, _)| cell).ok_or_else(none)
    }

    /// Each line or wall that the texts name some step of.
    fn count_steps(
        &self,
        is_read: &dyn Fn(&Layer) -> bool,
        texts: &[String],
    ) -> Result<IndexMap<Cell, StepCounts>, Error> {
        let grid = self.grid().ok_or_else(|| Error::input("this puzzle has no grid to draw on"))?;
        let mut owners = HashMap::new();
        for layer in self.layers.iter().filter(|layer| is_read(layer)) {
            for (cell, ends) in layer.strands() {
                for (place, step) in steps(ends).into_iter().enumerate() {
                    owners.insert(step, (cell, ends, place));
                }
            }
        }
        let mut named: IndexMap<Cell, StepCounts> = IndexMap::new();
        for (index, text) in texts.iter().enumerate() {
            let locate = |error: Error| error.at_key(format_args!("[{index}]"));
            for step in parse_steps(text, grid).map_err(locate)? {
                let Some(&(cell, ends, place)) = owners.get(&step) else {
                    return Err(locate(Error::input(format!(
                        "this puzzle has no line or wall at {}",
                        step_name(step)
                    ))));
                };
                let counts =
                    named.entry(cell).or_insert_with(|| steps(ends).into_iter().zip(std::iter::repeat(0)).collect());
                counts[place].1 += 1;
            }
        }
        Ok(named)
    }

    /// A line counts only as often as all its steps are drawn.
    fn add_strand(&self, cell: Cell, counts: &StepCounts, work: &mut Work) {
        let allowed = self.model.domain(cell).max().unwrap_or(0);
        let times = counts.iter().map(|&(_, times)| times);
        let whole = times.clone().min().unwrap_or(0).min(allowed);
        let most = times.max().unwrap_or(0);
        if whole > 0 {
            work.entries.push((cell, whole));
        }
        let words = if most > allowed {
            format!("drawn {most} times")
        } else if most > whole {
            let partial = counts.iter().filter(|&&(_, times)| times > whole);
            format!("drawn only in part, at {}", listed(partial.map(|&(step, _)| step_name(step)), "and"))
        } else {
            return;
        };
        let cells = vec![self.place(cell)];
        work.faults.push(Fault { rule: self.name(cell), cells, squares: self.squares(cell), words });
    }
}
