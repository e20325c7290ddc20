//! Glicko-2, with each game as its own rating period, and so each week without a game.
//!
//! Left to itself it diverges: a game whose result was certain adds more doubt than it removes,
//! and a large deviation makes the volatility grow. So a game never widens a deviation here.

use std::ops::RangeInclusive;
use std::time::Duration;

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use crate::store::RatingRow;

pub const NEWCOMER: RatingRow =
    RatingRow { value: 1500.0, deviation: 350.0, volatility: 0.06, games: 0 };

/// Schema 2 brings stored ratings within these.
const VALUES: RangeInclusive<f64> = -1000.0..=4000.0;
const LEAST_DEVIATION: f64 = 30.0;
const VOLATILITIES: RangeInclusive<f64> = 0.01..=0.1;

const WEEK: Duration = Duration::from_secs(7 * 24 * 3600);
/// The points in a unit of the scale that volatility is on.
const SCALE: f64 = 173.7178;

pub fn after_absence(rating: RatingRow, absence: Duration) -> RatingRow {
    let weeks = absence.div_duration_f64(WEEK).floor();
    let widened = rating.deviation.hypot(SCALE * rating.volatility * weeks.sqrt());
    RatingRow { deviation: widened.min(NEWCOMER.deviation), ..rating }
}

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
        value: within(VALUES, after.rating),
        deviation: after.deviation.min(before.deviation).max(LEAST_DEVIATION),
        volatility: within(VOLATILITIES, after.volatility),
        games: before.games.saturating_add(1),
    })
}

fn within(bounds: RangeInclusive<f64>, value: f64) -> f64 {
    value.clamp(*bounds.start(), *bounds.end())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_sided_games_and_upsets_leave_ratings_within_bounds() {
        for upset_every in [u32::MAX, 10_000, 100, 2] {
            let mut ratings = [NEWCOMER; 2];
            for game in 1..=250_000 {
                ratings = after_game(ratings, Some(u8::from(game % upset_every == 0)));
            }
            let [winner, loser] = ratings;
            assert!(winner.value < 3000.0 && loser.value > 0.0, "{ratings:?}");
            assert!(winner.deviation < 200.0 && VOLATILITIES.contains(&winner.volatility));
            assert_eq!(winner.value - loser.value > 500.0, upset_every > 2, "{ratings:?}");
        }
    }

    #[test]
    fn absence_widens_a_deviation_week_by_week_up_to_a_newcomers() {
        let settled = RatingRow { deviation: 60.0, ..NEWCOMER };
        let after = |absence| after_absence(settled, absence).deviation.round();
        assert_eq!([WEEK / 2, WEEK, WEEK * 52, WEEK * 5200].map(after), [60.0, 61.0, 96.0, 350.0]);
    }
}
