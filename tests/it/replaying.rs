//! What `spare` and `contradiction` list holds when a setter edits the definition to match.

use gridwright::definition::{Definition, Layout, Status, Task};
use gridwright::engine::Limits;
use serde_json::{Map, Value, json};

use crate::checking::{CONTEXT, SAMPLES, list, texts};

/// A puzzle whose clues are all in the cells of its `grid`.
#[derive(Clone)]
struct Drawn {
    keys: Map<String, Value>,
    width: usize,
    tokens: Vec<String>,
}

impl Drawn {
    fn of(keys: &Map<String, Value>) -> Option<Self> {
        let layout = Layout::parse("grid", keys.get("grid")?.as_str()?).ok()?;
        let tokens: Vec<String> = layout.grid().cells().map(|cell| layout.token(cell).to_owned()).collect();
        let drawn = Self { keys: keys.clone(), width: layout.grid().width(), tokens };
        let board = Definition::parse(&drawn.text(), &CONTEXT).ok()?.board(&CONTEXT).ok()?;
        let has_other_clues = ["top", "left", "bottom", "same", "holes", "grey", "arrows", "signs", "cages"]
            .iter()
            .any(|key| keys.contains_key(*key));
        let is_genre = board.grid() == Some(layout.grid()) && drawn.run(Task::First)?.get("answer").is_some();
        (is_genre && !has_other_clues).then_some(drawn)
    }

    fn text(&self) -> String {
        let mut keys = self.keys.clone();
        keys["grid"] = Vec::from_iter(self.tokens.chunks(self.width).map(|row| row.join(" "))).join("\n").into();
        Value::Object(keys).to_string()
    }

    /// `None` if the genre refuses the puzzle.
    fn run(&self, task: Task) -> Option<Value> {
        // With its clues erased a board may be too hard to refute, and is then not taken to be.
        let limits = if task == Task::First { Limits::new().guesses(20_000) } else { Limits::new() };
        let context = &CONTEXT.clone().with_limits(limits);
        Some(json!(Definition::parse(&self.text(), context).ok()?.run(task, context).ok()?))
    }

    fn is(&self, status: Status) -> bool {
        self.run(Task::First).is_some_and(|outcome| outcome["status"] == status.as_str())
    }

    fn with(&self, index: usize, token: &str) -> Self {
        let mut drawn = self.clone();
        token.clone_into(&mut drawn.tokens[index]);
        drawn
    }

    fn without_numbers(&self) -> Self {
        let plain = if self.keys["kind"] == "shakashaka" { "#" } else { "." };
        let numbers = self.clues().into_iter().filter(|&index| self.tokens[index] != "#");
        numbers.fold(self.clone(), |left, index| left.with(index, plain))
    }

    fn clues(&self) -> Vec<usize> {
        (0..self.tokens.len()).filter(|&index| self.tokens[index] != ".").collect()
    }

    /// The place of "the 3 at r1c2" or "r1c2=3", and how it says that the clue is written.
    fn find(&self, name: &str) -> (usize, String) {
        let (what, cell) = match name.strip_prefix("the ") {
            Some(clue) => clue.rsplit_once(" at r").unwrap(),
            None => name[1..].split_once('=').map(|(cell, value)| (value, cell)).unwrap(),
        };
        let (row, column) = cell.split_once('c').unwrap();
        let index = (row.parse::<usize>().unwrap() - 1) * self.width + column.parse::<usize>().unwrap() - 1;
        let token = match what {
            "block" => "#",
            "?" => "?",
            _ => &self.tokens[index],
        };
        (index, token.to_owned())
    }

    /// The same puzzle with one slip of the setter's: a number one higher, or a clue one cell along.
    fn broken(&self) -> Option<Self> {
        let raised = self.clues().into_iter().filter_map(|index| {
            let token = &self.tokens[index];
            let digit = token.chars().find(|c| ('0'..='8').contains(c))?;
            Some(self.with(index, &token.replacen(digit, &char::from(digit as u8 + 1).to_string(), 1)))
        });
        let movable = self.clues().into_iter().filter(|index| self.tokens.get(index + 1).is_some_and(|it| it == "."));
        let moved = movable.map(|index| self.with(index, ".").with(index + 1, &self.tokens[index]));
        raised.chain(moved).find(|drawn| drawn.is(Status::None))
    }
}

fn genres() -> Vec<Drawn> {
    let examples = SAMPLES.iter().take(CONTEXT.registry().kinds().count());
    let genres: Vec<Drawn> = examples.filter_map(|sample| Drawn::of(&sample.keys)).collect();
    assert!(genres.len() > 50, "{}", genres.len());
    genres
}

fn drawn(kind: &str, grid: &str) -> Drawn {
    let tokens = grid.chars().filter(|&c| c != '/').map(String::from).collect();
    let keys = json!({ "kind": kind, "grid": "" }).as_object().unwrap().clone();
    Drawn { keys, width: grid.find('/').unwrap_or(grid.len()), tokens }
}

#[test]
fn a_clue_is_spare_just_if_the_solution_stands_with_it_erased() {
    let mut totals = [0, 0];
    for puzzle in genres() {
        let (outcome, solved) = (puzzle.run(Task::Spare).unwrap(), puzzle.run(Task::Solve));
        let stands = |index, token| puzzle.with(index, token).run(Task::Solve) == solved;
        let spare: Vec<usize> = texts(&outcome["spare"]).iter().map(|name| puzzle.find(name).0).collect();
        assert_eq!(
            spare,
            Vec::from_iter(puzzle.clues().into_iter().filter(|&it| stands(it, "."))),
            "{}",
            puzzle.text()
        );
        for item in list(&outcome["blankable"]) {
            let (index, _) = puzzle.find(item["clue"].as_str().unwrap());
            assert!(stands(index, item["becomes"].as_str().unwrap()), "{item}: {}", puzzle.text());
            totals[1] += 1;
        }
        totals[0] += spare.len();
    }
    assert!(totals.iter().all(|&total| total > 0), "{totals:?}");
}

#[test]
fn a_number_that_keeps_a_mine_out_of_its_cell_is_not_spare() {
    let outcome = drawn("minesweeper", "1.1").run(Task::Spare).unwrap();
    assert_eq!(outcome["spare"], json!([]));
    assert_eq!(outcome["blankable"][0], json!({ "clue": "the 1 at r1c1", "becomes": "?" }));
}

#[test]
fn the_listed_clues_contradict_each_other_by_themselves() {
    let mut minimal = 0;
    for puzzle in genres().iter().filter_map(Drawn::broken) {
        let outcome = puzzle.run(Task::Contradiction).unwrap();
        let bare = puzzle.clues().into_iter().fold(puzzle.clone(), |left, index| left.with(index, "."));
        let listed: Vec<_> = texts(&outcome["contradiction"]).iter().map(|name| puzzle.find(name)).collect();
        let write_listed = |start: Drawn| listed.iter().fold(start, |left, (index, token)| left.with(*index, token));
        let (alone, shown) = (write_listed(bare.clone()), format!("{outcome}: {}", puzzle.text()));
        assert!(alone.is(Status::None), "{shown}");
        if outcome["unlisted"] == "?" {
            let unknown = puzzle.clues().into_iter().fold(puzzle.clone(), |left, index| left.with(index, "?"));
            assert!(write_listed(unknown).is(Status::None), "{shown}");
        } else if bare.is(Status::Solved) {
            for (index, _) in &listed {
                // A block stays if the blocks would have no solution without it, since that is another fault.
                let rest = alone.with(*index, ".");
                assert!(!rest.is(Status::None) || rest.without_numbers().is(Status::None), "{shown}");
            }
            minimal += 1;
        }
    }
    assert!(minimal > 30, "{minimal}");
}

#[test]
fn a_contradiction_lists_the_blocks_that_it_needs_and_no_others() {
    let listed = |kind, grid| drawn(kind, grid).run(Task::Contradiction).unwrap()["contradiction"].clone();
    assert_eq!(listed("light-up", "2#../..../...#"), json!(["the 2 at r1c1", "the block at r1c2"]));
    assert_eq!(listed("minesweeper", "3?../..../...1"), json!(["the 3 at r1c1", "the ? at r1c2"]));
    assert_eq!(listed("simple-loop", "..../.#../..../...."), json!(["the block at r2c2"]));
}

#[test]
fn clues_beside_the_board_are_erased_too_and_a_players_moves_do_not_count() {
    let run =
        |keys: Value, task| json!(Definition::parse(&keys.to_string(), &CONTEXT).unwrap().run(task, &CONTEXT).unwrap());
    let tents = |left| json!({ "kind": "tents", "grid": "T.", "top": [0, 1], "left": [left], "entries": "T*" });
    assert_eq!(list(&run(tents(1), Task::Spare)["spare"]).len(), 3);
    assert_eq!(run(tents(2), Task::Contradiction)["contradiction"], json!(["the 2 at the left of row 1"]));
    let played = json!({ "kind": "kurodoko", "grid": "2.\n.2", "entries": "2.\n#2" });
    let mut unplayed = played.clone();
    unplayed["entries"] = Value::Null;
    assert_eq!(run(played, Task::Spare), run(unplayed, Task::Spare));
}
