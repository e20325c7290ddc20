//! Short codes that lead to rooms, for those who must type what a projector shows.
//!
//! An unlisted room's name cannot be guessed, and a code could be. So a code lives only while
//! someone who knows the name keeps asking for it, and wrong guesses are rationed.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use crate::common::Refusal;
use crate::common::budget::network_of;
use crate::common::secrets;
use crate::runner::Services;
use crate::store::{Postgres, StoreError};

/// With no vowels, no code spells a word.
const LETTERS: &[u8] = b"BCDFGHJKLMNPQRSTVWXZ";
const LENGTH: usize = 6;
const LIFETIME: Duration = Duration::from_secs(3600);
const RATION_PERIOD: Duration = Duration::from_secs(60);
/// Enough for each pupil of a class behind one address to mistype four times.
const WRONG_GUESSES_IN_A_PERIOD: u32 = 120;

#[derive(Debug, PartialEq, Eq)]
pub enum Miss {
    Unknown,
    TooManyGuesses,
    NoDatabase,
}

#[derive(Debug, Default)]
pub struct JoinCodes(Mutex<Book>);

#[derive(Debug, Default)]
struct Book {
    /// By code: the room, and when the code lapses. Nodes keep these in their database instead.
    rooms: HashMap<String, (String, Instant)>,
    wrong_guesses: HashMap<IpAddr, u32>,
    period_ends: Option<Instant>,
}

/// The room's code. It follows from the name, so it is the same again after a restart.
pub async fn issue(
    services: &Services,
    codes: &JoinCodes,
    room: String,
) -> Result<String, Refusal> {
    let Some(cluster) = &services.cluster else {
        return Ok(codes.issue(&room, Instant::now()));
    };
    let hold = move |store: &Postgres| {
        let try_one = |code: String| {
            store
                .hold_join_code(&code, &room, LIFETIME)
                .map(|held| held.then_some(code))
                .transpose()
        };
        spellings(&room).find_map(try_one).unwrap_or(Err(StoreError::Conflict))
    };
    cluster.ask(hold).await
}

/// The room of a code, in any letter case and with any hyphens or spaces.
pub async fn follow(
    services: &Services,
    codes: &JoinCodes,
    typed: &str,
    guesser: IpAddr,
) -> Result<String, Miss> {
    let now = Instant::now();
    let Some(cluster) = &services.cluster else { return codes.room(typed, guesser, now) };
    let code = codes.guess(typed, guesser, now)?;
    let found = cluster.ask(move |store| store.room_of_join_code(&code)).await;
    codes.settle(
        guesser,
        found.map_err(|_| Miss::NoDatabase).and_then(|room| room.ok_or(Miss::Unknown)),
    )
}

impl JoinCodes {
    fn issue(&self, room: &str, now: Instant) -> String {
        let mut book = self.0.lock();
        book.tidy(now);
        let is_free = |code: &String| book.rooms.get(code).is_none_or(|(owner, _)| owner == room);
        let code = spellings(room).find(is_free).unwrap_or_default();
        book.rooms.insert(code.clone(), (room.to_owned(), now + LIFETIME));
        code
    }

    fn room(&self, typed: &str, guesser: IpAddr, now: Instant) -> Result<String, Miss> {
        let code = self.guess(typed, guesser, now)?;
        let room = self.0.lock().rooms.get(&code).map(|(room, _)| room.clone());
        self.settle(guesser, room.ok_or(Miss::Unknown))
    }

    /// The code as it is kept. It counts as wrong until settled, so a burst cannot outrun the ration.
    fn guess(&self, typed: &str, guesser: IpAddr, now: Instant) -> Result<String, Miss> {
        let mut book = self.0.lock();
        book.tidy(now);
        let wrong = book.wrong_guesses.entry(network_of(guesser)).or_default();
        if *wrong >= WRONG_GUESSES_IN_A_PERIOD {
            return Err(Miss::TooManyGuesses);
        }
        *wrong += 1;
        let letters = typed.chars().filter(char::is_ascii_alphabetic);
        Ok(letters.map(|letter| letter.to_ascii_uppercase()).collect())
    }

    fn settle(&self, guesser: IpAddr, found: Result<String, Miss>) -> Result<String, Miss> {
        if found != Err(Miss::Unknown)
            && let Some(wrong) = self.0.lock().wrong_guesses.get_mut(&network_of(guesser))
        {
            *wrong = wrong.saturating_sub(1);
        }
        found
    }
}

impl Book {
    fn tidy(&mut self, now: Instant) {
        if self.period_ends.is_none_or(|end| end <= now) {
            self.period_ends = Some(now + RATION_PERIOD);
            self.wrong_guesses.clear();
            self.rooms.retain(|_, (_, lapses)| *lapses > now);
        }
    }
}

/// The codes that a room may have, in the order that they are tried.
fn spellings(room: &str) -> impl Iterator<Item = String> {
    let letter = |byte: &u8| char::from(LETTERS[usize::from(*byte) % LETTERS.len()]);
    (0_u32..).map(move |attempt| {
        let digest = secrets::hash(&format!("join code {attempt} of {room}"));
        digest[..LENGTH].iter().map(letter).collect()
    })
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;

    use super::*;

    const PUPIL: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);

    #[test]
    fn a_code_is_read_as_typed_until_it_lapses() {
        let (codes, now) = (JoinCodes::default(), Instant::now());
        let code = codes.issue("class", now);
        assert_eq!(JoinCodes::default().issue("class", now), code);
        let typed = format!("{}-{}", code[..3].to_lowercase(), &code[3..]);
        assert_eq!(codes.room(&typed, PUPIL, now), Ok("class".to_owned()));
        assert_eq!(codes.room(&code, PUPIL, now + LIFETIME), Err(Miss::Unknown));
    }

    #[test]
    fn only_wrong_guesses_are_rationed() {
        let (codes, now) = (JoinCodes::default(), Instant::now());
        let code = codes.issue("class", now);
        for _ in 0..WRONG_GUESSES_IN_A_PERIOD {
            assert!(codes.room(&code, PUPIL, now).is_ok());
            assert_eq!(codes.room("AAAAAA", PUPIL, now), Err(Miss::Unknown));
        }
        assert_eq!(codes.room(&code, PUPIL, now), Err(Miss::TooManyGuesses));
        assert!(codes.room(&code, std::net::Ipv6Addr::LOCALHOST.into(), now).is_ok());
        assert!(codes.room(&code, PUPIL, now + RATION_PERIOD).is_ok());
    }
}
