//! Trying a genre's puzzle with less of its clues, for `spare` and `contradiction`.
//!
//! Where each clue only adds rules of its own, those are switched off in one model. But a clue may be a block, or shape
//! other rules. Each trial then writes the definition as a setter would, and builds the puzzle again.

use super::spec::GenreSpec;
use crate::analysis::any_solution;
use crate::analysis::clues::{Edits, Erasable, Kept, Switched, Trial};
use crate::clues::{Clue, Sheet};
use crate::definition::{Board, ClueName, Context, Editor, Outcome, Purpose, Status};
use crate::engine::{self, Solution};
use crate::read::Keys;
use crate::{Error, ErrorKind};

/// With its blocks gone a board may fail by parity, which search is slow to prove. A brief trial stops here.
const BRIEF_GUESSES: u64 = 20_000;

/// The editor of the puzzle that has these keys.
pub(super) fn editor<'a>(genre: &'a GenreSpec, values: &'a Keys, context: &'a Context) -> Result<Editor<'a>, Error> {
    let sheet = genre.keys.read(values)?;
    let rebuilt = Rebuilt { clues: sheet.all_clues().cloned().collect(), sheet, genre, values, context, solved: None };
    let name = |(clue, erasable): (&Clue, Erasable)| ClueName {
        whole: rebuilt.sheet.label(clue),
        plain: rebuilt.sheet.label_as(clue, erasable.plain.unwrap_or_default()),
        given: None,
    };
    let names = rebuilt.clues.iter().zip(rebuilt.clues()).map(name).collect();
    let edits: Box<dyn Edits> = match rebuilt.switched()? {
        Some(switched) => Box::new(switched),
        None => Box::new(rebuilt),
    };
    Ok(Editor { edits, names })
}

/// A puzzle that is built again for each trial.
struct Rebuilt<'a> {
    sheet: Sheet,
    clues: Vec<Clue>,
    genre: &'a GenreSpec,
    values: &'a Keys,
    context: &'a Context,
    /// The puzzle's one solution, once it has been asked for: the values of its layers, and its line.
    solved: Option<(Solution, String)>,
}

impl Rebuilt<'_> {
    /// The same edits on one model, if the clues do nothing but add their own rules.
    fn switched(&self) -> Result<Option<Switched>, Error> {
        if self.clues.iter().any(|clue| self.sheet.is_block(clue)) {
            return Ok(None);
        }
        let context = self.context.clone().for_purpose(Purpose::Switching);
        let whole = self.genre.board(self.values, &context)?;
        let Some(standing_size) = whole.parts.standing_size else { return Ok(None) };
        // A genre may note something of each clue as it goes by, and state another rule from that.
        let bare = self.build(&vec![Kept::Nothing; self.clues.len()], &context)?;
        if bare.is_none_or(|bare| bare.parts.standing_size != Some(standing_size)) {
            return Ok(None);
        }
        let clues = (0..self.clues.len()).map(engine::Clue::Rule).collect();
        Switched::new(whole.model(), clues, context.limits()).map(Some)
    }

    /// `None` if the genre refuses the puzzle.
    fn build(&self, kept: &[Kept], context: &Context) -> Result<Option<Board>, Error> {
        let token = |(clue, kept): (&Clue, &Kept)| match kept {
            Kept::Whole => clue.token(),
            Kept::Place => self.sheet.plain_token(clue).map_or_else(|| clue.token(), str::to_owned),
            Kept::Nothing => ".".to_owned(),
        };
        let mut values = self.values.clone();
        self.sheet.rewrite(&Vec::from_iter(self.clues.iter().zip(kept).map(token)), &mut values);
        let board = self.genre.board(&values, context);
        context.limits().checkpoint().map(|()| board.ok())
    }

    fn solve(&self) -> Result<Option<(Solution, String)>, Error> {
        let board = self.genre.board(self.values, self.context)?;
        let Some(mut solution) = any_solution(board.model(), self.context.limits())? else { return Ok(None) };
        let line = line(&board, &solution);
        solution.0.truncate(board.layers().last().map_or(0, |layer| layer.cells.end));
        Ok(Some((solution, line)))
    }

    /// A proof on another board says nothing of this one, so it counts as using every clue.
    fn trial(&self, is_proved: bool) -> Trial {
        if is_proved { Trial::Proved((0..self.clues.len()).collect()) } else { Trial::Disproved }
    }
}

impl Edits for Rebuilt<'_> {
    fn clues(&self) -> Vec<Erasable> {
        let erasable = |clue: &Clue| {
            let own = ["#", "?"].into_iter().find(|&token| token == clue.token());
            let other = self.sheet.plain_token(clue);
            Erasable {
                is_block: self.sheet.is_block(clue),
                plain: other.or(own),
                is_plain: other.is_none() && own.is_some(),
            }
        };
        self.clues.iter().map(erasable).collect()
    }

    fn is_monotone(&self) -> bool {
        false
    }

    fn refute(&mut self, kept: &[Kept], is_brief: bool) -> Result<Trial, Error> {
        let Some(board) = self.build(kept, self.context)? else { return Ok(Trial::Unknown) };
        let limits = self.context.limits();
        let own_limits = if is_brief { limits.clone().guesses(BRIEF_GUESSES) } else { limits.clone() };
        match any_solution(board.model(), &own_limits) {
            Err(error) if is_brief && error.kind() == ErrorKind::Stopped => {
                limits.checkpoint().map(|()| Trial::Unknown)
            }
            found => Ok(self.trial(found?.is_none())),
        }
    }

    fn keeps_solution(&mut self, clue: usize, kept: Kept) -> Result<Trial, Error> {
        if self.solved.is_none() {
            self.solved = self.solve()?;
        }
        let mut edited = vec![Kept::Whole; self.clues.len()];
        edited[clue] = kept;
        let (Some(mut board), Some((solution, expected))) = (self.build(&edited, self.context)?, &self.solved) else {
            return Ok(Trial::Unknown);
        };
        board.model_mut().start_near(solution.clone());
        let limits = self.context.limits();
        // Any other solution settles it, so the second is looked for only after the same one.
        let mut search = board.model().solutions_within(&limits.clone().solutions(2));
        let is_same = search.next().is_some_and(|first| line(&board, &first) == *expected) && search.next().is_none();
        match search.end() {
            Some(end) if end != engine::End::Exhausted && search.stats().solutions() < 2 => Err(end.into_error()),
            _ => Ok(self.trial(is_same)),
        }
    }

    fn still_has_solution(&mut self, clue: usize) -> Result<bool, Error> {
        Ok(matches!(self.keeps_solution(clue, Kept::Nothing)?, Trial::Proved(_)))
    }
}

fn line(board: &Board, solution: &Solution) -> String {
    let mut outcome = Outcome::new(Status::Unique);
    board.describe(&mut outcome, solution);
    outcome.to_line()
}
