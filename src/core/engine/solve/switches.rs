//! Asking a model for solutions with some of its clues' rules taken out.
//!
//! The tree searches the model without them. The learner keeps one model throughout, in which each clue has a selector:
//! an added cell that turns its rules on, and whose value is an assumption.

use std::sync::Arc;

use super::inquiry::Inquiry;
use crate::Error;
use crate::engine::cells::{Cell, Literal, View};
use crate::engine::conflict::Conflict;
use crate::engine::constraint::{Constraint, from_fn};
use crate::engine::forms::Form;
use crate::engine::limits::Limits;
use crate::engine::model::{Clue, Fact, Model, Solution};
use crate::engine::setup::Setup;

/// What has become of a clue.
#[derive(Clone, Copy, PartialEq, Eq)]
#[doc(hidden)]
pub enum Switch {
    Off,
    On,
    /// Off, with the rules in force that its absence brings.
    Erased,
}

/// An [`Inquiry`] whose questions say which clues are in force.
#[doc(hidden)]
pub struct RuleInquiry {
    model: Model,
    pub inquiry: Inquiry,
}

impl RuleInquiry {
    pub fn new(model: &Model, limits: &Limits) -> Result<Self, Error> {
        let mut switched = model.retaining(|clue| matches!(clue, Clue::Given(_)));
        for _ in &model.rules.clue_labels {
            switched.add_cell(Switch::Off as u32..=Switch::Erased as u32)?;
        }
        for (post, clue) in model.rules.posts.iter().filter_map(|post| Some((post, post.clue?))) {
            let guard = selector(model, clue, if post.dormant { Switch::Erased } else { Switch::On });
            if !post.implied {
                switched.post(Guarded::new(guard, Arc::clone(&post.constraint)));
            }
        }
        for (&Fact { cell, values, .. }, clue) in model.facts.iter().filter_map(|fact| Some((fact, fact.clue?))) {
            let restriction = from_fn([cell], move |view| view.keep(cell, values));
            switched.post(Guarded::new(selector(model, clue, Switch::On), restriction.into()));
        }
        Ok(Self { model: model.clone(), inquiry: Inquiry::new(&switched, limits)? })
    }

    /// A solution with each clue switched as `switches` says.
    pub fn solution(&mut self, switches: &[Switch]) -> Result<Option<Solution>, Error> {
        let assumptions = switches.iter().enumerate().map(|(clue, &switch)| selector(&self.model, clue, switch));
        self.inquiry.ask(&self.switched(switches), assumptions.collect())
    }

    /// The model with each clue switched as `switches` says.
    pub fn switched(&self, switches: &[Switch]) -> Model {
        let mut model = self.model.retaining(|clue| !matches!(clue, Clue::Rule(rule) if switches[rule] != Switch::On));
        for post in &self.model.rules.posts {
            if post.dormant && post.clue.is_some_and(|clue| switches[clue] == Switch::Erased) {
                model.post(Arc::clone(&post.constraint));
            }
        }
        model
    }
}

fn selector(model: &Model, clue: usize, switch: Switch) -> Literal {
    Cell::new(model.cells().len() + clue).is(switch as u32)
}

/// A constraint that holds only where a statement does: half reification.
struct Guarded {
    guard: Literal,
    constraint: Arc<dyn Constraint>,
    setup: Setup,
}

impl Guarded {
    fn new(guard: Literal, constraint: Arc<dyn Constraint>) -> Self {
        let mut setup = Setup::default();
        constraint.setup(&mut setup);
        setup.structure.extend(setup.clauses.iter().map(|clause| Form::Clause(clause.into())));
        Self { guard, constraint, setup }
    }
}

impl Constraint for Guarded {
    fn setup(&self, setup: &mut Setup) {
        let mut cells = [&[self.guard.cell], &self.setup.watched[..]].concat();
        for form in &self.setup.structure {
            form.list_cells(&mut cells);
        }
        if self.setup.declared {
            setup.watch(cells);
        }
        setup.costly = self.setup.costly;
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        if view.truth(self.guard) != Some(true) {
            return Ok(());
        }
        self.setup.structure.iter().try_for_each(|form: &Form| form.narrow(view))?;
        if self.setup.is_narrowed() { self.constraint.narrow(view) } else { Ok(()) }
    }
}
