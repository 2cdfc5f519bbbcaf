//! KenKen: a Latin square whose cages each make a target by one operation.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use gridwright::constraints::{Product, Relation, Sum};
use gridwright::definition::{Board, Context, Kind, Layout, Recipe};
use gridwright::rules::prelude::*;

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct KenKen {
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
    const NAME: &str = "kenken";
    const ABOUT: &str = "Fill the grid so that each row and column has each number once, from 1 up. The numbers in a \
                         cage make its target by the operation shown";
    const EXAMPLE: &str = include_str!("../../../../puzzles/kenken/five.toml");

    fn board(&self, context: &Context) -> Result<Board, Error> {
        let size = Layout::parse("cages", &self.cages)?.grid().height();
        let puzzle = Puzzle::square(size, context).map_err(|error| error.at_key("cages"))?;
        let grid = puzzle.grid().clone();
        puzzle.numbers(1..=size).latin();
        let cages = self.cages(&Layout::parse_over(&grid, "cages", &self.cages)?)?;
        let in_line = |a: Cell, b: Cell| {
            let a = grid.position(a);
            let b = grid.position(b);
            a.0 == b.0 || a.1 == b.1
        };
        for Cage { cells, target, sign } in &cages {
            context.limits().checkpoint()?;
            let cage = cells.iter().copied();
            let target = *target;
            let either_way = |test: fn(u64, u64, u64) -> bool| {
                Relation::new(1..=size as u32, |a, b| test(a.max(b).into(), a.min(b).into(), target))
                    .along(cells.clone())
            };
            let rule: Requirement<'_> = match *sign {
                "−" => either_way(|high, low, target| high - low == target).into(),
                "÷" => either_way(|high, low, target| high == low.saturating_mul(target)).into(),
                "×" => Product::new(cage, target).assuming_distinct(in_line).into(),
                _ => Sum::new(cage, target.try_into().unwrap_or(i64::MAX)).assuming_distinct(in_line).into(),
            };
            puzzle.named_clue(format!("the {target}{sign} cage at {}", grid.name(cells[0])), rule);
        }
        puzzle.draw(move |picture| {
            for Cage { cells, target, sign } in &cages {
                picture.labelled_region(cells.iter().copied(), format_args!("{target}{sign}"));
            }
        });
        puzzle.board()?.read_givens("grid", self.grid.as_deref())?.read_entries("entries", self.entries.as_deref())
    }

    fn recipe() -> Option<Recipe> {
        Some(Setter::new(6, draft).square().up_to(9).recipe(Self::NAME))
    }

    fn schema() -> Option<String> {
        Some(schemars::schema_for!(Self).to_value().to_string())
    }
}

fn draft(draft: &Draft<'_>) -> Result<(), Error> {
    let digits = draft.fill_by(100, |puzzle| puzzle.numbers(1..=draft.grid().width()).latin())?;
    let sizes: &[usize] = if draft.difficulty() > Some(Difficulty::Medium) { &[2, 2, 3, 3, 4] } else { &[2, 2, 2, 3] };
    let cages = draft.rooms(sizes, |_| true);
    let clue = |cage: &Vec<Cell>| {
        let mut values = Vec::from_iter(cage.iter().map(|&cell| digits.value(cell)));
        values.sort_unstable();
        let mut clues =
            vec![format!("{}+", values.iter().sum::<usize>()), format!("{}x", values.iter().product::<usize>())];
        match values[..] {
            [only] => clues = vec![only.to_string()],
            [low, high] if high % low == 0 => clues.extend([format!("{}-", high - low), format!("{}/", high / low)]),
            [low, high] => clues.push(format!("{}-", high - low)),
            _ => {}
        }
        draft.choose(cage[0], clues)
    };
    let names = draft.write_rooms("cages", &cages);
    draft.set("clues", IndexMap::<_, _>::from_iter(names.into_iter().zip(cages.iter().map(clue))));
    Ok(())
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
