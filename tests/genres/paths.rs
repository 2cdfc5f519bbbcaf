//! The genres in which lines join clues.

use gridwright::definition::Task;

use crate::board::*;
use crate::harness::*;
use crate::plain::*;

/// The cells that a line passes from a clue, and the clue that it comes to, each with the way that it came.
fn path(b: &Board, lines: Lines, from: Spot, way: Spot) -> Vec<(Spot, Spot)> {
    let length = lines.follow(from, way).position(|(at, _)| b.clued.has(at)).unwrap();
    lines.follow(from, way).take(length + 1).collect()
}

#[test]
fn hashi() {
    let sizes = [(1, 5), (3, 3), (3, 4), (4, 4), (5, 3)];
    agrees("hashi", &sizes, |b| b.scatter(2, 8, "1 2 2 3 3 4 5 ? ? ?"), &|b| {
        // A span is its first island, its way, and the water under it.
        let span = |from, way| {
            let water = Set::from_iter(ray(from, way).take(b.unclued().run(from, way)));
            b.clued.has(ray(from, way).nth(water.len())?).then_some((from, way, water))
        };
        let mut drawings = vec![([Lines::default(); 2], Set::NONE)];
        for (from, way, water) in b.clued.into_iter().flat_map(|it| [span(it, RIGHT), span(it, DOWN)]).flatten() {
            let bridge = Lines::along(water | Set::of(from), way);
            let free = drawings.iter().filter(|drawing| !drawing.1.meets(water));
            let more = free.flat_map(|&([lines, doubles], under)| {
                [doubles, doubles.and(bridge)].map(|doubles| ([lines.and(bridge), doubles], under | water))
            });
            drawings.extend(Vec::from_iter(more));
        }
        let is_right = |&[lines, doubles]: &[Lines; 2]| {
            lines.cells().holds(b.clued)
                && b.each(|clue| clue.is(lines.ways(clue.at).count() + doubles.ways(clue.at).count()))
                && lines.is_connected()
        };
        drawings
            .iter()
            .map(|it| it.0)
            .filter(is_right)
            .map(|[lines, doubles]| Answer::Bridges(lines, doubles))
            .collect()
    });
}

#[test]
fn hotaru_beam() {
    let sizes = [(1, 4), (2, 3), (3, 3), (3, 4), (4, 4)];
    agrees("hotaru-beam", &sizes, |b| b.scatter(1, 3, "0@ 1@ 2@ 3@ 4@ ?@ ?@ ?@ ? 1"), &|b| {
        let is_right = |&lines: &Lines| {
            let is_beam = |clue: &Clue, way| {
                let path = path(b, lines, clue.at, way);
                let &(end, came) = path.last().unwrap();
                let (leaves, arrives) = (clue.arrow == Some(way), b.clue(end).unwrap().arrow == Some(back(came)));
                leaves != arrives && (arrives || clue.is(path.windows(2).filter(|two| two[0].1 != two[1].1).count()))
            };
            b.each(|clue| clue.arrow.is_none_or(|way| lines.going(way).has(clue.at)))
                && lines.cells().holds(b.clued)
                && lines.is_connected()
                && b.each(|clue| lines.ways(clue.at).all(|way| is_beam(clue, way)))
        };
        let drawings = line_sets(b.all, &|at, lines| b.clued.has(at) || lines == 0 || lines == 2);
        drawings.into_iter().filter(is_right).map(Answer::Lines).collect()
    });
}

#[test]
fn numberlink() {
    let draw: Draw = |b| {
        for number in ["1", "20", "3"].iter().take(b.dice.between(1, 3).min(b.all.len() / 2)) {
            b.scatter(2, 2, number);
        }
        b
    };
    agrees("numberlink", &[(1, 5), (2, 4), (3, 3), (3, 4), (4, 4), (5, 4)], draw, &|b| {
        let is_right = |&lines: &Lines| {
            b.each(|clue| lines.joined(clue.at) & b.clued == b.marked(&clue.text))
                && union(b.clues.iter().map(|clue| lines.joined(clue.at))) == lines.cells()
        };
        let drawings =
            line_sets(b.all, &|at, lines| if b.clued.has(at) { lines == 1 } else { lines == 0 || lines == 2 });
        drawings.into_iter().filter(is_right).map(Answer::Lines).collect()
    });
}

#[test]
fn numberlink_refuses_a_clue_that_is_not_one_of_a_pair() {
    for grid in ["1.2", "111", "?.?"] {
        let error = read(&format!("kind = 'numberlink'\ngrid = '{grid}'")).run(Task::Solve, &STANDARD).unwrap_err();
        assert!(error.message().contains("r1c1"), "{error}");
    }
}
