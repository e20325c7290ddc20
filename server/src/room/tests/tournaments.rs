use std::collections::BTreeSet;
use std::time::Duration;

use cupmachine_protocol::{
    Entrant, Event, HostAction, NewTournament, Request, SeatId, Tournament, TournamentGame, code,
    ending, no_lesson, tournament_state,
};

use super::harness::*;
use crate::common::{ConnectionId, VisitorId};
use crate::room::{Input, Query, TournamentOrder, standings};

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

impl TestRoom {
    fn with_tournament(wanted: NewTournament, visitors: &[u64]) -> TestRoom {
        let mut test = TestRoom::new("sticks:21");
        test.enter(HOST, &[]);
        test.organise(HOST, wanted).unwrap();
        visitors.iter().for_each(|visitor| test.join(*visitor));
        test
    }

    fn started(wanted: NewTournament, visitors: &[u64]) -> TestRoom {
        let mut test = TestRoom::with_tournament(wanted, visitors);
        test.start();
        test
    }

    fn organise(&mut self, connection: u64, wanted: NewTournament) -> Result<(), String> {
        let order = Box::new(TournamentOrder { wanted, pace_ms: 0, machines: Vec::new() });
        self.answer(connection, Query::CreateTournament(order)).map(drop)
    }

    fn join(&mut self, visitor: u64) {
        self.enter(visitor, &[]);
        self.ask(visitor, Request::JoinTournament { id: None }).unwrap();
    }

    fn start(&mut self) {
        self.ask(HOST, Request::StartTournament { id: 1, champion: None }).unwrap();
    }

    /// As they are on disk.
    fn standings(&self) -> Tournament {
        let sheet = self.store.tournament(self.id, Some(1)).unwrap().unwrap();
        standings::tournament(&sheet.row, &sheet.pairings)
    }

    fn entrant(&self, number: u32) -> Entrant {
        self.standings().entrants.into_iter().find(|entrant| entrant.number == number).unwrap()
    }

    fn games(&self) -> Vec<TournamentGame> {
        let rows = self.store.tournament_games((self.id, 1), None, 0, 1000).unwrap();
        rows.iter().map(|game| standings::game("game", game).unwrap()).collect()
    }

    fn seat(&self, visitor: u64) -> Option<SeatId> {
        let seats = self.room.tables.seats_of(ConnectionId(visitor), VisitorId(visitor), self.now);
        assert!(seats.len() <= 1, "a visitor has one game at a time");
        seats.first().map(|seated| seated.id())
    }

    /// Has each visitor whose turn it is take one stick.
    fn take_turns(&mut self, visitors: &[u64]) {
        for visitor in visitors {
            let Some(SeatId { table, seat }) = self.seat(*visitor) else { continue };
            if self.table(table).unwrap().turn.unwrap().seat == seat {
                self.play(*visitor, table, "1").unwrap();
            }
        }
    }

    fn play_out(&mut self, visitors: &[u64]) {
        (0..500).for_each(|_| self.take_turns(visitors));
        assert_eq!(self.standings().state, tournament_state::FINISHED);
    }
}

#[test]
fn every_pairing_is_played_exactly_its_games_from_both_seats_across_crashes() {
    let wanted = NewTournament { opening: Some(3), ..rules(&["random", "perfect"]) };
    let mut test = TestRoom::started(wanted, &[ANA, BO, CY]);
    for _ in 0..12 {
        (0..7).for_each(|_| test.take_turns(&[ANA, BO, CY]));
        test.crash_for_ms(60_000);
        test.wait_ms(WAIT_MS - 1);
        [ANA, BO, CY].into_iter().for_each(|visitor| test.join(visitor));
    }
    test.play_out(&[ANA, BO, CY]);

    let games = test.games();
    assert_eq!((games.len(), test.standings().games_finished), (40, 40));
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
    assert_eq!(test.standings().distinct_games as usize, distinct.len());
    assert_eq!(test.standings().entrants[0].name, "perfect");
    assert_eq!(test.machine().games, 0);
}

#[test]
fn a_gauntlet_sets_its_champion_against_each_of_the_others() {
    let wanted = NewTournament { format: Some("gauntlet".into()), ..rules(&["random", "greedy"]) };
    let mut test = TestRoom::with_tournament(wanted, &[ANA]);
    test.ask(HOST, Request::StartTournament { id: 1, champion: Some(2) }).unwrap();
    test.play_out(&[ANA]);
    let games = test.games();
    assert_eq!(games.len(), 8);
    assert!(games.iter().all(|game| game.record.visitors.contains(&Some(ANA))));
}

#[test]
fn the_first_move_has_longer_and_a_late_or_illegal_one_forfeits() {
    let mut test = TestRoom::started(rules(&[]), &[ANA, BO]);
    for visitor in [ANA, BO] {
        test.wait_ms(FIRST_MOVE_MS);
        test.play(visitor, 1, "1").unwrap();
    }
    test.wait_ms(MOVE_MS + 1);
    assert_eq!(test.play(ANA, 1, "1"), refused(code::GAME_OVER));
    assert_eq!(test.play(ANA, 2, "1"), refused(code::NOT_YOUR_TURN));
    assert_eq!(test.play(BO, 2, "7"), refused(code::ILLEGAL_MOVE));
    let results = [1, 2].map(|table| test.result(table));
    assert_eq!(results, [ended(ending::TIMEOUT, Some(1)), ended(ending::ILLEGAL, Some(1))]);
    assert_eq!([0, 1].map(|number| test.entrant(number).forfeits), [1, 1]);
}

#[test]
fn a_replaced_move_is_recorded_and_its_late_answer_is_not_played_at_a_later_turn() {
    let wanted = NewTournament { on_fault: Some("random".into()), ..rules(&[]) };
    let mut test = TestRoom::started(wanted, &[ANA, BO]);
    test.wait_ms(FIRST_MOVE_MS + LAG_MS);
    assert_eq!(test.play(BO, 1, "nonsense"), refused(code::ILLEGAL_MOVE));
    let before = test.table(1).unwrap();
    assert_eq!((before.moves.len(), before.left_ms[0]), (2, Some(MOVE_MS as u32)));
    for late in ["1", "2"] {
        let _ = test.ask(ANA, Request::Move { table: 1, version: 0, chosen: late.into() });
    }
    assert_eq!(test.table(1).unwrap(), before);
    let is_replacement = |event: &&Event| matches!(event, Event::MoveReplaced { .. });
    assert_eq!(test.events(ANA).iter().filter(is_replacement).count(), 2);

    test.crash_for_ms(1);
    [ANA, BO].into_iter().for_each(|visitor| test.join(visitor));
    test.play_out(&[ANA, BO]);
    let faults = test.games().remove(0).faults;
    let faults: Vec<_> = faults.iter().map(|fault| (fault.ply, fault.seat, &*fault.kind)).collect();
    assert_eq!(faults, [(0, 0, "late"), (1, 1, "illegal")]);
    assert_eq!((test.entrant(0).replaced_moves, test.entrant(0).forfeits), (1, 0));
}

#[test]
fn a_slow_disk_costs_a_player_none_of_its_time() {
    let mut test = TestRoom::with_tournament(rules(&[]), &[ANA, BO]);
    test.disk_time = Duration::from_millis(2 * FIRST_MOVE_MS);
    test.start();
    for (visitor, thought_ms) in [(ANA, FIRST_MOVE_MS), (BO, FIRST_MOVE_MS), (ANA, MOVE_MS)] {
        test.wait_ms(thought_ms);
        test.play(visitor, 1, "1").unwrap();
    }
    test.wait_ms(MOVE_MS + LAG_MS);
    assert_eq!(test.result(1), ended(ending::TIMEOUT, Some(0)));
}

#[test]
fn no_visitor_joins_under_the_name_of_another_entrant() {
    let mut test = TestRoom::with_tournament(rules(&["random"]), &[ANA]);
    test.enter(BO, &[]);
    // While both are there, the room itself tells their names apart.
    test.leave(ANA);
    let join = || Request::JoinTournament { id: None };
    for taken in ["Visitor 1", "random"] {
        test.handle(Input::Renamed { connection: ConnectionId(BO), name: taken.into() });
        assert_eq!(test.ask(BO, join()), refused(code::BAD_NAME));
    }
    test.enter(ANA, &[]);
    test.ask(ANA, join()).unwrap();
    assert_eq!(test.standings().entrants.len(), 2);
}

#[test]
fn a_busy_pool_delays_agents_and_times_nobody_out() {
    let mut test = TestRoom::with_tournament(rules(&["random"; 6]), &[ANA]);
    test.pool_is_busy = true;
    test.start();
    test.wait_ms(3_600_000);
    assert_eq!((test.room.tables.all().len(), test.games().len()), (8 + 1, 0));
    test.pool_is_busy = false;
    test.wait_ms(0);
    test.play_out(&[ANA]);
    assert!(test.standings().entrants.iter().all(|entrant| entrant.forfeits == 0));
}

#[test]
fn who_stays_away_loses_every_game_in_the_end_and_two_who_do_both_lose() {
    let mut test = TestRoom::with_tournament(rules(&["random"]), &[ANA, BO]);
    [ANA, BO].into_iter().for_each(|visitor| test.leave(visitor));
    test.start();
    test.wait_ms(4 * WAIT_MS - 1);
    assert!(test.games().is_empty() && !test.room.is_idle());
    test.wait_ms(1);
    assert_eq!(test.standings().state, tournament_state::FINISHED);
    let lines = [0, 1, 2].map(|number| test.entrant(number));
    assert_eq!(
        lines.map(|entrant| (entrant.rank, entrant.total, entrant.forfeits)),
        [(1, [8, 0, 0], 0), (2, [0, 0, 8], 8), (2, [0, 0, 8], 8)]
    );
}

#[test]
fn the_others_play_first_and_an_entrant_that_returns_has_lost_nothing() {
    let wanted =
        NewTournament { move_ms: Some(600_000), first_move_ms: None, ..rules(&["random"]) };
    let mut test = TestRoom::with_tournament(wanted, &[ANA, BO]);
    test.leave(BO);
    test.start();
    test.wait_ms(10 * WAIT_MS);
    (0..100).for_each(|_| test.take_turns(&[ANA]));
    test.wait_ms(4 * WAIT_MS - 1);
    assert_eq!(test.games().len(), 4);
    test.join(BO);
    test.play_out(&[ANA, BO]);
    assert_eq!(test.entrant(2).forfeits, 0);
}

#[test]
fn a_seed_gives_the_same_games_and_standings_in_any_order_of_entry() {
    let [one, other] = [([ANA, BO], ["random", "easy"]), ([BO, ANA], ["easy", "random"])].map(
        |(visitors, agents)| {
            let mut test =
                TestRoom::started(NewTournament { opening: Some(3), ..rules(&agents) }, &visitors);
            test.play_out(&visitors);
            let mut games: Vec<_> = test
                .games()
                .into_iter()
                .map(|game| (game.pair, game.record.moves, game.record.players))
                .collect();
            games.sort();
            let openings: BTreeSet<_> =
                games.iter().map(|(pair, moves, _)| (*pair, moves[..3].to_vec())).collect();
            assert_eq!(openings.len(), 2);
            let between = test.store.tournament_games((test.id, 1), Some([3, 1]), 0, 99).unwrap();
            assert_eq!(between.len(), 4);
            (
                games,
                Vec::from_iter(
                    test.standings()
                        .entrants
                        .into_iter()
                        .map(|one| (one.rank, one.name, one.against)),
                ),
            )
        },
    );
    assert_eq!(one, other);
}

#[test]
fn entrants_keep_the_names_they_gave_where_others_have_nicknames() {
    let mut test = TestRoom::with_tournament(rules(&[]), &[]);
    test.configure("nicknames", "generated");
    test.join(ANA);
    assert_eq!(test.entrant(0).name, "visitor 1");
}

#[test]
fn a_paused_room_starts_no_game_and_forfeits_nobody() {
    let mut test = TestRoom::started(rules(&["random"]), &[ANA, BO]);
    test.configure("pace", "paused");
    test.leave(BO);
    test.wait_ms(3_600_000);
    test.configure("pace", "free");
    test.wait_ms(MOVE_MS);
    test.join(BO);
    test.play_out(&[ANA, BO]);
    assert!(test.games().iter().all(|game| game.record.ending == ending::PLAYED));
}

#[test]
fn the_removed_and_the_forgotten_lose_at_once_and_the_forgotten_lose_their_name() {
    let mut test = TestRoom::with_tournament(rules(&["random"]), &[ANA, BO, CY]);
    test.ask(HOST, Request::Host(HostAction::RemoveVisitor { visitor: CY })).unwrap();
    assert_eq!(test.standings().entrants.len(), 3);
    test.start();
    test.ask(HOST, Request::Host(HostAction::RemoveVisitor { visitor: BO })).unwrap();
    test.handle(Input::Forget(VisitorId(ANA)));
    assert_eq!(test.standings().state, tournament_state::FINISHED);
    assert_eq!((test.entrant(0).total, &*test.entrant(1).name), ([8, 0, 0], "anonymous"));

    for id in [ANA, BO] {
        test.store.commit(&[&test.store.writes_to_forget(VisitorId(id)).unwrap()]).unwrap();
    }
    assert!(!format!("{:?}{:?}", test.standings(), test.games()).contains("visitor "));
}

#[test]
fn a_cancelled_tournament_stops_its_games_and_makes_way_for_the_next() {
    let mut test = TestRoom::started(rules(&[]), &[ANA, BO]);
    let next = NewTournament { key: "next".into(), ..rules(&[]) };
    assert_eq!(test.organise(HOST, rules(&[])), Ok(()));
    assert_eq!(test.organise(HOST, next.clone()), Err(code::NOT_ALLOWED.into()));
    assert_eq!(test.offer(ANA, "draw"), refused(code::NOT_ALLOWED));
    test.enter(CY, &[]);
    assert_eq!(test.ask(CY, Request::JoinTournament { id: None }), refused(code::NOT_ALLOWED));
    assert_eq!(test.ask(ANA, Request::CancelTournament { id: 1 }), refused(code::NOT_HOST));
    test.ask(HOST, Request::CancelTournament { id: 1 }).unwrap();
    assert_eq!((test.result(1), test.games().len()), (ended(ending::STOPPED, None), 0));
    assert!(matches!(test.events(BO).last(), Some(Event::Tournament(news)) if news.is_over()));
    assert_eq!(test.organise(HOST, next), Ok(()));
}

#[test]
fn bad_rules_and_too_many_entrants_or_games_are_refused() {
    let mut test = TestRoom::new("sticks");
    test.enter(HOST, &[]);
    for (wanted, refusal) in [
        (NewTournament { games_each: Some(3), ..rules(&[]) }, code::BAD_VALUE),
        (NewTournament { move_ms: Some(u32::MAX), ..rules(&[]) }, code::BAD_VALUE),
        (NewTournament { first_move_ms: Some(100), ..rules(&[]) }, code::BAD_VALUE),
        (NewTournament { format: Some("swiss".into()), ..rules(&[]) }, code::BAD_VALUE),
        (NewTournament { games_each: Some(10_000), ..rules(&["random"; 6]) }, code::LIMIT_REACHED),
        (rules(&["random"; 65]), code::LIMIT_REACHED),
        (rules(&["exec:true"]), code::BAD_SPEC),
    ] {
        assert_eq!(test.organise(HOST, wanted), Err(refusal.into()));
    }
    test.organise(HOST, rules(&["random"; 64])).unwrap();
    test.enter(ANA, &[]);
    assert_eq!(test.ask(ANA, Request::JoinTournament { id: None }), refused(code::LIMIT_REACHED));
}
