//! The genres in which objects are placed.

use crate::board::*;
use crate::harness::*;
use crate::plain::*;

const SIZES: &[Size] = &[(1, 5), (2, 4), (3, 3), (4, 3)];

fn check(kind: &str, sizes: &[Size], draw: Draw, rules: fn(&Board, Set) -> bool) {
    agrees(kind, sizes, draw, &|b| b.all.subsets().filter(|&it| rules(b, it)).map(Answer::Stars).collect());
}

#[test]
fn evolmino() {
    let draw: Draw = |b| {
        let (mut free, mut steps) = (b.scatter(0, 2, "# *").open(), Vec::new());
        for _ in 0..b.dice.between(1, 2) {
            let mut arrow = Vec::from_iter(b.dice.pick(free));
            for _ in 0..b.dice.between(2, 6) {
                let Some(&from) = arrow.last() else { break };
                free = free - Set::of(from);
                let Some((sign, way)) = b.dice.pick(ARROWS.into_iter().filter(|it| free.has(step(from, it.1)))) else {
                    break;
                };
                steps.push((from, sign));
                arrow.push(step(from, way));
            }
            free = free - arrow.iter().copied().collect();
            b.paths.extend((arrow.len() > 1).then_some(arrow));
        }
        b.draw("arrows", &|at| steps.iter().find(|it| it.0 == at).map_or('.', |it| it.1).into())
    };
    check("evolmino", &[(1, 7), (2, 5), (4, 3), (3, 5)], draw, |b, squares| {
        let grows = |from: Set, to: Set| {
            to.len() == from.len() + 1 && to.into_iter().any(|new| (to - Set::of(new)).shape() == from.shape())
        };
        let is_met = |arrow: &Vec<Spot>| {
            let groups = Vec::from_iter(arrow.iter().filter(|&&it| squares.has(it)).map(|&it| squares.group(it)));
            groups.len() >= 2 && groups.windows(2).all(|two| grows(two[0], two[1]))
        };
        let on_arrows = |group: Set| b.paths.iter().flatten().filter(|&&it| group.has(it)).count();
        squares & b.clued == b.clued - b.holes
            && squares.groups().all(|group| on_arrows(group) == 1)
            && b.paths.iter().all(is_met)
    });
}

#[test]
fn minesweeper() {
    check(
        "minesweeper",
        SIZES,
        |b| b.scatter(1, 4, "0 1 1 2 2 3 4 6 ?"),
        |b, mines| !mines.meets(b.clued) && b.each(|clue| clue.is((Set::of(clue.at).touching() & mines).len())),
    );
}

#[test]
fn school_trip() {
    agrees("school-trip", SIZES, |b| b.scatter(0, 3, "0 1 1 2 3 ?"), &|b| {
        let mut found = Vec::new();
        let dominoes = Vec::from_iter(pieces(b.all).iter().copied().filter(|it| it.len() == 2));
        for black in b.unclued().subsets().filter(|it| it.is_connected() && !it.has_pool()) {
            let beds = Vec::from_iter(dominoes.iter().copied().filter(|bed| bed.beside().meets(black)));
            for beds in partitions(b.unclued() - black, &beds) {
                let firsts = |size| beds.iter().filter(|it| it.size() == size).filter_map(|it| it.first()).collect();
                let (upright, level): (Set, Set) = (firsts((2, 1)), firsts((1, 2)));
                for east in level.subsets() {
                    let (north, west) = (upright.moved(DOWN), (level - east).moved(RIGHT));
                    if b.each(|clue| clue.is(clue.beside(north | west | east))) {
                        let pillows = Filling::EMPTY.with(north, 1).with(west, 2).with(east, 3);
                        found.push(Answer::ShadedAndSymbols(black, pillows, &[".", "n", "w", "e"]));
                    }
                }
            }
        }
        found
    });
}

#[test]
fn shakashaka() {
    const WORDS: &[&str] = &[".", "nw", "ne", "se", "sw"];
    /// For each of those, whether the quarter of the cell at each of the `SIDES` is white.
    const IS_WHITE: [[bool; 4]; 5] = [
        [true, true, true, true],
        [false, true, true, false],
        [false, false, true, true],
        [true, false, false, true],
        [true, true, false, false],
    ];
    fn white(filling: &Filling, side: usize) -> Set {
        union((0..5).filter(|&it| IS_WHITE[it][side]).map(|it| filling.holding(it)))
    }
    /// An area is a rectangle if it fills its bounds, upright or slanting. In half cells a quarter's area is 1.
    fn is_rectangle(area: [Set; 4]) -> bool {
        let mut corners = Vec::new();
        for (side, (row, column)) in (0..4).flat_map(|side| area[side].into_iter().map(move |it| (side, it))) {
            let (centre, across) = ((2 * row, 2 * column), SIDES[(side + 1) % 4]);
            let edge = step(centre, SIDES[side]);
            corners.extend([centre, step(edge, across), step(edge, back(across))]);
        }
        let span = |(down, right): Spot| {
            let places = corners.iter().map(|it| it.0 * down + it.1 * right);
            (places.clone().max().unwrap() - places.min().unwrap()) as usize
        };
        [span(DOWN) * span(RIGHT), span((1, 1)) * span((1, -1)) / 2].contains(&(corners.len() / 3))
    }
    fn has_only_rectangles(mut white: [Set; 4]) -> bool {
        while let Some(side) = (0..4).find(|&side| !white[side].is_empty()) {
            let (mut area, mut before) = ([Set::NONE; 4], [Set::NONE; 4]);
            area[side] = white[side].first().into_iter().collect();
            while area != before {
                before = area;
                for side in 0..4 {
                    let beyond = area[(side + 2) % 4].moved(back(SIDES[side]));
                    area[side] = area[side] | white[side] & (area[(side + 1) % 4] | area[(side + 3) % 4] | beyond);
                }
            }
            if !is_rectangle(area) {
                return false;
            }
            (0..4).for_each(|side| white[side] = white[side] - area[side]);
        }
        true
    }
    agrees("shakashaka", &[(2, 2), (2, 5), (3, 3), (3, 4)], |b| b.scatter(0, 3, "# # # 0 1 2"), &|b| {
        // A triangle with a white side against a block or the rim makes a corner of 45 degrees.
        let fits = |_: &Filling, at, it: usize| {
            it == 0 || (0..4).all(|side| !IS_WHITE[it][side] || b.unclued().has(step(at, SIDES[side])))
        };
        let is_right = |filling: &Filling| {
            let triangles = b.unclued() - filling.holding(0);
            !triangles.is_empty()
                && b.each(|clue| clue.is(clue.beside(triangles)))
                && has_only_rectangles([0, 1, 2, 3].map(|side| white(filling, side)))
        };
        // So does one against the black side of another.
        let meets = |filling: &Filling, at, it: usize, side: usize| {
            let (other, facing) = (filling.at(step(at, SIDES[side])), (side + 2) % 4);
            it == 0 || other == 0 || IS_WHITE[it][side] == IS_WHITE[other][facing]
        };
        let all = fillings(b.unclued(), 4, &|so_far, at, it| {
            fits(so_far, at, it) && meets(so_far, at, it, 0) && meets(so_far, at, it, 3)
        });
        all.into_iter().filter(is_right).map(|it| Answer::Symbols(it, WORDS)).collect()
    });
}

#[test]
fn slant() {
    agrees("slant", SIZES, |b| b.on_points().scatter(2, 7, "0 1 1 1 2 2 3 4 ?"), &|b| {
        let is_right = |&rising: &Set| {
            let ends = |at| if rising.has(at) { [step(at, DOWN), step(at, RIGHT)] } else { [at, step(at, (1, 1))] };
            let mut trees: Vec<Set> = Vec::new();
            let closes_no_cycle = |cell| {
                let line = Set::from_iter(ends(cell));
                let is_new = !trees.iter().any(|tree| tree.holds(line));
                let joined = union(trees.extract_if(.., |tree| tree.meets(line)));
                trees.push(joined | line);
                is_new
            };
            b.each(|clue| {
                clue.is((clue.at_point() & b.all).into_iter().filter(|&it| ends(it).contains(&clue.at)).count())
            }) && b.all.into_iter().all(closes_no_cycle)
        };
        b.all.subsets().filter(is_right).map(|it| Answer::Symbols(Filling::EMPTY.with(it, 1), &["\\", "/"])).collect()
    });
}

#[test]
fn star_battle() {
    let draw: Draw = |b| {
        let side = b.size.0 as usize;
        let bricks = (0..8).map(|at| Set::rectangle((at / 2 * 2, at % 2 * 4), (2, 4))).collect();
        // Two stars need a side of 8, where few rooms that are grown at random have a solution.
        if side == 8 && !b.dice.one_in(3) { b.with_rooms(bricks) } else { b.grow_rooms(side - 1, side) }
            .set("stars", if side == 8 { 2 } else { 1 })
    };
    agrees("star-battle", &[(4, 4), (5, 5), (6, 6), (8, 8)], draw, &|b| {
        let (each, columns, mut skies) = (b.number("stars"), b.lines(DOWN), vec![Set::NONE]);
        for row in b.lines(RIGHT) {
            let choices = Vec::from_iter(row.subsets().filter(|&it| it.len() == each && !it.touching().meets(it)));
            let apart =
                |&above: &Set| choices.iter().filter(move |it| !it.touching().meets(above)).map(move |&it| it | above);
            let has_room = |&stars: &Set| columns.iter().chain(&b.rooms).all(|&it| (it & stars).len() <= each);
            skies = skies.iter().flat_map(apart).filter(has_room).collect();
        }
        skies.retain(|&stars| columns.iter().chain(&b.rooms).all(|&it| (it & stars).len() == each));
        skies.into_iter().map(Answer::Stars).collect()
    });
}

#[test]
fn tents() {
    fn pair_up(trees: Set, tents: Set) -> bool {
        let Some(tree) = trees.first().map(Set::of) else { return tents.is_empty() };
        (tree.beside() & tents).into_iter().any(|tent| pair_up(trees - tree, tents - Set::of(tent)))
    }
    let draw: Draw = |b| b.scatter(0, b.all.len() / 3, "T").outside(&["top", "left"], 4, "0 1 1 2 ?");
    check("tents", &[SIZES, &[(3, 5)]].concat(), draw, |b, tents| {
        !tents.meets(b.clued | tents.touching())
            && pair_up(b.clued, tents)
            && b.outer.iter().all(|(clue, line)| clue.is(line.iter().filter(|&&it| tents.has(it)).count()))
    });
}
