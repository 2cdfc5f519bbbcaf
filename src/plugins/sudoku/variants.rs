//! What a sudoku is called after its further rules.

use indexmap::IndexSet;

use super::houses::Houses;
use crate::definition::RuleTable;
use crate::picture::VARIANT;

/// The words that go before "Sudoku" in its name.
pub(super) fn words(houses: &Houses, rules: &[RuleTable]) -> IndexSet<&'static str> {
    let board = if houses.frame.chaos.is_some() { Some("Chaos") } else { houses.is_jigsaw().then_some("Jigsaw") };
    let mut words: IndexSet<&str> = board.into_iter().collect();
    words.extend(rules.iter().filter_map(|rule| word_for(rule.type_name())));
    if words.contains("Kropki") {
        // That is how a Kropki says that all its white dots are shown.
        words.shift_remove("Non-Consecutive");
    }
    words
}

/// `None` for a rule that only adds to another.
fn word_for(rule_type: &str) -> Option<&'static str> {
    Some(match rule_type {
        "negative" | "no-rank-ties" | "same-region" | "different-regions" | "region-count" => return None,
        "anti-king" => "Anti-King",
        "anti-knight" => "Anti-Knight",
        "arrow" | "double-arrow" => "Arrow",
        "between-line" => "Between",
        "black-dot" | "white-dot" => "Kropki",
        "chaos-arrow" | "chaos-count" => "Chaos",
        "clone" => "Clone",
        "diagonal" => "Diagonal",
        "disjoint-groups" => "Disjoint",
        "entropic-line" | "global-entropy" => "Entropic",
        "even" | "odd" => "Odd-Even",
        "extra-region" => "Extra-Region",
        "greater-than" => "Greater-Than",
        "killer-cage" => "Killer",
        "little-killer" => "Little Killer",
        "maximum" | "minimum" => "Fortress",
        "non-consecutive" => "Non-Consecutive",
        "palindrome" => "Palindrome",
        "quadruple" => "Quadruple",
        "region-sum-line" => "Region Sum",
        "renban" => "Renban",
        "sandwich" => "Sandwich",
        "skyscraper" => "Skyscraper",
        "slow-thermometer" | "thermometer" => "Thermo",
        "v" | "x" => "XV",
        "whispers" => "Whisper",
        "windoku" => "Hyper",
        "x-sum" => "X-Sums",
        "zipper-line" => "Zipper",
        _ => VARIANT,
    })
}
