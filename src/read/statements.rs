//! Where a statement of pasted code with data in it starts and ends.

use super::lines::Lines;
use super::tokens::{Token, is_short, tokens};

/// How many more brackets `line` opens than it closes, outside quotes and comments.
pub(crate) fn depth_change(line: &str) -> isize {
    tokens(line).map(|token| isize::from(matches!(token, Token::Open(_))) - isize::from(token == Token::Close)).sum()
}

/// Whether `text` opens a list of strings or of cells.
pub(crate) fn opens(text: &str) -> bool {
    if !text.contains(['[', '{', '(']) {
        return false;
    }
    // The last bracket, and the cells since then, while nothing but cells has followed it.
    let mut open = None;
    let mut cells = 0;
    for token in tokens(text) {
        match token {
            Token::Open(bracket) => {
                open = Some(bracket);
                cells = 0;
            }
            Token::Quoted(_) if open.is_some() => return true,
            Token::Bare(word) if is_short(word) => cells += 1,
            Token::Code(_) => {}
            _ => open = None,
        }
        let enough = if open == Some('(') { 4 } else { 2 };
        if open.is_some() && cells >= enough {
            return true;
        }
    }
    false
}

/// Whether the line at `offset` opens data, perhaps with its items on the lines below.
pub(crate) fn opens_at(lines: &mut Lines, offset: usize) -> bool {
    let mut text = String::new();
    for offset in offset..offset + 8 {
        let Some(line) = lines.peek(offset) else { break };
        text.extend([line, "\n"]);
        let is_item = text.len() > line.len() + 1 && tokens(line).take(2).count() == 1 && line.trim().len() < 8;
        if opens(&text) || !(is_item || text.trim_end().ends_with(['[', '{', '(', '='])) {
            break;
        }
    }
    opens(&text)
}

/// One list of cells alone on its line, as code prints the rows of a grid.
fn is_printed_row(line: &str) -> bool {
    let tokens: Vec<Token> = tokens(line).take(67).collect();
    let is_cell = |token: &Token| matches!(token, Token::Bare(cell) | Token::Quoted(cell) if is_short(cell));
    matches!(&tokens[..], [Token::Open(_), cells @ .., Token::Close] if cells.len() > 1 && cells.iter().all(is_cell))
}

/// The statement that starts at `offset`, and how many lines it has. Printed rows are gathered into one list.
pub(crate) fn statement(lines: &mut Lines, offset: usize) -> (String, usize) {
    let mut text = String::new();
    let mut depth = 0;
    let mut count = 0;
    let mut rows = 0;
    let mut awaits_value = false;
    while !(rows > 0 && lines.would_wait(offset + count))
        && let Some(line) = lines.peek(offset + count)
    {
        let is_row = (count == 0 || rows > 0) && is_printed_row(line);
        if rows > 0 && !is_row && !line.trim_start().starts_with(['#', '/']) {
            break;
        }
        text.extend([line, "\n"]);
        depth += depth_change(line);
        count += 1;
        rows += usize::from(is_row);
        if let Some(last) = line.trim_end().chars().next_back() {
            awaits_value = last == '=';
        }
        if rows == 0 && depth <= 0 && !awaits_value {
            break;
        }
    }
    (if rows > 1 { format!("[{text}]") } else { text }, count)
}
