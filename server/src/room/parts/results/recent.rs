//! The games that a room has just finished, kept to answer retries and rematches.

use std::collections::VecDeque;
use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use crate::common::{TableId, VisitorId};
use crate::room::facts::Fact;
use crate::store::{GameRow, Player, TableRow};

/// How many finished games a room remembers.
pub const RECENT_GAMES: usize = 256;
/// About what each of them holds.
const GAME_BYTES: usize = 1 << 10;

/// Newest first.
#[derive(Debug, Default)]
pub struct Results {
    games: VecDeque<Arc<GameRow>>,
    /// For each game, a hash of each seat's visitor and key. Every new game searches these.
    seat_hashes: VecDeque<[u64; 2]>,
}

fn seat_hash(visitor: VisitorId, key: &str) -> u64 {
    FxBuildHasher.hash_one((visitor, key))
}

impl Results {
    pub fn restore(newest_first: Vec<GameRow>) -> Results {
        let mut results = Results::default();
        newest_first.into_iter().rev().for_each(|game| results.add(Arc::new(game)));
        results
    }

    pub fn bytes(&self) -> usize {
        self.games.len() * GAME_BYTES
    }

    /// How many games the room has ever finished.
    pub fn count(&self) -> u64 {
        self.games.front().map_or(0, |game| game.number)
    }

    pub fn recent(&self) -> impl Iterator<Item = &GameRow> {
        self.games.iter().map(Arc::as_ref)
    }

    pub fn game(&self, id: TableId) -> Option<&TableRow> {
        self.recent().map(|game| &game.table).find(|table| table.id == id)
    }

    /// A game that this visitor played, and its seat there.
    pub fn game_of(&self, visitor: VisitorId, id: TableId) -> Option<(&TableRow, usize)> {
        let row = self.game(id)?;
        Some((row, row.setup.players.iter().position(|player| player.visitor() == Some(visitor))?))
    }

    /// The game in which a visitor took a seat with this key.
    pub fn begun_with(&self, visitor: VisitorId, key: &str) -> Option<TableId> {
        let wanted = seat_hash(visitor, key);
        let likely = self.seat_hashes.iter().zip(&self.games);
        let mut likely =
            likely.filter(|(hashes, _)| hashes.contains(&wanted)).map(|(_, game)| &game.table);
        likely
            .find(|table| table.setup.seat_taken_with(visitor, key).is_some())
            .map(|table| table.id)
    }

    pub fn on(&mut self, fact: &Fact) {
        if let Fact::Forgotten(visitor) = fact {
            for game in &mut self.games {
                Arc::make_mut(&mut Arc::make_mut(game).table.setup).forget(*visitor);
            }
        }
    }

    pub(super) fn add(&mut self, game: Arc<GameRow>) {
        self.games.truncate(RECENT_GAMES - 1);
        self.seat_hashes.truncate(RECENT_GAMES - 1);
        self.seat_hashes.push_front([0, 1].map(|seat| match game.table.setup.players.get(seat) {
            Some(Player::Visitor { id, key, .. }) => seat_hash(*id, key),
            _ => 0,
        }));
        self.games.push_front(game);
    }
}
