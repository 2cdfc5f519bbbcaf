//! Which type of rule each class of item stands for.

/// A class whose arguments are cells, perhaps after a number.
pub(super) struct Listing {
    pub(super) class: &'static str,
    pub(super) rule: &'static str,
    /// The rule's key for the number.
    pub(super) number: Option<&'static str>,
    /// With fewer cells than this it says nothing.
    pub(super) least: usize,
}

const fn listing(class: &'static str, rule: &'static str, number: Option<&'static str>, least: usize) -> Listing {
    Listing { class, rule, number, least }
}

pub(super) const LISTINGS: [Listing; 18] = [
    listing("Thermo", "thermometer", None, 2),
    listing("Whisper", "whispers", Some("difference"), 2),
    listing("Renban", "renban", None, 2),
    listing("Palindrome", "palindrome", None, 2),
    listing("Between", "between-line", None, 3),
    listing("Lockout", "lockout-line", Some("difference"), 0),
    listing("Modular", "modular-line", Some("modulus"), 2),
    listing("Entropic", "entropic-line", None, 2),
    listing("RegionSumLine", "region-sum-line", None, 2),
    listing("Zipper", "zipper-line", None, 2),
    listing("SumLine", "sum-line", Some("sum"), 0),
    listing("DoubleArrow", "double-arrow", None, 0),
    listing("ValueIndexing", "value-indexer", None, 0),
    listing("Lunchbox", "lunchbox", Some("sum"), 0),
    listing("Cage", "killer-cage", Some("sum"), 0),
    listing("RellikCage", "rellik-cage", Some("sum"), 0),
    listing("EqualityCage", "equality-cage", None, 0),
    listing("CountingCircles", "counting-circles", None, 0),
];

/// The classes with no argument.
pub(super) const SWITCHES: [(&str, &str); 8] = [
    ("Windoku", "windoku"),
    ("AntiKnight", "anti-knight"),
    ("AntiKing", "anti-king"),
    ("AntiTaxicab", "anti-taxicab"),
    ("GlobalEntropy", "global-entropy"),
    ("GlobalMod", "global-mod"),
    ("DutchFlatmates", "dutch-flatmates"),
    ("Doppelganger", "doppelganger"),
];

/// The classes that bind each two of their cells that share a side.
pub(super) const NEIGHBOURS: [(&str, &str); 5] =
    [("WhiteDot", "white-dot"), ("BlackDot", "black-dot"), ("X", "x"), ("V", "v"), ("GreaterThan", "greater-than")];

/// The clues at either end of a line, each with the rule's key for it.
pub(super) const OUTSIDE: [(&str, &str, &str); 5] = [
    ("XSum", "x-sum", "sum"),
    ("Skyscraper", "skyscraper", "visible"),
    ("HiddenSkyscraper", "hidden-skyscraper", "digit"),
    ("NumberedRoom", "numbered-room", "digit"),
    ("FullRank", "full-rank", "rank"),
];

/// The classes that become keys.
pub(super) const LAYOUT: [&str; 6] = ["Shape", "NoBoxes", "Jigsaw", "RegionSize", "Var", "ChaosConstruction"];

/// The other classes that speak of the whole grid.
pub(super) const WHOLE_GRID: [&str; 7] =
    ["Diagonal", "DisjointSets", "AntiConsecutive", "StrictKropki", "StrictXV", "RegionSameValues", "FullRankTies"];

const OTHERS: &str = "Given Arrow PillArrow AllDifferent Sum EqualSum Quad ContainAtLeast ContainExact LookAndSay SameValues \
    CountDistinct Indexing Sandwich LittleKiller ConnectedValues ChaosArrow ChaosCount Pair PairX Binary BinaryX Regex NFA Or \
    And Replicate SearchPriority Container";

/// The name of every class that is read.
pub(super) fn all() -> Vec<&'static str> {
    let mut classes = Vec::from(LISTINGS.map(|listing| listing.class));
    classes.extend(SWITCHES.map(|(class, _)| class));
    classes.extend(NEIGHBOURS.map(|(class, _)| class));
    classes.extend(OUTSIDE.map(|(class, ..)| class));
    classes.extend(LAYOUT);
    classes.extend(WHOLE_GRID);
    classes.extend(OTHERS.split(' '));
    classes
}
