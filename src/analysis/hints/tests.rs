//! The engine's steps against every solution of small random models.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::constraints::AllDifferent;
use crate::engine::{Conflict, Constraint, Limits, Model, Setup, View};

/// A user's rule, which says nothing about hints.
struct Below(Cell, Cell);

impl Constraint for Below {
    fn setup(&self, setup: &mut Setup) {
        setup.watch([self.0, self.1]);
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        view.keep(self.0, Values::below(view.candidates(self.1).max().unwrap_or(0)))?;
        view.keep(self.1, Values::above(view.candidates(self.0).min().unwrap_or(0)))
    }
}

/// Names the cells below this index.
struct Named(usize);

impl Wording for Named {
    fn cell(&self, cell: Cell) -> Option<String> {
        (cell.index() < self.0).then(|| format!("cell {}", cell.index()))
    }

    fn value(&self, _: Cell, value: u32) -> String {
        value.to_string()
    }
}

fn latin_square(signs: &[(usize, usize)]) -> Model {
    let mut model = Model::new(16, 1..=4).unwrap();
    for line in 0..4 {
        model.post(AllDifferent::new((0..4).map(|along| Cell::new(4 * line + along))));
        model.post(AllDifferent::new((0..4).map(|along| Cell::new(4 * along + line))));
    }
    for &(low, high) in signs.iter().filter(|(low, high)| low != high) {
        model.post(Below(Cell::new(low), Cell::new(high)));
    }
    model
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(6), ..ProptestConfig::default() })]

    #[test]
    fn no_step_removes_a_true_value(signs in prop::collection::vec((0..16usize, 0..16usize), 3..11), named in 12..=16usize) {
let model = latin_square(&signs);
let limits = Limits::new();
let wording = Named(named);
        let solutions: Vec<Solution> = model.solutions().collect();
        let Some(standing) = Standing::of(&model, &[], &[], &limits).unwrap() else {
            prop_assert!(solutions.is_empty());
            return Ok(());
        };
        let mut coach = RuleCoach::new(&standing, &wording, true, &limits).unwrap();
        let last_resort = |coach: &RuleCoach| standing.unique.then(|| by_search(coach, &standing.solution, &wording))?;
        while let Some(step) = coach.suggest().unwrap().or_else(|| last_resort(&coach)) {
            coach.take(&step);
            for solution in &solutions {
                prop_assert!(model.cells().all(|cell| coach.candidates(cell).contains(solution[cell])), "{step:?}");
            }
        }
        prop_assert!(!standing.unique || model.cells().take(named).all(|cell| !coach.candidates(cell).is_open()));
    }
}

#[test]
fn of_two_entries_that_cannot_both_stand_the_later_is_wrong() {
    let entries = [(Cell::new(0), 1), (Cell::new(1), 1), (Cell::new(2), 2)];
    let entries = entries.map(|(cell, value)| (cell, crate::engine::Values::only(value)));
    let standing = Standing::of(&latin_square(&[]), &entries, &[], &Limits::new()).unwrap().unwrap();
    assert_eq!(standing.wrong_entries, [Cell::new(1)]);
}
