//! A game with one seat in a room: the coach, and the best results.

use cupmachine_engine::agents::Limits;
use cupmachine_engine::solitaire::{AnyCoach, Attempt, Proof, Verdict, WayBack};
use cupmachine_engine::{Game, Playthrough};
use cupmachine_protocol::{Advice, Reply, code};
use rustc_hash::FxHashMap;

use super::tables::{Tables, Version, only_played_alone};
use crate::common::{Refusal, TableId};
use crate::room::Asker;
use crate::room::context::Context;
use crate::room::facts::Fact;
use crate::room::jobs::{JobGuard, JobResult, Priority};
use crate::store::{BestRow, GameRow, Player, Write};

/// A room keeps its coach between questions, so the coach gets less than an agent's one move.
const COACH_MEMORY_BYTES: usize = 32 << 20;

#[derive(Debug, Default)]
pub struct Coach {
    /// The one that answered last, with all that it has learned about the room's game.
    resting: Option<AnyCoach>,
    /// One for each table at most, which bounds the room's work on the pool.
    questions: FxHashMap<TableId, Question>,
}

#[derive(Debug)]
struct Question {
    asker: Asker,
    version: u32,
    wants_hint: bool,
    job: JobGuard,
}

/// What comes back from the pool.
#[derive(Debug)]
pub struct Advised {
    table: TableId,
    advice: Advice,
    coach: AnyCoach,
}

impl Coach {
    /// Puts a question to the coach on the pool. Unless it is refused, the answer comes later.
    pub fn ask(
        &mut self,
        cx: &mut Context,
        tables: &mut Tables,
        asker: Asker,
        turn @ (table, version): Version,
        wants_hint: bool,
    ) -> Result<(), Refusal> {
        only_played_alone(cx, "the coach is")?;
        let played = tables.held_at(asker.connection, turn)?.played().clone();
        let newer =
            || Refusal::new(code::SUPERSEDED, "a newer question took its place; wait for that");
        let job = match self.refuse(cx, table, newer) {
            // The work on an earlier question goes on if it is about the same position.
            Some(earlier) if earlier.version == version => earlier.job,
            _ => {
                let mut coach = self.resting.take().unwrap_or_else(|| AnyCoach::new(cx.game));
                let mut limits = cx.thinking_limits();
                limits.memory_bytes = limits.memory_bytes.min(COACH_MEMORY_BYTES);
                let guard = JobGuard::of(&limits.cancel);
                cx.out.start(guard.job(Priority::Long, move || {
                    let advice = advise(&mut coach, &played, &limits);
                    JobResult::Advised(Box::new(Advised { table, advice, coach }))
                }));
                guard
            }
        };
        self.questions.insert(table, Question { asker, version, wants_hint, job });
        Ok(())
    }

    /// The most memory that it holds between questions.
    pub fn bytes(&self) -> usize {
        self.resting.as_ref().map_or(0, |_| COACH_MEMORY_BYTES)
    }

    pub fn answer(&mut self, cx: &mut Context, tables: &mut Tables, advised: Advised) {
        let Advised { table, advice, coach } = advised;
        self.resting = Some(coach);
        let Some(Question { asker, version, wants_hint, .. }) = self.questions.remove(&table)
        else {
            return;
        };
        let hint = advice.hint.filter(|_| wants_hint);
        let (helps, advice) = (hint.is_some(), Advice { table: table.0, version, hint, ..advice });
        cx.out.answer(asker, Ok(Reply::Advice(Box::new(advice)).into()));
        if helps {
            tables.mark_assisted(cx, table);
        }
    }

    pub fn on(&mut self, cx: &mut Context, fact: &Fact) {
        match fact {
            // Its requests are refused as it goes.
            Fact::Left { connection, .. } => {
                self.questions.retain(|_, question| question.asker.connection != *connection)
            }
            Fact::GameFinished { game, played } => {
                self.refuse(cx, game.table.id, || {
                    Refusal::new(code::GAME_OVER, "the game is over; start another")
                });
                enter_for_best(cx, game, played);
            }
            _ => {}
        }
    }

    fn refuse(
        &mut self,
        cx: &mut Context,
        table: TableId,
        why: impl Fn() -> Refusal,
    ) -> Option<Question> {
        self.questions.remove(&table).inspect(|question| cx.out.answer(question.asker, Err(why())))
    }
}

/// Offers a finished attempt to the store, which keeps each player's best.
fn enter_for_best(cx: &mut Context, row: &GameRow, played: &Playthrough) {
    let Some(attempt) = Attempt::of(played) else { return };
    let visitor = match &row.table.setup.players[..] {
        [Player::Visitor { id, .. }] => Some(*id),
        [Player::Machine] => None,
        _ => return,
    };
    let (missed, helped) = (row.result.winner.is_none(), row.table.progress.assisted);
    let best = BestRow { pegs: attempt.pieces, missed, helped, moves: attempt.moves };
    cx.out.write(Write::KeepBest { room: cx.out.room, visitor, number: row.number, best });
}

fn advise(coach: &mut AnyCoach, played: &Playthrough, limits: &Limits) -> Advice {
    let verdict = coach.judge(played, limits);
    let mut advice = Advice { verdict: verdict.name().to_owned(), ..Advice::default() };
    if verdict == Verdict::Winnable {
        advice.hint = coach.hint(played, limits).map(|hint| played.game().move_text(hint));
    }
    if let Verdict::Lost { proof, way_back } = verdict {
        advice.proof = Some(proof.name().to_owned());
        if let Proof::Pagoda(pagoda) = proof {
            advice.weights = pagoda.weights().to_vec();
        }
        if let WayBack::After(moves) = way_back {
            advice.back_to = Some(moves as u32);
        }
        advice.never_winnable = way_back == WayBack::Never;
    }
    advice
}
