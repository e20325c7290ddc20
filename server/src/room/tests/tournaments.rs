use std::time::Duration;

use cupmachine_protocol::{
    Entrant, Event, HostAction, NewTournament, Request, SeatId, Tournament, TournamentGame, code,
    ending, no_lesson, tournament_state,
};

use super::stage::*;
use crate::common::ConnectionId;
use crate::room::{Input, Organised, standings};
use crate::store::Write;

const MOVE_MS: u64 = 700;
const FIRST_MOVE_MS: u64 = 3000;
const WAIT_MS: u64 = 10_000;
/// What a slow connection may be forgiven, after which even a silent visitor is late.
const LAG_MS: u64 = 500;

fn rules(players: &[&str]) -> NewTournament {
    NewTournament {
        key: "key".into(),
        players: players.iter().map(ToString::to_string).collect(),
        games_each: Some(4),
        move_ms: Some(MOVE_MS as u32),
        first_move_ms: Some(FIRST_MOVE_MS as u32),
        wait_ms: Some(WAIT_MS as u32),
        opening: Some(0),
        seed: Some(1),
        ..NewTournament::default()
    }
}

impl Stage {
    fn with_tournament(wanted: NewTournament, visitors: &[ConnectionId]) -> Stage {
        let mut stage = Stage::new("sticks:21");
        stage.enter(HOST, &[]);
        stage.organise(HOST, wanted).unwrap();
        visitors.iter().for_each(|visitor| stage.join(*visitor));
        stage
    }

    fn started(wanted: NewTournament, visitors: &[ConnectionId]) -> Stage {
        let mut stage = Stage::with_tournament(wanted, visitors);
        stage.start();
        stage
    }

    fn organise(&mut self, connection: ConnectionId, wanted: NewTournament) -> Result<(), String> {
        let organised = Box::new(Organised { wanted, machines: Vec::new() });
        self.answer(connection, |id| Input::Organise { connection, id, organised }).map(drop)
    }

    fn join(&mut self, visitor: ConnectionId) {
        self.enter(visitor, &[]);
        self.ask(visitor, Request::JoinTournament { id: None }).unwrap();
    }

    fn start(&mut self) {
        self.ask(HOST, Request::StartTournament { id: 1, champion: None }).unwrap();
    }

    /// As they are on disk.
    fn standings(&self) -> Tournament {
        let sheet = self.store.tournament(self.room.row.id, Some(1)).unwrap().unwrap();
        standings::tournament(&sheet.row, &sheet.pairings)
    }

    fn entrant(&self, number: u32) -> Entrant {
        self.standings().entrants.into_iter().find(|entrant| entrant.number == number).unwrap()
    }

    fn games(&self) -> Vec<TournamentGame> {
        let rows = self.store.tournament_games(self.room.row.id, 1, 0, 1000).unwrap();
        rows.iter().map(|game| standings::game("game", game).unwrap()).collect()
    }

    fn seat(&self, visitor: ConnectionId) -> Option<SeatId> {
        let seats = self.room.seats_of(visitor, visitor);
        assert!(seats.len() <= 1, "a visitor has one game at a time");
        seats.first().map(|seated| seated.id())
    }

    /// Has each visitor whose turn it is take one stick.
    fn take_turns(&mut self, visitors: &[ConnectionId]) {
        for visitor in visitors {
            let Some(SeatId { table, seat }) = self.seat(*visitor) else { continue };
            if self.table(table).unwrap().turn.unwrap().seat == seat {
                self.play(*visitor, table, "1").unwrap();
            }
        }
    }

    fn play_out(&mut self, visitors: &[ConnectionId]) {
        (0..500).for_each(|_| self.take_turns(visitors));
        assert_eq!(self.standings().state, tournament_state::FINISHED);
    }
}

#[test]
fn every_pairing_is_played_exactly_its_games_from_both_seats_across_crashes() {
    let wanted = NewTournament { opening: Some(3), ..rules(&["random", "perfect"]) };
    let mut stage = Stage::started(wanted, &[ANA, BO, CY]);
    for _ in 0..12 {
        (0..7).for_each(|_| stage.take_turns(&[ANA, BO, CY]));
        stage.crash_for_ms(60_000);
        stage.wait_ms(WAIT_MS - 1);
        [ANA, BO, CY].into_iter().for_each(|visitor| stage.join(visitor));
    }
    stage.play_out(&[ANA, BO, CY]);

    let games = stage.games();
    assert_eq!((games.len(), stage.standings().games_finished), (40, 40));
    for game in &games {
        let [a, b] = game.entrants;
        let mut twins =
            games.iter().filter(|twin| (twin.entrants, twin.pair) == ([b, a], game.pair));
        assert_eq!(twins.next().unwrap().record.moves[..3], game.record.moves[..3]);
        assert!(twins.next().is_none() && game.pair < 2);
        assert_eq!(game.record.ending, ending::PLAYED);
        assert_eq!(game.record.no_lesson.as_deref(), Some(no_lesson::TOURNAMENT));
    }
    let distinct: std::collections::HashSet<_> =
        games.iter().map(|game| &game.record.moves).collect();
    assert_eq!(stage.standings().distinct_games as usize, distinct.len());
    assert_eq!(stage.standings().entrants[0].name, "perfect");
    assert_eq!(stage.room.learner.tally().games(), 0);
}

#[test]
fn a_gauntlet_sets_its_champion_against_each_of_the_others() {
    let wanted = NewTournament { format: Some("gauntlet".into()), ..rules(&["random", "greedy"]) };
    let mut stage = Stage::with_tournament(wanted, &[ANA]);
    stage.ask(HOST, Request::StartTournament { id: 1, champion: Some(2) }).unwrap();
    stage.play_out(&[ANA]);
    let games = stage.games();
    assert_eq!(games.len(), 8);
    assert!(games.iter().all(|game| game.record.visitors.contains(&Some(ANA))));
}

#[test]
fn the_first_move_has_longer_and_a_late_or_illegal_one_forfeits() {
    let mut stage = Stage::started(rules(&[]), &[ANA, BO]);
    for visitor in [ANA, BO] {
        stage.wait_ms(FIRST_MOVE_MS);
        stage.play(visitor, 1, "1").unwrap();
    }
    stage.wait_ms(MOVE_MS + 1);
    assert_eq!(stage.play(ANA, 1, "1"), refused(code::GAME_OVER));
    assert_eq!(stage.play(ANA, 2, "1"), refused(code::NOT_YOUR_TURN));
    assert_eq!(stage.play(BO, 2, "7"), refused(code::ILLEGAL_MOVE));
    let results = [1, 2].map(|table| stage.result(table));
    assert_eq!(results, [ended(ending::TIMEOUT, Some(1)), ended(ending::ILLEGAL, Some(1))]);
    assert_eq!([0, 1].map(|number| stage.entrant(number).forfeits), [1, 1]);
}

#[test]
fn a_replaced_move_is_recorded_and_its_late_answer_is_not_played_at_a_later_turn() {
    let wanted = NewTournament { on_fault: Some("random".into()), ..rules(&[]) };
    let mut stage = Stage::started(wanted, &[ANA, BO]);
    stage.wait_ms(FIRST_MOVE_MS + LAG_MS);
    assert_eq!(stage.play(BO, 1, "nonsense"), refused(code::ILLEGAL_MOVE));
    let before = stage.table(1).unwrap();
    assert_eq!((before.moves.len(), before.left_ms[0]), (2, Some(MOVE_MS as u32)));
    for late in ["1", "2"] {
        let _ = stage.ask(ANA, Request::Move { table: 1, version: 0, chosen: late.into() });
    }
    assert_eq!(stage.table(1).unwrap(), before);
    let is_replacement = |event: &&Event| matches!(event, Event::MoveReplaced { .. });
    assert_eq!(stage.events(ANA).iter().filter(is_replacement).count(), 2);

    stage.crash_for_ms(1);
    [ANA, BO].into_iter().for_each(|visitor| stage.join(visitor));
    stage.play_out(&[ANA, BO]);
    let faults = stage.games().remove(0).faults;
    let faults: Vec<_> = faults.iter().map(|fault| (fault.ply, fault.seat, &*fault.kind)).collect();
    assert_eq!(faults, [(0, 0, "late"), (1, 1, "illegal")]);
    assert_eq!((stage.entrant(0).replaced_moves, stage.entrant(0).forfeits), (1, 0));
}

#[test]
fn a_slow_disk_costs_a_player_none_of_its_time() {
    let mut stage = Stage::with_tournament(rules(&[]), &[ANA, BO]);
    stage.disk_time = Duration::from_millis(2 * FIRST_MOVE_MS);
    stage.start();
    for (visitor, thought_ms) in [(ANA, FIRST_MOVE_MS), (BO, FIRST_MOVE_MS), (ANA, MOVE_MS)] {
        stage.wait_ms(thought_ms);
        stage.play(visitor, 1, "1").unwrap();
    }
    stage.wait_ms(MOVE_MS + LAG_MS);
    assert_eq!(stage.result(1), ended(ending::TIMEOUT, Some(0)));
}

#[test]
fn no_visitor_joins_under_the_name_of_another_entrant() {
    let mut stage = Stage::with_tournament(rules(&["random"]), &[ANA]);
    stage.enter(BO, &[]);
    let join = || Request::JoinTournament { id: None };
    for taken in ["Visitor 1", "random"] {
        stage.handle(Input::Renamed { connection: BO, name: taken.into() });
        assert_eq!(stage.ask(BO, join()), refused(code::BAD_NAME));
    }
    stage.ask(ANA, join()).unwrap();
    assert_eq!(stage.standings().entrants.len(), 2);
}

#[test]
fn a_busy_pool_delays_agents_and_times_nobody_out() {
    let mut stage = Stage::with_tournament(rules(&["random"; 6]), &[ANA]);
    stage.pool_is_busy = true;
    stage.start();
    stage.wait_ms(3_600_000);
    assert_eq!((stage.room.tables.len(), stage.games().len()), (8 + 1, 0));
    stage.pool_is_busy = false;
    stage.wait_ms(0);
    stage.play_out(&[ANA]);
    assert!(stage.standings().entrants.iter().all(|entrant| entrant.forfeits == 0));
}

#[test]
fn who_stays_away_loses_every_game_after_one_wait_and_two_who_do_both_lose() {
    let mut stage = Stage::with_tournament(rules(&["random"]), &[ANA, BO]);
    [ANA, BO].into_iter().for_each(|visitor| stage.leave(visitor));
    stage.start();
    stage.wait_ms(WAIT_MS - 1);
    assert!(stage.games().is_empty() && !stage.room.is_idle());
    stage.wait_ms(1);
    assert_eq!(stage.standings().state, tournament_state::FINISHED);
    let lines = [0, 1, 2].map(|number| stage.entrant(number));
    assert_eq!(
        lines.map(|entrant| (entrant.rank, entrant.total, entrant.forfeits)),
        [(1, [8, 0, 0], 0), (2, [0, 0, 8], 8), (2, [0, 0, 8], 8)]
    );
}

#[test]
fn a_paused_room_starts_no_game_and_forfeits_nobody() {
    let mut stage = Stage::started(rules(&["random"]), &[ANA, BO]);
    stage.configure("pace", "paused");
    stage.leave(BO);
    stage.wait_ms(3_600_000);
    stage.configure("pace", "free");
    stage.wait_ms(MOVE_MS);
    stage.join(BO);
    stage.play_out(&[ANA, BO]);
    assert!(stage.games().iter().all(|game| game.record.ending == ending::PLAYED));
}

#[test]
fn the_removed_and_the_forgotten_lose_at_once_and_the_forgotten_lose_their_name() {
    let mut stage = Stage::with_tournament(rules(&["random"]), &[ANA, BO, CY]);
    stage.ask(HOST, Request::Host(HostAction::RemoveVisitor { visitor: CY })).unwrap();
    assert_eq!(stage.standings().entrants.len(), 3);
    stage.start();
    stage.ask(HOST, Request::Host(HostAction::RemoveVisitor { visitor: BO })).unwrap();
    stage.handle(Input::Forget(ANA));
    assert_eq!(stage.standings().state, tournament_state::FINISHED);
    assert_eq!((stage.entrant(0).total, &*stage.entrant(1).name), ([8, 0, 0], "anonymous"));

    stage.store.commit(&[&[Write::ForgetVisitor(ANA), Write::ForgetVisitor(BO)]]).unwrap();
    assert!(!format!("{:?}{:?}", stage.standings(), stage.games()).contains("visitor "));
}

#[test]
fn a_cancelled_tournament_stops_its_games_and_makes_way_for_the_next() {
    let mut stage = Stage::started(rules(&[]), &[ANA, BO]);
    let next = NewTournament { key: "next".into(), ..rules(&[]) };
    assert_eq!(stage.organise(HOST, rules(&[])), Ok(()));
    assert_eq!(stage.organise(HOST, next.clone()), Err(code::NOT_ALLOWED.into()));
    assert_eq!(stage.offer(ANA, "draw"), refused(code::NOT_ALLOWED));
    stage.enter(CY, &[]);
    assert_eq!(stage.ask(CY, Request::JoinTournament { id: None }), refused(code::NOT_ALLOWED));
    assert_eq!(stage.ask(ANA, Request::CancelTournament { id: 1 }), refused(code::NOT_HOST));
    stage.ask(HOST, Request::CancelTournament { id: 1 }).unwrap();
    assert_eq!((stage.result(1), stage.games().len()), (ended(ending::STOPPED, None), 0));
    assert!(matches!(stage.events(BO).last(), Some(Event::Tournament(news)) if news.is_over()));
    assert_eq!(stage.organise(HOST, next), Ok(()));
}

#[test]
fn bad_rules_and_too_many_entrants_or_games_are_refused() {
    let mut stage = Stage::new("sticks");
    stage.enter(HOST, &[]);
    for (wanted, refusal) in [
        (NewTournament { games_each: Some(3), ..rules(&[]) }, code::BAD_VALUE),
        (NewTournament { move_ms: Some(u32::MAX), ..rules(&[]) }, code::BAD_VALUE),
        (NewTournament { first_move_ms: Some(100), ..rules(&[]) }, code::BAD_VALUE),
        (NewTournament { format: Some("swiss".into()), ..rules(&[]) }, code::BAD_VALUE),
        (NewTournament { games_each: Some(10_000), ..rules(&["random"; 6]) }, code::LIMIT_REACHED),
        (rules(&["random"; 65]), code::LIMIT_REACHED),
        (rules(&["exec:true"]), code::BAD_SPEC),
    ] {
        assert_eq!(stage.organise(HOST, wanted), Err(refusal.into()));
    }
    stage.organise(HOST, rules(&["random"; 64])).unwrap();
    stage.enter(ANA, &[]);
    assert_eq!(stage.ask(ANA, Request::JoinTournament { id: None }), refused(code::LIMIT_REACHED));
}
