//! The game and position that a search starts from.

use cupmachine_client::picture::{self, View};
use cupmachine_client::text::{Line, Look};
use cupmachine_engine::records::split_moves;
use cupmachine_engine::{AnyGame, AnyPosition, Game, Move, Playthrough, Seat};

use crate::failure::bad_input;
use crate::game_spec;

#[derive(Debug, clap::Args)]
pub struct Start {
    /// A game's spec, such as kalah:4x3, or file:PATH for a game of your own
    game: String,

    /// Start from this position; `rules GAME` shows how one is written
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    position: Option<String>,

    /// Play these moves first, such as "3 6 1"
    #[arg(long)]
    moves: Option<String>,
}

impl Start {
    pub fn read(&self) -> anyhow::Result<(AnyGame, AnyPosition)> {
        let mut game = game_spec::read(&self.game)?;
        // A Kalah position may give its own size, which counts unless the spec gives one.
        if let (AnyGame::Kalah(kalah), Some(text)) = (&mut game, &self.position)
            && !self.game.contains(|c: char| c.is_ascii_digit())
            && kalah.parse_position(text).is_err()
            && let Some(sized) = kalah.sized_for(text)
        {
            *kalah = sized;
        }
        let position = position_after(&game, self.position.as_deref(), self.moves.as_deref())?;
        Ok((game, position))
    }

    /// The moves from the start of the game, unless play began from a position.
    pub fn moves(&self, game: &AnyGame) -> Option<Vec<Move>> {
        let typed = self.position.is_none().then(|| self.moves.as_deref().unwrap_or_default())?;
        let played = Playthrough::replay(game.clone(), split_moves(game, typed)).ok()?;
        Some(played.turns().iter().map(|turn| turn.chosen).collect())
    }
}

/// Where some moves lead from a position, which is the start unless it is given.
pub fn position_after(
    game: &AnyGame,
    position: Option<&str>,
    moves: Option<&str>,
) -> anyhow::Result<AnyPosition> {
    let position = match position {
        Some(text) => game.parse_position(text)?,
        None => game.start(),
    };
    let mut played = Playthrough::starting_at(game.clone(), position);
    played.play_all(split_moves(game, moves.unwrap_or_default())).map_err(bad_input)?;
    Ok(*played.position())
}

/// The board with seat 0 at the bottom and the legal moves marked, then an empty line.
pub fn board(game: &AnyGame, position: &AnyPosition, look: Look) -> impl Iterator<Item = Line> {
    let view = View { seat: Seat::First, last_move: None, show_moves: true, look };
    picture::draw(game, position, view).into_iter().chain([Line::default()])
}
