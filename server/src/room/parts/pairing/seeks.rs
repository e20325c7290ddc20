//! Those who wait for an opponent, kept so that no request has to look through them all.

use std::time::Duration;

use cupmachine_protocol::Seek;
use rustc_hash::FxHashMap;

use crate::common::time::Time;
use crate::common::{ConnectionId, MultiMap, TableId, VisitorId};
use crate::store::ratings;

/// Two seekers are paired when their ratings differ by no more than this...
const FIRST_WINDOW: f64 = 200.0;
/// ...plus this for each second that either has waited.
const WINDOW_GROWTH_PER_SECOND: f64 = 50.0;

/// A seek's id, which the wire shows as 16 hexadecimal digits.
pub type SeekId = u64;

/// Who may take up a seek.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpenTo {
    Anyone,
    /// Whoever is given its id.
    Invited,
    Visitor {
        id: VisitorId,
        rematch_of: Option<TableId>,
    },
}

#[derive(Debug)]
pub struct Seeker {
    pub id: SeekId,
    pub seek: Seek,
    pub visitor: VisitorId,
    pub open_to: OpenTo,
    pub connection: ConnectionId,
    pub key: String,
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
    pub fn challenged(&self) -> Option<VisitorId> {
        self.seek.to.map(VisitorId)
    }

    /// Whether the two could be paired, once they have waited long enough.
    pub fn suits(&self, other: &Seeker) -> bool {
        let (mine, theirs) = (self.seek.terms, other.seek.terms);
        [self.open_to, other.open_to] == [OpenTo::Anyone; 2]
            && self.connection != other.connection
            && mine.clock == theirs.clock
            && (mine.seat.is_none() || mine.seat != theirs.seat)
    }

    fn rating_gap(&self, other: &Seeker) -> f64 {
        let rating = |seeker: &Seeker| {
            seeker.seek.from.rating.map_or(ratings::NEWCOMER.value, |rating| rating.value)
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

    pub fn public(&self) -> impl ExactSizeIterator<Item = &Seeker> {
        self.public.iter().map(|id| &self.by_id[id])
    }

    pub fn concerning(&self, visitor: VisitorId) -> impl Iterator<Item = &Seeker> {
        self.by_visitor.get(visitor).iter().map(|id| &self.by_id[id])
    }

    /// Who takes this seeker up at once. For a rematch, the other player if it has asked too.
    /// Otherwise another visitor before one's own other window, then the nearest in rating.
    pub fn partner_for(&self, seeker: &Seeker, now: Time) -> Option<SeekId> {
        let partner = match seeker.open_to {
            OpenTo::Anyone => (self.public())
                .filter(|other| other.suits(seeker) && other.is_near(seeker, now))
                .min_by_key(|other| {
                    (other.visitor == seeker.visitor, other.rating_gap(seeker) as u32)
                }),
            OpenTo::Visitor { rematch_of: rematch_of @ Some(_), .. } => {
                let offer = OpenTo::Visitor { id: seeker.visitor, rematch_of };
                (self.concerning(seeker.visitor))
                    .find(|other| other.open_to == offer && other.connection != seeker.connection)
            }
            _ => None,
        };
        partner.map(|partner| partner.id)
    }

    pub fn insert(&mut self, seeker: Seeker) {
        for visitor in [seeker.visitor].into_iter().chain(seeker.challenged()) {
            self.by_visitor.insert(visitor, seeker.id);
        }
        self.public.extend((seeker.open_to == OpenTo::Anyone).then_some(seeker.id));
        self.by_id.insert(seeker.id, seeker);
    }

    pub fn move_to(&mut self, id: SeekId, connection: ConnectionId) {
        self.by_id.entry(id).and_modify(|seeker| seeker.connection = connection);
    }

    pub fn remove(&mut self, id: SeekId) -> Option<Seeker> {
        let seeker = self.by_id.remove(&id)?;
        for visitor in [seeker.visitor].into_iter().chain(seeker.challenged()) {
            self.by_visitor.remove(visitor, id);
        }
        if seeker.open_to == OpenTo::Anyone {
            self.public.retain(|other| *other != id);
        }
        Some(seeker)
    }
}
