//! Games, agents, solvers and learning machines. Nothing here touches a socket or a file.
//!
//! ```
//! use cupmachine_engine::{AnyGame, Game};
//!
//! let game: AnyGame = "sticks:5".parse()?;
//! let start = game.start();
//! let after = game.play(&start, game.parse_move(&start, "2")?);
//! assert_eq!(game.position_text(&after), "3 1");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod agents;
pub mod arena;
pub mod compare;
mod game;
pub mod games;
mod info;
pub mod machine;
mod moves;
mod perft;
mod playthrough;
mod random;
pub mod records;
mod registry;
mod search;
mod seat;
pub mod solitaire;
pub mod solve;
mod spec;
pub mod study;
mod text;
pub mod training;
pub mod tree;
mod tuned;

pub use game::{Game, MoveError, Outcome, PositionError, Symmetry};
pub use info::{Effect, GameInfo};
pub use moves::{Move, MoveSet};
pub use perft::{perft, perft_effort};
pub use playthrough::{Playthrough, ReplayError, Turn};
pub use random::Random;
pub use registry::{AnyGame, AnyPosition};
pub use seat::Seat;
pub use spec::{SpecError, tidy_spec};
pub use text::decode_text;
