//! The full screen, through a pseudo-terminal.

use crate::support::{Server, Terminal, eventually, signal};

fn at_terminal(server: &Server, user: &str, line: &str) -> Terminal {
    Terminal::spawn(&server.command(user, &line.split(' ').collect::<Vec<_>>()))
}

#[test]
fn the_bare_command_plays_a_whole_game_and_gives_the_terminal_back() {
    let nobody = Server::not_started();
    let mut command = nobody.command("ada", &[]);
    command.env_remove("CUPMACHINE_SERVER").env("CUPMACHINE_LISTEN", &nobody.address);
    let mut ada = Terminal::spawn(&command);
    ada.wait_for("╰─8╯╰─7╯");
    assert!(ada.screen().alternate_screen());

    // Ada always takes 1, so the heap on the screen tells when the machine has answered.
    let mut left = 8;
    while left > 0 {
        let answers = [1, 2].map(|taken| format!(" {} stick", (left - taken).max(0)));
        let heap_line = || ada.screen().rows(0, 42).nth(6).unwrap();
        let shown = eventually(heap_line, || {
            answers.iter().position(|answer| heap_line().contains(answer))
        });
        left -= 1 + shown as i32;
        if left > 0 {
            ada.type_in("1\r");
            left -= 1;
        }
    }
    ada.wait_for("1 lesson");
    ada.wait_for_any(&["reward", "punishment"]);
    let [record] = &nobody.records("sticks")[..] else { panic!("one game was played") };
    assert_eq!((&record["ending"], &record["lesson"]), (&"played".into(), &1.into()));

    ada.type_in("v");
    ada.wait_for("The engine's view");
    ada.type_in("qq");
    assert_eq!(ada.finish(), Some(0));
    ada.wait_for("Game 1, machine against");
    assert!(ada.raw().contains(";33m") && !ada.raw().contains("38;5"), "only the 16 colours");
}

#[test]
fn a_signal_gives_the_terminal_back() {
    let server = Server::start();
    for name in ["TERM", "INT", "HUP", "QUIT"] {
        let mut terminal = at_terminal(&server, "ada", "play kalah --vs easy --seat 0");
        terminal.wait_for("Your move");
        signal(terminal.child.id(), name);
        assert_eq!(terminal.finish(), Some(0), "{name}");
        terminal.wait_for("is kept for 2 minutes");
    }
}

#[test]
fn two_friends_meet_in_the_lobby_and_play_on_through_a_restart() {
    let mut server = Server::start();
    let ada = at_terminal(&server, "ada", "lobby --name ada");
    let grace = at_terminal(&server, "grace", "play kalah --vs human --name grace --seat 1");
    ada.click("1 waiting");
    ada.click("Join grace");
    ada.wait_for("Your move");
    ada.type_in("tgood luck 日本\r");
    grace.wait_for("<ada> good luck 日本");

    server.kill();
    ada.wait_for("CONNECTION LOST");
    ada.resize(100, 30);
    server.restart();
    ada.wait_for(&format!("{} ada, 2 here ● live", " ".repeat(50)));
    ada.type_in("1\r");
    grace.wait_for("Your move");
    grace.type_in("ry");
    ada.wait_for("grace resigned. You won.");
    ada.type_in("\r");
    grace.wait_for("ada offers a rematch");
    grace.type_in("y");
    ada.wait_for("grace against you");
}

#[test]
fn in_lines_a_challenge_keeps_its_terms_the_clocks_run_and_a_spectator_talks() {
    let server = Server::start();
    let ada = at_terminal(&server, "ada", "play sticks --plain --name ada");
    ada.wait_for("Your move");
    let line = "play sticks --plain --name grace --challenge ada --clock 30+0 --rated --seat 1";
    let _grace = at_terminal(&server, "grace", line);
    ada.wait_for("grace challenges you (30+0, rated)");
    // The challenge outlasts another game against the machine.
    ada.type_in("resign\r\rresign\ry\r");
    ada.wait_for("you against grace (30+0, rated)");
    eventually(
        || ada.screen().contents(),
        || {
            let shown = ada.screen().contents();
            let has_run = shown.contains("Clocks: ada 29:") && shown.contains("(1 or 2), 29:");
            if !has_run && shown.trim_end().ends_with("left:") {
                ada.type_in("board\r");
            }
            has_run.then_some(())
        },
    );

    let mut guest = at_terminal(&server, "guest", "watch sticks --plain");
    guest.wait_for("grace 30:00");
    guest.type_in("say good luck\r");
    ada.wait_for("good luck");
    guest.type_in("quit\r");
    assert_eq!(guest.finish(), Some(0));
}

#[test]
fn a_refusal_or_plain_never_opens_the_screen() {
    let server = Server::start();
    let mut refused = at_terminal(&server, "ada", "play sticks --vs nobody");
    assert_eq!(refused.finish(), Some(2));
    let plain = at_terminal(&server, "ada", "play sticks --plain");
    let dumb = Terminal::spawn(server.command("grace", &["play", "sticks"]).env("TERM", "dumb"));
    for terminal in [&plain, &dumb] {
        terminal.wait_for("Your move (1 or 2):");
    }
    assert!([refused, plain, dumb].iter().all(|terminal| !terminal.raw().contains("\x1b[?1049h")));
    server.run("ada", "lobby").assert_fails(2, "needs a terminal");
}
