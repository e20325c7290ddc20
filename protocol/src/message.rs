use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Event, Extended, Refusal, Reply, Request};

/// A number chosen by the client, which comes back with the answer.
pub type RequestId = u32;

/// One frame from a client.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ClientMessage {
    pub id: RequestId,
    pub request: Request,
}

/// One frame from the server.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum ServerMessage {
    /// A request succeeded. `done` follows the events that it caused; any other reply leads them.
    Reply { id: RequestId, body: Reply },
    /// A request changed nothing. Without an id, it is about a frame or the whole connection.
    Error { id: Option<RequestId>, code: String, message: String },
    /// Something happened.
    Event(Event),
}

impl ServerMessage {
    /// The one answer to a request.
    pub fn answer(id: RequestId, result: Result<Reply, Refusal>) -> ServerMessage {
        match result {
            Ok(body) => ServerMessage::Reply { id, body },
            Err(refusal) => ServerMessage::error(Some(id), refusal),
        }
    }

    /// An error, for a request or for the connection.
    pub fn error(id: Option<RequestId>, refusal: Refusal) -> ServerMessage {
        ServerMessage::Error { id, code: refusal.code, message: refusal.message }
    }
}

impl Extended<ServerMessage> {
    /// The one answer to a request, with the extra fields of its reply or its refusal.
    pub fn answer(
        id: RequestId,
        result: Result<impl Into<Extended<Reply>>, impl Into<Extended<Refusal>>>,
    ) -> Extended<ServerMessage> {
        match result {
            Ok(reply) => reply.into().map(|body| ServerMessage::Reply { id, body }),
            Err(refusal) => refusal.into().map(|refusal| ServerMessage::error(Some(id), refusal)),
        }
    }
}
