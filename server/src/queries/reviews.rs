//! The server's view of positions that visitors ask about.
//!
//! Each search is small, runs in the background, and is kept for the next who asks. All reviewers
//! together use one thread, in turns of one position, and each has an allowance for the hour.

use std::net::IpAddr;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use cupmachine_engine::agents::{Cancel, Decision};
use cupmachine_engine::{AnyGame, AnyPosition, Game, Playthrough};
use cupmachine_protocol::code;
use lru::LruCache;
use parking_lot::Mutex;
use rustc_hash::FxHashSet;
use sha2::{Digest, Sha256};

use crate::common::budget::Expense;
use crate::common::{Refusal, VisitorId};
use crate::room::Priority;
use crate::room::annotations::{self, Allowance};
use crate::runner::Services;
use crate::runner::rebuild::{NO_ROOM, on_pool_at};
use crate::store::{RoomAgenda, Store, StoreResult};

const FOR_A_POSITION: Allowance = Allowance { nodes: 300_000, time: Duration::from_millis(200) };
const POSITIONS_KEPT: NonZeroUsize = NonZeroUsize::new(8192).expect("it is not zero");
/// Knowing the values of the positions this many moves ahead is as good as being told the move.
const MOVES_OF_HELP: usize = 2;

/// A hash of the game's spec, which may be a whole file, and the position.
type Key = ([u8; 32], AnyPosition);

#[derive(Debug)]
pub struct Reviews {
    kept: Mutex<LruCache<Key, Arc<[Decision]>>>,
    /// Those who wait for it get it in the order that they came.
    turn: tokio::sync::Mutex<()>,
}

/// One visitor's questions about one game.
#[derive(Debug)]
pub struct Reviewer<'a> {
    reviews: &'a Reviews,
    services: &'a Services,
    asker: (VisitorId, IpAddr),
    game: AnyGame,
    game_hash: [u8; 32],
    /// In their canonical form.
    forbidden: FxHashSet<AnyPosition>,
}

impl Default for Reviews {
    fn default() -> Reviews {
        Reviews { kept: Mutex::new(LruCache::sparse(POSITIONS_KEPT)), turn: Default::default() }
    }
}

impl Reviews {
    pub async fn begin<'a>(
        &'a self,
        services: &'a Services,
        asker: (VisitorId, IpAddr),
        game: &AnyGame,
    ) -> Result<Reviewer<'a>, Refusal> {
        let (own, game_hash) = (game.clone(), Sha256::digest(game.spec()).into());
        let forbidden = services.read(move |store| forbidden(store, asker.0, &own)).await?;
        Ok(Reviewer { reviews: self, services, asker, game: game.clone(), game_hash, forbidden })
    }
}

impl Reviewer<'_> {
    /// Every legal move, best first. `None` if that would help the asker in a game that counts.
    pub async fn views(&self, position: &AnyPosition) -> Result<Option<Vec<Decision>>, Refusal> {
        if self.is_forbidden(position) {
            return Ok(None);
        }
        let mut views = self.search(*position).await?.to_vec();
        for Decision { line, .. } in &mut views {
            let mut reached = *position;
            let allowed = line.iter().take_while(|planned| {
                let next = self.game.play(&reached, **planned);
                !self.is_forbidden(&std::mem::replace(&mut reached, next))
            });
            line.truncate(allowed.count());
        }
        Ok(Some(views))
    }

    fn is_forbidden(&self, position: &AnyPosition) -> bool {
        !self.forbidden.is_empty() && self.forbidden.contains(&self.game.canonical(position).0)
    }

    async fn search(&self, position: AnyPosition) -> Result<Arc<[Decision]>, Refusal> {
        let key = (self.game_hash, position);
        let kept = || self.reviews.kept.lock().get(&key).cloned();
        if let Some(views) = kept() {
            return Ok(views);
        }
        let _turn = self.reviews.turn.lock().await;
        if let Some(views) = kept() {
            return Ok(views);
        }
        self.pay()?;
        let game = self.game.clone();
        let search =
            move || annotations::analyse(&game, &position, FOR_A_POSITION, Cancel::default());
        let views: Arc<[_]> =
            on_pool_at(self.services, NO_ROOM, Priority::BackgroundShort, search).await?.into();
        self.reviews.kept.lock().put(key, views.clone());
        Ok(views)
    }

    fn pay(&self) -> Result<(), Refusal> {
        let (Services { budgets, clock, config, .. }, (visitor, address)) =
            (self.services, self.asker);
        let most = config.limits.reviewed_positions_per_hour;
        if budgets.spend(Expense::ReviewedPosition, visitor, address, most, clock.now()) {
            return Ok(());
        }
        let why = format!(
            "the server has searched {most} positions for you this hour; try again later, or use `cupmachine review` on your own computer"
        );
        Err(Refusal::new(code::LIMIT_REACHED, why).because("reviewed_enough").with("most", most))
    }
}

/// The positions of a visitor's rated and tournament games in progress, and those just ahead of them.
fn forbidden(
    store: &Store,
    visitor: VisitorId,
    game: &AnyGame,
) -> StoreResult<FxHashSet<AnyPosition>> {
    let mut positions = FxHashSet::default();
    for RoomAgenda { room, tables, .. } in store.agenda(visitor, 0)? {
        if !room.definition.game.parse().is_ok_and(|its: AnyGame| its.spec() == game.spec()) {
            continue;
        }
        let own = tables.iter().filter(|table| table.setup.rated || table.setup.fixture.is_some());
        let played = own.flat_map(|table| {
            Playthrough::replay(game.clone(), table.progress.moves.split_whitespace())
        });
        positions.extend(played.map(|played| game.canonical(played.position()).0));
    }
    for _ in 0..MOVES_OF_HELP {
        for position in positions.clone() {
            let next = game.moves(&position).iter().map(|chosen| game.play(&position, chosen));
            positions.extend(next.map(|next| game.canonical(&next).0));
        }
    }
    Ok(positions)
}
