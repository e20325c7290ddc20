//! The only module that knows bincode, which is pinned because its last release is not usable.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_ignored::Path as Step;
use serde_json::Value;
use strum::VariantNames;

use crate::{ClientMessage, Event, Refusal, Request, RequestId, ServerMessage, code};

/// The largest frame that a server accepts.
pub const MAX_REQUEST_BYTES: usize = 64 << 10;

/// The largest frame that a client needs to accept.
pub const MAX_SERVER_MESSAGE_BYTES: usize = 16 << 20;

/// Bincode counts a one-byte number at its size in memory when it applies a limit.
const DECODED_BYTES_PER_BYTE: usize = 8;
pub(crate) const REQUEST_LIMIT: usize = MAX_REQUEST_BYTES * DECODED_BYTES_PER_BYTE;
pub(crate) const SERVER_MESSAGE_LIMIT: usize = MAX_SERVER_MESSAGE_BYTES * DECODED_BYTES_PER_BYTE;

const USUAL_MESSAGE_BYTES: usize = 128;

/// How messages are written. A [`Subprotocol`](crate::Subprotocol) adds their extra fields.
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

    /// The name of its first WebSocket subprotocol.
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
    #[inline]
    pub fn decode_request(self, frame: &[u8]) -> Result<ClientMessage, BadFrame> {
        self.decode::<_, REQUEST_LIMIT>(frame)
            .map_err(|cause| self.bad_request(frame, self.subprotocol(), &cause))
    }

    /// Reads a server's frame. `None` is a kind of message from a later release, to be skipped.
    #[inline]
    pub fn decode_server_message(self, frame: &[u8]) -> Result<Option<ServerMessage>, BadFrame> {
        self.decode::<_, SERVER_MESSAGE_LIMIT>(frame)
            .map(Some)
            .or_else(|cause| self.bad_server_message(frame, self.subprotocol(), &cause))
    }

    pub(crate) fn decode<T: DeserializeOwned, const LIMIT: usize>(
        self,
        frame: &[u8],
    ) -> Result<T, String> {
        match self {
            Codec::Json => decode_skipping(frame).map(|(message, _)| message),
            Codec::Bincode => match decode_leading::<T, LIMIT>(frame)? {
                (message, []) => Ok(message),
                _ => Err("bytes follow the message".to_owned()),
            },
        }
    }

    /// What to answer to a client's frame that did not decode.
    pub(crate) fn bad_request(self, frame: &[u8], subprotocol: &str, cause: &str) -> BadFrame {
        let (id, is_unknown) = self.peek_request(frame);
        let refusal = if is_unknown {
            Refusal::new(
                code::UNSUPPORTED,
                "this server does not know that request; it may be older than the client",
            )
        } else {
            malformed(subprotocol, cause)
        };
        BadFrame { id, refusal }
    }

    /// What to make of a server's frame that did not decode: nothing, if it is of a later release.
    pub(crate) fn bad_server_message<T>(
        self,
        frame: &[u8],
        subprotocol: &str,
        cause: &str,
    ) -> Result<Option<T>, BadFrame> {
        if self.is_unknown_server_message(frame) {
            return Ok(None);
        }
        Err(BadFrame { id: None, refusal: malformed(subprotocol, cause) })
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
}

/// A JSON message, and the keys that lead to each field that it does not have.
pub(crate) fn decode_skipping<T: DeserializeOwned>(
    frame: &[u8],
) -> Result<(T, Vec<Vec<String>>), String> {
    let mut skipped = Vec::new();
    let mut reader = serde_json::Deserializer::from_slice(without_bom(frame));
    let message = serde_ignored::deserialize(&mut reader, |step| skipped.push(keys_to(&step)))
        .and_then(|message| reader.end().map(|()| message))
        .map_err(|cause| cause.to_string())?;
    Ok((message, skipped))
}

fn keys_to(step: &Step<'_>) -> Vec<String> {
    let (parent, key) = match step {
        Step::Root => return Vec::new(),
        Step::Map { parent, key } => (parent, Some(key.clone())),
        Step::Seq { parent, index } => (parent, Some(index.to_string())),
        Step::Some { parent }
        | Step::NewtypeStruct { parent }
        | Step::NewtypeVariant { parent } => (parent, None),
    };
    let mut keys = keys_to(parent);
    keys.extend(key);
    keys
}

/// The bincode value that a frame starts with, and the bytes after it.
pub(crate) fn decode_leading<T: DeserializeOwned, const LIMIT: usize>(
    frame: &[u8],
) -> Result<(T, &[u8]), String> {
    let config = bincode::config::standard().with_limit::<LIMIT>();
    let (value, used) =
        bincode::serde::decode_from_slice(frame, config).map_err(|error| error.to_string())?;
    Ok((value, &frame[used..]))
}

fn malformed(subprotocol: &str, cause: &str) -> Refusal {
    let cause: String = cause.chars().filter(|c| !c.is_control()).take(200).collect();
    Refusal::new(
        code::MALFORMED,
        format!("the frame is not a {subprotocol} message ({cause}); see docs/protocol.md"),
    )
}

fn without_bom(frame: &[u8]) -> &[u8] {
    frame.strip_prefix("\u{feff}".as_bytes()).unwrap_or(frame)
}

pub(crate) fn json_value(frame: &[u8]) -> Value {
    serde_json::from_slice(without_bom(frame)).unwrap_or_default()
}

fn is_unknown_variant(value: &Value, known: &[&str]) -> bool {
    let name = value.as_str().or_else(|| value.as_object()?.keys().next().map(String::as_str));
    name.is_some_and(|name| !known.contains(&name))
}

/// The numbers that a bincode frame starts with.
fn leading<T: DeserializeOwned>(frame: &[u8]) -> Option<T> {
    decode_leading::<T, 16>(frame).ok().map(|(numbers, _)| numbers)
}
