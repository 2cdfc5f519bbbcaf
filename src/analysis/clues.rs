//! Which clues a puzzle needs.

use std::collections::HashSet;

use super::first_solutions;
use crate::engine::{Cell, Clue, Inquiry, Limits, Literal, Model, RuleInquiry, Switch};
use crate::{Error, ErrorKind};

/// Takes givens out of a puzzle with one solution for as long as it keeps to one, and returns the model that is left.
///
/// Each group of cells is tried once, in order, and goes or stays as a whole: pass single cells in a random order for a
/// minimal puzzle, or mirrored pairs for a symmetric one. A limit on guesses applies to each trial, and a group whose
/// trial reaches it stays.
///
/// ```
/// use gridwright::constraints::AllDifferent;
/// use gridwright::engine::{Limits, Model};
///
/// let mut model = Model::new(3, 1..=3)?;
/// model.post(AllDifferent::new(model.cells()));
/// for (cell, value) in model.cells().zip(1..) {
///     model.give(cell, value);
/// }
/// let puzzle = gridwright::analysis::remove_givens(&model, model.cells().map(|cell| [cell]), &Limits::new())?;
/// assert_eq!(puzzle.givens().count(), 2);
/// # Ok::<(), gridwright::Error>(())
/// ```
///
/// # Errors
/// If the model is not [valid](Model::validate) or does not start with exactly one solution, or on a time-out or
/// cancellation.
pub fn remove_givens<G>(model: &Model, groups: impl IntoIterator<Item = G>, limits: &Limits) -> Result<Model, Error>
where
    G: IntoIterator<Item = Cell>,
{
    let limits = limits.started();
    model.validate(&limits)?;
    if first_solutions(model, 2, &limits)?.len() != 1 {
        return Err(Error::input("givens can be removed only from a puzzle with exactly one solution"));
    }
    let mut givens = Givens::new(model, &limits)?;
    for group in groups {
        let group: Vec<Cell> = group.into_iter().collect();
        match givens.are_spare(&group) {
            Ok(true) => givens.kept.retain(|given| !group.contains(&given.cell())),
            Ok(false) => {}
            Err(error) if error.kind() == ErrorKind::Stopped => limits.checkpoint()?,
            Err(error) => return Err(error),
        }
    }
    Ok(givens.left_in(model))
}

/// The clues that could each be taken out of a puzzle with one solution, and leave it with only that one.
pub(crate) fn spare_clues(model: &Model, limits: &Limits) -> Result<Vec<Clue>, Error> {
    let mut givens = Givens::new(model, limits)?;
    let mut rules = RuleInquiry::new(model, limits)?;
    let Some(solution) = first_solutions(model, 1, limits)?.pop() else { return Ok(Vec::new()) };
    rules.inquiry.exclude(&solution);
    let mut spare = Vec::new();
    for clue in model.clues() {
        let is_spare = match clue {
            Clue::Given(cell) => givens.are_spare(&[cell])?,
            Clue::Rule(rule) => {
                let mut switches = vec![Switch::On; model.rule_clues()];
                switches[rule] = Switch::Erased;
                // The rules that its absence brings may break the solution.
                let mut solved = rules.switched(&switches);
                for cell in model.cells() {
                    solved.give(cell, solution[cell]);
                }
                solved.propagated(limits).is_some() && rules.solution(&switches)?.is_none()
            }
        };
        spare.extend(is_spare.then_some(clue));
    }
    limits.checkpoint().map(|()| spare)
}

/// Clues of a puzzle with no solution that have none by themselves, but have one if any of them is left out.
pub(crate) fn contradiction(model: &Model, limits: &Limits) -> Result<Vec<Clue>, Error> {
    // Givens are dropped first, while the rules are all there and each trial is quick.
    let mut givens = Givens::new(model, limits)?;
    for clue in model.clues() {
        let Clue::Given(cell) = clue else { break };
        let others = givens.without(&[cell]);
        if givens.inquiry.solution_with(&others)?.is_none() {
            givens.kept = others;
        }
    }
    let model = givens.left_in(model);
    let mut rules = RuleInquiry::new(&model, limits)?;
    let mut switches = vec![Switch::On; model.rule_clues()];
    for rule in 0..switches.len() {
        switches[rule] = Switch::Off;
        if rules.solution(&switches)?.is_some() {
            switches[rule] = Switch::On;
        }
    }
    Ok(model
        .clues()
        .into_iter()
        .filter(|&clue| !matches!(clue, Clue::Rule(rule) if switches[rule] == Switch::Off))
        .collect())
}

/// A puzzle's givens, as assumptions about its rules.
struct Givens {
    inquiry: Inquiry,
    kept: Vec<Literal>,
}

impl Givens {
    fn new(model: &Model, limits: &Limits) -> Result<Self, Error> {
        let inquiry = Inquiry::new(&model.retaining(|clue| matches!(clue, Clue::Rule(_))), limits)?;
        Ok(Self { inquiry, kept: model.givens().map(|(cell, value)| cell.is(value)).collect() })
    }

    fn without(&self, cells: &[Cell]) -> Vec<Literal> {
        self.kept.iter().copied().filter(|given| !cells.contains(&given.cell())).collect()
    }

    /// A second solution must differ from the first in one of the cells that were freed, so only that is searched.
    fn are_spare(&mut self, cells: &[Cell]) -> Result<bool, Error> {
        let mut assumptions = self.without(cells);
        for &given in self.kept.iter().filter(|given| cells.contains(&given.cell())) {
            if self.inquiry.solution_with(&[&assumptions[..], &[!given]].concat())?.is_some() {
                return Ok(false);
            }
            assumptions.push(given);
        }
        Ok(true)
    }

    /// The model with only the givens that are kept.
    fn left_in(&self, model: &Model) -> Model {
        let cells: HashSet<Cell> = self.kept.iter().map(|given| given.cell()).collect();
        model.retaining(|clue| !matches!(clue, Clue::Given(cell) if !cells.contains(&cell)))
    }
}
