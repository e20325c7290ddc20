//! Those who wait for an opponent, kept so that no request has to look through them all.

use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::common::time::Time;
use crate::common::{ConnectionId, MultiMap, VisitorId};
use crate::store::{InvitationRow, InvitationState, SeekId, ratings};

/// Two seekers are paired when their ratings differ by no more than this...
const FIRST_WINDOW: f64 = 200.0;
/// ...plus this for each second that either has waited.
const WINDOW_GROWTH_PER_SECOND: f64 = 50.0;

#[derive(Debug)]
pub struct Seeker {
    pub offer: InvitationRow,
    /// The one that made it, while that is in the room.
    pub connection: Option<ConnectionId>,
    pub since: Time,
}

#[derive(Debug, Default)]
pub struct Seeks {
    by_id: FxHashMap<SeekId, Seeker>,
    /// Those that each visitor has made or is challenged by.
    by_visitor: MultiMap<VisitorId, SeekId>,
    /// Those open to anyone, oldest first.
    public: Vec<SeekId>,
}

impl Seeker {
    pub fn maker(&self) -> VisitorId {
        self.offer.from.id
    }

    pub fn is_open(&self) -> bool {
        self.offer.state == InvitationState::Open
    }

    pub fn is_stored(&self) -> bool {
        self.offer.lapses_at_ms.is_some()
    }

    pub fn is_public(&self) -> bool {
        !self.is_stored() && self.offer.to.is_none()
    }

    /// Whether the two could be paired, once they have waited long enough.
    pub fn suits(&self, other: &Seeker) -> bool {
        let (mine, theirs) = (&self.offer, &other.offer);
        self.is_public()
            && other.is_public()
            && self.connection != other.connection
            && mine.clock == theirs.clock
            && (mine.seat.is_none() || mine.seat != theirs.seat)
    }

    fn rating_gap(&self, other: &Seeker) -> f64 {
        let rating = |seeker: &Seeker| {
            seeker.offer.from.rating.map_or(ratings::NEWCOMER.value, |rating| rating.value)
        };
        (rating(self) - rating(other)).abs()
    }

    fn is_near(&self, other: &Seeker, now: Time) -> bool {
        let waited: Duration = now.saturating_sub(self.since.min(other.since));
        self.rating_gap(other) <= FIRST_WINDOW + WINDOW_GROWTH_PER_SECOND * waited.as_secs_f64()
    }
}

impl Seeks {
    pub fn get(&self, id: SeekId) -> Option<&Seeker> {
        self.by_id.get(&id)
    }

    /// Its parties and its kind must stay as they are.
    pub fn get_mut(&mut self, id: SeekId) -> Option<&mut Seeker> {
        self.by_id.get_mut(&id)
    }

    pub fn all(&self) -> impl Iterator<Item = &Seeker> {
        self.by_id.values()
    }

    pub fn public(&self) -> impl ExactSizeIterator<Item = &Seeker> {
        self.public.iter().map(|id| &self.by_id[id])
    }

    pub fn concerning(&self, visitor: VisitorId) -> impl Iterator<Item = &Seeker> {
        self.by_visitor.get(visitor).iter().map(|id| &self.by_id[id])
    }

    /// The ids of those that concern a visitor and are `wanted`.
    pub fn select(&self, visitor: VisitorId, wanted: impl Fn(&Seeker) -> bool) -> Vec<SeekId> {
        self.concerning(visitor).filter(|it| wanted(it)).map(|it| it.offer.id).collect()
    }

    /// Who takes this seeker up at once. For a rematch, the other player if it has asked too.
    /// Otherwise another visitor before one's own other window, then one who agrees on whether the
    /// game is rated, then the nearest in rating.
    pub fn partner_for(&self, seeker: &Seeker, now: Time) -> Option<SeekId> {
        let partner = if seeker.is_public() {
            self.public()
                .filter(|other| other.suits(seeker) && other.is_near(seeker, now))
                .min_by_key(|other| {
                    let differs = other.offer.rated != seeker.offer.rated;
                    (other.maker() == seeker.maker(), differs, other.rating_gap(seeker) as u32)
                })
        } else {
            let game = seeker.offer.rematch_of?;
            self.concerning(seeker.maker()).find(|other| {
                other.is_open()
                    && other.offer.rematch_of == Some(game)
                    && other.offer.invitee() == Some(seeker.maker())
                    && other.connection != seeker.connection
            })
        };
        partner.map(|partner| partner.offer.id)
    }

    pub fn insert(&mut self, seeker: Seeker) {
        let id = seeker.offer.id;
        seeker.offer.parties().for_each(|visitor| self.by_visitor.insert(visitor, id));
        self.public.extend(seeker.is_public().then_some(id));
        self.by_id.insert(id, seeker);
    }

    pub fn remove(&mut self, id: SeekId) -> Option<Seeker> {
        let seeker = self.by_id.remove(&id)?;
        seeker.offer.parties().for_each(|visitor| self.by_visitor.remove(visitor, id));
        if seeker.is_public() {
            self.public.retain(|other| *other != id);
        }
        Some(seeker)
    }
}
