//! Turns an error into one sentence and an exit status.

use std::fmt::Display;
use std::io;
use std::process::ExitCode;

use cupmachine_client::external::ProgramError;
use cupmachine_client::text::printable;
use cupmachine_client::{AddressError, ClientError};
use cupmachine_engine::{MoveError, PositionError, ReplayError, SpecError};
use cupmachine_protocol::code;
use cupmachine_server::{MaintenanceError, OpenError, StartError};

use crate::interrupt;
use crate::output::note;

const BAD_INPUT_CODES: [&str; 9] = [
    code::BAD_NAME,
    code::BAD_SPEC,
    code::BAD_VALUE,
    code::NAME_TAKEN,
    code::TOO_LARGE,
    code::UNKNOWN_GAME,
    code::UNKNOWN_ROOM,
    code::UNKNOWN_TABLE,
    code::UNKNOWN_TOURNAMENT,
];

/// A mistake in what the user typed or handed over, as opposed to a failure of ours.
#[derive(Debug, thiserror::Error)]
#[error("{}", .0.join("; "))]
struct BadInput(Vec<String>);

/// An error that exits with status 2.
pub fn bad_input(sentence: impl Display) -> anyhow::Error {
    bad_lines([sentence.to_string()])
}

/// Several such errors, shown one a line.
pub fn bad_lines(sentences: impl IntoIterator<Item = String>) -> anyhow::Error {
    BadInput(sentences.into_iter().collect()).into()
}

pub fn report(result: anyhow::Result<()>) -> ExitCode {
    let Err(error) = result else {
        if !interrupt::has_come() {
            return ExitCode::SUCCESS;
        }
        note("Stopped early. Whatever was finished is shown and saved.");
        return ExitCode::from(interrupt::EXIT_STATUS);
    };
    // Whoever closed the pipe, as `head` does, has all that they wanted.
    if is_broken_pipe(&error) {
        return ExitCode::SUCCESS;
    }
    let sentences = match error.downcast_ref() {
        Some(BadInput(several)) if several.len() > 1 => several.clone(),
        _ => vec![format!("{error:#}")],
    };
    sentences.iter().for_each(|sentence| note(format!("error: {}", printable(sentence))));
    ExitCode::from(if is_bad_input(&error) { 2 } else { 1 })
}

fn is_broken_pipe(error: &anyhow::Error) -> bool {
    let cause = match error.downcast_ref() {
        Some(ClientError::Terminal(cause)) => Some(cause),
        _ => error.downcast_ref::<io::Error>(),
    };
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

fn is_bad_input(error: &anyhow::Error) -> bool {
    error.is::<BadInput>()
        || error.is::<SpecError>()
        || error.is::<MoveError>()
        || error.is::<PositionError>()
        || error.is::<ReplayError>()
        || error.is::<AddressError>()
        || error.is::<ProgramError>()
        || matches!(
            error.downcast_ref(),
            Some(
                MaintenanceError::Exists(_)
                    | MaintenanceError::NotEmpty(_)
                    | MaintenanceError::Database(OpenError::Foreign(_))
            )
        )
        || matches!(
            error.downcast_ref(),
            Some(StartError::BadAddress(..) | StartError::Database(OpenError::Foreign(_)))
        )
        || matches!(error.downcast_ref(), Some(ClientError::Refused(refusal)) if BAD_INPUT_CODES.contains(&&*refusal.code))
}
