//! Compares a genre's solutions with those of its plain rules, and puts the same boards through its other uses.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::LazyLock;
use std::time::Duration;

use gridwright::definition::{Context, Definition, Detail, Outcome, Registry, Status, Task};
use gridwright::engine::Limits;
use serde_json::Value;

use crate::board::*;
use crate::plain::*;

/// For each size: how many boards with solutions and without are compared, and how many may be drawn to find them.
const SOLVABLE: usize = 6;
const UNSOLVABLE: usize = 3;
const TRIES: usize = 300;
/// A board with more solutions is passed over.
const MOST_SOLUTIONS: usize = 250;

pub static STANDARD: LazyLock<Context> = LazyLock::new(|| Context::default().with_detail(Detail::Data));
pub static OUTSIDE: LazyLock<Context> = LazyLock::new(|| Context::new(crate::outside::register(Registry::empty())));

/// The genres that `files/` restates.
pub static RESTATED: LazyLock<Context> = LazyLock::new(|| {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/genres/files")).unwrap();
    let contents = files.map(|file| std::fs::read(file.unwrap().path()).unwrap());
    let registry = contents.fold(Registry::empty(), |registry, file| registry.with_genre_file(file).unwrap());
    Context::new(registry).with_detail(Detail::Data)
});

pub fn rounds() -> usize {
    std::env::var("GENRE_ROUNDS").map_or(1, |rounds| rounds.parse().expect("GENRE_ROUNDS is a number"))
}

/// The JSON `answer`.
pub type Layers = BTreeMap<String, Vec<String>>;

pub enum Answer {
    Shaded(Set),
    Stars(Set),
    Lines(Lines),
    /// The lines, and those of them that are double.
    Bridges(Lines, Lines),
    ShadedAndLines(Set, Lines),
    Regions(Vec<Set>),
    Numbers(Filling),
    /// Without the top row and the left column.
    InnerNumbers(Filling),
    Symbols(Filling, &'static [&'static str]),
    ShadedAndSymbols(Set, Filling, &'static [&'static str]),
    RegionsAndSymbols(Vec<Set>, Filling, &'static [&'static str]),
}

impl Answer {
    fn layers(&self, board: &Board) -> Layers {
        let shaded = |cells: &Set| ("shaded".to_owned(), cells.into_iter().map(name).collect());
        let steps = |key: &str, lines: &[Lines]| {
            let mut steps = Vec::from_iter(lines.iter().flat_map(|lines| lines.steps()));
            steps.sort();
            (key.to_owned(), steps.into_iter().map(step_name).collect())
        };
        let values = |size, word: &dyn Fn(Spot) -> String| ("values".to_owned(), rows(size, word));
        let number = |number: usize| if number == 0 { ".".to_owned() } else { number.to_string() };
        let symbols = |filling: &Filling, words: &[&str]| values(board.size, &|at| words[filling.at(at)].to_owned());
        let walls = |regions: &[Set]| {
            let are_parted = |a, b| regions.iter().any(|region| region.has(a) != region.has(b));
            steps("walls", &[Lines::between(board.open(), are_parted)])
        };
        match self {
            Self::Shaded(black) => [shaded(black)].into(),
            Self::Stars(stars) => [symbols(&Filling::EMPTY.with(*stars, 1), &[".", "*"])].into(),
            Self::Lines(lines) => [steps("lines", &[*lines])].into(),
            Self::Bridges(lines, doubles) => [steps("lines", &[*lines, *doubles])].into(),
            Self::ShadedAndLines(black, lines) => [shaded(black), steps("lines", &[*lines])].into(),
            Self::Regions(regions) => [walls(regions)].into(),
            Self::RegionsAndSymbols(regions, filling, words) => [walls(regions), symbols(filling, words)].into(),
            Self::Numbers(filling) => [values(board.size, &|at| number(filling.at(at)))].into(),
            Self::InnerNumbers(filling) => {
                [values(step(board.size, (-1, -1)), &|at| number(filling.at(step(at, (1, 1)))))].into()
            }
            Self::Symbols(filling, words) => [symbols(filling, words)].into(),
            Self::ShadedAndSymbols(black, filling, words) => [shaded(black), symbols(filling, words)].into(),
        }
    }
}

pub fn read(text: &str) -> Definition {
    Definition::read(text, &STANDARD).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

pub fn run(text: &str, task: Task) -> Outcome {
    read(text).run(task, &STANDARD).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn written(definition: &Definition, format: &str) -> String {
    let failed = |error| panic!("{error}\n{}", definition.export("toml", &STANDARD).unwrap());
    definition.export(format, &STANDARD).unwrap_or_else(failed)
}

/// The answer of each solution, sorted.
pub fn answers(definition: &Definition) -> Vec<Layers> {
    let failed = |error| panic!("{error}\n{}", written(definition, "toml"));
    let solutions = definition.solutions(&STANDARD).unwrap_or_else(failed).filter(|it| it.status() != Status::None);
    let mut answers: Vec<Layers> = solutions.take(4 * MOST_SOLUTIONS).map(|it| it.field("answer").unwrap()).collect();
    answers.sort();
    answers
}

/// Draws some clues. It returns the board so that a chain of calls can be the whole of it.
pub type Draw = fn(&mut Board) -> &mut Board;

/// Checks a genre on boards of each size, against a function that lists all their answers.
pub fn agrees(kind: &str, sizes: &[Size], draw: Draw, solve: &dyn Fn(&Board) -> Vec<Answer>) {
    let (mut solvable, rounds) = (0, rounds());
    for &size in sizes {
        let mut wanted = [SOLVABLE * rounds, UNSOLVABLE * rounds];
        for attempt in 0..TRIES * rounds {
            let mut board = Board::new(size, &format!("{kind} {size:?} {attempt}"));
            let found = solve(draw(&mut board));
            let wanted_alike = &mut wanted[usize::from(found.is_empty())];
            if *wanted_alike > 0 && found.len() <= MOST_SOLUTIONS {
                let definition = read(&board.keys(kind).to_string());
                // A given that no cell could hold is refused, where other clues would leave no solution.
                if found.is_empty() && definition.board(&STANDARD).is_err_and(|it| it.message().contains("can hold")) {
                    continue;
                }
                *wanted_alike -= 1;
                let mut expected = Vec::from_iter(found.iter().map(|answer| answer.layers(&board)));
                expected.sort();
                compare(&definition, &expected);
                // A file leaves out the flags for variants.
                if let Ok(restated) = Definition::parse(&written(&definition, "json"), &RESTATED) {
                    compare(&restated, &expected);
                }
                survives_writing(&definition, &expected);
                if let Some(answer) = expected.last() {
                    is_complete(&board, kind, answer);
                    solvable += 1;
                }
                if !found.is_empty() && wanted_alike.is_multiple_of(SOLVABLE) {
                    if OUTSIDE.registry().example(kind).is_some() {
                        solves_alike_outside(&definition);
                    }
                    link_to(&definition).inspect(|link| survives_damage(link, 2));
                    survives_damage(&written(&definition, "toml"), 2);
                }
            }
            if wanted[0] == 0 {
                break;
            }
        }
        assert!(wanted[0] < SOLVABLE * rounds, "no {kind} board of {size:?} has a solution");
    }
    assert!(solvable >= SOLVABLE, "only {solvable} {kind} boards have solutions");
}

fn compare(definition: &Definition, expected: &[Layers]) {
    let found = answers(definition);
    assert!(
        found == expected,
        "{}the model has {} solutions and the rules {}\nonly the model: {:?}\nonly the rules: {:?}",
        written(definition, "toml"),
        found.len(),
        expected.len(),
        found.iter().find(|it| !expected.contains(it)),
        expected.iter().find(|it| !found.contains(it)),
    );
}

/// `None` for a genre that has no links.
fn link_to(definition: &Definition) -> Option<String> {
    let has_none = |error: gridwright::Error| error.message().contains("can be written as toml or json,");
    (!definition.export("puzzlink", &STANDARD).is_err_and(has_none)).then(|| written(definition, "puzzlink"))
}

fn survives_writing(definition: &Definition, expected: &[Layers]) {
    let toml = written(definition, "toml");
    assert_eq!(written(&read(&toml), "json"), written(definition, "json"));
    let Some(link) = link_to(definition) else { return };
    let linked = read(&link);
    assert_eq!((linked.kind(), linked.warnings()), (definition.kind(), &[][..]), "{link}\n{toml}");
    // An optional part with nothing in it is not written again.
    assert!(link.starts_with(&written(&linked, "puzzlink")), "{link}\n{toml}");
    if expected.len() <= 20 {
        assert_eq!(answers(&linked), expected, "{link}\n{toml}");
    } else {
        assert_eq!(run(&link, Task::Count).count(), Some(expected.len() as u128), "{link}\n{toml}");
    }
}

/// A player who has written in an answer is told so.
fn is_complete(board: &Board, kind: &str, answer: &Layers) {
    let mut keys = board.keys(kind);
    if let Some(steps) = answer.get("lines").or(answer.get("walls")) {
        keys["drawn"] = steps.clone().into();
    }
    if answer.contains_key("shaded") || answer.contains_key("values") {
        let value = |(row, column): Spot| {
            let values = answer.get("values")?;
            let margin = board.size.0 as usize - values.len();
            values[(row as usize).checked_sub(margin)?].split(' ').nth((column as usize).checked_sub(margin)?)
        };
        let is_shaded = |at| answer.get("shaded").is_some_and(|shaded| shaded.contains(&name(at)));
        let word = |at| if is_shaded(at) { "#" } else { value(at).unwrap_or(".") }.to_owned();
        keys["entries"] = Value::from(rows(board.size, &word).join("\n"));
    }
    assert_eq!(run(&keys.to_string(), Task::Check).status(), Status::Complete, "{keys}");
}

pub fn solves_alike_outside(definition: &Definition) {
    let toml = written(definition, "toml");
    let outcome = |context| Definition::parse(&toml, context).unwrap().run(Task::Solve, &OUTSIDE).unwrap().to_string();
    assert_eq!(outcome(&OUTSIDE), outcome(&STANDARD), "{toml}");
}

/// Damages a link or a definition so many times. Each must give a result or an error, whatever is asked of it.
pub fn survives_damage(text: &str, times: usize) {
    use Task::*;
    let context = STANDARD.clone().with_detail(Detail::Full);
    let context = context.with_limits(Limits::new().timeout(Duration::from_millis(10)).solutions(50));
    let mut dice = Dice::new(text);
    for _ in 0..times {
        let damaged = damage(text, &mut dice);
        let errors = catch_unwind(AssertUnwindSafe(|| match Definition::read(&damaged, &context) {
            Err(error) => vec![error],
            Ok(it) => {
                let tasks = [Solve, First, Check, Count, Candidates, Spare, Contradiction, Hint, Explain, Rate];
                let results = tasks.map(|task| it.run(task, &context).map(|outcome| outcome.to_string()));
                let others = [it.export("puzzlink", &context), it.picture(&context).map(|it| it.to_text(false))];
                results.into_iter().chain(others).filter_map(Result::err).collect()
            }
        }));
        let errors = errors.unwrap_or_else(|_| panic!("a panic on\n{damaged}"));
        assert!(errors.iter().all(|error| !error.message().is_empty()), "an error with no words for\n{damaged}");
    }
}

/// Changes what follows the genre's name. Most changes keep the length, or few would get past the reader.
fn damage(text: &str, dice: &mut Dice) -> String {
    const WORDS: &str = "0 0 1 1 2 3 4 5 7 9 a f g k z . . ? # - + / o x @ * | \\ S é 64 127 999999 -ff +fff $fffff";
    let is_link = text.starts_with("https:");
    let start = text.find(if is_link { "?" } else { "kind" }).unwrap();
    let (head, tail) = text.split_at(start + text[start..].find(['/', '\n']).unwrap() + 1);
    let mut parts = Vec::from_iter(tail.chars().map(String::from));
    for _ in 0..dice.between(1, 2) {
        let is_clue = |part: &str| part.contains(|it: char| it.is_ascii_digit() || ".?#".contains(it));
        let anywhere = is_link || dice.one_in(5);
        let Some(at) = dice.pick((0..parts.len()).filter(|&at| anywhere || is_clue(&parts[at]))) else { break };
        match dice.below(10) {
            0 => parts.truncate(at),
            1 => _ = parts.remove(at),
            2 => parts.insert(at, dice.word(WORDS)),
            _ => parts[at] = dice.word(WORDS),
        }
    }
    head.to_owned() + &parts.concat()
}
