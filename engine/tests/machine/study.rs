use cupmachine_engine::Seat;
use cupmachine_engine::study::{Findings, Never, Study};

use crate::on_threads;

fn study(game: &str, opponent: &str, runs: u64) -> Study {
    Study { opponent: opponent.parse().unwrap(), runs, ..Study::of(game.parse().unwrap()) }
}

fn run(study: &Study) -> Findings {
    study.run(|_| {}).unwrap()
}

#[track_caller]
fn assert_near(found: f64, wanted: f64, within: f64) {
    assert!((found - wanted).abs() <= within, "{found} is not within {within} of {wanted}");
}

#[test]
fn the_known_table_is_reproduced_within_sampling_error() {
    for (game, opponent, mean, median, p90) in [
        ("sticks:2", "perfect", 33.15, 6.0, 38.0),
        ("sticks:4", "perfect", 75.0, 17.0, 98.0),
        ("sticks:8", "perfect", 135.0, 34.0, 189.0),
        ("sticks:7", "paper", 107.0, 28.0, 143.0),
        ("sticks:11", "perfect", 178.0, 52.0, 252.0),
        ("sticks:13", "perfect", 219.0, 77.0, 315.0),
        ("sticks:17", "perfect", 276.0, 119.0, 390.0),
    ] {
        let found = run(&study(game, opponent, 20_000));
        assert_near(found.capped_mean(), mean, 3.5 * found.standard_error().unwrap());
        assert_near(found.quantile(0.5).unwrap() as f64, median, 1.0 + median * 0.01);
        assert_near(found.quantile(0.9).unwrap() as f64, p90, p90 * 0.07);
    }
}

#[test]
fn the_win_rate_and_the_bad_balls_by_game() {
    let rows = run(&Study { cap: 50, ..study("sticks", "perfect", 50_000) }).by_game();
    for (game, rate) in [(1, 3.0 / 16.0), (10, 0.594), (20, 0.911), (50, 0.990)] {
        assert_near(rows[game].win_rate.unwrap(), rate, 0.008);
    }
    assert_eq!((rows.len(), rows[0].bad_balls), (51, 8.0));
    // Each of the first game's losses costs one bad ball.
    assert_near(rows[1].bad_balls, 8.0 - 13.0 / 16.0, 0.008);
    assert_near(rows[50].poisson_none, rows[50].observed_none, 0.01);
}

#[test]
fn the_two_stick_recurrence_to_four_digits() {
    for (cap, mean) in [(100, 14.81), (10_000, 33.15), (100_000, 42.36)] {
        let exact = Study { cap, ..study("sticks:2", "perfect", 1) }.exact_capped_mean();
        assert_near(exact.unwrap(), mean, 0.005);
    }
    let far_out = study("sticks:2", "perfect", 1).exact_tail().unwrap().nth(100_000).unwrap();
    assert_near(far_out * 100_000.0, 4.0, 0.001);
    assert!(study("sticks:4", "perfect", 1).exact_capped_mean().is_none());
}

#[test]
fn the_recurrence_agrees_with_simulation_under_other_rules() {
    for rule in ["menace", "gardner", "classic:balls=5,win=2,loss=-2"] {
        let study =
            Study { rule: rule.parse().unwrap(), cap: 100, ..study("sticks:2", "perfect", 20_000) };
        let found = run(&study);
        let error = found.standard_error().unwrap();
        assert_near(found.capped_mean(), study.exact_capped_mean().unwrap(), 4.0 * error);
    }
}

#[test]
fn it_says_when_the_machine_can_never_be_perfect() {
    let never = |study: Study| run(&study).never();
    assert_eq!(never(study("sticks:9", "random", 10)), Some(Never::LostStart));
    assert_eq!(never(study("inverted", "perfect", 10)), Some(Never::LostStart));
    assert_eq!(never(Study { seat: Seat::Second, ..study("sticks:9", "perfect", 10) }), None);
    let gentle =
        Study { rule: "classic:loss=0".parse().unwrap(), ..study("sticks", "perfect", 10) };
    assert_eq!(never(gentle), Some(Never::NoPunishment));
    // The paper's opponent leaves 2 from 3. Only another would leave 1, where nothing can go wrong.
    assert_eq!(never(study("sticks:4", "paper", 10)), None);

    let hopeless = run(&study("sticks:9", "perfect", 10));
    assert_eq!(
        (hopeless.unfinished(), hopeless.capped_mean(), hopeless.quantile(0.5)),
        (10, 10_000.0, None)
    );
}

#[test]
fn one_stick_needs_no_games() {
    assert_eq!(run(&study("sticks:1", "perfect", 10)).quantile(1.0), Some(0));
}

#[test]
fn an_agent_that_is_asked_teaches_like_one_that_is_listed() {
    let mean = |opponent| {
        let found = run(&Study { cap: 100, ..study("sticks:5", opponent, 3000) });
        (found.capped_mean(), found.standard_error().unwrap())
    };
    // Of moves that lose alike, minimax takes the first, as the paper's opponent does.
    let ((asked, error), (listed, _)) = (mean("minimax"), mean("paper"));
    assert_near(asked, listed, 5.0 * error);
}

#[test]
fn a_seed_gives_the_same_findings_on_any_number_of_threads() {
    let study = Study { seed: 7, ..study("sticks:13,take=1/2/3", "cautious", 600) };
    let study = Study { cap: 200, ..study };
    assert_eq!(on_threads(1, || run(&study)), on_threads(3, || run(&study)));
}

#[test]
fn a_sweep_fits_each_class_that_can_be_won() {
    let sweep =
        Study { cap: 500, ..study("sticks", "perfect", 300) }.sweep(1..=20, |_| {}).unwrap();
    let fits = sweep.fits(4);
    assert_eq!(
        fits.iter().map(|fit| (fit.class, fit.coefficients.len())).collect::<Vec<_>>(),
        [(1, 5), (2, 5)]
    );
    for fit in fits {
        assert_near(fit.residuals.iter().map(|(_, residual)| residual).sum(), 0.0, 1e-6);
        let (sticks, residual) = fit.residuals[3];
        let mean = sweep.rows[usize::from(sticks) - 1].findings.capped_mean();
        assert_near(fit.at(sticks.into()) + residual, mean, 1e-9);
    }
}

#[test]
fn other_games_and_pattern_cups_are_refused() {
    let error = study("kalah:2x2", "random", 1).run(|_| {}).unwrap_err().to_string();
    assert!(error.contains("cupmachine train"), "{error}");
    assert!(
        Study { rule: "patterns".parse().unwrap(), ..study("sticks", "perfect", 1) }
            .run(|_| {})
            .is_err()
    );
}
