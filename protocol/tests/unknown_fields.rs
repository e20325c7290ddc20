//! What becomes of a field that this release does not know.

use cupmachine_protocol::Subprotocol::{BincodeV1, BincodeV1_1, JsonV1, JsonV1_1};
use cupmachine_protocol::{ClientMessage, Codec, CupKind, Request, code};

fn ignored(frame: &str) -> Vec<String> {
    JsonV1.decode_request(frame.as_bytes()).unwrap().1
}

fn get_machine_then(rest: &str) -> Vec<u8> {
    let request = Request::GetMachine { offset: None, limit: None };
    [&Codec::Bincode.encode(&ClientMessage { id: 7, request }), rest.as_bytes()].concat()
}

#[test]
fn a_request_names_its_unknown_fields_at_any_depth() {
    let cases: [(&str, &[&str]); 8] = [
        (r#"{"sit":{"key":"k","opponent":"easy","clock":{},"rated":true}}"#, &["clock", "rated"]),
        (r#"{"sit":{"key":"k","opponent":"easy","terms":{"rate":1}}}"#, &["terms.rate"]),
        (
            r#"{"enter":{"room":"a","resume_seats":[{"table":1,"seat":0,"x":1}]}}"#,
            &["resume_seats.0.x"],
        ),
        (r#"{"host":{"rewind":{"lesson":1,"to":2}}}"#, &["to"]),
        (r#"{"ping":{}},"lesson":1"#, &["lesson"]),
        (r#"{"get_history":{"lesson":1,"ignored":[]}}"#, &["lesson", "ignored"]),
        (r#"{"get_machine":{"lesson":1,"lessons":2}}"#, &["lessons"]),
        (r#"{"get_machine":{"lesson":null}}"#, &[]),
    ];
    for (request, names) in cases {
        assert_eq!(ignored(&format!(r#"{{"id":1,"request":{request}}}"#)), names, "{request}");
    }
    let (asked, unknown) =
        BincodeV1_1.decode_request(&get_machine_then(r#"{"lesson":3,"x":[]}"#)).unwrap();
    assert_eq!((asked.extras.lesson, unknown), (Some(3), vec!["x".into()]));
}

#[test]
fn the_names_of_unknown_fields_are_cut_short() {
    let fields: Vec<String> = (0..100).map(|n| format!(r#""{n}{}":0"#, "é".repeat(99))).collect();
    let names = ignored(&format!(r#"{{"id":1,"request":{{"ping":{{{}}}}}}}"#, fields.join(",")));
    assert_eq!((names.len(), names[0].chars().count()), (16, 64));
}

#[test]
fn a_client_skips_the_fields_and_values_of_a_later_release() {
    let json = include_str!("extras.txt").lines().find(|line| line.contains("cup_kind")).unwrap();
    let later = json.replace(r#""cup_kind":"patterns""#, r#""mood":{},"cup_kind":"nets""#);
    let read = JsonV1_1.decode_server_message(later.as_bytes()).unwrap().unwrap();
    assert_eq!(read.extras.cup_kind, Some(CupKind::Unknown));

    let mut frame = BincodeV1.encode(&read);
    frame.extend(br#"{"mood":{},"cup_kind":"nets","ignored":["x"]}"#);
    assert_eq!(BincodeV1_1.decode_server_message(&frame), Ok(Some(read)));
}

#[test]
fn an_extra_field_that_cannot_be_read_is_malformed() {
    let json = br#"{"id":7,"request":{"get_machine":{"lesson":"last"}}}"#.to_vec();
    for (subprotocol, frame, cause) in [
        (JsonV1_1, json, "lesson: invalid type"),
        (BincodeV1_1, get_machine_then(r#"{"lesson":-1}"#), "lesson: invalid value"),
        (BincodeV1_1, get_machine_then("[]"), "not a JSON object"),
        (BincodeV1_1, get_machine_then(&r#"{"a":"#.repeat(9999)), "recursion limit"),
        (BincodeV1, get_machine_then("{}"), "bytes follow"),
    ] {
        let bad = subprotocol.decode_request(&frame).unwrap_err();
        assert_eq!((bad.id, &*bad.refusal.code), (Some(7), code::MALFORMED));
        assert!(bad.refusal.message.contains(cause), "{bad}");
    }
}
