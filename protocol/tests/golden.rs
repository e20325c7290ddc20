//! Every message in both codecs. `golden.txt` holds a line of JSON, then the same in bincode.
//!
//! A released line must never change. For a new message, add its JSON with a `?` on the next line:
//! the failure gives the bytes.

use std::collections::BTreeSet;
use std::fmt::Debug;

use cupmachine_protocol::{ClientMessage, Codec, Event, Reply, Request, ServerMessage};
use serde::Serialize;
use serde_json::Value;
use strum::VariantNames;

fn samples() -> Vec<(&'static str, &'static str)> {
    let lines: Vec<&str> =
        include_str!("golden.txt").lines().filter(|line| !line.is_empty()).collect();
    lines.chunks(2).map(|pair| (pair[0], pair[1])).collect()
}

/// The line that the file should have under `json`.
fn bincode_line<T: Serialize + PartialEq + Debug>(
    json: &str,
    decode: impl Fn(Codec, &[u8]) -> T,
) -> String {
    let message = decode(Codec::Json, json.as_bytes());
    assert_eq!(String::from_utf8(Codec::Json.encode(&message)).unwrap(), json);
    let bytes = Codec::Bincode.encode(&message);
    assert_eq!(decode(Codec::Bincode, &bytes), message);
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
fn every_sample_has_its_golden_bytes() {
    let mut corrections = String::new();
    for (json, golden) in samples() {
        let actual = if json.starts_with(r#"{"id""#) {
            bincode_line(json, |codec, frame| codec.decode_request(frame).expect(json))
        } else {
            bincode_line(json, |codec, frame| {
                codec.decode_server_message(frame).expect(json).expect(json)
            })
        };
        if actual != golden {
            corrections += &format!("{json}\n{actual}\n");
        }
    }
    assert!(corrections.is_empty(), "these encode differently:\n{corrections}");
}

#[test]
fn every_variant_has_a_sample() {
    let samples: Vec<Value> =
        samples().iter().map(|(json, _)| serde_json::from_str(json).unwrap()).collect();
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
