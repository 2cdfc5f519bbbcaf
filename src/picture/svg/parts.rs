//! A picture in parts, for a page that sets the words itself.

use serde::{Serialize, Serializer};

use super::{Drawing, Palette};
use crate::picture::shapes::ClueList;
use crate::picture::{Picture, Stroke};

#[derive(Serialize)]
struct Parts<'a> {
    name: String,
    title: &'a str,
    board: String,
    text: String,
    cells: Vec<Vec<&'a str>>,
    rules: Vec<Rule<'a>>,
    captions: Vec<String>,
    words: &'a [String],
    clues: &'a [ClueList],
    traced: Vec<&'a str>,
    outside: bool,
}

#[derive(Serialize)]
struct Rule<'a> {
    name: &'a str,
    text: String,
    sample: Option<String>,
}

/// The `board` alone as SVG, with its top left corner at the origin, and apart from it the `name`, `title`,
/// `rules`, `captions`, `words`, lists of `clues`, and the words that are `traced`. For a screen reader there are the `text`
/// drawing and what the `cells` say. `outside` is whether it has clues beside its rows or columns.
impl Serialize for Picture {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let looks = Palette::default().looks(self);
        let rule = |(name, sample): (_, Option<Drawing>)| {
            let texts: Vec<&str> =
                self.rules.iter().filter(|(other, _)| other == name).map(|(_, text)| &**text).collect();
            Rule { name, text: texts.join(" "), sample: sample.map(|drawing| drawing.element(name, 1.0, "")) }
        };
        let row = |faces: &[_]| faces.iter().map(|face| self.text_of(face)).collect();
        let parts = Parts {
            name: self.name(),
            title: self.subtitle(),
            board: Drawing::of_board(self, &looks).element(&self.title, 1.0, ""),
            text: self.to_text(false),
            cells: self.faces.chunks(self.grid.width()).map(row).collect(),
            rules: looks.key(self).into_iter().map(rule).collect(),
            captions: self.captions.iter().cloned().chain(self.credit("By")).collect(),
            words: &self.words,
            clues: &self.clue_lists,
            traced: self.lines.iter().filter(|line| line.stroke == Stroke::Word).map(|line| &*line.name).collect(),
            outside: self.outside.iter().any(|side| !side.is_empty()),
        };
        parts.serialize(serializer)
    }
}
