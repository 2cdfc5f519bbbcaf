//! Random ways to divide the board.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use super::Draft;
use super::dice::Change;
use crate::analysis::Random;
use crate::definition::is_rectangle;
use crate::engine::Cell;
use crate::grid::Step;

/// How often each 2x2 block is offered a turn, to shuffle a tiling by dominoes.
const SWEEPS: usize = 6;

#[derive(Clone, Default)]
struct Room {
    cells: Vec<Cell>,
    /// The size that it is growing towards, once it has started.
    aim: Option<usize>,
}

impl Draft<'_> {
    /// Divides the board into connected rooms, each in reading order. A room grows towards a size that is one of
    /// `sizes`, and only ever to cells that pass a test together. A cell that is left alone then joins a room if it can.
    pub fn rooms(&self, sizes: &[usize], test: impl Fn(&[Cell]) -> bool) -> Vec<Vec<Cell>> {
        self.grow_rooms(&[], sizes, &test)
    }

    /// The same, where some groups of cells stay together.
    pub fn rooms_from(&self, groups: &[Vec<Cell>], sizes: &[usize], test: impl Fn(&[Cell]) -> bool) -> Vec<Vec<Cell>> {
        self.grow_rooms(groups, sizes, &test)
    }

    /// As [`rooms`](Self::rooms), each of them a rectangle.
    pub fn rectangles(&self, sizes: &[usize]) -> Vec<Vec<Cell>> {
        self.rooms(sizes, |cells| is_rectangle(self.grid(), cells))
    }

    /// Divides the board into a room round each of some groups of cells.
    pub fn rooms_round(&self, groups: &[Vec<Cell>]) -> Vec<Vec<Cell>> {
        let mut homes = self.homes(groups);
        let mut rooms = groups.to_vec();
        // Each cell takes its own time to fall to a room that has reached it.
        let delays = Vec::from_iter(self.grid().cells().map(|cell| self.roll(cell, 12).pow(3) + self.roll(cell, 8)));
        let mut arrivals = BinaryHeap::new();
        for (room, cells) in groups.iter().enumerate() {
            arrivals.extend(cells.iter().map(|&cell| Reverse((delays[cell.index()], cell, room))));
        }
        while let Some(Reverse((time, cell, room))) = arrivals.pop() {
            for next in self.grid().neighbours(cell, &Step::SIDES) {
                if homes[next.index()].is_none() {
                    homes[next.index()] = Some(room);
                    rooms[room].push(next);
                    arrivals.push(Reverse((time + delays[next.index()], next, room)));
                }
            }
        }
        for room in &mut rooms {
            room.sort_unstable();
        }
        rooms.sort_unstable();
        rooms
    }

    /// Rooms that are varied a cell at a time, which suits a puzzle that has no other clue. They are the `first` ones
    /// until all pass a test, and any that fails is a [flaw](Self::flaw). From then on a cell moves to the next room
    /// only if both still do.
    pub fn reshaped(&self, first: impl FnOnce() -> Vec<Vec<Cell>>, test: impl Fn(&[Cell]) -> bool) -> Vec<Vec<Cell>> {
        let earlier = self.dice.borrow().earlier_rooms.clone();
        let mut rooms = match earlier {
            Some(earlier) if earlier.iter().all(|room| test(room)) => earlier.to_vec(),
            _ => first(),
        };
        let mut dice = self.dice.borrow_mut();
        if dice.change == Change::Rooms {
            let mut random = Random::new(dice.seed);
            for &spot in &dice.spots {
                self.move_a_cell(&mut rooms, spot, &test, &mut random);
            }
        }
        let misfits = Vec::from_iter(rooms.iter().filter(|room| !test(room)));
        if misfits.is_empty() {
            dice.rooms = Some(Rc::new(rooms.clone()));
        }
        drop(dice);
        for room in misfits {
            self.flaw(room[self.roll(room[0], room.len())]);
        }
        rooms
    }

    /// Moves the cell that is nearest to a spot, of those that can. Any that it cuts off from its room go with it.
    fn move_a_cell(&self, rooms: &mut [Vec<Cell>], spot: Cell, test: &dyn Fn(&[Cell]) -> bool, random: &mut Random) {
        let grid = self.grid();
        let homes = self.homes(rooms);
        for cell in grid.reach(spot, |_| true) {
            let Some(from) = homes[cell.index()] else { continue };
            let mut beside = Vec::from_iter(grid.neighbours(cell, &Step::SIDES));
            random.shuffle(&mut beside);
            let Some(to) = beside.iter().filter_map(|next| homes[next.index()]).find(|&to| to != from) else {
                continue;
            };
            for &start in beside.iter().filter(|next| homes[next.index()] == Some(from)) {
                let rest = grid.reach(start, |other| other != cell && homes[other.index()] == Some(from));
                let (kept, mut joined): (Vec<Cell>, Vec<Cell>) = rooms[from].iter().partition(|it| rest.contains(it));
                joined.extend(&rooms[to]);
                joined.sort_unstable();
                if test(&kept) && test(&joined) {
                    rooms[from] = kept;
                    rooms[to] = joined;
                    rooms.sort_unstable();
                    return;
                }
            }
        }
    }

    /// Divides the board into dominoes. If it has an odd number of cells, the last is left alone.
    pub fn dominoes(&self) -> Vec<Vec<Cell>> {
        let grid = self.grid();
        let mut partners = Vec::from_iter(grid.cells());
        for step in [Step::RIGHT, Step::DOWN] {
            for (a, b) in grid.pairs(&[step]) {
                if partners[a.index()] == a && partners[b.index()] == b {
                    partners.swap(a.index(), b.index());
                }
            }
        }
        let blocks = Vec::from_iter(grid.points().filter_map(|[a, b, c, d]| Some([a?, b?, c?, d?])));
        for &[a, b, c, d] in blocks.iter().cycle().take(SWEEPS * blocks.len()) {
            let is_turned = self.roll(a, 2) == 0;
            let pairs = match (partners[a.index()], partners[d.index()]) {
                ends if is_turned && ends == (b, c) => [(a, c), (b, d)],
                ends if is_turned && ends == (c, b) => [(a, b), (c, d)],
                _ => continue,
            };
            for (one, other) in pairs {
                partners[one.index()] = other;
                partners[other.index()] = one;
            }
        }
        grid.joined(grid.cells().zip(partners))
    }

    /// Kruskal's algorithm, with limits on what may be joined.
    fn grow_rooms(&self, groups: &[Vec<Cell>], sizes: &[usize], test: &dyn Fn(&[Cell]) -> bool) -> Vec<Vec<Cell>> {
        let grid = self.grid();
        let largest = sizes.iter().copied().max().unwrap_or(1);
        let aim = |cell| sizes.get(self.roll(cell, sizes.len())).copied();
        let mut pairs = Vec::from_iter(grid.pairs(&Step::SIDES).map(|(a, b)| (self.roll(a, 1 << 16), aim(a), a, b)));
        pairs.sort_unstable();
        let mut rooms = vec![Room::default(); groups.len() + grid.area()];
        let mut homes = Vec::new();
        for (cell, group) in grid.cells().zip(self.homes(groups)) {
            let home = group.unwrap_or(groups.len() + cell.index());
            rooms[home].cells.push(cell);
            homes.push(home);
        }
        let mut cells = Vec::new();
        for is_last in [false, false, true] {
            for &(_, size, a, b) in &pairs {
                let [a, b] = [a, b].map(|cell| homes[cell.index()]);
                let aim = rooms[a].aim.max(rooms[b].aim).or(size);
                let is_alone = rooms[a].cells.len() == 1 || rooms[b].cells.len() == 1;
                let most = if is_last && is_alone { largest } else { aim.unwrap_or(1) };
                if a == b || rooms[a].cells.len() + rooms[b].cells.len() > most {
                    continue;
                }
                cells.clear();
                cells.extend(rooms[a].cells.iter().chain(&rooms[b].cells));
                cells.sort_unstable();
                if test(&cells) {
                    for cell in std::mem::take(&mut rooms[b].cells) {
                        homes[cell.index()] = a;
                    }
                    std::mem::swap(&mut rooms[a].cells, &mut cells);
                    rooms[a].aim = aim;
                }
            }
        }
        let mut rooms = Vec::from_iter(rooms.into_iter().map(|room| room.cells).filter(|cells| !cells.is_empty()));
        rooms.sort_unstable();
        rooms
    }
}
