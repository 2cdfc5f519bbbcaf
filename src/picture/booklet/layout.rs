//! Sets figures in rows, in order. A page takes rows while their cells are of an easy size, and the cells then grow to
//! fill it.

use super::blocks::Block;
use super::figure::{Figure, Setting};
use super::pages::Pages;
use crate::picture::svg::short;

/// Between figures, in millimetres, and the most that spare room adds to it between rows.
const GUTTER: f64 = 6.0;
const MOST_SLACK: f64 = 10.0;
/// How many times the least that will do a cell may be.
const MOST_GROWTH: f64 = 2.2;
/// With this much of a page left, figures are made to fit it rather than leave it empty.
const MOST_OF_A_PAGE: f64 = 0.7;

type Row<'a> = Vec<Setting<'a>>;

/// As many to a page as leave room to write in them, in up to `columns` columns.
pub(super) fn fill(pages: &mut Pages, mut figures: &[Figure], columns: usize) {
    while !figures.is_empty() {
        let tallest = if is_mostly_free(pages) { pages.room() } else { pages.depth() };
        let mut rows = Vec::new();
        while !figures.is_empty() {
            let row = next_row(figures, columns, pages.area.width, tallest);
            let count = row.len();
            rows.push(row);
            // The least cells that will do are better than half a page left empty.
            if spare(&rows, pages.room(), if rows.len() == 2 { 1.0 } else { pages.area.ease }) < 0.0 {
                rows.pop();
                break;
            }
            figures = &figures[count..];
        }
        write(pages, &rows);
    }
}

/// Just `count` to a page, each with an equal share of it.
pub(super) fn share(pages: &mut Pages, figures: &[Figure], count: usize) {
    let columns = match count {
        ..=2 => 1,
        3..=6 => 2,
        _ => 3,
    };
    for figures in figures.chunks(count) {
        let width = part(pages.area.width, columns);
        let set = |room: f64| -> Vec<Row> {
            let tallest = part(room, count.div_ceil(columns));
            figures.chunks(columns).map(|row| row.iter().map(|figure| figure.set(width, tallest)).collect()).collect()
        };
        if !is_mostly_free(pages) && !set(pages.room()).iter().flatten().all(Setting::is_roomy) {
            pages.turn();
        }
        write(pages, &set(pages.room()));
    }
}

fn is_mostly_free(pages: &Pages) -> bool {
    pages.room() >= pages.depth() * MOST_OF_A_PAGE
}

/// One of so many equal parts with gutters between.
fn part(length: f64, parts: usize) -> f64 {
    (length + GUTTER) / parts as f64 - GUTTER
}

/// The most of the next figures that stand side by side without their cells getting too small.
fn next_row<'a>(figures: &'a [Figure], columns: usize, width: f64, tallest: f64) -> Row<'a> {
    let row = |count| figures.iter().take(count).map(|figure| figure.set(part(width, count), tallest)).collect();
    (2..=columns).rev().map(row).find(|row: &Row| row.iter().all(Setting::is_roomy)).unwrap_or_else(|| row(1))
}

fn height(row: &Row, growth: f64) -> f64 {
    row.iter().map(|setting| setting.height(growth)).fold(0.0, f64::max)
}

/// What these rows leave of some room. Rounding must not fail rows that take it exactly.
fn spare(rows: &[Row], room: f64, growth: f64) -> f64 {
    room + 0.01 + GUTTER - rows.iter().map(|row| height(row, growth) + GUTTER).sum::<f64>()
}

/// Finishes a page with these rows, and starts the next with any text that they have no room for.
fn write(pages: &mut Pages, rows: &[Row]) {
    let room = pages.room();
    let mut growths = (0..).map(|step| MOST_GROWTH - 0.02 * f64::from(step)).take_while(|&growth| growth > 1.0);
    let growth = growths.find(|&growth| spare(rows, room, growth) >= 0.0).unwrap_or(1.0);
    let gap = GUTTER + (spare(rows, room, growth) / rows.len() as f64).clamp(0.0, MOST_SLACK);
    for (index, row) in rows.iter().enumerate() {
        let height = height(row, growth);
        let above = if index == 0 { 0.0 } else { gap };
        let style = format!("height: {}mm; margin-top: {}mm", short(height), short(above));
        let mut html = format!("<div class=\"row\" style=\"{style}\">\n");
        for setting in row.iter() {
            setting.write(&mut html, growth);
        }
        pages.put(&Block { html: html + "</div>\n", height: height + above });
    }
    pages.turn();
    for figure in rows.iter().flatten().filter(|setting| setting.runs_on).map(|setting| setting.figure) {
        let heading = figure.heading(pages.area.width);
        let text = figure.small_print(pages.area.width);
        if heading.height + text.first().map_or(0.0, |block| block.height) > pages.room() {
            pages.turn();
        }
        for block in [heading].iter().chain(&text) {
            pages.flow(block);
        }
        pages.divide();
    }
}
