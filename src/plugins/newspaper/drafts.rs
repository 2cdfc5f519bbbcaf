//! The drafts of the genres in this folder that need more than their keys can say.

use indexmap::IndexMap;

use crate::rules::prelude::*;

/// How often a path's end is moved, for each cell, to make the path a random one.
const MOVES_FOR_A_CELL: usize = 12;

pub(super) fn dominosa(draft: &Draft<'_>) -> Result<(), Error> {
    let grid = draft.grid();
    let numbers = grid.height().min(grid.width());
    if grid.height().abs_diff(grid.width()) != 1 {
        return Err(Error::input("a set of dominoes fills a board that is one cell wider than high, such as 7x8"));
    }
    let mut set = Vec::from_iter((0..numbers).flat_map(|high| (0..=high).map(move |low| [low, high])));
    let mut halves = vec![0; grid.area()];
    let places = draft.dominoes();
    for place in &places {
        let mut domino = set.swap_remove(draft.roll(place[0], set.len()));
        domino.rotate_left(draft.roll(place[1], 2));
        place.iter().zip(domino).for_each(|(cell, half)| halves[cell.index()] = half);
    }
    // Two that lie side by side could be turned, if the numbers at two opposite corners are alike.
    for [a, b, c, d] in grid.points().filter_map(|[a, b, c, d]| Some([a?, b?, c?, d?])) {
        let is_placed = |ends: [Cell; 2]| places.binary_search_by(|place| place[..].cmp(&ends)).is_ok();
        let is_twisted = halves[a.index()] == halves[d.index()] || halves[b.index()] == halves[c.index()];
        if is_twisted && (is_placed([a, b]) && is_placed([c, d]) || is_placed([a, c]) && is_placed([b, d])) {
            draft.flaw(draft.choose(a, [a, b, c, d]).unwrap_or(a));
        }
    }
    draft.write("grid", |cell| Some(halves[cell.index()]));
    Ok(())
}

pub(super) fn hidato(draft: &Draft<'_>) -> Result<(), Error> {
    let numbers = numbered(&path_through_all(draft, &Step::KING));
    let is_end = |cell: Cell| [1, numbers.len()].contains(&numbers[cell.index()]);
    draft.write("grid", |cell| is_end(cell).then_some(numbers[cell.index()]));
    draft.offer("grid", |cell| (!is_end(cell)).then_some(numbers[cell.index()]));
    Ok(())
}

pub(super) fn numbrix(draft: &Draft<'_>) -> Result<(), Error> {
    let numbers = numbered(&path_through_all(draft, &Step::SIDES));
    draft.offer("grid", |cell| Some(numbers[cell.index()]));
    Ok(())
}

pub(super) fn zip(draft: &Draft<'_>) -> Result<(), Error> {
    let grid = draft.grid();
    let path = path_through_all(draft, &Step::SIDES);
    let places = numbered(&path);
    let is_stop = |cell: Cell| [1, path.len()].contains(&places[cell.index()]) || draft.has_clue(cell, 22);
    let stops = Vec::from_iter(path.iter().copied().filter(|&cell| is_stop(cell)));
    draft.write("grid", |cell| Some(1 + stops.iter().position(|&stop| stop == cell)?));
    let unused = grid.pairs(&Step::SIDES).filter(|&(a, b)| places[a.index()].abs_diff(places[b.index()]) > 1);
    draft.offer_list("borders", unused.map(|(a, b)| format!("{}-{}", grid.name(a), grid.name(b))));
    Ok(())
}

/// A random Hamiltonian path, by backbite moves: an end is joined to a neighbour, and the ring that this closes is cut.
fn path_through_all(draft: &Draft<'_>, steps: &[Step]) -> Vec<Cell> {
    let grid = draft.grid();
    let mut path = Vec::new();
    for (row, mut cells) in grid.rows().enumerate() {
        if row % 2 == 1 {
            cells.reverse();
        }
        path.extend(cells);
    }
    // One cell makes every choice, so that to vary any other leaves the path as it is.
    let chooser = Cell::new(0);
    for _ in 0..MOVES_FOR_A_CELL * grid.area() {
        if draft.roll(chooser, 2) == 0 {
            path.reverse();
        }
        let joined = draft.choose(chooser, grid.neighbours(path[0], steps));
        let place = path.iter().position(|&cell| Some(cell) == joined).unwrap_or(0);
        path[..place].reverse();
    }
    path
}

/// Each cell's place on a path through them all, from 1.
fn numbered(path: &[Cell]) -> Vec<usize> {
    let mut numbers = vec![0; path.len()];
    for (cell, number) in path.iter().zip(1..) {
        numbers[cell.index()] = number;
    }
    numbers
}

/// Dominoes become magnets in a random order, wherever one way round fits. An easy puzzle may have a given pole.
pub(super) fn magnets(draft: &Draft<'_>) -> Result<(), Error> {
    let grid = draft.grid();
    let mut dominoes = draft.dominoes();
    draft.write_rooms("rooms", &dominoes);
    dominoes.retain(|domino| domino.len() == 2 && draft.roll(domino[0], 100) < 90);
    dominoes.sort_by_cached_key(|domino| draft.roll(domino[0], 1 << 16));
    let mut poles = vec![None; grid.area()];
    for domino in dominoes {
        let fits = |cell, pole| grid.neighbours(cell, &Step::SIDES).all(|next| poles[next.index()] != Some(pole));
        let ways =
            [['+', '-'], ['-', '+']].into_iter().filter(|way| fits(domino[0], way[0]) && fits(domino[1], way[1]));
        for (cell, pole) in domino.iter().zip(draft.choose(domino[0], ways).into_iter().flatten()) {
            poles[cell.index()] = Some(pole);
        }
    }
    let count = |line: Vec<Cell>, pole| line.iter().filter(|cell| poles[cell.index()] == Some(pole)).count();
    for (above, beside, pole) in [("top", "left", '+'), ("bottom", "right", '-')] {
        draft.set(above, Vec::from_iter(grid.columns().map(|line| count(line, pole))));
        draft.set(beside, Vec::from_iter(grid.rows().map(|line| count(line, pole))));
    }
    if draft.difficulty() == Some(Difficulty::Easy) {
        draft.offer("grid", |cell| if draft.has_clue(cell, 30) { poles[cell.index()] } else { None });
    }
    Ok(())
}

/// Some dominoes at the corners are left out, to give the board a shape.
pub(super) fn pips(draft: &Draft<'_>) -> Result<(), Error> {
    let frame = draft.grid();
    let is_corner = |&cell: &Cell| frame.neighbours(cell, &Step::SIDES).count() == 2;
    let is_left_out = |place: &Vec<Cell>| {
        place.len() < 2 || frame.area() > 12 && place.iter().any(is_corner) && draft.roll(place[0], 2) == 0
    };
    let (holes, places): (Vec<_>, Vec<_>) = draft.dominoes().into_iter().partition(is_left_out);
    let grid = frame.clone().without(holes.concat());
    let mut rooms = draft.rooms(&[1, 2, 2, 3], |room| room.iter().all(|&cell| grid.contains(cell)));
    rooms.retain(|room| grid.contains(room[0]));
    let mut pips = Vec::from_iter(frame.cells().map(|cell| draft.roll(cell, 7)));
    let mut clues = Vec::new();
    for room in &rooms {
        let is_even = room.len() > 1 && draft.roll(room[0], 3) == 0;
        if is_even {
            room.iter().for_each(|cell| pips[cell.index()] = pips[room[0].index()]);
        }
        let total: usize = room.iter().map(|cell| pips[cell.index()]).sum();
        clues.push(if is_even { "=".to_owned() } else { total.to_string() });
    }
    let names = draft.write_rooms("rooms", &rooms);
    draft.write("rooms", |cell| (!grid.contains(cell)).then_some('#'));
    draft.set("clues", IndexMap::<_, _>::from_iter(names.into_iter().zip(clues)));
    let halves = |place: &Vec<Cell>| [0, 1].map(|half| pips[place[half].index()]);
    let mut dominoes = Vec::from_iter(places.iter().map(halves).map(|[a, b]| [a.min(b), a.max(b)]));
    dominoes.sort_unstable();
    draft.set("dominoes", dominoes);
    Ok(())
}

pub(super) fn snake(draft: &Draft<'_>) -> Result<(), Error> {
    let grid = draft.grid();
    let snake = draft.fill(60)?;
    let is_on = |cell| snake.value(cell) > 0;
    let is_end = |cell| is_on(cell) && grid.neighbours(cell, &Step::SIDES).filter(|&next| is_on(next)).count() == 1;
    if 3 * grid.cells().filter(|&cell| is_on(cell)).count() < grid.area() {
        return Err(Error::input("the snake is too short"));
    }
    draft.write("grid", |cell| is_end(cell).then_some('o'));
    draft.write_counts(is_on);
    Ok(())
}

pub(super) fn str8ts(draft: &Draft<'_>) -> Result<(), Error> {
    let frame = draft.grid();
    let grid = frame.clone().without(frame.cells().filter(|&cell| draft.is_picked(cell, 24)));
    draft.write("grid", |cell| (!grid.contains(cell)).then_some('#'));
    let answer = draft.fill(100)?;
    let mut digits = Vec::from_iter(frame.cells().map(|cell| if grid.contains(cell) { answer.value(cell) } else { 0 }));
    for block in frame.cells().filter(|&cell| !grid.contains(cell) && draft.roll(cell, 3) == 0) {
        let in_line = Vec::from_iter(Step::SIDES.into_iter().flat_map(|step| frame.ray(block, step)));
        let unused = (1..=frame.width()).filter(|&digit| in_line.iter().all(|cell| digits[cell.index()] != digit));
        digits[block.index()] = draft.choose(block, unused).unwrap_or(0);
    }
    let is_numbered_block = |cell: Cell| !grid.contains(cell) && digits[cell.index()] > 0;
    draft.write("grid", |cell| is_numbered_block(cell).then(|| format!("#{}", digits[cell.index()])));
    draft.offer("grid", |cell| grid.contains(cell).then_some(digits[cell.index()]));
    Ok(())
}

/// The track comes in at the left and leaves at the bottom. It starts as an L, and is then pushed out of line.
pub(super) fn train_tracks(draft: &Draft<'_>) -> Result<(), Error> {
    let grid = draft.grid();
    let corner = Cell::new(0);
    let mut start = grid.row(draft.roll(corner, grid.height() / 2));
    start.truncate(grid.width() - draft.roll(corner, grid.width() / 2));
    let mut track = Vec::from_iter(start.iter().copied().chain(grid.ray(start[start.len() - 1], Step::DOWN)));
    for cell in draft.shuffled().into_iter().cycle().take(4 * grid.area()) {
        if let Some(place) = track.iter().position(|&other| other == cell) {
            bend(draft, &mut track, place);
        }
    }
    let missed = grid.rows().chain(grid.columns()).filter(|line| !line.iter().any(|cell| track.contains(cell)));
    if missed.count() > (grid.height() + grid.width()) / 16 {
        return Err(Error::input("the track leaves part of the board empty"));
    }
    let mut pieces = vec![None; grid.area()];
    for (place, &cell) in track.iter().enumerate() {
        let back = place.checked_sub(1).map_or(Step::LEFT, |before| grid.offset(cell, track[before]));
        let on = track.get(place + 1).map_or(Step::DOWN, |&after| grid.offset(cell, after));
        let sides = [(Step::UP, 'n'), (Step::DOWN, 's'), (Step::RIGHT, 'e'), (Step::LEFT, 'w')];
        pieces[cell.index()] =
            Some(String::from_iter(sides.iter().filter(|it| [back, on].contains(&it.0)).map(|it| it.1)));
    }
    let is_end = |cell| [track[0], track[track.len() - 1]].contains(&cell);
    draft.write_counts(|cell| pieces[cell.index()].is_some());
    draft.write("grid", |cell| if is_end(cell) { pieces[cell.index()].as_ref() } else { None });
    draft.offer(
        "grid",
        |cell| if is_end(cell) || draft.has_clue(cell, 60) { None } else { pieces[cell.index()].as_ref() },
    );
    Ok(())
}

/// Turns a corner of a track the other way, or else leads the next step round by the two cells beside it, if they are free.
fn bend(draft: &Draft<'_>, track: &mut Vec<Cell>, place: usize) {
    let grid = draft.grid();
    let here = track[place];
    let Some(&next) = track.get(place + 1) else { return };
    let on = grid.offset(here, next);
    let free = |cell, step| grid.step(cell, step).filter(|beside| !track.contains(beside));
    let side = [Step::new(on.right(), on.down()), -Step::new(on.right(), on.down())][draft.roll(here, 2)];
    if let Some(across) = place.checked_sub(1).and_then(|before| free(track[before], on)) {
        track[place] = across;
    } else if let (Some(a), Some(b)) = (free(here, side), free(next, side))
        && 20 * track.len() < 9 * grid.area()
    {
        track.splice(place + 1..place + 1, [a, b]);
    }
}
