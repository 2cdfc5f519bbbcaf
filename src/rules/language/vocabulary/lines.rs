//! Lines between the centres of cells, their directions, and bridges.

use std::rc::Rc;

use super::convert::{AllInGrid, InGrid};
use crate::engine::Cell;
use crate::grid::Step;
use crate::rules::language::scope::Stop;
use crate::rules::{Area, Bridge, Condition, Flow, LineLayer, Quantity, Requirement, any, count};

words! { scope, puzzle;
    /// That a line leaves a cell this way.
    fn at(lines: LineLayer, cell: Cell, step: Step) -> Condition { lines.at(cell, step) }
    /// That a line joins two neighbours.
    fn between(lines: LineLayer, a: Cell, b: Cell) -> Condition { lines.between(a, b) }
    /// That a line goes on this way from the next cell.
    fn onward(lines: LineLayer, cell: Cell, step: Step) -> Condition { lines.onward(cell, step) }
    /// That any line leaves a cell.
    fn visits(lines: LineLayer, cell: Cell) -> Condition { lines.visits(cell) }
    /// The cells that one does.
    fn visited(lines: LineLayer) -> Area { lines.visited() }
    /// That a line visits every cell.
    fn everywhere(lines: LineLayer) -> Condition { lines.everywhere() }
    /// That a line turns in a cell.
    fn turns(lines: LineLayer, cell: Cell) -> Condition { lines.turns(cell) }
    /// That one goes straight through it.
    fn straight(lines: LineLayer, cell: Cell) -> Condition { lines.straight(cell) }
    /// How many lines leave it.
    fn degree(lines: LineLayer, cell: Cell) -> Quantity { lines.degree(cell) }
    /// How many steps a line goes straight on from it.
    fn run(lines: LineLayer, cell: Cell, step: Step) -> Quantity { lines.run(cell, step) }
    /// How many lines lead out of some cells.
    fn leaving(lines: LineLayer, cells: AllInGrid) -> Quantity { lines.leaving(&cells) }
    /// How often the lines cross a room's border.
    fn crossings(lines: LineLayer, room: AllInGrid) -> Quantity { lines.crossings(&room) }
    /// That a cell which the loop does not visit lies inside it.
    fn encloses(lines: LineLayer, cell: Cell) -> Condition { lines.encloses(cell) }
    /// They form one loop that neither branches nor crosses itself, or there are none.
    fn single_loop(lines: LineLayer) -> Requirement { lines.single_loop() }
    /// The same, but it may cross itself, going straight on both ways.
    fn crossing_loop(lines: LineLayer) -> Requirement { lines.crossing_loop() }
    /// They form one path between two cells.
    fn single_path(lines: LineLayer, from: InGrid, to: InGrid) -> Requirement { lines.single_path(from.0, to.0) }
    /// They form one path that starts at the first of some cells, takes them in order, and ends at the last.
    fn path_through(lines: LineLayer, stops: AllInGrid) -> Requirement {
        scope.sweep()?;
        lines.path_through(&stops)
    }
    /// They form a path between each two ends, and nothing else. Paths share no cell.
    fn paths(lines: LineLayer, ends: Vec<Vec<InGrid>>) -> Requirement {
        let pair = |ends: &Vec<InGrid>| if let [a, b] = &ends[..] { Some([a.0, b.0]) } else { None };
        let pairs: Option<Vec<_>> = ends.iter().map(pair).collect();
        scope.sweep()?;
        lines.paths(&pairs.ok_or_else(|| Stop::input("each path has two ends"))?)
    }
    /// They are all joined up. There may be none.
    fn connected(lines: LineLayer) -> Requirement { lines.connected() }
    /// They cross any closed border an even number of times. Under `implied` it speeds up a loop through rooms.
    fn cross_evenly(lines: LineLayer) -> Requirement { lines.cross_evenly() }
    /// A direction along each line, which is no part of the answer.
    fn flow(lines: LineLayer) -> Flow { puzzle.flow(|a, b| lines.between(a, b)) }
    /// That it runs from a cell this way.
    fn at(flow: Flow, cell: Cell, step: Step) -> Condition {
        if puzzle.frame().contains(cell) { flow.at(cell, step) } else { false.into() }
    }
    /// How many ways it runs from a cell.
    fn out_of(flow: Flow, cell: InGrid) -> Quantity { flow.out_of(cell.0) }
    /// How many ways it runs to a cell.
    fn to(flow: Flow, cell: InGrid) -> Quantity { flow.to(cell.0) }
    /// How many lines end at a clue. A double bridge has two.
    fn strands(bridges: Rc<[Bridge]>, cell: Cell) -> Quantity {
        scope.take_steps(bridges.len() / 8)?;
        bridges.iter().filter(|bridge| bridge.ends.contains(&cell)).map(|bridge| bridge.strands).sum()
    }
    /// How many join two clues.
    fn strands(bridges: Rc<[Bridge]>, a: Cell, b: Cell) -> Quantity {
        scope.take_steps(bridges.len() / 8)?;
        bridges.iter().filter(|bridge| bridge.ends == [a.min(b), a.max(b)]).map(|bridge| bridge.strands).sum()
    }
    /// That no two bridges cross.
    fn never_cross(bridges: Rc<[Bridge]>) -> Condition {
        scope.sweep()?;
        let mut over = vec![Vec::new(); puzzle.frame().area()];
        for bridge in bridges.iter() {
            for cell in &bridge.over {
                over[cell.index()].push(bridge.is_built);
            }
        }
        !any(over.into_iter().map(|bridges| count(bridges).at_least(2)))
    }
    /// The clues are all joined up by them.
    fn connected(bridges: Rc<[Bridge]>) -> Requirement {
        let islands = puzzle.area(|cell| puzzle.clue_at(cell).is_some());
        islands.joined_by(bridges.iter().map(|bridge| (bridge.is_built, bridge.ends)))
    }
}
