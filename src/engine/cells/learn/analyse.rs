//! Learning a clause from a conflict: the first unique implication point, with redundant literals left out.

use super::encoding::Lit;
use super::{Learner, Reason};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Unseen,
    /// In the clause being learned, or implied by what is.
    Seen,
    /// Known not to be implied by the clause.
    Needed,
}

/// Scratch space that is kept between conflicts.
pub(super) struct Analysis {
    pub(super) marks: Vec<Mark>,
    marked: Vec<usize>,
}

impl Analysis {
    pub(super) fn new(variables: usize) -> Self {
        Self { marks: vec![Mark::Unseen; variables], marked: Vec::new() }
    }

    fn mark(&mut self, variable: usize, mark: Mark) {
        self.marks[variable] = mark;
        self.marked.push(variable);
    }
}

impl Learner {
    /// How far back to follow reasons when asking whether a literal is redundant. It also bounds the recursion.
    const REDUNDANCY_DEPTH: u32 = 32;

    /// Learns a clause from false literals, and jumps back to where it forces something.
    pub(super) fn learn_from(&mut self, conflict: Vec<Lit>) {
        // A constraint may notice a conflict only some decisions after it arose.
        let level = conflict.iter().map(|&literal| self.level(literal)).max().unwrap_or(0);
        if level == 0 {
            self.exhausted = true;
            return;
        }
        self.backtrack(level as usize);
        let mut clause = self.resolve(conflict, level);
        let forced = clause.swap_remove(0);
        clause.retain(|&literal| !self.is_redundant(literal, Self::REDUNDANCY_DEPTH));
        self.analysis.marked.drain(..).for_each(|variable| self.analysis.marks[variable] = Mark::Unseen);
        self.order.decay();

        clause.sort_unstable_by_key(|&literal| (std::cmp::Reverse(self.level(literal)), literal));
        let glue = 1 + clause.chunk_by(|&a, &b| self.level(a) == self.level(b)).count() as u32;
        self.backtrack(clause.first().map_or(0, |&latest| self.level(latest) as usize));
        clause.insert(0, forced);
        let reason =
            if clause.len() == 1 { Reason::Decision } else { Reason::Clause(self.clauses.add(&clause, Some(glue))) };
        self.assign(forced, reason);
    }

    /// Replaces literals of this level by their reasons until one is left, which comes first in the result.
    fn resolve(&mut self, mut causes: Vec<Lit>, level: u32) -> Vec<Lit> {
        let (mut clause, mut pending, mut time) = (vec![Lit::default()], 0, self.trail.len());
        loop {
            self.work += 16 + 6 * causes.len() as u64;
            for &cause in &causes {
                if self.analysis.marks[cause.variable()] == Mark::Unseen && self.level(cause) > 0 {
                    self.analysis.mark(cause.variable(), Mark::Seen);
                    self.order.bump(cause.variable());
                    if self.level(cause) == level { pending += 1 } else { clause.push(cause) }
                }
            }
            let latest = loop {
                time -= 1;
                if self.analysis.marks[self.trail[time].variable()] == Mark::Seen {
                    break self.trail[time];
                }
            };
            pending -= 1;
            if pending == 0 {
                clause[0] = !latest;
                return clause;
            }
            self.fetch_causes(latest, &mut causes);
        }
    }

    /// Fills `causes` with the false literals that force a true one. They may include the literal itself.
    fn fetch_causes(&mut self, literal: Lit, causes: &mut Vec<Lit>) {
        causes.clear();
        match self.assignments[literal.variable()].reason {
            Reason::Decision => {}
            Reason::Rival(rival) => causes.push(!rival),
            Reason::Clause(clause) => {
                self.clauses.note_use(clause);
                causes.extend(self.clauses.literals(clause));
            }
            Reason::Explained(index) => causes.extend(&self.explanations[index as usize]),
            Reason::Narrowed { propagator, time } => {
                let explanation = self.explain(propagator as usize, time, Some(literal));
                causes.extend(&explanation);
                self.assignments[literal.variable()].reason = Reason::Explained(self.explanations.len() as u32);
                self.explanations.push(explanation);
            }
        }
    }

    /// Whether the rest of the clause implies the literal. Constraints are not asked for new explanations here.
    fn is_redundant(&mut self, literal: Lit, depth: u32) -> bool {
        let reason = self.assignments[literal.variable()].reason;
        for index in 0.. {
            let cause = match reason {
                Reason::Decision | Reason::Narrowed { .. } => return false,
                Reason::Rival(rival) => (index == 0).then_some(rival),
                Reason::Clause(clause) => self.clauses.literals(clause).get(index).copied(),
                Reason::Explained(filed) => self.explanations[filed as usize].get(index).copied(),
            };
            let Some(cause) = cause else { break };
            self.work += 3;
            let variable = cause.variable();
            if variable == literal.variable() || self.level(cause) == 0 {
                continue;
            }
            if self.analysis.marks[variable] == Mark::Unseen {
                let implied = depth > 0 && self.is_redundant(cause, depth - 1);
                self.analysis.mark(variable, if implied { Mark::Seen } else { Mark::Needed });
            }
            if self.analysis.marks[variable] == Mark::Needed {
                return false;
            }
        }
        true
    }

    #[inline]
    fn level(&self, literal: Lit) -> u32 {
        self.assignments[literal.variable()].level
    }
}
