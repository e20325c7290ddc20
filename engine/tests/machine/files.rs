use cupmachine_engine::machine::Machine;
use cupmachine_engine::{Game, Random, Seat};

use crate::{machine, teach, trained};

const BY_HAND: &str = r#"{"format": "cupmachine-machine", "version": 1, "game": "sticks", "rule": "classic",
    "cups": [{"position": "8", "balls": {"1": 0, "2": 9}}]}"#;

fn refusal(text: &str) -> String {
    Machine::load(text.as_bytes()).unwrap_err().to_string()
}

#[test]
fn a_saved_machine_loads_equal() {
    for game in ["kalah", "bohnenspiel", "reversi:6x6", "dots:2x3", "inverted", "pegs:cross"] {
        for rule in ["menace", "gardner", "patterns:rate=0.2"] {
            let saved = trained(game, rule, "random", 20);
            if saved.rule().check(saved.game()).is_ok() {
                assert!(Machine::load(&saved.save()).unwrap() == saved, "{game} {rule}");
            }
        }
    }
}

#[test]
fn the_format_is_pinned() {
    let mut machine = machine("sticks:2", "classic");
    teach(&mut machine, "2", &[Seat::First], None);
    assert_eq!(
        String::from_utf8(machine.save()).unwrap(),
        "{\"format\":\"cupmachine-machine\",\"version\":1,\"game\":\"sticks:2\",\"rule\":\"classic\",\"lessons\":1,\
         \"cups\":[{\"position\":\"2\",\"balls\":{\"1\":2,\"2\":3}}],\"checksum\":4073162557}\n"
    );
}

#[test]
fn a_file_survives_an_editor() {
    let saved = trained("sticks", "classic", "perfect", 30);
    let value: serde_json::Value = serde_json::from_slice(&saved.save()).unwrap();
    let edited = format!("\u{feff}\r\n{value:#}\n\n").replace('\n', "\r\n");
    assert_eq!(Machine::load(edited.as_bytes()).unwrap(), saved);
}

#[test]
fn a_file_written_by_hand_needs_no_checksum() {
    let machine = Machine::load(BY_HAND.as_bytes()).unwrap();
    let shares: Vec<f64> =
        machine.choices(&machine.game().start()).iter().map(|c| c.share).collect();
    assert_eq!(shares, [1.0, 0.0]);
}

#[test]
fn a_refusal_names_what_is_wrong() {
    let cup = r#"{"position": "8", "balls": {"1": 0, "2": 9}}"#;
    for (from, to, saying) in [
        ("cupmachine-machine", "other", "is not a machine file"),
        ("\"version\": 1", "\"version\": 2", "upgrade cupmachine"),
        ("\"sticks\"", "\"chess\"", "there is no game 'chess'"),
        ("classic", "patterns", "sticks has no patterns"),
        ("\"2\": 9", "\"3\": 9", "cup '8' does not have one colour for each move"),
        ("\"8\"", "\"8 1\"", "cup '8 1' must be written '8'"),
        ("\"8\"", "\"9\"", "'9' is not a position"),
        (cup, &format!("{cup}, {cup}"), "cup '8' is there twice"),
        ("]}", "], \"checksum\": 1}", "checksum does not match"),
        ("]}", "", "is damaged"),
    ] {
        let error = refusal(&BY_HAND.replace(from, to));
        assert!(error.contains(saying), "{error}");
    }
    assert!(refusal("").contains("is not a machine file"));
    let other_game = Machine::load_for(&"kalah".parse().unwrap(), BY_HAND.as_bytes());
    assert_eq!(other_game.unwrap_err().to_string(), "is a machine for sticks, not for kalah");
}

#[test]
fn no_damaged_byte_gives_another_machine() {
    let mut random = Random::seeded(5);
    for (game, rule) in [("sticks", "menace"), ("dots:1x2", "patterns")] {
        let saved = trained(game, rule, "random", 5);
        for _ in 0..1500 {
            let mut bytes = saved.save();
            let at = random.below(bytes.len() as u64) as usize;
            match random.below(3) {
                0 => bytes[at] ^= 1 << random.below(8),
                1 => drop(bytes.remove(at)),
                _ => bytes.truncate(at),
            }
            assert!(Machine::load(&bytes).ok().is_none_or(|loaded| loaded == saved));
        }
    }
}
