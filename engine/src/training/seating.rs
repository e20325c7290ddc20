use std::fmt;
use std::str::FromStr;

use crate::game::quoted;
use crate::{AnyGame, Game, GameInfo, Seat, SpecError, tidy_spec};

/// Where the machine sits in a series of games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seating {
    /// It always starts.
    First,
    /// It never starts.
    Second,
    /// It starts every other game.
    Alternate,
}

impl Seating {
    /// The game's own choice. In most games the seats alternate.
    pub fn default_for(game: &AnyGame) -> Seating {
        game.default_seating()
    }

    /// The seats that the machine takes in turn.
    pub fn seats(self, game: &AnyGame) -> &'static [Seat] {
        match self {
            Seating::Second if game.seats().len() > 1 => &[Seat::Second],
            Seating::First => &[Seat::First],
            Seating::Second | Seating::Alternate => game.seats(),
        }
    }

    pub(super) fn seat_in(self, game: &AnyGame, game_number: u64) -> Seat {
        let seats = self.seats(game);
        seats[(game_number % seats.len() as u64) as usize]
    }
}

impl FromStr for Seating {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Seating, SpecError> {
        match tidy_spec(text).as_str() {
            "first" | "0" => Ok(Seating::First),
            "second" | "1" => Ok(Seating::Second),
            "alternate" => Ok(Seating::Alternate),
            _ => Err(SpecError(format!(
                "{} is not a seat; choose first, second or alternate",
                quoted(text)
            ))),
        }
    }
}

impl fmt::Display for Seating {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Seating::First => "first",
            Seating::Second => "second",
            Seating::Alternate => "alternate",
        })
    }
}
