//! The tree, the learner and the portfolio against brute force and each other, on seeded random models.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::learn::{Finding, Learner};
use super::portfolio::Portfolio;
use super::switchboard::switched;
use super::{Inquiry, Switch, Switchboard, Verdict};
use crate::check::Check;
use crate::constraints::{AllDifferent, Clause, Comparison, Connected, Count, Guarded, Route, Sum};
use crate::engine::tests::{Answers, Case, answers, assert_finds, tree};
use crate::engine::{Cell, Clue, End, Limits, Literal, Model, Shard, Solution, Values, from_fn};
use crate::grid::{Grid, Step};

fn learner(model: &Model) -> Option<Learner> {
    Learner::new(model, &model.network(&Limits::new()).unwrap(), model.start().ok()?, &Limits::new())
}

fn next(learner: &mut Learner) -> Option<Solution> {
    match learner.search(u64::MAX, u64::MAX) {
        Finding::Solution(solution) => Some(solution),
        Finding::NoMore | Finding::Undecided => None,
    }
}

fn learned(model: &Model) -> impl Iterator<Item = Solution> + use<> {
    let mut learner = learner(model);
    std::iter::from_fn(move || {
        let learner = learner.as_mut()?;
        next(learner).inspect(|solution| learner.rule_out(solution))
    })
}

/// A portfolio whose learner starts at once.
fn eager(model: &Model, limits: &Limits) -> Portfolio {
    let mut portfolio = Portfolio::new(model, limits).unwrap();
    portfolio.learning.as_mut().unwrap().start_at_once(3000);
    portfolio
}

fn meets(values: &[u32], literals: &[Literal]) -> bool {
    literals.iter().all(|literal| literal.values().contains(values[literal.cell().index()]))
}

#[test]
fn every_search_finds_what_brute_force_does() {
    for seed in 0..500 {
        let case = Case::new(seed, seed % 3 == 0);
        let model = &case.model;
        let expected = case.brute_force();
        assert_finds(model.solutions(), &expected, seed);
        assert_finds(tree(model), &expected, seed);
        assert_finds(learned(model), &expected, seed);
        let mut both = eager(model, &Limits::new());
        assert_finds(std::iter::from_fn(|| both.next()), &expected, seed);
        let mut shuffled = model.clone();
        shuffled.shuffle(seed);
        assert_finds(shuffled.solutions(), &expected, seed);
    }
}

#[test]
fn counts_stay_exact_with_a_learner_with_limits_and_in_shares() {
    for seed in 500..700 {
        let case = Case::new(seed, seed % 3 == 0);
        let model = &case.model;
        let expected = case.brute_force().len() as u128;
        assert_eq!(eager(model, &Limits::new()).count(false), Some(expected), "seed {seed}");
        let mut limited = eager(model, &Limits::new().solutions(100));
        assert_eq!(limited.count(false), Some(expected.min(100)), "seed {seed}");
        assert_eq!(limited.end(), Some(if expected < 100 { End::Exhausted } else { End::Limit }));
        let share = |number| model.count_share(Shard::new(number, 3).unwrap(), number as usize, &Limits::new());
        assert_eq!((1..=3).map(|number| share(number).unwrap().solutions()).sum::<u128>(), expected);
    }
}

#[test]
fn a_projection_has_each_of_its_fillings_once() {
    for seed in 700..900 {
        let mut case = Case::new(seed, seed % 3 == 0);
        let all = case.brute_force();
        let shown: Vec<Cell> = case.model.cells().filter(|_| case.below(2) == 0).collect();
        let project = |values: &[u32]| shown.iter().map(|cell| values[cell.index()]).collect::<Vec<_>>();
        let expected: Answers = all.iter().map(|values| project(values)).collect();
        let model = &mut case.model;
        model.project(shown.iter().copied()).unwrap();
        let mut both = eager(model, &Limits::new());
        let searches: [&mut dyn Iterator<Item = Solution>; 3] =
            [&mut tree(model), &mut learned(model), &mut std::iter::from_fn(|| both.next())];
        for search in searches {
            let found = search.inspect(|solution| assert!(all.contains(solution.values())));
            assert_finds(found.map(|solution| Solution(project(solution.values()))), &expected, seed);
        }
        let share = |number| model.count_share(Shard::new(number, 2).unwrap(), 1, &Limits::new()).unwrap().solutions();
        assert_eq!(
            [eager(model, &Limits::new()).count(false), Some(share(1) + share(2))],
            [Some(expected.len() as u128); 2]
        );
    }
}

#[test]
fn one_learner_answers_under_any_assumptions() {
    for seed in 900..1100 {
        let mut case = Case::new(seed, false);
        let (all, Some(mut learner)) = (case.brute_force(), learner(&case.model)) else { continue };
        let mut inquiry = Inquiry::new(&case.model, &Limits::new()).unwrap();
        for _ in 0..12 {
            let assumptions = case.literals(false);
            learner.assume(&assumptions);
            for found in [next(&mut learner), inquiry.solution_with(&assumptions).unwrap()] {
                assert_eq!(found.is_some(), all.iter().any(|values| meets(values, &assumptions)), "seed {seed}");
                assert!(found.is_none_or(|found| all.contains(found.values()) && meets(found.values(), &assumptions)));
            }
        }
    }
}

#[test]
fn a_learner_with_selectors_agrees_with_the_model_that_lacks_the_clues() {
    for seed in 1100..1250 {
        let mut case = Case::new(seed, false);
        for clue in 0..4 {
            let literals = case.literals(false);
            let other = case.literals(false);
            case.model.clue("a clue", |model| {
                match clue {
                    0 => model.restrict(literals[0].cell(), literals[0].values()),
                    1 => _ = model.post(AllDifferent::new(literals.iter().map(|literal| literal.cell()))),
                    _ => _ = model.post(Count::literals(literals, Comparison::Equal, clue - 1)),
                }
                model.post(Clause::new(other)).once_erased();
            });
        }
        let clues: Vec<Clue> = (0..4).map(Clue::Rule).collect();
        let mut board = Switchboard::new(&case.model, clues.clone(), &Limits::new()).unwrap();
        let Some(mut learner) = learner(&board.inquiry.model) else { continue };
        for _ in 0..10 {
            let switches = [0; 4].map(|_| [Switch::Off, Switch::On, Switch::Erased][case.below(3)]);
            let solutions = |switches: &[Switch]| answers(tree(&switched(&case.model, &clues, switches)));
            let expected = solutions(&switches);
            learner.assume(&board.assumptions(&switches));
            let asked = match board.ask(&switches).unwrap() {
                Verdict::Solution(solution) => Some(solution),
                Verdict::Core(core) => {
                    let kept = [0, 1, 2, 3].map(|clue| if core.contains(&clue) { switches[clue] } else { Switch::Off });
                    assert!(solutions(&kept).is_empty(), "seed {seed}");
                    None
                }
            };
            for found in [next(&mut learner), asked] {
                assert_eq!(found.is_none(), expected.is_empty(), "seed {seed}");
                let cells = case.model.cells().len();
                assert!(found.is_none_or(|found| expected.contains(&found.values()[..cells])), "seed {seed}");
            }
        }
    }
}

#[test]
fn a_core_has_no_solution_and_often_leaves_something_out() {
    let mut shortened = 0;
    for seed in 1250..1450 {
        let mut case = Case::new(seed, false);
        let all = case.brute_force();
        let mut inquiry = Inquiry::new(&case.model, &Limits::new()).unwrap();
        for _ in 0..8 {
            let assumptions = [case.literals(false), case.literals(true)].concat();
            let core = inquiry.core_of(&assumptions).unwrap();
            assert_eq!(core.is_none(), all.iter().any(|values| meets(values, &assumptions)), "seed {seed}");
            if let Some(core) = core {
                assert!(core.iter().all(|literal| assumptions.contains(literal)), "seed {seed}");
                assert!(!all.iter().any(|values| meets(values, &core)), "seed {seed}");
                shortened += usize::from(!core.is_empty() && core.len() < assumptions.len());
            }
        }
    }
    assert!(shortened > 300, "{shortened}");
}

#[test]
fn a_guarded_rule_holds_just_where_its_guard_does() {
    let grid = Grid::new(2, 3).unwrap();
    let guard = Cell::new(6).is(1);
    let connected = Connected::new(grid.cells(), grid.pairs(&Step::SIDES), Values::only(1));
    Check::constraint(7, 0..=1, Guarded::new(guard, connected)).assert_matches(|v| {
        let groups = grid.joined(grid.pairs(&Step::SIDES).filter(|(a, b)| v[a.index()] + v[b.index()] == 2));
        v[6] == 0 || groups.iter().filter(|group| v[group[0].index()] == 1).count() <= 1
    });
    let cells = [0, 1, 2].map(Cell::new);
    Check::constraint(4, 1..=4, Guarded::new(Cell::new(3).is(2), Sum::new(cells, 7).distinct()))
        .assert_matches(|v| v[3] != 2 || (v[..3].iter().sum::<u32>() == 7 && v[..3].iter().product::<u32>() == 8));
}

/// Values may be swapped at will here, so some solution has them in order. That is alone if they are all the same.
#[test]
fn a_dominance_rule_loses_no_solution_and_is_dropped_by_a_later_given() {
    for (total, count) in [(2, 0), (3, 1), (4, 3), (6, 7), (9, 1)] {
        let mut model = Model::new(3, 1..=3).unwrap();
        let [a, b, c] = [0, 1, 2].map(Cell::new);
        model.post(Sum::new([a, b, c], total));
        let are_alike = model.add_cell(0..=1).unwrap();
        model.post(from_fn([a, b, c, are_alike], move |view| match [a, b, c].map(|cell| view.value(cell)) {
            [Some(a), Some(b), Some(c)] => view.keep(are_alike, Values::only(u32::from(a == b && b == c))),
            _ => Ok(()),
        }));
        let rise = from_fn([a, b, c], move |view| {
            view.keep(b, Values::ALL - Values::below(view.min(a)))?;
            view.keep(c, Values::ALL - Values::below(view.min(b)))
        });
        model.set_dominance(
            vec![crate::engine::model::Glossed { constraint: Arc::new(rise), gloss: None }],
            are_alike.is(1),
        );
        let found: Vec<Solution> = model.solutions().collect();
        assert_eq!((found.len(), answers(found.iter().cloned()).len()), (count, count));
        assert!(found.first().is_none_or(|first| first.values()[..3].is_sorted()));
        assert_eq!(model.count(&Limits::new()).unwrap().solutions(), count as u128);
        model.give(a, 3);
        assert_eq!(answers(model.solutions()), answers(tree(&model)));
    }
}

/// The seeded models are too small for the learner ever to probe, or to look nearby.
#[test]
fn long_searches_with_probing_and_looks_nearby_find_every_solution() {
    let mut model = Model::new(10, 0..10).unwrap();
    model.post(AllDifferent::new(model.cells()));
    for (a, b) in model.cells().flat_map(|a| (0..a.index()).map(move |b| (a, Cell::new(b)))).collect::<Vec<_>>() {
        let distance = a.index().abs_diff(b.index()) as u32;
        for (column, other) in (0..10 - distance).flat_map(|low| [(low, low + distance), (low + distance, low)]) {
            model.post(Clause::new([a.is_not(column), b.is_not(other)]));
        }
    }
    assert_eq!(answers(learned(&model)).len(), 724);
    assert_eq!(learned(&model).count(), 724);
}

#[test]
fn the_reasons_of_real_solves_are_right() {
    let mut checked = 0;
    for seed in 0..30 {
        for model in [two_areas(seed), counted_loop(seed), Case::new(seed, false).model] {
            checked += Check::model(model).reasons_in_a_solve().unwrap();
        }
    }
    assert!(checked > 200, "{checked}");
}

/// Two connected colours with no 2x2 block of one, on 30 to 42 cells. With three values, two of them are black.
fn two_areas(seed: u64) -> Model {
    let grid = Grid::new(6, 5 + seed as usize % 3).unwrap();
    let top = 1 + u32::from(seed.is_multiple_of(4));
    let mut case = Case::of(grid.model(0..=top).unwrap(), seed);
    for colour in [Values::only(0), Values::above(0)] {
        case.model.post(Connected::new(grid.cells(), grid.pairs(&Step::SIDES), colour));
        grid.windows(2, 2).for_each(|block| _ = case.model.post(Count::new(block, colour, Comparison::Less, 4)));
    }
    for cell in grid.cells() {
        match case.below(12) {
            0 | 1 => case.model.give(cell, (cell.index() % 2) as u32),
            2 | 3 => {}
            _ => case.model.restrict(cell, Values::below(2)),
        }
    }
    case.model
}

/// A loop along the 49 to 60 edges of a board, with some cells' sides counted.
fn counted_loop(seed: u64) -> Model {
    let grid = Grid::new(5, 4 + seed as usize % 2).unwrap();
    let mut case = Case::of(Model::new(grid.edges().count(), 0..=1).unwrap(), seed);
    case.model.post(Route::cycle(grid.edges().map(|edge| (Cell::new(edge.index()).is(1), edge.corners()))));
    for cell in grid.cells() {
        let sides = crate::grid::Side::ALL.map(|side| Cell::new(grid.edge(cell, side).index()).is(1));
        if let count @ 1..=3 = case.below(7) {
            case.model.post(Count::literals(sides, Comparison::Equal, count));
        }
    }
    case.model
}

#[test]
fn the_learner_agrees_with_the_tree_on_graph_constraints() {
    for make in [two_areas, counted_loop] {
        let mut counts = BTreeSet::new();
        for seed in 0..40 {
            let model = make(seed);
            let expected = answers(tree(&model).take(400));
            if expected.len() < 400 {
                assert_finds(learned(&model), &expected, seed);
                assert_finds(model.solutions(), &expected, seed);
                counts.insert(expected.len());
            }
        }
        assert!(counts.len() > 8 && counts.contains(&0), "{counts:?}");
    }
}

#[test]
fn the_learners_guesses_are_counted_and_limited() {
    let model = counted_loop(0);
    let mut solutions = model.solutions();
    solutions.by_ref().for_each(drop);
    let guesses = solutions.stats().guesses();
    let mut both = eager(&model, &Limits::new());
    both.learning.as_mut().unwrap().start_at_once(u64::MAX / 2);
    while both.next().is_some() {}
    assert!(both.stats().guesses() > 0 && both.stats().guesses() == both.learning.as_ref().unwrap().stats().guesses());
    let mut limited = model.solutions_within(&Limits::new().guesses(guesses / 2));
    limited.by_ref().for_each(drop);
    assert_eq!((limited.stats().guesses(), limited.end()), (guesses / 2, Some(End::Limit)));
}

/// Enough conflicts for restarts and for clauses to be forgotten, with rules that only `narrow` can explain.
#[test]
fn the_learner_lists_every_way_to_place_nine_queens() {
    let mut model = Model::new(9, 0..9).unwrap();
    model.post(AllDifferent::new(model.cells()));
    for (a, b) in model.cells().flat_map(|a| (0..9).map(move |b| (a, Cell::new(b)))).filter(|(a, b)| a != b) {
        let distance = a.index().abs_diff(b.index()) as u32;
        model.post(from_fn([a, b], move |view| {
            view.value(a).map_or(Ok(()), |column| view.retain(b, |other| other.abs_diff(column) != distance))
        }));
    }
    let expected = answers(tree(&model));
    assert_eq!(expected.len(), 352);
    assert_finds(learned(&model), &expected, 0);
}
