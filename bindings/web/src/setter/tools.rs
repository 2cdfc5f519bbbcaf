//! The tools of each kind. A genre's follow from its keys.

use gridwright::definition::{ClueKey, CluePlace};
use gridwright::grid::Side;
use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::tokens::{Tokens, token};
use crate::wording::label;

/// The key of a crossword's letters.
pub(super) const SOLUTION: &str = "solution";

#[derive(Clone)]
pub(super) struct Tool {
    name: String,
    pub job: Job,
    pub tokens: Tokens,
}

/// What a tool writes.
#[derive(Clone)]
pub(super) enum Job {
    Drawing(Drawing),
    /// A list for each of these sides, under a key.
    Sides(Vec<(Side, String)>),
    /// A drawing of rooms, under this key.
    Rooms(String),
    /// The same, with a clue for each.
    Cages(String),
    List(List),
    Rule(Rule),
    /// `[[rules]]` tables for the rows and columns.
    SideRule(Rule),
    /// A nonogram's picture, from which its clues follow.
    Runs,
}

#[derive(Clone)]
pub(super) struct Drawing {
    pub key: String,
    /// Cells, points or halves.
    pub place: CluePlace,
    /// What stands for no clue.
    pub blank: &'static str,
}

/// A list of texts, each of which names some cells.
#[derive(Clone)]
pub(super) struct List {
    pub key: String,
    /// What stands between the names.
    pub joint: String,
    pub is_of_pairs: bool,
}

/// `[[rules]]` tables of one type.
#[derive(Clone, Copy)]
pub(super) struct Rule {
    pub name: &'static str,
    pub shape: Shape,
    /// The key of its number, if it has one.
    pub number: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    Pair,
    Path,
    /// A path whose first cell is its `bulb`.
    Arrow,
    Group,
}

impl Tool {
    fn new(name: &str, job: Job, tokens: Tokens) -> Self {
        Self { name: label(name), job, tokens }
    }

    fn cells(name: &str, key: &str, blank: &'static str, tokens: Tokens) -> Self {
        Self::new(name, Job::Drawing(Drawing { key: key.to_owned(), place: CluePlace::Cells, blank }), tokens)
    }

    /// What the page lets it point at.
    fn target(&self) -> &'static str {
        match &self.job {
            Job::Drawing(Drawing { place: CluePlace::Points, .. }) => "point",
            Job::Drawing(Drawing { place: CluePlace::Halves, .. }) => "half",
            Job::Drawing(_) => "cell",
            Job::Sides(_) | Job::SideRule(_) => "margin",
            Job::List(List { is_of_pairs: true, .. }) | Job::Rule(Rule { shape: Shape::Pair, .. }) => "pair",
            Job::List(_) | Job::Rule(Rule { shape: Shape::Path | Shape::Arrow, .. }) => "path",
            Job::Rooms(_) | Job::Cages(_) | Job::Rule(_) | Job::Runs => "group",
        }
    }

    fn help(&self) -> &'static str {
        match (&self.job, self.target()) {
            (Job::Runs, _) => "Tap or drag to shade the picture, and again to clear it. The clues follow.",
            (Job::Rooms(_), _) => "Drag over cells to make them one room or region. A tap makes one of a single cell.",
            (_, "group") if self.tokens.keys().is_empty() => {
                "Drag over cells to mark them. Pick one and Erase to undo."
            }
            (_, "group") => "Drag over cells to make a cage, and then give its clue.",
            (_, "pair") => "Drag from a cell to its neighbour, and again to take the mark away.",
            (_, "path") => "Drag along the line from its start. To remove it, pick a cell of it and Erase.",
            (Job::Drawing(Drawing { key, .. }), _) if key == SOLUTION => {
                "Pick a square and spell the answers, with # for a block. Then write their clues in the text."
            }
            _ if self.tokens.forms.iter().any(|form| form.contains('\\')) => {
                "Pick a square, and give the sum down, then \\, then the sum across. Either sum may be left out."
            }
            _ if self.tokens.cycles() => "Tap a place to change it.",
            _ => "Pick a place, and then give its clue.",
        }
    }
}

impl Serialize for Tool {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let sides: Vec<String> = match &self.job {
            Job::Sides(sides) => sides.iter().map(|(side, _)| side.to_string()).collect(),
            Job::SideRule(_) => Side::ALL.map(|side| side.to_string()).into(),
            _ => Vec::new(),
        };
        let Self { name, tokens, .. } = self;
        json!({ "name": name, "target": self.target(), "help": self.help(), "keys": tokens, "sides": sides })
            .serialize(serializer)
    }
}

/// The tools of a definition that has these keys, on a board with a longer side of `side`.
pub(super) fn of(kind: &str, clue_keys: &[ClueKey], keys: &Map<String, Value>, side: usize) -> Vec<Tool> {
    let letters = |others: &[char]| Tokens::signs(('A'..='Z').chain(others.iter().copied()));
    match kind {
        "sudoku" => sudoku(keys, side),
        "nonogram" => vec![Tool::new("picture", Job::Runs, Tokens::default())],
        "word-search" | "boggle" | "word-cover" => vec![Tool::cells("letters", "grid", ".", letters(&[]))],
        "crossword" | "criss-cross" if keys.contains_key(SOLUTION) => {
            vec![Tool::cells("solution", SOLUTION, if kind == "crossword" { "." } else { "#" }, letters(&['#']))]
        }
        "crossword" | "criss-cross" => {
            vec![
                Tool::cells("blocks", "grid", ".", Tokens::signs(["#"])),
                Tool::cells("letters", "grid", ".", letters(&[])),
            ]
        }
        "codeword" => vec![Tool::cells("numbers", "grid", "#", Tokens::numbers(1, 26))],
        "polyominoes" => vec![Tool::cells("board", "board", "#", Tokens::signs(["."]))],
        "grid" => grid(keys),
        _ => genre(clue_keys),
    }
}

fn genre(keys: &[ClueKey]) -> Vec<Tool> {
    let mut tools: Vec<Tool> = Vec::new();
    for ClueKey { name, place, forms, least, greatest, .. } in keys {
        let key = name.clone();
        let has_arrows = *place != CluePlace::Cages;
        let tokens = Tokens { forms: forms.clone(), has_arrows, least: *least, greatest: *greatest };
        let list =
            |joint: &str, is_of_pairs| Job::List(List { key: name.clone(), joint: joint.to_owned(), is_of_pairs });
        let tool = match *place {
            CluePlace::Cells | CluePlace::Points | CluePlace::Halves => {
                let drawing = Drawing { key, place: *place, blank: "." };
                Tool::new(if name == "grid" { "clues" } else { name }, Job::Drawing(drawing), tokens)
            }
            CluePlace::Rooms => Tool::new(name, Job::Rooms(key), Tokens::default()),
            CluePlace::Cages => Tool::new(name, Job::Cages(key), tokens),
            CluePlace::Beside(side) => {
                if let Some(Tool { job: Job::Sides(sides), .. }) = tools.last_mut() {
                    sides.push((side, key));
                    continue;
                }
                Tool::new("outside", Job::Sides(vec![(side, key)]), tokens)
            }
            CluePlace::Edges => Tool::new(name, list("-", true), Tokens::default()),
            CluePlace::Signs => Tool::new(name, list(&format!(" {} ", forms.concat()), true), Tokens::default()),
            CluePlace::Paths => Tool::new(name, list("-", false), Tokens::default()),
            _ => continue,
        };
        tools.push(tool);
    }
    tools
}

fn sudoku(keys: &Map<String, Value>, side: usize) -> Vec<Tool> {
    let sums = || Tokens::numbers(0, 999);
    let digits = digits(keys, side);
    let cages = if keys.contains_key("cages") {
        Job::Cages("cages".to_owned())
    } else {
        Job::Rule(Rule { name: "killer-cage", shape: Shape::Group, number: Some("sum") })
    };
    let sandwich = Rule { name: "sandwich", shape: Shape::Path, number: Some("sum") };
    let mut tools = vec![
        Tool::cells("givens", "grid", ".", digits),
        Tool::new("cages", cages, sums()),
        Tool::new("regions", Job::Rooms("regions".to_owned()), Tokens::default()),
        Tool::new("sandwich", Job::SideRule(sandwich), sums()),
    ];
    for (shape, names) in [
        (Shape::Arrow, &["arrow"][..]),
        (Shape::Path, &["thermometer", "whispers", "renban", "palindrome"]),
        (Shape::Pair, &["white-dot", "black-dot", "greater-than", "x", "v"]),
        (Shape::Group, &["odd", "even", "extra-region"]),
    ] {
        let tool =
            |&name: &&'static str| Tool::new(name, Job::Rule(Rule { name, shape, number: None }), Tokens::default());
        tools.extend(names.iter().map(tool));
    }
    tools
}

/// A large sudoku whose grid has letters goes on from 9 with those.
fn digits(keys: &Map<String, Value>, side: usize) -> Tokens {
    let text = |key: &str| keys.get(key).and_then(Value::as_str).unwrap_or_default();
    let symbols = text("symbols");
    if symbols.contains([',', ' ']) {
        Tokens::signs(symbols.split([',', ' ']).filter(|symbol| !symbol.is_empty()))
    } else if !symbols.is_empty() {
        Tokens::signs(symbols.chars())
    } else if side > 9 && text("grid").contains(|c: char| c.is_ascii_uppercase()) {
        Tokens::signs(('1'..='9').chain('A'..='Z').take(side))
    } else {
        Tokens::range(text("digits")).unwrap_or_else(|| Tokens::numbers(1, side as u64))
    }
}

fn grid(keys: &Map<String, Value>) -> Vec<Tool> {
    let symbols = keys.get("symbols").unwrap_or_default();
    let listed = || Tokens::signs(symbols.as_array().into_iter().flatten().map(token));
    let tokens = symbols.as_str().and_then(Tokens::range).unwrap_or_else(listed);
    let blank = if tokens.forms.iter().any(|form| form == ".") { "?" } else { "." };
    vec![
        Tool::cells("givens", "grid", blank, tokens),
        Tool::cells("clues", "clues", ".", Tokens::numbers(0, 999)),
        Tool::new("regions", Job::Rooms("regions".to_owned()), Tokens::default()),
    ]
}
