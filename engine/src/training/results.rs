use std::iter::Sum;
use std::ops::Add;

use crate::{Game, Playthrough, Seat};

/// How some games went for the machine. In a game for one, a win is a solution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Results {
    /// Games won.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost.
    pub losses: u64,
}

impl Results {
    pub(super) fn of(played: &Playthrough, seat: Seat) -> Results {
        let margin = played.game().margin(played.position(), seat);
        Results {
            wins: (margin > 0).into(),
            draws: (margin == 0).into(),
            losses: (margin < 0).into(),
        }
    }

    /// How many games there were.
    pub fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// From 0 to 1, with a draw as half a win. 0 without games.
    pub fn score(self) -> f64 {
        (2 * self.wins + self.draws) as f64 / (2 * self.games().max(1)) as f64
    }
}

impl Add for Results {
    type Output = Results;

    fn add(self, other: Results) -> Results {
        Results {
            wins: self.wins + other.wins,
            draws: self.draws + other.draws,
            losses: self.losses + other.losses,
        }
    }
}

impl Sum for Results {
    fn sum<I: Iterator<Item = Results>>(results: I) -> Results {
        results.fold(Results::default(), Results::add)
    }
}
