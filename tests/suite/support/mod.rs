#[cfg(unix)]
mod balancer;
mod by_hand;
mod caller;
#[cfg(unix)]
mod nodes;
mod offline;
#[cfg(unix)]
#[path = "../../../server/src/store/postgres/scratch.rs"]
mod postgres;
mod running;
mod server;
#[cfg(unix)]
mod terminal;

#[cfg(unix)]
pub use balancer::Balancer;
pub use by_hand::classic_cups;
pub use caller::{Caller, play, sit};
#[cfg(unix)]
pub use nodes::{Nodes, scratch_postgres};
pub use offline::{Finished, run};
#[cfg(unix)]
pub use postgres::PASSWORD;
pub use running::{PATIENCE, Running, eventually, signal};
pub use server::{OPERATOR, Server};
#[cfg(unix)]
pub use terminal::Terminal;
