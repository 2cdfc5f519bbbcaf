//! A chain that has been found: its rating, and its telling in words.

use super::graph::{Claim, Graph};
use super::trace::{Ground, Trace};
use crate::analysis::hints::chain_rating;
use crate::plugins::sudoku::techniques::board::Item;
use crate::plugins::sudoku::techniques::step::{Step, Words};

/// A trace, and the nodes of it that a proof needs.
pub(super) struct Branch {
    pub trace: Trace,
    pub ends: Vec<usize>,
}

pub(super) enum Argument {
    /// The one branch leads to a contradiction.
    Contradiction,
    /// The one branch leads back to its assumption, so each of its links has one true end.
    Cycle,
    /// One of the branches' assumptions is true, since they are the candidates of this item or else a claim and its
    /// opposite, and they all end alike.
    Cases(Option<usize>),
}

pub(super) struct Proof {
    pub name: &'static str,
    /// The rating of the shortest chains of its kind.
    pub base: u32,
    /// How many statements it makes.
    pub length: usize,
    pub argument: Argument,
    pub branches: Vec<Branch>,
    pub findings: Vec<Claim>,
}

impl Proof {
    /// Of two proofs, the one with the lesser rank is the easier.
    pub fn rank(&self) -> (u32, usize) {
        (chain_rating(self.base, self.length), self.length)
    }

    /// Of two that are as easy, the earlier stays.
    pub fn keep_if_easier(self, best: &mut Option<Self>) {
        if best.as_ref().is_none_or(|best| self.rank() < best.rank()) {
            *best = Some(self);
        }
    }

    pub fn into_step(self, graph: &Graph) -> Option<Step> {
        let candidates = self.findings.iter().map(|claim| graph.candidates[claim.candidate()]);
        let mut step = match self.findings.first()? {
            claim if claim.holds() => Step::placing(self.name, self.rank().0, graph.candidates[claim.candidate()]),
            _ => Step::removing(self.name, self.rank().0, candidates.collect())?,
        };
        step.length = self.length;
        if let Argument::Cases(Some(item)) = self.argument {
            step.basis.push(graph.items[item]);
        }
        for Branch { trace, ends } in &self.branches {
            for node in trace.ancestry(ends) {
                match trace.nodes[node].ground {
                    Ground::Last(item) => step.basis.push(graph.items[item]),
                    Ground::Inner(inner) => step.basis.extend(&trace.inner[inner].basis),
                    Ground::Assumed | Ground::Excluded => {}
                }
            }
        }
        Some(step.because(graph.board, |say| self.tell(graph, say)))
    }

    fn tell(&self, graph: &Graph, say: Words) -> String {
        let branches = self.branches.iter().map(|branch| branch.tell(graph, say)).collect::<Vec<_>>().join(" ");
        match self.argument {
            Argument::Contradiction => format!("{branches} That is a contradiction."),
            Argument::Cycle => format!(
                "{branches} That leads back to the start, so the loop holds in this direction or in the other, \
                 and either way it rules out the candidates that lie between its links."
            ),
            Argument::Cases(None) => branches,
            Argument::Cases(Some(item)) => match graph.items[item] {
                Item::Cell(cell) => format!("Try each candidate of {}. {branches}", say.cell(cell)),
                Item::Place(house, digit) => {
                    format!("Try each place for {} in {}. {branches}", say.digit(digit), say.house(house))
                }
            },
        }
    }
}

impl Branch {
    /// Tells the placements and the ends. What a placement plainly rules out is left unsaid.
    fn tell(&self, graph: &Graph, say: Words) -> String {
        let claim = |node: usize| {
            let claim = self.trace.nodes[node].claim;
            say.claim(graph.candidates[claim.candidate()], claim.holds())
        };
        let consequence = |node: usize| match self.trace.nodes[node].ground {
            Ground::Assumed => None,
            Ground::Excluded => self.ends.contains(&node).then(|| claim(node)),
            Ground::Last(item) => Some(match graph.items[item] {
                Item::Cell(_) => format!("{} (its last candidate)", claim(node)),
                Item::Place(house, _) => format!("{} (last place in {})", claim(node), say.house(house)),
            }),
            Ground::Inner(step) => Some(format!("{} ({})", claim(node), self.trace.inner[step].technique)),
        };
        let consequences: Vec<String> = self.trace.ancestry(&self.ends).into_iter().filter_map(consequence).collect();
        if consequences.is_empty() {
            format!("One case is that {}.", claim(0))
        } else {
            format!("If {}, then {}.", claim(0), crate::read::listed(consequences, "and"))
        }
    }
}
