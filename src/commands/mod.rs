//! One file a command.

mod arena;
mod backup;
mod check;
mod compare;
mod completions;
mod fit;
mod games;
mod grade;
mod leaderboard;
mod league;
mod load;
mod lobby;
mod machine;
mod me;
mod migrate;
pub mod open;
mod order_match;
mod pegs;
mod perft;
mod play;
pub mod quick;
mod replay;
mod restore;
mod review;
mod room;
mod rooms;
mod rules;
mod serve;
mod simulate;
mod solve;
mod think;
mod tournament;
mod train;
mod tree;
mod watch;
mod who;

use clap::Subcommand;

use crate::online::{Remote, block_on};
use crate::output::Output;

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Start a server on this computer, and open it in the browser
    Open(serve::Arguments),
    Play(play::Arguments),
    Lobby(lobby::Arguments),
    /// Watch a room, from one game to the next
    Watch(watch::Arguments),
    /// Watch a room's most interesting table, or else two agents
    Tv(watch::Arguments),
    Match(order_match::Arguments),
    Tournament(tournament::Arguments),
    Machine(machine::Arguments),
    Rooms(rooms::Arguments),
    Room(room::Arguments),
    Who(who::Arguments),
    Games(games::Arguments),
    Review(review::Arguments),
    Leaderboard(leaderboard::Arguments),
    League(league::Arguments),
    Me(me::Arguments),
    Serve(serve::Arguments),
    Backup(backup::Arguments),
    Restore(restore::Arguments),
    Check(check::Arguments),
    Migrate(migrate::Arguments),
    Load(load::Arguments),
    Rules(rules::Arguments),
    Replay(replay::Arguments),
    Think(think::Arguments),
    Solve(solve::Arguments),
    Arena(arena::Arguments),
    Compare(compare::Arguments),
    Grade(grade::Arguments),
    Perft(perft::Arguments),
    Pegs(pegs::Arguments),
    Train(train::Arguments),
    Fit(fit::Arguments),
    Simulate(simulate::Arguments),
    Completions(completions::Arguments),
}

impl Command {
    pub fn run(self, output: Output, remote: &Remote) -> anyhow::Result<()> {
        match self {
            Command::Play(arguments) => block_on(play::run(arguments, output, remote)),
            Command::Lobby(arguments) => block_on(lobby::run(arguments, output, remote)),
            Command::Review(arguments) => block_on(review::run(arguments, output, remote)),
            Command::Completions(arguments) => completions::run(arguments),
            Command::Watch(arguments) => block_on(watch::run(arguments, output, remote)),
            Command::Tv(arguments) => block_on(watch::run_tv(arguments, output, remote)),
            Command::Match(arguments) => block_on(order_match::run(arguments, output, remote)),
            Command::Tournament(arguments) => block_on(tournament::run(arguments, output, remote)),
            Command::Machine(arguments) => block_on(machine::run(arguments, output, remote)),
            Command::Rooms(arguments) => block_on(rooms::run(arguments, output, remote)),
            Command::Room(arguments) => block_on(room::run(arguments, output, remote)),
            Command::Who(arguments) => block_on(who::run(arguments, output, remote)),
            Command::Games(arguments) => block_on(games::run(arguments, output, remote)),
            Command::Leaderboard(arguments) => {
                block_on(leaderboard::run(arguments, output, remote))
            }
            Command::League(arguments) => block_on(league::run(arguments, output, remote)),
            Command::Me(arguments) => block_on(me::run(arguments, output, remote)),
            Command::Backup(arguments) => backup::run(arguments, output),
            Command::Restore(arguments) => restore::run(arguments, output),
            Command::Check(arguments) => check::run(arguments, output),
            Command::Migrate(arguments) => migrate::run(arguments, output),
            Command::Load(arguments) => block_on(load::run(arguments, output, remote)),
            Command::Serve(arguments) => serve::run(arguments, |_| ()),
            Command::Open(arguments) => open::run(arguments),
            Command::Pegs(arguments) => pegs::run(arguments, output, remote),
            Command::Rules(arguments) => rules::run(arguments, output),
            Command::Replay(arguments) => replay::run(arguments, output),
            Command::Think(arguments) => think::run(arguments, output),
            Command::Solve(arguments) => solve::run(arguments, output),
            Command::Arena(arguments) => arena::run(arguments, output),
            Command::Compare(arguments) => compare::run(arguments, output),
            Command::Grade(arguments) => grade::run(arguments, output),
            Command::Perft(arguments) => perft::run(arguments, output),
            Command::Train(arguments) => train::run(arguments, output),
            Command::Fit(arguments) => fit::run(arguments, output),
            Command::Simulate(arguments) => simulate::run(arguments, output),
        }
    }
}
