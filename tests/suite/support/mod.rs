mod offline;

pub use offline::{Finished, run};
