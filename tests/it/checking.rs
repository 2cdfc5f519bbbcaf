//! `check` over the whole registry: a right answer is complete however it is written, and any one slip is invalid.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use gridwright::definition::{Context, Definition, Detail, Outcome, Status, Task};
use serde_json::{Map, Value, json};

use crate::support::{files_under, root};

pub static CONTEXT: LazyLock<Context> = LazyLock::new(|| Context::default().with_detail(Detail::Data));
pub static FINISHED: LazyLock<Context> = LazyLock::new(|| CONTEXT.clone().with_option("finished", "true"));

/// What the examples lack: a region too large for a symbol, gaps, and unknowns off the grid.
const MORE_PUZZLES: [&str; 4] = [
    "kind = 'fillomino'\ngrid = \"1...\\n....\\n....\"",
    "kind = 'polyominoes'\nboard = \"###\\n##.\"\ngaps = true\npieces = [{ name = 'Ell', shape = \"##\\n#.\" }]",
    "kind = 'sudoku'\nsize = 4\nregions = 'chaos'\ngrid = \"1234\\n....\\n....\\n....\"",
    "kind = 'sudoku'\nsize = 4\nextra = { key = 1 }\nrules = [{ type = 'same-values', over = ['key', 'r1c1'] }]",
];

/// What `check` says of a puzzle that is given the key `answer`.
pub fn status_of_answer(puzzle: &Definition, answer: &Value, context: &Context) -> Status {
    let mut keys: Value = serde_json::from_str(&puzzle.export("json", context).unwrap()).unwrap();
    keys["answer"] = answer.clone();
    Definition::parse(&keys.to_string(), context).unwrap().run(Task::Check, context).unwrap().status()
}

pub struct Sample {
    pub keys: Map<String, Value>,
    /// The record that `solve` writes.
    pub solved: Value,
    pub line: String,
}

/// Each kind's example, each `grid` puzzle that comes with the project, and a few more.
pub static SAMPLES: LazyLock<Vec<Sample>> = LazyLock::new(|| {
    let registry = CONTEXT.registry();
    let examples = registry.kinds().map(|(kind, _)| registry.example(kind).unwrap().to_owned());
    let grids = files_under("puzzles/grid").into_iter().filter(|path| !path.ends_with("samurai.toml"));
    let grids = grids.map(|path| std::fs::read_to_string(root().join(path)).unwrap());
    examples.chain(grids).chain(MORE_PUZZLES.map(str::to_owned)).map(|text| Sample::of(&text)).collect()
});

impl Sample {
    fn of(text: &str) -> Self {
        let definition = Definition::parse(text, &CONTEXT).unwrap();
        let solved = definition.run(Task::First, &CONTEXT).unwrap();
        assert_eq!(solved.status(), Status::Solved, "{text}");
        let keys = serde_json::from_str(&definition.export("json", &CONTEXT).unwrap()).unwrap();
        Self { keys, solved: json!(solved), line: solved.to_line() }
    }

    pub fn kind(&self) -> &str {
        self.keys["kind"].as_str().unwrap()
    }

    pub fn with(&self, more: &Value) -> Definition {
        let mut keys = self.keys.clone();
        keys.extend(more.as_object().unwrap().clone());
        Definition::parse(&Value::Object(keys).to_string(), &CONTEXT).unwrap()
    }

    /// The field of the record that holds the whole solution.
    fn answer(&self) -> &Value {
        let fields = ["answer", "found", "options", "pieces", "grid"];
        fields.iter().find_map(|field| self.solved.get(field)).unwrap()
    }

    /// Whether the `grid` is only a part of the solution, as it is in Yajilin.
    fn has_grid_and_lines(&self) -> bool {
        self.solved.get("grid").is_some() && (self.solved["answer"].get("lines").is_some() || self.kind() == "pips")
    }

    /// The keys of a player who has written in an answer. They mark no line as left out.
    fn moves(&self, answer: &Value) -> Value {
        if let Some(layers) = answer.as_object() {
            let mut moves = json!({});
            if let Some(steps) = layers.get("lines").or(layers.get("walls")) {
                moves["drawn"] = steps.clone();
            }
            if layers.contains_key("shaded") || layers.contains_key("values") {
                moves["entries"] = drawing(&self.grid_of(answer)).into();
            }
            return moves;
        } else if answer[0].is_array() {
            return json!({ "entries": drawing(answer) });
        }
        let chosen = |item: &Value| match item.get("path").or(item.get("cells")) {
            Some(cells) => texts(cells).join(" "),
            None => format!("option {item}"),
        };
        json!({ "chosen": Vec::from_iter(list(answer).iter().map(chosen)) })
    }

    fn grid_of(&self, layers: &Value) -> Value {
        let mut grid = self.solved["grid"].clone();
        let values: Vec<Vec<&str>> = texts(&layers["values"]).iter().map(|row| row.split(' ').collect()).collect();
        let margin = if values.is_empty() { 0 } else { list(&grid).len() - values.len() };
        for (row, column) in self.positions() {
            let value = || values.get(row.checked_sub(margin)?)?.get(column.checked_sub(margin)?).copied();
            let is_shaded = texts(&layers["shaded"]).contains(&&*name(row, column));
            grid[row][column] = if is_shaded { "#" } else { value().unwrap_or(".") }.into();
        }
        grid
    }

    fn positions(&self) -> Vec<(usize, usize)> {
        let rows = list(&self.solved["grid"]).iter().enumerate();
        rows.flat_map(|(row, cells)| (0..list(cells).len()).map(move |column| (row, column))).collect()
    }

    /// Every answer that differs from the solution in one place, with the name of that place if it is one square or step.
    fn slips(&self) -> Vec<(Option<String>, Value)> {
        let answer = self.answer();
        let places = json!(self.with(&json!({})).play(&CONTEXT).unwrap());
        let symbols: Vec<&str> = list(&places["symbols"]).iter().map(|it| it["text"].as_str().unwrap()).collect();
        let other = |symbol: &str| symbols.iter().cycle().skip_while(|&&it| it != symbol).take(symbols.len()).nth(1);
        let other = |symbol: &str| if symbols.contains(&symbol) { *other(symbol).unwrap() } else { symbols[1] };
        let open = list(&places["squares"]).iter().filter(|square| square["open"] == true);
        let open: BTreeSet<&str> = open.map(|square| square["name"].as_str().unwrap()).collect();
        let open = self.positions().into_iter().filter(|&(row, column)| open.contains(&*name(row, column)));
        let mut slips = Vec::new();
        for (row, column) in open {
            let (place, mut slip) = (name(row, column), answer.clone());
            if answer.get("shaded").is_some() {
                toggle(&mut slip["shaded"], &place);
            } else if let Some(rows) = answer.get("values") {
                let margin = list(&self.solved["grid"]).len() - list(rows).len();
                let mut words: Vec<&str> = texts(rows)[row - margin].split(' ').collect();
                words[column - margin] = other(words[column - margin]);
                slip["values"][row - margin] = words.join(" ").into();
            } else {
                slip[row][column] = other(answer[row][column].as_str().unwrap()).into();
            }
            slips.push((Some(place), slip));
        }
        for key in ["lines", "walls"].into_iter().filter(|key| answer.get(key).is_some()) {
            for strand in list(&places["strands"]) {
                let (place, mut slip) = (strand["name"].as_str().unwrap(), answer.clone());
                steps(place).iter().for_each(|step| toggle(&mut slip[key], step));
                slips.push((Some(place.to_owned()), slip));
            }
        }
        if answer.is_array() && !answer[0].is_array() {
            for index in 0..list(answer).len() {
                let mut rest = list(answer).to_vec();
                rest.remove(index);
                slips.push((None, rest.into()));
            }
        }
        slips
    }
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn texts(value: &Value) -> Vec<&str> {
    list(value).iter().filter_map(Value::as_str).collect()
}

fn name(row: usize, column: usize) -> String {
    format!("r{}c{}", row + 1, column + 1)
}

/// The single steps of a line.
fn steps(line: &str) -> Vec<String> {
    let numbers: Vec<usize> = line.split(['r', 'c', '-']).filter_map(|it| it.parse().ok()).collect();
    let [top, left, bottom, right] = numbers[..] else { panic!("{line}") };
    let down = (top..bottom).map(|row| format!("r{row}c{left}-r{}c{left}", row + 1));
    down.chain((left..right).map(|column| format!("r{top}c{column}-r{top}c{}", column + 1))).collect()
}

fn toggle(items: &mut Value, item: &str) {
    let items = items.as_array_mut().unwrap();
    match items.iter().position(|other| other == item) {
        Some(index) => _ = items.remove(index),
        None => items.push(item.into()),
    }
}

fn drawing(grid: &Value) -> String {
    let word = |symbol: &str| if symbol.is_empty() { ".".to_owned() } else { symbol.to_owned() };
    let row = |row| Vec::from_iter(texts(row).into_iter().map(word)).join(" ");
    Vec::from_iter(list(grid).iter().map(row)).join("\n")
}

fn check(definition: &Definition, context: &Context) -> Outcome {
    definition.run(Task::Check, context).unwrap_or_else(|error| panic!("{}: {error}", definition.kind()))
}

#[test]
fn a_solution_is_complete_in_every_spelling() {
    for sample in SAMPLES.iter() {
        let mut answers = vec![sample.answer().clone(), sample.solved.clone(), sample.line.clone().into()];
        let mut spellings = vec![sample.moves(sample.answer())];
        if let Some(grid) = sample.solved.get("grid").filter(|_| !sample.has_grid_and_lines()) {
            answers.extend([grid.clone(), drawing(grid).into()]);
            spellings.push(json!({ "entries": drawing(grid) }));
        }
        spellings.extend(answers.into_iter().map(|answer| json!({ "answer": answer })));
        for keys in spellings {
            let definition = sample.with(&keys);
            let converted = Definition::parse(&definition.export("toml", &CONTEXT).unwrap(), &CONTEXT).unwrap();
            for outcome in [check(&definition, &FINISHED), check(&converted, &CONTEXT)] {
                assert_eq!(outcome.status(), Status::Complete, "{}: {keys}\n{outcome}", sample.kind());
            }
        }
    }
}

#[test]
fn a_puzzle_with_nothing_written_is_valid_and_not_finished() {
    for sample in SAMPLES.iter() {
        let definition = sample.with(&json!({}));
        assert_eq!(check(&definition, &CONTEXT).status(), Status::Valid, "{}", sample.kind());
        assert_eq!(check(&definition, &FINISHED).status(), Status::Invalid, "{}", sample.kind());
    }
}

#[test]
fn one_slip_is_invalid_and_its_clashes_name_it_among_few_others() {
    for sample in SAMPLES.iter() {
        let slips = sample.slips();
        assert!(!slips.is_empty(), "{}", sample.kind());
        for (place, slip) in &slips {
            let outcome = check(&sample.with(&json!({ "answer": slip })), &CONTEXT);
            let shown = format!("{}, at {place:?}: {slip}\n{outcome}", sample.kind());
            assert_eq!(outcome.status(), Status::Invalid, "{shown}");
            // A player need not draw Pipelink's given lines again.
            if !outcome.message().unwrap().contains("the cell's candidates") {
                assert_eq!(check(&sample.with(&sample.moves(slip)), &FINISHED).status(), Status::Invalid, "{shown}");
            }
            let Some(place) = place else { continue };
            let clashes = json!(outcome)["clashes"].clone();
            let named: BTreeSet<&str> = list(&clashes).iter().flat_map(|clash| texts(&clash["cells"])).collect();
            // A region too large for a symbol is named by its first square.
            assert!(named.contains(place.as_str()) || clashes[0]["rule"] == "the size of a region", "{shown}");
            let largest = list(&clashes).iter().map(|clash| list(&clash["cells"]).len()).max();
            assert!(largest <= Some((slips.len() / 3).max(15)), "{shown}");
        }
    }
}

#[test]
fn an_answer_that_makes_no_sense_is_invalid() {
    let answers = [
        json!({}),
        json!([]),
        json!(""),
        json!("nonsense"),
        json!(true),
        json!(-1.5),
        json!([[]]),
        json!([["1"], "2"]),
        json!([{ "word": 3 }]),
        json!({ "shade": ["r1c1"] }),
        json!({ "shaded": ["r99c99"], "lines": ["r1c1"], "values": [null] }),
        json!({ "status": "timeout" }),
    ];
    for sample in SAMPLES.iter() {
        for answer in &answers {
            let outcome = check(&sample.with(&json!({ "answer": answer })), &CONTEXT);
            assert_eq!(outcome.status(), Status::Invalid, "{}: {answer}", sample.kind());
            assert!(outcome.message().is_some(), "{}: {answer}", sample.kind());
        }
    }
}

#[test]
fn other_tasks_pass_over_an_answer_and_a_game_is_judged_without_it() {
    for sample in SAMPLES.iter() {
        let wrong = sample.with(&json!({ "answer": "nonsense" }));
        assert_eq!(json!(wrong.run(Task::First, &CONTEXT).unwrap()), sample.solved, "{}", sample.kind());
        let play = sample.with(&json!({ "answer": sample.answer() })).play(&CONTEXT).unwrap();
        assert!(!play.is_solved().unwrap(), "{}", sample.kind());
        assert_eq!(check(&play.definition().unwrap(), &CONTEXT).status(), Status::Valid, "{}", sample.kind());
    }
}

#[test]
fn a_long_list_of_chosen_options_is_checked() {
    let items = Vec::from_iter((0..20_000).map(|item| format!("i{item}")));
    let chosen = Vec::from_iter((1..=items.len()).map(|number| format!("option {number}")));
    let keys = json!({ "kind": "exact-cover", "items": items, "options": items, "chosen": chosen });
    let checked = Definition::parse(&keys.to_string(), &CONTEXT).unwrap().run(Task::Check, &CONTEXT).unwrap();
    assert_eq!(checked.status(), Status::Complete);
}
