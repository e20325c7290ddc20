//! What a player can type.

use cupmachine_engine::Game;
use cupmachine_protocol::{Request, Table, offer};

use super::player::{Phase, Player};
use crate::coach::Ask;
use crate::hint::hint;
use crate::narration::sentence;
use crate::text::Line;
use crate::{ClientError, new_key};

const WAIT_FOR_HOST: &str = "Waiting for the host to go on. Type quit to stop.";

const HELP: [(&str, &str); 12] = [
    ("board", "show the position again"),
    ("moves", "list the legal moves"),
    ("cups", "show the machine"),
    ("rules", "explain the game"),
    ("hint", "suggest a move, in an unrated game against an agent"),
    ("takeback", "take back your last move, or agree to your opponent's"),
    ("draw", "offer a draw, or agree to one"),
    ("resign", "give up"),
    ("rematch", "play the last game again, with the seats swapped"),
    ("accept, decline", "answer a challenge or an offer"),
    ("say TEXT", "talk to the room"),
    ("quit", "leave; an unfinished game is kept for a short while"),
];

impl Player {
    pub async fn read(&mut self, line: &str) -> Result<(), ClientError> {
        self.console.answered(line, self.is_live)?;
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match word.to_lowercase().as_str() {
            "quit" | "q" | "exit" => self.quit()?,
            "help" | "?" => self.console.say(self.help())?,
            "rules" => self.console.tell(self.narrator.game.rules())?,
            _ if self.is_offline => {
                self.console.notice("The server is not back yet. Wait, or type quit.")?
            }
            "cups" | "machine" => self.show_cups(),
            "say" => self.await_answer(Request::Say { text: rest.to_owned() }),
            word => match &self.phase {
                Phase::Playing(seated) => {
                    self.read_in_game(word, line, seated.table.clone()).await?
                }
                _ if self.held_up.is_some() => self.console.notice(WAIT_FOR_HOST)?,
                _ => self.read_between_games(word, line)?,
            },
        }
        Ok(())
    }

    fn help(&self) -> Vec<Line> {
        let line = |(typed, does): &(&str, &str)| Line::plain(format!("  {typed:<17}{does}"));
        if self.coaching.is_none() {
            return HELP.iter().map(line).collect();
        }
        let needs_opponent = ["hint", "takeback", "draw", "rematch", "accept, decline"];
        let alone = HELP.iter().filter(|(typed, _)| !needs_opponent.contains(typed));
        Ask::help().into_iter().chain(alone.map(line)).collect()
    }

    async fn read_in_game(
        &mut self,
        word: &str,
        line: &str,
        table: Table,
    ) -> Result<(), ClientError> {
        if let Some(ask) = Ask::parse(word).filter(|_| self.coaching.is_some()) {
            return self.consult(|coach, table| coach.ask(ask, table));
        }
        let make_offer = |kind: &str| Request::Offer {
            table: table.id,
            version: table.version,
            kind: kind.to_owned(),
        };
        let their_offer = table.offer.as_ref().filter(|made| Some(made.seat) != self.narrator.seat);
        match (word, their_offer) {
            ("", _) => {}
            ("board", _) => self.show_board()?,
            ("moves", _) => self
                .console
                .tell(table.turn.map(|turn| turn.legal.join(" ")).unwrap_or_default())?,
            ("hint", _) => {
                let advice = hint(self.narrator.game.clone(), table, self.narrator.seat).await;
                self.console
                    .tell(advice.map_or_else(sentence, |chosen| format!("Try {chosen}.")))?;
            }
            ("resign", _) => self.await_answer(Request::Resign { table: table.id }),
            (offer::DRAW, _) => self.await_answer(make_offer(offer::DRAW)),
            (offer::TAKEBACK | "undo", _) => self.await_answer(make_offer(offer::TAKEBACK)),
            ("accept" | "yes" | "y", Some(made)) => self.await_answer(make_offer(&made.kind)),
            ("decline" | "no" | "n", _) if table.offer.is_some() => {
                self.await_answer(Request::RefuseOffer { table: table.id })
            }
            ("decline" | "no" | "n", _) => self.decline_challenge()?,
            ("accept" | "yes" | "y", _) if self.challenge.is_none() => {
                self.console.notice("There is nothing to accept.")?
            }
            ("accept" | "yes" | "y" | "rematch", _) => {
                self.console.notice("Finish this game first, or resign it.")?
            }
            _ if self.held_up.is_some() => self.console.notice(WAIT_FOR_HOST)?,
            _ if self.own_turn().is_some() => self.send_typed_move(&table, line)?,
            _ => {
                self.console.notice("It is not your turn. Wait for your opponent, or type help.")?
            }
        }
        Ok(())
    }

    fn read_between_games(&mut self, word: &str, line: &str) -> Result<(), ClientError> {
        let reopening = Ask::parse(word).and_then(|ask| self.coaching.as_mut()?.reopen(ask));
        if let Some(request) = reopening {
            self.ask(request);
            return Ok(());
        }
        match (word, &self.phase) {
            ("decline" | "no" | "n", Phase::Over) if self.challenge.is_none() => self.quit()?,
            ("decline" | "no" | "n", _) => self.decline_challenge()?,
            (_, Phase::Entered) => {
                self.console.notice("Your next game starts by itself. Type quit to stop.")?
            }
            ("accept", _) => self.accept_challenge()?,
            ("yes" | "y", _) if self.challenge.is_some() => self.accept_challenge()?,
            (_, Phase::Waiting(_)) => {
                self.console.notice("Still waiting for an opponent. Type quit to stop.")?
            }
            ("rematch", _) => match self.last_game {
                Some(table) => self.ask(Request::Rematch { key: new_key(), table }),
                None => self.console.notice("There is no game to repeat yet.")?,
            },
            ("", _) if !self.is_live => {}
            ("" | "again", _)
                if self.challenge.as_ref().is_some_and(|seek| seek.rematch_of.is_some()) =>
            {
                self.accept_challenge()?
            }
            ("" | "again" | "y" | "yes", _) => self.play_again(),
            _ if self.is_live => {
                self.console.notice("The game is over. Press Enter to play again, or type help.")?
            }
            _ => {
                self.held_line = Some(line.to_owned());
                self.play_again();
            }
        }
        Ok(())
    }

    fn accept_challenge(&mut self) -> Result<(), ClientError> {
        let Some(seek) = self.challenge.take() else {
            return Ok(self.console.notice("Nobody has challenged you.")?);
        };
        if let Phase::Waiting(own) = &self.phase {
            self.session.send(Request::Decline { seek: own.id.clone() });
        }
        self.ask(Request::Accept { key: new_key(), seek: seek.id, rated: seek.terms.rated });
        Ok(())
    }

    fn decline_challenge(&mut self) -> Result<(), ClientError> {
        match self.challenge.take() {
            Some(seek) => self.await_answer(Request::Decline { seek: seek.id }),
            None => self.console.notice("There is nothing to decline.")?,
        }
        Ok(())
    }
}
