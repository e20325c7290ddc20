//! The task behind a session: it relays, keeps the heartbeat, reconnects and fills gaps.

use std::time::Duration;

use cupmachine_protocol::{
    ClientMessage, Event, Extended, Extras, Refusal, Reply, Request, RequestId, ServerMessage,
    Snapshot, Welcome, code,
};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep, sleep_until};

use super::Update;
use super::memory::Memory;
use crate::connection::{Answer, FIRST_OWN_ID, snapshot_in};
use crate::{ClientError, Connection, Profile};

/// After this much silence the server is pinged, and after as much again it is given up on.
const SILENCE: Duration = Duration::from_secs(5);
const FIRST_RETRY: Duration = Duration::from_millis(50);
const SLOWEST_RETRY: Duration = Duration::from_secs(1);
const GAMES_IN_A_PAGE: u32 = 500;

pub struct Driver {
    profile: Profile,
    welcome: Welcome,
    requests: mpsc::UnboundedReceiver<Extended<ClientMessage>>,
    updates: mpsc::Sender<Result<Extended<Update>, ClientError>>,
    memory: Memory,
}

impl Driver {
    pub fn new(
        profile: Profile,
        welcome: Welcome,
        requests: mpsc::UnboundedReceiver<Extended<ClientMessage>>,
        updates: mpsc::Sender<Result<Extended<Update>, ClientError>>,
    ) -> Driver {
        Driver { profile, welcome, requests, updates, memory: Memory::default() }
    }

    pub async fn run(mut self, mut connection: Connection) {
        let fatal = loop {
            let Err(error) = self.relay(&mut connection).await else { return };
            drop(connection);
            // Before its first room nobody shows a session's updates, so the wait would be silent.
            if !self.memory.has_entered_a_room
                && matches!(&error, ClientError::Refused(refusal) if refusal.code == code::STORAGE_FAILED)
            {
                break error;
            }
            match self.reconnect(error).await {
                Ok(mended) => connection = mended,
                Err(error) => break error,
            }
        };
        let _ = self.updates.send(Err(fatal)).await;
    }

    /// Runs until the connection fails or the session is dropped.
    async fn relay(&mut self, connection: &mut Connection) -> Result<(), ClientError> {
        let (mut quiet_until, mut pinged) = (Instant::now() + SILENCE, false);
        loop {
            tokio::select! {
                biased;
                queued = self.requests.recv() => {
                    let Some(frame) = queued else { return Ok(()) };
                    let request = frame.clone().map(|message| message.request);
                    self.memory.unanswered.insert(frame.message.id, request);
                    connection.send_extended(&frame).await?;
                }
                message = connection.receive_extended() => {
                    self.pass_on(connection, message?).await?;
                    (quiet_until, pinged) = (Instant::now() + SILENCE, false);
                }
                () = sleep_until(quiet_until) => {
                    if pinged {
                        return Err(ClientError::Lost("the server stopped answering".to_owned()));
                    }
                    connection.send_own(Request::Ping {}.into()).await?;
                    (quiet_until, pinged) = (Instant::now() + SILENCE, true);
                }
            }
        }
    }

    async fn pass_on(
        &mut self,
        connection: &mut Connection,
        Extended { message, extras }: Extended<ServerMessage>,
    ) -> Result<(), ClientError> {
        let games_seen = self
            .memory
            .stay
            .as_ref()
            .and_then(|stay| stay.ordered)
            .map(|ordered| ordered.games_seen);
        match message {
            ServerMessage::Reply { id: FIRST_OWN_ID.., body: Reply::Tournament(news) } => {
                self.announce(Event::Tournament(news), extras).await
            }
            // Only a return to a tournament can be refused, when a later one has taken its place.
            ServerMessage::Error { id: Some(FIRST_OWN_ID..), code, message }
                if code == code::NOT_ALLOWED =>
            {
                return Err(Refusal { code, message }.into());
            }
            ServerMessage::Reply { id, body } => {
                self.answer(id, Answer { message: Ok(body), extras }).await
            }
            ServerMessage::Error { id: Some(id), code, message } => {
                self.answer(id, Answer { message: Err(Refusal { code, message }), extras }).await
            }
            ServerMessage::Event(Event::Snapshot(snapshot)) => {
                self.catch_up(connection, Extended { message: *snapshot, extras }).await?
            }
            // Results were dropped on the way. The snapshot that is coming will end the match.
            ServerMessage::Event(Event::MatchEnded { games, .. })
                if games_seen.is_some_and(|seen| seen < games) => {}
            ServerMessage::Event(event) => self.announce(event, extras).await,
            _ => {}
        }
        Ok(())
    }

    async fn reconnect(&mut self, mut error: ClientError) -> Result<Connection, ClientError> {
        if error.is_passing() {
            self.tell(Update::Offline(error.cause()).into()).await;
        }
        let mut pause = FIRST_RETRY;
        while error.is_passing() {
            // Spread out, so that a crowd does not return in the same instant.
            sleep(pause.mul_f64(rand::random_range(0.5..1.0))).await;
            pause = SLOWEST_RETRY.min(2 * pause);
            match self.resume().await {
                Ok(connection) => return Ok(connection),
                Err(next) => error = next,
            }
        }
        Err(error)
    }

    async fn resume(&mut self) -> Result<Connection, ClientError> {
        let mut connection = Connection::open(&self.profile).await?;
        let hello = connection
            .hello(Some(self.welcome.token.clone()), Some(self.welcome.name.clone()))
            .await?;
        if hello.visitor != self.welcome.visitor {
            return Err(ClientError::OtherDatabase);
        }
        if let Some(stay) = &self.memory.stay {
            connection
                .enter_extended(stay.resuming(self.profile.entry(&stay.room, stay.follow.clone())?))
                .await?;
        }
        self.repeat_seeks(&mut connection).await?;
        self.repeat_unanswered(&mut connection).await?;
        let snapshot = match &self.memory.stay {
            Some(stay) => {
                let follow = Request::Follow(stay.follow.clone());
                Some(snapshot_in(connection.request_extended(follow.into()).await?)?)
            }
            None => None,
        };
        let overtaken = connection.take_overtaken();
        self.tell(Update::Online.into()).await;
        for Extended { message, extras } in overtaken {
            match message {
                ServerMessage::Event(event) if !is_in_a_snapshot(&event) => {
                    self.announce(event, extras).await
                }
                _ => {}
            }
        }
        if let Some(snapshot) = snapshot {
            self.catch_up(&mut connection, snapshot).await?;
        }
        if let Some(lobby) = self.memory.lobby.clone()
            && let Extended { message: Reply::Rooms { rooms, next }, extras } =
                connection.request_extended(lobby).await?
        {
            self.announce(Event::Rooms { rooms, next }, extras).await;
        }
        Ok(connection)
    }

    async fn repeat_seeks(&mut self, connection: &mut Connection) -> Result<(), ClientError> {
        for (seek, request) in
            self.memory.stay.iter().flat_map(|stay| stay.seeks.clone()).collect::<Vec<_>>()
        {
            let Answer { message, extras } = settled(connection.exchange(request.clone()).await?)?;
            let Some(stay) = &mut self.memory.stay else { break };
            stay.seeks.remove(&seek);
            match message {
                Ok(Reply::Seated(seated)) => self.announce(Event::Seated(seated), extras).await,
                Ok(reply) => stay.note_reply(request, &reply),
                Err(_) => {
                    self.announce(Event::SeekClosed { seek, declined: false }, Extras::default())
                        .await
                }
            }
        }
        Ok(())
    }

    async fn repeat_unanswered(&mut self, connection: &mut Connection) -> Result<(), ClientError> {
        for (id, request) in self.memory.unanswered.clone() {
            let answer = match request.message {
                // These alone would be carried out twice.
                Request::Say { .. } | Request::SayAtTable { .. } | Request::Host(_) => Err(Refusal::new(
                    code::RESTARTING,
                    "the connection dropped, so that may not have arrived; look, and repeat it if need be",
                )).into(),
                _ => settled(connection.exchange(request).await?)?,
            };
            self.answer(id, answer).await;
        }
        Ok(())
    }

    /// Passes on the results that fell into a gap, then the snapshot that closes it.
    async fn catch_up(
        &mut self,
        connection: &mut Connection,
        Extended { message: snapshot, extras }: Extended<Snapshot>,
    ) -> Result<(), ClientError> {
        let before = Some(snapshot.games_finished + 1);
        let mut after = self
            .memory
            .stay
            .as_ref()
            .map(|stay| stay.last_game)
            .filter(|last| *last < snapshot.games_finished);
        while after.is_some() {
            let mine = self.memory.stay.as_ref().is_some_and(|stay| stay.hears_only_its_own());
            let page = connection
                .request(Request::ListGames { after, before, limit: Some(GAMES_IN_A_PAGE), mine })
                .await?;
            let Reply::Games { games, next } = page else { return Err(ClientError::Unexpected) };
            for record in games {
                if self.memory.stay.as_ref().is_some_and(|stay| stay.would_have_heard(&record)) {
                    let finished = Event::Finished { record: Box::new(record), lesson: None };
                    self.announce(finished, Extras::default()).await;
                }
            }
            after = next;
        }
        let ordered = self.memory.stay.as_ref().and_then(|stay| stay.ordered);
        let ended = ordered.filter(|ordered| snapshot.running_match != Some(ordered.id));
        self.announce(Event::Snapshot(Box::new(snapshot)), extras).await;
        if let Some(ordered) = ended {
            let event = Event::MatchEnded { id: ordered.id, games: ordered.games_seen };
            self.announce(event, Extras::default()).await;
        }
        if let id @ Some(_) = self.memory.stay.as_ref().and_then(|stay| stay.tournament) {
            // Not awaited, so that its answer keeps its place behind the last results.
            connection.send_own(Request::JoinTournament { id }.into()).await?;
        }
        Ok(())
    }

    async fn answer(&mut self, id: RequestId, answer: Answer) {
        let Some(request) = self.memory.unanswered.remove(&id) else { return };
        match &answer.message {
            Ok(Reply::Welcome(renamed)) => self.welcome = renamed.clone(),
            Ok(reply) => self.memory.note_reply(request, reply),
            Err(_) => {}
        }
        self.tell(answer.map(|result| Update::Answer(id, result))).await;
    }

    async fn announce(&mut self, event: Event, extras: Extras) {
        if let Some(stay) = &mut self.memory.stay {
            stay.note_event(&event);
        }
        self.tell(Extended { message: Update::Event(event), extras }).await;
    }

    async fn tell(&self, update: Extended<Update>) {
        // If the session is gone, this task is about to be aborted.
        let _ = self.updates.send(Ok(update)).await;
    }
}

/// Separates the server's last word on a request from trouble that calls for another attempt.
fn settled(answer: Answer) -> Result<Answer, ClientError> {
    match answer.message.as_ref().err().cloned().map(ClientError::Refused) {
        Some(error) if error.is_passing() => Err(error),
        _ => Ok(answer),
    }
}

/// Whether a later snapshot, with the results before it, tells all that this event does.
fn is_in_a_snapshot(event: &Event) -> bool {
    !matches!(
        event,
        Event::Seated(_)
            | Event::SeatTaken(_)
            | Event::Challenged(_)
            | Event::SeekClosed { .. }
            | Event::Rated { .. }
    )
}
