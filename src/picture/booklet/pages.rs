//! Fills numbered pages of a fixed size with blocks. The browser breaks no page itself, so the numbers are right.

use std::fmt::Write;

use super::blocks::Block;
use super::paper::PrintArea;

/// The room for the page's number, and for a line across it, in millimetres.
const FOOT: f64 = 7.5;
const DIVIDER: f64 = 7.0;

pub(super) struct Pages {
    pub area: PrintArea,
    html: String,
    masthead: Block,
    finished: usize,
    /// The height of the blocks on the page in hand, if there is one.
    used: Option<f64>,
}

impl Pages {
    pub fn new(area: PrintArea) -> Self {
        Self { area, html: String::new(), masthead: Block::default(), finished: 0, used: None }
    }

    /// What follows starts a page, and has this heading on each.
    pub fn start_part(&mut self, heading: &str) {
        self.turn();
        self.masthead = Block::masthead(heading, self.area.width);
    }

    /// The height that a fresh page has for blocks.
    pub fn depth(&self) -> f64 {
        self.area.height - self.masthead.height - FOOT
    }

    /// The height that is left.
    pub fn room(&self) -> f64 {
        self.depth() - self.used.unwrap_or(0.0)
    }

    /// Adds a block, on the next page if this one has no room for it.
    pub fn flow(&mut self, block: &Block) {
        if block.height > self.room() {
            self.turn();
        }
        self.put(block);
    }

    /// Adds a block that was made to fit.
    pub fn put(&mut self, block: &Block) {
        if self.used.is_none() {
            self.html.extend(["<section>\n", &self.masthead.html]);
        }
        self.html.push_str(&block.html);
        *self.used.get_or_insert(0.0) += block.height;
    }

    /// Draws a line across the page, unless it is full.
    pub fn divide(&mut self) {
        if DIVIDER <= self.room() {
            self.put(&Block { html: "<hr>\n".to_owned(), height: DIVIDER });
        }
    }

    /// Ends the page in hand, if there is one.
    pub fn turn(&mut self) {
        if self.used.take().is_some() {
            self.finished += 1;
            _ = writeln!(self.html, "<footer>{}</footer>\n</section>", self.finished);
        }
    }

    pub fn into_html(mut self) -> String {
        self.turn();
        self.html
    }
}
