//! Sets figures in rows, in order. Those of one family get one size: the largest that fits their share of a page.

use std::collections::HashMap;

use super::blocks::{Block, Column};
use super::figure::{Figure, Heading, SizedFigure};
use super::pages::Pages;
use crate::picture::svg::short;

/// Between figures, in millimetres, and the most that spare room adds to it between rows.
const GAP: f64 = 6.0;
const MOST_SLACK: f64 = 16.0;

/// How a page is divided among figures.
#[derive(Clone, Copy)]
pub(super) struct Division {
    pub columns: usize,
    pub rows: usize,
}

impl Division {
    const WHOLE: Self = Self { columns: 1, rows: 1 };

    fn count(self) -> usize {
        self.columns * self.rows
    }

    /// Every division that is no finer than this one.
    fn coarser(self) -> impl Iterator<Item = Self> {
        (1..=self.columns).flat_map(move |columns| (1..=self.rows).map(move |rows| Self { columns, rows }))
    }
}

#[derive(Clone, Copy)]
pub(super) enum Density {
    /// Just so many to a page.
    Exactly(usize),
    /// As many as leave cells of `ease` times the least that will do, up to the finest division.
    Roomy { finest: Division, ease: f64 },
}

/// Figures whose size has been chosen.
pub(super) struct Layout<'a> {
    /// Each with the number of figures that stand side by side at its width.
    figures: Vec<(SizedFigure<'a>, usize)>,
    most_on_a_page: usize,
}

impl<'a> Layout<'a> {
    /// Sizes figures for pages that have `depth` of the `column` for them.
    pub fn new(figures: &'a [Figure], column: Column, depth: f64, density: Density) -> Self {
        let page = Page { column, depth };
        let mut sizes = HashMap::new();
        for family in families(figures) {
            let size = page.choose(&family, figures.len(), density);
            sizes.extend(family.iter().map(|figure| ((&figure.name, figure.side), size)));
        }
        let set = |figure: &'a Figure| {
            let (division, cell) = sizes[&(&figure.name, figure.side)];
            let mut sized = page.set(figure, division);
            sized.cell = cell;
            (sized, division.columns)
        };
        let most_on_a_page = match density {
            Density::Exactly(count) => count,
            Density::Roomy { finest, .. } => finest.count(),
        };
        Self { figures: figures.iter().map(set).collect(), most_on_a_page }
    }

    pub fn figures(&self) -> impl Iterator<Item = &SizedFigure<'a>> {
        self.figures.iter().map(|(sized, _)| sized)
    }

    /// Writes the rows, from where the page in hand has got to. The last page is left open.
    pub fn write(&self, pages: &mut Pages) {
        let mut rest = &self.figures[..];
        while !rest.is_empty() {
            let rows = take_rows(&mut rest, pages.room(), pages.room() == pages.depth(), self.most_on_a_page);
            let spare = pages.room() + GAP - rows.iter().map(|row| height(row) + GAP).sum::<f64>();
            let gap = GAP + (spare / rows.len() as f64).clamp(0.0, MOST_SLACK);
            for (index, row) in rows.iter().enumerate() {
                pages.put(&block(row, if index == 0 { 0.0 } else { gap }));
            }
            let mut running_on = rows.iter().copied().flatten().filter(|(sized, _)| sized.runs_on).peekable();
            if !rest.is_empty() || running_on.peek().is_some() {
                pages.turn();
            }
            for (SizedFigure { figure, .. }, _) in running_on {
                let Heading { bold, light } = &figure.heading;
                pages.flow_under(pages.column().heading(bold, light), &figure.small_print(pages.column()));
                pages.divide();
            }
        }
    }
}

/// The figures of one name whose boards are within a third of each other's size.
fn families<'a>(figures: &'a [Figure]) -> Vec<Vec<&'a Figure<'a>>> {
    let mut sorted = Vec::from_iter(figures);
    sorted.sort_by_key(|figure| (&figure.name, figure.side));
    let mut families: Vec<Vec<&Figure>> = Vec::new();
    for figure in sorted {
        match families.last_mut() {
            Some(family) if family[0].name == figure.name && 3 * figure.side < 4 * family[0].side => {
                family.push(figure)
            }
            _ => families.push(vec![figure]),
        }
    }
    families
}

type Row<'a> = &'a [(SizedFigure<'a>, usize)];

/// Takes the rows that fit some room. A fresh page takes one at least.
fn take_rows<'a>(rest: &mut Row<'a>, mut room: f64, is_fresh: bool, mut most: usize) -> Vec<Row<'a>> {
    let mut rows = Vec::new();
    while let Some(&(_, columns)) = rest.first()
        && most > 0
    {
        let count = rest.iter().take(columns.min(most)).take_while(|(_, own)| *own == columns).count();
        let (row, later) = rest.split_at(count);
        // Rounding must not fail rows that take the room exactly.
        if height(row) > room + 0.01 && !(is_fresh && rows.is_empty()) {
            break;
        }
        rows.push(row);
        room -= height(row) + GAP;
        most -= count;
        *rest = later;
    }
    rows
}

fn height(row: Row) -> f64 {
    row.iter().map(|(sized, _)| sized.height()).fold(0.0, f64::max)
}

fn block(row: Row, above: f64) -> Block {
    let style = format!("height: {}mm; margin-top: {}mm", short(height(row)), short(above));
    let mut html = format!("<div class=\"row\" style=\"{style}\">\n");
    for (sized, _) in row {
        sized.write(&mut html);
    }
    Block { html: html + "</div>\n", height: height(row) + above }
}

/// The part of a page that is shared out.
struct Page {
    column: Column,
    depth: f64,
}

impl Page {
    fn set<'a>(&self, figure: &'a Figure, division: Division) -> SizedFigure<'a> {
        let part = |length: f64, parts: usize| (length + GAP) / parts as f64 - GAP;
        figure.set(self.column.narrowed(part(self.column.width, division.columns)), part(self.depth, division.rows))
    }

    /// The largest cell that all of some figures have room for, if all are `acceptable`.
    fn cell(&self, figures: &[&Figure], division: Division, acceptable: impl Fn(&SizedFigure) -> bool) -> Option<f64> {
        let mut all_sized = figures.iter().map(|figure| self.set(figure, division));
        all_sized.try_fold(f64::INFINITY, |cell, sized| acceptable(&sized).then_some(cell.min(sized.cell)))
    }

    /// The division and the cell for a family, among `total` figures: fewest pages, and then largest cells.
    fn choose(&self, figures: &[&Figure], total: usize, density: Density) -> (Division, f64) {
        let any = |division| Some((division, self.cell(figures, division, |_| true)?));
        let choices: Vec<(Division, f64)> = match density {
            Density::Exactly(count) => {
                (1..=count).filter_map(|columns| any(Division { columns, rows: count.div_ceil(columns) })).collect()
            }
            Density::Roomy { finest, ease } => {
                let roomy = |division| Some((division, self.cell(figures, division, |it| it.is_roomy(ease))?));
                finest.coarser().skip(1).filter_map(roomy).chain(any(Division::WHOLE)).collect()
            }
        };
        let pages = |division: Division| match density {
            Density::Exactly(_) => 0,
            Density::Roomy { .. } => total.div_ceil(division.count()),
        };
        let best = choices.into_iter().min_by(|a, b| pages(a.0).cmp(&pages(b.0)).then(b.1.total_cmp(&a.1)));
        best.expect("a figure can always have a whole page")
    }
}
