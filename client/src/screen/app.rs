//! All that the screen knows.

use std::time::Duration;

use cupmachine_engine::{AnyGame, Turn};
use cupmachine_protocol::{Event, Extended, Request, Snapshot, Table, Terms, VisitorId};

use super::Opening;
use super::input::Typing;
use super::lobby::Lobby;
use super::menus::{Menu, Sheet};
use super::reviewer::Reviewer;
use super::view::Hit;
use super::visit::Visit;
use crate::narration::{parting_words, sentence};
use crate::options::{Opponent, with_guest};
use crate::review::{Critic, Judgement};
use crate::room::{Room, Time, Watching};
use crate::text::{Ink, Line, Look};
use crate::{ClientError, ServerAddress, Update};

/// How often a running clock or an animation is drawn.
const TICK: Duration = Duration::from_millis(100);
const SLOW_TICK: Duration = Duration::from_secs(1);
const NOTICE_TIME: Duration = Duration::from_secs(6);
const MOST_ROOMS: u32 = 500;

/// What the screen wants done.
#[derive(Debug)]
pub enum Effect {
    Send(Extended<Request>),
    /// Entering needs the keyring, for the room's host key.
    Enter(String),
    Hint(AnyGame, Box<Table>, u8),
    Judge(Box<Critic>, Turn),
}

/// The result of an [`Effect`] that ran on another thread.
#[derive(Debug)]
pub enum Outcome {
    /// For this position.
    Hint(String, Result<String, &'static str>),
    Judged(Judgement),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Lobby,
    Table,
}

#[derive(Debug)]
pub struct App {
    pub look: Look,
    pub server: ServerAddress,
    /// The same server, as links for others name it.
    pub link_server: ServerAddress,
    pub visitor: VisitorId,
    pub name: String,
    pub now: Time,
    pub room: Room,
    pub visit: Visit,
    pub page: Page,
    pub lobby: Lobby,
    /// Drawn over the page. A sheet or a menu is drawn over both.
    pub reviewer: Option<Reviewer>,
    pub sheet: Option<Sheet>,
    pub menu: Option<Menu>,
    pub typing: Option<Typing>,
    /// `h` moves the cursor, but also begins a square such as `h3`.
    pub last_key_was_h: bool,
    /// A remark in place of the prompt, until that time or the next key.
    pub notice: Option<(Line, Time)>,
    /// What is asked of the next game.
    pub terms: Terms,
    /// The name of the second person at this screen.
    pub guest: Option<String>,
    /// A game has been asked for, and the server has yet to answer.
    pub is_asking: bool,
    /// The screen closes after so many more games.
    pub games_left: Option<u32>,
    /// Where a click does what, as last drawn.
    pub hits: Vec<Hit>,
    pub effects: Vec<Effect>,
    pub is_done: bool,
}

impl App {
    pub fn new(
        visitor: VisitorId,
        server: ServerAddress,
        snapshot: Snapshot,
        opening: &Opening,
        look: Look,
    ) -> Result<App, ClientError> {
        let mut room = Room::new(&snapshot, look)?;
        room.set_visitor(visitor);
        let mut app = App {
            look,
            link_server: server.clone(),
            server,
            visitor,
            name: snapshot.name.clone(),
            now: Time::ZERO,
            visit: Visit::to(&room),
            room,
            page: Page::Table,
            lobby: Lobby::default(),
            reviewer: None,
            sheet: None,
            menu: None,
            typing: None,
            last_key_was_h: false,
            notice: None,
            terms: Terms::default(),
            guest: None,
            is_asking: false,
            games_left: None,
            hits: Vec::new(),
            effects: Vec::new(),
            is_done: false,
        };
        match opening {
            Opening::Lobby => app.page = Page::Lobby,
            Opening::Play(options) => {
                (app.terms, app.games_left) = (options.terms, options.games);
                app.guest.clone_from(&options.guest);
                app.visit.invites =
                    matches!(options.opponent, Opponent::Invited | Opponent::Seek(_));
            }
            Opening::Watch(channel, games) => {
                app.room.watch(Watching::Channel(*channel));
                app.games_left = *games;
            }
        }
        app.send(Request::ListRooms { after: None, limit: Some(MOST_ROOMS), live: true });
        app.update(Update::Event(Event::Snapshot(Box::new(snapshot))));
        Ok(app)
    }

    pub fn send(&mut self, request: Request) {
        self.effects.push(Effect::Send(with_guest(request, &self.guest)));
    }

    pub fn tell(&mut self, words: impl AsRef<str>) {
        self.notice = Some((Line::of(words, Ink::Strong), self.now + NOTICE_TIME));
    }

    /// Shows why something was not done.
    pub fn complain(&mut self, message: impl ToString) {
        self.notice =
            Some((Line::of(sentence(&message.to_string()), Ink::Bad), self.now + NOTICE_TIME));
    }

    pub fn pass_time(&mut self, now: Time) {
        self.now = now;
        self.notice.take_if(|(_, until)| *until <= now);
        self.show_due_steps();
    }

    /// When the picture will next change by itself. An idle screen never wakes.
    pub fn wake_at(&self) -> Option<Time> {
        let is_moving = !self.visit.playback.is_empty()
            || self.room.outage().is_some()
            || self.room.seek().is_some()
            || self.room.table().is_some_and(|table| table.is_counting_down());
        let is_slow =
            self.visit.playback.is_empty() && self.room.table().is_some_and(|it| it.is_slow());
        is_moving
            .then(|| self.now + if is_slow { SLOW_TICK } else { TICK })
            .or(self.notice.as_ref().map(|(_, until)| *until))
    }

    pub fn receive(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Hint(position, advice) => self.show_hint(&position, advice),
            Outcome::Judged(judgement) => {
                if let Some(reviewer) = &mut self.reviewer {
                    reviewer.learn(judgement);
                }
                self.consult_critic();
            }
        }
    }

    pub fn consult_critic(&mut self) {
        let question = self.reviewer.as_mut().and_then(Reviewer::next_question);
        self.effects.extend(question.map(|(critic, turn)| Effect::Judge(Box::new(critic), turn)));
    }

    /// The link of the invitation that is waiting for a friend.
    pub fn invitation(&self) -> Option<String> {
        let (seek, _) =
            self.room.seek().filter(|_| self.visit.invites && self.page == Page::Table)?;
        Some(self.link_server.invitation_link(&self.room.info().name, &seek.id))
    }

    /// What is worth keeping in the terminal after the screen has gone.
    pub fn closing_lines(&self) -> Vec<Line> {
        let record = self.room.table().and_then(|table| table.record());
        let link = self.invitation().map(|link| format!("Send this to your friend: {link}"));
        let words = link.into_iter().chain(parting_words(&self.room, self.now)).map(Line::plain);
        record.map(|record| self.room.narrator().record(record)).into_iter().chain(words).collect()
    }
}
