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
        puzzle
            .rule("each group is on an arrow", squares.each_group_meets(puzzle.area(|cell| is_on_arrow[cell.index()])));
        puzzle.implied(
            "squares on arrows are apart",
            (squares & puzzle.area(|it| is_on_arrow[it.index()])).apart(&Step::SIDES),
        );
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
        tails.map(|tail| std::iter::successors(Some(tail), |it| next[it.index()]).collect()).collect();
    let reached: HashSet<&Cell> = arrows.iter().flatten().collect();
    let stray = steps.iter().find(|step| !reached.contains(&step.cell()));
    stray
        .inspect(|step| puzzle.refuse_clue(step, "is on an arrow that goes round in a ring"))
        .is_none()
        .then_some(arrows)
}

/// The groups along one arrow grow by a square each, and none has a second square on an arrow.
struct Growth {
    frame: Grid,
    is_square: Arc<[Literal]>,
    is_on_arrow: Arc<[bool]>,
    arrow: Vec<Cell>,
}

/// The cells that are surely in a group, and those that may be.
type Group = [Vec<Cell>; 2];

impl Growth {
    /// Statements under which the rule is broken.
    fn fault(&self, view: &View<'_>) -> Option<Vec<Literal>> {
        let truth = |cell: Cell| view.truth(self.is_square[cell.index()]);
        let known = |cells: Vec<Cell>| {
            let square = |cell: Cell| Some(self.is_square[cell.index()]).zip(truth(cell));
            cells.into_iter().filter_map(square).map(|(it, truth)| if truth { it } else { !it }).collect()
        };
        let rim = |cells: &[Cell]| {
            Vec::from_iter(self.frame.around(cells).into_iter().filter(|it| !self.is_on_arrow[it.index()]))
        };
        let mut earlier: Vec<(usize, Group)> = Vec::new();
        let is_alone = self.arrow.iter().filter(|&&cell| truth(cell) == Some(true)).count() < 2;
        for (place, &cell) in self.arrow.iter().enumerate().filter(|it| truth(*it.1) == Some(true)) {
            let sure = self.frame.reach(cell, |it| truth(it) == Some(true));
            if let Some(second) = sure[1..].iter().position(|it| self.is_on_arrow[it.index()]) {
                return Some(known(sure[..second + 2].to_vec()));
            } else if is_alone {
                break;
            }
            let possible = self.frame.reach(cell, |it| truth(it) != Some(false) && !self.is_on_arrow[it.index()]);
            for (from, [old_sure, old_possible]) in earlier.iter().rev() {
                let between = &self.arrow[*from..place];
                let is_next = between[1..].iter().all(|&cell| truth(cell) == Some(false));
                let mut shifts =
                    self.shifts(old_sure, &possible).filter(|_| possible.len() > old_sure.len()).peekable();
                let extra = |shift: Step| sure.iter().filter(|&&it| !self.lands(it, -shift, old_possible)).count();
                return Some(known(if shifts.peek().is_none() {
                    [&old_sure[..], &rim(&possible), &[cell]].concat()
                } else if is_next && sure.len() > old_possible.len() + 1 {
                    [&sure[..old_possible.len() + 2], &rim(old_possible), between].concat()
                } else if is_next && shifts.all(|shift| extra(shift) > 1) {
                    [&old_sure[..], &sure, &rim(old_possible), &rim(&possible), between].concat()
                } else {
                    continue;
                }));
            }
            earlier.push((place, [sure, possible]));
        }
        None
    }

    /// The shifts that take some cells to others.
    fn shifts(&self, cells: &[Cell], among: &[Cell]) -> impl Iterator<Item = Step> {
        let shifts = among.iter().map(|&to| self.frame.offset(cells[0], to));
        shifts.filter(|&shift| cells.iter().all(|&cell| self.lands(cell, shift, among)))
    }

    fn lands(&self, cell: Cell, shift: Step, among: &[Cell]) -> bool {
        self.frame.step(cell, shift).is_some_and(|it| among.contains(&it))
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
    let edges = || {
        [(Step::RIGHT, "<", ">"), (Step::DOWN, "^", "v")].into_iter().flat_map(|(step, back, on)| {
            grid.pairs(&[step]).map(move |(a, b)| [(back, b), (on, a)]).collect::<Vec<_>>()
        })
    };
    [0, 1].map(|way| edges().map(|edge| edge[way]).collect())
}

/// A digit skips so many edges and marks the next, but `z` only skips.
fn read(body: &mut Body<'_>, grid: &Grid) -> Result<Vec<String>, Error> {
    let mut items = vec![".".to_owned(); grid.area()];
    for steps in steps(grid) {
        let mut place = 0;
        while place < steps.len() {
            let skipped = body.digits(1, 36).ok_or_else(|| body.damage())?;
            if let Some(&(item, cell)) = steps.get(place + skipped).filter(|_| skipped < 35) {
                (std::mem::replace(&mut items[cell.index()], item.to_owned()) == ".")
                    .then_some(())
                    .ok_or_else(|| body.damage())?;
            }
            place += (skipped + 1).min(35);
        }
    }
    Ok(items)
}

fn write(items: &[String], grid: &Grid) -> Option<String> {
    let marks = steps(grid).map(|steps| Vec::from_iter(steps.iter().map(|&(item, cell)| items[cell.index()] == item)));
    let runs = marks.iter().flat_map(|marks| marks.split_inclusive(|&mark| mark));
    runs.map(|run| {
        let gap = run.iter().filter(|&&mark| !mark).count();
        let last = Code::digit(gap % 35).filter(|_| gap < run.len() || gap % 35 > 0);
        Some("z".repeat(gap / 35).chars().chain(last).collect::<String>())
    })
    .collect()
}
