//! What a player can type.

use cupmachine_engine::Game;
use cupmachine_protocol::{Request, Table, offer};

use super::player::Player;
use crate::coach::Ask;
use crate::hint::hint;
use crate::narration::{one_of, sentence};
use crate::text::Line;
use crate::{ClientError, new_key};

const WAIT_FOR_HOST: &str = "Waiting for the host to go on. Type quit to stop.";

const HELP: [(&str, &str); 16] = [
    ("board", "show the position again"),
    ("moves", "list the legal moves"),
    ("cups", "show the machine"),
    ("why [N]", "explain the machine's last move, or its move N"),
    ("rules", "explain the game"),
    ("hint", "suggest a move, in an unrated game against an agent"),
    ("takeback", "take back your last move, or agree to your opponent's"),
    ("draw", "offer a draw, or agree to one"),
    ("resign", "give up"),
    ("abort", "call the game off, before both have moved"),
    ("rematch", "play the last game again, with the seats swapped"),
    ("accept, decline", "answer a challenge or an offer"),
    ("withdraw", "take back your invitation or challenge"),
    ("say TEXT", "talk to the room"),
    ("whisper TEXT", "talk to your opponent alone"),
    ("quit", "leave; you are told how long an unfinished game will wait"),
];

pub(super) fn is_quit(typed: &str) -> bool {
    ["quit", "q", "exit"].iter().any(|word| word.eq_ignore_ascii_case(typed))
}

impl Player {
    pub async fn read(&mut self, line: &str) -> Result<(), ClientError> {
        self.console.answered(line, self.is_live)?;
        if let Some(table) = self.table_allowing(line) {
            return self.send_typed_move(&table, line);
        }
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match word.to_lowercase().as_str() {
            word if is_quit(word) => self.quit()?,
            "help" | "?" => self.console.say(self.help())?,
            "rules" => self.console.tell(self.room.narrator().game.rules())?,
            _ if self.room.outage().is_some() => {
                self.console.notice("The server is not back yet. Wait, or type quit.")?
            }
            "cups" | "machine" => self.show_cups(),
            "why" if self.coaching.is_none() => self.ask_why(rest.trim())?,
            "say" => self.await_answer(Request::Say { text: rest.to_owned() }),
            "whisper" => match self.room.table().filter(|_| self.room.may_whisper()) {
                Some(table) => self
                    .await_answer(Request::SayAtTable { table: table.id, text: rest.to_owned() }),
                None => self
                    .console
                    .notice("There is nobody to whisper to. Type say to talk to the room.")?,
            },
            "withdraw" => self.withdraw()?,
            word => match self.room.own_game() {
                Some(table) => self.read_in_game(word, line, Table::clone(table)).await?,
                _ if self.paused_request.is_some() => self.console.notice(WAIT_FOR_HOST)?,
                _ => self.read_between_games(word, line)?,
            },
        }
        Ok(())
    }

    /// A legal move goes before a command, since a graph may have a vertex called `exit`.
    fn table_allowing(&self, chosen: &str) -> Option<Table> {
        let is_open = self.room.outage().is_none() && self.paused_request.is_none();
        let table = self.own_turn().filter(|_| is_open)?;
        table.turn.as_ref()?.legal.iter().any(|legal| legal == chosen).then(|| Table::clone(table))
    }

    fn help(&self) -> Vec<Line> {
        let line = |(typed, does): &(&str, &str)| Line::plain(format!("  {typed:<17}{does}"));
        if self.coaching.is_none() {
            return HELP.iter().map(line).collect();
        }
        let needs_opponent = [
            "why [N]",
            "hint",
            "takeback",
            "draw",
            "rematch",
            "accept, decline",
            "abort",
            "withdraw",
            "whisper TEXT",
        ];
        let alone = HELP.iter().filter(|(typed, _)| !needs_opponent.contains(typed));
        Ask::help().into_iter().chain(alone.map(line)).collect()
    }

    fn ask_why(&mut self, number: &str) -> Result<(), ClientError> {
        let moves = self.room.machine_moves();
        let wanted =
            moves.iter().find(|own| number.is_empty() || own.number().to_string() == number);
        let Some(wanted) = wanted else {
            let numbers: Vec<_> = moves.iter().rev().map(|own| own.number().to_string()).collect();
            return Ok(self.console.notice(&match numbers.is_empty() {
                true => {
                    "The machine explains its moves once it has made one, and a rated game is over."
                        .to_owned()
                }
                false => format!("Type why alone, or with one of its moves: {}.", one_of(&numbers)),
            })?);
        };
        let request = wanted.request();
        self.awaited = Some((self.session.send_extended(request.clone()), request.message));
        self.why = Some(wanted.clone());
        Ok(())
    }

    async fn read_in_game(
        &mut self,
        word: &str,
        line: &str,
        table: Table,
    ) -> Result<(), ClientError> {
        if let Some(ask) = Ask::parse(word).filter(|_| self.coaching.is_some()) {
            // A pipe's lines were written ahead, and cannot heed a warning.
            let coach = self.coaching.as_mut().filter(|_| self.is_live);
            return match coach.and_then(|coach| coach.warning(ask, &table)) {
                Some(warning) => Ok(self.console.tell(warning)?),
                None => self.consult(|coach, table| coach.ask(ask, table)),
            };
        }
        let make_offer = |kind: &str| Request::Offer {
            table: table.id,
            version: table.version,
            kind: kind.to_owned(),
        };
        let their_offer =
            table.offer.as_ref().filter(|made| Some(made.seat) != self.room.narrator().seat);
        match (word, their_offer) {
            ("", _) => {}
            ("board", _) => self.show_board()?,
            ("moves", _) => self
                .console
                .tell(table.turn.map(|turn| turn.legal.join(" ")).unwrap_or_default())?,
            ("hint", _) => {
                let advice =
                    hint(self.room.narrator().game.clone(), table, self.room.narrator().seat).await;
                self.console
                    .tell(advice.map_or_else(sentence, |chosen| format!("Try {chosen}.")))?;
            }
            ("resign", _) => self.await_answer(Request::Resign { table: table.id }),
            ("abort", _) => self.await_answer(Request::Abort { table: table.id }),
            (offer::DRAW, _) => self.await_answer(make_offer(offer::DRAW)),
            (offer::TAKEBACK | "undo", _) => self.await_answer(make_offer(offer::TAKEBACK)),
            ("accept" | "yes" | "y", Some(made)) => self.await_answer(make_offer(&made.kind)),
            ("decline" | "no" | "n", _) if table.offer.is_some() => {
                self.await_answer(Request::RefuseOffer { table: table.id })
            }
            ("decline" | "no" | "n", _) => self.decline_challenge()?,
            ("accept" | "yes" | "y", _) if self.room.challenges().is_empty() => {
                self.console.notice("There is nothing to accept.")?
            }
            ("accept" | "yes" | "y", _)
                if self.room.own_game().is_some_and(|own| own.is_slow()) =>
            {
                self.accept_challenge()?
            }
            ("accept" | "yes" | "y" | "rematch", _) => {
                self.console.notice("Finish this game first, or resign it.")?
            }
            _ if self.paused_request.is_some() => self.console.notice(WAIT_FOR_HOST)?,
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
        match (word, self.room.challenges().last()) {
            ("decline" | "no" | "n", None) if self.is_between_games() => self.quit()?,
            ("decline" | "no" | "n", _) => self.decline_challenge()?,
            _ if self.options.tournament.is_some() => {
                self.console.notice("Your next game starts by itself. Type quit to stop.")?
            }
            ("accept", _) | ("yes" | "y", Some(_)) => self.accept_challenge()?,
            ("meanwhile", _) if self.room.seek().is_some() => self.play_meanwhile(),
            _ if self.room.seek().is_some() => {
                self.console.notice("Still waiting for an opponent. Type quit to stop.")?
            }
            ("rematch", _) => match self.last_game {
                Some(table) => self.ask(Request::Rematch { key: new_key(), table }),
                None => self.console.notice("There is no game to repeat yet.")?,
            },
            ("", _) if !self.is_live => {}
            ("" | "again", Some(seek)) if seek.rematch_of.is_some() => self.accept_challenge()?,
            ("" | "again" | "y" | "yes", _) => self.play_again(),
            _ if self.is_live => {
                self.console.notice("The game is over. Press Enter to play again, or type help.")?
            }
            _ => {
                self.first_line = Some(line.to_owned());
                self.play_again();
            }
        }
        Ok(())
    }
}
