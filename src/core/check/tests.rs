//! Each fault is caught in a constraint that has it, and nothing is reported of one that is right.

use std::sync::atomic::{AtomicBool, Ordering};

use super::{Check, Fault};
use crate::constraints::{AllDifferent, Relation};
use crate::engine::{Cell, Conflict, Constraint, Declaration, Memory, Model, Reason, Setup, Values, View, from_fn};

const A: Cell = Cell::new(0);
const B: Cell = Cell::new(1);
const C: Cell = Cell::new(2);

fn less(view: &mut View<'_>, low: Cell, high: Cell) -> Result<(), Conflict> {
    view.keep(low, Values::below(view.max(high)))?;
    view.keep(high, Values::above(view.min(low)))
}

fn fault(constraint: impl Constraint + 'static, rule: fn(&[u32]) -> bool) -> Option<Fault> {
    Check::constraint(3, 1..=5, constraint).find_failure(&rule).map(|failure| failure.fault())
}

#[test]
fn a_right_constraint_passes() {
    Check::constraint(3, 1..=5, from_fn([A, B], |view| less(view, A, B)))
        .full_pruning()
        .assert_matches(|v| v[0] < v[1]);
}

#[test]
fn a_solution_lost_only_while_cells_are_open_is_shown_on_a_small_case() {
    let hasty = from_fn([A, B], |view| view.keep(A, Values::below(view.min(B))));
    let failure = Check::constraint(2, 1..=5, hasty).find_failure(&|v| v[0] < v[1]).unwrap();
    assert_eq!(failure.fault(), Fault::LostSolution);
    assert_eq!(failure.candidates().iter().map(|values| values.len()).collect::<Vec<_>>(), [1, 2]);
    insta::assert_snapshot!(failure, @"
    a solution is lost: [1, 2] meets the rule
    with these candidates:
      cell 0: {1}
      cell 1: {1, 2}
    ");
}

#[test]
fn the_one_solution_of_a_tight_rule_is_missed() {
    let nothing = from_fn((0..6).map(Cell::new), |_| Err(Conflict::new()));
    let failure = Check::constraint(6, 1..=6, nothing).find_failure(&|v| v == [3, 1, 4, 1, 5, 2]).unwrap();
    assert_eq!(failure.fault(), Fault::LostSolution);
}

#[test]
fn a_wrong_solution_is_caught() {
    let lax = from_fn([A, B], |view| Conflict::unless(view.min(A) <= view.max(B)));
    assert_eq!(fault(lax, |v| v[0] < v[1]), Some(Fault::WrongSolution));
}

#[test]
fn an_unwatched_cell_is_caught_whether_read_or_changed() {
    let reads = from_fn([A], |view| view.keep(A, Values::below(view.max(B))));
    assert_eq!(fault(reads, |v| v[0] < v[1]), Some(Fault::UnwatchedCell));
    let changes = from_fn([A], |view| view.keep(B, Values::above(view.min(A))));
    assert_eq!(fault(changes, |v| v[0] < v[1]), Some(Fault::UnwatchedCell));
}

#[test]
fn a_false_promise_of_idempotence_is_caught() {
    struct Rising;
    impl Constraint for Rising {
        fn setup(&self, setup: &mut Setup) {
            setup.watch([A, B, C]);
            setup.idempotent();
        }
        fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
            less(view, A, B)?;
            less(view, B, C)
        }
    }
    assert_eq!(fault(Rising, |v| v[0] < v[1] && v[1] < v[2]), Some(Fault::NotIdempotent));
}

#[test]
fn hidden_state_is_caught() {
    let flag = AtomicBool::new(false);
    let moody = from_fn([A], move |view| if flag.fetch_not(Ordering::Relaxed) { view.remove(A, 1) } else { Ok(()) });
    assert_eq!(fault(moody, |_| true), Some(Fault::HiddenState));
}

/// `A < B`, with one of its extras wrong.
#[derive(Clone, Copy, PartialEq)]
enum Flawed {
    Declaration,
    Update,
    ShortReason,
    FalseReason,
}

impl Constraint for Flawed {
    fn setup(&self, setup: &mut Setup) {
        setup.watch([A, B]);
        setup.remember([0]);
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        less(view, A, B)
    }

    fn declare(&self) -> Option<Declaration> {
        Relation::new(1..=5, |a, b| a <= b).between(A, B).declare().filter(|_| *self == Self::Declaration)
    }

    fn update(&self, view: &mut View<'_>, memory: &mut Memory) -> Result<(), Conflict> {
        let has_run = memory.get(0) == 1;
        memory.set(0, 1);
        if *self == Self::Update && has_run { Ok(()) } else { less(view, A, B) }
    }

    fn reason(&self, _: &View<'_>, _: Option<(Cell, u32)>) -> Option<Reason> {
        match self {
            Self::ShortReason => Some(Reason::new()),
            Self::FalseReason => Some([A.is(5), B.is(1)].into_iter().collect()),
            _ => None,
        }
    }
}

#[test]
fn wrong_extras_are_caught_alone_and_inside_pairs_and_lists() {
    let flaws = [Flawed::Declaration, Flawed::Update, Flawed::ShortReason, Flawed::FalseReason];
    let faults = [Fault::Disagreement, Fault::Disagreement, Fault::WrongReason, Fault::WrongReason];
    for (flawed, expected) in flaws.into_iter().zip(faults) {
        assert_eq!(fault(flawed, |v| v[0] < v[1]), Some(expected));
        assert_eq!(fault((from_fn([C], |_| Ok(())), vec![flawed]), |v| v[0] < v[1]), Some(expected));
    }
}

#[test]
fn a_free_added_cell_is_caught() {
    let mut model = Model::new(2, 1..=2).unwrap();
    model.add_cell(0..=1).unwrap();
    assert_eq!(Check::model(model).find_failure(&|_| true).unwrap().fault(), Fault::RepeatedSolution);
}

#[test]
fn weak_pruning_is_reported_only_on_demand() {
    let check = Check::constraint(3, 1..=5, AllDifferent::new([A, B, C]));
    let differ = |v: &[u32]| v[0] != v[1] && v[0] != v[2] && v[1] != v[2];
    check.assert_matches(differ);
    assert_eq!(check.full_pruning().cases(2000).find_failure(&differ).unwrap().fault(), Fault::WeakPruning);
}

#[test]
#[should_panic(expected = "a wrong solution is accepted")]
fn the_assertion_prints_the_failure() {
    Check::constraint(1, 0..=1, from_fn([A], |_| Ok(()))).assert_matches(|v| v[0] == 0);
}

/// No two of the cells are equal, for a reason that may leave out the other cell.
struct Unequal([Cell; 2], bool);

impl Constraint for Unequal {
    fn setup(&self, setup: &mut Setup) {
        setup.watch(self.0);
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        let [a, b] = self.0;
        [(a, b), (b, a)]
            .into_iter()
            .try_for_each(|(from, to)| view.value(from).map_or(Ok(()), |it| view.remove(to, it)))
    }

    fn reason(&self, view: &View<'_>, _: Option<(Cell, u32)>) -> Option<Reason> {
        let fixed = self.0.iter().filter_map(|&cell| Some(cell.is(view.value(cell)?)));
        Some(fixed.skip(usize::from(self.1)).collect())
    }
}

#[test]
fn a_reason_that_is_not_enough_is_caught_in_a_real_solve() {
    let pigeons = |is_careless| {
        let mut model = Model::new(5, 1..=4).unwrap();
        for (a, b) in (0..5).flat_map(|a| (0..a).map(move |b| (a, b))) {
            model.post(Unequal([a, b].map(Cell::new), is_careless));
        }
        Check::model(model).reasons_in_a_solve()
    };
    assert!(pigeons(false).unwrap() > 20);
    assert_eq!(pigeons(true).unwrap_err().fault(), Fault::WrongReason);
}
