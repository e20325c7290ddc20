//! A WebSocket from one node to another, opened in a visitor's name.

use std::net::IpAddr;

use cupmachine_protocol::{ClientMessage, Extended, Request, ServerMessage, Subprotocol, code};
use futures::{SinkExt, StreamExt};
use hyper::header::{self, HeaderMap};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::client::ClientRequestBuilder;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

use super::Cluster;
use crate::common::Refusal;
use crate::common::secrets;
use crate::store::{Peer, SecretHash};

const SECRET: &str = "cupmachine-node-secret";
const ADDRESS: &str = "cupmachine-visitor-address";
const OPERATOR: &str = "cupmachine-operator-hash";
const READ_BUFFER_BYTES: usize = 4 << 10;

/// What a node knows of a visitor, and tells the node that it calls.
#[derive(Clone, Copy, Debug)]
pub struct Introduction {
    pub address: IpAddr,
    /// Of the operator's key on the node that the visitor reached.
    pub operator_hash: Option<SecretHash>,
}

#[derive(Debug)]
pub struct Link {
    pub socket: WebSocketStream<TcpStream>,
    /// What the other node agreed to. The visitor can read its frames.
    pub subprotocol: Subprotocol,
}

impl Introduction {
    /// `None` for a visitor who calls for itself.
    pub fn read(
        headers: &HeaderMap,
        cluster: Option<&Cluster>,
    ) -> Result<Option<Introduction>, Refusal> {
        if !headers.contains_key(SECRET) {
            return Ok(None);
        }
        let text = |name: &str| headers.get(name)?.to_str().ok();
        let believe = || {
            // Hashes are compared, so that the time taken says nothing of the secret.
            (secrets::hash(text(SECRET)?) == secrets::hash(&cluster?.secret)).then_some(())?;
            let operator_hash =
                text(OPERATOR).and_then(|hash| hex::decode(hash).ok()?.try_into().ok());
            Some(Introduction { address: text(ADDRESS)?.parse().ok()?, operator_hash })
        };
        believe().map(Some).ok_or_else(|| {
            let message =
                "this server is not a node of your database; check each node's --advertise";
            Refusal::new(code::NOT_ALLOWED, message)
        })
    }
}

impl Link {
    /// Calls a node, as the visitor of `token` if there is one, and sends one request. Gives the
    /// answer, both as it came and decoded, or `None` if it is worth trying again.
    pub async fn ask(
        cluster: &Cluster,
        peer: &Peer,
        (introduction, token): (Introduction, Option<&str>),
        subprotocol: Subprotocol,
        request: Extended<ClientMessage>,
    ) -> Option<(Link, Message, Extended<ServerMessage>)> {
        let converse = async {
            let mut link = Link::open(cluster, peer, introduction, subprotocol).await?;
            let hello = token.map(|token| {
                let hello = Request::Hello { token: Some(token.to_owned()), name: None };
                ClientMessage { id: request.message.id, request: hello }.into()
            });
            let mut last = None;
            for request in hello.into_iter().chain([request]) {
                last = link.exchange(&request).await?;
                if !last.as_ref().is_some_and(|(_, answer)| is_reply(&answer.message)) {
                    break;
                }
            }
            let last = last.filter(|(_, answer)| is_final(&answer.message));
            Ok::<_, Error>(last.map(|(frame, answer)| (link, frame, answer)))
        };
        match cluster.departure_of(peer.id).run_until_cancelled(converse).await? {
            Ok(answered) => answered,
            Err(error) => {
                cluster.report_unreachable(peer, error);
                None
            }
        }
    }

    async fn open(
        cluster: &Cluster,
        peer: &Peer,
        introduction: Introduction,
        subprotocol: Subprotocol,
    ) -> Result<Link, Error> {
        // In JSON the frames are the same either way, but only the newer name shows what the peer knows.
        let subprotocol = match subprotocol {
            Subprotocol::JsonV1 => Subprotocol::JsonV1_1,
            other => other,
        };
        let request = ClientRequestBuilder::new(format!("ws://{}/", peer.address).parse()?)
            .with_header(header::SEC_WEBSOCKET_PROTOCOL.as_str(), subprotocol.or_older())
            .with_header(SECRET, &cluster.secret)
            .with_header(ADDRESS, introduction.address.to_string())
            .with_header(OPERATOR, introduction.operator_hash.map(hex::encode).unwrap_or_default());
        let stream = TcpStream::connect(&peer.address).await?;
        stream.set_nodelay(true)?;
        let config =
            WebSocketConfig::default().read_buffer_size(READ_BUFFER_BYTES).write_buffer_size(0);
        let (socket, response) = client_async_with_config(request, stream, Some(config)).await?;
        let agreed = (response.headers().get(header::SEC_WEBSOCKET_PROTOCOL))
            .and_then(|name| Subprotocol::named(name.to_str().ok()?));
        Ok(Link { socket, subprotocol: agreed.unwrap_or(subprotocol) })
    }

    /// Nothing comes ahead of the answer, as the connection is in no room until then.
    async fn exchange(
        &mut self,
        request: &Extended<ClientMessage>,
    ) -> Result<Option<(Message, Extended<ServerMessage>)>, Error> {
        self.socket.send(Message::binary(self.subprotocol.encode(request))).await?;
        loop {
            let frame = self.socket.next().await.ok_or(Error::ConnectionClosed)??;
            if frame.is_text() || frame.is_binary() {
                let answer = self.subprotocol.decode_server_message(&frame.clone().into_data());
                return Ok(answer.ok().flatten().map(|answer| (frame, answer)));
            }
        }
    }
}

fn is_reply(answer: &ServerMessage) -> bool {
    matches!(answer, ServerMessage::Reply { .. })
}

fn is_final(answer: &ServerMessage) -> bool {
    !matches!(answer, ServerMessage::Error { code, .. }
        if code == code::RESTARTING || code == code::STORAGE_FAILED)
}
