//! Our results against those of other programs. The fixtures' README names them.

use std::collections::BTreeMap;

use cupmachine_engine::{Game, Playthrough, Seat, perft};
use serde::Deserialize;

use crate::support::game;

#[derive(Deserialize)]
struct Record {
    game: String,
    moves: Vec<String>,
    legal_counts: Vec<usize>,
    movers: Vec<u8>,
    score: [i32; 2],
    winner: Option<u8>,
}

fn records(lines: &str) -> impl Iterator<Item = (Record, Playthrough)> {
    lines.lines().map(|line| {
        let record: Record = serde_json::from_str(line).unwrap();
        let played = Playthrough::replay(game(&record.game), &record.moves).unwrap();
        (record, played)
    })
}

#[test]
fn recorded_games_replay_alike() {
    for (record, played) in records(include_str!("fixtures/games.jsonl")) {
        let turns = || played.turns().iter();
        let counts: Vec<usize> =
            turns().map(|turn| played.game().moves(&turn.before).len()).collect();
        assert_eq!(counts, record.legal_counts);
        assert_eq!(turns().map(|turn| turn.mover.number()).collect::<Vec<_>>(), record.movers);
        assert_eq!(played.move_texts(), record.moves);
        let outcome = played.outcome().unwrap();
        assert_eq!(
            (outcome.score, outcome.winner.map(Seat::number)),
            (record.score, record.winner)
        );
    }
}

fn check_perft(wanted: impl Fn(u64) -> bool) {
    let counts: BTreeMap<String, Vec<u64>> =
        serde_json::from_str(include_str!("fixtures/perft.json")).unwrap();
    for (spec, counts) in counts {
        let game = game(&spec);
        for (depth, count) in (1..).zip(counts).filter(|(_, count)| wanted(*count)) {
            assert_eq!(perft(&game, &game.start(), depth), count, "{spec} at depth {depth}");
        }
    }
}

const QUICK_PERFT: u64 = 25_000_000;

#[test]
fn perft_matches() {
    check_perft(|count| count <= QUICK_PERFT);
}

#[test]
#[ignore = "counts billions of moves"]
fn perft_matches_at_the_greatest_depths() {
    check_perft(|count| count > QUICK_PERFT);
}

#[test]
fn perft_counts_a_finished_game_only_at_its_own_depth() {
    let game = game("sticks:3");
    let counts = [0, 1, 2, 3, 4, u32::MAX].map(|depth| perft(&game, &game.start(), depth));
    assert_eq!(counts, [1, 2, 3, 1, 0, 0]);
}
