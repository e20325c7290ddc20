//! The only module that knows bincode, which is pinned because its last release is not usable.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use strum::VariantNames;

use crate::{ClientMessage, Event, Refusal, Request, RequestId, ServerMessage, code};

/// The largest frame that a server accepts.
pub const MAX_REQUEST_BYTES: usize = 64 << 10;

/// The largest frame that a client needs to accept.
pub const MAX_SERVER_MESSAGE_BYTES: usize = 16 << 20;

/// Bincode counts a one-byte number at its size in memory when it applies a limit.
const DECODED_BYTES_PER_BYTE: usize = 8;

const USUAL_MESSAGE_BYTES: usize = 128;

/// How messages are written, chosen by WebSocket subprotocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Codec {
    /// Text frames, for browsers and bots.
    Json,
    /// Binary frames.
    Bincode,
}

/// A frame that could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{refusal}")]
pub struct BadFrame {
    /// The request's id, if that much could be read.
    pub id: Option<RequestId>,
    pub refusal: Refusal,
}

impl Codec {
    /// Both codecs.
    pub const ALL: [Codec; 2] = [Codec::Json, Codec::Bincode];

    /// The WebSocket subprotocol that asks for it.
    pub const fn subprotocol(self) -> &'static str {
        match self {
            Codec::Json => "cupmachine.v1.json",
            Codec::Bincode => "cupmachine.v1.bincode",
        }
    }

    /// Writes a [`ClientMessage`] or a [`ServerMessage`].
    pub fn encode(self, message: &impl Serialize) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(USUAL_MESSAGE_BYTES);
        self.encode_onto(message, &mut bytes);
        bytes
    }

    /// The same, at the end of a buffer.
    pub fn encode_onto(self, message: &impl Serialize, bytes: &mut Vec<u8>) {
        let is_written = match self {
            Codec::Json => serde_json::to_writer(bytes, message).is_ok(),
            Codec::Bincode => {
                let config = bincode::config::standard();
                bincode::serde::encode_into_std_write(message, bytes, config).is_ok()
            }
        };
        assert!(is_written, "wire types hold nothing that cannot be written");
    }

    /// Reads a client's frame.
    pub fn decode_request(self, frame: &[u8]) -> Result<ClientMessage, BadFrame> {
        self.decode::<_, { MAX_REQUEST_BYTES * DECODED_BYTES_PER_BYTE }>(frame).map_err(|cause| {
            let (id, is_unknown) = self.peek_request(frame);
            let refusal = if is_unknown {
                Refusal::new(
                    code::UNSUPPORTED,
                    "this server does not know that request; it may be older than the client",
                )
            } else {
                self.malformed(&cause)
            };
            BadFrame { id, refusal }
        })
    }

    /// Reads a server's frame. `None` is a kind of message from a later release, to be skipped.
    pub fn decode_server_message(self, frame: &[u8]) -> Result<Option<ServerMessage>, BadFrame> {
        match self.decode::<_, { MAX_SERVER_MESSAGE_BYTES * DECODED_BYTES_PER_BYTE }>(frame) {
            Ok(message) => Ok(Some(message)),
            Err(_) if self.is_unknown_server_message(frame) => Ok(None),
            Err(cause) => Err(BadFrame { id: None, refusal: self.malformed(&cause) }),
        }
    }

    fn decode<T: DeserializeOwned, const LIMIT: usize>(self, frame: &[u8]) -> Result<T, String> {
        match self {
            Codec::Json => {
                serde_json::from_slice(without_bom(frame)).map_err(|error| error.to_string())
            }
            Codec::Bincode => {
                let config = bincode::config::standard().with_limit::<LIMIT>();
                match bincode::serde::decode_from_slice(frame, config) {
                    Ok((message, used)) if used == frame.len() => Ok(message),
                    Ok(_) => Err("bytes follow the message".to_owned()),
                    Err(error) => Err(error.to_string()),
                }
            }
        }
    }

    /// The id of a frame that did not decode, and whether it names a request that we do not have.
    fn peek_request(self, frame: &[u8]) -> (Option<RequestId>, bool) {
        match self {
            Codec::Json => {
                let value = json_value(frame);
                let id = value["id"].as_u64().and_then(|id| id.try_into().ok());
                (id, is_unknown_variant(&value["request"], Request::VARIANTS))
            }
            Codec::Bincode => {
                let variant =
                    leading::<(RequestId, u32)>(frame).map(|(_, variant)| variant as usize);
                (leading(frame), variant.is_some_and(|variant| variant >= Request::VARIANTS.len()))
            }
        }
    }

    fn is_unknown_server_message(self, frame: &[u8]) -> bool {
        match self {
            Codec::Json => {
                let value = json_value(frame);
                is_unknown_variant(&value, ServerMessage::VARIANTS)
                    || is_unknown_variant(&value["event"], Event::VARIANTS)
            }
            Codec::Bincode => {
                match leading::<u32>(frame).map(|kind| ServerMessage::VARIANTS.get(kind as usize)) {
                    Some(Some(&"event")) => leading::<(u32, u32)>(frame)
                        .is_some_and(|(_, event)| event as usize >= Event::VARIANTS.len()),
                    kind => kind == Some(None),
                }
            }
        }
    }

    fn malformed(self, cause: &str) -> Refusal {
        let cause: String = cause.chars().filter(|c| !c.is_control()).take(200).collect();
        let protocol = self.subprotocol();
        Refusal::new(
            code::MALFORMED,
            format!("the frame is not a {protocol} message ({cause}); see docs/protocol.md"),
        )
    }
}

fn without_bom(frame: &[u8]) -> &[u8] {
    frame.strip_prefix("\u{feff}".as_bytes()).unwrap_or(frame)
}

fn json_value(frame: &[u8]) -> Value {
    serde_json::from_slice(without_bom(frame)).unwrap_or_default()
}

fn is_unknown_variant(value: &Value, known: &[&str]) -> bool {
    let name = value.as_str().or_else(|| value.as_object()?.keys().next().map(String::as_str));
    name.is_some_and(|name| !known.contains(&name))
}

/// The numbers that a bincode frame starts with.
fn leading<T: DeserializeOwned>(frame: &[u8]) -> Option<T> {
    let config = bincode::config::standard().with_limit::<16>();
    bincode::serde::decode_from_slice(frame, config).ok().map(|(numbers, _)| numbers)
}
