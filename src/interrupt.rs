//! Ctrl-C in long work: the first ends it with the results so far, and a second ends the program.

use std::io;
use std::sync::LazyLock;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use cupmachine_engine::agents::Cancel;

use crate::hosting::stop_signal;

/// What a shell reports of a program that Ctrl-C ended.
pub const EXIT_STATUS: u8 = 130;
const GLANCE: Duration = Duration::from_millis(50);

static STOP: LazyLock<Cancel> = LazyLock::new(Cancel::default);

/// Catches the signals to stop from now on, and gives the flag that they raise.
pub fn catch() -> io::Result<Cancel> {
    on_first(|| STOP.cancel())?;
    Ok(STOP.clone())
}

/// Catches the signals to stop from now on, and answers the first on a thread of its own.
pub fn on_first(answer: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
    let first = runtime.block_on(async { stop_signal() })?;
    let wait = async {
        first.await;
        let second = stop_signal();
        answer();
        if let Ok(second) = second {
            second.await;
            exit();
        }
    };
    std::thread::Builder::new().spawn(move || runtime.block_on(wait)).map(drop)
}

/// The same for a command that waits on a server. The future ends at the first signal.
pub fn awaited() -> io::Result<impl Future<Output = ()>> {
    let first = stop_signal()?;
    Ok(async {
        first.await;
        STOP.cancel();
    })
}

pub fn exit() -> ! {
    std::process::exit(EXIT_STATUS.into())
}

pub fn has_come() -> bool {
    STOP.is_cancelled()
}

/// Does work that cannot be stopped halfway, and leaves it behind if a caught signal comes first.
pub fn unless<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Option<T> {
    if has_come() {
        return None;
    }
    let (sender, result) = mpsc::channel();
    let worker = std::thread::spawn(move || drop(sender.send(work())));
    while !has_come() {
        match result.recv_timeout(GLANCE) {
            Ok(result) => return Some(result),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => std::panic::resume_unwind(worker.join().err()?),
        }
    }
    None
}
