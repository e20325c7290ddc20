//! What each visitor and address has used this hour. It is kept apart from the rooms, so that
//! leaving a room until it unloads does not renew a budget.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::time::Duration;

use parking_lot::Mutex;

use crate::common::time::Time;
use crate::common::{RoomId, VisitorId};

const PERIOD: Duration = Duration::from_secs(3600);

/// An address may use as much as this many visitors, so that a school fits behind one.
const VISITORS_PER_ADDRESS: u32 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Expense {
    Lesson(RoomId),
    NewRoom,
    NewVisitor,
}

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
pub struct Budgets(Mutex<HashMap<(Expense, Payer), Period>>);

impl Budgets {
    /// Spends one, or answers false if the visitor or its address has none left.
    pub fn spend(
        &self,
        expense: Expense,
        visitor: VisitorId,
        address: IpAddr,
        per_hour: u32,
        now: Time,
    ) -> bool {
        let of_address = per_hour.saturating_mul(VISITORS_PER_ADDRESS);
        self.charge(
            expense,
            [(Payer::Visitor(visitor), per_hour), (network_of(address), of_address)],
            now,
        )
    }

    /// The same, where there is no visitor yet.
    pub fn spend_by_address(
        &self,
        expense: Expense,
        address: IpAddr,
        per_hour: u32,
        now: Time,
    ) -> bool {
        self.charge(expense, [(network_of(address), per_hour)], now)
    }

    fn charge<const N: usize>(
        &self,
        expense: Expense,
        payers: [(Payer, u32); N],
        now: Time,
    ) -> bool {
        let mut periods = self.0.lock();
        if periods.len() + N > periods.capacity() {
            periods.retain(|_, period| period.ends > now);
        }
        let accounts = payers.map(|(payer, allowed)| {
            let running =
                periods.get(&(expense, payer)).copied().filter(|period| period.ends > now);
            (payer, running.unwrap_or(Period { ends: now + PERIOD, spent: 0 }), allowed)
        });
        let affordable = accounts.iter().all(|(_, period, allowed)| period.spent < *allowed);
        if affordable {
            for (payer, period, _) in accounts {
                periods.insert((expense, payer), Period { spent: period.spent + 1, ..period });
            }
        }
        affordable
    }
}

/// One household has a whole /64 of IPv6, so that counts as one address.
fn network_of(address: IpAddr) -> Payer {
    Payer::Address(match address.to_canonical() {
        IpAddr::V6(full) => Ipv6Addr::from_bits(full.to_bits() >> 64 << 64).into(),
        short => short,
    })
}
