//! An outside crate's extras: stated reasons and state, coaches, makers, readers of many puzzles, and the bulk path.

use gridwright::Error;
use gridwright::analysis::{Coach, Move, Standing};
use gridwright::constraints::{Acyclic, AnyOf, Cluster, Connected, Route, Sum};
use gridwright::definition::{
    Answers, Board, Bulk, Context, Definition, Definitions, Extent, Flag, Kind, Link, Made, Maker, Reader, Recipe,
    Registry, Scan, Status, Task,
};
use gridwright::engine::{
    Cell, Conflict, Constraint, Declaration, Inference, Inquiry, Limits, Memory, Model, Reason, Setup, Values, View,
};
use gridwright::grid::{Grid, Step};
use gridwright::read::Lines;
use gridwright::testing::{Check, Fault};
use serde::{Deserialize, Serialize};

/// At most one of three cells holds 1.
struct Lonely;

impl Constraint for Lonely {
    fn setup(&self, setup: &mut Setup) {
        setup.watch((0..3).map(Cell::new));
        setup.remember([3]);
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        self.update(view, &mut Memory::new([3], 3))
    }

    fn update(&self, view: &mut View<'_>, memory: &mut Memory) -> Result<(), Conflict> {
        while let Some(place) = memory.next_change() {
            if view.value(Cell::new(place)) == Some(1) && memory.get(0) == 3 {
                memory.set(0, place as u32);
                (0..3).filter(|&other| other != place).try_for_each(|other| view.remove(Cell::new(other), 1))?;
            }
        }
        Ok(())
    }

    fn reason(&self, view: &View<'_>, removed: Option<(Cell, u32)>) -> Option<Reason> {
        let mut ones = Vec::from_iter((0..3).map(Cell::new).filter(|&cell| view.value(cell) == Some(1)));
        ones.sort_by_key(|&cell| view.depth(cell));
        let mut reason = Reason::new();
        reason.push(ones.first()?.is(1));
        if removed.is_none() {
            reason.within(*ones.get(1)?, Values::only(1));
        }
        Some(reason)
    }

    fn explain(&self, inference: &Inference<'_>) -> Option<String> {
        let (cell, _) = *inference.changes().first()?;
        let value = inference.words(cell, inference.view().max(cell));
        Some(inference.or_else(format_args!("{} would be a second {value}", inference.name(cell)?)))
    }
}

/// A sum under another name, as a declaration or as a part.
struct Total(Sum, bool);

impl Constraint for Total {
    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        self.0.narrow(view)
    }

    fn declare(&self) -> Option<Declaration> {
        self.0.declare().filter(|_| self.1)
    }

    fn part(&self, index: usize) -> Option<&dyn Constraint> {
        (index == 0 && !self.1).then_some(&self.0)
    }
}

fn solutions(constraint: impl Constraint + 'static) -> usize {
    let mut model = Model::new(3, 0..=1).unwrap();
    model.post(constraint);
    model.solutions().count()
}

#[test]
fn constraints_and_their_extras() {
    Check::constraint(3, 0..=1, Lonely).assert_matches(|values| values.iter().sum::<u32>() <= 1);
    assert_ne!(Fault::WrongReason, Fault::Disagreement);
    let cells = [0, 1, 2].map(Cell::new);
    assert_eq!([true, false].map(|is_declared| solutions(Total(Sum::new(cells, 2), is_declared))), [3, 3]);
    assert_eq!(solutions(AnyOf::new([0, 3].map(|total| Sum::new(cells, total)))), 2);
    let (ones, triangle) = (cells.map(|cell| cell.is(1)), [[0, 1], [1, 2], [2, 0]]);
    assert_eq!(ones.into_iter().collect::<Reason>(), ones.into_iter().collect());
    assert_eq!(solutions(Acyclic::new(ones.into_iter().zip(triangle))), 7);
    assert_eq!(solutions(Route::cycle(ones.into_iter().zip(triangle)).or_nothing()), 2);
    assert_eq!(solutions(Connected::literals(ones, [[0, 1], [1, 2]])), 7);
    assert_eq!(solutions(Cluster::new(ones, [[0, 1], [1, 2]], 2)), 1);
}

#[test]
fn models_and_grids() -> Result<(), Error> {
    let (mut model, [a, b, c]) = (Model::new(3, 0..=1)?, [0, 1, 2].map(Cell::new));
    model.post(Lonely);
    model.try_first(b.is(1))?;
    assert!(model.validate(&Limits::new()).is_ok());
    let mut inquiry = Inquiry::new(&model, &Limits::new())?;
    let only = inquiry.solution_with(&[c.is(1)])?.unwrap();
    assert_eq!(only.values(), [0, 0, 1]);
    model.project([a])?;
    assert_eq!(model.solutions().count(), 2);

    let grid = Grid::new(2, 3)?;
    assert_eq!((grid.bordering(&[a]), grid.offset(a, c)), (vec![b, Cell::new(3)], Step::new(0, 2)));
    assert_eq!((grid.points().count(), grid.stretches(Step::DOWN).count(), grid.squares().count()), (12, 3, 8));
    assert_eq!((grid.reach(a, |cell| cell <= c), Step::RING.len()), (vec![a, b, c], 8));
    Ok(())
}

/// A row that starts with 1 and has no other.
#[derive(Serialize, Deserialize)]
struct Row {
    coached: bool,
}

impl Kind for Row {
    const NAME: &str = "row";
    const ABOUT: &str = "One 1";
    const EXAMPLE: &str = "kind = 'row'\ncoached = false";

    fn board(&self, _: &Context) -> Result<Board, Error> {
        let grid = Grid::new(1, 3)?;
        let mut model = grid.model(0..=1)?;
        model.post(Lonely);
        model.give(Cell::new(0), 1);
        Ok(Board::new(grid, model).pencil_marks([(Cell::new(1), Values::below(2))]))
    }

    fn answer(&self, task: Task, context: &Context) -> Result<gridwright::definition::Outcome, Error> {
        Kind::board(self, context)?.answer_with_coach(task, context, |standing: &Standing| {
            assert_eq!((standing.is_unique(), standing.model().givens().count()), (true, 1));
            assert_eq!(standing.pencil_marks().count(), usize::from(task == Task::Hint));
            self.coached.then(|| Box::new(Oracle(false)) as Box<dyn Coach>)
        })
    }

    fn link() -> Option<Link> {
        None
    }

    fn recipe() -> Option<Recipe> {
        let flags = [
            Flag::switch("coached", ""),
            Flag::text("name", "NAME", ""),
            Flag::one_of("colour-of", ["red"], ""),
            Flag::some_of("sides", ["left", "right"], ""),
            Flag::file("list", ""),
            Flag::puzzle("like", ""),
        ];
        Some(flags.into_iter().fold(Recipe::new("Rows", |_| Ok(Box::new(Rows))).notes("Any seed."), Recipe::flag))
    }
}

/// Fills in the rest at once, and then has nothing to say.
struct Oracle(bool);

impl Coach for Oracle {
    fn suggest(&mut self) -> Result<Option<Move>, Error> {
        let mut step = Move::new("oracle", 10, "It is known.");
        step.placed.push((Cell::new(1), 0));
        step.removed.push((Cell::new(2), Values::only(1)));
        step.evidence.push(Cell::new(0));
        assert_eq!((step.technique, step.rating, &*step.reason), ("oracle", 10, "It is known."));
        Ok((!self.0).then_some(step))
    }

    fn take(&mut self, _: &Move) {
        self.0 = true;
    }

    fn candidates(&self, cell: Cell) -> Values {
        if cell.index() == 0 { Values::only(1) } else { Values::below(if self.0 { 1 } else { 2 }) }
    }
}

/// Makes rows, and reads `row` and `ROW`.
struct Rows;

impl Maker for Rows {
    fn make(&self, seed: u64, _: &Context) -> Result<Made, Error> {
        Ok(Made::new(Definition::new(Row { coached: false }), "row").with_field("seed", seed).with_title("A row"))
    }
}

impl Reader for Rows {
    fn kind(&self) -> &str {
        Row::NAME
    }

    fn extent(&self) -> Extent {
        Extent::File
    }

    fn recognises(&self, text: &str, _: &Context) -> bool {
        text.to_lowercase().starts_with("row")
    }

    fn read(&self, text: &str, _: &Context) -> Result<Definition, Error> {
        Ok(Definition::new(Row { coached: text.starts_with('R') }))
    }

    fn scan(&self, lines: &mut Lines<'_>, scan: &mut Scan, context: &Context) {
        let (line, text) = (lines.number(), lines.peek(0).unwrap_or_default().to_owned());
        lines.advance(1);
        *scan.state::<usize>() += 1;
        match *scan.state::<usize>() {
            1 => scan.defer(line, text),
            _ => {
                let id = scan.state::<usize>().to_string();
                scan.push(line, self.read(&text, context).map(|row| row.with_id(id)));
            }
        }
    }

    fn is_fallback(&self, _: &Context) -> bool {
        true
    }

    fn check_options(&self, context: &Context) -> Result<(), Error> {
        context.option("bad").map_or(Ok(()), |value| Err(Error::input(value)))
    }

    fn bulk(&self, task: Task, _: &Context) -> Option<Box<dyn Bulk>> {
        (task == Task::Solve).then(|| Box::new(Self) as _)
    }
}

impl Bulk for Rows {
    fn line_length(&self, input: &[u8]) -> Option<usize> {
        input.starts_with(b"row\n").then_some(4)
    }

    fn answer(&self, block: &[u8], answers: &mut dyn Answers) {
        answers.write(b"100\n", Status::Unique);
        (1..block.len() / 4).for_each(|index| answers.defer(index));
    }
}

#[derive(Default)]
struct Heard(Vec<u8>, Vec<usize>);

impl Answers for Heard {
    fn write(&mut self, lines: &[u8], _: Status) {
        self.0.extend(lines);
    }

    fn defer(&mut self, index: usize) {
        self.1.push(index);
    }
}

fn context() -> Context {
    Context::new(Registry::empty().with_kind::<Row>().with_reader(Rows))
}

#[test]
fn hints_are_in_a_kinds_own_words() -> Result<(), Error> {
    let hint = |coached| Ok::<_, Error>(Definition::new(Row { coached }).run(Task::Hint, &context())?.to_line());
    assert!(hint(false)?.contains("r1c2 would be a second 1") && hint(true)?.starts_with("It is known."));
    let row = Definition::new(Row { coached: false });
    assert_eq!(row.board(&context())?.symbol(1), "1");
    let empty = Definition::read(&".".repeat(36), &Context::default())?;
    let estimate = empty.run(Task::Estimate, &Context::default().with_option("samples", "10"))?;
    assert_eq!(estimate.status(), Status::Estimated);
    Ok(())
}

#[test]
fn a_recipe_makes_puzzles() -> Result<(), Error> {
    let (context, recipe) = (context(), Row::recipe().unwrap());
    assert_eq!(serde_json::to_value(&recipe.flags()[2]).unwrap()["takes"], "one-of");
    assert!(recipe.check_option("colour-of", "red").is_ok() && recipe.check_option("colour-of", "blue").is_err());
    let maker: Box<dyn Maker> = recipe.maker(&context)?;
    assert_eq!((maker.most_at_once(), maker.warnings().len()), (1, 0));
    let made = maker.make_many(&[Recipe::nth_seed(7, 0)], &context)?.remove(0)?.described(&context)?;
    assert_eq!((made.line(), made.definition().title()), ("row", Some("A row")));
    let fields = serde_json::to_value(&made).unwrap();
    assert!(fields["seed"] == 7 && fields["solution"][0][0] == "1" && fields["definition"]["kind"] == "row");
    Ok(())
}

#[test]
fn a_reader_scans_and_answers_in_bulk() -> Result<(), Error> {
    let context = context();
    let ids = Definitions::new(&b"row\nROW\n"[..], &context).map(|(_, row)| row.unwrap().id().map(str::to_owned));
    assert_eq!(Vec::from_iter(ids), [None, Some("2".to_owned())]);
    assert!(Definitions::check_options(&context.clone().with_option("bad", "yes")).is_err());

    let (bulk, mut heard) = (Definitions::bulk(Task::Solve, &context).unwrap(), Heard::default());
    let mut stream = Definitions::new(&b"row\nrow\nROW\n"[..], &context);
    let (lines, block) = stream.next_block(&*bulk, 100).unwrap();
    bulk.answer(block, &mut heard);
    assert_eq!((lines, bulk.measure(block), &heard.0[..], &heard.1[..]), (1..3, (8, 2), &b"100\n"[..], &[1][..]));

    let mut lines = Lines::new("a,b\nc,d\n\nrest");
    assert_eq!(lines.take_until(str::is_empty)?, "a,b\nc,d\n");
    let context = context.with_file("words", "cat\n");
    assert_eq!(std::io::read_to_string(context.open(context.option("words").unwrap()).unwrap()).unwrap(), "cat\n");
    Ok(())
}
