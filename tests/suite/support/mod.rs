mod by_hand;
mod caller;
mod offline;
mod running;
mod server;

pub use by_hand::classic_cups;
pub use caller::{Caller, play, sit};
pub use offline::{Finished, run};
pub use running::{PATIENCE, Running, eventually, signal};
pub use server::{OPERATOR, Server};
