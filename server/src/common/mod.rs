//! The small things that every layer uses.

pub mod budget;
mod ids;
pub mod metrics;
pub mod names;
pub mod secrets;
pub mod throttle;
pub mod time;

pub use ids::{ConnectionId, RoomId, TableId, VisitorId};
