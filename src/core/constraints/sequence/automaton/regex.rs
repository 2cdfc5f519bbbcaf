//! Regular expressions as position (Glushkov) automata: one state for each symbol that the expression spells out, and
//! no empty moves.

use std::fmt::Display;

use regex_syntax::ast;
use regex_syntax::hir::translate::Translator;
use regex_syntax::hir::{Class, Hir, HirKind, Repetition};

use super::State;
use super::class_cost::ClassCost;
use crate::Error;
use crate::engine::Values;

/// Bounds the states, the moves and the time taken.
const MOST_STEPS: usize = 1 << 16;
/// Bounds what is parsed.
const LONGEST_PATTERN: usize = 1 << 18;
/// Bounds the recursion.
const DEEPEST_NESTING: u32 = 50;

pub(super) fn compile(pattern: &str, symbols: Vec<(char, u32)>) -> Result<Vec<State>, Error> {
    // The parser's own switch for ignoring spaces would make `#`, a common symbol, start a comment.
    let pattern: String = pattern.split_whitespace().collect();
    if pattern.len() > LONGEST_PATTERN {
        return Err(Error::limit(format!("a pattern has at most {LONGEST_PATTERN} bytes")));
    }
    let malformed = |cause: &dyn Display| Error::input(format!("the pattern is malformed: {cause}"));
    let syntax = ast::parse::ParserBuilder::new().nest_limit(DEEPEST_NESTING).build().parse(&pattern);
    let syntax = syntax.map_err(|error| malformed(error.kind()))?;
    ast::visit(&syntax, ClassCost::default())?;
    let parsed = Translator::new().translate(&pattern, &syntax).map_err(|error| malformed(error.kind()))?;
    let mut builder = StateBuilder { symbols, states: vec![State::default()], steps: 0 };
    for end in builder.append(&parsed, vec![0])? {
        builder.states[end].accepts = true;
    }
    Ok(builder.states)
}

struct StateBuilder {
    symbols: Vec<(char, u32)>,
    states: Vec<State>,
    steps: usize,
}

impl StateBuilder {
    /// Continues from each of the states `ends` with the expression, and gives the states in which that can end.
    fn append(&mut self, expression: &Hir, ends: Vec<usize>) -> Result<Vec<usize>, Error> {
        self.spend(ends.len())?;
        match expression.kind() {
            HirKind::Empty => Ok(ends),
            HirKind::Literal(text) => String::from_utf8_lossy(&text.0).chars().try_fold(ends, |ends, character| {
                let unknown = || Error::input(format!("the pattern has {character:?}, which is not a symbol"));
                self.read(self.values(|symbol| symbol == character).ok_or_else(unknown)?, &ends)
            }),
            HirKind::Class(class) => {
                let unknown = || Error::input("a class in the pattern matches no symbol");
                self.read(self.values(|symbol| contains(class, symbol)).ok_or_else(unknown)?, &ends)
            }
            HirKind::Look(_) => Err(Error::input("a pattern always matches the whole line, so it takes no anchors")),
            HirKind::Capture(group) => self.append(&group.sub, ends),
            HirKind::Concat(parts) => parts.iter().try_fold(ends, |ends, part| self.append(part, ends)),
            HirKind::Alternation(branches) => {
                branches.iter().try_fold(Vec::new(), |all, branch| Ok(union(all, &self.append(branch, ends.clone())?)))
            }
            HirKind::Repetition(repetition) => self.repeat(repetition, ends),
        }
    }

    fn repeat(&mut self, repetition: &Repetition, ends: Vec<usize>) -> Result<Vec<usize>, Error> {
        let Repetition { min, max, sub: body, .. } = repetition;
        let mut ends = (0..*min).try_fold(ends, |ends, _| self.append(body, ends))?;
        if let Some(max) = *max {
            let mut latest = ends.clone();
            for _ in *min..max {
                latest = self.append(body, latest)?;
                ends = union(ends, &latest);
            }
            return Ok(ends);
        }
        // A stand-in collects the moves that enter the body. They are then open both before the body and after it.
        let stand_in = self.states.len();
        self.states.push(State::default());
        ends = union(ends, &self.append(body, vec![stand_in])?);
        ends.retain(|&end| end != stand_in);
        let entries = std::mem::take(&mut self.states[stand_in].moves);
        self.spend(entries.len().saturating_mul(ends.len()))?;
        for &end in &ends {
            self.states[end].moves.extend(&entries);
        }
        Ok(ends)
    }

    fn read(&mut self, values: Values, ends: &[usize]) -> Result<Vec<usize>, Error> {
        self.spend(ends.len())?;
        let target = self.states.len();
        self.states.push(State::default());
        for &end in ends {
            self.states[end].moves.push((values, target));
        }
        Ok(vec![target])
    }

    fn values(&self, matches: impl Fn(char) -> bool) -> Option<Values> {
        let values: Values = self.symbols.iter().filter(|symbol| matches(symbol.0)).map(|symbol| symbol.1).collect();
        (!values.is_empty()).then_some(values)
    }

    fn spend(&mut self, steps: usize) -> Result<(), Error> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > MOST_STEPS { Err(Error::limit("the pattern is too large")) } else { Ok(()) }
    }
}

fn contains(class: &Class, symbol: char) -> bool {
    match class {
        Class::Unicode(class) => class.iter().any(|range| (range.start()..=range.end()).contains(&symbol)),
        Class::Bytes(class) => class.iter().any(|range| (range.start().into()..=range.end().into()).contains(&symbol)),
    }
}

fn union(mut states: Vec<usize>, more: &[usize]) -> Vec<usize> {
    states.extend(more);
    states.sort();
    states.dedup();
    states
}
