mod by_hand;
mod caller;
mod offline;
mod running;
mod server;
#[cfg(unix)]
mod terminal;

pub use by_hand::classic_cups;
pub use caller::{Caller, play, sit};
pub use offline::{Finished, run};
pub use running::{PATIENCE, Running, eventually, signal};
pub use server::{OPERATOR, Server};
#[cfg(unix)]
pub use terminal::Terminal;
