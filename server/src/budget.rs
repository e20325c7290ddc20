//! How many lessons each visitor has given this hour. It is kept apart from the rooms, so that
//! leaving a room until it unloads does not renew the budget.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::Duration;

use parking_lot::Mutex;

use crate::store::{RoomId, VisitorId};
use crate::time::Time;

const PERIOD: Duration = Duration::from_secs(3600);

/// An address may give as many lessons as this many visitors, so that a school fits behind one.
const VISITORS_PER_ADDRESS: u32 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Payer {
    Visitor(VisitorId),
    Address(IpAddr),
}

#[derive(Clone, Copy, Debug)]
struct Period {
    ends: Time,
    spent: u32,
}

#[derive(Debug, Default)]
pub struct LessonBudgets(Mutex<HashMap<(RoomId, Payer), Period>>);

impl LessonBudgets {
    /// Spends one lesson, or answers false if the visitor or its address has none left.
    pub fn spend(
        &self,
        room: RoomId,
        visitor: VisitorId,
        address: IpAddr,
        per_hour: u32,
        now: Time,
    ) -> bool {
        let mut periods = self.0.lock();
        if periods.len() + 2 > periods.capacity() {
            periods.retain(|_, period| period.ends > now);
        }
        let payers = [
            (Payer::Visitor(visitor), per_hour),
            (Payer::Address(address), per_hour.saturating_mul(VISITORS_PER_ADDRESS)),
        ];
        let accounts = payers.map(|(payer, allowed)| {
            let running = periods.get(&(room, payer)).copied().filter(|period| period.ends > now);
            (payer, running.unwrap_or(Period { ends: now + PERIOD, spent: 0 }), allowed)
        });
        let affordable = accounts.iter().all(|(_, period, allowed)| period.spent < *allowed);
        if affordable {
            for (payer, period, _) in accounts {
                periods.insert((room, payer), Period { spent: period.spent + 1, ..period });
            }
        }
        affordable
    }
}
