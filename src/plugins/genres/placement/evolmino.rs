//! Evolmino: shapes that grow along arrows.

use std::collections::HashSet;
use std::sync::Arc;

use gridwright::engine::{Conflict, Constraint, Literal, Reason, Setup, View};
use gridwright::picture::Stroke;
use gridwright::rules::prelude::*;

const GIVENS: Key = Key::NUMBERS
    .forms(&["#", "*"])
    .marks(&[("*", Mark::Square)])
    .coded(Code::CIRCLES.naming(&[("o", "#"), ("x", "*")]));
const ARROWS: Key = Key::NUMBERS
    .named("arrows", "The way that an arrow goes on from each of its cells but the last.")
    .forms(&[">"])
    .look(Look::Unseen)
    .coded(Code::whole(read, write));

pub struct Evolmino;

impl Genre for Evolmino {
    const NAME: &str = "evolmino";
    const ABOUT: &str = "Place squares so that each group has just one on an arrow. An arrow meets two groups or more, \
                         each the one before it shifted, with one more square";
    const EXAMPLE: &str = include_str!("../../../../puzzles/evolmino/example.toml");
    const IDS: &[&str] = &["evolmino"];
    const KEYS: &[Key] = &[GIVENS, ARROWS];
    const SETTER: Option<Setter> = None;

    fn rules(puzzle: &Puzzle) {
        let frame = puzzle.frame();
        let squares = puzzle.objects("a square", Mark::Block);
        for clue in puzzle.clues().iter().filter(|clue| clue.sign() == "*") {
            puzzle.settle(squares.at(clue.cell()));
        }
        let Some(arrows) = arrows(puzzle) else { return };
        let mut is_on_arrow = vec![false; frame.area()];
        for cell in arrows.iter().flatten() {
            is_on_arrow[cell.index()] = true;
        }
        let on_arrows = puzzle.area(|cell| is_on_arrow[cell.index()]);
        puzzle.rule("each group is on an arrow", squares.each_group_meets(on_arrows));
        puzzle.implied("squares on arrows are apart", (squares & on_arrows).apart(&Step::SIDES));
        let is_on_arrow: Arc<[bool]> = is_on_arrow.into();
        let is_square: Arc<[Literal]> = frame.cells().map(|cell| puzzle.literal(squares.at(cell))).collect();
        for arrow in arrows {
            let name = frame.name(arrow[0]);
            let twice = squares.among(&arrow).at_least(2);
            let drawn = arrow.clone();
            let follows = |at: usize| squares.at(drawn[at]) & squares.among(&drawn[..at]).at_least(1);
            let later = (1..drawn.len()).map(|at| follows(at).implies(squares.around(drawn[at]).at_least(1)));
            let growth =
                Growth { frame: frame.clone(), is_square: is_square.clone(), is_on_arrow: is_on_arrow.clone(), arrow };
            puzzle.implied("only an arrow's first group is a lone square", all(later));
            puzzle.require(format!("the arrow from {name}"), Requirement::from(growth).and(twice));
            puzzle.draw(move |picture| _ = picture.line(Stroke::Arrow, "arrow", drawn.iter().copied()));
        }
    }
}

/// Each arrow's cells, from its tail.
fn arrows(puzzle: &Puzzle) -> Option<Vec<Vec<Cell>>> {
    let frame = puzzle.frame();
    let steps = puzzle.clues_of("arrows");
    let mut next = vec![None; frame.area()];
    let mut is_entered = vec![false; frame.area()];
    for step in steps {
        let to = frame.step(step.cell(), step.arrow()?).filter(|to| !is_entered[to.index()]);
        let Some(to) = to else {
            puzzle.refuse_clue(step, "leads off the board, or into another arrow");
            return None;
        };
        next[step.cell().index()] = Some(to);
        is_entered[to.index()] = true;
    }
    let tails = steps.iter().map(Clue::cell).filter(|tail| !is_entered[tail.index()]);
    let arrows: Vec<Vec<Cell>> =
        tails.map(|tail| std::iter::successors(Some(tail), |cell| next[cell.index()]).collect()).collect();
    let reached: HashSet<&Cell> = arrows.iter().flatten().collect();
    if let Some(stray) = steps.iter().find(|step| !reached.contains(&step.cell())) {
        puzzle.refuse_clue(stray, "is on an arrow that goes round in a ring");
        return None;
    }
    Some(arrows)
}

/// The groups along one arrow grow by a square each, and none has a second square on an arrow.
struct Growth {
    frame: Grid,
    is_square: Arc<[Literal]>,
    is_on_arrow: Arc<[bool]>,
    arrow: Vec<Cell>,
}

/// What is known of the group round a square on the arrow.
struct GroupBounds {
    /// The square's place along the arrow.
    place: usize,
    /// The cells that are surely in the group.
    sure: Vec<Cell>,
    /// The cells that may be.
    possible: Vec<Cell>,
}

impl Growth {
    /// Statements under which the rule is broken.
    fn fault(&self, view: &View<'_>) -> Option<Vec<Literal>> {
        let mut statements = Vec::new();
        for cell in self.cells_at_fault(view)? {
            let is_square = self.is_square[cell.index()];
            if let Some(truth) = view.truth(is_square) {
                statements.push(if truth { is_square } else { !is_square });
            }
        }
        Some(statements)
    }

    /// Cells that break the rule by what is known of them.
    fn cells_at_fault(&self, view: &View<'_>) -> Option<Vec<Cell>> {
        let truth = |cell: Cell| view.truth(self.is_square[cell.index()]);
        let mut earlier: Vec<GroupBounds> = Vec::new();
        let is_alone = self.arrow.iter().filter(|&&cell| truth(cell) == Some(true)).count() < 2;
        for (place, &square) in self.arrow.iter().enumerate() {
            if truth(square) != Some(true) {
                continue;
            }
            let sure = self.frame.reach(square, |cell| truth(cell) == Some(true));
            if let Some(second) = sure[1..].iter().position(|cell| self.is_on_arrow[cell.index()]) {
                return Some(sure[..second + 2].to_vec());
            } else if is_alone {
                break;
            }
            let possible =
                self.frame.reach(square, |cell| truth(cell) != Some(false) && !self.is_on_arrow[cell.index()]);
            let group = GroupBounds { place, sure, possible };
            for old in earlier.iter().rev() {
                let is_next = self.arrow[old.place + 1..place].iter().all(|&cell| truth(cell) == Some(false));
                if let Some(cells) = self.cannot_grow(old, &group, is_next) {
                    return Some(cells);
                }
            }
            earlier.push(group);
        }
        None
    }

    /// The cells which show that `new` cannot have grown from `old`. If it `is_next`, it has just one more square.
    fn cannot_grow(&self, old: &GroupBounds, new: &GroupBounds, is_next: bool) -> Option<Vec<Cell>> {
        let between = &self.arrow[old.place..new.place];
        let mut shifts = self.shifts(&old.sure, &new.possible).peekable();
        let added = |shift: Step| new.sure.iter().filter(|&&cell| !self.lands(cell, -shift, &old.possible)).count();
        if new.possible.len() <= old.sure.len() || shifts.peek().is_none() {
            // The old shape and one more square do not fit.
            Some([&old.sure[..], &self.rim(new), &[self.arrow[new.place]]].concat())
        } else if is_next && new.sure.len() > old.possible.len() + 1 {
            // The new group is too large.
            Some([&new.sure[..old.possible.len() + 2], &self.rim(old), between].concat())
        } else if is_next && shifts.all(|shift| added(shift) > 1) {
            // Wherever the old shape fits, it leaves two squares over.
            Some([&old.sure[..], &new.sure, &self.rim(old), &self.rim(new), between].concat())
        } else {
            None
        }
    }

    /// The cells off the arrows that keep a group from growing.
    fn rim(&self, group: &GroupBounds) -> Vec<Cell> {
        self.frame.bordering(&group.possible).into_iter().filter(|cell| !self.is_on_arrow[cell.index()]).collect()
    }

    /// The shifts that take some cells to others.
    fn shifts(&self, cells: &[Cell], among: &[Cell]) -> impl Iterator<Item = Step> {
        let shifts = among.iter().map(|&to| self.frame.offset(cells[0], to));
        shifts.filter(|&shift| cells.iter().all(|&cell| self.lands(cell, shift, among)))
    }

    fn lands(&self, cell: Cell, shift: Step, among: &[Cell]) -> bool {
        self.frame.step(cell, shift).is_some_and(|landing| among.contains(&landing))
    }
}

impl Constraint for Growth {
    fn setup(&self, setup: &mut Setup) {
        setup.watch(self.is_square.iter().map(|square| square.cell()));
        setup.costly();
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        Conflict::unless(self.fault(view).is_none())
    }

    fn reason(&self, view: &View<'_>, _: Option<(Cell, u32)>) -> Option<Reason> {
        self.fault(view).map(Reason::from_iter)
    }
}

/// For each inner edge in a link's order, the step across it as an item and its cell: back, and then forwards.
fn steps(grid: &Grid) -> [Vec<(&'static str, Cell)>; 2] {
    let mut backwards = Vec::new();
    let mut forwards = Vec::new();
    for (step, back, on) in [(Step::RIGHT, "<", ">"), (Step::DOWN, "^", "v")] {
        for (a, b) in grid.pairs(&[step]) {
            backwards.push((back, b));
            forwards.push((on, a));
        }
    }
    [backwards, forwards]
}

/// A digit skips so many edges and marks the next, but `z` only skips.
fn read(body: &mut Body<'_>, grid: &Grid) -> Result<Vec<String>, Error> {
    let mut items = vec![".".to_owned(); grid.area()];
    for steps in steps(grid) {
        let mut place = 0;
        while place < steps.len() {
            let skipped = body.digits(1, 36).ok_or_else(|| body.damage())?;
            if skipped < 35
                && let Some(&(item, cell)) = steps.get(place + skipped)
            {
                if items[cell.index()] != "." {
                    return Err(body.damage());
                }
                items[cell.index()] = item.to_owned();
            }
            place += (skipped + 1).min(35);
        }
    }
    Ok(items)
}

fn write(items: &[String], grid: &Grid) -> Option<String> {
    let mut text = String::new();
    for steps in steps(grid) {
        let mut skipped = 0;
        for (item, cell) in steps {
            if items[cell.index()] == item {
                text.push(Code::digit(skipped)?);
                skipped = 0;
            } else if skipped == 34 {
                text.push('z');
                skipped = 0;
            } else {
                skipped += 1;
            }
        }
        if skipped > 0 {
            text.push(Code::digit(skipped)?);
        }
    }
    Some(text)
}
