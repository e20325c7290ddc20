//! Turns an error into one sentence and an exit status.

use std::fmt::Display;
use std::io;
use std::process::ExitCode;

use cupmachine_client::text::printable;
use cupmachine_engine::{MoveError, PositionError, ReplayError, SpecError};

/// A mistake in what the user typed or handed over, as opposed to a failure of ours.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct BadInput(String);

/// An error that exits with status 2.
pub fn bad_input(sentence: impl Display) -> anyhow::Error {
    BadInput(sentence.to_string()).into()
}

pub fn report(result: anyhow::Result<()>) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    // Whoever closed the pipe, as `head` does, has all that they wanted.
    if error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    eprintln!("error: {}", printable(&format!("{error:#}")));
    ExitCode::from(if is_bad_input(&error) { 2 } else { 1 })
}

fn is_bad_input(error: &anyhow::Error) -> bool {
    error.is::<BadInput>()
        || error.is::<SpecError>()
        || error.is::<MoveError>()
        || error.is::<PositionError>()
        || error.is::<ReplayError>()
}
