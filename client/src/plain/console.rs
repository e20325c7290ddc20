//! Where the line interface writes.

use std::io::{self, IsTerminal, Write};

use cupmachine_engine::AnyGame;
use cupmachine_protocol::{Event, Record};

use crate::narration::{chat_line, clock_reading, whisper_line};
use crate::room::{Change, Room, Time};
use crate::text::{Ink, Line, Look, paragraph, printable};

/// Standard output for people or, with `json`, for records alone.
#[derive(Debug)]
pub struct Console {
    json: bool,
    look: Look,
    /// With `json`, the story goes to standard error, and only if someone is there to read it.
    narrates: bool,
    /// The cursor stands behind a prompt.
    mid_line: bool,
    has_warned: bool,
}

impl Console {
    /// The console of this process.
    pub fn new(json: bool) -> Console {
        Console {
            json,
            look: if json { Look::BARE } else { Look::of_stdout() },
            narrates: !json,
            mid_line: false,
            has_warned: false,
        }
    }

    /// What it can show.
    pub fn look(&self) -> Look {
        self.look
    }

    pub(super) fn is_json(&self) -> bool {
        self.json
    }

    pub(super) fn narrate_anyway(&mut self) {
        self.narrates = true;
    }

    pub(super) fn say(&mut self, lines: impl IntoIterator<Item = Line>) -> io::Result<()> {
        if !self.narrates {
            return Ok(());
        }
        let text: String = lines.into_iter().map(|line| line.render(self.look) + "\n").collect();
        if !text.is_empty() {
            self.end_prompt()?;
        }
        self.write(&text)
    }

    /// Words wrapped to a width that suits any terminal.
    pub(super) fn tell(&mut self, words: impl AsRef<str>) -> io::Result<()> {
        self.say(paragraph(words.as_ref()))
    }

    /// The current table's board, with `Clocks: ada 2:58, grace 3:00` under it in a timed game.
    pub(super) fn board(&mut self, room: &Room, now: Time) -> io::Result<()> {
        let Some(table) = room.table() else { return Ok(()) };
        let board = room.narrator().board(table).into_iter();
        self.say(board.map(|line| Line([Line::plain("  ").0, line.0].concat())))?;
        if let (AnyGame::Kalah(_) | AnyGame::Bohnenspiel(_), None, [below, above]) =
            (&room.narrator().game, room.narrator().seat, &table.players[..])
        {
            let rows = format!("Rows: {} above, {} below", above.name, below.name);
            self.say([Line::of(rows, Ink::Faint)])?;
        }
        let readings = (0..).zip(&table.players).filter_map(|(seat, player)| {
            Some(format!("{} {}", player.name, clock_reading(table.left_ms(seat, now)?)))
        });
        let readings = readings.collect::<Vec<_>>().join(", ");
        self.say(
            (!readings.is_empty()).then(|| Line::of(format!("Clocks: {readings}"), Ink::Faint)),
        )
    }

    /// A notice that is given once, however often it holds.
    pub(super) fn warn(&mut self, line: Option<Line>) -> io::Result<()> {
        match line.filter(|_| !std::mem::replace(&mut self.has_warned, true)) {
            Some(line) => self.notice(&line.render(Look::BARE)),
            None => Ok(()),
        }
    }

    /// Trouble, and what the user must know even when reading JSON. It goes to standard error.
    pub(super) fn notice(&mut self, words: &str) -> io::Result<()> {
        self.end_prompt()?;
        let look = if io::stderr().is_terminal() { self.look } else { Look::BARE };
        writeln!(io::stderr(), "{}", Line::of(words, Ink::Strong).render(look))
    }

    /// Shows the changes that read the same to a player and a spectator.
    pub(super) fn report(&mut self, change: &Change) -> io::Result<()> {
        match change {
            Change::Offline(cause) => self.notice(&format!(
                "Connection lost ({cause}). Retrying until the server is back..."
            )),
            Change::Online => self.notice("Reconnected."),
            Change::Event(Event::Chat(line)) => self.say([chat_line(line)]),
            Change::Whispered(line) => self.say([whisper_line(line)]),
            _ => Ok(()),
        }
    }

    /// Shows the prompt, unless it is still standing.
    pub(super) fn prompt(&mut self, prompt: &str) -> io::Result<()> {
        if self.narrates && !self.mid_line && !prompt.is_empty() {
            self.mid_line = true;
            self.write(&printable(prompt))?;
        }
        Ok(())
    }

    /// Notes that a line was read. A terminal has shown it; for a pipe it is repeated here.
    pub(super) fn answered(&mut self, typed: &str, was_shown: bool) -> io::Result<()> {
        if std::mem::take(&mut self.mid_line) && !was_shown {
            self.write(&format!("{}\n", printable(typed)))?;
        }
        Ok(())
    }

    pub(super) fn record(&mut self, record: &Record) -> io::Result<()> {
        if self.json {
            writeln!(io::stdout(), "{}", serde_json::to_string(record)?)
        } else {
            Ok(())
        }
    }

    pub(super) fn end_prompt(&mut self) -> io::Result<()> {
        if std::mem::take(&mut self.mid_line) { self.write("\n") } else { Ok(()) }
    }

    fn write(&self, text: &str) -> io::Result<()> {
        let stream: &mut dyn Write = if self.json { &mut io::stderr() } else { &mut io::stdout() };
        stream.write_all(text.as_bytes())?;
        stream.flush()
    }
}
