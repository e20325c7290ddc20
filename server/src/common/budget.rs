//! What each visitor and address has used lately. It is kept apart from the rooms, so that
//! leaving a room until it unloads does not renew a budget.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::time::Duration;

use parking_lot::Mutex;

use crate::common::time::Time;
use crate::common::{RoomId, VisitorId};

const HOUR: Duration = Duration::from_secs(3600);
/// So many seconds' worth of HTTP requests may come at once.
const ROUTE_SECONDS: u32 = 10;

/// An address may use as much as this many visitors, so that a school fits behind one.
const VISITORS_PER_ADDRESS: u32 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Expense {
    Lesson(RoomId),
    NewRoom,
    NewVisitor,
    ReviewedPosition,
    Request(Route),
}

/// The kinds of HTTP request that are limited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Route {
    Api,
    JoinCode,
    QrCode,
}

impl Expense {
    /// How long it is until an allowance is renewed.
    fn period(self) -> Duration {
        match self {
            Expense::Lesson(_)
            | Expense::NewRoom
            | Expense::NewVisitor
            | Expense::ReviewedPosition => HOUR,
            Expense::Request(_) => Duration::from_secs(ROUTE_SECONDS.into()),
        }
    }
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
            [
                (Payer::Visitor(visitor), per_hour),
                (Payer::Address(network_of(address)), of_address),
            ],
            now,
        )
        .is_ok()
    }

    /// The same, where there is no visitor yet.
    pub fn spend_by_address(
        &self,
        expense: Expense,
        address: IpAddr,
        per_hour: u32,
        now: Time,
    ) -> bool {
        self.charge(expense, [(Payer::Address(network_of(address)), per_hour)], now).is_ok()
    }

    /// Spends one HTTP request, or says how long its address must wait.
    pub fn spend_on_route(
        &self,
        route: Route,
        address: IpAddr,
        per_second: u32,
        now: Time,
    ) -> Result<(), Duration> {
        let allowed = per_second.saturating_mul(ROUTE_SECONDS);
        self.charge(Expense::Request(route), [(Payer::Address(network_of(address)), allowed)], now)
    }

    fn charge<const N: usize>(
        &self,
        expense: Expense,
        payers: [(Payer, u32); N],
        now: Time,
    ) -> Result<(), Duration> {
        let mut periods = self.0.lock();
        if periods.len() + N > periods.capacity() {
            periods.retain(|_, period| period.ends > now);
            // Room for as many again, so that the next sweep is not one newcomer away.
            let kept = periods.len();
            periods.reserve(kept);
        }
        let accounts = payers.map(|(payer, allowed)| {
            let running =
                periods.get(&(expense, payer)).copied().filter(|period| period.ends > now);
            (payer, running.unwrap_or(Period { ends: now + expense.period(), spent: 0 }), allowed)
        });
        let used_up = accounts.iter().filter(|(_, period, allowed)| period.spent >= *allowed);
        if let Some(renewal) = used_up.map(|(_, period, _)| period.ends).max() {
            return Err(renewal - now);
        }
        for (payer, period, _) in accounts {
            periods.insert((expense, payer), Period { spent: period.spent + 1, ..period });
        }
        Ok(())
    }
}

/// One household has a whole /64 of IPv6, so that counts as one address.
pub fn network_of(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(full) => Ipv6Addr::from_bits(full.to_bits() >> 64 << 64).into(),
        short => short,
    }
}
