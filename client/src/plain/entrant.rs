//! What is different for a player in a tournament: its games come unasked, and faults are final.

use cupmachine_engine::Game;
use cupmachine_protocol::{Event, Reply, Request, Table, Tournament, code, tournament_state};

use super::player::{Phase, Player};
use crate::narration::{sentence, standings, tournament_heading};
use crate::text::Line;
use crate::{ClientError, Update};

const WIDTH: usize = 79;

impl Player {
    pub fn join(&mut self, id: u64) {
        self.phase = Phase::Entered;
        self.await_answer(Request::JoinTournament { id: Some(id) });
    }

    /// Hears an update in a tournament.
    pub fn hear_as_entrant(&mut self, update: Update) -> Result<(), ClientError> {
        let at = match &self.phase {
            Phase::Playing(seated) => Some(seated.table.id),
            _ => None,
        };
        match update {
            Update::Answer(_, Ok(Reply::Tournament(tournament))) => {
                self.awaited = None;
                self.console.say(tournament_heading(&tournament))?;
                if tournament.state == tournament_state::OPEN {
                    self.console
                        .notice("You have joined. Stay connected until the host starts it.")?;
                }
                self.see_tournament(&tournament)?;
            }
            Update::Answer(_, Err(refusal))
                if matches!(self.awaited, Some((_, Request::JoinTournament { .. }))) =>
            {
                return Err(refusal.into());
            }
            Update::Answer(_, Err(refusal)) if refusal.code == code::ILLEGAL_MOVE => {
                self.awaited = None;
                self.console.notice(&sentence(&refusal.message))?;
            }
            Update::Event(Event::Tournament(tournament)) => self.see_tournament(&tournament)?,
            Update::Event(Event::MoveReplaced { seat, fault, .. }) => {
                let whose = if self.narrator.seat == Some(seat) { "Your" } else { "Their" };
                self.console
                    .tell(format!("{whose} move was {fault}, so a random one is played."))?;
            }
            Update::Event(Event::Seated(seated)) if at == Some(seated.table.id) => {
                self.hear(Update::Event(Event::Table(Box::new(seated.table))))?
            }
            // The result of an earlier game, which fell into a gap.
            Update::Event(Event::Finished { record, .. }) if at != Some(record.id) => {
                self.console.record(&record)?
            }
            Update::Event(Event::SeatTaken(_)) => {
                self.console.notice("Another of your windows has taken over.")?;
                self.phase = Phase::Done;
            }
            Update::Event(Event::Challenged(_)) => {}
            update => self.hear(update)?,
        }
        if matches!(self.phase, Phase::Over) {
            self.phase = Phase::Entered;
        }
        Ok(())
    }

    /// Sends a typed move. In a tournament a slip of the finger would be a fault, so it stops here.
    pub fn send_typed_move(&mut self, table: &Table, typed: &str) -> Result<(), ClientError> {
        let game = &self.narrator.game;
        let position = game.parse_position(&table.position).ok();
        let slip = position.and_then(|position| game.parse_moves(&position, typed).err());
        match slip.filter(|_| self.options.tournament.is_some()) {
            Some(cause) => self.console.notice(&sentence(&cause.to_string()))?,
            None => self.send_move(typed.to_owned()),
        }
        Ok(())
    }

    fn see_tournament(&mut self, tournament: &Tournament) -> Result<(), ClientError> {
        if tournament.is_over() {
            self.console.say([Line::default()].into_iter().chain(standings(tournament, WIDTH)))?;
            self.phase = Phase::Done;
        }
        Ok(())
    }
}
