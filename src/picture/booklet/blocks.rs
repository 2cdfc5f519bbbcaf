//! Text as HTML, in blocks of a known height that are never split between pages. Lengths are in millimetres, and agree
//! with `style.css`. The viewer picks the font, so widths are taken on the generous side.

use std::fmt::Write;

use super::lettering::{LEADING, Lettering};
use crate::picture::svg::{CELL, Drawing, Escaped, advance, short, wrap};

/// A heading is cut short after this many lines.
const MOST_HEADING_LINES: f64 = 3.0;

#[derive(Clone, Default)]
pub(super) struct Block {
    pub html: String,
    pub height: f64,
}

impl Block {
    pub fn joined(blocks: &[Self]) -> Self {
        Self { html: blocks.iter().map(|block| &*block.html).collect(), height: height_of(blocks) }
    }
}

pub(super) fn height_of(blocks: &[Block]) -> f64 {
    blocks.iter().map(|block| block.height).sum()
}

#[derive(Clone, Copy)]
pub(super) enum Style {
    Caption,
    Kind,
    Rule,
}

/// A place for text.
#[derive(Clone, Copy)]
pub(super) struct Column {
    pub width: f64,
    /// Text that would be taller is made into several blocks.
    pub depth: f64,
    pub lettering: Lettering,
}

impl Column {
    pub fn narrowed(self, width: f64) -> Self {
        Self { width, ..self }
    }

    /// The height of a line of ordinary text.
    pub fn line(&self) -> f64 {
        self.lettering.text * LEADING
    }

    /// The heading of a page.
    pub fn masthead(&self, text: &str) -> Block {
        let html = format!("<h1 dir=\"auto\">{}</h1>\n", Escaped(text));
        let height = self.heading_height(text, self.lettering.masthead) + 4.5;
        if text.is_empty() { Block::default() } else { Block { html, height } }
    }

    /// A lesser heading, which starts in bold.
    pub fn heading(&self, bold: &str, light: &str) -> Block {
        let rest = if light.is_empty() { String::new() } else { format!("<span>{}</span>", Escaped(light)) };
        let html = format!("<h2 dir=\"auto\">{}{rest}</h2>\n", Escaped(bold));
        let text = [bold, light].concat();
        let height = self.heading_height(&text, self.lettering.heading) + 1.0;
        if text.is_empty() { Block::default() } else { Block { html, height } }
    }

    fn heading_height(&self, text: &str, size: f64) -> f64 {
        size * LEADING * lines(text, size, self.width).min(MOST_HEADING_LINES)
    }

    /// A line of a table of contents.
    pub fn entry(&self, name: &str, page: usize) -> Block {
        let size = self.lettering.heading;
        let html =
            format!("<p class=\"ruled entry\"><span dir=\"auto\">{}</span><i></i><b>{page}</b></p>\n", Escaped(name));
        Block { html, height: size * (0.6 + LEADING * lines(name, size, self.width - 12.0 - 2.5 * size)) }
    }

    /// Labels, each before a line to write on.
    pub fn blanks(&self, labels: &[&str]) -> Block {
        let blanks: String = labels.iter().map(|label| format!("<span>{}</span><i></i>", Escaped(label))).collect();
        let lines = lines(&labels.concat(), self.lettering.text, self.width - 22.0).max(1.0);
        Block { html: format!("<p class=\"ruled blanks\">{blanks}</p>\n"), height: 8.0 + lines * self.line() }
    }

    /// A paragraph that starts with `lead` in bold.
    pub fn paragraph(&self, style: Style, lead: &str, text: &str) -> Vec<Block> {
        let (class, indent, above) = match style {
            Style::Caption => ("", 0.0, 0.0),
            Style::Kind => (" class=\"kind\"", 0.0, 1.2),
            Style::Rule => (" class=\"rule\"", 5.0, 0.0),
        };
        let size = self.lettering.text;
        // So many bytes fit the column even if each is a wide letter.
        let longest = ((self.depth / self.line() * (self.width - indent) / size) as usize).clamp(16, 800);
        let whole = [lead, text].concat();
        let mut rest = &whole[..];
        let mut bold_left = lead.len();
        let mut blocks = Vec::new();
        while !rest.is_empty() {
            let most = rest.floor_char_boundary(longest);
            let end = match rest[..most].rfind(' ') {
                Some(space) if most < rest.len() => space + 1,
                _ => most,
            };
            let (bold, light) = rest[..end].split_at(bold_left.min(end));
            let opening = if bold.is_empty() { String::new() } else { format!("<b>{}</b>", Escaped(bold)) };
            let html = format!("<p{class} dir=\"auto\">{opening}{}</p>\n", Escaped(light));
            blocks.push(Block { html, height: above + self.line() * lines(&rest[..end], size, self.width - indent) });
            rest = &rest[end..];
            bold_left -= bold.len();
        }
        blocks
    }

    /// A list in columns.
    pub fn word_list(&self, words: &[String]) -> Vec<Block> {
        let widest = words.iter().map(|word| advance(word, self.lettering.text) * 1.05 + 3.0).fold(1.0, f64::max);
        if widest > self.width {
            return words.iter().flat_map(|word| self.paragraph(Style::Caption, "", word)).collect();
        }
        let columns = (((self.width + 3.0) / widest) as usize).min(6).min(words.len()).max(1);
        let span = short(self.width.min(columns as f64 * (widest + 4.0)));
        let block = |words: &[String]| {
            let mut html = format!("<ul style=\"columns: {columns}; width: {span}mm\">\n");
            for word in words.iter() {
                _ = writeln!(html, "<li>{}</li>", Escaped(word));
            }
            Block { html: html + "</ul>\n", height: self.line() * words.len().div_ceil(columns) as f64 }
        };
        words.chunks(columns * ((self.depth / self.line()) as usize).max(1)).map(block).collect()
    }

    /// Lists of clues, which run on from one column to the next. A long one is made into several blocks.
    pub fn clue_lists(&self, lists: &[(&str, &[(String, String)])]) -> Vec<Block> {
        const GAP: f64 = 3.0;
        let size = self.lettering.clue;
        let columns = (self.width / (14.0 * size)).floor().max(1.0);
        let room = (self.width + GAP) / columns - GAP - 2.0 * size;
        let mut items = Vec::new();
        for &(heading, clues) in lists {
            items.push((format!("<li class=\"heading\">{}</li>\n", Escaped(heading)), 1.0));
            for (number, text) in clues {
                let html = format!("<li dir=\"auto\"><b>{}</b>{}</li>\n", Escaped(number), Escaped(text));
                items.push((html, lines(text, size, room).max(1.0)));
            }
        }
        // No clue is split between columns, and no heading ends one.
        let depth_of = |total: f64, longest: f64| {
            size * LEADING * if columns > 1.0 { (total / columns).ceil() + longest } else { total }
        };
        let mut blocks = Vec::new();
        let mut rest = &items[..];
        while let Some(&(_, mut total)) = rest.first() {
            let mut longest = total;
            let mut count = 1;
            while let Some(&(_, lines)) = rest.get(count)
                && depth_of(total + lines, longest.max(lines)) <= self.depth
            {
                total += lines;
                longest = longest.max(lines);
                count += 1;
            }
            let html: String = rest[..count].iter().map(|item| &*item.0).collect();
            let style = format!("columns: {columns}; width: {}mm", short(self.width));
            let html = format!("<ul class=\"clues\" style=\"{style}\">\n{html}</ul>\n");
            blocks.push(Block { html, height: depth_of(total, longest) });
            rest = &rest[count..];
        }
        blocks
    }

    /// Names, each after its sample if it has one, as many to a line as fit.
    pub fn key(&self, entries: &[(&str, Option<Drawing>)]) -> Vec<Block> {
        const GAP: f64 = 5.0;
        // The height of a sample, which is that of its cells.
        let sample_height = 1.5 * self.line();
        let scale = sample_height / CELL;
        let mut rows = Vec::<Block>::new();
        let mut taken = f64::INFINITY;
        for (name, sample) in entries {
            let sample_width = sample.as_ref().map_or(0.0, |sample| sample.size().0 * scale + 1.0);
            let extent = advance(name, self.lettering.text) + sample_width;
            if taken + extent > self.width {
                rows.push(Block::default());
                taken = 0.0;
            }
            taken += extent + GAP;
            let first_line = if sample.is_some() { sample_height } else { self.line() };
            let height = first_line + self.line() * ((extent / self.width).ceil().max(1.0) - 1.0);
            let sample = sample.as_ref().map(|sample| sample.element(name, scale, "mm")).unwrap_or_default();
            let item = format!("<span>{}{}</span>\n", sample.trim_end(), Escaped(name));
            if let Some(row) = rows.last_mut() {
                row.html.push_str(&item);
                row.height = row.height.max(height);
            }
        }
        rows.into_iter()
            .map(|row| Block { html: format!("<div class=\"key\">\n{}</div>\n", row.html), ..row })
            .collect()
    }
}

pub(super) fn lines(text: &str, size: f64, width: f64) -> f64 {
    wrap(text, size, width).iter().map(|line| (advance(line, size) / width).ceil()).sum()
}
