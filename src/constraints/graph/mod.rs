//! Constraints on shapes and on what is joined to what.

mod adjacency;
mod connected;
mod placement;
mod route;

pub use connected::Connected;
pub use placement::Placement;
pub use route::Route;
