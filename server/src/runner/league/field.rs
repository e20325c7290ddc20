//! Which machines are in a game's league, and which of their meetings are still to be played.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use cupmachine_engine::{AnyGame, Game};

use crate::store::{MeetingRow, PairingRow, RoomRow, Store, StoreResult};

/// Those that have had most lessons.
const MOST_MACHINES: usize = 32;
pub const GAMES_IN_A_MEETING: u32 = 20;

/// The machines of one game's public rooms that have had a lesson.
#[derive(Debug)]
pub struct Field {
    /// Each with its count of lessons, by id.
    pub rooms: Vec<(RoomRow, u64)>,
    /// By their places in `rooms`. Those of a machine that has since been replaced are left out.
    meetings: BTreeMap<[usize; 2], MeetingRow>,
}

/// The spellings that listed rooms have of each game for two, by its one spec.
pub fn games(store: &Store) -> StoreResult<BTreeMap<String, Vec<String>>> {
    let mut games = BTreeMap::<_, Vec<_>>::new();
    for spelling in store.listed_games()? {
        // The text of a file has only one spelling, and reading it would cost far more than a name.
        let is_a_file = AnyGame::short_spec(&spelling) != spelling;
        let spec = if is_a_file {
            Ok(spelling.clone())
        } else {
            spelling.parse().map(|game: AnyGame| game.spec())
        };
        spec.into_iter().for_each(|spec| games.entry(spec).or_default().push(spelling.clone()));
    }
    Ok(games)
}

impl Field {
    pub fn read(store: &Store, spellings: &[String]) -> StoreResult<Field> {
        let mut rooms = Vec::new();
        for spelling in spellings {
            rooms.extend(store.trained_rooms(spelling, 2 * MOST_MACHINES as u32)?);
        }
        rooms.retain(|(room, _)| room.is_public());
        rooms.sort_by_key(|(room, lessons)| (Reverse(*lessons), room.id));
        rooms.truncate(MOST_MACHINES);
        rooms.sort_by_key(|(room, _)| room.id);
        let is_for_two = |room: &RoomRow| {
            room.definition.game.parse().is_ok_and(|game: AnyGame| game.seats().len() == 2)
        };
        if rooms.len() > 1 && !is_for_two(&rooms[0].0) {
            rooms.clear();
        }
        let ids: Vec<_> = rooms.iter().map(|(room, _)| room.id).collect();
        let placed = |meeting: MeetingRow| {
            let [first, second] = meeting.rooms.map(|id| ids.binary_search(&id).ok());
            let places = [first?, second?];
            let revisions = places.map(|place| rooms[place].0.state.revisions);
            (revisions == meeting.revisions).then_some((places, meeting))
        };
        let meetings = store.meetings(&ids)?.into_iter().filter_map(placed).collect();
        Ok(Field { rooms, meetings })
    }

    pub fn pairings(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        let count = self.rooms.len();
        (0..count).flat_map(move |second| (0..second).map(move |first| [first, second]))
    }

    pub fn results(&self) -> Vec<PairingRow> {
        let of = |(entrants, meeting): (&[usize; 2], &MeetingRow)| PairingRow {
            entrants: *entrants,
            ..meeting.results
        };
        self.meetings.iter().map(of).collect()
    }

    pub fn has_met(&self, pairing: [usize; 2]) -> bool {
        self.meetings.get(&pairing).is_some_and(|met| met.results.games >= GAMES_IN_A_MEETING)
    }

    /// First those who have not met, the machines with fewest games ahead. Then those of whom one
    /// has had a third more lessons since.
    pub fn next_pairing(&self) -> Option<[usize; 2]> {
        let is_outgrown = |pairing: [usize; 2]| {
            let mut sides = pairing.into_iter().zip(self.meetings[&pairing].lessons);
            sides.any(|(place, then)| self.rooms[place].1 > then + then / 3)
        };
        let mut met = vec![0; self.rooms.len()];
        self.meetings.keys().flatten().for_each(|place| met[*place] += 1);
        let due =
            self.pairings().filter(|pairing| !self.has_met(*pairing) || is_outgrown(*pairing));
        due.min_by_key(|pairing| (self.has_met(*pairing), met[pairing[0]] + met[pairing[1]]))
    }
}
