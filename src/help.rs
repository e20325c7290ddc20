//! The program's own `--help`, with its commands grouped by what a person wants to do.

use clap::Command;

const GROUPS: [(&str, &[&str]); 7] = [
    ("Play", &["open", "play", "lobby", "pegs", "rules", "me"]),
    (
        "Watch and look back",
        &["watch", "tv", "match", "games", "review", "replay", "leaderboard", "league"],
    ),
    ("Host a class or a contest", &["rooms", "room", "who", "tournament", "grade"]),
    ("Study a learning machine", &["machine", "train", "simulate"]),
    ("Study games and bots", &["think", "solve", "arena", "compare", "perft", "fit"]),
    ("Run a server", &["serve", "backup", "restore", "check", "migrate", "load"]),
    ("Set up", &["completions"]),
];

const EXAMPLES: &str = "\
Examples:
  cupmachine open                            play in the browser
  cupmachine open --share                    and let phones on this network join
  cupmachine                                 play sticks against the machine, in the terminal
  cupmachine play reversi --vs human         play whoever else is waiting
  cupmachine machine sticks                  look into the cups
  cupmachine arena kalah mcts greedy         compare two agents, offline

`cupmachine help COMMAND` tells more about one command.";

/// Clap can list commands only in one run, so the list is written into its template.
pub fn grouped(program: Command) -> Command {
    let (heading, literal) =
        (program.get_styles().get_header(), program.get_styles().get_literal());
    let mut template = "{about}\n\n{usage-heading} {usage}\n".to_owned();
    for (title, names) in GROUPS {
        template += &format!("\n{heading}{title}:{heading:#}\n");
        for command in names.iter().filter_map(|name| program.find_subcommand(name)) {
            let (name, about) = (command.get_name(), command.get_about().unwrap_or_default());
            template += &format!("  {literal}{name:11}{literal:#}  {about}\n");
        }
    }
    template += &format!("\n{heading}Options:{heading:#}\n{{options}}{{after-help}}");
    program.help_template(template).after_help(EXAMPLES)
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn every_command_is_in_exactly_one_group() {
        let program = crate::Arguments::command();
        let shown = program.get_subcommands().filter(|command| !command.is_hide_set());
        let mut commands: Vec<_> = shown.map(Command::get_name).collect();
        let mut listed = GROUPS.map(|(_, names)| names).concat();
        commands.sort_unstable();
        listed.sort_unstable();
        assert_eq!(listed, commands);
    }
}
