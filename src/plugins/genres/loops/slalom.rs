//! Slalom: a loop through gates in order.

use gridwright::rules::prelude::*;

const COURSE: Key = Key::SIZES
    .forms(&["#", "0", "0>", "|", "-", "o"])
    .blocks_but(&["|", "-", "o"])
    .coded(Code::whole(read, write))
    .marks(&[("o", Mark::Pearl), ("|", Mark::UprightGate), ("-", Mark::LevelGate)]);
const GATES: [(&str, Step); 2] = [("|", Step::DOWN), ("-", Step::RIGHT)];

pub struct Slalom;

impl Genre for Slalom {
    const NAME: &str = "slalom";
    const ABOUT: &str = "Draw one loop through the start that goes straight across each gate once; a block's number is \
                         the place in that order of a gate that ends at it";
    const EXAMPLE: &str = include_str!("../../../../puzzles/slalom/example.toml");
    const IDS: &[&str] = &["slalom", "suraromu"];
    const KEYS: &[Key] = &[COURSE, Key::required_flag('d')];

    fn rules(puzzle: &Puzzle) {
        let frame = puzzle.frame();
        let lines = puzzle.lines();
        let Some(start) = puzzle.the_one("o") else { return };
        let along =
            |cell| GATES.iter().find(|gate| puzzle.clue_at(cell).is_some_and(|it| it.sign() == gate.0)).map(|it| it.1);
        let within =
            |&(a, b): &(Cell, Cell)| along(a) == along(b) && along(a).and_then(|it| frame.step(a, it)) == Some(b);
        let mut gates = frame.joined(frame.pairs(&Step::SIDES).filter(within));
        gates.retain(|gate| along(gate[0]).is_some());
        puzzle.rule("the lines form one loop through the start", lines.single_loop().and(lines.visits(start)));
        for gate in &gates {
            let sideways = gate.iter().flat_map(|&cell| {
                along(cell).into_iter().flat_map(move |it| [lines.at(cell, it), lines.at(cell, -it)])
            });
            let once = count(gate.iter().map(|&cell| lines.visits(cell))).is(1);
            puzzle.require(format!("the gate at {}", frame.name(gate[0])), once & !any(sideways));
        }
        let number = gates.len();
        puzzle.draw(move |picture| _ = picture.text(start, number, Role::Given));
        let way = puzzle.flow(|a, b| lines.between(a, b));
        let passed = puzzle.hidden_numbers(0..=gates.len());
        let onwards = puzzle.grid().cells().map(|cell| way.out_of(cell).at_most(1) & way.to(cell).at_most(1));
        let counts = way.steps().map(|(is_taken, a, b)| {
            let more = usize::from(along(b).is_some());
            let counted = all(passed.values().map(|number| passed.is(a, number).iff(passed.is(b, number + more))));
            is_taken.implies(if b == start { passed.is(a, gates.len()) } else { counted })
        });
        puzzle.rule("the gates are passed in order", all(onwards) & all(counts) & passed.is(start, 0));
        puzzle.each_number(|clue, place| {
            let sides = Step::SIDES.into_iter().filter(|&step| clue.arrow().is_none_or(|arrow| arrow == step));
            let ends =
                sides.filter_map(|step| frame.step(clue.cell(), step).filter(|&it| along(it) == Some(step.max(-step))));
            let cells = ends.flat_map(|end| gates.iter().filter(move |gate| gate.contains(&end)).flatten());
            any(cells.map(|&cell| lines.visits(cell) & passed.is(cell, place)))
        });
    }
}

const CELLS: Code = Code::characters('4').naming(&[("1", "#"), ("2", "|"), ("3", "-")]);
const NUMBERS: Code = Code::items('g', Code::read_arrow, Code::write_arrow);

/// The cells, the numbers on the blocks, and the start.
fn read(body: &mut Body<'_>, grid: &Grid) -> Result<Vec<String>, Error> {
    let mut items = CELLS.read(body, grid.area())?;
    let blocks: Vec<&mut String> = items.iter_mut().filter(|item| *item == "#").collect();
    let numbers = NUMBERS.read(body, blocks.len())?;
    for (block, it) in blocks.into_iter().zip(numbers).filter(|(_, it)| !it.starts_with(['.', '?'])) {
        *block = it;
    }
    let start = body.decimal().and_then(|start| items.get_mut(start)).filter(|item| *item == ".");
    *start.ok_or_else(|| body.damage())? = "o".to_owned();
    Ok(items)
}

fn write(items: &[String], _: &Grid) -> Option<String> {
    let is_block = |item: &&String| !item.starts_with(['.', '|', '-', 'o']);
    let cells: Vec<String> =
        items.iter().map(|it| if is_block(&it) { "#".into() } else { it.replace('o', ".") }).collect();
    let numbers: Vec<String> = items.iter().filter(is_block).map(|block| block.replace('#', ".")).collect();
    Some(format!("{}{}/{}", CELLS.write(&cells)?, NUMBERS.write(&numbers)?, items.iter().position(|it| it == "o")?))
}
