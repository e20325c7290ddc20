//! The corners of the rules that are easy to get wrong, and what bad input is told.

use cupmachine_engine::{AnyGame, Game, Playthrough, Seat};

use crate::support::{game, position, random_game};

/// Checks the position that a move leads to and how the move is told. Returns the winner, if any.
#[track_caller]
fn check(spec: &str, before: &str, typed: &str, after: &str, told: &str) -> Option<Seat> {
    let game = game(spec);
    let before = position(&game, before);
    let chosen = game.parse_move(&before, typed).unwrap();
    let reached = game.play(&before, chosen);
    assert_eq!(game.position_text(&reached), after);
    assert_eq!(game.narrate(&before, chosen), told);
    game.outcome(&reached)?.winner
}

#[test]
fn kalah_sweeps_before_choosing_the_winner() {
    let told =
        "sowed 2 seeds from pit 3 and ended the game: the last 9 went to the store of that side";
    let winner = check("kalah:3x3", "0,0,2 0,4,4 6,2 0", "3", "0,0,0 0,0,0 7,11 1", told);
    assert_eq!(winner, Some(Seat::Second));
}

#[test]
fn kalah_sweeps_when_the_last_move_earned_another() {
    let told =
        "sowed 1 seed from pit 3 and ended the game: the last 9 went to the store of that side";
    let winner = check("kalah:3x3", "0,0,1 1,4,4 6,2 0", "3", "0,0,0 0,0,0 7,11 0", told);
    assert_eq!(winner, Some(Seat::Second));
}

#[test]
fn kalah_gives_another_move_for_a_last_seed_in_the_store() {
    let told = "sowed 3 seeds from pit 1 and earned another move";
    check("kalah:3x3", "3,3,3 3,3,3 0,0 1", "1", "3,3,3 0,4,4 0,1 1", told);
}

#[test]
fn kalah_never_sows_into_the_other_store() {
    let told = "sowed 5 seeds from pit 3";
    check("kalah:3x3", "1,3,5 3,3,3 0,0 0", "3", "2,3,0 4,4,4 1,0 1", told);
    check("kalah:3x3", "3,3,3 1,3,5 0,0 1", "3", "4,4,4 2,3,0 0,1 0", told);
}

#[test]
fn kalah_captures_against_an_empty_pit_only_by_option() {
    let (before, told) = ("1,0,5 6,0,6 0,0 0", "sowed 1 seed from pit 1");
    check("kalah:3x3", before, "1", "0,1,5 6,0,6 0,0 1", told);
    let told = format!("{told} and captured 1");
    check("kalah:3x3,capture=empty", before, "1", "0,0,5 6,0,6 1,0 1", &told);
}

#[test]
fn thirteen_seeds_lap_the_board_and_capture() {
    let (before, after) = ("13,0,0,0,0,0 1,1,1,1,1,4 13,13 0", "0,1,1,1,1,1 2,2,2,2,2,0 20,13 1");
    check("kalah", before, "1", after, "sowed 13 seeds from pit 1 and captured 6");
}

#[test]
fn bohnenspiel_captures_backwards_across_the_sides() {
    let before = "9,9,9,9,3,1 3,5,9,5,5,5 0,0 0 2,2 0 10";
    let after = "9,9,9,9,0,0 0,0,9,5,5,5 12,0 1 2,2 0 11";
    check("bohnenspiel", before, "5", after, "sowed 3 beans from pit 5 and captured 12");
}

#[test]
fn a_skip_that_strands_the_opponent_takes_what_is_left() {
    let (before, after) =
        ("0,0,0,0,0,9 0,0,0,0,0,0 30,33 0 1,2 0 50", "0,0,0,0,0,0 0,0,0,0,0,0 39,33 1 0,2 1 51");
    let told = "skipped (0 skips left) and took the last 9, as the opponent had no move";
    assert_eq!(check("bohnenspiel", before, "skip", after, told), Some(Seat::First));
}

#[test]
fn reversi_goes_on_while_either_side_can_move() {
    let (stuck, passed) = ("OX-------------- X", "OX-------------- O");
    assert!(!game("reversi:4x4").is_over(&position(&game("reversi:4x4"), stuck)));
    check("reversi:4x4", stuck, "pass", passed, "had no move and passed");
    let winner =
        check("reversi:4x4", passed, "c1", "OOO------------- X", "played c1 and turned 1 disc");
    assert_eq!(winner, Some(Seat::Second));
}

#[test]
fn empty_squares_count_in_the_margin_but_not_in_the_score() {
    let game = game("reversi:4x4");
    let finished = position(&game, "OOO------------- X");
    assert_eq!((game.score(&finished), game.margin(&finished, Seat::Second)), ([0, 3], 16));
}

#[test]
fn a_box_earns_another_move() {
    let told = "drew b1-b2, took a box and earned another move";
    check("dots:1x2", "10/10 100 -- 1", "B2 b1", "10/10 110 1- 1", told);
}

#[test]
fn a_double_box_earns_only_one_more_move() {
    let told = "drew b1-b2, took two boxes and earned another move";
    check("dots:1x3", "110/110 1010 --- 0", "b1-b2", "110/110 1110 00- 0", told);
    check("dots:1x3", "110/110 1110 00- 0", "c1-d1", "111/110 1110 00- 1", "drew c1-d1");
}

#[test]
fn a_box_is_never_taken_automatically() {
    check("dots:1x2", "10/10 000 -- 0", "a1-a2", "10/10 100 -- 1", "drew a1-a2");
    check("dots:1x2", "10/10 100 -- 1", "c1-c2", "10/10 101 -- 0", "drew c1-c2");
}

#[test]
fn a_bad_size_says_what_would_be_accepted() {
    for (typed, advice) in [
        ("kalah:9x4", "the pits a side must be a number from 1 to 8, not '9'"),
        ("kalah:6x0", "the seeds a pit must be a number from 1 to 15"),
        ("kalah:6", "write pits x seeds, such as 6x4"),
        ("kalah:capture=all", "standard or empty, not 'all'"),
        ("bohnenspiel:skips=99", "from 0 to 9"),
        ("reversi:5x5", "4x4, 6x6 or 8x8"),
        ("dots:5x6", "more than 25 boxes"),
        ("dots:7x1", "from 1 to 6"),
    ] {
        let error = typed.parse::<AnyGame>().unwrap_err().to_string();
        assert!(error.contains(advice), "{typed}: {error}");
    }
}

#[test]
fn a_bad_move_says_why_and_lists_the_legal_ones() {
    for (spec, first, typed, message) in [
        ("kalah:3x3", "1", "1", "'1' is an empty pit; play 2 or 3"),
        ("kalah:3x3", "1", "4", "'4' is not a pit; play 2 or 3"),
        ("bohnenspiel", "skip", "skip", "'skip' cannot follow the opponent's skip; play 1, 2"),
        ("reversi", "d3", "d4", "'d4' is taken; play c3, e3 or c5"),
        ("reversi", "d3", "a1", "'a1' would turn no disc"),
        ("reversi", "d3", "z9", "'z9' is off the board"),
        ("reversi", "d3", "pass", "'pass' is only for a player with no other move"),
        ("dots", "a1-b1", "b1-a1", "'b1-a1' is already drawn; play b1-c1, "),
        ("dots", "a1-b1", "a1-b2", "'a1-b2' does not join two neighbouring dots"),
    ] {
        let game = game(spec);
        let after = game.play(&game.start(), game.parse_move(&game.start(), first).unwrap());
        let error = game.parse_move(&after, typed).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn a_bad_position_says_where_and_gives_an_example() {
    for (spec, text, problem) in [
        ("kalah:2x2", "2,2 2,2", "it needs 4 fields with spaces between, and has 2"),
        ("kalah:2x2", "2,2 2,2,0 0,0 0", "the pits of seat 1 must be 2 numbers"),
        ("kalah:2x2", "2,2 2,3 0,0 0", "hold 9 in all, and the game has 8"),
        ("reversi:4x4", "--?--OX--XO----- X", "square c1 is '?'"),
        ("reversi:4x4", "-----OX--XO-----", "it has 16 characters"),
        ("dots:1x1", "1/1 11 - 0", "the box below and right of a1"),
    ] {
        let game = game(spec);
        let error = game.parse_position(text).unwrap_err().to_string();
        assert!(error.contains(problem), "{error}");
        assert!(error.contains(&game.position_text(&game.start())), "{error}");
    }
}

#[test]
fn each_box_and_each_disc_is_one_point() {
    for seed in 0..20 {
        let score = |played: &Playthrough| played.outcome().unwrap().score.iter().sum::<i32>();
        assert_eq!(score(&random_game(&game("dots:3x4"), seed)), 12);
        let played = random_game(&game("reversi:6x6"), seed);
        assert_eq!(
            score(&played),
            4 + played.move_texts().iter().filter(|text| *text != "pass").count() as i32
        );
    }
}
