//! The words with which a rule picks its groups of cells: "rows", "windows 2x2", "r1c1-r1c4", "boxes 3x3 in top".

use schemars::JsonSchema;
use serde::Deserialize;

use super::GridPuzzle;
use super::figure::Figure;
use super::keys::Neighbourhood;
use crate::Error;
use crate::engine::Cell;
use crate::grid::{Grid, Side, Step};
use crate::read::{choose, excerpt, unknown};

/// The words that mean something in a selection.
pub(super) const WORDS: [&str; 16] = [
    "all",
    "rows",
    "columns",
    "row",
    "column",
    "across",
    "down",
    "diagonals",
    "main-diagonals",
    "regions",
    "boxes",
    "windows",
    "pairs",
    "around",
    "in",
    "from",
];

/// Which groups of cells a rule applies to: one phrase such as "rows" or "windows 2x2", or a list of them.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(transparent)]
pub struct Selection(Phrases);

/// Groups of cells: "all", "rows", "columns", "row 3", "across", "down", "diagonals", "main-diagonals", "regions",
/// "boxes 3x3", "windows 2x2", "pairs king", "around r2c2 king", "around clues king", "from left", or cells such as "r1c1-r1c4 r2c4".
/// "... in AREA" selects within an area.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a selection such as \"rows\", or a list of them")]
pub(super) enum Phrases {
    One(String),
    Many(Vec<String>),
}

impl Phrases {
    pub(super) fn list(&self) -> &[String] {
        match self {
            Self::One(phrase) => std::slice::from_ref(phrase),
            Self::Many(phrases) => phrases,
        }
    }
}

impl Default for Phrases {
    fn default() -> Self {
        Self::One("all".to_owned())
    }
}

/// Cells that a rule applies to together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    label: String,
    cells: Vec<Cell>,
    pub(super) is_clue: bool,
    /// The cell that it lies round, or whose clue it has.
    pub(super) centre: Option<Cell>,
}

impl Group {
    /// What hints and reports call it: "row 3".
    pub fn label(&self) -> &str {
        &self.label
    }

    /// Its cells, never none: in reading order, unless the selection gives another.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }
}

type Labelled<'a> = Box<dyn Iterator<Item = (String, Vec<Cell>)> + 'a>;

impl GridPuzzle {
    /// The groups that a selection picks, in order.
    ///
    /// # Errors
    /// If a phrase makes no sense or picks nothing, or the puzzle's rules have grown too large.
    pub fn select(&mut self, selection: &Selection) -> Result<Vec<Group>, Error> {
        self.groups(&selection.0)
    }

    pub(super) fn groups(&mut self, phrases: &Phrases) -> Result<Vec<Group>, Error> {
        let mut groups = Vec::new();
        match phrases {
            Phrases::One(phrase) => self.add_groups(phrase, &mut groups)?,
            Phrases::Many(phrases) if phrases.is_empty() => return Err(Error::input("this selects no cells")),
            Phrases::Many(phrases) => phrases.iter().enumerate().try_for_each(|(index, phrase)| {
                self.add_groups(phrase, &mut groups).map_err(|error| error.at_key(format_args!("[{index}]")))
            })?,
        }
        Ok(groups)
    }

    fn add_groups(&mut self, phrase: &str, groups: &mut Vec<Group>) -> Result<(), Error> {
        let words: Vec<&str> = phrase.split_whitespace().collect();
        if words.first().is_none_or(|first| !WORDS.contains(first)) {
            let label = excerpt(&words.join(" "));
            let cells = self.listed(phrase)?;
            groups.push(Group { label, cells, is_clue: true, centre: None });
            return Ok(());
        }
        let before = groups.len();
        let (words, areas) = words.split_at(words.iter().position(|&word| word == "in").unwrap_or(words.len()));
        match areas {
            [] => self.add_groups_of(&self.grid().clone(), words, "", groups)?,
            [_, areas @ ..] => areas.iter().try_for_each(|area| self.add_groups_in(area, words, groups))?,
        }
        if groups.len() == before { Err(Error::input("this selects no cells")) } else { Ok(()) }
    }

    fn add_groups_in(&mut self, area: &str, words: &[&str], groups: &mut Vec<Group>) -> Result<(), Error> {
        let place = format!(" of {}", excerpt(area));
        let Some(panel) = self.panels.iter().find(|panel| panel.name == area).cloned() else {
            let cells = self.listed(area)?;
            return self.add_groups_of(&self.part(&cells), words, &place, groups);
        };
        if words == ["regions"] {
            // Extra cells lie in none.
            return Ok(());
        }
        let first = groups.len();
        let figures = self.figures.len();
        self.add_groups_of(&panel.grid, words, &place, groups)?;
        self.figures.truncate(figures);
        for group in &mut groups[first..] {
            for cell in group.cells.iter_mut() {
                *cell = panel.in_model(*cell);
            }
            group.centre = None;
        }
        Ok(())
    }

    /// Adds the groups that `words` pick from a part of the board.
    fn add_groups_of(
        &mut self,
        part: &Grid,
        words: &[&str],
        place: &str,
        groups: &mut Vec<Group>,
    ) -> Result<(), Error> {
        self.spend(part.area())?;
        if let ["around", centre, moves] = *words {
            let whole = Grid::new(part.height(), part.width())?;
            let centres = if centre == "clues" { self.clue_cells()? } else { vec![whole.parse_cell(centre)?] };
            for centre in centres {
                self.spend(32)?;
                let cells: Vec<Cell> = part.neighbours(centre, steps(moves)?).collect();
                if !cells.is_empty() {
                    let label = format!("the cells around {}{place}", whole.name(centre));
                    groups.push(Group { label, cells, is_clue: true, centre: Some(centre) });
                } else if place.is_empty() {
                    return Err(Error::input(format!("there are no cells around {}", whole.name(centre))));
                }
            }
            return Ok(());
        }
        for (label, cells) in self.pick(part, words)?.filter(|(_, cells)| !cells.is_empty()) {
            // A group costs far more than its cells.
            self.spend(cells.len() + 16)?;
            if words[0] == "boxes" {
                self.draw(Figure::Region(cells.clone()));
            }
            groups.push(Group { label: label + place, cells, is_clue: false, centre: None });
        }
        Ok(())
    }

    fn pick<'a>(&self, part: &'a Grid, words: &[&str]) -> Result<Labelled<'a>, Error> {
        Ok(match *words {
            ["all"] => one("the grid".to_owned(), part.cells()),
            ["rows"] => Box::new(part.lines().take(part.height())),
            ["columns"] => Box::new(part.lines().skip(part.height())),
            ["row" | "column", _] => Box::new(part.lines().find(|(label, _)| *label == words.join(" ")).into_iter()),
            ["from", side] => lines_from(part, side)?,
            ["across"] => by_first_cell(part, "run across", part.stretches(Step::RIGHT).filter(|run| run.len() > 1)),
            ["down"] => by_first_cell(part, "run down", part.stretches(Step::DOWN).filter(|run| run.len() > 1)),
            ["diagonals"] => by_ends(part, part.diagonals()),
            ["main-diagonals"] => by_ends(part, main_diagonals(part)),
            ["regions"] => Box::new(self.regions_of(part).into_iter()),
            ["boxes", size] => by_first_cell(part, "box", boxes(part, block(size)?).into_iter()),
            ["windows", size] => by_first_cell(part, "window", block(size).map(|(h, w)| part.windows(h, w))?),
            ["pairs", moves] => {
                let labelled = |(a, b)| (format!("{} {}", part.name(a), part.name(b)), vec![a, b]);
                Box::new(part.pairs(steps(moves)?).map(labelled))
            }
            _ => {
                let examples = r#""rows", "row 3", "boxes 3x3", "pairs king" or "around r2c2 king""#;
                return Err(Error::input(format!("this is not a selection; they look like {examples}")));
            }
        })
    }

    fn regions_of(&self, part: &Grid) -> Vec<(String, Vec<Cell>)> {
        let inside = |cells: &[Cell]| cells.iter().copied().filter(|&cell| part.contains(cell)).collect();
        self.named
            .iter()
            .take(self.region_count)
            .map(|(name, cells)| (format!("region {name}"), inside(cells)))
            .collect()
    }

    /// The cells of a list of cells, blocks such as `r1c1-r2c3`, regions and areas. A block runs from its first corner.
    pub(super) fn listed(&mut self, list: &str) -> Result<Vec<Cell>, Error> {
        let mut cells = Vec::new();
        for word in list.split_whitespace() {
            let name = if self.named.contains_key(word) { word } else { word.strip_prefix('@').unwrap_or(word) };
            let mut more = self.named.get(name).cloned().map_or_else(|| self.block_of_cells(name), Ok)?;
            if name != word {
                more = more.into_iter().map(|cell| self.region_number(cell)).collect::<Result<_, _>>()?;
            }
            self.spend(more.len() + 16)?;
            cells.extend(more);
        }
        if cells.is_empty() { Err(Error::input("this selects no cells")) } else { Ok(cells) }
    }

    fn block_of_cells(&self, word: &str) -> Result<Vec<Cell>, Error> {
        let (first, last) = word.split_once('-').unwrap_or((word, word));
        for panel in &self.panels {
            if let (Some(first), Some(last)) = (panel.find(first), panel.find(last)) {
                return Ok(walk(first.index(), last.index()).map(|own| panel.in_model(Cell::new(own))).collect());
            }
        }
        if !matches!(word.as_bytes(), [b'r' | b'R', b'0'..=b'9', ..]) {
            return Err(unknown("selection", word, WORDS.into_iter().chain(self.named.keys().map(String::as_str))));
        }
        let grid = self.grid();
        let first = grid.position(grid.parse_cell(first)?);
        let last = grid.position(grid.parse_cell(last)?);
        Ok(walk(first.0, last.0)
            .flat_map(|row| walk(first.1, last.1).filter_map(move |column| grid.cell(row, column)))
            .collect())
    }
}

/// From one number to another, up or down.
fn walk(from: usize, to: usize) -> impl Iterator<Item = usize> {
    (0..=from.abs_diff(to)).map(move |step| if from < to { from + step } else { from - step })
}

/// The top row, and the left and right columns, that have cells.
fn bounds(part: &Grid) -> [usize; 3] {
    let widen = |[top, left, right]: [usize; 3], (row, column)| [top.min(row), left.min(column), right.max(column)];
    part.cells().map(|cell| part.position(cell)).fold([part.height(), part.width(), 0], widen)
}

fn main_diagonals(part: &Grid) -> impl Iterator<Item = Vec<Cell>> {
    let [top, left, right] = bounds(part);
    let depths = move |cell: Cell| (part.position(cell).0 - top, part.position(cell).1);
    let falling = part.cells().filter(|&cell| depths(cell).1 == left + depths(cell).0).collect();
    [falling, part.cells().filter(|&cell| depths(cell).1 + depths(cell).0 == right).collect()].into_iter()
}

fn boxes(part: &Grid, (height, width): (usize, usize)) -> Vec<Vec<Cell>> {
    let [top, left, _] = bounds(part);
    part.regions(|row, column| ((row - top) / height, (column - left) / width))
}

fn lines_from<'a>(part: &'a Grid, side: &str) -> Result<Labelled<'a>, Error> {
    let side = Side::ALL.into_iter().find(|known| known.to_string() == side);
    let side = side.ok_or_else(|| Error::input("a side is top, bottom, left or right"))?;
    let upright = matches!(side, Side::Top | Side::Bottom);
    let (line, count) = if upright { ("column", part.width()) } else { ("row", part.height()) };
    Ok(Box::new((0..count).map(move |i| (format!("{line} {} from the {side}", i + 1), part.line_from(side, i)))))
}

fn one<'a>(label: String, cells: impl Iterator<Item = Cell>) -> Labelled<'a> {
    Box::new([(label, cells.collect())].into_iter())
}

fn by_first_cell<'a>(part: &'a Grid, noun: &'a str, groups: impl Iterator<Item = Vec<Cell>> + 'a) -> Labelled<'a> {
    Box::new(groups.filter_map(move |cells| Some((format!("the {noun} at {}", part.name(*cells.first()?)), cells))))
}

fn by_ends<'a>(part: &'a Grid, diagonals: impl Iterator<Item = Vec<Cell>> + 'a) -> Labelled<'a> {
    Box::new(diagonals.filter_map(|cells| {
        Some((format!("the diagonal from {} to {}", part.name(*cells.first()?), part.name(*cells.last()?)), cells))
    }))
}

/// Rows by columns.
fn block(size: &str) -> Result<(usize, usize), Error> {
    let side = |text: &str| text.parse::<u8>().ok().filter(|&side| side > 0).map(usize::from);
    let sides = size.split_once('x').and_then(|(height, width)| side(height).zip(side(width)));
    sides.ok_or_else(|| Error::input("write a size like 2x3, for 2 rows and 3 columns"))
}

fn steps(name: &str) -> Result<&'static [Step], Error> {
    choose("moves", name, &Neighbourhood::ALL).map(|moves| moves.steps())
}
