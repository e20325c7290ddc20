//! The games that rooms' machines play against each other while the server has nothing else to do.
//!
//! The machines are copies from the store, so no room is loaded for them and none learns anything.
//! When every pair has met, nothing runs until a room changes.

mod field;

use std::sync::Arc;
use std::time::{Duration, Instant};

use cupmachine_engine::arena::{Arena, random_opening};
use cupmachine_engine::machine::Machine;
use cupmachine_engine::{Playthrough, Random, Seat};
use tokio::time::{sleep, timeout};

pub use field::{Field, GAMES_IN_A_MEETING, games};

use super::Services;
use super::rebuild::{self, NO_ROOM};
use crate::common::Refusal;
use crate::room::Priority;
use crate::store::{MeetingRow, PairingRow, Write};

const MINUTE: Duration = Duration::from_secs(60);
const WAIT_FOR_A_FREE_POOL: Duration = Duration::from_millis(500);
/// However many are looking at the table, it is not checked for new work more often.
const BETWEEN_ROUNDS: Duration = Duration::from_secs(1);

/// Keeps the work to its share of each minute. A minute's share may be used at once.
struct Allowance {
    each_minute: Duration,
    paid_until: Instant,
}

struct Organiser<'a> {
    services: &'a Arc<Services>,
    allowance: Allowance,
}

pub async fn play_in_idle_time(services: Arc<Services>) {
    let each_minute = services.config.limits.league_time;
    if each_minute.is_zero() {
        return;
    }
    let mut organiser = Organiser {
        services: &services,
        allowance: Allowance { each_minute, paid_until: Instant::now() },
    };
    let mut changes = services.directory.changes();
    let for_ever = async {
        changes.mark_changed();
        loop {
            let is_wanted = timeout(MINUTE, services.league_is_wanted.notified()).await.is_ok();
            if is_wanted || changes.has_changed().unwrap_or(false) {
                changes.mark_unchanged();
                if organiser.play_all().await.is_err() {
                    changes.mark_changed();
                }
                sleep(BETWEEN_ROUNDS).await;
            }
        }
    };
    services.stopping.run_until_cancelled(for_ever).await;
}

impl Allowance {
    /// Charges work that has just ended. Gives the rest that must follow it.
    fn charge(&mut self, spent: Duration, now: Instant) -> Duration {
        let began = now.checked_sub(spent).unwrap_or(now);
        let cost = spent.mul_f64(MINUTE.div_duration_f64(self.each_minute));
        self.paid_until = self.paid_until.max(began) + cost;
        self.paid_until.saturating_duration_since(now + MINUTE)
    }
}

impl Organiser<'_> {
    /// Goes round the games, with one meeting for each, until none is due.
    async fn play_all(&mut self) -> Result<(), Refusal> {
        let services = self.services;
        let mut games: Vec<_> = self.work(services.read(games)).await?.into_values().collect();
        while !games.is_empty() && self.is_this_nodes_turn().await? {
            for spellings in std::mem::take(&mut games) {
                let own = spellings.clone();
                let field = self.work(services.read(move |store| Field::read(store, &own))).await?;
                // A machine that cannot be read holds up only its own game.
                if let Some(pairing) = field.next_pairing()
                    && self.play_meeting(&field, pairing).await == Ok(true)
                {
                    games.push(spellings);
                }
            }
        }
        Ok(())
    }

    /// Of several nodes, the one with the lowest id plays, so the budget is that of the whole site.
    async fn is_this_nodes_turn(&self) -> Result<bool, Refusal> {
        let Some(cluster) = &self.services.cluster else { return Ok(true) };
        let (own, peers) = (cluster.term()?.node, cluster.ask(|store| store.peers()).await?);
        Ok(peers.iter().all(|peer| peer.has_expired || peer.id >= own))
    }

    /// False if there is no memory to spare for it.
    async fn play_meeting(&mut self, field: &Field, pairing: [usize; 2]) -> Result<bool, Refusal> {
        let (services, sides) = (self.services, pairing.map(|place| &field.rooms[place]));
        let Some(mut share) = services.memory.spare() else { return Ok(false) };
        let mut learners = Vec::new();
        for (room, lessons) in sides {
            let unseen = &mut |_, _| ();
            let rebuilt =
                rebuild::machine(services, room, Some(*lessons), Priority::BackgroundLong, unseen);
            learners.push(self.work(rebuilt).await?.0);
        }
        share.resize(learners.iter().map(|learner| learner.bytes()).sum());
        let mut meeting = MeetingRow {
            rooms: sides.map(|(room, _)| room.id),
            revisions: sides.map(|(room, _)| room.state.revisions),
            lessons: sides.map(|(_, lessons)| *lessons),
            results: PairingRow::default(),
        };
        for number in 0..GAMES_IN_A_MEETING {
            let machines = [0, 1].map(|side| learners[side].machine().clone());
            let game =
                rebuild::on_pool_at(services, NO_ROOM, Priority::BackgroundLong, move || {
                    play(&machines, number)
                });
            meeting.results.count(self.work(game).await?, false);
            // An earlier result stands until the whole of the new one is there.
            let games = meeting.results.games;
            if games == GAMES_IN_A_MEETING || games.is_multiple_of(2) && !field.has_met(pairing) {
                services.write(Write::SaveMeeting(meeting.clone())).await?;
            }
        }
        Ok(true)
    }

    /// Does one piece of work once nobody waits for the pool, and then rests for as long as it must.
    async fn work<T>(&mut self, work: impl Future<Output = T>) -> T {
        while self.services.pool.waiting() > 0 {
            sleep(WAIT_FOR_A_FREE_POOL).await;
        }
        let (began, result) = (Instant::now(), work.await);
        sleep(self.allowance.charge(began.elapsed(), Instant::now())).await;
        result
    }
}

/// Gives the side that wins. Each opening is played from both seats, and is the same in every meeting.
fn play(machines: &[Arc<Machine>; 2], number: u32) -> Option<usize> {
    let (game, mut random) = (machines[0].game(), Random::stream(0, u64::from(number / 2)));
    let opening = Arena::new(game.clone(), 0, 0).ok()?.opening;
    let mut played: Playthrough = random_opening(game, opening, &mut random);
    let side_of = |seat: Seat| (seat.index() + number as usize) % 2;
    while let Some(mover) = played.mover() {
        played.play(machines[side_of(mover)].draw(&played, &mut random)?.chosen);
    }
    played.outcome()?.winner.map(side_of)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_hour_of_wanting_to_work_gets_an_hours_allowance() {
        let (start, piece) = (Instant::now(), Duration::from_millis(700));
        let mut allowance = Allowance { each_minute: Duration::from_secs(3), paid_until: start };
        let (mut now, mut worked) = (start, Duration::ZERO);
        while now < start + 60 * MINUTE {
            (now, worked) = (now + piece, worked + piece);
            now += allowance.charge(piece, now);
        }
        assert!((180..=184).contains(&worked.as_secs()), "{worked:?}");
    }
}
