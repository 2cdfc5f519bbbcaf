//! Fills numbered pages of a fixed size with blocks. The browser breaks no page itself, so the numbers are right.

use std::fmt::Write;

use super::blocks::{Block, Column};
use super::lettering::Lettering;
use super::paper::PrintArea;

/// The room above the page's number, and for a line across the page, in millimetres.
const ABOVE_FOOT: f64 = 3.0;
const DIVIDER: f64 = 7.0;

pub(super) struct Pages {
    pub area: PrintArea,
    lettering: Lettering,
    html: String,
    /// What stands at the top of each.
    head: Block,
    finished: usize,
    /// The height of the blocks on the page in hand, if there is one.
    used: Option<f64>,
}

impl Pages {
    /// Pages that come after so many others.
    pub fn after(finished: usize, area: PrintArea, lettering: Lettering) -> Self {
        Self { area, lettering, html: String::new(), head: Block::default(), finished, used: None }
    }

    /// How many are finished, with those that they come after.
    pub fn count(&self) -> usize {
        self.finished
    }

    /// The whole width, and a depth that leaves room for a heading.
    pub fn column(&self) -> Column {
        Column { width: self.area.width, depth: self.depth() - 4.0 * self.lettering.heading, lettering: self.lettering }
    }

    /// What follows starts a page, and has this at the top of each. Gives that page's number.
    pub fn start_part(&mut self, head: Block) -> usize {
        self.turn();
        self.head = head;
        self.finished + 1
    }

    /// The height that a fresh page has for blocks.
    pub fn depth(&self) -> f64 {
        self.area.height - self.head.height - ABOVE_FOOT - self.lettering.text * super::lettering::LEADING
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

    /// Adds blocks under a heading, which never ends a page.
    pub fn flow_under(&mut self, heading: Block, blocks: &[Block]) {
        let Some((first, rest)) = blocks.split_first() else { return };
        self.flow(&Block::joined(&[heading, first.clone()]));
        for block in rest {
            self.flow(block);
        }
    }

    /// Adds a block that was made to fit.
    pub fn put(&mut self, block: &Block) {
        if self.used.is_none() {
            self.html.extend(["<section>\n", &self.head.html]);
        }
        self.html.push_str(&block.html);
        *self.used.get_or_insert(0.0) += block.height;
    }

    /// Draws a line across the page, unless it is empty or full.
    pub fn divide(&mut self) {
        if self.used.is_some() && DIVIDER <= self.room() {
            self.put(&Block { html: "<hr>\n".to_owned(), height: DIVIDER });
        }
    }

    /// Ends the page in hand, if there is one.
    pub fn turn(&mut self) {
        if self.used.take().is_some() {
            self.finished += 1;
            let html = self.html.strip_suffix("<hr>\n").unwrap_or(&self.html);
            self.html.truncate(html.len());
            _ = writeln!(self.html, "<footer>{}</footer>\n</section>", self.finished);
        }
    }

    /// Adds a whole page that shows no number.
    pub fn leaf(&mut self, html: &str) {
        self.turn();
        self.finished += 1;
        self.html.extend(["<section>\n", html, "</section>\n"]);
    }

    pub fn into_html(mut self) -> String {
        self.turn();
        self.html
    }
}
