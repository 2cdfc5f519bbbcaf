//! Sudoku as a [`Kind`].

use std::borrow::Cow;
use std::str::FromStr;
use std::sync::LazyLock;

use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

use super::builder::houses;
use super::houses::Division;
use super::keys::Keys;
use super::layout::{Stated, WrittenGrid};
use super::sheet::{SudokuSheet, uses_entries};
use super::{Builder, classic, techniques, variants};
use crate::Error;
use crate::definition::{Board, Context, Definition, Kind, Outcome, RuleTable, Task, schema_of};
use crate::plugins::grid_kind::Nesting;

/// A sudoku of any size, with any further rules. The [module](super) has examples.
///
/// It is parsed from a grid in any common layout. For links, game IDs and definitions, see [`Definition`].
#[derive(Clone, Debug)]
pub struct Sudoku {
    form: Form,
    /// Those of any drawn cages come last.
    rules: Vec<RuleTable>,
}

#[derive(Clone, Debug)]
enum Form {
    /// A definition's keys, whose mistakes are found, and pointed at, when they are used.
    Written(Box<Keys>),
    /// What a reader made, which is written out only on request.
    Read(SudokuSheet),
}

static STANDARD: LazyLock<Context> = LazyLock::new(Context::default);

impl Sudoku {
    pub(crate) fn new(sheet: SudokuSheet, rules: Vec<RuleTable>) -> Self {
        Self { form: Form::Read(sheet), rules }
    }

    pub(crate) fn from_layout(layout: WrittenGrid) -> Result<Self, Error> {
        let sheet = SudokuSheet::from(layout);
        sheet.division()?;
        Ok(Self::new(sheet, Vec::new()))
    }

    /// Finds a solution, and proves whether it is the only one.
    ///
    /// # Errors
    /// If the puzzle makes no sense. Having no solution is an outcome.
    pub fn solve(&self) -> Result<Outcome, Error> {
        self.answer(Task::Solve, &STANDARD)
    }

    /// Says whether the grid breaks a rule as it stands, without searching.
    ///
    /// # Errors
    /// If the puzzle makes no sense.
    pub fn check(&self) -> Result<Outcome, Error> {
        self.answer(Task::Check, &STANDARD)
    }

    pub(crate) fn sheet(&self) -> Result<Cow<'_, SudokuSheet>, Error> {
        match &self.form {
            Form::Written(keys) => keys.sheet().map(Cow::Owned),
            Form::Read(sheet) => Ok(Cow::Borrowed(sheet)),
        }
    }

    pub(crate) fn rules(&self) -> &[RuleTable] {
        &self.rules
    }

    /// The board for a variant's hints, which has the classic techniques if its houses are as those need.
    pub(crate) fn advised_board(&self, context: &Context) -> Result<Board, Error> {
        let sheet = self.sheet()?;
        let mut board = self.board_for(&sheet, context)?;
        let division = sheet.division()?;
        if sheet.unusual.is_none() && matches!(division, Division::Boxes(2.., 2..) | Division::Regions(_)) {
            let symbols = (1..=sheet.size as u32).map(|digit| sheet.symbol(digit)).collect();
            let are_boxes = matches!(division, Division::Boxes(..));
            board.parts.adviser = techniques::adviser(&*houses(&sheet, context)?, are_boxes, symbols);
        }
        Ok(board)
    }

    /// The board for a sheet under this puzzle's rules.
    pub(crate) fn board_for(&self, sheet: &SudokuSheet, context: &Context) -> Result<Board, Error> {
        let mut builder = Builder::new(sheet, context)?;
        builder.apply_all(&self.rules)?;
        for word in variants::words(&builder.houses, &self.rules) {
            builder.draw(move |picture| picture.variant(word));
        }
        for (&cell, &digits) in &sheet.candidates {
            let label = format!("the candidates of {}", builder.general.name(cell));
            builder.model_mut().clue(label, |model| model.restrict(cell, digits));
            let symbols: Vec<String> = digits.iter().map(|digit| sheet.symbol(digit)).collect();
            let rule = "A cell with small digits holds one of them.";
            builder.draw(move |picture| picture.pencil(cell, &symbols).rule("Candidates", rule));
        }
        let use_entries = uses_entries(context);
        for (cell, digit) in sheet.clues(use_entries) {
            builder.model_mut().give(cell, digit);
        }
        let entries = if use_entries { &[] } else { &sheet.entries[..] };
        Ok(builder.finish()?.entries(entries.iter().copied()).pencil_marks(sheet.pencil_marks.clone()))
    }
}

impl Kind for Sudoku {
    const NAME: &'static str = "sudoku";
    const ABOUT: &'static str =
        "Fill the grid with digits from 1 to its size, with no repeat in a row, column or outlined region";
    const EXAMPLE: &'static str = include_str!("../../../puzzles/sudoku/classic.toml");

    fn board(&self, context: &Context) -> Result<Board, Error> {
        self.board_for(&*self.sheet()?, context)
    }

    fn answer(&self, task: Task, context: &Context) -> Result<Outcome, Error> {
        let sheet = self.sheet()?;
        if self.rules.is_empty()
            && let Some(outcome) = classic::answer(&|| self.board_for(&sheet, context), &sheet, task, context)?
        {
            return Ok(outcome);
        }
        if !matches!(task, Task::Hint | Task::Explain | Task::Rate) {
            return self.board_for(&sheet, context)?.answer(task, context);
        }
        match sheet.division()? {
            Division::Boxes(rows @ 2.., columns @ 2..) if self.rules.is_empty() && sheet.unusual.is_none() => {
                techniques::answer(&self.board_for(&sheet, context)?, (rows, columns), &sheet.candidates, task, context)
            }
            _ => self.advised_board(context)?.answer(task, context),
        }
    }

    fn link() -> Option<crate::definition::Link> {
        Some(super::export::LINK)
    }

    fn export(&self, format: &str, envelope: &Definition, context: &Context) -> Result<String, Error> {
        let sheet = self.sheet()?;
        // Only a puzzle that makes sense is written, so the writers can trust its rules' keys.
        self.board_for(&sheet, context)?;
        super::export::write(&self.rules, &sheet, format, envelope, context)
    }

    fn caveats(&self, format: &str) -> Vec<String> {
        let ("fpuzzles", Ok(sheet)) = (format, self.sheet()) else { return Vec::new() };
        let caveats =
            self.rules.iter().filter_map(|rule| super::fpuzzles::write::caveat(&serde_json::json!(rule), sheet.size));
        caveats.collect::<indexmap::IndexSet<_>>().into_iter().map(str::to_owned).collect()
    }

    fn recipe() -> Option<crate::definition::Recipe> {
        Some(super::generate::recipe())
    }

    fn schema() -> Option<String> {
        schema_of::<Keys>()
    }
}

impl FromStr for Sudoku {
    type Err = Error;

    fn from_str(grid: &str) -> Result<Self, Error> {
        WrittenGrid::parse(grid, &Stated::default()).and_then(Self::from_layout)
    }
}

impl Serialize for Sudoku {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut keys = match &self.form {
            Form::Written(keys) => Keys::clone(keys),
            Form::Read(sheet) => Keys::new(sheet).map_err(ser::Error::custom)?,
        };
        keys.rules = self.rules[..self.rules.len() - keys.cage_rules().len()].to_vec();
        keys.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Sudoku {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut keys = Box::new(Keys::deserialize(deserializer)?);
        let mut rules = std::mem::take(&mut keys.rules);
        rules.extend(keys.cage_rules());
        Ok(Self { rules, form: Form::Written(keys) })
    }
}
