//! Running rooms: a task for each, the directory that finds them, and the threads that think.

mod alarm;
pub mod directory;
pub mod gate;
pub mod league;
mod loans;
pub mod memory;
pub mod past_machines;
pub mod pool;
pub mod rebuild;
mod services;
mod stalls;
mod task;
mod upkeep;

pub use alarm::wake_rooms_when_due;
pub use services::Services;
pub use stalls::watch_for_stalls;
pub use task::{Mail, restarting, sync};
pub use upkeep::keep_up_with_cluster;
