//! The genres in which loops are drawn. Unless its rules say otherwise, a loop may be empty.

use crate::board::*;
use crate::harness::*;
use crate::plain::*;

const SIZES: &[Size] = &[(2, 3), (3, 3), (3, 4), (4, 4), (5, 4)];

fn check(kind: &str, sizes: &[Size], draw: Draw, rules: fn(&Board, Lines) -> bool) {
    agrees(kind, sizes, draw, &|b| {
        loops(b.all).iter().filter(|&&it| rules(b, it)).map(|&it| Answer::Lines(it)).collect()
    });
}

/// The rules that Yajilin's kin share: each free cell is black or on the loop, and black cells are apart.
fn check_with_black(kind: &str, draw: Draw, free: fn(&Board) -> Set, rules: fn(&Board, Set) -> bool) {
    agrees(kind, SIZES, draw, &|b| {
        let answer = |&lines: &Lines| {
            let black = free(b) - lines.cells();
            let is_right = free(b).holds(lines.cells())
                && !black.beside().meets(black)
                && !(b.flag("outside") && black.into_iter().any(|cell| lines.encloses(cell)))
                && rules(b, black);
            is_right.then_some(Answer::ShadedAndLines(black, lines))
        };
        loops(b.all).iter().filter_map(answer).collect()
    });
}

/// Lines that cover the open cells and may cross.
fn check_crossing(kind: &str, sizes: &[Size], draw: Draw, rules: fn(&Board, Lines) -> bool) {
    agrees(kind, sizes, draw, &|b| {
        let covers = line_sets(b.open(), &|_, lines| lines == 2 || lines == 4);
        covers.into_iter().filter(|&lines| rules(b, lines)).map(Answer::Lines).collect()
    });
}

/// How often the loop comes into a room, from another or across a border that ends inside it.
fn entries(b: &Board, lines: Lines, room: Set) -> usize {
    let crossings = lines.steps().filter(|&(from, to)| b.is_border(from, to));
    crossings.map(|(from, to)| usize::from(room.has(from)) + usize::from(room.has(to))).sum::<usize>() / 2
}

fn is_full_if_asked(b: &Board, lines: Lines) -> bool {
    lines.cells() == b.all || !b.flag("full")
}

#[test]
fn balance_loop() {
    check(
        "balance-loop",
        SIZES,
        |b| b.scatter(0, 3, "o x o x o2 o4 x3 x4 x5 o3").maybe("full"),
        |b, lines| {
            let is_met = |clue: &Clue| {
                let arms = Vec::from_iter(lines.ways(clue.at).map(|way| lines.arm(clue.at, way)));
                clue.is(arms[0] + arms[1]) && (arms[0] == arms[1]) == clue.text.starts_with('o')
            };
            lines.cells().holds(b.clued) && is_full_if_asked(b, lines) && b.each(is_met)
        },
    );
}

#[test]
fn castle_wall() {
    let draw: Draw = |b| b.scatter(1, 3, "0@ 1@ 2@ ?@ o0@ o1@ o?@ x0@ x1@ x2@ o x ?");
    check("castle-wall", &[(3, 3), (3, 4), (4, 4), (5, 4), (5, 5)], draw, |b, lines| {
        !lines.cells().is_empty()
            && !lines.cells().meets(b.clued)
            && b.each(|clue| !clue.text.starts_with(if lines.encloses(clue.at) { 'x' } else { 'o' }))
            && b.arrows_count(b.all, |way| lines.going(way))
    });
}

#[test]
fn country_road() {
    check(
        "country-road",
        SIZES,
        |b| b.grow_rooms(1, 5).number_rooms("0 1 2 3 4 ?").maybe("skips").stray_borders(3),
        |b, lines| {
            b.each_room(|room| entries(b, lines, room) <= 1 && (room.meets(lines.cells()) || b.flag("skips")))
                && b.rooms_count(lines.cells())
                && b.borders.steps().all(|(one, other)| lines.cells().has(one) || lines.cells().has(other))
        },
    );
}

#[test]
fn detour() {
    let sizes = [(2, 3), (3, 4), (4, 4), (5, 4), (4, 6)];
    check(
        "detour",
        &sizes,
        |b| b.grow_rooms(2, 5).number_rooms("0 1 2 3 4 ?").stray_borders(3),
        |b, lines| lines.cells() == b.all && b.rooms_count(lines.turns()),
    );
}

#[test]
fn dotchi_loop() {
    check(
        "dotchi-loop",
        SIZES,
        |b| b.grow_rooms(1, 3).scatter(0, 6, "o o o x").stray_borders(3),
        |b, lines| {
            let white = b.marked("o");
            lines.cells() & b.clued == white
                && b.each_room(|room| lines.turns().holds(room & white) || !lines.turns().meets(room & white))
        },
    );
}

#[test]
fn double_back() {
    check(
        "double-back",
        &SIZES[2..],
        |b| if b.dice.one_in(2) { b.grow_rooms(2, 4).punch(2) } else { b.grow_rooms(1, 4).stray_borders(3) },
        |b, lines| lines.cells() == b.open() && b.each_room(|room| entries(b, lines, room) == 2),
    );
}

#[test]
fn koburin() {
    let draw: Draw = |b| b.scatter(0, 3, "0 0 1 1 2 3 ?").maybe("diagonal").maybe("outside");
    check_with_black("koburin", draw, Board::unclued, |b, black| {
        let near = if b.flag("diagonal") { Set::touching } else { Set::beside };
        b.each(|clue| clue.is((near(Set::of(clue.at)) & black).len()))
    });
}

#[test]
fn masyu() {
    check(
        "masyu",
        SIZES,
        |b| b.scatter(0, 3, "o o x").maybe("full"),
        |b, lines| {
            let is_met = |clue: &Clue| {
                let turns_next = lines.ways(clue.at).any(|way| lines.turns().has(step(clue.at, way)));
                (lines.turns().has(clue.at), turns_next) == if clue.text == "o" { (false, true) } else { (true, false) }
            };
            !lines.cells().is_empty() && lines.cells().holds(b.clued) && is_full_if_asked(b, lines) && b.each(is_met)
        },
    );
}

#[test]
fn moon_or_sun() {
    let draw: Draw = |b| b.scatter(b.all.len() / 4, b.all.len() / 2, "o x").grow_rooms(1, 4).stray_borders(3);
    check("moon-or-sun", SIZES, draw, |b, lines| {
        let takes = |room: Set, sign| {
            let taken = lines.cells() & b.clued & room;
            !taken.is_empty() && taken == b.marked(sign) & room
        };
        b.each_room(|room| entries(b, lines, room) <= 1 && (takes(room, "o") || takes(room, "x")))
            && lines
                .steps()
                .all(|(from, to)| b.room(from) == b.room(to) || takes(b.room(from), "o") != takes(b.room(to), "o"))
    });
}

#[test]
fn pipelink() {
    let sizes = [(2, 3), (3, 4), (4, 4), (5, 4), (5, 5)];
    check_crossing(
        "pipelink",
        &sizes,
        |b| b.scatter(0, 2, "+ + | - ne nw sw se ?"),
        |b, lines| {
            let is_met = |clue: &Clue| {
                lines.ways(clue.at).eq(match &*clue.text {
                    "+" => SIDES.to_vec(),
                    "|" => vec![UP, DOWN],
                    "-" => vec![RIGHT, LEFT],
                    "ne" => vec![UP, RIGHT],
                    "nw" => vec![UP, LEFT],
                    "sw" => vec![DOWN, LEFT],
                    "se" => vec![RIGHT, DOWN],
                    _ => return true,
                })
            };
            b.each(is_met) && lines.follow((0, 0), RIGHT).count() == lines.steps().count()
        },
    );
}

#[test]
fn regional_yajilin() {
    let draw: Draw = |b| b.grow_rooms(1, 4).number_rooms("0 1 2 ?").maybe("outside").stray_borders(3);
    check_with_black("regional-yajilin", draw, |b| b.all, Board::rooms_count);
}

#[test]
fn ring_ring() {
    check_crossing(
        "ring-ring",
        &[(2, 4), (3, 3), (4, 4), (5, 4), (3, 6)],
        |b| b.scatter(0, 4, "#"),
        |_, lines| {
            let corners = |from| lines.follow(from, RIGHT).filter(|it| lines.turns().has(it.0)).count();
            !lines.cells().is_empty() && lines.going(RIGHT).into_iter().all(|from| corners(from) == 4)
        },
    );
}

#[test]
fn simple_loop() {
    check("simple-loop", &[&[(1, 2)], SIZES].concat(), |b| b.scatter(0, 3, "#"), |b, lines| lines.cells() == b.open());
}

#[test]
fn slalom() {
    /// Each gate's cells, and the way that it lies.
    fn gates(b: &Board) -> Vec<(Set, Spot)> {
        let along = |(sign, way)| {
            let runs = b.lines(way).into_iter().flat_map(move |line| (line & b.marked(sign)).groups());
            runs.map(move |gate| (gate, way))
        };
        [("|", DOWN), ("-", RIGHT)].into_iter().flat_map(along).collect()
    }
    let draw: Draw = |b| {
        b.scatter(1, 1, "o");
        for _ in 0..b.dice.between(0, 3) {
            let (from, (arrow, way)) = (b.dice.pick(b.unclued()).unwrap(), ARROWS[b.dice.below(4)]);
            let length = b.unclued().run(from, way).min(b.dice.between(1, 2));
            ray(from, way).take(length).for_each(|at| _ = b.put(at, if way.0 == 0 { "-" } else { "|" }));
            if length > 0 && !b.dice.one_in(3) {
                let block = b.dice.word(&format!("# 1 2 3 1{arrow} 2{arrow} 3{arrow}"));
                b.put(from, &block);
            }
        }
        b
    };
    check("slalom", &[(3, 3), (3, 4), (4, 4), (5, 4), (5, 5)], draw, |b, lines| {
        let start = b.clues[0].at;
        if !lines.cells().has(start) || !b.each_in(lines.cells(), |clue| matches!(&*clue.text, "o" | "|" | "-")) {
            return false;
        }
        let gates = gates(b);
        let is_crossed = |&(gate, way): &(Set, Spot)| {
            (gate & lines.cells()).len() == 1 && !gate.meets(lines.going(way) | lines.going(back(way)))
        };
        let is_in_order = |first_way| {
            let met = lines.follow(start, first_way).filter_map(|(at, _)| gates.iter().find(|gate| gate.0.has(at)));
            let met = Vec::from_iter(met);
            let ends_at = |clue: &Clue, &(gate, way): &(Set, Spot)| {
                [way, back(way)].iter().any(|&it| gate.has(step(clue.at, it)) && clue.arrow.is_none_or(|own| own == it))
            };
            b.each(|clue| clue.number.is_none_or(|place| met.get(place - 1).is_some_and(|gate| ends_at(clue, gate))))
        };
        gates.iter().all(is_crossed) && lines.ways(start).any(is_in_order)
    });
}

#[test]
fn yajilin() {
    let draw: Draw = |b| b.scatter(0, 3, "0@ 0@ 1@ 1@ 2@ ?@ ?").maybe("outside");
    check_with_black("yajilin", draw, Board::unclued, |b, black| b.arrows_count(b.all, |_| black));
}
