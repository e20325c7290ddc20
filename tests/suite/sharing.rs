//! `serve --share`, always in a network namespace of its own, so that no real network is let in.

use std::process::Command;

use crate::support::{Finished, OPERATOR, Running, Server};

const NETWORK: &str = "ip link set lo up && ip address add 192.168.7.2/24 dev lo";

/// Runs a shell script, in which `cupmachine` is the binary, on a network with nobody else.
fn isolated(place: &Server, script: &str) -> Command {
    let mut command = Command::new("unshare");
    command
        .args(["--map-root-user", "--net", "--pid", "--kill-child", "sh", "-c"])
        .arg(format!("cupmachine() {{ \"$0\" \"$@\"; }}; {NETWORK} && {script}"))
        .arg(env!("CARGO_BIN_EXE_cupmachine"))
        .env_remove("CUPMACHINE_LISTEN")
        .env_remove("CUPMACHINE_SERVER")
        .env("CUPMACHINE_HOME", place.path(OPERATOR));
    command
}

#[test]
#[ignore = "needs unshare and ip"]
fn it_prints_a_link_and_a_code_but_no_key() {
    let place = Server::not_started();
    let script = "{ cupmachine serve --share --operator-key sesame & } | \
        { sed '/Host a classroom/q' && cupmachine room set sticks chat off --json; }";
    let finished = Finished::from(isolated(&place, script).output().unwrap());
    let said = finished.text();
    assert!(said.contains("listening on http://0.0.0.0:7878\n"), "{said}");
    assert!(said.contains(" http://192.168.7.2:7878/r/sticks/projector\n"), "{said}");
    assert!(said.contains("█▀▀▀▀▀█") && !said.contains("sesame"), "{said}");
    assert!(said.contains(r#""chat":"off""#), "the operator still hosts");
}

#[test]
#[ignore = "needs unshare and ip"]
fn it_never_widens_an_address_that_was_given() {
    for (script, address, remark) in [
        ("cupmachine serve --share --listen 127.0.0.1:0", "127.0.0.1:", "Only this machine"),
        ("cupmachine serve --share --listen 127.0.0.1:7878", "127.0.0.1:7878", "Only this machine"),
        (
            "CUPMACHINE_LISTEN=127.0.0.2:0 cupmachine serve --share",
            "127.0.0.2:",
            "Only this machine",
        ),
        ("cupmachine serve --share --listen 192.168.7.2:0", "192.168.7.2:", "the same network"),
    ] {
        let place = Server::not_started();
        let serving = Running::spawn(isolated(&place, script));
        serving.wait_for(remark);
        let said = serving.said();
        assert!(said.contains(&format!("listening on http://{address}")), "{said}");
        assert!(said.contains(&format!("Play              http://{address}")), "{said}");
    }
}
