//! Frames with their extra fields, as each WebSocket subprotocol writes them.

use serde_json::{Map, Value};

use crate::codec::{
    REQUEST_LIMIT, SERVER_MESSAGE_LIMIT, decode_leading, decode_skipping, json_value,
};
use crate::extras::Frame;
use crate::{BadFrame, ClientMessage, Codec, Extended, Extras, ServerMessage};

/// Of a request's unknown fields, only so many are named, and only so many characters of each.
const MOST_UNKNOWN: usize = 16;
const LONGEST_UNKNOWN: usize = 64;

/// A codec, and whether both ends know of extra fields. The handshake settles it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Subprotocol {
    /// The same frames as [`Subprotocol::JsonV1_1`], since a JSON reader skips what it does not know.
    JsonV1,
    /// It has no place for extra fields, so they are left out.
    BincodeV1,
    /// Extra fields stand among their message's own.
    JsonV1_1,
    /// Extra fields follow the message as a JSON object, so that a reader can skip unknown ones.
    BincodeV1_1,
}

impl Subprotocol {
    /// Newest first. Each can be cast to a `usize` below their count.
    pub const ALL: &[Subprotocol] = &[
        Subprotocol::JsonV1_1,
        Subprotocol::BincodeV1_1,
        Subprotocol::JsonV1,
        Subprotocol::BincodeV1,
    ];

    /// The newest with this codec.
    pub const fn newest(codec: Codec) -> Subprotocol {
        match codec {
            Codec::Json => Subprotocol::JsonV1_1,
            Codec::Bincode => Subprotocol::BincodeV1_1,
        }
    }

    /// A `Sec-WebSocket-Protocol` that offers this one, and then the older ones of its codec.
    pub fn or_older(self) -> String {
        let from_here = Subprotocol::ALL.iter().skip_while(|other| **other != self);
        let alike = from_here.filter(|other| other.codec() == self.codec());
        alike.map(|other| other.name()).collect::<Vec<_>>().join(", ")
    }

    /// The subprotocol of this name.
    pub fn named(name: &str) -> Option<Subprotocol> {
        Subprotocol::ALL.iter().copied().find(|subprotocol| subprotocol.name() == name)
    }

    /// Its name in the handshake.
    pub const fn name(self) -> &'static str {
        match self {
            Subprotocol::JsonV1 | Subprotocol::BincodeV1 => self.codec().subprotocol(),
            Subprotocol::JsonV1_1 => "cupmachine.v1.1.json",
            Subprotocol::BincodeV1_1 => "cupmachine.v1.1.bincode",
        }
    }

    /// How it writes the message itself.
    pub const fn codec(self) -> Codec {
        match self {
            Subprotocol::JsonV1 | Subprotocol::JsonV1_1 => Codec::Json,
            Subprotocol::BincodeV1 | Subprotocol::BincodeV1_1 => Codec::Bincode,
        }
    }

    /// Whether a peer that agreed to it is sure to know of extra fields.
    pub const fn promises_extras(self) -> bool {
        matches!(self, Subprotocol::JsonV1_1 | Subprotocol::BincodeV1_1)
    }

    /// Writes a [`ClientMessage`] or a [`ServerMessage`].
    pub fn encode(self, frame: &Extended<impl Frame>) -> Vec<u8> {
        let mut bytes = self.codec().encode(&frame.message);
        self.add_extras(frame, &mut bytes);
        bytes
    }

    /// The same, at the end of a buffer.
    pub fn encode_onto(self, frame: &Extended<impl Frame>, bytes: &mut Vec<u8>) {
        self.codec().encode_onto(&frame.message, bytes);
        self.add_extras(frame, bytes);
    }

    /// Reads a client's frame, and names the fields in it that this release does not know.
    // Inline, so that it is compiled in the server, which is optimised more than this crate.
    #[inline]
    pub fn decode_request(
        self,
        frame: &[u8],
    ) -> Result<(Extended<ClientMessage>, Vec<String>), BadFrame> {
        let (decoded, unknown) = (self.decode::<_, REQUEST_LIMIT>(frame))
            .map_err(|cause| self.codec().bad_request(frame, self.name(), &cause))?;
        let shorten = |name: &String| name.chars().take(LONGEST_UNKNOWN).collect();
        Ok((decoded, unknown.iter().take(MOST_UNKNOWN).map(shorten).collect()))
    }

    /// Reads a server's frame. `None` is a kind of message from a later release, to be skipped.
    pub fn decode_server_message(
        self,
        frame: &[u8],
    ) -> Result<Option<Extended<ServerMessage>>, BadFrame> {
        match self.decode::<_, SERVER_MESSAGE_LIMIT>(frame) {
            Ok((decoded, _)) => Ok(Some(decoded)),
            Err(cause) => self.codec().bad_server_message(frame, self.name(), &cause),
        }
    }

    fn add_extras(self, Extended { message, extras }: &Extended<impl Frame>, bytes: &mut Vec<u8>) {
        match self {
            _ if extras.is_empty() => {}
            Subprotocol::JsonV1 | Subprotocol::JsonV1_1 => {
                extras.write_into_frame(&message.path(), bytes)
            }
            Subprotocol::BincodeV1 => {}
            Subprotocol::BincodeV1_1 => extras.write_object(&message.path(), bytes),
        }
    }

    /// The message, and the names of its unknown fields.
    fn decode<M: Frame, const LIMIT: usize>(self, frame: &[u8]) -> Decoded<M> {
        match self {
            Subprotocol::JsonV1 | Subprotocol::JsonV1_1 => decode_json(frame),
            Subprotocol::BincodeV1 => {
                Ok((Codec::Bincode.decode::<M, LIMIT>(frame)?.into(), Vec::new()))
            }
            Subprotocol::BincodeV1_1 => decode_bincode::<M, LIMIT>(frame),
        }
    }
}

type Decoded<M> = Result<(Extended<M>, Vec<String>), String>;

fn decode_bincode<M: Frame, const LIMIT: usize>(frame: &[u8]) -> Decoded<M> {
    let (message, rest) = decode_leading::<M, LIMIT>(frame)?;
    if rest.is_empty() {
        return Ok((message.into(), Vec::new()));
    }
    let mut object: Map<String, Value> = serde_json::from_slice(rest)
        .map_err(|cause| format!("what follows the message is not a JSON object: {cause}"))?;
    let extras = Extras::take_from_object(&message.path(), &mut object)?;
    Ok((Extended { message, extras }, object.into_iter().map(|(name, _)| name).collect()))
}

/// Most frames have only released fields, and are read once. Any other is read again for the rest.
fn decode_json<M: Frame>(frame: &[u8]) -> Decoded<M> {
    let (message, skipped) = decode_skipping::<M>(frame)?;
    if skipped.is_empty() {
        return Ok((message.into(), Vec::new()));
    }
    let (path, mut whole) = (message.path(), json_value(frame));
    let extras = Extras::take_from_frame(&path, &mut whole)?;
    // The keys that were skipped leave out those that name a message.
    let fields = path.iter().try_fold(&whole, |parent, key| parent.get(key));
    let unknown = skipped.iter().filter_map(|keys| match &keys[..] {
        [_, first, ..] if fields.is_some_and(|fields| fields.get(first).is_none()) => None,
        [_, within @ ..] if !within.is_empty() => Some(within.join(".")),
        outermost => Some(outermost.join(".")),
    });
    Ok((Extended { message, extras }, unknown.collect()))
}
