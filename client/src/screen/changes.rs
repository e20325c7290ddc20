//! What each change in the room does to the screen.

use cupmachine_protocol::{
    Event, Extended, Moved, Record, Refusal, Reply, Request, Snapshot, Table, code, no_lesson,
};

use super::action::Action;
use super::app::{App, Page};
use super::input::Field;
use super::lobby::Tab;
use super::menus::Sheet;
use super::pointer::Pointer;
use super::visit::Visit;
use crate::Update;
use crate::coach::Coaching;
use crate::narration::{
    SEAT_LOST, begun_elsewhere, declined, missed_moves, note_changes, running_score, why_closed,
};
use crate::room::{Change, MachineState, Room, Watching};
use crate::text::{Ink, Line};

const CUPS_FETCHED: u32 = 50;

impl App {
    /// Gives an update to the room at once, and shows what changed.
    pub fn apply(&mut self, update: impl Into<Extended<Update>>) {
        let update = update.into();
        let machines = || update.extras.machines.clone().unwrap_or_default();
        match &update.message {
            Update::Answer(_, Ok(Reply::Rooms { .. })) | Update::Event(Event::Rooms { .. }) => {
                self.lobby.machines = machines()
            }
            Update::Answer(_, Ok(Reply::Leaderboard { .. })) => self.visit.machines = machines(),
            Update::Answer(_, Ok(Reply::Snapshot(snapshot)))
            | Update::Event(Event::Snapshot(snapshot))
                if snapshot.room.name != self.room.info().name =>
            {
                match Room::new(snapshot, self.look) {
                    Ok(room) => (self.visit, self.room) = (Visit::to(&room), room),
                    Err(error) => return self.complain(error),
                }
                self.room.set_visitor(self.visitor);
                self.open_tab(Tab::Play);
            }
            Update::Answer(_, Ok(Reply::Seated(_) | Reply::Waiting(_) | Reply::Ended { .. })) => {
                (self.visit.game_request, self.is_asking) = (None, false)
            }
            _ => {}
        }
        for change in self.room.apply(update, self.now) {
            self.on_change(change);
        }
    }

    fn on_change(&mut self, change: Change) {
        match change {
            Change::Seated => self.on_seated(),
            Change::Watched => {
                self.on_new_table();
                self.room.commentary_requests().into_iter().for_each(|request| self.send(request));
            }
            Change::Annotated(view) => {
                let words = self
                    .room
                    .table()
                    .and_then(|table| self.room.narrator().annotation(table, &view));
                self.visit.log.narrate(words);
            }
            Change::Score(series) if !series.running => self.visit.log.narrate(
                [Line::of("The match is over.", Ink::Strong)]
                    .into_iter()
                    .chain(running_score(&series)),
            ),
            Change::Event(Event::Tournament(tournament)) => self.on_tournament(*tournament),
            Change::Event(Event::MoveReplaced { table, fault, .. })
                if self.room.is_current(table) =>
            {
                self.visit.log.narrate([Line::of(
                    format!("The move was {fault}, so a random one is played."),
                    Ink::Bad,
                )])
            }
            Change::Moved(moved) => self.on_moved(*moved),
            Change::Table { before } => self.on_table(&before),
            Change::Noted { before } => {
                self.visit.log.narrate(note_changes(&before, &self.room).iter().map(Line::plain))
            }
            Change::Whispered(line) => self.visit.log.whisper(line),
            Change::SeatLost => {
                (self.page, self.typing) = (Page::Lobby, None);
                self.visit.log.narrate([Line::plain(SEAT_LOST)]);
                self.tell(SEAT_LOST);
            }
            Change::Finished { record, was_current, .. } => self.on_finished(&record, was_current),
            Change::Missed(record) => {
                let heading = Line::of("While you were away: ", Ink::Strong);
                self.visit
                    .log
                    .narrate([Line([heading.0, self.room.onlooker().record(&record).0].concat())]);
            }
            // A large game's strength is measured now and then, and is only in its history.
            Change::Learned(lesson)
                if self.room.is_current(lesson.table) && lesson.machine.seats.is_empty() =>
            {
                self.send(Request::GetHistory {});
                let has_played = self.room.narrator().seat.is_some();
                if let Some(request) = self.room.machine().insight_request().filter(|_| has_played)
                {
                    self.send(request)
                }
            }
            Change::InsightFetched => self.on_insight(),
            Change::Choices(choices, reasons) => match self.visit.why.take() {
                Some(asked) => {
                    let lines = self.room.narrate_why(&asked, &choices, &reasons);
                    self.sheet =
                        Some(Sheet { title: format!("Why {}?", asked.chosen), lines, top: 0 });
                }
                None => {
                    let lines = self.room.narrator().choices_with_reasons(&choices, &reasons);
                    self.sheet.iter_mut().for_each(|sheet| sheet.prepend(&lines));
                }
            },
            Change::MachineReplaced => {
                self.visit
                    .log
                    .narrate([Line::of("The host has changed the machine.", Ink::Strong)]);
                self.fetch_machine();
            }
            Change::Seeking(seek) => {
                self.visit.invites &= seek.to.is_none();
                self.page = Page::Table;
            }
            Change::SeekClosed { seek, declined } => {
                self.complain(why_closed(&seek, declined));
                if self.room.table().is_none() {
                    self.page = Page::Lobby;
                }
            }
            Change::Declined { offer, awaited } => {
                // The server shows a refusal until it has been seen.
                self.send(Request::Decline { seek: offer.id.clone() });
                self.tell(declined(&offer));
                if awaited.is_some() && self.room.table().is_none() {
                    self.page = Page::Lobby;
                }
            }
            Change::OfferTaken(seat) => self.ask(Request::resume(seat, true)),
            Change::Event(Event::Seated(seated)) => self.tell(begun_elsewhere(&seated.table)),
            Change::Settings => self.repeat_game_request(),
            Change::Synced(snapshot) => self.on_synced(*snapshot),
            Change::Offline(_) => self.notice = None,
            Change::Online => self.tell("Reconnected."),
            Change::Refused(refusal) => self.on_refused(refusal),
            Change::Reply(reply) => self.on_reply(reply),
            Change::Event(Event::Chat(line)) => self.visit.log.chat(line),
            Change::Event(Event::Rooms { rooms, .. }) => self.lobby.list(rooms),
            Change::Event(Event::Rated { table, changes }) if self.room.is_current(table) => {
                let narrator = self.room.narrator();
                self.visit
                    .log
                    .narrate(self.room.table().and_then(|it| narrator.rating_change(it, &changes)))
            }
            _ => {}
        }
    }

    fn on_insight(&mut self) {
        let MachineState { own_lessons, trainers, .. } = self.room.machine();
        self.visit.log.narrate(self.room.narrator().own_lessons(
            self.visitor,
            *own_lessons,
            trainers,
        ));
        // The lesson's practice is over, and a new level may have come with it.
        self.send(Request::GetHistory {});
    }

    fn fetch_machine(&mut self) {
        self.send(Request::GetMachine { offset: None, limit: Some(CUPS_FETCHED) });
        self.send(Request::GetHistory {});
    }

    fn on_reply(&mut self, reply: Reply) {
        match reply {
            Reply::Welcome(welcome) => {
                self.tell(format!("You are now {}.", welcome.name));
                self.name = welcome.name;
            }
            Reply::Rooms { rooms, .. } => self.lobby.list(rooms),
            Reply::Advice(advice) => {
                self.consult_coach(|coaching, table| coaching.hear(&advice, table))
            }
            Reply::Tournament(tournament) => self.on_tournament(*tournament),
            Reply::BestResults { results } => self.visit.best_results = Some(results),
            Reply::Leaderboard { standings, .. } => self.visit.standings = Some(standings),
            Reply::Games { games, next } => self.on_games(games, next),
            Reply::Game(record) => {
                self.room.watch(Watching::Nothing);
                self.page = Page::Lobby;
                self.perform(Action::Review(record));
            }
            _ => {}
        }
    }

    fn on_refused(&mut self, refusal: Refusal) {
        // These answer what the screen asks of its own accord.
        if [code::SUPERSEDED, code::UNKNOWN_TOURNAMENT, code::UNSUPPORTED].contains(&&*refusal.code)
        {
            return;
        }
        let was_asking = std::mem::take(&mut self.is_asking);
        self.visit.game_request.take_if(|_| was_asking && refusal.code != code::PAUSED);
        self.room.expect_version(0);
        if was_asking && self.room.table().is_none() && self.visit.game_request.is_none() {
            self.page = Page::Lobby;
        }
        // The events that follow tell a player more than these would.
        if was_asking
            || ![code::GAME_OVER, code::STALE_VERSION, code::NOT_SEATED].contains(&&*refusal.code)
        {
            self.complain(refusal.message);
        }
    }

    fn on_synced(&mut self, snapshot: Snapshot) {
        snapshot.chat.into_iter().for_each(|line| self.visit.log.chat(line));
        self.name = snapshot.name;
        self.fetch_machine();
        self.send(Request::GetTournament { id: None });
        self.repeat_game_request();
    }

    /// Asks once more for a game that was refused while the room was paused.
    fn repeat_game_request(&mut self) {
        if let Some(request) = self.visit.game_request.take_if(|_| !self.is_asking) {
            let invites = self.visit.invites;
            self.ask(request);
            self.visit.invites = invites;
        }
    }

    fn on_new_table(&mut self) {
        self.visit.log.narrate(self.room.table().map(|table| self.room.narrator().opening(table)));
        (self.visit.pointer, self.visit.log.scrolled) = (Pointer::default(), 0);
        self.visit.playback.pause_from(self.now);
    }

    fn on_seated(&mut self) {
        self.on_new_table();
        self.update_coach(Coaching::begin);
        let Some(table) = self.room.table() else { return };
        // Someone who was invited to a timed game then seeks new opponents on the same clock.
        if self.room.shelved_seek().is_none() {
            self.terms.clock = table.clock;
        }
        if table.no_lesson.as_deref() == Some(no_lesson::BUDGET) {
            self.visit.log.narrate(self.room.narrator().no_lesson(no_lesson::BUDGET));
        }
        (self.is_asking, self.page) = (false, Page::Table);
        (self.reviewer, self.menu, self.sheet) = (None, None, None);
        self.typing.take_if(|typing| typing.field != Field::Chat);
    }

    fn on_moved(&mut self, moved: Moved) {
        let Some(table) = self.room.table() else { return };
        // What an agent saw has its own panel.
        let moved = Moved { thought: None, ..moved };
        self.visit.log.narrate(self.room.narrator().moved(table, &moved));
        if moved.drawn.is_some() && self.room.machine().curve().is_empty() {
            self.send(Request::GetHistory {});
        }
        self.visit.pointer.put_down();
        self.update_coach(Coaching::follow);
        self.visit.playback.pause_from(self.now);
    }

    fn on_table(&mut self, before: &Table) {
        let Some(table) = self.room.table() else { return };
        self.visit.log.narrate(self.room.narrator().table_changes(before, table));
        self.visit.log.narrate(missed_moves(before, table).map(Line::plain));
        if table.version != before.version {
            self.room.commentary_requests().into_iter().for_each(|request| self.send(request));
            self.visit.pointer.put_down();
            self.update_coach(Coaching::follow);
        }
    }

    fn on_finished(&mut self, record: &Record, was_current: bool) {
        if was_current || self.room.watching() != Watching::Nothing {
            self.games_left = self.games_left.map(|games| games.saturating_sub(1));
        }
        if !was_current {
            return self.visit.log.narrate([self.room.onlooker().record(record)]);
        }
        let narrator = self.room.narrator();
        self.visit.log.narrate([narrator.result(record)]);
        let reason = record
            .no_lesson
            .as_deref()
            .filter(|why| narrator.seat.is_some() || *why == no_lesson::PENDING);
        self.visit.log.narrate(reason.and_then(|reason| narrator.no_lesson(reason)));
        self.visit.playback.pause_from(self.now);
        self.typing.take_if(|typing| typing.field == Field::Move);
        self.menu.take_if(|menu| menu.is_about_the_game);
    }

    /// A page of older games goes after those that are listed, and any other replaces them.
    fn on_games(&mut self, page: Vec<Record>, next: Option<u64>) {
        let mut games = self.visit.games.take().map(|(games, _)| games).unwrap_or_default();
        games.retain(|game| page.first().is_some_and(|newest| game.number > newest.number));
        games.extend(page);
        self.visit.games = Some((games, next));
    }
}
