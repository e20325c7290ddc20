//! The small things that every layer uses.

pub mod budget;
mod ids;
pub mod metrics;
mod multimap;
pub mod names;
mod refusal;
pub mod secrets;
pub mod throttle;
pub mod time;

pub use ids::{ConnectionId, MatchId, RoomId, TableId, VisitorId};
pub use multimap::MultiMap;
pub use refusal::Refusal;
