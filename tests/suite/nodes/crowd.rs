//! The load under which nodes are made to fail, and the account that is taken afterwards.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use cupmachine_client::{Session, Update, new_key};
use cupmachine_protocol::{
    Event, Follow, Moved, NewRoom, Record, Reply, Request, Seated, TableId, Terms,
};
use serde_json::{Value, json};
use tokio::task::JoinHandle;

use crate::support::{Nodes, classic_cups, eventually, play, sit};

/// Each is first entered through the node of its index.
pub const ROOMS: [&str; 3] = ["first", "second", "third"];
const PAUSE_BEFORE_A_REQUEST: Duration = Duration::from_millis(15);

/// A visitor through every node in every room, playing the machine game after game.
pub struct Crowd {
    visitors: Vec<Visitor>,
    is_done: Arc<AtomicBool>,
}

struct Visitor {
    room: &'static str,
    told: Arc<Mutex<Told>>,
    task: JoinHandle<()>,
}

#[derive(Default)]
struct Told {
    moves: Vec<Moved>,
    records: Vec<Record>,
    troubles: Vec<String>,
}

impl Crowd {
    /// The balancer must have had no connection yet.
    pub async fn gather(nodes: &Nodes) -> Crowd {
        let mut crowd = Crowd { visitors: Vec::new(), is_done: Arc::default() };
        for number in 0..9 {
            let room = ROOMS[(number + number / 3) % 3];
            let profile = nodes.front.profile(&format!("visitor-{number}"));
            let mut session = Session::connect(profile).await.unwrap();
            if number < 3 {
                let (name, game) = (room.into(), "sticks".into());
                let settings = [("lesson_budget".into(), "none".into())].into();
                let wanted = NewRoom { key: new_key(), name, game, settings, ..NewRoom::default() };
                session.request(Request::CreateRoom(wanted)).await.unwrap();
            }
            session.enter(room, Follow::default()).await.unwrap();
            let told = Arc::<Mutex<Told>>::default();
            let task = tokio::spawn(play_on(session, told.clone(), crowd.is_done.clone()));
            crowd.visitors.push(Visitor { room, told, task });
        }
        crowd.await_play(Instant::now());
        crowd
    }

    /// Waits until each has played a whole game from now on, and gives the time from `since`.
    pub fn await_play(&self, since: Instant) -> Duration {
        let games = || self.visitors.iter().map(|one| one.told.lock().unwrap().records.len());
        let before: Vec<usize> = games().collect();
        eventually(
            || {
                let troubles =
                    self.visitors.iter().map(|one| one.told.lock().unwrap().troubles.clone());
                format!(
                    "games after {before:?}, but saw {:?} and {:#?}",
                    Vec::from_iter(games()),
                    Vec::from_iter(troubles)
                )
            },
            || games().zip(&before).all(|(now, before)| now > before + 1).then(|| since.elapsed()),
        )
    }

    /// Waits until each has been told of this trouble.
    pub fn await_notice(&self, trouble: &str) {
        for Visitor { told, .. } in &self.visitors {
            let troubles = || told.lock().unwrap().troubles.join("\n");
            eventually(troubles, || troubles().contains(trouble).then_some(()));
        }
    }

    /// Lets the games end. All that was told must be stored, every game must be one lesson, and
    /// each machine must be what its games give.
    pub async fn settle(self, nodes: &Nodes) {
        self.is_done.store(true, Ordering::Relaxed);
        let mut heard: BTreeMap<&str, Told> = BTreeMap::new();
        for Visitor { room, told, task } in self.visitors {
            task.await.unwrap();
            let (all, mut told) = (heard.entry(room).or_default(), told.lock().unwrap());
            all.moves.append(&mut told.moves);
            all.records.append(&mut told.records);
        }
        for (room, mut told) in heard {
            let records = nodes.front.records(room);
            let by_id: BTreeMap<TableId, &Value> =
                records.iter().map(|record| (record["id"].as_u64().unwrap(), record)).collect();
            for Moved { table, version, chosen, .. } in told.moves {
                assert_eq!(by_id[&table]["moves"][version as usize - 1], chosen);
            }
            told.records.sort_by_key(|record| record.number);
            assert_eq!(json!(told.records), json!(records));
            for (record, number) in records.iter().zip(1..) {
                assert_eq!(
                    (&record["lesson"], &record["ending"]),
                    (&json!(number), &json!("played"))
                );
            }
            let machine = nodes.front.machine(room);
            assert_eq!(machine["games"], records.len());
            assert_eq!(machine["cups"], classic_cups(&records));
        }
        nodes.check();
    }
}

async fn play_on(mut session: Session, told: Arc<Mutex<Told>>, is_done: Arc<AtomicBool>) {
    let mut seat: Option<Seated> = None;
    session.send(sit("machine", Terms::default()));
    loop {
        let request = match session.next().await.unwrap() {
            Update::Event(Event::Finished { record, .. }) => {
                told.lock().unwrap().records.push(*record);
                if is_done.load(Ordering::Relaxed) {
                    return;
                }
                seat = None;
                Some(sit("machine", Terms::default()))
            }
            Update::Event(Event::Moved(moved)) => {
                let is_news = seat.as_mut().is_some_and(|own| own.table.apply(&moved));
                told.lock().unwrap().moves.push(*moved);
                next_move(&seat).filter(|_| is_news)
            }
            Update::Answer(_, Ok(Reply::Seated(seated))) => {
                seat = Some(*seated);
                next_move(&seat)
            }
            Update::Event(Event::Snapshot(mut snapshot)) => {
                seat = snapshot.seats.pop();
                next_move(&seat)
            }
            Update::Offline(why) => {
                told.lock().unwrap().troubles.push(why);
                None
            }
            Update::Answer(_, Err(refusal)) => {
                told.lock().unwrap().troubles.push(format!("refused: {refusal}"));
                None
            }
            _ => None,
        };
        if let Some(request) = request {
            tokio::time::sleep(PAUSE_BEFORE_A_REQUEST).await;
            session.send(request);
        }
    }
}

fn next_move(seat: &Option<Seated>) -> Option<Request> {
    let Seated { seat, table, .. } = seat.as_ref()?;
    let legal = &table.turn.as_ref().filter(|turn| turn.seat == *seat)?.legal;
    Some(play(table, &legal[(table.id / 2) as usize % legal.len()]))
}
