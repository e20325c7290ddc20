//! Glicko-2, with each game as its own rating period.

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use crate::store::RatingRow;

pub const NEWCOMER: RatingRow =
    RatingRow { value: 1500.0, deviation: 350.0, volatility: 0.06, games: 0 };

pub fn after_game(before: [RatingRow; 2], winner: Option<u8>) -> [RatingRow; 2] {
    let [first, second] = before.map(|row| Glicko2Rating {
        rating: row.value,
        deviation: row.deviation,
        volatility: row.volatility,
    });
    let outcome = match winner {
        Some(0) => Outcomes::WIN,
        Some(_) => Outcomes::LOSS,
        None => Outcomes::DRAW,
    };
    let (first, second) = glicko2(&first, &second, &outcome, &Glicko2Config::new());
    [(first, before[0]), (second, before[1])].map(|(after, before)| RatingRow {
        value: after.rating,
        deviation: after.deviation,
        volatility: after.volatility,
        games: before.games.saturating_add(1),
    })
}
