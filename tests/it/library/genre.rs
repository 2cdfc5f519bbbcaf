//! Genres of an outside crate: their keys, links, pictures, generators and play.

use gridwright::definition::{Context, Definition, Link, Play, Registry, Rooms, Status, Task};
use gridwright::picture::{Booklet, Paper, Picture};
use gridwright::rules::Answer;
use gridwright::rules::prelude::*;
use serde_json::{Value, json};

struct Pond;

impl Genre for Pond {
    const NAME: &str = "pond";
    const ABOUT: &str = "Shade one connected pond; a number counts the water that touches it";
    const EXAMPLE: &str = "kind = 'pond'\ngrid = \"2.3\\n...\"";
    const IDS: &[&str] = &["pond"];
    const KEYS: &[Key] = &[Key::NUMBERS.between(0, 8).blocks().look(Look::Circled), Key::idle_flag('b')];
    const MARGIN: usize = 0;
    const LONGEST_SIDE: usize = 20;
    const SETTER: Option<Setter> = Some(Setter::new(4, draft).square().up_to(9).needing_trials());

    fn rules(puzzle: &Puzzle) {
        let water = puzzle.shading();
        puzzle.rule("the pond is connected", water.connected());
        puzzle.each_clue(|clue| water.touching(clue.cell()).matches(clue));
        puzzle.draw(|picture| _ = picture.rule("pond", "Swim."));
        puzzle.draw_if(water.at(Cell::new(1)), |picture| _ = picture.caption("Wet."));
    }
}

fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    assert!(draft.difficulty() == Some(Difficulty::Easy) && draft.grid().width() == 4);
    draft.write("grid", |cell| draft.is_picked(cell, 30).then_some("?"));
    draft.fill(50).map(drop)
}

/// The rest of what a draft can do.
const _: Setter = Setter::new(4, |draft| {
    let answer: Answer = draft.fill_by(50, |puzzle| _ = puzzle.lines())?;
    let rooms = [draft.rooms(&[2, 3], |room| room.len() < 4), draft.rectangles(&[4])];
    let names: Vec<String> = draft.write_rooms("rooms", &rooms[draft.roll(Cell::new(0), 2)]);
    draft.set("count", names.len());
    draft.offer("grid", |cell| draft.choose(cell, [answer.value(cell), answer.has_line(cell, Step::UP).into()]));
    draft.offer_list("list", names);
    draft.offer_places("top", ".", [1, 2]);
    draft.flaw(Cell::new(0));
    Ok(())
});

/// One key of each sort. Its rules only look at the clues.
struct Medley;

impl Genre for Medley {
    const NAME: &str = "medley";
    const ABOUT: &str = "Every sort of clue";
    const KEYS: &[Key] = &[
        Key::ARROWS.forms(&["o0>", "*"]).marks(&[("*", Mark::Star)]).blocks_but(&["o", "*"]),
        Key::ROOMS,
        Key::ROOM_NUMBERS.named("sizes", ""),
        Key::POINTS.named("points", "").optional(),
        Key::DOTS.named("dots", ""),
        Key::ALL_SIDES,
        Key::HOLES,
        Key::number("stars", ""),
        Key::flag("full", 'f', ""),
    ];

    fn rules(puzzle: &Puzzle) {
        let black = puzzle.shading();
        let (arrow, rooms): (&Clue, &Rooms) = (puzzle.clue_at(Cell::new(0)).unwrap(), puzzle.rooms());
        assert_eq!((arrow.sign(), arrow.number(), arrow.arrow()), ("o", Some(2), Some(Step::RIGHT)));
        assert_eq!((arrow.cell(), arrow.position(), arrow.numbers().len()), (Cell::new(0), (0, 0), 1));
        assert_eq!((puzzle.clues().len(), puzzle.the_one("*")), (2, Some(Cell::new(1))));
        assert_eq!(["sizes", "points", "dots"].map(|key| puzzle.clues_of(key)[0].cells().len()), [2, 4, 2]);
        assert_eq!(["top", "left", "right"].map(|key| puzzle.clues_of(key).len()), [1, 2, 0]);
        assert_eq!((puzzle.outside_clues().len(), puzzle.number("stars"), puzzle.flag("full")), (3, 2, true));
        assert_eq!((puzzle.frame().cells().count(), puzzle.grid().cells().count(), puzzle.borders().len()), (4, 3, 0));
        assert_eq!((rooms.len(), rooms.is_empty(), rooms.iter().len(), rooms.borders().len()), (2, false, 2, 1));
        assert_eq!((rooms.place(Cell::new(2)), rooms.of(Cell::new(1)).len()), (Some(1), 2));
        assert!(rooms.are_parted(Cell::new(0), Cell::new(2)));
        assert_eq!(puzzle.rectangles(|_, height, _| height == 2).count(), 1);
        black.settle_clues();
        puzzle.each_room(|room| black.among(room).at_least(1));
        puzzle.each_number(|_, number| black.size().at_least(number));
        puzzle.clue(arrow, black.connected());
    }
}

/// Its clues are given, islands or joined, as its flags say.
struct Numbered;

impl Genre for Numbered {
    const NAME: &str = "numbered";
    const ABOUT: &str = "Uses for numbers";
    const IDS: &[&str] = &["numbered"];
    const KEYS: &[Key] = &[
        Key::SIZES.coded(Code::items('g', Code::read_number, Code::write_number)),
        Key::flag("islands", 'i', ""),
        Key::flag("bridges", 'j', ""),
        Key::required_flag('d'),
    ];

    fn rules(puzzle: &Puzzle) {
        if puzzle.flag("islands") {
            puzzle.rule("numbers are sizes", puzzle.shading().islands());
        } else if puzzle.flag("bridges") {
            let Bridge { ends, over, is_built, strands, .. } = puzzle.bridges().remove(0);
            puzzle.rule("it is built", is_built & strands.at_least(over.len()) & (ends[0] < ends[1]));
        } else if let Some(clue) = puzzle.clues().iter().find(|clue| clue.number().is_none()) {
            puzzle.refuse_clue(clue, "is unknown");
        } else {
            puzzle.numbers(1..=3).give_clues();
        }
    }
}

fn context() -> Context {
    let registry = Registry::empty().with_genre::<Pond>().with_genre::<Medley>().with_genre::<Numbered>();
    Context::new(registry.with_display_name("pond", "Duck Pond"))
}

fn counted(text: &str) -> Result<Option<u128>, Error> {
    Ok(Definition::parse(text, &context())?.run(Task::Count, &context())?.count())
}

#[test]
fn a_genre_reads_its_keys() {
    let medley = r#"kind = "medley"
        grid = "o2> *\n. ."
        rooms = "aa\nbb"
        sizes = "1.\n.."
        points = "...\n.2.\n..."
        dots = ".o.\n...\n..."
        holes = "..\n.#"
        top = [1, "."]
        left = [1, 2]
        stars = 2
        full = true"#;
    assert_eq!(counted(medley).unwrap(), Some(1));
    let numbered = |more: &str| counted(&format!("kind = 'numbered'\n{more}"));
    assert_eq!(numbered("grid = '2.1'").unwrap(), Some(3));
    assert_eq!(numbered("grid = '1.1'\nislands = true").unwrap(), Some(1));
    assert_eq!(numbered("grid = '1.1'\nbridges = true").unwrap(), Some(2));
    assert_eq!(numbered("grid = '?'").unwrap_err().key(), Some("grid"));
}

#[test]
fn links_have_their_codes() {
    let context = Context::new(Registry::standard().with_genre::<Numbered>());
    let link = "https://puzz.link/p?numbered/d/3/1/2g1";
    assert_eq!(Definition::read(link, &context).unwrap().export("puzzlink", &context).unwrap(), link);

    let written = |code: Code, items: &str| code.write(&Vec::from_iter(items.split(' ').map(String::from))).unwrap();
    assert_eq!([Code::NUMBERS, Code::TO_FOUR, Code::TO_NINE].map(|code| written(code, "1 . 2")), ["1g2", "62", "1a2"]);
    assert_eq!([Code::CIRCLES, Code::DOTS].map(|code| written(code, "o . x")), ["b", "21"]);
    assert_eq!([written(Code::MASK, "# ."), written(Code::ARROWS, "2>")], ["g", "42"]);
    assert_eq!(written(Code::characters('3').naming(&[("1", "S")]), "S . ."), "14");
    assert_eq!((Code::digit(35), Code::write_arrow("1^").as_deref()), (Some('z'), Some("11")));

    fn read(body: &mut Body<'_>, grid: &Grid) -> Result<Vec<String>, Error> {
        let _: [Option<usize>; 2] = [body.digits(1, 10), body.decimal()];
        let _: [Option<char>; 2] = [body.peek(), body.take()];
        Code::read_arrow(body).ok_or_else(|| body.damage())?;
        body.skip(0);
        Code::NUMBERS.read(body, grid.area())
    }
    const _: Link = Link::new(&["whole"], &[Key::SIZE, Key::BLOCKS.coded(Code::whole(read, |_, _| None))]);
    const _: [Key; 5] = [Key::TO_FOUR, Key::TO_FOUR_AND_BLOCKS, Key::CIRCLES, Key::BORDERS, Key::TOP_AND_LEFT];
}

#[test]
fn a_genre_is_generated_and_printed() {
    let context = context().with_option("difficulty", Difficulty::Easy.to_string());
    let (name, recipe) = context.registry().recipes().next().unwrap();
    let made = recipe.maker(&context).unwrap().make(1, &context).unwrap();
    assert_eq!((name, made.definition().run(Task::Solve, &context).unwrap().status()), ("pond", Status::Unique));
    assert!(Setter::new(4, draft).recipe("pond").check_option("size", "5").is_ok());
    assert!([Difficulty::Easy, Difficulty::Medium, Difficulty::Hard, Difficulty::Expert].is_sorted());

    let mut picture: Picture = made.definition().picture(&context).unwrap();
    let (a, b) = (Cell::new(0), Cell::new(1));
    picture.border(a, b).track(a, b, Role::Answer).note(a, 7).point(1, 1, Mark::Disc, 2).fill(b, Fill::Grey);
    picture.difficulty("easy");
    for paper in [Paper::A4, Paper::A5, Paper::Letter] {
        let mut booklet = Booklet::new();
        booklet.add(picture.clone(), Some(picture.clone())).paper(paper).wording("answers", "Spoilers").unwrap();
        assert!(["Spoilers", "Duck Pond", "Swim."].iter().all(|text| booklet.to_html().contains(text)));
    }
    assert_eq!(context.registry().display_name("pond"), "Duck Pond");

    use {Look::*, Mark::*};
    const _: [Look; 8] = [Plain, Circled, Boxed, Black, Look::Grey, Dotted, Lettered, Unseen];
    const _: [Mark; 12] =
        [Backslash, BlackDot, Block, BottomLeft, BottomRight, Disc, Level, LevelGate, Mine, Moon, Pearl, Plus];
    const _: [Mark; 12] =
        [Slash, Star, Sun, Tent, Tile, TopLeft, TopRight, Tree, Triangle, Upright, UprightGate, WhiteDot];
}

#[test]
fn a_genre_is_played() {
    let context = context();
    let puzzle = Definition::parse(context.registry().example("pond").unwrap(), &context).unwrap();
    assert_eq!(
        puzzle.run(Task::Solve, &context).unwrap().field("answer"),
        Some(json!({ "shaded": ["r1c2", "r2c2", "r2c3"] }))
    );
    let mut play: Play = puzzle.play(&context).unwrap();
    play.note("r2c1", &["#", "."]).unwrap();
    play.set("r1c2", Some("#")).unwrap();
    assert!(!play.is_solved().unwrap());
    for step in play.definition().unwrap().run(Task::Explain, &context).unwrap().steps() {
        assert!(play.picture(Some(&step)).unwrap().to_svg().starts_with("<svg"));
        play.take(&step);
    }
    assert!(play.is_solved().unwrap());
    let places: Value = serde_json::to_value(&play).unwrap();
    assert!(["symbols", "squares"].iter().all(|field| places[field].is_array()));
}
