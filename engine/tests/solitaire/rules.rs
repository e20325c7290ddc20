use cupmachine_engine::games::{Holes, Jump, Pegs};
use cupmachine_engine::solitaire::DEAD_ENDS;
use cupmachine_engine::{AnyGame, Game, Playthrough, Random, Seat};
use serde::Deserialize;

use crate::support::{pegs, position, wander};

#[derive(Deserialize)]
struct KnownLine {
    name: String,
    game: String,
    start: Option<Vec<u8>>,
    moves: Vec<String>,
    left: Vec<u8>,
}

fn known_lines() -> impl Iterator<Item = KnownLine> {
    include_str!("fixtures/lines.jsonl").lines().map(|line| serde_json::from_str(line).unwrap())
}

#[test]
fn every_known_line_ends_with_the_listed_pegs_and_no_jump() {
    assert_eq!(known_lines().count(), 10);
    for line in known_lines() {
        let played = Playthrough::replay(line.game.parse().unwrap(), &line.moves).unwrap();
        assert_eq!(position(&played).numbers(), line.left, "{}", line.name);
        let winner = (!line.name.starts_with("dead end")).then_some(Seat::First);
        assert_eq!(played.outcome().expect("no jump is left").winner, winner, "{}", line.name);
        if let Some(start) = line.start {
            assert_eq!(pegs(&line.game).start().numbers(), start);
        }
    }
}

#[test]
fn the_trainer_has_every_known_dead_end() {
    for line in known_lines().filter(|line| line.name.starts_with("dead end")) {
        assert!(DEAD_ENDS.iter().any(|end| end.jumps == line.moves.join(" ")), "{}", line.name);
    }
}

#[test]
fn jumps_in_a_row_by_one_peg_are_one_move() {
    let line = known_lines().find(|line| line.name.contains("18 moves")).unwrap();
    let played = Playthrough::replay("pegs".parse().unwrap(), &line.moves).unwrap();
    let chains = Jump::chains(&played.turns().iter().map(|turn| turn.chosen).collect::<Vec<_>>());
    assert_eq!(chains.len(), 18);
    assert_eq!(
        Playthrough::replay("pegs".parse().unwrap(), chains).unwrap().move_texts(),
        line.moves
    );
}

#[test]
fn the_legal_moves_are_the_jumps_over_a_peg_into_a_gap() {
    assert_eq!(Jump::all().count(), 76);
    let (game, mut random) = (Pegs::central(), Random::seeded(1));
    for left in (2..33).cycle().take(300) {
        let mut played = Playthrough::new(AnyGame::Pegs(game));
        wander(&mut played, left, &mut random);
        let pegs = position(&played);
        let fits = |jump: &Jump| {
            pegs.contains(jump.from) && pegs.contains(jump.over) && !pegs.contains(jump.to)
        };
        assert!(game.moves(&pegs).iter().map(Jump::of).eq(Jump::all().filter(fits)));
    }
}

#[test]
fn a_jump_is_read_as_people_type_it() {
    let game = Pegs::central();
    for typed in ["15-17", " 15 17\r", "15 - 17", "15 TO 17", "15->17", "15–17", "15,17", "15x17"]
    {
        assert_eq!(game.move_text(game.parse_move(&game.start(), typed).unwrap()), "15-17");
    }
}

#[test]
fn an_illegal_jump_is_explained() {
    let game = Pegs::central();
    let after_one = game.play(&game.start(), game.parse_move(&game.start(), "15-17").unwrap());
    for (typed, cause) in [
        ("15-17", "there is no peg in 15"),
        ("14-16", "there is nothing to jump in 15"),
        ("1-3", "hole 3 is taken"),
        ("1-16", "16 is not two holes from 1"),
        ("18-16-14", "there is nothing to jump in 15"),
        ("34-16", "names '34', which is not a hole"),
        ("18", "is not a jump"),
        ("left", "is not a jump"),
    ] {
        let refusal = game.parse_moves(&after_one, typed).unwrap_err().to_string();
        assert!(
            refusal.contains(cause) && refusal.contains("play 4-16, 18-16 or 28-16"),
            "{refusal}"
        );
    }
}

#[test]
fn a_spec_has_one_spelling() {
    for (typed, spec) in [
        ("PEGS: Cross", "pegs:cross"),
        ("pegs:empty=17", "pegs"),
        ("pegs:start=1-4/6-33", "pegs:empty=5"),
        ("pegs:empty=5,goal=5", "pegs:empty=5"),
        ("pegs:goal=2", "pegs:goal=2"),
        ("pegs:start=15-19/10,goal=24", "pegs:submarine"),
        ("pegs:goal=10/9,start=18/16/17/9", "pegs:start=9/16/17/18,goal=9/10"),
    ] {
        assert_eq!(pegs(typed).spec(), spec);
        assert_eq!(pegs(spec), pegs(typed));
    }
}

#[test]
fn a_single_vacancy_is_to_be_reversed() {
    for hole in Holes::ALL.iter() {
        let game = pegs(&format!("pegs:empty={hole}"));
        assert_eq!((game.start(), game.goal()), (!Holes::from(hole), hole.into()));
    }
}

#[test]
fn a_bad_layout_is_refused_with_its_cause() {
    for (spec, cause) in [
        ("pegs:start=1/3/17", "this start has no jump"),
        ("pegs:start=1-33", "this start has no jump"),
        ("pegs:start=1/2,goal=3/4", "give the goal fewer"),
        ("pegs:empty=0", "names '0', which is not a hole"),
        ("pegs:goal=", "names no hole"),
        ("pegs:start=9-2", "runs backwards"),
        ("pegs:cross,empty=3", "the start is given twice"),
        ("pegs:diamond", "use submarine, cross, pyramid, empty, start or goal"),
    ] {
        let refusal = spec.parse::<AnyGame>().unwrap_err().to_string();
        assert!(refusal.contains(cause), "{spec}: {refusal}");
    }
}

#[test]
fn the_game_ends_at_the_goal_even_with_jumps_left() {
    let game = pegs("pegs:start=14/15/17,goal=16/17");
    let played = Playthrough::replay(AnyGame::Pegs(game), ["14-16"]).unwrap();
    assert_eq!(played.outcome().unwrap().winner, Some(Seat::First));
    assert!(
        game.parse_moves(&game.start(), "14-16-18")
            .unwrap_err()
            .to_string()
            .contains("past the goal")
    );
}

#[test]
fn a_position_is_marks_or_hole_numbers() {
    let game = pegs("pegs:submarine");
    for text in [".........o....ooooo..............", "10 15 16 17 18 19", "[10, 15-19]"] {
        assert_eq!(game.parse_position(text), Ok(game.start()));
    }
    assert!(game.parse_position("oo.").unwrap_err().to_string().contains("has 3 marks"));
}
