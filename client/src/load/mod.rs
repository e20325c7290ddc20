//! A crowd of made-up visitors, for measuring a server.

mod tally;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use cupmachine_engine::Random;
use cupmachine_protocol::{
    ClientMessage, Enter, Event, Follow, HostAction, NewMatch, NewRoom, Refusal, Reply, Request,
    Seated, ServerMessage, Terms, player, topic,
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
/// Limits how many visitors are deleted at once, since each deletion involves every node.
static DELETIONS: Semaphore = Semaphore::const_new(CONNECTING_AT_ONCE);

/// The crowd.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Plan {
    /// Games at once, each between two visitors.
    pub games: u32,
    /// Visitors who play the room's machine, by random moves.
    pub trainers: u32,
    /// Visitors who watch the TV.
    pub spectators: u32,
    /// Visitors who do nothing.
    pub idle: u32,
    /// Matches between searching agents.
    pub thinkers: u32,
    /// How long they play, once all are in.
    pub duration: Duration,
    /// The game of the players' room. Without one, it is `sticks:21`.
    pub game: Option<String>,
    /// The rule of that room's machine. Without one, the server chooses.
    pub rule: Option<String>,
    /// That room's settings. Unless they say otherwise, it has no lesson budget.
    pub settings: BTreeMap<String, String>,
}

impl Plan {
    fn room(&self) -> NewRoom {
        let mut settings = BTreeMap::from([("lesson_budget".to_owned(), "none".to_owned())]);
        settings.extend(self.settings.clone());
        let game = self.game.as_deref().unwrap_or(GAME).to_owned();
        NewRoom { game, rule: self.rule.clone(), settings, ..NewRoom::default() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Phase {
    Connecting,
    Playing,
    Leaving,
    Deleting,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    Player,
    Trainer,
    Spectator,
    Idler,
    Thinker,
    /// Holds a room, and deletes it at the end.
    Host,
}

/// What every visitor shares with the run.
#[derive(Clone, Debug)]
struct Shared {
    phase: watch::Receiver<Phase>,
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
    let (phase, (failures, mut failed)) =
        (watch::Sender::new(Phase::Connecting), mpsc::unbounded_channel());
    let shared = Shared { phase: phase.subscribe(), tally: Tally::default(), failures };
    let mut crowd = Crowd::default();
    let run = async {
        // A stop must not interrupt these, or it would leave a room with no host to delete it.
        let players_room = crowd.open_room(profile, plan.room(), &shared).await?;
        let for_thinkers = NewRoom { game: THINKERS_GAME.into(), ..NewRoom::default() };
        let thinkers_room = crowd.open_room(profile, for_thinkers, &shared).await?;
        let connect_and_play = async {
            crowd.connect(profile, plan, [&players_room, &thinkers_room], &shared).await;
            shared.tally.begin();
            phase.send_replace(Phase::Playing);
            sleep(plan.duration).await;
        };
        tokio::select! {
            biased;
            Some(error) = failed.recv() => Err(error),
            () = stop => Ok(()),
            () = connect_and_play => Ok(()),
        }
    };
    let played = run.await;
    let report = shared.tally.report();
    played.and(crowd.delete(profile, &phase).await).map(|()| report)
}

impl Crowd {
    /// Each visitor arrives in its own task, so that one who is halfway in at a stop still leaves.
    async fn connect(
        &mut self,
        profile: &Profile,
        plan: &Plan,
        [players_room, thinkers_room]: [&str; 2],
        shared: &Shared,
    ) {
        let numbers = [
            (Role::Idler, plan.idle),
            (Role::Spectator, plan.spectators),
            (Role::Thinker, plan.thinkers),
            (Role::Player, 2 * plan.games),
            (Role::Trainer, plan.trainers),
        ];
        let roles = numbers
            .into_iter()
            .flat_map(|(role, number)| std::iter::repeat_n(role, number as usize));
        let permits = Arc::new(Semaphore::new(CONNECTING_AT_ONCE));
        for role in roles {
            let room = if role == Role::Thinker { thinkers_room } else { players_room }.to_owned();
            let (profile, shared) = (profile.clone(), shared.clone());
            let turn = permits.clone().acquire_owned().await;
            self.visitors.spawn(async move {
                let arrived = enter(&profile, room, role, &shared).await;
                drop(turn);
                let Some(connection) = arrived else { return Ok(()) };
                run_visitor(connection, role, shared).await
            });
        }
        drop(permits.acquire_many(CONNECTING_AT_ONCE as u32).await);
    }

    async fn open_room(
        &mut self,
        profile: &Profile,
        room: NewRoom,
        shared: &Shared,
    ) -> Result<String, ClientError> {
        let mut host = Connection::open(profile).await?;
        self.host_tokens.push(host.hello(None, None).await?.token);
        let wanted = NewRoom { key: new_key(), name: "load".into(), unlisted: true, ..room };
        let Reply::RoomCreated { room, host_key } =
            host.request(Request::CreateRoom(wanted)).await?
        else {
            return Err(ClientError::Unexpected);
        };
        host.enter(Enter { room: room.name.clone(), host_key: Some(host_key), ..Enter::default() })
            .await?;
        self.hosts.spawn(run_visitor(host, Role::Host, shared.clone()));
        Ok(room.name)
    }

    async fn delete(
        self,
        profile: &Profile,
        phase: &watch::Sender<Phase>,
    ) -> Result<(), ClientError> {
        let mut deletions = Vec::new();
        for (next, visitors) in [(Phase::Leaving, self.visitors), (Phase::Deleting, self.hosts)] {
            phase.send_replace(next);
            deletions.extend(visitors.join_all().await);
        }
        // Deleting a room closes its host's connection.
        for token in self.host_tokens {
            let mut host = Connection::open(profile).await?;
            host.hello(Some(token), None).await?;
            host.request(Request::Forget {}).await?;
        }
        deletions.into_iter().collect()
    }
}

/// Reports any failure. Once there is a visitor to delete, it gives the connection all the same.
async fn enter(profile: &Profile, room: String, role: Role, shared: &Shared) -> Option<Connection> {
    let fail = |error| drop(shared.failures.send(error));
    let mut connection = Connection::open(profile).await.map_err(fail).ok()?;
    connection.hello(None, None).await.map_err(fail).ok()?;
    let follow =
        if role == Role::Spectator { Follow::topics(&[topic::TV]) } else { Follow::default() };
    let _ = connection.enter(Enter { room, follow, ..Enter::default() }).await.map_err(fail);
    Some(connection)
}

async fn run_visitor(
    mut connection: Connection,
    role: Role,
    Shared { mut phase, tally, failures }: Shared,
) -> Result<(), ClientError> {
    let last = if role == Role::Host { Phase::Deleting } else { Phase::Leaving };
    for until in [Phase::Playing, last] {
        let act = async {
            match role {
                Role::Player | Role::Trainer if until == last => {
                    return play(&mut connection, role, &tally).await;
                }
                Role::Thinker if until == last => {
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
                if is_move && role == Role::Spectator {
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
            () = async { drop(phase.wait_for(|phase| *phase >= until).await) } => {}
            () = act_or_fail => {}
        }
    }
    let deletion =
        if role == Role::Host { Request::Host(HostAction::Delete {}) } else { Request::Forget {} };
    let _turn = DELETIONS.acquire().await;
    connection.request(deletion).await.map(drop)
}

/// Plays game after game: a trainer against the machine, and a player against whoever is free.
async fn play(connection: &mut Connection, role: Role, tally: &Tally) -> Result<(), ClientError> {
    let (is_trainer, mut random) = (role == Role::Trainer, Random::unseeded());
    let opponent = if is_trainer { player::MACHINE } else { player::HUMAN };
    let sit =
        || Request::Sit { key: new_key(), opponent: opponent.into(), terms: Terms::default() };
    let (mut seat, mut sent_at): (Option<Box<Seated>>, _) = (None, Instant::now());
    let mut moved_last = false;
    connection.send(&ClientMessage { id: 0, request: sit() }).await?;
    loop {
        match connection.receive().await? {
            ServerMessage::Reply { body: Reply::Seated(seated), .. }
            | ServerMessage::Event(Event::Seated(seated)) => seat = Some(seated),
            ServerMessage::Event(Event::Moved(moved)) => {
                let is_own = seat
                    .as_mut()
                    .and_then(|own| own.table.apply(&moved).then_some(own.seat == moved.seat));
                match is_own {
                    Some(true) => tally.add_move(sent_at.elapsed()),
                    Some(false) if is_trainer && moved_last => tally.add_answer(sent_at.elapsed()),
                    _ => {}
                }
                moved_last = is_own == Some(true) && moved.turn.is_some();
            }
            ServerMessage::Event(Event::Finished { record, .. }) => {
                // Of two visitors at a table, only one counts their game.
                if seat.take().is_some_and(|own| is_trainer || own.seat == 0) {
                    tally.add_game(record.lesson.is_some());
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
            let chosen = match table.version % 3 {
                _ if is_trainer => {
                    turn.legal.get(random.below(turn.legal.len().max(1) as u64) as usize)
                }
                0 => turn.legal.last(),
                _ => turn.legal.first(),
            };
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
