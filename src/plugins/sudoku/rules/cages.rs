//! Cages: sets of cells with a clue in the corner.

use super::Builder;
use super::pruning::{Combinations, lunchbox};
use crate::Error;
use crate::constraints::{AllDifferent, Cardinality, Comparison, Count, Sum};
use crate::definition::Registry;
use crate::engine::{Cell, Conflict, Constraint, Values, from_fn};
use crate::picture::{Colour, Stroke};

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .with_rule::<KillerCage>()
        .with_rule::<DigitalRootCage>()
        .with_rule::<RellikCage>()
        .with_rule::<EqualityCage>()
        .with_rule::<LookAndSay>()
        .with_rule::<Lunchbox>()
}

rule! {
    /// No digit repeats in the cage, and the digits add up to `sum` if there is one.
    KillerCage = "killer-cage" { cells: Vec<String>, sum: Option<u32> }
}

impl KillerCage {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let cells = sudoku.cell_set(&self.cells)?;
        let text = self.sum.map(|sum| sum.to_string()).unwrap_or_default();
        sudoku.explain(
            "killer cage",
            "In a dashed cage with a plain number, or none, digits do not repeat. They add up to the number.",
        );
        sudoku.mention(&cells, "cage");
        if let Some(sum) = self.sum {
            let label = sudoku.label_at(&format!("{sum} cage"), cells[0]);
            sudoku.cage(label, &cells, sum);
        } else {
            sudoku.no_repeats(sudoku.label_at("cage", cells[0]), &cells);
        }
        sudoku.draw(move |picture| picture.cage(cells.clone(), &text));
        Ok(())
    }
}

impl Builder {
    fn cage(&mut self, label: String, cells: &[Cell], total: u32) {
        let sum = Sum::new(cells.iter().copied(), total.into());
        // Cells of one house differ already.
        if self.all_see(cells) {
            self.clue(label, [sum.assuming_distinct(|_, _| true)]);
        } else {
            self.clue(label, [sum.distinct()]);
        }
    }
}

rule! {
    /// No digit repeats in the cage, and the digital root of the digits' sum is `root`.
    DigitalRootCage = "digital-root-cage" { cells: Vec<String>, root: u32 }
}

impl DigitalRootCage {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let cells = sudoku.cell_set(&self.cells)?;
        let root = self.root;
        if !(1..=9).contains(&root) {
            return Err(Error::input("a digital root is from 1 to 9").at_key("root"));
        }
        let summed = cells.clone();
        let has_root = from_fn(cells.clone(), move |view| {
            // It waits until at most one cell is open.
            let mut open = summed.iter().filter(|&&cell| view.value(cell).is_none());
            let (last, None) = (open.next().unwrap_or(&summed[0]), open.next()) else { return Ok(()) };
            let others: u32 = summed.iter().filter(|&cell| cell != last).map(|&cell| view.min(cell)).sum();
            view.retain(*last, |digit| digital_root(others + digit) == root)
        });
        sudoku.clue(sudoku.label_at("digital root cage", cells[0]), [(AllDifferent::new(cells.clone()), has_root)]);
        let text = "Digits in a cage marked DR do not repeat. Add them, then add the figures of the sum until one is \
                    left: it is the number.";
        sudoku.explain("digital root cage", text);
        sudoku.draw(move |picture| picture.cage(cells.clone(), format_args!("DR{root}")));
        Ok(())
    }
}

fn digital_root(number: u32) -> u32 {
    if number == 0 { 0 } else { 1 + (number - 1) % 9 }
}

rule! {
    /// No digit repeats in the cage, and no set of one or more of its digits adds up to `sum`.
    RellikCage = "rellik-cage" { cells: Vec<String>, sum: u32 }
}

impl RellikCage {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let cells = sudoku.cell_set(&self.cells)?;
        let sum = self.sum;
        if sum >= Values::LIMIT {
            return Err(Error::limit(format!("a rellik cage's sum is below {}", Values::LIMIT)).at_key("sum"));
        }
        let summed = cells.clone();
        let avoids = from_fn(cells.clone(), move |view| {
            let barred = completing(sum, summed.iter().filter_map(|&cell| view.value(cell))).ok_or(Conflict::new())?;
            let open: Vec<Cell> = summed.iter().copied().filter(|&cell| view.value(cell).is_none()).collect();
            open.into_iter().try_for_each(|cell| view.keep(cell, Values::ALL - barred))
        });
        let listed = Combinations::of(&cells, sudoku.digits(), |set| completing(sum, set).is_some());
        let rule: Box<dyn Constraint> = match listed {
            Some(listed) => Box::new(listed),
            None => avoids,
        };
        sudoku.clue(sudoku.label_at("rellik cage", cells[0]), [(AllDifferent::new(cells.clone()), rule)]);
        sudoku.state("rellik cage", "In a cage marked ≠, no digit repeats, and no digits add up to the number.");
        sudoku.draw(move |picture| picture.cage(cells.clone(), format_args!("≠{sum}")));
        Ok(())
    }
}

/// The digits that would make `sum` with some of these or none, unless these make it already.
fn completing(sum: u32, digits: impl IntoIterator<Item = u32>) -> Option<Values> {
    let mut barred = Values::only(sum);
    for digit in digits {
        if barred.contains(digit) {
            return None;
        }
        barred |= barred.shifted(-(digit as i32));
    }
    Some(barred)
}

rule! {
    /// No digit repeats in the cage. Half its digits are odd and half even, and half are low and half high.
    EqualityCage = "equality-cage" { cells: Vec<String> }
}

impl EqualityCage {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let cells = sudoku.cell_set(&self.cells)?;
        let digits = sudoku.digits();
        let half = digits.len() / 2;
        let [low, high] = [0, digits.len() - half].map(|skipped| digits.iter().skip(skipped).take(half).collect());
        let [even, odd] = [0, 1].map(|parity| digits.iter().filter(|digit| digit % 2 == parity).collect());
        let halves =
            [low, high, even, odd].map(|class| Count::new(cells.clone(), class, Comparison::Equal, cells.len() / 2));
        let no_middle = Count::new(cells.clone(), low | high, Comparison::Equal, cells.len());
        let is_balanced =
            |set: Values| [low, high, even, odd].iter().all(|&class| 2 * (set & class).len() == set.len());
        let listed = Combinations::of(&cells, digits, is_balanced);
        let rule: Box<dyn Constraint> = match listed {
            Some(listed) => Box::new(listed),
            None => Box::new((no_middle, Vec::from(halves))),
        };
        let rules = (AllDifferent::new(cells.clone()), rule);
        sudoku.clue(sudoku.label_at("equality cage", cells[0]), [rules]);
        sudoku.state(
            "equality cage",
            "A cage marked = has no repeat, as many odd digits as even, and as many low as high.",
        );
        sudoku.draw(move |picture| picture.cage(cells.clone(), "="));
        Ok(())
    }
}

rule! {
    /// The clue is pairs of figures, each a count and then the digit that the cage holds just so often.
    LookAndSay = "look-and-say" {
        cells: Vec<String>,
        /// "1325" is one 3 and two 5s.
        clue: String,
    }
}

impl LookAndSay {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let cells = sudoku.cell_set(&self.cells)?;
        let clue = self.clue.clone();
        let figures: Vec<u32> = clue.chars().map_while(|figure| figure.to_digit(10)).collect();
        let (pairs, _) = figures.as_chunks::<2>();
        if pairs.is_empty() || 2 * pairs.len() != clue.len() {
            return Err(Error::input("write pairs of figures, such as \"1325\" for one 3 and two 5s").at_key("clue"));
        }
        let quota = |&[times, digit]: &[u32; 2]| Ok((sudoku.digit("clue", digit)?, times as usize..=times as usize));
        let quotas = pairs.iter().map(quota).collect::<Result<Vec<_>, Error>>()?;
        sudoku.clue(sudoku.label_at("look-and-say cage", cells[0]), [Cardinality::new(cells.clone(), quotas)]);
        sudoku.state("look-and-say", "A clue in quotes says what its cage holds when read aloud: \"13\" is one 3.");
        sudoku.draw(move |picture| picture.cage(cells.clone(), format_args!("\"{clue}\"")));
        Ok(())
    }
}

rule! {
    /// No digit repeats, and those that lie between the least and the greatest add up to `sum`.
    Lunchbox = "lunchbox" { cells: Vec<String>, sum: u32 }
}

impl Lunchbox {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let cells = sudoku.cell_set(&self.cells)?;
        let sum = self.sum;
        let line = sudoku.line("lunchbox", &self.cells, 2, Stroke::Plain(Colour::Yellow))?;
        sudoku.general.spend(sudoku.digits().len().pow(2) * 64)?;
        sudoku.clue(line.label, [(AllDifferent::new(cells.clone()), lunchbox(&cells, sudoku.digits(), sum))]);
        sudoku.explain(
            "lunchbox",
            "Digits on the line do not repeat, and those between its least and greatest add up to its clue.",
        );
        sudoku.draw(move |picture| picture.cage(cells.clone(), format_args!(":{sum}:")));
        Ok(())
    }
}
