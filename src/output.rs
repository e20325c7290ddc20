//! Output, as JSON or for people. Unlike `println!`, it does not panic on a closed pipe or terminal.

use std::fmt::Display;
use std::io::{self, Write};

use cupmachine_client::screen;
use cupmachine_client::text::{Line, Look};
use serde::Serialize;

#[derive(Clone, Copy, Debug)]
pub struct Output {
    pub json: bool,
    pub look: Look,
    /// A command that has a full screen may open it.
    pub full_screen: bool,
}

impl Output {
    pub fn new(json: bool, plain: bool) -> Output {
        Output {
            json,
            look: Look::of_stdout(),
            full_screen: !json && !plain && screen::is_available(),
        }
    }

    pub fn object(self, value: &impl Serialize) -> io::Result<()> {
        writeln!(io::stdout(), "{}", serde_json::to_string(value)?)
    }

    pub fn say(self, text: impl AsRef<str>) -> io::Result<()> {
        self.lines(text.as_ref().split('\n').map(Line::plain))
    }

    pub fn lines(self, lines: impl IntoIterator<Item = Line>) -> io::Result<()> {
        let mut stdout = io::stdout().lock();
        lines.into_iter().try_for_each(|line| writeln!(stdout, "{}", line.render(self.look)))
    }
}

/// Says something beside the results, on standard error.
pub fn note(text: impl Display) {
    let _ = writeln!(io::stderr(), "{text}");
}
