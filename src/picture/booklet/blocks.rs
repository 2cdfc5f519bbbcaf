//! Text as HTML, in blocks of a known height that are never split between pages. Lengths are in millimetres, and agree
//! with `style.css`. The viewer picks the font, so widths are taken on the generous side.

use std::fmt::Write;

use crate::picture::svg::{CELL, Drawing, Escaped, advance, short, wrap};

/// The size of small print, and the height of a line of it.
const SIZE: f64 = 3.35;
const LINE: f64 = 4.4;
/// A heading is cut short after this many lines.
const MOST_HEADING_LINES: f64 = 3.0;
/// A paragraph of more bytes, or a list of more rows, is made into several blocks.
const LONGEST_PARAGRAPH: usize = 800;
const MOST_ROWS: usize = 20;

#[derive(Clone, Default)]
pub(super) struct Block {
    pub html: String,
    pub height: f64,
}

impl Block {
    /// The heading of a page.
    pub fn masthead(text: &str, width: f64) -> Self {
        let html = format!("<h1 dir=\"auto\">{}</h1>\n", Escaped(text));
        let height = 8.0 * lines(text, 6.5, width).min(MOST_HEADING_LINES) + 4.5;
        if text.is_empty() { Self::default() } else { Self { html, height } }
    }

    /// A lesser heading, which starts in bold.
    pub fn heading(bold: &str, light: &str, width: f64) -> Self {
        let rest = if light.is_empty() { String::new() } else { format!("<span>{}</span>", Escaped(light)) };
        let html = format!("<h2 dir=\"auto\">{}{rest}</h2>\n", Escaped(bold));
        let text = [bold, light].concat();
        let height = 5.0 * lines(&text, 4.0, width).min(MOST_HEADING_LINES) + 1.0;
        if text.is_empty() { Self::default() } else { Self { html, height } }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Style {
    Caption,
    Kind,
    Rule,
}

/// A paragraph that starts with `lead` in bold.
pub(super) fn paragraph(style: Style, lead: &str, text: &str, width: f64) -> Vec<Block> {
    let (class, indent, above) = match style {
        Style::Caption => ("", 0.0, 0.0),
        Style::Kind => (" class=\"kind\"", 0.0, 1.2),
        Style::Rule => (" class=\"rule\"", 5.0, 0.0),
    };
    let whole = [lead, text].concat();
    let mut rest = &whole[..];
    let mut bold_left = lead.len();
    let mut blocks = Vec::new();
    while !rest.is_empty() {
        let most = rest.floor_char_boundary(LONGEST_PARAGRAPH);
        let end = match rest[..most].rfind(' ') {
            Some(space) if most < rest.len() => space + 1,
            _ => most,
        };
        let (bold, light) = rest[..end].split_at(bold_left.min(end));
        let opening = if bold.is_empty() { String::new() } else { format!("<b>{}</b>", Escaped(bold)) };
        let html = format!("<p{class} dir=\"auto\">{opening}{}</p>\n", Escaped(light));
        blocks.push(Block { html, height: above + LINE * lines(&rest[..end], SIZE, width - indent) });
        rest = &rest[end..];
        bold_left -= bold.len();
    }
    blocks
}

/// A list in columns.
pub(super) fn word_list(words: &[String], width: f64) -> Vec<Block> {
    let widest = words.iter().map(|word| advance(word, SIZE) * 1.1 + 3.0).fold(1.0, f64::max);
    if widest > width {
        return words.iter().flat_map(|word| paragraph(Style::Caption, "", word, width)).collect();
    }
    let columns = ((width / widest) as usize).min(6).min(words.len()).max(1);
    let span = short(width.min(columns as f64 * (widest + 4.0)));
    let block = |words: &[String]| {
        let mut html = format!("<ul style=\"columns: {columns}; width: {span}mm\">\n");
        for word in words.iter() {
            _ = writeln!(html, "<li>{}</li>", Escaped(word));
        }
        Block { html: html + "</ul>\n", height: LINE * words.len().div_ceil(columns) as f64 }
    };
    words.chunks(columns * MOST_ROWS).map(block).collect()
}

/// Lists of clues, which run on from one column to the next. A long one is made into several blocks.
pub(super) fn clue_lists(lists: &[(&str, &[(String, String)])], width: f64) -> Vec<Block> {
    const SIZE: f64 = 3.0;
    const LINE: f64 = 3.8;
    const NARROWEST: f64 = 43.0;
    const GAP: f64 = 3.0;
    const INDENT: f64 = 6.0;
    const MOST_LINES: f64 = 42.0;
    let columns = (width / NARROWEST).floor().max(1.0);
    let room = (width + GAP) / columns - GAP - INDENT;
    let mut items = Vec::new();
    for &(heading, clues) in lists {
        items.push((format!("<li class=\"heading\">{}</li>\n", Escaped(heading)), 1.0));
        for (number, text) in clues {
            let html = format!("<li dir=\"auto\"><b>{}</b>{}</li>\n", Escaped(number), Escaped(text));
            items.push((html, lines(text, SIZE, room).max(1.0)));
        }
    }
    let mut blocks = Vec::new();
    let mut rest = &items[..];
    while !rest.is_empty() {
        let mut total = 0.0;
        let mut count = 0;
        while count < rest.len() && (count == 0 || total + rest[count].1 <= MOST_LINES * columns) {
            total += rest[count].1;
            count += 1;
        }
        let (taken, later) = rest.split_at(count);
        // No clue is split between columns, and no heading ends one.
        let spare = taken.iter().map(|item| item.1).fold(0.0, f64::max);
        let html: String = taken.iter().map(|item| &*item.0).collect();
        let html =
            format!("<ul class=\"clues\" style=\"columns: {columns}; width: {}mm\">\n{html}</ul>\n", short(width));
        blocks.push(Block { html, height: LINE * ((total / columns).ceil() + spare) });
        rest = later;
    }
    blocks
}

/// Names, each after its sample if it has one, as many to a line as fit.
pub(super) fn key(entries: &[(&str, Option<Drawing>)], width: f64) -> Vec<Block> {
    /// The height of a sample, which is that of its cells.
    const SAMPLE: f64 = 6.5;
    const SCALE: f64 = SAMPLE / CELL;
    const GAP: f64 = 5.0;
    let mut rows = Vec::<Block>::new();
    let mut taken = f64::INFINITY;
    for (name, sample) in entries {
        let extent = advance(name, SIZE) + sample.as_ref().map_or(0.0, |sample| sample.size().0 * SCALE + 1.0);
        if taken + extent > width {
            rows.push(Block::default());
            taken = 0.0;
        }
        taken += extent + GAP;
        let height = LINE * (extent / width).ceil().max(1.0) + if sample.is_some() { SAMPLE - LINE } else { 0.0 };
        let sample = sample.as_ref().map(|sample| sample.element(name, SCALE, "mm")).unwrap_or_default();
        let item = format!("<span>{}{}</span>\n", sample.trim_end(), Escaped(name));
        if let Some(row) = rows.last_mut() {
            row.html.push_str(&item);
            row.height = row.height.max(height);
        }
    }
    rows.into_iter().map(|row| Block { html: format!("<div class=\"key\">\n{}</div>\n", row.html), ..row }).collect()
}

fn lines(text: &str, size: f64, width: f64) -> f64 {
    wrap(text, size, width).iter().map(|line| (advance(line, size) / width).ceil()).sum()
}
