//! A test that may be looked at after every pair, and stopped at any of them.
//!
//! A gambler bets a fixed share of its wealth, pair after pair, that side 0 scores more than some
//! figure. If that figure is the truth the game is fair, and by Ville's inequality the chance of
//! ever getting 40 times richer is at most 1 in 40. Another bets on less, which makes 5% in all.

use super::Report;

/// The money is split between these shares: bold ones find a wide gap soon, timid ones a narrow one.
const STAKES: [f64; 6] = [0.8, 0.4, 0.2, 0.1, 0.05, 0.025];
const CONVINCING_WEALTH: f64 = 40.0;
const BISECTIONS: u32 = 30;

/// What a sequential test has found out about side 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It scores more than a half.
    Stronger,
    /// It scores less.
    Weaker,
    /// The gap, if any, is within the margin.
    Close,
}

impl Report {
    /// The answer, once it is clear. `margin_elo` is the widest gap that still counts as close.
    pub fn verdict(&self, margin_elo: f64) -> Option<Verdict> {
        let (own, other) = (self.pairs, mirrored(self.pairs));
        let least = 1.0 / (1.0 + 10_f64.powf(margin_elo / 400.0));
        if exceeds(own, 0.5) {
            Some(Verdict::Stronger)
        } else if exceeds(other, 0.5) {
            Some(Verdict::Weaker)
        } else {
            (exceeds(own, least) && exceeds(other, least)).then_some(Verdict::Close)
        }
    }

    /// A 95% interval for the score that holds wherever the match was stopped, and so is wider.
    pub fn sequential_ci95(&self) -> [f64; 2] {
        [low_end(self.pairs), 1.0 - low_end(mirrored(self.pairs))]
    }
}

fn mirrored(mut pairs: [u32; 5]) -> [u32; 5] {
    pairs.reverse();
    pairs
}

/// Whether these pairs show that the true score is above `score`.
fn exceeds(pairs: [u32; 5], score: f64) -> bool {
    let wealth = |stake: f64| {
        let growth = |(quarters, count): (u8, u32)| {
            f64::from(count) * (stake * (f64::from(quarters) / 4.0 / score - 1.0)).ln_1p()
        };
        (0..).zip(pairs).map(growth).sum::<f64>().exp()
    };
    STAKES.into_iter().map(wealth).sum::<f64>() / STAKES.len() as f64 >= CONVINCING_WEALTH
}

fn low_end(pairs: [u32; 5]) -> f64 {
    let halve = |[low, high]: [f64; 2], _| {
        let middle = low.midpoint(high);
        if exceeds(pairs, middle) { [middle, high] } else { [low, middle] }
    };
    (0..BISECTIONS).fold([0.0, 1.0], halve)[0]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;

    const MATCHES: usize = 400;
    const MARGIN_ELO: f64 = 30.0;

    /// Matches between players `elo` apart, on openings that favour one seat by `bias`.
    fn simulate(elo: f64, bias: f64) -> Vec<Report> {
        let (truth, mut random) = (1.0 / (1.0 + 10_f64.powf(-elo / 400.0)), Random::seeded(1));
        let mut play = || {
            let mut report = Report::default();
            while report.verdict(MARGIN_ELO).is_none() {
                let wins = [bias, -bias].into_iter().filter(|bias| random.chance(truth + bias));
                report.pairs[2 * wins.count()] += 1;
            }
            report
        };
        (0..MATCHES).map(|_| play()).collect()
    }

    #[test]
    fn a_wrong_verdict_comes_at_most_5_times_in_100() {
        use Verdict::*;
        for (elo, bias, truth) in [
            (0.0, 0.0, Close),
            (0.0, 0.35, Close),
            (MARGIN_ELO, 0.0, Stronger),
            (-MARGIN_ELO, 0.35, Weaker),
            (200.0, 0.0, Stronger),
        ] {
            let reports = simulate(elo, bias);
            let wrong = reports.iter().filter(|r| r.verdict(MARGIN_ELO) != Some(truth)).count();
            let pairs: u32 = reports.iter().flat_map(|report| report.pairs).sum();
            let games = 2 * pairs as usize / MATCHES;
            println!(
                "{elo} Elo, bias {bias}: {wrong} of {MATCHES} wrong, {games} games on average"
            );
            assert!(wrong <= MATCHES / 20, "{wrong} wrong at {elo} Elo");
        }
    }

    #[test]
    fn the_interval_covers_the_truth_though_the_match_stopped_on_a_good_run() {
        let covers = |report: &&Report| {
            let [low, high] = report.sequential_ci95().map(super::super::elo);
            (low..=high).contains(&100.0)
        };
        assert!(simulate(100.0, 0.0).iter().filter(covers).count() >= MATCHES * 95 / 100);
    }
}
