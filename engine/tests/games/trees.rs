//! What is drawn for teaching agrees with what is played.

use cupmachine_engine::agents::{AgentSpec, Limits};
use cupmachine_engine::machine::plan_cups;
use cupmachine_engine::tree::SearchTree;
use cupmachine_engine::{AnyGame, Game, Random, Seat};

#[test]
fn a_tree_has_the_value_the_nodes_and_the_cut_offs_of_its_search() {
    for spec in ["sticks", "kalah:3x3", "hexapawn", "reversi", "dots:1x2"] {
        for agent in ["minimax:depth=3", "alphabeta:depth=3", "alphabeta:depth=4,eval=score"] {
            let (game, agent): (AnyGame, AgentSpec) =
                (spec.parse().unwrap(), agent.parse().unwrap());
            let mut player = agent.build(&game, Limits::default()).unwrap();
            let decision = player.decide(&game.start(), &mut Random::seeded(0)).unwrap();
            let nodes = SearchTree::new(&game, &game.start(), &agent).unwrap().nodes;
            let (visited, cut): (Vec<_>, Vec<_>) =
                nodes.iter().partition(|node| node.value.is_some());
            let mut cut_at: Vec<_> = cut.iter().map(|node| node.parent.unwrap().0).collect();
            cut_at.dedup();
            assert_eq!(
                (nodes[0].value, visited.len() as u64, cut_at.len() as u64),
                (decision.value, decision.nodes, decision.cutoffs),
                "{agent} in {spec}"
            );
        }
    }
}

#[test]
fn a_tree_stays_small() {
    let game: AnyGame = "reversi".parse().unwrap();
    let tree = |agent: &str| SearchTree::new(&game, &game.start(), &agent.parse().unwrap());
    assert_eq!(tree("minimax").unwrap().nodes.len(), 1 + 4 + 12 + 56);
    assert!(tree("minimax:depth=9").unwrap_err().to_string().contains("smaller depth"));
    assert!(tree("mcts").unwrap_err().to_string().contains("alphabeta"));
}

#[test]
fn the_real_machines_have_their_known_numbers_of_cups() {
    let by_turn = |spec: &str, rule: &str, seat| {
        let cups = plan_cups(&spec.parse().unwrap(), &rule.parse().unwrap(), seat, 500)?;
        let turns = cups.chunk_by(|one, other| one.turn == other.turn);
        Some(turns.map(|cups| (cups.len(), cups[0].cup.balls[0].1)).collect::<Vec<_>>())
    };
    // Michie's 304 boxes are the first four turns: the last move is forced.
    let menace = by_turn("tictactoe", "menace", Seat::First).unwrap();
    assert_eq!(menace, [(1, 4), (12, 3), (108, 2), (183, 1), (34, 1)]);
    let gardner = by_turn("hexapawn", "gardner", Seat::Second).unwrap();
    assert_eq!(gardner.iter().map(|(cups, _)| cups).sum::<usize>(), 19);
    assert_eq!(by_turn("reversi", "classic", Seat::First), None);
}
