//! Which key does what. One list serves the keyboard, the key bar and clicks on it.

use crossterm::event::KeyCode;
use cupmachine_protocol::{CupKind, Record, Request, ending, no_lesson, offer, player};

use super::action::Action;
use super::app::{App, Page};
use super::coaching::ASKS;
use super::input::{Direction, Field, Input, Typing, moved_within};
use super::lobby::Tab;
use super::menus::Choice;
use super::view::action_at;
use crate::coach::Ask;
use crate::options::Opponent;
use crate::room::CurrentTable;

#[derive(Debug)]
pub struct Binding {
    pub key: KeyCode,
    pub label: &'static str,
    pub action: Action,
}

impl Binding {
    pub fn new(key: KeyCode, label: &'static str, action: Action) -> Binding {
        Binding { key, label, action }
    }

    pub fn letter(letter: char, label: &'static str, action: Action) -> Binding {
        Binding::new(KeyCode::Char(letter), label, action)
    }
}

impl App {
    pub fn handle(&mut self, input: Input) {
        match input {
            Input::Redraw => return,
            Input::Interrupt => return self.perform(Action::Quit),
            _ => self.notice = None,
        }
        if let Some(reviewer) = &mut self.reviewer {
            reviewer.handle(&input, &self.hits);
            self.reviewer.take_if(|reviewer| reviewer.is_closed);
        } else if let Some(sheet) = &mut self.sheet {
            if !sheet.scroll(&input) {
                self.sheet = None;
            }
        } else if let Input::Click(position) = input {
            match action_at(&self.hits, position) {
                Some(action) => self.perform(action),
                None => self.menu = None,
            }
        } else if self.menu.is_some() {
            self.handle_in_menu(&input);
        } else if let Some(typing) = self.typing.take() {
            self.handle_typing(typing, &input);
        } else {
            self.handle_on_page(&input);
        }
    }

    /// The commands that can be given now, the most useful first.
    pub fn bindings(&self) -> Vec<Binding> {
        let mut bindings = self.answers();
        match (self.page, self.room.table()) {
            (Page::Lobby, _) => {
                if self.lobby.tab == Tab::Machine {
                    bindings.push(Binding::letter('m', "more", Action::Cups));
                }
                if self.room.own_game().is_some() || self.room.seek().is_some() {
                    bindings.push(Binding::new(KeyCode::Esc, "back", Action::Show(Page::Table)));
                }
                bindings.push(Binding::new(
                    KeyCode::Tab,
                    "next tab",
                    Action::Tab(self.lobby.tab.after(1)),
                ));
            }
            _ if let Some((seek, _)) = self.room.seek() => {
                let is_stored = self.room.is_standing(&seek.id);
                let label = if is_stored { "withdraw" } else { "stop waiting" };
                bindings.push(Binding::new(KeyCode::Esc, label, Action::Withdraw));
                if seek.rematch_of.is_none() {
                    bindings.push(Binding::letter(
                        'm',
                        "play the machine meanwhile",
                        Action::Meanwhile,
                    ));
                }
            }
            (Page::Table, table) => {
                bindings.extend(
                    table
                        .into_iter()
                        .flat_map(|table| table_bindings(table, self.room.may_abort())),
                );
                if self.room.may_whisper() {
                    bindings.push(Binding::letter('w', "whisper", Action::Type(Field::Whisper)));
                }
                if self.room.machine().cup_kind == CupKind::Patterns
                    && table.is_some_and(|table| {
                        table.has_machine() || self.room.machine().insight.is_some()
                    })
                {
                    bindings.push(Binding::letter('w', "why", Action::Menu(Choice::Why)));
                }
                if table.is_none_or(CurrentTable::has_machine) {
                    bindings.push(Binding::letter('m', "cups", Action::Cups));
                }
                if self.own_tournament().is_some() && self.room.own_game().is_none() {
                    bindings.push(Binding::letter('s', "standings", Action::Standings));
                }
                bindings.push(Binding::new(KeyCode::Esc, "lobby", Action::Show(Page::Lobby)));
            }
        }
        if self.room.has_chat() {
            bindings.push(Binding::letter('t', "talk", Action::Type(Field::Chat)));
        }
        bindings.extend([
            Binding::letter('?', "help", Action::Help),
            Binding::letter('q', "quit", Action::Quit),
        ]);
        bindings
    }

    /// These are listed in the coach's panel, and not in the key bar.
    pub fn coach_bindings(&self) -> Vec<Binding> {
        let is_coached = self.page == Page::Table
            && self.visit.coach.is_some()
            && self.room.own_game().is_some();
        let binding = |(letter, label, ask)| Binding::letter(letter, label, Action::Coach(ask));
        ASKS.into_iter().filter(|_| is_coached).map(binding).collect()
    }

    /// Yes and no, to an offer or else to a challenge.
    fn answers(&self) -> Vec<Binding> {
        let offered = self.room.own_game().and_then(|table| Some((table, table.their_offer()?)));
        let [yes, no] = match (offered, self.room.challenges().first()) {
            (Some((table, made)), _) => [
                make_offer(table, &made.kind),
                Action::Send(Request::RefuseOffer { table: table.id }),
            ],
            (None, Some(seek)) => {
                [Action::Accept(Box::new(seek.clone())), Action::Decline(seek.id.clone())]
            }
            (None, None) => return Vec::new(),
        };
        vec![Binding::letter('y', "yes", yes), Binding::letter('n', "no", no)]
    }

    fn handle_in_menu(&mut self, input: &Input) {
        let Some(menu) = &mut self.menu else { return };
        let chosen = match input {
            Input::Key(KeyCode::Char('y')) if menu.is_about_the_game => menu.entries.last(),
            Input::Key(KeyCode::Esc | KeyCode::Char('q' | 'n')) => return self.menu = None,
            _ if input.chooses() => menu.entries.get(menu.selected),
            _ => None,
        };
        match chosen.and_then(|entry| entry.action.clone()) {
            Some(action) => self.perform(action),
            None => {
                menu.selected =
                    moved_within(menu.selected, input.lines_down().unwrap_or(0), menu.entries.len())
            }
        }
    }

    fn handle_typing(&mut self, mut typing: Typing, input: &Input) {
        let is_move = typing.field == Field::Move;
        let stays = match input {
            Input::Key(KeyCode::Esc) => false,
            Input::Key(KeyCode::Enter) => !self.submit(typing.clone()),
            Input::Key(KeyCode::Left | KeyCode::Down | KeyCode::Up | KeyCode::Right) if is_move => {
                return self.handle_on_page(input);
            }
            _ => {
                typing.edit(input);
                if is_move {
                    self.point_out(&typing.text);
                }
                !(is_move && typing.text.is_empty())
            }
        };
        self.typing = stays.then_some(typing);
    }

    fn handle_on_page(&mut self, input: &Input) {
        let pending_column =
            std::mem::replace(&mut self.last_key_was_h, *input == Input::Key(KeyCode::Char('h')));
        if self.page == Page::Table && self.handle_at_table(input, pending_column) {
            return;
        }
        match self
            .bindings()
            .into_iter()
            .chain(self.coach_bindings())
            .find(|binding| *input == Input::Key(binding.key))
        {
            Some(binding) => self.perform(binding.action),
            None if self.page == Page::Lobby => self.handle_in_lobby(input),
            None => {}
        }
    }

    /// True if the input was for the board or the log.
    fn handle_at_table(&mut self, input: &Input, after_h: bool) -> bool {
        let is_playing = self.room.own_game().is_some();
        let holds_a_peg = self.visit.pointer.held.is_some();
        let typed = |text: &str| Typing { field: Field::Move, text: text.to_owned() };
        match (input, input.direction()) {
            (Input::Scroll(lines), _) => {
                self.visit.log.scrolled = self.visit.log.scrolled.saturating_add_signed(-lines)
            }
            // The first press only skips the pause, so that nobody answers what they have not seen.
            _ if input.chooses() && self.catch_up() => {}
            _ if !is_playing => return false,
            _ if input.chooses() => {
                self.pointed_at().into_iter().for_each(|target| self.perform(Action::Point(target)))
            }
            // Ahead of hjkl, or typing `log` would move the cursor and Enter would play that move.
            (Input::Key(KeyCode::Char(letter)), _) if self.starts_a_named_move(*letter) => {
                self.handle_typing(typed(""), input)
            }
            (_, Some(direction)) => self.step_pointer(direction),
            (Input::Key(KeyCode::Tab), _) => {
                self.move_pointer(|pointer, spots| pointer.cycle(spots))
            }
            (Input::Key(KeyCode::Esc), _) if holds_a_peg => {
                self.move_pointer(|pointer, _| pointer.put_down())
            }
            (Input::Key(KeyCode::Char(':')), _) => self.typing = Some(typed("")),
            (Input::Key(KeyCode::Char(letter)), _) if self.starts_a_move(*letter) => {
                let is_square = after_h && letter.is_ascii_digit() && self.starts_a_move('H');
                self.handle_typing(typed(if is_square { "h" } else { "" }), input);
            }
            (Input::Paste(_), _) => self.handle_typing(typed(""), input),
            _ => return false,
        }
        true
    }

    fn step_pointer(&mut self, direction: Direction) {
        self.move_pointer(|pointer, spots| pointer.step(direction, spots));
    }
}

fn table_bindings(table: &CurrentTable, may_abort: bool) -> Vec<Binding> {
    // A tournament has no hints, offers or rematches.
    let is_friendly = table.no_lesson.as_deref() != Some(no_lesson::TOURNAMENT);
    let (is_seated, is_against_visitor) =
        (table.seat().is_some(), is_friendly && table.is_against(player::VISITOR));
    let may_be_helped =
        is_friendly && table.opponent().is_some() && !table.rated && !table.has_machine();
    let is_stuck = |record: &Record| {
        is_seated
            && record.left.is_some()
            && record.winner.is_none()
            && record.ending == ending::PLAYED
    };
    let candidates = match table.record() {
        Some(record) => vec![
            (
                is_seated && is_friendly,
                Binding::new(
                    KeyCode::Enter,
                    if is_against_visitor { "rematch" } else { "play again" },
                    Action::Again,
                ),
            ),
            (
                table.has_rival(),
                Binding::letter(
                    'p',
                    "new opponent",
                    Action::Play(Opponent::Named(player::HUMAN.to_owned())),
                ),
            ),
            (is_stuck(record), Binding::letter('u', "undo", Action::Coach(Ask::Undo))),
            (is_stuck(record), Binding::letter('b', "back", Action::Coach(Ask::Back))),
            (true, Binding::letter('v', "review", Action::Review(Box::new(record.clone())))),
        ],
        None => vec![
            (may_be_helped && !is_against_visitor, Binding::letter('i', "hint", Action::Hint)),
            (may_be_helped, Binding::letter('u', "undo", make_offer(table, offer::TAKEBACK))),
            (is_against_visitor, Binding::letter('o', "draw", make_offer(table, offer::DRAW))),
            (
                is_seated,
                Binding::letter(
                    'r',
                    if may_abort { "resign/abort" } else { "resign" },
                    Action::Menu(Choice::Resignation),
                ),
            ),
        ],
    };
    candidates.into_iter().filter_map(|(applies, binding)| applies.then_some(binding)).collect()
}

fn make_offer(table: &CurrentTable, kind: &str) -> Action {
    Action::Send(Request::Offer { table: table.id, version: table.version, kind: kind.to_owned() })
}
