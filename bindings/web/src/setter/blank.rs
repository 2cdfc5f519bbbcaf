//! A board with nothing on it yet.

use gridwright::Error;
use gridwright::definition::Context;
use gridwright::grid::Side;
use serde_json::{Value, json};

use super::sheet::{LONGEST_SIDE, Sheet, Table, parse};
use super::tools::{Job, SOLUTION, Tool};
use super::{Spot, runs};

/// The keys of an example that a blank board does not take over.
const PARTICULAR: [&str; 13] = [
    "title",
    "author",
    "notes",
    "answer",
    "rules",
    "clues",
    "solution",
    "across",
    "down",
    "given",
    "words",
    "copyright",
    "boxes",
];

/// The kind's example without its clues, at another size if `size` gives one. A kind with no board keeps its example.
pub(crate) fn blank(kind: &str, size: &str, context: &Context) -> Result<String, Error> {
    let Some(example) = context.registry().example(kind) else { return Ok(format!("kind = \"{kind}\"\n")) };
    let Some(old) = Sheet::read(example, context).ok().filter(|sheet| !sheet.tools.is_empty()) else {
        return Ok(example.to_owned());
    };
    let size = if size.trim().is_empty() { (old.rows, old.columns) } else { parse_size(size)? };
    // A crossword makes no sense until it is filled in, wherever its blocks are.
    if old.keys.contains_key(SOLUTION) {
        return cleared(&old, size, Blocks::None, context);
    }
    for blocks in [Blocks::None, Blocks::TopAndLeft, Blocks::AsInExample] {
        if let Ok(text) = cleared(&old, size, blocks, context)
            && Sheet::read(&text, context).is_ok_and(|sheet| sheet.picture.is_some())
        {
            return Ok(text);
        }
    }
    cleared(&old, size, Blocks::None, context)
}

/// Where a board has `#` from the start. A Kakuro or a samurai makes no sense with none.
#[derive(Clone, Copy)]
enum Blocks {
    None,
    TopAndLeft,
    AsInExample,
}

fn parse_size(text: &str) -> Result<Spot, Error> {
    let sides: Option<Vec<usize>> = text.split(['x', 'X', '×']).map(|side| side.trim().parse().ok()).collect();
    match sides.as_deref() {
        Some(sides) if sides.iter().any(|side| !(2..=LONGEST_SIDE).contains(side)) => {
            Err(Error::limit(format!("a blank board has from 2 to {LONGEST_SIDE} cells a side")))
        }
        Some(&[side]) => Ok((side, side)),
        Some(&[rows, columns]) => Ok((rows, columns)),
        _ => Err(Error::input("--size takes a number, or rows and columns such as 8x10")),
    }
}

fn cleared(old: &Sheet, size @ (rows, columns): Spot, blocks: Blocks, context: &Context) -> Result<String, Error> {
    let mut sheet = Sheet::read(&old.text(), context)?;
    sheet.document = parse(&old.definition.export("toml", context)?)?;
    sheet.document.retain(|key, _| !PARTICULAR.contains(&key) && key != "version");
    match old.keys.get("size") {
        Some(Value::Array(_)) => sheet.set("size", &json!([rows, columns])),
        Some(_) if rows != columns => {
            return Err(Error::input("this kind has a square board; give --size as one number"));
        }
        Some(_) => sheet.set("size", &rows.into()),
        // A sudoku's grid shows its size only if that is a usual one.
        None if old.definition.kind() == "sudoku" && (rows != columns || rows < 4) => {
            sheet.set("size", &json!([rows, columns]));
        }
        None => {}
    }
    for tool in &old.tools {
        clear(&mut sheet, tool, size, blocks)?;
    }
    if old.definition.kind() == "criss-cross" {
        sheet.document.remove("grid");
        sheet.set_table(SOLUTION, &Table::filled(size, "#"));
    } else if old.keys.contains_key("words") || old.definition.kind() == "codeword" {
        sheet.set("words", &json!([]));
    }
    Ok(sheet.text())
}

fn clear(sheet: &mut Sheet, tool: &Tool, size @ (rows, columns): Spot, blocks: Blocks) -> Result<(), Error> {
    match &tool.job {
        Job::Drawing(drawing) if sheet.keys.contains_key(&drawing.key) => {
            let mut table = Table::filled(drawing.extent(size), drawing.blank);
            let is_block: Vec<bool> = match blocks {
                Blocks::None => Vec::new(),
                Blocks::TopAndLeft => {
                    (0..rows * columns).map(|index| index < columns || index % columns == 0).collect()
                }
                Blocks::AsInExample => {
                    sheet.table(&drawing.key, table.size(), ".")?.tokens.iter().map(|token| token == "#").collect()
                }
            };
            for (token, _) in table.tokens.iter_mut().zip(is_block).filter(|&(_, is_block)| is_block) {
                "#".clone_into(token);
            }
            sheet.set_table(&drawing.key, &table);
        }
        Job::Sides(sides) => {
            for (side, key) in sides {
                let length = if matches!(side, Side::Top | Side::Bottom) { columns } else { rows };
                sheet.set(key, &json!(vec!["."; length]));
            }
        }
        Job::Rooms(key) if sheet.keys.contains_key(key) => sheet.set_table(key, &Table::filled(size, "a")),
        Job::Cages(key) => {
            sheet.set_table(key, &Table::filled(size, "."));
            sheet.document.insert("clues", toml_edit::table());
        }
        Job::List(list) => sheet.set(&list.key, &json!([])),
        Job::Runs => runs::clues(&Table::filled(size, ".")).iter().for_each(|(key, runs)| sheet.set(key, runs)),
        _ => {}
    }
    Ok(())
}
