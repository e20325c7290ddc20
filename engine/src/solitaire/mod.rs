//! Peg solitaire: a solver, exact counts, a coach and a course for beginners.
//!
//! ```
//! use cupmachine_engine::agents::Limits;
//! use cupmachine_engine::solitaire::{Coach, Verdict};
//! use cupmachine_engine::{AnyGame, Playthrough, games::Pegs};
//!
//! let game = Pegs::central();
//! let played = Playthrough::replay(AnyGame::Pegs(game), ["15-17", "28-16"])?;
//! let mut coach = Coach::new(&game);
//! assert_eq!(coach.judge(&played, &Limits::default()), Verdict::Winnable);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod allowance;
mod any_game;
mod census;
mod class;
mod coach;
mod course;
mod dead;
mod gauges;
mod level;
mod order;
mod pagoda;
mod shortest;
mod sieve;
mod simplex;
mod solver;
mod winnable;

pub(crate) use allowance::Allowance;
pub use allowance::Unfinished;
pub use any_game::{AnyCoach, Attempt, places_left};
pub use census::Census;
pub use class::Diagonals;
pub use coach::{Coach, Proof, Verdict, WayBack};
pub use course::{DEAD_ENDS, DeadEnd, EXERCISES, Exercise};
pub use pagoda::Pagoda;
pub use shortest::fewest_moves;
pub use solver::{Effort, Pruning, Solver};
