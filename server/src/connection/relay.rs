//! A connection's time in a room of another node. Frames pass both ways as they are.
//!
//! The relay reads from the owner only as fast as the visitor does, so it is the owner that finds
//! a reader slow and sends it a snapshot.

use std::sync::Arc;
use std::time::Duration;

use cupmachine_protocol::{Refusal, Request, code};
use futures::future::{Fuse, FusedFuture};
use futures::{FutureExt, SinkExt, Stream, StreamExt};
use tokio::sync::mpsc;
use tokio::task::JoinHandle;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::protocol::CloseFrame;
use tokio_tungstenite::tungstenite::protocol::frame::FrameHeader;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{CloseCode, Data, OpCode};
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_util::sync::CancellationToken;

use super::heartbeat::SILENCE_LIMIT;
use super::{Connection, Outbox, TIME_TO_SAY_GOODBYE};
use crate::cluster::{Cluster, Link, Term};
use crate::common::names;
use crate::room::Input;
use crate::runner::restarting;
use crate::store::{NodeId, wire};

const REQUESTS_IN_TRANSIT: usize = 4;
const BYTES_IN_A_WRITE: usize = 64 << 10;

pub struct Relay {
    requests: mpsc::Sender<Message>,
    leaving: CancellationToken,
    task: Fuse<JoinHandle<Option<Refusal>>>,
}

impl Relay {
    /// `first` is the owner's answer to `enter`.
    pub fn start(
        cluster: &Cluster,
        (term, owner): (Arc<Term>, NodeId),
        (link, first): (Link, Message),
        outbox: Arc<Outbox>,
    ) -> Relay {
        let ((requests, queued), leaving) =
            (mpsc::channel(REQUESTS_IN_TRANSIT), CancellationToken::new());
        let (departure, left) = (cluster.departure_of(owner), leaving.clone());
        let (count, failures) =
            (cluster.metrics.relayed_connections.clone(), cluster.metrics.relay_failures.clone());
        let task = tokio::spawn(async move {
            count.inc();
            let (sink, stream) = link.socket.split();
            let stream = futures::stream::iter([Ok(first)]).chain(stream);
            let is_closed = tokio::select! {
                is_closed = pass_down(stream, &outbox, &left) => is_closed,
                () = pass_up(sink, queued, &term) => false,
                () = departure.cancelled() => false,
            };
            count.dec();
            if term.closing.is_cancelled() {
                return Some(wire::no_database());
            }
            failures.inc_by((!is_closed).into());
            (!is_closed).then(restarting)
        });
        Relay { requests, leaving, task: task.fuse() }
    }

    /// If the link is gone the frame is lost, and [`Relay::end`] says so.
    pub async fn send(&self, frame: Message) {
        let _ = self.requests.send(frame).await;
    }

    /// Has the owner forgive the visitor's round trip to this node, besides that of the link.
    pub async fn report_lag(&self, lag: Duration) {
        let micros = u32::try_from(lag.as_micros()).unwrap_or(u32::MAX);
        self.send(Message::Ping(micros.to_be_bytes().to_vec().into())).await;
    }

    /// Waits until the link ends. There is no reason to give if the owner has given its own.
    pub async fn end(&mut self) -> Option<Refusal> {
        (&mut self.task).await.unwrap_or_else(|_| Some(restarting()))
    }

    pub fn has_ended(&self) -> bool {
        self.task.is_terminated()
    }

    /// Waits for the room's last message.
    pub async fn leave(self) {
        let Relay { requests, leaving, task } = self;
        leaving.cancel();
        drop(requests);
        if !task.is_terminated() {
            let _ = task.await;
        }
    }
}

impl Connection {
    /// True if the request has gone to the room's owner, which will answer it.
    pub(super) async fn pass_on(&mut self, request: &Request, frame: &Message) -> bool {
        let Some(relay) = &self.relay else { return false };
        match request {
            Request::Ping {}
            | Request::Hello { .. }
            | Request::Forget {}
            | Request::ListRooms { .. }
            | Request::CreateRoom(_)
            | Request::Leaderboard { .. }
            | Request::UploadMachine { .. }
            | Request::GetJoinCode { .. }
            | Request::RecoverHostKey { .. }
            | Request::Enter(_)
            | Request::Leave {} => return false,
            Request::Rename { name } => {
                if let (Some(identity), Ok(name)) = (&mut self.identity, names::visitor_name(name))
                {
                    identity.visitor.name = name;
                }
            }
            _ => {}
        }
        relay.send(frame.clone()).await;
        true
    }

    /// Of a link that ended while in a room, and so without a goodbye: whether its node must have
    /// died. A visitor can bring about silence and a frame too large, and must not gain time by them.
    pub(super) fn has_lost_its_relay(&self, reason: Option<&Refusal>) -> bool {
        self.introduction.is_some()
            && !self.heartbeat.is_silent()
            && reason.is_none_or(|reason| reason.code == code::MALFORMED)
    }

    /// Deals with the frames of control that concern a relay, at either end of its link.
    pub(super) async fn mind_relay(&mut self, frame: &Message) {
        match (frame, &self.relay, self.introduction.is_some()) {
            (Message::Pong(_), Some(relay), _) => relay.report_lag(self.heartbeat.lag()).await,
            (Message::Ping(payload), _, true) => {
                let micros = payload[..].try_into().map_or(0, u32::from_be_bytes);
                self.heartbeat.set_lag_beyond(Duration::from_micros(micros.into()));
            }
            (Message::Close(why), _, true) => {
                if let (Some(stay), Some(CloseFrame { code: CloseCode::Restart, .. })) =
                    (&self.stay, why)
                {
                    stay.send(Input::Displaced(self.id)).await;
                }
                self.leave().await;
            }
            _ => {}
        }
    }
}

/// Ends only once this node is closing and has waited long enough for the owner.
async fn pass_up(
    mut link: impl SinkExt<Message> + Unpin,
    mut requests: mpsc::Receiver<Message>,
    term: &Term,
) {
    let pass = async {
        while let Some(Some(frame)) = term.closing.run_until_cancelled(requests.recv()).await {
            link.send(frame).await.ok()?;
        }
        let code = if term.closing.is_cancelled() { CloseCode::Restart } else { CloseCode::Normal };
        link.send(Message::Close(Some(CloseFrame { code, reason: "".into() }))).await.ok()
    };
    let overdue = term.closing.cancelled().then(|()| tokio::time::sleep(TIME_TO_SAY_GOODBYE));
    // Whether or not the sending went well, what the owner has already said is still to be read.
    tokio::select! {
        () = pass.then(|_| std::future::pending()) => {}
        () = overdue => {}
    }
}

/// True if the owner closed the link in good order.
async fn pass_down(
    mut link: impl Stream<Item = Result<Message, Error>> + Unpin,
    outbox: &Outbox,
    leaving: &CancellationToken,
) -> bool {
    loop {
        // The owner pings, so only a link that is cut can be silent for so long.
        let mut next = Some(timeout(SILENCE_LIMIT, link.next()).await.ok().flatten());
        let (mut frames, mut end) = (Vec::new(), None);
        while let Some(message) = next {
            match message {
                Some(Ok(Message::Text(text))) => reframe(Data::Text, text.as_bytes(), &mut frames),
                Some(Ok(Message::Binary(bytes))) => reframe(Data::Binary, &bytes, &mut frames),
                Some(Ok(Message::Close(_))) => end = Some(true),
                Some(Ok(_)) => {}
                Some(Err(_)) | None => end = Some(false),
            }
            let has_room = end.is_none() && frames.len() < BYTES_IN_A_WRITE;
            next = has_room.then(|| link.next().now_or_never()).flatten();
        }
        outbox.push_frames(&frames);
        outbox.flush();
        if let Some(is_closed) = end {
            return is_closed;
        }
        while outbox.is_waiting_to_write()
            && leaving.run_until_cancelled(outbox.drain_some()).await.is_some()
        {}
    }
}

fn reframe(kind: Data, payload: &[u8], frames: &mut Vec<u8>) {
    let header = FrameHeader { opcode: OpCode::Data(kind), ..FrameHeader::default() };
    header.format(payload.len() as u64, frames).expect("a header can be written to memory");
    frames.extend_from_slice(payload);
}
