//! Lines that order, pair or sort their digits.

use indexmap::IndexSet;

use super::pruning::{Cycle, Ends};
use super::{Builder, Pairwise};
use crate::Error;
use crate::constraints::{Consecutive, Relation};
use crate::definition::Registry;
use crate::engine::{Cell, Constraint, Values};
use crate::picture::{Colour, Stroke, capitalised};
use crate::plugins::grid_kind::all_pairs;

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .with_rule::<Thermometer>()
        .with_rule::<SlowThermometer>()
        .with_rule::<Palindrome>()
        .with_rule::<Renban>()
        .with_rule::<Nabner>()
        .with_rule::<Whispers>()
        .with_rule::<BetweenLine>()
        .with_rule::<LockoutLine>()
        .with_rule::<EntropicLine>()
        .with_rule::<ModularLine>()
}

/// A line that has been drawn, and whose rule is yet to be posted.
pub(super) struct Line {
    pub(super) cells: Vec<Cell>,
    pub(super) label: String,
}

impl Builder {
    /// Reads and draws a line of at least `least` cells.
    pub(super) fn line(&mut self, what: &str, names: &[String], least: usize, stroke: Stroke) -> Result<Line, Error> {
        let cells = self.cells("cells", names)?;
        if cells.len() < least {
            return Err(Error::input(format!("this line needs at least {least} cells")).at_key("cells"));
        }
        self.mention(&cells, what);
        let name = capitalised(what);
        let drawn = cells.clone();
        self.draw(move |picture| picture.line(stroke, &name, drawn.clone()));
        Ok(Line { label: self.label_along(what, &cells), cells })
    }

    fn explain_cycle(&mut self, what: &str, groups: &[Values]) {
        let count = groups.len();
        let groups = super::written(groups);
        self.explain(
            what.to_owned(),
            format!("Any {count} cells in a row on the line hold one digit from each of {groups}."),
        );
    }
}

impl Line {
    /// The cells, each once, since a loop is written with its first cell again at the end.
    fn set(&self) -> Vec<Cell> {
        self.cells.iter().copied().collect::<IndexSet<_>>().into_iter().collect()
    }

    /// Says whether it is a loop, and if so drops the second mention of its first cell.
    pub(super) fn open_loop(&mut self) -> bool {
        let is_loop = self.cells.len() > 1 && self.cells.first() == self.cells.last();
        if is_loop {
            self.cells.pop();
        }
        is_loop
    }

    /// The cells that are equally far from the two ends.
    pub(super) fn mirrored(&self) -> impl Iterator<Item = (Cell, Cell)> {
        self.cells.iter().copied().zip(self.cells.iter().copied().rev()).take(self.cells.len() / 2)
    }

    fn post<C: Constraint + 'static>(self, sudoku: &mut Builder, constraint: C) -> Result<(), Error> {
        sudoku.clue(self.label, [constraint]);
        Ok(())
    }

    /// Each digit stands so to the next.
    fn chain(self, sudoku: &mut Builder, test: Pairwise) -> Result<(), Error> {
        let chain = sudoku.relation(test).along(self.cells.clone());
        self.post(sudoku, chain)
    }
}

rule! {
    /// The digits increase from the first cell, which is the bulb.
    Thermometer = "thermometer" { cells: Vec<String> }
}

impl Thermometer {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        sudoku.explain("thermometer", "Digits increase from the bulb to the tip.");
        let line = sudoku.line("thermometer", &self.cells, 2, Stroke::Thermometer)?;
        line.chain(sudoku, Pairwise::Less)
    }
}

rule! {
    /// The digits never decrease from the first cell, which is the bulb.
    SlowThermometer = "slow-thermometer" { cells: Vec<String> }
}

impl SlowThermometer {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        sudoku.explain("slow thermometer", "From the bulb to the tip, digits increase or stay the same.");
        let line = sudoku.line("slow thermometer", &self.cells, 2, Stroke::Thermometer)?;
        let less = sudoku.relation(Pairwise::Less);
        let at_most = sudoku.relation(Pairwise::AtMost);
        let step = |&[a, b]: &[Cell; 2]| if sudoku.sees(a, b) { &less } else { &at_most }.between(a, b);
        let steps: Vec<_> = line.cells.array_windows().map(step).collect();
        sudoku.clue(line.label, steps);
        Ok(())
    }
}

rule! {
    /// The digits read the same from both ends.
    Palindrome = "palindrome" { cells: Vec<String> }
}

impl Palindrome {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        sudoku.explain("palindrome", "The digits on the line read the same from both ends.");
        let line = sudoku.line("palindrome", &self.cells, 2, Stroke::Plain(Colour::Grey))?;
        sudoku.equal_pairs(line.label.clone(), line.mirrored().collect());
        Ok(())
    }
}

rule! {
    /// The digits are consecutive, in any order and with no repeat.
    Renban = "renban" { cells: Vec<String> }
}

impl Renban {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        sudoku.explain("renban", "The line holds a run of consecutive digits, in any order, with no repeat.");
        let line = sudoku.line("renban", &self.cells, 2, Stroke::Plain(Colour::Purple))?;
        let cells = line.set();
        line.post(sudoku, Consecutive::new(cells))
    }
}

rule! {
    /// Every pair of the line's digits differs by 2 or more.
    Nabner = "nabner" { cells: Vec<String> }
}

impl Nabner {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        sudoku.explain("nabner", "No two digits anywhere on the line are equal or consecutive.");
        let line = sudoku.line("nabner", &self.cells, 2, Stroke::Plain(Colour::Yellow))?;
        let mut cells = line.set();
        let apart = sudoku.relation(Pairwise::DifferenceAtLeast(2));
        let most = sudoku.digits().len().div_ceil(2);
        if cells.len() > most {
            // There are not enough digits, which a cell that must be apart from itself says at once.
            cells = vec![cells[0]; 2];
        }
        sudoku.clue(line.label, all_pairs(&cells).map(|(a, b)| apart.between(a, b)));
        Ok(())
    }
}

rule! {
    /// Digits next to each other on the line differ by at least `difference`: by default half the size, rounded up.
    Whispers = "whispers" { cells: Vec<String>, difference: Option<u32> }
}

impl Whispers {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let usual = sudoku.digits().len().div_ceil(2) as u32;
        let difference = self.difference.unwrap_or(usual);
        let (what, colour) = if difference == usual {
            ("whisper".to_owned(), Colour::Green)
        } else {
            (format!("whisper of {difference}"), Colour::Orange)
        };
        sudoku.explain(what.clone(), format!("Digits next to each other on the line differ by {difference} or more."));
        sudoku
            .line(&what, &self.cells, 2, Stroke::Plain(colour))?
            .chain(sudoku, Pairwise::DifferenceAtLeast(difference))
    }
}

rule! {
    /// The inner digits lie strictly between the digits at the two ends.
    BetweenLine = "between-line" { cells: Vec<String> }
}

impl BetweenLine {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        sudoku.explain("between line", "The digits on the line are above one of its circles and below the other.");
        let line = sudoku.line("between line", &self.cells, 3, Stroke::Between)?;
        // Inner cells that all see each other need a digit each between the ends.
        let mut differing: Vec<Cell> = Vec::new();
        for &cell in &line.cells[1..line.cells.len() - 1] {
            if differing.iter().all(|&other| sudoku.sees(cell, other)) {
                differing.push(cell);
            }
        }
        let ends = Ends::enclosing(line.cells.clone(), differing.len() as u32 + 1);
        line.post(sudoku, ends)
    }
}

rule! {
    /// The digits at the ends differ by at least `difference`, by default half the size rounded down. The inner digits
    /// lie strictly outside their range.
    LockoutLine = "lockout-line" { cells: Vec<String>, difference: Option<u32> }
}

impl LockoutLine {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let usual = sudoku.digits().len() as u32 / 2;
        let difference = self.difference.unwrap_or(usual);
        let what =
            if difference == usual { "lockout line".to_owned() } else { format!("lockout line of {difference}") };
        let line = sudoku.line(&what, &self.cells, 2, Stroke::Lockout)?;
        let text = "and the digits on the line are below both or above both.";
        sudoku.explain(what, format!("The digits in the diamonds differ by {difference} or more, {text}"));
        let ends = Ends::excluding(line.cells.clone(), difference);
        line.post(sudoku, ends)
    }
}

rule! {
    /// Any three cells in a row along the line hold a low, a middle and a high digit.
    EntropicLine = "entropic-line" {
        cells: Vec<String>,
        /// Other groups of digits. As many cells in a row as there are groups then hold one of each.
        groups: Option<Vec<Vec<u32>>>,
    }
}

impl EntropicLine {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let groups = sudoku.groups_or_bands(self.groups.as_deref())?;
        if !super::are_disjoint(&groups) {
            return Err(Error::input("a digit is in one group at most").at_key("groups"));
        }
        let what =
            self.groups.as_ref().map_or("entropic line".into(), |_| format!("line of {}", super::written(&groups)));
        sudoku.explain_cycle(&what, &groups);
        sudoku.line(&what, &self.cells, 2, Stroke::Plain(Colour::Orange))?.cycle(sudoku, &groups)
    }
}

rule! {
    /// Any `modulus` cells in a row along the line, by default 3, leave different remainders when divided by it.
    ModularLine = "modular-line" { cells: Vec<String>, modulus: Option<u8> }
}

impl ModularLine {
    fn add(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let (what, modulus) = match self.modulus {
            None | Some(3) => ("modular line".to_owned(), 3),
            Some(0) => return Err(Error::input("a modulus is 1 or more").at_key("modulus")),
            Some(modulus) => (format!("modulo {modulus} line"), modulus.into()),
        };
        let classes = sudoku.remainders(modulus);
        sudoku.explain_cycle(&what, &classes);
        sudoku.line(&what, &self.cells, 2, Stroke::Plain(Colour::Teal))?.cycle(sudoku, &classes)
    }
}

impl Line {
    /// The digits go through the classes in some order, again and again.
    fn cycle(self, sudoku: &mut Builder, classes: &[Values]) -> Result<(), Error> {
        if let Ok(classes) = classes.try_into() {
            let cycle = Cycle { cells: self.cells.clone(), classes };
            return self.post(sudoku, cycle);
        }
        let period = classes.len();
        sudoku
            .general
            .spend(self.cells.len().saturating_mul(period * 8).saturating_add(sudoku.digits().len().pow(2)))?;
        let class = |digit| classes.iter().position(|class| class.contains(digit));
        let [unlike, alike] = [false, true].map(|same| {
            Relation::new(sudoku.digits(), |a, b| class(a).zip(class(b)).is_some_and(|(a, b)| (a == b) == same))
        });
        let steps = (1..=period)
            .flat_map(|gap| self.cells.iter().zip(self.cells.iter().skip(gap)).map(move |pair| (gap, pair)));
        let steps: Vec<_> =
            steps.map(|(gap, (&a, &b))| if gap == period { &alike } else { &unlike }.between(a, b)).collect();
        self.post(sudoku, steps)
    }
}
