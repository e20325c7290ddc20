use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::common::time::Time;
use crate::common::{MatchId, TableId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Timer {
    /// A clock or a grace period runs out, or a paced move is due.
    Table(TableId),
    /// The grace period of whoever ordered a match runs out.
    Match(MatchId),
    /// The spectators of a match have had time to see its last result.
    NextGame(MatchId),
    /// A slow or waiting game's date comes. The store has it too, so the room need not stay for it.
    Due(TableId),
    Pairing,
    /// A stored offer lapses.
    Invitations,
    Presence,
    Class,
    Exhibition,
    /// Nobody has watched the exhibition for a while.
    ExhibitionUnwatched,
    /// An entrant of the tournament has been away for too long.
    Absence,
    Standings,
}

impl Timer {
    /// The others matter only while someone is in the room.
    pub fn ends_a_wait(self) -> bool {
        matches!(self, Timer::Table(_) | Timer::Match(_))
    }
}

/// At most one deadline for each timer.
#[derive(Debug, Default)]
pub struct Timers {
    in_order: BTreeSet<(Time, Timer)>,
    deadlines: FxHashMap<Timer, Time>,
}

impl Timers {
    pub fn set(&mut self, timer: Timer, deadline: Option<Time>) {
        if let Some(old) = self.deadlines.remove(&timer) {
            self.in_order.remove(&(old, timer));
        }
        if let Some(deadline) = deadline {
            self.deadlines.insert(timer, deadline);
            self.in_order.insert((deadline, timer));
        }
    }

    /// Sets the timer unless it is running already.
    pub fn start(&mut self, timer: Timer, deadline: Time) {
        if !self.deadlines.contains_key(&timer) {
            self.set(timer, Some(deadline));
        }
    }

    /// Lets a timer that is due sooner stand. Ringing early is cheaper than being moved for each move.
    pub fn ring_by(&mut self, timer: Timer, deadline: Option<Time>) {
        if self.deadlines.get(&timer).zip(deadline).is_none_or(|(set, wanted)| wanted < *set) {
            self.set(timer, deadline);
        }
    }

    pub fn any(&self, wanted: impl Fn(Timer) -> bool) -> bool {
        self.deadlines.keys().copied().any(wanted)
    }

    pub fn retain(&mut self, wanted: impl Fn(Timer) -> bool) {
        self.deadlines.retain(|timer, _| wanted(*timer));
        self.in_order.retain(|(_, timer)| wanted(*timer));
    }

    pub fn extend(&mut self, others: Timers) {
        others.deadlines.into_iter().for_each(|(timer, deadline)| self.set(timer, Some(deadline)));
    }

    pub fn next(&self) -> Option<Time> {
        self.in_order.first().map(|(deadline, _)| *deadline)
    }

    pub fn pop_due(&mut self, now: Time) -> Option<Timer> {
        let (_, timer) = *self.in_order.first().filter(|(deadline, _)| *deadline <= now)?;
        self.set(timer, None);
        Some(timer)
    }
}
