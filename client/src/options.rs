//! Whom a visitor wants to play, and on what terms.

use cupmachine_engine::agents::Agent;
use cupmachine_engine::tidy_spec;
use cupmachine_protocol::{
    Extended, Extras, Invitation, Request, Seated, Seek, Snapshot, TableId, Terms, TimeControl,
    VisitorId, invitation, player,
};

use crate::new_key;
use crate::room::Room;

/// Whom to play.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Opponent {
    /// Whoever a game that was left open is against, and otherwise the machine.
    #[default]
    Any,
    /// `machine`, `human`, `local` or an agent's spec.
    Named(String),
    /// This visitor, by a challenge.
    Visitor(VisitorId),
    /// Whoever follows the link that is printed.
    Invited,
    /// The maker of this seek or invitation.
    Seek(String),
}

impl Opponent {
    /// The request that starts a game against this opponent.
    pub fn request(&self, terms: Terms) -> Request {
        let key = new_key();
        match self {
            Opponent::Any => Request::Sit { key, opponent: player::MACHINE.to_owned(), terms },
            Opponent::Named(opponent) => Request::Sit { key, opponent: opponent.clone(), terms },
            Opponent::Visitor(visitor) => {
                Request::Challenge { key, visitor: Some(*visitor), terms }
            }
            Opponent::Invited => Request::Challenge { key, visitor: None, terms },
            Opponent::Seek(seek) => Request::Accept { key, seek: seek.clone(), rated: terms.rated },
        }
    }

    /// The visitor's game against this opponent that no connection is at or, with `take_over`, any.
    pub fn open_game<'a>(&self, snapshot: &'a Snapshot, take_over: bool) -> Option<&'a Seated> {
        self.find_game(snapshot.seats.iter(), take_over)
    }

    fn find_game<'a>(
        &self,
        mut seats: impl Iterator<Item = &'a Seated>,
        take_over: bool,
    ) -> Option<&'a Seated> {
        seats.find(|seated| {
            let at = |seat: u8| seated.table.players.get(usize::from(seat));
            let is_free = take_over || at(seated.seat).is_some_and(|own| own.away_ms.is_some());
            is_free && at(seated.seat ^ 1).is_none_or(|other| self.describes(other))
        })
    }

    fn describes(&self, other: &cupmachine_protocol::Player) -> bool {
        match self {
            Opponent::Any => true,
            Opponent::Named(name)
                if [player::HUMAN, player::LOCAL].contains(&&*tidy_spec(name)) =>
            {
                other.kind == player::VISITOR
            }
            Opponent::Named(name) => {
                let spelt = name
                    .parse::<cupmachine_engine::agents::AgentSpec>()
                    .map(|agent| agent.to_string());
                other.kind != player::VISITOR
                    && other.name == spelt.unwrap_or_else(|_| tidy_spec(name))
            }
            Opponent::Visitor(visitor) => other.visitor == Some(*visitor),
            Opponent::Invited | Opponent::Seek(_) => other.kind == player::VISITOR,
        }
    }
}

/// How to play.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct PlayOptions {
    /// Whom to play.
    pub opponent: Opponent,
    /// The seat, the clock, and whether it is rated.
    pub terms: Terms,
    /// Plays this side in place of the keyboard.
    pub agent: Option<Box<dyn Agent>>,
    /// Stops after this many games. Without it an agent plays one, and a person until they quit.
    pub games: Option<u32>,
    /// Resumes an open game even if another connection is at it.
    pub take_over: bool,
    /// Plays the games of this tournament, and no others, until it is over.
    pub tournament: Option<u64>,
    /// Goes on with this game of the visitor's, wherever else it is open.
    pub table: Option<TableId>,
    /// The name of the second person at this screen.
    pub guest: Option<String>,
}

impl PlayOptions {
    /// Resumes an open game against the opponent, or else asks for a new one.
    pub(crate) fn first_request(&self, snapshot: &Snapshot, extras: &Extras) -> Request {
        if let Some(table) = self.table {
            let own = snapshot.seats.iter().find(|seated| seated.table.id == table);
            return Request::Resume { table, seat: own.map_or(0, |own| own.seat), take_over: true };
        }
        let note = |id| extras.notes.iter().flatten().find(|note| note.table == id);
        let is_local = |seated: &Seated| note(seated.table.id).is_some_and(|note| note.one_screen);
        let wants_local =
            matches!(&self.opponent, Opponent::Named(name) if tidy_spec(name) == player::LOCAL);
        let (mut urgent, mut patient) = (Vec::new(), Vec::new());
        for seated in &snapshot.seats {
            let is_slow = seated.table.clock.is_some_and(TimeControl::is_slow);
            let is_patient = is_slow || note(seated.table.id).is_some_and(|note| note.waiting);
            let has_its_clock =
                self.terms.clock.is_none_or(|clock| seated.table.clock == Some(clock));
            match self.opponent {
                Opponent::Named(_) if is_local(seated) != wants_local => {}
                _ if !is_patient => urgent.push(seated),
                Opponent::Invited | Opponent::Seek(_) => {}
                _ => patient.extend(has_its_clock.then_some(seated)),
            }
        }
        if let Some(seated) = self.opponent.find_game(urgent.into_iter(), self.take_over) {
            return Request::resume(seated.id(), self.take_over);
        }
        // Nobody is ever away from these, so a tab left open on a phone must not hold them.
        patient.sort_by_key(|it| it.table.turn.as_ref().map(|turn| turn.seat) != Some(it.seat));
        match self.opponent.find_game(patient.into_iter(), true) {
            Some(seated) => Request::resume(seated.id(), true),
            None => self.opponent.request(self.terms),
        }
    }

    /// The visitor's own offer that is just what is asked for, so that it waits on that again.
    pub(crate) fn standing_seek(&self, room: &Room) -> Option<Seek> {
        let is_asked_for = |offer: &&Invitation| match &self.opponent {
            Opponent::Invited => offer.kind == invitation::LINK && offer.terms == self.terms,
            Opponent::Seek(id) => offer.id == *id,
            _ => false,
        };
        room.standing_offers().find(is_asked_for).map(seek_of)
    }
}

pub(crate) fn seek_of(offer: &Invitation) -> Seek {
    let Invitation { id, from, to, terms, rematch_of, .. } = offer.clone();
    Seek { id, from, to: to.map(|to| to.id), terms, rematch_of }
}

/// The request, with the guest's name if it seats two people at one screen.
pub(crate) fn with_guest(request: Request, guest: &Option<String>) -> Extended<Request> {
    match (&request, guest) {
        (Request::Sit { .. }, Some(_)) => {
            Extended::with(request, |extras| extras.guest.clone_from(guest))
        }
        _ => request.into(),
    }
}
