//! What a host can change about a room.

use cupmachine_engine::{AnyGame, Game, GameInfo, Seat, agents};
use cupmachine_protocol::{RoomInfo, code};

use crate::common::Refusal;
use crate::common::names::{self, quoted};
use crate::room::players;
use crate::store::{Player, RoomDefinition, RoomId, RoomRow, SettingsRow, VisitorId, wire};

const MACHINE_SEAT: &str = "machine_seat";
const CAPACITY: &str = "capacity";
const LESSON_BUDGET: &str = "lesson_budget";
const MATCHES_TEACH: &str = "matches_teach";
const CHAT: &str = "chat";
const EXHIBITION: &str = "exhibition";
const PACE: &str = "pace";
const LEARNING: &str = "learning";
const LOCKED: &str = "locked";
const NICKNAMES: &str = "nicknames";
const TABLES_EACH: &str = "tables_each";
const FIRST_NAMES: &str = "first_names";
const TITLE: &str = "title";
/// Not a setting itself, but a name for several.
const PRESET: &str = "preset";
const CLASSROOM: [(&str, &str); 3] = [(CHAT, "off"), (NICKNAMES, "generated"), (TABLES_EACH, "1")];

const SEATS: [(&str, Option<Seat>); 3] =
    [("first", Some(Seat::First)), ("second", Some(Seat::Second)), ("alternate", None)];
const TEACHERS: [(&str, bool); 2] = [("host", false), ("anyone", true)];
const SWITCH: [(&str, bool); 2] = [("on", true), ("off", false)];
const PACES: [(&str, Pace); 4] = [
    ("free", Pace::Free),
    ("paused", Pace::Paused),
    ("rounds", Pace::Rounds),
    ("steps", Pace::Steps),
];
const NAMINGS: [(&str, bool); 2] = [("own", false), ("generated", true)];
const SMALLEST_CAPACITY: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    Free,
    /// Nothing moves, and no clock or grace period runs.
    Paused,
    /// Each visitor may start one game a round.
    Rounds,
    /// The machine draws only when the host says.
    Steps,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    /// Without one, the seats alternate.
    pub machine_seat: Option<Seat>,
    pub capacity: Option<u32>,
    /// Lessons an hour for each visitor but the host.
    pub lesson_budget: Option<u32>,
    pub anyones_match_teaches: bool,
    pub chat: bool,
    /// Empty if there is none.
    pub exhibition: Vec<Player>,
    pub pace: Pace,
    pub learning: bool,
    pub locked: bool,
    pub generates_names: bool,
    pub tables_each: Option<u32>,
    pub asks_first_names: bool,
    /// What the room is shown as, in place of its name.
    pub title: Option<String>,
}

impl Settings {
    /// The defaults for a game, with these changes.
    pub fn read(game: &AnyGame, changes: &SettingsRow) -> Result<Settings, Refusal> {
        let mut settings = Settings {
            machine_seat: match game.default_seating().seats(game) {
                [only] => Some(*only),
                _ => None,
            },
            capacity: Some(500),
            lesson_budget: Some(500),
            anyones_match_teaches: false,
            chat: true,
            pace: Pace::Free,
            learning: true,
            locked: false,
            generates_names: false,
            tables_each: None,
            asks_first_names: false,
            title: None,
            exhibition: usual_exhibition(game),
        };
        let (presets, single): (Vec<_>, Vec<_>) =
            changes.iter().partition(|(name, _)| *name == PRESET);
        presets
            .into_iter()
            .chain(single)
            .try_for_each(|(name, value)| settings.set(game, name, value))?;
        Ok(settings)
    }

    /// Every setting as text, which [`Settings::read`] reads back. The last two only if they are set.
    pub fn row(&self) -> SettingsRow {
        let limit =
            |limit: Option<u32>| limit.map_or("none".to_owned(), |number| number.to_string());
        let players: Vec<&str> = self.exhibition.iter().map(wire::name).collect();
        let settings = [
            (MACHINE_SEAT, word_for(&SEATS, self.machine_seat)),
            (CAPACITY, limit(self.capacity)),
            (LESSON_BUDGET, limit(self.lesson_budget)),
            (MATCHES_TEACH, word_for(&TEACHERS, self.anyones_match_teaches)),
            (CHAT, word_for(&SWITCH, self.chat)),
            (PACE, word_for(&PACES, self.pace)),
            (LEARNING, word_for(&SWITCH, self.learning)),
            (LOCKED, word_for(&SWITCH, self.locked)),
            (NICKNAMES, word_for(&NAMINGS, self.generates_names)),
            (TABLES_EACH, limit(self.tables_each)),
            (EXHIBITION, if players.is_empty() { "off".to_owned() } else { players.join(" vs ") }),
        ];
        let first_names = self.asks_first_names.then(|| (FIRST_NAMES, word_for(&SWITCH, true)));
        let title = self.title.clone().map(|title| (TITLE, title));
        let settings = settings.into_iter().chain(first_names).chain(title);
        settings.map(|(name, value)| (name.to_owned(), value)).collect()
    }

    pub fn is_paused(&self) -> bool {
        self.pace == Pace::Paused
    }

    pub fn check_not_paused(&self) -> Result<(), Refusal> {
        let why = "the host has paused the room; wait until it goes on";
        if self.is_paused() { Err(Refusal::new(code::PAUSED, why)) } else { Ok(()) }
    }

    /// What a visitor is called in the room.
    pub fn name_for(&self, room: RoomId, visitor: VisitorId, own_name: String) -> String {
        if self.generates_names { names::nickname(room, visitor) } else { own_name }
    }

    /// As a new room needs them, which nobody has entered yet.
    pub fn unlocked(self) -> Settings {
        Settings { locked: false, ..self }
    }

    /// With the name that was typed for a new room as its title, unless it has one.
    pub fn titled(self, typed: &str) -> Settings {
        Settings { title: self.title.or_else(|| names::room_title(typed)), ..self }
    }

    /// For a copy, which has no class or round yet.
    pub fn of_copy(self, typed_name: &str) -> Settings {
        Settings { pace: Pace::Free, title: None, ..self }.unlocked().titled(typed_name)
    }

    pub fn room_info(&self, definition: &RoomDefinition, round: u32) -> RoomInfo {
        RoomInfo {
            name: definition.name.clone(),
            game: definition.game.clone(),
            rule: definition.rule.clone(),
            unlisted: definition.unlisted,
            settings: self.row(),
            round,
        }
    }

    pub(super) fn set(&mut self, game: &AnyGame, name: &str, value: &str) -> Result<(), Refusal> {
        let name = name.trim().to_lowercase().replace('-', "_");
        let typed = names::clean(value);
        let value = Value { name: &name, text: value.trim().to_lowercase() };
        match name.as_str() {
            MACHINE_SEAT if game.seats().len() == 1 => {
                self.machine_seat = value.one_of(&SEATS[..1])?
            }
            MACHINE_SEAT => self.machine_seat = value.one_of(&SEATS)?,
            CAPACITY => self.capacity = value.limit(SMALLEST_CAPACITY)?,
            LESSON_BUDGET => self.lesson_budget = value.limit(0)?,
            MATCHES_TEACH => self.anyones_match_teaches = value.one_of(&TEACHERS)?,
            CHAT => self.chat = value.one_of(&SWITCH)?,
            PACE => self.pace = value.one_of(&PACES)?,
            LEARNING => self.learning = value.one_of(&SWITCH)?,
            LOCKED => self.locked = value.one_of(&SWITCH)?,
            NICKNAMES => self.generates_names = value.one_of(&NAMINGS)?,
            TABLES_EACH => self.tables_each = value.limit(1)?,
            FIRST_NAMES => self.asks_first_names = value.one_of(&SWITCH)?,
            TITLE if typed.chars().count() > names::MAX_TITLE_CHARS => {
                return Err(value.refuse(&format!("{} characters at most", names::MAX_TITLE_CHARS)));
            }
            TITLE => self.title = Some(typed).filter(|title| !title.is_empty()),
            PRESET => {
                let preset = value.one_of(&[("classroom", CLASSROOM)])?;
                preset.iter().try_for_each(|(name, value)| self.set(game, name, value))?;
            }
            EXHIBITION => self.exhibition = value.players(game)?,
            _ => {
                let all = Settings { asks_first_names: true, title: Some(typed), ..self.clone() };
                let known = all.row().into_keys().collect::<Vec<_>>().join(", ");
                return Err(Refusal::new(
                    code::BAD_VALUE,
                    format!("there is no setting {}; choose from {known}", quoted(&name)),
                ));
            }
        }
        Ok(())
    }
}

impl RoomRow {
    pub fn game_and_settings(&self) -> Result<(AnyGame, Settings), Refusal> {
        let game: AnyGame = self.definition.game.parse().map_err(wire::bad_spec)?;
        Settings::read(&game, &self.definition.settings).map(|settings| (game, settings))
    }
}

pub fn usual_exhibition(game: &AnyGame) -> Vec<Player> {
    match game.seats().len() {
        1 => vec![Player::Machine],
        _ => ["medium", "hard"].map(|name| Player::Agent(name.into())).into(),
    }
}

fn word_for<T: PartialEq>(words: &[(&str, T)], value: T) -> String {
    words.iter().filter(|(_, meaning)| *meaning == value).map(|(word, _)| *word).collect()
}

struct Value<'a> {
    name: &'a str,
    text: String,
}

impl Value<'_> {
    fn one_of<T: Copy>(&self, words: &[(&str, T)]) -> Result<T, Refusal> {
        let found = words.iter().find(|(word, _)| *word == self.text).map(|(_, meaning)| *meaning);
        found.ok_or_else(|| {
            self.refuse(&words.iter().map(|(word, _)| *word).collect::<Vec<_>>().join(" or "))
        })
    }

    fn limit(&self, lowest: u32) -> Result<Option<u32>, Refusal> {
        match self.text.parse() {
            Ok(number) if number >= lowest => Ok(Some(number)),
            _ if self.text == "none" => Ok(None),
            _ => Err(self.refuse(&format!("none or a number from {lowest} to {}", u32::MAX))),
        }
    }

    fn players(&self, game: &AnyGame) -> Result<Vec<Player>, Refusal> {
        let names: Vec<&str> = self.text.split(" vs ").collect();
        if self.text == "off" {
            Ok(Vec::new())
        } else if names.len() == game.seats().len() {
            names.iter().map(|name| players::read(game, name, &agents::Limits::default())).collect()
        } else {
            Err(self.refuse("off or a player for each seat, such as 'random vs perfect'"))
        }
    }

    fn refuse(&self, accepted: &str) -> Refusal {
        Refusal::new(
            code::BAD_VALUE,
            format!("{} must be {accepted}, not {}", self.name, quoted(&self.text)),
        )
        .because("bad_setting")
        .with("text", quoted(&self.text))
    }
}
