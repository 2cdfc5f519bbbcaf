//! Rules that read a group from one end to the other.

use indexmap::{IndexMap, IndexSet};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Figure, GridPuzzle, Group, Phrases, Target, Targets, pair_up};
use crate::Error;
use crate::constraints::{self, Automaton};
use crate::engine::{Cell, Values};
use crate::plugins::grid_kind::keys::{AnySymbol, WrittenSymbol};
use crate::read::{excerpt, unknown};

grid_rules!(Pattern = "pattern", Machine = "machine", Runs = "runs", Visible = "visible");

/// These rules cost the length of a line times the size of its clue.
const LONGEST_LINE: usize = 1000;

fn line(group: &Group) -> Result<Vec<Cell>, Error> {
    if group.cells().len() > LONGEST_LINE {
        return Err(Error::limit(format!("this rule reads at most {LONGEST_LINE} cells in a group")).at_key("over"));
    }
    Ok(group.cells().to_vec())
}

/// A group's symbols, in order, match a regular expression from end to end.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Pattern {
    over: Phrases,
    /// Spaces are ignored. Write the symbols `.` and `*` as `\.` and `\*`, and the numbers from 10 as `A`, `B` and so on.
    regex: String,
}

impl Pattern {
    fn post(&self, puzzle: &mut GridPuzzle) -> Result<(), Error> {
        let are_numbers = puzzle.has_numbers();
        let letter = |value| if are_numbers { Some(char::from_digit(value, 36)?.to_ascii_uppercase()) } else { None };
        let symbols: Option<Vec<(char, u32)>> =
            puzzle.symbols().map(|(text, value)| Some((text.parse().ok().or_else(|| letter(value))?, value))).collect();
        let symbols = symbols.ok_or_else(|| Error::input("a pattern needs symbols of one character each"));
        let automaton = symbols.and_then(|symbols| Automaton::from_regex(&self.regex, symbols));
        let automaton = automaton.map_err(|error| error.at_key("regex"))?;
        // A few characters can make a large automaton, so each is charged as one.
        puzzle.spend(1 << 13)?;
        for group in puzzle.over(&self.over)? {
            puzzle.post(&group, "the pattern", automaton.along(line(&group)?));
        }
        puzzle.caption(format_args!("matches {}", self.regex), &self.over);
        Ok(())
    }
}

/// A state machine reads a group's symbols in order, and can end in a state that it accepts.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Machine {
    /// A `|` among listed cells is read as a symbol of its own.
    over: Phrases,
    /// The state to start in, or several.
    start: AnySymbol,
    /// The states that it may end in. By default it may end in any.
    accept: Option<AnySymbol>,
    /// For each state, the states that can follow it, each with the symbols that lead there.
    moves: IndexMap<String, IndexMap<String, AnySymbol>>,
}

impl Machine {
    const BREAK: &str = "|";

    fn post(&self, puzzle: &mut GridPuzzle) -> Result<(), Error> {
        let moves = self.moves.values().map(IndexMap::len).sum::<usize>();
        // A break is read as one more than the greatest value.
        let pause = puzzle.values().max().map_or(0, |greatest| greatest + 1);
        let has_breaks = self.over.list().iter().any(|phrase| phrase.contains(Self::BREAK))
            && puzzle.value(Self::BREAK).is_err()
            && !puzzle.named.contains_key(Self::BREAK);
        // For this one selection, `|` is the name of a cell that holds that value.
        if has_breaks {
            let cell = puzzle.constant(pause)?;
            puzzle.named.insert(Self::BREAK.to_owned(), vec![cell]);
        }
        let groups = puzzle.over(&self.over);
        if has_breaks {
            puzzle.named.pop();
        }
        let automaton = self.automaton(puzzle, pause)?;
        for group in groups? {
            puzzle.spend(moves.saturating_mul(group.cells().len()) / 256)?;
            puzzle.post(&group, "the machine", automaton.along(line(&group)?));
        }
        puzzle.caption(format_args!("a machine of {} states", self.moves.len()), &self.over);
        Ok(())
    }

    fn automaton(&self, puzzle: &GridPuzzle, pause: u32) -> Result<Automaton, Error> {
        let numbers = if puzzle.has_numbers() { puzzle.values() } else { Values::NONE };
        let value = |symbol: &WrittenSymbol| match symbol {
            WrittenSymbol::Number(number) if numbers.contains(*number) => Ok(*number),
            WrittenSymbol::Text(text) if text == Self::BREAK => puzzle.value(text).or(Ok(pause)),
            _ => puzzle.value(&symbol.text()),
        };
        let mut states: IndexSet<&str> = self.moves.keys().map(String::as_str).collect();
        let mut moves: Vec<Vec<(Values, usize)>> = Vec::with_capacity(states.len());
        for (state, targets) in &self.moves {
            let moves = moves.push_mut(Vec::with_capacity(targets.len()));
            for (target, symbols) in targets {
                let values = symbols.list().iter().map(value).collect::<Result<Values, _>>();
                let values = values.map_err(|error| error.at_key(target).at_key(state).at_key("moves"))?;
                moves.push((values, states.insert_full(target).0 + 1));
            }
        }
        let numbers = |key: &str, names: &AnySymbol| -> Result<IndexSet<usize>, Error> {
            let missing = |name: &str| unknown("state", name, states.iter().copied()).at_key(key);
            names.texts().iter().map(|name| states.get_index_of(&name[..]).ok_or_else(|| missing(name))).collect()
        };
        let starts = numbers("start", &self.start)?;
        let accepted = self.accept.as_ref().map(|states| numbers("accept", states)).transpose()?;
        let is_stray = |state: &usize| accepted.as_ref().is_none_or(|accepted| !accepted.contains(state));
        if let Some(state) = (self.moves.len()..states.len()).find(is_stray) {
            let name = excerpt(states[state]);
            return Err(Error::input(format!("the state `{name}` is in neither `moves` nor `accept`")).at_key("moves"));
        }
        // One more state comes first, and stands for all the starts. A group is never empty, so it need not accept.
        moves.resize(states.len(), Vec::new());
        let first = (starts.iter().flat_map(|&state| moves[state].clone()).collect(), false);
        let accepts = (0..).map(|state| accepted.as_ref().is_none_or(|accepted| accepted.contains(&state)));
        Automaton::listed([first].into_iter().chain(moves.into_iter().zip(accepts)).collect())
    }
}

/// Along a group, the symbol forms runs of just these lengths, as in a nonogram.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Runs {
    over: Phrases,
    symbol: WrittenSymbol,
    /// For each group, a list of lengths, or "?" for no clue.
    lengths: Vec<Target<Vec<usize>>>,
}

impl Runs {
    fn post(&self, puzzle: &mut GridPuzzle) -> Result<(), Error> {
        let value = puzzle.one(&self.symbol)?;
        for (group, lengths) in pair_up(puzzle.over(&self.over)?, "lengths", &self.lengths)? {
            puzzle.post(&group, "the runs", constraints::Runs::new(line(&group)?, value, lengths.iter().copied()));
            let texts = if lengths.is_empty() { &[0][..] } else { lengths }.iter().map(usize::to_string).collect();
            puzzle.draw(Figure::Margin { cells: line(&group)?, texts });
        }
        puzzle.caption(format_args!("the numbers are runs of {}", self.symbol.text()), &self.over);
        Ok(())
    }
}

/// So many cells of a group are greater than all before them, as in Skyscrapers.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Visible {
    over: Phrases,
    total: Targets,
}

impl Visible {
    fn post(&self, puzzle: &mut GridPuzzle) -> Result<(), Error> {
        for (group, total) in puzzle.over_with(&self.over, "total", &self.total)? {
            puzzle.post(
                &group,
                format_args!("the {total} towers seen"),
                constraints::Visible::new(line(&group)?, total),
            );
            puzzle.draw_number(&group, total.to_string(), false);
        }
        puzzle.caption("the numbers count the visible towers", &self.over);
        Ok(())
    }
}
