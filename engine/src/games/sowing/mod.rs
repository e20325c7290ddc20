//! The games in which seeds are sown round a ring of pits.

mod bohnenspiel;
mod features;
mod heuristic;
mod info;
mod kalah;
mod patterns;
mod pits;
mod tuned;

pub use bohnenspiel::{Beans, Bohnenspiel};
pub use kalah::Kalah;
pub use pits::Pits;
