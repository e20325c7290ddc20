//! The games that are written in rules files, and the reading of such files.

use std::collections::{BTreeMap, BTreeSet};

use cupmachine_engine::agents::Limits;
use cupmachine_engine::machine::{Lesson, Machine};
use cupmachine_engine::solve::{GameGraph, solve};
use cupmachine_engine::{AnyGame, AnyPosition, Game, GameInfo, Playthrough, Random, Seat, perft};
use serde::Deserialize;

use crate::support::{FILES, decide, game, random_game, written};

const NOUGHTS: &str = "name: Tom's game\nboard:\n  . . .\n  . . .\n  . . .\nmove: . -> X\nwin: X X X any way\nstuck: draw\n";

fn value(game: &AnyGame) -> i32 {
    solve(game, &game.start(), &Limits::default()).unwrap().value
}

fn source(game: &AnyGame) -> Option<String> {
    if let AnyGame::BoardGame(game) = game { Some(game.source()) } else { None }
}

fn legal(game: &AnyGame) -> String {
    game.moves(&game.start()).iter().map(|m| game.move_text(m)).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_classics_have_their_known_counts_and_values() {
    #[derive(Deserialize)]
    struct Known {
        perft: Vec<u64>,
        value: Option<i32>,
    }
    let known: BTreeMap<String, Known> =
        serde_json::from_str(include_str!("fixtures/classics.json")).unwrap();
    for (spec, known) in known {
        let game = game(&spec);
        let counts: Vec<u64> = (1..=known.perft.len() as u32)
            .map(|depth| perft(&game, &game.start(), depth))
            .collect();
        assert_eq!(counts, known.perft, "{spec}");
        assert_eq!(known.value.map(|_| value(&game)), known.value, "{spec}");
    }
}

/// Every position, and how many games go on from it to an end that `counts`.
fn games_from_each(game: &AnyGame, counts: impl Fn(i32) -> bool) -> BTreeMap<AnyPosition, u64> {
    let (mut games, mut open) = (BTreeMap::new(), vec![game.start()]);
    while let Some(&position) = open.last() {
        let children: Vec<_> =
            game.moves(&position).iter().map(|m| game.play(&position, m)).collect();
        match children.iter().find(|child| !games.contains_key(*child)) {
            Some(unknown) => open.push(*unknown),
            None => {
                let own = game.is_over(&position) && counts(game.margin(&position, Seat::First));
                games.insert(
                    position,
                    u64::from(own) + children.iter().map(|c| games[c]).sum::<u64>(),
                );
                open.pop();
            }
        }
    }
    games
}

#[test]
fn noughts_and_crosses_has_its_famous_numbers() {
    let game = game("noughts");
    let games = games_from_each(&game, |_| true);
    assert_eq!((games.len(), games[&game.start()]), (5478, 255_168));
    assert_eq!(GameGraph::solve(&game, &game.start(), 9999).unwrap().positions().len(), 765);
}

#[test]
fn the_peg_triangle_has_its_known_positions_and_solutions() {
    let game = game("triangle");
    let solutions = games_from_each(&game, |margin| margin > 0);
    assert_eq!((solutions.len(), solutions[&game.start()]), (3016, 29_760));
    assert_eq!((game.seats().len(), game.symmetry_count(), value(&game)), (1, 6, 1));
}

#[test]
fn symmetries_rules_and_seats_follow_from_the_file() {
    let facts = |spec| {
        let game = game(spec);
        (game.symmetry_count(), game.default_rule().to_string(), game.default_seating().to_string())
    };
    assert_eq!(facts("tictactoe"), (8, "menace".into(), "first".into()));
    assert_eq!(facts("hexapawn"), (2, "gardner".into(), "second".into()));
    assert_eq!(facts("nim"), (1, "classic".into(), "alternate".into()));
    assert_eq!(facts("connect4"), (2, "patterns".into(), "alternate".into()));
    assert_eq!([facts("chomp:3x3").0, facts("domineering").0, facts("knights").0], [2, 4, 8]);
}

#[test]
fn a_game_gets_a_limit_only_if_it_is_not_proven_to_end() {
    for spec in AnyGame::NAMES.iter().chain(&["fox:8x8", "breakthrough:7x7", "chomp:8x8"]) {
        assert!(!game(spec).rules().contains("moves it is a draw"), "{spec}");
    }
    let hops_back =
        written("board: OO/../../XX \n move: X . -> . X forward \n move: X O . -> . . X");
    assert!(!source(&hops_back).unwrap().contains("limit"));
    let endless = written("board: X..O \n move: X . -> . X");
    assert!(endless.rules().contains("After 100 moves it is a draw."));
    let moves = ["a1-b1", "d1-c1", "b1-a1", "c1-d1"];
    let endless = written("board: X..O/.... \n move: X . -> . X");
    let played = Playthrough::replay(endless, moves.iter().cycle().take(100)).unwrap();
    assert_eq!(played.outcome().unwrap().winner, None);
}

#[test]
fn a_spec_has_one_standard_form() {
    for (typed, standard) in [
        ("Noughts:3x3", "tictactoe"),
        ("nim:1,3,5,7", "nim"),
        ("nim:3-5,misere", "nim:3/4/5,misere"),
        ("connect4:6x7", "connect4"),
        ("fox:6x6", "fox"),
        ("knights:5x5", "knights"),
        ("clobber:3x4", "clobber"),
        ("triangle:5", "triangle"),
        ("othello", "reversi"),
        ("mancala", "kalah"),
    ] {
        assert_eq!(game(typed).spec(), standard);
    }
    for (typed, cause) in [
        ("connect4:3x3", "too small"),
        ("connect4:9x9", "keep to 64 squares"),
        ("breakthrough:8x8", "308 different moves"),
        ("file:mine.txt", "only the command line reads"),
        ("rules:abc", "damaged"),
    ] {
        let error = typed.parse::<AnyGame>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_file_as_people_type_it_is_the_same_game() {
    for typed in [
        format!("\u{feff}{}", NOUGHTS.replace('\n', "\r\n")),
        NOUGHTS.replace('\n', "\r"),
        format!("```text\n{}```", NOUGHTS.replace("game", "game // for now")),
        NOUGHTS.replace(' ', "\t"),
        NOUGHTS.replace(' ', "\u{a0}"),
        NOUGHTS.replace("Tom's game", "“Tom's game”").replace("draw", "‘Draw’."),
        NOUGHTS.replace(". . .", "…").replace("->", "–>").replace("move", "MOVES "),
        "# mine\nNAME: Tom's game\n\nBoard: 3 x 3 // small\nmove:.→x\nwin: xxx\nstuck: tie"
            .to_owned(),
    ] {
        assert_eq!(written(&typed), written(NOUGHTS), "{typed}");
    }
    assert_eq!(source(&written(NOUGHTS)).unwrap(), NOUGHTS);
}

#[test]
fn each_fault_is_named_with_its_line() {
    for (line, cause) in [
        ("mvoe: . -> X", "cannot start with 'mvoe'"),
        ("move . -> X", "needs a word and a colon"),
        ("move: . X", "needs an arrow"),
        ("move: X . -> X", "same number of squares"),
        ("move: Y -> X", "'y' is not a square"),
        ("move: X . -> . X foward", "'foward' is not a square or a direction"),
        ("move: X . -> . X up down", "put commas between"),
        ("move: X ? -> . X", "one move for each thing"),
        ("move: . -> X clearing right", "would both be called a1"),
        ("win: X X X X", "fits nowhere"),
        ("win: X X X.", "Put a space before it"),
        ("win: X forward", "one square has no direction"),
        ("win: no O", "true before the first move"),
        ("stuck: lose", "line 8 says 'stuck:' already"),
        ("limit: 5000", "from 1 to 1000"),
    ] {
        let error = AnyGame::from_rules(&format!("{NOUGHTS}{line}"), "").unwrap_err();
        let [problem] = error.problems() else { panic!("{error}") };
        assert!(problem.line == Some(9) && problem.message.contains(cause), "{line}: {error}");
    }
    let error = AnyGame::from_rules("board: 9x9\nmove: X\nlook: nice", "").unwrap_err();
    assert_eq!(error.problems().iter().filter_map(|p| p.line).collect::<Vec<_>>(), [1, 2, 3]);
}

#[test]
fn a_name_keeps_its_letters_and_loses_what_controls_a_terminal() {
    let game = written("name: <b>\u{1b}[2JZoë\u{202e}\nboard: 1x1\nmove: . -> X");
    assert_eq!(game.title(), "<b>[2JZoë");
}

#[test]
fn moves_are_named_by_their_squares_and_may_be_shortened() {
    assert_eq!(legal(&game("hexapawn")), "a3-a2 b3-b2 c3-c2");
    assert_eq!(legal(&game("triangle")), "a3-a1 c3-a1");
    assert_eq!(legal(&written("board: 1x1\nmove: . -> X\nmove: . -> O")), "a1=O a1=X");
    for (spec, typed, meant) in [
        ("hexapawn", "B2", "b3-b2"),
        ("hexapawn", "a3a2", "a3-a2"),
        ("connect4", "4", "d6"),
        ("connect4", "d", "d6"),
        ("domineering", "a2-a1", "a1-a2"),
    ] {
        let game = game(spec);
        assert_eq!(game.move_text(game.parse_move(&game.start(), typed).unwrap()), meant);
    }
    let game = game("tictactoe");
    assert!(game.parse_move(&game.start(), "b").unwrap_err().to_string().contains("more than one"));
}

#[test]
fn a_mangled_file_is_refused_or_is_a_game_that_ends_and_keeps_its_spec() {
    let shipped = AnyGame::NAMES.iter().filter_map(|name| source(&game(name)));
    let without_prose = |text: String| {
        text.lines().filter(|l| !l.starts_with("about")).collect::<Vec<_>>().join("\n")
    };
    let mut files: Vec<String> =
        shipped.map(without_prose).chain(FILES.iter().map(|text| text.to_string())).collect();
    files.push("position,a,b,c\na,0,1,1\nb,0,0,1\nc,0,0,0".to_owned());
    let extra = [
        "\n",
        "?",
        "!",
        "#",
        "/",
        "\"",
        "é",
        "\0",
        "edge",
        "misere: yes",
        "8x8",
        "only 2",
        "<",
        "[",
        "/*",
    ];
    let words = files.iter().flat_map(|file| file.split_whitespace()).chain(extra);
    let words: Vec<&str> = words.collect::<BTreeSet<_>>().into_iter().collect();
    let (mut random, mut accepted) = (Random::seeded(1), 0);
    let rounds = std::env::var("CUPMACHINE_FUZZ_ROUNDS").map_or(4000, |text| text.parse().unwrap());
    for seed in 0..rounds {
        let mut below = |bound: usize| random.below(bound as u64) as usize;
        let mut parts: Vec<String> = files[below(files.len())]
            .split_inclusive([' ', '\n', ','])
            .map(str::to_owned)
            .collect();
        for _ in 0..=below(3) {
            let (place, donor) = (below(parts.len()), &files[below(files.len())]);
            parts[place] = match below(5) {
                0 => format!("{} ", words[below(words.len())]),
                1 => format!("{} ", ["X", "O", ".", "*", "#", ""][below(6)]),
                2 => {
                    let mut letters: Vec<char> = parts[place].chars().collect();
                    let stray = "é\"\\<>:,-/.0\t{“".chars().nth(below(14));
                    letters.splice(..below(letters.len() + 1).min(1), stray);
                    letters.rotate_left(1);
                    letters.into_iter().collect()
                }
                _ if parts[place].ends_with('\n') => format!(
                    "{}{}\n",
                    parts[place],
                    donor.lines().nth(below(donor.lines().count())).unwrap()
                ),
                _ => parts[place].replace('X', "O"),
            };
        }
        let text = parts.concat();
        let Ok(read) = AnyGame::from_rules(&text, "") else { continue };
        assert_eq!(read.spec().parse().as_ref(), Ok(&read), "{text}");
        let end = *random_game(&read, seed).position();
        assert_eq!(read.parse_position(&read.position_text(&end)), Ok(end), "{text}");
        assert_eq!(
            read.margin(&read.canonical(&end).0, read.mover(&read.canonical(&end).0)),
            read.margin(&end, read.mover(&end)),
            "{text}"
        );
        accepted += 1;
        if accepted % 16 == 0 {
            let (played, mut machine) =
                (random_game(&read, seed), Machine::new(read.clone(), read.default_rule()));
            machine.learn(Lesson { played: &played, seats: read.seats(), capacity: None });
            assert_eq!(Machine::load(&machine.save()).as_ref(), Ok(&machine), "{text}");
            assert!(
                read.moves(&read.start())
                    .contains(decide("mcts:sims=30", &read, &read.start()).chosen)
            );
        }
    }
    assert!((rounds / 10..rounds * 9 / 10).contains(&accepted), "{accepted}");
}
