mod offline;

pub use offline::run;
