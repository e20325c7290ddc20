mod class;
mod control;
mod create;
mod lessons;
pub mod of_file;
mod recover;
mod set;

use crate::online::Remote;
use crate::output::Output;

/// Make a room, or change one that you host
#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    action: Action,
}

#[derive(Debug, clap::Subcommand)]
enum Action {
    Create(create::Arguments),
    Set(set::Arguments),
    #[command(flatten)]
    Control(control::Control),
    #[command(flatten)]
    Class(class::Action),
    Lessons(lessons::Arguments),
    Recover(recover::Arguments),
}

pub async fn run(arguments: Arguments, output: Output, remote: &Remote) -> anyhow::Result<()> {
    match arguments.action {
        Action::Create(arguments) => create::run(arguments, output, remote).await,
        Action::Control(control) => control::run(control, output, remote).await,
        Action::Class(action) => class::run(action, output, remote).await,
        Action::Lessons(arguments) => lessons::run(arguments, output, remote).await,
        Action::Recover(arguments) => recover::run(arguments, output, remote).await,
        Action::Set(arguments) => set::run(arguments, output, remote).await,
    }
}
