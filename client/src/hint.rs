//! Advice on a move, worked out on the player's own machine.

use std::time::Duration;

use cupmachine_engine::agents::{AgentSpec, Limits};
use cupmachine_engine::{AnyGame, Game, Random};
use cupmachine_protocol::{Table, no_lesson, player};

const THINKING_TIME: Duration = Duration::from_millis(700);

/// A good move for `seat`, or why there is no hint.
pub(crate) async fn hint(
    game: AnyGame,
    table: Table,
    seat: Option<u8>,
) -> Result<String, &'static str> {
    if table.no_lesson.as_deref() == Some(no_lesson::TOURNAMENT) {
        return Err("a tournament has no hints");
    }
    if table.rated || !table.players.iter().any(|other| other.kind == player::AGENT) {
        return Err("hints are for unrated games against an agent");
    }
    if table.turn.as_ref().map(|turn| turn.seat) != seat {
        return Err("wait for your turn");
    }
    let think = move || {
        let limits = Limits { time: Some(THINKING_TIME), ..Limits::default() };
        let mut adviser = "best".parse::<AgentSpec>().ok()?.build(&game, limits).ok()?;
        let decision =
            adviser.decide(&game.parse_position(&table.position).ok()?, &mut Random::unseeded())?;
        Some(game.move_text(decision.chosen))
    };
    tokio::task::spawn_blocking(think)
        .await
        .ok()
        .flatten()
        .ok_or("there is no hint for this position")
}
