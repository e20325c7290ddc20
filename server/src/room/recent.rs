//! The games that a room has just finished, kept to answer retries and rematches.

use std::collections::VecDeque;
use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use crate::store::{GameRow, Player, Setup, TableId, VisitorId};

/// How many finished games a room remembers.
pub const RECENT_GAMES: usize = 256;

/// Newest first.
#[derive(Debug, Default)]
pub(super) struct Recent {
    games: VecDeque<GameRow>,
    /// For each game, a hash of each seat's visitor and key. Every new game searches these.
    seat_hashes: VecDeque<[u64; 2]>,
}

fn seat_hash(visitor: VisitorId, key: &str) -> u64 {
    FxBuildHasher.hash_one((visitor, key))
}

impl Recent {
    pub fn new(newest_first: Vec<GameRow>) -> Recent {
        let mut recent = Recent::default();
        newest_first.into_iter().rev().for_each(|game| recent.add(game));
        recent
    }

    pub fn add(&mut self, game: GameRow) {
        self.games.truncate(RECENT_GAMES - 1);
        self.seat_hashes.truncate(RECENT_GAMES - 1);
        self.seat_hashes.push_front([0, 1].map(|seat| match game.table.setup.players.get(seat) {
            Some(Player::Visitor { id, key, .. }) => seat_hash(*id, key),
            _ => 0,
        }));
        self.games.push_front(game);
    }

    pub fn iter(&self) -> impl Iterator<Item = &GameRow> {
        self.games.iter()
    }

    pub fn setups_mut(&mut self) -> impl Iterator<Item = &mut Arc<Setup>> {
        self.games.iter_mut().map(|game| &mut game.table.setup)
    }

    pub fn game(&self, id: TableId) -> Option<&GameRow> {
        self.iter().find(|game| game.table.id == id)
    }

    /// The game in which a visitor took a seat with this key.
    pub fn begun_with(&self, visitor: VisitorId, key: &str) -> Option<&GameRow> {
        let wanted = seat_hash(visitor, key);
        let likely = self.seat_hashes.iter().zip(&self.games);
        let mut likely =
            likely.filter(|(hashes, _)| hashes.contains(&wanted)).map(|(_, game)| game);
        likely.find(|game| game.table.setup.seat_taken_with(visitor, key).is_some())
    }
}
