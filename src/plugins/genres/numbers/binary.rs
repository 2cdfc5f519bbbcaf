//! The binary puzzle: as many 0s as 1s in each line, and never three alike in a row.

use gridwright::engine::{Conflict, Constraint, Inference, Setup, Values, View, from_fn};
use gridwright::rules::prelude::*;

/// [`Balanced`] has a bit of a `u64` for each number of 1s up to half a line.
const LONGEST_SIDE: usize = 126;

pub struct Binary;

impl Genre for Binary {
    const NAME: &str = "binary";
    const ABOUT: &str = "Fill the grid with 0s and 1s, so that each row and column has as many of each, and never \
        three alike running";
    const EXAMPLE: &str = include_str!("../../../../puzzles/binary/eight.toml");
    const KEYS: &[Key] = &[
        Key::flag("distinct", 'd', "Whether no two rows may be alike, nor two columns."),
        Key::NUMBERS.named("grid", "The givens.").between(0, 1).look(Look::Unseen),
    ];
    const LONGEST_SIDE: usize = LONGEST_SIDE;
    const SETTER: Option<Setter> = Some(Setter::plain(10).up_to(20));

    fn rules(puzzle: &Puzzle) {
        let grid = puzzle.grid();
        if !grid.height().is_multiple_of(2) || !grid.width().is_multiple_of(2) {
            return puzzle.refuse(Error::input("each side must be even").at_key("grid"));
        }
        let digits = puzzle.numbers(0..=1);
        digits.give_clues();
        puzzle.each_line(|line| Balanced(digits.cells(line)));
        if puzzle.flag("distinct") {
            no_two_are_alike(puzzle, "rows", &Vec::from_iter(grid.rows()));
            no_two_are_alike(puzzle, "columns", &Vec::from_iter(grid.columns()));
        }
    }
}

fn no_two_are_alike(puzzle: &Puzzle, name: &str, lines: &[Vec<Cell>]) {
    for b in 0..lines.len() {
        for a in 0..b {
            puzzle.require(format!("{name} {} and {} differ", a + 1, b + 1), differ(&lines[a], &lines[b]));
        }
    }
}

/// A line is half 1s and has no three alike running. Taken together the two rules prune fully, which leaves little to
/// search.
struct Balanced(Vec<Cell>);

impl Constraint for Balanced {
    fn setup(&self, setup: &mut Setup) {
        setup.watch(self.0.iter().copied());
        setup.idempotent();
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        let mask = |view: &View<'_>, cell, digit| u64::from(view.allows(cell, digit)).wrapping_neg();
        // For a line that so far ends in 0, 00, 1 and 11: the numbers of 1s that it can have.
        let mut ends = [[0; 4]; LONGEST_SIDE];
        let mut state = [0, 1, 0, 1];
        for (&cell, after) in self.0.iter().zip(&mut ends) {
            let zero = mask(view, cell, 0);
            let one = mask(view, cell, 1);
            state =
                [(state[2] | state[3]) & zero, state[0] & zero, (state[0] | state[1]) << 1 & one, state[2] << 1 & one];
            *after = state;
        }
        let mut wanted = [1 << (self.0.len() / 2); 4];
        for (&cell, after) in self.0.iter().zip(&ends).rev() {
            let live: [u64; 4] = std::array::from_fn(|end| after[end] & wanted[end]);
            let only = |digit, counts: u64| if counts == 0 { Values::NONE } else { Values::only(digit) };
            view.keep(cell, only(0, live[0] | live[1]) | only(1, live[2] | live[3]))?;
            wanted = [live[1] | live[2] >> 1, live[2] >> 1, live[0] | live[3] >> 1, live[0]];
        }
        Ok(())
    }

    fn explain(&self, inference: &Inference<'_>) -> Option<String> {
        Some(inference.or_else("a line would have three alike running, or more than half of one digit"))
    }
}

/// Two lines differ somewhere.
fn differ(first: &[Cell], second: &[Cell]) -> Box<dyn Constraint> {
    let pairs: Vec<(Cell, Cell)> = first.iter().copied().zip(second.iter().copied()).collect();
    from_fn([first, second].concat(), move |view| {
        let mut places = pairs.iter().filter(|&&(a, b)| view.value(a).is_none() || view.value(a) != view.value(b));
        match (places.next(), places.next()) {
            (None, _) => Err(Conflict::new()),
            (Some(&(a, b)), None) => {
                for (known, other) in [(a, b), (b, a)] {
                    if let Some(digit) = view.value(known) {
                        view.remove(other, digit)?;
                    }
                }
                Ok(())
            }
            _ => Ok(()),
        }
    })
}
