//! The standing table of a game's machines.

use cupmachine_engine::{AnyGame, Game};
use cupmachine_protocol::{League, player};

use crate::common::Refusal;
use crate::common::time::to_ms;
use crate::room::standings::ranked;
use crate::runner::Services;
use crate::runner::league::{self, Field, GAMES_IN_A_MEETING};
use crate::store::{EntrantRow, Player, wire};

pub async fn table(services: &Services, game: &str) -> Result<Box<League>, Refusal> {
    let game: AnyGame = game.parse().map_err(wire::bad_spec)?;
    if game.seats().len() < 2 {
        let why =
            format!("{game} is for one player, so its machines cannot meet; see its leaderboard");
        return Err(wire::bad_spec(why).because("played_alone"));
    }
    let field = services
        .read(move |store| {
            Field::read(store, &league::games(store)?.remove(&game.spec()).unwrap_or_default())
        })
        .await?;
    if field.next_pairing().is_some() {
        services.league_is_wanted.notify_one();
    }
    let names = field.rooms.iter().map(|(room, _)| Player::Agent(room.definition.name.clone()));
    let rows: Vec<_> = names.map(|player| EntrantRow { player, machine: None }).collect();
    let results = field.results();
    let mut entrants = ranked(&rows, &results);
    entrants.iter_mut().for_each(|entrant| entrant.kind = player::MACHINE.to_owned());
    Ok(Box::new(League {
        lessons: entrants.iter().map(|entrant| field.rooms[entrant.number as usize].1).collect(),
        entrants,
        games_finished: results.iter().map(|pairing| pairing.games).sum(),
        games_planned: field.pairings().count() as u32 * GAMES_IN_A_MEETING,
        budget_ms: to_ms(services.config.limits.league_time),
    }))
}
