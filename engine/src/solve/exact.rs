use crate::agents::Limits;
use crate::registry::{Registered, with_game};
use crate::search::{Budget, Heuristic, Meter, Scope, Search, Table, Tabled};
use crate::{AnyGame, AnyPosition, MoveSet};

/// Beyond this, a search would run for days.
const MOST_POSITIONS: f64 = 1e12;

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

fn solve_in<G: Heuristic>(
    game: &G,
    position: &G::Position,
    limits: &Limits,
) -> Result<Solution, Unsolved> {
    if game.is_over(position) {
        let value = game.margin(position, game.mover(position));
        return Ok(Solution { value, best: MoveSet::EMPTY, nodes: 1 });
    }
    if game.positions_ahead(position) > MOST_POSITIONS {
        return Err(Unsolved::TooLarge);
    }
    // Only a solve fills its table, so it leaves a quarter for the allocator and the program.
    let mut table = Table::new(limits.memory_bytes / 4 * 3);
    let mut search =
        Tabled::new(game, position, &mut table, Meter::start(Budget::default(), limits));
    let best = search.solve(Scope::Ties, limits).decisions(search.meter());
    let nodes = search.meter().nodes;
    let value = best.first().filter(|first| first.exact).and_then(|first| first.value);
    Ok(Solution {
        value: value.ok_or(Unsolved::Stopped { nodes })? as i32,
        best: best.iter().map(|equal| equal.chosen).collect(),
        nodes,
    })
}
