//! The graphs behind connectivity and routes, and the depth-first walk by which Tarjan finds articulation points.

/// Nodes numbered from 0, and numbered links between them.
#[derive(Clone, Debug)]
pub(super) struct Graph {
    /// Where each node's exits start, and where the last one's end.
    starts: Vec<u32>,
    exits: Vec<Exit>,
}

/// A link, seen from one of its ends.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Exit {
    pub(super) link: u32,
    pub(super) to: u32,
}

/// What a depth-first walk knows of a node.
#[derive(Clone, Copy, Default)]
pub(super) struct Visit {
    /// When it was reached, from 1, or 0 if it was not.
    pub(super) order: u32,
    /// The earliest node that its subtree has a link to, the way in apart.
    pub(super) lowest: u32,
    /// How many of its exits have been tried.
    tried: u32,
    /// The way back to its parent.
    pub(super) back: Exit,
}

impl Graph {
    pub(super) fn new(nodes: usize, links: &[[u32; 2]]) -> Self {
        let mut starts = vec![0; nodes + 1];
        links.as_flattened().iter().for_each(|&end| starts[end as usize] += 1);
        (0..nodes).for_each(|node| starts[node + 1] += starts[node]);
        let mut exits = vec![Exit::default(); links.len() * 2];
        for (link, &[a, b]) in links.iter().enumerate().rev() {
            for (from, to) in [(a, b), (b, a)] {
                starts[from as usize] -= 1;
                exits[starts[from as usize] as usize] = Exit { link: link as u32, to };
            }
        }
        Self { starts, exits }
    }

    pub(super) fn nodes(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub(super) fn exits(&self, node: usize) -> &[Exit] {
        &self.exits[self.starts[node] as usize..self.starts[node + 1] as usize]
    }

    /// Walks depth first from `root` through the open exits. `leave` is told of each other node once its subtree is
    /// done, and of its parent's visit.
    pub(super) fn walk(
        &self,
        root: usize,
        is_open: impl Fn(Exit) -> bool,
        mut leave: impl FnMut(usize, Visit, Visit),
    ) -> Vec<Visit> {
        let mut visits = vec![Visit::default(); self.nodes()];
        visits[root] = Visit { order: 1, lowest: 1, tried: 0, back: Exit { link: u32::MAX, to: 0 } };
        let (mut node, mut clock) = (root, 1);
        loop {
            let visit = visits[node];
            if let Some(&exit) = self.exits(node).get(visit.tried as usize) {
                visits[node].tried += 1;
                if exit.link == visit.back.link || !is_open(exit) {
                    continue;
                }
                match visits[exit.to as usize].order {
                    0 => {
                        clock += 1;
                        let back = Exit { link: exit.link, to: node as u32 };
                        node = exit.to as usize;
                        visits[node] = Visit { order: clock, lowest: clock, tried: 0, back };
                    }
                    order => visits[node].lowest = visit.lowest.min(order),
                }
            } else if node == root {
                return visits;
            } else {
                let parent = visit.back.to as usize;
                leave(node, visit, visits[parent]);
                visits[parent].lowest = visits[parent].lowest.min(visit.lowest);
                node = parent;
            }
        }
    }
}
