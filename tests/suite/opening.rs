//! `open`, and the help that leads to it.

use std::os::unix::fs::PermissionsExt;

use crate::support::{Running, Server, eventually, run};

#[test]
fn open_serves_and_shows_the_page_and_a_second_one_only_shows_it() {
    let (nobody, folder) = (Server::not_started(), tempfile::tempdir().unwrap());
    let (browser, opened) = (folder.path().join("browser"), folder.path().join("opened"));
    std::fs::write(&browser, format!("#!/bin/sh\necho \"$1\" >>{}\n", opened.display())).unwrap();
    std::fs::set_permissions(&browser, PermissionsExt::from_mode(0o755)).unwrap();
    let open = || {
        let mut command = nobody.command("ada", &["open", "--listen", &nobody.address]);
        command.env("BROWSER", &browser);
        Running::spawn(command)
    };
    let await_pages = |count| {
        let read = || std::fs::read_to_string(&opened).unwrap_or_default();
        eventually(read, || {
            (read() == format!("http://{}/\n", nobody.address).repeat(count)).then_some(())
        });
    };

    let first = open();
    await_pages(1);
    first.wait_for("open --share");
    open().finish().assert_fails(0, "already");
    await_pages(2);
    first.signal("INT");
    assert_eq!(first.finish().status, Some(0));
}

#[test]
fn help_groups_the_commands_within_its_width() {
    let help = run(&["--help"]);
    assert!(
        help.text().contains("Play:\n  open ") && help.text().contains("Run a server:\n  serve ")
    );
    assert!(help.text().lines().all(|line| line.chars().count() <= 100), "{}", help.text());
}
