//! A refusal as the server holds it: a sentence in English, and what a client needs to word its own.

use std::ops::Deref;

use cupmachine_protocol::{self as protocol, Extended, RequestId, ServerMessage};

/// Why the server did not do something.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}", .0.message)]
pub struct Refusal(Extended<protocol::Refusal>);

impl Refusal {
    pub fn new(code: &str, message: impl ToString) -> Refusal {
        protocol::Refusal::new(code, message).into()
    }

    /// Names the cause more closely than its code does. A test holds that the page has a string for each.
    pub fn because(mut self, reason: &'static str) -> Refusal {
        self.0.extras.reason = Some(reason.to_owned());
        self
    }

    /// Adds a value that the sentence mentions.
    pub fn with(mut self, name: &'static str, value: impl ToString) -> Refusal {
        self.0.extras.values.get_or_insert_default().insert(name.to_owned(), value.to_string());
        self
    }

    /// The error that answers a request or, without an id, closes a connection.
    pub fn answering(self, id: Option<RequestId>) -> Extended<ServerMessage> {
        self.0.map(|refusal| ServerMessage::error(id, refusal))
    }
}

impl Deref for Refusal {
    type Target = protocol::Refusal;

    fn deref(&self) -> &protocol::Refusal {
        &self.0.message
    }
}

impl From<protocol::Refusal> for Refusal {
    fn from(refusal: protocol::Refusal) -> Refusal {
        Refusal(refusal.into())
    }
}

impl From<Extended<protocol::Refusal>> for Refusal {
    fn from(refusal: Extended<protocol::Refusal>) -> Refusal {
        Refusal(refusal)
    }
}

impl From<Refusal> for Extended<protocol::Refusal> {
    fn from(refusal: Refusal) -> Extended<protocol::Refusal> {
        refusal.0
    }
}
