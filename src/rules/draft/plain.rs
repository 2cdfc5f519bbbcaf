//! The draft that follows from a genre's keys: lay out any blocks and rooms, fill the board in, and offer each clue that
//! is true of the answer.

use serde_json::Value;

use super::pages::{Form, Pages};
use super::reading::OpenPlaces;
use super::{Answer, Draft, RoomPlan};
use crate::Error;
use crate::analysis::Difficulty;
use crate::clues::{KeySpec, Look, Place, side_name, usual_fleet};
use crate::engine::Cell;
use crate::grid::{Side, Step};

/// Of the cells, the percent that are blocks where a key's clues all are, unless the setter says.
const USUAL_BLOCKS: usize = 20;
const PATH_LENGTHS: [usize; 5] = [3, 4, 4, 5, 6];

/// Whether a plain draft can write all that a key needs.
pub(super) fn can_write(key: &KeySpec) -> bool {
    key.is_optional || !matches!(key.place, Place::Cages | Place::Runs | Place::Numbers | Place::Pairs)
}

pub(super) fn write(draft: &Draft<'_>) -> Result<(), Error> {
    let settings = &draft.workshop.settings;
    let keys = Vec::from_iter(draft.workshop.keys().filter(|key| !settings.omitted.contains(&key.name)));
    let mut rooms = Vec::new();
    for key in &keys {
        match key.place {
            Place::Rooms if settings.setter.rooms != RoomPlan::RoundAnswer => {
                rooms = lay_rooms(draft);
                draft.write_rooms(&key.name, &rooms);
            }
            Place::Paths => draft.set(&key.name, lay_paths(draft)),
            Place::Fleet => draft.set(&key.name, fleet_that_fits(draft)),
            _ => {}
        }
    }
    let places = Vec::from_iter(keys.iter().flat_map(|key| prepare(draft, key, &rooms)));
    let mut bare = draft.pages.borrow().clone();
    // A number that is in no cell leaves the answer free, so it can be worked out along with that.
    let is_foreseen = |places: &&OpenPlaces<'_>| places.key.place != Place::Cells && places.key.patterns() == ["?"];
    for places in places.iter().filter(is_foreseen) {
        add(draft, places, places.are_open.iter().map(|&is_open| is_open.then(|| "?".to_owned())));
    }
    let answer = draft.fill(settings.setter.filled)?;
    if settings.setter.rooms == RoomPlan::RoundAnswer
        && let Some(key) = keys.iter().find(|key| key.place == Place::Rooms)
    {
        draft.write_rooms(&key.name, &rooms_round_answer(draft, &answer));
        bare = draft.pages.borrow().clone();
    }
    for places in &places {
        if !is_foreseen(&places) || draft.pages.borrow().has_open_number(places.name) {
            read_off(draft, &bare, places, &answer)?;
        }
    }
    Ok(())
}

fn lay_rooms(draft: &Draft<'_>) -> Vec<Vec<Cell>> {
    let settings = &draft.workshop.settings;
    match settings.setter.rooms {
        _ if settings.room_sizes == [2] => draft.dominoes(),
        RoomPlan::Rectangles => draft.rectangles(&settings.room_sizes),
        _ => draft.rooms(&settings.room_sizes, |_| true),
    }
}

/// A room round each of an answer's pieces, or else round each of its shaded groups.
fn rooms_round_answer(draft: &Draft<'_>, answer: &Answer) -> Vec<Vec<Cell>> {
    let groups = if answer.pieces().is_empty() { answer.groups(1) } else { answer.pieces().to_vec() };
    let homes = draft.homes(&groups);
    let has_one_whole_group = |room: &[Cell]| {
        let own = Vec::from_iter(room.iter().filter_map(|cell| homes[cell.index()]));
        let Some(&first) = own.first() else { return false };
        room.len() > 1 && own.len() == groups[first].len() && own.iter().all(|&group| group == first)
    };
    draft.reshaped(|| draft.rooms_round(&groups), has_one_whole_group)
}

/// Straight paths that cover the board.
fn lay_paths(draft: &Draft<'_>) -> Vec<String> {
    let grid = draft.grid();
    let is_straight = |cells: &[Cell]| {
        let span = grid.offset(cells[0], cells[cells.len() - 1]);
        span.down() == 0 || span.right() == 0 && span.down().unsigned_abs() + 1 == cells.len()
    };
    let mut paths = Vec::new();
    for cells in draft.rooms(&PATH_LENGTHS, is_straight) {
        let mut ends = [cells[0], cells[cells.len() - 1]];
        ends.rotate_left(draft.roll(cells[0], 2));
        if cells.len() == 1 {
            draft.flaw(cells[0]);
        }
        paths.push(ends.map(|end| grid.name(end)).join("-"));
    }
    paths
}

/// The largest usual fleet that fills at most two sevenths of the board.
fn fleet_that_fits(draft: &Draft<'_>) -> Vec<usize> {
    let fleets = (1..).map(usual_fleet).take_while(|ships| 7 * ships.iter().sum::<usize>() <= 2 * draft.grid().area());
    fleets.last().unwrap_or(vec![1])
}

/// Writes what a key has before the board is filled, and returns where its clues could go.
fn prepare<'a>(draft: &Draft<'_>, key: &'a KeySpec, rooms: &[Vec<Cell>]) -> Vec<OpenPlaces<'a>> {
    let grid = draft.grid();
    let places = |name, form, blank, are_open| OpenPlaces { key, name, form, blank, are_open };
    let (height, width) = draft.extent(&key.name);
    let in_drawing = |are_open| vec![places(&key.name, Form::Drawing(width), Value::Null, are_open)];
    match key.place {
        Place::Cells if key.is_optional && key.patterns().is_empty() => Vec::new(),
        Place::Cells => in_drawing(lay_blocks(draft, key)),
        Place::Points | Place::Halves => {
            draft.write(&key.name, |_| None::<char>);
            in_drawing(vec![true; height * width])
        }
        Place::InRooms => in_drawing(grid.cells().map(|cell| rooms.iter().any(|room| room[0] == cell)).collect()),
        Place::Outside(_) => {
            let length = |side| if matches!(side, Side::Top | Side::Bottom) { grid.width() } else { grid.height() };
            let beside = |side| places(side_name(side), Form::List, key.blank(), vec![true; length(side)]);
            key.place.sides().map(beside).collect()
        }
        Place::Edges | Place::Between => {
            let edges = grid.cells().flat_map(|cell| [Step::RIGHT, Step::DOWN].map(|it| grid.step(cell, it).is_some()));
            vec![places(&key.name, Form::List, Value::Null, edges.collect())]
        }
        _ => Vec::new(),
    }
}

/// Writes a key's blocks, and returns for each cell whether it could have a clue.
fn lay_blocks(draft: &Draft<'_>, key: &KeySpec) -> Vec<bool> {
    let patterns = key.patterns();
    let are_clues_blocks = key.blocks.is_some() || patterns.is_empty();
    let usual = if are_clues_blocks { USUAL_BLOCKS } else { 0 };
    let percent = if key.has_blocks() { draft.workshop.settings.setter.blocks.unwrap_or(usual) } else { 0 };
    let is_block = |cell| percent > 0 && draft.has_clue(cell, percent);
    let are_blocks = Vec::from_iter(draft.grid().cells().map(is_block));
    let token = ["#", "?"].into_iter().find(|token| key.parse(token).is_some()).or(patterns.first().map(|it| &**it));
    draft.write(&key.name, |cell| if are_blocks[cell.index()] { token } else { None });
    are_blocks.into_iter().map(|is_block| is_block == are_clues_blocks).collect()
}

/// Adds a clue that is true of the answer at each open place that has one. `bare` is the draft with no clues.
fn read_off(draft: &Draft<'_>, bare: &Pages, places: &OpenPlaces<'_>, answer: &Answer) -> Result<(), Error> {
    let key = places.key;
    let cells = (0..places.are_open.len()).map(Cell::new);
    let tokens = if key.look == Look::Given {
        let given = |cell: Cell| {
            if !places.are_open[cell.index()] {
                return Vec::new();
            }
            let token = answer.value(cell).to_string();
            if key.parse(&token).is_some() { vec![token] } else { Vec::new() }
        };
        cells.clone().map(given).collect()
    } else {
        draft.true_tokens(bare, places, answer)?
    };
    if !key.has_blocks() {
        draft.pages_mut().clear(places.name);
    }
    let one = |(cell, mut tokens): (Cell, Vec<String>)| {
        // With a sign on every edge, no clue in a cell would be needed.
        if key.place.is_listed() && draft.roll(cell, 3) > 0 {
            return None;
        }
        if tokens.len() > 1 { draft.choose(cell, tokens) } else { tokens.pop() }
    };
    add(draft, places, cells.zip(tokens).map(one));
    Ok(())
}

/// Offers some clues. Two sorts are written instead, and so stay: blocks that have no plain form, and the clues beside
/// the board of an easy or medium puzzle.
fn add(draft: &Draft<'_>, places: &OpenPlaces<'_>, tokens: impl Iterator<Item = Option<String>>) {
    let key = places.key;
    let are_spare = match key.place {
        Place::Outside(_) => draft.difficulty() > Some(Difficulty::Medium),
        _ => key.blocks.is_none() || key.has_form("#"),
    };
    let items = tokens.enumerate().map(|(place, token)| Some(draft.item_for(places, place, &token?))).collect();
    draft.pages_mut().add(places.name, places.form, places.blank.clone(), items, are_spare);
}
