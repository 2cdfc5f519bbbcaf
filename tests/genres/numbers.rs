//! The genres in which cells are numbered. In a filling, 0 is a cell with no number.

use crate::board::*;
use crate::harness::*;
use crate::plain::*;

const SIZES: &[Size] = &[(1, 5), (2, 4), (3, 3), (3, 4)];

fn in_line((row, column): Spot) -> [Set; 2] {
    [Set::rectangle((row, 0), (1, 8)), Set::rectangle((0, column), (8, 1))]
}

/// The squares in which each line holds the numbers up to `most` once, and that meet the clues outside.
fn sparse_latin(b: &Board, most: usize, told: fn(&[usize]) -> usize) -> Vec<Answer> {
    let (rows, columns) = (b.lines(RIGHT), b.lines(DOWN));
    let fits = |so_far: &Filling, at: Spot, number| {
        let times = if number == 0 { b.size.0 as usize - most } else { 1 };
        let lines = [rows[at.0 as usize], columns[at.1 as usize]];
        lines.iter().all(|&line| (line & so_far.holding(number)).len() < times) && b.allows(at, number)
    };
    let is_met = |filling: &Filling| {
        let mut numbered = b.outer.iter().filter(|(clue, _)| clue.number.is_some());
        numbered.all(|(clue, line)| clue.is(told(&Vec::from_iter(line.iter().map(|&it| filling.at(it))))))
    };
    fillings(b.all, most, &fits).into_iter().filter(is_met).map(Answer::Numbers).collect()
}

/// A room of n cells holds 1 to n, and a number keeps its like out of some cells.
fn check_rooms(kind: &str, kept_clear: fn(Spot, usize) -> Set) {
    let draw: Draw = |b| b.grow_rooms(b.all.len() / 4, b.all.len() / 2).punch(2).scatter(0, 3, "1 2 3 4 ?");
    agrees(kind, SIZES, draw, &|b| {
        let fits = |so_far: &Filling, at, number| {
            (1..=b.room(at).len()).contains(&number)
                && b.allows(at, number)
                && !so_far.holding(number).meets(b.room(at) | kept_clear(at, number))
        };
        fillings(b.open(), 12, &fits).into_iter().map(Answer::Numbers).collect()
    });
}

#[test]
fn doppelblock() {
    let draw: Draw = |b| match b.size.0 {
        5 => b.set("size", 5).outside(&["top", "left"], 4, "0 1 2 3 4 5 6 ?").scatter(5, 6, "1 2 3"),
        side => b.set("size", side).outside(&["top", "left"], 4, "0 0 1 2 3 ?").scatter(0, 2, "1 1 2"),
    };
    agrees("doppelblock", &[(3, 3), (4, 4), (5, 5)], draw, &|b| {
        sparse_latin(b, b.size.0 as usize - 2, |line| line.split(|&it| it == 0).nth(1).unwrap().iter().sum())
    });
}

#[test]
fn easy_as_abc() {
    let draw: Draw = |b| {
        let (side, letters) = (b.size.0, b.dice.between(1, b.size.0 as usize));
        let words = ["1", "2", "3", "4"][..letters].join(" ");
        b.set("size", side).set("letters", letters);
        b.outside(&["top", "bottom", "left", "right"], 5, &format!("{words} ?")).scatter(0, 2, &words)
    };
    agrees("easy-as-abc", &[(2, 2), (3, 3), (4, 4)], draw, &|b| {
        sparse_latin(b, b.number("letters"), |line| *line.iter().find(|&&it| it > 0).unwrap())
    });
}

#[test]
fn hebi_ichigo() {
    let draw: Draw = |b| b.scatter(1, 4, "0@ 1@ 2@ 3@ 4@ 5@ ?@ ? 2");
    agrees("hebi-ichigo", &[(1, 7), (3, 3), (2, 7), (3, 5), (4, 4)], draw, &|b| {
        let mut snakes = Vec::from_iter(b.unclued().into_iter().map(|head| vec![head]));
        for _ in 1..5 {
            let longer = |snake: &Vec<Spot>| {
                let free = b.unclued() - snake.iter().copied().collect();
                let next = Set::of(snake[snake.len() - 1]).beside() & free;
                Vec::from_iter(next.into_iter().map(|it| [snake, &[it][..]].concat()))
            };
            snakes = snakes.iter().flat_map(longer).collect();
        }
        let mut nests = vec![(Filling::EMPTY, Set::NONE)];
        for snake in snakes {
            let cells = Set::from_iter(snake.iter().copied());
            let with_it = |&(filling, taken): &(Filling, Set)| {
                (snake.iter().zip(1..).fold(filling, |all, (&at, number)| all.with(Set::of(at), number)), taken | cells)
            };
            nests.extend(Vec::from_iter(nests.iter().filter(|it| !it.1.meets(cells.beside())).map(with_it)));
        }
        let is_right = |&(filling, taken): &(Filling, Set)| {
            let seen = |from, way| ray(from, way).take_while(|&it| b.unclued().has(it)).find(|&it| taken.has(it));
            let stares = |head| {
                let way = SIDES.into_iter().find(|&way| filling.at(step(head, back(way))) == 2).unwrap();
                seen(head, way).is_some_and(|it| !taken.group(head).has(it))
            };
            !taken.is_empty()
                && b.each(|clue| {
                    clue.arrow.is_none_or(|way| clue.is(seen(clue.at, way).map_or(0, |it| filling.at(it))))
                })
                && !filling.holding(1).into_iter().any(stares)
        };
        nests.into_iter().filter(is_right).map(|nest| Answer::Numbers(nest.0)).collect()
    });
}

#[test]
fn kakuro() {
    let draw: Draw = |b| {
        let mut white = Set::rectangle((1, 1), step(b.size, (-1, -1)));
        while white.len() > 6 || white.len() > 2 && b.dice.one_in(3) {
            white = white - b.dice.pick(white).into_iter().collect();
        }
        let digits = white.into_iter().fold(Filling::EMPTY, |all, at| all.with(Set::of(at), b.dice.between(1, 9)));
        for block in b.all - white {
            let [down, across] = [DOWN, RIGHT].map(|way| {
                let sum: usize = ray(block, way).take(white.run(block, way)).map(|it| digits.at(it)).sum();
                if sum == 0 || b.dice.one_in(5) { String::new() } else { sum.to_string() }
            });
            b.put(
                block,
                &if down.is_empty() && across.is_empty() { "#".to_owned() } else { format!("{down}\\{across}") },
            );
        }
        b
    };
    agrees("kakuro", &[(2, 4), (3, 3), (3, 4), (4, 4)], draw, &|b| {
        let white = b.unclued();
        let fits = |so_far: &Filling, at, digit| {
            let fits_run = |(side, way): (usize, Spot)| {
                let before = || ray(at, back(way)).take_while(|&it| white.has(it));
                let block = b.clue(ray(at, back(way)).nth(before().count()).unwrap()).unwrap();
                let clue = block.text.split('\\').nth(side).and_then(|sum| sum.parse::<usize>().ok());
                let sum = digit + before().map(|it| so_far.at(it)).sum::<usize>();
                before().all(|it| so_far.at(it) != digit)
                    && (white.has(step(at, way)) || clue.is_none_or(|it| it == sum))
            };
            digit > 0 && fits_run((0, DOWN)) && fits_run((1, RIGHT))
        };
        fillings(white, 9, &fits).into_iter().map(Answer::InnerNumbers).collect()
    });
}

#[test]
fn putteria() {
    agrees("putteria", SIZES, |b| b.grow_rooms(2, 5).scatter(0, 2, "X X X 2 3 4"), &|b| {
        let fits = |so_far: &Filling, at, number| match number {
            0 => b.clue(at).is_none_or(|clue| clue.text == "X"),
            _ => {
                number == b.room(at).len()
                    && b.clue(at).is_none_or(|clue| clue.number == Some(number))
                    && !so_far.holding(number).meets(union(in_line(at)))
                    && SIDES.iter().all(|&way| so_far.at(step(at, way)) == 0)
            }
        };
        let is_right = |filling: &Filling| b.each_room(|room| (room - filling.holding(0)).len() == 1);
        fillings(b.all, 12, &fits).into_iter().filter(is_right).map(Answer::Numbers).collect()
    });
}

#[test]
fn ripple_effect() {
    check_rooms("ripple-effect", |at, number| SIDES.into_iter().flat_map(|way| ray(at, way).take(number)).collect());
}

#[test]
fn suguru() {
    check_rooms("suguru", |at, _| Set::of(at).touching());
}

#[test]
fn sukoro() {
    agrees("sukoro", &[SIZES, &[(5, 3)]].concat(), |b| b.scatter(0, 3, "1 1 2 2 3 4 ?"), &|b| {
        let answer = |cells: Set| {
            let count = |at| (Set::of(at).beside() & cells).len();
            let filling = cells.into_iter().fold(Filling::EMPTY, |all, at| all.with(Set::of(at), count(at)));
            let is_right = filling.holding(0).is_empty()
                && (1..=4).all(|it| !filling.holding(it).beside().meets(filling.holding(it)))
                && b.each(|clue| clue.is(filling.at(clue.at)));
            is_right.then_some(Answer::Numbers(filling))
        };
        b.all
            .subsets()
            .filter(|it| !it.is_empty() && it.holds(b.clued) && it.is_connected())
            .filter_map(answer)
            .collect()
    });
}
