//! The unit of propagation: a form that the engine enforces itself, or a constraint's own `narrow`.

use std::sync::Arc;

use smallvec::SmallVec;

use super::fixpoint::Meter;
use crate::engine::cells::{Cell, View};
use crate::engine::conflict::Conflict;
use crate::engine::constraint::Constraint;
use crate::engine::forms::Form;
use crate::engine::model::Rules;

pub(crate) struct Propagator {
    pub(super) rule: Rule,
    pub(super) origin: Origin,
    pub(crate) priority: Priority,
    /// Whether its own changes give it nothing more to do.
    pub(crate) idempotent: bool,
    /// The work that one run is taken to be.
    pub(super) cost: u32,
}

pub(super) enum Rule {
    Form(Form),
    /// A posted constraint, or the part of it that lies down this path.
    Custom {
        posted: Arc<dyn Constraint>,
        path: SmallVec<[usize; 2]>,
        /// Which of the network's memories is its own.
        memory: Option<u32>,
    },
}

#[derive(Clone, Copy)]
pub(super) enum Origin {
    /// The number of a posted constraint.
    Posted(usize),
    /// The engine derived it from several, and has this name for it.
    Derived(&'static str),
}

impl Origin {
    pub(super) fn label(self, rules: &Rules) -> String {
        match self {
            Self::Posted(post) => rules.label(post),
            Self::Derived(label) => label.to_owned(),
        }
    }
}

/// A propagator runs only when none that comes earlier here is waiting.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Priority {
    Cheap,
    Plain,
    Costly,
}

impl Propagator {
    #[inline]
    pub(crate) fn form(&self) -> Option<&Form> {
        match &self.rule {
            Rule::Form(form) => Some(form),
            Rule::Custom { .. } => None,
        }
    }

    #[inline]
    pub(crate) fn constraint(&self) -> Option<&dyn Constraint> {
        match &self.rule {
            Rule::Form(_) => None,
            Rule::Custom { posted, path, .. } => path.iter().try_fold(&**posted, |whole, &index| whole.part(index)),
        }
    }

    pub(crate) fn is_structure(&self) -> bool {
        self.form().is_some_and(Form::is_structure)
    }

    #[inline]
    pub(crate) fn distinct_cells(&self) -> Option<&[Cell]> {
        self.form()?.distinct_cells()
    }

    /// Enforces the whole rule, once.
    pub(crate) fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        match &self.rule {
            Rule::Form(form) => form.narrow(view),
            Rule::Custom { .. } => self.narrow_beyond_peers(view),
        }
    }

    /// Enforces what is left once each fixed value has been removed from its cell's peers.
    #[inline]
    pub(crate) fn narrow_beyond_peers(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        match &self.rule {
            Rule::Form(form) => form.narrow_beyond_peers(view),
            Rule::Custom { .. } => self.constraint().map_or(Ok(()), |constraint| constraint.narrow(view)),
        }
    }

    /// Counts one run. A costly one may take any time at all.
    #[inline]
    pub(crate) fn charge(&self, meter: &mut Meter) {
        meter.work += u64::from(self.cost);
        if self.priority == Priority::Costly {
            meter.look_soon();
        }
    }
}
