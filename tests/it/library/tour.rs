//! A program that uses the public API broadly.

use std::time::Duration;

use gridwright::constraints::{
    AllDifferent, Automaton, Cardinality, Clause, Comparison, Connected, Consecutive, Count, ExactCover, Placement,
    Product, Relation, Route, Runs, Sum, Table, Visible,
};
use gridwright::definition::{
    Board, Context, Definition, Definitions, Detail, Engine, Extent, Filling, Kind, Layout, Outcome, Reader, Registry,
    Rule, RuleHost, RuleTable, Status, Task,
};
use gridwright::engine::{
    Cancel, Cell, Choice, Conflict, Constraint, Driver, End, Heuristic, Limits, Literal, Model, Search, Setup, Shard,
    Solution, Solutions, Tally, Values, View, from_fn,
};
use gridwright::grid::{Grid, Shape, Side, Step};
use gridwright::grid_kind::{GridPuzzle, Selection};
use gridwright::picture::{Booklet, Colour, EdgeMark, Fill, Mark, Picture, Role, Ruling, Stroke};
use gridwright::sudoku::{self, Difficulty, Sudoku, Symmetry};
use gridwright::testing::{Check, solve_snapshot};
use gridwright::words::{self, Finder, Letters, Moves, PathView, Paths, WordList, WordRules};
use gridwright::{Error, ErrorKind, analysis};
use serde::{Deserialize, Serialize};

type Done = Result<(), Error>;

struct Less(Cell, Cell);

impl Constraint for Less {
    fn setup(&self, setup: &mut Setup) {
        setup.watch([self.0, self.1]);
        setup.label("less");
        setup.idempotent();
        setup.costly();
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        view.keep(self.0, Values::below(view.max(self.1)))?;
        view.keep(self.1, Values::above(view.min(self.0)))
    }
}

struct Greatest;

impl Heuristic for Greatest {
    fn choose(&self, view: &View<'_>) -> Option<Literal> {
        Some(Cell::new(0).is(view.candidates(Cell::new(0)).max()?))
    }
}

struct Stair(u32);

impl Search for Stair {
    type Node = u32;
    type Choices = std::ops::Range<u32>;
    type Solution = ();

    fn root(&mut self) -> Result<u32, Conflict> {
        Ok(self.0)
    }

    fn choices(&mut self, _: &u32) -> Self::Choices {
        1..3
    }

    fn descend(&mut self, left: &u32, step: Choice<Self>) -> Result<u32, Conflict> {
        left.checked_sub(step).ok_or(Conflict::new())
    }

    fn solution(&mut self, left: &u32) -> Option<()> {
        (*left == 0).then_some(())
    }
}

#[test]
fn the_engine() -> Done {
    let mut model = Model::new(2, 1..=4)?;
    let [low, high] = [0, 1].map(Cell::new);
    model.clue("the sign", |model| _ = model.post(Less(low, high)));
    model.post(from_fn([low], move |view| view.retain(low, |value| value < 4))).label("not 4");
    let tally: Tally = model.count(&Limits::new().timeout(Duration::MAX).cancel_with(Cancel::new()))?;
    assert_eq!((tally.solutions(), tally.end()), (6, End::Exhausted));
    assert_eq!(model.count_share(Shard::WHOLE, 2, &Limits::new().solutions(4))?.end(), End::Limit);

    model.branch_with(Greatest);
    let mut solutions: Solutions = model.solutions_within(&Limits::new().guesses(100));
    let first: Solution = solutions.next().unwrap();
    assert_eq!((first[low], first.values(), solutions.stats().solutions()), (3, &[3, 4][..], 1));

    model.give(low, 3);
    model.give(high, 4);
    let puzzle = analysis::remove_givens(&model, [[high], [low]], &Limits::new())?;
    assert_eq!(puzzle.givens().collect::<Vec<_>>(), [(low, 3)]);

    let mut driver = Driver::within(Stair(10), &Limits::new());
    assert_eq!((driver.by_ref().count(), driver.end()), (89, Some(End::Exhausted)));
    assert_eq!(Model::new(1, 0..=Values::LIMIT).unwrap_err().kind(), ErrorKind::Limit);
    Ok(())
}

#[test]
fn the_constraints() -> Done {
    fn count(values: std::ops::RangeInclusive<u32>, constraint: impl Constraint + 'static) -> usize {
        let mut model = Model::new(4, values).unwrap();
        model.post(constraint);
        model.solutions().count()
    }
    let (grid, cells) = (Grid::new(2, 2)?, [0, 1, 2, 3].map(Cell::new));
    let ones = cells.map(|cell| cell.is(1));
    let mut cover = ExactCover::new(2);
    cover.option(ones[0], [0, 1]);
    cover.option(ones[1], [0]);
    cover.coloured_option(ones[2], [(1, None), (2, Some(7))]);
    let odd = Automaton::new(0..=1, 0, |&sum, value| Some(sum ^ value), |&sum| sum == 1)?;
    let counts = [
        count(1..=4, AllDifferent::new(cells)),
        count(1..=4, (Sum::new(cells, 10).distinct(), AllDifferent::new(cells))),
        count(0..=1, Sum::weighted([(cells[0], 1), (cells[1], -1)], Comparison::AtMost, 0)),
        count(1..=5, Consecutive::new(cells)),
        count(1..=2, Product::new(cells, 4)),
        count(0..=1, Count::new(cells, Values::only(1), Comparison::Equal, 1)),
        count(0..=1, Cardinality::new(cells, [(1, 3..=4)])),
        count(1..=5, Relation::new(1..=5, |a, b| a < b).along(cells)),
        count(0..=1, Table::new(cells, [[0, 0, 1, 1], [1, 0, 1, 0]])?),
        count(0..=1, odd.along(cells)),
        count(0..=1, Automaton::from_regex("a*b*", [('a', 0), ('b', 1)])?.along(cells)),
        count(0..=1, Runs::new(cells, 1, [2])),
        count(1..=4, (Visible::new(cells, 1), AllDifferent::new(cells))),
        count(0..=1, Clause::implies([ones[0]], !ones[1])),
        count(0..=1, (Connected::new(cells, grid.pairs(&Step::SIDES), Values::only(1)), Clause::new(ones))),
        count(0..=1, Route::path(ones.into_iter().zip([[0, 1], [1, 3], [0, 2], [2, 3]]), 0, 3)),
        count(0..=1, Placement::new(&grid, &Shape::parse("##")?.orientations(true, false), 1)),
        count(0..=1, cover),
    ];
    assert_eq!(counts, [24, 24, 12, 48, 6, 4, 5, 5, 2, 8, 5, 3, 6, 12, 13, 2, 4, 4]);

    let check = Check::constraint(2, 1..=4, Less(cells[0], cells[1])).cases(50).full_pruning();
    check.assert_matches(|values| values[0] < values[1]);
    Ok(())
}

#[test]
fn geometry_and_pictures() -> Done {
    let grid = Grid::new(3, 3)?;
    let (corner, centre) = (grid.parse_cell("r1c1")?, grid.cell(1, 1).unwrap());
    let sizes = [grid.rows().count(), grid.diagonals().count(), grid.windows(2, 2).count(), grid.edges().count()];
    assert_eq!(sizes, [3, 10, 4, 24]);
    assert_eq!((grid.neighbours(centre, &Step::KING).count(), grid.ray(corner, Step::new(1, 1)).count()), (8, 2));
    assert_eq!((grid.name(grid.line_from(Side::Bottom, 0)[0]), grid.position(centre)), ("r3c1".to_owned(), (1, 1)));
    assert_eq!(grid.clone().without([centre]).cells().count(), 8);

    let mut picture = Picture::new(&grid);
    picture.title("Title").caption("Caption").words(["word"]).ruling(Ruling::Lines).boxes(3, 3);
    picture.text(corner, 7, Role::Given).pencil(centre, [1, 2]).fill(centre, Fill::Tint(Colour::Blue));
    picture.highlight(corner).relate(centre).mark(centre, Mark::Circle).corner(corner, "1 2").wall(corner, Side::Top);
    picture.cage(grid.row(0), 6).region(grid.row(1)).line(Stroke::Arrow, "Arrow", grid.row(2));
    picture.between(corner, Cell::new(1), EdgeMark::WhiteDot, "").outside(Side::Left, 0, 3);
    picture.outside_diagonal(corner, Step::new(1, 1), 9);
    assert!(picture.to_text(false).contains("Title") && picture.to_svg().contains("<svg"));
    assert!(Booklet::new().title("Book").per_page(2).add(picture, None).to_html().contains("Book"));
    Ok(())
}

#[derive(Serialize, Deserialize)]
struct Rising {
    grid: String,
    #[serde(default)]
    rules: Vec<RuleTable>,
}

struct RisingModel(Model);

impl RuleHost for RisingModel {
    const KINDS: &'static [&'static str] = &[Rising::NAME];
}

impl Kind for Rising {
    const NAME: &'static str = "rising";
    const ABOUT: &'static str = "Each cell is greater than the one before";

    fn board(&self, context: &Context) -> Result<Board, Error> {
        let grid = Layout::parse("grid", &self.grid)?.grid().clone();
        let mut host = RisingModel(grid.model(1..=3)?);
        grid.pairs(&[Step::RIGHT]).for_each(|(low, high)| _ = host.0.post(Less(low, high)));
        context.apply_rules(&self.rules, &mut host)?;
        let draw =
            |picture: &mut Picture, filling: &Filling| _ = picture.caption(filling.value(Cell::new(0)).unwrap_or(0));
        let board = Board::new(grid, host.0).symbols(["a", "b", "c"]).draw_clues(|_| {}).draw_values(draw);
        let board = board.report(|outcome, solution| _ = outcome.set_field("first", solution[Cell::new(0)]));
        board.read_givens("grid", Some(&self.grid))
    }
}

struct RisingId;

impl Reader for RisingId {
    fn kind(&self) -> &str {
        Rising::NAME
    }

    fn extent(&self) -> Extent {
        Extent::Line
    }

    fn recognises(&self, text: &str, _: &Context) -> bool {
        text.starts_with("rising:")
    }

    fn read(&self, text: &str, _: &Context) -> Result<Definition, Error> {
        let rules = vec![RuleTable::new(&StartsWith { value: 2 })?];
        Ok(Definition::new(Rising { grid: text["rising:".len()..].to_owned(), rules }).with_title("An ID"))
    }
}

#[derive(Serialize, Deserialize)]
struct StartsWith {
    value: u32,
}

impl Rule for StartsWith {
    type Host = RisingModel;
    const TYPE: &'static str = "starts-with";

    fn apply(&self, host: &mut RisingModel) -> Done {
        host.0.restrict(Cell::new(0), Values::only(self.value));
        Ok(())
    }
}

#[derive(Deserialize)]
struct SudokuLess {
    cells: Vec<String>,
}

impl Rule for SudokuLess {
    type Host = sudoku::Builder;
    const TYPE: &'static str = "own-less";

    fn apply(&self, sudoku: &mut sudoku::Builder) -> Done {
        let cells = sudoku.cells("cells", &self.cells)?;
        sudoku.clue("less", [Less(cells[0], cells[1])]);
        let digits = sudoku.digits();
        sudoku.model_mut().restrict(cells[0], digits);
        sudoku.draw(move |picture| picture.highlight(cells[0]));
        Ok(())
    }
}

#[derive(Deserialize)]
struct GridLess {
    over: Selection,
}

impl Rule for GridLess {
    type Host = GridPuzzle;
    const TYPE: &'static str = "own-less";

    fn apply(&self, puzzle: &mut GridPuzzle) -> Done {
        for group in puzzle.select(&self.over)? {
            puzzle.post(&group, "less", Less(group.cells()[0], group.cells()[1]));
        }
        Ok(())
    }
}

#[derive(Clone, Deserialize)]
struct NeverUp {}

impl Constraint<Paths> for NeverUp {
    fn narrow(&self, view: &mut PathView<'_>) -> Result<(), Conflict> {
        view.keep_steps(|step, _| step.down() >= 0);
        Ok(())
    }
}

impl Rule for NeverUp {
    type Host = WordRules;
    const TYPE: &'static str = "own-never-up";

    fn apply(&self, host: &mut WordRules) -> Done {
        host.post(self.clone());
        Ok(())
    }
}

#[test]
fn plugins() -> Done {
    let registry = Registry::standard().with_kind::<Rising>().with_rule::<StartsWith>().with_reader(RisingId);
    let registry = registry.with_rule::<SudokuLess>().with_rule::<GridLess>().with_rule::<NeverUp>();
    let context = Context::new(registry).with_engine(Engine::General).with_detail(Detail::Full).with_threads(2);

    let definition = Definition::read("rising:..", &context)?;
    assert_eq!((definition.kind(), definition.title()), ("rising", Some("An ID")));
    assert_eq!(definition.get::<Rising>().map(|rising| rising.rules[0].type_name()), Some("starts-with"));
    let outcome: Outcome =
        Definition::parse(&definition.export("toml", &context)?, &context)?.run(Task::Solve, &context)?;
    assert_eq!(
        (outcome.status(), outcome.to_line(), outcome.field("first")),
        (Status::Unique, "bc".to_owned(), Some(2))
    );
    assert_eq!(serde_json::to_value(&outcome).unwrap()["grid"], serde_json::json!([["b", "c"]]));
    assert_eq!(Definition::parse("kind = 'rising'\ngrid = '..'", &context)?.solutions(&context)?.count(), 3);
    assert!(!solve_snapshot("rising:..", &context).is_empty());

    let line = |text: &str, task| Ok::<_, Error>(Definition::parse(text, &context)?.run(task, &context)?.to_line());
    let less = "kind = 'sudoku'\nsize = 4\nrules = [{ type = 'own-less', cells = ['r1c1', 'r1c2'] }]";
    assert_eq!(line(less, Task::Count)?, "144");
    let less = "kind = 'grid'\nsize = [1, 2]\nsymbols = '1-2'\nrules = [{ type = 'own-less', over = 'rows' }]";
    assert_eq!(line(less, Task::Solve)?, "12");
    let up = "kind = 'word-search'\ngrid = 'on/ta'\nwords = ['to', 'ton', 'not']\nrules = [{ type = 'own-never-up' }]";
    assert_eq!(line(up, Task::Solve)?, "not");

    let error = line("kind = 'sudoku'\ngird = ''", Task::Solve).unwrap_err();
    assert_eq!((error.kind(), error.line(), error.key()), (ErrorKind::Input, Some(2), Some("gird")));
    Ok(())
}

#[test]
fn sudoku_and_words() -> Done {
    let context = Context::default();
    let puzzle: Sudoku = "1.....2..3.....4".parse()?;
    assert_eq!((puzzle.solve()?.to_line().as_str(), puzzle.check()?.status()), ("1243342143122134", Status::Valid));
    let explained = Definition::new(puzzle).run(Task::Explain, &context)?;
    assert_eq!(explained.steps().iter().map(|step| step.placed().count()).sum::<usize>(), 12);
    assert!(explained.rating().is_some());
    let made = sudoku::Generator::new(9).difficulty(Difficulty::Easy).symmetry(Symmetry::HalfTurn).puzzle(1)?;
    assert_eq!(made.solve()?.status(), Status::Unique);
    let read: Vec<_> = Definitions::new(&b"1.....2..3.....4\n1...............\n"[..], &context).collect();
    assert_eq!(
        read.iter().map(|(line, definition)| (*line, definition.is_ok())).collect::<Vec<_>>(),
        [(1, true), (2, true)]
    );

    assert_eq!(
        words::find("on/ta", ["tan", "no", "ant"])?.iter().map(|found| found.word()).collect::<Vec<_>>(),
        ["no", "tan"]
    );
    let list = WordList::new(["ant", "tan", "on"])?;
    let finder = Finder::new(list.clone()).moves(Moves::King).min_length(3);
    let letters: Letters = "on/ta".parse()?;
    assert_eq!((finder.words(&letters), finder.score(&letters)), (vec!["ant", "tan"], 2));
    assert_eq!(letters.tile(finder.find(&letters)[0].path()[0]), "a");
    let hidden = words::Generator::new(list, Grid::new(6, 6)?).directions([Step::RIGHT, Step::DOWN]).puzzle(1)?;
    assert_eq!((hidden.words().len(), hidden.definition().kind()), (3, "word-search"));
    Ok(())
}

#[test]
fn types_can_be_shared_between_threads() {
    fn shared<T: Send + Sync + std::fmt::Debug>(_: Option<T>) -> bool {
        true
    }
    assert!(shared::<(Error, Model, Solutions, Limits, Grid, Picture, Booklet)>(None));
    assert!(shared::<(Context, Registry, Definition, Board, Outcome, Sudoku, Finder, WordList, Letters)>(None));
}
