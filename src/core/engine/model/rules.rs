//! What has been posted to a model.

use std::any::Any;
use std::borrow::Cow;
use std::panic::Location;
use std::sync::{Arc, Mutex, PoisonError};

use crate::Error;
use crate::engine::cells::{Cell, Values};
use crate::engine::constraint::Constraint;
use crate::engine::inference::Gloss;
use crate::engine::setup::Setup;

/// The part of a model that its clones share.
#[derive(Clone)]
pub(crate) struct Rules {
    pub(crate) domains: Vec<Values>,
    /// How many cells the model was made with. The rest were added, and a player does not see them.
    pub(crate) visible: usize,
    pub(crate) posts: Vec<Post>,
    pub(crate) clue_labels: Vec<Cow<'static, str>>,
    pub(super) prepared: Prepared,
}

#[derive(Clone)]
pub(crate) struct Post {
    pub(crate) constraint: Arc<dyn Constraint>,
    pub(super) label: Option<Cow<'static, str>>,
    pub(crate) gloss: Option<Arc<Gloss>>,
    /// It only says what a hidden cell stands for.
    pub(crate) is_definition: bool,
    /// Hints turn to it as late as they do to an implied rule.
    pub(crate) is_subtle: bool,
    pub(crate) clue: Option<usize>,
    pub(crate) implied: bool,
    /// Not in force until its clue is erased.
    pub(crate) dormant: bool,
    pub(crate) caller: &'static Location<'static>,
}

/// A constraint that has yet to be posted.
pub(crate) struct Glossed {
    pub constraint: Arc<dyn Constraint>,
    pub gloss: Option<Arc<Gloss>>,
}

/// A given, or a limit on one cell's candidates.
#[derive(Clone, Copy)]
pub(crate) struct PostedFact {
    pub(crate) cell: Cell,
    pub(crate) values: Values,
    /// The value, if it is a given.
    pub(crate) given: Option<u32>,
    pub(crate) clue: Option<usize>,
    pub(crate) caller: &'static Location<'static>,
}

/// What has been worked out from the rules, one thing of each type. A clone is about to change, so it starts empty.
#[derive(Default)]
pub(super) struct Prepared(Mutex<Vec<Arc<dyn Any + Send + Sync>>>);

impl Prepared {
    pub(super) fn clear(&mut self) {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner).clear();
    }
}

impl Clone for Prepared {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Rules {
    /// Works something out from the rules once, for all the clones of a model.
    pub(crate) fn prepared<T: Any + Send + Sync>(
        &self,
        make: impl FnOnce() -> Result<T, Error>,
    ) -> Result<Arc<T>, Error> {
        let kept = || self.prepared.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = kept().iter().find_map(|thing| Arc::clone(thing).downcast().ok());
        if let Some(known) = known {
            return Ok(known);
        }
        // The lock is not held meanwhile, since `make` may ask for something else that is prepared.
        let made = Arc::new(make()?);
        kept().push(Arc::clone(&made) as _);
        Ok(made)
    }

    /// The name of a posted constraint.
    pub(crate) fn label(&self, post: usize) -> String {
        let post = &self.posts[post];
        let own_label = || {
            let mut setup = Setup::default();
            post.constraint.setup(&mut setup);
            setup.label
        };
        let clue_label = || post.clue.map(|clue| self.clue_labels[clue].clone());
        post.label.clone().or_else(clue_label).or_else(own_label).map_or_else(|| "a rule".to_owned(), Cow::into_owned)
    }

    /// Fails if the model lacks a cell that was passed to it at `caller`.
    #[inline]
    pub(crate) fn require(&self, cell: Cell, caller: &Location<'_>) -> Result<Values, Error> {
        self.domains.get(cell.index()).copied().ok_or_else(|| {
            let index = cell.index();
            let cells = self.domains.len();
            Error::input(format!("{caller}: cell {index} is not in this model, whose {cells} cells count from 0"))
        })
    }

    /// Fails if a fact is about no cell of the model, or gives a value that its cell was not made with.
    pub(super) fn admit(&self, fact: &PostedFact) -> Result<(), Error> {
        let domain = self.require(fact.cell, fact.caller)?;
        let caller = fact.caller;
        let index = fact.cell.index();
        match fact.given.filter(|&value| !domain.contains(value)) {
            Some(value) => Err(Error::input(format!("{caller}: cell {index} is given {value}, but takes {domain:?}"))),
            None => Ok(()),
        }
    }
}
