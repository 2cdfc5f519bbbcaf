//! Calls: which of the words of a name is meant, and whether it may stand where it does.

use super::{Checked, Checker, FormulaKind, Position, Typed};
use crate::read::listed;
use crate::rules::language::slip::{Slip, Span};
use crate::rules::language::syntax::{Name, Syntax};
use crate::rules::language::tree::{Node, Operation};
use crate::rules::language::types::{Sort, Type};
use crate::rules::language::vocabulary::{self, Usage, Word};

/// How some arguments suit a word.
enum Fit {
    /// With so many of them widened, for a result of this type.
    Takes(usize, Type),
    /// It cannot take the one at this place.
    Refuses(usize),
    OtherLength,
}

impl Checker {
    pub(super) fn call(&mut self, name: &Name, arguments: &[Syntax], span: Span, position: Position) -> Checked {
        if let Some(helper) = self.helper(&name.text) {
            return self.write_out(helper, arguments, span, position);
        }
        if super::loops::FOLDS.contains(&&*name.text) {
            return self.fold(name, arguments, span, position);
        }
        let arguments: Vec<Typed> = arguments.iter().map(|argument| self.value(argument)).collect::<Checked<_>>()?;
        // A bare name is more likely meant as the user's own than as a word that is short of its arguments.
        let may_stand_bare = |word: &Word| match word.usage {
            Usage::Layer(_) => self.kind == FormulaKind::Layer,
            _ => word.parameters.is_empty(),
        };
        if !vocabulary::named(&name.text).any(|word| !arguments.is_empty() || may_stand_bare(word)) {
            return Err(self.unknown_name(name, arguments.first().map(|argument| argument.of)));
        }
        self.word(&name.text, arguments, span, position)
    }

    /// Of the words of a name that can take the arguments, the one that needs the fewest widened.
    pub(super) fn word(&mut self, name: &str, arguments: Vec<Typed>, span: Span, position: Position) -> Checked {
        let fitting = vocabulary::named(name).filter_map(|word| match fit(word, &arguments) {
            Fit::Takes(widened, result) => Some((widened, word, result)),
            _ => None,
        });
        let Some((_, word, result)) = fitting.min_by_key(|&(widened, ..)| widened) else {
            return Err(misfit(name, &arguments, span));
        };
        self.check_usage(word, span, position)?;
        for (argument, parameter) in arguments.iter().zip(word.parameters) {
            check_names(&argument.node, parameter.sort)?;
        }
        let is_effect = matches!(result.sort, Sort::Requirement | Sort::Drawing);
        let operation = Operation::Call(word, arguments.into_iter().map(|argument| argument.node).collect());
        let typed = Typed::new(operation, span, if is_effect { Sort::Truth.one() } else { result });
        Ok(if word.parameters.is_empty() && result.depth > 0 { self.remembered(typed) } else { typed })
    }

    fn check_usage(&self, word: &Word, span: Span, position: Position) -> Checked<()> {
        let fault = match (word.result.sort, word.usage) {
            (Sort::Requirement, _) if position != Position::Required => {
                "is a requirement: a rule can state it, but it cannot be denied, named, or made to depend on an unknown"
            }
            (Sort::Drawing, _) if self.kind != FormulaKind::Drawing => "draws, so it belongs under `draw`",
            (Sort::Drawing, _) if position == Position::Value => "draws, and has no value",
            (_, Usage::Bounding) if self.is_supposed || self.kind == FormulaKind::Drawing => {
                "with a bound is a rule in itself, so it cannot depend on an unknown; leave the bound out, or use \
                 `each_group` or `each_region`"
            }
            (_, Usage::Layer(_)) if !self.wants_layer() => "makes a layer, so it stands by itself under `answer`",
            _ => return Ok(()),
        };
        Err(span.slip(format!("`{}` {fault}", word.name)))
    }
}

fn fit(word: &Word, arguments: &[Typed]) -> Fit {
    if word.parameters.len() != arguments.len() {
        return Fit::OtherLength;
    }
    let mut item = Sort::Nothing.one();
    let mut widened = 0;
    for (place, (argument, &wanted)) in arguments.iter().zip(word.parameters).enumerate() {
        if wanted.sort == Sort::Item {
            let own = (0..wanted.depth).try_fold(argument.of, |list, _| list.item());
            let Some(joined) = own.and_then(|own| item.join(own)) else { return Fit::Refuses(place) };
            item = joined;
        } else if argument.of.serves_as(wanted) {
            widened += usize::from(argument.of != wanted);
        } else {
            return Fit::Refuses(place);
        }
    }
    let is_generic = word.result.sort == Sort::Item;
    Fit::Takes(widened, if is_generic { (0..word.result.depth).fold(item, |item, _| item.list()) } else { word.result })
}

/// The slip for a call that no word of its name can take. It speaks of the words that take the first argument, if any
/// do, and points at the argument that they get stuck on.
fn misfit(name: &str, arguments: &[Typed], span: Span) -> Slip {
    let takes_first =
        |word: &Word| arguments.iter().zip(word.parameters).next().is_some_and(|(it, &first)| it.of.serves_as(first));
    let is_any_likely = vocabulary::named(name).any(takes_first);
    let likely = || vocabulary::named(name).filter(|word| !is_any_likely || takes_first(word));
    let refusals = likely().filter_map(|word| match fit(word, arguments) {
        Fit::Refuses(place) => Some((place, word.parameters[place])),
        _ => None,
    });
    let refusals: Vec<(usize, Type)> = refusals.collect();
    let given = || listed(arguments.iter().map(|argument| argument.of.to_string()), "and");
    if !name.starts_with(char::is_alphabetic) || ["and", "or", "not"].contains(&name) {
        return span.slip(format!("`{name}` cannot take {}", given()));
    }
    let forms = listed(likely().map(|word| format!("`{}`", word.signature())), "or");
    let Some(furthest) = refusals.iter().map(|&(place, _)| place).max() else {
        return span.slip(format!("this is written {forms}"));
    };
    let Typed { node, of } = &arguments[furthest];
    let mut wanted = Vec::from_iter(refusals.iter().filter(|refusal| refusal.0 == furthest).map(|refusal| refusal.1));
    wanted.dedup();
    if of.sort == Sort::Quantity && wanted.contains(&Type { sort: Sort::Int, ..*of }) {
        let advice = "go through its cases, as in `any(n == i and ... for i in range(...))`";
        let usage = if matches!(name, "at" | "slice") { "an index".to_owned() } else { format!("given to `{name}`") };
        return node.span.slip(format!("this number depends on the solution, so it cannot be {usage}; {advice}"));
    }
    let advice = match of.sort {
        Sort::Clue if wanted.contains(&Sort::Int.one()) => "; write `.number` after it".to_owned(),
        Sort::Clue if wanted.contains(&Sort::Cell.one().list()) => "; write `.cells` after it".to_owned(),
        _ if matches!(name, "at" | "slice") => String::new(),
        _ => format!("; it is written {forms}"),
    };
    let taker = if matches!(name, "at" | "slice") { "`[...]`".to_owned() } else { format!("`{name}`") };
    node.span.slip(format!("this is {of}, and {taker} needs {} here{advice}", listed(wanted, "or")))
}

/// Looks up the names of marks and colours that are written out.
fn check_names(node: &Node, sort: Sort) -> Checked<()> {
    match &node.operation {
        Operation::Text(text) => vocabulary::check_name(sort, text).map_err(|error| Slip { error, span: node.span }),
        Operation::List(items) => items.iter().try_for_each(|item| check_names(item, sort)),
        Operation::If(nodes) => nodes[1..].iter().try_for_each(|branch| check_names(branch, sort)),
        _ => Ok(()),
    }
}
