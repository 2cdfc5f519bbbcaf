//! The methods that add shapes to a picture, by where on the board they go.

mod borders;
mod cells;
mod lines;
mod margins;
