//! A connection's time in a room of another node. Frames pass both ways as they are.
//!
//! The relay reads from the owner only as fast as the visitor does, so it is the owner that finds
//! a reader slow and sends it a snapshot.

use std::sync::Arc;
use std::time::Duration;

use cupmachine_protocol::{ClientMessage, Extended, Request, Subprotocol, code};
use futures::future::{Fuse, FusedFuture};
use futures::{FutureExt, SinkExt, Stream, StreamExt};
use tokio::sync::mpsc;
use tokio::task::JoinHandle;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::protocol::CloseFrame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_util::sync::CancellationToken;

use super::closing::Closing;
use super::heartbeat::SILENCE_LIMIT;
use super::{Connection, Outbox, TIME_TO_SAY_GOODBYE};
use crate::cluster::{Cluster, Link, Term};
use crate::room::Input;
use crate::runner::restarting;
use crate::store::{NodeId, wire};

const REQUESTS_IN_TRANSIT: usize = 4;
const BYTES_IN_A_WRITE: usize = 64 << 10;

pub struct Relay {
    subprotocol: Subprotocol,
    requests: mpsc::Sender<Message>,
    leaving: CancellationToken,
    task: Fuse<JoinHandle<Closing>>,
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
        let subprotocol = link.subprotocol;
        let task = tokio::spawn(async move {
            count.inc();
            let (sink, stream) = link.socket.split();
            let stream = futures::stream::iter([Ok(first)]).chain(stream);
            let closed_with = tokio::select! {
                closed_with = pass_down(stream, &outbox, &left) => closed_with,
                () = pass_up(sink, queued, &term) => None,
                () = departure.cancelled() => None,
            };
            count.dec();
            if term.closing.is_cancelled() {
                return wire::no_database().into();
            }
            failures.inc_by(closed_with.is_none().into());
            closed_with.map_or_else(|| restarting().into(), |code| Closing { code, refusal: None })
        });
        Relay { subprotocol, requests, leaving, task: task.fuse() }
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

    /// Waits until the link ends. There is no refusal to send if the owner has given its own.
    pub async fn end(&mut self) -> Closing {
        (&mut self.task).await.unwrap_or_else(|_| restarting().into())
    }

    /// Waits for the room's last message.
    pub async fn leave(self) {
        let Relay { requests, leaving, task, .. } = self;
        leaving.cancel();
        drop(requests);
        if !task.is_terminated() {
            let _ = task.await;
        }
    }
}

impl Connection {
    /// True if the request has gone to the room's owner, which will answer it.
    pub(super) async fn pass_on(
        &mut self,
        decoded: &Extended<ClientMessage>,
        unknown: &[String],
        frame: &Message,
    ) -> bool {
        let Some(relay) = &self.relay else { return false };
        match &decoded.message.request {
            Request::Ping {}
            | Request::Hello { .. }
            | Request::Forget {}
            | Request::ListRooms { .. }
            | Request::CreateRoom(_)
            | Request::Leaderboard { .. }
            | Request::DescribeGame(_)
            | Request::UploadMachine { .. }
            | Request::GetJoinCode { .. }
            | Request::GetAgenda {}
            | Request::GetInvitation { .. }
            | Request::GetQrCode { .. }
            | Request::RecoverHostKey { .. }
            | Request::Enter(_)
            | Request::Leave {} => return false,
            Request::GetMachine { .. } if decoded.extras.room.is_some() => return false,
            _ => {}
        }
        if relay.subprotocol.promises_extras() || decoded.extras.is_empty() && unknown.is_empty() {
            relay.send(frame.clone()).await;
        } else {
            // An owner of an older release would neither read these fields nor say so.
            self.outbox.note_ignored(decoded.message.id, decoded.extras.names());
            self.outbox.note_ignored(decoded.message.id, unknown);
            relay.send(Message::binary(relay.subprotocol.codec().encode(&decoded.message))).await;
        }
        true
    }

    /// Of a link that ended while in a room, and so without a goodbye: whether its node must have
    /// died. A visitor can bring about silence and a frame too large, and must not gain time by them.
    pub(super) fn has_lost_its_relay(&self, closing: Option<&Closing>) -> bool {
        self.introduction.is_some()
            && !self.heartbeat.is_silent(self.services.clock.now())
            && closing
                .and_then(|closing| closing.refusal.as_ref())
                .is_none_or(|why| why.code == code::MALFORMED)
    }

    /// Deals with the frames of control that concern a relay, at either end of its link.
    pub(super) async fn handle_relay_control(&mut self, frame: &Message) {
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

/// Gives the owner's code, if it closed the link in good order.
async fn pass_down(
    mut link: impl Stream<Item = Result<Message, Error>> + Unpin,
    outbox: &Outbox,
    leaving: &CancellationToken,
) -> Option<CloseCode> {
    loop {
        // The owner pings, so only a link that is cut can be silent for so long.
        let mut next = Some(timeout(SILENCE_LIMIT, link.next()).await.ok().flatten());
        let (mut frames, mut end) = (Vec::new(), None);
        while let Some(message) = next {
            match message {
                Some(Ok(Message::Text(text))) => outbox.write_relayed(text.as_bytes(), &mut frames),
                Some(Ok(Message::Binary(bytes))) => outbox.write_relayed(&bytes, &mut frames),
                Some(Ok(Message::Close(why))) => {
                    end = Some(Some(why.map_or(CloseCode::Away, |why| why.code)))
                }
                Some(Ok(_)) => {}
                Some(Err(_)) | None => end = Some(None),
            }
            let has_room = end.is_none() && frames.len() < BYTES_IN_A_WRITE;
            next = has_room.then(|| link.next().now_or_never()).flatten();
        }
        outbox.push_frames(&frames);
        outbox.flush();
        if let Some(closed_with) = end {
            return closed_with;
        }
        while outbox.is_waiting_to_write()
            && leaving.run_until_cancelled(outbox.drain_some()).await.is_some()
        {}
    }
}
