//! A genre's spare clues, and those that contradict each other.
//!
//! A clue may shape more than one rule, and may be a block. So each trial writes the definition as a setter would, and
//! builds the puzzle again.

use crate::analysis::first_solutions;
use crate::clues::{Clue, Sheet};
use crate::definition::{Board, Context, Outcome, Status, Task};
use crate::read::Keys;
use crate::{Error, ErrorKind};

/// With its blocks gone a board may fail by parity, which search is slow to prove. Such a trial stops here.
const GUESSES_WITHOUT_BLOCKS: u64 = 20_000;

type Build<'a> = dyn Fn(&Keys, &Context) -> Result<Board, Error> + 'a;

/// A puzzle, and the means to try it with other clues.
pub(super) struct Edits<'a> {
    sheet: Sheet,
    values: &'a Keys,
    build: Box<Build<'a>>,
    board: Board,
    clues: Vec<Clue>,
    context: &'a Context,
}

/// What is written for each clue: itself, `.` if it is erased, or the `?` or `#` that keeps only its place.
type Tokens = Vec<String>;

const ERASED: &str = ".";

impl<'a> Edits<'a> {
    pub fn new(sheet: Sheet, values: &'a Keys, build: Box<Build<'a>>, context: &'a Context) -> Result<Self, Error> {
        let board = build(values, context)?;
        let clues = sheet.all_clues().cloned().collect();
        Ok(Self { sheet, values, build, board, clues, context })
    }

    /// A block whose number could go, though the block could not, is listed apart.
    pub fn spare(&self) -> Result<Outcome, Error> {
        let solved = self.board.answer(Task::Solve, self.context)?;
        if solved.status() != Status::Unique {
            return Ok(solved);
        }
        let whole = self.tokens();
        let is_same = |index, token: &str| {
            Ok::<_, Error>(
                self.solutions(&with(&whole, index, token), 2, self.context)? == Some(vec![solved.to_line()]),
            )
        };
        let mut spare = Vec::new();
        let mut blankable = Vec::new();
        for (index, clue) in self.clues.iter().enumerate() {
            if is_same(index, ERASED)? {
                spare.push(self.sheet.label(clue));
            } else if self.sheet.is_block(clue)
                && let Some(plain) = self.sheet.plain_token(clue)
                && is_same(index, plain)?
            {
                blankable.push((self.sheet.label(clue), plain));
            }
        }
        Ok(self.board.list_spare(spare, &[], &blankable, self.context))
    }

    pub fn contradiction(&self) -> Result<Outcome, Error> {
        if !first_solutions(self.board.model(), 1, self.context.limits())?.is_empty() {
            return self.board.answer(Task::Contradiction, self.context);
        }
        let bare = vec![ERASED.to_owned(); self.clues.len()];
        if !self.clues.is_empty() && self.has_solution_soon(&bare)? != Some(true) {
            return self.contradiction_in_place();
        }
        let left = self.erase_what_is_not_needed()?;
        let names = self.clues.iter().zip(&left).filter(|(_, token)| *token != ERASED);
        Ok(self.board.list_contradiction(names.map(|(clue, _)| self.sheet.label(clue)).collect(), &[], self.context))
    }

    /// Blocks go last. Erasing one changes the board, so the other clues are then tried again.
    fn erase_what_is_not_needed(&self) -> Result<Tokens, Error> {
        let mut left = self.tokens();
        // Where the blocks are not at fault by themselves, erasing some must not make the rest so.
        let blocks_are_sound = self.has_solution_soon(&self.only_blocks(&left))? == Some(true);
        let (blocks, others): (Vec<usize>, Vec<usize>) =
            (0..left.len()).partition(|&index| self.sheet.is_block(&self.clues[index]));
        loop {
            let before = left.clone();
            for &index in others.iter().filter(|&&index| before[index] != ERASED) {
                let rest = with(&left, index, ERASED);
                if self.has_solution(&rest, self.context)? == Some(false) {
                    left = rest;
                }
            }
            for &index in blocks.iter().filter(|&&index| before[index] != ERASED) {
                let rest = with(&left, index, ERASED);
                if self.has_solution_soon(&rest)? == Some(false)
                    && (!blocks_are_sound || self.has_solution_soon(&self.only_blocks(&rest))? == Some(true))
                {
                    left = rest;
                }
            }
            if left == before {
                return Ok(left);
            }
        }
    }

    /// Where a puzzle cannot do without clues, as Shikaku cannot, each keeps its place and only its number can go.
    fn contradiction_in_place(&self) -> Result<Outcome, Error> {
        let mut left = self.tokens();
        for (index, clue) in self.clues.iter().enumerate() {
            let Some(plain) = self.sheet.plain_token(clue) else { continue };
            let rest = with(&left, index, plain);
            if self.has_solution(&rest, self.context)? == Some(false) {
                left = rest;
            }
        }
        let mut named = left.clone();
        for (token, clue) in named.iter_mut().zip(&self.clues) {
            if token == "?" && !self.sheet.is_block(clue) {
                *token = ERASED.to_owned();
            }
        }
        // The `?`s go unnamed only if they are not to blame.
        let has_unnamed = named != left && self.has_solution_soon(&named)? == Some(false);
        let listed = if has_unnamed { &named } else { &left };
        let mut names = Vec::new();
        for is_plain in [false, true] {
            for (clue, token) in self.clues.iter().zip(listed) {
                if token != ERASED && matches!(token.as_str(), "#" | "?") == is_plain {
                    names.push(self.sheet.label_as(clue, token));
                }
            }
        }
        Ok(if has_unnamed {
            self.board.list_contradiction_in_place(names, self.context)
        } else {
            self.board.list_contradiction(names, &[], self.context)
        })
    }

    fn tokens(&self) -> Tokens {
        self.clues.iter().map(Clue::token).collect()
    }

    /// The blocks that are left, without their numbers.
    fn only_blocks(&self, tokens: &Tokens) -> Tokens {
        let mut blocks = vec![ERASED.to_owned(); tokens.len()];
        for (index, clue) in self.clues.iter().enumerate() {
            if tokens[index] != ERASED && self.sheet.is_block(clue) {
                blocks[index] = self.sheet.plain_token(clue).unwrap_or(&tokens[index]).to_owned();
            }
        }
        blocks
    }

    /// Up to `most` solutions, as lines, or `None` if the genre refuses the puzzle.
    fn solutions(&self, tokens: &Tokens, most: u64, context: &Context) -> Result<Option<Vec<String>>, Error> {
        let mut values = self.values.clone();
        self.sheet.rewrite(tokens, &mut values);
        let board = (self.build)(&values, context);
        context.limits().checkpoint()?;
        let Ok(board) = board else { return Ok(None) };
        let line = |solution| {
            let mut outcome = Outcome::new(Status::Unique);
            board.describe(&mut outcome, &solution);
            outcome.to_line()
        };
        Ok(Some(first_solutions(board.model(), most, context.limits())?.into_iter().map(line).collect()))
    }

    fn has_solution(&self, tokens: &Tokens, context: &Context) -> Result<Option<bool>, Error> {
        Ok(self.solutions(tokens, 1, context)?.map(|lines| !lines.is_empty()))
    }

    /// Also `None` if it would take long to tell.
    fn has_solution_soon(&self, tokens: &Tokens) -> Result<Option<bool>, Error> {
        let limits = self.context.limits();
        match self
            .has_solution(tokens, &self.context.clone().with_limits(limits.clone().guesses(GUESSES_WITHOUT_BLOCKS)))
        {
            Err(error) if error.kind() == ErrorKind::Stopped => limits.checkpoint().map(|()| None),
            result => result,
        }
    }
}

fn with(tokens: &Tokens, index: usize, token: &str) -> Tokens {
    let mut tokens = tokens.clone();
    token.clone_into(&mut tokens[index]);
    tokens
}
