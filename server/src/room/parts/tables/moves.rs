//! The way of one move, whoever makes it.

use std::sync::Arc;
use std::time::Duration;

use cupmachine_engine::agents::Decision;
use cupmachine_engine::machine::{self, Machine};
use cupmachine_engine::{Game, Move, Random, Seat};
use cupmachine_protocol::{BallDrawn, Event, Moved, Thought, code};

use super::offers::lapses_on_move_by;
use super::{OpenTable, Tables, Version, replay};
use crate::common::time::from_ms;
use crate::common::{ConnectionId, Refusal, TableId};
use crate::room::context::Context;
use crate::room::facts::Fact;
use crate::room::jobs::{Answer, JobResult, Question, ask_agent, ask_machine};
use crate::room::parts::hosting::Pace;
use crate::room::parts::results::Results;
use crate::room::parts::teaching::ball_drawn;
use crate::store::{Ending, FaultKind, Player, Setup, wire};

impl Tables {
    /// Plays a visitor's move. `lag` is forgiven on its clock.
    pub fn play_typed(
        &mut self,
        cx: &mut Context,
        from: ConnectionId,
        (id, version): Version,
        typed: &str,
        lag: Duration,
    ) -> Result<(), Refusal> {
        cx.settings.check_not_paused()?;
        let known = self.known_moves.get(typed).copied();
        let (table, seat) = self.held_seat(from, id)?;
        table.check_version(version)?;
        if table.played.mover() != Some(seat) {
            let why = "it is not your turn; wait for your opponent's move";
            return Err(Refusal::new(code::NOT_YOUR_TURN, why));
        }
        let known = known.filter(|known| table.played.legal_moves().contains(*known));
        let parse = || cx.game.parse_moves(table.played.position(), typed);
        let chain = match known.map_or_else(parse, |known| Ok(vec![known])) {
            Ok(chain) => chain,
            Err(cause) => {
                if table.setup.fixture.is_some() {
                    self.penalise(cx, id, seat, FaultKind::Illegal);
                }
                return Err(Refusal::new(code::ILLEGAL_MOVE, cause));
            }
        };
        if table
            .clock
            .as_mut()
            .is_some_and(|clock| !clock.charge_move(seat, chain.len() as u32, cx.now, lag))
        {
            self.penalise(cx, id, seat, FaultKind::Late);
            let code =
                if self.open.contains_key(&id) { code::STALE_VERSION } else { code::GAME_OVER };
            return Err(
                Refusal::new(code, "your time ran out before the move arrived").because("too_late")
            );
        }
        if known.is_none() {
            self.known_moves.insert(cx.game.move_text(chain[0]), chain[0]);
        }
        chain.into_iter().for_each(|chosen| self.play(cx, id, chosen, None, None));
        Ok(())
    }

    /// Whether this very move is already in the game, so that the request is a retry.
    pub fn is_repeat(
        &self,
        cx: &Context,
        results: &Results,
        from: ConnectionId,
        (id, version): Version,
        typed: &str,
    ) -> bool {
        let check = || {
            let row = match self.open.get(&id) {
                Some(table) if table.version == version => return None,
                Some(table) => table.row(),
                None => results.game(id)?.clone(),
            };
            let moves_since = row.progress.version.checked_sub(version)? as usize;
            let played = replay(cx.game, &row.progress.moves).ok()?;
            let since = &played.turns()[played.turns().len().checked_sub(moves_since)?..];
            let turn = since.first().filter(|_| version >= row.progress.undone_at)?;
            let mover = row.setup.players.get(turn.mover.index())?.visitor()?;
            let chain = cx.game.parse_moves(&turn.before, typed).ok()?;
            let same_move = since.get(..chain.len())?.iter().map(|turn| turn.chosen).eq(chain);
            Some(same_move && mover == cx.members.get(from).ok()?.id)
        };
        check() == Some(true)
    }

    pub fn play_answer(&mut self, cx: &mut Context, id: TableId, answer: Answer) {
        let Some(table) = self.open.get_mut(&id) else { return };
        let Answer { decision, took_long } = answer;
        (table.search, table.thinks_long) = (None, took_long);
        // At a visitor's table the agent's line would be a free hint.
        let is_shown = table.visitor_seats().next().is_none()
            && (decision.nodes > 0 || decision.value.is_some());
        let thought = is_shown.then(|| Thought {
            value: decision.value.filter(|value| value.is_finite()),
            depth: decision.depth,
            nodes: decision.nodes,
            line: decision.line.iter().map(|planned| cx.game.move_text(*planned)).collect(),
        });
        self.play(cx, id, decision.chosen, None, thought);
        self.note_decision(cx, id, &decision);
    }

    /// Plays the move of a machine that has thought on the pool.
    pub fn play_draw(&mut self, cx: &mut Context, id: TableId, thought: machine::Thought) {
        let Some(table) = self.open.get_mut(&id) else { return };
        table.search = None;
        let machine::Thought { draw, value, proven, depth, positions: nodes, line, .. } = thought;
        let thought = table.visitor_seats().next().is_none().then(|| {
            let line = line.iter().map(|planned| cx.game.move_text(*planned)).collect();
            Thought { value, depth, nodes, line }
        });
        self.play(cx, id, draw.chosen, Some(ball_drawn(cx.game, &draw)), thought);
        let mut decision = Decision::of(draw.chosen);
        (decision.value, decision.exact, decision.line) = (value, proven, line);
        (decision.depth, decision.nodes) = (depth, nodes);
        self.note_decision(cx, id, &decision);
    }

    /// Lets the machine draw once: where the class is looking or, if the TV does not show it, at the oldest table.
    pub fn step(&mut self, cx: &mut Context, machine: &Arc<Machine>) -> Result<(), Refusal> {
        if cx.settings.pace != Pace::Steps {
            let why = "the machine draws by itself; set the room's pace to steps first";
            return Err(Refusal::new(code::NOT_ALLOWED, why).because("not_in_steps"));
        }
        let waiting = self.all().filter(|table| table.player_to_move() == Some(&Player::Machine));
        let waiting = waiting.filter(|table| table.search.is_none());
        let is_shown = self
            .all()
            .any(|table| table.is_on_tv && table.setup.players.contains(&Player::Machine));
        let spotlight = cx.hosting.stage().spotlight;
        let is_chosen = |table: &&OpenTable| {
            table.is_on_tv
                || !is_shown && spotlight.is_none_or(|pupil| table.setup.seat_of(pupil).is_some())
        };
        let Some(table) = waiting.filter(is_chosen).min_by_key(|table| table.id) else {
            let why =
                "it is not the machine's turn in the game on show; wait for a move against it";
            return Err(Refusal::new(code::NOT_ALLOWED, why).because("no_draw_waiting"));
        };
        self.draw(cx, table.id, machine);
        Ok(())
    }

    /// Does the next thing at a table: ends it, moves for a machine, asks an agent, or waits.
    pub(super) fn advance<'a>(
        &mut self,
        cx: &mut Context,
        id: TableId,
        machine_at: impl FnOnce(&Setup, Seat) -> Option<&'a Arc<Machine>>,
    ) {
        let Some(table) = self.open.get_mut(&id) else { return };
        let Some(mover) = table.played.mover() else {
            let winner = table.played.outcome().and_then(|outcome| outcome.winner);
            return self.close(cx, id, winner, Ending::Played);
        };
        if table.goes_by_date() {
            self.unsaved.changed.extend(table.follow_date(cx).then_some(id));
            // A room that was woken for this might leave memory again before a timer rang.
            if table.due(cx) == Some(cx.now) {
                return self.check_deadlines(cx, id);
            }
        }
        if !cx.settings.is_paused() && table.search.is_none() && table.paced_until() <= cx.now {
            match (&table.setup.players[mover.index()], machine_at(&table.setup, mover)) {
                (Player::Machine, _) if cx.settings.pace == Pace::Steps => {}
                (_, Some(machine)) => return self.draw(cx, id, machine),
                (Player::Agent(spec), None) => {
                    let limit = table.setup.clock.filter(|_| table.setup.fixture.is_some());
                    let question = Question {
                        agent: spec.parse().ok(),
                        position: *table.played.position(),
                        time: limit.map(|clock| from_ms(clock.start_ms)),
                        is_awaited: table.visitor_seats().next().is_some(),
                        is_long: table.thinks_long,
                        seed: table.next_seed(cx),
                    };
                    let moved = move |answer| JobResult::AgentMoved(id, answer);
                    table.search = Some(ask_agent(cx, question, moved));
                }
                _ => {}
            }
        }
        table.set_deadline(cx);
    }

    fn draw(&mut self, cx: &mut Context, id: TableId, machine: &Arc<Machine>) {
        let Some(table) = self.open.get_mut(&id) else { return };
        let seed = table.next_seed(cx);
        if machine.rule().thinks() {
            let is_awaited = table.visitor_seats().next().is_some();
            let moved = move |thought| JobResult::MachineMoved(id, Box::new(thought));
            table.search = Some(ask_machine(cx, machine, &table.played, (is_awaited, seed), moved));
            return table.set_deadline(cx);
        }
        let draw = machine.draw(&table.played, &mut Random::seeded(seed));
        let draw = draw.expect("it is the machine's turn");
        self.play(cx, id, draw.chosen, Some(ball_drawn(cx.game, &draw)), None);
    }

    pub(super) fn play(
        &mut self,
        cx: &mut Context,
        id: TableId,
        chosen: Move,
        drawn: Option<BallDrawn>,
        thought: Option<Thought>,
    ) {
        let Some(table) = self.open.get_mut(&id) else { return };
        let (turn, text) = table.push(chosen);
        table.version += 1;
        table.active_at = cx.now;
        let lapsed = table.progress.offer.take_if(|offer| lapses_on_move_by(*offer, turn.mover));
        if lapsed.is_some() | table.progress.due_ms.take().is_some() {
            self.unsaved.changed.push(id);
        }
        let moved = Moved {
            table: id.0,
            version: table.version,
            seat: turn.mover.number(),
            chosen: text,
            narration: cx.game.narrate(&turn.before, chosen),
            position: cx.game.position_text(table.played.position()),
            score: cx.game.score(table.played.position()),
            turn: table.turn(),
            left_ms: table.left_ms(cx.now),
            drawn,
            thought,
        };
        let mut moved = table.with_note(cx, Event::Moved(Box::new(moved)));
        moved.extras.effects = Some(wire::effects(cx.game, &turn));
        table.watchers().tell(cx, moved);
        self.unsaved.moved.push(id);
        cx.out.raise(Fact::TurnBegan(id));
    }
}

impl OpenTable {
    /// For whatever chance the next move needs. In a tournament it does not depend on the order of events.
    pub(super) fn next_seed(&self, cx: &mut Context) -> u64 {
        match self.setup.fixture.as_ref().and_then(|fixture| fixture.seed) {
            Some(seed) => Random::stream(seed, self.played.turns().len() as u64).next_seed(),
            None => cx.out.random.next_seed(),
        }
    }

    fn player_to_move(&self) -> Option<&Player> {
        self.setup.players.get(self.played.mover()?.index())
    }
}
