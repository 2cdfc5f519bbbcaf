//! The envelope of a definition, its errors, and the tasks that any kind gets from its board.

use gridwright::Error;
use gridwright::constraints::{AllDifferent, Sum};
use gridwright::definition::{Board, Context, Definition, Kind, Registry, Task};
use gridwright::grid::Grid;
use serde::{Deserialize, Serialize};

/// A kind as an outside author might write it, with no `deny_unknown_fields` and no schema.
#[derive(Serialize, Deserialize)]
struct Latin {
    size: u8,
    #[serde(default)]
    givens: Vec<(String, u32)>,
    corners: Option<u8>,
}

impl Kind for Latin {
    const NAME: &'static str = "latin";
    const ABOUT: &'static str = "A Latin square";

    fn board(&self, _: &Context) -> Result<Board, Error> {
        let grid = Grid::new(self.size.into(), self.size.into()).map_err(|error| error.at_key("size"))?;
        let mut model = grid.model(1..=self.size.into())?;
        for (label, line) in grid.lines() {
            model.post(AllDifferent::new(line)).label(label);
        }
        for (index, (name, value)) in self.givens.iter().enumerate() {
            model
                .give(grid.parse_cell(name).map_err(|error| error.at_key(format_args!("givens[{index}][0]")))?, *value);
        }
        if let Some(total) = self.corners {
            let top = grid.row(0);
            model.clue("the corners", |model| _ = model.post(Sum::new([top[0], top[top.len() - 1]], total.into())));
        }
        Ok(Board::new(grid, model))
    }
}

fn context() -> Context {
    Context::new(Registry::standard().with_kind::<Latin>())
}

fn shown(text: &str, task: Task) -> String {
    match Definition::parse(text, &context()).and_then(|definition| definition.run(task, &context())) {
        Ok(outcome) => format!("{outcome}{}\n", serde_json::to_string(&outcome).unwrap()),
        Err(error) => format!("{error}\n{}\n", error.excerpt().unwrap_or("(no excerpt)")),
    }
}

#[test]
fn mistakes_are_shown_at_their_place() {
    let texts = [
        "size = 3",
        "kind = 'sudoko'",
        "kind = 'latin'\nversion = 2\nfuture = true",
        "kind = 'latin'\nversion = 'one'",
        "kind = 'latin'",
        "kind = 'latin'\nsize = 3\ncolour = 'red'",
        "kind = 'latin'\nsize = 3\ntitel = 'Three'",
        "kind = 'latin'\nsize = 300",
        "kind = 'latin'\nsize = 'big'",
        "kind = 'latin'\nsize = 3\nsize = 4",
        "kind = 'latin'\nsize = [",
        "kind = 'latin'\nsize = 3\ngivens = [\n  ['r1c1', 1],\n  ['r4c1', 2],\n]",
        "kind = 'sudoku'\ngird = '1...............'",
        "kind = 'sudoku'\ngrid = '''\n1...\n....\n...\n....\n'''",
        "kind = 'sudoku'\ngrid = '1...............'\n\n[[rules]]\ntype = 'thermomter'",
        "{\"kind\": \"latin\",\n \"size\": 3, \"size\": 4}",
        "{\"kind\": \"latin\",\n \"size\": 3,\n \"givens\": [[\"r1c1\", 1],\n  [\"é\", 2]]}",
        "{\"kind\": \"latin\",\n \"size\": 3,\n \"\\u001b[2J\": 1}",
        "{\"kind\": \"latin\",",
    ];
    insta::assert_snapshot!(texts.map(|text| shown(text, Task::Solve)).join("\n"));
}

#[test]
fn a_board_answers_a_setters_questions() {
    let latin = |rest: &str, task| shown(&format!("kind = 'latin'\nsize = 3\n{rest}"), task);
    let answers = [
        latin("givens = [['r1c1', 1]]\ncorners = 4", Task::Solve),
        latin("givens = [['r1c1', 1]]\ncorners = 4", Task::Candidates),
        latin("givens = [['r1c1', 1], ['r1c2', 2], ['r2c1', 2]]\ncorners = 4", Task::Spare),
        latin("givens = [['r1c1', 1], ['r1c2', 3], ['r2c1', 2]]\ncorners = 4", Task::Contradiction),
        latin("givens = [['r1c1', 3], ['r1c3', 3], ['r2c2', 7]]\ncorners = 4", Task::Check),
        latin("", Task::Count),
    ];
    insta::assert_snapshot!(answers.join("\n"));
}

#[test]
fn a_definition_keeps_everything_through_toml_and_json() {
    let text = "kind = 'latin'\ntitle = 'T'\nauthor = 'A'\nnotes = \"1\\n2\"\nsize = 3\ngivens = [['r1c1', 1]]";
    let json = Definition::parse(text, &context()).unwrap().export("json", &context()).unwrap();
    assert_eq!(
        json,
        r#"{"version":1,"kind":"latin","title":"T","author":"A","notes":"1\n2","size":3,"givens":[["r1c1",1]]}"#
    );
    let toml = Definition::parse(&json, &context()).unwrap().export("toml", &context()).unwrap();
    assert_eq!(Definition::parse(&toml, &context()).unwrap().export("json", &context()).unwrap(), json);
}

#[test]
fn a_time_out_holds_for_every_task() {
    let context = context().with_limits(gridwright::engine::Limits::new().timeout(std::time::Duration::ZERO));
    let definition = Definition::parse("kind = 'latin'\nsize = 3\ncorners = 4", &context).unwrap();
    for task in [Task::Solve, Task::Check, Task::Count, Task::Candidates, Task::Spare, Task::Contradiction, Task::Hint]
    {
        assert_eq!(definition.run(task, &context).unwrap().to_line(), "timeout", "{task:?}");
    }
}
