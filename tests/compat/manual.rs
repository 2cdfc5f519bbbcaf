//! The Rust in the released manual, with an assertion where it only printed.

#[test]
fn a_genre_and_its_snapshot() {
    use gridwright::definition::{Context, Registry};
    use gridwright::rules::prelude::*;
    use gridwright::testing::solve_snapshot;

    struct CanalView;

    impl Genre for CanalView {
        const NAME: &str = "canal-view";
        const ABOUT: &str =
            "Shade a connected canal with no 2x2 pool; a number counts the water that runs straight from it";
        const IDS: &[&str] = &["canal"];
        const KEYS: &[Key] = &[Key::NUMBERS];

        fn rules(puzzle: &Puzzle) {
            let water = puzzle.shading();
            (!water).settle_clues();
            puzzle.rule("the canal is connected", water.connected());
            puzzle.rule("the canal has no 2x2 pool", water.no_pool());
            puzzle.each_clue(|clue| (water.seen_from(clue.cell()) - 1).matches(clue));
        }
    }

    let context = Context::new(Registry::standard().with_genre::<CanalView>());
    insta::assert_snapshot!(solve_snapshot("https://puzz.link/p?canal/4/3/g5n3g", &context), @"
┌─────────┐
│ . 5 . . │
│ . . . . │
│ . . 3 . │
└─────────┘

┌────────────┐
│███ 5 ██████│
│█████████ . │
│ . ███ 3  . │
└────────────┘
One solution.
");
}

#[test]
fn generating_sudoku() {
    use gridwright::definition::{Context, Definition};
    use gridwright::sudoku::{Difficulty, Generator};

    let context = Context::default();
    for puzzle in Generator::new(9).difficulty(Difficulty::Medium).puzzles(0..3, &context).unwrap() {
        assert_eq!(Definition::new(puzzle.unwrap()).export("line", &context).unwrap().len(), 81);
    }
}

#[test]
fn explaining() -> Result<(), gridwright::Error> {
    use gridwright::definition::{Context, Definition, Task};

    let context = Context::default();
    let puzzle = Definition::read("1.3..4.....12..3", &context)?;
    let outcome = puzzle.run(Task::Explain, &context)?;
    assert_eq!(outcome.steps().len(), 10);
    assert_eq!(outcome.rating(), Some(1.2));
    Ok(())
}

#[test]
fn playing() -> Result<(), gridwright::Error> {
    use gridwright::definition::{Context, Definition};

    let context = Context::default();
    let mut play = Definition::parse("kind = 'hashi'\ngrid = '2.2'", &context)?.play(&context)?;
    assert_eq!(serde_json::json!(play)["strands"][0]["name"], "r1c1-r1c3");
    play.set("r1c1-r1c3", Some("2"))?;
    assert!(play.is_solved()?);
    Ok(())
}

#[test]
fn a_genre_and_its_check() -> Result<(), gridwright::Error> {
    use gridwright::definition::{Context, Definition, Registry};
    use gridwright::rules::prelude::*;
    use gridwright::testing::{Check, solve_snapshot};

    struct Corral;

    impl Genre for Corral {
        const NAME: &str = "corral";
        const ABOUT: &str =
            "White is connected, black reaches the rim, and a number counts the white cells that it sees";
        const IDS: &[&str] = &["corral"];
        const KEYS: &[Key] = &[Key::SIZES];

        fn rules(puzzle: &Puzzle) {
            let black = puzzle.shading();
            let white = !black;
            white.settle_clues();
            puzzle.rule("white is connected", white.connected());
            let rim = puzzle.area(|cell| puzzle.grid().neighbours(cell, &Step::SIDES).count() < 4);
            puzzle.rule("black reaches the rim", black.each_group_meets(rim));
            puzzle.each_clue(|clue| white.seen_from(clue.cell()).matches(clue));
        }
    }

    let context = Context::new(Registry::standard().with_genre::<Corral>());
    let shown = solve_snapshot("kind = 'corral'\ngrid = \"2.4\\n...\\n3.5\"", &context);
    assert!(shown.ends_with("solution.\n"));

    // On a small board, compare the model with a plain statement of the rules. A black cell is 1.
    let model = Definition::read("https://puzz.link/p?corral/4/1/g2h", &context)?.board(&context)?.model().clone();
    Check::model(model).assert_matches(|cells| matches!(cells, [0, 0, 1, 1] | [1, 0, 0, 1]));
    Ok(())
}

#[test]
fn a_setter() {
    use gridwright::rules::prelude::*;
    const SETTER: Option<Setter> = Some(Setter::new(8, |draft| {
        draft.offer("grid", |cell| draft.is_picked(cell, 35).then_some("?"));
        draft.fill(45).map(drop)
    }));
    assert!(SETTER.is_some());
}

#[test]
fn a_constraint() {
    use gridwright::engine::{Cell, Conflict, Constraint, Setup, View};
    use gridwright::testing::Check;

    /// The cells are not all alike.
    struct Mixed(Vec<Cell>);

    impl Constraint for Mixed {
        fn setup(&self, setup: &mut Setup) {
            setup.watch(self.0.iter().copied());
        }

        fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
            let Some(value) = self.0.iter().find_map(|&cell| view.value(cell)) else { return Ok(()) };
            let mut others = self.0.iter().filter(|&&cell| view.value(cell) != Some(value));
            match (others.next(), others.next()) {
                (None, _) => Err(Conflict::new()),
                (Some(&last), None) => view.remove(last, value),
                _ => Ok(()),
            }
        }
    }

    let check = Check::constraint(4, 1..=3, Mixed((0..4).map(Cell::new).collect()));
    check.full_pruning().assert_matches(|values| values.iter().any(|&value| value != values[0]));
}

#[test]
fn a_booklet() -> Result<(), gridwright::Error> {
    use gridwright::definition::{Context, Definition, Task};
    use gridwright::picture::{Booklet, Paper};

    let context = Context::default();
    let definition = Definition::read("1.....2..3.....4", &context)?;
    let mut puzzle = definition.picture(&context)?;
    puzzle.difficulty("easy");
    let answer = definition.run(Task::Solve, &context)?.pictures().next().cloned();

    let mut booklet = Booklet::new();
    booklet.paper(Paper::A4).add(puzzle, answer).wording("answers", "Solutions")?;
    assert!(booklet.to_html().contains("Sudoku<span> · Easy</span>"));
    Ok(())
}

#[test]
fn a_picture() -> Result<(), gridwright::Error> {
    use gridwright::grid::Grid;
    use gridwright::picture::{Picture, Role, Stroke};

    let grid = Grid::new(4, 4)?;
    let mut picture = Picture::new(&grid);
    picture.boxes(2, 2).cage(grid.row(0), 10).line(Stroke::Thermometer, "Thermometer", grid.column(0));
    picture.text(grid.parse_cell("r3c3")?, 4, Role::Given);
    assert!(picture.to_svg().starts_with("<svg"));
    assert!(picture.to_text(false).ends_with("Thermometer: r1c1 r2c1 r3c1 r4c1\n"));
    Ok(())
}

#[test]
fn solving_a_sudoku() -> Result<(), gridwright::Error> {
    let sudoku: gridwright::sudoku::Sudoku = "1.....2..3.....4".parse()?;
    let outcome = sudoku.solve()?;
    assert_eq!(outcome.to_line(), "1243342143122134");
    Ok(())
}

#[test]
fn finding_words() -> Result<(), gridwright::Error> {
    use gridwright::words::{Finder, Letters, Moves, WordList};

    // Compile a list once. A finder can be shared by any number of boards and threads.
    let finder = Finder::new(WordList::new(["stone", "notes", "tone", "nest"])?).moves(Moves::King);
    let board: Letters = "ste/xon".parse()?;
    for found in finder.find(&board) {
        let path: Vec<String> = found.path().iter().map(|&cell| board.grid().name(cell)).collect();
        assert_eq!(path.len(), found.word().len());
    }
    assert_eq!(finder.words(&board), ["stone", "tone"]);
    assert_eq!(finder.score(&board), 3);
    Ok(())
}

#[test]
fn a_rule_on_paths() -> Result<(), gridwright::Error> {
    use gridwright::engine::{Conflict, Constraint};
    use gridwright::words::{Finder, PathView, Paths, WordList};

    struct EndsOnTheBottomRow;

    impl Constraint<Paths> for EndsOnTheBottomRow {
        fn narrow(&self, view: &mut PathView<'_>) -> Result<(), Conflict> {
            let grid = view.letters().grid();
            if grid.position(view.last()).0 + 1 < grid.height() {
                view.forbid_end();
            }
            Ok(())
        }
    }

    let finder = Finder::new(WordList::new(["tap", "pat"])?).rule(EndsOnTheBottomRow);
    assert_eq!(finder.words(&"ta/op".parse()?), ["tap"]);
    Ok(())
}

#[test]
fn generating_a_word_search() -> Result<(), gridwright::Error> {
    use gridwright::grid::{Grid, Step};
    use gridwright::words::{Generator, WordList};

    let puzzle = Generator::new(WordList::new(["otter", "sea lion", "walrus"])?, Grid::new(8, 8)?)
        .directions([Step::RIGHT, Step::DOWN])
        .banned(WordList::new(["rat"])?)
        .message("splash")
        .puzzle(7)?;
    assert_eq!(puzzle.letters().to_string().lines().count(), 8);
    Ok(())
}
