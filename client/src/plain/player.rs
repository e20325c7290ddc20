//! One visitor's run of games: where it stands, and what it asks of the server next.

use std::time::Duration;

use cupmachine_engine::agents::{Forfeit, Question};
use cupmachine_engine::{Game, Playthrough, Random};
use cupmachine_protocol::{Request, RequestId, Seated, Seek, Snapshot, Table, TableId, player};

use super::clocks::Clocks;
use super::{Console, Opponent, PlayOptions};
use crate::coach::Coaching;
use crate::narration::{Narrator, clock_reading, one_of};
use crate::text::{Ink, Line, Look};
use crate::{ClientError, Session, new_key};

const CUPS_AFTER_A_GAME: u32 = 50;
/// Is illegal in every game. In a tournament, the host has chosen what that costs.
const NO_MOVE: &str = "nothing";
const MOST_MOVES_IN_A_PROMPT: usize = 12;

#[derive(Debug)]
pub(super) enum Phase {
    /// A game has been asked for.
    Asking {
        resuming: bool,
    },
    Waiting(Seek),
    Playing(Box<Seated>),
    /// Between games.
    Over,
    /// Waiting for a tournament's next game.
    Entered,
    Done,
}

#[derive(Debug)]
pub(super) struct Player {
    pub session: Session,
    pub console: Console,
    pub narrator: Narrator,
    pub options: PlayOptions,
    pub phase: Phase,
    pub room: String,
    /// A person is typing, as opposed to a pipe or an agent.
    pub is_live: bool,
    pub is_offline: bool,
    pub clocks: Clocks,
    /// The request whose answer must come before the next prompt.
    pub awaited: Option<(RequestId, Request)>,
    /// A move or a wish for a game that must wait until the host lets the room go on.
    pub held_up: Option<Request>,
    /// The last version of the table that a move has been accepted or sent for.
    pub answered_version: Option<u32>,
    /// A line from a pipe that started this game, and is its first move.
    pub held_line: Option<String>,
    pub challenge: Option<Seek>,
    pub last_game: Option<TableId>,
    pub games_played: u32,
    pub lessons_seen: u64,
    /// A game of this run whose lesson a stand-in has yet to give.
    pub pending_lesson: Option<TableId>,
    /// Only in peg solitaire, and only for a person.
    pub coaching: Option<Coaching>,
    random: Random,
}

impl Player {
    pub fn new(
        session: Session,
        console: Console,
        narrator: Narrator,
        mut options: PlayOptions,
        is_live: bool,
    ) -> Player {
        options.games = options.games.or(options.agent.as_ref().map(|_| 1));
        let coaching = Coaching::for_game(&narrator.game, narrator.look);
        Player {
            coaching: coaching.filter(|_| options.agent.is_none()),
            session,
            console,
            narrator,
            options,
            phase: Phase::Over,
            room: String::new(),
            is_live,
            is_offline: false,
            clocks: Clocks::default(),
            awaited: None,
            held_up: None,
            answered_version: None,
            held_line: None,
            challenge: None,
            last_game: None,
            games_played: 0,
            lessons_seen: 0,
            pending_lesson: None,
            random: Random::unseeded(),
        }
    }

    pub fn arrive(&mut self, snapshot: &Snapshot) -> Result<(), ClientError> {
        (self.room, self.lessons_seen) = (snapshot.room.name.clone(), snapshot.machine.games);
        self.clocks.follow_pace(&snapshot.room);
        let welcome = format!("Room {}. You are {}.", self.room, snapshot.name);
        self.console.say([Line::of(welcome, Ink::Strong)])?;
        self.console.tell(self.narrator.game.rules())?;
        if self.options.agent.is_none() {
            self.console.say([Line::of("Type a move, or help.", Ink::Faint)])?;
        }
        for record in &snapshot.missed {
            self.console.notice(&format!(
                "While you were away: {}",
                self.narrator.record(record).render(Look::BARE)
            ))?;
        }
        if let Some(id) = self.options.tournament {
            self.join(id);
            return Ok(());
        }
        if matches!(&self.options.opponent, Opponent::Any)
            || self.options.opponent == Opponent::Named(player::MACHINE.into())
        {
            self.console.say([Line::default(), self.narrator.tally(&snapshot.machine)])?;
            self.console.say(self.narrator.strength(&snapshot.machine))?;
            self.show_cups();
        }
        match self.options.opponent.open_game(snapshot, self.options.take_over) {
            Some(seated) => self.ask(Request::resume(seated.id(), self.options.take_over)),
            None => self.ask(self.options.opponent.request(self.options.terms)),
        }
        Ok(())
    }

    /// The table, if it waits for this side's move.
    pub fn own_turn(&self) -> Option<&Table> {
        let Phase::Playing(seated) = &self.phase else { return None };
        let is_mover = seated.table.turn.as_ref().is_some_and(|turn| turn.seat == seated.seat);
        let is_open = self.awaited.is_none() && self.answered_version < Some(seated.table.version);
        (is_mover && is_open).then_some(&seated.table)
    }

    /// Whether a line can be acted on now, though no move is due.
    pub fn takes_commands(&self) -> bool {
        let waits_for_others = match &self.phase {
            Phase::Playing(seated) => self.answered_version < Some(seated.table.version),
            phase => matches!(phase, Phase::Waiting(_) | Phase::Entered),
        };
        self.is_offline || (waits_for_others || self.held_up.is_some()) && self.awaited.is_none()
    }

    pub fn prompt(&self) -> Option<String> {
        if self.is_offline || self.awaited.is_some() {
            return None;
        }
        if matches!(self.phase, Phase::Over) {
            return Some(
                if self.is_live { "Press Enter to play again, or type quit: " } else { "" }
                    .to_owned(),
            );
        }
        let table = self.own_turn()?;
        let turn = table.turn.as_ref()?;
        let choices = if turn.legal.len() <= MOST_MOVES_IN_A_PROMPT {
            one_of(&turn.legal)
        } else {
            format!("such as {}", turn.legal[0])
        };
        let left = self.clocks.left_ms(table, turn.seat);
        Some(format!(
            "Your move ({choices}){}: ",
            left.map(|ms| format!(", {} left", clock_reading(ms))).unwrap_or_default()
        ))
    }

    /// Does what needs no new input: an agent's move, a held line, or the next game of a set number.
    pub async fn move_unprompted(&mut self) -> Result<bool, ClientError> {
        if matches!(self.phase, Phase::Over)
            && self.awaited.is_none()
            && let Some(games) = self.options.games
        {
            if self.games_played < games {
                self.play_again()
            } else {
                self.phase = Phase::Done
            }
            return Ok(true);
        }
        let Some(position) =
            self.own_turn().map(|table| self.narrator.game.parse_position(&table.position))
        else {
            return Ok(false);
        };
        if let Some(line) = self.held_line.take() {
            self.console.prompt(&self.prompt().unwrap_or_default())?;
            return self.read(&line).await.map(|()| true);
        }
        let Some(mut agent) = self.options.agent.take() else { return Ok(false) };
        let table = self.own_turn().ok_or(ClientError::Unexpected)?;
        let (id, version) = (table.id, table.version);
        let position = position.map_err(|_| ClientError::Unexpected)?;
        let moves = Playthrough::replay(self.narrator.game.clone(), &table.moves)
            .map(|played| played.turns().iter().map(|turn| turn.chosen).collect::<Vec<_>>());
        let left_ms = table.left_ms[self.narrator.game.mover(&position).index()];
        let mut random = Random::seeded(self.random.next_seed());
        let thinking = tokio::task::spawn_blocking(move || {
            let mut question = Question::new(&position);
            question.moves = moves.as_deref().ok();
            question.time_left = left_ms.map(|ms| Duration::from_millis(ms.into()));
            (agent.answer(question, &mut random), agent)
        });
        let (answer, agent) = thinking.await.map_err(std::io::Error::other)?;
        self.options.agent = Some(agent);
        match answer {
            Ok(decision) => self.send_move(self.narrator.game.move_text(decision.chosen)),
            Err(forfeit) => {
                self.console.notice(&format!("Your agent {forfeit}."))?;
                self.answered_version = Some(version);
                // Where a clock has run out, the server says what follows.
                match forfeit {
                    Forfeit::Late { .. } if left_ms.is_some() => {}
                    _ if self.options.tournament.is_some() => self.send_move(NO_MOVE.to_owned()),
                    _ => self.await_answer(Request::Resign { table: id }),
                }
            }
        }
        Ok(true)
    }

    pub fn send_move(&mut self, chosen: String) {
        let Phase::Playing(seated) = &self.phase else { return };
        let (table, version) = (seated.table.id, seated.table.version);
        // A chain of jumps answers one version for each.
        let game = &self.narrator.game;
        let position = game.parse_position(&seated.table.position).ok();
        let chain = position.and_then(|position| game.parse_moves(&position, &chosen).ok());
        let further_jumps = chain.map_or(0, |chain| chain.len().saturating_sub(1) as u32);
        self.answered_version = Some(version.saturating_add(further_jumps));
        self.await_answer(Request::Move { table, version, chosen });
    }

    pub fn await_answer(&mut self, request: Request) {
        self.awaited = Some((self.session.send(request.clone()), request));
    }

    /// Tries again, now that the room has changed.
    pub fn repeat_held_up(&mut self) {
        if let Some(request) = self.held_up.take() {
            self.await_answer(request);
        }
    }

    pub fn ask(&mut self, request: Request) {
        self.phase = Phase::Asking { resuming: matches!(request, Request::Resume { .. }) };
        self.await_answer(request);
    }

    pub fn show_board(&mut self) -> Result<(), ClientError> {
        let Phase::Playing(seated) = &self.phase else { return Ok(()) };
        self.console.board(self.narrator.board(&seated.table))?;
        Ok(self.console.say(self.clocks.line(&seated.table))?)
    }

    pub fn show_cups(&mut self) {
        self.await_answer(self.cups_request());
    }

    pub fn cups_request(&self) -> Request {
        let limit = if self.narrator.colour_key().is_some() { CUPS_AFTER_A_GAME } else { 1 };
        Request::GetMachine { offset: None, limit: Some(limit) }
    }

    /// A link or a challenge serves once, so the same two go on by a rematch.
    pub fn play_again(&mut self) {
        match (&self.options.opponent, self.last_game) {
            (Opponent::Invited | Opponent::Seek(_) | Opponent::Visitor(_), Some(table)) => {
                self.ask(Request::Rematch { key: new_key(), table })
            }
            (opponent, _) => self.ask(opponent.request(self.options.terms)),
        }
    }

    pub fn quit(&mut self) -> Result<(), ClientError> {
        let phase = std::mem::replace(&mut self.phase, Phase::Done);
        if self.options.tournament.is_some() {
            self.console
                .notice("You are still an entrant. Join again soon, or you forfeit your games.")?;
        } else if let Phase::Playing(seated) = phase {
            self.console.notice(&format!(
                "Game {} is kept for a short while. Play in {} again to go on with it.",
                seated.table.id, self.room
            ))?;
        }
        Ok(())
    }
}
