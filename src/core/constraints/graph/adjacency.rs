//! The graphs behind connectivity, routes and regions, and a search to spread through them.

use crate::engine::Lists;

/// Nodes numbered from 0, and numbered links between them. Each node has its exits, in the order of the links.
#[derive(Clone, Debug)]
pub(super) struct Graph(Lists<Exit>);

/// A link, seen from one of its ends.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Exit {
    pub(super) link: u32,
    pub(super) to: u32,
}

impl Graph {
    pub(super) fn new(nodes: usize, links: &[[u32; 2]]) -> Self {
        Self(Lists::grouped_by(nodes, |exits| {
            for (&[a, b], link) in links.iter().zip(0..) {
                exits.entry(a as usize, Exit { link, to: b });
                exits.entry(b as usize, Exit { link, to: a });
            }
        }))
    }

    /// The graph of `nodes` nodes, without the links that name any other.
    pub(super) fn within(nodes: usize, links: impl IntoIterator<Item = [usize; 2]>) -> Self {
        let links = links.into_iter().filter(|ends| ends.iter().all(|&end| end < nodes));
        Self::new(nodes, &Vec::from_iter(links.map(|ends| ends.map(|end| end as u32))))
    }

    pub(super) fn nodes(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub(super) fn exits(&self, node: usize) -> &[Exit] {
        &self.0[node]
    }
}

/// A breadth-first search that can be run again and again, at a cost that depends only on what it reaches.
pub(super) struct Flood {
    /// For each node, its place in `nodes`, if it was reached.
    places: Vec<u32>,
    /// What was reached, in order.
    pub(super) nodes: Vec<u32>,
    /// For each of those, the way back. A start has a link that does not exist.
    backs: Vec<Exit>,
}

impl Flood {
    const NO_LINK: u32 = u32::MAX;

    pub(super) fn new(graph: &Graph) -> Self {
        Self { places: vec![0; graph.nodes()], nodes: Vec::with_capacity(32), backs: Vec::with_capacity(32) }
    }

    /// Spreads from `starts` through the open exits, and returns how many nodes it reached. It stops at `enough`.
    #[inline]
    pub(super) fn run(
        &mut self,
        graph: &Graph,
        starts: impl IntoIterator<Item = u32>,
        enough: usize,
        mut is_open: impl FnMut(Exit) -> bool,
    ) -> usize {
        self.nodes.clear();
        self.backs.clear();
        for start in starts {
            if !self.contains(start) {
                self.add(start, Exit { link: Self::NO_LINK, to: start });
            }
        }
        let mut next = 0;
        while let Some(&node) = self.nodes.get(next) {
            next += 1;
            for &exit in graph.exits(node as usize) {
                if self.nodes.len() >= enough {
                    return self.nodes.len();
                }
                if !self.contains(exit.to) && is_open(exit) {
                    self.add(exit.to, Exit { link: exit.link, to: node });
                }
            }
        }
        self.nodes.len()
    }

    #[inline]
    fn add(&mut self, node: u32, back: Exit) {
        self.places[node as usize] = self.nodes.len() as u32;
        self.nodes.push(node);
        self.backs.push(back);
    }

    #[inline]
    pub(super) fn contains(&self, node: u32) -> bool {
        self.nodes.get(self.places[node as usize] as usize) == Some(&node)
    }

    /// The links by which the nodes were reached: a spanning tree.
    pub(super) fn tree(&self) -> impl Iterator<Item = usize> {
        self.backs.iter().filter(|back| back.link != Self::NO_LINK).map(|back| back.link as usize)
    }

    /// The links of a shortest path from a node that was reached back to its start.
    pub(super) fn path(&self, node: u32) -> impl Iterator<Item = usize> {
        let back =
            |node: u32| Some(self.backs[self.places[node as usize] as usize]).filter(|exit| exit.link != Self::NO_LINK);
        std::iter::successors(back(node), move |exit| back(exit.to)).map(|exit| exit.link as usize)
    }

    /// The exits that lead out of what was reached.
    pub(super) fn rim<'a>(&'a self, graph: &'a Graph) -> impl Iterator<Item = Exit> + Clone + 'a {
        self.nodes.iter().flat_map(|&node| graph.exits(node as usize)).copied().filter(|exit| !self.contains(exit.to))
    }
}
