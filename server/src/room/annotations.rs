//! What searches and bots have found, as annotations: valued for seat 0, with lines that are legal.

use std::time::Duration;

use cupmachine_engine::agents::{AgentSpec, Cancel, Decision, Limits, Verdict};
use cupmachine_engine::{AnyGame, AnyPosition, Game, Random, Seat, Turn};
use cupmachine_protocol::Comment;

use crate::common::names;
use crate::store::{AnnotationRow, Hundredths, MoveValueRow};

const LONGEST_LINE: usize = 12;
const LONGEST_REMARK: usize = 280;
/// Every integer on the wire stays below this.
const MOST_NODES: u64 = (1 << 53) - 1;
const ANALYSIS_MEMORY_BYTES: usize = 16 << 20;

/// What the server spends on one position. Whichever runs out first ends the search.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    pub nodes: u64,
    pub time: Duration,
}

/// The server's view of every legal move, best first.
pub fn analyse(
    game: &AnyGame,
    position: &AnyPosition,
    allowance: Allowance,
    cancel: Cancel,
) -> Vec<Decision> {
    let (time, memory_bytes) = (Some(allowance.time), ANALYSIS_MEMORY_BYTES);
    let limits = Limits { time, memory_bytes, cancel, ..Limits::default() };
    let spec = format!("best:nodes={}", allowance.nodes).parse::<AgentSpec>();
    let agent = spec.and_then(|spec| spec.build_from(game, position, limits));
    agent.map(|mut agent| agent.analyse(position, &mut Random::seeded(0))).unwrap_or_default()
}

/// The server's view of a move, from its `views` of the position.
pub fn of_analysis(
    game: &AnyGame,
    ply: usize,
    turn: &Turn,
    views: &[Decision],
) -> Option<AnnotationRow> {
    let verdict =
        Verdict::on(turn.chosen, views).filter(|verdict| verdict.played.value.is_some())?;
    Some(AnnotationRow {
        seat: None,
        better: verdict.better.map(|best| move_value(game, &turn.before, best)),
        mark: verdict.mark().map(str::to_owned),
        ..of_decision(game, ply, turn, verdict.played)
    })
}

/// The mover's own view.
pub fn of_decision(game: &AnyGame, ply: usize, turn: &Turn, decision: &Decision) -> AnnotationRow {
    let MoveValueRow { value, exact, line, movers, .. } = move_value(game, &turn.before, decision);
    let (depth, nodes, seat) =
        (decision.depth, decision.nodes.min(MOST_NODES), Some(turn.mover.number()));
    AnnotationRow {
        ply: ply as u32,
        seat,
        value,
        exact,
        depth,
        nodes,
        line,
        movers,
        ..Default::default()
    }
}

/// A bot's view. Whatever is wrong with it is left out, so that it never costs the bot its move.
pub fn of_comment(game: &AnyGame, ply: usize, turn: &Turn, comment: &Comment) -> AnnotationRow {
    let mut position = turn.before;
    let legal = comment.line.iter().take(LONGEST_LINE).map_while(|typed| {
        let chosen = game.parse_move(&position, typed).ok()?;
        position = game.play(&position, chosen);
        Some(chosen)
    });
    let mut decision = Decision::of(turn.chosen);
    decision.line = Some(legal.collect::<Vec<_>>())
        .filter(|line| line.first() == Some(&turn.chosen))
        .unwrap_or_default();
    (decision.value, decision.depth) = (comment.value, comment.depth.unwrap_or(0));
    decision.nodes = comment.nodes.unwrap_or(0);
    let remark = comment
        .remark
        .as_deref()
        .map(|text| names::clean(text).chars().take(LONGEST_REMARK).collect());
    let remark = remark.filter(|text: &String| !text.is_empty());
    AnnotationRow { remark, ..of_decision(game, ply, turn, &decision) }
}

pub fn move_value(game: &AnyGame, before: &AnyPosition, view: &Decision) -> MoveValueRow {
    let sign = if game.mover(before) == Seat::First { 1.0 } else { -1.0 };
    let (mut position, mut line, mut movers) =
        (game.play(before, view.chosen), Vec::new(), Vec::new());
    for planned in view.line.iter().take(LONGEST_LINE).skip(1) {
        line.push(game.move_text(*planned));
        movers.push(game.mover(&position).number());
        position = game.play(&position, *planned);
    }
    MoveValueRow {
        chosen: game.move_text(view.chosen),
        value: view.value.and_then(|value| Hundredths::of(sign * value)),
        exact: view.exact,
        line: line.join(" "),
        movers,
    }
}
