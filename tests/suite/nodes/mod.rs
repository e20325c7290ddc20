//! Several real nodes on a PostgreSQL of their own. All of these need its `initdb`.

mod as_one;
mod clocks;
mod connections;
mod crowd;
mod databases;
mod faults;
mod thinker;
