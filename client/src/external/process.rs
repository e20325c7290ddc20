//! Lines to and from a program that may never read, never write or never stop writing.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use cupmachine_engine::agents::Forfeit;
use tempfile::TempDir;

use super::child::ChildGroup;

const MAX_BYTES_A_TURN: usize = 1 << 20;
const LINES_READ_AHEAD: usize = 16;
const ERROR_BYTES_KEPT: usize = 2000;
/// For an interpreter to load. What is left of it at the first turn comes on top of that turn's time.
const TIME_TO_START: Duration = Duration::from_secs(5);
/// On top of any other turn's time, for the pipes and the scheduler.
const GRACE: Duration = Duration::from_millis(100);
/// A dead program's pipes are read at once, unless a process that escaped still holds them.
const TIME_TO_DRAIN: Duration = Duration::from_secs(2);
const EXIT_POLL: Duration = Duration::from_millis(1);

#[derive(Debug)]
pub struct Process {
    /// `None` for a program that someone else started.
    child: Option<ChildGroup>,
    /// `None` once it has said that it is loaded.
    started: Option<Instant>,
    input: Sender<String>,
    writing: JoinHandle<()>,
    output: Receiver<Vec<u8>>,
    errors: Option<Receiver<Vec<u8>>>,
    turn: Turn,
    /// Its working folder, which is removed after it has been killed.
    folder: Option<TempDir>,
}

#[derive(Debug)]
struct Turn {
    number: u64,
    began: Instant,
    time: Duration,
    extra: Duration,
    bytes: usize,
    last_line: Option<String>,
}

impl Turn {
    /// `age` is how long the process has been running.
    fn new(number: u64, time: Duration, age: Duration) -> Turn {
        let extra = if number == 1 { TIME_TO_START.saturating_sub(age).max(GRACE) } else { GRACE };
        Turn { number, began: Instant::now(), time, extra, bytes: 0, last_line: None }
    }

    fn time_left(&self) -> Option<Duration> {
        self.time.saturating_add(self.extra).checked_sub(self.began.elapsed())
    }

    fn late(&mut self) -> Forfeit {
        Forfeit::Late { time: self.time, last_line: self.last_line.take() }
    }
}

impl Process {
    pub fn new(
        child: Option<ChildGroup>,
        writer: impl Write + Send + 'static,
        reader: impl Read + Send + 'static,
    ) -> io::Result<Process> {
        let (input, to_write) = mpsc::channel();
        let (read, output) = mpsc::sync_channel(LINES_READ_AHEAD);
        let writing = thread::Builder::new().spawn(move || write_lines(writer, to_write))?;
        thread::Builder::new().spawn(move || read_lines(reader, read))?;
        let turn = Turn::new(0, Duration::ZERO, Duration::ZERO);
        let started = Some(Instant::now());
        Ok(Process { child, started, input, writing, output, errors: None, turn, folder: None })
    }

    /// Keeps the end of this stream for [`Process::kill`].
    pub fn keep_errors(&mut self, stderr: impl Read + Send + 'static) -> io::Result<()> {
        let (kept, errors) = mpsc::channel();
        self.errors = Some(errors);
        thread::Builder::new().spawn(move || kept.send(tail(stderr))).map(drop)
    }

    pub fn keep_folder(&mut self, folder: TempDir) {
        self.folder = Some(folder);
    }

    /// Starts the clock and the count of bytes afresh, and gives the turn's number.
    pub fn begin_turn(&mut self, time: Duration) -> u64 {
        let age = self.started.map_or(Duration::MAX, |started| started.elapsed());
        self.turn = Turn::new(self.turn.number + 1, time, age);
        self.turn.number
    }

    /// The program has loaded, so its first turn starts now and is as long as any other.
    pub fn has_loaded(&mut self) {
        if self.started.take().is_some() && self.turn.number == 1 {
            self.turn = Turn::new(1, self.turn.time, Duration::MAX);
        }
    }

    pub fn time_used(&self) -> Duration {
        self.turn.began.elapsed()
    }

    pub fn send(&mut self, line: String) {
        // If the program has gone, the next `receive` says how.
        let _ = self.input.send(line + "\n");
    }

    /// The next line, trimmed.
    pub fn receive(&mut self) -> Result<String, Forfeit> {
        let time_left = self.turn.time_left().ok_or_else(|| self.turn.late())?;
        self.receive_within(time_left)?.ok_or_else(|| self.ending().unwrap_or(self.turn.late()))
    }

    /// The next line, if one comes in this time.
    pub fn receive_within(&mut self, time: Duration) -> Result<Option<String>, Forfeit> {
        let bytes = match self.output.recv_timeout(time) {
            Ok(bytes) => bytes,
            Err(RecvTimeoutError::Timeout) => return Ok(None),
            Err(RecvTimeoutError::Disconnected) => {
                let closed = Forfeit::Failed("closed its output before it answered".to_owned());
                return Err(self.ending().unwrap_or(closed));
            }
        };
        self.turn.bytes += bytes.len();
        if self.turn.bytes >= MAX_BYTES_A_TURN {
            return Err(Forfeit::Failed("flooded its output with 1 MiB in one turn".to_owned()));
        }
        let line = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned();
        if !line.is_empty() {
            self.turn.last_line = Some(format!("{line:.60}"));
        }
        Ok(Some(line))
    }

    /// How the program ended, if it has.
    fn ending(&mut self) -> Option<Forfeit> {
        let child = self.child.as_mut()?;
        let ended =
            child.exit_status().map(|status| format!("ended before it answered ({status})"));
        child.excess().or(ended).map(Forfeit::Failed)
    }

    /// Ends its input, and kills it if it has not ended in this time.
    pub fn close(self, time: Duration) {
        let (Process { mut child, input, writing, output, .. }, began) = (self, Instant::now());
        drop(input);
        // A program that someone else started is owed only the lines that are still on their way.
        let mut is_done = || child.as_mut().map_or(writing.is_finished(), ChildGroup::has_ended);
        while !is_done() && began.elapsed() < time {
            if output.recv_timeout(EXIT_POLL) == Err(RecvTimeoutError::Disconnected) {
                thread::sleep(EXIT_POLL);
            }
        }
    }

    /// Kills it, and gives the last that it wrote to standard error if that was kept.
    pub fn kill(mut self) -> String {
        self.child = None;
        let bytes = self.errors.and_then(|errors| errors.recv_timeout(TIME_TO_DRAIN).ok());
        String::from_utf8_lossy(&bytes.unwrap_or_default()).trim_end().to_owned()
    }
}

fn write_lines(mut writer: impl Write, lines: Receiver<String>) {
    let _ = lines.iter().try_for_each(|line| writer.write_all(line.as_bytes()));
}

fn read_lines(reader: impl Read, lines: SyncSender<Vec<u8>>) {
    let mut reader = BufReader::new(reader);
    loop {
        let mut line = Vec::new();
        let read = reader.by_ref().take(MAX_BYTES_A_TURN as u64).read_until(b'\n', &mut line);
        if !matches!(read, Ok(1..)) || lines.send(line).is_err() {
            return;
        }
    }
}

/// The last bytes of a stream, after `...` if there were more.
fn tail(mut stream: impl Read) -> Vec<u8> {
    let (mut kept, mut chunk, mut is_cut) = (VecDeque::new(), vec![0; 1 << 16], false);
    while let Ok(length @ 1..) = stream.read(&mut chunk) {
        kept.extend(&chunk[..length]);
        is_cut |= kept.drain(..kept.len().saturating_sub(ERROR_BYTES_KEPT)).len() > 0;
    }
    b"...".iter().copied().filter(|_| is_cut).chain(kept).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_process_that_has_had_time_to_load_gets_no_more() {
        let extra = |number, age| Turn::new(number, Duration::ZERO, Duration::from_secs(age)).extra;
        assert_eq!(
            [extra(1, 2), extra(1, 60), extra(2, 0)],
            [Duration::from_secs(3), GRACE, GRACE]
        );
    }
}
