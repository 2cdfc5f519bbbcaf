//! A puzzle as cells, givens and constraints.

use std::borrow::Cow;
use std::fmt;
use std::sync::{Arc, OnceLock};

use super::network::Network;
use super::plan::Plan;
use super::{Cell, Heuristic, Setup, Solutions, Values};
use crate::Error;
use crate::engine::{Conflict, Constraint, Limits};

/// A puzzle as the engine sees it: cells, the values that each may take, and the constraints between them.
///
/// Clones share their constraints and the work of preparing them, so to solve many puzzles with the same rules, build
/// one model and [`give`](Self::give) each clone its own values.
///
/// ```
/// use gridwright::constraints::AllDifferent;
/// use gridwright::engine::{Cell, Model};
///
/// let mut model = Model::new(3, 1..=3)?;
/// model.post(AllDifferent::new(model.cells())).label("the row");
/// model.give(Cell::new(0), 3);
/// model.give(Cell::new(1), 1);
/// let solution = model.solutions().next().unwrap();
/// assert_eq!(solution[Cell::new(2)], 2);
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone)]
pub struct Model {
    pub(super) rules: Arc<Rules>,
    pub(super) facts: Vec<Fact>,
    pub(super) heuristic: Option<Arc<dyn Heuristic>>,
    /// Seeds the order in which values are tried.
    pub(super) seed: Option<u64>,
    /// The clue whose constraints are being posted.
    open_clue: Option<usize>,
}

/// The part of a model that its clones share.
#[derive(Clone)]
pub(super) struct Rules {
    pub(super) domains: Vec<Values>,
    /// How many cells the model was made with. The rest were added, and a player does not see them.
    pub(super) visible: usize,
    pub(super) posts: Vec<Post>,
    pub(super) clue_labels: Vec<Cow<'static, str>>,
    network: OnceLock<Arc<Network>>,
}

#[derive(Clone)]
pub(super) struct Post {
    pub(super) constraint: Arc<dyn Constraint>,
    label: Option<Cow<'static, str>>,
    clue: Option<usize>,
    pub(super) implied: bool,
    /// Not in force until its clue is erased.
    pub(super) dormant: bool,
}

/// A given, or a limit on one cell's candidates.
#[derive(Clone, Copy)]
pub(super) struct Fact {
    pub(super) cell: Cell,
    pub(super) values: Values,
    pub(super) given: bool,
    pub(super) clue: Option<usize>,
}

/// Something that a setter could take out of the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Clue {
    Given(Cell),
    /// The rules posted in one call of [`Model::clue`].
    Rule(usize),
}

impl Model {
    /// The most cells in a model.
    const MOST_CELLS: usize = 1 << 22;

    /// A model of `cells` cells, each of which takes one of `values`.
    ///
    /// # Errors
    /// If there are over 4,194,304 cells, no values, or a value of [`Values::LIMIT`] or more.
    pub fn new(cells: usize, values: impl IntoIterator<Item = u32>) -> Result<Self, Error> {
        Self::admit(cells)?;
        let domains = vec![domain(values)?; cells];
        let rules = Rules { domains, visible: cells, posts: vec![], clue_labels: vec![], network: OnceLock::new() };
        Ok(Self { rules: Arc::new(rules), facts: Vec::new(), heuristic: None, seed: None, open_clue: None })
    }

    /// Adds a cell that the player does not see, such as an edge or a running total.
    ///
    /// Solutions that differ in any cell count separately, so the rules should fix an added cell once the others are
    /// known.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn add_cell(&mut self, values: impl IntoIterator<Item = u32>) -> Result<Cell, Error> {
        let (index, values) = (self.rules.domains.len(), domain(values)?);
        Self::admit(index + 1)?;
        self.rules_mut().domains.push(values);
        Ok(Cell::new(index))
    }

    fn admit(cells: usize) -> Result<(), Error> {
        if cells > Self::MOST_CELLS {
            return Err(Error::limit(format!("a model holds at most {} cells", Self::MOST_CELLS)));
        }
        Ok(())
    }

    /// Every cell, the added ones last.
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator + Clone + use<> {
        (0..self.rules.domains.len()).map(Cell::new)
    }

    /// The values that `cell` was made with, before any given or rule.
    pub fn domain(&self, cell: Cell) -> Values {
        self.rules.domains[cell.index()]
    }

    /// Adds a rule.
    pub fn post(&mut self, constraint: impl Constraint + 'static) -> Posted<'_> {
        let post = Post {
            constraint: Arc::new(constraint),
            label: None,
            clue: self.open_clue,
            implied: false,
            dormant: false,
        };
        Posted(self.rules_mut().posts.push_mut(post))
    }

    /// Makes one clue of all that `post` adds: a cage, a line, a number in the margin.
    ///
    /// A clue, like a given, is something that a setter could take out, so it is tried when looking for spare clues
    /// and for contradictions. Constraints with no label of their own go by the clue's.
    pub fn clue<T>(&mut self, label: impl Into<Cow<'static, str>>, post: impl FnOnce(&mut Self) -> T) -> T {
        let labels = &mut self.rules_mut().clue_labels;
        labels.push(label.into());
        let clue = labels.len() - 1;
        let outer = self.open_clue.replace(clue);
        let result = post(self);
        self.open_clue = outer;
        result
    }

    /// Writes a given into `cell`.
    pub fn give(&mut self, cell: Cell, value: u32) {
        self.facts.push(Fact { cell, values: Values::only(value), given: true, clue: None });
    }

    /// Limits `cell` to `values` as a rule of the puzzle: an odd cell, or a wall that is never shaded.
    pub fn restrict(&mut self, cell: Cell, values: Values) {
        self.facts.push(Fact { cell, values, given: false, clue: self.open_clue });
    }

    /// The givens, in the order in which they were written.
    pub fn givens(&self) -> impl Iterator<Item = (Cell, u32)> {
        self.facts.iter().filter(|fact| fact.given).filter_map(|fact| Some((fact.cell, fact.values.min()?)))
    }

    /// Replaces the choice of what to try next. Without one, the engine branches on the most constrained cell or
    /// item, and turns to other methods when that runs long.
    pub fn branch_with(&mut self, heuristic: impl Heuristic + 'static) {
        self.heuristic = Some(Arc::new(heuristic));
    }

    /// Tries values in an order drawn from `seed`, so that the first solution is a random one.
    pub fn shuffle(&mut self, seed: u64) {
        self.seed = Some(seed);
    }

    /// The solutions, found as they are asked for.
    pub fn solutions(&self) -> Solutions {
        self.solutions_within(&Limits::new())
    }

    /// The solutions, until one of the limits is reached.
    pub fn solutions_within(&self, limits: &Limits) -> Solutions {
        Solutions::new(self, &limits.started())
    }

    /// Whether the givens and restrictions leave each cell that a player sees just one value.
    pub(crate) fn is_filled(&self) -> bool {
        self.start().is_ok_and(|domains| !domains[..self.rules.visible].iter().any(|domain| domain.is_open()))
    }

    /// The givens, and then the clues made of rules.
    pub(crate) fn clues(&self) -> Vec<Clue> {
        let givens: indexmap::IndexSet<Clue> = self.givens().map(|(cell, _)| Clue::Given(cell)).collect();
        givens.into_iter().chain((0..self.rules.clue_labels.len()).map(Clue::Rule)).collect()
    }

    pub(crate) fn clue_label(&self, clue: usize) -> &str {
        &self.rules.clue_labels[clue]
    }

    /// The model with only the clues that pass the test. Implied constraints go when any rule does.
    pub(crate) fn retaining(&self, keep: impl Fn(Clue) -> bool) -> Self {
        let keeps_rule = |clue: Option<usize>| clue.is_none_or(|clue| keep(Clue::Rule(clue)));
        let mut model = self.clone();
        model.facts.retain(|fact| if fact.given { keep(Clue::Given(fact.cell)) } else { keeps_rule(fact.clue) });
        if !(0..self.rules.clue_labels.len()).all(|clue| keeps_rule(Some(clue))) {
            model.rules_mut().posts.retain(|post| !post.implied && keeps_rule(post.clue));
        }
        model
    }

    /// The model as it would be if the setter rubbed out one clue.
    pub(crate) fn erasing(&self, rule: usize) -> Self {
        let mut model = self.retaining(|clue| clue != Clue::Rule(rule));
        let woken = self.rules.posts.iter().filter(|post| post.dormant && post.clue == Some(rule));
        model.rules_mut().posts.extend(woken.map(|post| Post { dormant: false, ..post.clone() }));
        model
    }

    /// The name of a posted constraint.
    pub(super) fn label(&self, post: usize) -> String {
        let post = &self.rules.posts[post];
        let own_label = || {
            let mut setup = Setup::default();
            post.constraint.setup(&mut setup);
            setup.label
        };
        let clue_label = || post.clue.map(|clue| self.rules.clue_labels[clue].clone());
        post.label.clone().or_else(clue_label).or_else(own_label).map_or_else(|| "a rule".to_owned(), Cow::into_owned)
    }

    pub(super) fn network(&self) -> &Arc<Network> {
        self.rules.network.get_or_init(|| Arc::new(Network::compile(&self.rules)))
    }

    pub(super) fn plan(&self) -> &Plan {
        let network = self.network();
        network.plan.get_or_init(|| Plan::new(network, &self.rules.domains))
    }

    /// The candidates once the givens and restrictions are written in.
    pub(super) fn start(&self) -> Result<Vec<Values>, Conflict> {
        let mut domains = self.rules.domains.clone();
        for fact in &self.facts {
            let domain = &mut domains[fact.cell.index()];
            *domain &= fact.values;
            Conflict::unless(!domain.is_empty())?;
        }
        Ok(domains)
    }

    fn rules_mut(&mut self) -> &mut Rules {
        let rules = Arc::make_mut(&mut self.rules);
        rules.network.take();
        rules
    }
}

fn domain(values: impl IntoIterator<Item = u32>) -> Result<Values, Error> {
    let set = values.into_iter().try_fold(Values::NONE, |set, value| {
        let too_large = || Error::limit(format!("a cell's values must be below {}", Values::LIMIT));
        (value < Values::LIMIT).then(|| set | Values::only(value)).ok_or_else(too_large)
    })?;
    if set.is_empty() { Err(Error::input("a cell needs at least one value to choose from")) } else { Ok(set) }
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (cells, constraints) = (self.rules.domains.len(), self.rules.posts.len());
        f.debug_struct("Model").field("cells", &cells).field("constraints", &constraints).finish_non_exhaustive()
    }
}

/// A constraint that has just been posted, for saying more about it.
pub struct Posted<'a>(&'a mut Post);

impl Posted<'_> {
    /// Names it in hints and clash reports: "row 3", "the cage at r1c1". It should read well in "Look at
    /// {label}." and "{label}: broken at r1c1", which lists the cells by itself.
    pub fn label(self, label: impl Into<Cow<'static, str>>) -> Self {
        self.0.label = Some(label.into());
        self
    }

    /// Marks it as following from the other rules (not from the givens), and so there only to speed the search.
    /// It is never reported as broken, and is dropped when a [clue](Model::clue) is taken out.
    pub fn implied(self) -> Self {
        self.0.implied = true;
        self
    }

    /// Puts it in force only where its [clue](Model::clue) is tried as spare. It is for puzzles in which the absence of
    /// a clue says something too: "all dots are shown".
    pub fn once_erased(self) -> Self {
        self.0.dormant = true;
        self
    }
}

impl fmt::Debug for Posted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Posted").field("label", &self.0.label).finish_non_exhaustive()
    }
}
