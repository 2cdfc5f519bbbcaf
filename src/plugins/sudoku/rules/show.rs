//! What a picture says of a rule: its name, how it is played, and which cells it is about.

use std::borrow::Cow;

use super::Builder;
use crate::engine::Cell;
use crate::picture::{Colour, capitalised};

type Text = Cow<'static, str>;

impl Builder {
    /// Tells a player what a rule means. `what` is the name of its line or its tint, if it has one.
    pub(super) fn explain(&mut self, what: impl Into<Text>, text: impl Into<Text>) {
        let what = what.into();
        let text = text.into();
        self.draw(move |picture| picture.rule(capitalised(&what), &text));
    }

    /// The same for a rule that cannot be guessed from its drawing, so that text must state it too.
    pub(super) fn state(&mut self, what: impl Into<Text>, text: impl Into<Text>) {
        let what = what.into();
        let text = text.into();
        self.draw(move |picture| picture.rule(capitalised(&what), &text).legend(&text));
    }

    /// Washes some cells with a colour, and lists them under the grid for want of one.
    pub(super) fn tint(&mut self, cells: Vec<Cell>, colour: Colour, what: &str) {
        let name = capitalised(what);
        let legend = format!("{name} ({}): {}", format!("{colour:?}").to_lowercase(), self.names(&cells));
        self.mention(&cells, what);
        self.draw(move |picture| picture.wash(colour, &name, &cells).legend(&legend));
    }

    /// The name for one more set of cells that must not be taken for part of another: "clone", then "clone 2".
    pub(super) fn next_set(&mut self, what: &'static str, text: &'static str) -> String {
        self.explain(what, text);
        let count = self.pending.sets.entry(what).and_modify(|count| *count += 1).or_insert(1);
        if *count == 1 { what.to_owned() } else { format!("{what} {count}") }
    }

    /// Lists a rule's cells under the grid if some are not on it, since its drawing leaves those out.
    pub(super) fn mention(&mut self, cells: &[Cell], what: &str) {
        if !cells.iter().all(|&cell| self.grid().contains(cell)) {
            let caption = format!("{}: {}", capitalised(what), self.names(cells));
            self.draw(move |picture| picture.caption(&caption));
        }
    }
}
