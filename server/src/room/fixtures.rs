//! A stored room and its visitors, for the tests that stand in for the room's task.

use std::net::Ipv4Addr;

use cupmachine_engine::Random;
use cupmachine_protocol::Rating;

use super::{Arrival, Environment, RECENT_GAMES, Room};
use crate::common::VisitorId;
use crate::common::time::Time;
use crate::config::Limits;
use crate::store::{RoomDefinition, RoomRow, Store, Write};

pub fn add_room(store: &Store, name: &str, game: &str) {
    add_room_with_rule(store, name, game, "classic");
}

pub fn add_room_with_rule(store: &Store, name: &str, game: &str, rule: &str) {
    let definition = RoomDefinition {
        name: name.into(),
        game: game.into(),
        rule: rule.into(),
        host_hash: None,
        unlisted: false,
        settings: [].into(),
    };
    store.commit(&[&[Write::AddRoom(definition)]]).unwrap();
}

pub fn load_room(
    store: &Store,
    name: &str,
    limits: Limits,
    seed: u64,
    now: Time,
) -> (RoomRow, Room) {
    let row = store.room(name).unwrap().unwrap();
    let environment = Environment {
        limits,
        budgets: Default::default(),
        calendar: Default::default(),
        random: Random::seeded(seed),
    };
    let stored = store.load_room(row.id, RECENT_GAMES as u32).unwrap();
    (row.clone(), Room::load(row, stored, environment, now).unwrap())
}

pub fn arrival(visitor: VisitorId, rating: Option<Rating>, is_host: bool) -> Box<Arrival> {
    let (name, address) = (format!("visitor {visitor}"), Ipv4Addr::LOCALHOST.into());
    Box::new(Arrival {
        visitor,
        name,
        rating,
        address,
        is_host,
        stored_bytes: 0,
        missed: Vec::new(),
        last: None,
    })
}
