//! Draws what the tools have written, where the puzzle's own picture is lacking or does not show it.

use gridwright::definition::CluePlace;
use gridwright::grid::{Grid, Side};
use gridwright::picture::{Colour, EdgeMark, Fill, Mark, Picture, Role, Stroke};

use super::lists::cells_of;
use super::sheet::{Sheet, cells_in};
use super::tokens::token;
use super::tools::{Drawing, Job, SOLUTION, Shape, Tool};
use super::{Spot, runs};

pub(super) fn draw(sheet: &Sheet) -> Option<Picture> {
    let writes_an_answer = |tool: &Tool| match &tool.job {
        Job::Drawing(drawing) => drawing.key == SOLUTION,
        job => matches!(job, Job::Runs),
    };
    let mut picture = match &sheet.picture {
        Some(picture) if sheet.tools.iter().any(writes_an_answer) => picture.clone(),
        Some(_) => return None,
        None => Picture::new(&Grid::new(sheet.rows, sheet.columns).ok()?),
    };
    for tool in &sheet.tools {
        draw_job(sheet, &tool.job, &mut picture);
    }
    Some(picture)
}

fn draw_job(sheet: &Sheet, job: &Job, picture: &mut Picture) -> Option<()> {
    let grid = picture.grid().clone();
    let cells = |spots: &[Spot]| {
        Vec::from_iter(spots.iter().filter_map(|&(row, column)| grid.cell(row.checked_sub(1)?, column.checked_sub(1)?)))
    };
    match job {
        Job::Drawing(drawing) => draw_tokens(sheet, drawing, picture)?,
        Job::Sides(sides) => sides.iter().for_each(|(side, key)| draw_side(sheet, *side, key, picture)),
        Job::Rooms(key) | Job::Cages(key) => {
            let table = sheet.table(key, (sheet.rows, sheet.columns), ".").ok()?;
            let mut rooms = std::collections::BTreeMap::<&str, Vec<_>>::new();
            for cell in grid.cells() {
                rooms.entry(&table.tokens[cell.index()]).or_default().push(cell);
            }
            for (name, room) in rooms.into_iter().filter(|(name, _)| *name != ".") {
                let clue = sheet.keys.get("clues").and_then(|clues| clues.get(name));
                picture.labelled_region(room, clue.map(token).unwrap_or_default());
            }
        }
        Job::List(list) => {
            for item in sheet.list(&list.key) {
                match cells(&cells_in(&token(&item)))[..] {
                    [a, b] if list.joint.contains('>') => picture.between(a, b, EdgeMark::Greater, ""),
                    [a, b] if list.is_of_pairs => picture.between(a, b, EdgeMark::Bar, ""),
                    ref path => picture.line(Stroke::Thermometer, "", path.iter().copied()),
                };
            }
        }
        Job::Rule(rule) => {
            for (spots, table) in cells_of(sheet, rule).iter().zip(sheet.list("rules")) {
                let label = rule.number.and_then(|key| table.get(key)).map(token).unwrap_or_default();
                match spots {
                    Some(spots) if rule.shape == Shape::Group => _ = picture.cage(cells(spots), label),
                    Some(spots) => _ = picture.line(Stroke::Plain(Colour::Grey), "", cells(spots)),
                    None => {}
                }
            }
        }
        Job::SideRule(_) => {}
        Job::Runs => {
            let table = runs::picture(sheet)?;
            for cell in grid.cells().filter(|cell| table.tokens[cell.index()] == runs::SHADED) {
                picture.fill(cell, Fill::Shaded);
            }
        }
    }
    Some(())
}

fn draw_tokens(sheet: &Sheet, drawing: &Drawing, picture: &mut Picture) -> Option<()> {
    let table = sheet.table(&drawing.key, drawing.extent((sheet.rows, sheet.columns)), drawing.blank).ok()?;
    let grid = picture.grid().clone();
    for (index, token) in table.tokens.iter().enumerate().filter(|(_, token)| !matches!(&***token, "." | "?")) {
        let row = index / table.width;
        let column = index % table.width;
        let dot = if token == "x" { Mark::BlackDot } else { Mark::WhiteDot };
        match drawing.place {
            CluePlace::Points => picture.point(row, column, Mark::Disc, token),
            CluePlace::Halves => match [row, column].map(|it| [it / 2, it.div_ceil(2)]) {
                [[top, bottom], [left, right]] if top != bottom && left != right => {
                    picture.point(bottom, right, dot, "")
                }
                [[top, bottom], [left, right]] if top == bottom && left == right => {
                    picture.mark(grid.cell(top, left)?, dot)
                }
                [[top, bottom], [left, right]] => {
                    picture.between(grid.cell(top, left)?, grid.cell(bottom, right)?, EdgeMark::WhiteDot, "")
                }
            },
            _ if token == "#" => picture.fill(grid.cell(row, column)?, Fill::Blocked),
            _ => picture.text(grid.cell(row, column)?, token, Role::Given),
        };
    }
    Some(())
}

fn draw_side(sheet: &Sheet, side: Side, key: &str, picture: &mut Picture) {
    for (index, clue) in sheet.list(key).iter().map(token).enumerate().filter(|(_, clue)| clue != ".") {
        picture.outside(side, index, clue);
    }
}
