//! Lists, numbers, conditions and texts in general.

use super::convert::ListOf;
use crate::engine::Cell;
use crate::rules::language::LONGEST_TEXT;
use crate::rules::language::list::List;
use crate::rules::language::number::Number;
use crate::rules::language::scope::{Scope, Stop, Worked};
use crate::rules::language::value::{Text, Value};
use crate::rules::{Condition, Quantity, Requirement};

words! { scope, puzzle;
    /// How many items it has.
    fn len(list: List) -> usize { list.len() }
    /// An item, counted from 0. The last is at -1.
    fn at(list: List, index: i64) -> Value {
        let place = usize::try_from(if index < 0 { index.saturating_add(list.len() as i64) } else { index });
        let item = place.ok().and_then(|place| list.get(place));
        item.ok_or_else(|| Stop::input(format!("a list of {} has no item at {index}", list.len())))?
    }
    /// The items from one place up to just before another. Either may be left out.
    fn slice(list: List, from: i64, to: i64) -> List {
        let length = list.len() as i64;
        let [from, to] = [from, to].map(|end| if end < 0 { (end + length).max(0) } else { end.min(length) } as usize);
        List::of((from..to).filter_map(|place| list.get(place)), scope)?
    }
    /// One list after another: `rows + columns`.
    fn "+"(list: List, other_list: List) -> List { List::of(list.iter().chain(other_list.iter()), scope)? }
    /// The numbers from 0 up to just before this.
    fn range(end: i64) -> ListOf<i64> { ListOf::new(0..end, scope)? }
    /// The same from another start.
    fn range(start: i64, end: i64) -> ListOf<i64> { ListOf::new(start..end, scope)? }
    /// Its items from the last to the first.
    fn reversed(list: List) -> List { List::of(list.iter().rev(), scope)? }
    /// From the least up.
    fn sorted(numbers: Vec<i64>) -> ListOf<i64> { ListOf::new(sorted(numbers, scope)?, scope)? }
    /// In reading order.
    fn sorted(cells: Vec<Cell>) -> Vec<Cell> { sorted(cells, scope)? }
    /// Its items, without any that is known to equal an earlier one.
    fn unique(list: List) -> List {
        let mut kept: Vec<Value> = Vec::new();
        for item in list.iter() {
            if place_of(&item, kept.iter().cloned(), scope)?.is_none() {
                kept.push(item);
            }
        }
        List::of(kept, scope)?
    }
    /// The first place at which it has an item.
    fn index(list: List, item: Value) -> usize {
        place_of(&item, list.iter(), scope)?.ok_or_else(|| Stop::input("the list has no such item"))?
    }
    /// Each two of its items, in their order.
    fn pairs_of(list: List) -> ListOf<List> {
        let places = (0..list.len()).flat_map(|a| (a + 1..list.len()).map(move |b| [a, b]));
        sublists(&list, places, scope)?
    }
    /// Each run of so many items: `windows(row, 3)`.
    fn windows(list: List, length: usize) -> ListOf<List> {
        sublists(&list, (length.max(1)..=list.len()).map(|end| end - length..end), scope)?
    }
    /// The number without its sign.
    fn abs(number: i64) -> i64 { number.checked_abs().ok_or_else(Stop::too_large)? }
    /// The same for an unknown.
    fn abs(number: Number) -> Number { number.map(&i64::checked_abs, scope)? }
    /// The less of two.
    fn min(a: i64, b: i64) -> i64 { a.min(b) }
    /// The same for unknowns.
    fn min(a: Number, b: Number) -> Number { a.extreme(b, i64::min, scope)? }
    /// The least of a list.
    fn min(numbers: Vec<i64>) -> i64 { numbers.into_iter().min().ok_or_else(empty)? }
    /// The same for unknowns.
    fn min(numbers: Vec<Number>) -> Number { extreme(&numbers, i64::min, scope)? }
    /// The greater of two.
    fn max(a: i64, b: i64) -> i64 { a.max(b) }
    /// The same for unknowns.
    fn max(a: Number, b: Number) -> Number { a.extreme(b, i64::max, scope)? }
    /// The greatest of a list.
    fn max(numbers: Vec<i64>) -> i64 { numbers.into_iter().max().ok_or_else(empty)? }
    /// The same for unknowns.
    fn max(numbers: Vec<Number>) -> Number { extreme(&numbers, i64::max, scope)? }
    /// How many are true before the first that is false.
    fn run(conditions: Vec<Condition>) -> Quantity { Quantity::run(conditions) }
    /// That if the first is true, so is the second.
    fn implies(first: Condition, second: Condition) -> Condition { first.implies(second) }
    /// A new unknown condition, which is no part of the answer. Solutions that differ only in such count as one.
    fn unknown() -> Condition { puzzle.unknown() }
    /// Fixes a condition on one cell or edge from the start, as a player would without being told.
    fn settle(condition: Condition) -> Requirement { Requirement::new(move || puzzle.settle(condition)) }
    /// The same, and prints it as a given: `given(black[clue])`.
    fn given(condition: Condition) -> Requirement {
        let clue = scope.clue;
        Requirement::new(move || puzzle.give_condition(condition, clue))
    }
    /// The first layer is not left wholly blank.
    fn never_blank() -> Requirement { Requirement::new(|| puzzle.never_blank()) }
    /// A number as a text.
    fn str(number: i64) -> String { number.to_string() }
    /// One text after another.
    fn "+"(text: Text, other_text: Text) -> String { [&*text, &*other_text].concat() }
    /// A text so many times over.
    fn "*"(text: Text, times: usize) -> String { text.repeat(times.min(LONGEST_TEXT + 1)) }
    /// Whether one text is part of another: `"n" in clue.sign`.
    fn "in"(text: Text, other_text: Text) -> bool {
        scope.take_steps(other_text.len() / 8)?;
        other_text.contains(&*text)
    }
}

fn empty<'p>() -> Stop<'p> {
    Stop::input("this list is empty; add a number to it, as in `max([0] + list)`")
}

fn sorted<'p, T: Ord>(mut items: Vec<T>, scope: &mut Scope<'p>) -> Worked<'p, Vec<T>> {
    scope.take_steps(items.len())?;
    items.sort_unstable();
    Ok(items)
}

fn place_of<'p>(
    item: &Value<'p>,
    items: impl Iterator<Item = Value<'p>>,
    scope: &mut Scope<'p>,
) -> Worked<'p, Option<usize>> {
    for (place, other) in items.enumerate() {
        if item.equals(&other, scope)?.known() == Some(true) {
            return Ok(Some(place));
        }
    }
    Ok(None)
}

/// For each set of places, the items that are there.
fn sublists<'p>(
    list: &List<'p>,
    places: impl Iterator<Item = impl IntoIterator<Item = usize>>,
    scope: &mut Scope<'p>,
) -> Worked<'p, ListOf<'p, List<'p>>> {
    let lists = places.map(|places| List::of(places.into_iter().filter_map(|place| list.get(place)), scope));
    ListOf::new(lists.collect::<Worked<'p, Vec<_>>>()?, scope)
}

/// It halves the list, so that the formula is shallow.
fn extreme<'p>(numbers: &[Number<'p>], pick: fn(i64, i64) -> i64, scope: &mut Scope<'p>) -> Worked<'p, Number<'p>> {
    match numbers {
        [] => Err(empty()),
        [only] => Ok(only.clone()),
        _ => {
            let (first, second) = numbers.split_at(numbers.len() / 2);
            extreme(first, pick, scope)?.extreme(extreme(second, pick, scope)?, pick, scope)
        }
    }
}
