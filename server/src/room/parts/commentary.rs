//! The server's own view of the games that it plays for an audience.
//!
//! Players disagree, and cups have no view at all. So one search judges every move, in the pause
//! before the next, and spectators can always tell who is ahead.

use std::time::Duration;

use rustc_hash::FxHashMap;

use super::tables::Tables;
use crate::common::TableId;
use crate::room::annotations::{self, Allowance};
use crate::room::context::Context;
use crate::room::facts::Fact;
use crate::room::jobs::{JobGuard, JobResult, Priority};

const FOR_A_MOVE: Allowance = Allowance { nodes: 100_000, time: Duration::from_millis(50) };

#[derive(Debug, Default)]
pub struct Commentary {
    /// A search that the next move overtakes is given up, so a busy pool leaves gaps and no backlog.
    searches: FxHashMap<TableId, JobGuard>,
}

impl Commentary {
    pub fn on(&mut self, cx: &mut Context, tables: &Tables, fact: &Fact) {
        if let Fact::Committed(_) = fact {
            self.searches.retain(|id, _| tables.get(*id).is_some());
        }
        let Fact::TurnBegan(id) = *fact else { return };
        let Some(table) = tables.get(id).filter(|table| table.is_for_watching()) else { return };
        let last = table.played().turns().iter().copied().enumerate().next_back();
        let Some((ply, turn)) = last.filter(|_| table.played().mover().is_some()) else { return };
        let (game, guard) = (cx.game.clone(), JobGuard::default());
        let cancel = guard.flag();
        cx.out.start(guard.job(Priority::BackgroundShort, move || {
            let views = annotations::analyse(&game, &turn.before, FOR_A_MOVE, cancel);
            JobResult::Judged(id, annotations::of_analysis(&game, ply, &turn, &views).map(Box::new))
        }));
        self.searches.insert(id, guard);
    }
}
