//! One WebSocket: frames in, frames out, and the requests that need no room.

mod heartbeat;
mod hosting;
mod identity;
mod join_code;
mod lobby;
mod machines;
mod outbox;
mod replay;
mod stay;
mod throttle;
mod tournaments;

use std::net::IpAddr;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use cupmachine_protocol::{
    ClientMessage, Codec, MAX_REQUEST_BYTES, Refusal, Reply, Request, RequestId, ServerMessage,
    code,
};
use futures::future::OptionFuture;
use futures::{FutureExt, SinkExt, StreamExt};
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::time::{MissedTickBehavior, timeout};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Error, Message};

pub use machines::UPLOAD_SPACE_BYTES;
pub use outbox::{Outbox, frame};

use crate::room::{ConnectionId, Input};
use crate::services::Services;
use crate::{frame_log, listings};
use heartbeat::Heartbeat;
use identity::Identity;
use lobby::LiveLobby;
use machines::Upload;
use stay::Stay;
use throttle::Throttle;

/// The default of 128 KiB would cost that much for every idle connection.
const SOCKET_BUFFER_BYTES: usize = 4 << 10;
const TIME_TO_SAY_GOODBYE: Duration = Duration::from_secs(1);

static LAST_CONNECTION: AtomicU64 = AtomicU64::new(0);

type Socket = WebSocketStream<TcpStream>;

struct Connection {
    id: ConnectionId,
    services: Arc<Services>,
    peer: IpAddr,
    outbox: Arc<Outbox>,
    heartbeat: Heartbeat,
    identity: Option<Identity>,
    stay: Option<Stay>,
    lobby: Option<LiveLobby>,
    upload: Option<Box<Upload>>,
}

/// Serves an upgraded connection. `unread` are bytes that came in behind the handshake.
pub async fn run(
    services: Arc<Services>,
    stream: TcpStream,
    unread: Vec<u8>,
    codec: Codec,
    peer: IpAddr,
) {
    let config = WebSocketConfig::default()
        .read_buffer_size(SOCKET_BUFFER_BYTES)
        .write_buffer_size(SOCKET_BUFFER_BYTES)
        .max_write_buffer_size(2 * cupmachine_protocol::MAX_SERVER_MESSAGE_BYTES)
        .max_frame_size(Some(MAX_REQUEST_BYTES))
        .max_message_size(Some(MAX_REQUEST_BYTES));
    let mut socket = Socket::from_partially_read(stream, unread, Role::Server, Some(config)).await;
    let stopping = services.stopping.clone();
    let mut connection = Connection {
        id: LAST_CONNECTION.fetch_add(1, Ordering::Relaxed),
        services,
        peer,
        outbox: Arc::new(Outbox::new(codec)),
        heartbeat: Heartbeat::new(),
        identity: None,
        stay: None,
        lobby: None,
        upload: None,
    };
    let mut reason = stopping.run_until_cancelled(connection.serve(&mut socket)).await.flatten();
    if stopping.is_cancelled() {
        reason = Some(Refusal::new(
            code::RESTARTING,
            "the server is stopping; your game will go on when it is back",
        ));
    }
    if let Some(stay) = connection.stay.take() {
        stay.send(Input::Left(connection.id)).await;
    }
    let _ = timeout(TIME_TO_SAY_GOODBYE, Box::pin(connection.close(&mut socket, reason))).await;
}

impl Connection {
    /// Runs until the connection must close, and gives the reason if the client should hear one.
    async fn serve(&mut self, socket: &mut Socket) -> Option<Refusal> {
        let mut throttle = Throttle::new(self.services.config.limits.requests_per_second);
        let mut beats = pin!(tokio::time::interval(heartbeat::INTERVAL));
        beats.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let mut ping = None;
            tokio::select! {
                biased;
                () = self.outbox.woken() => {}
                Some(reason) = OptionFuture::from(self.stay.as_mut().map(Stay::dismissal)) => return Some(reason),
                _ = beats.tick() => ping = Some(self.heartbeat.ping()?),
                Some(()) = OptionFuture::from(self.lobby.as_mut().map(LiveLobby::changed)) => Box::pin(self.refresh_lobby()).await,
                incoming = socket.next(), if self.outbox.accepts_requests() => match incoming? {
                    Ok(message) => {
                        throttle.pay().await;
                        self.receive(message).await?;
                    }
                    Err(error) => return unreadable(&error),
                },
            }
            self.send_queued(socket, ping).await?;
            if let Some(stay) = self.stay.as_ref().filter(|_| self.outbox.wants_snapshot()) {
                stay.send(Input::Resync(self.id)).await;
            }
        }
    }

    /// `None` if the client is gone, or reads nothing for as long as it may be silent.
    async fn send_queued(&self, socket: &mut Socket, ping: Option<Message>) -> Option<()> {
        let mut frames = ping.into_iter().chain(self.outbox.take()).peekable();
        if frames.peek().is_none() {
            return Some(());
        }
        let mut frames = futures::stream::iter(frames.map(Ok));
        timeout(heartbeat::SILENCE_LIMIT, socket.send_all(&mut frames)).await.ok()?.ok()
    }

    /// `None` once the client has said goodbye.
    async fn receive(&mut self, message: Message) -> Option<()> {
        self.heartbeat.heard(&message);
        let frame = match &message {
            Message::Text(text) => text.as_bytes(),
            Message::Binary(bytes) => bytes,
            Message::Close(_) => return None,
            Message::Ping(_) | Message::Pong(_) | Message::Frame(_) => return Some(()),
        };
        match self.outbox.codec().decode_request(frame) {
            Ok(message) => {
                frame_log::note(self.outbox.codec(), frame, &message);
                let ClientMessage { id, request } = message;
                self.route(id, request).await
            }
            Err(bad) => drop(self.outbox.push(&ServerMessage::error(bad.id, bad.refusal))),
        }
        Some(())
    }

    async fn route(&mut self, id: RequestId, request: Request) {
        // The rarer requests are boxed, so that an idle connection's task stays small.
        let answer = match request {
            Request::Ping {} => Ok(Reply::Done {}),
            Request::Hello { token, name } => Box::pin(self.hello(token, name)).await,
            Request::Rename { name } => Box::pin(self.rename(&name)).await,
            Request::Forget {} => Box::pin(self.forget()).await,
            Request::ListRooms { after, limit, live } => {
                Box::pin(self.list_rooms(after, limit, live)).await
            }
            Request::CreateRoom(room) => Box::pin(self.create_room(room)).await,
            Request::Leaderboard { game, offset, limit } => {
                Box::pin(listings::leaderboard(&self.services, &game, offset, limit)).await
            }
            Request::Leave {} => Box::pin(self.leave()).map(|()| Ok(Reply::Done {})).await,
            Request::ListGames { after, before, limit, mine } => {
                Box::pin(self.list_games(after, before, limit, mine)).await
            }
            Request::BestResults { limit } => Box::pin(self.best_results(limit)).await,
            Request::GetPastMachine { lesson, offset, limit } => {
                Box::pin(self.past_machine(lesson))
                    .await
                    .map(|past| past.showcase().page(offset, limit))
            }
            Request::GetChoices { position, lesson: Some(lesson) } => {
                Box::pin(self.past_machine(lesson))
                    .await
                    .and_then(|past| past.showcase().choices(&position))
            }
            Request::GetHistory {} => Box::pin(self.history()).await,
            Request::ExportMachine { lesson, offset } => {
                Box::pin(self.export_machine(lesson, offset)).await
            }
            Request::UploadMachine { offset, text } => self.upload_machine(offset, &text),
            Request::GetGame { id } => Box::pin(self.record(id)).await.map(Reply::Game),
            Request::GetReplay { id } => Box::pin(self.get_replay(id)).await,
            Request::GetJoinCode { room } => Box::pin(self.get_join_code(&room)).await,
            Request::GetTournament { id } => Box::pin(self.get_tournament(id)).await,
            Request::ListTournaments { before, limit } => {
                Box::pin(self.list_tournaments(before, limit)).await
            }
            Request::ListTournamentGames { id, after, limit } => {
                Box::pin(self.tournament_games(id, after, limit))
                    .await
                    .map(|(games, next)| Reply::TournamentGames { games, next })
            }
            Request::ExportTournament { id, games, after } => {
                Box::pin(self.export_tournament(id, games, after)).await
            }
            Request::CreateTournament(wanted) => {
                match Box::pin(self.create_tournament(id, wanted)).await {
                    Ok(()) => return,
                    Err(refusal) => Err(refusal),
                }
            }
            Request::Enter(enter) => match Box::pin(self.enter(id, enter)).await {
                Ok(()) => return,
                Err(refusal) => Err(refusal),
            },
            Request::RecoverHostKey { room, operator_key } => {
                Box::pin(self.recover_host_key(&room, &operator_key)).await
            }
            Request::Host(action) => match Box::pin(self.host(id, action)).await.transpose() {
                Some(answer) => answer,
                None => return,
            },
            request => match self.forward(id, request).await {
                Ok(()) => return,
                Err(refusal) => Err(refusal),
            },
        };
        self.outbox.push(&ServerMessage::answer(id, answer));
    }

    async fn close(&self, socket: &mut Socket, reason: Option<Refusal>) {
        if let Some(reason) = &reason {
            self.outbox.push(&ServerMessage::error(None, reason.clone()));
            self.outbox.refuse_unanswered(reason);
            self.send_queued(socket, None).await;
        }
        let _ = SinkExt::close(socket).await;
        if reason.is_some() {
            // Closing with bytes unread would reset the connection, and the reason would be lost.
            let _ = socket.get_mut().shutdown().await;
            let _ = tokio::io::copy(socket.get_mut(), &mut tokio::io::sink()).await;
        }
    }
}

fn unreadable(error: &Error) -> Option<Refusal> {
    match error {
        Error::Capacity(_) => Some(Refusal::new(
            code::TOO_LARGE,
            format!(
                "a frame may hold at most {MAX_REQUEST_BYTES} bytes; connect again and send less"
            ),
        )),
        Error::Utf8(_) | Error::Protocol(_) => Some(Refusal::new(
            code::MALFORMED,
            format!("that is not a valid WebSocket frame ({error}); connect again"),
        )),
        _ => None,
    }
}
