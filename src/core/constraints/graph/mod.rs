//! Constraints on shapes and on what is joined to what.

mod acyclic;
mod adjacency;
mod cluster;
mod connected;
mod division;
mod equal_shapes;
mod placement;
mod route;

pub use acyclic::Acyclic;
pub use cluster::Cluster;
pub use connected::Connected;
pub use division::Division;
pub use equal_shapes::EqualShapes;
pub use placement::Placement;
pub use route::Route;
