//! Which message a frame holds, told as the way to its fields in JSON.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{ClientMessage, Request, ServerMessage};

/// The keys that lead from a frame to the object with its message's fields, such as
/// `reply`, `body`, `seated`. Each is the last key of its object.
pub type Path = Vec<&'static str>;

/// A [`ClientMessage`] or a [`ServerMessage`].
pub trait Frame: Serialize + DeserializeOwned {
    fn path(&self) -> Path;
}

impl Frame for ClientMessage {
    fn path(&self) -> Path {
        match &self.request {
            Request::Host(action) => vec!["request", "host", action.into()],
            request => vec!["request", request.into()],
        }
    }
}

impl Frame for ServerMessage {
    fn path(&self) -> Path {
        match self {
            ServerMessage::Reply { body, .. } => vec!["reply", "body", body.into()],
            ServerMessage::Error { .. } => vec!["error"],
            ServerMessage::Event(event) => vec!["event", event.into()],
        }
    }
}
