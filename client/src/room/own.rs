//! The visitor's own offers, seats and chats, which the server always sends whole.

use cupmachine_engine::Playthrough;
use cupmachine_protocol::{Invitation, Own, SeatId, Seek, VisitorId, no_lesson, player};

use super::{Change, Room};

impl Room {
    /// There is none from an older server, or for a client that does not follow the topic.
    pub fn own(&self) -> Option<&Own> {
        self.own.as_ref()
    }

    /// Tells the offers that the visitor made from those made to it.
    pub fn set_visitor(&mut self, visitor: VisitorId) {
        self.visitor = Some(visitor);
    }

    /// The visitor's offers that stay open when it leaves.
    pub fn standing_offers(&self) -> impl Iterator<Item = &Invitation> {
        let offers = self.own.iter().flat_map(|own| &own.offers);
        offers.filter(|offer| {
            offer.lapses_at_ms.is_some() && !offer.declined && Some(offer.from.id) == self.visitor
        })
    }

    pub fn is_standing(&self, seek: &str) -> bool {
        self.standing_offers().any(|offer| offer.id == seek)
    }

    /// The visitor's seats at tables other than the current one.
    pub fn other_seats(&self) -> impl Iterator<Item = SeatId> {
        let seats = self.own.iter().flat_map(|own| &own.seats).copied();
        seats.filter(|seat| !self.is_current(seat.table))
    }

    /// Whether the visitor's game against another can still be called off with no result.
    pub fn may_abort(&self) -> bool {
        let Some(table) = self.own_game().filter(|_| self.own.is_some()) else { return false };
        let played = Playthrough::replay(self.narrator.game.clone(), &table.moves);
        table.is_against(player::VISITOR)
            && table.no_lesson.as_deref() != Some(no_lesson::TOURNAMENT)
            && played.is_ok_and(|played| {
                played.turns().windows(2).all(|two| two[0].mover == two[1].mover)
            })
    }

    /// Whether the visitor has an opponent to say something to in private.
    pub fn may_whisper(&self) -> bool {
        self.own.is_some() && self.has_chat() && self.table().is_some_and(|it| it.has_rival())
    }

    pub(super) fn hear_own(&mut self, own: Own) -> Vec<Change> {
        let before = self.own.replace(own.clone()).unwrap_or_default();
        let has = |own: &Own, id: &str| own.offers.iter().any(|offer| offer.id == id);
        let is_gone = |seek: &Seek| has(&before, &seek.id) && !has(&own, &seek.id);
        // Another window has answered them.
        self.challenges.retain(|seek| !is_gone(seek));
        self.shelved_seek.take_if(|seek| is_gone(seek));

        let mut changes = Vec::new();
        if let Some((seek, _)) = self.seek.take_if(|(seek, _)| is_gone(seek)) {
            changes.push(match own.seats.iter().find(|seat| !before.seats.contains(seat)) {
                Some(seat) => Change::OfferTaken(*seat),
                None => Change::SeekClosed { seek, declined: false },
            });
        }
        for offer in own.offers.iter().filter(|it| it.declined && !before.offers.contains(it)) {
            let awaited = self.seek.take_if(|(seek, _)| seek.id == offer.id).map(|(seek, _)| seek);
            changes.push(Change::Declined { offer: Box::new(offer.clone()), awaited });
        }
        changes
    }

    /// What was said at the current table since this was last asked.
    pub(super) fn whispers(&mut self) -> Vec<Change> {
        let (Some(table), Some(own)) = (&mut self.table, &self.own) else { return Vec::new() };
        let chat = own.chats.iter().find(|chat| chat.table == table.id);
        let unheard = chat.map(|chat| table.unheard(&chat.lines)).unwrap_or_default();
        unheard.iter().cloned().map(Change::Whispered).collect()
    }
}
