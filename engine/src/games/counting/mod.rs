//! The games whose position is one number.

mod count;
mod heuristic;
mod info;
mod inverted;
mod sticks;

pub use count::Count;
pub use inverted::Inverted;
pub use sticks::Sticks;
