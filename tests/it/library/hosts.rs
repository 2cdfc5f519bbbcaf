//! A genre's expressions and keys, used from the other places where rules are stated.

use gridwright::definition::{Board, Context, Definition, Kind, Registry, Rule, Status, Task};
use gridwright::grid_kind::GridPuzzle;
use gridwright::rules::prelude::*;
use gridwright::sudoku::Builder;
use serde::{Deserialize, Serialize};

/// At least so many of the grid's corners hold a 1.
#[derive(Deserialize)]
struct CornerOnes {
    least: usize,
}

impl Rule for CornerOnes {
    type Host = GridPuzzle;
    const TYPE: &str = "corner-ones";

    fn apply(&self, host: &mut GridPuzzle) -> Result<(), Error> {
        let grid = host.grid();
        let corners = grid.cells().filter(|&cell| grid.neighbours(cell, &Step::SIDES).count() == 2);
        let ones = count(corners.map(|cell| host.layer().is(cell, 1)));
        host.puzzle().rule("the corners hold enough 1s", ones.at_least(self.least));
        Ok(())
    }
}

/// The 1s and 2s are all joined up.
#[derive(Deserialize)]
struct LowsJoin {}

impl Rule for LowsJoin {
    type Host = Builder;
    const TYPE: &str = "lows-join";

    fn apply(&self, sudoku: &mut Builder) -> Result<(), Error> {
        let digits = sudoku.layer();
        let lows = sudoku.puzzle().area(|cell| digits.is(cell, 1) | digits.is(cell, 2));
        sudoku.puzzle().rule("the low digits are connected", lows.connected());
        Ok(())
    }
}

fn context() -> Context {
    let registry = Registry::standard().with_rule::<CornerOnes>().with_rule::<LowsJoin>();
    Context::new(registry.with_genre::<Totals>().with_kind::<Flattened>())
}

fn run(text: &str, task: Task) -> gridwright::definition::Outcome {
    Definition::parse(text, &context()).unwrap().run(task, &context()).unwrap()
}

/// The solutions, each on one line.
fn solutions(text: &str) -> Vec<String> {
    let definition = Definition::parse(text, &context()).unwrap();
    let solved = definition.solutions(&context()).unwrap().filter(|outcome| outcome.status() == Status::Solved);
    let mut lines: Vec<String> = solved.map(|outcome| outcome.to_line()).collect();
    lines.sort();
    lines
}

const SUDOKU: &str = "kind = 'sudoku'\nsize = 4\n";

fn corner_ones(line: &str) -> usize {
    [0, 3, 12, 15].iter().filter(|&&at| line.as_bytes()[at] == b'1').count()
}

fn sudoku_where(holds: impl Fn(&str) -> bool) -> Vec<String> {
    solutions(SUDOKU).into_iter().filter(|line| holds(line)).collect()
}

#[test]
fn one_rule_in_expressions_serves_the_grid_kind_and_sudoku() {
    let rule = "rules = [{ type = 'corner-ones', least = 2 }]";
    // Eleven of the sixteen fillings of the corners, whatever the other two cells hold.
    assert_eq!(run(&format!("kind = 'grid'\nsize = [2, 3]\nsymbols = '0-1'\n{rule}"), Task::Count).count(), Some(44));
    let wanted = sudoku_where(|line| corner_ones(line) >= 2);
    assert_eq!(solutions(&format!("{SUDOKU}{rule}")), wanted);
    assert!((1..288).contains(&wanted.len()));
}

#[test]
fn such_a_rule_can_be_one_of_several_alternatives() {
    let rules = "[{ type = 'corner-ones', least = 2 }, { type = 'sum', over = 'r1c1 r1c2', total = 7 }]";
    let found = solutions(&format!("{SUDOKU}rules = [{{ type = 'any-of', rules = {rules} }}]"));
    assert_eq!(found, sudoku_where(|line| corner_ones(line) >= 2 || ["34", "43"].contains(&&line[..2])));
}

#[test]
fn a_sudoku_rule_can_require_a_connected_area() {
    let grid = Grid::new(4, 4).unwrap();
    let lows_join = |line: &str| {
        let is_low = |cell: Cell| line.as_bytes()[cell.index()] <= b'2';
        grid.reach(grid.cells().find(|&cell| is_low(cell)).unwrap(), is_low).len() == 8
    };
    let latin = "kind = 'sudoku'\nsize = 4\nboxes = 'none'\n";
    let wanted: Vec<String> = solutions(latin).into_iter().filter(|line| lows_join(line)).collect();
    assert_eq!(solutions(&format!("{latin}rules = [{{ type = 'lows-join' }}]")), wanted);
}

#[test]
fn a_check_names_the_rule_that_is_broken() {
    let outcome = run(
        &format!("{SUDOKU}grid = '2..3........3..2'\nrules = [{{ type = 'corner-ones', least = 1 }}]"),
        Task::Check,
    );
    assert_eq!(outcome.status(), Status::Invalid);
    assert!(outcome.to_text(false).contains("orners hold enough 1s"), "{outcome}");
}

/// A Latin square with the keys of KenKen and of Futoshiki, in which every cage is a sum.
struct Totals;

impl Genre for Totals {
    const NAME: &str = "totals";
    const ABOUT: &str = "Cages add up, and signs hold";
    const KEYS: &[Key] = &[Key::CAGES, Key::SIGNS, Key::GIVENS];

    fn rules(puzzle: &Puzzle) {
        let numbers = puzzle.numbers(1..=3);
        numbers.latin();
        numbers.give_clues();
        for cage in puzzle.clues_of("cages") {
            let (target, _) = cage.target().unwrap();
            let sum: Quantity<'_> = cage.cells().iter().map(|&cell| numbers.at(cell)).sum();
            puzzle.clue(cage, sum.is(target as usize));
        }
        for sign in puzzle.clues_of("signs") {
            puzzle.clue(sign, numbers.at(sign.cells()[0]).at_least(numbers.at(sign.cells()[1]) + 1));
        }
    }
}

#[test]
fn any_genre_can_have_cages_signs_and_givens() {
    let cages = "kind = 'totals'\ncages = \"aab\\nccb\\nddd\"\nclues = { a = '3+', b = '4+', c = '5+', d = '6+' }\n";
    assert_eq!(solutions(cages), ["123231312", "213321132"]);
    assert_eq!(solutions(&format!("{cages}signs = ['r1c2 < r1c1']")), ["213321132"]);
    assert_eq!(solutions(&format!("{cages}grid = \"1..\\n...\\n...\"")), ["123231312"]);
}

#[test]
fn a_product_may_be_too_large_for_32_bits() {
    let rows: Vec<String> = ('a'..='m').map(|cage| cage.to_string().repeat(13)).collect();
    let clues: Vec<String> = ('a'..='m').map(|cage| format!("{cage} = '6227020800x'")).collect();
    let text = format!("kind = 'kenken'\ncages = '''\n{}'''\nclues = {{ {} }}", rows.join("\n"), clues.join(", "));
    assert_eq!(run(&text, Task::First).status(), Status::Solved);
    assert_eq!(run(&text.replace("m = '6227020800x'", "m = '17x'"), Task::First).status(), Status::None);
}

/// A kind whose keys serde cannot list, since some are flattened.
#[derive(Serialize, Deserialize)]
struct Flattened {
    #[serde(flatten)]
    extent: Extent,
}

#[derive(Serialize, Deserialize)]
struct Extent {
    width: usize,
}

impl Kind for Flattened {
    const NAME: &str = "flattened";
    const ABOUT: &str = "A row of different numbers";

    fn board(&self, context: &Context) -> Result<Board, Error> {
        let puzzle = Puzzle::new(Grid::new(1, self.extent.width)?, context)?;
        puzzle.numbers(1..=self.extent.width).latin();
        puzzle.board()
    }
}

#[test]
fn a_kind_with_flattened_keys_holds_a_players_moves_too() {
    let text = "kind = 'flattened'\nwidth = 3\nentries = '11?'";
    assert_eq!(run(text, Task::Check).status(), Status::Invalid);
    let saved = Definition::parse(text, &context()).unwrap().export("json", &context()).unwrap();
    assert_eq!(saved, r#"{"version":1,"kind":"flattened","width":3,"entries":"11?"}"#);
}
