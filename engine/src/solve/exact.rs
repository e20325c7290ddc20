use crate::agents::Limits;
use crate::registry::{Registered, with_game};
use crate::tuned::{Job, Tuned};
use crate::{AnyGame, AnyPosition, MoveSet};

/// The truth about a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The mover's final margin under perfect play.
    pub value: i32,
    /// Every move that achieves it. Empty if the game is over.
    pub best: MoveSet,
    /// Positions visited.
    pub nodes: u64,
}

/// Why a position was not solved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsolved {
    /// It is so far out of reach that no search was started.
    #[error("too large to solve")]
    TooLarge,
    /// The time limit passed or the search was cancelled.
    #[error("not solved after {nodes} nodes")]
    Stopped {
        /// Positions visited until then.
        nodes: u64,
    },
}

/// Solves a position by search. A low limit on memory makes it slower, never wrong.
///
/// ```
/// use cupmachine_engine::agents::Limits;
/// use cupmachine_engine::{AnyGame, Game, solve::solve};
///
/// let game: AnyGame = "kalah:3x3".parse()?;
/// assert_eq!(solve(&game, &game.start(), &Limits::default())?.value, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve(
    game: &AnyGame,
    position: &AnyPosition,
    limits: &Limits,
) -> Result<Solution, Unsolved> {
    with_game!(game, |game: G| solve_in(game, G::own(position), limits))
}

fn solve_in<G: Tuned>(
    game: &G,
    position: &G::Position,
    limits: &Limits,
) -> Result<Solution, Unsolved> {
    if game.is_over(position) {
        let value = game.margin(position, game.mover(position));
        return Ok(Solution { value, best: MoveSet::EMPTY, nodes: 1 });
    }
    if !game.is_within_reach(position) {
        return Err(Unsolved::TooLarge);
    }
    let job = Job::to_solve(game.moves(position).iter().collect(), limits);
    let best =
        game.engine().solve(game, position, job).map_err(|nodes| Unsolved::Stopped { nodes })?;
    Ok(Solution {
        value: best[0].value.unwrap_or_default() as i32,
        best: best.iter().map(|equal| equal.chosen).collect(),
        nodes: best[0].nodes,
    })
}
