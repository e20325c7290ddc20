//! Progress of long work, on standard error and only if that is a terminal.

use std::fmt::Write;
use std::time::Duration;

use cupmachine_engine::agents::{Limits, Progress};
use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

use crate::figures::grouped;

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
    let progress = limits.progress.insert(Progress::default()).clone();
    let status = move |_: &ProgressState, line: &mut dyn Write| {
        let nodes = Some(progress.nodes()).filter(|nodes| *nodes > 0);
        let parts = nodes.map(|nodes| format!("{} nodes", grouped(nodes))).into_iter();
        for part in parts.chain([progress.stage()]).filter(|part| !part.is_empty()) {
            let _ = write!(line, ", {part}");
        }
    };
    let style = ProgressStyle::with_template("{elapsed} {msg}{status}")
        .expect("the template is well formed");
    spinner(doing).with_style(style.with_key("status", status))
}
