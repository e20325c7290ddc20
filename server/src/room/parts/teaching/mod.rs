//! The room's machine: which games teach it, and teaching them.

mod choices;
mod history;
mod insights;
mod learner;
mod levels;
mod play_outs;
mod practice;
mod revision;
mod view;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use cupmachine_engine::machine::{CupChange, Machine};
use cupmachine_engine::{Move, Playthrough, Seat};
use cupmachine_protocol::{Event, Extended, Insight, Lesson, Reply};

pub use choices::Inquiry;
pub use learner::{Learner, machine_bytes};
pub use revision::Revision;
pub use view::{MachineView, ball_drawn, milestone};

use super::tables::ClosedTable;
use crate::audience::Topics;
use crate::common::budget::Expense;
use crate::common::time::Time;
use crate::common::{ConnectionId, TableId};
use crate::room::Asker;
use crate::room::context::Context;
use crate::room::facts::Fact;
use crate::room::jobs::JobGuard;
use crate::store::{
    Ending, GameRow, LessonRow, LevelRow, NoLesson, Player, Setup, StoreResult, StoredMachine,
    Write,
};
use history::{History, HistoryResult, MOST_UNSAVED_AT_REST};
use insights::{Comparison, Insights};
use learner::Exercise;
use levels::{Levels, Tested};
use play_outs::PlayOut;

/// How many lessons may arrive while a revision is being built.
const RECENT_LESSONS: usize = 1000;
const LESSON_BYTES: usize = 256;
/// To compare pattern cups before and after a lesson, the room's task must copy them.
const PAUSE_BETWEEN_COPIES: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub struct Teaching {
    learner: Learner,
    /// The practice under way.
    practice: Option<JobGuard>,
    history: History,
    levels: Levels,
    insights: Insights,
    next_copy_at: Time,
    /// Work that someone has asked for, which must be answered even if the machine is replaced.
    answers: JobGuard,
    /// Oldest first.
    recent_lessons: VecDeque<LessonRow>,
    play_outs: BTreeMap<TableId, PlayOut>,
}

/// What comes back from the pool.
#[derive(Debug)]
pub enum TeachingResult {
    /// The stand-in or the machine has moved in a play-out.
    PlayedOn(TableId, Move),
    Practised(Comparison),
    Tested(Box<Tested>),
    Explained(Asker, Box<Extended<Reply>>),
    Compared(Asker, u64, Option<Box<Insight>>),
    History(HistoryResult),
}

impl Teaching {
    /// `pending` are the games that a stand-in has yet to play out.
    pub fn restore(
        cx: &mut Context,
        stored: StoredMachine,
        level: Option<LevelRow>,
        pending: Vec<GameRow>,
    ) -> StoreResult<Teaching> {
        let rule = &cx.hosting.row().definition.rule;
        // A thinker whose room was not at rest practises the rest of its lessons while it plays.
        let (first, rest) =
            stored.lessons.split_at(stored.lessons.len().min(MOST_UNSAVED_AT_REST as usize));
        let mut learner = Learner::restore(cx.game, rule, stored.snapshot, first)?;
        rest.iter().try_for_each(|lesson| learner.catch_up(lesson))?;
        learner.work_out_strength();
        let mut teaching = Teaching {
            learner,
            practice: None,
            levels: Levels::after(level),
            insights: Insights::default(),
            next_copy_at: cx.now,
            answers: JobGuard::default(),
            history: History::after(stored.measured),
            recent_lessons: VecDeque::new(),
            play_outs: BTreeMap::new(),
        };
        teaching.resume(cx);
        pending.iter().try_for_each(|game| teaching.restore_play_out(cx, game))?;
        Ok(teaching)
    }

    pub fn machine(&self) -> &Arc<Machine> {
        self.learner.machine()
    }

    pub fn lessons(&self) -> u64 {
        self.learner.tally().games()
    }

    /// The machine, if it plays this seat.
    pub fn machine_at(&self, setup: &Setup, seat: Seat) -> Option<&Arc<Machine>> {
        (setup.players[seat.index()] == Player::Machine).then(|| self.machine())
    }

    pub fn view(&self, cx: &Context) -> MachineView<'_> {
        MachineView::new(&self.learner, cx.settings.machine_seat, self.history.latest())
    }

    /// The machine, with a page of its cups.
    pub fn page(&self, cx: &Context, offset: Option<u32>, limit: Option<u32>) -> Extended<Reply> {
        let mut page = self.view(cx).page(offset, limit);
        page.extras.level = self.levels.latest().cloned();
        page.extras.unpractised =
            Some(self.learner.unpractised().count() as u64).filter(|count| *count > 0);
        page
    }

    /// Answers `get_insight`, at once or later.
    pub fn find_insight(&mut self, cx: &mut Context, asker: Asker, lesson: u64) {
        self.insights.ask(cx, asker, lesson, self.learner.unpractised());
    }

    pub fn bytes(&self) -> usize {
        let machines = 1 + self.insights.machines_held() + usize::from(self.practice.is_some());
        let lessons = self.recent_lessons.len() + self.learner.unpractised().count();
        machines * self.learner.bytes() + lessons * LESSON_BYTES
    }

    pub fn is_idle(&self) -> bool {
        self.play_outs.is_empty() && self.practice.is_none() && !self.learner.is_being_saved()
    }

    pub fn is_testing(&self) -> bool {
        self.levels.is_testing()
    }

    /// Teaches a game that has just ended, or says why not.
    pub fn learn_from(
        &mut self,
        cx: &mut Context,
        closed: &ClosedTable,
    ) -> Result<Box<Lesson>, NoLesson> {
        let ClosedTable { row, played, .. } = closed;
        row.setup.no_lesson.map_or(Ok(()), Err)?;
        if row.setup.visitors().any(|one| cx.hosting.row().state.removed.contains(&one)) {
            return Err(NoLesson::Undone);
        }
        if !cx.settings.learning {
            return Err(NoLesson::Frozen);
        }
        if self.is_overworked() {
            return Err(NoLesson::Busy);
        }
        if played.mover().is_none() {
            return Ok(self.learn(cx, row.id, &row.setup, played, 0));
        }
        Err(match row.setup.visitor_seats().find(|seat| !counts_as_machine(&row.setup, *seat)) {
            None => NoLesson::Unfinished,
            Some(seat) if played.moves_by(seat) == 0 => NoLesson::NeverMoved,
            Some(_) if closed.ending == Ending::Stopped => NoLesson::Unfinished,
            Some(_) => NoLesson::Pending,
        })
    }

    pub fn take(&mut self, cx: &mut Context, result: TeachingResult) {
        match result {
            TeachingResult::PlayedOn(id, chosen) => self.continue_play_out(cx, id, chosen),
            TeachingResult::Practised(comparison) => self.finish_practice(cx, comparison),
            TeachingResult::Tested(tested) => self.levels.take(cx, &self.learner, *tested),
            TeachingResult::Explained(asker, reply) => cx.out.answer(asker, Ok(*reply)),
            TeachingResult::Compared(asker, lesson, insight) => {
                self.insights.found(cx, asker, lesson, insight)
            }
            TeachingResult::History(result) => self.history.take(cx, &mut self.learner, result),
        }
    }

    pub fn on(&mut self, cx: &mut Context, fact: &Fact) {
        match fact {
            Fact::GameFinished { game, played } if game.no_lesson == Some(NoLesson::Pending) => {
                self.start_play_out(cx, game, played.clone())
            }
            Fact::Left { .. } if cx.members.visitors().len() == 0 => {
                self.insights.clear(cx);
                self.history.snapshot_if_due(cx, &mut self.learner);
            }
            Fact::MachineReplaced => {
                self.insights.clear(cx);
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

    /// Sets the work on a machine going, once it has been loaded or put in another's place.
    fn resume(&mut self, cx: &mut Context) {
        self.history.resume(cx, &mut self.learner);
        self.levels.test_if_due(cx, &self.learner);
        self.practise(cx);
    }

    /// The machine has just had a lesson.
    fn note_progress(&mut self, cx: &mut Context) {
        self.history.note_lesson(cx, &mut self.learner);
        self.levels.test_if_due(cx, &self.learner);
    }

    /// For a machine that does not think.
    fn learn_now(
        &mut self,
        cx: &mut Context,
        row: &LessonRow,
        played: &Playthrough,
        is_visitors: bool,
    ) -> Vec<CupChange> {
        let compares =
            is_visitors && self.machine().rule().uses_patterns() && self.next_copy_at <= cx.now;
        let before = compares.then(|| self.machine().clone());
        let changes = self.learner.learn(row, played);
        if let Some(before) = before {
            self.next_copy_at = cx.now + PAUSE_BETWEEN_COPIES;
            let exercise = Arc::new(Exercise::new(row, played.clone(), is_visitors));
            self.insights.add(cx, Comparison { exercise, before, after: self.machine().clone() });
        }
        self.note_progress(cx);
        changes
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
            visitor: setup.visitors().next().filter(|_| !setup.training),
            moves: moves.join(" "),
            seats: Seat::BOTH.map(|seat| counts_as_machine(setup, seat)),
            capacity: cx.settings.capacity,
            stand_in_moves: stand_in_moves as u32,
            forfeited: stand_in_moves > 0,
            learned_at_ms: cx.date_ms(),
        };
        cx.out.write(Write::AddLesson { room: cx.out.room, lesson: row.clone() });
        let is_visitors = setup.visitor_seats().next().is_some();
        let changes = if self.machine().rule().thinks() {
            self.learner.queue(&row, played, is_visitors);
            cx.out.raise(Fact::PracticeQueued(table));
            self.practise(cx);
            Vec::new()
        } else {
            self.learn_now(cx, &row, played, is_visitors)
        };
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
        self.recent_lessons.push_back(row);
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
