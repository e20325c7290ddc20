//! The room's tournament on the screen: finding it, joining it, and waiting for its games.

use cupmachine_protocol::{Request, Tournament, tournament_state};

use super::action::Action;
use super::app::{App, Page};
use super::menus::{Entry, Sheet};
use crate::narration::standings;
use crate::text::{Ink, Line, counted};

const WIDTH: usize = 68;

impl App {
    pub fn on_tournament(&mut self, news: Tournament) {
        let was_playing = self.own_tournament().is_some_and(|own| own.id == news.id);
        // A reply comes from the disk, and may cross an event.
        let age = |one: &Tournament| (one.id, one.is_over(), one.games_finished);
        if self.visit.tournament.as_ref().is_none_or(|known| age(known) <= age(&news)) {
            let has_ended = was_playing && news.is_over();
            self.visit.tournament = Some(news);
            if has_ended {
                self.catch_up();
                self.show_standings();
                self.page = if self.room.table().is_some() { self.page } else { Page::Lobby };
            }
        }
    }

    /// The tournament that the visitor is in, until it is over.
    pub fn own_tournament(&self) -> Option<&Tournament> {
        self.visit.tournament.as_ref().filter(|tournament| {
            !tournament.is_over()
                && tournament.entrants.iter().any(|entrant| entrant.visitor == Some(self.visitor))
        })
    }

    /// Its games come unasked, whatever the screen then shows.
    pub fn join_tournament(&mut self, id: u64) {
        self.send(Request::JoinTournament { id: Some(id) });
        self.room.leave_table();
        self.page = Page::Table;
    }

    pub fn show_standings(&mut self) {
        let lines = self
            .visit
            .tournament
            .iter()
            .flat_map(|tournament| standings(tournament, WIDTH))
            .collect();
        self.sheet = Some(Sheet { title: "Standings".to_owned(), lines, top: 0 });
    }

    /// For the lobby.
    pub fn tournament_entries(&self) -> Vec<Entry> {
        let Some(Tournament { id, state, entrants, .. }) = &self.visit.tournament else {
            return Vec::new();
        };
        let (is_open, is_own) = (state == tournament_state::OPEN, self.own_tournament().is_some());
        let join = |label: &str| Entry {
            line: Line::of(format!("{label} tournament {id}"), Ink::Good),
            ..Entry::new("", counted(entrants.len() as u64, "entrant"), Action::JoinTournament(*id))
        };
        let leave = || {
            Entry::new(
                "Leave the tournament",
                "",
                Action::Send(Request::LeaveTournament { id: *id }),
            )
        };
        let standings = || Entry::new("Tournament standings", state, Action::Standings);
        match (is_open, is_own) {
            (true, false) => vec![join("Join")],
            (true, true) => vec![join("Wait for"), leave()],
            (false, true) => vec![join("Play in"), standings()],
            (false, false) => vec![standings()],
        }
    }

    /// What an entrant sees while it has no game.
    pub fn tournament_lines(&self) -> Option<Vec<Line>> {
        let tournament = self.own_tournament()?;
        let words = match tournament.state.as_str() {
            tournament_state::OPEN => {
                "You have joined. Your first game opens here when the host starts."
            }
            _ => "Your next game opens here as soon as an opponent is free.",
        };
        Some(
            [Line::of(words, Ink::Strong), Line::default()]
                .into_iter()
                .chain(standings(tournament, WIDTH))
                .collect(),
        )
    }
}
