//! The terminal's bell and title, for a player who is looking at another window.

use std::io::{self, Write};

use crate::narration::challenge_in_words;
use crate::room::Room;
use crate::text::printable;

const SAVE_TITLE: &str = "\x1b[22;0t";
/// A terminal that cannot restore a title is left with its usual one.
const RESTORE_TITLE: &str = "\x1b]0;\x1b\\\x1b[23;0t";
const BELL: &str = "\x07";

/// The title goes back to what it was when this is dropped.
#[derive(Debug, Default)]
pub(crate) struct Attention {
    title: Option<String>,
}

impl Attention {
    /// Rings once each time that another visitor begins to wait for this one.
    pub fn follow(&mut self, room: &Room) -> io::Result<()> {
        let call = call(room);
        let place = format!("{} - cupmachine", room.info().name);
        let title = call.as_ref().map_or(place.clone(), |call| format!("{call} - {place}"));
        if self.title.as_ref() == Some(&title) {
            return Ok(());
        }
        let save = if self.title.is_none() { SAVE_TITLE } else { "" };
        let bell = if call.is_some() { BELL } else { "" };
        write!(io::stdout(), "{save}\x1b]0;{}\x1b\\{bell}", printable(&title))?;
        self.title = Some(title);
        io::stdout().flush()
    }
}

impl Drop for Attention {
    fn drop(&mut self) {
        if self.title.is_some() {
            // The terminal may be gone.
            let _ = write!(io::stdout(), "{RESTORE_TITLE}").and_then(|()| io::stdout().flush());
        }
    }
}

fn call(room: &Room) -> Option<String> {
    match room.own_game().filter(|table| table.has_rival()) {
        Some(table) if table.is_own_turn() => Some("Your move".to_owned()),
        Some(table) => table.their_offer().map(|made| format!("A {} is offered", made.kind)),
        None => {
            let seek = room.challenges().last()?;
            Some(format!("{} {}", seek.from.name, challenge_in_words(seek)))
        }
    }
}
