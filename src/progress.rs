//! Progress of long work, on standard error. Bars and spinners show only on a terminal.

use std::fmt::Write;
use std::io::{IsTerminal, stderr};
use std::sync::mpsc;
use std::time::Duration;

use cupmachine_engine::agents::{Limits, Progress};
use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

use crate::figures::grouped;
use crate::output::note;

const LOG_INTERVAL: Duration = Duration::from_secs(5);

/// A bar that counts to `total` of `unit`, and is wiped when it is dropped.
pub fn bar(total: u64, unit: &str) -> ProgressBar {
    let template =
        format!("[{{bar:30}}] {{human_pos}} of {{human_len}} {unit}, {{eta}} left {{msg}}");
    let style = ProgressStyle::with_template(&template).expect("the template is well formed");
    ProgressBar::new(total)
        .with_style(style.progress_chars("=> "))
        .with_finish(ProgressFinish::AndClear)
}

/// The time that work of unknown length has taken so far. It is wiped when it is dropped.
pub fn spinner(doing: &'static str) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{elapsed} {msg}").expect("the template is well formed");
    let spinner = ProgressBar::new_spinner().with_style(style).with_message(doing);
    spinner.enable_steady_tick(Duration::from_millis(250));
    spinner.with_finish(ProgressFinish::AndClear)
}

/// A spinner that also shows how far the search under `limits` has come.
pub fn of_search(doing: &'static str, limits: &mut Limits) -> ProgressBar {
    let progress = limits.progress.get_or_insert_default().clone();
    let write = move |_: &ProgressState, line: &mut dyn Write| {
        let _ = line.write_str(&status(&progress));
    };
    let style = ProgressStyle::with_template("{elapsed} {msg}{status}")
        .expect("the template is well formed");
    spinner(doing).with_style(style.with_key("status", write))
}

/// The same as a line now and then, if standard error is no terminal. It ends when it is dropped.
pub fn log_of_search(doing: &'static str, limits: &mut Limits) -> Option<mpsc::Sender<()>> {
    let progress = limits.progress.get_or_insert_default().clone();
    let (working, done) = mpsc::channel();
    let log = move || {
        while done.recv_timeout(LOG_INTERVAL) == Err(mpsc::RecvTimeoutError::Timeout) {
            note(format!("{doing}{}", status(&progress)));
        }
    };
    (!stderr().is_terminal() && std::thread::Builder::new().spawn(log).is_ok()).then_some(working)
}

/// The nodes and the stage of a search, each after a comma.
pub fn status(progress: &Progress) -> String {
    let nodes = (progress.nodes() > 0).then(|| format!("{} nodes", grouped(progress.nodes())));
    let stage = Some(progress.stage()).filter(|stage| !stage.is_empty());
    nodes.into_iter().chain(stage).fold(String::new(), |status, part| status + ", " + &part)
}
