//! What each update from the server does to the room.

use cupmachine_protocol::{
    Event, Extended, Extras, Lesson, Moved, Reply, Seated, Snapshot, Table, TableId,
};

use super::{Change, Channel, CurrentTable, MachineState, Room, Time, Watching};
use crate::Update;

impl Room {
    /// Takes in an update that arrived at `now`. One that is stale, or for another table, reports nothing.
    pub fn apply(&mut self, update: impl Into<Extended<Update>>, now: Time) -> Vec<Change> {
        let Extended { message: update, extras } = update.into();
        self.apply_extras(&extras);
        let noted = noted_tables(&update);
        let mut changes = self.apply_update(update, &extras, now);
        changes.extend(self.take_note(&noted, &extras));
        if let Some(own) = extras.own.as_deref() {
            changes.extend(self.hear_own(own.clone()));
        }
        changes.extend(self.whispers());
        changes
    }

    fn apply_update(&mut self, update: Update, extras: &Extras, now: Time) -> Vec<Change> {
        Vec::from_iter(match update {
            Update::Event(Event::Snapshot(snapshot))
            | Update::Answer(_, Ok(Reply::Snapshot(snapshot))) => return self.sync(snapshot, now),
            Update::Event(Event::Own(own)) => return self.hear_own(*own),
            Update::Event(event) => self.apply_event(event, extras, now),
            Update::Answer(_, Ok(reply)) => self.apply_reply(reply, extras, now),
            Update::Answer(_, Err(refusal)) => Some(Change::Refused(refusal)),
            Update::Offline(cause) => {
                self.outage = Some((cause.clone(), now));
                // The server sends again those that are still open when we are back.
                self.challenges.clear();
                Some(Change::Offline(cause))
            }
            Update::Online => {
                self.outage = None;
                Some(Change::Online)
            }
        })
    }

    /// Keeps the extra fields that describe the room, whichever message brought them.
    pub fn apply_extras(&mut self, extras: &Extras) {
        self.machine.cup_kind = extras.cup_kind.unwrap_or(self.machine.cup_kind);
    }

    fn take_note(&mut self, noted: &[TableId], extras: &Extras) -> Option<Change> {
        let table = self.table.as_mut().filter(|table| noted.contains(&table.id))?;
        let note = extras.notes.iter().flatten().find(|note| note.table == table.id);
        let before = table.replace_note(note.cloned().unwrap_or_default());
        // Neither of two people at one screen is "you".
        self.narrator.seat.take_if(|_| table.note().one_screen);
        (before != *table.note()).then_some(Change::Noted { before })
    }

    fn apply_reply(&mut self, reply: Reply, extras: &Extras, now: Time) -> Option<Change> {
        match reply {
            Reply::Seated(seated) => Some(self.sit(*seated, now)),
            Reply::Waiting(seek) => {
                self.seek = Some((seek.clone(), now));
                Some(Change::Seeking(seek))
            }
            Reply::Machine { machine, cups, .. } => {
                self.machine.set_cups(&self.narrator, machine, cups);
                extras.level.iter().for_each(|level| self.machine.add_level(level));
                self.machine.unpractised = extras.unpractised.unwrap_or(0);
                Some(Change::CupsFetched)
            }
            Reply::History { milestones, trainers } => {
                (self.machine.milestones, self.machine.trainers) = (milestones, trainers);
                self.machine.levels = extras.levels.clone().unwrap_or_default();
                self.machine.own_lessons = extras.own_lessons.unwrap_or(0);
                Some(Change::HistoryFetched)
            }
            Reply::Insight { lesson, insight } => {
                (self.machine.lesson == Some(lesson)).then(|| {
                    self.machine.insight = insight.map(|insight| *insight);
                    Change::InsightFetched
                })
            }
            Reply::Choices { choices } => {
                Some(Change::Choices(choices, extras.reasons.clone().unwrap_or_default()))
            }
            reply => self.read_commentary(reply),
        }
    }

    fn apply_event(&mut self, event: Event, extras: &Extras, now: Time) -> Option<Change> {
        match event {
            // After a reconnection, a tournament seats its entrant again.
            Event::Seated(seated) if self.is_playing_at(seated.table.id) => {
                self.update_table(seated.table, now)
            }
            // A slow game can wait, and the one on the screen may not.
            Event::Seated(seated)
                if self.own_game().is_some()
                    && self.shelved_seek.is_none()
                    && seated.table.clock.is_some_and(|clock| clock.is_slow()) =>
            {
                Some(Change::Event(Event::Seated(seated)))
            }
            Event::Seated(seated) => Some(self.sit(*seated, now)),
            Event::SeatTaken(seat) => self.is_playing_at(seat.table).then(|| self.lose_seat()),
            Event::Moved(moved) => self.play(moved, now),
            Event::Table(table)
                if matches!(
                    self.watching,
                    Watching::AnyTable | Watching::Channel(Channel::Match(_))
                ) =>
            {
                self.show(*table, now)
            }
            Event::Table(table) => self.update_table(*table, now),
            Event::Featured(_) if self.watching == Watching::Nothing => None,
            Event::Featured(table) => self.show(*table, now),
            Event::Finished { record, lesson } => {
                let (was_current, now) = (self.is_current(record.id), self.clock_time(now));
                self.table
                    .iter_mut()
                    .filter(|_| was_current)
                    .for_each(|table| table.finish(&record, extras.summary.as_ref(), now));
                lesson.iter().for_each(|lesson| self.learn(lesson));
                Some(Change::Finished { record, lesson, was_current })
            }
            Event::Rated { table, changes } => {
                let current = self.table.iter_mut().filter(|current| current.id == table);
                current.for_each(|current| current.rate(&changes));
                Some(Change::Event(Event::Rated { table, changes }))
            }
            Event::Learned(lesson) => {
                self.learn(&lesson);
                Some(Change::Learned(lesson))
            }
            Event::MachineChanged(machine) => {
                self.machine = MachineState::new(machine, self.machine.cup_kind);
                Some(Change::MachineReplaced)
            }
            Event::Challenged(seek) => {
                self.take_challenge(&seek.id);
                self.challenges.push(seek.clone());
                Some(Change::Challenged(seek))
            }
            // The visitor's own affairs follow, and say who declined.
            Event::SeekClosed { seek, declined: true } if self.is_standing(&seek) => None,
            Event::SeekClosed { seek, declined } => {
                self.shelved_seek.take_if(|own| own.id == seek);
                match self.seek.take_if(|(own, _)| own.id == seek) {
                    Some((seek, _)) => Some(Change::SeekClosed { seek, declined }),
                    None => self.take_challenge(&seek).map(Change::ChallengeClosed),
                }
            }
            Event::Room(info) => {
                self.info = info;
                Some(Change::Settings)
            }
            Event::Presence(presence) => {
                self.presence = *presence;
                None
            }
            event => self.hear_commentary(event),
        }
    }

    fn sync(&mut self, snapshot: Box<Snapshot>, now: Time) -> Vec<Change> {
        self.info.clone_from(&snapshot.room);
        self.presence = snapshot.presence.clone().unwrap_or_default();
        self.machine.set_summary(snapshot.machine.clone());
        let missed = snapshot.missed.iter().map(|record| Change::Missed(Box::new(record.clone())));
        let mut changes: Vec<_> = missed.chain(self.sync_table(&snapshot, now)).collect();
        changes.push(Change::Synced(snapshot));
        changes
    }

    fn sync_table(&mut self, snapshot: &Snapshot, now: Time) -> Option<Change> {
        if let Some(own) = self.own_game() {
            let is_own =
                |seated: &&Seated| seated.table.id == own.id && Some(seated.seat) == own.seat();
            return match snapshot.seats.iter().find(is_own).filter(|seated| seated.held) {
                Some(seated) => self.update_table(seated.table.clone(), now),
                None => Some(self.lose_seat()),
            };
        }
        let wanted = match self.watching {
            Watching::Nothing => return None,
            Watching::Channel(Channel::Table(id)) => Some(id),
            Watching::Channel(Channel::Room | Channel::Tv) => snapshot.featured,
            Watching::AnyTable | Watching::Channel(Channel::Match(_)) => {
                snapshot.featured.or(snapshot.tables.first().map(|table| table.id))
            }
        };
        if let Some(table) = snapshot.tables.iter().find(|table| Some(table.id) == wanted) {
            return self.show(table.clone(), now);
        }
        if self.table().is_some_and(|table| table.record().is_none()) {
            self.leave_table();
        }
        None
    }

    fn open(&mut self, table: Table, seat: Option<u8>, now: Time) {
        self.leave_table();
        (self.table, self.narrator.seat) = (Some(CurrentTable::new(table, seat, now)), seat);
    }

    fn sit(&mut self, Seated { table, seat, seek, .. }: Seated, now: Time) -> Change {
        let is_at_table = |id| table.players.iter().any(|player| player.visitor == Some(id));
        // Otherwise the visitor's own affairs say which are still open.
        self.challenges.retain(|seek| self.own.is_some() || !is_at_table(seek.from.id));
        self.shelved_seek.take_if(|own| Some(&own.id) == seek.as_ref());
        self.seek = None;
        self.open(table, Some(seat), now);
        Change::Seated
    }

    fn lose_seat(&mut self) -> Change {
        self.leave_table();
        Change::SeatLost
    }

    fn show(&mut self, table: Table, now: Time) -> Option<Change> {
        if self.is_current(table.id) {
            return self.update_table(table, now);
        }
        self.open(table, None, now);
        Some(Change::Watched)
    }

    fn update_table(&mut self, table: Table, now: Time) -> Option<Change> {
        let current = self.table.as_mut().filter(|current| current.id == table.id)?;
        Some(Change::Table { before: Box::new(current.replace(table, now)) })
    }

    fn play(&mut self, moved: Box<Moved>, now: Time) -> Option<Change> {
        self.table.as_mut()?.apply(&moved, now).then(|| {
            self.machine.draws.extend(moved.drawn.clone());
            Change::Moved(moved)
        })
    }

    fn learn(&mut self, lesson: &Lesson) {
        if self.is_current(lesson.table) {
            self.machine.lesson = Some(lesson.number);
        }
        if self.machine.has_learned(lesson) {
            return;
        }
        if self.is_current(lesson.table) {
            self.machine.changes.clone_from(&lesson.changes);
        }
        lesson.changes.iter().for_each(|change| self.machine.replace_cup(&change.cup));
        self.machine.set_summary(lesson.machine.clone());
    }
}

/// The tables that have a note in this update if they have one at all.
fn noted_tables(update: &Update) -> Vec<TableId> {
    match update {
        Update::Event(Event::Snapshot(snapshot))
        | Update::Answer(_, Ok(Reply::Snapshot(snapshot))) => {
            let own = snapshot.seats.iter().map(|seated| &seated.table);
            own.chain(&snapshot.tables).map(|table| table.id).collect()
        }
        Update::Event(Event::Seated(seated)) | Update::Answer(_, Ok(Reply::Seated(seated))) => {
            vec![seated.table.id]
        }
        Update::Event(Event::Table(table)) => vec![table.id],
        Update::Event(Event::Moved(moved)) => vec![moved.table],
        _ => Vec::new(),
    }
}
