//! Finds the registry's names of kinds and rules in prose, where they show that a puzzle is more than what was read.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use serde_json::Value;

use super::{Context, Definition, Registry, Unread};
use crate::clues::{Text, texts};
use crate::read::{excerpt, has_word};

/// No name has more words.
const MOST_WORDS: usize = 4;

/// What people call a kind, a rule or a board, besides its own name.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Alias {
    /// A name for this kind.
    Kind(&'static str, &'static str),
    /// The same, where it is too common a word to be taken for the kind in a text.
    Word(&'static str, &'static str),
    /// Names for this kind with further rules, and a definition to start from.
    Variant(&'static [&'static str], &'static str, &'static str),
    /// A word for a rule, which any of these types accounts for.
    Rule(&'static str, &'static [&'static str]),
    /// A name for a board, which any of these keys or rules accounts for.
    Board(&'static str, &'static [&'static str]),
    /// A name that is an everyday word too, such as `cave` or `odd`.
    Everyday(&'static str),
    /// A name that says nothing of a puzzle, such as `grid`.
    Idle(&'static str),
}

/// The sort of text that is searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Prose {
    /// A title or a remark. An everyday word counts only as a phrase of its own, or before the name of a kind.
    Title,
    /// A statement of rules, in which any word for a rule counts.
    Rules,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Sort {
    Kind,
    Rule,
    Board,
    /// Some cells by name, as in a list of cages.
    Cells,
}

#[derive(Clone, Debug)]
struct Meaning {
    sort: Sort,
    /// The kinds, types of rule or keys that it may stand for.
    targets: Vec<Text>,
    is_everyday: bool,
}

/// A name that was found.
#[derive(Clone, Debug)]
pub(crate) struct Mention {
    /// Where, as the subject of a sentence: "line 3", "the title".
    place: String,
    written: String,
    meaning: Meaning,
    /// The other kinds that the same text names. "Kakuro sudoku" is a sudoku with a further rule.
    beside: Vec<Text>,
}

impl Mention {
    /// A line that holds only the names of cells, numbers and signs.
    pub(crate) fn of_cells(place: String, line: &str) -> Self {
        let meaning = Meaning { sort: Sort::Cells, targets: Vec::new(), is_everyday: false };
        Self { place, written: line.trim().to_owned(), meaning, beside: Vec::new() }
    }

    pub(crate) fn name(&self) -> &str {
        &self.written
    }

    pub(crate) fn names_a_kind(&self) -> bool {
        self.meaning.sort == Sort::Kind
    }

    /// Whether it only says what a bare grid would be taken for anyway.
    pub(crate) fn names_a_guess(&self, context: &Context) -> bool {
        self.names_a_kind() && self.meaning.targets.iter().any(|kind| context.registry().is_guessed(kind, context))
    }

    pub(crate) fn is_of(&self, name: &str) -> bool {
        self.meaning.targets.iter().any(|target| target == name)
    }

    pub(crate) fn repeats(&self, other: &Self) -> bool {
        self.meaning.sort == other.meaning.sort
            && self.meaning.targets == other.meaning.targets
            && self.beside == other.beside
    }
}

/// The names of a registry, each by its letters alone: `anti-knight` is found as "Anti Knight" and "antiknight" too.
pub(crate) struct Names {
    meanings: HashMap<String, Meaning>,
}

fn letters(name: &str) -> String {
    name.replace(['-', ' '], "")
}

/// The words of a phrase, in lower case.
fn words(phrase: &str) -> Vec<String> {
    phrase.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

impl Names {
    pub(crate) fn of(context: &Context) -> Arc<Self> {
        context.cached("", || Ok(Self::new(context.registry()))).expect("making the names cannot fail")
    }

    fn new(registry: &Registry) -> Self {
        let mut names = Self { meanings: HashMap::default() };
        for kind in registry.entries() {
            names.add(&kind.name, Sort::Kind, vec![kind.name.clone()], false);
        }
        // A rule that several kinds take has a general name, such as `count` or `table`.
        let mut hosts: HashMap<&str, HashSet<&str>> = HashMap::default();
        for (&rule, entry) in registry.rules.values().flatten() {
            hosts.entry(rule).or_default().extend(entry.kinds);
        }
        for (&rule, _) in registry.rules.values().flatten().filter(|(rule, _)| hosts[*rule].len() == 1) {
            names.add(rule, Sort::Rule, vec![rule.into()], false);
        }
        for &alias in registry.aliases {
            match alias {
                Alias::Kind(name, kind) => names.add(name, Sort::Kind, vec![kind.into()], false),
                Alias::Rule(name, rules) => names.add(name, Sort::Rule, texts(rules), false),
                Alias::Board(name, keys) => names.add(name, Sort::Board, texts(keys), false),
                Alias::Everyday(name) => {
                    if let Some(meaning) = names.meanings.get_mut(&letters(name)) {
                        meaning.is_everyday = true;
                    }
                }
                Alias::Word(..) | Alias::Variant(..) => {}
                Alias::Idle(name) => _ = names.meanings.remove(&letters(name)),
            }
        }
        // The IDs of links are abbreviations, and many are words: `ripple`, `country`.
        for kind in registry.entries() {
            for id in &kind.link_ids {
                names.add(id, Sort::Kind, vec![kind.name.clone()], true);
            }
        }
        names
    }

    /// The first to take a name keeps it, and gains the targets of later ones.
    fn add(&mut self, name: &str, sort: Sort, targets: Vec<Text>, is_everyday: bool) {
        let meaning = self.meanings.entry(letters(name)).or_insert(Meaning { sort, targets: Vec::new(), is_everyday });
        meaning.targets.extend(targets);
        meaning.targets.dedup();
    }

    /// The names in `text`, each once.
    pub(crate) fn mentions(&self, text: &str, prose: Prose, place: &dyn Fn() -> String) -> Vec<Mention> {
        if !has_word(text.as_bytes()) {
            return Vec::new();
        }
        let mut found: Vec<(String, &Meaning)> = Vec::new();
        for phrase in text.split(|c: char| ",;:.!?()[]|\"/\t\n".contains(c)).flat_map(|part| part.split(" - ")) {
            let words = words(phrase);
            let mut start = 0;
            while start < words.len() {
                let Some((end, meaning)) = self.longest_at(&words, start) else {
                    start += 1;
                    continue;
                };
                let is_new = !found.iter().any(|(_, known)| std::ptr::eq(*known, meaning));
                if is_new && self.is_meant(meaning, &words[..start], &words[end..], prose) {
                    found.push((words[start..end].join(" "), meaning));
                }
                start = end;
            }
        }
        let mut kinds: Vec<Text> = Vec::new();
        for (_, meaning) in &found {
            if meaning.sort == Sort::Kind {
                kinds.extend_from_slice(&meaning.targets);
            }
        }
        let mut mentions = Vec::new();
        for (written, meaning) in found {
            let mut beside = kinds.clone();
            beside.retain(|kind| !meaning.targets.contains(kind));
            mentions.push(Mention { place: place(), written, meaning: meaning.clone(), beside });
        }
        mentions
    }

    /// Where the longest name that starts at this word ends, and what it means. It may be in the plural.
    fn longest_at(&self, words: &[String], start: usize) -> Option<(usize, &Meaning)> {
        let mut longest = None;
        let mut joined = String::new();
        for (index, word) in words.iter().enumerate().skip(start).take(MOST_WORDS) {
            joined += word;
            if let Some(meaning) = self.meanings.get(&joined).or_else(|| self.meanings.get(joined.strip_suffix('s')?)) {
                longest = Some((index + 1, meaning));
            }
        }
        longest
    }

    /// Whether a name between these words is meant as a name, and not as an everyday word.
    fn is_meant(&self, meaning: &Meaning, before: &[String], after: &[String], prose: Prose) -> bool {
        if !meaning.is_everyday || (prose == Prose::Rules && meaning.sort != Sort::Kind) {
            return true;
        }
        let is_kind =
            |word: &String| self.meanings.get(word).is_some_and(|next| next.sort == Sort::Kind && !next.is_everyday);
        let is_puzzle = |word: &String| word == "puzzle" || word == "puzzles";
        let is_filler = |word: &String| is_kind(word) || is_puzzle(word) || word.contains(|c: char| c.is_ascii_digit());
        // "Odd sudoku" and "a cave puzzle" name something, and "an odd puzzle" does not.
        let qualifies = |next: &String| is_kind(next) || (is_puzzle(next) && meaning.sort == Sort::Kind);
        after.first().is_some_and(qualifies) || before.iter().chain(after).all(is_filler)
    }
}

/// Adds the `type` of each rule in a definition's keys, however deep it lies.
fn add_rule_types<'a>(rules: Option<&'a Value>, names: &mut HashSet<&'a str>) {
    let Some(Value::Array(rules)) = rules else { return };
    for rule in rules {
        names.extend(rule["type"].as_str());
        add_rule_types(rule.get("rules"), names);
    }
}

impl Definition {
    /// Records as unread each name that the puzzle has nothing to show for.
    ///
    /// Where the kind `is_guessed`, as that of a bare grid is, another kind's name means that the guess may be wrong.
    /// Where a format has stated it, the name can only be that of a further rule.
    pub(crate) fn with_mentions(self, mentions: &[Mention], is_guessed: bool, context: &Context) -> Self {
        let kind = self.kind();
        if mentions.iter().all(|mention| mention.is_of(kind)) {
            return self;
        }
        let keys = self.keys().unwrap_or_default();
        let mut present: HashSet<&str> = keys.keys().map(String::as_str).chain([kind]).collect();
        add_rule_types(keys.get("rules"), &mut present);
        let takes = |rule: &Text| context.registry().rule_types(kind).any(|taken| taken == *rule);
        let has_variants = context.registry().rule_types(kind).next().is_some();
        let mut unread = Vec::new();
        for Mention { place, written, meaning, beside } in mentions {
            if meaning.targets.iter().any(|target| present.contains(&**target)) {
                continue;
            }
            let text = |lack: &str| format!("{place} says `{}`, but {lack}", excerpt(written));
            match meaning.sort {
                Sort::Kind if is_guessed && beside.iter().all(|other| other != kind) => {
                    unread.push(Unread::Change(text(&format!("the grid was read as a {kind}"))));
                }
                Sort::Kind | Sort::Cells => unread.push(Unread::Rule(text("no such rule was read"))),
                Sort::Rule if meaning.targets.iter().any(takes) => {
                    unread.push(Unread::Rule(text("no such rule was read")))
                }
                Sort::Board if has_variants => unread.push(Unread::Change(text("no such board was read"))),
                Sort::Rule | Sort::Board => {}
            }
        }
        let mut definition = self;
        for part in unread {
            definition = definition.with_unread(part);
        }
        definition
    }

    /// Records as unread what a variant's name calls for and the puzzle lacks, where that name was given as its kind.
    pub(super) fn with_variant_named(self, name: &str, context: &Context) -> Self {
        self.with_mentions(&Names::of(context).mentions(name, Prose::Rules, &|| "the kind".into()), false, context)
    }

    /// Checks the names in its own title and notes, where those come from a format that states the kind.
    pub(crate) fn with_own_mentions(self, context: &Context) -> Self {
        let texts = [(self.title(), Prose::Title, "the title"), (self.notes(), Prose::Rules, "the rules text")];
        let mut mentions = Vec::new();
        for (text, prose, place) in texts {
            if let Some(text) = text {
                mentions.extend(Names::of(context).mentions(text, prose, &|| place.into()));
            }
        }
        self.with_mentions(&mentions, false, context)
    }
}
