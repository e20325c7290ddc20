//! Progress of long work, on standard error and only if that is a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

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
