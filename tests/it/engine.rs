//! The driver, limits and analysis, through the public API.

use std::time::Duration;

use gridwright::analysis::remove_givens;
use gridwright::constraints::AllDifferent;
use gridwright::engine::{
    Cancel, Cell, Conflict, Driver, End, Heuristic, Limits, Literal, Model, Search, Shard, Values, View, from_fn,
};
use gridwright::grid::Grid;
use gridwright::{Error, ErrorKind};

/// One long chain of nodes, each of which is a solution.
struct Chain(u32);

impl Search for Chain {
    type Node = u32;
    type Choices = std::option::IntoIter<u32>;
    type Solution = u32;

    fn root(&mut self) -> Result<u32, Conflict> {
        Ok(1)
    }

    fn choices(&mut self, &node: &u32) -> Self::Choices {
        (node < self.0).then_some(node + 1).into_iter()
    }

    fn descend(&mut self, _: &u32, next: u32) -> Result<u32, Conflict> {
        Ok(next)
    }

    fn solution(&mut self, &node: &u32) -> Option<u32> {
        Some(node)
    }
}

fn latin(size: usize) -> Model {
    let grid = Grid::new(size, size).unwrap();
    let mut model = grid.model(1..=size as u32).unwrap();
    for (label, line) in grid.lines() {
        model.post(AllDifferent::new(line)).label(label);
    }
    model
}

#[test]
fn the_driver_is_lazy_and_inner_nodes_can_be_solutions() {
    let mut driver = Driver::new(Chain(5));
    assert_eq!(driver.by_ref().take(2).collect::<Vec<_>>(), [1, 2]);
    assert_eq!((driver.end(), driver.stats().guesses()), (None, 1));
    assert_eq!(driver.by_ref().count(), 3);
    assert_eq!((driver.end(), driver.next()), (Some(End::Exhausted), None));
}

#[test]
fn depth_does_not_overflow_the_stack() {
    assert_eq!(Driver::new(Chain(2_000_000)).count(), 2_000_000);
    assert!(Model::new(100_000, 0..=1).unwrap().solutions().next().is_some());
}

#[test]
fn each_limit_says_why_the_search_ended() {
    let cancel = Cancel::new();
    cancel.cancel();
    let cases = [
        (Limits::new().solutions(0), 0, End::Limit),
        (Limits::new().solutions(7), 7, End::Limit),
        (Limits::new().guesses(3), 4, End::Limit),
        (Limits::new().timeout(Duration::ZERO), 0, End::TimedOut),
        (Limits::new().timeout(Duration::MAX), 100, End::Exhausted),
        (Limits::new().cancel_with(cancel), 0, End::Cancelled),
    ];
    for (limits, count, end) in cases {
        let mut driver = Driver::within(Chain(100), &limits);
        assert_eq!((driver.by_ref().count(), driver.end()), (count, Some(end)));
    }
}

#[test]
fn a_search_under_way_can_be_cancelled() {
    let cancel = Cancel::new();
    let mut solutions = latin(9).solutions_within(&Limits::new().cancel_with(cancel.clone()));
    assert!(solutions.next().is_some());
    cancel.cancel();
    solutions.by_ref().for_each(drop);
    assert_eq!(solutions.end(), Some(End::Cancelled));
}

#[test]
fn a_count_is_the_same_on_any_number_of_threads() {
    let mut model = latin(5);
    model.give(Cell::new(0), 1);
    for threads in [1, 3] {
        let count = |limits| model.count_share(Shard::WHOLE, threads, &limits).unwrap();
        assert_eq!(count(Limits::new()).solutions(), 161_280 / 5);
        let limited = count(Limits::new().solutions(10_000));
        assert_eq!((limited.solutions(), limited.end()), (10_000, End::Limit));
    }
}

#[test]
fn shares_are_fixed_and_none_holds_most_of_the_work() {
    let share = |number, threads| latin(4).count_share(Shard::new(number, 4).unwrap(), threads, &Limits::new());
    let shares = [1, 2, 3, 4].map(|number| share(number, 1).unwrap().solutions());
    assert_eq!(shares.iter().sum::<u128>(), 576);
    assert!(shares.iter().all(|&share| share < 288), "{shares:?}");
    assert_eq!(share(3, 2).unwrap().solutions(), shares[2]);
    assert!(["0/2", "3/2", "2", "a/b"].iter().all(|text| text.parse::<Shard>().is_err()));
}

#[test]
fn a_heuristic_that_repeats_itself_loses_no_solution() {
    struct Stubborn;
    impl Heuristic for Stubborn {
        fn choose(&self, _: &View<'_>) -> Option<Literal> {
            Some(Cell::new(0).is(3))
        }
    }
    let mut model = latin(4);
    model.branch_with(Stubborn);
    assert_eq!(model.solutions().next().unwrap()[Cell::new(0)], 3);
    assert_eq!(model.solutions().count(), 576);
}

#[test]
fn values_past_the_limit_are_refused_and_wide_domains_work() {
    let kind = |made: Result<Model, Error>| made.unwrap_err().kind();
    assert_eq!(kind(Model::new(1, 0..=Values::LIMIT)), ErrorKind::Limit);
    assert_eq!(kind(Model::new(usize::MAX, 0..=1)), ErrorKind::Limit);
    assert_eq!(kind(Model::new(1, [])), ErrorKind::Input);
    let mut model = Model::new(2, 0..Values::LIMIT).unwrap();
    model.post(AllDifferent::new(model.cells()));
    assert_eq!(model.solutions().count(), 128 * 127);
}

#[test]
fn a_clash_blames_only_the_cells_that_matter() {
    let mut model = Model::new(4, 1..=9).unwrap();
    let cells: Vec<Cell> = model.cells().collect();
    let scope = cells.clone();
    let small =
        from_fn(cells.clone(), move |view| Conflict::unless(scope.iter().map(|&c| view.min(c)).sum::<u32>() <= 12));
    model.post(small).label("at most 12");
    model.give(cells[0], 1);
    model.give(cells[1], 8);
    let clashes = |model: &Model| model.clashes_with(&[], 4, &Limits::new()).unwrap();
    assert_eq!(clashes(&model), []);
    model.give(cells[3], 7);
    let clashes = clashes(&model);
    assert_eq!((clashes[0].rule(), clashes[0].cells()), ("at most 12", &[cells[1], cells[3]][..]));
}

#[test]
fn removing_givens_one_by_one_leaves_a_minimal_puzzle() {
    let mut full = latin(6);
    assert_eq!(remove_givens(&full, [[Cell::new(0)]], &Limits::new()).unwrap_err().kind(), ErrorKind::Input);
    let solution = full.solutions().next().unwrap();
    full.cells().for_each(|cell| full.give(cell, solution[cell]));
    let puzzle = remove_givens(&full, full.cells().map(|cell| [cell]), &Limits::new()).unwrap();
    assert_eq!(puzzle.solutions().collect::<Vec<_>>(), [solution]);
    for (dropped, _) in puzzle.givens() {
        let mut looser = latin(6);
        puzzle.givens().filter(|&(cell, _)| cell != dropped).for_each(|(cell, value)| looser.give(cell, value));
        assert_eq!(looser.solutions().take(2).count(), 2);
    }
}
