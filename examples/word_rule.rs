//! A fourth rule for word search: a word may turn only so many corners.
//!
//! The rule is used twice, first from Rust and then as a `[[rules]]` table of a definition.

use gridwright::Error;
use gridwright::definition::{Context, Definition, Registry, Rule, Task};
use gridwright::engine::{Conflict, Constraint};
use gridwright::words::{Finder, PathView, Paths, WordList, WordRules};
use serde::Deserialize;

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct Turns {
    most: usize,
}

impl Constraint<Paths> for Turns {
    fn narrow(&self, view: &mut PathView<'_>) -> Result<(), Conflict> {
        // Cells are numbered row by row, so three lie in a line when the middle one is the mean of the others.
        let bends = view.path().windows(3).filter(|run| run[0].index() + run[2].index() != 2 * run[1].index());
        if let Some(heading) = view.last_step().filter(|_| bends.count() == self.most) {
            view.keep_steps(|step, _| step == heading);
        }
        Ok(())
    }
}

impl Rule for Turns {
    type Host = WordRules;
    const TYPE: &'static str = "turns";

    fn apply(&self, host: &mut WordRules) -> Result<(), Error> {
        host.post(self.clone());
        Ok(())
    }
}

const PUZZLE: &str = r#"
kind = "word-search"
words = ["map", "ape", "male", "lame"]
grid = "map/ele/ark"

[[rules]]
type = "turns"
most = 1
"#;

fn main() -> Result<(), Error> {
    let finder = Finder::new(WordList::new(["map", "ape", "male", "lame"])?);
    let board = "map/ele/ark".parse()?;
    println!("Turning freely: {:?}", finder.words(&board));
    println!("Turning once:   {:?}", finder.rule(Turns { most: 1 }).words(&board));

    let context = Context::new(Registry::standard().with_rule::<Turns>());
    print!("{}", Definition::parse(PUZZLE, &context)?.run(Task::Solve, &context)?);
    Ok(())
}
