//! The genres in which the board is divided.

use crate::board::*;
use crate::harness::*;
use crate::plain::*;

const SIZES: &[Size] = &[(1, 4), (2, 4), (3, 3), (3, 4), (4, 4)];

/// Every division of the open cells into regions that pass a test.
fn divisions(b: &Board, is_region: fn(&Board, Set) -> bool) -> impl Iterator<Item = Vec<Set>> {
    let regions = Vec::from_iter(pieces(b.all).iter().copied().filter(|&it| !it.meets(b.holes) && is_region(b, it)));
    partitions(b.open(), &regions).into_iter()
}

/// There is a test for each region, and one for all of them together.
fn check(kind: &str, sizes: &[Size], draw: Draw, is_region: fn(&Board, Set) -> bool, whole: fn(&[Set]) -> bool) {
    agrees(kind, sizes, draw, &|b| divisions(b, is_region).filter(|it| whole(it)).map(Answer::Regions).collect());
}

fn counts_its_outline(b: &Board, region: Set) -> bool {
    b.each_in(region, |clue| clue.is(4 - clue.beside(region)))
}

fn is_rectangle_with_a_clue(b: &Board, region: Set) -> bool {
    (region & b.clued).len() == 1 && region.is_rectangle()
}

fn spans_no_border(b: &Board, region: Set) -> bool {
    b.borders.steps().all(|(one, other)| !region.has(one) || !region.has(other))
}

fn four_never_meet(regions: &[Set]) -> bool {
    let mut blocks = union(regions.iter().copied()).into_iter().map(|corner| Set::rectangle(corner, (2, 2)));
    blocks.all(|block| regions.iter().filter(|region| region.meets(block)).count() < 4)
}

#[test]
fn double_choco() {
    let draw: Draw = |b| {
        let mut grey = Set::NONE;
        while grey.len() < b.all.len() / 2 {
            // Half of the time it grows from what it has, or most regions would be dominoes.
            let near = if b.dice.one_in(2) { grey.beside() & b.all } else { b.all };
            grey = grey | b.dice.pick(near).into_iter().collect();
        }
        b.paths.push(grey.into_iter().collect());
        b.draw("grey", &|at| if grey.has(at) { "g" } else { "." }.into()).scatter(0, 2, "1 2 2 3 4 ?")
    };
    let is_region = |b: &Board, region: Set| {
        let grey = region & b.paths[0].iter().copied().collect();
        2 * grey.len() == region.len()
            && grey.is_connected()
            && (region - grey).is_connected()
            && b.each_in(region, |clue| clue.is(grey.len()))
            && grey.free_shape() == (region - grey).free_shape()
    };
    check("double-choco", &[(1, 6), (2, 4), (2, 6), (3, 4), (4, 4)], draw, is_region, |_| true);
}

#[test]
fn fillomino() {
    let draw: Draw = |b| b.scatter(1, 4, "1 2 2 3 3 4 5 ?").stray_borders(2).maybe("small");
    let is_region = |b: &Board, region: Set| {
        b.each_in(region, |clue| clue.is(region.len()))
            && spans_no_border(b, region)
            && (region.len() <= 3 || !b.flag("small"))
    };
    agrees("fillomino", &[(1, 6), (2, 3), (2, 4), (3, 3), (5, 2)], draw, &|b| {
        let numbered = |regions: Vec<Set>| regions.iter().fold(Filling::EMPTY, |all, &it| all.with(it, it.len()));
        divisions(b, is_region)
            .filter(|it| neighbours_differ(it, Set::len))
            .map(numbered)
            .map(Answer::Numbers)
            .collect()
    });
}

/// Blocks that leave a multiple of a region's size, on most boards.
fn blocks_for(b: &mut Board, region: usize) -> &mut Board {
    let spare = b.all.len() % region + usize::from(b.dice.one_in(10));
    b.scatter(spare, spare, "#")
}

#[test]
fn five_cells() {
    let draw: Draw = |b| blocks_for(b, 5).scatter(0, 3, "0 1 2 2 3 3 ?");
    let sizes = [(1, 5), (2, 5), (3, 4), (3, 5), (4, 4)];
    check("five-cells", &sizes, draw, |b, it| it.len() == 5 && counts_its_outline(b, it), |_| true);
}

#[test]
fn four_cells() {
    let draw: Draw = |b| blocks_for(b, 4).scatter(0, 3, "1 2 2 3 3 4 ?");
    check("four-cells", SIZES, draw, |b, it| it.len() == 4 && counts_its_outline(b, it), |_| true);
}

#[test]
fn heteromino() {
    let sizes = [(2, 4), (3, 3), (3, 4), (5, 3), (4, 4)];
    check("heteromino", &sizes, |b| blocks_for(b, 3), |_, it| it.len() == 3, |all| neighbours_differ(all, Set::shape));
}

#[test]
fn nawabari() {
    let draw: Draw = |b| b.scatter(0, 1, "#").scatter(1, 5, "0 1 2 2 3 3 4 ? ?");
    check("nawabari", SIZES, draw, |b, it| is_rectangle_with_a_clue(b, it) && counts_its_outline(b, it), |_| true);
}

#[test]
fn pentominous() {
    fn shape(letter: &str) -> Option<Set> {
        let rows = match letter {
            "F" => ".##/##./.#.",
            "I" => "#####",
            "L" => "####/#...",
            "N" => "###./..##",
            "P" => "###/##.",
            "T" => "###/.#./.#.",
            "U" => "#.#/###",
            "V" => "#../#../###",
            "W" => "#../##./.##",
            "X" => ".#./###/.#.",
            "Y" => "####/.#..",
            "Z" => "##./.#./.##",
            _ => return None,
        };
        let cells =
            rows.split('/').zip(0..).flat_map(|(text, row)| text.match_indices('#').map(move |it| (row, it.0 as i32)));
        Some(cells.collect::<Set>().free_shape())
    }
    let draw: Draw = |b| blocks_for(b, 5).scatter(0, 2, "F I L N P T U V W X Y Z ?").stray_borders(2);
    let is_region = |b: &Board, region: Set| {
        region.len() == 5
            && spans_no_border(b, region)
            && b.each_in(region, |clue| shape(&clue.text).is_none_or(|it| it == region.free_shape()))
    };
    let sizes = [(3, 3), (3, 4), (3, 5), (4, 4), (6, 3)];
    check("pentominous", &sizes, draw, is_region, |all| neighbours_differ(all, Set::free_shape));
}

#[test]
fn sashigane() {
    let is_region = |b: &Board, region: Set| {
        let level = region & (region.moved(LEFT) | region.moved(RIGHT));
        let bends = level & (region.moved(UP) | region.moved(DOWN));
        let Some(bend) = bends.first().filter(|_| bends.len() == 1) else { return false };
        let is_met = |clue: &Clue| match clue.arrow {
            Some(way) => clue.beside(region) == 1 && ray(clue.at, way).take(8).any(|it| it == bend),
            None => clue.text == "*" || clue.at == bend && clue.is(region.len()),
        };
        (Set::of(bend).beside() & region).len() == 2 && b.each_in(region, is_met)
    };
    let sizes = [(2, 3), (2, 4), (3, 4), (5, 3), (4, 4)];
    check("sashigane", &sizes, |b| b.scatter(0, 3, "3 4 5 ? ? @ @ @ *"), is_region, |_| true);
}

#[test]
fn shikaku() {
    let is_region = |b: &Board, it: Set| is_rectangle_with_a_clue(b, it) && b.each_in(it, |clue| clue.is(it.len()));
    check("shikaku", SIZES, |b| b.scatter(1, 5, "1 2 3 4 6 ? ? ?"), is_region, |_| true);
}

#[test]
fn spiral_galaxies() {
    let draw: Draw = |b| {
        let galaxies = b.on_halves().punch(2).tiling(|it| it.len() <= 6 && it.turned(it.centre()) == it);
        for galaxy in galaxies {
            let dot = b.dice.word("o x");
            if !b.dice.one_in(8) && b.clue(galaxy.centre()).is_none() {
                b.put(galaxy.centre(), &dot);
            }
        }
        b
    };
    let is_region = |b: &Board, region: Set| {
        b.each(|dot| dot.at != region.centre() || region.holds(dot.under_dot()))
            && b.clue(region.centre()).is_some()
            && region.turned(region.centre()) == region
            && b.each(|dot| dot.at == region.centre() || !region.meets(dot.under_dot()))
    };
    check("spiral-galaxies", SIZES, draw, is_region, |_| true);
}

#[test]
fn square_jam() {
    let is_region = |b: &Board, it: Set| it.is_square() && b.each_in(it, |clue| clue.is(it.size().0 as usize));
    let sizes = [(1, 3), (2, 5), (3, 4), (4, 4), (4, 5)];
    check("square-jam", &sizes, |b| b.scatter(0, 3, "1 1 2 2 3 ?"), is_region, four_never_meet);
}

#[test]
fn tatamibari() {
    let is_region = |b: &Board, region: Set| {
        let sign = || ["-", "+", "|"][(1 + (region.size().0 - region.size().1).signum()) as usize];
        is_rectangle_with_a_clue(b, region) && b.each_in(region, |clue| clue.text == "?" || clue.text == sign())
    };
    check("tatamibari", SIZES, |b| b.scatter(1, 6, "| - + ? ?"), is_region, four_never_meet);
}
