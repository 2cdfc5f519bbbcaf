//! Slalom: a loop through gates in order.

use gridwright::rules::prelude::*;

const COURSE: Key = Key::SIZES
    .forms(&["#", "0", "0>", "|", "-", "o"])
    .blocks_but(&["|", "-", "o"])
    .coded(Code::whole(read, write))
    .marks(&[("o", Mark::Pearl), ("|", Mark::UprightGate), ("-", Mark::LevelGate)]);

pub struct Slalom;

impl Genre for Slalom {
    const NAME: &str = "slalom";
    const ABOUT: &str = "Draw one loop through the start that goes straight across each gate once; a block's number is \
                         the place in that order of a gate that ends at it";
    const EXAMPLE: &str = include_str!("../../../../puzzles/slalom/example.toml");
    const IDS: &[&str] = &["slalom", "suraromu"];
    const KEYS: &[Key] = &[COURSE, Key::required_flag('d')];
    const SETTER: Option<Setter> = None;

    fn rules(puzzle: &Puzzle) {
        let frame = puzzle.frame();
        let lines = puzzle.lines();
        let Some(start) = puzzle.the_one("o") else { return };
        let gates = gates(puzzle);
        puzzle.rule("the lines form one loop through the start", lines.single_loop().and(lines.visits(start)));
        for gate in &gates {
            let once = count(gate.iter().map(|&cell| lines.visits(cell))).is(1);
            let mut sideways = Vec::new();
            for &cell in gate {
                if let Some(step) = along_gate(puzzle, cell) {
                    sideways.extend([lines.at(cell, step), lines.at(cell, -step)]);
                }
            }
            puzzle.require(format!("the gate at {}", frame.name(gate[0])), once & !any(sideways));
        }
        let number = gates.len();
        puzzle.draw(move |picture| _ = picture.text(start, number, Role::Given));
        // Each cell on the loop holds how many gates have been passed since the start.
        let way = puzzle.flow(|a, b| lines.between(a, b));
        let passed = puzzle.hidden_numbers(0..=gates.len());
        let onwards = puzzle.grid().cells().map(|cell| way.out_of(cell).at_most(1) & way.to(cell).at_most(1));
        let counts = way.steps().map(|(is_taken, a, b)| {
            let more = usize::from(along_gate(puzzle, b).is_some());
            let counted = all(passed.values().map(|number| passed.is(a, number).iff(passed.is(b, number + more))));
            is_taken.implies(if b == start { passed.is(a, gates.len()) } else { counted })
        });
        puzzle.rule("the gates are passed in order", all(onwards) & all(counts) & passed.is(start, 0));
        puzzle.each_number(|clue, place| {
            let cells = cells_of_gates_at(puzzle, &gates, clue);
            any(cells.into_iter().map(|cell| lines.visits(cell) & passed.is(cell, place)))
        });
    }
}

/// The way that the gate in a cell lies, if there is one.
fn along_gate(puzzle: &Puzzle, cell: Cell) -> Option<Step> {
    match puzzle.clue_at(cell)?.sign() {
        "|" => Some(Step::DOWN),
        "-" => Some(Step::RIGHT),
        _ => None,
    }
}

/// The cells of each gate.
fn gates(puzzle: &Puzzle) -> Vec<Vec<Cell>> {
    let frame = puzzle.frame();
    let are_in_one_gate = |&(a, b): &(Cell, Cell)| match along_gate(puzzle, a) {
        Some(step) => along_gate(puzzle, b) == Some(step) && frame.step(a, step) == Some(b),
        None => false,
    };
    let mut gates = frame.joined(frame.pairs(&Step::SIDES).filter(are_in_one_gate));
    gates.retain(|gate| along_gate(puzzle, gate[0]).is_some());
    gates
}

/// The cells of the gates that end at a block: on the side that its arrow points to, or else on any.
fn cells_of_gates_at(puzzle: &Puzzle, gates: &[Vec<Cell>], block: &Clue) -> Vec<Cell> {
    let mut cells = Vec::new();
    for step in Step::SIDES {
        if block.arrow().is_none_or(|arrow| arrow == step)
            && let Some(end) = puzzle.frame().step(block.cell(), step)
            && along_gate(puzzle, end).is_some_and(|along| along == step || along == -step)
            && let Some(gate) = gates.iter().find(|gate| gate.contains(&end))
        {
            cells.extend(gate);
        }
    }
    cells
}

const CELLS: Code = Code::characters('4').naming(&[("1", "#"), ("2", "|"), ("3", "-")]);
const NUMBERS: Code = Code::items('g', Code::read_arrow, Code::write_arrow);

/// The cells, the numbers on the blocks, and the start.
fn read(body: &mut Body<'_>, grid: &Grid) -> Result<Vec<String>, Error> {
    let mut items = CELLS.read(body, grid.area())?;
    let blocks: Vec<&mut String> = items.iter_mut().filter(|item| *item == "#").collect();
    let numbers = NUMBERS.read(body, blocks.len())?;
    for (block, number) in blocks.into_iter().zip(numbers) {
        if !number.starts_with(['.', '?']) {
            *block = number;
        }
    }
    let start = body.decimal().and_then(|start| items.get_mut(start)).filter(|item| *item == ".");
    *start.ok_or_else(|| body.damage())? = "o".to_owned();
    Ok(items)
}

fn write(items: &[String], _: &Grid) -> Option<String> {
    let is_block = |item: &&String| !item.starts_with(['.', '|', '-', 'o']);
    let cells: Vec<String> =
        items.iter().map(|item| if is_block(&item) { "#".into() } else { item.replace('o', ".") }).collect();
    let numbers: Vec<String> = items.iter().filter(is_block).map(|block| block.replace('#', ".")).collect();
    let start = items.iter().position(|item| item == "o")?;
    Some(format!("{}{}/{start}", CELLS.write(&cells)?, NUMBERS.write(&numbers)?))
}
