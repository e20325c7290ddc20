//! Running rooms: a task for each, the directory that finds them, and the threads that think.

pub mod directory;
pub mod gate;
pub mod pool;
mod services;
mod task;
mod upkeep;

pub use services::Services;
pub use task::{Mail, restarting, sync};
pub use upkeep::keep_up_with_cluster;
