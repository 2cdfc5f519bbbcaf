//! Arguments as data. A link says that some premises give one fact, and by what. Links refer to no state, so an
//! argument that was found while looking ahead can be told later.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::rc::Rc;

use indexmap::IndexSet;
use smallvec::SmallVec;

use crate::engine::{Cell, Fact, Manner};

/// What it takes to follow an argument, in a measure of its own. A short sentence comes to about 30.
pub(super) mod cost {
    /// A fact that has to be said.
    pub const FACT: u32 = 12;
    /// A mark that has to be looked at. A rule about much of the board pays for each several times over, since those
    /// have to be found first.
    pub const PREMISE: u32 = 1;
    pub const FAR_PREMISE: u32 = 3;
    /// Something that is worked out on the way, and not said.
    pub const THOUGHT: u32 = 2;
    /// A clue or a rule that has to be named.
    pub const RULE: u32 = 16;
    pub const SUPPOSITION: u32 = 32;
}

pub(super) struct Link {
    pub by: By,
    pub premises: SmallVec<[Fact; 2]>,
    /// `None` if the premises cannot all hold.
    pub found: Option<Fact>,
    /// The clue or rule that it goes by.
    pub unit: Option<usize>,
    pub voice: Voice,
    pub cost: u32,
    /// In tenths.
    pub rating: u32,
}

pub(super) enum By {
    Rule(usize, Manner),
    Supposition,
    /// The opposite was supposed, and failed.
    Trial(Trial),
    Insight(Rc<Insight>),
}

/// How much is made of a link when it is told.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Voice {
    /// A player does it without being told, so not even its rule is named.
    Tacit,
    /// Its rule is named where it is used. What it finds is about hidden cells.
    Silent,
    /// It finds something that nobody would write down. That is said where it is used, if there is little of it.
    Passing,
    Spoken,
}

pub(super) struct Trial {
    pub supposed: Fact,
    /// The last is a contradiction.
    pub links: Vec<Rc<Link>>,
}

/// A technique that has words of its own, and may find several things at once.
pub(super) struct Insight {
    pub technique: &'static str,
    pub pattern: Option<Cow<'static, str>>,
    pub reason: String,
    pub found: Vec<Fact>,
    /// The cells to look at, beside those of its premises.
    pub marked: Vec<Cell>,
    /// The units that its words name, and any others that it needs.
    pub named: Vec<usize>,
    pub tacit: Vec<usize>,
}

/// Some links in an order in which they can be made, and the facts that they start from.
#[derive(Default)]
pub(super) struct Chain {
    pub links: Vec<Rc<Link>>,
    pub premises: Vec<Fact>,
}

impl Link {
    pub fn rule(&self) -> Option<usize> {
        if let By::Rule(rule, _) = self.by { Some(rule) } else { None }
    }

    pub fn trial(&self) -> Option<&Trial> {
        if let By::Trial(trial) = &self.by { Some(trial) } else { None }
    }

    /// If it goes by one item's lying within another, the rules of those.
    pub fn inclusion(&self) -> Option<(usize, usize)> {
        if let By::Rule(rule, Manner::Inclusion(wider)) = self.by { Some((rule, wider)) } else { None }
    }

    pub fn is_spoken(&self) -> bool {
        self.voice == Voice::Spoken
    }

    pub fn manner(&self) -> Manner {
        if let By::Rule(_, manner) = self.by { manner } else { Manner::Other }
    }
}

impl Insight {
    /// A link for each thing that it finds.
    pub fn links(self, premises: &[Fact], rating: u32) -> Vec<Rc<Link>> {
        let insight = Rc::new(self);
        let link = |&found: &Fact| Link {
            by: By::Insight(Rc::clone(&insight)),
            premises: premises.into(),
            found: Some(found),
            unit: None,
            voice: Voice::Spoken,
            cost: cost::FACT + cost::RULE * insight.named.len().max(1) as u32,
            rating,
        };
        insight.found.iter().map(link).map(Rc::new).collect()
    }
}

impl Trial {
    /// The rules that its own links go by.
    pub fn rules(&self) -> IndexSet<usize> {
        self.links.iter().filter_map(|link| link.rule()).collect()
    }

    /// How many suppositions it makes, with its own.
    pub fn cases(&self) -> usize {
        1 + self.links.iter().filter_map(|link| link.trial()).map(Self::cases).sum::<usize>()
    }
}

impl Chain {
    pub fn cost(&self) -> u32 {
        let mut units = BTreeSet::new();
        // However many shapes one inclusion rules out, it takes one sentence.
        let mut inclusions = BTreeSet::new();
        for link in self.links.iter().filter(|link| link.voice > Voice::Tacit) {
            units.extend(link.unit);
            inclusions.extend(link.inclusion().map(|inclusion| inclusion.0));
        }
        let sentences = cost::RULE * (units.len() + 2 * inclusions.len()) as u32;
        sentences + self.links.iter().map(|link| link.cost).sum::<u32>()
    }
}

/// The rating of the hardest of some links.
pub(super) fn hardest(links: &[Rc<Link>]) -> u32 {
    links.iter().map(|link| link.rating).max().unwrap_or(0)
}
