//! The first pages of a book: its title, the back of that, and its contents.

use super::blocks::Style;
use super::pages::Pages;
use super::wording::{CONTENTS, Wording};
use crate::picture::svg::Escaped;

/// What the title page and its back say besides the title.
#[derive(Clone, Debug, Default)]
pub(super) struct Front {
    pub subtitle: String,
    pub author: String,
    pub copyright: Vec<String>,
}

impl Front {
    /// Writes an even number of pages, so that the first section starts on the right. `contents` has names and pages.
    pub fn write(&self, title: &str, contents: &[(String, usize)], wording: &Wording, pages: &mut Pages) {
        let mut html = format!("<div class=\"leaf\">\n<h1 dir=\"auto\">{}</h1>\n", Escaped(title));
        for line in [&self.subtitle, &self.author].into_iter().filter(|line| !line.is_empty()) {
            html += &format!("<p dir=\"auto\">{}</p>\n", Escaped(line));
        }
        pages.leaf(&(html + "</div>\n"));

        let column = pages.column();
        let imprint = self.copyright.iter().flat_map(|line| column.paragraph(Style::Caption, "", line));
        let imprint: String = imprint.map(|block| block.html).collect();
        pages.leaf(&format!("<div class=\"imprint\">\n{imprint}</div>\n"));

        pages.start_part(column.masthead(wording.say(CONTENTS)));
        for (name, page) in contents {
            pages.flow(&column.entry(name, *page));
        }
        pages.turn();
        if pages.count() % 2 == 1 {
            pages.leaf("");
        }
    }
}
