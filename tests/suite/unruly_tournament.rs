//! A class's tournament at its worst.

use std::collections::BTreeMap;
use std::fs;
use std::process::Command;

use serde_json::Value;

use crate::support::{OPERATOR, Running, Server, eventually};

const KIT_BOTS: [(&str, &str); 4] = [
    ("kit-first", "return state.available_moves()[0]"),
    ("kit-last", "return state.available_moves()[-1]"),
    ("hangs", "time.sleep(900)"),
    ("crashes", "os.kill(os.getppid(), 9); os._exit(1)"),
];
const EXEC_BOTS: [(&str, &str); 3] =
    [("exec", "echo move $a $first"), ("floods", "yes thinking"), ("cheats", "echo move $a 99")];
const FAULTY: [&str; 4] = ["hangs", "crashes", "floods", "cheats"];
const GAMES: usize = 9 * 8;

fn kit_bot(server: &Server, (name, deed): (&str, &str)) -> Running {
    let file = server.path(&format!("{name}.py"));
    fs::write(&file, format!("import os, time\n\ndef best_move(state):\n    {deed}\n")).unwrap();
    let mut command = Command::new("cupmachine-bot");
    command.arg(file).args(["kalah", "--tournament", "--name", name]);
    command.env("CUPMACHINE_HOME", server.path(name)).env("CUPMACHINE_SERVER", &server.address);
    Running::spawn(command)
}

fn exec_bot(server: &Server, (name, deed): (&str, &str)) -> Running {
    let cases = format!("legal) first=$a;; go) {deed};;");
    let agent = format!("exec:sleep 900 & while read -r w a b; do case $w in {cases} esac; done");
    let join = ["tournament", "join", "kalah", "--name", name, "--agent", &agent];
    Running::spawn(server.command(name, &join))
}

/// The processes, however far down, that were started for these users.
fn processes_of(server: &Server, users: &[&str]) -> Vec<String> {
    let homes: Vec<String> = (users.iter())
        .map(|user| format!("CUPMACHINE_HOME={}", server.path(user).display()))
        .collect();
    let theirs = |process: fs::DirEntry| {
        let environment = fs::read_to_string(process.path().join("environ")).ok()?;
        environment.split('\0').find(|variable| homes.iter().any(|home| home == variable))?;
        fs::read_to_string(process.path().join("cmdline")).ok()
    };
    fs::read_dir("/proc").unwrap().flatten().filter_map(theirs).collect()
}

#[test]
#[ignore = "needs the Python kit on PATH"]
fn bots_that_hang_crash_flood_and_cheat_and_a_killed_server_spoil_nothing() {
    let mut server = Server::start();
    let rules = "--games 2 --move 2s --first-move 2s --wait 8s --player random --player greedy";
    server.run(OPERATOR, &format!("tournament create kalah {rules}")).text();
    let live = server.spawn("class", "tournament standings kalah --live --json");
    let latest = || -> Value {
        live.said()
            .lines()
            .rev()
            .find_map(|line| serde_json::from_str(line).ok())
            .unwrap_or_default()
    };
    let wait_until = |is_so: &dyn Fn(Value) -> bool| {
        eventually(|| format!("more than {}", latest()), || is_so(latest()).then_some(()))
    };
    let names: Vec<&str> = KIT_BOTS.iter().chain(&EXEC_BOTS).map(|(name, _)| *name).collect();
    let mut bots: Vec<Running> = KIT_BOTS.map(|bot| kit_bot(&server, bot)).into();
    bots.extend(EXEC_BOTS.map(|bot| exec_bot(&server, bot)));
    wait_until(&|standings| standings["games_planned"] == GAMES);
    assert!(processes_of(&server, &names).len() > bots.len());

    server.run(OPERATOR, "tournament start kalah").text();
    wait_until(&|standings| standings["games_finished"].as_u64() >= Some(GAMES as u64 / 2));
    server.restart();
    assert_eq!(latest()["state"], "running");
    wait_until(&|standings| standings["state"] == "finished");

    let left = || processes_of(&server, &names);
    eventually(|| format!("the end of {:?}", left()), || left().is_empty().then_some(()));
    for (name, bot) in names.iter().zip(bots) {
        let finished = bot.finish();
        assert_eq!(finished.status, (*name != "crashes").then_some(0), "{name}: {finished:?}");
    }
    check_games(&server.run("class", "tournament export kalah --records").objects(), &names);
    assert_eq!(server.records("kalah").len(), GAMES);
    println!("{}", server.run("class", "tournament standings kalah").text());
}

fn check_games(records: &[Value], bots: &[&str]) {
    let mut seatings: BTreeMap<String, u32> = BTreeMap::new();
    for record in records {
        *seatings.entry(record["players"].to_string()).or_default() += 1;
    }
    assert_eq!(seatings.into_values().collect::<Vec<_>>(), [1; GAMES]);
    for name in bots {
        let own = records.iter().filter(|record| {
            record["players"].as_array().unwrap().iter().any(|player| player == name)
        });
        let played_out = own.filter(|record| record["ending"] == "played").count();
        assert_eq!(played_out == 0, FAULTY.contains(name), "{name} played out {played_out} games");
    }
    for ending in ["timeout", "illegal", "abandoned"] {
        assert!(records.iter().any(|record| record["ending"] == ending), "no game ended {ending}");
    }
}
