//! The line-by-line interface. It never moves the cursor, so it suits a pipe and a screen reader.

mod changes;
mod coaching;
mod commands;
mod console;
mod entrant;
mod keyboard;
mod offers;
mod play;
mod player;
mod watch;

pub use console::Console;
pub use play::play;
pub use watch::{run_match, run_teaching_match, watch, watch_match};

pub use crate::options::{Opponent, PlayOptions};
pub use crate::room::narrator;

const MACHINE_CHANGED: &str = "The host has reset the machine, or taken lessons back.";
