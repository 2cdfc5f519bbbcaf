//! What a constraint on cells works with: cells, sets of values, the view of the candidates, and the optional memory
//! and reasons.

mod cell;
mod memory;
mod reason;
mod supposing;
mod values;
mod view;

pub use cell::{Cell, Literal};
pub use memory::Memory;
pub use reason::Reason;
pub(crate) use supposing::Supposing;
pub use values::{Values, ValuesIter};
pub use view::View;
pub(super) use view::{Candidates, Change, History};
