//! Tests of the real binary. They share one executable, which keeps linking short.

mod arena;
mod bad_input;
mod browser;
mod crashes;
#[cfg(target_os = "linux")]
mod deploy;
mod extra_fields;
mod faults;
mod file_games;
#[cfg(unix)]
mod full_screen;
mod fuzz;
#[cfg(unix)]
mod grading;
mod handshake;
mod hosting;
#[cfg(unix)]
mod interrupted;
mod laboratory;
mod learning;
mod limits;
#[cfg(unix)]
mod lost_files;
mod machine_life;
#[cfg(unix)]
mod memory;
mod nodes;
#[cfg(unix)]
mod opening;
mod page;
mod pairings;
mod paused_play;
mod pegs;
mod pegs_rooms;
#[cfg(unix)]
mod programs;
mod protocol_doc;
mod released;
mod replay;
mod resuming;
mod review;
mod routes;
mod rules;
mod search;
mod serving;
#[cfg(target_os = "linux")]
mod sharing;
mod slow_games;
mod slow_work;
#[cfg(unix)]
mod stalls;
mod support;
mod thinker_rooms;
mod tls;
mod tournaments;
mod two_friends;
#[cfg(target_os = "linux")]
mod unruly_tournament;
mod watching;
