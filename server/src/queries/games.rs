//! Describes a game to a client that knows no rules, or tells it what is wrong with a file.

use std::time::Duration;

use cupmachine_engine::agents::Limits;
use cupmachine_engine::games::{BoardGame, GraphGame};
use cupmachine_engine::machine::{Rule, plan_cups};
use cupmachine_engine::solve::solve;
use cupmachine_engine::tree::SearchTree;
use cupmachine_engine::{AnyGame, AnyPosition, Game, GameInfo, Move, Playthrough, Seat};
use cupmachine_protocol::{
    BoardFacts, GameDescription, GameFacts, GameQuestion, GameState, GraphFacts, PlannedCup,
    Played, Problem, TreeNode, code,
};

use crate::common::Refusal;
use crate::store::wire;

const SOLVING_TIME: Duration = Duration::from_secs(1);
const MOST_CUPS: usize = 500;
const SOLVING_BYTES: usize = 16 << 20;

/// It may search, so it belongs on the thinking pool.
pub fn describe(question: &GameQuestion) -> Result<GameDescription, Refusal> {
    let game = match read(question) {
        Ok(game) => game,
        Err(problems) => return Ok(GameDescription { problems, ..GameDescription::default() }),
    };
    let played = play_from(game.clone(), question.start.as_deref(), &question.moves)?;
    let state = Some(state(&played, question.solve));
    let plies = if question.plies { wire::plies(&played) } else { Vec::new() };
    let tree = question.tree.as_deref().map_or(Ok(Vec::new()), |agent| tree(&played, agent))?;
    let cups = question.cups.as_deref().map_or(Ok(Vec::new()), |rule| cups(&game, rule))?;
    Ok(GameDescription { problems: Vec::new(), game: Some(facts(&game)), state, plies, tree, cups })
}

fn tree(played: &Playthrough, agent: &str) -> Result<Vec<TreeNode>, Refusal> {
    let (game, agent) = (played.game(), agent.parse().map_err(wire::bad_spec)?);
    let tree = SearchTree::new(game, played.position(), &agent).map_err(wire::bad_spec)?;
    let nodes = tree.nodes.iter().map(|node| TreeNode {
        parent: node.parent.map(|(parent, _)| parent as u32),
        chosen: node.parent.map(|(_, chosen)| game.move_text(chosen)),
        position: game.position_text(&node.position),
        maximises: node.maximises,
        value: node.value,
        is_estimate: node.is_estimate,
    });
    Ok(nodes.collect())
}

fn cups(game: &AnyGame, rule: &str) -> Result<Vec<PlannedCup>, Refusal> {
    let rule: Rule = rule.parse().map_err(wire::bad_spec)?;
    let of_seat = |seat: &Seat| {
        let (planned, seat) = (plan_cups(game, &rule, *seat, MOST_CUPS), seat.number());
        let planned = planned.into_iter().flatten();
        planned.map(move |each| PlannedCup {
            seat,
            turn: each.turn,
            cup: wire::cup(game, &each.cup),
        })
    };
    Ok(game.seats().iter().flat_map(of_seat).collect())
}

/// It may compile a rules file, so it belongs on the thinking pool.
pub fn play(played: &Played) -> Result<Playthrough, Refusal> {
    play_from(played.game.parse().map_err(wire::bad_spec)?, played.start.as_deref(), &played.moves)
}

fn play_from(game: AnyGame, start: Option<&str>, moves: &[String]) -> Result<Playthrough, Refusal> {
    let start = start.map_or(Ok(game.start()), |text| game.parse_position(text));
    let start = start.map_err(|cause| Refusal::new(code::BAD_VALUE, cause))?;
    let mut played = Playthrough::starting_at(game, start);
    played.play_all(moves).map_err(|cause| Refusal::new(code::ILLEGAL_MOVE, cause))?;
    Ok(played)
}

fn read(question: &GameQuestion) -> Result<AnyGame, Vec<Problem>> {
    let Some(text) = &question.text else {
        let parsed = question.game.parse::<AnyGame>();
        return parsed
            .map_err(|cause| vec![Problem { message: cause.to_string(), ..Problem::default() }]);
    };
    AnyGame::from_rules(text, &question.game).map_err(|error| {
        let problems = error.problems().iter().map(|problem| Problem {
            line: problem.line.map(|line| line as u32),
            message: problem.message.clone(),
            reason: problem.reason.map(str::to_owned),
            values: problem
                .values
                .iter()
                .map(|(name, text)| ((*name).into(), text.clone()))
                .collect(),
        });
        problems.collect()
    })
}

fn facts(game: &AnyGame) -> GameFacts {
    GameFacts {
        spec: game.spec(),
        title: game.title(),
        rules: game.rules(),
        seats: game.seats().len() as u8,
        has_points: game.has_points(),
        rule: Rule::for_new_room(game).to_string(),
        machine_seat: game.default_seating().to_string(),
        board: if let AnyGame::BoardGame(game) = game { Some(board(game)) } else { None },
        graph: if let AnyGame::GraphGame(game) = game { Some(graph(game)) } else { None },
    }
}

fn board(game: &BoardGame) -> BoardFacts {
    let travelling = game.all_moves().filter(|each| game.route(*each).travels);
    BoardFacts {
        source: game.source(),
        look: game.look().name().to_owned(),
        triangular: game.is_triangular(),
        falls: game.pieces_fall(),
        clears: Seat::BOTH
            .map(|seat| game.clearing_steps(seat).into_iter().map(Into::into).collect()),
        travelling: texts(game, travelling),
    }
}

fn graph(game: &GraphGame) -> GraphFacts {
    let targets = |from| game.arrows(from).map(|(_, to)| to as u32).collect();
    GraphFacts {
        vertices: game.vertices().to_vec(),
        arrows: (0..game.vertices().len()).map(targets).collect(),
        names_targets: game.names_targets(),
        misere: game.is_misere(),
    }
}

fn state(played: &Playthrough, wants_value: bool) -> GameState {
    let (game, position) = (played.game(), played.position());
    let limits =
        Limits { time: Some(SOLVING_TIME), memory_bytes: SOLVING_BYTES, ..Limits::default() };
    let solution = wants_value.then(|| solve(game, position, &limits).ok()).flatten();
    let deciding = match (game, position) {
        (AnyGame::BoardGame(game), AnyPosition::BoardGame(pieces)) => game.deciding_squares(pieces),
        _ => Vec::new(),
    };
    GameState {
        position: game.position_text(position),
        seat: game.mover(position).number(),
        legal: texts(game, played.legal_moves()),
        score: game.score(position),
        winner: played.outcome().and_then(|outcome| outcome.winner).map(Seat::number),
        effects: played.turns().last().map(|turn| wire::effects(game, turn)).unwrap_or_default(),
        deciding: deciding.iter().map(ToString::to_string).collect(),
        value: solution.as_ref().map(|solution| solution.value),
        best: solution.map(|solution| texts(game, solution.best)).unwrap_or_default(),
    }
}

fn texts(game: &impl Game, moves: impl IntoIterator<Item = Move>) -> Vec<String> {
    moves.into_iter().map(|chosen| game.move_text(chosen)).collect()
}
