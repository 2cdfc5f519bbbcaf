//! The genres in which cells are shaded.

use crate::board::*;
use crate::harness::*;
use crate::plain::*;

const SIZES: &[Size] = &[(1, 5), (2, 5), (3, 3), (4, 3), (3, 5)];

/// The rules are given the black cells and the white ones.
fn check(kind: &str, sizes: &[Size], draw: Draw, rules: fn(&Board, Set, Set) -> bool) {
    agrees(kind, sizes, draw, &|b| {
        b.all.subsets().filter(|&it| rules(b, it, b.all - it)).map(Answer::Shaded).collect()
    });
}

fn sparse(black: Set, white: Set) -> bool {
    !black.beside().meets(black) && white.is_connected()
}

/// The white cells that a clue sees, itself included.
fn seen(clue: &Clue, white: Set) -> usize {
    1 + SIDES.iter().map(|&way| white.run(clue.at, way)).sum::<usize>()
}

/// The total size of the black groups next to a clue.
fn groups_beside(clue: &Clue, black: Set) -> usize {
    black.groups().filter(|&group| clue.beside(group) > 0).map(Set::len).sum()
}

/// Whether a cell of a tree is on the route between two others.
fn is_on_route(tree: Set, from: Spot, to: Spot, cell: Spot) -> bool {
    !(tree - Set::of(cell)).group(from).has(to)
}

/// Each room has one connected stone, and no two are neighbours across a border.
fn has_stones(b: &Board, black: Set) -> bool {
    [RIGHT, DOWN].iter().all(|&way| !(b.borders.going(way) & black).moved(way).meets(black))
        && b.each_room(|room| room.meets(black) && (room & black).is_connected())
        && b.rooms_count(black)
}

fn is_heyawake(b: &Board, black: Set, white: Set) -> bool {
    let crossed = |from, way| {
        ray(from, way).take_while(|&it| white.has(it)).filter(|&it| b.borders.going(back(way)).has(it)).count()
    };
    !black.is_empty()
        && sparse(black, white)
        && b.rooms_count(black)
        && white.into_iter().all(|from| crossed(from, RIGHT) <= 1 && crossed(from, DOWN) <= 1)
}

#[test]
fn aqre() {
    let draw: Draw = |b| b.grow_rooms(1, 4).number_rooms("0 1 2 3 ?").stray_borders(2).maybe("contrast");
    check("aqre", SIZES, draw, |b, black, white| {
        let has_four = |it: Set| it.into_iter().any(|from| it.run(from, RIGHT) >= 3 || it.run(from, DOWN) >= 3);
        black.is_connected()
            && b.rooms_count(black)
            && (!b.flag("contrast") || b.borders.steps().all(|(one, other)| black.has(one) != black.has(other)))
            && !has_four(black)
            && !has_four(white)
    });
}

#[test]
fn aquapelago() {
    let sizes = [SIZES, &[(4, 4)]].concat();
    check(
        "aquapelago",
        &sizes,
        |b| b.scatter(0, 2, "1 2 3 4 ?"),
        |b, black, white| {
            black.holds(b.clued)
                && sparse(black, white)
                && !white.has_pool()
                && b.each(|clue| clue.is(black.reach(clue.at, Set::touching).len()))
        },
    );
}

#[test]
fn ayeheya() {
    let draw: Draw = |b| {
        let rooms = b.tiling(|it| it.turned(it.centre()) == it);
        if b.dice.one_in(4) { b.grow_rooms(2, 4) } else { b.with_rooms(rooms) }.number_rooms("0 1 2 ? ?")
    };
    check("ayeheya", &SIZES[..4], draw, |b, black, white| {
        is_heyawake(b, black, white)
            && b.each_room(|room| [room, room & black].iter().all(|&it| it.turned(room.centre()) == it))
    });
}

#[test]
fn cave() {
    check(
        "cave",
        SIZES,
        |b| b.scatter(1, 3, "1 2 3 4 5 6 ?"),
        |b, black, white| {
            let inner = Set::rectangle((1, 1), step(b.size, (-2, -2)));
            !black.is_empty()
                && white.holds(b.clued)
                && white.is_connected()
                && b.each(|clue| clue.is(seen(clue, white)))
                && black.groups().all(|group| !inner.holds(group))
        },
    );
}

#[test]
fn choco_banana() {
    check(
        "choco-banana",
        SIZES,
        |b| b.scatter(1, 3, "1 2 3 4 5 6 ?"),
        |b, black, white| {
            black.groups().all(Set::is_rectangle)
                && !white.groups().any(Set::is_rectangle)
                && b.each(|clue| clue.is((black.group(clue.at) | white.group(clue.at)).len()))
        },
    );
}

#[test]
fn chocona() {
    check(
        "chocona",
        SIZES,
        |b| b.grow_rooms(2, 5).number_rooms("0 1 2 3 4 ?"),
        |b, black, _| !black.is_empty() && b.rooms_count(black) && black.groups().all(Set::is_rectangle),
    );
}

#[test]
fn creek() {
    check(
        "creek",
        &SIZES[..4],
        |b| b.on_points().scatter(1, 4, "0 1 1 2 2 3 4 ?"),
        |b, black, white| {
            !black.is_empty() && white.is_connected() && b.each(|clue| clue.is((clue.at_point() & black).len()))
        },
    );
}

#[test]
fn guide_arrow() {
    let sizes = [SIZES, &[(4, 4)]].concat();
    check(
        "guide-arrow",
        &sizes,
        |b| b.scatter(1, 1, "*").scatter(0, 3, "@ @ @ ?"),
        |b, black, white| {
            let leads = |from, to| white.has(to) && !is_on_route(white, to, b.clues[0].at, from);
            white.holds(b.clued)
                && sparse(black, white)
                && white.is_tree()
                && b.each(|clue| clue.arrow.is_none_or(|way| leads(clue.at, step(clue.at, way))))
        },
    );
}

#[test]
fn heyawake() {
    check("heyawake", SIZES, |b| b.grow_rooms(1, 5).number_rooms("0 1 2 ?").stray_borders(3), is_heyawake);
}

#[test]
fn hitori() {
    check(
        "hitori",
        SIZES,
        |b| b.scatter(8, 15, "0 1 1 2 2 3 3 4 40 ?"),
        |b, black, white| {
            let repeats = |one: &Clue, other: &Clue| {
                one.number.is_some()
                    && one.number == other.number
                    && (one.at.0 == other.at.0) != (one.at.1 == other.at.1)
            };
            !black.is_empty()
                && sparse(black, white)
                && b.each_in(white, |one| b.each_in(white, |it| !repeats(one, it)))
        },
    );
}

#[test]
fn kurochute() {
    check(
        "kurochute",
        SIZES,
        |b| b.scatter(1, 4, "1 1 2 2 3 4 ?"),
        |b, black, white| {
            let hits =
                |from, far: usize| SIDES.iter().filter(|&&way| black.has(ray(from, way).nth(far - 1).unwrap())).count();
            !black.is_empty()
                && white.holds(b.clued)
                && sparse(black, white)
                && b.each(|clue| clue.number.is_none_or(|far| hits(clue.at, far) == 1))
        },
    );
}

#[test]
fn kurodoko() {
    check(
        "kurodoko",
        SIZES,
        |b| b.scatter(1, 3, "1 2 3 4 5 6 ?"),
        |b, black, white| {
            !black.is_empty()
                && white.holds(b.clued)
                && sparse(black, white)
                && b.each(|clue| clue.is(seen(clue, white)))
        },
    );
}

#[test]
fn kurotto() {
    check(
        "kurotto",
        &SIZES[..4],
        |b| b.scatter(1, 4, "0 1 2 3 4 5 7 ?"),
        |b, black, white| {
            !black.is_empty() && white.holds(b.clued) && b.each(|clue| clue.is(groups_beside(clue, black)))
        },
    );
}

#[test]
fn lits() {
    check(
        "lits",
        &[(3, 3), (2, 6), (3, 5), (4, 4)],
        |b| b.grow_rooms(1, b.all.len() / 5).stray_borders(2),
        |b, black, _| {
            !black.has_pool()
                && black.is_connected()
                && b.each_room(|room| (room & black).len() == 4 && (room & black).is_connected())
                && b.borders
                    .steps()
                    .all(|(one, other)| b.room(one) != b.room(other) || !black.has(one) || !black.has(other))
                && neighbours_differ(&Vec::from_iter(b.rooms.iter().map(|&room| room & black)), Set::free_shape)
        },
    );
}

#[test]
fn no_three() {
    let sizes = [(1, 5), (2, 7), (3, 3), (5, 3), (7, 2)];
    check(
        "no-three",
        &sizes,
        |b| b.on_halves().scatter(0, 3, "o"),
        |b, black, white| {
            let is_uneven = |line: &Set| {
                let places = Vec::from_iter((*line & black).into_iter().map(|(row, column)| row + column));
                places.windows(3).all(|three| three[1] - three[0] != three[2] - three[1])
            };
            !black.is_empty()
                && sparse(black, white)
                && b.each(|dot| (dot.under_dot() & black).len() == 1)
                && b.rows_and_columns().iter().all(is_uneven)
        },
    );
}

#[test]
fn norinori() {
    check(
        "norinori",
        SIZES,
        |b| b.grow_rooms(1, 4).stray_borders(2),
        |b, black, _| b.each_room(|room| (room & black).len() == 2) && black.groups().all(|group| group.len() == 2),
    );
}

#[test]
fn nuri_maze() {
    let draw: Draw = |b| b.grow_rooms(7, 14).scatter(1, 1, "S").scatter(1, 1, "G").scatter(0, 2, "o t");
    check("nuri-maze", SIZES, draw, |b, black, white| {
        white.holds(b.clued)
            && !black.has_pool()
            && !white.has_pool()
            && b.each_room(|room| black.holds(room) || white.holds(room))
            && white.is_tree()
            && b.each(|clue| is_on_route(white, b.clues[0].at, b.clues[1].at, clue.at) == (clue.text != "t"))
    });
}

#[test]
fn nurikabe() {
    check(
        "nurikabe",
        SIZES,
        |b| b.scatter(0, 3, "1 2 3 4 5 ? ?"),
        |b, black, white| {
            white.holds(b.clued)
                && !black.has_pool()
                && black.is_connected()
                && white.groups().all(|island| (island & b.clued).len() == 1)
                && b.each(|clue| clue.is(white.group(clue.at).len()))
        },
    );
}

#[test]
fn nurimisaki() {
    check(
        "nurimisaki",
        SIZES,
        |b| b.scatter(0, 3, "2 2 3 4 ? ?"),
        |b, black, white| {
            let is_cape = |&cell: &Spot| (Set::of(cell).beside() & white).len() == 1;
            !black.is_empty()
                && white.holds(b.clued)
                && !black.has_pool()
                && !white.has_pool()
                && white.is_connected()
                && b.clued == white.into_iter().filter(is_cape).collect()
                && b.each(|clue| clue.is(seen(clue, white)))
        },
    );
}

#[test]
fn shimaguni() {
    check(
        "shimaguni",
        SIZES,
        |b| b.grow_rooms(1, 4).number_rooms("1 2 3 4 ?").stray_borders(2),
        |b, black, _| has_stones(b, black) && neighbours_differ(&b.rooms, |room| (room & black).len()),
    );
}

#[test]
fn stostone() {
    /// The cells that the stones fill once they have all come to rest.
    fn dropped(b: &Board, mut stones: Vec<Set>) -> Set {
        loop {
            let mut resting = Set::rectangle((b.size.0, 0), (1, b.size.1));
            while let Some(&stone) = stones.iter().find(|&&it| !resting.holds(it) && it.moved(DOWN).meets(resting)) {
                resting = resting | stone;
            }
            if stones.iter().all(|&stone| resting.holds(stone)) {
                return union(stones);
            }
            stones.iter_mut().filter(|stone| !resting.holds(**stone)).for_each(|stone| *stone = stone.moved(DOWN));
        }
    }
    let sizes = [(2, 4), (4, 2), (4, 3), (6, 2), (4, 4)];
    check(
        "stostone",
        &sizes,
        |b| b.grow_rooms(1, 4).number_rooms("1 2 3 4 ? ?").stray_borders(1),
        |b, black, white| {
            let half = b.size.0 / 2;
            black.len() == white.len()
                && has_stones(b, black)
                && dropped(b, black.groups().collect()) == Set::rectangle((half, 0), (half, b.size.1))
        },
    );
}

#[test]
fn tapa() {
    const RING: [Spot; 8] = [(-1, -1), UP, (-1, 1), RIGHT, (1, 1), DOWN, (1, -1), LEFT];
    fn fits(clue: &Clue, black: Set) -> bool {
        let mut ring = RING.map(|way| black.has(step(clue.at, way)));
        let gap = ring.iter().position(|&is_black| !is_black).unwrap_or(0);
        ring.rotate_left(gap);
        let mut runs = Vec::from_iter(ring.split(|&is_black| !is_black).map(<[bool]>::len).filter(|&run| run > 0));
        if runs.is_empty() {
            runs.push(0);
        }
        let mut numbers = clue.text.split(',').filter_map(|word| word.parse::<usize>().ok());
        runs.len() == clue.text.split(',').count()
            && numbers.all(|it| runs.iter().position(|&run| run == it).map(|at| runs.remove(at)).is_some())
    }
    let draw: Draw = |b| b.scatter(1, 2, "0 1 2 3 4 5 7 8 ? 1,1 1,2 3,1 2,2 1,? ?,3 ?,? 1,1,1 1,?,? ?,?,? 1,1,1,1");
    check("tapa", SIZES, draw, |b, black, white| {
        !black.is_empty()
            && white.holds(b.clued)
            && !black.has_pool()
            && black.is_connected()
            && b.each(|clue| fits(clue, black))
    });
}

#[test]
fn tasquare() {
    check(
        "tasquare",
        SIZES,
        |b| b.scatter(1, 3, "0 1 2 3 4 5 ? ?"),
        |b, black, white| {
            !black.is_empty()
                && white.holds(b.clued)
                && white.is_connected()
                && black.groups().all(Set::is_square)
                && b.each(|clue| clue.number.map_or(clue.beside(black) > 0, |it| it == groups_beside(clue, black)))
        },
    );
}

#[test]
fn uso_one() {
    check(
        "uso-one",
        SIZES,
        |b| b.grow_rooms(1, 3).scatter(2, 5, "0 0 1 1 2 3 4 ?"),
        |b, black, white| {
            let liars =
                |room: Set| b.clues.iter().filter(|clue| room.has(clue.at) && !clue.is(clue.beside(black))).count();
            white.holds(b.clued) && sparse(black, white) && b.each_room(|room| liars(room) == 1)
        },
    );
}

#[test]
fn yajisan_kazusan() {
    check(
        "yajisan-kazusan",
        SIZES,
        |b| b.scatter(1, 5, "0@ 0@ 1@ 1@ 2@ ?@ 1 ?"),
        |b, black, white| !black.is_empty() && sparse(black, white) && b.arrows_count(white, |_| black),
    );
}

#[test]
fn yin_yang() {
    let sizes = [SIZES, &[(4, 4)]].concat();
    check(
        "yin-yang",
        &sizes,
        |b| b.scatter(0, 4, "o x"),
        |b, black, white| {
            [black, white].iter().all(|colour| !colour.has_pool() && colour.is_connected())
                && black.holds(b.marked("x"))
                && white.holds(b.marked("o"))
        },
    );
}
