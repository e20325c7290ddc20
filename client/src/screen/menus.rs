//! What opens on top of a page: a menu to choose from, or a sheet to read.

use cupmachine_engine::agents::{AgentSpec, Limits};
use cupmachine_engine::{AnyGame, Game};
use cupmachine_protocol::{Terms, VisitorId};

use super::action::Action;
use super::app::App;
use super::input::{Field, Input};
use crate::narration::parse_clock;
use crate::options::Opponent;
use crate::room::{MachineState, Room};
use crate::text::{Ink, Line, Look};

const AGENTS: [(&str, &str); 8] = [
    ("easy", "slips often"),
    ("medium", "looks a little ahead"),
    ("hard", "rarely slips"),
    ("best", "the strongest"),
    ("perfect", "never errs"),
    ("mcts", "plays games out at random"),
    ("greedy", "takes the most at once"),
    ("random", "any legal move"),
];
const CLOCKS: [(&str, &str); 9] = [
    ("untimed", ""),
    ("1+0", "a minute each"),
    ("3+2", "3 minutes, and 2 seconds a move"),
    ("5+3", ""),
    ("10+5", ""),
    ("10s/move", "the same limit for every move"),
    ("30s/move", ""),
    ("1d/move", "a slow game: come and go as you like"),
    ("3d/move", ""),
];
pub const SEATS: [(Option<u8>, &str); 3] =
    [(None, "either"), (Some(0), "first"), (Some(1), "second")];

const KEYS: [(&str, &str); 11] = [
    ("arrows, hjkl", "move the cursor; Tab goes through the legal moves"),
    ("Enter, click", "play the move under the cursor, or choose"),
    ("a move, Enter", "type it as the rules write it"),
    ("i  u", "hint and undo, in an unrated game against an agent"),
    ("o  u  r", "offer a draw, ask for a takeback, resign or abort"),
    ("y  n", "answer an offer or a challenge"),
    ("v  m  w", "review the game; list the machine's cups; ask it why"),
    ("t  w", "talk to the room; whisper to a person whom you play"),
    ("Esc", "the lobby: rooms, people, tables, games and ratings"),
    ("q, Ctrl-C", "quit; you are told how long an open game will wait"),
    ("Shift-drag", "select text, in most terminals"),
];
const REVIEW_KEYS: [(&str, &str); 6] = [
    ("arrows, hjkl", "step through the moves; Home and End go to the ends"),
    ("n", "the next mistake"),
    ("Esc, q", "close the review"),
    ("??", "marks a move that provably spoilt a win or a draw"),
    ("?", "marks a move that seems to have"),
    ("+1.50", "is the lead that the engine expects for the mover"),
];

/// A line of a list.
#[derive(Clone, Debug)]
pub struct Entry {
    pub line: Line,
    /// Set flush right.
    pub aside: Line,
    pub action: Option<Action>,
}

impl Entry {
    pub fn new(label: impl AsRef<str>, aside: impl AsRef<str>, action: Action) -> Entry {
        Entry { line: Line::plain(label), aside: Line::of(aside, Ink::Faint), action: Some(action) }
    }

    /// A line that does nothing.
    pub fn remark(words: &str) -> Entry {
        Entry { line: Line::of(words, Ink::Faint), aside: Line::default(), action: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Agent,
    Clock,
    Seat,
    Resignation,
    Why,
}

#[derive(Debug)]
pub struct Menu {
    pub title: &'static str,
    pub entries: Vec<Entry>,
    pub selected: usize,
    /// It asks whether to resign. `y` takes its last line, and it closes when the game ends.
    pub is_about_the_game: bool,
}

impl Menu {
    pub fn of(choice: Choice, app: &App) -> Menu {
        let terms = app.terms;
        let (title, entries): (_, Vec<Entry>) = match choice {
            Choice::Resignation => return Menu::resignation(&app.room, None),
            Choice::Why => ("Ask the machine", questions(&app.room)),
            Choice::Agent => ("Play an agent", agents(&app.room.narrator().game)),
            Choice::Clock => {
                let entry = |(text, aside)| {
                    Entry::new(
                        text,
                        aside,
                        Action::Terms(Terms { clock: parse_clock(text).ok().flatten(), ..terms }),
                    )
                };
                let other = Entry::new("another...", "", Action::Type(Field::Clock));
                ("Clock", CLOCKS.map(entry).into_iter().chain([other]).collect())
            }
            Choice::Seat => (
                "Your seat",
                SEATS
                    .map(|(seat, name)| {
                        Entry::new(name, "", Action::Terms(Terms { seat, ..terms }))
                    })
                    .into(),
            ),
        };
        let present = entries.iter().position(|entry| entry.action == Some(Action::Terms(terms)));
        Menu { title, entries, selected: present.unwrap_or(0), is_about_the_game: false }
    }

    pub fn resignation(room: &Room, then: Option<Action>) -> Menu {
        let title = if then.is_some() { "Resign your game first?" } else { "Resign?" };
        let then = then.map(Box::new);
        let abort = Entry::new("Abort, with no result", "", Action::Abort(then.clone()));
        let mut entries = vec![Entry::new("No, play on", "n", Action::Close)];
        entries.extend(room.may_abort().then_some(abort));
        entries.push(Entry::new("Yes, resign", "y", Action::Resign(then)));
        Menu { title, entries, selected: 0, is_about_the_game: true }
    }
}

fn questions(room: &Room) -> Vec<Entry> {
    let taught = room.machine().insight.as_ref();
    let taught = taught.map(|_| Entry::new("What did this game teach you?", "", Action::Insight));
    let why = room.machine_moves().into_iter().map(|own| {
        Entry::new(
            format!("Why {}?", own.chosen),
            format!("move {}", own.number()),
            Action::Why(own),
        )
    });
    let entries: Vec<Entry> = taught.into_iter().chain(why).collect();
    let nothing = || vec![Entry::remark("Ask once it has moved, and a rated game is over.")];
    if entries.is_empty() { nothing() } else { entries }
}

fn agents(game: &AnyGame) -> Vec<Entry> {
    let can_play = |name: &str| {
        name.parse::<AgentSpec>().is_ok_and(|agent| agent.check(game, &Limits::default()).is_ok())
    };
    let entry = |(name, aside): (&str, &str)| {
        Entry::new(name, aside, Action::Play(Opponent::Named(name.to_owned())))
    };
    let other = Entry::new("another...", "", Action::Type(Field::Agent));
    AGENTS.into_iter().filter(|(name, _)| can_play(name)).map(entry).chain([other]).collect()
}

#[derive(Debug)]
pub struct Sheet {
    pub title: String,
    pub lines: Vec<Line>,
    /// The first row shown. Drawing keeps it within the sheet.
    pub top: usize,
}

impl Sheet {
    pub fn help(game: &AnyGame) -> Sheet {
        Sheet::rules_and_keys(game, &KEYS)
    }

    pub fn review_help(game: &AnyGame) -> Sheet {
        Sheet::rules_and_keys(game, &REVIEW_KEYS)
    }

    pub fn insight(room: &Room) -> Sheet {
        let insight = room.machine().insight.iter();
        let mut lines = insight.flat_map(|insight| room.narrator().insight(insight));
        let title = lines.next().map(|heading| heading.render(Look::BARE)).unwrap_or_default();
        Sheet { title, lines: lines.collect(), top: 0 }
    }

    pub fn cups(room: &Room, visitor: VisitorId) -> Sheet {
        let (narrator, machine) = (room.narrator(), &room.machine().summary);
        let MachineState { levels, own_lessons, trainers, .. } = room.machine();
        let level = levels.last().map(|level| narrator.level(level)).unwrap_or_default();
        let own = Vec::from_iter(narrator.own_lessons(visitor, *own_lessons, trainers));
        let parts = [
            [vec![narrator.tally(machine)], own, level, narrator.strength(machine)].concat(),
            narrator.shelf(machine, &room.machine().cups),
            narrator.level_curve(levels),
            narrator.curves(machine, &room.machine().milestones),
            narrator.trainers(&room.machine().trainers),
        ];
        let lines = parts
            .into_iter()
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
            .join(&Line::default());
        Sheet { title: format!("The machine of {}", room.info().name), lines, top: 0 }
    }

    pub fn prepend(&mut self, lines: &[Line]) {
        self.lines = [lines, &self.lines].join(&Line::default());
    }

    /// False if the input is not for scrolling, and so closes the sheet.
    pub fn scroll(&mut self, input: &Input) -> bool {
        input.lines_down().map(|lines| self.top = self.top.saturating_add_signed(lines)).is_some()
    }

    fn rules_and_keys(game: &AnyGame, keys: &[(&str, &str)]) -> Sheet {
        let mut lines: Vec<Line> = game.rules().lines().map(Line::plain).collect();
        lines.push(Line::default());
        lines.extend(
            keys.iter().map(|(key, does)| {
                Line::of(format!("{key:<15}"), Ink::Strong).with(does, Ink::Plain)
            }),
        );
        Sheet { title: format!("Rules of {}, and keys", game.label()), lines, top: 0 }
    }
}
