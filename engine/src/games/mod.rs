//! The rules of each game. Parse an [`AnyGame`](crate::AnyGame) to get one.

mod count;
mod inverted;
pub(crate) mod pegs;
mod sticks;

pub use count::Count;
pub use inverted::Inverted;
pub use pegs::{Hole, Holes, Jump, Pegs};
pub use sticks::Sticks;
