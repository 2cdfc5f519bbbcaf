//! The names by which a file chooses marks, colours and rulings.

use super::{Colour, Mark, Ruling};

impl Mark {
    pub(crate) const NAMED: [(&str, Self); 34] = [
        ("white-circle", Self::Ring),
        ("black-circle", Self::Stone),
        ("grey-circle", Self::Circle),
        ("circled", Self::Disc),
        ("pearl", Self::Pearl),
        ("white-dot", Self::WhiteDot),
        ("black-dot", Self::BlackDot),
        ("grey-square", Self::Square),
        ("blue-square", Self::Block),
        ("boxed", Self::Tile),
        ("triangle", Self::Triangle),
        ("star", Self::Star),
        ("queen", Self::Queen),
        ("sun", Self::Sun),
        ("moon", Self::Moon),
        ("tent", Self::Tent),
        ("tree", Self::Tree),
        ("mine", Self::Mine),
        ("slash", Self::Slash),
        ("backslash", Self::Backslash),
        ("top-left", Self::TopLeft),
        ("top-right", Self::TopRight),
        ("bottom-left", Self::BottomLeft),
        ("bottom-right", Self::BottomRight),
        ("upright", Self::Upright),
        ("level", Self::Level),
        ("plus", Self::Plus),
        ("water", Self::Water),
        ("ship", Self::Ship),
        ("ship-middle", Self::ShipMiddle),
        ("ship-top", Self::ShipTop),
        ("ship-bottom", Self::ShipBottom),
        ("ship-left", Self::ShipLeft),
        ("ship-right", Self::ShipRight),
    ];
}

impl Colour {
    pub(crate) const NAMED: [(&str, Self); 11] = [
        ("grey", Self::Grey),
        ("blue", Self::Blue),
        ("orange", Self::Orange),
        ("green", Self::Green),
        ("purple", Self::Purple),
        ("yellow", Self::Yellow),
        ("red", Self::Red),
        ("teal", Self::Teal),
        ("pink", Self::Pink),
        ("brown", Self::Brown),
        ("lime", Self::Lime),
    ];
}

impl Ruling {
    pub(crate) const NAMED: [(&str, Self); 5] = [
        ("lines", Self::Lines),
        ("frame", Self::Frame),
        ("dots", Self::Dots),
        ("apart", Self::Apart),
        ("lattice", Self::Lattice),
    ];
}
