//! The part of the contract that a host's room calls on, from its making to its deletion.

use super::*;

const BO: VisitorId = VisitorId(8);

fn bo(name: &str) -> VisitorRow {
    VisitorRow { id: BO, name: name.into() }
}

fn after(wins: u64) -> Tally {
    Tally { wins, ..Tally::default() }
}

fn a_room_keeps_its_seed_settings_and_counts(store: &Store) -> RoomId {
    commit(
        store,
        &[
            Write::AddVisitor { visitor: bo("bo"), token_hash: [4; 32] },
            Write::AddRoom(RoomDefinition { host_hash: None, ..room("class", false) }),
            Write::SeedMachine { room_name: "class".into(), bytes: vec![9] },
            Write::Probe,
        ],
    );
    let room = store.room("class").unwrap().unwrap().id;
    let state = RoomState { round: 2, ..RoomState::default() };
    commit(
        store,
        &[
            Write::SaveSettings { room, settings: SettingsRow::new() },
            Write::SaveRoomState { room, state: Box::new(state.clone()) },
            Write::SetHostKey { room, hash: [5; 32] },
            Write::SetStoredBytes { room, bytes: 70 },
            Write::RenameVisitor(bo("Bø")),
            Write::ChargeVisitor { visitor: BO, bytes: 3 },
            Write::ChargeVisitor { visitor: ANA, bytes: 1 },
            Write::ChargeVisitor { visitor: BO, bytes: 4 },
        ],
    );
    let row = store.room("class").unwrap().unwrap();
    assert_eq!((row.definition.settings.len(), row.definition.host_hash), (0, Some([5; 32])));
    assert_eq!((row.state, row.stored_bytes), (state, 70));
    assert_eq!([BO, ANA].map(|visitor| store.stored_bytes(visitor).unwrap()), [7, 1]);
    assert_eq!(store.load_room(room, 0).unwrap().machine.unwrap().bytes, [9]);
    room
}

fn a_match_and_a_changed_table_are_saved_over(store: &Store, room: RoomId) {
    let series = |finished| MatchRow {
        order: Order { id: MatchId(9), visitor: Some(BO), key: "m".into() },
        players: vec![Player::Machine; 2],
        games: 5,
        finished,
        pace_ms: 0,
        swap: false,
        rated: false,
        by_host: true,
        is_for_show: false,
        score: ScoreRow::default(),
    };
    let changed = TableRow { setup: Arc::default(), ..table(4, "1") };
    commit(store, &[0, 1].map(|finished| Write::SaveMatch { room, series: series(finished) }));
    commit(store, &[Write::SaveTable { room, table: table(4, "") }]);
    commit(store, &[Write::SaveSetup { room, table: changed.clone() }]);
    let stored = store.load_room(room, 0).unwrap();
    assert_eq!(
        (stored.matches, stored.tables, stored.last_id),
        (vec![series(1)], vec![changed], 9)
    );
    commit(store, &[Write::FinishMatch { room, series: series(2) }]);
    assert_eq!(store.load_room(room, 0).unwrap().matches, []);
    let kept = store.finished_match(room, MatchId(9)).unwrap().unwrap();
    assert_eq!((kept.finished, kept.order.visitor), (2, None));
    let discard = Write::DiscardTable { room, id: TableId(40) };
    commit(store, &[Write::SaveTable { room, table: table(40, "") }, discard]);
    assert_eq!(store.load_room(room, 0).unwrap().tables.len(), 1);
}

fn a_machines_life_is_read_back(store: &Store, room: RoomId) {
    for number in 1..=3 {
        let lesson = LessonRow { visitor: Some(BO), ..lesson(number, number) };
        let machine = MachineRow { tally: after(number), bytes: vec![number as u8] };
        commit(
            store,
            &[
                Write::SaveTable { room, table: table(number, "") },
                Write::Finish { room, game: game(number, number), unseen_by: vec![] },
                Write::AddLesson { room, lesson },
                Write::SaveMachine { room, machine },
            ],
        );
    }
    let strength = Some(StrengthRow { value: 0.5, exact: true, scores: vec![] });
    let milestones = [(2, None), (2, strength), (3, None)]
        .map(|(wins, strength)| MilestoneRow { tally: after(wins), strength });
    commit(store, &milestones.clone().map(|milestone| Write::SaveMilestone { room, milestone }));
    assert_eq!(store.milestones(room).unwrap(), milestones[1..]);
    assert_eq!(store.load_room(room, 0).unwrap().tables.len(), 1);
    assert_eq!(store.machine_after(room, u64::MAX).unwrap(), Err(3));
    let past = store.machine_after(room, 2).unwrap().unwrap();
    assert_eq!(
        (past.snapshot.unwrap().bytes, past.measured),
        (vec![2], Some(milestones[1].clone()))
    );
    assert_eq!(store.lessons(room, 2, 9).unwrap()[0].1.as_deref(), Some("Bø"));
    assert_eq!([BO, ANA].map(|giver| store.first_lesson_by(room, giver).unwrap()), [Some(1), None]);
    assert_eq!(store.game_without_its_lesson(room).unwrap(), None);
}

fn only_a_better_result_replaces_the_best(store: &Store, room: RoomId) {
    let attempts = [(Some(BO), 1, 4), (Some(BO), 2, 2), (Some(BO), 3, 2), (None, 3, 1)];
    let keep = |(visitor, number, pegs)| Write::KeepBest {
        room,
        visitor,
        number,
        best: BestRow { pegs, missed: false, helped: false, moves: 18 },
    };
    commit(store, &attempts.map(keep));
    let best = store.best_results(room, 9).unwrap();
    assert_eq!(
        Vec::from_iter(best.iter().map(|(best, game)| (best.pegs, game.number))),
        [(1, 3), (2, 2)]
    );
    // Reaching the goal counts for more than doing without help, and both for more than the moves.
    for (missed, helped, moves, is_kept) in [
        (true, false, 26, true),
        (false, true, 30, true),
        (true, false, 9, false),
        (false, false, 31, true),
    ] {
        let best = BestRow { pegs: 1, missed, helped, moves };
        commit(store, &[Write::KeepBest { room, visitor: Some(BO), number: 1, best }]);
        assert_eq!(store.best_results(room, 9).unwrap()[1].0 == best, is_kept);
    }
}

fn a_tournament_is_scored_and_loses_a_forgotten_name(store: &Store, room: RoomId) {
    let entrant = |player| EntrantRow { player, machine: None };
    let mut row = TournamentRow {
        id: 1,
        key: "t".into(),
        phase: Phase::Running,
        rules: RulesRow {
            gauntlet: false,
            games_each: 2,
            move_ms: 1,
            first_move_ms: 1,
            wait_ms: 1,
            replaces: false,
            opening: 0,
            seed: u64::MAX,
            pace_ms: 0,
        },
        entrants: [Player::Visitor { id: BO, name: "bo".into(), key: "k".into() }, Player::Machine]
            .map(entrant)
            .into(),
    };
    let pairing = |games| PairingRow { entrants: [0, 1], games, ..PairingRow::default() };
    let score = |number, fingerprint| {
        let pairing = pairing(number as u32);
        Write::ScoreTournamentGame { room, tournament: 1, pairing, number, fingerprint }
    };
    let open = TournamentRow { phase: Phase::Open, ..row.clone() };
    commit(
        store,
        &[open, row.clone()].map(|tournament| Write::SaveTournament { room, tournament }),
    );
    let files = vec![vec![1], vec![2]];
    let freeze = Write::SetTournamentMachines { room, files: files.clone() };
    commit(store, &[freeze.clone(), freeze, score(1, i64::MIN), score(2, 6)]);
    let sheet = Scoresheet { row: row.clone(), pairings: vec![pairing(2)] };
    assert_eq!(
        [1, 2].map(|id| store.tournament(room, Some(id)).unwrap()),
        [Some(sheet.clone()), None]
    );
    assert_eq!(
        store.load_room(room, 0).unwrap().tournament,
        Some(StoredTournament { sheet, machines: files, fingerprints: vec![i64::MIN, 6] })
    );
    assert_eq!(store.tournament_games((room, 1), None, 1, 9).unwrap()[0].number, 2);

    commit(store, &store.writes_to_forget(BO).unwrap());
    row.forget(BO);
    assert_eq!(store.tournaments(room, u64::MAX, 9).unwrap(), [row]);
}

fn a_cut_leaves_the_last_ten_archives_whole(store: &Store, id: RoomId) {
    for number in 0..11 {
        let to = room(&format!("class.{number}"), true);
        commit(store, &[Write::CopyRoom { from: id, to, is_archive: true }]);
    }
    commit(store, &[Write::CutLessons { room: id, kept: Some(1), draft: None }]);
    assert_eq!(store.room("class.0").unwrap(), None);
    let archive = store.room("class.1").unwrap().unwrap();
    assert_eq!(archive.archive_of, Some(id));
    for (room, lessons) in [(id, 1), (archive.id, 3)] {
        assert_eq!(store.trainers(room, 9).unwrap(), [(bo("Bø"), lessons)]);
        assert_eq!(store.snapshot_lessons(room).unwrap(), (0..=lessons).collect());
    }
    assert_eq!(store.game(id, TableId(2)).unwrap().unwrap().no_lesson, Some(NoLesson::Undone));
}

fn a_deleted_room_takes_its_archives_and_leaves_its_id_unused(store: &Store, id: RoomId) {
    let highest = store.room("class.10").unwrap().unwrap().id;
    commit(store, &[Write::SaveTable { room: id, table: table(5, "") }, Write::DeleteRoom(id)]);
    while store.clean_up().unwrap() {}
    assert_eq!(store.load_room(id, 9).unwrap(), StoredRoom::default());
    assert_eq!(store.all_rooms().unwrap().len(), 2);
    commit(store, &[Write::AddRoom(room("class", false))]);
    assert!(store.room("class").unwrap().unwrap().id > highest);
}

pub fn keeps_the_contract(store: &Store) {
    let room = a_room_keeps_its_seed_settings_and_counts(store);
    a_match_and_a_changed_table_are_saved_over(store, room);
    a_machines_life_is_read_back(store, room);
    only_a_better_result_replaces_the_best(store, room);
    a_cut_leaves_the_last_ten_archives_whole(store, room);
    a_tournament_is_scored_and_loses_a_forgotten_name(store, room);
    a_deleted_room_takes_its_archives_and_leaves_its_id_unused(store, room);
}
