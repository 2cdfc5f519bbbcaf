//! Each sudoku rule against a plain statement of it.

use std::collections::BTreeSet;

use gridwright::definition::{Context, Definition};
use gridwright::engine::{Cell, Model};
use gridwright::testing::Check;
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

/// A finished grid. Cells are written as numbers: 12 is r1c2.
struct Digits<'a>(&'a [u32]);

impl Digits<'_> {
    fn size(&self) -> usize {
        self.0.len().isqrt()
    }

    fn at(&self, cell: usize) -> u32 {
        self.0[(cell / 10 - 1) * self.size() + cell % 10 - 1]
    }

    fn of(&self, cells: &[usize]) -> Vec<u32> {
        cells.iter().map(|&cell| self.at(cell)).collect()
    }

    fn sum(&self, cells: &[usize]) -> u32 {
        self.of(cells).iter().sum()
    }

    fn row(&self, row: usize) -> Vec<u32> {
        self.0[(row - 1) * self.size()..][..self.size()].to_vec()
    }

    fn column(&self, column: usize) -> Vec<u32> {
        self.0[column - 1..].iter().step_by(self.size()).copied().collect()
    }

    fn boxes(&self) -> Vec<Vec<u32>> {
        let size = self.size();
        let tall = (1..=size.isqrt()).rfind(|&tall| size.is_multiple_of(tall)).unwrap();
        let cell = |number: usize, place: usize| {
            let wide = size / tall;
            self.0[(number / tall * tall + place / wide) * size + number % tall * wide + place % wide]
        };
        (0..size).map(|number| (0..size).map(|place| cell(number, place)).collect()).collect()
    }

    fn is_sudoku(&self) -> bool {
        let lines = (1..=self.size()).flat_map(|index| [self.row(index), self.column(index)]);
        lines.chain(self.boxes()).all(|house| distinct(&house))
    }

    /// Whether every two cells so many rows and columns apart pass the test, but for one pair.
    fn apart(&self, gaps: [usize; 2], except: [usize; 2], test: impl Fn(u32, u32) -> bool) -> bool {
        let cells = || (1..=self.size()).flat_map(|row| (1..=self.size()).map(move |column| row * 10 + column));
        let is_pair = |a: usize, b: usize| {
            let found = [(a / 10).abs_diff(b / 10), (a % 10).abs_diff(b % 10)];
            a < b && [a, b] != except && (found == gaps || found == [gaps[1], gaps[0]])
        };
        cells().all(|a| cells().all(|b| !is_pair(a, b) || test(self.at(a), self.at(b))))
    }

    fn steps(&self, cells: &[usize], test: impl Fn(u32, u32) -> bool) -> bool {
        self.of(cells).windows(2).all(|pair| test(pair[0], pair[1]))
    }

    fn cycles(&self, cells: &[usize], class: impl Fn(u32) -> u32) -> bool {
        self.of(cells).into_iter().map(class).collect::<Vec<_>>().windows(cells.len().min(3)).all(distinct)
    }
}

fn distinct(digits: &[u32]) -> bool {
    digits.iter().collect::<BTreeSet<_>>().len() == digits.len()
}

fn reversed(line: Vec<u32>) -> Vec<u32> {
    line.into_iter().rev().collect()
}

fn ratio(a: u32, b: u32, ratio: u32) -> bool {
    a == b * ratio || b == a * ratio
}

fn sandwich(line: &[u32]) -> u32 {
    line.split(|&digit| digit == 1 || digit as usize == line.len()).nth(1).unwrap().iter().sum()
}

fn x_sum(line: &[u32]) -> u32 {
    line[..line[0] as usize].iter().sum()
}

fn visible(line: &[u32]) -> usize {
    (0..line.len()).filter(|&place| line[..place].iter().all(|&earlier| earlier < line[place])).count()
}

fn within(digit: u32, a: u32, b: u32) -> bool {
    a.min(b) <= digit && digit <= a.max(b)
}

/// The model for some rules, in which `<11 12>` stands for `['r1c1', 'r1c2']`.
fn model(size: usize, rules: &str) -> Model {
    let name = |cell: &str| format!("'r{}c{}'", &cell[..1], &cell[1..]);
    let expand = |(index, piece): (usize, &str)| match index % 2 {
        0 => piece.to_owned(),
        _ => format!("[{}]", piece.split(' ').map(name).collect::<Vec<_>>().join(", ")),
    };
    let rules: String = rules.split(['<', '>']).enumerate().map(expand).collect();
    let (context, text) = (Context::default(), format!("kind = 'sudoku'\nsize = {size}\nrules = [{rules}]"));
    Definition::parse(&text, &context).unwrap().board(&context).unwrap().model().clone()
}

fn any_solution(model: &Model, seed: u64) -> Vec<u32> {
    let mut model = model.clone();
    model.shuffle(seed);
    model.solutions().next().expect("the rule can be met").values().to_vec()
}

fn solutions(model: &Model, grid: &[u32], blank: impl Fn(usize) -> bool) -> BTreeSet<Vec<u32>> {
    let mut model = model.clone();
    (0..grid.len()).filter(|&cell| !blank(cell)).for_each(|cell| model.give(Cell::new(cell), grid[cell]));
    model.solutions().map(|solution| solution.values().to_vec()).collect()
}

/// `Check` grows its cases from the model's own solutions when there are so many cells. So grids that the statement
/// accepts are also found without the rule, and partly blanked: the rule must leave just what the statement leaves.
#[track_caller]
fn agree(size: usize, rules: &str, statement: impl Fn(&Digits) -> bool) {
    let (plain, ruled) = (model(size, ""), model(size, rules));
    let holds = |grid: &[u32]| statement(&Digits(grid));
    if size <= 9 {
        Check::model(ruled.clone())
            .cases(if size == 4 { 40 } else { 4 })
            .assert_matches(|grid| Digits(grid).is_sudoku() && holds(grid));
    }
    let mut random = Pcg32::seed_from_u64(size as u64);
    let bases: Vec<Vec<u32>> = (0..2).map(|seed| any_solution(&plain, seed)).collect();
    let relabelled = (0..200).map(|index| {
        let mut digits: Vec<u32> = (1..=size as u32).collect();
        (1..size).for_each(|last| digits.swap(last, random.next_u32() as usize % (last + 1)));
        bases[index % bases.len()].iter().map(|&digit| digits[digit as usize - 1]).collect::<Vec<u32>>()
    });
    let accepted: Vec<Vec<u32>> = relabelled.filter(|grid| holds(grid)).take(3).collect();
    for (index, grid) in accepted.iter().chain(&bases[..1]).chain([&any_solution(&ruled, 0)]).enumerate() {
        let blank = |cell: usize| match (size, index % 2) {
            (4, _) => true,
            (..=9, 0) => cell < 3 * size && cell % size < 7,
            _ => grid[..if size > 9 { 3 } else { 4 }].contains(&grid[cell]),
        };
        let expected: BTreeSet<_> = solutions(&plain, grid, blank).into_iter().filter(|grid| holds(grid)).collect();
        assert_eq!(solutions(&ruled, grid, blank), expected, "{rules} at size {size}");
    }
}

#[test]
fn whole_grid_rules() {
    let (falling, rising) = ([11, 22, 33, 44, 55, 66], [16, 25, 34, 43, 52, 61]);
    agree(6, "{type='diagonal'}", |g| distinct(&g.of(&falling)) && distinct(&g.of(&rising)));
    agree(6, "{type='diagonal', direction='positive'}", |g| distinct(&g.of(&rising)));
    agree(4, "{type='diagonal', direction='negative'}", |g| distinct(&g.of(&falling[..4])));
    agree(4, "{type='anti-knight'}", |g| g.apart([1, 2], [0, 0], |a, b| a != b));
    agree(6, "{type='anti-king'}", |g| g.apart([1, 1], [0, 0], |a, b| a != b));
    agree(6, "{type='non-consecutive'}", |g| g.apart([0, 1], [0, 0], |a, b| a.abs_diff(b) != 1));
    agree(4, "{type='disjoint-groups'}", |g| {
        (0..4).all(|place| distinct(&g.boxes().iter().map(|cells| cells[place]).collect::<Vec<_>>()))
    });
}

#[test]
fn marks_between_cells() {
    agree(9, "{type='white-dot', cells=<11 12>}", |g| g.at(11).abs_diff(g.at(12)) == 1);
    agree(9, "{type='white-dot', cells=<21 11>, difference=3}", |g| g.at(11).abs_diff(g.at(21)) == 3);
    agree(9, "{type='black-dot', cells=<13 14>}", |g| ratio(g.at(13), g.at(14), 2));
    agree(12, "{type='black-dot', cells=<11 12>, ratio=3}", |g| ratio(g.at(11), g.at(12), 3));
    agree(9, "{type='x', cells=<11 12>}", |g| g.sum(&[11, 12]) == 10);
    agree(9, "{type='v', cells=<11 12>}", |g| g.sum(&[11, 12]) == 5);
    agree(6, "{type='sum-dot', cells=<11 12>, sum=8}", |g| g.sum(&[11, 12]) == 8);
}

#[test]
fn a_mark_exempts_its_pair_from_its_own_familys_negative_constraints() {
    agree(6, "{type='non-consecutive'}, {type='black-dot', cells=<12 11>}", |g| {
        ratio(g.at(11), g.at(12), 2) && g.apart([0, 1], [11, 12], |a, b| a.abs_diff(b) != 1)
    });
    agree(6, "{type='white-dot', cells=<11 12>}, {type='negative', marks='black-dot'}", |g| {
        g.at(11).abs_diff(g.at(12)) == 1 && g.apart([0, 1], [11, 12], |a, b| !ratio(a, b, 2))
    });
    agree(8, "{type='negative', marks='xv'}, {type='v', cells=<11 12>}, {type='white-dot', cells=<21 22>}", |g| {
        let unmarked = g.apart([0, 1], [11, 12], |a, b| a + b != 5 && a + b != 10);
        unmarked && g.sum(&[11, 12]) == 5 && g.at(21).abs_diff(g.at(22)) == 1
    });
    agree(4, "{type='negative', marks='white-dot', values=[3]}", |g| {
        g.apart([0, 1], [0, 0], |a, b| a.abs_diff(b) != 3)
    });
    agree(4, "{type='negative', marks='sum-dot', values=[3]}", |g| g.apart([0, 1], [0, 0], |a, b| a + b != 3));
}

#[test]
fn cages_and_regions() {
    let cage = [12, 13, 14, 24, 25];
    agree(9, "{type='killer-cage', cells=<12 13 14 24 25>, sum=23}", |g| distinct(&g.of(&cage)) && g.sum(&cage) == 23);
    agree(16, "{type='killer-cage', cells=<12 13 14 24 25>, sum=42}", |g| distinct(&g.of(&cage)) && g.sum(&cage) == 42);
    agree(9, "{type='killer-cage', cells=<11 12 13>, sum=15}", |g| g.sum(&[11, 12, 13]) == 15);
    agree(6, "{type='killer-cage', cells=<12 13 14 24>}", |g| distinct(&g.of(&cage[..4])));
    agree(9, "{type='digital-root-cage', cells=<12 13 14 24 25>, root=9}", |g| {
        distinct(&g.of(&cage)) && g.sum(&cage) % 9 == 0
    });
    agree(4, "{type='extra-region', cells=<22 23 32 33>}", |g| distinct(&g.of(&[22, 23, 32, 33])));
}

#[test]
fn marked_cells() {
    agree(9, "{type='odd', cells=<11 25>}", |g| g.at(11) % 2 == 1 && g.at(25) % 2 == 1);
    agree(9, "{type='even', cells=<11>}", |g| g.at(11) % 2 == 0);
    agree(6, "{type='maximum', cells=<11>}, {type='maximum', cells=<12>}", |g| {
        g.at(11) > g.at(21) && g.at(12) > g.at(13).max(g.at(22))
    });
    agree(9, "{type='minimum', cells=<22>}", |g| g.of(&[12, 21, 23, 32]).iter().all(|&other| g.at(22) < other));
    agree(6, "{type='quadruple', cells=<13 14 23 24>, digits=[2, 5, 2]}", |g| {
        let times = |digit| g.of(&[13, 14, 23, 24]).iter().filter(|&&held| held == digit).count();
        times(2) >= 2 && times(5) >= 1
    });
    agree(6, "{type='clone', cells=<11 12 33>, copy=<24 25 33>}", |g| g.of(&[11, 12]) == g.of(&[24, 25]));
    agree(9, "{type='row-indexer', cells=<21>}", |g| g.column(1)[g.at(21) as usize - 1] == 2);
    agree(9, "{type='column-indexer', cells=<15>}", |g| g.row(1)[g.at(15) as usize - 1] == 5);
    agree(6, "{type='box-indexer', cells=<25>}", |g| g.boxes()[1][g.at(25) as usize - 1] == 5);
}

#[test]
fn lines_of_order_and_spacing() {
    let line = [12, 13, 24, 25];
    agree(9, "{type='thermometer', cells=<12 13 24 25>}", |g| g.steps(&line, |a, b| a < b));
    agree(6, "{type='slow-thermometer', cells=<12 13 24 25>}", |g| g.steps(&line, |a, b| a <= b));
    agree(6, "{type='palindrome', cells=<12 13 23 24 35>}", |g| g.of(&[12, 13]) == g.of(&[35, 24]));
    agree(9, "{type='whispers', cells=<12 13 24>}", |g| g.steps(&line[..3], |a, b| a.abs_diff(b) >= 5));
    agree(9, "{type='whispers', cells=<12 13 24 25>, difference=4}", |g| g.steps(&line, |a, b| a.abs_diff(b) >= 4));
    agree(9, "{type='renban', cells=<12 13 24 25 12>}", |g| {
        let digits: BTreeSet<u32> = g.of(&line).into_iter().collect();
        digits.len() == 4 && digits.last().unwrap() - digits.first().unwrap() == 3
    });
    agree(9, "{type='nabner', cells=<12 13 24 25>}", |g| {
        line.iter().all(|&a| line.iter().all(|&b| a == b || g.at(a).abs_diff(g.at(b)) > 1))
    });
    agree(9, "{type='between-line', cells=<12 13 23 24 25>}", |g| {
        let (a, b) = (g.at(12), g.at(25));
        g.of(&[13, 23, 24]).iter().all(|&digit| within(digit, a, b) && digit != a && digit != b)
    });
    for (key, gap) in [("", 4), (", difference=2", 2)] {
        agree(9, &format!("{{type='lockout-line', cells=<12 13 24 25>{key}}}"), |g| {
            let (a, b) = (g.at(12), g.at(25));
            a.abs_diff(b) >= gap && !g.of(&[13, 24]).iter().any(|&digit| within(digit, a, b))
        });
    }
}

#[test]
fn lines_of_classes() {
    agree(9, "{type='entropic-line', cells=<12 13 24 25>}", |g| g.cycles(&[12, 13, 24, 25], |digit| (digit - 1) / 3));
    agree(9, "{type='entropic-line', cells=<13 24>}", |g| g.cycles(&[13, 24], |digit| (digit - 1) / 3));
    agree(4, "{type='entropic-line', cells=<11 12 13>}", |g| g.cycles(&[11, 12, 13], |digit| digit / 2));
    agree(8, "{type='entropic-line', cells=<11 12 23>}", |g| {
        g.cycles(&[11, 12, 23], |digit| u32::from(digit > 3) + u32::from(digit > 5))
    });
    agree(9, "{type='modular-line', cells=<12 13 24 25>}", |g| g.cycles(&[12, 13, 24, 25], |digit| digit % 3));
}

#[test]
fn lines_of_sums() {
    agree(9, "{type='arrow', bulb=<12>, cells=<13 24>}", |g| g.at(12) == g.sum(&[13, 24]));
    agree(9, "{type='arrow', bulb=<12 11>, cells=<13 24 25>}", |g| g.at(12) * 10 + g.at(11) == g.sum(&[13, 24, 25]));
    let shaft = [13, 14, 15, 16, 17, 18, 28, 27, 26, 25, 24, 23, 33, 34];
    let pill = |g: &Digits, shaft| format!("{}{}", g.at(11), g.at(12)) == g.sum(shaft).to_string();
    agree(12, "{type='arrow', bulb=<11 12>, cells=<13 14 15 16>}", |g| pill(g, &shaft[..4]));
    agree(12, "{type='arrow', bulb=<11 12>, cells=<13 14 15 16 17 18 28 27 26 25 24 23 33 34>}", |g| pill(g, &shaft));
    agree(9, "{type='double-arrow', cells=<12 13 24 25 35>}", |g| g.sum(&[12, 35]) == g.sum(&[13, 24, 25]));
    agree(9, "{type='region-sum-line', cells=<12 13 14 24 23 22>}", |g| {
        g.sum(&[12, 13]) == g.sum(&[14, 24]) && g.sum(&[12, 13]) == g.sum(&[23, 22])
    });
    agree(9, "{type='zipper-line', cells=<12 13 24 25>}", |g| g.sum(&[12, 25]) == g.sum(&[13, 24]));
    agree(6, "{type='zipper-line', cells=<12 13 24 25 35>}", |g| {
        g.sum(&[12, 35]) == g.at(24) && g.sum(&[13, 25]) == g.at(24)
    });
}

#[test]
fn outside_clues() {
    for (size, sum) in [(4, 0), (4, 3), (9, 0), (9, 12), (9, 35), (16, 13)] {
        agree(size, &format!("{{type='sandwich', side='left', index=1, sum={sum}}}"), |g| sandwich(&g.row(1)) == sum);
    }
    for (size, sum) in [(4, 1), (9, 25), (9, 45), (16, 136), (16, 12)] {
        agree(size, &format!("{{type='x-sum', side='left', index=1, sum={sum}}}"), |g| x_sum(&g.row(1)) == sum);
    }
    agree(6, "{type='x-sum', side='bottom', index=2, sum=12}", |g| x_sum(&reversed(g.column(2))) == 12);
    agree(9, "{type='skyscraper', side='right', index=2, visible=3}", |g| visible(&reversed(g.row(2))) == 3);
    agree(6, "{type='skyscraper', side='top', index=3, visible=2}", |g| visible(&g.column(3)) == 2);
    agree(9, "{type='little-killer', start='r1c5', direction='down-left', sum=24}", |g| {
        g.sum(&[15, 24, 33, 42, 51]) == 24
    });
    agree(4, "{type='little-killer', start='r4c4', direction='up-left', sum=8}", |g| g.sum(&[11, 22, 33, 44]) == 8);
}

/// Cages that tile whole houses give the search implied sums, and equal cells give it implied differences.
#[test]
fn what_is_derived_from_several_rules_loses_nothing() {
    let cages: [(&[usize], u32); 5] =
        [(&[11, 12, 21], 9), (&[13, 14], 7), (&[15, 16, 26], 12), (&[22, 23, 33], 10), (&[24, 25], 7)];
    let cage = |&(cells, sum): &(&[usize], u32)| {
        let cells: Vec<String> = cells.iter().map(usize::to_string).collect();
        format!("{{type='killer-cage', cells=<{}>, sum={sum}}}", cells.join(" "))
    };
    let rules = cages.iter().map(cage).collect::<Vec<_>>().join(", ");
    agree(6, &format!("{rules}, {{type='arrow', bulb=<31>, cells=<32 42>}}"), |g| {
        cages.iter().all(|&(cells, sum)| distinct(&g.of(cells)) && g.sum(cells) == sum) && g.at(31) == g.sum(&[32, 42])
    });
    agree(4, "{type='clone', cells=<11 23>, copy=<23 32>}", |g| g.at(11) == g.at(23) && g.at(23) == g.at(32));
}
