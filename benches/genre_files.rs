//! The genres of `tests/genres/files` beside the same ones in Rust: the time to read a puzzle and prove its solution.
//!
//! `PUZZLES` may name a file of puzzles, one a line, as links or in JSON. Without it the generators make some.

use std::time::{Duration, Instant};

use gridwright::definition::{Context, Definition, Detail, Registry, Task};

/// Each puzzle is timed so often in each way, by turns, and its best time counts.
const ROUNDS: usize = 5;
const MADE: u64 = 20;

fn restated() -> Registry {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/genres/files")).unwrap();
    let mut paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let texts = paths.iter().map(|path| std::fs::read_to_string(path).unwrap());
    texts.fold(Registry::empty(), |registry, text| registry.with_genre_file(&text).unwrap())
}

fn puzzles(kind: &str, context: &Context) -> Vec<Definition> {
    if let Ok(path) = std::env::var("PUZZLES") {
        let lines = std::fs::read_to_string(path).unwrap();
        let read = lines.lines().filter_map(|line| Definition::read(line, context).ok());
        return read.filter(|puzzle| puzzle.kind() == kind).collect();
    }
    let Some((_, recipe)) = context.registry().recipes().find(|(name, _)| *name == kind) else {
        return vec![Definition::parse(context.registry().example(kind).unwrap(), context).unwrap()];
    };
    let maker = recipe.maker(context).unwrap();
    (0..MADE).map(|seed| maker.make(seed, context).unwrap().definition().clone()).collect()
}

/// `None` if the puzzle is of a variant that the file leaves out.
fn best_times(json: &str, contexts: &[Context; 2]) -> Option<[Duration; 2]> {
    let mut best = [Duration::MAX; 2];
    for _ in 0..ROUNDS {
        let mut statuses = Vec::new();
        for (context, best) in contexts.iter().zip(&mut best) {
            let start = Instant::now();
            statuses.push(Definition::parse(json, context).ok()?.run(Task::Solve, context).unwrap().status());
            *best = start.elapsed().min(*best);
        }
        assert_eq!(statuses[0], statuses[1], "{json}");
    }
    Some(best)
}

fn main() {
    let contexts = [Registry::standard(), restated()].map(|registry| Context::new(registry).with_detail(Detail::Line));
    let wanted = std::env::args().nth(1).filter(|name| !name.starts_with('-'));
    println!("genre        puzzles  Rust, ms  file/Rust: mean   total");
    for (kind, _) in contexts[1].registry().kinds().filter(|(kind, _)| wanted.as_ref().is_none_or(|it| it == kind)) {
        let texts = puzzles(kind, &contexts[0]).into_iter().map(|it| it.export("json", &contexts[0]).unwrap());
        let times: Vec<[Duration; 2]> = texts.filter_map(|json| best_times(&json, &contexts)).collect();
        let [rust, file] = [0, 1].map(|way| times.iter().map(|pair| pair[way].as_secs_f64()).sum::<f64>());
        let logs: f64 = times.iter().map(|[rust, file]| file.div_duration_f64(*rust).ln()).sum();
        let mean = (logs / times.len() as f64).exp();
        println!("{kind:12} {:7} {:9.1} {mean:16.2} {:7.2}", times.len(), rust * 1e3, file / rust);
    }
}
