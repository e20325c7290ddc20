//! Letting others reach a server. Whatever listens beyond loopback is in a network namespace of its own.

use std::fs;
use std::net::TcpStream;
use std::process::Command;

use crate::support::{Finished, OPERATOR, Running, Server, eventually};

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

#[test]
#[ignore = "needs unshare and ip"]
fn a_link_made_on_the_sharing_machine_names_its_network_address() {
    let script = "{ cupmachine serve --share & } | \
        { sed -n '/Host a classroom/q' && cupmachine room create class --game sticks; }";
    let finished = Finished::from(isolated(&Server::not_started(), script).output().unwrap());
    assert!(
        finished.text().contains("Link:     http://192.168.7.2:7878/r/class\n"),
        "{finished:?}"
    );
    assert!(!finished.text().contains("Only this computer"), "{finished:?}");
}

#[test]
fn a_link_that_only_this_computer_can_open_comes_with_a_warning() {
    let server = Server::start();
    assert!(
        server.run("ana", "room create club --game sticks").text().contains("Only this computer")
    );
    server.spawn("ana", "play club --invite").wait_for("Only this computer");
}

#[test]
fn links_and_codes_use_the_public_url() {
    let server = Server::with_flags(&["--public-url", "https://Games.example/"]);
    let made = server.run("ana", "room create club --game sticks");
    assert!(made.text().contains("Link:     https://games.example/r/club\n"), "{made:?}");
    assert!(!made.text().contains("Only this computer"), "{made:?}");
    server.spawn("ana", "play club --invite").wait_for("'https://games.example/r/club?join=");
    assert!(
        server.http_get("/", "").contains(r#"name="public-url" content="https://games.example""#)
    );
    let code_for = |link: &str| server.http_get(&format!("/qr.svg?link={link}"), "");
    assert!(code_for("https://games.example/r/club").contains("<svg"));
    assert!(!code_for("https://games.example.test/r/club").contains("<svg"));
}

/// The commands of docs/deploy.md. For `localhost` Caddy is its own authority, and asks no other.
#[test]
#[ignore = "needs unshare, ip and caddy"]
fn caddy_carries_a_game_over_https() {
    // With no PATH, Caddy cannot add its authority to this machine's trusted ones.
    let script = r#"
        cupmachine serve --public-url https://localhost --trust-proxy 127.0.0.1 >&2 &
        env -i HOME="$CUPMACHINE_HOME" "$(command -v caddy)" reverse-proxy --from localhost --to 127.0.0.1:7878 &
        export SSL_CERT_FILE=$CUPMACHINE_HOME/.local/share/caddy/pki/authorities/local/root.crt
        unset SSL_CERT_DIR
        for try in $(seq 300); do cupmachine rooms --server https://localhost >&2 && break; sleep 0.1; done
        cupmachine play https://localhost/r/sticks --agent random --json"#;
    let script = format!("{{ {script}; }}");
    let finished = Finished::from(isolated(&Server::not_started(), &script).output().unwrap());
    assert!(finished.text().contains(r#""ending":"played""#), "{finished:?}");
}

#[test]
#[ignore = "needs ssh, and sshd with its folder /run/sshd"]
fn ssh_carries_an_invitation_to_a_friend() {
    let far = Server::not_started();
    let near = Server::with_flags(&["--public-url", &format!("http://{}", far.address)]);
    let key = far.path("key").display().to_string();
    assert!(Command::new("ssh-keygen").args(["-qN", "", "-f", &key]).status().unwrap().success());
    let settings = format!("HostKey {key}\nAuthorizedKeysFile {key}.pub\nStrictModes no\n");
    fs::write(far.path("sshd_config"), settings).unwrap();

    // The far machine's sshd talks over a pipe, so it listens for nothing but the tunnel.
    let sshd = format!("ProxyCommand=/usr/sbin/sshd -i -f {}", far.path("sshd_config").display());
    let mut ssh = Command::new("ssh");
    ssh.args(["-F", "none", "-i", &key, "-o", &sshd, "-o", "BatchMode=yes"]);
    ssh.args(["-o", "StrictHostKeyChecking=no", "-o", "UserKnownHostsFile=/dev/null"]);
    ssh.args(["-N", "-R", &format!("{}:{}", far.address, near.address), "far"]);
    let tunnel = Running::spawn(ssh);
    eventually(
        || format!("the tunnel: {}", tunnel.said()),
        || TcpStream::connect(&far.address).ok(),
    );

    let inviting = near.spawn("ana", "play sticks --invite --agent random");
    inviting.wait_for("?join=");
    let said = inviting.said();
    let link = said.split('\'').find(|part| part.contains("?join=")).unwrap();
    assert!(link.starts_with(&format!("http://{}/", far.address)), "{link}");
    let played = far.run("bo", &format!("play {link} --agent random --json"));
    assert!(played.text().contains(r#""ending":"played""#), "{played:?}");
}
