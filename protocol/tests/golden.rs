//! Every message in both codecs. `golden.txt` holds a line of JSON, then the same in bincode.
//! `extras.txt` does the same for every extra field.
//!
//! A released line must never change. For a new message or field, add its JSON with a `?` on the
//! next line: the failure gives the bytes.

use std::collections::BTreeSet;

use cupmachine_protocol::Subprotocol::{self, BincodeV1, BincodeV1_1, JsonV1, JsonV1_1};
use cupmachine_protocol::{ClientMessage, Codec, Event, Reply, Request, ServerMessage, schema};
use serde_json::Value;
use strum::VariantNames;

const MESSAGES: &str = include_str!("golden.txt");
const EXTRAS: &str = include_str!("extras.txt");

fn samples(file: &str) -> Vec<(&str, &str)> {
    let lines: Vec<&str> = file.lines().filter(|line| !line.is_empty()).collect();
    lines.chunks(2).map(|pair| (pair[0], pair[1])).collect()
}

fn is_request(json: &str) -> bool {
    json.starts_with(r#"{"id""#)
}

/// A frame of the sample `json`, read in one subprotocol and written in another.
fn translate(json: &str, frame: &[u8], from: Subprotocol, to: Subprotocol) -> Vec<u8> {
    if is_request(json) {
        to.encode(&from.decode_request(frame).expect(json).0)
    } else {
        to.encode(&from.decode_server_message(frame).expect(json).expect(json))
    }
}

/// A frame of the sample `json`, read by a codec that knows of no extra fields, in bincode.
fn as_first_released(json: &str, frame: &[u8], codec: Codec) -> Vec<u8> {
    if is_request(json) {
        Codec::Bincode.encode(&codec.decode_request(frame).expect(json))
    } else {
        Codec::Bincode.encode(&codec.decode_server_message(frame).expect(json).expect(json))
    }
}

#[test]
fn every_sample_has_its_golden_bytes() {
    let mut corrections = String::new();
    for (json, golden) in [MESSAGES, EXTRAS].into_iter().flat_map(samples) {
        let bytes = translate(json, json.as_bytes(), JsonV1_1, BincodeV1_1);
        assert_eq!(
            String::from_utf8(translate(json, &bytes, BincodeV1_1, JsonV1_1)).unwrap(),
            json
        );
        let actual: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
        if actual != golden {
            corrections += &format!("{json}\n{actual}\n");
        }
    }
    assert!(corrections.is_empty(), "these encode differently:\n{corrections}");
}

#[test]
fn a_peer_of_the_first_release_reads_every_sample_without_its_extra_fields() {
    for (json, _) in [MESSAGES, EXTRAS].into_iter().flat_map(samples) {
        let [text, first, second] = [JsonV1, BincodeV1, BincodeV1_1]
            .map(|to| translate(json, json.as_bytes(), JsonV1_1, to));
        assert_eq!(as_first_released(json, &text, Codec::Json), first);
        assert_eq!(as_first_released(json, &first, Codec::Bincode), first);
        assert!(second.starts_with(&first), "{json}");
        assert_eq!(second == first, MESSAGES.contains(json), "{json}");
    }
}

#[test]
fn every_extra_field_is_in_the_schema_and_has_a_sample() {
    fn marked(schema: &Value) -> Vec<&str> {
        match schema {
            Value::Array(items) => items.iter().flat_map(marked).collect(),
            Value::Object(members) => (members.iter())
                .flat_map(
                    |(name, of)| if of["x-extra"] == true { vec![&**name] } else { marked(of) },
                )
                .collect(),
            _ => Vec::new(),
        }
    }
    let sampled = samples(EXTRAS).into_iter().flat_map(|(json, _)| {
        let extras = if is_request(json) {
            JsonV1_1.decode_request(json.as_bytes()).unwrap().0.extras
        } else {
            JsonV1_1.decode_server_message(json.as_bytes()).unwrap().unwrap().extras
        };
        extras.names().collect::<Vec<_>>()
    });
    assert_eq!(BTreeSet::from_iter(sampled), BTreeSet::from_iter(marked(&schema())));
}

#[test]
fn every_variant_has_a_sample() {
    let samples: Vec<Value> =
        samples(MESSAGES).iter().map(|(json, _)| serde_json::from_str(json).unwrap()).collect();
    for (place, variants) in [
        ("/request", Request::VARIANTS),
        ("/reply/body", Reply::VARIANTS),
        ("/event", Event::VARIANTS),
    ] {
        let objects = samples.iter().filter_map(|sample| sample.pointer(place)?.as_object());
        let sampled: BTreeSet<&str> =
            objects.flat_map(|object| object.keys().map(String::as_str)).collect();
        let missing: Vec<_> =
            variants.iter().filter(|variant| !sampled.contains(*variant)).collect();
        assert!(missing.is_empty(), "golden.txt has no {place} for {missing:?}");
    }
}

#[test]
fn a_message_from_a_later_release_is_skipped_or_answered_unsupported() {
    for (codec, frame) in [
        (Codec::Json, &br#"{"event":{"fireworks":{}}}"#[..]),
        (Codec::Json, br#"{"notice":{}}"#),
        (Codec::Bincode, &[2, 200, 1, 2]),
        (Codec::Bincode, &[9, 1]),
    ] {
        assert_eq!(codec.decode_server_message(frame), Ok(None));
    }
    let unknown = Codec::Bincode.decode_request(&[7, 200, 1]).unwrap_err();
    assert_eq!((unknown.id, &*unknown.refusal.code), (Some(7), "unsupported"));
}

#[test]
fn bincode_refuses_trailing_bytes_and_absurd_lengths() {
    let mut ping = Codec::Bincode.encode(&ClientMessage { id: 7, request: Request::Ping {} });
    ping.push(0);
    let name_of_2_pow_63_bytes = vec![7, 2, 253, 0, 0, 0, 0, 0, 0, 0, 128];
    for frame in [ping, name_of_2_pow_63_bytes] {
        let bad = Codec::Bincode.decode_request(&frame).unwrap_err();
        assert_eq!((bad.id, &*bad.refusal.code), (Some(7), "malformed"));
    }
    let mut done = Codec::Bincode.encode(&ServerMessage::answer(1, Ok(Reply::Done {})));
    done.push(0);
    assert!(Codec::Bincode.decode_server_message(&done).is_err());
}
