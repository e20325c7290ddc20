//! What a player is shown of each message from the server.

use cupmachine_protocol::{
    Event, Lesson, MachineSummary, Moved, Record, Refusal, Reply, Request, Seated, Seek, Snapshot,
    Table, code, no_lesson,
};

use super::player::{Phase, Player};
use super::{MACHINE_CHANGED, Opponent, chat_line, terms_in_words, why_closed};
use crate::coach::Coaching;
use crate::narration::sentence;
use crate::text::{Ink, Line, counted};
use crate::{ClientError, Update};

impl Player {
    pub fn hear(&mut self, update: Update) -> Result<(), ClientError> {
        self.console.report_link(&update)?;
        match update {
            Update::Answer(id, result) => {
                let awaited = self.awaited.take_if(|(awaited, _)| *awaited == id);
                match result {
                    Ok(reply) => self.hear_reply(reply)?,
                    Err(refusal) => self.hear_refusal(refusal, awaited.map(|(_, sent)| sent))?,
                }
            }
            Update::Event(event) => self.hear_event(event)?,
            // The server repeats a challenge that outlasts the gap.
            Update::Offline(_) => (self.is_offline, self.challenge) = (true, None),
            Update::Online => self.is_offline = false,
        }
        Ok(())
    }

    fn hear_reply(&mut self, reply: Reply) -> Result<(), ClientError> {
        match reply {
            Reply::Seated(seated) => self.sit(seated)?,
            Reply::Advice(advice) => self.consult(|coach, table| coach.hear(&advice, table))?,
            Reply::Waiting(seek) => self.wait(seek)?,
            Reply::Machine { machine, cups, .. } if self.narrator.colour_key().is_some() => {
                self.console.say(self.narrator.shelf(&machine, &cups))?;
                if self.last_game.is_some() || matches!(self.phase, Phase::Playing(_)) {
                    self.console.say(self.narrator.strength(&machine))?;
                }
            }
            Reply::Machine { machine, .. }
                if self.last_game.is_some() || matches!(self.phase, Phase::Playing(_)) =>
            {
                self.console.say([self.narrator.tally(&machine)])?;
                self.console.say(self.narrator.strength(&machine))?;
            }
            _ => {}
        }
        Ok(())
    }

    fn hear_refusal(
        &mut self,
        refusal: Refusal,
        awaited: Option<Request>,
    ) -> Result<(), ClientError> {
        let was_awaited = awaited.is_some();
        let can_wait = matches!(
            (&self.phase, &awaited),
            (Phase::Asking { .. }, Some(_)) | (Phase::Playing(_), Some(Request::Move { .. }))
        );
        match self.phase {
            _ if can_wait && refusal.code == code::PAUSED => {
                self.console.notice(&sentence(&refusal.message))?;
                self.held_up = awaited;
            }
            // Another window was quicker, or the game has just ended.
            Phase::Asking { resuming: true } if was_awaited => self.play_again(),
            Phase::Asking { .. } if was_awaited && !(self.is_live && self.last_game.is_some()) => {
                return Err(refusal.into());
            }
            Phase::Asking { .. } if was_awaited => {
                self.console.notice(&sentence(&refusal.message))?;
                self.phase = Phase::Over;
            }
            // The events that follow tell the player more than these would.
            _ if [code::GAME_OVER, code::STALE_VERSION, code::NOT_SEATED, code::SUPERSEDED]
                .contains(&&*refusal.code) => {}
            _ if self.options.agent.is_some() => return Err(refusal.into()),
            _ => {
                if self.held_up.is_none() {
                    self.answered_version = None;
                }
                self.console.notice(&sentence(&refusal.message))?;
            }
        }
        Ok(())
    }

    fn hear_event(&mut self, event: Event) -> Result<(), ClientError> {
        match event {
            Event::Seated(seated) => self.sit(seated)?,
            Event::Moved(moved) => self.see_move(&moved)?,
            Event::Table(table) => self.see_table(*table)?,
            Event::Finished { record, lesson } => self.finish(&record, lesson.as_deref())?,
            Event::Snapshot(snapshot) => {
                self.clocks.follow_pace(&snapshot.room);
                self.resync(*snapshot)?;
                self.repeat_held_up();
            }
            Event::Room(room) => {
                self.clocks.follow_pace(&room);
                self.repeat_held_up();
            }
            Event::MachineChanged(machine) => self.see_new_machine(&machine)?,
            Event::SeatTaken(_) => self.lose_seat()?,
            Event::Learned(lesson) if self.pending_lesson == Some(lesson.table) => {
                self.console.say(self.narrator.lesson(&lesson))?
            }
            Event::Rated { table, changes } if self.last_game == Some(table) => {
                self.console.say(self.narrator.rating_change(&changes))?
            }
            Event::Chat(line) => self.console.say([chat_line(&line)])?,
            Event::Challenged(seek) => {
                let what =
                    if seek.rematch_of.is_some() { "offers a rematch" } else { "challenges you" };
                self.console.tell(format!(
                    "{} {what} ({}). Type accept or decline.",
                    seek.from.name,
                    terms_in_words(seek.terms)
                ))?;
                self.challenge = Some(seek);
            }
            Event::SeekClosed { seek, declined } => self.see_seek_closed(&seek, declined)?,
            _ => {}
        }
        Ok(())
    }

    fn see_new_machine(&mut self, machine: &MachineSummary) -> Result<(), ClientError> {
        self.lessons_seen = machine.games;
        self.console.tell(MACHINE_CHANGED)?;
        if !self.console.is_json() {
            // Not awaited, since a move or a seat may be.
            self.session.send(self.cups_request());
        }
        Ok(())
    }

    fn wait(&mut self, seek: Seek) -> Result<(), ClientError> {
        if self.options.opponent == Opponent::Invited && seek.to.is_none() {
            let link = self.session.profile().server.invitation_link(&self.room, &seek.id);
            self.console
                .notice(&format!("Send this to your opponent: cupmachine play '{link}'"))?;
        }
        let whom = if seek.to.is_some() { "your opponent to accept" } else { "an opponent" };
        self.console.tell(format!("Waiting for {whom} ({})...", terms_in_words(seek.terms)))?;
        self.phase = Phase::Waiting(seek);
        Ok(())
    }

    fn see_seek_closed(&mut self, id: &str, declined: bool) -> Result<(), ClientError> {
        if let Some(withdrawn) = self.challenge.take_if(|seek| seek.id == id) {
            self.console.tell(format!("The challenge from {} is off.", withdrawn.from.name))?;
        } else if let Phase::Waiting(own) = &self.phase
            && own.id == id
        {
            let why = why_closed(own, declined);
            if self.options.games.is_some() || !self.is_live {
                return Err(
                    Refusal::new(code::UNKNOWN_SEEK, format!("{why}; play someone else")).into()
                );
            }
            self.console.tell(sentence(why))?;
            self.phase = Phase::Over;
        }
        Ok(())
    }

    fn sit(&mut self, seated: Box<Seated>) -> Result<(), ClientError> {
        (self.narrator.seat, self.answered_version, self.held_up) = (Some(seated.seat), None, None);
        let is_visitor = |id| seated.table.players.iter().any(|player| player.visitor == Some(id));
        self.challenge.take_if(|seek| is_visitor(seek.from.id));
        self.clocks.set();
        self.console.say([Line::default(), self.narrator.opening(&seated.table)])?;
        if !seated.table.moves.is_empty() {
            self.console
                .tell(format!("The game goes on after: {}", seated.table.moves.join(" ")))?;
        }
        if let Some(reason) =
            seated.table.no_lesson.as_deref().filter(|reason| *reason == no_lesson::BUDGET)
        {
            self.console.warn(self.narrator.no_lesson(reason))?;
        }
        self.phase = Phase::Playing(seated);
        self.show_board()?;
        self.consult(Coaching::begin)
    }

    fn see_move(&mut self, moved: &Moved) -> Result<(), ClientError> {
        let Phase::Playing(seated) = &mut self.phase else { return Ok(()) };
        if seated.table.apply(moved) {
            self.clocks.set();
            self.console.say(self.narrator.moved(&seated.table, moved))?;
            // A chain of jumps is shown and judged once, at its end.
            if self.answered_version < Some(moved.version) {
                self.show_board()?;
                self.consult(Coaching::follow)?;
            }
        }
        Ok(())
    }

    fn see_table(&mut self, table: Table) -> Result<(), ClientError> {
        let Phase::Playing(seated) = &mut self.phase else { return Ok(()) };
        if table.id != seated.table.id {
            return Ok(());
        }
        self.console.say(self.narrator.table_changes(&seated.table, &table))?;
        if let Some(made) = table
            .offer
            .as_ref()
            .filter(|made| made.seat != seated.seat && table.offer != seated.table.offer)
        {
            self.console.tell(format!("Type {} to agree, or decline.", made.kind))?;
        }
        let before = std::mem::replace(&mut seated.table, table);
        self.clocks.set();
        if before.version != seated.table.version {
            self.answered_version = self.answered_version.min(Some(before.version));
            self.show_board()?;
            self.consult(Coaching::follow)?;
        }
        Ok(())
    }

    fn resync(&mut self, snapshot: Snapshot) -> Result<(), ClientError> {
        let Phase::Playing(seated) = &self.phase else { return Ok(()) };
        let known_moves = seated.table.moves.len();
        let Some(current) =
            snapshot.seats.into_iter().find(|own| own.held && own.id() == seated.id())
        else {
            return self.lose_seat();
        };
        if let Some(missed @ [_, ..]) = current.table.moves.get(known_moves..) {
            self.console.tell(format!("Played meanwhile: {}", missed.join(" ")))?;
        }
        self.see_table(current.table)
    }

    fn lose_seat(&mut self) -> Result<(), ClientError> {
        self.console.notice("This game has moved to another of your windows.")?;
        self.held_up = None;
        self.phase = if self.options.agent.is_some() { Phase::Over } else { Phase::Done };
        Ok(())
    }

    fn finish(&mut self, record: &Record, lesson: Option<&Lesson>) -> Result<(), ClientError> {
        self.console.record(record)?;
        self.console.say([self.narrator.result(record)])?;
        if let Some(coaching) = &mut self.coaching {
            self.console.say(coaching.finish(record))?;
        }
        (self.phase, self.last_game, self.held_up) = (Phase::Over, Some(record.id), None);
        self.games_played += 1;
        self.pending_lesson =
            Some(record.id).filter(|_| record.no_lesson.as_deref() == Some(no_lesson::PENDING));
        self.console.say(
            record
                .no_lesson
                .as_deref()
                .filter(|reason| *reason != no_lesson::BUDGET)
                .and_then(|reason| self.narrator.no_lesson(reason)),
        )?;
        self.console.say(lesson.into_iter().flat_map(|lesson| self.narrator.lesson(lesson)))?;
        let Some(number) = record.lesson else { return Ok(()) };
        if let Some(others @ 1..) =
            number.saturating_sub(1).checked_sub(std::mem::replace(&mut self.lessons_seen, number))
        {
            self.console.say([Line::of(
                format!("It also learned from {} meanwhile.", counted(others, "other game")),
                Ink::Faint,
            )])?;
        }
        if !self.console.is_json() {
            self.show_cups();
        }
        Ok(())
    }
}
