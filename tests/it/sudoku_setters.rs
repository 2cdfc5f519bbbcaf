//! The general rules, the other boards and the rarer named rules of a sudoku, each against a plain statement of it.
//!
//! The boards are small enough to list every filling. Each rule is also written as an ISS link and read back.

use std::collections::BTreeSet;

use gridwright::definition::{Context, Definition, Outcome, Task};
use gridwright::sudoku::Generator;
use gridwright::testing::Check;

type Rows = Vec<Vec<u32>>;

const FOUR: &str = "size = 4";
const FROM_ZERO: &str = "size = 4\ndigits = '0-3'";
/// Lines that lack a digit.
const SPARE: &str = "size = [2, 4]\ndigits = '1-5'\nboxes = 'none'";
const SPARE_ZERO: &str = "size = [2, 4]\ndigits = '0-4'\nboxes = 'none'";
const FREE: &str = "size = [2, 3]\ndigits = '1-4'\nboxes = 'none'\nlatin = false";
const LATIN: &str = "size = 4\nboxes = 'none'";

/// The definition, in which `<11 12>` stands for `['r1c1', 'r1c2']`.
fn define(board: &str, rules: &str) -> Definition {
    let name = |cell: &str| format!("'r{}c{}'", &cell[..1], &cell[1..]);
    let (mut text, mut rest) = (String::new(), rules);
    while let Some(start) = rest.as_bytes().windows(2).position(|two| two[0] == b'<' && two[1].is_ascii_digit()) {
        let (cells, after) = rest[start + 1..].split_once('>').unwrap();
        text += &format!("{}[{}]", &rest[..start], cells.split(' ').map(name).collect::<Vec<_>>().join(", "));
        rest = after;
    }
    Definition::parse(&format!("kind = 'sudoku'\n{board}\nrules = [{text}{rest}]"), &Context::default()).unwrap()
}

/// A solution: the grid, and then the extra cells as one row or the regions as a second grid.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Filled {
    rows: Rows,
    extra: Vec<u32>,
    regions: Rows,
}

impl Filled {
    fn of(outcome: &Outcome) -> Option<Self> {
        let numbers = |row: &Vec<String>| row.iter().map(|digit| digit.parse().unwrap()).collect::<Vec<u32>>();
        let extra: indexmap::IndexMap<String, Vec<String>> = outcome.field("extra").unwrap_or_default();
        Some(Self {
            rows: outcome.grid()?.iter().map(numbers).collect(),
            extra: extra.values().flat_map(numbers).collect(),
            regions: outcome.field("regions").unwrap_or_default(),
        })
    }

    fn at(&self, cell: usize) -> u32 {
        self.rows[cell / 10 - 1][cell % 10 - 1]
    }

    fn region(&self, cell: usize) -> u32 {
        self.regions[cell / 10 - 1][cell % 10 - 1]
    }

    fn get<const N: usize>(&self, cells: [usize; N]) -> [u32; N] {
        cells.map(|cell| self.at(cell))
    }

    fn sum<const N: usize>(&self, cells: [usize; N]) -> u32 {
        self.get(cells).iter().sum()
    }

    fn cells(&self) -> Vec<usize> {
        (1..=self.rows.len()).flat_map(|row| (1..=self.rows[0].len()).map(move |column| row * 10 + column)).collect()
    }

    fn columns(&self) -> Rows {
        (0..self.rows[0].len()).map(|column| self.rows.iter().map(|row| row[column]).collect()).collect()
    }

    fn squares(&self) -> Vec<[u32; 4]> {
        let corners = self.cells().into_iter().filter(|cell| self.cells().contains(&(cell + 11)));
        corners.map(|cell| self.get([cell, cell + 1, cell + 10, cell + 11])).collect()
    }

    /// The rows and columns, both ways.
    fn numbers(&self) -> Rows {
        let lines = self.rows.iter().cloned().chain(self.columns());
        lines.flat_map(|line| [line.iter().rev().copied().collect(), line]).collect()
    }
}

fn solutions(puzzle: &Definition) -> BTreeSet<Filled> {
    let context = Context::default().with_detail(gridwright::definition::Detail::Data);
    let all: Vec<Filled> = puzzle.solutions(&context).unwrap().filter_map(|outcome| Filled::of(&outcome)).collect();
    let set = BTreeSet::from_iter(all.iter().cloned());
    assert_eq!(all.len(), set.len(), "a solution came twice");
    set
}

/// Returns whether ISS can hold the rules.
#[track_caller]
fn agrees(board: &str, rules: &str, statement: impl Fn(&Filled) -> bool) -> bool {
    let (context, puzzle, all) = (Context::default(), define(board, rules), solutions(&define(board, "")));
    let expected: BTreeSet<Filled> = all.iter().filter(|filled| statement(filled)).cloned().collect();
    assert!(!expected.is_empty() && expected.len() < all.len(), "{rules} leaves {}", expected.len());
    assert_eq!(solutions(&puzzle), expected, "{rules}");
    assert_eq!(puzzle.run(Task::Count, &context).unwrap().count(), Some(expected.len() as u128), "{rules}");
    assert!(
        !puzzle
            .picture(&context)
            .unwrap()
            .to_text(false)
            .eq(&define(board, "").picture(&context).unwrap().to_text(false)),
        "{rules} is not drawn"
    );
    let model = puzzle.board(&context).unwrap().model().clone();
    if model.cells().len() == expected.first().unwrap().cells().len() {
        let fillings: BTreeSet<Vec<u32>> = expected.iter().map(|filled| filled.rows.concat()).collect();
        Check::model(model).cases(12).assert_matches(|values| fillings.contains(values));
    }
    let link = puzzle.export("iss", &context);
    let extra = expected.first().unwrap().extra.len();
    // ISS adds cells of its own to a doppelganger.
    let own = |filled: Filled| Filled { extra: filled.extra[..extra].to_vec(), ..filled };
    let read_back =
        |link: &str| BTreeSet::from_iter(solutions(&Definition::read(link, &context).unwrap()).into_iter().map(own));
    link.inspect(|link| assert_eq!(read_back(link), expected, "{link}")).is_ok()
}

#[track_caller]
fn agree(board: &str, rules: &str, statement: impl Fn(&Filled) -> bool) {
    assert!(agrees(board, rules, statement), "{rules} is not written for ISS");
}

fn different(digits: &[u32]) -> usize {
    BTreeSet::from_iter(digits).len()
}

fn distinct(digits: &[u32]) -> bool {
    different(digits) == digits.len()
}

fn times(digits: &[u32], digit: u32) -> u32 {
    digits.iter().filter(|&&other| other == digit).count() as u32
}

fn sorted<const N: usize>(mut digits: [u32; N]) -> [u32; N] {
    digits.sort_unstable();
    digits
}

fn lunch(line: &[u32]) -> u32 {
    let crusts = [line.iter().min(), line.iter().max()];
    line.split(|digit| crusts.contains(&Some(digit))).nth(1).unwrap().iter().sum()
}

fn splits(line: &[u32], sum: u32) -> bool {
    line.is_empty() || (1..=line.len()).any(|cut| line[..cut].iter().sum::<u32>() == sum && splits(&line[cut..], sum))
}

fn joined(cells: &[usize]) -> bool {
    let mut reached = cells[..1.min(cells.len())].to_vec();
    while let Some(&next) = cells
        .iter()
        .find(|&cell| !reached.contains(cell) && reached.iter().any(|it| [1, 10].contains(&it.abs_diff(*cell))))
    {
        reached.push(next);
    }
    reached.len() == cells.len()
}

#[test]
fn the_boards_have_as_many_fillings_as_arithmetic_says() {
    let count = |board| define(board, "").run(Task::Count, &Context::default()).unwrap().count().unwrap();
    // A first row, and then the second rows that match it nowhere, by inclusion and exclusion.
    let two_rows = 120 * (120 - 4 * 24 + 6 * 6 - 4 * 2 + 1);
    assert_eq!([FROM_ZERO, SPARE, SPARE_ZERO, FREE, LATIN].map(count), [288, two_rows, two_rows, 4096, 576]);
    assert_eq!(
        count("size = 4\nextra = { key = 2, lock = 1 }\ncandidates = { key2 = [1, 3], lock = [2] }"),
        288 * 4 * 2
    );
    assert_eq!(count("size = [2, 4]"), 24 * 4);
    assert_eq!(count("digits = '1-3'\nlatin = false\nregion-size = 'any'\nregions = '''aab\n.bb'''"), 6 * 6 * 3);
}

#[test]
fn small_boxes_on_a_square_are_not_taken_for_the_usual_ones() {
    let context = Context::default();
    let rows = ".2345678\n34127856\n21436587\n43218765\n56781234\n78563412\n65872143\n87654321";
    let eight = define(&format!("digits = '1-8'\nboxes = '2x2'\ngrid = '''{rows}'''"), "");
    // The two have boxes of one shape, and must not share their houses.
    for (puzzle, count) in [(&eight, 1), (&define(FOUR, ""), 288), (&eight, 1)] {
        assert_eq!(puzzle.run(Task::Count, &context).unwrap().count(), Some(count));
    }
    assert_eq!(eight.run(Task::Explain, &context).unwrap().steps().len(), 1);
    for puzzle in [eight, define("region-size = 2\nregions = '''aabb\nccdd\neeff\ngghh'''", "")] {
        assert!(puzzle.export("fpuzzles", &context).unwrap_err().message().contains("of another size"));
        let error = Generator::with_rules_of(puzzle.get().unwrap()).puzzle(1).unwrap_err();
        assert!(error.message().contains("in every region"), "{error}");
    }
}

#[test]
fn a_king_moves_along_lines_in_which_digits_may_repeat() {
    agree(FREE, "{type='anti-king'}", |g| g.squares().iter().all(|square| distinct(square)));
    let link = define(FREE, "{type='anti-king'}").export("iss", &Context::default()).unwrap();
    assert!(link.contains(".AllDifferent~R1C1~R1C2") && !link.contains("AntiKing"), "{link}");
}

#[test]
fn the_four_lines_of_a_grid_of_one_cell_tie() {
    for (ties, count) in [(true, 1), (false, 0)] {
        let rule = format!("{{type='full-rank', side='top', index=1, rank=1, ties={ties}}}");
        let outcome = define("size = 1\nboxes = 'none'", &rule).run(Task::Count, &Context::default()).unwrap();
        assert_eq!(outcome.count(), Some(count));
    }
}

#[test]
fn relations_by_list_or_formula() {
    agree(FOUR, "{type='relation', over='r1c1-r1c3', allow=[[1, 2], [2, 4], [4, 1]]}", |g| {
        g.get([11, 12, 13]).windows(2).all(|pair| matches!(pair, [1, 2] | [2, 4] | [4, 1]))
    });
    agree(FREE, "{type='relation', over='rows', formula='a + b != 5 and a <= b', all-pairs=true}", |g| {
        g.rows.iter().all(|row| [(0, 1), (0, 2), (1, 2)].iter().all(|&(a, b)| row[a] + row[b] != 5 && row[a] <= row[b]))
    });
}

#[test]
fn machines_and_patterns() {
    let parity = "start='even', accept='odd', moves={even={even=[2, 4], odd=[1, 3]}, odd={odd=[2, 4], even=[1, 3]}}";
    agree(FREE, &format!("{{type='machine', over='rows', {parity}}}"), |g| {
        g.rows.iter().all(|row| row.iter().sum::<u32>() % 2 == 1)
    });
    let breaks = "start=['low', 'high'], moves={low={low=[1, 2], high='|'}, high={high=[3, 4], low='|'}}";
    agree(FREE, &format!("{{type='machine', over='r1c1 r1c2 | r2c1', {breaks}}}"), |g| {
        let [a, b, c] = g.get([11, 12, 21]).map(|digit| digit <= 2);
        a == b && b != c
    });
    agree(FROM_ZERO, "{type='pattern', over='r2c1-r2c4', regex='.* 0 [12] .*'}", |g| {
        g.rows[1].windows(2).any(|it| matches!(it, [0, 1 | 2]))
    });
    let wide = "size = [1, 2]\ndigits = '1-12'\nboxes = 'none'";
    agree(wide, "{type='pattern', over='all', regex='[9-B]C'}", |g| (9..=11).contains(&g.at(11)) && g.at(12) == 12);
}

#[test]
fn sums_counts_and_shared_values() {
    agree(FOUR, "{type='sum', over='r1c1 r2c2 r1c1', weights=[2, -1, 1], total=5}", |g| 3 * g.at(11) == g.at(22) + 5);
    agree(FOUR, "{type='equal-sums', over=['r1c1 r2c2', 'r2c3', 'r3c1 r4c3']}", |g| {
        g.sum([11, 22]) == g.at(23) && g.at(23) == g.sum([31, 43])
    });
    agree(FREE, "{type='count', over='columns', symbol=[1, 2], is='<=', total=1}", |g| {
        g.columns().iter().all(|it| it[0] > 2 || it[1] > 2)
    });
    agree(FREE, "{type='same-values', over='rows'}", |g| sorted(g.get([11, 12, 13])) == sorted(g.get([21, 22, 23])));
    agree(FOUR, "{type='same-values', over=['r1c1', 'r2c3', 'r3c2']}", |g| different(&g.get([11, 23, 32])) == 1);
    agree(FREE, "{type='count-distinct', over='all'}", |g| different(&g.rows.concat()[1..]) == g.at(11) as usize);
    agrees(FOUR, "{type='count-distinct', over='main-diagonals', total=2}", |g| {
        different(&g.get([11, 22, 33, 44])) == 2 && different(&g.get([14, 23, 32, 41])) == 2
    });
    agree(FOUR, "{type='connected', symbol=[1, 2, 3]}", |g| {
        joined(&Vec::from_iter(g.cells().into_iter().filter(|&it| g.at(it) < 4)))
    });
    agrees(FREE, "{type='connected', symbol=[1, 2]}", |g| {
        joined(&Vec::from_iter(g.cells().into_iter().filter(|&it| g.at(it) <= 2)))
    });
}

#[test]
fn rules_made_of_rules() {
    let either = "{type='any-of', rules=[{type='killer-cage', cells=<11 23>, sum=5}, {type='all-of', rules=[
        {type='white-dot', cells=<11 12>}, {type='only', over='r4c4', symbol=[1, 2]}, {type='any-of', rules=[
        {type='skyscraper', side='left', index=2, visible=1}, {type='odd', cells=<33>}]}]}]}";
    agree(FOUR, either, |g| {
        g.sum([11, 23]) == 5
            || g.at(11).abs_diff(g.at(12)) == 1 && g.at(44) <= 2 && (g.at(21) == 4 || g.at(33) % 2 == 1)
    });
    // A rule on the whole grid that is also an alternative is in force by itself too.
    let twice = "{type='any-of', rules=[{type='anti-king'}, {type='odd', cells=<11>}]}, {type='anti-king'}";
    agrees(SPARE, twice, |g| g.squares().iter().all(|square| distinct(square)));
    // The links that a path adds are free where it does not hold.
    let text = "kind = 'grid'\nsize = [2, 2]\nsymbols = '0-1'
        rules = [{type='any-of', rules=[{type='loop', symbol=1}, {type='count', over='all', symbol=1, total=1}]}]";
    assert_eq!(solutions(&Definition::parse(text, &Context::default()).unwrap()).len(), 5);
}

#[test]
fn extra_cells_take_any_rule() {
    let board = "size = [1, 2]\ndigits = '1-3'\nboxes = 'none'\nextra = { key = 1, shade = [2, 2] }";
    agree(board, "{type='arrow', bulb=['key'], cells=['r1c1', 'shade4']}", |g| g.extra[0] == g.at(11) + g.extra[4]);
    agree(board, "{type='order', over='shade3-shade1', is='<'}", |g| g.extra[1..4] == [3, 2, 1]);
    agree(board, "{type='all-different', over='columns in shade'}", |g| {
        g.extra[1] != g.extra[3] && g.extra[2] != g.extra[4]
    });
    agree(board, "{type='connected', over='shade', symbol=1}, {type='count', over='shade', symbol=1, total=2}", |g| {
        times(&g.extra[1..], 1) == 2
            && joined(&Vec::from_iter(
                [11, 12, 21, 22].into_iter().zip(&g.extra[1..]).filter(|it| *it.1 == 1).map(|it| it.0),
            ))
    });
}

#[test]
fn cages() {
    for board in [SPARE, SPARE_ZERO] {
        agree(board, "{type='lunchbox', cells=<11 12 23 24>, sum=3}", |g| {
            distinct(&g.get([11, 12, 23, 24])) && lunch(&g.get([11, 12, 23, 24])) == 3
        });
        agree(board, "{type='rellik-cage', cells=<11 12 23>, sum=4}", |g| {
            let [a, b, c] = g.get([11, 12, 23]);
            distinct(&[a, b, c]) && ![a, b, c, a + b, a + c, b + c, a + b + c].contains(&4)
        });
        agree(board, "{type='counting-circles', cells=<11 22 23>}", |g| {
            g.get([11, 22, 23]).iter().all(|&it| times(&g.get([11, 22, 23]), it) == it)
        });
    }
    agree(FREE, "{type='counting-circles', cells=<11 12 13 21 22>}", |g| {
        g.rows.concat()[..5].iter().all(|&digit| times(&g.rows.concat()[..5], digit) == digit)
    });
    // Too many digits to list their sets.
    let wide = "size = [1, 2]\ndigits = '1-11'\nboxes = 'none'";
    agree(wide, "{type='rellik-cage', cells=<11 12>, sum=7}", |g| ![g.at(11), g.at(12), g.sum([11, 12])].contains(&7));
    agree(wide, "{type='equality-cage', cells=<11 12>}", |g| {
        matches!(sorted(g.get([11, 12])), [0..=5, 7..=11]) && g.sum([11, 12]) % 2 == 1
    });
    agree(SPARE, "{type='equality-cage', cells=<11 22>}", |g| matches!(sorted(g.get([11, 22])), [1, 4] | [2, 5]));
    agree(FOUR, "{type='look-and-say', cells=<11 12 23 32>, clue='2103'}", |g| {
        times(&g.get([11, 12, 23, 32]), 1) == 2 && times(&g.get([11, 12, 23, 32]), 3) == 0
    });
}

#[test]
fn lines() {
    agrees(FOUR, "{type='greater-than', cells=<12 11 21>}", |g| g.at(12) > g.at(11) && g.at(11) > g.at(21));
    agree(FOUR, "{type='greater-than', cells=<12 11>}", |g| g.at(12) > g.at(11));
    agree(SPARE, "{type='sum-line', cells=<11 12 13 23 22>, sum=6}", |g| splits(&g.get([11, 12, 13, 23, 22]), 6));
    agree(FREE, "{type='sum-line', cells=<11 12 13 23 22 11>, sum=5}", |g| {
        (0..5).any(|turn| splits(&g.get([11, 12, 13, 23, 22]).repeat(2)[turn..turn + 5], 5))
    });
    agree(FREE, "{type='sequence-line', cells=<11 12 13 23>}", |g| {
        g.get([11, 12, 13, 23]).windows(3).all(|it| it[0] + it[2] == 2 * it[1])
    });
    agree(SPARE_ZERO, "{type='value-indexer', cells=<11 12 22 23 24>}", |g| {
        (1..=3).contains(&g.at(12)) && g.at(21 + g.at(12) as usize) == g.at(11)
    });
    agree(SPARE, "{type='modular-line', cells=<11 12 23 24>, modulus=2}", |g| {
        g.get([11, 12, 23, 24]).windows(2).all(|it| it[0] % 2 != it[1] % 2)
    });
    agree(SPARE, "{type='entropic-line', cells=<11 12 23>, groups=[[1, 2], [4, 5]]}", |g| {
        g.get([11, 12, 23]).windows(2).all(|it| !it.contains(&3) && (it[0] < 3) != (it[1] < 3))
    });
    agree(FOUR, "{type='region-sum-line', cells=<12 13 23 22>, whole-regions=true}", |g| {
        g.sum([12, 22]) == g.sum([13, 23])
    });
}

#[test]
fn outside_clues_on_any_board() {
    for board in [FOUR, FROM_ZERO, SPARE, SPARE_ZERO, FREE] {
        let agree = |rule: &str, statement: &dyn Fn(&[u32]) -> bool| {
            let is_written = agrees(board, &format!("{{side='left', index=2, {rule}}}"), |g| statement(&g.rows[1]));
            assert_eq!(is_written, board != FREE, "{rule}");
        };
        let is_seen = |line: &[u32], place: usize| line[..place].iter().all(|&earlier| earlier < line[place]);
        let is_hidden = |line: &[u32], place: usize| line[..place].iter().any(|&earlier| earlier > line[place]);
        agree("type='x-sum', sum=5", &|line| {
            line.get(..line[0] as usize).is_some_and(|it| it.iter().sum::<u32>() == 5)
        });
        agree("type='numbered-room', digit=3", &|line| line.get((line[0] as usize).wrapping_sub(1)) == Some(&3));
        agree("type='skyscraper', visible=2", &|line| {
            (0..line.len()).filter(|&it| line[it] > 0 && is_seen(line, it)).count() == 2
        });
        agree("type='hidden-skyscraper', digit=2", &|line| {
            (0..line.len()).find(|&it| is_hidden(line, it)).is_some_and(|it| line[it] == 2)
        });
        if board != FREE {
            agree("type='sandwich', sum=2", &|line| lunch(line) == 2);
        }
    }
}

#[test]
fn ranks() {
    for (rank, ties) in [(1, true), (6, true), (7, false), (12, false), (16, true)] {
        agree(LATIN, &format!("{{type='full-rank', side='top', index=2, rank={rank}, ties={ties}}}"), |g| {
            let (own, all) = (&g.columns()[1], g.numbers());
            all.iter().filter(|&other| other < own).count() + 1 == rank
                && (ties || all.iter().filter(|&it| it == own).count() == 1)
        });
    }
    let five = "size = 5\nboxes = 'none'\ngrid = '''12345\n2....\n.....\n.....\n.....'''";
    agree(five, "{type='no-rank-ties'}", |g| BTreeSet::from_iter(g.numbers()).len() == 20);
}

#[test]
fn patterns_on_the_whole_grid() {
    let meets = |g: &Filled, groups: &[&[u32]]| {
        g.squares().iter().all(|it| groups.iter().all(|group| it.iter().any(|digit| group.contains(digit))))
    };
    agrees(SPARE, "{type='global-entropy'}", |g| meets(g, &[&[1, 2], &[3], &[4, 5]]));
    agrees(FREE, "{type='global-entropy', groups=[[1, 2], [2, 3], [4]]}", |g| meets(g, &[&[1, 2], &[2, 3], &[4]]));
    agrees(SPARE, "{type='global-mod'}", |g| meets(g, &[&[1, 4], &[2, 5], &[3]]));
    agree(SPARE, "{type='anti-taxicab'}", |g| {
        let steps = |a: usize, b: usize| ((a / 10).abs_diff(b / 10) + (a % 10).abs_diff(b % 10)) as u32;
        g.cells().iter().all(|&a| g.cells().iter().all(|&b| g.at(a) != g.at(b) || steps(a, b) != g.at(a)))
    });
    agree(SPARE, "{type='dutch-flatmates'}", |g| {
        g.columns().iter().all(|it| !it.contains(&3) || matches!(it[..], [1, 3] | [3, 5]))
    });
    agrees(LATIN, "{type='windoku'}", |g| distinct(&g.get([22, 23, 32, 33])));
}

#[test]
fn doppelganger() {
    let board = "size = 4\ndigits = '0-4'\ngrid = '''01..\n2...\n....\n....'''";
    agrees(board, "{type='doppelganger'}", |g| {
        let boxes = [11, 13, 31, 33].map(|it| g.get([it, it + 1, it + 10, it + 11]).to_vec()).to_vec();
        let lacks = |houses: Rows| Vec::from_iter(houses.iter().map(|house| 10 - house.iter().sum::<u32>()));
        let [rows, columns, boxes] = [g.rows.clone(), g.columns(), boxes].map(lacks);
        let through = |cell: usize| (cell / 10 - 1, cell % 10 - 1);
        let zeros = g.cells().into_iter().filter(|&cell| g.at(cell) == 0).map(through);
        [&rows, &columns, &boxes].iter().all(|lacked| distinct(lacked) && !lacked.contains(&0))
            && zeros
                .into_iter()
                .all(|(row, column)| distinct(&[rows[row], columns[column], boxes[row / 2 * 2 + column / 2]]))
    });
}

const CHAOS: &str = "regions = 'chaos'\ngrid = '''1234\n....\n....\n....'''";

#[test]
fn chaos_finds_each_division_once() {
    /// Every way to go on numbering the regions, each in the order of its first cell.
    fn divisions(numbers: &mut Vec<u32>, found: &mut Vec<Rows>) {
        let members =
            |region| Vec::from_iter((0..16).filter(|&it| numbers[it] == region).map(|it| it / 4 * 10 + it % 4));
        if numbers.len() == 16 {
            return found.extend(
                (1..=4).all(|region| joined(&members(region))).then(|| numbers.chunks(4).map(Vec::from).collect()),
            );
        }
        for region in 1..=numbers.iter().max().map_or(1, |most| 4.min(most + 1)) {
            if times(numbers, region) < 4
                && (numbers.len() < 8
                    || times(&numbers[numbers.len() - 4..], region) > 0
                    || times(numbers, region) == 0)
            {
                numbers.push(region);
                divisions(numbers, found);
                numbers.pop();
            }
        }
    }
    let mut tilings = Vec::new();
    divisions(&mut Vec::new(), &mut tilings);
    assert_eq!(tilings.len(), 117);
    let squares = solutions(&define(&CHAOS.replace("regions = 'chaos'", "boxes = 'none'"), ""));
    let all =
        squares.iter().flat_map(|square| tilings.iter().map(|it| Filled { regions: it.clone(), ..square.clone() }));
    let fits =
        |g: &Filled| BTreeSet::from_iter(g.cells().into_iter().map(|cell| (g.region(cell), g.at(cell)))).len() == 16;
    assert_eq!(solutions(&define(CHAOS, "")), all.filter(fits).collect());
}

#[test]
fn clues_about_regions() {
    let run = |g: &Filled, arm: &[usize]| {
        arm[1..].iter().take_while(|&&cell| g.region(cell) == g.region(arm[0])).count() as u32
    };
    let around = [22, 11, 12, 13, 21, 23, 31, 32, 33];
    agree(CHAOS, "{type='same-region', cells=<11 22>}", |g| g.region(11) == g.region(22));
    agree(CHAOS, "{type='different-regions', cells=<11 21 44>}", |g| distinct(&[11, 21, 44].map(|it| g.region(it))));
    agree(CHAOS, "{type='chaos-arrow', cell='r2c2'}", |g| {
        g.at(22) == 1 + run(g, &[22, 12]) + run(g, &[22, 21]) + run(g, &[22, 23, 24]) + run(g, &[22, 32, 42])
    });
    agree(CHAOS, "{type='chaos-arrow', cell='r4c4', arms=[<21 32 33>, <21 11>], offset=1}", |g| {
        g.at(44) == run(g, &[21, 32, 33]) + run(g, &[21, 11])
    });
    agree(CHAOS, "{type='chaos-count', cell='r2c2'}", |g| {
        g.at(22) == times(&around.map(|it| g.region(it)), g.region(22))
    });
    agree(CHAOS, "{type='chaos-count', cell='r3c1', cells=<11 12 21 44>}", |g| {
        g.at(31) == times(&[11, 12, 21, 44].map(|it| g.region(it)), g.region(11))
    });
    agree(CHAOS, "{type='region-count', cell='r2c2'}", |g| {
        g.at(22) as usize == different(&around.map(|it| g.region(it)))
    });
    agree(CHAOS, "{type='relation', over=['@r2c1-r2c3', '@r4c4 @r3c3'], formula='a != b'}", |g| {
        [(21, 22), (22, 23), (44, 33)].iter().all(|&(a, b)| g.region(a) != g.region(b))
    });
}

#[test]
fn what_makes_no_sense_is_refused_at_its_key() {
    let context = Context::default();
    for (board, rules, key, words) in [
        ("size = 4\ndigits = '2-5'", "", "digits", "start at 0 or 1"),
        ("size = 6\ndigits = '1-5'", "", "digits", "cannot fill"),
        ("size = [4, 6]\nboxes = '3x2'", "", "boxes", "do not tile"),
        ("size = [4, 6]\nboxes = '0x2'", "", "boxes", "do not tile"),
        ("size = 17\nregions = 'chaos'", "", "regions", "at most 256"),
        ("size = 4\nregions = 'chaos'\nregion-size = 3", "", "regions", "do not divide"),
        ("size = 4\nextra = { a = 5000 }", "", "extra", "at most 4096"),
        ("size = 4\nextra = { rows = 2 }", "", "extra.rows", "already"),
        (FOUR, "{type='chaos-arrow', cell='r1c1'}", "rules[0].type", "chaos"),
        (FOUR, "{type='all-different', over='@r1c1 @r1c2'}", "rules[0].over", "chaos"),
        (FOUR, "{type='any-of', rules=[{type='odd', cells=<11>}, {type='od'}]}", "rules[0].rules[1].type", "odd"),
        (FOUR, "{type='any-of', rules=[{type='non-consecutive'}]}", "rules[0].rules[0]", "any-of"),
        (FOUR, "{type='relation', over='rows', formula='a = b'}", "rules[0].formula", "`==`"),
        (FOUR, "{type='machine', over='rows', start='a', moves={b={b=1}}}", "rules[0].start", "state"),
        (FOUR, "{type='machine', over='rows', start='b', moves={b={b=7}}}", "rules[0].moves.b.b", "symbol"),
        (FOUR, "{type='same-values', over=['r1c1', 'row 2']}", "rules[0].over", "one size"),
        (FOUR, "{type='look-and-say', cells=<11>, clue='121'}", "rules[0].clue", "pairs"),
        (FOUR, "{type='all-different', over=['r1c1', 'r2c3']}", "rules[0].over", "group of its own"),
        (FOUR, "{type='machine', over='rows', start='odd', moves={odd={evn=2}}}", "rules[0].moves", "`evn`"),
        (FOUR, "{type='odd', cells=['r1c1-r1c3']}", "rules[0].cells[0]", "only in `over`"),
        ("size = 4\nextra = { k = 2 }", "{type='odd', cells=['k3']}", "rules[0].cells[0]", "1 to 2"),
        ("size = 4\nextra = { k = 2 }", "{type='shape', over='k', symbol=1, shapes=['##']}", "rules[0].over", "grid"),
        ("size = 4\nextra = { k = 2 }", "{type='all-different', over='regions in k'}", "rules[0].over", "no cells"),
        ("size = 4\nregions = 'Chaos'\nregion-size = 8", "", "regions", "from 2 to 4"),
        (FOUR, "{type='loop', symbol=1}", "rules[0].type", "rule type"),
        (SPARE, "{type='full-rank', side='top', index=1, rank=1}", "rules[0].type", "square"),
        (SPARE, "{type='x-sum', side='left', index=3, sum=1}", "rules[0].index", "1 to 2"),
    ] {
        let error = define(board, rules).run(Task::Check, &context).unwrap_err();
        assert!(
            error.key() == Some(key) && error.message().contains(words),
            "{board} {rules}: {:?} {error}",
            error.key()
        );
    }
}
