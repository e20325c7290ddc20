//! One WebSocket: frames in, frames out, and the requests that need no room.

mod borrowing;
mod closing;
mod copying;
mod elsewhere;
mod frontend;
mod heartbeat;
mod hosting;
mod identity;
mod join_code;
mod lobby;
mod machines;
mod read_ahead;
mod relay;
mod replay;
mod routing;
mod stay;
mod tournaments;
mod transport;
mod watching;

use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use cupmachine_protocol::{MAX_REQUEST_BYTES, ServerMessage, Subprotocol, code};
use futures::SinkExt;
use futures::future::OptionFuture;

use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};
use tokio_util::sync::CancellationToken;

pub use frontend::Frontend;

use crate::audience::{Outbox, frame_log, write_frame};
use crate::cluster::Introduction;
use crate::common::throttle::Throttle;
use crate::common::{ConnectionId, Refusal};
use crate::room::Input;
use crate::runner::Services;
use closing::Closing;
use heartbeat::Heartbeat;
use identity::Identity;
use lobby::LiveLobby;
use machines::Upload;
use read_ahead::ReadAhead;
use relay::Relay;
use stay::Stay;
use transport::Transport;

/// The default of 128 KiB would cost that much for every idle connection.
const READ_BUFFER_BYTES: usize = 1 << 10;
const TIME_TO_SAY_GOODBYE: Duration = Duration::from_secs(1);

static LAST_CONNECTION: AtomicU64 = AtomicU64::new(0);

type Socket = WebSocketStream<Transport>;

/// What the handshake has settled.
#[derive(Debug)]
pub struct Caller {
    pub subprotocol: Subprotocol,
    pub address: IpAddr,
    pub introduction: Option<Box<Introduction>>,
}

struct Connection {
    id: ConnectionId,
    frontend: Arc<Frontend>,
    services: Arc<Services>,
    peer: IpAddr,
    /// Set if it is another node that calls, for a visitor of its own.
    introduction: Option<Box<Introduction>>,
    outbox: Arc<Outbox>,
    heartbeat: Heartbeat,
    /// Cancelled if the client goes while a request is under way.
    gone: CancellationToken,
    throttle: Arc<Throttle>,
    identity: Option<Identity>,
    stay: Option<Stay>,
    /// Takes the place of `stay` in a room of another node.
    relay: Option<Box<Relay>>,
    lobby: Option<LiveLobby>,
    upload: Option<Box<Upload>>,
}

/// Serves an upgraded connection. `unread` are bytes that came in behind the handshake.
pub async fn run(frontend: Arc<Frontend>, stream: TcpStream, unread: Vec<u8>, caller: Caller) {
    let Caller { subprotocol, address: peer, introduction } = caller;
    let services = frontend.services.clone();
    let limits = services.config.limits;
    let largest = Some(limits.frame_bytes.min(MAX_REQUEST_BYTES));
    let config = WebSocketConfig::default()
        .read_buffer_size(READ_BUFFER_BYTES)
        .write_buffer_size(0)
        .max_frame_size(largest)
        .max_message_size(largest);
    let (reader, writer) = stream.into_split();
    let outbox = Arc::new(Outbox::new(subprotocol, writer));
    let transport = Transport { reader, outbox: outbox.clone() };
    let mut socket =
        Socket::from_partially_read(transport, unread, Role::Server, Some(config)).await;
    services.metrics.connections.inc();
    let (stopping, heartbeat) = (services.stopping.clone(), Heartbeat::new(services.clock.now()));
    let mut connection = Connection {
        id: ConnectionId(LAST_CONNECTION.fetch_add(1, Ordering::Relaxed)),
        frontend,
        services,
        peer,
        introduction,
        outbox,
        throttle: Throttle::new(limits.requests_per_second),
        heartbeat,
        gone: CancellationToken::new(),
        identity: None,
        stay: None,
        relay: None,
        lobby: None,
        upload: None,
    };
    let mut closing = stopping.run_until_cancelled(connection.serve(&mut socket)).await.flatten();
    if stopping.is_cancelled() {
        let message = "the server is stopping; your game will go on when it is back";
        closing = Some(Refusal::new(code::RESTARTING, message).into());
    }
    if let Some(stay) = connection.stay.take() {
        if connection.has_lost_its_relay(closing.as_ref())
            || connection.services.clock.is_recovering()
        {
            stay.send(Input::Displaced(connection.id)).await;
        }
        stay.send(Input::Left(connection.id)).await;
    }
    connection.services.metrics.connections.dec();
    let _ = timeout(TIME_TO_SAY_GOODBYE, Box::pin(connection.close(&mut socket, closing))).await;
}

impl Connection {
    /// Runs until the connection must close, and gives the reason if the client should hear one.
    async fn serve(&mut self, socket: &mut Socket) -> Option<Closing> {
        let mut reader = ReadAhead::of(self);
        let mut beats = heartbeat::beats(&self.services.clock);
        socket.send(self.heartbeat.ping(self.services.clock.now())?).await.ok()?;
        loop {
            let needs = Some(self.outbox.needs()).filter(|needs| !needs.is_broken)?;
            if needs.wants_snapshot {
                self.resync().await;
            }
            tokio::select! {
                biased;
                Some(reason) = OptionFuture::from(self.stay.as_mut().map(Stay::dismissal)) => return Some(reason.into()),
                Some(closing) = OptionFuture::from(self.relay.as_deref_mut().map(Relay::end)) => return Some(closing),
                _ = beats.tick() => socket.send(self.heartbeat.ping(self.services.clock.now())?).await.ok()?,
                incoming = reader.next(socket), if needs.accepts_requests => match incoming? {
                    Ok(message) => {
                        tokio::select! {
                            biased;
                            stays = self.receive(message) => stays?,
                            _ = async { Box::pin(reader.listen(socket)).await } => {}
                        }
                        self.heartbeat.listen_again(self.services.clock.now());
                    }
                    Err(error) => return Closing::of_unreadable(&error),
                },
                () = self.outbox.needs_changed() => {}
                () = self.outbox.drain_some(), if needs.is_waiting_to_write => {}
                Some(()) = OptionFuture::from(self.lobby.as_mut().map(LiveLobby::changed)) => Box::pin(self.refresh_lobby()).await,
            }
        }
    }

    async fn resync(&self) {
        self.services.metrics.resyncs.inc();
        match &self.stay {
            Some(stay) => stay.send(Input::Resync(self.id)).await,
            None => self.outbox.start_afresh(),
        }
    }

    /// `None` once the client has said goodbye.
    async fn receive(&mut self, message: Message) -> Option<()> {
        self.heartbeat.note_pong(&message, &self.services.clock);
        if let Some(until) = self.throttle.charge(tokio::time::Instant::now()) {
            self.services.metrics.throttled.inc();
            Box::pin(tokio::time::sleep_until(until)).await;
        }
        let frame = match &message {
            Message::Text(text) => text.as_bytes(),
            Message::Binary(bytes) => bytes,
            control => {
                Box::pin(self.handle_relay_control(control)).await;
                return (!control.is_close()).then_some(());
            }
        };
        let subprotocol = self.outbox.subprotocol();
        match subprotocol.decode_request(frame) {
            Ok((decoded, unknown)) => {
                frame_log::note(subprotocol, frame, || Subprotocol::JsonV1_1.encode(&decoded));
                if self.relay.is_none()
                    || !Box::pin(self.pass_on(&decoded, &unknown, &message)).await
                {
                    self.outbox.note_ignored(decoded.message.id, unknown);
                    self.route(decoded).await
                }
            }
            Err(bad) => self.outbox.push(ServerMessage::error(bad.id, bad.refusal)),
        }
        Some(())
    }
}
