//! What the user does, and the line that it types.

use crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::layout::Position;
use unicode_segmentation::UnicodeSegmentation;

use crate::text::printable;

/// The server's limit on a line of chat, which is the longest thing to type.
const MOST_CHARS: usize = 280;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Key(KeyCode),
    Paste(String),
    Click(Position),
    /// The wheel, or a page key: so many lines down.
    Scroll(isize),
    Interrupt,
    /// Nothing changed but the screen.
    Redraw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Left,
    Down,
    Up,
    Right,
}

impl Input {
    pub fn of(event: Event) -> Option<Input> {
        Some(match event {
            Event::Key(key) if key.kind == KeyEventKind::Release => return None,
            Event::Key(key) if key.modifiers == KeyModifiers::CONTROL => match key.code {
                KeyCode::Char('c' | 'd') => Input::Interrupt,
                KeyCode::Char('h') => Input::Key(KeyCode::Backspace),
                KeyCode::Char('j') => Input::Key(KeyCode::Enter),
                KeyCode::Char('u') => Input::Key(KeyCode::Delete),
                _ => Input::Redraw,
            },
            Event::Key(key) => match key.code {
                KeyCode::PageUp => Input::Scroll(-5),
                KeyCode::PageDown => Input::Scroll(5),
                code => Input::Key(code),
            },
            Event::Mouse(mouse) => match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => {
                    Input::Click(Position::new(mouse.column, mouse.row))
                }
                MouseEventKind::ScrollUp => Input::Scroll(-1),
                MouseEventKind::ScrollDown => Input::Scroll(1),
                _ => return None,
            },
            Event::Paste(text) => Input::Paste(text),
            Event::Resize(..) => Input::Redraw,
            Event::FocusGained | Event::FocusLost => return None,
        })
    }

    /// An arrow, or one of hjkl.
    pub fn direction(&self) -> Option<Direction> {
        match self {
            Input::Key(KeyCode::Left | KeyCode::Char('h')) => Some(Direction::Left),
            Input::Key(KeyCode::Down | KeyCode::Char('j')) => Some(Direction::Down),
            Input::Key(KeyCode::Up | KeyCode::Char('k')) => Some(Direction::Up),
            Input::Key(KeyCode::Right | KeyCode::Char('l')) => Some(Direction::Right),
            _ => None,
        }
    }

    /// How far it moves down a list.
    pub fn lines_down(&self) -> Option<isize> {
        match (self, self.direction()) {
            (Input::Scroll(lines), _) => Some(*lines),
            (Input::Key(KeyCode::Home), _) => Some(isize::MIN),
            (Input::Key(KeyCode::End), _) => Some(isize::MAX),
            (_, Some(Direction::Up)) => Some(-1),
            (_, Some(Direction::Down)) => Some(1),
            _ => None,
        }
    }

    pub fn chooses(&self) -> bool {
        matches!(self, Input::Key(KeyCode::Enter | KeyCode::Char(' ')))
    }
}

/// A place in a list of `length`, moved by `lines` but kept within it.
pub fn moved_within(place: usize, lines: isize, length: usize) -> usize {
    let last = length.saturating_sub(1);
    place.min(last).saturating_add_signed(lines).min(last)
}

/// What a typed line is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Move,
    Chat,
    Whisper,
    Guest,
    Name,
    Clock,
    Agent,
    Room,
}

#[derive(Clone, Debug)]
pub struct Typing {
    pub field: Field,
    pub text: String,
}

impl Typing {
    pub fn label(&self) -> &'static str {
        match self.field {
            Field::Move => "Your move: ",
            Field::Chat => "Say: ",
            Field::Whisper => "Whisper: ",
            Field::Guest => "The other player's name: ",
            Field::Name => "Your new name: ",
            Field::Clock => "Clock (such as 3+2 or 10s/move): ",
            Field::Agent => "Agent (such as alphabeta:depth=4): ",
            Field::Room => "Room's name or link: ",
        }
    }

    pub fn edit(&mut self, input: &Input) {
        match input {
            Input::Key(KeyCode::Char(letter)) => self.append(&letter.to_string()),
            Input::Paste(text) => self.append(&text.replace(char::is_whitespace, " ")),
            Input::Key(KeyCode::Backspace) => {
                let last = self.text.grapheme_indices(true).next_back();
                self.text.truncate(last.map_or(0, |(start, _)| start));
            }
            Input::Key(KeyCode::Delete) => self.text.clear(),
            _ => {}
        }
    }

    fn append(&mut self, text: &str) {
        let room = MOST_CHARS.saturating_sub(self.text.chars().count());
        self.text.extend(printable(text).chars().take(room));
    }
}
