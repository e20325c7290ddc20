//! What each message from the server does to the screen.

use cupmachine_protocol::{
    Event, Record, Refusal, Reply, Request, SeatId, Seated, Snapshot, code, no_lesson,
};

use super::Channel;
use super::action::Action;
use super::app::{App, Page};
use super::input::Field;
use super::lobby::Tab;
use super::room::Room;
use super::shelf::Shelf;
use crate::Update;
use crate::coach::Coaching;
use crate::plain::why_closed;
use crate::text::{Ink, Line};

const CUPS_FETCHED: u32 = 50;

impl App {
    pub fn hear(&mut self, update: Update) {
        match update {
            Update::Answer(_, Ok(reply)) => self.hear_reply(reply),
            Update::Answer(_, Err(refusal)) => self.hear_refusal(refusal),
            Update::Event(event) => self.hear_event(event),
            Update::Offline(cause) => {
                self.catch_up();
                (self.outage, self.notice) = (Some((cause, self.now)), None);
                // The server repeats those that outlast the gap.
                self.room.challenges.clear();
            }
            Update::Online => {
                self.outage = None;
                self.tell("Reconnected.");
            }
        }
    }

    fn fetch_machine(&mut self) {
        self.send(Request::GetMachine { offset: None, limit: Some(CUPS_FETCHED) });
        self.send(Request::GetHistory {});
    }

    fn hear_reply(&mut self, reply: Reply) {
        if matches!(reply, Reply::Seated(_) | Reply::Waiting(_) | Reply::Ended { .. }) {
            self.room.wish = None;
        }
        match reply {
            Reply::Snapshot(snapshot) => self.see_snapshot(*snapshot),
            Reply::Seated(seated) => self.sit(*seated),
            Reply::Waiting(seek) => {
                self.catch_up();
                self.room.invites &= seek.to.is_none();
                (self.room.seek, self.is_asking, self.page) =
                    (Some((seek, self.now)), false, Page::Table);
            }
            Reply::Ended { .. } => self.is_asking = false,
            Reply::Welcome(welcome) => {
                self.tell(format!("You are now {}.", welcome.name));
                self.name = welcome.name;
            }
            Reply::Rooms { rooms, .. } => self.lobby.list(rooms),
            Reply::Machine { machine, cups, .. } => {
                self.room.shelf.restock(&self.room.narrator, machine, cups)
            }
            Reply::History { milestones, trainers } => self.room.shelf.recall(milestones, trainers),
            Reply::Choices { choices } => {
                let lines = self.room.narrator.choices(&choices);
                self.sheet.iter_mut().for_each(|sheet| sheet.prepend(&lines));
            }
            Reply::Advice(advice) => {
                self.consult_coach(|coaching, table| coaching.hear(&advice, table))
            }
            Reply::BestResults { results } => self.room.best_results = Some(results),
            Reply::Leaderboard { standings, .. } => self.room.standings = Some(standings),
            Reply::Games { games, next } => self.see_games(games, next),
            Reply::Game(record) => {
                (self.room.channel, self.page) = (None, Page::Lobby);
                self.perform(Action::Review(record));
            }
            _ => {}
        }
    }

    fn hear_refusal(&mut self, refusal: Refusal) {
        if refusal.code == code::SUPERSEDED {
            return;
        }
        let was_asking = std::mem::take(&mut self.is_asking);
        self.room.wish.take_if(|_| was_asking && refusal.code != code::PAUSED);
        if let Some(stage) = &mut self.room.stage {
            stage.awaited_version = 0;
        }
        if was_asking && self.room.stage.is_none() && self.room.wish.is_none() {
            self.page = Page::Lobby;
        }
        // The events that follow tell a player more than these would.
        if was_asking
            || ![code::GAME_OVER, code::STALE_VERSION, code::NOT_SEATED].contains(&&*refusal.code)
        {
            self.complain(refusal.message);
        }
    }

    fn hear_event(&mut self, event: Event) {
        match event {
            Event::Snapshot(snapshot) => self.see_snapshot(*snapshot),
            Event::Seated(seated) => self.sit(*seated),
            Event::SeatTaken(seat) => self.lose_seat(seat),
            Event::Chat(line) => self.room.log.chat(line),
            Event::Presence(presence) => self.room.presence = *presence,
            Event::Rooms { rooms, .. } => self.lobby.list(rooms),
            Event::Room(info) => {
                self.room.info = info;
                self.wish_again();
            }
            Event::MachineChanged(machine) => {
                self.catch_up();
                self.room.shelf = Shelf::new(machine);
                self.room.log.narrate([Line::of("The host has changed the machine.", Ink::Strong)]);
                self.fetch_machine();
            }
            Event::Challenged(seek) => {
                self.room.challenges.retain(|known| known.id != seek.id);
                self.room.challenges.push(seek);
            }
            Event::SeekClosed { seek, declined } => self.see_seek_closed(&seek, declined),
            event => self.cue(event),
        }
    }

    pub fn see_snapshot(&mut self, snapshot: Snapshot) {
        self.catch_up();
        if snapshot.room.name != self.room.info.name {
            match Room::new(&snapshot, self.look) {
                Ok(room) => self.room = room,
                Err(error) => return self.complain(error),
            }
            self.open_tab(Tab::Play);
        }
        let onlooker = self.room.onlooker();
        for record in &snapshot.missed {
            let words = Line(
                [Line::of("While you were away: ", Ink::Strong).0, onlooker.record(record).0]
                    .concat(),
            );
            self.room.log.narrate([words]);
        }
        self.resync_stage(&snapshot);
        snapshot.chat.into_iter().for_each(|line| self.room.log.chat(line));
        (self.room.info, self.name) = (snapshot.room, snapshot.name);
        self.room.presence = snapshot.presence.unwrap_or_default();
        self.room.shelf.note(snapshot.machine);
        self.fetch_machine();
        self.wish_again();
    }

    /// Asks once more for a game that the host's pace held back.
    fn wish_again(&mut self) {
        if let Some(request) = self.room.wish.take_if(|_| !self.is_asking) {
            let invites = self.room.invites;
            self.ask(request);
            self.room.invites = invites;
        }
    }

    fn resync_stage(&mut self, snapshot: &Snapshot) {
        if let Some(own) = self
            .room
            .own_game()
            .and_then(|stage| Some(SeatId { table: stage.table.id, seat: stage.seat? }))
        {
            match snapshot.seats.iter().find(|seated| seated.held && seated.id() == own) {
                Some(seated) => self.see_table(seated.table.clone()),
                None => self.lose_seat(own),
            }
            return;
        }
        let wanted = match self.room.channel {
            Some(Channel::Table(id)) => Some(id),
            Some(_) => snapshot.featured,
            None => return,
        };
        let shown = self.room.stage.as_ref().map(|stage| (stage.table.id, stage.record.is_some()));
        match (snapshot.tables.iter().find(|table| Some(table.id) == wanted), shown) {
            (Some(table), Some((id, _))) if table.id == id => self.see_table(table.clone()),
            (Some(table), _) => self.put_on_stage(table.clone(), None),
            (None, Some((_, true))) => {}
            (None, _) => self.room.clear_stage(),
        }
    }

    fn sit(&mut self, seated: Seated) {
        self.catch_up();
        let is_over_budget = seated.table.no_lesson.as_deref() == Some(no_lesson::BUDGET);
        let is_visitor = |id| seated.table.players.iter().any(|player| player.visitor == Some(id));
        self.room.challenges.retain(|seek| !is_visitor(seek.from.id));
        // So that a new opponent is sought on the clock of a game that one was invited to.
        self.terms.clock = seated.table.clock;
        self.put_on_stage(seated.table, Some(seated.seat));
        self.update_coach(Coaching::begin);
        if is_over_budget {
            self.room.log.narrate(self.room.narrator.no_lesson(no_lesson::BUDGET));
        }
        (self.room.seek, self.is_asking, self.page) = (None, false, Page::Table);
        (self.reviewer, self.menu, self.sheet) = (None, None, None);
        self.typing.take_if(|typing| typing.field != Field::Chat);
    }

    fn lose_seat(&mut self, seat: SeatId) {
        if self.room.own_game().is_some_and(|stage| stage.table.id == seat.table) {
            self.catch_up();
            self.room.clear_stage();
            (self.page, self.typing) = (Page::Lobby, None);
            let words = "This game has moved to another of your windows.";
            self.room.log.narrate([Line::plain(words)]);
            self.tell(words);
        }
    }

    fn see_seek_closed(&mut self, id: &str, declined: bool) {
        self.room.challenges.retain(|seek| seek.id != id);
        if let Some((own, _)) = self.room.seek.take_if(|(own, _)| own.id == id) {
            self.complain(why_closed(&own, declined));
            if self.room.stage.is_none() {
                self.page = Page::Lobby;
            }
        }
    }

    /// A page of older games goes after those that are listed, and any other replaces them.
    fn see_games(&mut self, page: Vec<Record>, next: Option<u64>) {
        let mut games = self.room.games.take().map(|(games, _)| games).unwrap_or_default();
        games.retain(|game| page.first().is_some_and(|newest| game.number > newest.number));
        games.extend(page);
        self.room.games = Some((games, next));
    }
}
