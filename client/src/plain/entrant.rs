//! What is different for a player in a tournament: its games come unasked, and faults are final.

use cupmachine_engine::Game;
use cupmachine_protocol::{
    Event, Extended, Reply, Request, Table, Tournament, code, tournament_state,
};

use super::player::{Phase, Player};
use crate::narration::{sentence, standings, tournament_heading};
use crate::text::Line;
use crate::{ClientError, Update};

const WIDTH: usize = 79;

impl Player {
    /// Deals with the news of the tournament, and passes the rest to [`Player::update`].
    pub fn update_as_entrant(
        &mut self,
        Extended { message, extras }: Extended<Update>,
    ) -> Result<(), ClientError> {
        match message {
            Update::Answer(_, Ok(Reply::Tournament(tournament))) => {
                self.awaited = None;
                self.console.say(tournament_heading(&tournament))?;
                if tournament.state == tournament_state::OPEN {
                    self.console
                        .notice("You have joined. Stay connected until the host starts it.")?;
                }
                self.show_standings_if_over(&tournament)?;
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
            Update::Event(Event::Tournament(tournament)) => {
                self.show_standings_if_over(&tournament)?
            }
            Update::Event(Event::MoveReplaced { seat, fault, .. }) => {
                let whose = if self.room.narrator().seat == Some(seat) { "Your" } else { "Their" };
                self.console
                    .tell(format!("{whose} move was {fault}, so a random one is played."))?;
            }
            // An earlier game, which ended while the connection was down.
            Update::Event(Event::Finished { record, .. }) if !self.room.is_current(record.id) => {
                self.tell_agent(&record);
                self.console.record(&record)?
            }
            Update::Event(Event::SeatTaken(_)) => {
                self.console.notice("Another of your windows has taken over.")?;
                self.phase = Phase::Done;
            }
            Update::Event(Event::Challenged(_)) => {}
            message => self.update(Extended { message, extras })?,
        }
        Ok(())
    }

    /// Sends a typed move. A tournament penalises an illegal one, so there it is checked first.
    pub fn send_typed_move(&mut self, table: &Table, typed: &str) -> Result<(), ClientError> {
        let game = &self.room.narrator().game;
        let position = game.parse_position(&table.position).ok();
        let mistake = position.and_then(|position| game.parse_moves(&position, typed).err());
        match mistake.filter(|_| self.options.tournament.is_some()) {
            Some(cause) => self.console.notice(&sentence(&cause.to_string()))?,
            None => self.send_move(typed.to_owned()),
        }
        Ok(())
    }

    fn show_standings_if_over(&mut self, tournament: &Tournament) -> Result<(), ClientError> {
        if tournament.is_over() {
            self.console.say([Line::default()].into_iter().chain(standings(tournament, WIDTH)))?;
            self.phase = Phase::Done;
        }
        Ok(())
    }
}
