//! The cupmachine server: rooms over WebSockets, each with one stored machine.
//!
//! ```no_run
//! use cupmachine_server::{Config, Server};
//!
//! # async fn example() -> Result<(), cupmachine_server::StartError> {
//! let server = Server::start("127.0.0.1:0", Config::new("cupmachine.db")).await?;
//! println!("listening on {}", server.address());
//! server.run(std::future::pending()).await;
//! # Ok(())
//! # }
//! ```

// The layers, from the top. Each uses only those below it.

// Starts and stops a server, and backs up, checks and migrates its database.
mod operator;
// Serves the page and the routes, and upgrades to a WebSocket.
mod http;
// Reads one socket, and sends each request to whoever answers it.
mod connection;
// Answers from the store, without troubling a room.
mod queries;
// Runs each room: feeds it, commits what it decides, and only then tells anyone.
mod runner;
// Decides, with no I/O.
mod room;
// What a server is started with.
mod config;
// Shares the rooms among several nodes.
mod cluster;
// Commits and reads.
mod store;
// Tells players, then spectators.
mod audience;
// Ids, time, names and other small things that every layer uses.
mod common;

#[cfg(test)]
mod tests;

pub use common::secrets::new_secret;
pub use config::{Config, Limits, NodeConfig};
pub use operator::{
    MaintenanceError, RoomCheck, Server, StartError, allow_many_sockets, back_up, check, migrate,
    restore,
};
pub use queries::lessons_csv::as_text as spreadsheet_text;
pub use store::{Database, OpenError, PostgresUrl, UrlError};
