//! The bounded queue of frames that wait for one socket.

use cupmachine_protocol::{Codec, Event, Refusal, RequestId, ServerMessage};
use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio_tungstenite::tungstenite::{Message, Utf8Bytes};

/// Past this backlog, events are dropped and a snapshot takes their place.
const MAX_BACKLOG_BYTES: usize = 512 << 10;

/// What a queued frame costs besides its payload.
const FRAME_OVERHEAD_BYTES: usize = 64;

/// A client with this many requests unanswered is not read until one is.
const MAX_UNANSWERED: usize = 32;

pub fn frame(codec: Codec, message: &ServerMessage) -> Message {
    let bytes = codec.encode(message);
    crate::frame_log::note(codec, &bytes, message);
    match codec {
        Codec::Json => Message::Text(Utf8Bytes::try_from(bytes).expect("JSON is UTF-8")),
        Codec::Bincode => Message::Binary(bytes.into()),
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Flow {
    #[default]
    Live,
    /// Events were dropped, and the room has yet to be asked for a snapshot.
    Behind,
    AwaitingSnapshot,
}

#[derive(Debug, Default)]
struct Queue {
    /// Each with whether it may be dropped.
    frames: Vec<(Message, bool)>,
    droppable_bytes: usize,
    flow: Flow,
    unanswered: Vec<RequestId>,
}

#[derive(Debug)]
pub struct Outbox {
    codec: Codec,
    queue: Mutex<Queue>,
    ready: Notify,
}

impl Outbox {
    pub fn new(codec: Codec) -> Outbox {
        Outbox { codec, queue: Mutex::default(), ready: Notify::new() }
    }

    pub fn codec(&self) -> Codec {
        self.codec
    }

    /// Queues a message that is never dropped. True if the connection must be woken.
    pub fn push(&self, message: &ServerMessage) -> bool {
        let frame = frame(self.codec, message);
        let mut queue = self.queue.lock();
        match message {
            ServerMessage::Reply { id, .. } | ServerMessage::Error { id: Some(id), .. } => {
                if let Some(place) = queue.unanswered.iter().position(|waiting| waiting == id) {
                    queue.unanswered.remove(place);
                }
            }
            ServerMessage::Event(Event::Snapshot(_)) => queue.flow = Flow::Live,
            _ => {}
        }
        queue.frames.push((frame, false));
        queue.frames.len() == 1
    }

    /// Queues an event, unless the client is too far behind. True if the connection must be woken.
    pub fn push_event(&self, frame: Message) -> bool {
        let mut queue = self.queue.lock();
        if queue.flow != Flow::Live {
            return false;
        }
        if queue.droppable_bytes > MAX_BACKLOG_BYTES {
            queue.frames.retain(|(_, droppable)| !droppable);
            (queue.droppable_bytes, queue.flow) = (0, Flow::Behind);
            return true;
        }
        queue.droppable_bytes += frame.len() + FRAME_OVERHEAD_BYTES;
        queue.frames.push((frame, true));
        queue.frames.len() == 1
    }

    pub fn wake(&self) {
        self.ready.notify_one();
    }

    pub async fn woken(&self) {
        self.ready.notified().await;
    }

    pub fn take(&self) -> impl Iterator<Item = Message> + use<> {
        let mut queue = self.queue.lock();
        queue.droppable_bytes = 0;
        std::mem::take(&mut queue.frames).into_iter().map(|(frame, _)| frame)
    }

    /// True once for each time that events were dropped.
    pub fn wants_snapshot(&self) -> bool {
        let mut queue = self.queue.lock();
        let is_behind = queue.flow == Flow::Behind;
        if is_behind {
            queue.flow = Flow::AwaitingSnapshot;
        }
        is_behind
    }

    /// Forgets any gap in the events of a room that the connection has left.
    pub fn start_afresh(&self) {
        self.queue.lock().flow = Flow::Live;
    }

    pub fn expect_answer(&self, id: RequestId) {
        self.queue.lock().unanswered.push(id);
    }

    pub fn accepts_requests(&self) -> bool {
        self.queue.lock().unanswered.len() < MAX_UNANSWERED
    }

    /// Answers every request that its room never will.
    pub fn refuse_unanswered(&self, reason: &Refusal) {
        let unanswered = std::mem::take(&mut self.queue.lock().unanswered);
        for id in unanswered {
            self.push(&ServerMessage::error(Some(id), reason.clone()));
        }
    }
}

#[cfg(test)]
mod tests {
    use cupmachine_protocol::Reply;

    use super::*;

    #[test]
    fn a_backlog_gives_way_to_one_snapshot_and_replies_survive_it() {
        let outbox = Outbox::new(Codec::Json);
        outbox.push(&ServerMessage::answer(7, Ok(Reply::Done {})));
        for _ in 0..100_000 {
            outbox.push_event(Message::text("event"));
        }
        assert_eq!(
            outbox.take().collect::<Vec<_>>(),
            [Message::text(r#"{"reply":{"id":7,"body":{"done":{}}}}"#)]
        );
        assert!(outbox.wants_snapshot());
        assert!(!outbox.wants_snapshot());
    }
}
