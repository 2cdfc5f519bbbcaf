//! What each word of `gridwright::rules` means, as the number of solutions that it leaves on a 2x2 board.

use gridwright::definition::{Context, Registry, Task};
use gridwright::rules::Regions;
use gridwright::rules::prelude::*;

const A: Cell = Cell::new(0);
const B: Cell = Cell::new(1);
const C: Cell = Cell::new(2);
const D: Cell = Cell::new(3);

fn solutions(state: impl FnOnce(&Puzzle)) -> u128 {
    let context = Context::new(Registry::empty());
    let puzzle = Puzzle::new(Grid::new(2, 2).unwrap(), &context).unwrap();
    state(&puzzle);
    puzzle.board().unwrap().answer(Task::Count, &context).unwrap().count().unwrap()
}

/// Asserts how many solutions each rule leaves, by itself, on a new layer.
macro_rules! leaves {
    (|$puzzle:ident| $layer:pat = $make:expr; $($rule:expr => $count:expr,)*) => {$(
        let count = solutions(|$puzzle| {
            let $layer = $make;
            $puzzle.rule("it holds", $rule);
        });
        assert_eq!(count, $count, "{}", stringify!($rule));
    )*};
}

#[test]
fn conditions_and_quantities() {
    leaves! { |puzzle| black = puzzle.shading();
        black.at(A) & !black.at(B) => 4,
        black.at(A) | black.at(B) | false => 12,
        black.at(A).implies(black.at(B)).shared() => 12,
        black.at(A).iff(black.at(B)) & Condition::from(Some(black.at(C))) => 4,
        all([A, B, C].map(|cell| black.at(cell))) => 2,
        any([A, B, C].map(|cell| black.at(cell))) => 14,
        TruthTable::new(|ring| ring_runs(ring).eq([2])).of([A, B, D, C].map(|cell| black.at(cell))) => 4,
        count([black.at(A), black.at(B)]).is(1) => 8,
        Quantity::run([A, B, C].map(|cell| black.at(cell))).at_least(2) => 4,
        (Quantity::from(black.at(A)) * 2 + black.at(B) - black.at(C)).at_most(0) => 6,
        (-black.size() + 4).is([black.size()].into_iter().sum::<Quantity<'_>>()) => 6,
        black.size().cases()[3] => 4,
        Requirement::from(black.at(A)).and(black.connected()) => 7,
        [A, B].map(|cell| black.at(cell)).into_iter().collect::<Requirement<'_>>() => 4,
        puzzle.unknown() | black.at(A) => 16,
        puzzle.hidden_numbers(0..=5).at(A).at_least(black.size() + 4) => 5,
    }
}

#[test]
fn areas() {
    leaves! { |puzzle| black = puzzle.shading();
        black.beside(A, Step::RIGHT) & !black.beside(A, Step::UP) => 8,
        black.all_of(&[A, B]) => 4,
        black.among(&[A, B]).at_least(1) => 12,
        black.around(A).is(2) => 4,
        black.touching(A).at_most(0) => 2,
        black.along(A, Step::RIGHT).is(black.run(A, Step::DOWN)) => 8,
        black.seen_from(A).is(3) => 4,
        black.apart(&Step::SIDES) => 7,
        black.no_block(1, 2) => 9,
        black.no_pool() => 15,
        black.no_chequers() => 14,
        black.rectangles() => 12,
        black.connected() => 14,
        black.connected_within(&[A, D]) => 12,
        black.joined_by([(true.into(), [A, D])]) => 6,
        black.each_group_meets(puzzle.area(|cell| cell == A)) => 8,
        black.sparse() => 5,
        black.no_ring() => 15,
        black.group_size(A, 2) => 4,
        black.group_at(A, 4).size().is(2) => 4,
        black.group_at(A, 2).area().around(A).is(0) => 4,
        black.group_size_by(A, 2, &Step::DIAGONALS) => 8,
        ((black & puzzle.area(|cell| cell == A)) | !black).size().is(4) => 2,
    }
    leaves! { |puzzle| black = puzzle.stones(); black.at(A) => 8, }
    leaves! { |puzzle| stars = puzzle.objects("a star", Mark::Star); stars.apart(&Step::KING) => 5, }
}

#[test]
fn lines() {
    leaves! { |puzzle| lines = puzzle.lines();
        lines.at(A, Step::RIGHT) & lines.between(A, C) => 4,
        lines.onward(A, Step::RIGHT) | lines.straight(A) | lines.encloses(A) => 0,
        lines.degree(A).is(1) => 8,
        lines.visits(A) => 12,
        lines.visited().size().is(2) => 4,
        lines.everywhere() => 7,
        lines.turns(A) => 4,
        lines.run(A, Step::DOWN).is(1) => 8,
        lines.leaving(&[B, A]).is(2) => 4,
        count(lines.links().map(|(line, _)| line)).is(2) => 6,
        lines.single_loop() => 2,
        lines.crossing_loop() => 2,
        lines.cross_evenly() => 2,
        lines.paths(&[[A, D]]) => 2,
        lines.paths(&[[A, D]]).and(lines.taut(&[[A, D]])) => 1,
    }
    assert_eq!(solutions(|puzzle| LineLayer::give(puzzle.lines(), A, Step::DOWN, true)), 8);
    leaves! { |puzzle| flow = { let lines = puzzle.lines(); puzzle.flow(move |a, b| lines.between(a, b)) };
        Flow::at(flow, A, Step::RIGHT) => 8,
        flow.out_of(A).is(1) & flow.to(A).is(1) => 4,
        count(flow.steps().map(|(is_taken, _, _)| is_taken)).is(1) => 4,
    }
}

#[test]
fn walls_and_pieces() {
    leaves! { |puzzle| walls = puzzle.walls();
        walls.at(A, Step::UP) & walls.between(A, B) => 8,
        walls.around(A).is(4) => 4,
        all(WallLayer::at_corner(walls, A, Step::new(1, 1))) => 1,
        walls.no_crossroads() => 15,
        walls.regions() => 12,
        Regions::where_each(walls.regions(), |cells| cells.len() == 2) => 2,
        walls.regions().unlisted_sizes_differ() => 5,
        walls.region_size(A, 1) => 4,
        Group::size(walls.region_at(A, 4)).is(1) => 4,
        walls.region_at(A, 2).at(B) => 2,
        walls.each_region(4, |region| region.size().is(2)) => 2,
        walls.each_region(2, |_| true.into()) => 7,
        walls.each_region(4, |region| region.at(A).iff(region.at(D))) => 3,
        walls.part_size(A, 2, |cell| cell <= B) => 8,
        walls.region([(A, true.into()), (B, true.into())]) => 2,
        walls.equal_halves(|cell| cell <= B) => 2,
    }
    leaves! { |puzzle| (inside, walls) = puzzle.outline(); walls.single_loop().and(inside.at(A)) => 7, }
    leaves! { |puzzle| (sizes, walls) = puzzle.region_sizes();
        Requirement::from(walls.regions().sized_by(sizes)).and(sizes.is(A, 3)) => 3,
    }
    let dominoes = || Vec::from_iter(Grid::new(2, 2).unwrap().all_placements(Shape::polyominoes(2)));
    leaves! { |puzzle| (walls, pieces) = (puzzle.walls(), puzzle.pieces(dominoes()));
        Pieces::divide(&pieces, walls) => 2,
        pieces.divide(walls).and(pieces.unlike_neighbours()) => 0,
    }
    leaves! { |puzzle| (black, pieces) = (puzzle.shading(), puzzle.pieces(dominoes()));
        pieces.fill(black) => 6,
        pieces.fill(black).and(count(pieces.iter().map(|(_, _, is_chosen)| is_chosen)).is(1)) => 4,
        pieces.fill(black).and(any(pieces.over(A).map(|(_, _, is_chosen)| is_chosen))) => 3,
        pieces.fill(black).and(any(pieces.starting_in(&[B]))) => 2,
    }
    leaves! { |puzzle| (black, pieces) = (puzzle.shading(), puzzle.pieces_where([(0, vec![A, B], true.into())]));
        pieces.fill(black) => 1,
    }
}

#[test]
fn values() {
    leaves! { |puzzle| numbers = puzzle.numbers(1..=3);
        any(numbers.values().skip(1).map(|value| numbers.is(A, value))) => 54,
        numbers.is_any(A, |value| value != 2) => 54,
        (numbers.at(A) + numbers.at(B)).is(4) => 27,
        numbers.holding(1).size().is(4) => 1,
        numbers.same(A, B) & !numbers.same(C, D) => 18,
        numbers.distinct(&[A, B, C]) => 18,
        numbers.distinct_sum(&[A, B], 4) => 18,
        numbers.permutation(&[A, B]) => 18,
        gridwright::constraints::Sum::new([numbers.cells(&[A, B]), vec![numbers.cell(C)]].concat(), 3) => 3,
    }
    leaves! { |puzzle| numbers = puzzle.numbers(1000..=1002);
        (numbers.at(A) + numbers.at(B)).is(2002) => 27,
        numbers.same(A, B) & !numbers.same(C, D) => 18,
        numbers.distinct(&[A, B, C]) => 18,
        numbers.distinct_sum(&[A, B], 2002) => 18,
    }
    let two_of = |puzzle: &Puzzle, numbers: ValueLayer<'_>| {
        numbers.give(C, 300);
        numbers.allow(D, [1, 5000]);
        puzzle.implied("it is given", puzzle.hidden_numbers(0..=300).is(C, 300));
    };
    leaves! { |puzzle| numbers = { let numbers = puzzle.numbers(1..=300); two_of(puzzle, numbers); numbers };
        (numbers.at(A) + 127).is(numbers.at(B)) => 173,
        numbers.is_any(A, |number| number % 100 == 0) & numbers.is(B, 128) => 3,
        numbers.permutation(&[A, B]) => 2,
        numbers.is(A, 0) => 0,
    }
    leaves! { |puzzle| numbers = { let numbers = puzzle.numbers_or_blanks(300); two_of(puzzle, numbers); numbers };
        numbers.is(A, 0) => 301,
        numbers.first_is(&[A, B], 200) => 302,
    }
    leaves! { |puzzle| numbers = puzzle.numbers_or_blanks(1); numbers.first_is(&[A, B], 1) => 12, }
    leaves! { |puzzle| signs = puzzle.symbols(&[("/", "rising", Some(Mark::Slash))]); signs.is(A, 1) => 8, }
    let latin = solutions(|puzzle| {
        let numbers: ValueLayer<'_> = puzzle.numbers(1..=3);
        numbers.latin();
        numbers.lettered();
        numbers.give(A, 1);
        numbers.allow(D, [2, 3]);
    });
    assert_eq!(latin, 2);
}

#[test]
fn ways_to_state_a_rule() {
    let count = solutions(|puzzle| {
        let black: Area<'_> = puzzle.shading();
        puzzle.each_line(|line| black.among(line).at_most(1));
        puzzle.require("the corner", !black.at(B));
        puzzle.named_clue("the other corner", gridwright::constraints::Clause::new([!puzzle.literal(black.at(C))]));
        puzzle.implied("there is no pool", black.no_pool());
        puzzle.settle(!black.at(A));
        puzzle.try_first(black.at(D));
        puzzle.never_blank();
        puzzle.some_solution(black.at(D), true);
    });
    assert_eq!(count, 1);
    let refused = Puzzle::new(Grid::new(2, 2).unwrap(), &Context::new(Registry::empty())).unwrap();
    refused.refuse(Error::input("no"));
    assert_eq!(refused.board().unwrap_err().message(), "no");
}
