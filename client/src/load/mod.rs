//! A crowd of made-up visitors, for measuring a server.

mod tally;

use std::sync::Arc;
use std::time::Duration;

use cupmachine_protocol::{
    ClientMessage, Enter, Event, Follow, HostAction, NewMatch, NewRoom, Refusal, Reply, Request,
    Seated, ServerMessage, Terms, topic,
};
use tokio::sync::{Semaphore, mpsc, watch};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep};

pub use tally::Report;

use crate::{ClientError, Connection, Profile, new_key};
use tally::Tally;

const GAME: &str = "sticks:21";
/// A search that only the server's limit on time ends.
const THINKER: &str = "mcts:sims=1000000000";
const THINKERS_GAME: &str = "reversi";
const CONNECTING_AT_ONCE: usize = 64;
/// Deleting a visitor takes every node's attention, so they take turns.
static EXITS: Semaphore = Semaphore::const_new(CONNECTING_AT_ONCE);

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

/// What ties a visitor to the run.
#[derive(Clone, Debug)]
struct Cues {
    stage: watch::Receiver<Stage>,
    tally: Tally,
    failures: mpsc::UnboundedSender<ClientError>,
}

/// All that a run has made, and must delete.
#[derive(Debug, Default)]
struct Crowd {
    visitors: JoinSet<Result<(), ClientError>>,
    hosts: JoinSet<Result<(), ClientError>>,
    host_tokens: Vec<String>,
}

/// Runs the plan in unlisted rooms of its own, until its time is up, `stop` comes or a visitor is
/// refused. In each case it then deletes its visitors and those rooms.
pub async fn run(
    profile: &Profile,
    plan: &Plan,
    stop: impl Future<Output = ()>,
) -> Result<Report, ClientError> {
    let (stage, (failures, mut failed)) =
        (watch::Sender::new(Stage::Gathering), mpsc::unbounded_channel());
    let cues = Cues { stage: stage.subscribe(), tally: Tally::default(), failures };
    let mut crowd = Crowd::default();
    let run = async {
        // Not to be stopped halfway, which would leave a room that nobody holds.
        let players_room = crowd.open_room(profile, GAME, &cues).await?;
        let thinkers_room = crowd.open_room(profile, THINKERS_GAME, &cues).await?;
        let perform = async {
            crowd.gather(profile, plan, [&players_room, &thinkers_room], &cues).await;
            cues.tally.begin();
            stage.send_replace(Stage::Playing);
            sleep(plan.duration).await;
        };
        tokio::select! {
            biased;
            Some(error) = failed.recv() => Err(error),
            () = stop => Ok(()),
            () = perform => Ok(()),
        }
    };
    let played = run.await;
    let report = cues.tally.report();
    played.and(crowd.disperse(profile, &stage).await).map(|()| report)
}

impl Crowd {
    /// Each visitor arrives in its own task, so that one who is halfway in at a stop still leaves.
    async fn gather(
        &mut self,
        profile: &Profile,
        plan: &Plan,
        [players_room, thinkers_room]: [&str; 2],
        cues: &Cues,
    ) {
        let numbers = [
            (Part::Idler, plan.idle),
            (Part::Spectator, plan.spectators),
            (Part::Thinker, plan.thinkers),
            (Part::Player, 2 * plan.games),
        ];
        let parts = numbers
            .into_iter()
            .flat_map(|(part, number)| std::iter::repeat_n(part, number as usize));
        let entrances = Arc::new(Semaphore::new(CONNECTING_AT_ONCE));
        for part in parts {
            let room = if part == Part::Thinker { thinkers_room } else { players_room }.to_owned();
            let (profile, cues) = (profile.clone(), cues.clone());
            let turn = entrances.clone().acquire_owned().await;
            self.visitors.spawn(async move {
                let arrived = arrive(&profile, room, part, &cues).await;
                drop(turn);
                let Some(connection) = arrived else { return Ok(()) };
                take_part(connection, part, cues).await
            });
        }
        drop(entrances.acquire_many(CONNECTING_AT_ONCE as u32).await);
    }

    async fn open_room(
        &mut self,
        profile: &Profile,
        game: &str,
        cues: &Cues,
    ) -> Result<String, ClientError> {
        let mut host = Connection::open(profile).await?;
        self.host_tokens.push(host.hello(None, None).await?.token);
        let wanted = NewRoom {
            key: new_key(),
            name: "load".into(),
            game: game.into(),
            unlisted: true,
            ..NewRoom::default()
        };
        let Reply::RoomCreated { room, host_key } =
            host.request(Request::CreateRoom(wanted)).await?
        else {
            return Err(ClientError::Unexpected);
        };
        host.enter(Enter { room: room.name.clone(), host_key: Some(host_key), ..Enter::default() })
            .await?;
        self.hosts.spawn(take_part(host, Part::Host, cues.clone()));
        Ok(room.name)
    }

    async fn disperse(
        self,
        profile: &Profile,
        stage: &watch::Sender<Stage>,
    ) -> Result<(), ClientError> {
        let mut farewells = Vec::new();
        for (next, visitors) in [(Stage::Leaving, self.visitors), (Stage::Deleting, self.hosts)] {
            stage.send_replace(next);
            farewells.extend(visitors.join_all().await);
        }
        // Deleting a room closes its host's connection.
        for token in self.host_tokens {
            let mut host = Connection::open(profile).await?;
            host.hello(Some(token), None).await?;
            host.request(Request::Forget {}).await?;
        }
        farewells.into_iter().collect()
    }
}

/// Reports any failure. Once there is a visitor to delete, it gives the connection all the same.
async fn arrive(profile: &Profile, room: String, part: Part, cues: &Cues) -> Option<Connection> {
    let fail = |error| drop(cues.failures.send(error));
    let mut connection = Connection::open(profile).await.map_err(fail).ok()?;
    connection.hello(None, None).await.map_err(fail).ok()?;
    let follow =
        if part == Part::Spectator { Follow::topics(&[topic::TV]) } else { Follow::default() };
    let _ = connection.enter(Enter { room, follow, ..Enter::default() }).await.map_err(fail);
    Some(connection)
}

async fn take_part(
    mut connection: Connection,
    part: Part,
    Cues { mut stage, tally, failures }: Cues,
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
                if is_move && part == Part::Spectator {
                    tally.add_watched_move();
                }
            }
        };
        let act_or_fail = async {
            if let Err(error) = act.await {
                let _ = failures.send(error);
            }
            std::future::pending::<()>().await;
        };
        tokio::select! {
            biased;
            () = async { drop(stage.wait_for(|stage| *stage >= until).await) } => {}
            () = act_or_fail => {}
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
                    tally.add_move(sent_at.elapsed());
                }
            }
            ServerMessage::Event(Event::Finished { .. }) => {
                if seat.take().is_some_and(|own| own.seat == 0) {
                    tally.add_game();
                }
                connection.send(&ClientMessage { id: 0, request: sit() }).await?;
            }
            ServerMessage::Error { code, message, .. } => {
                return Err(Refusal { code, message }.into());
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
