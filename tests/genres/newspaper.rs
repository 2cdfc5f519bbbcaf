//! The genres that are built in as files.

use serde_json::{Map, Value, json};

use crate::board::*;
use crate::harness::*;
use crate::plain::*;

const SIZES: &[Size] = &[(1, 5), (2, 4), (3, 3), (4, 3)];
const SIDES: &[&str] = &["top", "left"];
const DIGITS: &[&str] = &[".", "0", "1", "2", "3", "4", "5", "6", "7", "8", "9"];

fn shaded(kind: &str, sizes: &[Size], draw: Draw, rules: fn(&Board, Set) -> bool) {
    agrees(kind, sizes, draw, &|b| b.all.subsets().filter(|&it| rules(b, it)).map(Answer::Shaded).collect());
}

fn are_counted(b: &Board, cells: Set) -> bool {
    b.outer.iter().all(|(clue, line)| clue.is(line.iter().filter(|&&it| cells.has(it)).count()))
}

fn never_touch(cells: Set) -> bool {
    cells.into_iter().all(|it| !Set::of(it).touching().meets(cells - Set::of(it)))
}

fn dominoes(cells: Set) -> Vec<Vec<Set>> {
    partitions(cells, &Vec::from_iter(pieces(cells).iter().copied().filter(|it| it.len() == 2)))
}

/// Every single path among some cells that joins two ends.
fn paths(cells: Set, ends: Set) -> Vec<Lines> {
    let mut paths = line_sets(cells, &|at, lines| if ends.has(at) { lines == 1 } else { lines == 0 || lines == 2 });
    paths.retain(|it| it.is_connected());
    paths
}

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort();
    items
}

fn numbers(list: &Value) -> Vec<usize> {
    serde_json::from_value(list.clone()).unwrap()
}

#[test]
fn battleships() {
    let draw: Draw = |b| {
        let fleet = b.dice.pick([json!([1]), json!([1, 1]), json!([2, 1]), json!([3, 1]), json!([2, 2])]).unwrap();
        b.set("fleet", fleet).outside(SIDES, 4, "0 1 1 2").scatter(0, 2, "~ ~ o m @ @ ?")
    };
    shaded("battleships", SIZES, draw, |b, ships| {
        let is_alone = |ship: Set| ship.size().0.min(ship.size().1) == 1 && !ship.touching().meets(ships - ship);
        let is_drawn = |clue: &Clue| match (&*clue.text, clue.arrow) {
            ("~", _) => !ships.has(clue.at),
            _ if !ships.has(clue.at) => false,
            ("o", _) => clue.beside(ships) == 0,
            ("m", _) => clue.beside(ships) == 2,
            (_, Some(way)) => clue.beside(ships) == 1 && ships.has(step(clue.at, back(way))),
            _ => true,
        };
        sorted(ships.groups().map(Set::len)) == sorted(numbers(b.key("fleet")))
            && ships.groups().all(is_alone)
            && b.each(is_drawn)
            && are_counted(b, ships)
    });
}

#[test]
fn dominosa() {
    let draw: Draw = |b| {
        let greatest = b.size.0 as usize - 1;
        let mut halves = Vec::from_iter((0..=greatest).flat_map(|it| vec![it; greatest + 2]));
        for at in b.all {
            let half = halves.swap_remove(b.dice.below(halves.len()));
            b.put(at, &half.to_string());
        }
        b
    };
    agrees("dominosa", &[(2, 3), (3, 4)], draw, &|b| {
        let halves = |domino: &Set| sorted(domino.into_iter().map(|it| b.clue(it).unwrap().number));
        let all_differ = |tiling: &Vec<Set>| sorted(tiling.iter().map(halves)).windows(2).all(|two| two[0] != two[1]);
        dominoes(b.all).into_iter().filter(all_differ).map(Answer::Regions).collect()
    });
}

/// No board below 8x8 has a solution, so the rows are chosen one by one.
#[test]
fn gappy() {
    agrees("gappy", &[(8, 8)], |b| b.outside(SIDES, 12, "1 1 1 2 5 ?"), &|b| {
        let mut so_far = vec![Set::NONE];
        for row in b.lines(RIGHT) {
            let longer =
                so_far.iter().flat_map(|&above| row.subsets().filter(|it| it.len() == 2).map(move |it| above | it));
            let fits = |&black: &Set| never_touch(black) && b.lines(DOWN).iter().all(|&it| (it & black).len() <= 2);
            so_far = longer.filter(fits).collect();
        }
        let gap = |black: Set, line: &[Spot]| {
            line.iter().skip_while(|&&it| !black.has(it)).skip(1).position(|&it| black.has(it))
        };
        so_far.retain(|&black| b.outer.iter().all(|(clue, line)| clue.is(gap(black, line).unwrap())));
        so_far.into_iter().map(Answer::Shaded).collect()
    });
}

fn chains(kind: &str, near: fn(Set) -> Set) {
    agrees(kind, &[(1, 4), (2, 3), (3, 3)], |b| b.scatter(0, 1, "#").scatter(1, 3, "1 2 3 4 5 6 8 ?"), &|b| {
        let mut so_far = vec![Filling::EMPTY];
        for number in 1..=b.open().len() {
            let longer = |&filling: &Filling| {
                let reach = if number == 1 { b.open() } else { near(filling.holding(number - 1)) & b.open() };
                let free = reach.into_iter().filter(move |&it| filling.at(it) == 0 && b.allows(it, number));
                free.map(move |it| filling.with(Set::of(it), number))
            };
            so_far = so_far.iter().flat_map(longer).collect();
        }
        so_far.into_iter().map(Answer::Numbers).collect()
    });
}

#[test]
fn hidato_and_numbrix() {
    chains("hidato", Set::touching);
    chains("numbrix", Set::beside);
}

#[test]
fn a_chain_runs_on_past_127() {
    let cells = |number: &dyn Fn(usize) -> String| {
        Vec::from_iter((0..2).map(|row| {
            Vec::from_iter((0..140).map(|column| number(if row == 0 { column + 1 } else { 280 - column }))).join(" ")
        }))
    };
    let givens =
        cells(&|number| if [1, 140, 141, 280].contains(&number) { number.to_string() } else { ".".to_owned() });
    let found = answers(&read(&json!({ "kind": "numbrix", "grid": givens.join("\n") }).to_string()));
    assert_eq!(found, [[("values".to_owned(), cells(&|number| number.to_string()))].into()]);
}

#[test]
fn kakurasu() {
    shaded(
        "kakurasu",
        SIZES,
        |b| b.outside(SIDES, 2, "0 1 2 3 3 4 5 6"),
        |b, black| {
            let total = |line: &[Spot]| (1..).zip(line).filter(|&(_, &it)| black.has(it)).map(|(place, _)| place).sum();
            b.outer.iter().all(|(clue, line)| clue.is(total(line)))
        },
    );
}

#[test]
fn magnets() {
    let draw: Draw = |b| {
        let tiling = b.dice.pick(dominoes(b.all)).unwrap();
        b.with_rooms(tiling).outside(&["top", "left"], 4, "0 1 1 2");
        b.paths = vec![Vec::new(); b.outer.len()];
        b.outside(&["bottom", "right"], 4, "0 1 1 2").scatter(0, 1, "+ -")
    };
    agrees("magnets", &[(1, 4), (2, 4), (4, 3)], draw, &|b| {
        let differs = |so_far: &Filling, at, pole| pole == 0 || !Set::of(at).beside().meets(so_far.holding(pole));
        let is_right = |poles: &Filling| {
            let count = |cells: Set, pole| (cells & poles.holding(pole)).len();
            // The clues that count + come first.
            let pole = |index| if index < b.paths.len() { 1 } else { 2 };
            b.each_room(|room| count(room, 1) == count(room, 2))
                && b.each(|clue| [".", "+", "-"][poles.at(clue.at)] == clue.text)
                && b.outer
                    .iter()
                    .enumerate()
                    .all(|(index, (clue, line))| clue.is(count(line.iter().copied().collect(), pole(index))))
        };
        fillings(b.all, 2, &differs)
            .into_iter()
            .filter(is_right)
            .map(|it| Answer::Symbols(it, &[".", "+", "-"]))
            .collect()
    });
}

#[test]
fn mosaic() {
    shaded(
        "mosaic",
        SIZES,
        |b| b.scatter(2, 5, "0 1 2 2 3 3 4 6 ?"),
        |b, black| b.each(|clue| clue.is(((Set::of(clue.at).touching() | Set::of(clue.at)) & black).len())),
    );
}

#[test]
fn palisade() {
    let draw: Draw = |b| {
        let size = b.dice.pick([1, 2, 3, 4, 6]).unwrap();
        b.set("region", size).scatter(0, 2, "1 2 2 3 3 ?")
    };
    agrees("palisade", &[(1, 6), (2, 4), (4, 3)], draw, &|b| {
        let fits = |&region: &Set| {
            region.len() == b.number("region") && b.each_in(region, |clue| clue.is(4 - clue.beside(region)))
        };
        partitions(b.all, &Vec::from_iter(pieces(b.all).iter().copied().filter(fits)))
            .into_iter()
            .map(Answer::Regions)
            .collect()
    });
}

#[test]
fn pips() {
    let draw: Draw = |b| {
        b.grow_rooms(2, 3).rooms.pop();
        let rooms = b.rooms.clone();
        b.draw("rooms", &|at| rooms.iter().position(|room| room.has(at)).map_or(".".into(), |it| it.to_string()));
        let clues =
            Map::from_iter((0..rooms.len()).map(|it| (it.to_string(), b.dice.word("= != 1 2 3 <2 <3 >1 >2").into())));
        let dominoes = Vec::from_iter((0..b.all.len() / 2).map(|_| json!([b.dice.below(3), b.dice.below(3)])));
        b.set("dominoes", dominoes).set("clues", clues)
    };
    agrees("pips", &[(1, 4), (2, 2), (2, 3)], draw, &|b| {
        let pips = |filling: &Filling, cells: Set| sorted(cells.into_iter().map(|it| filling.at(it) - 1));
        let is_met = |clue: &str, pips: Vec<usize>| match (
            &clue[..1],
            Clue::new((0, 0), clue).number,
            pips.iter().sum::<usize>(),
        ) {
            ("=", ..) => pips.first() == pips.last(),
            ("!", ..) => pips.windows(2).all(|two| two[0] != two[1]),
            ("<", Some(bound), total) => total < bound,
            (">", Some(bound), total) => total > bound,
            (_, number, total) => number == Some(total),
        };
        let given = sorted(b.key("dominoes").as_array().unwrap().iter().map(|it| sorted(numbers(it))));
        let mut found = Vec::new();
        for filling in fillings(b.all, 3, &|_, _, number| number > 0) {
            let clue = |room: usize| b.key("clues")[room.to_string()].as_str().unwrap();
            if b.rooms.iter().enumerate().all(|(index, &room)| is_met(clue(index), pips(&filling, room))) {
                let fitting =
                    dominoes(b.all).into_iter().filter(|it| sorted(it.iter().map(|&it| pips(&filling, it))) == given);
                found.extend(fitting.map(|tiling| Answer::RegionsAndSymbols(tiling, filling, DIGITS)));
            }
        }
        found
    });
}

#[test]
fn queens() {
    let draw: Draw = |b| {
        let mut rooms = vec![Set::NONE; b.size.0 as usize];
        for at in b.all {
            let room = b.dice.below(rooms.len());
            rooms[room] = rooms[room] | Set::of(at);
        }
        rooms.retain(|room| !room.is_empty());
        b.with_rooms(rooms)
    };
    shaded("queens", &[(1, 1), (4, 4)], draw, |b, queens| {
        queens.len() == b.size.0 as usize
            && never_touch(queens)
            && [b.rows_and_columns(), b.rooms.clone()].concat().iter().all(|&it| (it & queens).len() == 1)
    });
}

#[test]
fn shingoki() {
    agrees("shingoki", &[(2, 4), (3, 3), (4, 4)], |b| b.scatter(1, 2, "o2 o3 o? x2 x3 x4 x?"), &|b| {
        let is_met = |lines: Lines, clue: &Clue| {
            lines.cells().has(clue.at)
                && lines.turns().has(clue.at) == clue.text.starts_with('x')
                && clue.is(lines.ways(clue.at).map(|way| lines.arm(clue.at, way)).sum())
        };
        loops(b.all).iter().copied().filter(|&it| b.each(|clue| is_met(it, clue))).map(Answer::Lines).collect()
    });
}

#[test]
fn snake() {
    shaded(
        "snake",
        SIZES,
        |b| b.scatter(0, 3, "o o o m").outside(SIDES, 4, "1 2 3"),
        |b, snake| {
            let neighbours = |at| (Set::of(at).beside() & snake).len();
            let touches_itself = |at| {
                let corners = (Set::of(at).touching() - Set::of(at).beside() - Set::of(at)) & snake;
                corners.into_iter().any(|it| !(Set::of(it).beside() & Set::of(at).beside()).meets(snake))
            };
            snake.is_connected()
                && snake.into_iter().all(|it| neighbours(it) <= 2 && !touches_itself(it))
                && snake.into_iter().filter(|&it| neighbours(it) == 1).count() == 2
                && b.each(|clue| snake.has(clue.at) && neighbours(clue.at) == if clue.text == "o" { 1 } else { 2 })
                && are_counted(b, snake)
        },
    );
}

#[test]
fn stitches() {
    let draw: Draw = |b| {
        let stitches = b.dice.pick([1, 1, 2]).unwrap();
        b.grow_rooms(1, 3).outside(SIDES, 4, "0 1 2").set("stitches", stitches)
    };
    agrees("stitches", SIZES, draw, &|b| {
        let is_right = |lines: &Lines| {
            let joining = |one: Set, other: Set| {
                lines.steps().filter(|&(from, to)| (one | other).holds(Set::of(from) | Set::of(to))).count()
            };
            let is_joined = |one: Set, other: Set| {
                one == other || !one.beside().meets(other) || joining(one, other) == b.number("stitches")
            };
            lines.steps().all(|(from, to)| b.is_border(from, to))
                && b.each_room(|one| b.each_room(|other| is_joined(one, other)))
                && are_counted(b, lines.cells())
        };
        line_sets(b.all, &|_, lines| lines <= 1).into_iter().filter(is_right).map(Answer::Lines).collect()
    });
}

#[test]
fn str8ts() {
    let draw: Draw = |b| {
        b.scatter(1, 3, "# # #1 #2 #3");
        b.holes = b.clued;
        b.scatter(0, 2, "1 2 3")
    };
    agrees("str8ts", &[(1, 4), (3, 3), (4, 4)], draw, &|b| {
        let is_new = |so_far: &Filling, at: Spot, number| {
            let is_own = if b.holes.has(at) {
                number == b.clue(at).unwrap().number.unwrap_or(0)
            } else {
                number > 0 && b.allows(at, number)
            };
            is_own && (number == 0 || so_far.holding(number).into_iter().all(|it| it.0 != at.0 && it.1 != at.1))
        };
        let is_straight = |filling: &Filling, run: Set| {
            sorted(run.into_iter().map(|it| filling.at(it))).windows(2).all(|two| two[0] + 1 == two[1])
        };
        let runs = Vec::from_iter(b.rows_and_columns().into_iter().flat_map(|line| (line - b.holes).groups()));
        let white = |filling: Filling| {
            b.open().into_iter().fold(Filling::EMPTY, |white, it| white.with(Set::of(it), filling.at(it)))
        };
        let found = fillings(b.all, b.size.1 as usize, &is_new).into_iter();
        found.filter(|it| runs.iter().all(|&run| is_straight(it, run))).map(white).map(Answer::Numbers).collect()
    });
}

#[test]
fn tango() {
    let draw: Draw = |b| {
        for key in ["same", "opposite"] {
            let (from, to) = b.dice.pick(Lines::between(b.all, |_, _| true).steps()).unwrap();
            b.set(key, vec![step_name((from, to))]).paths.push(vec![from, to]);
        }
        b.scatter(0, 2, "o x")
    };
    shaded("tango", &[(2, 4), (2, 6), (4, 4)], draw, |b, moons| {
        let are_alike = |pair: &[Spot]| moons.has(pair[0]) == moons.has(pair[1]);
        let is_fair = |line: Set| {
            2 * (line & moons).len() == line.len()
                && [line & moons, line - moons].iter().all(|it| it.groups().all(|run| run.len() < 3))
        };
        are_alike(&b.paths[0])
            && !are_alike(&b.paths[1])
            && moons & b.clued == b.marked("x")
            && b.rows_and_columns().into_iter().all(is_fair)
    });
}

#[test]
fn tenner_grid() {
    let draw: Draw = |b| {
        let givens = b.all.len() - 2;
        b.scatter(givens, givens, "0 1 2 3 4 5 6 7 8 9").outside(&["bottom"], 3, "3 8 9 12")
    };
    agrees("tenner-grid", &[(1, 4), (2, 3), (3, 1)], draw, &|b| {
        let fits = |so_far: &Filling, at: Spot, place: usize| {
            let alike = so_far.holding(place);
            place > 0
                && b.clue(at).is_none_or(|it| it.is(place - 1))
                && !Set::of(at).touching().meets(alike)
                && alike.into_iter().all(|it| it.0 != at.0)
        };
        let adds_up =
            |it: &Filling| b.outer.iter().all(|(clue, line)| clue.is(line.iter().map(|&at| it.at(at) - 1).sum()));
        fillings(b.all, 10, &fits).into_iter().filter(adds_up).map(|it| Answer::Symbols(it, DIGITS)).collect()
    });
}

#[test]
fn thermometers() {
    let draw: Draw = |b| {
        let mut free = b.all;
        while free.len() > 1
            && let Some(bulb) = b.dice.pick(free)
        {
            let mut tube = vec![bulb];
            free = free - Set::of(bulb);
            while tube.len() < 3
                && let Some(next) = b.dice.pick(Set::of(tube[tube.len() - 1]).beside() & free)
            {
                tube.push(next);
                free = free - Set::of(next);
            }
            b.paths.push(tube);
        }
        let tubes = Vec::from_iter(b.paths.iter().map(|tube| Vec::from_iter(tube.iter().copied().map(name)).join("-")));
        b.set("thermometers", tubes).outside(SIDES, 3, "0 1 2")
    };
    shaded("thermometers", SIZES, draw, |b, filled| {
        let mercury = b.paths.iter().flat_map(|tube| tube.iter().copied().take_while(|&it| filled.has(it)));
        mercury.collect::<Set>() == filled && are_counted(b, filled)
    });
}

#[test]
fn tilepaint() {
    shaded(
        "tilepaint",
        SIZES,
        |b| b.grow_rooms(3, 6).outside(SIDES, 3, "0 1 2 3"),
        |b, black| b.each_room(|room| black.holds(room) || !black.meets(room)) && are_counted(b, black),
    );
}

#[test]
fn train_tracks() {
    let draw: Draw = |b| {
        let start = b.dice.word("e s ne sw");
        let end = b.dice.word("n w sw ne");
        let far = step(b.size, (-1, -1));
        b.put((0, 0), &start).put(far, &end).outside(SIDES, 4, "1 2 3");
        let piece = b.dice.word("ns ew ne nw se sw");
        if b.dice.one_in(2) { b.put((1, 1), &piece) } else { b }
    };
    agrees("train-tracks", &[(3, 3), (3, 4), (4, 4)], draw, &|b| {
        let is_given = |track: Lines, clue: &Clue| {
            let sides = [('n', UP), ('e', RIGHT), ('s', DOWN), ('w', LEFT)];
            sides.iter().all(|&(side, way)| {
                !b.all.has(step(clue.at, way)) || track.going(way).has(clue.at) == clue.text.contains(side)
            })
        };
        let tracks = paths(b.all, b.clued - Set::of((1, 1))).into_iter();
        tracks
            .filter(|&it| b.each(|clue| is_given(it, clue)) && are_counted(b, it.cells()))
            .map(Answer::Lines)
            .collect()
    });
}

#[test]
fn zip() {
    let draw: Draw = |b| {
        for number in 1..=b.dice.between(2, 6) {
            b.scatter(1, 1, &number.to_string());
        }
        b.stray_borders(2)
    };
    agrees("zip", &[(2, 3), (3, 3), (4, 3)], draw, &|b| {
        let start = b.clues[0].at;
        let is_right = |path: &Lines| {
            let mut passed = vec![start];
            while let Some(next) = path
                .ways(passed[passed.len() - 1])
                .map(|way| step(passed[passed.len() - 1], way))
                .find(|it| !passed.contains(it))
            {
                passed.push(next);
            }
            passed.len() == b.all.len()
                && passed.iter().filter_map(|&it| b.clue(it)?.number).is_sorted()
                && path.steps().all(|(from, to)| !b.is_border(from, to))
        };
        let ends = Set::of(start) | Set::of(b.clues[b.clues.len() - 1].at);
        paths(b.all, ends).into_iter().filter(is_right).map(Answer::Lines).collect()
    });
}
