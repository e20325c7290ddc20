use super::{Exam, Results, Seating, Sparring};
use crate::agents::{Agent, AgentSpec, Forfeit, GameOver, Limits, Question};
use crate::{AnyGame, Game, Playthrough, Random, Seat, SpecError};

/// Trains and tests a learner that is no machine, on the games that a [`Trainer`](super::Trainer)
/// and an [`Exam`] would set.
#[derive(Debug)]
pub struct Outsider {
    game: AnyGame,
    learner: Box<dyn Agent>,
    opponent: Sparring,
    seating: Seating,
    seed: u64,
    lessons: u64,
}

/// Why an [`Outsider`]'s game could not be finished.
#[derive(Clone, Debug, thiserror::Error)]
pub enum OutsiderError {
    /// The opponent cannot play this game.
    #[error(transparent)]
    Opponent(#[from] SpecError),
    /// The learner gave no move.
    #[error("{forfeit}, at the position {position}")]
    Learner {
        /// What it did instead.
        forfeit: Forfeit,
        /// The position's text.
        position: String,
    },
}

impl Outsider {
    /// A learner before its first lesson.
    pub fn new(
        game: AnyGame,
        learner: Box<dyn Agent>,
        opponent: Sparring,
        seating: Seating,
        seed: u64,
    ) -> Outsider {
        Outsider { game, learner, opponent, seating, seed, lessons: 0 }
    }

    /// Plays more games and tells it each result. In self-play it holds every seat.
    pub fn teach(&mut self, games: u64) -> Result<Results, OutsiderError> {
        (0..games).map(|_| self.next_lesson()).sum()
    }

    /// Plays the games of a test, whose results it is not told.
    pub fn sit(&mut self, exam: &Exam) -> Result<Results, OutsiderError> {
        let one = |number| {
            let (seat, opening, mut random) = exam.setting(&self.game, number);
            let played = self.play(opening, seat, Some(&exam.opponent), true, &mut random)?;
            Ok(Results::of(&played, seat))
        };
        (0..exam.games).map(one).sum()
    }

    fn next_lesson(&mut self) -> Result<Results, OutsiderError> {
        let seat = self.seating.seat_in(&self.game, self.lessons);
        let mut random = Random::stream(self.seed, self.lessons);
        self.lessons += 1;
        let (opponent, seats) = match &self.opponent {
            Sparring::Agent(agent) => (Some(agent.clone()), &[seat][..]),
            Sparring::Itself { .. } => (None, self.game.seats()),
        };
        let start = Playthrough::new(self.game.clone());
        let played = self.play(start, seat, opponent.as_ref(), false, &mut random)?;
        let winner = played.outcome().and_then(|outcome| outcome.winner);
        for &seat in seats {
            self.learner.game_over(GameOver { played: &played, seat, winner });
        }
        Ok(Results::of(&played, seat))
    }

    fn play(
        &mut self,
        mut played: Playthrough,
        seat: Seat,
        opponent: Option<&AgentSpec>,
        is_test: bool,
        random: &mut Random,
    ) -> Result<Playthrough, OutsiderError> {
        let opponent = opponent.filter(|_| self.game.seats().len() > 1);
        let mut opponent =
            opponent.map(|spec| spec.build(&self.game, Limits::default())).transpose()?;
        let mut moves: Vec<_> = played.turns().iter().map(|turn| turn.chosen).collect();
        while let Some(mover) = played.mover() {
            let agent = opponent.as_mut().filter(|_| mover != seat).unwrap_or(&mut self.learner);
            let position = played.position();
            let question = Question { moves: Some(&moves), is_test, ..Question::new(position) };
            let decision = agent.answer(question, random).map_err(|forfeit| {
                OutsiderError::Learner { forfeit, position: self.game.position_text(position) }
            })?;
            moves.push(played.play(decision.chosen).chosen);
        }
        Ok(played)
    }
}
