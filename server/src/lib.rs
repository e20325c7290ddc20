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

mod archive;
mod audience;
mod budget;
mod cluster;
mod config;
mod connection;
mod directory;
mod frame_log;
mod front_pages;
mod gate;
mod http;
mod join_codes;
mod journal;
mod lessons_csv;
mod listings;
mod maintenance;
mod metrics;
mod names;
mod open_files;
mod pool;
mod ratings;
mod room;
mod room_task;
mod secrets;
mod server;
mod services;
#[cfg(test)]
mod simulation;
mod standings;
mod standings_csv;
mod storage;
mod store;
mod throttle;
mod time;
mod wire;

pub use config::{Config, Limits, NodeConfig};
pub use maintenance::{MaintenanceError, RoomCheck, back_up, check, migrate, restore};
pub use open_files::allow_many_sockets;
pub use secrets::new_secret;
pub use server::{Server, StartError};
pub use store::{Database, OpenError, PostgresUrl, UrlError};
