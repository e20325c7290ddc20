//! What a table keeps for its spectators.

use cupmachine_engine::agents::Decision;
use cupmachine_protocol::{Comment, Event, LiveGame};

use super::{OpenTable, Tables};
use crate::audience::Delivery;
use crate::common::{ConnectionId, Refusal, TableId};
use crate::room::annotations;
use crate::room::context::Context;
use crate::store::{AnnotationRow, wire};

/// Nobody can follow faster moves, and a long run of training would fill the disk with their annotations.
const SHORTEST_WATCHED_PACE_MS: u32 = 100;

impl OpenTable {
    /// Whether the server plays every seat, slowly enough to be watched.
    pub fn is_for_watching(&self) -> bool {
        self.setup.pace_ms >= SHORTEST_WATCHED_PACE_MS && self.visitor_seats().next().is_none()
    }
}

impl Tables {
    /// Keeps an annotation, and tells everyone who follows the commentary but the players.
    pub fn annotate(&mut self, cx: &mut Context, id: TableId, row: AnnotationRow) {
        let Some(table) = self.open.get_mut(&id) else { return };
        let seats = (0..).zip(&table.setup.players).filter(|(seat, _)| row.seat != Some(*seat));
        let opponents = seats.filter_map(|(_, player)| player.visitor());
        let hidden_from =
            opponents.flat_map(|visitor| cx.members.connections_of(visitor)).copied().collect();
        let event = Event::Annotated { table: id.0, annotation: Box::new(row.view()) };
        let (orderer, about) = (table.orderer, table.watchers().about);
        cx.out.deliver(Delivery::Comment { orderer, about, hidden_from, event });
        table.progress.annotations.push(row);
        self.unsaved.changed.push(id);
    }

    /// For the move that a visitor has just made, in answer to this version of the table.
    pub fn comment(&mut self, cx: &mut Context, (id, version): super::Version, comment: &Comment) {
        let Some(table) = self.open.get(&id) else { return };
        let turns = table.played.turns();
        let ply = turns.len().saturating_sub(table.version.saturating_sub(version) as usize);
        if let Some(turn) = turns.get(ply) {
            self.annotate(cx, id, annotations::of_comment(cx.game, ply, turn, comment));
        }
    }

    /// For the move that an agent or a machine has just made.
    pub(super) fn note_decision(&mut self, cx: &mut Context, id: TableId, decision: &Decision) {
        let Some(table) = self.open.get(&id).filter(|table| table.is_for_watching()) else {
            return;
        };
        let last = table.played.turns().iter().enumerate().next_back();
        if let Some((ply, turn)) = last.filter(|_| decision.nodes > 0 || decision.value.is_some()) {
            self.annotate(cx, id, annotations::of_decision(cx.game, ply, turn, decision));
        }
    }

    pub fn live_game(
        &mut self,
        cx: &Context,
        from: ConnectionId,
        id: TableId,
    ) -> Result<Box<LiveGame>, Refusal> {
        let (reader, table) = (cx.members.get(from)?.id, self.find(id)?);
        Ok(Box::new(LiveGame {
            table: table.view(cx.now),
            plies: wire::plies(&table.played),
            annotations: wire::annotations(&table.setup, &table.progress.annotations, reader),
        }))
    }
}
