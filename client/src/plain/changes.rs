//! What a player is shown of each change in the room.

use cupmachine_protocol::{
    Event, Extended, Lesson, Moved, Record, Refusal, Reply, Request, Table, code, no_lesson,
};

use super::MACHINE_CHANGED;
use super::player::{Phase, Player};
use crate::coach::Coaching;
use crate::narration::{
    SEAT_LOST, begun_elsewhere, challenge_with_terms, missed_moves, note_changes, sentence,
};
use crate::room::{Change, MachineState};
use crate::text::{Ink, Line, counted};
use crate::{ClientError, Update};

impl Player {
    pub fn update(&mut self, update: Extended<Update>) -> Result<(), ClientError> {
        let is_answered =
            |(id, _): &mut (_, _)| matches!(&update.message, Update::Answer(to, _) if to == id);
        let mut answered = self.awaited.take_if(is_answered).map(|(_, request)| request);
        for change in self.room.apply(update, self.started.elapsed()) {
            self.console.report(&change)?;
            match change {
                Change::Seated => self.on_seated()?,
                Change::Moved(moved) => self.on_moved(&moved)?,
                Change::Table { before } => self.on_table(&before)?,
                Change::Noted { before } => note_changes(&before, &self.room)
                    .iter()
                    .try_for_each(|news| self.console.tell(news))?,
                Change::SeatLost => self.on_seat_lost()?,
                Change::Finished { record, was_current: false, .. }
                    if self.room.own_game().is_some() =>
                {
                    self.console.record(&record)?;
                    self.console.say([self.room.onlooker().record(&record)])?
                }
                Change::Finished { record, lesson, .. } => {
                    self.on_finished(&record, lesson.as_deref())?
                }
                Change::Learned(lesson) if self.pending_lesson == Some(lesson.table) => {
                    self.console.say(self.room.narrate_lesson(&lesson))?;
                    if let Some(request) = self.insight_request() {
                        self.session.send(request);
                    }
                }
                Change::InsightFetched => self.on_insight(answered.take().is_some())?,
                // An older server has no insights.
                Change::Refused(_) if matches!(answered, Some(Request::GetInsight { .. })) => {
                    self.show_cups()
                }
                Change::HistoryFetched => self.on_history()?,
                Change::Choices(choices, reasons) if let Some(asked) = self.why.take() => {
                    self.console.say(self.room.narrate_why(&asked, &choices, &reasons))?
                }
                Change::CupsFetched => self.on_cups()?,
                Change::MachineReplaced => self.on_machine_replaced()?,
                Change::Seeking(seek) => self.on_seeking(&seek)?,
                Change::SeekClosed { seek, declined } => self.on_seek_closed(&seek, declined)?,
                Change::Declined { offer, awaited } => self.on_declined(&offer, awaited)?,
                Change::OfferTaken(seat) => self.ask(Request::resume(seat, true)),
                Change::Event(Event::Seated(seated)) => {
                    self.console.tell(begun_elsewhere(&seated.table))?
                }
                Change::Challenged(seek) => self
                    .console
                    .tell(format!("{} Type accept or decline.", challenge_with_terms(&seek)))?,
                Change::ChallengeClosed(seek) => {
                    self.console.tell(format!("The challenge from {} is off.", seek.from.name))?
                }
                Change::Settings | Change::Synced(_) => self.repeat_paused_request(),
                Change::Refused(refusal) => self.on_refused(refusal, answered.take())?,
                Change::Reply(Reply::Advice(advice)) => {
                    self.consult(|coach, table| coach.hear(&advice, table))?
                }
                Change::Event(Event::Rated { table, changes }) if self.last_game == Some(table) => {
                    let narrator = self.room.narrator();
                    self.console.say(
                        self.room.table().and_then(|it| narrator.rating_change(it, &changes)),
                    )?
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// A game's end is told in turn: what it taught, the visitor's part, and then the machine.
    fn on_insight(&mut self, was_awaited: bool) -> Result<(), ClientError> {
        if was_awaited {
            self.await_answer(Request::GetHistory {});
        }
        let insight = self.room.machine().insight.iter();
        Ok(self.console.say(insight.flat_map(|insight| self.room.narrator().insight(insight)))?)
    }

    fn on_history(&mut self) -> Result<(), ClientError> {
        self.show_cups();
        let (visitor, machine) = (self.session.welcome().visitor, self.room.machine());
        Ok(self.console.say(self.room.narrator().own_lessons(
            visitor,
            machine.own_lessons,
            &machine.trainers,
        ))?)
    }

    /// Only a person is told, as it costs the server much thought.
    fn insight_request(&self) -> Option<Request> {
        self.room.machine().insight_request().filter(|_| self.is_for_a_reader())
    }

    fn is_for_a_reader(&self) -> bool {
        self.options.agent.is_none() && !self.console.is_json()
    }

    fn on_cups(&mut self) -> Result<(), ClientError> {
        let (narrator, machine @ MachineState { summary, cups, .. }) =
            (self.room.narrator(), self.room.machine());
        // On arrival, the tally and an exact strength have just been shown.
        let has_played = self.last_game.is_some() || self.room.own_game().is_some();
        if narrator.colour_key().is_some() {
            self.console.say(narrator.shelf(summary, cups))?;
        } else if has_played {
            self.console.say([narrator.tally(summary)])?;
        }
        if has_played || summary.seats.is_empty() {
            self.console.say(narrator.ability(summary, machine.level()))?;
        }
        Ok(self.console.say(narrator.backlog(machine.unpractised))?)
    }

    fn on_refused(
        &mut self,
        refusal: Refusal,
        awaited: Option<Request>,
    ) -> Result<(), ClientError> {
        let was_awaited = awaited.is_some();
        let has_stayed = self.last_game.is_some() || self.room.shelved_seek().is_some();
        let can_wait = was_awaited && matches!(self.phase, Phase::Asking { .. })
            || self.room.own_game().is_some() && matches!(awaited, Some(Request::Move { .. }));
        match self.phase {
            _ if can_wait && refusal.code == code::PAUSED => {
                self.console.notice(&sentence(&refusal.message))?;
                self.paused_request = awaited;
            }
            // Another window was quicker, or the game has just ended.
            Phase::Asking { resuming: true } if was_awaited && self.options.table.is_none() => {
                self.play_again()
            }
            Phase::Asking { .. } if was_awaited && !(self.is_live && has_stayed) => {
                return Err(refusal.into());
            }
            Phase::Asking { .. } if was_awaited => {
                self.console.notice(&sentence(&refusal.message))?;
                self.phase = Phase::Ready;
            }
            // The events that follow tell the player more than these would.
            _ if [code::GAME_OVER, code::STALE_VERSION, code::NOT_SEATED, code::SUPERSEDED]
                .contains(&&*refusal.code) => {}
            _ if self.options.agent.is_some() => return Err(refusal.into()),
            _ => {
                if self.paused_request.is_none() {
                    self.room.expect_version(0);
                }
                self.console.notice(&sentence(&refusal.message))?;
            }
        }
        Ok(())
    }

    fn on_machine_replaced(&mut self) -> Result<(), ClientError> {
        self.lessons_seen = self.room.machine().summary.games;
        self.console.tell(MACHINE_CHANGED)?;
        if !self.console.is_json() {
            // Only one request can be awaited, and a move or a seat may already be.
            self.session.send(self.cups_request());
        }
        Ok(())
    }

    fn on_seated(&mut self) -> Result<(), ClientError> {
        let Some(table) = self.room.own_game() else { return Ok(()) };
        (self.phase, self.paused_request) = (Phase::Ready, None);
        self.console.say([Line::default(), self.room.narrator().opening(table)])?;
        if !table.moves.is_empty() {
            self.console.tell(format!("The game goes on after: {}", table.moves.join(" ")))?;
        }
        if table.no_lesson.as_deref() == Some(no_lesson::BUDGET) {
            self.console.warn(self.room.narrator().no_lesson(no_lesson::BUDGET))?;
        }
        self.show_board()?;
        self.consult(Coaching::begin)
    }

    fn on_moved(&mut self, moved: &Moved) -> Result<(), ClientError> {
        let Some(table) = self.room.own_game() else { return Ok(()) };
        self.console.say(self.room.narrator().moved(table, moved))?;
        // A chain of jumps is shown and judged once, at its end.
        if !table.is_sending() {
            self.show_board()?;
            self.consult(Coaching::follow)?;
        }
        Ok(())
    }

    fn on_table(&mut self, before: &Table) -> Result<(), ClientError> {
        let Some(table) = self.room.own_game() else { return Ok(()) };
        missed_moves(before, table).map_or(Ok(()), |words| self.console.tell(words))?;
        self.console.say(self.room.narrator().table_changes(before, table))?;
        if let Some(made) = table.their_offer().filter(|_| table.offer != before.offer) {
            self.console.tell(format!("Type {} to agree, or decline.", made.kind))?;
        }
        if before.version != table.version {
            self.show_board()?;
            self.consult(Coaching::follow)?;
        }
        Ok(())
    }

    fn on_seat_lost(&mut self) -> Result<(), ClientError> {
        self.paused_request = None;
        self.phase = if self.options.agent.is_some() { Phase::Ready } else { Phase::Done };
        Ok(self.console.notice(SEAT_LOST)?)
    }

    fn on_finished(&mut self, record: &Record, lesson: Option<&Lesson>) -> Result<(), ClientError> {
        self.tell_agent(record);
        self.console.record(record)?;
        self.console.say([self.room.narrator().result(record)])?;
        if let Some(coaching) = &mut self.coaching {
            self.console.say(coaching.finish(record))?;
        }
        (self.phase, self.last_game, self.paused_request) = (Phase::Ready, Some(record.id), None);
        self.games_played += 1;
        self.pending_lesson =
            Some(record.id).filter(|_| record.no_lesson.as_deref() == Some(no_lesson::PENDING));
        self.console.say(
            record
                .no_lesson
                .as_deref()
                .filter(|reason| *reason != no_lesson::BUDGET)
                .and_then(|reason| self.room.narrator().no_lesson(reason)),
        )?;
        self.console.say(lesson.into_iter().flat_map(|lesson| self.room.narrate_lesson(lesson)))?;
        let Some(number) = record.lesson else { return Ok(()) };
        if let Some(others @ 1..) =
            number.saturating_sub(1).checked_sub(std::mem::replace(&mut self.lessons_seen, number))
        {
            self.console.say([Line::of(
                format!("It also learned from {} meanwhile.", counted(others, "other game")),
                Ink::Faint,
            )])?;
        }
        if self.is_for_a_reader() {
            self.await_answer(self.insight_request().unwrap_or(Request::GetHistory {}));
        } else if !self.console.is_json() {
            self.show_cups();
        }
        Ok(())
    }
}
