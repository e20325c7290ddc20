//! The games that a room has just finished, kept to answer retries and to tell each visitor its last.

use std::collections::VecDeque;
use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::common::{TableId, VisitorId};
use crate::room::context::Context;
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
    /// A game of each visitor who follows its own affairs, for when none of those is its own.
    older: FxHashMap<VisitorId, Arc<GameRow>>,
}

fn seat_hash(visitor: VisitorId, key: &str) -> u64 {
    FxBuildHasher.hash_one((visitor, key))
}

impl Results {
    pub fn restore(newest_first: Vec<GameRow>) -> Results {
        let mut results = Results::default();
        for mut game in newest_first.into_iter().rev() {
            game.table.progress.annotations = Vec::new();
            results.add(Arc::new(game));
        }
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

    /// The latest game of a visitor who follows its own affairs.
    pub fn last_of(&self, visitor: VisitorId) -> Option<&GameRow> {
        let mut games = self.games.iter().chain(self.older.get(&visitor)).map(Arc::as_ref);
        games.find(|game| game.table.setup.seat_of(visitor).is_some())
    }

    /// Keeps the latest stored game of a visitor who is entering.
    pub fn remember(&mut self, visitor: VisitorId, last: Option<GameRow>) {
        self.older.extend(last.map(|game| (visitor, Arc::new(game))));
    }

    /// Changes a game wherever it is kept, and has its players told.
    pub fn amend(&mut self, cx: &mut Context, id: TableId, change: impl Fn(&mut GameRow)) {
        let recent = self.games.iter_mut().find(|game| game.table.id == id);
        let older = self.older.values_mut().filter(|game| game.table.id == id);
        for game in recent.into_iter().chain(older) {
            change(Arc::make_mut(game));
            game.table.setup.visitors().for_each(|visitor| cx.own_changed(visitor));
        }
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

    pub fn on(&mut self, cx: &mut Context, fact: &Fact) {
        match fact {
            Fact::Committed(committed) => {
                for update in &committed.ratings {
                    self.amend(cx, update.game.table, |game| game.ratings = Some(update.changes()));
                }
            }
            Fact::Left { visitor, .. } if cx.members.connections_of(*visitor).is_empty() => {
                self.older.remove(visitor);
            }
            Fact::Forgotten(visitor) => {
                for game in self.games.iter_mut().chain(self.older.values_mut()) {
                    if game.table.setup.visitors().any(|one| one == *visitor) {
                        Arc::make_mut(&mut Arc::make_mut(game).table.setup).forget(*visitor);
                        game.table.setup.visitors().for_each(|other| cx.own_changed(other));
                    }
                }
            }
            _ => {}
        }
    }

    /// The game that the next will push out may still be someone's last.
    pub(super) fn keep_for_its_players(&mut self, cx: &Context) {
        let Some(oldest) = self.games.get(RECENT_GAMES - 1) else { return };
        for visitor in oldest.table.setup.players.iter().filter_map(Player::visitor) {
            if cx.members.following_own(visitor).next().is_some() {
                self.older.insert(visitor, oldest.clone());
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
