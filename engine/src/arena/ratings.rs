//! Ratings of many players from their pairs of games: a Bradley-Terry fit, with 95% intervals.

use std::f64::consts::LN_10;

use super::report::Z_95;

const ELO_A_LOGIT: f64 = 400.0 / LN_10;
/// A prior of about 700 Elo either way. It keeps a player who wins every game finite.
const PRIOR_PRECISION: f64 = 1.0 / 16.0;
/// The variance of a pair's score against that of one game, if its games are unrelated and never drawn.
const USUAL_SPREAD: f64 = 0.5;
/// The weight of one imagined, even pair of the widest spread. A few pairs that agree prove little.
const CAUTION: f64 = 0.25;
const MOST_STEPS: usize = 50;

/// All the pairs of games between two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Meeting {
    /// Their numbers.
    pub players: [usize; 2],
    /// In how many pairs the first scored 0, 1/4, 1/2, 3/4 and 1.
    pub pairs: [u32; 5],
}

/// Elo points above the average of the rated players.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The likeliest value.
    pub elo: f64,
    /// The ends of its 95% interval.
    pub ci95: [f64; 2],
}

/// The rating of each player below `players`, or `None` for one without a pair.
///
/// The two games of a pair share an opening, so pairs are the independent trials. The intervals
/// are scaled by how much pairs are seen to vary.
///
/// # Panics
/// If a meeting names a player that is not below `players`.
pub fn ratings(players: usize, meetings: &[Meeting]) -> Vec<Option<Estimate>> {
    let mut is_rated = vec![false; players];
    for meeting in meetings.iter().filter(|meeting| meeting.count() > 0.0) {
        meeting.players.iter().for_each(|player| is_rated[*player] = true);
    }
    let strengths = fit(players, meetings);
    let rated = is_rated.iter().filter(|is_rated| **is_rated).count() as f64;
    let covariance = covariance(&strengths, meetings, spread(&strengths, meetings, rated));
    let estimate = |player: usize| {
        // Only differences are measured, so the prior's doubt about the average is taken out.
        let variance = covariance[player][player] - 1.0 / (PRIOR_PRECISION * rated);
        let (elo, reach) = (strengths[player] * ELO_A_LOGIT, Z_95 * variance.sqrt() * ELO_A_LOGIT);
        Estimate { elo, ci95: [elo - reach, elo + reach] }
    };
    (0..players).map(|player| is_rated[player].then(|| estimate(player))).collect()
}

impl Meeting {
    fn count(&self) -> f64 {
        self.pairs.iter().copied().map(f64::from).sum()
    }

    fn expected(&self, strengths: &[f64]) -> f64 {
        1.0 / (1.0 + (strengths[self.players[1]] - strengths[self.players[0]]).exp())
    }

    /// The variance that its pairs would have in all if each were a single game.
    fn weight(&self, strengths: &[f64]) -> f64 {
        let expected = self.expected(strengths);
        self.count() * expected * (1.0 - expected)
    }

    /// The sum over its pairs of the score less the expected score, to a power.
    fn surprise(&self, strengths: &[f64], power: i32) -> f64 {
        let expected = self.expected(strengths);
        let of = |(quarters, count)| {
            f64::from(count) * (f64::from(quarters) / 4.0 - expected).powi(power)
        };
        (0..).zip(self.pairs).map(of).sum()
    }
}

/// Newton's method, in steps of at most one logit.
fn fit(players: usize, meetings: &[Meeting]) -> Vec<f64> {
    let mut strengths = vec![0.0; players];
    for _ in 0..MOST_STEPS {
        let mut slope: Vec<f64> = strengths.iter().map(|own| -PRIOR_PRECISION * own).collect();
        for meeting in meetings {
            let pull = meeting.surprise(&strengths, 1) / USUAL_SPREAD;
            slope[meeting.players[0]] += pull;
            slope[meeting.players[1]] -= pull;
        }
        let along = |row: &Vec<f64>| row.iter().zip(&slope).map(|(a, b)| a * b).sum();
        let step: Vec<f64> =
            covariance(&strengths, meetings, USUAL_SPREAD).iter().map(along).collect();
        let longest = step.iter().fold(0.0, |longest, part| part.abs().max(longest));
        strengths.iter_mut().zip(step).for_each(|(own, part)| *own += part / longest.max(1.0));
        if longest < 1e-4 {
            break;
        }
    }
    strengths
}

fn spread(strengths: &[f64], meetings: &[Meeting], rated: f64) -> f64 {
    let sum = |of: &dyn Fn(&Meeting) -> f64| meetings.iter().map(of).sum::<f64>();
    // The fit has used up one pair for each player but one.
    let unused = 1.0 - (rated - 1.0) / sum(&Meeting::count).max(1.0);
    let widest = sum(&|meeting| meeting.weight(strengths)) * unused.max(0.0);
    ((sum(&|meeting| meeting.surprise(strengths, 2)) + CAUTION) / (widest + CAUTION)).min(1.0)
}

fn covariance(strengths: &[f64], meetings: &[Meeting], spread: f64) -> Vec<Vec<f64>> {
    let mut precision = vec![vec![0.0; strengths.len()]; strengths.len()];
    precision.iter_mut().enumerate().for_each(|(player, row)| row[player] = PRIOR_PRECISION);
    for meeting in meetings {
        let ([a, b], weight) = (meeting.players, meeting.weight(strengths) / spread);
        for (own, other) in [(a, b), (b, a)] {
            precision[own][own] += weight;
            precision[own][other] -= weight;
        }
    }
    inverse(precision)
}

/// Gauss-Jordan in place. The matrix is positive definite, so no rows need swapping.
fn inverse(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for pivot in 0..matrix.len() {
        let mut lead = std::mem::take(&mut matrix[pivot]);
        let scale = std::mem::replace(&mut lead[pivot], 1.0);
        lead.iter_mut().for_each(|cell| *cell /= scale);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[pivot]);
            row.iter_mut().zip(&lead).for_each(|(cell, above)| *cell -= factor * above);
        }
        matrix[pivot] = lead;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;

    const TOURNAMENTS: usize = 400;

    /// An opening gives one seat `bias` of the room that there is, which ties its two games together.
    fn meet(players: [usize; 2], gap: f64, pairs: u32, bias: f64, random: &mut Random) -> Meeting {
        let chance = 1.0 / (1.0 + 10f64.powf(-gap / 400.0));
        let edge = bias * chance.min(1.0 - chance);
        let mut meeting = Meeting { players, pairs: [0; 5] };
        for _ in 0..pairs {
            let wins = [edge, -edge].into_iter().filter(|edge| random.chance(chance + edge));
            meeting.pairs[2 * wins.count()] += 1;
        }
        meeting
    }

    /// The players are evenly spread over `range` Elo. Only the first `hosts` meet everyone.
    fn coverage(players: usize, hosts: usize, range: f64, pairs: u32, bias: f64) -> f64 {
        let truth = |player: usize| range * (player as f64 / (players - 1) as f64 - 0.5);
        let mut random = Random::seeded(1);
        let mut covered = 0;
        for _ in 0..TOURNAMENTS {
            let meetings: Vec<Meeting> = (0..hosts)
                .flat_map(|a| (a + 1..players).map(move |b| [a, b]))
                .map(|[a, b]| meet([a, b], truth(a) - truth(b), pairs, bias, &mut random))
                .collect();
            for (player, estimate) in ratings(players, &meetings).into_iter().enumerate() {
                let [low, high] = estimate.unwrap().ci95;
                covered += usize::from((low..=high).contains(&truth(player)));
            }
        }
        covered as f64 / (TOURNAMENTS * players) as f64
    }

    #[test]
    fn the_intervals_cover_the_truth_about_95_times_in_100() {
        for case @ (players, hosts, range, pairs, bias) in [
            (30, 30, 800.0, 1, 0.0),
            (8, 8, 600.0, 5, 0.0),
            (8, 8, 600.0, 5, 0.8),
            (4, 4, 0.0, 50, 0.5),
            (6, 1, 300.0, 20, 0.3),
            (2, 2, 200.0, 25, 0.0),
        ] {
            let coverage = coverage(players, hosts, range, pairs, bias);
            println!("{case:?}: {coverage:.3}");
            assert!((0.93..0.975).contains(&coverage), "{coverage} for {case:?}");
        }
    }

    #[test]
    fn three_points_in_four_are_191_elo_and_who_has_not_played_is_unrated() {
        let rated = ratings(3, &[Meeting { players: [0, 2], pairs: [0, 0, 500, 0, 500] }]);
        let elos = rated.iter().map(|estimate| estimate.map(|estimate| estimate.elo.round()));
        assert_eq!(elos.collect::<Vec<_>>(), [Some(95.0), None, Some(-95.0)]);
    }

    #[test]
    fn a_clean_sweep_stays_finite_and_one_pair_proves_nothing() {
        let winner = |pairs| ratings(2, &[Meeting { players: [0, 1], pairs: [0, 0, 0, 0, pairs] }]);
        assert!((0.0..2000.0).contains(&winner(500)[0].unwrap().ci95[0]));
        assert!(winner(1)[0].unwrap().ci95[0] < 0.0);
    }
}
