//! The lobby: the server's rooms on the left, and all that one room offers on the right.

use crossterm::event::KeyCode;
use cupmachine_protocol::{
    BestResult, Invitation, Player, Rating, Request, RoomLevel, RoomListing, SeatId, Seek,
    Standing, Table, Terms, Visitor, player,
};

use super::Channel;
use super::action::Action;
use super::app::{App, Page};
use super::input::{Direction, Field, Input, moved_within};
use super::menus::{Choice, Entry, SEATS};
use crate::narration::{
    Narrator, clock_in_words, offered_terms, own_offer, sentence, terms_in_words,
};
use crate::options::{Opponent, seek_of};
use crate::text::{Ink, Line, counted};

const GAMES_IN_A_PAGE: u32 = 50;
const STANDINGS: u32 = 100;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Play,
    Tables,
    People,
    Games,
    Ratings,
    Machine,
}

impl Tab {
    pub const ALL: [Tab; 6] =
        [Tab::Play, Tab::Tables, Tab::People, Tab::Games, Tab::Ratings, Tab::Machine];

    /// The tab so many to the right, going round.
    pub fn after(self, steps: usize) -> Tab {
        Tab::ALL[(self as usize + steps) % Tab::ALL.len()]
    }
}

#[derive(Debug, Default)]
pub struct Lobby {
    pub rooms: Vec<RoomListing>,
    pub machines: Vec<RoomLevel>,
    /// The cursor's place among the rooms, while it is there and not in the tab.
    pub room_cursor: Option<usize>,
    pub tab: Tab,
    pub tab_cursor: usize,
}

impl Lobby {
    /// The cursor stays on its room when others come and go.
    pub fn list(&mut self, rooms: Vec<RoomListing>) {
        if let Some(pointed) = self.pointed_room() {
            self.room_cursor = rooms.iter().position(|room| room.name == pointed.name).or(Some(0));
        }
        self.rooms = rooms;
    }

    pub fn pointed_room(&self) -> Option<&RoomListing> {
        self.rooms.get(self.room_cursor?)
    }
}

impl App {
    pub fn open_tab(&mut self, tab: Tab) {
        (self.lobby.tab, self.lobby.tab_cursor, self.lobby.room_cursor) = (tab, 0, None);
        match tab {
            Tab::Games => self.send(games_before(None)),
            Tab::Ratings if self.room.is_played_alone() => {
                self.send(Request::BestResults { limit: None })
            }
            Tab::Ratings => self.send(Request::Leaderboard {
                game: self.room.info().game.clone(),
                offset: None,
                limit: Some(STANDINGS),
            }),
            _ => {}
        }
    }

    pub fn handle_in_lobby(&mut self, input: &Input) {
        let (entries, cursor) = match self.lobby.room_cursor {
            Some(cursor) => (self.room_entries(), cursor),
            None => (self.tab_entries(), self.lobby.tab_cursor),
        };
        let cursor = moved_within(cursor, input.lines_down().unwrap_or(0), entries.len());
        *self.lobby.room_cursor.as_mut().unwrap_or(&mut self.lobby.tab_cursor) = cursor;
        let (tab, in_rooms) = (self.lobby.tab, self.lobby.room_cursor.is_some());
        match input.direction() {
            Some(Direction::Left) if in_rooms => {}
            Some(Direction::Left) if tab == Tab::Play => {
                let here =
                    self.lobby.rooms.iter().position(|room| room.name == self.room.info().name);
                self.lobby.room_cursor = here.or(Some(0));
            }
            Some(Direction::Right) if !in_rooms => self.open_tab(tab.after(1)),
            direction
                if direction == Some(Direction::Left) || *input == Input::Key(KeyCode::BackTab) =>
            {
                self.open_tab(tab.after(Tab::ALL.len() - 1));
            }
            direction if direction == Some(Direction::Right) || input.chooses() => {
                if let Some(action) = entries.into_iter().nth(cursor).and_then(|entry| entry.action)
                {
                    self.perform(action);
                }
            }
            _ => {}
        }
    }

    pub fn room_entries(&self) -> Vec<Entry> {
        let entry = |room: &RoomListing| {
            let aside = match (room.seeks, room.visitors) {
                (0, 0) => Line::default(),
                (0, visitors) => Line::of(format!("{visitors} here"), Ink::Faint),
                (seeks, _) => Line::of(format!("{seeks} waiting"), Ink::Good),
            };
            let (ink, action) = if room.name == self.room.info().name {
                (Ink::Strong, Action::Tab(Tab::Play))
            } else {
                (Ink::Plain, Action::Enter(room.name.clone()))
            };
            Entry { line: Line::of(&room.name, ink), aside, action: Some(action) }
        };
        let by_name =
            Entry { action: Some(Action::Type(Field::Room)), ..Entry::remark("by name...") };
        self.lobby.rooms.iter().map(entry).chain([by_name]).collect()
    }

    pub fn tab_entries(&self) -> Vec<Entry> {
        let presence = self.room.presence();
        let (entries, if_none) = match self.lobby.tab {
            Tab::Play => (self.play_entries(), ""),
            Tab::Tables => {
                let tables = presence.tables.iter().map(|table| self.table_entry(table));
                (
                    tables.chain(unlisted(presence.table_count, presence.tables.len())).collect(),
                    "Nobody is playing here now.",
                )
            }
            Tab::People => {
                let people = presence.visitors.iter().map(|visitor| self.visitor_entry(visitor));
                (
                    people
                        .chain(unlisted(presence.visitor_count, presence.visitors.len()))
                        .collect(),
                    "",
                )
            }
            Tab::Games if self.visit.games.is_some() => {
                (self.game_entries(), "No game has finished here yet.")
            }
            Tab::Ratings if self.visit.standings.is_some() => {
                let standings = (1..).zip(self.visit.standings.iter().flatten());
                (
                    standings
                        .map(|(place, standing)| self.standing_entry(place, standing))
                        .chain(machine_entries(&self.visit.machines))
                        .collect(),
                    "No ratings yet. Play a rated game to get one.",
                )
            }
            Tab::Ratings if self.visit.best_results.is_some() => {
                let results = (1..).zip(self.visit.best_results.iter().flatten());
                (results.map(best_result_entry).collect(), "Nobody has played to the end yet.")
            }
            Tab::Games | Tab::Ratings => (Vec::new(), "Loading..."),
            Tab::Machine => (vec![Entry::new("List the cups", "", Action::Cups)], ""),
        };
        if entries.is_empty() { vec![Entry::remark(if_none)] } else { entries }
    }

    fn play_entries(&self) -> Vec<Entry> {
        let (terms, presence) = (self.terms, self.room.presence());
        let play = |name: &str| Action::Play(Opponent::Named(name.to_owned()));
        let setting = |label: &str, value: &str, action| Entry {
            aside: Line::of(value, Ink::First),
            ..Entry::new(label, "", action)
        };
        let clock = setting("Clock", &clock_in_words(terms.clock), Action::Menu(Choice::Clock));
        let name = setting("Your name", &self.name, Action::Type(Field::Name));
        let tv =
            Entry::new("Watch TV", "the best table, or an exhibition", Action::Watch(Channel::Tv));
        let mut entries = Vec::new();
        if let Some(table) = self.room.own_game() {
            let aside = if table.awaits_own_move() { "your move" } else { "" };
            entries.push(Entry::new("Back to your game", aside, Action::Show(Page::Table)));
        }
        entries.extend(self.left_seats().into_iter().map(|seat| self.left_game_entry(seat)));
        entries.extend(self.room.standing_offers().map(offer_entry));
        if self.room.is_played_alone() {
            entries.extend([
                Entry::new("Play", "alone, against the board", Action::Play(Opponent::Any)),
                tv,
                clock,
                name,
            ]);
            return entries;
        }
        let learned = match self.room.machine().level() {
            Some(level) => level.words.clone(),
            None => format!("it has had {}", counted(self.room.machine().summary.games, "lesson")),
        };
        let seat = SEATS.iter().find(|(seat, _)| *seat == terms.seat).map_or("", |(_, name)| name);
        entries.extend([
            Entry::new("Play the machine", learned, play(player::MACHINE)),
            Entry::new("Play an agent...", "from easy to best", Action::Menu(Choice::Agent)),
            Entry::new("Play a person", "whoever is near your rating", play(player::HUMAN)),
            Entry::new("Invite a friend", "with a link", Action::Play(Opponent::Invited)),
            Entry::new("Two on this screen", "take turns at the keys", Action::Type(Field::Guest)),
            tv,
            clock,
            setting(
                "Rated",
                if terms.rated { "yes" } else { "no" },
                Action::Terms(Terms { rated: !terms.rated, ..terms }),
            ),
            setting("Your seat", seat, Action::Menu(Choice::Seat)),
            name,
        ]);
        // Last, so that the lines above stay under the cursor as seeks come and go.
        entries.extend(self.tournament_entries());
        let own = self.room.seek().map(|(seek, _)| &seek.id);
        entries.extend(presence.seeks.iter().filter(|seek| Some(&seek.id) != own).map(seek_entry));
        entries
    }

    /// The visitor's other games. An older server only shows which of them it is away from.
    fn left_seats(&self) -> Vec<SeatId> {
        let away = self.room.presence().tables.iter().filter_map(|table| {
            let is_left =
                |player: &Player| player.visitor == Some(self.visitor) && player.away_ms.is_some();
            let seat = table.players.iter().position(is_left)? as u8;
            (!self.room.is_playing_at(table.id)).then_some(SeatId { table: table.id, seat })
        });
        let mut seats: Vec<SeatId> = self.room.other_seats().chain(away).collect();
        seats.sort_by_key(|seat| seat.table);
        seats.dedup_by_key(|seat| seat.table);
        seats
    }

    fn left_game_entry(&self, seat: SeatId) -> Entry {
        let table = self.room.presence().tables.iter().find(|table| table.id == seat.table);
        let other = table.and_then(|table| table.players.get(usize::from(seat.seat ^ 1)));
        let against = other.map(|other| format!(", against {}", other.name)).unwrap_or_default();
        let aside = match table.and_then(|table| table.turn.as_ref()) {
            Some(turn) if turn.seat == seat.seat => "your move",
            _ => "",
        };
        Entry {
            line: Line::of(format!("Go on with game {}{against}", seat.table), Ink::Good),
            ..Entry::new("", aside, Action::Resume(seat))
        }
    }

    fn table_entry(&self, table: &Table) -> Entry {
        let own_seat =
            (0..).zip(&table.players).find(|(_, player)| player.visitor == Some(self.visitor));
        let (aside, action) = match own_seat {
            _ if self.room.is_playing_at(table.id) => ("return", Action::Show(Page::Table)),
            Some((seat, _)) => ("resume", Action::Resume(SeatId { table: table.id, seat })),
            None => ("watch", Action::Watch(Channel::Table(table.id))),
        };
        let heading: String =
            self.room.onlooker().opening(table).0.into_iter().map(|span| span.text).collect();
        Entry::new(heading, aside, action)
    }

    fn visitor_entry(&self, visitor: &Visitor) -> Entry {
        let mut seated = self.room.presence().tables.iter().flat_map(|table| &table.players);
        let is_playing = seated.any(|player| player.visitor == Some(visitor.id));
        let label = with_rating(&visitor.name, visitor.rating);
        if visitor.id == self.visitor {
            Entry::new(label, "you: rename", Action::Type(Field::Name))
        } else if self.room.is_played_alone() {
            Entry { line: Line::plain(label), ..Entry::remark("") }
        } else {
            let aside = if is_playing { "playing; challenge" } else { "challenge" };
            Entry::new(label, aside, Action::Play(Opponent::Visitor(visitor.id)))
        }
    }

    fn game_entries(&self) -> Vec<Entry> {
        let Some((games, next)) = &self.visit.games else { return Vec::new() };
        let entries = games.iter().map(|record| {
            let seat =
                (0..).zip(&record.visitors).find(|(_, visitor)| **visitor == Some(self.visitor));
            let narrator =
                Narrator { seat: seat.map(|(seat, _)| seat), ..self.room.narrator().clone() };
            let mut line = Line::of(format!("{:>3} ", record.id), Ink::Faint)
                .with(format!("{}: ", record.players.join(" - ")), Ink::Plain);
            line.0.extend(narrator.result(record).0);
            Entry { line, ..Entry::new("", "", Action::Review(Box::new(record.clone()))) }
        });
        let older = next.map(|before| {
            Entry::new("Older games...", "", Action::Send(games_before(Some(before))))
        });
        entries.chain(older).collect()
    }

    fn standing_entry(&self, place: u32, standing: &Standing) -> Entry {
        let name = match standing.kind.as_str() {
            player::VISITOR => standing.name.clone(),
            player::MACHINE => format!("the machine of {}", standing.name),
            kind => format!("{} ({kind})", standing.name),
        };
        let ink = if standing.visitor == Some(self.visitor) { Ink::Good } else { Ink::Plain };
        let Rating { value, deviation, games } = standing.rating;
        let spread = format!(
            " {}{deviation:<3.0} {:>9}",
            self.look.symbol("±", "+-"),
            counted(games, "game")
        );
        Entry {
            line: Line::of(format!("{place:>2} "), Ink::Faint).with(name, ink),
            aside: Line::of(format!("{value:.0}"), Ink::Strong).with(spread, Ink::Faint),
            action: (standing.visitor.filter(|visitor| *visitor != self.visitor))
                .map(|visitor| Action::Play(Opponent::Visitor(visitor))),
        }
    }
}

pub fn with_rating(name: &str, rating: Option<Rating>) -> String {
    rating.map_or_else(|| name.to_owned(), |rating| format!("{name} ({:.0})", rating.value))
}

fn machine_entries(machines: &[RoomLevel]) -> impl Iterator<Item = Entry> {
    let entries = machines.iter().map(|RoomLevel { room, level }| Entry {
        line: Line::plain(format!("   {room}")).with(format!("  {}", level.words), Ink::Faint),
        aside: Line::of(
            level.rating.map(|rating| format!("{rating:.0}")).unwrap_or_default(),
            Ink::Strong,
        ),
        action: Some(Action::Enter(room.clone())),
    });
    (!machines.is_empty())
        .then(|| Entry::remark("Machines, by their test games"))
        .into_iter()
        .chain(entries)
}

fn offer_entry(offer: &Invitation) -> Entry {
    let label = sentence(&own_offer(offer));
    let action = Action::Await(Box::new(seek_of(offer)));
    Entry::new(label.trim_end_matches('.'), offered_terms(offer.terms, true), action)
}

fn seek_entry(seek: &Seek) -> Entry {
    let label = format!("Join {}", with_rating(&seek.from.name, seek.from.rating));
    Entry {
        line: Line::of(label, Ink::Good),
        ..Entry::new("", terms_in_words(seek.terms), Action::Accept(Box::new(seek.clone())))
    }
}

fn best_result_entry((place, best): (u32, &BestResult)) -> Entry {
    let label = format!("{place:>2} {}", best.record.players.concat());
    let helped = if best.record.assisted { ", helped" } else { "" };
    let aside =
        format!("{} left, {}{helped}", counted(best.pegs, "peg"), counted(best.moves, "move"));
    Entry::new(label, aside, Action::Review(Box::new(best.record.clone())))
}

fn unlisted(count: u32, listed: usize) -> Option<Entry> {
    let more = (count as usize).checked_sub(listed).filter(|more| *more > 0)?;
    Some(Entry::remark(&format!("and {more} more")))
}

fn games_before(before: Option<u64>) -> Request {
    Request::ListGames { after: None, before, limit: Some(GAMES_IN_A_PAGE), mine: false }
}
