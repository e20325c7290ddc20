//! A finished game, and the engine's view of each of its moves.

use std::cmp::Ordering;

use cupmachine_engine::agents::{AgentSpec, Decision, Limits, Verdict};
use cupmachine_engine::{AnyGame, Game, Playthrough, Random, Seat, SpecError, Turn};
use cupmachine_protocol::Record;

use crate::ClientError;
use crate::narration::Narrator;
use crate::picture::{self, View};
use crate::text::{Ink, Line, Look};

/// A game to go through.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// Its moves.
    pub played: Playthrough,
    /// Its players, by seat.
    pub names: Vec<String>,
    /// How it came out.
    pub result: Line,
}

impl Review {
    /// A game between these players.
    pub fn new(played: Playthrough, names: Vec<String>, result: Line) -> Review {
        Review { played, names, result }
    }

    /// The game of a server's record.
    pub fn of_record(record: &Record, narrator: &Narrator) -> Result<Review, ClientError> {
        let played = Playthrough::replay(narrator.game.clone(), &record.moves)
            .map_err(|_| ClientError::Unexpected)?;
        let onlooker = Narrator { seat: None, ..narrator.clone() };
        Ok(Review::new(played, record.players.clone(), onlooker.result(record)))
    }

    /// Who made a move, and what it did.
    pub fn move_in_words(&self, turn: Turn) -> String {
        let name = self.names.get(turn.mover.index()).map_or("", String::as_str);
        format!("{name} {}", self.played.game().narrate(&turn.before, turn.chosen))
    }

    /// Another name for [`Review::move_in_words`].
    pub fn deed(&self, turn: Turn) -> String {
        self.move_in_words(turn)
    }

    /// The board after the first `moves` moves.
    pub fn board(&self, moves: usize, look: Look) -> Vec<Line> {
        let (game, last) = (self.played.game(), self.played.turns().iter().take(moves).next_back());
        let position =
            last.map_or(*self.played.start(), |turn| game.play(&turn.before, turn.chosen));
        let last_move = last.map(|turn| (turn.mover, turn.chosen));
        picture::draw(
            game,
            &position,
            View { seat: Seat::First, last_move, show_moves: false, look },
        )
    }
}

/// An agent that gives its view of the moves of one game.
#[derive(Clone, Debug)]
pub struct Critic {
    game: AnyGame,
    agent: AgentSpec,
    limits: Limits,
    seed: u64,
}

impl Critic {
    /// The agent that is asked unless the user names another.
    pub const USUAL_AGENT: &str = "best";

    /// Fails if there is no such agent, or if it cannot play this game.
    pub fn new(game: &AnyGame, agent: &str, limits: Limits) -> Result<Critic, SpecError> {
        let agent: AgentSpec = agent.parse()?;
        agent.check(game, &limits)?;
        Ok(Critic { game: game.clone(), agent, limits, seed: 0 })
    }

    /// The same critic, with another seed for its choices among equals and its playouts.
    #[must_use]
    pub fn seeded(self, seed: u64) -> Critic {
        Critic { seed, ..self }
    }

    /// Searches the position that a move answered. Without a time limit the result repeats.
    pub fn judge(&self, turn: Turn) -> Judgement {
        let agent = self.agent.build_from(&self.game, &turn.before, self.limits.clone());
        let views =
            agent.map(|mut agent| agent.analyse(&turn.before, &mut Random::seeded(self.seed)));
        Judgement { turn, views: views.unwrap_or_default() }
    }
}

/// The engine's view of one move. Values are the margin that its mover can expect.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Judgement {
    /// The move.
    pub turn: Turn,
    /// The legal moves, best first.
    pub views: Vec<Decision>,
}

impl Judgement {
    /// The view of the move that was played.
    pub fn played(&self) -> Option<&Decision> {
        Some(self.verdict()?.played)
    }

    /// The best move, if it is better than the one played.
    pub fn better(&self) -> Option<&Decision> {
        self.verdict()?.better
    }

    /// `??` if the move provably spoilt a win or a draw, `?` if it seems to have, or else nothing.
    pub fn mark(&self) -> &'static str {
        self.verdict().and_then(|verdict| verdict.mark()).unwrap_or_default()
    }

    fn verdict(&self) -> Option<Verdict<'_>> {
        Verdict::on(self.turn.chosen, &self.views)
    }

    /// The value of the move, with the better one if there is one.
    pub fn in_words(&self, game: &AnyGame) -> Line {
        let line = Line::plain(self.played().map_or("no view".to_owned(), value_in_words));
        let Some(best) = self.better() else { return line };
        let better =
            format!("{} was better ({})", game.move_text(best.chosen), value_in_words(best));
        match self.mark() {
            "" => line.with(format!("; {better}"), Ink::Faint),
            "?" => line.with(format!("; a mistake: {better}"), Ink::Bad),
            _ => line.with(format!("; a blunder: {better}"), Ink::Bad),
        }
    }
}

/// `wins by 4` where that is proven, and otherwise the estimate.
pub(crate) fn value_in_words(view: &Decision) -> String {
    let Some(value) = view.value else { return "no view".to_owned() };
    let by = if value.abs() > 1.0 { format!(" by {}", value.abs()) } else { String::new() };
    match value.partial_cmp(&0.0).filter(|_| view.exact) {
        Some(Ordering::Greater) => format!("wins{by}"),
        Some(Ordering::Less) => format!("loses{by}"),
        Some(Ordering::Equal) => "draws".to_owned(),
        // Adding zero turns a negative zero into a plain one.
        None => format!("{:+.2}", value + 0.0),
    }
}
