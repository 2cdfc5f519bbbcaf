//! What a division finds, in words.

use super::Division;
use super::survey::Survey;
use crate::engine::{Inference, Supposing};

const INNER_WALL: &str = "a wall would have the same region on both sides";

impl Division {
    pub(super) fn in_words(&self, inference: &Inference<'_>) -> Option<String> {
        let mut survey = Survey::new(self, Supposing::new(inference.view(), None));
        let Some(&(cell, left)) = inference.changes().first() else {
            let fault_at = |node| if survey.turn_to(node) { survey.fault_in_words(inference) } else { None };
            return (0..self.graph.nodes()).find_map(fault_at);
        };
        let Some(node) = self.sizes.iter().position(|&size| size == cell) else {
            return Some(inference.or_else(INNER_WALL));
        };
        let name = inference.name(cell)?;
        survey.turn_to(node);
        if survey.is_closed {
            return Some(format!("{name} is shut in, in a region of {}", survey.block.nodes.len()));
        }
        let exits = if left.is_open() { &[] } else { self.graph.exits(node) };
        for exit in exits {
            let mut found = Vec::new();
            if survey.turn_to(exit.to as usize)
                && let Some((_, value)) = survey.known_size()
            {
                survey.grow(value, &mut found);
                if found.contains(&cell.is(value)) {
                    let beside = self.sizes[exit.to as usize];
                    let number = inference.words(beside, value);
                    return Some(format!("the {number} at {} has no other way to grow", inference.name(beside)?));
                }
            }
        }
        Some(format!("no other number has room in {name}"))
    }
}

impl Survey<'_, '_> {
    fn fault_in_words(&mut self, inference: &Inference<'_>) -> Option<String> {
        if self.inner_wall().is_some() {
            Some(INNER_WALL.to_owned())
        } else if self.wrong_size().is_some() {
            self.wrong_size_in_words(inference)
        } else if self.equal_neighbour().is_some() {
            Some("two regions of one size would share a side".to_owned())
        } else if self.failed_test().is_some() {
            Some("a region would be closed off that may not be".to_owned())
        } else {
            None
        }
    }

    fn wrong_size_in_words(&self, inference: &Inference<'_>) -> Option<String> {
        let (node, value) = self.known_size()?;
        let name = inference.name(self.division.sizes[node as usize])?;
        let is_too_large = value != 0 && self.block.nodes.len() > self.division.least(value);
        Some(format!("the region at {name} would be too {}", if is_too_large { "large" } else { "small" }))
    }
}
