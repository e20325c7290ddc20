use std::net::TcpListener;
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use super::scratch::Scratch;
use crate::store::contract::{self, commit, game, room, table};
use crate::store::journal::Journal;
use crate::store::sql::Sql;
use crate::store::*;

const LONG: Duration = Duration::from_secs(600);

fn scratch() -> Scratch {
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    Scratch::start(port)
}

fn open(scratch: &Scratch) -> Store {
    Store::Postgres(Postgres::open(&scratch.url().parse().unwrap(), Duration::ZERO).unwrap().into())
}

fn node(store: &Store) -> &Postgres {
    let Store::Postgres(node) = store else { panic!("{store:?}") };
    node
}

fn join(store: &Store, id: NodeId) -> Membership {
    let mut membership = node(store).membership(format!("node-{id}:1"), LONG);
    membership.join(id, Instant::now() + LONG).unwrap();
    membership
}

#[test]
#[ignore = "needs PostgreSQL"]
fn postgres_keeps_the_contract_and_has_every_column_of_sqlite() {
    let scratch = scratch();
    let store = open(&scratch);
    contract::keeps_the_contract(&store);
    assert_eq!(node(&store).own_address().unwrap().as_deref(), Some("127.0.0.1"));

    let own = "SELECT table_name || '.' || column_name FROM information_schema.columns
               WHERE table_schema = 'public'
               AND table_name NOT IN ('cupmachine', 'nodes', 'leases', 'join_codes')
               ORDER BY table_name, ordinal_position";
    let sqlites = "SELECT tables.name || '.' || columns.name AS name
                   FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns
                   WHERE tables.type = 'table' AND tables.name NOT LIKE 'sqlite%'
                   ORDER BY tables.name, cid";
    let columns: Vec<String> =
        Store::in_memory("columns").read(|db| db.all(sqlites, &[], |row| row.get("name"))).unwrap();
    assert_eq!(scratch.query(own), columns.join("\n"));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn postgres_loses_no_update_and_meets_no_deadlock_when_nodes_write_the_same_rows() {
    let scratch = scratch();
    let stores = thread::scope(|scope| {
        [(); 3].map(|()| scope.spawn(|| open(&scratch))).map(|opening| opening.join().unwrap())
    });
    let add = |id| {
        let visitor = VisitorRow { id: VisitorId(id), name: "v".into() };
        Write::AddVisitor { visitor, token_hash: [id as u8; 32] }
    };
    commit(&stores[0], &[0, 1, 2].map(add));
    thread::scope(|scope| {
        for (store, first) in stores.iter().zip(0..) {
            let players = [first, (first + 1) % 3].map(VisitorId);
            let mut writes =
                Vec::from(players.map(|visitor| Write::ChargeVisitor { visitor, bytes: 1 }));
            let players = players.map(Subject::Visitor);
            writes.push(Write::Rate(RatedGame {
                room: RoomId(0),
                table: TableId(1),
                game: "g".into(),
                players,
                winner: None,
            }));
            scope.spawn(move || (0..50).for_each(|_| drop(commit(store, &writes))));
        }
    });
    for visitor in (0..3).map(VisitorId) {
        assert_eq!(stores[0].stored_bytes(visitor), Ok(100));
        assert_eq!(stores[0].rating("g", &Subject::Visitor(visitor)).unwrap().unwrap().games, 100);
    }

    let finish = |number: u64| {
        let seat =
            |id: u64| Player::Visitor { id: VisitorId(id % 3), name: "v".into(), key: "k".into() };
        let mut game = game(number, number);
        Arc::make_mut(&mut game.table.setup).players = vec![seat(number), seat(number + 1)];
        Write::Finish { room: RoomId(1), game, unseen_by: vec![] }
    };
    commit(&stores[0], &Vec::from_iter((1..=300).map(finish)));
    thread::scope(|scope| {
        for (store, visitor) in stores.iter().zip(0..) {
            scope.spawn(move || commit(store, &[Write::ForgetVisitor(VisitorId(visitor))]));
        }
    });
    let games = stores[0].load_room(RoomId(1), 300).unwrap().recent;
    let players = games.iter().flat_map(|game| &game.table.setup.players);
    assert_eq!(players.filter(|player| **player == Player::Forgotten).count(), 600);
    assert!(!scratch.log().contains("deadlock"));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn postgres_takes_a_room_from_a_node_stuck_in_a_transaction_and_refuses_its_writes() {
    let scratch = scratch();
    let (old, new) = (open(&scratch), open(&scratch));
    let (mut membership, _other) = (join(&old, 1), join(&new, 2));
    commit(&old, &[Write::AddRoom(room("r", false))]);
    let room = old.room("r").unwrap().unwrap().id;
    let save = |lease, moves| {
        [Write::SaveTable { room, table: table(1, moves) }, Write::CheckLease(lease)]
    };

    let held = node(&old).claim("r", 1).unwrap().unwrap();
    assert_eq!(node(&new).claim("r", 2), Ok(None));
    commit(&old, &save(held, "2"));

    let ((stuck, is_stuck), (wake, woken)) = (mpsc::channel(), mpsc::channel());
    let taken = thread::scope(|scope| {
        let (old, writes) = (&old, save(held, "2 1"));
        let sleeper = scope.spawn(move || {
            node(old).transaction(&node(old).writer, |db| {
                super::commit::apply(db, &[&writes])?;
                db.for_each_row("SELECT", &[], &mut |_| Ok(()))?;
                stuck.send(()).unwrap();
                woken.recv_timeout(LONG).map_err(|cause| StoreError::Failed(cause.to_string()))
            })
        });
        is_stuck.recv().unwrap();
        scratch.query("UPDATE nodes SET expires = now() WHERE id = 1");
        assert_eq!(
            (node(&new).remove_expired(), node(&new).rooms_of(None, 9)),
            (Ok(1), Ok(vec!["r".into()]))
        );
        let taken = node(&new).claim("r", 2).unwrap().unwrap();
        wake.send(()).unwrap();
        assert!(sleeper.join().unwrap().is_err());
        taken
    });
    let deadline = Instant::now() + LONG;
    assert_eq!(membership.renew(1, deadline).or_else(|_| membership.renew(1, deadline)), Ok(false));
    assert_eq!(old.commit(&[&save(held, "2 2")]), Err(StoreError::LeaseLost));
    assert_eq!(new.load_room(room, 0).unwrap().tables, [table(1, "2")]);

    commit(&old, &[Write::ReleaseLease { lease: held, needs_owner: false }]);
    assert_eq!(node(&old).owner("r").unwrap().unwrap().id, 2);
    commit(&new, &[Write::ReleaseLease { lease: taken, needs_owner: false }]);
    assert_eq!((node(&old).owner("r"), node(&old).rooms_of(None, 9)), (Ok(None), Ok(vec![])));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn postgres_fails_a_batch_under_an_earlier_lease_and_none_that_travel_with_it() {
    let scratch = scratch();
    let store = open(&scratch);
    let _lifeline = join(&store, 1);
    let [earlier, held] = [(); 2].map(|()| node(&store).claim("r", 1).unwrap().unwrap());
    let store = Arc::new(store);
    let (journal, _) = Journal::start(store.clone(), Arc::default()).unwrap();
    let commits = (0..30).map(|id| {
        let lease = if id == 20 { earlier } else { held };
        journal.commit(vec![
            Write::SaveTable { room: RoomId(1), table: table(id, "") },
            Write::CheckLease(lease),
        ])
    });
    let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
    let results = runtime.block_on(futures::future::join_all(commits));
    assert_eq!(results[20], Err(StoreError::LeaseLost));
    assert_eq!(results.iter().flatten().count(), 29);
    assert_eq!(store.load_room(RoomId(1), 0).unwrap().tables.len(), 29);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn postgres_undoes_a_batch_that_panics() {
    let scratch = scratch();
    let store = Arc::new(open(&scratch));
    let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
    runtime.block_on(journal::tests::survives_a_panic(store));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn postgres_reads_shared_lessons_as_whole_copies() {
    contract::history::reads_as_whole_copies_would(&open(&scratch()), 1..2);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn postgres_keeps_levels_and_thins_snapshots() {
    contract::progress::keeps_the_contract(&open(&scratch()));
}
