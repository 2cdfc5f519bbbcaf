//! Finding which clues are true of an answer, from nothing but the rules.
//!
//! One token is written at every place, each behind a switch. With the answer filled in, a clue is true if to switch it
//! on breaks no rule.

use serde_json::Value;

use super::pages::{Form, Pages};
use super::{Answer, Draft};
use crate::clues::{KeySpec, Place, item};
use crate::engine::{Cell, Stepper, Subtlety, Values};
use crate::grid::Step;
use crate::{Error, ErrorKind};

/// If no two of the first so many numbers are true of one place, the rest are tried only where none has been. A rule
/// about a large number, such as a group's size, may cost as much as the whole board at each place.
const NUMBERS_TRIED_EVERYWHERE: u64 = 3;

/// Where the clues under one name could go.
pub(super) struct OpenPlaces<'a> {
    pub key: &'a KeySpec,
    pub name: &'a str,
    pub form: Form,
    /// What a list has where there is no clue.
    pub blank: Value,
    /// For each item, whether it may be a clue.
    pub are_open: Vec<bool>,
}

impl Draft<'_> {
    /// For each of some places, the tokens that would be true of an answer if they were added to some pages.
    pub(super) fn true_tokens(
        &self,
        pages: &Pages,
        places: &OpenPlaces<'_>,
        answer: &Answer,
    ) -> Result<Vec<Vec<String>>, Error> {
        let mut found = vec![Vec::new(); places.are_open.len()];
        for pattern in &places.key.patterns() {
            let verdicts = self.try_token(pages, places, &places.are_open, pattern, answer)?;
            // A sign that is true everywhere says nothing.
            if !pattern.contains('?') && verdicts.iter().all(Option::is_some) {
                continue;
            }
            let is_unresolved = |verdict: &Option<String>| verdict.as_ref().is_some_and(|token| token.contains('?'));
            let are_unresolved = Vec::from_iter(verdicts.iter().map(is_unresolved));
            for (tokens, verdict) in found.iter_mut().zip(verdicts) {
                if !is_unresolved(&verdict) {
                    tokens.extend(verdict);
                }
            }
            if are_unresolved.contains(&true) && pattern.matches('?').count() == 1 {
                self.try_numbers(pages, places, pattern, &are_unresolved, answer, &mut found)?;
            }
        }
        Ok(found)
    }

    /// Tries each number in turn for the `?` of a pattern, and adds the tokens that are true to those `found`.
    fn try_numbers(
        &self,
        pages: &Pages,
        places: &OpenPlaces<'_>,
        pattern: &str,
        are_unresolved: &[bool],
        answer: &Answer,
        found: &mut [Vec<String>],
    ) -> Result<(), Error> {
        let key = places.key;
        let greatest = key.greatest.unwrap_or((self.grid().height() + self.grid().width()) as u64);
        let mut counts = vec![0; found.len()];
        for number in key.least..=greatest.min(self.grid().area() as u64) {
            if found.iter().zip(&places.are_open).all(|(tokens, is_open)| !is_open || !tokens.is_empty()) {
                break;
            }
            let mut are_tried = places.are_open.clone();
            if number >= key.least + NUMBERS_TRIED_EVERYWHERE && counts.iter().all(|&count| count <= 1) {
                are_tried = are_unresolved.iter().zip(&counts).map(|(&is_so, &count)| is_so && count == 0).collect();
            }
            if !are_tried.contains(&true) {
                break;
            }
            let token = pattern.replace('?', &number.to_string());
            for (place, verdict) in self.try_token(pages, places, &are_tried, &token, answer)?.into_iter().enumerate() {
                counts[place] += usize::from(verdict.is_some());
                found[place].extend(verdict);
            }
        }
        Ok(())
    }

    /// The item that a token is written as at a place.
    pub(super) fn item_for(&self, places: &OpenPlaces<'_>, place: usize, token: &str) -> Value {
        let grid = self.grid();
        match (places.key.place, places.form) {
            (Place::Edges | Place::Between, _) => {
                let cell = Cell::new(place / 2);
                let next = grid.step(cell, [Step::RIGHT, Step::DOWN][place % 2]).unwrap_or(cell);
                let sign = if places.key.place == Place::Edges { "-".to_owned() } else { format!(" {token} ") };
                [grid.name(cell), sign, grid.name(next)].concat().into()
            }
            (_, Form::List) => item(token),
            _ => token.into(),
        }
    }

    /// For each place that is tried, the token if it is true there, with its `?` resolved if the rules say what that
    /// stands for.
    fn try_token(
        &self,
        pages: &Pages,
        places: &OpenPlaces<'_>,
        are_tried: &[bool],
        token: &str,
        answer: &Answer,
    ) -> Result<Vec<Option<String>>, Error> {
        let mut verdicts = vec![None; are_tried.len()];
        if !self.judge_token(pages.clone(), places, are_tried, token, answer, &mut verdicts)? {
            for place in (0..verdicts.len()).filter(|&place| are_tried[place]) {
                let alone = Vec::from_iter((0..verdicts.len()).map(|other| other == place));
                self.judge_token(pages.clone(), places, &alone, token, answer, &mut verdicts)?;
            }
        }
        Ok(verdicts)
    }

    /// Fills in the verdicts on a token at some places. It returns false if they must be tried one at a time, because
    /// the rules look at one clue to say what another means.
    fn judge_token(
        &self,
        mut pages: Pages,
        places: &OpenPlaces<'_>,
        are_tried: &[bool],
        token: &str,
        answer: &Answer,
        verdicts: &mut [Option<String>],
    ) -> Result<bool, Error> {
        pages.is_random |= are_tried != places.are_open;
        let item = |(place, &is_tried): (usize, &bool)| is_tried.then(|| self.item_for(places, place, token));
        let items = are_tried.iter().enumerate().map(item).collect();
        pages.add(places.name, places.form, places.blank.clone(), items, true);
        let sketch = match self.workshop.sketch(pages, true, self.context) {
            Err(error) if error.kind() == ErrorKind::Input => return Ok(true),
            sketch => sketch?,
        };
        let board = &sketch.board;
        let clues = Vec::from_iter(board.parts.clues());
        if board.parts.standing_size.is_none() && are_tried.iter().filter(|&&is_tried| is_tried).count() > 1 {
            return Ok(false);
        }
        let Ok(mut stepper) =
            Stepper::new(board.model(), vec![false; board.model().cells().len()], self.context.limits())
        else {
            return self.context.limits().checkpoint().map(|()| true);
        };
        stepper.add_switches(clues.len());
        let mut facts = sketch.cells().filter_map(|cell| Some((cell, Values::only(answer.value_for(board, cell)?))));
        let is_stated = facts.all(|fact| stepper.state(fact, 0).is_ok());
        stepper.wake_all(Subtlety::Plain);
        stepper.reach(Subtlety::Costly);
        if !is_stated || stepper.settle().is_broken() {
            return Ok(true);
        }
        let mut numbers = vec![None; clues.len()];
        for open in &board.parts.open_clues {
            numbers[open.clue] = Some(open);
        }
        let mark = stepper.mark();
        for (switch, clue) in clues.into_iter().enumerate().filter(|(_, clue)| clue.key() == places.name) {
            let Some((_, place)) = sketch.pages.spot_of(clue).filter(|&(_, place)| are_tried[place]) else { continue };
            stepper.switch_on(switch);
            if !stepper.settle().is_broken() {
                let number = numbers[switch].map(|open| open.number(|literal| stepper.holds(literal.fact())));
                let token = number.map_or_else(|| token.to_owned(), |it| token.replacen('?', &it.to_string(), 1));
                verdicts[place] = (number.is_none() || places.key.parse(&token).is_some()).then_some(token);
            }
            stepper.undo(mark);
            stepper.switch_off(switch);
        }
        self.context.limits().checkpoint().map(|()| true)
    }
}
