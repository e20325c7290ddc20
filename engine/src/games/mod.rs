//! The rules of each game. Parse an [`AnyGame`](crate::AnyGame) to get one.

mod bohnenspiel;
mod count;
pub(crate) mod dots;
mod inverted;
mod kalah;
mod notation;
pub(crate) mod pegs;
pub(crate) mod pits;
pub(crate) mod reversi;
mod sticks;

pub use bohnenspiel::{Beans, Bohnenspiel};
pub use count::Count;
pub use dots::{Boxes, Dots};
pub use inverted::Inverted;
pub use kalah::Kalah;
pub use pegs::{Hole, Holes, Jump, Pegs};
pub use pits::Pits;
pub use reversi::{Discs, Reversi};
pub use sticks::Sticks;
