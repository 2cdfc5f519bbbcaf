//! Walks the lines of an input, and hands each puzzle's to the step that can read them.

use super::gather::{WINDOW_BYTES, WINDOW_LINES, gather};
use super::grid::{Found, MIN_SIDE, Stated, WrittenCell, WrittenGrid};
use super::line::{self, Class, TextLine};
use super::{block, classic, maps, one_line, pasted, progress};
use crate::Error;
use crate::definition::reading::headings;
use crate::definition::{Context, Mention, Unread};
use crate::read::{Lines, Role, arrays, excerpt};

/// What is remembered from one step of an input to the next.
#[derive(Debug, Default)]
pub(crate) struct Walk {
    stated: Stated,
    /// A full grid that completes the one before is normally passed over as its solution.
    keeps_solutions: bool,
    /// The line of the last puzzle, which may have been taken by another reader.
    pub(crate) last_line: Option<usize>,
    /// The input is meant as one grid, so it is no list of small puzzles and has no maps.
    is_one_grid: bool,
    /// The grid before this one, which this one may solve.
    last_grid: Option<WrittenGrid>,
    /// The input has had titles or prose, so more of them is no surprise.
    has_prose: bool,
    /// The line of a map of regions that stands above the next puzzle.
    map_above: Option<usize>,
}

impl WrittenGrid {
    /// Reads text that holds exactly one grid.
    pub(crate) fn parse(text: &str, stated: &Stated) -> Result<Self, Error> {
        if stated.side().is_some_and(|side| (1..MIN_SIDE).contains(&side)) {
            stated.check_symbols()?;
            return one_line::packed(text, stated);
        }
        stated.check()?;
        let mut walk = Walk { is_one_grid: true, ..Walk::new(stated.clone(), true) };
        let mut lines = Lines::new(text);
        let mut found = Vec::new();
        while found.len() < 2 && lines.peek(0).is_some() {
            found.extend(walk.step(&mut lines).into_iter().map(|found| (found.line, found.layout)));
        }
        if let Some(fault) = lines.take_fault() {
            return Err(fault);
        }
        if found.is_empty() {
            return Err(Error::input("there is no grid here; write `.` for a blank cell"));
        }
        crate::definition::reading::only(found)
    }
}

impl Walk {
    pub(crate) fn new(stated: Stated, keeps_solutions: bool) -> Self {
        Self { stated, keeps_solutions, ..Self::default() }
    }

    /// Takes at least one line, and gives the puzzles among those taken.
    pub(crate) fn step(&mut self, lines: &mut Lines) -> Vec<Found> {
        let mut found = self.take(lines);
        if let Some(first) = found.first_mut() {
            first.unread.extend(self.map_above.take().map(maps::unread));
        }
        if let Some(last) = found.last_mut() {
            self.last_line = Some(last.line);
            if last.solution.is_none() && !self.keeps_solutions && may_look_ahead(lines) {
                last.solution = lines.peek(0).and_then(one_line::labelled_solution).map(str::to_owned);
            }
        }
        found
    }

    /// The names of variants in the prose below the puzzle that has just been taken.
    pub(crate) fn caption(&self, lines: &mut Lines, context: &Context) -> Vec<Mention> {
        if !may_look_ahead(lines) {
            return Vec::new();
        }
        headings::caption(lines, |text| line::is_prose(text, &self.stated), context)
    }

    fn take(&mut self, lines: &mut Lines) -> Vec<Found> {
        let number = lines.number();
        if let Some(text) = lines.peek(0)
            && self.stated.side().is_none()
            && let Some(layout) = classic::read(text)
        {
            let id = one_line::id(text, &self.stated);
            let found = Found { id, solution: classic::solution(text), ..Found::new(number, Ok(layout)) };
            lines.advance(1);
            return vec![found];
        } else if let Some(slots) = one_line::sukaku_rows(lines) {
            lines.advance(one_line::SUKAKU_SIDE);
            return one_line::read(number, &slots, &self.stated);
        }
        let Some(line) = self.line(lines, 0) else { return Vec::new() };
        let opens = line.text.trim_end().ends_with(['[', '{', '(']) && line.class != Class::Puzzle;
        // A long list of one-line puzzles is read a line at a time.
        let is_list = |next: TextLine| next.class == Class::Puzzle && !next.text.contains(':');
        let is_array = opens && arrays::opens_at(lines, 0) && !self.line(lines, 1).is_some_and(is_list);
        let found = match line.class {
            _ if is_array || line.class == Class::Array => {
                let (text, count) = arrays::statement(lines, 0);
                lines.advance(count);
                let found = pasted::read(&text, number, &self.stated, self.keeps_solutions);
                return self.without_solutions(found.unwrap_or_else(|error| vec![Found::new(number, Err(error))]));
            }
            Class::Row | Class::Filler(_) | Class::Rule => return self.block(&line, lines),
            Class::Section if is_puzzle_heading(&line) => return self.saved_game(lines),
            Class::Puzzle => self.puzzle_line(&line),
            Class::Move => vec![Found::fault(number, "a saved move must follow its grid")],
            _ => return self.prose(&line, lines),
        };
        lines.advance(1);
        found
    }

    fn line(&self, lines: &mut Lines, offset: usize) -> Option<TextLine> {
        TextLine::at(lines, offset, &self.stated)
    }

    fn puzzle_line(&self, line: &TextLine) -> Vec<Found> {
        let is_answer =
            self.last_line.is_some() && !self.keeps_solutions && one_line::labelled_solution(&line.text).is_some();
        let mut puzzles = one_line::read(line.number, &line.text, &self.stated);
        puzzles.retain(|found| !(is_answer && found.layout.as_ref().is_ok_and(WrittenGrid::is_full)));
        if let [only] = &mut puzzles[..] {
            only.id = one_line::id(&line.text, &self.stated);
        }
        puzzles
    }

    /// Skips a line of text. A lone word in the midst of a bare list of puzzles is more likely a damaged one.
    fn prose(&mut self, line: &TextLine, lines: &mut Lines) -> Vec<Found> {
        let text = line.text.trim();
        lines.advance(1);
        if ["\"rules\"", "\"kind\"", "rules:", "kind:"].iter().any(|key| text.starts_with(key)) {
            return vec![Found::fault(line.number, "this key belongs in a definition, which is whole TOML or JSON")];
        }
        let is_in_list =
            !self.has_prose && self.last_line == Some(line.number - 1) && text.contains(char::is_alphanumeric);
        let is_cells = line.class == Class::Row && text.len() >= MIN_SIDE && !text.contains(char::is_alphabetic);
        if is_in_list && !text.contains(':') && (is_cells || (!text.contains(' ') && self.list_goes_on(lines))) {
            return vec![Found::fault(
                line.number,
                format!("`{}` is not a puzzle; start a comment with `#`", excerpt(text)),
            )];
        }
        self.has_prose |= line.class != Class::Gap;
        Vec::new()
    }

    /// Whether a one-line puzzle comes within three lines, with only text or rows before it.
    fn list_goes_on(&self, lines: &mut Lines) -> bool {
        for offset in 0..3 {
            match self.line(lines, offset).map(|line| line.class) {
                Some(Class::Prose | Class::Row) => {}
                class => return class == Some(Class::Puzzle),
            }
        }
        false
    }

    /// Reads the touching rows that start at `first`.
    fn block(&mut self, first: &TextLine, lines: &mut Lines) -> Vec<Found> {
        if !self.is_one_grid
            && let Some(line) = maps::take_above(lines)
        {
            self.map_above = Some(line);
            return Vec::new();
        }
        let block = gather(lines, 0, &self.stated);
        if first.text.len() > WINDOW_BYTES {
            lines.advance(1);
            return vec![Found::new(first.number, one_line::packed(&first.text, &self.stated))];
        }
        let mut found = block::read(&block, &self.stated, self.is_one_grid);
        let is_in_list = self.last_line == Some(first.number - 1);
        if found.iter().all(|found| found.layout.is_err()) {
            if !block::is_attempt(&block) {
                if block.len() == 1 || is_in_list {
                    return self.prose(first, lines);
                }
                self.has_prose |= first.class == Class::Row;
                found.clear();
            } else if is_in_list && block.len() < MIN_SIDE {
                let rows = block.iter().filter(|line| line.class != Class::Gap);
                found = rows.map(|row| Found::new(row.number, one_line::packed(&row.text, &self.stated))).collect();
            }
        }
        lines.advance(block.len().max(1));
        if let [only] = &mut found[..]
            && let Ok(layout) = &only.layout
        {
            only.layout = progress::add_following(layout.clone(), &first.text, lines, &self.stated);
        }
        if !self.is_one_grid
            && let Some(last) = found.last_mut()
        {
            maps::account_below(last, lines, !self.keeps_solutions);
        }
        // A full grid on a line of its own is always a puzzle.
        if block::rows(&block).len() <= found.len() { found } else { self.without_solutions(found) }
    }

    /// Drops each grid that is the solution of the one before it.
    fn without_solutions(&mut self, found: Vec<Found>) -> Vec<Found> {
        let mut kept = Vec::new();
        for grid in found {
            let is_solution =
                matches!((&grid.layout, &self.last_grid), (Ok(full), Some(puzzle)) if completes(full, puzzle));
            self.last_grid = grid.layout.as_ref().ok().cloned();
            if self.keeps_solutions || !is_solution {
                kept.push(grid);
            }
        }
        kept
    }

    /// Reads `[Puzzle]` and the sections after it. A later grid is the player's progress on the same puzzle.
    fn saved_game(&mut self, lines: &mut Lines) -> Vec<Found> {
        let mut puzzles = self.section(lines);
        let mut has_progress = false;
        while let Some(heading) =
            self.line(lines, 0).filter(|line| line.class == Class::Section && !is_puzzle_heading(line))
        {
            let state = self.section(lines).into_iter().next().and_then(|found| found.layout.ok());
            let name = heading.text.to_lowercase();
            let Some(Found { layout: Ok(puzzle), solution, unread, warnings, .. }) = puzzles.last_mut() else {
                continue;
            };
            let not_read = format!("the section {} is not read", excerpt(heading.text.trim()));
            let is_players = ["state", "mark", "note", "candidate", "move"].iter().any(|word| name.contains(word));
            match Role::of(&name) {
                Role::Solution | Role::Answer => *solution = state.map(|state| state.written()),
                Role::Regions => unread.push(Unread::Change(not_read)),
                _ if !has_progress && let Some(merged) = state.and_then(|state| state.progress_on(puzzle)) => {
                    *puzzle = merged;
                    has_progress = true;
                }
                Role::Remark => {}
                _ if name.contains("colo") || warnings.len() + unread.len() > 8 => {}
                _ if is_players => warnings.push(not_read),
                _ => unread.push(Unread::Rule(not_read)),
            }
        }
        puzzles
    }

    /// Everything from a section's heading up to the next.
    fn section(&mut self, lines: &mut Lines) -> Vec<Found> {
        let mut found = Vec::new();
        self.last_grid = None;
        self.has_prose = true;
        lines.advance(1);
        while found.len() < WINDOW_LINES && self.line(lines, 0).is_some_and(|line| line.class != Class::Section) {
            found.extend(self.take(lines));
        }
        found
    }
}

fn completes(full: &WrittenGrid, puzzle: &WrittenGrid) -> bool {
    let has_givens = puzzle.cells.iter().any(|mark| matches!(mark, WrittenCell::Given(_)));
    full.is_full() && !puzzle.is_full() && has_givens && progress::extends(full, puzzle)
}

/// To look at a plain line would keep it from the bulk path, and so every line after it.
fn may_look_ahead(lines: &mut Lines) -> bool {
    let is_plain = |raw: &[u8]| {
        let line = raw.split(|&byte| byte == b'\n').next().unwrap_or_default();
        classic::plain_cells(line.trim_ascii_end()).is_some()
    };
    lines.is_at_hand(0) && !is_plain(lines.raw())
}

fn is_puzzle_heading(line: &TextLine) -> bool {
    line.text.trim().to_lowercase().starts_with("[puzzle")
}
