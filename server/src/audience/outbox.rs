//! The bytes that wait for one socket. Whoever queues them also writes them, which spares a task
//! switch for each message; the connection's own task steps in only when the socket is full.

use std::collections::BTreeMap;
use std::io;

use cupmachine_protocol::{
    Codec, Event, Extended, MAX_SERVER_MESSAGE_BYTES, RequestId, ServerMessage, Subprotocol,
};
use parking_lot::Mutex;
use tokio::net::tcp::OwnedWriteHalf;
use tokio::sync::Notify;
use tokio_tungstenite::tungstenite::protocol::frame::FrameHeader;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};

use crate::common::Refusal;

/// Past this backlog, requests are not read and events are dropped, until a snapshot takes their place.
const MAX_BACKLOG_BYTES: usize = 512 << 10;
/// Past this, of messages that cannot be dropped, the connection is closed.
const MAX_QUEUED_BYTES: usize = 2 * MAX_SERVER_MESSAGE_BYTES;
/// A buffer up to this size is kept for the next message.
const KEPT_BYTES: usize = 512;
/// A client with this many requests unanswered is not read until one is.
const MAX_UNANSWERED: usize = 32;

/// Appends a message as a whole WebSocket frame. A server's frames are not masked, so one serves every reader.
pub fn write_frame(
    subprotocol: Subprotocol,
    message: &Extended<ServerMessage>,
    bytes: &mut Vec<u8>,
) {
    let start = bytes.len();
    subprotocol.encode_onto(message, bytes);
    super::frame_log::note(subprotocol, &bytes[start..], || Subprotocol::JsonV1_1.encode(message));
    let payload_bytes = bytes.len() - start;
    write_header(subprotocol, payload_bytes, bytes);
    bytes[start..].rotate_left(payload_bytes);
}

fn write_header(subprotocol: Subprotocol, payload_bytes: usize, bytes: &mut Vec<u8>) {
    let kind = if subprotocol.codec() == Codec::Json { Data::Text } else { Data::Binary };
    let header = FrameHeader { opcode: OpCode::Data(kind), ..FrameHeader::default() };
    header.format(payload_bytes as u64, bytes).expect("a header can be written to memory");
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Flow {
    #[default]
    Live,
    /// Events were dropped, and the room has yet to be asked for a snapshot.
    Behind,
    AwaitingSnapshot,
    Broken,
}

#[derive(Debug, Default)]
struct Queue {
    bytes: Vec<u8>,
    flow: Flow,
    unanswered: Vec<RequestId>,
    /// The unknown fields of requests, until their answers name them.
    ignored: BTreeMap<RequestId, Vec<String>>,
}

/// What the connection's task must do for its outbox.
#[derive(Clone, Copy, Debug)]
pub struct Needs {
    pub is_broken: bool,
    pub is_waiting_to_write: bool,
    pub accepts_requests: bool,
    /// True once for each time that events were dropped.
    pub wants_snapshot: bool,
}

#[derive(Debug)]
pub struct Outbox {
    subprotocol: Subprotocol,
    socket: OwnedWriteHalf,
    queue: Mutex<Queue>,
    needs_changed: Notify,
}

impl Outbox {
    pub fn new(subprotocol: Subprotocol, socket: OwnedWriteHalf) -> Outbox {
        Outbox { subprotocol, socket, queue: Mutex::default(), needs_changed: Notify::new() }
    }

    pub fn subprotocol(&self) -> Subprotocol {
        self.subprotocol
    }

    /// Queues a message that is never dropped.
    pub fn push(&self, message: impl Into<Extended<ServerMessage>>) {
        let (mut message, mut queue) = (message.into(), self.queue.lock());
        queue.name_ignored(&mut message);
        match &message.message {
            ServerMessage::Reply { id, .. } | ServerMessage::Error { id: Some(id), .. } => {
                if queue.unanswered.len() >= MAX_UNANSWERED {
                    self.needs_changed.notify_one();
                }
                if let Some(place) = queue.unanswered.iter().position(|waiting| waiting == id) {
                    queue.unanswered.remove(place);
                }
            }
            ServerMessage::Event(Event::Snapshot(_)) => queue.catch_up(),
            _ => {}
        }
        queue.append(|bytes| write_frame(self.subprotocol, &message, bytes));
    }

    /// Appends a message from another node as a whole frame, unchanged unless it has fields to name.
    pub fn write_relayed(&self, payload: &[u8], frames: &mut Vec<u8>) {
        let mut queue = self.queue.lock();
        if !queue.ignored.is_empty()
            && let Ok(Some(mut message)) = self.subprotocol.decode_server_message(payload)
        {
            queue.name_ignored(&mut message);
            return write_frame(self.subprotocol, &message, frames);
        }
        write_header(self.subprotocol, payload.len(), frames);
        frames.extend_from_slice(payload);
    }

    /// Has the answer to a request say that these fields of it were ignored.
    pub fn note_ignored(&self, id: RequestId, names: impl IntoIterator<Item: Into<String>>) {
        for name in names {
            let ignored = &mut self.queue.lock().ignored;
            // Only an older node that never answers could leave so many.
            if ignored.len() <= MAX_UNANSWERED {
                ignored.entry(id).or_default().push(name.into());
            }
        }
    }

    /// Queues whole frames that are never dropped.
    pub fn push_frames(&self, frames: &[u8]) {
        self.queue.lock().append(|bytes| bytes.extend_from_slice(frames));
    }

    /// Queues an event, unless the client is too far behind. True if nothing was waiting before it.
    pub fn push_event(&self, frame: &[u8]) -> bool {
        let mut queue = self.queue.lock();
        if queue.flow == Flow::Live && queue.bytes.len() > MAX_BACKLOG_BYTES {
            queue.flow = Flow::Behind;
        }
        let is_first = queue.bytes.is_empty();
        if queue.flow == Flow::Live {
            queue.append(|bytes| bytes.extend_from_slice(frame));
        }
        is_first
    }

    /// Writes as much as the socket takes now.
    pub fn flush(&self) {
        if !self.write(&mut self.queue.lock()) {
            self.needs_changed.notify_one();
        }
    }

    /// Waits until the socket takes more, and writes it.
    pub async fn drain_some(&self) {
        let _ = self.socket.writable().await;
        self.write(&mut self.queue.lock());
    }

    /// Writes what it can, and says what else is needed.
    pub fn needs(&self) -> Needs {
        let mut queue = self.queue.lock();
        self.write(&mut queue);
        let wants_snapshot = queue.flow == Flow::Behind && queue.bytes.is_empty();
        if wants_snapshot {
            queue.flow = Flow::AwaitingSnapshot;
        }
        Needs {
            is_broken: queue.flow == Flow::Broken,
            is_waiting_to_write: !queue.bytes.is_empty(),
            accepts_requests: queue.unanswered.len() < MAX_UNANSWERED
                && queue.bytes.len() <= MAX_BACKLOG_BYTES,
            wants_snapshot,
        }
    }

    pub fn is_waiting_to_write(&self) -> bool {
        !self.queue.lock().bytes.is_empty()
    }

    pub async fn needs_changed(&self) {
        self.needs_changed.notified().await;
    }

    /// Forgets any gap in the events of a room that the connection has left.
    pub fn start_afresh(&self) {
        self.queue.lock().catch_up();
    }

    pub fn expect_answer(&self, id: RequestId) {
        self.queue.lock().unanswered.push(id);
    }

    /// Answers every request that its room never will.
    pub fn refuse_unanswered(&self, reason: &Refusal) {
        let unanswered = std::mem::take(&mut self.queue.lock().unanswered);
        for id in unanswered {
            self.push(reason.clone().answering(Some(id)));
        }
    }

    /// False if the connection's task has something to do afterwards.
    fn write(&self, queue: &mut Queue) -> bool {
        let was_reading = queue.bytes.len() <= MAX_BACKLOG_BYTES;
        if !queue.bytes.is_empty() {
            match self.socket.try_write(&queue.bytes) {
                Ok(written) if written == queue.bytes.len() && written > KEPT_BYTES => {
                    queue.bytes = Vec::new()
                }
                Ok(written) => drop(queue.bytes.drain(..written)),
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                Err(_) => (queue.bytes, queue.flow) = (Vec::new(), Flow::Broken),
            }
        }
        was_reading
            && queue.bytes.is_empty()
            && matches!(queue.flow, Flow::Live | Flow::AwaitingSnapshot)
    }
}

impl Queue {
    fn name_ignored(&mut self, Extended { message, extras }: &mut Extended<ServerMessage>) {
        if let ServerMessage::Reply { id, .. } | ServerMessage::Error { id: Some(id), .. } = message
            && let Some(names) = self.ignored.remove(id)
        {
            extras.ignored.get_or_insert_default().extend(names);
        }
    }

    fn append(&mut self, write_frames: impl FnOnce(&mut Vec<u8>)) {
        if self.flow == Flow::Broken || self.bytes.len() > MAX_QUEUED_BYTES {
            (self.bytes, self.flow) = (Vec::new(), Flow::Broken);
        } else {
            write_frames(&mut self.bytes);
        }
    }

    fn catch_up(&mut self) {
        if self.flow != Flow::Broken {
            self.flow = Flow::Live;
        }
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::AsyncReadExt;
    use tokio::net::{TcpListener, TcpStream};

    use super::*;

    #[tokio::test]
    async fn a_reader_who_stops_costs_bounded_memory_and_then_needs_one_snapshot() {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let mut reader = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
        let outbox =
            Outbox::new(Subprotocol::JsonV1_1, listener.accept().await.unwrap().0.into_split().1);
        outbox.drain_some().await;
        for _ in 0..100_000 {
            outbox.push_event(&[0; 1000]);
            outbox.flush();
        }
        assert!(outbox.queue.lock().bytes.len() <= MAX_BACKLOG_BYTES + 1000);
        assert!(!outbox.needs().accepts_requests);

        let mut chunk = vec![0; 1 << 20];
        while !outbox.needs().wants_snapshot {
            tokio::select! {
                _ = reader.read(&mut chunk) => {}
                () = outbox.drain_some() => {}
            }
        }
        let needs = outbox.needs();
        assert!(needs.accepts_requests && !needs.wants_snapshot);
    }
}
