//! Every parser, fed seeded mutations of good input. None may panic, and what one accepts must be usable.
//!
//! `FUZZ_ROUNDS` sets how many mutations each gets.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use cupmachine_engine::agents::{AgentSpec, Limits};
use cupmachine_engine::machine::{Lesson, Machine, Rule};
use cupmachine_engine::{AnyGame, AnyPosition, Game, Playthrough, Random};
use cupmachine_protocol::Codec;

use crate::support::run;

const GAMES: &str = "sticks:21,take=1/2/3,misere takeaway inverted:steps=1/3,limit=50 kalah kalah:3x3,capture=empty \
    bohnenspiel:skips=1 reversi reversi:4x4 dots dots:2x5 pegs pegs:cross pegs:empty=5 pegs:start=10/15-19,goal=24";
const AGENTS: &str = "greedy:ties=first,noise=0.3 minimax:depth=2 alphabeta:depth=3,eval=beans,noise=0.02,time=5ms mcts:sims=20 best:nodes=50 chains";
const RULES: &str = "classic classic:win=2,loss=-1 menace gardner patterns patterns:rate=0.4";
const SPLICES: [&str; 18] = [
    "0",
    "1",
    "-1",
    "9",
    "127",
    "255",
    "256",
    "65536",
    "4294967296",
    "99999999999999999999",
    "1e999",
    "nan",
    ",",
    " ",
    "-",
    "=",
    "é",
    "\u{0}",
];

fn rounds(by_default: usize) -> usize {
    std::env::var("FUZZ_ROUNDS").map_or(by_default, |rounds| rounds.parse().unwrap())
}

fn mutate(sample: &[u8], random: &mut Random) -> Vec<u8> {
    let mut bytes = sample.to_vec();
    for _ in 0..=random.below(3) {
        let start = random.below(bytes.len() as u64 + 1) as usize;
        let span = start..bytes.len().min(start + random.below(4) as usize);
        let patch = match random.below(5) {
            0 => Vec::new(),
            1 => vec![random.below(256) as u8],
            2 => sample
                .iter()
                .skip(random.below(sample.len() as u64) as usize)
                .take(span.len())
                .copied()
                .collect(),
            _ => SPLICES[random.below(SPLICES.len() as u64) as usize].into(),
        };
        bytes.splice(span, patch);
    }
    bytes
}

/// `read` says whether it accepted the input. Both answers must occur, or the samples test nothing.
fn fuzz<S: AsRef<[u8]>>(samples: &[S], rounds: usize, mut read: impl FnMut(&[u8], usize) -> bool) {
    let mut random = Random::seeded(9);
    let accepted = (0..rounds).filter(|round| {
        let index = round % samples.len();
        let input = mutate(samples[index].as_ref(), &mut random);
        let outcome = catch_unwind(AssertUnwindSafe(|| read(&input, index)));
        outcome.unwrap_or_else(|_| panic!("it panics on {:?}", String::from_utf8_lossy(&input)))
    });
    assert!((1..rounds).contains(&accepted.count()));
}

fn parse<T: std::str::FromStr>(input: &[u8]) -> Option<T> {
    String::from_utf8_lossy(input).parse().ok()
}

fn words(list: &str) -> Vec<&str> {
    list.split_whitespace().collect()
}

fn random_game(game: &AnyGame, random: &mut Random) -> Playthrough {
    let mut played = Playthrough::new(game.clone());
    while let Some(chosen) = random.pick(played.legal_moves()) {
        played.play(chosen);
    }
    played
}

fn games() -> Vec<Playthrough> {
    words(GAMES)
        .iter()
        .map(|spec| random_game(&spec.parse().unwrap(), &mut Random::seeded(1)))
        .collect()
}

fn plays_on(game: &AnyGame, mut position: AnyPosition) {
    let mut random = Random::seeded(2);
    while let Some(chosen) = random.pick(game.moves(&position)) {
        game.narrate(&position, chosen);
        position = game.play(&position, chosen);
        assert_eq!(game.parse_position(&game.position_text(&position)), Ok(position));
    }
    assert!(game.outcome(&game.canonical(&position).0).is_some());
}

fn learns(machine: &mut Machine) {
    let (game, mut random) = (machine.game().clone(), Random::seeded(3));
    let mut played = Playthrough::new(game.clone());
    while let Some(draw) = machine.draw(&played, &mut random) {
        played.play(draw.chosen);
    }
    assert!(played.outcome().is_some());
    machine.learn(Lesson { played: &played, seats: game.seats(), capacity: Some(500) });
}

#[test]
fn frames_in_both_codecs() {
    let lines: Vec<&str> = include_str!("../../protocol/tests/golden.txt")
        .lines()
        .filter(|line| !line.is_empty())
        .collect();
    let from_hex = |line: &str| {
        (0..line.len())
            .step_by(2)
            .map(|at| u8::from_str_radix(&line[at..at + 2], 16).unwrap())
            .collect()
    };
    let samples: Vec<Vec<u8>> =
        lines.chunks(2).flat_map(|pair| [pair[0].into(), from_hex(pair[1])]).collect();
    fuzz(&samples, rounds(10_000), |frame, index| {
        let codec = Codec::ALL[index % 2];
        codec.decode_request(frame).is_ok() | codec.decode_server_message(frame).is_ok()
    });
}

#[test]
fn game_specs() {
    fuzz(&words(GAMES), rounds(5_000), |spec, _| {
        parse::<AnyGame>(spec).is_some_and(|game| {
            plays_on(&game, game.start());
            assert_eq!(game.spec().parse(), Ok(game));
            true
        })
    });
}

#[test]
fn agent_specs() {
    let game: AnyGame = "bohnenspiel".parse().unwrap();
    fuzz(&words(AGENTS), rounds(3_000), |spec, _| {
        parse::<AgentSpec>(spec).is_some_and(|agent| {
            assert_eq!(agent.to_string().parse().as_ref(), Ok(&agent));
            let limits = Limits {
                time: Some(Duration::from_millis(1)),
                memory_bytes: 1 << 20,
                ..Limits::default()
            };
            agent.build(&game, limits).is_ok_and(|mut built| {
                built.decide(&game.start(), &mut Random::seeded(4)).is_some()
            })
        })
    });
}

#[test]
fn rule_specs() {
    let game: AnyGame = "kalah:3x3".parse().unwrap();
    fuzz(&words(RULES), rounds(3_000), |spec, _| {
        parse::<Rule>(spec).filter(|rule| rule.check(&game).is_ok()).is_some_and(|rule| {
            assert_eq!(rule.to_string().parse().as_ref(), Ok(&rule));
            let mut machine = Machine::new(game.clone(), rule);
            (0..3).for_each(|_| learns(&mut machine));
            true
        })
    });
}

#[test]
fn positions_and_moves() {
    let games = games();
    let middle = |played: &Playthrough| played.turns()[played.turns().len() / 2];
    let positions: Vec<String> =
        games.iter().map(|played| played.game().position_text(&middle(played).before)).collect();
    fuzz(&positions, rounds(10_000), |text, index| {
        let game = games[index].game();
        game.parse_position(&String::from_utf8_lossy(text))
            .map(|position| plays_on(game, position))
            .is_ok()
    });
    let moves: Vec<String> =
        games.iter().map(|played| played.game().move_text(middle(played).chosen)).collect();
    fuzz(&moves, rounds(10_000), |text, index| {
        let (game, position) = (games[index].game(), middle(&games[index]).before);
        game.parse_moves(&position, &String::from_utf8_lossy(text)).is_ok_and(|chain| {
            assert!(game.moves(&position).contains(chain[0]));
            true
        })
    });
}

#[test]
fn machine_files() {
    let file = |(game, rule): (&str, &str)| {
        let mut machine = Machine::new(game.parse().unwrap(), rule.parse().unwrap());
        learns(&mut machine);
        machine.save()
    };
    let files = [
        ("sticks", "classic"),
        ("dots:1x2", "menace"),
        ("pegs:cross", "gardner"),
        ("kalah:2x2", "patterns"),
    ]
    .map(file);
    fuzz(&files, rounds(3_000), |bytes, _| {
        Machine::load(bytes).map(|mut machine| learns(&mut machine)).is_ok()
    });
}

#[test]
fn records() {
    let record = |played: &Playthrough| serde_json::json!({ "game": played.game().spec(), "moves": played.move_texts(), "score": [1, 0], "winner": 0 });
    let mut samples: Vec<String> =
        games().iter().map(|played| record(played).to_string()).collect();
    samples.extend(vec![
        format!(
            "{:80}",
            r#"{"game":"sticks","moves":[],"note":"text that may change freely without harm"}"#
        );
        4
    ]);
    let file = tempfile::NamedTempFile::new().unwrap();
    fuzz(&samples, rounds(15_000) / 100, |bytes, _| {
        std::fs::write(&file, bytes).unwrap();
        let replayed = run(&["replay", file.path().to_str().unwrap()]);
        assert!([Some(0), Some(2)].contains(&replayed.status), "{replayed:?}");
        replayed.status == Some(0)
    });
}
