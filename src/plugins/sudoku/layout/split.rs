//! Walks the lines of an input and gathers those of each puzzle.

use std::collections::VecDeque;

use super::block::{self, Scanned};
use super::row::{Cut, Row};
use super::scan::{self, Class};
use super::{Found, Layout, MAX_SIDE, MIN_SIDE, Stated, classic, one_line, opensudoku, pasted, table, trim};
use crate::Error;
use crate::read::{Lines, excerpt};

/// How many touching lines are judged together, and so how far a missing row can be traced.
const WINDOW_LINES: usize = 2000;
const WINDOW_BYTES: usize = 1 << 20;

/// How many unreadable lines in a row are still taken for damage to a list of puzzles.
const DAMAGED_LINES: usize = 3;

/// Hands out the puzzles of one input, one at a time.
#[derive(Debug)]
pub(super) struct Splitter {
    stated: Stated,
    ready: VecDeque<Found>,
    /// The last grid, whose solution may be printed next.
    last_grid: Option<Layout>,
    keeps_solutions: bool,
    expects_one_grid: bool,
    /// The input has had titles or prose, so more of them is no surprise.
    has_prose: bool,
    /// The number of the line after the last one-line puzzle.
    after_puzzle: usize,
}

impl Splitter {
    pub(super) fn new(stated: Stated) -> Result<Self, Error> {
        stated.check()?;
        Ok(Self::checked(stated))
    }

    /// A splitter for another input of the same sort.
    pub(super) fn restarted(&self) -> Self {
        Self::checked(self.stated.clone())
    }

    fn checked(stated: Stated) -> Self {
        Self {
            stated,
            ready: VecDeque::new(),
            last_grid: None,
            keeps_solutions: false,
            expects_one_grid: false,
            has_prose: false,
            after_puzzle: 0,
        }
    }

    /// A full grid that completes the one before is normally passed over as its solution. This keeps it.
    pub(super) fn keep_solutions(&mut self) {
        self.keeps_solutions = true;
    }

    pub(super) fn expect_one_grid(&mut self) {
        self.keeps_solutions = true;
        self.expects_one_grid = true;
    }

    /// Whether `line` holds a whole puzzle, or a failed attempt at one, whatever lines follow it.
    pub(super) fn is_puzzle_line(&self, line: &str) -> bool {
        one_line::has_packed_puzzle(&trim::clean(line), &self.stated)
    }

    /// Notes that the caller took one-line puzzles, up to line `next`, for itself.
    pub(super) fn passed_puzzles(&mut self, next: usize) {
        self.after_puzzle = next;
    }

    pub(super) fn next(&mut self, lines: &mut Lines) -> Option<Found> {
        while self.ready.is_empty() && self.step(lines) {}
        self.ready.pop_front()
    }

    /// Takes at least one line, and hands out the puzzles among those taken.
    pub(super) fn take_some(&mut self, lines: &mut Lines) -> impl Iterator<Item = Found> {
        self.step(lines);
        self.ready.drain(..)
    }

    /// Deals with whatever starts on the next line. False at the end of the input.
    fn step(&mut self, lines: &mut Lines) -> bool {
        let is_unstated = self.stated.side().is_none();
        if let Some(layout) = lines.peek(0).filter(|_| is_unstated).and_then(|line| classic::read(&line.text)) {
            self.ready.push_back(Found::new(lines.number(), Ok(layout)));
            lines.advance(1);
            self.after_puzzle = lines.number();
            return true;
        }
        if let Some(slots) = one_line::sukaku_rows(lines) {
            self.ready
                .extend(one_line::read(&slots, &self.stated).into_iter().map(|read| Found::new(lines.number(), read)));
            lines.advance(one_line::SUKAKU_SIDE);
            self.after_puzzle = lines.number();
            return true;
        }
        let Some(mut line) = self.scan(lines, 0) else { return false };
        let is_rows = |next: Scanned| {
            matches!(next.class, Class::Row | Class::Filler('.') | Class::Array) || next.text.trim() == "["
        };
        if line.class != Class::Puzzle
            && line.text.trim_end().ends_with(['[', '{'])
            && self.scan(lines, 1).is_some_and(is_rows)
        {
            line.class = Class::Array;
        }
        match line.class {
            Class::Gap => lines.advance(1),
            Class::Puzzle => {
                self.puzzle_line(&line);
                lines.advance(1);
            }
            Class::Section if is_puzzle_heading(&line.text) => self.saved_game(lines),
            Class::Section | Class::Prose => self.prose(&line, lines),
            Class::Xml => {
                let games = lines.rest().and_then(|xml| opensudoku::read(&xml, line.number, &self.stated));
                self.ready.extend(games.unwrap_or_else(|error| vec![Found::new(line.number, Err(error))]));
            }
            Class::Array => {
                let grids =
                    pasted::read(lines, &self.stated).unwrap_or_else(|error| vec![Found::new(line.number, Err(error))]);
                self.push_grids(grids);
            }
            Class::Row | Class::Filler(_) | Class::Rule => self.block(&line, lines),
        }
        true
    }

    fn scan(&self, lines: &mut Lines, offset: usize) -> Option<Scanned> {
        let line = lines.peek(offset)?;
        let text = trim::clean(&line.text).into_owned();
        Some(Scanned { number: line.number, class: scan::classify(&text, &self.stated), text })
    }

    fn puzzle_line(&mut self, line: &Scanned) {
        let label = line.text.split_once([':', '=']).map_or_else(String::new, |(label, _)| label.to_lowercase());
        let is_answer = self.after_puzzle > 0
            && !self.keeps_solutions
            && ["solution", "answer"].iter().any(|word| label.contains(word));
        let mut puzzles = one_line::read(&line.text, &self.stated);
        puzzles.retain(|layout| !(is_answer && layout.as_ref().is_ok_and(Layout::is_full)));
        self.ready.extend(puzzles.into_iter().map(|layout| Found::new(line.number, layout)));
        self.after_puzzle = line.number + 1;
    }

    /// Skips a line of text. In the midst of a bare list of puzzles it is more likely a damaged one than a title.
    fn prose(&mut self, line: &Scanned, lines: &mut Lines) {
        let is_in_list = !self.has_prose
            && self.after_puzzle == line.number
            && !line.text.contains(':')
            && line.text.contains(char::is_alphanumeric);
        let is_cells =
            line.class == Class::Row && line.text.trim().len() >= MIN_SIDE && !line.text.contains(char::is_alphabetic);
        let mut following = (1..=DAMAGED_LINES).map_while(|offset| self.scan(lines, offset)).map(|next| next.class);
        if is_game_id(line.text.trim()) {
            let message = format!("`{}` is not the ID of a known game, written GAME:ID", excerpt(line.text.trim()));
            self.ready.push_back(Found::new(line.number, Err(Error::input(message))));
        } else if is_in_list
            && (is_cells || following.find(|class| !matches!(class, Class::Prose | Class::Row)) == Some(Class::Puzzle))
        {
            self.after_puzzle += 1;
            let message = format!("`{}` is not a puzzle; start a comment with `#`", excerpt(line.text.trim()));
            self.ready.push_back(Found::new(line.number, Err(Error::input(message))));
        } else {
            self.has_prose = true;
        }
        lines.advance(1);
    }

    /// Reads the touching rows that start at `first`.
    fn block(&mut self, first: &Scanned, lines: &mut Lines) {
        let mut block = self.gather(lines);
        let rows = block::rows(&block, &self.stated);
        let is_one_grid = self.expects_one_grid && rows.len() > 1;
        if !is_one_grid && block::is_list(&rows, &self.stated) {
            self.list(&rows);
        } else {
            let is_attempt = block::is_attempt(&block, &rows);
            let grids = table::grids(rows, &self.stated);
            if !is_attempt && grids.iter().all(|grid| grid.layout.is_err()) {
                if block.len() == 1 || self.after_puzzle == first.number {
                    return self.prose(first, lines);
                }
                self.has_prose |= first.class == Class::Row;
            } else if self.after_puzzle == first.number && block.len() < MIN_SIDE {
                block.retain(|line| line.class != Class::Gap);
                self.list(
                    &block
                        .iter()
                        .map(|line| Row { line: line.number, ..Cut::Packed.row(&line.text) })
                        .collect::<Vec<_>>(),
                );
            } else {
                self.push_grids(grids);
            }
        }
        lines.advance(block.last().map_or(1, |last| last.number + 1 - first.number));
    }

    /// Takes each row as a whole puzzle.
    fn list(&mut self, rows: &[Row]) {
        for row in rows.iter().filter(|row| !row.is_spare) {
            self.ready.push_back(Found::new(row.line, one_line::from_cells(row.cells.clone(), &self.stated)));
            self.after_puzzle = row.line + 1;
        }
    }

    /// The lines of the grid or touching grids that come next. Empty lines may set bands apart, but a paragraph
    /// joins only if it fits, so that a short grid never borrows from the next.
    fn gather(&self, lines: &mut Lines) -> Vec<Scanned> {
        let mut block = self.paragraph(lines, 0);
        let rows = block::rows(&block, &self.stated);
        let (mut height, width) = (rows.len(), block::width(&rows));
        let is_banded = height > 1;
        let mut widest_gap = 3;
        while height > 0 && height < width.min(MAX_SIDE) && block.len() < WINDOW_LINES {
            let start = block.len();
            let is_gap = |line: &Scanned| line.class == Class::Gap;
            let gap: Vec<_> =
                (start..=start + widest_gap).map_while(|at| self.scan(lines, at).filter(is_gap)).collect();
            if gap.is_empty() || gap.len() > widest_gap {
                break;
            }
            let next = self.paragraph(lines, start + gap.len());
            let rows = block::rows(&next, &self.stated);
            let is_alike = rows.is_empty() || block::width(&rows).abs_diff(width) <= 1;
            if next.is_empty() || !is_alike || height + rows.len() > width {
                break;
            }
            height += rows.len();
            widest_gap = if is_banded { gap.len() } else { widest_gap };
            block.extend(gap.into_iter().chain(next));
        }
        block
    }

    /// The rows and frame lines from `offset` on, up to an empty line or the place where two frames touch.
    fn paragraph(&self, lines: &mut Lines, offset: usize) -> Vec<Scanned> {
        let mut paragraph: Vec<Scanned> = Vec::new();
        let mut bytes = 0;
        while !(lines.would_wait(offset + paragraph.len()) && self.is_whole(&paragraph)) {
            let Some(line) = self.scan(lines, offset + paragraph.len()) else { break };
            let frames_touch =
                line.class == Class::Rule && paragraph.last().is_some_and(|last| last.class == Class::Rule);
            let is_part = matches!(line.class, Class::Row | Class::Filler(_) | Class::Rule);
            if !is_part || (frames_touch && paragraph.iter().any(|line| line.class == Class::Row)) {
                break;
            }
            bytes += line.text.len();
            paragraph.push(line);
            if paragraph.len() == WINDOW_LINES || bytes > WINDOW_BYTES {
                self.keep_whole_grids(&mut paragraph);
                break;
            }
        }
        paragraph
    }

    fn is_whole(&self, paragraph: &[Scanned]) -> bool {
        let rows = block::rows(paragraph, &self.stated);
        !rows.is_empty() && rows.len() == block::width(&rows)
    }

    /// Cuts a paragraph that goes on past the window back to the end of a grid.
    fn keep_whole_grids(&self, paragraph: &mut Vec<Scanned>) {
        let rows = block::rows(paragraph, &self.stated);
        let width = block::width(&rows).max(1);
        let ends = rows.iter().filter(|row| row.cells.len() == width).skip(width - 1).step_by(width);
        // A cut near the start would have the same lines judged over and over.
        let middle = paragraph[paragraph.len() / 2].number;
        if let Some(end) = ends.last().map(|row| row.line).filter(|&end| end >= middle) {
            paragraph.retain(|line| line.number <= end);
        }
    }

    fn push_grids(&mut self, grids: Vec<Found>) {
        for grid in grids {
            let last = std::mem::replace(&mut self.last_grid, grid.layout.as_ref().ok().cloned());
            let is_solution = last.zip(self.last_grid.as_ref()).is_some_and(|(puzzle, full)| {
                full.is_full() && !puzzle.is_full() && puzzle.givens() > 0 && full.progress_on(&puzzle).is_some()
            });
            if self.keeps_solutions || !is_solution {
                self.ready.push_back(grid);
            }
        }
    }

    /// Reads `[Puzzle]` and the sections after it. A later grid is the player's progress on the same puzzle.
    fn saved_game(&mut self, lines: &mut Lines) {
        lines.advance(1);
        let puzzles = self.section(lines);
        self.ready.extend(puzzles);
        let mut has_progress = false;
        while self.scan(lines, 0).is_some_and(|line| line.class == Class::Section && !is_puzzle_heading(&line.text)) {
            let is_solution = lines.next().is_some_and(|heading| heading.text.to_lowercase().contains("solution"));
            let state = self.section(lines).into_iter().next().and_then(|found| found.layout.ok());
            if let (Some(state), Some(Found { layout: Ok(puzzle), .. })) = (state, self.ready.back_mut())
                && let Some(merged) = state.progress_on(puzzle).filter(|_| !is_solution && !has_progress)
            {
                *puzzle = merged;
                has_progress = true;
            }
        }
    }

    /// Everything up to the next section heading.
    fn section(&mut self, lines: &mut Lines) -> VecDeque<Found> {
        let earlier = std::mem::take(&mut self.ready);
        self.last_grid = None;
        self.has_prose = true;
        while self.ready.len() < WINDOW_LINES && self.scan(lines, 0).is_some_and(|line| line.class != Class::Section) {
            self.step(lines);
        }
        std::mem::replace(&mut self.ready, earlier)
    }
}

/// Whether text has the shape of a game ID, with or without its game. Skipping it as prose would lose a puzzle.
fn is_game_id(text: &str) -> bool {
    let id = text.split_once(':').filter(|(game, _)| game.bytes().all(|byte| byte.is_ascii_lowercase()));
    id.map_or(text, |(_, id)| id).split_once(':').is_some_and(|(parameters, description)| {
        parameters.starts_with(|first: char| first.is_ascii_digit())
            && parameters.bytes().all(|byte| byte.is_ascii_digit() || byte.is_ascii_lowercase())
            && !description.contains([' ', ':'])
            && description.len() > 2
            && (id.is_some() || description.len() > 10)
    })
}

fn is_puzzle_heading(line: &str) -> bool {
    scan::section(line).is_some_and(|name| name.to_lowercase().starts_with("puzzle"))
}
