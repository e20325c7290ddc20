//! `exec:`, `gtp:` and `kgp:` agents.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Finished, Running, Server, run};

/// Leaves a grandchild that holds standard error open. A command's output is read to its end, so
/// a test that uses this finishes only if the grandchild was killed.
const GRANDCHILD: &str = "(sleep 900 >/dev/null &);";
const FIRST_LEGAL: &str = "echo move $a $first";

/// A bot that does `deed` at each turn.
fn bot(deed: &str) -> String {
    let cases = format!("legal) first=$a;; go) {deed};;");
    format!("exec:{GRANDCHILD} while read -r word a b; do case $word in {cases} esac; done")
}

/// The report and the records.
fn arena(arguments: &[&str]) -> (Finished, Vec<Value>) {
    let file = tempfile::NamedTempFile::new().unwrap();
    let path = file.path().to_str().unwrap();
    let finished = run(&[&["arena"], arguments, &["--json", "--records", path]].concat());
    finished.text();
    run(&["replay", path]).text();
    let records = std::fs::read_to_string(path).unwrap();
    (finished, records.lines().map(|line| serde_json::from_str(line).unwrap()).collect())
}

#[test]
fn a_bot_is_told_the_whole_turn_and_may_answer_untidily() {
    let agent = r"exec:head -n 6 >&2; printf 'hmm\n\n MOVE 1  D6 \r\n'";
    let thought =
        run(&["think", "reversi", "--moves=f5", "--time=20s", "--json", "--agent", agent]);
    assert_eq!(thought.objects()[0]["move"], "d6");
    let board = format!("{0}OX------XXX{1}", "-".repeat(27), "-".repeat(26));
    let told = format!(
        "game reversi\nposition {board} O\nseat 1\nlegal f4 d6 f6\nplayed f5\ngo 1 20000\n"
    );
    assert_eq!(thought.stderr, told);
}

#[test]
fn a_second_answer_is_never_taken_for_the_next_turn() {
    let twice = bot(&format!("{FIRST_LEGAL}; echo move $a nonsense"));
    let (finished, _) = arena(&["kalah", &twice, "random", "--games=4"]);
    assert_eq!(finished.objects()[0]["forfeits"], json!([0, 0]));
}

#[test]
fn a_faulty_bot_loses_its_games_and_leaves_nothing_behind() {
    let hangs_later = format!("[ $a = 1 ] || sleep 900; {FIRST_LEGAL}");
    for (deed, time, ending, saying) in [
        (&*hangs_later, "50ms", "timeout", "gave no answer within 50ms"),
        ("exit 3", "60s", "resigned", "before it answered"),
        ("yes thinking hard about this position", "60s", "resigned", "flooded"),
        ("cat /dev/zero", "60s", "resigned", "flooded"),
        ("echo move $a 9", "60s", "resigned", "'9' is not a pit"),
    ] {
        let (finished, records) =
            arena(&["kalah", &bot(deed), "random", "--games=2", "--time", time]);
        let report = &finished.objects()[0];
        assert_eq!((&report["losses"], &report["forfeits"]), (&json!(2), &json!([2, 0])));
        assert!(finished.stderr.contains(saying), "{finished:?}");
        assert!(records.iter().all(|record| record["ending"] == ending), "{records:?}");
        assert_eq!([&records[0]["winner"], &records[1]["winner"]], [1, 0]);
    }
}

#[test]
fn a_bot_ends_even_if_the_referee_is_killed() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cupmachine"));
    command.args(["think", "kalah", "--agent", &bot("kill -s KILL $PPID; sleep 900")]);
    assert_eq!(Running::spawn(command).finish().status, None);
}

#[test]
fn a_program_that_cannot_play_is_explained() {
    for (game, agent, saying) in [
        ("kalah", "exec:", "write exec:COMMAND"),
        ("kalah", "exec:./no-such-bot --fast", "there is no program './no-such-bot'"),
        ("kalah", "gtp:cat", "only reversi"),
        ("reversi:6x6", "gtp:echo '? unacceptable size'", "refused 'boardsize 6'"),
    ] {
        run(&["think", game, "--agent", agent]).assert_fails(2, saying);
        run(&["arena", game, agent, "random"]).assert_fails(2, saying);
    }
}

#[test]
fn online_a_bot_is_told_its_clock_and_starts_afresh_after_a_fault() {
    let server = Server::start();
    let marker = server.path("crashed");
    let crashes_once = format!("mkdir {} 2>/dev/null && exit", marker.display());
    let agent = bot(&format!("{crashes_once}; [ $b -gt 200000 ] && {FIRST_LEGAL}"));
    let play = ["play", "kalah", "--vs=random", "--games=2", "--clock=300s/move", "--json"];
    let command = server.command("ana", &[&play[..], &["--agent", &agent]].concat());
    let records = Running::spawn(command).finish().objects();
    assert_eq!([&records[0]["ending"], &records[1]["ending"]], ["resigned", "played"]);
}

#[test]
fn a_bot_hears_each_result_and_has_time_to_save() {
    let script = "while read -r word a b; do case $word in legal) first=$a;; \
        go) echo move $a $first;; result) heard=\"$heard $a\";; esac; done; echo heard$heard >&2";
    let (finished, _) =
        arena(&["sticks:8", &format!("exec:{script}"), "perfect", "--games=4", "--opening=0"]);
    assert!(finished.stderr.contains("heard loss loss loss loss"), "{finished:?}");
}

#[test]
fn a_program_that_is_refused_is_told_where_it_can_play() {
    for arguments in [&["train", "kalah", "--opponent"][..], &["train", "kalah", "--test"]] {
        for program in ["exec:./my-bot --fast", "my_bot.py"] {
            run(&[arguments, &[program]].concat()).assert_fails(2, "train --learner");
        }
    }
}

/// A GTP engine that shows its commands on standard error, and opens with d3.
fn gtp_engine(name: &str) -> String {
    format!(
        "gtp:while read -r line; do echo $line >&2; case $line in \
         name) printf '= {name}\\n\\n';; genmove*) printf '= d3\\n\\n';; *) printf '=\\n\\n';; esac; done"
    )
}

#[test]
fn a_gtp_engine_is_told_its_time_in_the_way_that_it_reads() {
    for (name, told) in [
        ("Edax", "time_settings 30 0 1\ngenmove"),
        ("GRhino", "time_settings 0 30 1\ntime_left black 30 1\ngenmove"),
    ] {
        let thought = run(&["think", "reversi", "--time=30s", "--agent", &gtp_engine(name)]);
        assert!(thought.stderr.contains(told), "{thought:?}");
    }
}

#[test]
fn a_clock_for_the_whole_game_is_shared_among_its_moves() {
    let (server, engine) = (Server::start(), gtp_engine("Edax"));
    let play = ["play", "reversi", "--vs=random", "--seat=0", "--clock=3+2", "--agent", &engine];
    let told = Running::spawn(server.command("ana", &play)).finish().stderr;
    // A twentieth of three minutes, and the increment.
    assert!(
        ["10", "11"].iter().any(|s| told.contains(&format!("time_settings {s} 0 1"))),
        "{told}"
    );
}

#[test]
fn a_kgp_bot_is_south_and_its_last_move_counts() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cupmachine"));
    command.args(["think", "kalah:3x3", "--moves=2", "--agent=kgp:0", "--time=60s", "--json"]);
    let thinking = Running::spawn(command);
    thinking.wait_for("...");
    let said = thinking.said();
    let address = said.split_whitespace().last().unwrap().trim_end_matches('.');
    let mut bot = TcpStream::connect(address).unwrap();
    let mut lines = BufReader::new(bot.try_clone().unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.next().unwrap(), "kgp 1 0 1");
    bot.write_all(b"1 set info:name \"Bot\"\r\n3 mode freeplay\r\n").unwrap();
    assert_eq!(lines.find(|line| line.contains("state")).unwrap(), "8 state <3,0,1,4,3,3,3,0,4>");
    bot.write_all(b"@8 move 1\r\n5@8 move 3\r\n@4 move 2\r\n@8 yield\r\n").unwrap();
    assert_eq!(thinking.finish().objects()[0]["move"], "3");
    assert_eq!(lines.next().unwrap(), "goodbye");
}

#[test]
#[ignore = "needs gtp-rhino on the PATH, from Debian's package grhino"]
fn whole_games_against_gtp_rhino_include_passes_by_both_sides() {
    let rhino = "gtp:gtp-rhino --level=1 --book=0";
    let (finished, records) = arena(&["reversi", rhino, "medium", "--games=30", "--seed=1"]);
    assert_eq!(finished.objects()[0]["forfeits"], json!([0, 0]));
    let passes = |name: &str| {
        let by = |record: &Value| {
            let turns = record["moves"].as_array().unwrap().iter().enumerate();
            turns
                .filter(|(ply, chosen)| *chosen == "pass" && record["players"][ply % 2] == name)
                .count()
        };
        records.iter().map(by).sum::<usize>()
    };
    println!("{} passes by gtp-rhino, {} against it", passes(rhino), passes("medium"));
    assert!(passes(rhino) > 0 && passes("medium") > 0);

    let server = Server::start();
    let play =
        server.command("ana", &["play", "reversi", "--vs=random", "--json", "--agent", rhino]);
    assert_eq!(Running::spawn(play).finish().objects()[0]["ending"], "played");
}
