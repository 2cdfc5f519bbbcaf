//! Regions that are each two halves of the same shape.

use super::adjacency::{Exit, Flood, Graph};
use crate::engine::{Cell, Conflict, Constraint, Inference, Literal, Memory, Reason, Setup, Supposing, View};
use crate::grid::Grid;

/// A grid's cells have two colours, and walls divide it into regions. Each region is one connected part of each colour,
/// and the two have the same shape, turned or mirrored at will.
///
/// **Pruning:** none. It fails as soon as what is known of a part fits nowhere in the other colour beside it. A search
/// looks only at the parts that can be reached from what has changed.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct EqualShapes {
    grid: Grid,
    colours: Vec<bool>,
    /// Each cell's row and column.
    spots: Vec<[isize; 2]>,
    chosen: Vec<Literal>,
    ends: Vec<[usize; 2]>,
    graph: Graph,
}

/// The eight ways to turn and mirror a step, as matrices.
const SYMMETRIES: [[[isize; 2]; 2]; 8] = [
    [[1, 0], [0, 1]],
    [[-1, 0], [0, 1]],
    [[1, 0], [0, -1]],
    [[-1, 0], [0, -1]],
    [[0, 1], [1, 0]],
    [[0, -1], [1, 0]],
    [[0, 1], [-1, 0]],
    [[0, -1], [-1, 0]],
];

impl EqualShapes {
    /// There is a link for each two cells that share a side, with a statement that is true when no wall parts them.
    pub fn new(
        grid: &Grid,
        colour: impl FnMut(Cell) -> bool,
        links: impl IntoIterator<Item = (Literal, [Cell; 2])>,
    ) -> Self {
        let links = links.into_iter().filter(|(_, ends)| ends.iter().all(|&end| grid.contains(end)));
        let (chosen, ends): (Vec<_>, Vec<_>) = links.map(|(link, ends)| (link, ends.map(Cell::index))).unzip();
        let colours = (0..grid.area()).map(Cell::new).map(colour).collect();
        let graph = Graph::within(grid.area(), ends.clone());
        let spots = (0..grid.area()).map(|at| [(at / grid.width()) as isize, (at % grid.width()) as isize]).collect();
        Self { grid: grid.clone(), colours, spots, chosen, ends, graph }
    }

    /// Statements under which the part round one of the nodes has no twin: the first found, or the fewest.
    fn fault(&self, nodes: impl Iterator<Item = u32>, view: &View<'_>, wants_fewest: bool) -> Option<Vec<Literal>> {
        let truths = self.chosen.iter().map(|&link| view.truth(link)).collect();
        let [part, area, partners] = [(); 3].map(|()| Flood::new(&self.graph));
        let mut fitting = Fitting { rule: self, truths, part, area, partners, image: Vec::new() };
        let mut is_seen = vec![false; self.graph.nodes()];
        let mut best: Option<Vec<Literal>> = None;
        for node in nodes {
            if !self.grid.contains(Cell::new(node as usize)) || is_seen[node as usize] {
                continue;
            }
            let fault = fitting.misfit(node);
            for &member in &fitting.part.nodes {
                is_seen[member as usize] = true;
            }
            let Some(fault) = fault else { continue };
            if !wants_fewest {
                return Some(fault);
            }
            if best.as_ref().is_none_or(|best| fault.len() < best.len()) {
                best = Some(fault);
            }
        }
        best
    }
}

/// The search for a place where a part's twin could lie.
struct Fitting<'a> {
    rule: &'a EqualShapes,
    truths: Vec<Option<bool>>,
    /// What is known of the part, and all that it could become.
    part: Flood,
    area: Flood,
    /// Where its twin could be.
    partners: Flood,
    image: Vec<u32>,
}

impl Fitting<'_> {
    /// Statements under which the part that a node is in has no twin.
    fn misfit(&mut self, node: u32) -> Option<Vec<Literal>> {
        let EqualShapes { graph, colours, chosen, .. } = self.rule;
        let truths = &self.truths;
        let is_own = |exit: Exit| colours[exit.to as usize] == colours[node as usize];
        let truth = |exit: Exit| truths[exit.link as usize];
        let size = self.part.run(graph, [node], usize::MAX, |exit| is_own(exit) && truth(exit) == Some(true));
        // Nearly anything has room for one cell.
        if size == 1 && graph.exits(node as usize).iter().any(|&exit| is_own(exit) && truth(exit).is_none()) {
            return None;
        }
        let is_whole =
            size == self.area.run(graph, [node], usize::MAX, |exit| is_own(exit) && truth(exit) != Some(false));
        // A chosen link out of the part leads into its twin.
        let tie = self.part.rim(graph).find(|&exit| truth(exit) == Some(true));
        let ways = self.area.rim(graph).filter(|&exit| tie.is_none() && truth(exit) != Some(false)).chain(tie);
        // A whole part's twin takes in one of the cells beside it.
        let reach = if is_whole { 0 } else { usize::MAX };
        self.partners.run(graph, ways.map(|exit| exit.to), reach, |exit| !is_own(exit) && truth(exit) != Some(false));

        let mut statements = self.obstacles(is_whole)?;
        statements.extend(self.part.tree().chain(tie.map(|tie| tie.link as usize)).map(|link| chosen[link]));
        let own_walls = self.area.rim(graph).filter(|&exit| tie.is_none() || (is_whole && is_own(exit)));
        let other_walls = self.partners.rim(graph).filter(|&exit| !is_whole && !is_own(exit));
        let walls = own_walls.chain(other_walls).filter(|exit| self.truths[exit.link as usize] == Some(false));
        statements.extend(walls.map(|exit| !chosen[exit.link as usize]));
        statements.sort_unstable();
        statements.dedup();
        Some(statements)
    }

    /// What is in the way of each place for the twin, unless one is free.
    fn obstacles(&mut self, is_whole: bool) -> Option<Vec<Literal>> {
        let EqualShapes { grid, colours, spots, .. } = self.rule;
        let colour = colours[self.part.nodes[0] as usize];
        let size = self.part.nodes.len();
        let mut obstacles = Vec::new();
        for anchor in self.partners.nodes.iter().map(|&node| spots[node as usize]) {
            for origin in self.part.nodes[..if is_whole { size } else { 1 }].iter().map(|&node| spots[node as usize]) {
                for [[a, b], [c, d]] in &SYMMETRIES[..if size == 1 { 1 } else { SYMMETRIES.len() }] {
                    let nodes = self.part.nodes.iter().map_while(|&node| {
                        let [down, right] = [0, 1].map(|axis| spots[node as usize][axis] - origin[axis]);
                        let [row, column] = [anchor[0] + a * down + b * right, anchor[1] + c * down + d * right];
                        Some(grid.cell(row as usize, column as usize)?.index() as u32)
                    });
                    let is_free = |&node: &u32| {
                        if is_whole { colours[node as usize] != colour } else { self.partners.contains(node) }
                    };
                    self.image.clear();
                    self.image.extend(nodes.take_while(is_free));
                    if self.image.len() == size {
                        obstacles.push(self.obstacle(is_whole, &obstacles)?);
                    }
                }
            }
        }
        Some(obstacles)
    }

    /// A link that rules out the image as the twin, or as a piece of it: one that is `known` of, if there is one.
    fn obstacle(&self, is_whole: bool, known: &[Literal]) -> Option<Literal> {
        let EqualShapes { graph, chosen, .. } = self.rule;
        let own = if is_whole { &self.part.nodes[..] } else { &[] };
        let exits = self.image.iter().chain(own).flat_map(|&node| graph.exits(node as usize));
        let obstacles = exits.filter_map(|exit| {
            let is_inner = self.image.contains(&exit.to) || is_whole && self.part.contains(exit.to);
            match self.truths[exit.link as usize]? {
                false if is_inner => Some(!chosen[exit.link as usize]),
                true if is_whole && !is_inner => Some(chosen[exit.link as usize]),
                _ => None,
            }
        });
        obstacles.min_by_key(|obstacle| !known.contains(obstacle))
    }
}

impl Constraint for EqualShapes {
    fn setup(&self, setup: &mut Setup) {
        setup.label("the equal shapes");
        setup.watch(self.chosen.iter().map(|link| link.cell()));
        // The one number says whether every part has had a first look.
        setup.remember([0]);
        setup.costly();
        setup.takes_longer(48);
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        Conflict::unless(self.fault(0..self.graph.nodes() as u32, view, false).is_none())
    }

    fn update(&self, view: &mut View<'_>, memory: &mut Memory) -> Result<(), Conflict> {
        if memory.get(0) == 0 {
            memory.set(0, 1);
            return self.narrow(view);
        }
        let mut touched = Flood::new(&self.graph);
        let supposing = Supposing::new(view, None);
        let ends = std::iter::from_fn(|| memory.next_change()).flat_map(|link| self.ends[link]).map(|end| end as u32);
        touched
            .run(&self.graph, ends, usize::MAX, |exit| supposing.truth(self.chosen[exit.link as usize]) != Some(false));
        Conflict::unless(self.fault(touched.nodes.into_iter(), view, false).is_none())
    }

    fn reason(&self, view: &View<'_>, _: Option<(Cell, u32)>) -> Option<Reason> {
        self.fault(0..self.graph.nodes() as u32, view, true).map(Reason::from_iter)
    }

    fn explain(&self, inference: &Inference<'_>) -> Option<String> {
        Some(inference.or_else("one half of a region could have no twin of its own shape"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::Check;
    use crate::grid::{Shape, Step};

    #[test]
    fn each_region_is_two_parts_of_one_shape() {
        for (height, width, colours) in
            [(2, 4, "xxo.xoo."), (2, 4, "xoxoxoox"), (2, 6, "xxoo.xx.oxxx"), (3, 3, "xxoxo.xoo")]
        {
            let grid = Grid::new(height, width).unwrap();
            let colour = |cell: Cell| colours.as_bytes()[cell.index()] == b'x';
            let grid = if height == 3 { grid.without([Cell::new(5)]) } else { grid };
            let pairs: Vec<_> = grid.pairs(&Step::SIDES).collect();
            let links = pairs.iter().enumerate().map(|(at, &(a, b))| (Cell::new(at).is(1), [a, b]));
            Check::constraint(pairs.len(), 0..=1, EqualShapes::new(&grid, colour, links)).cases(500).assert_matches(
                |v| {
                    let open = || pairs.iter().zip(v).filter(|&(_, &link)| link == 1).map(|(&pair, _)| pair);
                    let parts = grid.joined(open().filter(|&(a, b)| colour(a) == colour(b)));
                    let shape = |part: &Vec<Cell>| {
                        Shape::new(part.iter().map(|&it| grid.position(it))).unwrap().orientations(true, true)
                    };
                    grid.joined(open()).iter().all(|region| {
                        let halves: Vec<_> = parts.iter().filter(|part| region.contains(&part[0])).map(shape).collect();
                        let is_open = |(&(a, b), &link)| link == 1 || !region.contains(&a) || !region.contains(&b);
                        halves.len() == 2 && halves[0] == halves[1] && pairs.iter().zip(v).all(is_open)
                    })
                },
            );
        }
    }
}
