//! Games that are written as a Graphviz digraph or an adjacency matrix.

use cupmachine_engine::agents::Limits;
use cupmachine_engine::solve::solve;
use cupmachine_engine::{AnyGame, Game};

use crate::support::{game, written};

const PATHS: &str = "digraph { a -> b -> c; a -> c -> d }";

fn value(text: &str, options: &str) -> i32 {
    let game = AnyGame::from_rules(text, options).unwrap();
    solve(&game, &game.start(), &Limits::default()).unwrap().value
}

fn refusal(text: &str, options: &str) -> String {
    AnyGame::from_rules(text, options).unwrap_err().to_string()
}

#[test]
fn whoever_cannot_move_loses_unless_it_is_misere() {
    let line = "digraph { a -> B -> c }";
    assert_eq!([value(line, ""), value(line, "misere"), value(line, "start=B")], [-1, 1, 1]);
    assert_eq!(value("digraph { misere=true; a -> b -> c }", ""), 1);
}

#[test]
fn every_way_to_write_a_graph_gives_the_same_game() {
    for text in [
        "\u{feff}/* mine */ STRICT DiGraph {\r\n node [shape=box]; rankdir=LR\r\n “a” → {b \"c\"} [label=<<b>1</b>>]\r\n b:n –> c // two\r\n subgraph x { c -> d } }",
        "position,a,b,c,d\na,0,1,1,0\nb,0,0,1,0\nc,0,0,0,1\nd,0,0,0,0\n",
        "My game;;;;\r\n;a;b;c;d\r\n\r\nb;0;0;1;0\r\na;0;1;1;0\r\nc;;;;1\r\n\"d\";0;0;0;0\r\n;;;;",
    ] {
        assert_eq!(written(text), written(PATHS), "{text}");
    }
    assert_eq!(written("0\t1\n0\t0"), written("digraph { 1 -> 2 }"));
}

#[test]
fn a_graph_that_is_no_game_is_refused_with_the_cause() {
    let deep = format!("digraph {}", "{".repeat(100_000));
    for (text, options, cause) in [
        ("digraph { s -> a -> b -> c -> a }", "", "a -> b -> c -> a go round in a cycle"),
        ("digraph { a -> a }", "", "a -> a go round"),
        ("digraph { a -> c; b -> c }", "", "could start on any of a, b"),
        (PATHS, "start=z", "no vertex 'z'"),
        (PATHS, "start=d", "has 0 moves"),
        (PATHS, "fast", "'fast' is not an option"),
        ("graph { a -- b }", "", "write digraph"),
        ("digraph {\n a -> \"b }", "", "line 2: a quote or a comment"),
        ("x,a,b\na,0,1\nb,0,2", "", "line 3: '2' must be 0 or 1"),
        ("x,a,b\na,0,1", "", "'b' has a column but no row"),
        (&deep, "", "at most 16 deep"),
    ] {
        assert!(refusal(text, options).contains(cause), "{}", refusal(text, options));
    }
}

#[test]
fn a_large_regular_graph_fits_its_spec_and_numbers_its_arrows() {
    let arrows = (1..=1000)
        .flat_map(|from| (1..=12.min(from)).map(move |n| format!("{from} -> {};", from - n)));
    let large = written(&format!("digraph {{ {} }}", arrows.collect::<String>()));
    assert_eq!(game(&large.spec()), large);
    let after = large.play(&large.start(), large.parse_move(&large.start(), "1").unwrap());
    assert_eq!(large.position_text(&after), "988 1");
}
