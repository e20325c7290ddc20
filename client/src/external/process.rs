//! Lines to and from a program that may never read, never write or never stop writing.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{ChildStdin, ChildStdout};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use cupmachine_engine::agents::Forfeit;

use super::child::ChildGroup;

const MAX_BYTES_A_TURN: usize = 1 << 20;
const LINES_READ_AHEAD: usize = 16;
/// For an interpreter to load. What is left of it at the first turn comes on top of that turn's time.
const TIME_TO_START: Duration = Duration::from_secs(5);
/// On top of any other turn's time, for the pipes and the scheduler.
const GRACE: Duration = Duration::from_millis(100);

#[derive(Debug)]
pub struct Process {
    child: ChildGroup,
    started: Instant,
    input: Sender<String>,
    output: Receiver<Vec<u8>>,
    turn: Turn,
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
    pub fn start(command: &str) -> Result<Process, Forfeit> {
        let start = || {
            let (child, stdin, stdout) = ChildGroup::start(command)?;
            let (input, to_write) = mpsc::channel();
            let (read, output) = mpsc::sync_channel(LINES_READ_AHEAD);
            thread::Builder::new().spawn(move || write_lines(stdin, to_write))?;
            thread::Builder::new().spawn(move || read_lines(stdout, read))?;
            Ok(Process {
                child,
                started: Instant::now(),
                input,
                output,
                turn: Turn::new(0, Duration::ZERO, Duration::ZERO),
            })
        };
        start().map_err(|cause: std::io::Error| Forfeit::Failed(format!("did not start: {cause}")))
    }

    /// Starts the clock and the count of bytes afresh, and gives the turn's number.
    pub fn begin_turn(&mut self, time: Duration) -> u64 {
        self.turn = Turn::new(self.turn.number + 1, time, self.started.elapsed());
        self.turn.number
    }

    pub fn send(&mut self, line: String) {
        // If the program has gone, the next `receive` says how.
        let _ = self.input.send(line + "\n");
    }

    /// The next line, trimmed.
    pub fn receive(&mut self) -> Result<String, Forfeit> {
        let time_left = self.turn.time_left().ok_or_else(|| self.turn.late())?;
        let bytes = self.output.recv_timeout(time_left).map_err(|cause| {
            match (self.child.exit_status(), cause) {
                (Some(status), _) => {
                    Forfeit::Failed(format!("ended before it answered ({status})"))
                }
                (None, RecvTimeoutError::Timeout) => self.turn.late(),
                (None, _) => Forfeit::Failed("closed its output before it answered".to_owned()),
            }
        })?;
        self.turn.bytes += bytes.len();
        if self.turn.bytes >= MAX_BYTES_A_TURN {
            return Err(Forfeit::Failed("flooded its output with 1 MiB in one turn".to_owned()));
        }
        let line = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned();
        if !line.is_empty() {
            self.turn.last_line = Some(format!("{line:.60}"));
        }
        Ok(line)
    }
}

fn write_lines(mut stdin: ChildStdin, lines: Receiver<String>) {
    let _ = lines.iter().try_for_each(|line| stdin.write_all(line.as_bytes()));
}

fn read_lines(stdout: ChildStdout, lines: SyncSender<Vec<u8>>) {
    let mut stdout = BufReader::new(stdout);
    loop {
        let mut line = Vec::new();
        let read = stdout.by_ref().take(MAX_BYTES_A_TURN as u64).read_until(b'\n', &mut line);
        if !matches!(read, Ok(1..)) || lines.send(line).is_err() {
            return;
        }
    }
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
