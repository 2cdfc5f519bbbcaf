//! Accounts for the fields of a record that stand beside its puzzle.

use std::sync::Arc;

use serde_json::Value;

use super::field::{self, Chosen, Field};
use super::headings::Headings;
use crate::Error;
use crate::definition::stored::{StoredAs, as_answer};
use crate::definition::{Context, Definition, Mention, Names, Prose, Unread};
use crate::read::{Role, excerpt, role};

/// What a field says when there is nothing to say.
const NOTHING: [&str; 11] = ["", "0", "no", "none", "null", "false", "nan", "na", "-", "[]", "{}"];

/// What a field for the variant says when there is none.
const NO_VARIANT: [&str; 7] = ["classic", "standard", "normal", "regular", "plain", "vanilla", "default"];

/// What the other fields have said so far.
struct Findings<'a> {
    names: Arc<Names>,
    id: Option<String>,
    answer: Option<&'a Value>,
    solution: Option<&'a Value>,
    mentions: Vec<Mention>,
    unread: Vec<Unread>,
}

/// Adds to the puzzles of the chosen field what the other fields say.
pub(super) fn account(
    fields: &[Field],
    chosen: Chosen,
    headings: &Headings,
    context: &Context,
) -> Vec<Result<Definition, Error>> {
    let mentions = headings.mentions().to_vec();
    let mut found =
        Findings { names: Names::of(context), id: None, answer: None, solution: None, mentions, unread: Vec::new() };
    for (index, field) in fields.iter().enumerate() {
        if chosen.fields.contains(&index) {
            found.look_at_name(&field.name);
        } else if chosen.solution == Some(index) {
            found.look_at(&field.name, Role::Solution, &field.value);
        } else {
            found.look_at(&field.name, field.role, &field.value);
        }
    }
    let is_one = chosen.puzzles.len() == 1;
    chosen.puzzles.into_iter().map(|puzzle| Ok(found.add_to(puzzle?, is_one, context))).collect()
}

fn is_nothing(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::Bool(true) => false,
        Value::Number(number) => number.as_f64() == Some(0.0),
        Value::String(text) => NOTHING.iter().any(|nothing| nothing.eq_ignore_ascii_case(text.trim())),
        Value::Array(items) => items.is_empty(),
        Value::Object(keys) => keys.is_empty(),
    }
}

/// Whether it is a list of something other than words, perhaps written into a string as a table's field has to be.
fn is_data(value: &Value) -> bool {
    match value {
        Value::Array(items) => !items.iter().all(|item| item.as_str().is_some_and(is_words)),
        Value::String(text) => ["[[", "[{", "[(", "{\"", "{'"].iter().any(|start| text.starts_with(start)),
        _ => false,
    }
}

fn is_words(text: &str) -> bool {
    text.as_bytes().windows(3).any(|run| run.iter().all(|&byte| byte.is_ascii_alphabetic() || !byte.is_ascii()))
}

impl<'a> Findings<'a> {
    fn look_at(&mut self, name: &str, role: Role, value: &'a Value) {
        if role == Role::Id && self.id.is_none() && (value.is_string() || value.is_number()) {
            self.id = Some(field::text(value)).filter(|id| !id.is_empty());
        }
        // An empty answer is a wrong one.
        if is_nothing(value) && (role != Role::Answer || value.is_null()) {
            return;
        }
        let not_read = || format!("the field `{}` is not read", excerpt(name));
        let is_conversation = value[0].get("role").is_some();
        match (role, value) {
            (Role::Answer, _) => self.answer = self.answer.or(Some(value)),
            (Role::Solution, Value::Number(_) | Value::Bool(_)) | (Role::Beside, _) => {}
            // `solution_2` may be another puzzle's.
            (Role::Solution, _) if name.ends_with(|c: char| c.is_ascii_digit()) => {}
            (Role::Solution, _) if name.eq_ignore_ascii_case("solution") => self.solution = Some(value),
            (Role::Solution, _) => self.solution = self.solution.or(Some(value)),
            (Role::Regions, _) if is_data(value) || field::text(value).len() > "10x10".len() => {
                self.unread.push(Unread::Change(not_read()));
            }
            (Role::Regions, _) => self.unread.push(Unread::Rule(not_read())),
            (Role::Remark | Role::Other, Value::Object(keys)) => {
                self.look_at_name(name);
                for (name, value) in keys {
                    self.look_at(name, Role::of(name), value);
                }
            }
            (Role::Variant | Role::Rules | Role::Other, _)
                if (is_data(value) || value.is_object()) && !is_conversation =>
            {
                self.unread.push(Unread::Rule(not_read()));
            }
            _ => self.look_at_words(name, role, value),
        }
    }

    fn look_at_words(&mut self, name: &str, role: Role, value: &Value) {
        self.look_at_name(name);
        let text = field::text(value).replace('_', " ");
        let prose = if matches!(role, Role::Variant | Role::Rules) { Prose::Rules } else { Prose::Title };
        let mentions = self.names.mentions(&text, prose, &|| format!("the field `{}`", excerpt(name)));
        let is_usual = || role::words(&text).iter().any(|word| NO_VARIANT.contains(&word.as_str()));
        let is_size = || text.chars().all(|c| c.is_ascii_digit() || c == 'x') && text.len() > 2;
        if role == Role::Variant && mentions.is_empty() && !is_usual() && !is_size() {
            self.unread.push(Unread::Rule(format!(
                "the field `{}` says `{}`, which is not read",
                excerpt(name),
                excerpt(&text)
            )));
        }
        self.mentions.extend(mentions);
    }

    /// A field may be named after a rule: `"diagonal": true`.
    fn look_at_name(&mut self, name: &str) {
        self.mentions
            .extend(self.names.mentions(&role::words(name).join(" "), Prose::Title, &|| "a field's name".into()));
    }

    fn add_to(&self, mut puzzle: Definition, is_only_puzzle: bool, context: &Context) -> Definition {
        let is_guessed = context.registry().is_guessed(puzzle.kind(), context);
        for unread in &self.unread {
            puzzle = puzzle.with_unread(unread.clone());
        }
        let puzzle = puzzle.with_mentions(&self.mentions, is_guessed, context);
        if is_only_puzzle { self.add_own(puzzle) } else { puzzle }
    }

    /// Adds what can belong to only one puzzle.
    fn add_own(&self, mut puzzle: Definition) -> Definition {
        if puzzle.id().is_none()
            && let Some(id) = &self.id
        {
            puzzle = puzzle.with_id(id);
        }
        match (self.solution.map(field::text), self.answer.map(field::text)) {
            (Some(solution), Some(answer)) => {
                puzzle.with_stored_solution(solution).with_recorded_answer(as_answer(&answer))
            }
            (Some(solution), None) => puzzle.with_listed_solution(solution, StoredAs::Listed),
            (None, Some(answer)) => puzzle.with_listed_solution(answer, StoredAs::Answer),
            (None, None) => puzzle,
        }
    }
}
