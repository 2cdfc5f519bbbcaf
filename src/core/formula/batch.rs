//! The clauses and constraints of one rule, while they wait to be posted under its label.

use std::sync::Arc;

use crate::engine::{Conflict, Constraint, Gloss, Glossed, Literal, Setup, View};

/// How many of some literals are true.
#[derive(Clone, Copy, Debug)]
pub(super) enum Structure {
    Clause,
    AtMostOne,
    ExactlyOne,
}

/// Many structures as one constraint, in two allocations.
#[derive(Clone, Debug, Default)]
struct Structures {
    literals: Vec<Literal>,
    /// Each with the end of its literals.
    ends: Vec<(Structure, u32)>,
}

impl Constraint for Structures {
    fn setup(&self, setup: &mut Setup) {
        let mut start = 0;
        for &(structure, end) in &self.ends {
            let literals = self.literals[start..end as usize].iter().copied();
            match structure {
                Structure::Clause => setup.at_least_one(literals),
                Structure::AtMostOne => setup.at_most_one(literals),
                Structure::ExactlyOne => setup.exactly_one(literals),
            }
            start = end as usize;
        }
    }

    /// What `setup` declares is the whole rule.
    fn narrow(&self, _: &mut View<'_>) -> Result<(), Conflict> {
        Ok(())
    }
}

#[derive(Default)]
pub(super) struct Batch {
    structures: Structures,
    constraints: Vec<Glossed>,
}

impl Batch {
    /// Returns how many literals it has.
    pub fn add_structure(&mut self, structure: Structure, literals: impl IntoIterator<Item = Literal>) -> usize {
        let start = self.structures.literals.len();
        self.structures.literals.extend(literals);
        let end = self.structures.literals.len();
        self.structures.ends.push((structure, end as u32));
        end - start
    }

    pub fn add_constraint(&mut self, constraint: Arc<dyn Constraint>) {
        self.constraints.push(Glossed { constraint, gloss: None });
    }

    /// Keeps the structures so far apart from later ones, and returns how many constraints there are then.
    pub fn close_part(&mut self) -> usize {
        if let Some(structures) = self.take_structures() {
            self.constraints.push(structures);
        }
        self.constraints.len()
    }

    /// Gives a gloss to each constraint from `start` on that has none.
    pub fn gloss(&mut self, start: usize, gloss: &Arc<Gloss>) {
        for waiting in &mut self.constraints[start..] {
            waiting.gloss.get_or_insert_with(|| Arc::clone(gloss));
        }
    }

    /// Empties it, the open structures first.
    pub fn drain(&mut self) -> impl Iterator<Item = Glossed> {
        self.take_structures().into_iter().chain(self.constraints.drain(..))
    }

    /// They are copied, so that the lists keep their room for the next rule.
    fn take_structures(&mut self) -> Option<Glossed> {
        if self.structures.ends.is_empty() {
            return None;
        }
        let constraint = Arc::new(self.structures.clone());
        self.structures.literals.clear();
        self.structures.ends.clear();
        Some(Glossed { constraint, gloss: None })
    }
}
