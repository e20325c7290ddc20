//! The one spelling of a player that the server plays for, wherever a request or a setting names one.

use cupmachine_engine::agents::{AgentSpec, Limits};
use cupmachine_engine::{AnyGame, tidy_spec};
use cupmachine_protocol::player;

use crate::common::{Refusal, names};
use crate::store::{Loan, Player, RoomRow, wire};

const ROOM: &str = "room";

/// `machine`, `machine@LESSON` or `room:NAME[@LESSON]`, which can also be written `machine:NAME[@LESSON]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MachineSpec {
    /// The word that it began with.
    prefix: &'static str,
    /// Without one, the room in which it is to play.
    pub room: Option<String>,
    /// Without one, the latest.
    pub lesson: Option<u64>,
}

impl MachineSpec {
    /// `None` for anything that is not a machine.
    pub fn parse(spec: &str) -> Result<Option<MachineSpec>, Refusal> {
        let (before, lesson) = spec.split_once('@').map_or((spec, None), |(a, b)| (a, Some(b)));
        let (word, room) = before.split_once(':').map_or((before, None), |(a, b)| (a, Some(b)));
        let word = tidy_spec(word);
        let Some(prefix) = [player::MACHINE, ROOM].into_iter().find(|prefix| *prefix == word)
        else {
            return Ok(None);
        };
        let lacks = |what: &str| {
            let advice = "write machine, machine@200, room:NAME or room:NAME@200";
            wire::bad_spec(format!("{} names no {what}; {advice}", names::quoted(spec)))
                .because("bad_machine")
        };
        if room.is_some_and(|room| room.contains(['/', '\\']) || room.ends_with(".json")) {
            return Err(lacks("room, and a server reads no file of yours"));
        }
        let lesson = lesson.map(|lesson| lesson.trim().parse()).transpose();
        let (room, lesson) =
            (room.map(names::tidy_room_name), lesson.map_err(|_| lacks("lesson"))?);
        if room.as_ref().map_or(prefix == ROOM, String::is_empty) {
            return Err(lacks("room"));
        }
        Ok(Some(MachineSpec { prefix, room, lesson }))
    }

    /// Whether it is anything but the room's own machine as it learns.
    pub fn is_borrowed(&self) -> bool {
        self.room.is_some() || self.lesson.is_some()
    }

    /// The machine of `source` after a lesson, for a visitor who may enter there.
    pub fn granted(&self, source: &RoomRow, here: &RoomRow, lesson: u64) -> Loan {
        let room = source.definition.name.clone();
        // The name of an unlisted room is the key to it.
        let shown = if source.definition.unlisted { "unlisted" } else { &room };
        let name = self.name(Some(shown).filter(|_| source.id != here.id), Some(lesson));
        Loan {
            name,
            room,
            lesson: Some(lesson),
            granted: Some((source.id, source.state.revisions)),
        }
    }

    /// As a room's settings name it, for whoever happens to watch. An empty `room` is that room itself.
    fn standing_loan(&self) -> Loan {
        let name = self.name(self.room.as_deref(), self.lesson);
        Loan {
            name,
            room: self.room.clone().unwrap_or_default(),
            lesson: self.lesson,
            granted: None,
        }
    }

    fn name(&self, room: Option<&str>, lesson: Option<u64>) -> String {
        let owner =
            room.map_or(player::MACHINE.to_owned(), |room| format!("{}:{room}", self.prefix));
        owner + &lesson.map(|lesson| format!("@{lesson}")).unwrap_or_default()
    }
}

/// A machine, or an agent that can play this game within these limits.
/// Nobody has yet checked that a borrowed machine exists, or may be borrowed.
pub fn read(game: &AnyGame, spec: &str, limits: &Limits) -> Result<Player, Refusal> {
    match MachineSpec::parse(spec)? {
        Some(machine) if machine.is_borrowed() => {
            Ok(Player::Borrowed(Box::new(machine.standing_loan())))
        }
        Some(_) => Ok(Player::Machine),
        None => {
            let agent: AgentSpec = spec.parse().map_err(wire::bad_spec)?;
            agent.check(game, limits).map_err(wire::bad_spec)?;
            Ok(Player::Agent(agent.to_string()))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_player_is_tidied_or_refused() {
        let name = |spec| {
            let player = read(&"kalah".parse().unwrap(), spec, &Limits::default());
            player.map(|player| wire::name(&player).to_owned()).ok()
        };
        for (typed, tidy) in [
            (" Machine ", "machine"),
            ("machine @ 200", "machine@200"),
            ("Room: Class 7B", "room:class-7b"),
            ("room:k2@0", "room:k2@0"),
            ("machine:k2@3", "machine:k2@3"),
            ("alphabeta: depth=3", "alphabeta:depth=3"),
        ] {
            assert_eq!(name(typed).as_deref(), Some(tidy));
        }
        for bad in [
            "room",
            "room:",
            "room@3",
            "machine:",
            "machine@",
            "machine@-1",
            "room:a@b@1",
            "hard@3",
        ] {
            assert_eq!(name(bad), None, "{bad}");
        }
    }
}
