//! A crowd of made-up visitors, for measuring a server.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use cupmachine_protocol::{
    ClientMessage, Enter, Event, Follow, HostAction, NewMatch, NewRoom, Reply, Request, Seated,
    ServerMessage, Terms, topic,
};
use futures::{StreamExt, TryStreamExt, stream};
use tokio::sync::{Semaphore, watch};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep};

use crate::{ClientError, Connection, Profile, new_key};

const GAME: &str = "sticks:21";
/// A search that only the server's limit on time ends.
const THINKER: &str = "mcts:sims=1000000000";
const THINKERS_GAME: &str = "reversi";
const CONNECTING_AT_ONCE: usize = 64;
/// Deleting a visitor takes every node's attention, so they take turns.
static EXITS: Semaphore = Semaphore::const_new(CONNECTING_AT_ONCE);
/// Round trips are counted in steps of this, so that memory does not grow with the run.
const RESOLUTION: Duration = Duration::from_micros(10);

/// The crowd.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Plan {
    /// Games at once, each between two visitors.
    pub games: u32,
    /// Visitors who watch the TV.
    pub spectators: u32,
    /// Visitors who do nothing.
    pub idle: u32,
    /// Matches between searching agents.
    pub thinkers: u32,
    /// How long they play, once all are in.
    pub duration: Duration,
}

/// What the crowd saw.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// Moves that were played and confirmed.
    pub moves: u64,
    /// Games that were finished.
    pub games: u64,
    /// Moves that reached a spectator, counted for each.
    pub moves_watched: u64,
    /// Half of the moves were confirmed within this.
    pub median: Duration,
    /// And 99 in 100 within this.
    pub p99: Duration,
}

#[derive(Debug, Default)]
struct Counts {
    report: Report,
    round_trips: BTreeMap<u32, u64>,
}

#[derive(Clone, Debug, Default)]
struct Tally(Arc<Mutex<Counts>>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Gathering,
    Playing,
    Leaving,
    Deleting,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    Player,
    Spectator,
    Idler,
    Thinker,
    /// Holds a room, and deletes it at the end.
    Host,
}

/// Runs the plan in unlisted rooms of its own, then deletes its visitors and those rooms.
pub async fn run(profile: &Profile, plan: &Plan) -> Result<Report, ClientError> {
    let (stage, tally) = (watch::Sender::new(Stage::Gathering), Tally::default());
    let (mut crowd, mut hosts) = (JoinSet::new(), JoinSet::new());
    let mut rooms = Vec::new();
    for game in [GAME, THINKERS_GAME] {
        let (host, room) = open_room(profile, game).await?;
        hosts.spawn(take_part(host, Part::Host, stage.subscribe(), tally.clone()));
        rooms.push(room);
    }
    let numbers = [
        (Part::Idler, plan.idle),
        (Part::Spectator, plan.spectators),
        (Part::Thinker, plan.thinkers),
        (Part::Player, 2 * plan.games),
    ];
    let parts =
        numbers.into_iter().flat_map(|(part, number)| std::iter::repeat_n(part, number as usize));
    let arrivals = stream::iter(parts)
        .map(|part| arrive(profile, &rooms[usize::from(part == Part::Thinker)], part));
    let mut arrivals = arrivals.buffer_unordered(CONNECTING_AT_ONCE);
    while let Some((connection, part)) = arrivals.try_next().await? {
        crowd.spawn(take_part(connection, part, stage.subscribe(), tally.clone()));
    }

    stage.send_replace(Stage::Playing);
    tokio::select! {
        () = sleep(plan.duration) => {}
        Some(Ok(Err(error))) = crowd.join_next() => return Err(error),
    }
    let report = tally.report();
    for (next, visitors) in [(Stage::Leaving, crowd), (Stage::Deleting, hosts)] {
        stage.send_replace(next);
        visitors.join_all().await.into_iter().collect::<Result<(), _>>()?;
    }
    Ok(report)
}

async fn new_visitor(profile: &Profile) -> Result<Connection, ClientError> {
    let mut connection = Connection::open(profile).await?;
    connection.hello(None, None).await.map(|_| connection)
}

async fn open_room(profile: &Profile, game: &str) -> Result<(Connection, String), ClientError> {
    let mut host = new_visitor(profile).await?;
    let wanted = NewRoom {
        key: new_key(),
        name: "load".into(),
        game: game.into(),
        unlisted: true,
        ..NewRoom::default()
    };
    let Reply::RoomCreated { room, host_key } = host.request(Request::CreateRoom(wanted)).await?
    else {
        return Err(ClientError::Unexpected);
    };
    host.enter(Enter { room: room.name.clone(), host_key: Some(host_key), ..Enter::default() })
        .await?;
    Ok((host, room.name))
}

async fn arrive(
    profile: &Profile,
    room: &str,
    part: Part,
) -> Result<(Connection, Part), ClientError> {
    let mut connection = new_visitor(profile).await?;
    let follow =
        if part == Part::Spectator { Follow::topics(&[topic::TV]) } else { Follow::default() };
    connection.enter(Enter { room: room.to_owned(), follow, ..Enter::default() }).await?;
    Ok((connection, part))
}

async fn take_part(
    mut connection: Connection,
    part: Part,
    mut stage: watch::Receiver<Stage>,
    tally: Tally,
) -> Result<(), ClientError> {
    let last = if part == Part::Host { Stage::Deleting } else { Stage::Leaving };
    for until in [Stage::Playing, last] {
        let act = async {
            match part {
                Part::Player if until == last => return play(&mut connection, &tally).await,
                Part::Thinker if until == last => {
                    let order = NewMatch {
                        key: new_key(),
                        players: vec![THINKER.into(); 2],
                        games: 100,
                        ..NewMatch::default()
                    };
                    connection.request(Request::StartMatch(order)).await?;
                }
                _ => {}
            }
            // Reading also answers the server's pings.
            loop {
                let is_move =
                    matches!(connection.receive().await?, ServerMessage::Event(Event::Moved(_)));
                tally.count(|counts| {
                    counts.report.moves_watched += u64::from(is_move && part == Part::Spectator)
                });
            }
        };
        tokio::select! {
            failed = act => return failed,
            () = async { drop(stage.wait_for(|stage| *stage >= until).await) } => {}
        }
    }
    let farewell =
        if part == Part::Host { Request::Host(HostAction::Delete {}) } else { Request::Forget {} };
    let _turn = EXITS.acquire().await;
    connection.request(farewell).await.map(drop)
}

/// Plays whoever is free, game after game.
async fn play(connection: &mut Connection, tally: &Tally) -> Result<(), ClientError> {
    let sit = || Request::Sit { key: new_key(), opponent: "human".into(), terms: Terms::default() };
    let (mut seat, mut sent_at): (Option<Box<Seated>>, _) = (None, Instant::now());
    connection.send(&ClientMessage { id: 0, request: sit() }).await?;
    loop {
        match connection.receive().await? {
            ServerMessage::Reply { body: Reply::Seated(seated), .. }
            | ServerMessage::Event(Event::Seated(seated)) => seat = Some(seated),
            ServerMessage::Event(Event::Moved(moved)) => {
                if seat
                    .as_mut()
                    .is_some_and(|own| own.table.apply(&moved) && own.seat == moved.seat)
                {
                    let steps = sent_at.elapsed().div_duration_f64(RESOLUTION).ceil() as u32;
                    tally.count(|counts| *counts.round_trips.entry(steps).or_default() += 1);
                }
            }
            ServerMessage::Event(Event::Finished { .. }) => {
                let was_first = seat.take().is_some_and(|own| own.seat == 0);
                tally.count(|counts| counts.report.games += u64::from(was_first));
                connection.send(&ClientMessage { id: 0, request: sit() }).await?;
            }
            _ => continue,
        }
        if let Some(Seated { seat, table, .. }) = seat.as_deref()
            && let Some(turn) = table.turn.as_ref().filter(|turn| turn.seat == *seat)
        {
            let chosen =
                if table.version % 3 == 0 { turn.legal.last() } else { turn.legal.first() };
            let chosen = chosen.cloned().unwrap_or_default();
            sent_at = Instant::now();
            connection
                .send(&ClientMessage {
                    id: 0,
                    request: Request::Move { table: table.id, version: table.version, chosen },
                })
                .await?;
        }
    }
}

impl Tally {
    fn count<T>(&self, change: impl FnOnce(&mut Counts) -> T) -> T {
        change(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn report(&self) -> Report {
        self.count(|Counts { report, round_trips }| {
            let moves: u64 = round_trips.values().sum();
            let percentile = |percent: u64| {
                let mut passed = 0;
                let reached = round_trips.iter().find(|(_, count)| {
                    passed += **count;
                    100 * passed >= percent * moves
                });
                reached.map_or(Duration::ZERO, |(steps, _)| RESOLUTION * *steps)
            };
            Report { moves, median: percentile(50), p99: percentile(99), ..*report }
        })
    }
}
