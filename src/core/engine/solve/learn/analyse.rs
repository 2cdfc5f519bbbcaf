//! Learning a clause from a conflict: the first unique implication point (first UIP), with recursive minimisation.

use super::clauses::{ClauseId, Clauses};
use super::learner::{Antecedent, Learner, Run, VariableMark};
use super::literal::Lit;

impl Learner {
    /// How far back to follow antecedents when asking whether a literal is redundant. It also bounds the recursion.
    const REDUNDANCY_DEPTH: u32 = 32;

    /// Learns a clause from a run that failed, or else from `conflict`, and jumps back to where it forces something.
    pub(super) fn learn_from_conflict(&mut self, run: Option<Run>) {
        self.stats.conflicts += 1;
        let mut causes = std::mem::take(&mut self.conflict);
        if let Some(run) = run {
            causes.clear();
            if !self.levels.is_empty() {
                self.explain(run, None, &mut causes);
            }
        }
        // A constraint may notice a conflict only some decisions after it arose.
        let level = causes.iter().map(|&literal| self.level(literal)).max().unwrap_or(0);
        if level as usize <= self.assumed_levels() {
            self.is_exhausted = level == 0;
            self.is_refuted = true;
            self.conflict = causes;
            return;
        }
        self.backtrack(level as usize);
        let mut clause = self.resolve(&mut causes, level);
        self.conflict = causes;
        let forced = clause.swap_remove(0);
        self.clause_levels = clause.iter().fold(0, |levels, &literal| levels | 1 << (self.level(literal) % 64));
        clause.retain(|&literal| !self.is_redundant(literal, Self::REDUNDANCY_DEPTH));
        self.clear_marks();
        self.order.decay();

        // The first two literals are watched: the one that is forced, and the one that backtracking frees first.
        if let Some(latest) = (0..clause.len()).max_by_key(|&index| self.level(clause[index])) {
            clause.swap(0, latest);
        }
        clause.insert(0, forced);
        let lbd = self.lbd(&clause);
        self.restarts.note_conflict(lbd);
        self.backtrack(clause.get(1).map_or(0, |&latest| self.level(latest) as usize));
        let antecedent = if clause.len() == 1 {
            Antecedent::Decision
        } else {
            match self.clauses.add(&clause, lbd) {
                ClauseId::BINARY => Antecedent::Literal(!clause[1]),
                id => Antecedent::Clause(id),
            }
        };
        self.assign(forced, antecedent);
        self.learned = clause;
    }

    /// Replaces literals of this level by their antecedents until one is left, which comes first in the result.
    fn resolve(&mut self, causes: &mut Vec<Lit>, level: u32) -> Vec<Lit> {
        let mut clause = std::mem::take(&mut self.learned);
        clause.clear();
        clause.push(Lit::default());
        let mut pending = 0;
        let mut time = self.trail.len();
        loop {
            self.store.meter.work += 16 + 6 * causes.len() as u64;
            for cause in causes.drain(..) {
                if self.marks[cause.variable()] == VariableMark::Unseen && self.level(cause) > 0 {
                    self.mark(cause.variable(), VariableMark::Seen);
                    self.order.bump(cause.variable());
                    if self.level(cause) == level { pending += 1 } else { clause.push(cause) }
                }
            }
            let latest = loop {
                time -= 1;
                if self.marks[self.trail[time].variable()] == VariableMark::Seen {
                    break self.trail[time];
                }
            };
            pending -= 1;
            if pending == 0 {
                clause[0] = !latest;
                return clause;
            }
            self.fetch_causes(latest, causes);
        }
    }

    /// Adds the false literals that force a true one. They may include the literal itself.
    pub(super) fn fetch_causes(&mut self, literal: Lit, causes: &mut Vec<Lit>) {
        match self.assignments[literal.variable()].antecedent {
            Antecedent::Decision => {}
            Antecedent::Literal(cause) => causes.push(!cause),
            Antecedent::Short(rest) => causes.extend(rest),
            Antecedent::Clause(clause) => {
                causes.extend(self.clauses.literals(clause));
                if self.clauses.lbd(clause) > Clauses::PERMANENT_LBD {
                    self.clauses.note_use(clause, self.lbd(causes));
                }
            }
            Antecedent::Run(run) => self.explain(run, Some(literal), causes),
        }
    }

    /// Whether the rest of the clause implies the literal. Propagators are not asked for their reasons here.
    fn is_redundant(&mut self, literal: Lit, depth: u32) -> bool {
        let antecedent = self.assignments[literal.variable()].antecedent;
        for index in 0.. {
            let cause = match antecedent {
                Antecedent::Decision | Antecedent::Run(_) => return false,
                Antecedent::Literal(cause) => (index == 0).then_some(cause),
                Antecedent::Short(rest) => rest.get(index).copied(),
                Antecedent::Clause(clause) => self.clauses.literals(clause).get(index).copied(),
            };
            let Some(cause) = cause else { break };
            self.store.meter.work += 3;
            let variable = cause.variable();
            if variable == literal.variable() || self.level(cause) == 0 {
                continue;
            }
            if self.marks[variable] == VariableMark::Unseen {
                // A literal of a level that the clause lacks leads back to that level's decision.
                let may_be_implied = depth > 0 && self.clause_levels >> (self.level(cause) % 64) & 1 == 1;
                let implied = may_be_implied && self.is_redundant(cause, depth - 1);
                self.mark(variable, if implied { VariableMark::Seen } else { VariableMark::Needed });
            }
            if self.marks[variable] == VariableMark::Needed {
                return false;
            }
        }
        true
    }

    /// The number of levels among the literals. Levels that are 256 apart count as one.
    fn lbd(&self, literals: &[Lit]) -> u32 {
        let mut levels = [0u64; 4];
        for level in literals.iter().map(|&literal| self.level(literal) as usize).filter(|&level| level > 0) {
            levels[level / 64 % 4] |= 1 << (level % 64);
        }
        levels.iter().map(|word| word.count_ones()).sum()
    }

    pub(super) fn mark(&mut self, variable: usize, mark: VariableMark) {
        self.marks[variable] = mark;
        self.marked.push(variable);
    }

    pub(super) fn clear_marks(&mut self) {
        for variable in self.marked.drain(..) {
            self.marks[variable] = VariableMark::Unseen;
        }
    }
}
