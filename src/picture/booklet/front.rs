//! The first pages of a book: its title, the back of that, and its contents.

use super::blocks::{Column, Style, lines};
use super::lettering::{LEADING, Lettering, POINT};
use super::pages::Pages;
use super::wording::{CONTENTS, Wording};
use crate::picture::svg::Escaped;

/// How many times as large as the subtitle the title is. It agrees with `style.css`.
const TITLE: f64 = 1.8;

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
        let column = pages.column();
        let scale = self.scale(title, column);
        let size = column.lettering.masthead / POINT * scale;
        let mut html = format!("<div class=\"leaf\" style=\"font-size: {size:.1}pt\">\n");
        html += &format!("<h1 dir=\"auto\">{}</h1>\n", Escaped(title));
        for line in [&self.subtitle, &self.author].into_iter().filter(|line| !line.is_empty()) {
            html += &format!("<p dir=\"auto\">{}</p>\n", Escaped(line));
        }
        pages.leaf(&(html + "</div>\n"));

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

    /// How far the type must shrink for the title page to hold it. It stays as large as ordinary text.
    fn scale(&self, title: &str, column: Column) -> f64 {
        let Lettering { text, masthead, .. } = column.lettering;
        let height = |scale: f64| {
            let texts = [(title, TITLE), (&self.subtitle, 1.0), (&self.author, 1.0)];
            let depth = |(text, size): (&str, f64)| {
                size * (LEADING * lines(text, 1.1 * size * masthead * scale, column.width) + 1.0)
            };
            texts.map(depth).iter().sum::<f64>() * masthead * scale
        };
        let mut scales = (0..).map(|step| 0.95_f64.powi(step)).take_while(|scale| scale * masthead >= text);
        scales.find(|&scale| height(scale) <= column.depth).unwrap_or(text / masthead)
    }
}
