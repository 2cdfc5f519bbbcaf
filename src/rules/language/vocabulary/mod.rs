//! The words of the language. Each is one entry of a table, which gives its types to the checker, its body to the
//! evaluator, and its line to `docs/vocabulary.md`. A word that Rust has too goes by the same name.

/// Makes the function `words`, which lists some words. Each is written as its description, and then
/// `fn name(parameter: Type, ...) -> Type { body }`. A body has the [`Scope`] and its puzzle under the two names that come
/// first, and may use `?`. Each type is one that [`convert`] knows.
macro_rules! words {
    ($scope:ident, $puzzle:ident; $(
        $(#[doc = $about:literal])+
        fn $name:tt($($parameter:ident: $type:ty),*) -> $result:ty $(where $usage:expr =>)? { $($body:tt)* }
    )*) => {
        pub(super) fn words() -> Vec<super::Word> {
            use super::convert::{Argument, Returned, HasType};
            vec![$(super::Word {
                name: stringify!($name).trim_matches('"'),
                parameter_names: stringify!($($parameter)*),
                parameters: const { &[$(<$type>::TYPE),*] },
                result: <$result>::TYPE,
                usage: [$($usage,)? super::Usage::Anywhere][0],
                #[cfg(test)]
                about: concat!($($about),+),
                call: {
                    #[allow(unused_variables, unused_mut)]
                    fn call<'p>(
                        $scope: &mut super::Scope<'p>,
                        arguments: &[super::Value<'p>],
                    ) -> super::Worked<'p, super::Value<'p>> {
                        let mut arguments = arguments.iter();
                        $(
                            let argument = arguments.next().ok_or_else(super::Stop::mistyped)?;
                            let $parameter: $type = Argument::take(argument, $scope)?;
                        )*
                        let $puzzle = $scope.puzzle;
                        let result: $result = { $($body)* };
                        Returned::give(result, $scope)
                    }
                    call
                },
            }),*]
        }
    };
}

mod areas;
mod board;
mod clues;
mod convert;
mod drawing;
mod layers;
mod lines;
mod lists;
mod pieces;
#[cfg(test)]
mod reference;
#[cfg(test)]
mod tests;
mod values;
mod walls;

use std::sync::LazyLock;

use super::scope::{Scope, Stop, Worked};
use super::types::Type;
use super::value::Value;
pub(super) use convert::check_name;
pub(super) use layers::LayerSort;

pub(super) struct Word {
    pub name: &'static str,
    /// With spaces between them.
    parameter_names: &'static str,
    pub parameters: &'static [Type],
    pub result: Type,
    pub usage: Usage,
    #[cfg(test)]
    about: &'static str,
    pub call: for<'p> fn(&mut Scope<'p>, &[Value<'p>]) -> Worked<'p, Value<'p>>,
}

#[derive(Clone, Copy)]
pub(super) enum Usage {
    Anywhere,
    Layer(LayerSort),
    /// It posts a bound as it gives its value, whatever is done with that.
    Bounding,
}

/// The sections of the table, with their headings. It is made when a formula is first checked, so that starting costs
/// nothing.
static SECTIONS: LazyLock<[(&str, Vec<Word>); 10]> = LazyLock::new(|| {
    [
        ("Layers", layers::words()),
        ("The board", board::words()),
        ("Clues", clues::words()),
        ("Lists, numbers and texts", lists::words()),
        ("Areas", areas::words()),
        ("Lines", lines::words()),
        ("Walls and regions", walls::words()),
        ("Numbers and symbols in cells", values::words()),
        ("Pieces", pieces::words()),
        ("Drawing", drawing::words()),
    ]
});

pub(super) fn all() -> impl Iterator<Item = &'static Word> {
    SECTIONS.iter().flat_map(|(_, words)| words)
}

pub(super) fn named(name: &str) -> impl Iterator<Item = &'static Word> {
    all().filter(move |word| word.name == name)
}

impl Word {
    /// How it is written: `area.seen_from(cell)`.
    pub fn signature(&self) -> String {
        /// A word is shown after a first parameter that has one of these names.
        const SUBJECTS: [&str; 10] =
            ["area", "group", "lines", "bridges", "flow", "walls", "layer", "pieces", "kinds", "clue"];
        let name = self.name;
        match (name, &Vec::from_iter(self.parameter_names.split_whitespace())[..]) {
            (_, []) => name.to_owned(),
            ("at", [whole, place @ ..]) => format!("{whole}[{}]", place.join(", ")),
            ("slice", [list, from, to]) => format!("{list}[{from}:{to}]"),
            ("-", [operand]) => format!("-{operand}"),
            ("not", [operand]) => format!("not {operand}"),
            ("+" | "-" | "*" | "and" | "or" | "in", [left, right]) => format!("{left} {name} {right}"),
            (_, [subject]) if SUBJECTS.contains(subject) || matches!(name, "row" | "column" | "down" | "across") => {
                format!("{subject}.{name}")
            }
            (_, [subject, rest @ ..]) if SUBJECTS.contains(subject) => format!("{subject}.{name}({})", rest.join(", ")),
            (_, parameters) => format!("{name}({})", parameters.join(", ")),
        }
    }
}
