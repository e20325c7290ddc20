//! One visitor's run of games: where it stands, and what it asks of the server next.

use std::time::Duration;

use cupmachine_engine::agents::{Decision, Forfeit, GameOver, Question};
use cupmachine_engine::{Game, Playthrough, Random, Seat};
use cupmachine_protocol::{
    Comment, Event, Extended, Record, Reply, Request, RequestId, Snapshot, TableId, TimeControl,
    player,
};
use tokio::time::Instant;

use super::{Console, Opponent, PlayOptions};
use crate::coach::Coaching;
use crate::narration::{clock_reading, one_of, parting_words};
use crate::options::with_guest;
use crate::room::{CurrentTable, MachineMove, Room, Time};
use crate::text::{Ink, Line, Look};
use crate::{ClientError, Session, Update, new_key};

const CUPS_AFTER_A_GAME: u32 = 50;
/// Sent for an agent that failed in a tournament. It is illegal, so the host's penalty applies.
const NO_MOVE: &str = "nothing";
const MOST_MOVES_IN_A_PROMPT: usize = 12;

#[derive(Debug, PartialEq)]
pub(super) enum Phase {
    /// A game has been asked for, and the server has yet to answer.
    Asking {
        resuming: bool,
    },
    /// In a game, waiting for one or between two, as the room tells.
    Ready,
    Done,
}

#[derive(Debug)]
pub(super) struct Player {
    pub session: Session,
    pub console: Console,
    pub room: Room,
    pub options: PlayOptions,
    pub phase: Phase,
    /// A person is typing, as opposed to a pipe or an agent.
    pub is_live: bool,
    pub started: Instant,
    /// The request whose answer must come before the next prompt.
    pub awaited: Option<(RequestId, Request)>,
    /// A move or a request for a game that was refused because the room is paused.
    pub paused_request: Option<Request>,
    /// A line from a pipe that started this game, and is its first move.
    pub first_line: Option<String>,
    pub last_game: Option<TableId>,
    pub games_played: u32,
    pub lessons_seen: u64,
    /// A game of this run whose lesson a stand-in has yet to give.
    pub pending_lesson: Option<TableId>,
    /// The move that the player has asked about.
    pub why: Option<MachineMove>,
    /// Only in peg solitaire, and only for a person.
    pub coaching: Option<Coaching>,
    random: Random,
}

impl Player {
    pub fn new(
        session: Session,
        console: Console,
        room: Room,
        mut options: PlayOptions,
        is_live: bool,
    ) -> Player {
        options.games = options.games.or(options.agent.as_ref().map(|_| 1));
        let coaching = Coaching::for_game(&room.narrator().game, console.look());
        Player {
            coaching: coaching.filter(|_| options.agent.is_none()),
            session,
            console,
            room,
            options,
            phase: Phase::Ready,
            is_live,
            started: Instant::now(),
            awaited: None,
            paused_request: None,
            first_line: None,
            last_game: None,
            games_played: 0,
            lessons_seen: 0,
            pending_lesson: None,
            why: None,
            random: Random::unseeded(),
        }
    }

    pub fn arrive(&mut self, snapshot: &Snapshot) -> Result<(), ClientError> {
        self.lessons_seen = snapshot.machine.games;
        let welcome = format!("Room {}. You are {}.", snapshot.room.name, snapshot.name);
        self.console.say([Line::of(welcome, Ink::Strong)])?;
        self.console.tell(self.room.narrator().game.rules())?;
        if self.options.agent.is_none() {
            self.console.say([Line::of("Type a move, or help.", Ink::Faint)])?;
        }
        for record in &snapshot.missed {
            self.console.notice(&format!(
                "While you were away: {}",
                self.room.narrator().record(record).render(Look::BARE)
            ))?;
        }
        let extras = self.session.snapshot_extras().clone();
        if let Some(own) = extras.own.clone() {
            self.update(Update::Event(Event::Own(own)).into())?;
        }
        if let Some(id) = self.options.tournament {
            self.await_answer(Request::JoinTournament { id: Some(id) });
            return Ok(());
        }
        if let Some(seek) = self.options.standing_seek(&self.room) {
            return self.update(Update::Answer(0, Ok(Reply::Waiting(seek))).into());
        }
        let request = self.options.first_request(snapshot, &extras);
        let is_against_machine = match &request {
            Request::Sit { opponent, .. } => opponent == player::MACHINE,
            Request::Resume { table, .. } => snapshot.seats.iter().any(|seated| {
                let mut players = seated.table.players.iter();
                seated.table.id == *table && players.any(|one| one.kind == player::MACHINE)
            }),
            _ => false,
        };
        if is_against_machine {
            self.console.say([Line::default(), self.room.narrator().tally(&snapshot.machine)])?;
            if !snapshot.machine.seats.is_empty() {
                self.console.say(self.room.narrator().strength(&snapshot.machine))?;
            }
            self.show_cups();
        }
        self.ask(request);
        Ok(())
    }

    /// The table, if it waits for this side's move.
    pub fn own_turn(&self) -> Option<&CurrentTable> {
        self.room.own_game().filter(|table| table.awaits_own_move() && self.awaited.is_none())
    }

    /// Whether the next game starts only when the player asks for it.
    pub fn is_between_games(&self) -> bool {
        self.phase == Phase::Ready
            && self.room.own_game().is_none()
            && self.room.seek().is_none()
            && self.options.tournament.is_none()
    }

    /// Whether a line can be acted on now, though no move is due.
    pub fn takes_commands(&self) -> bool {
        let waits_for_others = match self.room.own_game() {
            Some(table) => !table.is_sending(),
            None => self.room.seek().is_some() || self.options.tournament.is_some(),
        };
        self.room.outage().is_some()
            || (waits_for_others || self.paused_request.is_some()) && self.awaited.is_none()
    }

    /// Whether a pipe with nothing more to say should leave, and not wait for the other visitor.
    pub fn may_wait_for_days(&self) -> bool {
        let offer = self
            .room
            .seek()
            .and_then(|(seek, _)| self.room.standing_offers().find(|offer| offer.id == seek.id));
        let is_slow = match self.room.own_game() {
            Some(table) => table.is_slow() && table.has_rival() && !table.is_sending(),
            None => offer.is_some_and(|offer| {
                offer.rematch_of.is_some() || offer.terms.clock.is_some_and(TimeControl::is_slow)
            }),
        };
        is_slow && self.awaited.is_none()
    }

    pub fn prompt(&self) -> Option<String> {
        if self.room.outage().is_some() || self.awaited.is_some() {
            return None;
        }
        if self.is_between_games() {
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
        let left = table.left_ms(turn.seat, self.clock_time());
        let whose = match table.player(turn.seat).filter(|_| table.note().one_screen) {
            Some(mover) => format!("{} to move", mover.name),
            None => "Your move".to_owned(),
        };
        Some(format!(
            "{whose} ({choices}){}: ",
            left.map(|ms| format!(", {} left", clock_reading(ms))).unwrap_or_default()
        ))
    }

    /// Does what needs no new input: an agent's move, a held line, or the next game of a set number.
    pub async fn move_unprompted(&mut self) -> Result<bool, ClientError> {
        if self.is_between_games()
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
            self.own_turn().map(|table| self.room.narrator().game.parse_position(&table.position))
        else {
            return Ok(false);
        };
        if let Some(line) = self.first_line.take() {
            self.console.prompt(&self.prompt().unwrap_or_default())?;
            return self.read(&line).await.map(|()| true);
        }
        let Some(mut agent) = self.options.agent.take() else { return Ok(false) };
        let table = self.own_turn().ok_or(ClientError::Unexpected)?;
        let (id, version) = (table.id, table.version);
        let position = position.map_err(|_| ClientError::Unexpected)?;
        let moves = Playthrough::replay(self.room.narrator().game.clone(), &table.moves)
            .map(|played| played.turns().iter().map(|turn| turn.chosen).collect::<Vec<_>>());
        let left_ms = table.left_ms[self.room.narrator().game.mover(&position).index()];
        let increment = match table.clock {
            Some(TimeControl::Total { increment_ms, .. }) => Some(increment_ms),
            _ => None,
        };
        let mut random = Random::seeded(self.random.next_seed());
        let thinking = tokio::task::spawn_blocking(move || {
            let mut question = Question::new(&position);
            question.moves = moves.as_deref().ok();
            question.time_left = left_ms.map(|ms| Duration::from_millis(ms.into()));
            question.increment = increment.map(|ms| Duration::from_millis(ms.into()));
            (agent.answer(question, &mut random), agent)
        });
        let (answer, agent) = thinking.await.map_err(std::io::Error::other)?;
        self.options.agent = Some(agent);
        match answer {
            Ok(decision) => self.send_decision(decision),
            Err(forfeit) => {
                let is_hurried = matches!(forfeit, Forfeit::Late { .. }) && left_ms.is_none();
                let remedy = if is_hurried { " --time allows it longer." } else { "" };
                self.console.notice(&format!("Your agent {forfeit}.{remedy}"))?;
                self.room.expect_version(version.saturating_add(1));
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

    /// Tells an agent how its game ended, so that it can learn.
    pub fn tell_agent(&mut self, record: &Record) {
        let visitor = Some(self.session.welcome().visitor);
        let own = |seat: &Seat| record.visitors.get(seat.index()) == Some(&visitor);
        if let Some(agent) = &mut self.options.agent
            && let Some(seat) = Seat::BOTH.into_iter().find(own)
            && let Ok(played) =
                Playthrough::replay(self.room.narrator().game.clone(), &record.moves)
        {
            let winner = record.winner.and_then(Seat::from_number);
            agent.game_over(GameOver { played: &played, seat, winner });
        }
    }

    /// Sends an agent's move, and for the spectators what it thinks of it.
    fn send_decision(&mut self, decision: Decision) {
        let Decision { chosen, value, line, depth, nodes, remark, .. } = decision;
        let game = &self.room.narrator().game;
        let has_a_view = value.is_some() || line.len() > 1 || remark.is_some();
        let comment = has_a_view.then(|| Comment {
            value,
            line: line.iter().map(|next| game.move_text(*next)).collect(),
            depth: Some(depth).filter(|depth| *depth > 0),
            nodes: Some(nodes).filter(|nodes| *nodes > 0),
            remark,
        });
        self.send_move_with(game.move_text(chosen), comment);
    }

    pub fn send_move(&mut self, chosen: String) {
        self.send_move_with(chosen, None);
    }

    fn send_move_with(&mut self, chosen: String, comment: Option<Comment>) {
        let Some(own) = self.room.own_game() else { return };
        let (table, version) = (own.id, own.version);
        // Each jump of a chain makes a version of its own.
        let game = &self.room.narrator().game;
        let position = game.parse_position(&own.position).ok();
        let chain = position.and_then(|position| game.parse_moves(&position, &chosen).ok());
        let moves = chain.map_or(1, |chain| chain.len().max(1) as u32);
        self.room.expect_version(version.saturating_add(moves));
        let request = Request::Move { table, version, chosen };
        let extended = Extended::with(request.clone(), |extras| extras.comment = comment);
        self.awaited = Some((self.session.send_extended(extended), request));
    }

    pub fn await_answer(&mut self, request: Request) {
        let id = self.session.send_extended(with_guest(request.clone(), &self.options.guest));
        self.awaited = Some((id, request));
    }

    /// Tries again, now that the room has changed.
    pub fn repeat_paused_request(&mut self) {
        if let Some(request) = self.paused_request.take() {
            self.await_answer(request);
        }
    }

    pub fn ask(&mut self, request: Request) {
        self.phase = Phase::Asking { resuming: matches!(request, Request::Resume { .. }) };
        self.await_answer(request);
    }

    fn clock_time(&self) -> Time {
        self.room.clock_time(self.started.elapsed())
    }

    pub fn show_board(&mut self) -> Result<(), ClientError> {
        Ok(self.console.board(&self.room, self.clock_time())?)
    }

    pub fn show_cups(&mut self) {
        self.await_answer(self.cups_request());
    }

    pub fn cups_request(&self) -> Request {
        let limit = if self.room.narrator().colour_key().is_some() { CUPS_AFTER_A_GAME } else { 1 };
        Request::GetMachine { offset: None, limit: Some(limit) }
    }

    /// A link or a challenge works only once, so the next game with that person is a rematch.
    pub fn play_again(&mut self) {
        if self.room.shelved_seek().is_some() {
            return self.play_meanwhile();
        }
        let was_with_a_visitor = self.room.table().is_some_and(|it| it.is_against(player::VISITOR));
        let was_at_one_screen = self.room.table().is_some_and(|it| it.note().one_screen);
        match (&self.options.opponent, self.last_game) {
            (opponent, Some(table))
                if was_at_one_screen || was_with_a_visitor && *opponent == Opponent::Any =>
            {
                self.ask(Request::Rematch { key: new_key(), table })
            }
            (Opponent::Invited | Opponent::Seek(_) | Opponent::Visitor(_), Some(table)) => {
                self.ask(Request::Rematch { key: new_key(), table })
            }
            (opponent, _) => self.ask(opponent.request(self.options.terms)),
        }
    }

    pub fn quit(&mut self) -> Result<(), ClientError> {
        self.phase = Phase::Done;
        if self.options.tournament.is_some() {
            self.console
                .notice("You are still an entrant. Join again soon, or you forfeit your games.")?;
        } else {
            for words in parting_words(&self.room, self.started.elapsed()) {
                self.console.notice(&words)?;
            }
        }
        Ok(())
    }
}
