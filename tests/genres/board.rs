//! Tiny boards, drawn at random, as the plain rules see them and as a definition writes them.

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Map, Value};

use crate::plain::*;

pub const ARROWS: [(char, Spot); 4] = [('^', UP), ('>', RIGHT), ('v', DOWN), ('<', LEFT)];

pub struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: &str) -> Self {
        Self(Pcg32::seed_from_u64(seed.bytes().fold(0, |sum: u64, it| sum.wrapping_mul(131).wrapping_add(it.into()))))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    pub fn between(&mut self, least: usize, most: usize) -> usize {
        least + self.below(most - least + 1)
    }

    pub fn one_in(&mut self, chances: usize) -> bool {
        self.below(chances) == 0
    }

    pub fn pick<T>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        let mut items = Vec::from_iter(items);
        (!items.is_empty()).then(|| items.swap_remove(self.below(items.len())))
    }

    /// One of some words, with any arrow in place of `@`.
    pub fn word(&mut self, words: &str) -> String {
        self.pick(words.split(' ')).unwrap().replace('@', &ARROWS[self.below(4)].0.to_string())
    }
}

pub struct Clue {
    pub at: Spot,
    pub text: String,
    pub number: Option<usize>,
    pub arrow: Option<Spot>,
}

impl Clue {
    pub fn new(at: Spot, text: &str) -> Self {
        let number = text.trim_matches(|it: char| !it.is_ascii_digit()).parse().ok();
        let arrow = ARROWS.iter().find(|arrow| text.ends_with(arrow.0)).map(|arrow| arrow.1);
        Self { at, text: text.to_owned(), number, arrow }
    }

    /// Whether it has this number, or none.
    pub fn is(&self, number: usize) -> bool {
        self.number.is_none_or(|own| own == number)
    }

    /// How many of some cells are its neighbours.
    pub fn beside(&self, cells: Set) -> usize {
        (Set::of(self.at).beside() & cells).len()
    }

    /// The cells at a clue that is on a point.
    pub fn at_point(&self) -> Set {
        Set::rectangle(step(self.at, (-1, -1)), (2, 2))
    }

    /// The cells under a dot.
    pub fn under_dot(&self) -> Set {
        Set::rectangle((self.at.0 / 2, self.at.1 / 2), (1 + self.at.0 % 2, 1 + self.at.1 % 2))
    }
}

pub struct Board {
    pub dice: Dice,
    pub size: Size,
    pub all: Set,
    /// The clues of `grid`, and the cells that have them.
    pub clues: Vec<Clue>,
    pub clued: Set,
    /// The cells with `#`, in `grid` or in `holes`.
    pub holes: Set,
    pub rooms: Vec<Set>,
    /// The edges between rooms, and any others that are given.
    pub borders: Lines,
    /// The clues outside the grid, each with its line from the nearest cell on.
    pub outer: Vec<(Clue, Vec<Spot>)>,
    /// Lists of cells that only one genre has.
    pub paths: Vec<Vec<Spot>>,
    /// The size of the drawing in `grid`, if there is one.
    extent: Option<Size>,
    keys: Map<String, Value>,
}

pub fn name((row, column): Spot) -> String {
    format!("r{}c{}", row + 1, column + 1)
}

pub fn step_name((from, to): (Spot, Spot)) -> String {
    format!("{}-{}", name(from), name(to))
}

pub fn rows((height, width): Size, word: &dyn Fn(Spot) -> String) -> Vec<String> {
    (0..height).map(|row| Vec::from_iter((0..width).map(|column| word((row, column)))).join(" ")).collect()
}

/// Drawing a board.
impl Board {
    pub fn new(size: Size, seed: &str) -> Self {
        Self {
            dice: Dice::new(seed),
            size,
            all: Set::rectangle((0, 0), size),
            clues: Vec::new(),
            clued: Set::NONE,
            holes: Set::NONE,
            rooms: Vec::new(),
            borders: Lines::default(),
            outer: Vec::new(),
            paths: Vec::new(),
            extent: None,
            keys: Map::new(),
        }
    }

    pub fn set(&mut self, key: &str, value: impl Into<Value>) -> &mut Self {
        self.keys.insert(key.to_owned(), value.into());
        self
    }

    pub fn draw(&mut self, key: &str, word: &dyn Fn(Spot) -> String) -> &mut Self {
        self.set(key, rows(self.size, word).join("\n"))
    }

    pub fn put(&mut self, at: Spot, text: &str) -> &mut Self {
        self.extent.get_or_insert(self.size);
        self.clues.push(Clue::new(at, text));
        self.clued = self.clued | Set::of(at);
        self.holes = self.holes | if text == "#" { Set::of(at) } else { Set::NONE };
        self
    }

    /// Puts some of these words in free places of `grid`.
    pub fn scatter(&mut self, least: usize, most: usize, words: &str) -> &mut Self {
        let (height, width) = *self.extent.get_or_insert(self.size);
        for _ in 0..self.dice.between(least, most) {
            let spots = (0..height * width).map(|at| (at / width, at % width));
            let free = spots.filter(|&at| !self.holes.has(at) && self.clues.iter().all(|clue| clue.at != at));
            if let (Some(at), word) = (self.dice.pick(free), self.dice.word(words)) {
                self.put(at, &word);
            }
        }
        self
    }

    /// Makes `grid` a drawing of the points where grid lines meet.
    pub fn on_points(&mut self) -> &mut Self {
        self.extent = Some(step(self.size, (1, 1)));
        self
    }

    /// Makes `grid` a drawing in half cells.
    pub fn on_halves(&mut self) -> &mut Self {
        self.extent = Some((2 * self.size.0 - 1, 2 * self.size.1 - 1));
        self
    }

    /// Sets a flag on about half of the boards.
    pub fn maybe(&mut self, flag: &str) -> &mut Self {
        if self.dice.one_in(2) { self.set(flag, true) } else { self }
    }

    pub fn with_rooms(&mut self, rooms: Vec<Set>) -> &mut Self {
        let place = |at| rooms.iter().position(|room| room.has(at));
        self.draw("rooms", &|at| place(at).unwrap().to_string());
        (self.borders, self.rooms) = (Lines::between(self.all, |a, b| place(a) != place(b)), rooms);
        self
    }

    /// Grows rooms of any shape.
    pub fn grow_rooms(&mut self, least: usize, most: usize) -> &mut Self {
        let (mut rooms, mut free) = (vec![Set::NONE; self.dice.between(least, most).min(self.all.len())], self.all);
        for turn in (0..rooms.len()).cycle() {
            let room = if rooms[turn].is_empty() { turn } else { self.dice.below(rooms.len()) };
            let choices = if rooms[room].is_empty() { free } else { rooms[room].beside() & free };
            let cell = Set::from_iter(self.dice.pick(choices));
            (rooms[room], free) = (rooms[room] | cell, free - cell);
            if free.is_empty() {
                break;
            }
        }
        self.with_rooms(rooms)
    }

    /// Divides the open cells into pieces that pass a test, as every single cell must.
    pub fn tiling(&mut self, test: fn(Set) -> bool) -> Vec<Set> {
        let (mut tiles, mut free, pieces) = (Vec::new(), self.open(), pieces(self.all));
        while let Some(first) = free.first() {
            let tile = self.dice.pick(pieces.iter().filter(|&&it| it.has(first) && free.holds(it) && test(it)));
            tiles.extend(tile);
            free = free - *tile.unwrap();
        }
        tiles
    }

    /// Gives about half of the boards some borders that part no rooms.
    pub fn stray_borders(&mut self, most: usize) -> &mut Self {
        let (mut strays, wanted) = (Vec::new(), self.dice.below(2) * self.dice.between(1, most));
        for _ in 0..wanted {
            let open = Lines::between(self.all, |a, b| !self.is_border(a, b));
            let Some(edge) = self.dice.pick(open.steps()) else { break };
            let rest = Lines::between(self.all, |a, b| !self.is_border(a, b) && (a, b) != edge);
            if self.rooms.is_empty() || rest.joined(edge.0).has(edge.1) {
                self.borders = Lines::between(self.all, |a, b| self.is_border(a, b) || (a, b) == edge);
                strays.push(step_name(edge));
            }
        }
        if strays.is_empty() { self } else { self.set("borders", strays) }
    }

    /// Puts one of these words in about half of the rooms.
    pub fn number_rooms(&mut self, words: &str) -> &mut Self {
        for room in self.rooms.clone() {
            if let (true, Some(at), word) = (self.dice.one_in(2), self.dice.pick(room), self.dice.word(words)) {
                self.put(at, &word);
            }
        }
        self
    }

    /// Makes `holes`, which belong to no room and may part one.
    pub fn punch(&mut self, most: usize) -> &mut Self {
        let holes: Set = (0..self.dice.between(0, most)).filter_map(|_| self.dice.pick(self.all)).collect();
        (self.holes, self.rooms) = (holes, self.rooms.iter().flat_map(|&room| (room - holes).groups()).collect());
        if holes.is_empty() { self } else { self.draw("holes", &|at| if holes.has(at) { "#" } else { "." }.into()) }
    }

    /// Puts one of these words beside about one line in `rarity`.
    pub fn outside(&mut self, sides: &[&str], rarity: usize, words: &str) -> &mut Self {
        for &side in sides {
            let mut items = Vec::new();
            for line in self.lines(if matches!(side, "top" | "bottom") { DOWN } else { RIGHT }) {
                let mut line = Vec::from_iter(line);
                if matches!(side, "bottom" | "right") {
                    line.reverse();
                }
                let word = if self.dice.one_in(rarity) { self.dice.word(words) } else { ".".to_owned() };
                items.push(word.parse::<usize>().map_or(Value::from(&*word), Value::from));
                self.outer.push((Clue::new(line[0], &word), line));
            }
            self.set(side, items);
        }
        self
    }

    /// The definition's keys.
    pub fn keys(&self, kind: &str) -> Value {
        let mut keys = Map::from_iter([("kind".to_owned(), kind.into())]);
        let word = |at| self.clue(at).map_or(".", |clue| &clue.text).to_owned();
        keys.extend(self.extent.map(|extent| ("grid".to_owned(), rows(extent, &word).join("\n").into())));
        keys.extend(self.keys.clone());
        keys.into()
    }
}

/// Reading a board.
impl Board {
    pub fn flag(&self, flag: &str) -> bool {
        self.keys.contains_key(flag)
    }

    pub fn number(&self, key: &str) -> usize {
        self.keys[key].as_u64().unwrap() as usize
    }

    pub fn key(&self, key: &str) -> &Value {
        &self.keys[key]
    }

    pub fn open(&self) -> Set {
        self.all - self.holes
    }

    pub fn unclued(&self) -> Set {
        self.all - self.clued
    }

    pub fn clue(&self, at: Spot) -> Option<&Clue> {
        self.clues.iter().find(|clue| clue.at == at)
    }

    /// Whether a cell may hold a number, as far as its own clue goes.
    pub fn allows(&self, at: Spot, number: usize) -> bool {
        self.clue(at).is_none_or(|clue| number > 0 && clue.is(number))
    }

    pub fn each(&self, test: impl Fn(&Clue) -> bool) -> bool {
        self.clues.iter().all(test)
    }

    pub fn each_in(&self, cells: Set, test: impl Fn(&Clue) -> bool) -> bool {
        self.each(|clue| !cells.has(clue.at) || test(clue))
    }

    pub fn marked(&self, text: &str) -> Set {
        self.clues.iter().filter(|clue| clue.text == text).map(|clue| clue.at).collect()
    }

    pub fn room(&self, at: Spot) -> Set {
        *self.rooms.iter().find(|room| room.has(at)).unwrap()
    }

    pub fn each_room(&self, test: impl Fn(Set) -> bool) -> bool {
        self.rooms.iter().copied().all(test)
    }

    /// Whether each room's number counts these cells in it.
    pub fn rooms_count(&self, cells: Set) -> bool {
        self.each(|clue| clue.is((self.room(clue.at) & cells).len()))
    }

    /// Whether each number with an arrow, among some cells, counts others from it to the rim.
    pub fn arrows_count(&self, among: Set, counted: impl Fn(Spot) -> Set) -> bool {
        self.each_in(among, |clue| {
            clue.arrow.is_none_or(|way| clue.is(ray(clue.at, way).take(8).filter(|&it| counted(way).has(it)).count()))
        })
    }

    pub fn is_border(&self, a: Spot, b: Spot) -> bool {
        self.borders.going(step(b, back(a))).has(a)
    }

    /// The rows, for `RIGHT`, or the columns.
    pub fn lines(&self, way: Spot) -> Vec<Set> {
        match way {
            RIGHT => (0..self.size.0).map(|row| Set::rectangle((row, 0), (1, self.size.1))).collect(),
            _ => (0..self.size.1).map(|column| Set::rectangle((0, column), (self.size.0, 1))).collect(),
        }
    }

    pub fn rows_and_columns(&self) -> Vec<Set> {
        [self.lines(RIGHT), self.lines(DOWN)].concat()
    }
}
