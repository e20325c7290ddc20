//! What the line interface does when the host steps in.

use crate::support::{OPERATOR, Server};

#[test]
fn an_agent_waits_for_each_round_and_then_plays() {
    let server = Server::start();
    server.run(OPERATOR, "room round sticks").text();
    let pupil = server.spawn("pupil", "play sticks --agent random --games 2 --json");
    pupil.wait_for("wait for the host to start the next round");
    assert_eq!(server.records("sticks").len(), 1);
    server.run(OPERATOR, "room round sticks").text();
    assert_eq!(pupil.finish().objects().len(), 2);
}

#[test]
fn a_move_made_in_a_pause_is_played_once_when_the_room_goes_on() {
    let mut server = Server::start();
    let mut pupil = server.spawn("pupil", "play kalah --vs random --seat 0");
    pupil.wait_for("Your move");
    server.run(OPERATOR, "room pause kalah").text();
    pupil.type_in("3\nresign\n");
    pupil.wait_for("has paused the room");
    server.restart();
    pupil.wait_for("Reconnected");
    server.run(OPERATOR, "room resume kalah").text();
    pupil.finish().text();
    assert_eq!(server.records("kalah")[0]["moves"], serde_json::json!(["3"]));
}

#[test]
fn players_and_spectators_hear_that_the_machine_was_reset() {
    let server = Server::start();
    server.run("pupil", "play sticks --agent random").text();
    let (pupil, spectator) =
        (server.spawn("pupil", "play sticks"), server.spawn("guest", "watch sticks"));
    pupil.wait_for("Your move");
    spectator.wait_for("Watching");
    server.run(OPERATOR, "room reset sticks").text();
    pupil.wait_for("The host has reset the machine");
    spectator.wait_for("The host has reset the machine");
}
