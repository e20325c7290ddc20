//! Kalah and Bohnenspiel, with moves looked up in place of being sown.

mod bohnenspiel;
mod dice;
mod endgames;
mod kalah;
mod layout;
mod sower;
mod tile;
mod worth;
