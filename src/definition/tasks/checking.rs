//! Checking a grid as it stands, and putting clashes into words.

use serde::Serialize;

use crate::Error;
use crate::analysis::any_solution;
use crate::definition::{Board, Context, Filling, Outcome, Status};
use crate::engine::{Cell, Clash, Model};
use crate::read::listed;

#[derive(Serialize)]
struct NamedClash<'a> {
    rule: &'a str,
    cells: Vec<String>,
}

impl Board {
    pub(super) fn check(&self, context: &Context) -> Result<Outcome, Error> {
        let mut played = self.model().clone();
        self.player_entries().iter().for_each(|&(cell, value)| played.give(cell, value));
        let mut clashes = played.clashes_within(context.limits())?;
        let mut finished = None;
        if let Some(blanks) = self.blanks().filter(|_| clashes.is_empty()) {
            let (finished, allowed) = (finished.insert(played.clone()), played.allowed());
            let open = Vec::from_iter(blanks.iter().copied().filter(|cell| allowed[cell.index()].is_open()));
            open.iter().for_each(|&cell| finished.give(cell, 0));
            // Nothing can be added to a loop that is closed, so it is judged as finished.
            if !open.is_empty() && played.one_rule_settles(&open, 0, context.limits())? {
                played = finished.clone();
                clashes = played.clashes_within(context.limits())?;
            }
        }
        context.limits().checkpoint()?;
        let mut outcome = Outcome::new(match (clashes.is_empty(), played.is_filled()) {
            (false, _) => Status::Invalid,
            (true, _) if let Some(finished) = &finished => Self::judge_layers(&played, finished, context)?,
            (true, true) => Status::Complete,
            (true, false) => Status::Valid,
        });
        if outcome.status() == Status::Invalid && clashes.is_empty() {
            outcome.set_message("every cell is filled, and the rules are not all met");
        }
        self.report_these(&mut outcome, &clashes, self.played_filling(), context);
        Ok(outcome)
    }

    /// Where no one rule is broken. Hidden cells may need a search, and a line that is not drawn may be meant to be blank.
    fn judge_layers(played: &Model, finished: &Model, context: &Context) -> Result<Status, Error> {
        Ok(match finished.is_filled() && any_solution(finished, context.limits())?.is_some() {
            true => Status::Complete,
            false if played.is_filled() => Status::Invalid,
            false => Status::Valid,
        })
    }

    /// Draws `filling`, and names and marks whatever clashes among the model's givens.
    pub(super) fn report_clashes(&self, outcome: &mut Outcome, model: &Model, filling: Filling, context: &Context) {
        self.report_these(outcome, &model.clashes_within(context.limits()).unwrap_or_default(), filling, context);
    }

    fn report_these(&self, outcome: &mut Outcome, clashes: &[Clash], filling: Filling, context: &Context) {
        let marked: Vec<Cell> = clashes.iter().flat_map(Clash::cells).copied().collect();
        self.illustrate(outcome, || filling, &marked, context);
        if !clashes.is_empty() {
            let named = |clash| NamedClash { rule: Clash::rule(clash), cells: self.names(clash.cells()) };
            outcome.set_field("clashes", clashes.iter().map(named).collect::<Vec<_>>());
            outcome.set_message(clashes.iter().map(|clash| self.sentence(clash)).collect::<Vec<_>>().join("; "));
        }
    }

    fn sentence(&self, clash: &Clash) -> String {
        let (rule, cells) = (clash.rule(), listed(self.names(clash.cells()), "and"));
        match (clash.repeated().map(|value| self.symbol(value)), clash.cells().len()) {
            (Some(symbol), 2) => format!("{rule}: {cells} both hold {symbol}"),
            (Some(symbol), _) => format!("{rule}: {cells} all hold {symbol}"),
            (None, 0) => format!("{rule}: cannot be met"),
            (None, _) => format!("{rule}: broken at {cells}"),
        }
    }
}
