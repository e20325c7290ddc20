//! Ctrl-C in long work, and a terminal that goes away.

use std::io::{Read, Write};
use std::process::Command;

use crate::support::{Running, Server, Terminal, eventually, run};

#[track_caller]
fn interrupt(line: &str, begun: &str) -> Terminal {
    interrupt_after(line, &[begun])
}

/// Presses Ctrl-C once the terminal shows one of `signs`.
#[track_caller]
fn interrupt_after(line: &str, signs: &[&str]) -> Terminal {
    let mut terminal =
        Terminal::spawn(Command::new(env!("CARGO_BIN_EXE_cupmachine")).args(line.split(' ')));
    terminal.wait_for_any(signs);
    terminal.type_in("\x03");
    assert_eq!(terminal.finish(), Some(130), "{}", terminal.raw());
    terminal.wait_for("Stopped early");
    terminal
}

#[test]
fn a_study_reports_the_runs_that_it_made() {
    let folder = tempfile::tempdir().unwrap();
    let csv = folder.path().join("study.csv");
    let line = format!("simulate sticks --runs 1000000000 --csv {}", csv.display());
    let said = interrupt(&line, "runs,").raw();
    assert!(said.contains("median") && !said.contains("1000000000 runs"), "{said}");
    assert_eq!(std::fs::read_to_string(csv).unwrap().lines().count(), 102);
}

#[test]
fn a_search_tells_how_far_it_came() {
    interrupt("solve kalah:6x4", "Solving").wait_for("Unsolved after");
    interrupt("think reversi --agent best:time=1h", "Thinking").wait_for("in seat 0");
    let compared = interrupt("compare reversi --depths 1,40 --time 1h", "boards").raw();
    assert!(compared.contains("Cut-offs") && !compared.contains("too slow"), "{compared}");
}

#[test]
fn a_match_reports_and_saves_the_games_that_ended() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games.jsonl").display().to_string();
    let line = format!("arena kalah mcts:time=1ms random --games 10000000 --records {file}");
    // The estimate is of hours or days once a game has ended.
    let said = interrupt_after(&line, &["h left", "d left", "w left", "y left"]).raw();
    let saved = run(&["replay", "--json", "--strict", &file]).objects().len();
    assert!(saved > 0 && said.contains(&format!("Games {saved} (")), "{saved}: {said}");
}

#[test]
fn training_saves_the_machine_and_the_curve_so_far() {
    let folder = tempfile::tempdir().unwrap();
    let [machine, csv] =
        ["m.json", "c.csv"].map(|name| folder.path().join(name).display().to_string());
    let line = format!("train sticks --games 1000000000 --save {machine} --csv {csv}");
    interrupt(&line, "\n        30  ").wait_for("It has learned from");
    assert!(std::fs::read_to_string(csv).unwrap().contains("\n30,"));
    let reopened = run(&["train", "sticks", "--from", &machine, "--games", "0", "--json"]);
    assert!(reopened.objects()[0]["cups"].as_u64() > Some(0));
}

#[test]
fn a_match_on_a_server_tells_the_score_so_far() {
    let server = Server::start();
    let order = ["match", "sticks", "random", "perfect", "--games", "100000", "--pace", "1ms"];
    let running = Running::spawn(server.command("ada", &order));
    running.wait_for("Game 2");
    running.signal("INT");
    let finished = running.finish();
    finished.assert_fails(130, "Stopped early");
    assert!(finished.stdout.lines().last().unwrap().contains("perfect"), "{finished:?}");
}

#[test]
fn a_count_that_would_take_years_says_so() {
    run(&["perft", "reversi", "25"]).assert_fails(2, "years");
    run(&["perft", "connect4", "60"]).assert_fails(2, "years");
    assert!(run(&["perft", "tictactoe", "60"]).text().starts_with("0 at depth 60"));
}

#[test]
fn ctrl_c_ends_a_paste_whose_end_never_comes() {
    let server = Server::start();
    let mut terminal = Terminal::spawn(&server.command("ada", &["play", "kalah", "--seat", "0"]));
    terminal.wait_for("Your move");
    terminal.type_in("\x1b[200~half of a");
    terminal.type_in("\x03");
    assert_eq!(terminal.finish(), Some(0));
}

#[test]
fn a_closed_terminal_ends_a_game_even_if_the_shell_keeps_the_signal() {
    let server = Server::start();
    for script in ["exec \"$0\" \"$@\"", "trap '' HUP; \"$0\" \"$@\"; exit $?"] {
        let game = server.command("ada", &["play", "kalah", "--seat", "0"]);
        let (mut pty, pts) = pty_process::blocking::open().unwrap();
        let mut child = pty_process::blocking::Command::new("sh")
            .args(["-c", script])
            .arg(game.get_program())
            .args(game.get_args())
            .envs(game.get_envs().filter_map(|(name, value)| Some((name, value?))))
            .env("TERM", "xterm")
            .spawn(pts)
            .unwrap();
        let mut shown = Vec::new();
        while !String::from_utf8_lossy(&shown).contains("\x1b[?2004h") {
            let mut chunk = [0; 4096];
            let length = pty.read(&mut chunk).unwrap();
            shown.write_all(&chunk[..length]).unwrap();
        }
        drop(pty);
        let status = eventually(|| script.to_owned(), || child.try_wait().unwrap());
        assert!(matches!(status.code(), Some(0 | 1)), "{script}: {status}");
    }
}
