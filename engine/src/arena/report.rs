use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::AddAssign;
use std::time::Duration;

use rustc_hash::FxHashSet;

use super::Bout;

/// 95% of a normal distribution lies within this many standard deviations of its mean.
pub(super) const Z_95: f64 = 1.959_964;
/// Imagined pairs of the widest spread. They keep a few pairs that agree from proving too much.
const CAUTIOUS_PAIRS: f64 = 2.0;

/// What one side spent on its moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effort {
    /// Moves chosen, which leaves out the openings.
    pub moves: u64,
    /// Nodes searched for them.
    pub nodes: u64,
    /// Time on the wall clock.
    pub time: Duration,
}

impl AddAssign for Effort {
    fn add_assign(&mut self, more: Effort) {
        self.moves += more.moves;
        self.nodes += more.nodes;
        self.time += more.time;
    }
}

/// The result of a match, as seen by side 0.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// Games won.
    pub wins: u32,
    /// Games drawn.
    pub draws: u32,
    /// Games lost.
    pub losses: u32,
    /// How many of its losses each side forfeited.
    pub forfeits: [u32; 2],
    /// By side.
    pub efforts: [Effort; 2],
    /// How many pairs scored 0, 1/4, 1/2, 3/4 and 1. An odd last game stands as a pair.
    pub(super) pairs: [u32; 5],
    fingerprints: FxHashSet<u64>,
}

impl Report {
    /// The result of games that share no openings, so that each is a trial of its own.
    pub fn of_single_games(wins: u32, draws: u32, losses: u32) -> Report {
        Report { wins, draws, losses, pairs: [losses, 0, draws, 0, wins], ..Report::default() }
    }

    /// How many games were played.
    pub fn games(&self) -> u32 {
        self.wins + self.draws + self.losses
    }

    /// How many of them differ in their moves.
    pub fn distinct_games(&self) -> usize {
        self.fingerprints.len()
    }

    /// From 0 to 1, with a draw as half a win.
    pub fn score(&self) -> f64 {
        (f64::from(self.wins) + f64::from(self.draws) / 2.0) / f64::from(self.games().max(1))
    }

    /// The ends of a 95% interval for the score.
    ///
    /// The two games of a pair share an opening, so pairs are the independent trials. This is
    /// Wilson's interval, with their number scaled up by how little they vary.
    pub fn ci95(&self) -> [f64; 2] {
        let (score, pairs) = (self.score(), f64::from(self.pairs.iter().sum::<u32>()));
        if pairs == 0.0 {
            return [0.0, 1.0];
        }
        let widest = score * (1.0 - score);
        let deviation =
            |(quarters, count)| f64::from(count) * (f64::from(quarters) / 4.0 - score).powi(2);
        let squares: f64 = (0..).zip(self.pairs).map(deviation).sum();
        let spread = (squares / widest + CAUTIOUS_PAIRS) / (pairs - 1.0 + CAUTIOUS_PAIRS);
        let trials = if widest > 0.0 { pairs / spread.min(1.0) } else { pairs };

        let pull = Z_95 * Z_95 / trials;
        let middle = (score + pull / 2.0) / (1.0 + pull);
        let reach = (pull * widest + pull * pull / 4.0).sqrt() / (1.0 + pull);
        [(middle - reach).clamp(0.0, score), (middle + reach).clamp(score, 1.0)]
    }

    pub(super) fn count(&mut self, bout: &Bout) {
        if let Some((side, _)) = bout.forfeiter() {
            self.forfeits[side] += 1;
        }
        match bout.winner() {
            Some(winner) if winner == bout.seat => self.wins += 1,
            Some(_) => self.losses += 1,
            None => self.draws += 1,
        }
        let mut hasher = DefaultHasher::new();
        bout.played.turns().iter().for_each(|turn| turn.chosen.hash(&mut hasher));
        self.fingerprints.insert(hasher.finish());
    }

    pub(super) fn into_pair(mut self) -> Report {
        self.pairs[(4.0 * self.score()) as usize] = 1;
        self
    }

    pub(super) fn joined(mut self, other: Report) -> Report {
        self.wins += other.wins;
        self.draws += other.draws;
        self.losses += other.losses;
        self.forfeits.iter_mut().zip(other.forfeits).for_each(|(sum, more)| *sum += more);
        self.efforts.iter_mut().zip(other.efforts).for_each(|(sum, more)| *sum += more);
        self.pairs.iter_mut().zip(other.pairs).for_each(|(sum, more)| *sum += more);
        self.fingerprints.extend(other.fingerprints);
        self
    }
}

/// The difference in Elo rating at which this score is expected. It is infinite at 0 and 1.
pub fn elo(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;

    /// An opening may favour one seat by `bias`, which ties the two games of its pair together.
    fn coverage(truth: f64, bias: f64, pairs: u32) -> f64 {
        let mut random = Random::seeded(1);
        let mut covers = || {
            let report = (0..pairs).fold(Report::default(), |report, _| {
                let wins =
                    [bias, -bias].map(|bias| u32::from(random.chance(truth + bias))).iter().sum();
                report.joined(Report { wins, losses: 2 - wins, ..Report::default() }.into_pair())
            });
            let [low, high] = report.ci95();
            (low..=high).contains(&truth)
        };
        (0..2000).filter(|_| covers()).count() as f64 / 2000.0
    }

    #[test]
    fn the_interval_covers_the_truth_about_95_times_in_100() {
        for (truth, bias, pairs) in
            [(0.5, 0.0, 100), (0.5, 0.4, 100), (0.7, 0.2, 50), (0.97, 0.0, 100), (0.6, 0.0, 10)]
        {
            let coverage = coverage(truth, bias, pairs);
            assert!((0.93..0.985).contains(&coverage), "{coverage} for {truth}, {bias}, {pairs}");
        }
    }

    #[test]
    fn a_clean_sweep_leaves_some_doubt() {
        let sweep = Report { wins: 100, pairs: [0, 0, 0, 0, 50], ..Report::default() };
        assert_eq!(sweep.ci95().map(|end| (end * 1000.0).round()), [929.0, 1000.0]);
    }

    #[test]
    fn three_wins_in_four_are_191_elo() {
        assert_eq!([0.25, 0.5, 0.75].map(|score| elo(score).round()), [-191.0, 0.0, 191.0]);
    }
}
