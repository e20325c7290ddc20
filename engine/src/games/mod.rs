//! The rules of each game. Parse an [`AnyGame`](crate::AnyGame) to get one.

mod count;
mod inverted;
mod sticks;

pub use count::Count;
pub use inverted::Inverted;
pub use sticks::Sticks;
