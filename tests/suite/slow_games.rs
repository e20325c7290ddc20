//! Friends who come and go: stored offers, slow games, and an identity on two devices.

use serde_json::{Value, json};

use crate::support::{Finished, Server};

/// Plays these lines and leaves, as `echo LINES | cupmachine ...` does.
fn piped(server: &Server, user: &str, line: &str, lines: &str) -> Finished {
    let mut running = server.spawn(user, line);
    running.type_in(lines);
    running.finish()
}

fn link_in(said: &str) -> &str {
    said.split('\'').find(|part| part.contains("?join=")).unwrap()
}

fn turns(server: &Server, user: &str) -> Vec<Value> {
    let games = server.run(user, "me games --json").objects();
    games.iter().map(|game| json!([game["room"], game["your_turn"]])).collect()
}

#[test]
fn an_invitation_and_its_slow_game_outlive_their_players_and_a_restart() {
    let mut server = Server::with_flags(&["--grace", "1ms"]);
    let invite = "play takeaway --invite --clock 3d/move --seat 0 --rated --name ana";
    let made = server.run("ana", invite).stderr;
    assert!(made.contains("Your invitation stays open for 14 days."), "{made}");
    let link = link_in(&made);
    assert_eq!(link_in(&server.run("ana", invite).stderr), link);
    assert_eq!(link_in(&server.run("ana", &format!("play {link}")).stderr), link);
    server.restart();

    let joined = piped(&server, "bo", &format!("play {link} --rated --name bo"), "").stderr;
    assert!(joined.contains("ana invites you to takeaway (3d/move, rated, you move second)."));
    assert!(joined.contains("ana has 3 days to move"), "{joined}");
    assert_eq!(turns(&server, "ana"), [json!(["takeaway", true])]);
    assert_eq!(turns(&server, "bo"), [json!(["takeaway", false])]);

    piped(&server, "ana", "play takeaway", "whisper sleep well\n4\nquit\n").text();
    server.restart();
    assert_eq!(turns(&server, "bo"), [json!(["takeaway", true])]);
    let resumed = piped(&server, "bo", &format!("play {link}"), "1\n").text().to_owned();
    assert!(resumed.contains("<ana whispers> sleep well"), "{resumed}");
    let mut ana = server.spawn("ana", "play takeaway --table 1");
    ana.type_in("resign\n");
    ana.wait_for("Your rating is now 1338 (-162). bo has 1662 (+162).");
    ana.finish();
    assert_eq!(turns(&server, "bo"), [Value::Null; 0]);

    piped(&server, "ana", "play takeaway --challenge bo --clock 1d/move", "").text();
    assert_eq!(server.run("bo", "me offers --json").objects()[0]["from"]["name"], "ana");
    let asked = piped(&server, "bo", "play takeaway --seat 0", "decline\n").text().to_owned();
    assert!(asked.contains("ana challenges you (1d/move)"), "{asked}");
    assert!(server.run("ana", "me games").text().contains("bo declined your challenge"));
}

#[test]
fn two_people_at_one_screen_take_turns_and_may_abort() {
    let server = Server::start();
    let play = "play sticks --guest Bo --name ana";
    let said = piped(&server, "ana", play, "2\n2\n2\n2\nagain\n1\nabort\n").text().to_owned();
    for words in ["Bo to move (1 or 2): 2", "Bo won.", "Game 2: Bo against ana", "was aborted"] {
        assert!(said.contains(words), "no {words:?} in {said}");
    }
}

#[test]
fn a_link_carries_a_visitor_and_the_rooms_that_it_hosts() {
    let server = Server::start();
    server.run("laptop", "room create club --game nim").text();
    let link = server.run("laptop", "me link").text().to_owned();
    server.run("other", "room set club chat off").assert_fails(1, "host");
    let me = server.run("other", &format!("me import {} --json", link.trim())).objects();
    assert_eq!(me, server.run("laptop", "me --json").objects());
    server.run("other", "room set club chat off").text();
}

#[cfg(unix)]
#[test]
fn a_terminal_asks_before_it_accepts_and_rings_when_the_friend_has_moved() {
    let server = Server::start();
    let mut ana = server.spawn("ana", "play sticks --invite --seat 0 --name ana");
    ana.wait_for("?join=");
    let bo =
        crate::support::Terminal::spawn(&server.command("bo", &["play", link_in(&ana.said())]));
    bo.wait_for("ana invites you to sticks (untimed, you move second).");
    bo.type_in("\rBo\r");
    bo.wait_for("Waiting for ana to move.");
    assert!(!bo.raw().contains('\x07'));
    ana.wait_for("you against Bo");
    ana.type_in("1\n");
    let call = "\x1b]0;Your move - sticks - cupmachine\x1b\\\x07";
    crate::support::eventually(|| bo.raw(), || bo.raw().contains(call).then_some(()));
}
