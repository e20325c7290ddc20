//! The client library of cupmachine, and its terminal interfaces.
//!
//! Start with [`Session`], which keeps a visitor's place across drops and restarts.
//! `examples/first_move.rs` plays a whole game with it.

mod address;
mod attention;
pub mod coach;
mod connection;
mod error;
pub mod external;
#[cfg(test)]
mod fixtures;
mod hint;
mod identity;
mod keyring;
pub mod load;
mod machines;
pub mod narration;
mod older_server;
mod options;
pub mod picture;
pub mod plain;
pub mod review;
mod room;
pub mod screen;
mod session;
pub mod text;

pub use address::{AddressError, RoomLink, ServerAddress};
pub use connection::{Connection, Profile, new_key};
pub use error::ClientError;
pub use identity::IdentityLink;
pub use keyring::Keyring;
pub use session::{Session, Update};
