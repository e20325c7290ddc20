//! Listening to a client while one of its requests takes long.
//!
//! Requests are still carried out one by one, in order. But pings are answered meanwhile, and the
//! work ends if the client goes.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use cupmachine_protocol::{ClientMessage, Reply, Request, ServerMessage, code};
use futures::StreamExt;
use tokio::time::sleep;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_util::sync::CancellationToken;

use super::{Connection, Socket};
use crate::audience::Outbox;
use crate::common::Refusal;

/// A request that is done sooner never notices any of this.
const SLOW: Duration = Duration::from_millis(200);
/// These frames are not yet charged to the visitor's rate.
const BETWEEN_FRAMES: Duration = Duration::from_millis(10);
const MOST_HELD: usize = 32;

pub type Incoming = Option<Result<Message, Error>>;

pub struct ReadAhead {
    outbox: Arc<Outbox>,
    gone: CancellationToken,
    held: VecDeque<Incoming>,
}

impl ReadAhead {
    pub fn of(connection: &Connection) -> ReadAhead {
        let (outbox, gone) = (connection.outbox.clone(), connection.gone.clone());
        ReadAhead { outbox, gone, held: VecDeque::new() }
    }

    /// What was read ahead comes first.
    pub async fn next(&mut self, socket: &mut Socket) -> Incoming {
        match self.held.pop_front() {
            Some(incoming) => incoming,
            None => socket.next().await,
        }
    }

    /// Never ends.
    pub async fn listen(&mut self, socket: &mut Socket) -> Option<()> {
        sleep(SLOW).await;
        while self.held.len() < MOST_HELD && !self.gone.is_cancelled() {
            let needs = self.outbox.needs();
            tokio::select! {
                incoming = socket.next(), if needs.accepts_requests => self.take(incoming),
                () = self.outbox.drain_some(), if needs.is_waiting_to_write => {}
                () = self.outbox.needs_changed() => {}
            }
            sleep(BETWEEN_FRAMES).await;
        }
        std::future::pending().await
    }

    fn take(&mut self, incoming: Incoming) {
        match &incoming {
            Some(Ok(frame @ (Message::Text(_) | Message::Binary(_)))) => {
                let decoded = self.outbox.subprotocol().decode_request(&frame.clone().into_data());
                if let Ok(ClientMessage { id, request: Request::Ping {} }) =
                    decoded.map(|(decoded, _)| decoded.message)
                {
                    self.outbox.push(ServerMessage::answer(id, Ok(Reply::Done {})));
                    return self.outbox.flush();
                }
            }
            Some(Ok(Message::Close(_)) | Err(_)) | None => self.gone.cancel(),
            // The library answers it.
            Some(Ok(Message::Ping(_))) => return,
            Some(Ok(_)) => {}
        }
        self.held.push_back(incoming);
    }
}

impl Connection {
    /// For slow work that changes nothing until it is done.
    pub(super) async fn unless_gone<T>(
        &self,
        work: impl Future<Output = Result<T, Refusal>>,
    ) -> Result<T, Refusal> {
        let left = || Refusal::new(code::RESTARTING, "the connection closed first; ask again");
        self.gone.run_until_cancelled(work).await.ok_or_else(left)?
    }
}
