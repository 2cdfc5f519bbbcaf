//! Applying a program to a puzzle.

use super::compiler::Compiler;
use super::eval::Evaluator;
use super::list::List;
use super::scope::{Cause, Stop, Worked};
use super::slip::Slip;
use super::tree::{Node, Program};
use super::value::{Layer, Value};
use crate::Error;
use crate::engine::{Cell, Values};
use crate::rules::{Puzzle, ValueLayer};

impl Program {
    /// Makes the layers, and states the rules.
    ///
    /// # Errors
    /// If a formula cannot be worked out. What the puzzle refuses by itself is left for the puzzle to report.
    pub fn apply(&self, puzzle: &Puzzle) -> Result<(), Error> {
        self.run(&mut Evaluator::new(self, puzzle)).or_else(|error| self.report(error))
    }

    /// The same for a program that was made [for a rule](Compiler::for_rule). It returns the steps that it took.
    pub fn apply_to<'p>(
        &'p self,
        layer: ValueLayer<'p>,
        symbols: Vec<String>,
        regions: Vec<Vec<Cell>>,
    ) -> Result<usize, Error> {
        let mut evaluator = Evaluator::new(self, layer.puzzle);
        let done = List::of_groups(regions, &mut evaluator.scope).and_then(|regions| {
            evaluator.set_global(0, Value::Layer(Layer::new(layer, symbols)));
            evaluator.set_global(1, Value::List(regions));
            self.run(&mut evaluator)
        });
        done.or_else(|stop| self.report(stop)).map(|()| evaluator.scope.steps())
    }

    fn run<'p>(&'p self, evaluator: &mut Evaluator<'p>) -> Worked<'p, ()> {
        self.run_until_stopped(evaluator).map_err(|stop| evaluator.as_error(stop))
    }

    fn run_until_stopped<'p>(&'p self, evaluator: &mut Evaluator<'p>) -> Worked<'p, ()> {
        let layers: Vec<_> =
            self.layers.iter().map(|&(_, place)| evaluator.global(place)).collect::<Worked<'p, _>>()?;
        for layer in layers {
            if self.has_givens
                && let Value::Layer(layer) = layer
            {
                layer.values.give_clues();
            }
        }
        self.rules.iter().try_for_each(|rule| evaluator.state(rule))?;
        if evaluator.scope.puzzle.is_drawn {
            evaluator.is_drawing = true;
            self.drawings.iter().try_for_each(|drawing| evaluator.value(drawing).map(drop))?;
        }
        Ok(())
    }

    /// The error for a stop, placed in its formula. A puzzle that has failed reports that by itself.
    fn report(&self, stop: Stop<'_>) -> Result<(), Error> {
        let error = match stop.cause() {
            Cause::Error(error) => error.clone(),
            &Cause::Undefined(message) => Error::input(message),
            Cause::NoNumber(_) | Cause::Failed => return Ok(()),
        };
        Err(match stop.span() {
            Some(span) => Slip { error, span }.located(&self.formulas),
            None => error,
        })
    }
}

/// A test on two numbers, `a` and `b`.
pub(crate) struct PairTest {
    program: Program,
    test: Node,
}

impl PairTest {
    pub fn new(key: &str, text: &str) -> Result<Self, Error> {
        Compiler::pair_test(key, text).map(|(program, test)| Self { program, test })
    }

    /// For each value of `a`, those of `b` that pass, and then the steps that this took. A pair does not pass if any
    /// part of the test divides by 0 or is too large.
    pub fn partners(&self, values: Values, puzzle: &Puzzle) -> Result<(Vec<Values>, usize), Error> {
        let mut evaluator = Evaluator::new(&self.program, puzzle);
        evaluator.is_eager = true;
        let mut partners = vec![Values::NONE; Values::LIMIT as usize];
        for a in values {
            evaluator.set_global(0, i64::from(a).into());
            for b in values {
                evaluator.set_global(1, i64::from(b).into());
                match evaluator.condition(&self.test) {
                    Ok(passes) if passes.known() == Some(true) => partners[a as usize] |= Values::only(b),
                    Err(stop) if !matches!(stop.cause(), Cause::Undefined(_)) => {
                        self.program.report(evaluator.as_error(stop))?;
                        puzzle.result()?;
                    }
                    _ => {}
                }
            }
        }
        Ok((partners, evaluator.scope.steps()))
    }
}
