use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;

const EXAMPLES: &str = "\
Examples:
  cupmachine completions bash > ~/.local/share/bash-completion/completions/cupmachine
  cupmachine completions zsh > ~/.zfunc/_cupmachine
  cupmachine completions fish > ~/.config/fish/completions/cupmachine.fish";

/// Print the script that lets a shell complete commands and options
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(Arguments { shell }: Arguments) -> anyhow::Result<()> {
    // Gathered first, because the generator panics on a closed pipe.
    let mut script = Vec::new();
    let mut command = crate::Arguments::command();
    clap_complete::generate(shell, &mut command, env!("CARGO_BIN_NAME"), &mut script);
    Ok(io::stdout().write_all(&script)?)
}
