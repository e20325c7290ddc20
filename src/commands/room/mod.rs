mod create;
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
}

pub async fn run(arguments: Arguments, output: Output, remote: &Remote) -> anyhow::Result<()> {
    match arguments.action {
        Action::Create(arguments) => create::run(arguments, output, remote).await,
        Action::Set(arguments) => set::run(arguments, output, remote).await,
    }
}
