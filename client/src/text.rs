//! Coloured text that every terminal interface can show.

use std::io::IsTerminal;

use cupmachine_engine::Move;
use unicode_width::UnicodeWidthStr;

const TEXT_COLUMNS: usize = 78;

/// What a piece of text means, which decides its colour. Colour never carries meaning alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ink {
    /// The terminal's own colour.
    #[default]
    Plain,
    /// Frames, coordinates and asides.
    Faint,
    /// Headings, and what the last move changed.
    Strong,
    /// The pieces of seat 0.
    First,
    /// The pieces of seat 1.
    Second,
    /// A win or a reward.
    Good,
    /// A loss, a punishment or an error.
    Bad,
    /// The ball of a game's first move (yellow), its second (red), and so on round the palette.
    Ball(u8),
}

const BALLS: [(&str, u8); 6] =
    [("yellow", 33), ("red", 31), ("blue", 34), ("green", 32), ("magenta", 35), ("cyan", 36)];

impl Ink {
    /// The name of a ball's colour, if no other ball of its game shares it.
    pub(crate) fn ball_name(colour: u8, colours_in_game: usize) -> Option<&'static str> {
        (colours_in_game <= BALLS.len()).then(|| BALLS[usize::from(colour) % BALLS.len()].0)
    }

    /// The terminal's code for it, within the 16 standard colours.
    pub(crate) fn code(self) -> Option<u8> {
        match self {
            Ink::Plain => None,
            Ink::Faint => Some(2),
            Ink::Strong => Some(1),
            Ink::First => Some(36),
            Ink::Second => Some(35),
            Ink::Good => Some(32),
            Ink::Bad => Some(31),
            Ink::Ball(colour) => Some(BALLS[usize::from(colour) % BALLS.len()].1),
        }
    }
}

/// What the terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    /// Colours are allowed.
    pub colour: bool,
    /// Characters beyond ASCII are allowed.
    pub unicode: bool,
}

impl Look {
    /// No colour and only ASCII, as on a pipe.
    pub(crate) const BARE: Look = Look { colour: false, unicode: false };

    /// The look of standard output, going by `NO_COLOR`, `TERM` and the locale.
    pub fn of_stdout() -> Look {
        let variable = |name: &str| std::env::var(name).ok().filter(|value| !value.is_empty());
        if !std::io::stdout().is_terminal() || variable("TERM").is_some_and(|term| term == "dumb") {
            return Look::BARE;
        }
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable);
        Look {
            colour: variable("NO_COLOR").is_none(),
            unicode: locale.map_or(cfg!(windows), |name| name.to_lowercase().contains("utf")),
        }
    }

    /// `fancy` where it can be shown, otherwise `ascii`.
    pub(crate) fn symbol<T>(self, fancy: T, ascii: T) -> T {
        if self.unicode { fancy } else { ascii }
    }
}

/// A run of text in one ink.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    /// The text, free of control characters.
    pub text: String,
    /// Its colour.
    pub ink: Ink,
    /// What choosing it with the cursor or the mouse does.
    pub(crate) target: Option<Target>,
}

/// A place on a board that a player can point at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    /// Makes this legal move.
    Move(Move),
    /// One end of a jump: a move takes two of these.
    Hole(u8),
}

/// One line of spans.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line(pub Vec<Span>);

impl Line {
    /// A line of one span.
    pub fn of(text: impl AsRef<str>, ink: Ink) -> Line {
        Line::default().with(text, ink)
    }

    /// A line in the terminal's own colour.
    pub fn plain(text: impl AsRef<str>) -> Line {
        Line::of(text, Ink::Plain)
    }

    /// The line with one more span.
    #[must_use]
    pub(crate) fn with(mut self, text: impl AsRef<str>, ink: Ink) -> Line {
        self.push(text, ink);
        self
    }

    /// Adds a span.
    pub fn push(&mut self, text: impl AsRef<str>, ink: Ink) {
        self.push_target(text, ink, None);
    }

    /// Adds a span that can be pointed at.
    pub(crate) fn push_target(&mut self, text: impl AsRef<str>, ink: Ink, target: Option<Target>) {
        self.0.push(Span { text: printable(text.as_ref()), ink, target });
    }

    /// How many columns it fills.
    pub fn width(&self) -> usize {
        self.0.iter().map(|span| span.text.width()).sum()
    }

    /// The line as it is written to a terminal, without its end.
    pub fn render(&self, look: Look) -> String {
        let rendered = self.0.iter().map(|span| match span.ink.code().filter(|_| look.colour) {
            Some(code) => format!("\x1b[{code}m{}\x1b[0m", span.text),
            None => span.text.clone(),
        });
        rendered.collect::<String>().trim_end().to_owned()
    }
}

/// Whether a person is at a terminal that understands escape codes.
pub(crate) fn is_at_a_terminal() -> bool {
    let is_capable = std::env::var("TERM").map_or(cfg!(windows), |term| term != "dumb");
    is_capable && std::io::stdin().is_terminal() && std::io::stdout().is_terminal()
}

/// `text` without the characters that would steer a terminal or reorder the line.
pub fn printable(text: &str) -> String {
    let steers = |c: char| {
        c.is_control()
            || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.chars().filter(|c| !steers(*c)).collect()
}

/// `text` in lines that fit any terminal. A move such as `15-17` is never split at its hyphen.
pub fn paragraph(text: &str) -> Vec<Line> {
    let options =
        textwrap::Options::new(TEXT_COLUMNS).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).iter().map(Line::plain).collect()
}

/// `1 ball`, `2 balls`.
pub fn counted(number: impl Into<u64>, noun: &str) -> String {
    match number.into() {
        1 => format!("1 {noun}"),
        number if noun.ends_with('s') || noun.ends_with('x') => format!("{number} {noun}es"),
        number => format!("{number} {noun}s"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_paragraph_never_splits_a_move() {
        let lines = paragraph(&format!("{} 32-24-26", "x".repeat(TEXT_COLUMNS - 5)));
        assert_eq!(lines[1], Line::plain("32-24-26"));
    }
}
