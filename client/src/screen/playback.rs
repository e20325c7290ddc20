//! The news of a game, shown at a pace that the eye can follow.
//!
//! The machine answers within a millisecond, and its lesson comes with the last move. So the
//! screen holds each step back for a moment, unless a clock is running or the user is ahead.

use std::collections::VecDeque;
use std::time::Duration;

use cupmachine_protocol::{BallDrawn, CupChange, Event, Extended, Extras, Lesson, Reply, player};

use super::app::App;
use crate::Update;
use crate::room::Time;
use crate::text::Line;

const DRAWING_A_BALL: Duration = Duration::from_millis(800);
const AGENTS_MOVE: Duration = Duration::from_millis(450);
const CHANGING_A_CUP: Duration = Duration::from_millis(450);
const READING_A_RESULT: Duration = Duration::from_millis(2500);
/// With more than this waiting, nothing is held back.
const LONGEST_BACKLOG: usize = 40;
/// A longer lesson is shown all at once.
const MOST_CHANGES_IN_STEPS: usize = 8;

#[derive(Debug)]
enum Step {
    Event(Event, Extras),
    /// One cup of a lesson, and the words for it.
    Change(CupChange, Line),
    /// The rest of a lesson, after its cups.
    Learned(Box<Lesson>, Extras),
}

#[derive(Debug, Default)]
pub struct Playback {
    waiting: VecDeque<Step>,
    last_shown_at: Time,
}

impl Playback {
    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Counts the next pause from now, since something has just been shown.
    pub fn pause_from(&mut self, now: Time) {
        self.last_shown_at = now;
    }

    /// The draw that the machine is about to make.
    pub fn coming_draw(&self) -> Option<&BallDrawn> {
        match self.waiting.front()? {
            Step::Event(Event::Moved(moved), _) => moved.drawn.as_ref(),
            _ => None,
        }
    }
}

impl App {
    /// Queues the news of a game, and applies any other update at once.
    pub fn update(&mut self, update: impl Into<Extended<Update>>) {
        use Event::{Annotated, Featured, Finished, Learned, Moved, Rated, Series, Table};
        let Extended { message, extras } = update.into();
        match message {
            Update::Event(
                event @ (Moved(_)
                | Table(_)
                | Featured(_)
                | Finished { .. }
                | Annotated { .. }
                | Series(_)
                | Learned(_)
                | Rated { .. }),
            ) => {
                self.visit.playback.waiting.push_back(Step::Event(event, extras));
                return self.show_due_steps();
            }
            // These must come after all that is queued.
            Update::Offline(_)
            | Update::Answer(
                _,
                Ok(Reply::Snapshot(_) | Reply::Seated(_) | Reply::Waiting(_) | Reply::LiveGame(_)),
            )
            | Update::Event(
                Event::Snapshot(_)
                | Event::Seated(_)
                | Event::SeatTaken(_)
                | Event::MachineChanged(_),
            ) => _ = self.catch_up(),
            _ => {}
        }
        self.apply(Extended { message, extras });
    }

    pub fn show_due_steps(&mut self) {
        while let Some(step) = self.visit.playback.waiting.front() {
            let is_hurried = self.visit.playback.waiting.len() > LONGEST_BACKLOG;
            if !is_hurried && self.now < self.visit.playback.last_shown_at + self.pause_before(step)
            {
                return;
            }
            self.show_next_step();
        }
        self.is_done |= self.games_left == Some(0);
    }

    /// Shows all that was held back. False if there was nothing.
    pub fn catch_up(&mut self) -> bool {
        let was_behind = !self.visit.playback.is_empty();
        while !self.visit.playback.is_empty() {
            self.show_next_step();
        }
        was_behind
    }

    fn pause_before(&self, step: &Step) -> Duration {
        let Some(table) = self.room.table() else { return Duration::ZERO };
        let can_wait = table.seat().is_some() && table.clock.is_none();
        match step {
            Step::Event(Event::Moved(moved), _) if can_wait && moved.table == table.id => {
                match table.player(moved.seat).map(|mover| mover.kind.as_str()) {
                    Some(player::MACHINE) => DRAWING_A_BALL,
                    Some(player::AGENT) => AGENTS_MOVE,
                    _ => Duration::ZERO,
                }
            }
            Step::Event(Event::Featured(_), _) if table.record().is_some() => READING_A_RESULT,
            Step::Change(..) => CHANGING_A_CUP,
            _ => Duration::ZERO,
        }
    }

    fn show_next_step(&mut self) {
        match self.visit.playback.waiting.pop_front() {
            Some(Step::Event(Event::Finished { record, lesson }, extras)) => {
                let lesson = lesson.filter(|_| self.room.is_current(record.id));
                let message = Update::Event(Event::Finished { record, lesson: None });
                self.apply(Extended { message, extras });
                lesson.into_iter().for_each(|lesson| self.queue_lesson(lesson, Extras::default()));
            }
            Some(Step::Event(Event::Learned(lesson), extras)) => self.queue_lesson(lesson, extras),
            Some(Step::Event(event, extras)) => {
                self.apply(Extended { message: Update::Event(event), extras })
            }
            Some(Step::Change(change, words)) => {
                self.visit.log.narrate([words]);
                self.room.change_cup(change);
                self.visit.playback.pause_from(self.now);
            }
            Some(Step::Learned(lesson, extras)) => {
                self.apply(Extended { message: Update::Event(Event::Learned(lesson)), extras })
            }
            None => {}
        }
    }

    /// Puts a lesson at the head of the queue: cup by cup, if it comes from the current table.
    fn queue_lesson(&mut self, lesson: Box<Lesson>, extras: Extras) {
        if self.room.machine().has_learned(&lesson) {
            return;
        }
        let mut steps = Vec::new();
        if self.room.is_current(lesson.table) {
            let mut words = self.room.narrate_lesson(&lesson).into_iter();
            self.visit.log.narrate(words.next());
            if lesson.changes.len() <= MOST_CHANGES_IN_STEPS {
                let changes = lesson.changes.iter().cloned().zip(&mut words);
                steps.extend(changes.map(|(change, line)| Step::Change(change, line)));
            }
            self.visit.log.narrate(words);
        }
        steps.push(Step::Learned(lesson, extras));
        steps.into_iter().rev().for_each(|step| self.visit.playback.waiting.push_front(step));
    }
}
