//! One connected group round a known node, whose size is known or is an unknown of its own.

use std::collections::VecDeque;

use smallvec::{SmallVec, smallvec};

use super::adjacency::{Flood, Graph};
use crate::constraints::places::settle;
use crate::engine::{Cell, Conflict, Constraint, Inference, Literal, Reason, Setup, Supposing, Values, View};

/// Just so many of some statements are true, the first among them, and those are joined up: an island round its number.
///
/// **Pruning:** a node is left out if the way to it needs more nodes than are left, a part with one way out takes it,
/// and the count is kept. A run costs as much as the nodes, so list only those that are near enough.
///
/// ```
/// use gridwright::constraints::Cluster;
/// use gridwright::engine::Model;
/// use gridwright::grid::{Grid, Step};
///
/// let grid = Grid::new(3, 3)?;
/// let mut model = grid.model(0..=1)?;
/// let links = grid.pairs(&Step::SIDES).map(|(a, b)| [a.index(), b.index()]);
/// model.post(Cluster::new(grid.cells().map(|cell| cell.is(1)), links, 3));
/// // The trominoes that lie in a corner.
/// assert_eq!(model.solutions().count(), 5);
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Cluster {
    nodes: Vec<Literal>,
    graph: Graph,
    /// Its size, unless some of the statements are true that it is larger by at least 1, by at least 2, and so on.
    size: usize,
    larger: Vec<Literal>,
    /// For each node its neighbours, as a set of values, if there are few enough nodes for that.
    around: Vec<Values>,
}

#[derive(Clone, Copy)]
struct Sizes {
    least: usize,
    most: usize,
}

/// Some nodes whose truths leave no group, with the statements on its size that they need.
type Obstacle = (Vec<usize>, SmallVec<[Literal; 2]>);
type Truths = SmallVec<[Option<bool>; 64]>;
type Costs = SmallVec<[u32; 64]>;

const FAR: u32 = u32::MAX;

impl Cluster {
    /// A link names two statements by their places in the list.
    pub fn new(
        nodes: impl IntoIterator<Item = Literal>,
        links: impl IntoIterator<Item = [usize; 2]>,
        size: usize,
    ) -> Self {
        let nodes: Vec<Literal> = nodes.into_iter().collect();
        let graph = Graph::within(nodes.len(), links);
        let neighbours = |node| graph.exits(node).iter().map(|exit| exit.to).collect();
        let fits_a_set = nodes.len() <= Values::LIMIT as usize;
        let around = if fits_a_set { (0..nodes.len()).map(neighbours).collect() } else { Vec::new() };
        Self { graph, nodes, size, larger: Vec::new(), around }
    }

    /// Lets the group be larger. The statements say that it is so by at least 1, by at least 2, and so on to the most.
    #[must_use]
    #[doc(hidden)]
    pub fn or_larger(self, larger: impl IntoIterator<Item = Literal>) -> Self {
        Self { larger: larger.into_iter().collect(), ..self }
    }

    /// The least and the greatest size that the statements leave.
    #[inline]
    fn sizes(&self, supposing: Supposing<'_, '_>) -> Sizes {
        let is = |truth: bool| move |&step: &Literal| supposing.truth(step) == Some(truth);
        let least = self.size + self.larger.iter().rposition(is(true)).map_or(0, |step| step + 1);
        Sizes { least, most: self.size + self.larger.iter().position(is(false)).unwrap_or(self.larger.len()) }
    }

    /// The statement that the group is at least so large, unless that is always or never so.
    fn at_least(&self, size: usize) -> Option<Literal> {
        self.larger.get(size.checked_sub(self.size + 1)?).copied()
    }

    /// Keeps the size between the members and the nodes that are within reach.
    fn bound(&self, view: &mut View<'_>, members: usize, within: usize) {
        for statement in self.at_least(members).into_iter().chain(self.at_least(within + 1).map(|it| !it)) {
            settle(view, statement);
        }
    }

    /// What is known of each node. The first is a member in any case.
    fn truths(&self, supposing: Supposing<'_, '_>) -> Truths {
        self.nodes
            .iter()
            .enumerate()
            .map(|(at, &node)| if at == 0 { Some(true) } else { supposing.truth(node) })
            .collect()
    }

    /// For each node, the fewest that must be added to join it to the first, if that is within the budget (0-1 BFS).
    fn costs(&self, truths: &[Option<bool>], is_free: impl Fn(usize) -> bool, budget: usize) -> Costs {
        let mut costs: Costs = smallvec![FAR; truths.len()];
        let mut pending = VecDeque::from([0]);
        costs[0] = 0;
        while let Some(node) = pending.pop_front() {
            for next in self.graph.exits(node).iter().map(|exit| exit.to as usize) {
                if costs[next] == FAR && truths[next] != Some(false) {
                    if is_free(next) {
                        costs[next] = costs[node];
                        pending.push_front(next);
                    } else if (costs[node] as usize) < budget {
                        costs[next] = costs[node] + 1;
                        pending.push_back(next);
                    }
                }
            }
        }
        costs
    }

    /// Calls `visit` with each group of members that are joined up.
    fn parts(&self, truths: &[Option<bool>], mut visit: impl FnMut(&Flood)) {
        let mut part = Flood::new(&self.graph);
        let mut seen: SmallVec<[bool; 64]> = smallvec![false; truths.len()];
        for start in (0..truths.len()).filter(|&node| truths[node] == Some(true)) {
            if !seen[start] {
                part.run(&self.graph, [start as u32], usize::MAX, |exit| truths[exit.to as usize] == Some(true));
                for &node in &part.nodes {
                    seen[node as usize] = true;
                }
                visit(&part);
            }
        }
    }

    /// The smallest part that is shut in, as the nodes round it and one of its own.
    fn shut_in(&self, truths: &[Option<bool>], sizes: Sizes) -> Option<Obstacle> {
        let mut best: Option<Obstacle> = None;
        self.parts(truths, |part| {
            let rim = part.rim(&self.graph).map(|exit| exit.to as usize);
            let is_stray = part.nodes[0] != 0;
            let is_short = is_stray || part.nodes.len() < sizes.least;
            if is_short && rim.clone().all(|node| truths[node] == Some(false)) {
                let nodes: Vec<usize> = rim.chain([part.nodes[0] as usize]).collect();
                if best.as_ref().is_none_or(|best| nodes.len() < best.0.len()) {
                    let least = if is_stray { None } else { self.at_least(sizes.least) };
                    best = Some((nodes, least.into_iter().collect()));
                }
            }
        });
        best
    }

    /// Why a member is out of reach, or too little is within it, when only the `counted` members are known of.
    fn cramped(&self, truths: &[Option<bool>], counted: &[usize], sizes: Sizes) -> Option<Obstacle> {
        let budget = sizes.most - counted.len();
        let costs = self.costs(truths, |node| counted.binary_search(&node).is_ok(), budget);
        let is_tight = costs.iter().filter(|&&cost| cost != FAR).count() < sizes.least;
        // If there is room enough, the fault can only be a member that is out of reach.
        let stray = if is_tight { None } else { Some(members(truths).find(|&node| costs[node] == FAR)?) };
        let inside = (0..truths.len()).filter(|&node| (costs[node] as usize) < budget);
        let around = inside.flat_map(|node| self.graph.exits(node)).map(|exit| exit.to as usize);
        let walls = around.filter(|&node| truths[node] == Some(false));
        let is_spent = costs.iter().any(|&cost| cost as usize == budget);
        let least = if is_tight { self.at_least(sizes.least) } else { None };
        let most = if is_spent { self.at_least(sizes.most + 1).map(|it| !it) } else { None };
        Some((walls.chain(counted.iter().copied()).chain(stray).collect(), least.into_iter().chain(most).collect()))
    }
}

/// The same pruning on sets of nodes, which is several times as fast.
impl Cluster {
    fn next_to(&self, nodes: Values) -> Values {
        nodes.iter().fold(Values::NONE, |all, node| all | self.around[node as usize])
    }

    /// Some nodes with the members that they lead to, and all that is next to those.
    fn spread(&self, start: Values, members: Values) -> (Values, Values) {
        let mut joined = start;
        let mut fresh = start;
        let mut rim = Values::NONE;
        while !fresh.is_empty() {
            rim |= self.next_to(fresh);
            fresh = (rim & members) - joined;
            joined |= fresh;
        }
        (joined, rim)
    }

    fn narrow_sets(&self, view: &mut View<'_>, sizes: Sizes) -> Result<(), Conflict> {
        let mut members = Values::NONE;
        let mut open = Values::NONE;
        for &node in self.nodes[1..].iter().rev() {
            let truth = view.truth(node);
            members = Values((members.0 | u128::from(truth == Some(true))) << 1);
            open = Values((open.0 | u128::from(truth.is_none())) << 1);
        }
        members |= Values::only(0);
        let budget = sizes.most.checked_sub(members.len()).ok_or(Conflict::new())?;
        let (mut within, mut rim) = self.spread(Values::only(0), members);
        for _ in 0..budget.min(open.len()) {
            let (joined, further) = self.spread((rim & open) - within, members - within);
            within |= joined;
            rim = further;
        }
        Conflict::unless(within.len() >= sizes.least && (members - within).is_empty())?;
        self.bound(view, members.len(), within.len());
        for node in open - within {
            settle(view, !self.nodes[node as usize]);
        }
        let mut needed = if within.len() == sizes.least { open & within } else { Values::NONE };
        let mut unseen = members;
        while budget > 0
            && let Some(start) = unseen.min()
        {
            let (part, rim) = self.spread(Values::only(start), members);
            if part != members || part.len() < sizes.least {
                needed |= (rim & open).single().map_or(Values::NONE, Values::only);
            }
            unseen -= part;
        }
        for node in needed {
            settle(view, self.nodes[node as usize]);
        }
        Ok(())
    }
}

fn members(truths: &[Option<bool>]) -> impl Iterator<Item = usize> {
    (0..truths.len()).filter(|&node| truths[node] == Some(true))
}

impl Constraint for Cluster {
    fn setup(&self, setup: &mut Setup) {
        setup.label("the size of a group");
        setup.at_least_one(self.nodes.first().copied());
        for &[step, next] in self.larger.array_windows() {
            setup.at_least_one([step, !next]);
        }
        setup.watch(self.nodes.iter().chain(&self.larger).map(|statement| statement.cell()));
        if self.around.is_empty() {
            setup.costly();
        }
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        let sizes = self.sizes(Supposing::new(view, None));
        Conflict::unless(sizes.least <= sizes.most)?;
        if !self.around.is_empty() {
            return self.narrow_sets(view, sizes);
        }
        let truths = self.truths(Supposing::new(view, None));
        let sure = members(&truths).count();
        Conflict::unless((1..=sizes.most).contains(&sure))?;
        let costs = self.costs(&truths, |node| truths[node] == Some(true), sizes.most - sure);
        let within = costs.iter().filter(|&&cost| cost != FAR).count();
        Conflict::unless(within >= sizes.least && members(&truths).all(|node| costs[node] != FAR))?;
        self.bound(view, sure, within);
        for node in (0..truths.len()).filter(|&node| truths[node].is_none()) {
            if costs[node] == FAR || within == sizes.least {
                settle(view, if costs[node] == FAR { !self.nodes[node] } else { self.nodes[node] });
            }
        }
        if sure < sizes.most && within > sizes.least {
            self.parts(&truths, |part| {
                let mut ways = part.rim(&self.graph).map(|exit| exit.to as usize).filter(|&to| truths[to].is_none());
                if (part.nodes.len() < sure || sure < sizes.least)
                    && let Some(way) = ways.next()
                    && ways.all(|other| other == way)
                {
                    settle(view, self.nodes[way]);
                }
            });
        }
        Ok(())
    }

    fn reason(&self, view: &View<'_>, removed: Option<(Cell, u32)>) -> Option<Reason> {
        let supposing = Supposing::new(view, removed);
        let truths = self.truths(supposing);
        let mut all: Vec<usize> = members(&truths).collect();
        let sizes = self.sizes(supposing);
        let too_many = self.at_least(sizes.most + 1).map(|it| !it);
        let (nodes, bounds) = if sizes.least > sizes.most {
            (Vec::new(), self.at_least(sizes.least).into_iter().chain(too_many).collect())
        } else if all.is_empty() || all.len() > sizes.most {
            all.sort_by_key(|&node| node != 0 && !supposing.is_supposed(self.nodes[node].cell()));
            all.truncate(sizes.most + 1);
            (all, too_many.into_iter().collect())
        } else {
            // A reason that names fewer members holds more often.
            let found = [self.shut_in(&truths, sizes), self.cramped(&truths, &[0], sizes)].into_iter().flatten();
            found.min_by_key(|(nodes, _)| nodes.len()).or_else(|| self.cramped(&truths, &all, sizes))?
        };
        let statement = |node: usize| if truths[node] == Some(true) { self.nodes[node] } else { !self.nodes[node] };
        Some(supposing.reason(nodes.into_iter().filter(|&node| node != 0).map(statement).chain(bounds)))
    }

    fn explain(&self, inference: &Inference<'_>) -> Option<String> {
        let size = if self.larger.is_empty() { format!("{} cells", self.size) } else { "its size".to_owned() };
        Some(inference.or_else(format_args!("the group could not be one piece of {size}")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::Check;
    use crate::grid::{Grid, Step};

    #[test]
    fn the_members_are_one_group_of_the_size_with_the_first_in_it() {
        let grid = Grid::new(3, 4).unwrap();
        for size in [0, 1, 2, 4, 5, 7, 12, 13] {
            let links = grid.pairs(&Step::SIDES).map(|(a, b)| [a.index(), b.index()]);
            let cluster = Cluster::new(grid.cells().map(|cell| cell.is(1)), links, size);
            Check::constraint(12, 0..=1, cluster).assert_matches(|v| {
                let groups = grid.joined(grid.pairs(&Step::SIDES).filter(|(a, b)| v[a.index()] + v[b.index()] == 2));
                v[0] == 1 && groups[0].len() == size && v.iter().sum::<u32>() as usize == size
            });
        }
    }

    #[test]
    fn the_statements_on_the_size_are_true_just_as_far_as_it_goes() {
        let grid = Grid::new(3, 3).unwrap();
        // Nodes that are never members take it past what fits in a set.
        for (least, idle) in [(1, 0), (3, 0), (1, 130), (3, 130)] {
            let links = grid.pairs(&Step::SIDES).map(|(a, b)| [a.index(), b.index()]);
            let nodes = grid.cells().map(|cell| cell.is(1)).chain(vec![Cell::new(0).is(2); idle]);
            let cluster = Cluster::new(nodes, links, least).or_larger((9..14).map(|cell| Cell::new(cell).is(1)));
            Check::constraint(14, 0..=1, cluster).cases(600).assert_matches(|v| {
                let groups = grid.joined(grid.pairs(&Step::SIDES).filter(|(a, b)| v[a.index()] + v[b.index()] == 2));
                let size = groups[0].len();
                v[0] == 1
                    && v[..9].iter().sum::<u32>() as usize == size
                    && (least..=least + 5).contains(&size)
                    && (0..5).all(|step| (v[9 + step] == 1) == (size > least + step))
            });
        }
    }
}
