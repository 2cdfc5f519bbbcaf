//! The unit of propagation: a form that the engine enforces itself, or a constraint's own `narrow`.

use std::sync::Arc;

use smallvec::SmallVec;

use super::fixpoint::Meter;
use crate::engine::cells::{Cell, Reason, Supposing, Values, View};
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

    /// The number of the posted constraint that it is part of, unless the engine derived it from several.
    pub(crate) fn post(&self) -> Option<usize> {
        if let Origin::Posted(post) = self.origin { Some(post) } else { None }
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

    /// Why a run from this view left a cell no values but some that are `kept`, or why it failed, if it can say.
    pub(crate) fn reason(&self, view: &View<'_>, kept: Option<(Cell, Values)>) -> Option<Reason> {
        let Some((cell, kept)) = kept else {
            return match &self.rule {
                Rule::Form(form) => form.reason(Supposing::new(view, None)),
                Rule::Custom { .. } => self.constraint()?.reason(view, None),
            };
        };
        let before = view.candidates(cell);
        let lost_earlier = view.at_root(cell) - before - kept;
        let mut reason = match &self.rule {
            Rule::Form(form) => {
                let ruling_out = |values| form.reason(Supposing::any_of(view, Some((cell, values))));
                // A new bound often follows without the old one.
                if !lost_earlier.is_empty()
                    && let Some(reason) = ruling_out(view.at_root(cell) - kept)
                {
                    return Some(reason);
                }
                ruling_out(before - kept)?
            }
            Rule::Custom { .. } => {
                let constraint = self.constraint()?;
                let mut reasons = (before - kept).iter().map(|value| constraint.reason(view, Some((cell, value))));
                let mut reason = reasons.next()??;
                for more in reasons {
                    reason.0.append(&mut more?.0);
                }
                reason
            }
        };
        if !lost_earlier.is_empty() {
            reason.within(cell, Values::ALL - lost_earlier);
        }
        Some(reason)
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
