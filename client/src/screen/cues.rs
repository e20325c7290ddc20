//! The news of a game, shown at a pace that the eye can follow.
//!
//! The machine answers within a millisecond, and its lesson comes with the last move. So the
//! screen holds each step back for a moment, unless a clock is running or the user is ahead.

use std::collections::VecDeque;
use std::time::Duration;

use cupmachine_protocol::{
    BallDrawn, CupChange, Event, Lesson, Moved, Record, Request, Table, no_lesson, player,
};

use super::app::{App, Time};
use super::input::Field;
use super::stage::Stage;
use crate::coach::Coaching;
use crate::text::Line;

const DRAWING_A_BALL: Duration = Duration::from_millis(800);
const AGENTS_MOVE: Duration = Duration::from_millis(450);
const CHANGING_A_CUP: Duration = Duration::from_millis(450);
const READING_A_RESULT: Duration = Duration::from_millis(2500);
/// With more than this waiting, nothing is held back.
const LONGEST_BACKLOG: usize = 40;
/// A longer lesson is shown all at once.
const MOST_CHANGES_STAGED: usize = 8;

#[derive(Debug)]
enum Cue {
    Event(Event),
    Change(CupChange, Line),
    Learned(Box<Lesson>),
}

#[derive(Debug, Default)]
pub struct Cues {
    waiting: VecDeque<Cue>,
    last_shown_at: Time,
}

impl Cues {
    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// The draw that the machine is about to make.
    pub fn coming_draw(&self) -> Option<&BallDrawn> {
        match self.waiting.front()? {
            Cue::Event(Event::Moved(moved)) => moved.drawn.as_ref(),
            _ => None,
        }
    }
}

impl App {
    pub fn cue(&mut self, event: Event) {
        self.room.cues.waiting.push_back(Cue::Event(event));
        self.show_due_cues();
    }

    pub fn show_due_cues(&mut self) {
        while let Some(cue) = self.room.cues.waiting.front() {
            let is_hurried = self.room.cues.waiting.len() > LONGEST_BACKLOG;
            if !is_hurried && self.now < self.room.cues.last_shown_at + self.pause_before(cue) {
                return;
            }
            self.show_next_cue();
        }
        self.is_done |= self.games_left == Some(0);
    }

    /// Shows all that was held back. False if there was nothing.
    pub fn catch_up(&mut self) -> bool {
        let was_behind = !self.room.cues.is_empty();
        while !self.room.cues.is_empty() {
            self.show_next_cue();
        }
        was_behind
    }

    pub fn put_on_stage(&mut self, table: Table, seat: Option<u8>) {
        self.room.clear_stage();
        self.room.narrator.seat = seat;
        self.room.log.narrate([self.room.narrator.opening(&table)]);
        self.room.stage = Some(Stage::new(table, seat, self.now));
        (self.room.cues.last_shown_at, self.room.log.scrolled) = (self.now, 0);
    }

    pub fn see_table(&mut self, table: Table) {
        if let Some(stage) = self.room.stage.as_mut().filter(|stage| stage.table.id == table.id) {
            self.room.log.narrate(self.room.narrator.table_changes(&stage.table, &table));
            if let Some(missed @ [_, ..]) = table.moves.get(stage.table.moves.len()..) {
                let words = format!("Played meanwhile: {}", missed.join(" "));
                self.room.log.narrate([Line::plain(words)]);
            }
            let has_changed = table.version != stage.table.version;
            stage.replace(table, self.now);
            if has_changed {
                self.update_coach(Coaching::follow);
            }
        }
    }

    fn pause_before(&self, cue: &Cue) -> Duration {
        let Some(stage) = &self.room.stage else { return Duration::ZERO };
        let can_wait = stage.seat.is_some() && stage.table.clock.is_none();
        match cue {
            Cue::Event(Event::Moved(moved)) if can_wait && moved.table == stage.table.id => {
                match stage.player(moved.seat).map(|mover| mover.kind.as_str()) {
                    Some(player::MACHINE) => DRAWING_A_BALL,
                    Some(player::AGENT) => AGENTS_MOVE,
                    _ => Duration::ZERO,
                }
            }
            Cue::Event(Event::Featured(_)) if stage.record.is_some() => READING_A_RESULT,
            Cue::Change(..) => CHANGING_A_CUP,
            _ => Duration::ZERO,
        }
    }

    fn show_next_cue(&mut self) {
        match self.room.cues.waiting.pop_front() {
            Some(Cue::Event(Event::Moved(moved))) => self.see_move(*moved),
            Some(Cue::Event(Event::Table(table))) => self.see_table(*table),
            Some(Cue::Event(Event::Featured(table))) if self.room.channel.is_some() => {
                self.put_on_stage(*table, None)
            }
            Some(Cue::Event(Event::Finished { record, lesson })) => {
                self.see_result(&record, lesson)
            }
            Some(Cue::Event(Event::Learned(lesson))) => self.see_lesson(lesson),
            Some(Cue::Event(Event::Rated { table, changes })) if self.is_on_stage(table) => {
                self.room.log.narrate(self.room.narrator.rating_change(&changes));
            }
            Some(Cue::Change(change, words)) => {
                self.room.log.narrate([words]);
                self.room.shelf.replace(&change.cup);
                self.room.shelf.changes.push(change);
                self.room.cues.last_shown_at = self.now;
            }
            Some(Cue::Learned(lesson)) => {
                lesson.changes.iter().for_each(|change| self.room.shelf.replace(&change.cup));
                // A large game's strength is measured now and then, and is only in its history.
                if self.is_on_stage(lesson.table) && lesson.machine.seats.is_empty() {
                    self.send(Request::GetHistory {});
                }
                self.room.shelf.note(lesson.machine);
            }
            _ => {}
        }
    }

    fn is_on_stage(&self, table: u64) -> bool {
        self.room.stage.as_ref().is_some_and(|stage| stage.table.id == table)
    }

    fn see_move(&mut self, mut moved: Moved) {
        let Some(stage) = &mut self.room.stage else { return };
        if stage.apply(&moved, self.now) {
            // What an agent saw has its own panel.
            moved.thought = None;
            self.room.log.narrate(self.room.narrator.moved(&stage.table, &moved));
            if moved.drawn.is_some() && self.room.shelf.curve().is_empty() {
                self.send(Request::GetHistory {});
            }
            self.room.shelf.draws.extend(moved.drawn);
            self.update_coach(Coaching::follow);
            self.room.cues.last_shown_at = self.now;
        }
    }

    fn see_result(&mut self, record: &Record, lesson: Option<Box<Lesson>>) {
        let narrator = &self.room.narrator;
        let stage = self.room.stage.as_mut().filter(|stage| stage.table.id == record.id);
        if stage.is_some() || self.room.channel.is_some() {
            self.games_left = self.games_left.map(|games| games.saturating_sub(1));
        }
        let Some(stage) = stage else {
            return self.room.log.narrate([self.room.onlooker().record(record)]);
        };
        stage.finish(record, self.now);
        self.room.log.narrate([narrator.result(record)]);
        let reason = record
            .no_lesson
            .as_deref()
            .filter(|why| stage.seat.is_some() || *why == no_lesson::PENDING);
        self.room.log.narrate(reason.and_then(|reason| narrator.no_lesson(reason)));
        self.room.cues.last_shown_at = self.now;
        self.typing.take_if(|typing| typing.field == Field::Move);
        self.menu.take_if(|menu| menu.is_about_the_game);
        lesson.into_iter().for_each(|lesson| self.see_lesson(lesson));
    }

    /// Puts a lesson at the head of the queue: cup by cup, if it comes from the game on show.
    fn see_lesson(&mut self, lesson: Box<Lesson>) {
        if lesson.number <= self.room.shelf.machine.games {
            return;
        }
        let mut staged = Vec::new();
        if self.is_on_stage(lesson.table) {
            let mut words = self.room.narrator.lesson(&lesson).into_iter();
            self.room.log.narrate(words.next());
            if lesson.changes.len() <= MOST_CHANGES_STAGED {
                staged.extend(
                    lesson
                        .changes
                        .iter()
                        .cloned()
                        .zip(&mut words)
                        .map(|(change, line)| Cue::Change(change, line)),
                );
            } else {
                self.room.shelf.changes.clone_from(&lesson.changes);
            }
            self.room.log.narrate(words);
        }
        staged.push(Cue::Learned(lesson));
        staged.into_iter().rev().for_each(|cue| self.room.cues.waiting.push_front(cue));
    }
}
