//! What an operator runs: the server, and the care of its database.

mod allocator;
mod maintenance;
mod open_files;
mod server;
mod startup;

pub use maintenance::{MaintenanceError, RoomCheck, back_up, check, migrate, restore};
pub use open_files::allow_many_sockets;
pub use server::{Server, StartError};
