//! Peg solitaire in a room: the coach, going back, and the best results.

use cupmachine_engine::agents::Limits;
use cupmachine_engine::games::{Jump, Pegs};
use cupmachine_engine::solitaire::{Coach, Proof, Verdict, WayBack};
use cupmachine_engine::{AnyGame, Game, Move, Playthrough, Seat};
use cupmachine_protocol::{Advice, Refusal, Reply, RequestId, Terms, code};
use rustc_hash::FxHashMap;

use super::effects::Thinking;
use super::offers::check_takeback;
use super::play::stale_version;
use super::table::{Table, replay};
use super::{ConnectionId, Room};
use crate::store::{BestRow, Player, TableId, TableRow, Write, wire};

/// A room keeps its coach between questions, so the coach gets less than an agent's one move.
const COACH_MEMORY_BYTES: usize = 32 << 20;

#[derive(Debug, Default)]
pub(super) struct Coaching {
    /// The coach that answered last, with all that it has learned about the room's game.
    resting: Option<Coach>,
    /// One for each table at most, which bounds the room's work on the pool.
    questions: FxHashMap<TableId, Question>,
}

#[derive(Debug)]
struct Question {
    connection: ConnectionId,
    request: RequestId,
    version: u32,
    wants_hint: bool,
    thinking: Thinking,
}

impl Coaching {
    /// Stops work for a connection that has left, whose requests are refused as it goes.
    pub fn forget(&mut self, connection: ConnectionId) {
        self.questions.retain(|_, question| question.connection != connection);
    }
}

impl Room {
    /// Puts a question to the coach on the pool. Unless it is refused, the answer comes later.
    pub(super) fn ask_coach(
        &mut self,
        (connection, request): (ConnectionId, RequestId),
        id: TableId,
        version: u32,
        wants_hint: bool,
    ) -> Result<(), Refusal> {
        let AnyGame::Pegs(game) = self.game else { return Err(only_for_pegs("the coach is")) };
        let played = self.table_at(connection, id, version)?.played.clone();
        let newer =
            Refusal::new(code::SUPERSEDED, "a newer question took its place; wait for that");
        // The work on an earlier question goes on if it is about the same position.
        let thinking = match self.refuse_question(id, newer) {
            Some(earlier) if earlier.version == version => earlier.thinking,
            _ => self.start_coach(id, game, played),
        };
        let question = Question { connection, request, version, wants_hint, thinking };
        self.coaching.questions.insert(id, question);
        Ok(())
    }

    /// Cancels the coach's work for a table that has closed.
    pub(super) fn dismiss_coach(&mut self, id: TableId) {
        self.refuse_question(id, Refusal::new(code::GAME_OVER, "the game is over; start another"));
    }

    fn refuse_question(&mut self, id: TableId, why: Refusal) -> Option<Question> {
        let question = self.coaching.questions.remove(&id)?;
        self.answer_with(question.connection, question.request, |_| Err(why));
        Some(question)
    }

    fn start_coach(&mut self, id: TableId, game: Pegs, played: Playthrough) -> Thinking {
        let mut coach = self.coaching.resting.take().unwrap_or_else(|| Coach::new(&game));
        let mut limits = self.thinking_limits();
        limits.memory_bytes = limits.memory_bytes.min(COACH_MEMORY_BYTES);
        let cancel = limits.cancel.clone();
        let work = move || (advise(&mut coach, &played, &limits), coach);
        self.think(cancel.clone(), work, move |room, (advice, coach)| {
            room.coaching.resting = Some(coach);
            room.give_advice(id, advice);
        });
        Thinking(cancel)
    }

    fn give_advice(&mut self, id: TableId, advice: Advice) {
        let Some(question) = self.coaching.questions.remove(&id) else { return };
        let hint = advice.hint.filter(|_| question.wants_hint);
        self.answer_with(question.connection, question.request, |room| {
            if let Some(table) = room.tables.get_mut(&id).filter(|_| hint.is_some())
                && !std::mem::replace(&mut table.assisted, true)
            {
                room.save_table(id);
                room.publish_table(id, &[]);
            }
            let advice = Advice { table: id, version: question.version, hint, ..advice };
            Ok(Reply::Advice(Box::new(advice)))
        });
    }

    /// Takes back every jump after the first `kept`, as one change of the table.
    pub(super) fn take_back_to(
        &mut self,
        connection: ConnectionId,
        id: TableId,
        version: u32,
        kept: u32,
    ) -> Result<Reply, Refusal> {
        if self.game.seats().len() > 1 {
            return Err(only_for_pegs("going back several moves is"));
        }
        let table = self.table_at(connection, id, version)?;
        let (seat, made) = (Seat::First, table.played.turns().len());
        check_takeback(table, seat)?;
        if kept as usize >= made {
            let why = format!("only {made} jumps have been made; go back to fewer than that");
            return Err(Refusal::new(code::BAD_VALUE, why));
        }
        for _ in kept as usize + 1..made {
            table.undo();
        }
        self.take_back(id, seat);
        Ok(Reply::Done {})
    }

    /// A finished game is on record for good, so going back from its end takes a new table.
    pub(super) fn reopen(
        &mut self,
        connection: ConnectionId,
        key: String,
        finished: TableId,
    ) -> Result<Reply, Refusal> {
        if self.game.seats().len() > 1 {
            return Err(only_for_pegs("reopening a game is"));
        }
        if let Some(first_answer) = self.admit(connection, &key, Terms::default())? {
            return Ok(first_answer);
        }
        let visitor = self.members.get(connection)?.visitor.id;
        let is_own =
            |row: &&TableRow| row.setup.players.iter().any(|who| who.visitor() == Some(visitor));
        let row = self.recent.game(finished).map(|game| &game.table);
        let unknown = || {
            let why = format!("game {finished} is not a recent one of yours; start a new attempt");
            Refusal::new(code::UNKNOWN_GAME, why)
        };
        let row = row.filter(is_own).ok_or_else(unknown)?;
        let mut played = replay(&self.game, &row.progress.moves).map_err(wire::storage_failed)?;
        played.undo();
        let reply = self.sit_against(connection, key, Player::Machine, Terms::default())?;
        let Reply::Seated(seated) = &reply else { return Ok(reply) };
        let id = seated.table.id;
        let table = self.table_at(connection, id, seated.table.version)?;
        played.turns().iter().for_each(|turn| drop(table.play(turn.chosen)));
        (table.assisted, table.version, table.undone_at) = (true, 1, 1);
        self.publish_table(id, &[connection]);
        Ok(Reply::Seated(Box::new(self.seated(&self.tables[&id], Seat::First, connection))))
    }

    /// Offers a finished attempt to the store, which keeps each player's best.
    pub(super) fn enter_for_best(&mut self, table: &Table, number: u64) {
        let (AnyGame::Pegs(game), Some(pegs)) = (&self.game, table.played.position().pegs()) else {
            return;
        };
        // Jumping on past a goal of several pegs is no way to win.
        let counts = !table.assisted && game.is_over(&pegs) && pegs.len() >= game.goal().len();
        let visitor = match &table.setup.players[..] {
            [Player::Visitor { id, .. }] if counts => Some(*id),
            [Player::Machine] if counts => None,
            _ => return,
        };
        let jumps: Vec<Move> = table.played.turns().iter().map(|turn| turn.chosen).collect();
        let (pegs, moves) = (pegs.len() as u32, Jump::chains(&jumps).len() as u32);
        self.write(Write::KeepBest {
            room: self.row.id,
            visitor,
            number,
            best: BestRow { pegs, moves },
        });
    }

    fn table_at(
        &mut self,
        connection: ConnectionId,
        id: TableId,
        version: u32,
    ) -> Result<&mut Table, Refusal> {
        let (table, _) = self.held_seat(connection, id)?;
        if version == table.version {
            Ok(table)
        } else {
            Err(stale_version(version, table.version))
        }
    }
}

fn advise(coach: &mut Coach, played: &Playthrough, limits: &Limits) -> Advice {
    let verdict = coach.judge(played, limits);
    let mut advice = Advice { verdict: verdict.name().to_owned(), ..Advice::default() };
    if verdict == Verdict::Winnable {
        let hint = coach.hint(played, limits).ok().flatten();
        advice.hint = hint.map(|jump| played.game().move_text(jump));
    }
    if let Verdict::Lost { proof, way_back } = verdict {
        advice.proof = Some(proof.name().to_owned());
        if let Proof::Pagoda(pagoda) = proof {
            advice.weights = pagoda.weights().to_vec();
        }
        if let WayBack::After(jumps) = way_back {
            advice.back_to = Some(jumps as u32);
        }
        advice.never_winnable = way_back == WayBack::Never;
    }
    advice
}

fn only_for_pegs(what_is: &str) -> Refusal {
    Refusal::new(code::NOT_ALLOWED, format!("{what_is} only for peg solitaire; try the room pegs"))
}
