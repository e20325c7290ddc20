use cupmachine_protocol::{HostAction, Request, Terms, TimeControl};

use super::stage::*;

fn class(game: &str) -> Stage {
    let mut stage = Stage::new(game);
    for visitor in [HOST, ANA, BO] {
        stage.enter(visitor, &[]);
    }
    stage
}

fn moves(stage: &Stage, table: u64) -> usize {
    stage.table(table).unwrap().moves.len()
}

#[test]
fn a_pause_stops_moves_clocks_and_grace_periods_even_across_a_crash() {
    let clock = Some(TimeControl::Total { start_ms: 10_000, increment_ms: 0 });
    let mut stage = Stage::with_two_visitors("sticks", Terms { clock, ..Terms::default() });
    stage.enter(HOST, &[]);
    stage.wait_ms(4_000);
    stage.configure("pace", "paused");
    assert_eq!(stage.play(ANA, 1, "1"), refused("paused"));
    assert_eq!(stage.try_to_sit(ANA, "machine", Terms::default()), refused("paused"));

    stage.crash_for_ms(0);
    stage.return_to(ANA, 1, 0);
    stage.wait_ms(10 * GRACE_MS);
    stage.enter(HOST, &[]);
    stage.configure("pace", "free");
    stage.wait_ms(1_000);
    let table = stage.table(1).unwrap();
    assert_eq!(
        (table.left_ms[0], table.players[1].away_ms),
        (Some(5_000), Some(GRACE_MS as u32 - 1_000))
    );
}

#[test]
fn a_round_is_one_game_each() {
    let mut stage = class("sticks:1");
    stage.sit(ANA, "machine", Terms::default());
    stage.configure("pace", "rounds");
    for round in 1..=2 {
        assert_eq!(stage.room.info().round, round);
        for visitor in [ANA, BO] {
            stage.sit(visitor, "machine", Terms::default());
            assert_eq!(stage.try_to_sit(visitor, "machine", Terms::default()), refused("paused"));
        }
        stage.ask(HOST, Request::Host(HostAction::NextRound {})).unwrap();
    }
}

#[test]
fn in_steps_the_machine_draws_one_ball_when_the_host_says() {
    let mut stage = class("sticks");
    stage.configure("pace", "steps");
    let step = || Request::Host(HostAction::Step {});
    assert_eq!(stage.ask(HOST, step()), refused("not_allowed"));
    for visitor in [ANA, BO] {
        stage.sit(visitor, "machine", Terms::default());
    }
    stage.ask(HOST, step()).unwrap();
    stage.play(ANA, 1, "1").unwrap();
    assert_eq!([moves(&stage, 1), moves(&stage, 2)], [2, 0]);
    stage.configure("pace", "free");
    assert_eq!([moves(&stage, 1), moves(&stage, 2)], [3, 1]);
}

#[test]
fn a_frozen_machine_learns_nothing_even_from_a_game_under_way() {
    let mut stage = class("sticks:2,take=1");
    stage.sit(ANA, "machine", Terms::default());
    stage.configure("learning", "off");
    stage.play(ANA, 1, "1").unwrap();
    stage.configure("learning", "on");
    stage.sit(ANA, "machine", Terms::default());
    stage.play(ANA, 2, "1").unwrap();
    assert_eq!(stage.record(1).unwrap().no_lesson.as_deref(), Some("frozen"));
    assert_eq!(stage.record(2).unwrap().lesson, Some(1));
}
