//! The engine's steps, each replayed from only what it cites, and held against every solution of small random models.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::analysis::{Random, any_solution};
use crate::constraints::AllDifferent;
use crate::definition::{Board, Context, Definition, Speaker};
use crate::engine::{Conflict, Constraint, Limits, Model, Setup, View};
use crate::grid::Grid;

/// What some steps cite: the names of rules, and what was known of the cells that they point at.
#[derive(Default)]
struct Citation {
    names: Vec<String>,
    known: Vec<Fact>,
}

impl Citation {
    fn add(&mut self, step: &Move, coach: &dyn Coach) {
        let Argument { named, tacit, case, background, .. } = &step.argument;
        self.names.extend(named.iter().chain(tacit).map(|name| name.text.clone()));
        let own = step.facts().map(|fact| fact.0).chain(case.supposed.iter().chain(&case.follows).map(|it| it.cell));
        self.known.extend(
            step.evidence.iter().chain(background).copied().chain(own).map(|cell| (cell, coach.candidates(cell))),
        );
    }

    /// Whether a search finds that some facts cannot all hold with it.
    fn rules_out(&self, model: &Model, roles: &[Role], facts: &[Fact]) -> bool {
        let mut model =
            model.citing(|name| self.names.iter().any(|it| it == name), |it| roles[it.index()] == Role::Hidden);
        for &(cell, values) in self.known.iter().chain(facts) {
            model.restrict(cell, values);
        }
        any_solution(&model, &Limits::new()).unwrap().is_none()
    }
}

/// Follows the coach to the end from some entries, and returns how many steps it replayed.
fn replay(board: &Board, entries: &[Fact], name: &str) -> usize {
    let limits = Limits::new();
    let Some(standing) = Standing::of(board.model(), entries, &[], &limits).unwrap() else { return 0 };
    let speaker = Speaker::new(board);
    let roles = speaker.roles();
    let adviser = board.parts.adviser.as_deref();
    let mut coach = RuleCoach::new(&standing, &speaker, board.sightings().unwrap(), adviser, &limits).unwrap();
    let mut whole = Citation::default();
    let mut earlier = Case::default();
    let mut count = 0;
    while let Some(step) = coach.suggest().unwrap() {
        let follows = |cited: &Citation, given: &[Fact], (cell, values): Fact| {
            let facts = [given, &[(cell, Values::ALL - values)]].concat();
            assert!(cited.rules_out(&standing.model, &roles, &facts), "{name}: {cell:?} {values:?} in {step:#?}");
        };
        let case = &step.argument.case;
        let mut own = Citation::default();
        own.add(&step, &coach);
        whole.add(&step, &coach);
        if !case.is_a_choice {
            // A part goes on from the earlier ones, and from the denial of a case that they ended with.
            let denied = if earlier.broken.is_some() { earlier.supposed.last().map(|it| it.cell) } else { None };
            let is_new = |change: &&Change| !earlier.follows.contains(change) && Some(change.cell) != denied;
            let old = case.supposed.iter().chain(case.follows.iter().filter(|change| !is_new(change)));
            let given = Vec::from_iter(old.map(|change| (change.cell, change.after)));
            case.follows.iter().filter(is_new).for_each(|change| follows(&own, &given, (change.cell, change.after)));
            assert!(case.broken.is_none() || own.rules_out(&standing.model, &roles, &given), "{name}: {step:#?}");
        }
        earlier = case.clone();
        if !step.argument.goes_on {
            let cited = std::mem::take(&mut whole);
            if step.rating < SEARCH {
                for fact in step.facts().chain(step.argument.noted.iter().copied()) {
                    follows(&cited, &[], fact);
                }
            }
            earlier = Case::default();
        }
        coach.take(&step);
        count += 1;
    }
    count
}

/// Each kind's example, from the start and from a few of its marks.
#[test]
fn every_step_follows_from_what_it_cites() {
    let context = Context::default();
    let mut random = Random::new(28);
    let mut steps = 0;
    for (kind, _) in context.registry().kinds() {
        let example = context.registry().example(kind).unwrap_or_default();
        let Ok(board) = Definition::parse(example, &context).and_then(|it| it.board(&context)) else { continue };
        let Some(solution) = board.model().solutions().next() else { continue };
        let shown = board.model().cells().filter(|&cell| board.is_shown(cell));
        let few = Vec::from_iter(shown.filter(|_| random.below(12) == 0).map(|it| (it, Values::only(solution[it]))));
        steps += replay(&board, &[], kind) + replay(&board, &few, kind);
    }
    assert!(steps > 3_000, "{steps}");
}

#[test]
fn a_variant_uses_the_techniques_only_where_they_hold() {
    let context = Context::default();
    let puzzles = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/puzzles/sudoku")).unwrap();
    for path in puzzles.map(|entry| entry.unwrap().path()) {
        let definition = Definition::parse(&std::fs::read_to_string(&path).unwrap(), &context).unwrap();
        let board = definition.get::<crate::sudoku::Sudoku>().unwrap().advised_board(&context).unwrap();
        assert!(replay(&board, &[], &path.to_string_lossy()) > 0);
    }
}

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

fn latin_square(signs: &[(usize, usize)]) -> Model {
    let mut model = Model::new(16, 1..=4).unwrap();
    for line in 0..4 {
        model.post(AllDifferent::new((0..4).map(|along| Cell::new(4 * line + along))));
        model.post(AllDifferent::new((0..4).map(|along| Cell::new(4 * along + line))));
    }
    for &(low, high) in signs.iter().filter(|(low, high)| low != high) {
        model.post(Below(Cell::new(low), Cell::new(high))).label(format!("{low} < {high}"));
    }
    model
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(6), ..ProptestConfig::default() })]

    #[test]
    fn no_step_removes_a_true_value(signs in prop::collection::vec((0..16usize, 0..16usize), 3..11)) {
        let board = Board::new(Grid::new(4, 4).unwrap(), latin_square(&signs));
        let model = board.model();
        let limits = Limits::new();
        let solutions: Vec<Solution> = model.solutions().collect();
        let Some(standing) = Standing::of(model, &[], &[], &limits).unwrap() else {
            prop_assert!(solutions.is_empty());
            return Ok(());
        };
        let speaker = Speaker::new(&board);
        let mut coach = RuleCoach::new(&standing, &speaker, Vec::new(), None, &limits).unwrap();
        while let Some(step) = coach.suggest().unwrap() {
            coach.take(&step);
            for solution in &solutions {
                prop_assert!(model.cells().all(|cell| coach.candidates(cell).contains(solution[cell])), "{step:?}");
            }
        }
        prop_assert!(!standing.unique || model.cells().all(|cell| !coach.candidates(cell).is_open()));
    }
}

#[test]
fn of_two_entries_that_cannot_both_stand_the_later_is_wrong() {
    let entries = [(Cell::new(0), 1), (Cell::new(1), 1), (Cell::new(2), 2)];
    let entries = entries.map(|(cell, value)| (cell, crate::engine::Values::only(value)));
    let standing = Standing::of(&latin_square(&[]), &entries, &[], &Limits::new()).unwrap().unwrap();
    assert_eq!(standing.wrong_entries, [Cell::new(1)]);
}
