use std::io::{self, BufRead, IsTerminal, Read};

use tokio::sync::mpsc;

/// The rest of a longer line is dropped.
const LONGEST_LINE_BYTES: u64 = 4096;

/// Lines of standard input, read on a thread of their own.
#[derive(Debug)]
pub(super) struct Keyboard {
    lines: mpsc::Receiver<String>,
    /// A line that was read too early.
    held: Option<String>,
    /// A person types here. A pipe's lines were written ahead, and each must wait for its turn.
    pub is_live: bool,
}

impl Keyboard {
    pub fn of_stdin() -> Keyboard {
        let (typed, lines) = mpsc::channel(1);
        std::thread::spawn(move || {
            let mut stdin = io::stdin().lock();
            while let Some(line) = read_line(&mut stdin) {
                if typed.blocking_send(line).is_err() {
                    return;
                }
            }
        });
        Keyboard { lines, held: None, is_live: io::stdin().is_terminal() }
    }

    /// Whether input is a terminal that we may read. A job in the background is stopped if it tries.
    pub fn is_ours() -> bool {
        #[cfg(unix)]
        return rustix::termios::tcgetpgrp(io::stdin()) == Ok(rustix::process::getpgrp());
        #[cfg(not(unix))]
        io::stdin().is_terminal()
    }

    /// The next line without its surrounding space, or `None` at the end of the input.
    pub async fn line(&mut self) -> Option<String> {
        match self.held.take() {
            None => self.lines.recv().await,
            held => held,
        }
    }

    /// The same, but a line that is not `wanted` is kept for later, and then this never ends.
    pub async fn line_if(&mut self, wanted: impl Fn(&str) -> bool) -> Option<String> {
        let line = self.line().await?;
        if wanted(&line) {
            return Some(line);
        }
        self.held = Some(line);
        std::future::pending().await
    }
}

fn read_line(input: &mut impl BufRead) -> Option<String> {
    let mut bytes = Vec::new();
    input
        .take(LONGEST_LINE_BYTES)
        .read_until(b'\n', &mut bytes)
        .ok()
        .filter(|length| *length > 0)?;
    if bytes.len() as u64 == LONGEST_LINE_BYTES && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
    }
    Some(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned())
}
