//! The room's machine: which games teach it, and teaching them.

mod history;
mod learner;
mod play_outs;
mod revision;
mod view;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use cupmachine_engine::machine::Machine;
use cupmachine_engine::{Move, Playthrough, Seat};
use cupmachine_protocol::{Event, Lesson};

pub use learner::Learner;
pub use revision::Revision;
pub use view::{MachineView, ball_drawn, milestone};

use super::tables::ClosedTable;
use crate::audience::Topics;
use crate::common::budget::Expense;
use crate::common::{ConnectionId, TableId};
use crate::room::context::Context;
use crate::room::facts::Fact;
use crate::store::{
    GameRow, LessonRow, NoLesson, Player, Setup, StoreResult, StoredMachine, Write,
};
use history::{History, HistoryResult};
use play_outs::PlayOut;

/// How many lessons may arrive while a revision is being built.
const RECENT_LESSONS: usize = 1000;
const LESSON_BYTES: usize = 256;

#[derive(Debug)]
pub struct Teaching {
    learner: Learner,
    history: History,
    /// Oldest first.
    recent_lessons: VecDeque<LessonRow>,
    play_outs: BTreeMap<TableId, PlayOut>,
}

/// What comes back from the pool.
#[derive(Debug)]
pub enum TeachingResult {
    StandInMoved(TableId, Move),
    History(HistoryResult),
}

impl Teaching {
    /// `pending` are the games that a stand-in has yet to play out.
    pub fn restore(
        cx: &mut Context,
        stored: StoredMachine,
        pending: Vec<GameRow>,
    ) -> StoreResult<Teaching> {
        let rule = &cx.hosting.row().definition.rule;
        let mut teaching = Teaching {
            learner: Learner::restore(cx.game, rule, stored.snapshot, &stored.lessons)?,
            history: History::after(stored.measured),
            recent_lessons: VecDeque::new(),
            play_outs: BTreeMap::new(),
        };
        teaching.history.resume(cx, &mut teaching.learner);
        pending.iter().try_for_each(|game| teaching.restore_play_out(cx, game))?;
        Ok(teaching)
    }

    pub fn machine(&self) -> &Machine {
        self.learner.machine()
    }

    /// The machine, if it plays this seat.
    pub fn machine_at(&self, setup: &Setup, seat: Seat) -> Option<&Machine> {
        (setup.players[seat.index()] == Player::Machine).then(|| self.machine())
    }

    pub fn view(&self, cx: &Context) -> MachineView<'_> {
        MachineView::new(&self.learner, cx.settings.machine_seat, self.history.latest())
    }

    pub fn bytes(&self) -> usize {
        self.learner.bytes() + self.recent_lessons.len() * LESSON_BYTES
    }

    pub fn is_idle(&self) -> bool {
        self.play_outs.is_empty()
    }

    /// Teaches a game that has just ended, or says why not.
    pub fn learn_from(
        &mut self,
        cx: &mut Context,
        closed: &ClosedTable,
    ) -> Result<Box<Lesson>, NoLesson> {
        let ClosedTable { row, played, .. } = closed;
        row.setup.no_lesson.map_or(Ok(()), Err)?;
        if !cx.settings.learning {
            return Err(NoLesson::Frozen);
        }
        if played.mover().is_none() {
            return Ok(self.learn(cx, row.id, &row.setup, played, 0));
        }
        Err(match row.setup.visitor_seats().find(|seat| !counts_as_machine(&row.setup, *seat)) {
            None => NoLesson::Unfinished,
            Some(seat) if played.moves_by(seat) == 0 => NoLesson::NeverMoved,
            Some(_) => NoLesson::Pending,
        })
    }

    pub fn take(&mut self, cx: &mut Context, result: TeachingResult) {
        match result {
            TeachingResult::StandInMoved(id, chosen) => self.play_for_stand_in(cx, id, chosen),
            TeachingResult::History(result) => self.history.take(cx, &mut self.learner, result),
        }
    }

    pub fn on(&mut self, cx: &mut Context, fact: &Fact) {
        match fact {
            Fact::GameFinished { game, played } if game.no_lesson == Some(NoLesson::Pending) => {
                self.start_play_out(cx, game, played.clone())
            }
            Fact::MachineReplaced => {
                let summary = self.view(cx).summary();
                cx.out.publish(Topics::ROOM, Event::MachineChanged(summary));
            }
            Fact::Forgotten(visitor) => {
                for play_out in self.play_outs.values_mut() {
                    Arc::make_mut(&mut play_out.setup).forget(*visitor);
                }
                for lesson in &mut self.recent_lessons {
                    lesson.visitor.take_if(|giver| giver == visitor);
                }
            }
            _ => {}
        }
    }

    /// Teaches a game that was played to its end, the last `stand_in_moves` of it in a play-out.
    fn learn(
        &mut self,
        cx: &mut Context,
        table: TableId,
        setup: &Setup,
        played: &Playthrough,
        stand_in_moves: usize,
    ) -> Box<Lesson> {
        let mut moves = played.move_texts();
        let row = LessonRow {
            number: self.learner.tally().games() + 1,
            table,
            visitor: setup.visitors().next(),
            moves: moves.join(" "),
            seats: Seat::BOTH.map(|seat| counts_as_machine(setup, seat)),
            capacity: cx.settings.capacity,
            stand_in_moves: stand_in_moves as u32,
            learned_at_ms: cx.date_ms(),
        };
        let changes = self.learner.learn(&row, played);
        let lesson = Lesson {
            number: row.number,
            table: table.0,
            stand_in: moves.split_off(moves.len() - stand_in_moves),
            changes: changes.iter().map(|change| view::cup_change(cx.game, change)).collect(),
            machine: self.view(cx).summary(),
        };
        if self.recent_lessons.len() == RECENT_LESSONS {
            self.recent_lessons.pop_front();
        }
        self.recent_lessons.push_back(row.clone());
        cx.out.write(Write::AddLesson { room: cx.out.room, lesson: row });
        self.history.note_lesson(cx, &mut self.learner);
        Box::new(lesson)
    }
}

/// Whether a seat's moves count as draws. A lone visitor's do, as if the machine had made them.
fn counts_as_machine(setup: &Setup, seat: Seat) -> bool {
    setup
        .players
        .get(seat.index())
        .is_some_and(|player| setup.players.len() == 1 || *player == Player::Machine)
}

/// Decides, as a table opens, whether it will teach, and charges the visitor's budget if so.
pub fn reason_not_to_teach(
    cx: &Context,
    from: ConnectionId,
    machine_plays: bool,
) -> Option<NoLesson> {
    if !machine_plays {
        return Some(NoLesson::NoMachine);
    }
    if !cx.settings.learning {
        return Some(NoLesson::Frozen);
    }
    let member = cx.members.get(from).ok().filter(|member| !member.is_host)?;
    let (expense, per_hour) = (Expense::Lesson(cx.out.room), cx.settings.lesson_budget?);
    let is_affordable = cx.budgets.spend(expense, member.id, member.address, per_hour, cx.now);
    (!is_affordable).then_some(NoLesson::Budget)
}
