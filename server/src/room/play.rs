//! The way of one move, whoever makes it.

use std::time::Duration;

use cupmachine_engine::agents::{AgentSpec, Decision};
use cupmachine_engine::machine::Machine;
use cupmachine_engine::{AnyGame, AnyPosition, Game, Move, Random};
use cupmachine_protocol::{BallDrawn, Event, Moved, Refusal, Reply, Thought, code, ending};

use super::effects::Thinking;
use super::settings::Pace;
use super::table::Table;
use super::timers::Timer;
use super::{ConnectionId, Room, Topics, showcase};
use crate::common::time::from_ms;
use crate::store::{FaultKind, Player, Progress, TableId};

/// The place among a game's moves of the one that answered `version`, if no takeback came since.
fn ply_answering(progress: &Progress, version: u32) -> Option<usize> {
    let moves_since = progress
        .version
        .checked_sub(version)
        .filter(|since| *since > 0 && version >= progress.undone_at)?;
    progress.moves.split_whitespace().count().checked_sub(moves_since as usize)
}

impl Room {
    pub(super) fn visitor_move(
        &mut self,
        connection: ConnectionId,
        id: TableId,
        version: u32,
        typed: &str,
        lag: Duration,
    ) -> Result<Reply, Refusal> {
        if self.tables.get(&id).is_none_or(|table| table.version != version)
            && self.was_played(connection, id, version, typed)
        {
            return Ok(Reply::Done {});
        }
        self.check_not_paused()?;
        let now = self.now;
        let (table, seat) = self.held_seat(connection, id)?;
        if version != table.version {
            return Err(stale_version(version, table.version));
        }
        if table.played.mover() != Some(seat) {
            return Err(Refusal::new(
                code::NOT_YOUR_TURN,
                "it is not your turn; wait for your opponent's move",
            ));
        }
        let is_strict = table.setup.fixture.is_some();
        let chain = match table.played.game().parse_moves(table.played.position(), typed) {
            Ok(chain) => chain,
            Err(cause) => {
                if is_strict {
                    self.penalise(id, seat, FaultKind::Illegal);
                }
                return Err(Refusal::new(code::ILLEGAL_MOVE, cause));
            }
        };
        if table.clock.as_mut().is_some_and(|clock| !clock.charge_move(seat, now, lag)) {
            self.penalise(id, seat, FaultKind::Late);
            let code =
                if self.tables.contains_key(&id) { code::STALE_VERSION } else { code::GAME_OVER };
            return Err(Refusal::new(code, "your time ran out before the move arrived"));
        }
        chain.into_iter().for_each(|chosen| self.play(id, chosen, None, None));
        self.advance(id);
        Ok(Reply::Done {})
    }

    /// Whether this very move is already in the game, so that the request is a retry.
    fn was_played(&self, connection: ConnectionId, id: TableId, version: u32, typed: &str) -> bool {
        let finished = || self.recent.game(id).map(|game| game.table.clone());
        let check = || {
            let row = self.tables.get(&id).map(|table| table.row()).or_else(finished)?;
            let played = super::table::replay(&self.game, &row.progress.moves).ok()?;
            let since = played.turns().get(ply_answering(&row.progress, version)?..)?;
            let turn = since.first()?;
            let mover = row.setup.players.get(turn.mover.index())?.visitor()?;
            let chain = self.game.parse_moves(&turn.before, typed).ok()?;
            let same_move = since.get(..chain.len())?.iter().map(|turn| turn.chosen).eq(chain);
            Some(same_move && mover == self.members.get(connection).ok()?.visitor.id)
        };
        check() == Some(true)
    }

    /// Carries a table on until it must wait: for a visitor, a search or its pace.
    pub(super) fn advance(&mut self, id: TableId) {
        while let Some(table) = self.tables.get(&id) {
            let Some(mover) = table.played.mover() else {
                return self.finish_played(id);
            };
            if self.settings.pace == Pace::Paused
                || table.thinking.is_some()
                || table.paced_until() > self.now
            {
                break;
            }
            match &table.setup.players[mover.index()] {
                Player::Machine if self.settings.pace == Pace::Steps => break,
                Player::Machine => self.draw_for_machine(id),
                Player::Agent(spec) => match self.frozen_machine(table, mover) {
                    Some(machine) => self.draw_from(&machine, id),
                    None => self.ask_agent(id, &spec.clone()),
                },
                Player::Visitor { .. } | Player::Forgotten => break,
            }
        }
        self.set_deadline(id);
    }

    pub(super) fn draw_for_machine(&mut self, id: TableId) {
        self.draw_from(&self.learner.machine().clone(), id);
    }

    fn draw_from(&mut self, machine: &Machine, id: TableId) {
        let draw = machine.draw(&self.tables[&id].played, &mut self.random);
        let draw = draw.expect("the machine is only asked while it is its turn");
        self.play(id, draw.chosen, Some(showcase::ball_drawn(&self.game, &draw)), None);
    }

    /// A turn's clock waits until the turn is on disk, for only then is its player told.
    pub(super) fn start_clocks(&mut self) {
        let announced = std::mem::take(&mut self.effects.turns_being_saved);
        if self.settings.pace == Pace::Paused {
            return;
        }
        for (id, version) in announced {
            if let Some(table) = self.tables.get_mut(&id).filter(|table| table.version == version) {
                table.start_clock(self.now);
                self.set_deadline(id);
            }
        }
    }

    pub(super) fn set_deadline(&mut self, id: TableId) {
        if self.settings.pace == Pace::Paused {
            return self.timers.set(Timer::Table(id), None);
        }
        let Some(table) = self.tables.get(&id) else { return };
        let flag = table.move_deadline(self.limits.idle_table);
        let deadlines =
            [flag, table.grace_deadline(self.limits.grace)].map(|due| due.map(|(_, time)| time));
        let pace = Some(table.paced_until()).filter(|until| *until > self.now);
        self.timers.ring_by(Timer::Table(id), deadlines.into_iter().chain([pace]).flatten().min());
    }

    pub(super) fn table_deadline(&mut self, id: TableId) {
        let Some(table) = self.tables.get(&id) else { return };
        let flag = table.move_deadline(self.limits.idle_table).map(|due| (due, ending::TIMEOUT));
        let grace = table.grace_deadline(self.limits.grace).map(|due| (due, ending::ABANDONED));
        match [flag, grace].into_iter().flatten().min_by_key(|((_, time), _)| *time) {
            Some(((seat, time), ending::TIMEOUT)) if time <= self.now => {
                self.penalise(id, seat, FaultKind::Late)
            }
            Some(((seat, time), how)) if time <= self.now => self.forfeit(id, seat, how),
            _ => self.advance(id),
        }
    }

    /// Has an agent choose a move on the pool, then calls `then` with its decision. Its `time`
    /// runs from when it gets a thread, so a busy pool cannot make it late.
    pub(super) fn consult(
        &mut self,
        agent: Option<AgentSpec>,
        position: AnyPosition,
        time: Option<Duration>,
        then: impl FnOnce(&mut Room, Decision) + Send + 'static,
    ) -> Thinking {
        let (game, mut limits) = (self.game.clone(), self.thinking_limits());
        limits.time = limits.time.into_iter().chain(time).min();
        let cancel = limits.cancel.clone();
        let mut random = Random::seeded(self.random.next_seed());
        let decide = move || {
            // A stored agent that today's limits refuse must still let its game end.
            let built = agent.and_then(|agent| agent.build(&game, limits.clone()).ok());
            built
                .or_else(|| AgentSpec::stand_in().build(&game, limits).ok())?
                .decide(&position, &mut random)
        };
        self.think(cancel.clone(), decide, |room, decision| {
            if let Some(decision) = decision {
                then(room, decision);
            }
        });
        Thinking(cancel)
    }

    fn ask_agent(&mut self, id: TableId, spec: &str) {
        let Table { played, setup, .. } = &self.tables[&id];
        let limit = setup.clock.filter(|_| setup.fixture.is_some());
        let (position, time) = (*played.position(), limit.map(|clock| from_ms(clock.start_ms)));
        let thinking = self.consult(spec.parse().ok(), position, time, move |room, decision| {
            let Some(table) = room.tables.get_mut(&id) else { return };
            table.thinking = None;
            // At a visitor's table the agent's line would be a free hint.
            let shown = table.visitor_seats().next().is_none()
                && (decision.nodes > 0 || decision.value.is_some());
            let thought = shown.then(|| thought(&room.game, &decision));
            room.play(id, decision.chosen, None, thought);
            room.advance(id);
        });
        self.tables.entry(id).and_modify(|table| table.thinking = Some(thinking));
    }

    pub(super) fn play(
        &mut self,
        id: TableId,
        chosen: Move,
        drawn: Option<BallDrawn>,
        thought: Option<Thought>,
    ) {
        let Some(table) = self.tables.get_mut(&id) else { return };
        let (turn, text) = table.play(chosen);
        table.version += 1;
        table.active_at = self.now;
        table.offer.take_if(|offer| offer.lapses_on_move_by(turn.mover.number()));
        let moved = Moved {
            table: id,
            version: table.version,
            seat: turn.mover.number(),
            chosen: text,
            narration: self.game.narrate(&turn.before, chosen),
            position: self.game.position_text(table.played.position()),
            score: self.game.score(table.played.position()),
            turn: table.turn(),
            left_ms: table.left_ms(self.now),
            drawn,
            thought,
        };
        self.save_table(id);
        self.deliver(self.table_event(
            &self.tables[&id],
            Topics::NONE,
            Event::Moved(Box::new(moved)),
        ));
        self.consider_featuring(id);
    }
}

pub(super) fn stale_version(sent: u32, current: u32) -> Refusal {
    Refusal::new(
        code::STALE_VERSION,
        format!(
            "that answers version {sent} of the table, which is at {current}; look at the position again"
        ),
    )
}

fn thought(game: &AnyGame, decision: &Decision) -> Thought {
    Thought {
        value: decision.value.filter(|value| value.is_finite()),
        depth: decision.depth,
        nodes: decision.nodes,
        line: decision.line.iter().map(|planned| game.move_text(*planned)).collect(),
    }
}
