//! One WebSocket to a server. [`Session`](crate::Session) is the one that survives a drop.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use cupmachine_protocol::{
    ClientMessage, Codec, Enter, Event, Extended, Follow, MAX_SERVER_MESSAGE_BYTES, Refusal, Reply,
    Request, RequestId, ServerMessage, Snapshot, Subprotocol, Welcome, code,
};
use futures::{SinkExt, StreamExt};
#[cfg(unix)]
use rustix::io::Errno;
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::http::header;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{
    Connector, MaybeTlsStream, WebSocketStream, connect_async_tls_with_config,
};

use crate::error::NO_ANSWER;
use crate::older_server::{OlderServer, without_new_topics};
use crate::{ClientError, Keyring, ServerAddress};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(8);
const ANSWER_TIMEOUT: Duration = Duration::from_secs(30);
const READ_BUFFER_BYTES: usize = 8 << 10;

/// Made once, because reading the system's certificates takes longer than connecting.
static TLS: LazyLock<Connector> = LazyLock::new(|| {
    let mut roots = rustls::RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    #[allow(deprecated, reason = "ring has no post-quantum key exchange, but needs no cmake")]
    let config = rustls::ClientConfig::builder().with_root_certificates(roots);
    Connector::Rustls(Arc::new(config.with_no_client_auth()))
});

/// Ids from here up are the connection's own, and those below are its user's.
pub(crate) const FIRST_OWN_ID: RequestId = 1 << 31;

/// A new key, for a request that must not be carried out twice.
pub fn new_key() -> String {
    hex::encode(rand::random::<[u8; 12]>())
}

/// Which server to call, and as whom.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Profile {
    /// The server.
    pub server: ServerAddress,
    /// The secrets for it.
    pub keyring: Keyring,
    /// The name to take. Without one, the visitor keeps the name it has.
    pub name: Option<String>,
    /// A host key to use in place of the keyring's.
    pub host_key: Option<String>,
    /// Bincode, unless changed.
    pub codec: Codec,
}

impl Profile {
    /// The visitor whose secrets are kept under `home`.
    pub fn new(server: ServerAddress, home: &Path) -> Profile {
        Profile {
            keyring: Keyring::new(home, &server),
            server,
            name: None,
            host_key: None,
            codec: Codec::Bincode,
        }
    }

    /// The request that enters a room, with the host key if there is one.
    pub fn entry(&self, room: &str, follow: Follow) -> Result<Enter, ClientError> {
        let host_key = self.host_key.clone().or(self.keyring.host_key(room)?);
        Ok(Enter { room: room.to_owned(), host_key, follow, ..Enter::default() })
    }
}

/// The server's last word on a request.
pub(crate) type Answer = Extended<Result<Reply, Refusal>>;

/// An open connection.
///
/// The methods that end in `_extended` also carry a message's [extra fields](Extended). An answer's
/// `ignored` names those of its request that the server did not know, whatever its release.
#[derive(Debug)]
pub struct Connection {
    socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    subprotocol: Subprotocol,
    older_server: OlderServer,
    link_server: ServerAddress,
    last_id: RequestId,
    /// What arrived while [`Connection::request`] waited for its answer.
    overtaken: VecDeque<Extended<ServerMessage>>,
}

impl Connection {
    /// Connects without saying who is calling, which is enough to list rooms.
    pub async fn open(profile: &Profile) -> Result<Connection, ClientError> {
        let unreachable =
            |cause: String| ClientError::Unreachable { server: profile.server.authority(), cause };
        let mut request = profile
            .server
            .socket_url()
            .into_client_request()
            .map_err(|error| unreachable(error.to_string()))?;
        request.headers_mut().insert(
            header::SEC_WEBSOCKET_PROTOCOL,
            Subprotocol::newest(profile.codec).or_older().parse().expect("the names are ASCII"),
        );
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER_BYTES)
            .max_message_size(Some(MAX_SERVER_MESSAGE_BYTES));
        let without_delay = true;
        let tls = (request.uri().scheme_str() == Some("wss")).then(|| TLS.clone());
        match timeout(
            CONNECT_TIMEOUT,
            connect_async_tls_with_config(request, Some(config), without_delay, tls),
        )
        .await
        {
            Ok(Ok((socket, response))) => Ok(Connection {
                socket,
                subprotocol: (response.headers().get(header::SEC_WEBSOCKET_PROTOCOL))
                    .and_then(|name| Subprotocol::named(name.to_str().ok()?))
                    .ok_or(ClientError::Unexpected)?,
                older_server: OlderServer::default(),
                link_server: profile.server.clone(),
                last_id: FIRST_OWN_ID,
                overtaken: VecDeque::new(),
            }),
            Ok(Err(Error::Http(response))) => {
                let refusal = response
                    .body()
                    .as_deref()
                    .and_then(|body| serde_json::from_slice::<Refusal>(body).ok());
                Err(refusal.map_or_else(
                    || unreachable(format!("it answered {}", response.status())),
                    ClientError::Refused,
                ))
            }
            Ok(Err(error)) => Err(unreachable(in_words(&error))),
            Err(_) => Err(unreachable(NO_ANSWER.to_owned())),
        }
    }

    /// Connects as the profile's visitor, keeping the token if it is a new one.
    pub async fn as_visitor(profile: &Profile) -> Result<(Connection, Welcome), ClientError> {
        let mut connection = Connection::open(profile).await?;
        let token = profile.keyring.token()?;
        let welcome = match connection.hello(token.clone(), profile.name.clone()).await {
            Err(ClientError::Refused(refusal)) if refusal.code == code::BAD_VALUE => {
                let cause = std::io::Error::other(
                    "it does not hold a token; restore it, or delete it to become a new visitor",
                );
                return Err(ClientError::Keyring { path: profile.keyring.token_path(), cause });
            }
            answer => answer?,
        };
        if token.is_none() && profile.keyring.keep_first_token(&welcome.token)? != welcome.token {
            // Games played under a token that is not kept could never be resumed.
            drop(connection);
            return Box::pin(Connection::as_visitor(profile)).await;
        }
        Ok((connection, welcome))
    }

    /// Says who is calling.
    pub async fn hello(
        &mut self,
        token: Option<String>,
        name: Option<String>,
    ) -> Result<Welcome, ClientError> {
        let reply = self.request_extended(Request::Hello { token, name }.into()).await?;
        if let Some(public) = reply.extras.public_url.as_ref().and_then(|url| url.parse().ok()) {
            self.link_server = public;
        }
        match reply.message {
            Reply::Welcome(welcome) => Ok(welcome),
            _ => Err(ClientError::Unexpected),
        }
    }

    /// The server as links for others should name it, which it says in answer to `hello`.
    pub fn link_server(&self) -> &ServerAddress {
        &self.link_server
    }

    /// Goes into a room.
    pub async fn enter(&mut self, enter: Enter) -> Result<Snapshot, ClientError> {
        Ok(self.enter_extended(enter.into()).await?.message)
    }

    /// [`Connection::enter`], with extra fields.
    pub async fn enter_extended(
        &mut self,
        enter: Extended<Enter>,
    ) -> Result<Extended<Snapshot>, ClientError> {
        snapshot_in(self.request_extended(enter.map(Request::Enter)).await?)
    }

    /// Sends a request and waits for its answer. Events that come meanwhile wait for [`Connection::receive`].
    pub async fn request(&mut self, request: Request) -> Result<Reply, ClientError> {
        Ok(self.request_extended(request.into()).await?.message)
    }

    /// [`Connection::request`], with extra fields.
    pub async fn request_extended(
        &mut self,
        request: Extended<Request>,
    ) -> Result<Extended<Reply>, ClientError> {
        let Answer { message, extras } = self.exchange(request).await?;
        Ok(Extended { message: message?, extras })
    }

    /// [`Connection::request`] for a slow one. `progress` is told how much is done, and of how much.
    pub async fn request_with_progress(
        &mut self,
        request: Request,
        progress: impl FnMut(u64, u64),
    ) -> Result<Reply, ClientError> {
        let sent = self.send_own(request.into()).await?;
        Ok(self.answer_to(sent, progress).await?.message?)
    }

    /// Sends a request whose answer will come from [`Connection::receive`]. Keep its id below 2^31.
    pub async fn send(&mut self, message: &ClientMessage) -> Result<(), ClientError> {
        self.send_frame(self.subprotocol.codec().encode(message)).await
    }

    /// [`Connection::send`], with extra fields.
    pub async fn send_extended(
        &mut self,
        message: &Extended<ClientMessage>,
    ) -> Result<(), ClientError> {
        if !self.subprotocol.promises_extras() {
            self.older_server.note_request(message);
            return self.send_frame(self.subprotocol.encode(&without_new_topics(message))).await;
        }
        self.send_frame(self.subprotocol.encode(message)).await
    }

    /// The next message. An error about the whole connection comes as [`ClientError::Refused`].
    pub async fn receive(&mut self) -> Result<ServerMessage, ClientError> {
        Ok(self.receive_extended().await?.message)
    }

    /// [`Connection::receive`], with extra fields.
    pub async fn receive_extended(&mut self) -> Result<Extended<ServerMessage>, ClientError> {
        match self.overtaken.pop_front() {
            Some(message) => Ok(message),
            None => self.read().await,
        }
    }

    pub(crate) async fn exchange(
        &mut self,
        request: Extended<Request>,
    ) -> Result<Answer, ClientError> {
        let sent = self.send_own(request).await?;
        self.answer_to(sent, |_, _| ()).await
    }

    /// A server that answers pings is still at work, and is waited for.
    async fn answer_to(
        &mut self,
        sent: RequestId,
        mut progress: impl FnMut(u64, u64),
    ) -> Result<Answer, ClientError> {
        let mut ping = None;
        loop {
            let Ok(read) = timeout(ANSWER_TIMEOUT / 2, self.read()).await else {
                ping.is_none().then_some(()).ok_or_else(|| lost("no answer"))?;
                ping = Some(self.send_own(Request::Ping {}.into()).await?);
                continue;
            };
            let Extended { message, extras } = read?;
            match message {
                ServerMessage::Reply { id, .. } if ping == Some(id) => ping = None,
                ServerMessage::Event(Event::Progress { done, total, .. }) => progress(done, total),
                ServerMessage::Reply { id, body } if id == sent => {
                    return Ok(Answer { message: Ok(body), extras });
                }
                ServerMessage::Error { id: Some(id), code, message } if id == sent => {
                    return Ok(Answer { message: Err(Refusal { code, message }), extras });
                }
                message => self.overtaken.push_back(Extended { message, extras }),
            }
        }
    }

    pub(crate) async fn send_own(
        &mut self,
        request: Extended<Request>,
    ) -> Result<RequestId, ClientError> {
        self.last_id = self.last_id.wrapping_add(1) | FIRST_OWN_ID;
        let id = self.last_id;
        self.send_extended(&request.map(|request| ClientMessage { id, request })).await.map(|()| id)
    }

    pub(crate) fn take_overtaken(&mut self) -> VecDeque<Extended<ServerMessage>> {
        std::mem::take(&mut self.overtaken)
    }

    async fn send_frame(&mut self, bytes: Vec<u8>) -> Result<(), ClientError> {
        let frame = match self.subprotocol.codec() {
            Codec::Json => Message::text(String::from_utf8_lossy(&bytes).into_owned()),
            Codec::Bincode => Message::binary(bytes),
        };
        let sent = timeout(ANSWER_TIMEOUT, self.socket.send(frame))
            .await
            .map_err(|_| lost("no answer"))?;
        sent.map_err(|error| lost(&in_words(&error)))
    }

    async fn read(&mut self) -> Result<Extended<ServerMessage>, ClientError> {
        loop {
            let frame = match self.socket.next().await {
                None | Some(Ok(Message::Close(_))) => return Err(lost("the server closed it")),
                Some(Err(error)) => return Err(lost(&in_words(&error))),
                Some(Ok(frame @ (Message::Text(_) | Message::Binary(_)))) => frame.into_data(),
                Some(Ok(_)) => continue,
            };
            let decoded = self.subprotocol.decode_server_message(&frame);
            let Some(mut extended) = decoded.map_err(|_| ClientError::Unexpected)? else {
                continue;
            };
            if let ServerMessage::Error { id: None, code, message } = extended.message {
                return Err(Refusal { code, message }.into());
            }
            self.older_server.complete(&mut extended);
            return Ok(extended);
        }
    }
}

/// The snapshot that answers `enter` or `follow`.
pub(crate) fn snapshot_in(reply: Extended<Reply>) -> Result<Extended<Snapshot>, ClientError> {
    match reply.message {
        Reply::Snapshot(snapshot) => Ok(Extended { message: *snapshot, extras: reply.extras }),
        _ => Err(ClientError::Unexpected),
    }
}

fn lost(cause: &str) -> ClientError {
    ClientError::Lost(cause.to_owned())
}

fn in_words(error: &Error) -> String {
    match error {
        #[cfg(unix)]
        Error::Io(cause) if Errno::from_io_error(cause) == Some(Errno::MFILE) => {
            crate::error::OUT_OF_FILES.to_owned()
        }
        Error::Io(cause) if cause.raw_os_error().is_some() => cause.kind().to_string(),
        Error::Io(cause) => cause.to_string(),
        Error::Protocol(_) | Error::ConnectionClosed | Error::AlreadyClosed => {
            "the other end broke off".to_owned()
        }
        other => other.to_string(),
    }
}
