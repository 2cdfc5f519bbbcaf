//! Benchmarks of each solver, on puzzles that are generated here or kept in `puzzles/`.
//!
//! `cargo bench` runs them all, and `cargo bench -- sudoku` one group.

use std::cell::LazyCell;
use std::env;
use std::fs::{self, File};
use std::hint::black_box;
use std::process::{Command, ExitCode, Stdio};
use std::time::Duration;

use criterion::{Criterion, Throughput};
use gridwright::definition::{Context, Definition, Detail, Engine, Registry, Status, Task};
use gridwright::sudoku::{Difficulty, Generator, Sudoku};
use gridwright::words::{Finder, Letters, Moves, WordList};
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

/// With this variable set, the program is the `gridwright` command.
const AS_COMMAND: &str = "GRIDWRIGHT_BENCH_COMMAND";

/// Letters in roughly their English proportions.
const LETTERS: &[u8] =
    b"eeeeeeeeeeeetttttttttaaaaaaaaoooooooiiiiiiinnnnnnnsssssshhhhhhrrrrrrddddllllcccuuummwwffggyyppbvk";

fn context() -> Context {
    Context::default().with_detail(Detail::Line)
}

fn generated(generator: &Generator, count: u64) -> Vec<Definition> {
    generator.puzzles(0..count, &context()).unwrap().map(|puzzle| Definition::new(puzzle.unwrap())).collect()
}

/// A search that ends in any other way would make the figure meaningless.
fn run_all(puzzles: &[Definition], task: Task, context: &Context) {
    for puzzle in puzzles {
        let status = puzzle.run(task, context).unwrap().status();
        assert!(matches!(status, Status::Unique | Status::Counted), "{puzzle:?}: {status}");
    }
}

fn time_task(
    criterion: &mut Criterion,
    (group, name): (&str, &str),
    puzzles: &[Definition],
    task: Task,
    context: &Context,
) {
    let mut group = criterion.benchmark_group(group);
    group.throughput(Throughput::Elements(puzzles.len() as u64)).bench_function(name, |bencher| {
        bencher.iter(|| run_all(puzzles, task, context));
    });
}

fn sudoku(criterion: &mut Criterion) {
    for (grade, difficulty) in [("easy", Difficulty::Easy), ("expert", Difficulty::Expert)] {
        let puzzles = generated(&Generator::new(9).difficulty(difficulty), 200);
        for (name, engine) in [("kernel", Engine::Auto), ("general", Engine::General)] {
            let name = format!("{grade}/{name}");
            time_task(criterion, ("sudoku", &name), &puzzles, Task::Solve, &context().with_engine(engine));
        }
    }
    let one: Sudoku = Generator::new(9).difficulty(Difficulty::Expert).puzzle(0).unwrap();
    criterion.benchmark_group("sudoku").bench_function("one call", |bencher| bencher.iter(|| one.solve().unwrap()));
    time_task(criterion, ("sudoku", "16x16"), &generated(&Generator::new(16), 3), Task::Solve, &context());
}

/// The bulk path belongs to the command, so this times the whole process.
fn sudoku_batch(criterion: &mut Criterion) {
    const DISTINCT: u64 = 2000;
    const COPIES: u64 = 25;
    let line = |puzzle: &Definition| puzzle.export("line", &context()).unwrap() + "\n";
    let lines: String = generated(&Generator::new(9), DISTINCT).iter().map(line).collect();
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, lines.repeat(COPIES as usize)).unwrap();
    let mut command = Command::new(env::current_exe().unwrap());
    command.env(AS_COMMAND, "1").args(["solve", "--format", "line", "--threads", "1"]).stdout(Stdio::null());
    let mut group = criterion.benchmark_group("sudoku");
    group.throughput(Throughput::Elements(DISTINCT * COPIES)).bench_function("batch", |bencher| {
        bencher.iter(|| assert!(command.stdin(File::open(&file).unwrap()).status().unwrap().success()));
    });
}

fn sudoku_generator(criterion: &mut Criterion) {
    const COUNT: u64 = 500;
    let generator = Generator::new(9).minimal(true);
    let mut group = criterion.benchmark_group("sudoku");
    group.throughput(Throughput::Elements(COUNT));
    group.bench_function("generate", |bencher| bencher.iter(|| generated(&generator, COUNT)));
}

fn variants(criterion: &mut Criterion) {
    for rule in ["diagonal", "anti-knight", "non-consecutive"] {
        let template = Definition::parse(&format!("kind = 'sudoku'\nrules = [{{ type = '{rule}' }}]"), &context());
        let generator = Generator::with_rules_of(template.unwrap().get::<Sudoku>().unwrap());
        time_task(criterion, ("variants", rule), &generated(&generator, 4), Task::Solve, &context());
    }
    // Long enough to be swept.
    let rules = "rules = [{ type = 'anti-knight' }, { type = 'anti-king' }, { type = 'non-consecutive' }]";
    let empty = Definition::parse(&format!("kind = 'sudoku'\n{rules}"), &context()).unwrap();
    time_task(criterion, ("variants", "count"), &[empty], Task::Count, &context());
}

/// Random words are shorter and shallower in the trie than a real list's, but need no download.
fn word_finding(criterion: &mut Criterion) {
    let mut random = Pcg32::seed_from_u64(1);
    let mut word = |length: usize| -> String {
        (0..length).map(|_| char::from(LETTERS[random.next_u32() as usize % LETTERS.len()])).collect()
    };
    let words: Vec<String> = (0..150_000).map(|index| word(4 + index % 6)).collect();
    let boards: Vec<Letters> = (0..200).map(|_| [4; 4].map(&mut word).join("\n").parse().unwrap()).collect();
    let finder = Finder::new(WordList::new(&words).unwrap()).moves(Moves::King);
    let mut group = criterion.benchmark_group("words");
    group.bench_function("compile", |bencher| bencher.iter(|| WordList::new(black_box(&words)).unwrap()));
    group.throughput(Throughput::Elements(boards.len() as u64));
    group.bench_function("score", |bencher| {
        bencher.iter(|| boards.iter().map(|board| finder.score(board)).sum::<u64>())
    });
    group.bench_function("paths", |bencher| {
        bencher.iter(|| boards.iter().map(|board| finder.find(board).len()).sum::<usize>());
    });
}

/// Langford pairs: the two copies of each number `n` stand `n + 1` places apart.
fn exact_cover(criterion: &mut Criterion) {
    const PAIRS: usize = 8;
    let items = (1..=PAIRS).map(|number| format!("n{number} ")).chain((0..2 * PAIRS).map(|place| format!("p{place} ")));
    let options = (1..=PAIRS).flat_map(|number| {
        (0..2 * PAIRS - number - 1).map(move |place| format!("\nn{number} p{place} p{}", place + number + 1))
    });
    let context = context().with_option("kind", "exact-cover");
    let puzzle = Definition::read(&items.chain(options).collect::<String>(), &context).unwrap();
    time_task(criterion, ("cover", "langford"), &[puzzle], Task::Count, &context);
}

fn polyominoes(criterion: &mut Criterion) {
    let puzzle = Definition::read(include_str!("../puzzles/polyominoes/pentominoes.toml"), &context()).unwrap();
    time_task(criterion, ("cover", "pentominoes"), &[puzzle], Task::Count, &context());
}

/// Every kind's example, from its keys to the proof that it has one solution.
fn examples(criterion: &mut Criterion) {
    let context = context();
    for (kind, _) in context.registry().kinds() {
        let puzzle = Definition::read(context.registry().example(kind).unwrap(), &context).unwrap();
        if puzzle.run(Task::Solve, &context).unwrap().status() == Status::Unique {
            time_task(criterion, ("examples", kind), &[puzzle], Task::Solve, &context);
        }
    }
}

/// Making an easy puzzle of each genre that has a generator, and solving medium ones.
fn genres(criterion: &mut Criterion) {
    let [easy, medium] = ["easy", "medium"].map(|difficulty| context().with_option("difficulty", difficulty));
    for (kind, recipe) in easy
        .registry()
        .recipes()
        .filter(|(kind, _)| !["sudoku", "word-search", "criss-cross", "codeword"].contains(kind))
    {
        let make = |seed, context| recipe.maker(context).unwrap().make(seed, context).unwrap().definition().clone();
        criterion.benchmark_group("generate").bench_function(kind, |bencher| {
            let maker = recipe.maker(&easy).unwrap();
            let mut seeds = (0..8).cycle();
            bencher.iter(|| maker.make(seeds.next().unwrap(), &easy).unwrap());
        });
        let puzzles = LazyCell::new(|| [1, 2].map(|seed| make(seed, &medium)));
        criterion.benchmark_group("genres").throughput(Throughput::Elements(2)).bench_function(kind, |bencher| {
            let puzzles = &*puzzles;
            bencher.iter(|| run_all(puzzles, Task::Solve, &medium));
        });
    }
}

/// Made-up words in which vowels and consonants mostly take turns, with scores from 1 to 5.
fn scored_words(count: usize) -> String {
    let mut random = Pcg32::seed_from_u64(1);
    let mut below = |bound: usize| random.next_u32() as usize % bound;
    let mut list = String::new();
    for _ in 0..count {
        let mut is_vowel = below(3) == 0;
        for _ in 0..3 + below(3) + below(3) + below(3) {
            let mut letters = std::iter::repeat_with(|| LETTERS[below(LETTERS.len())]);
            list.extend(letters.find(|letter| b"aeiou".contains(letter) == is_vowel).map(char::from));
            is_vowel ^= below(4) > 0;
        }
        list += &format!(";{}\n", 1 + below(5));
    }
    list
}

fn crosswords(criterion: &mut Criterion) {
    const NINE: &str =
        "...#.....\n...#.....\n.........\n##...#...\n....#....\n...#...##\n.........\n.....#...\n.....#...";
    let context = context().with_file("words", scored_words(30_000));
    let grid = |grid: &str| Definition::parse(&format!("kind = 'crossword'\ngrid = '''{grid}'''"), &context).unwrap();
    let nine = grid(NINE);
    criterion.bench_function("crosswords/fill", |bencher| {
        bencher.iter(|| assert_eq!(nine.run(Task::First, &context).unwrap().status(), Status::Solved));
    });
    time_task(criterion, ("crosswords", "count"), &[grid("tones\nare..\n.....\n.....\n.....")], Task::Count, &context);
    for (kind, words) in [("criss-cross", 20), ("codeword", 30_000)] {
        let context = context.clone().with_file("words", scored_words(words));
        let maker = context.registry().recipe(kind).unwrap().maker(&context).unwrap();
        criterion
            .bench_function(&format!("crosswords/{kind}"), |bencher| bencher.iter(|| maker.make(1, &context).unwrap()));
    }
}

fn main() -> ExitCode {
    if env::var_os(AS_COMMAND).is_some() {
        return gridwright::cli::run(Registry::standard());
    }
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(600))
        .nresamples(2000)
        .configure_from_args();
    for benchmarks in [
        sudoku,
        sudoku_batch,
        sudoku_generator,
        variants,
        word_finding,
        crosswords,
        exact_cover,
        polyominoes,
        examples,
        genres,
    ] {
        benchmarks(&mut criterion);
    }
    criterion.final_summary();
    ExitCode::SUCCESS
}
