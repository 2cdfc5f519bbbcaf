//! KenKen: a Latin square whose cages each make a target by one operation.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::latin::latin_square;
use super::tatham::{self, Game};
use crate::Error;
use crate::constraints::{Product, Relation, Sum};
use crate::definition::{Board, Context, Kind, Layout, schema_of};
use crate::engine::Cell;

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct KenKen {
    /// The square, with each cell's cage named by a letter or a word, or `.` for none.
    cages: String,
    /// Given digits.
    grid: Option<String>,
    /// What a player has written.
    entries: Option<String>,
    /// Each cage's target and operation: "7+", "2-", "12x", "3/", or "4" for a single cell.
    clues: IndexMap<String, String>,
}

impl Kind for KenKen {
    const NAME: &'static str = "kenken";
    const ABOUT: &'static str =
        "A Latin square whose cages make a target by adding, subtracting, multiplying or dividing";

    fn board(&self, context: &Context) -> Result<Board, Error> {
        let size = Layout::parse("cages", &self.cages)?.grid().height();
        let (grid, mut model) = latin_square(size).map_err(|error| error.at_key("cages"))?;
        let cages = self.cages(&Layout::parse_over(&grid, "cages", &self.cages)?)?;
        let in_line = |a: Cell, b: Cell| {
            let (a, b) = (grid.position(a), grid.position(b));
            a.0 == b.0 || a.1 == b.1
        };
        for Cage { cells, target, sign } in &cages {
            context.limits().checkpoint()?;
            let (cage, target) = (cells.iter().copied(), *target);
            let either_way = |test: fn(u64, u64, u64) -> bool| {
                Relation::new(1..=size as u32, |a, b| test(a.max(b).into(), a.min(b).into(), target))
                    .along(cells.clone())
            };
            model.clue(format!("the {target}{sign} cage at {}", grid.name(cells[0])), |model| {
                match *sign {
                    "−" => model.post(either_way(|high, low, target| high - low == target)),
                    "÷" => model.post(either_way(|high, low, target| high == low.saturating_mul(target))),
                    "×" => model.post(Product::new(cage, target).assuming_distinct(in_line)),
                    _ => model.post(Sum::new(cage, target.try_into().unwrap_or(i64::MAX)).assuming_distinct(in_line)),
                };
            });
        }
        let board = Board::new(grid, model).draw_clues(move |picture| {
            for Cage { cells, target, sign } in &cages {
                picture.labelled_region(cells.iter().copied(), format_args!("{target}{sign}"));
            }
        });
        board.read_givens("grid", self.grid.as_deref())?.read_entries("entries", self.entries.as_deref())
    }

    fn schema() -> Option<String> {
        schema_of::<Self>()
    }
}

struct Cage {
    cells: Vec<Cell>,
    target: u64,
    sign: &'static str,
}

impl KenKen {
    /// Pairs each drawn cage with its clue.
    fn cages(&self, layout: &Layout<'_>) -> Result<Vec<Cage>, Error> {
        let mut drawn: IndexMap<&str, Vec<Cell>> = layout.groups().into_iter().collect();
        let cages = self.clues.iter().map(|(name, clue)| {
            let cells = drawn.swap_remove(name.as_str()).ok_or_else(|| Error::input("no such cage is drawn"));
            cells.and_then(|cells| Cage::new(cells, clue)).map_err(|error| error.at_key(name).at_key("clues"))
        });
        let cages = cages.collect::<Result<_, _>>()?;
        drawn.values().min().map_or(Ok(cages), |cells| Err(layout.error(cells[0], "this cage has no clue")))
    }
}

impl Cage {
    fn new(cells: Vec<Cell>, clue: &str) -> Result<Self, Error> {
        let (digits, sign) = clue.trim().split_at(clue.trim().bytes().take_while(u8::is_ascii_digit).count());
        let malformed = || Error::input("a clue is a number and then +, -, x or /, such as \"12x\"");
        let sign = match sign.trim() {
            "" if cells.len() == 1 => "",
            "+" => "+",
            "-" | "−" => "−",
            "x" | "X" | "*" | "×" => "×",
            "/" | "÷" => "÷",
            _ => return Err(malformed()),
        };
        if matches!(sign, "−" | "÷") && cells.len() != 2 {
            return Err(Error::input(format!("a {sign} cage has two cells, and this one has {}", cells.len())));
        }
        Ok(Self { cells, target: digits.parse().map_err(|_| malformed())?, sign })
    }
}

impl Game for KenKen {
    const GAME: &'static str = "keen";

    fn decode(parameters: &str, description: &str) -> Result<Self, Error> {
        let (grid, _) = tatham::square(parameters, "m")?;
        let (walls, mut rest) = description.split_once(',').unwrap_or((description, ""));
        let cages = tatham::regions(walls, &grid)?;
        let (mut names, mut clues) = (vec![None; grid.area()], IndexMap::new());
        while let Some(letter) = rest.chars().next() {
            let operation =
                [('a', '+'), ('s', '-'), ('m', 'x'), ('d', '/')].into_iter().find(|known| known.0 == letter);
            let (_, sign) = operation.ok_or_else(|| tatham::stray(letter))?;
            let (target, name);
            ((target, rest), name) = (tatham::number(&rest[1..])?, letters(clues.len()));
            cages.get(clues.len()).into_iter().flatten().for_each(|cell| names[cell.index()] = Some(name.clone()));
            clues.insert(name, format!("{target}{sign}"));
        }
        tatham::expect_count(clues.len(), cages.len(), "cage clues")?;
        Ok(Self { cages: tatham::draw(&grid, &names, "."), grid: None, entries: None, clues })
    }
}

/// The name of a spreadsheet's column: a to z, then aa.
fn letters(index: usize) -> String {
    let places = std::iter::successors(Some(index), |index| (index / 26).checked_sub(1));
    places.fold(String::new(), |name, place| format!("{}{name}", char::from(b'a' + (place % 26) as u8)))
}
