//! Reaching PostgreSQL, refusing the wrong database, and moving there from SQLite.

use cupmachine_protocol::{Request, Terms};
use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, IsCa, KeyPair};

use crate::support::{Finished, OPERATOR, PASSWORD, Server, scratch_postgres, sit};

pub fn serve(url: &str) -> Finished {
    let refused =
        Server::not_started().run(OPERATOR, &format!("serve --listen 127.0.0.1:0 --db {url}"));
    assert!(!refused.stderr.contains(PASSWORD), "{refused:?}");
    refused
}

fn authority() -> CertifiedIssuer<'static, KeyPair> {
    let mut params = CertificateParams::default();
    params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    CertifiedIssuer::self_signed(params, KeyPair::generate().unwrap()).unwrap()
}

#[test]
#[ignore = "needs PostgreSQL"]
fn tls_is_used_and_checked_as_far_as_the_url_asks() {
    let mut postgres = scratch_postgres();
    let url = postgres.url();
    serve(&format!("{url}?sslmode=require")).assert_fails(1, "does not support TLS");

    let ([ours, strangers], key) = ([authority(), authority()], KeyPair::generate().unwrap());
    let own =
        CertificateParams::new(["localhost".to_owned()]).unwrap().signed_by(&key, &ours).unwrap();
    postgres.keep("data/server.crt", &own.pem());
    postgres.keep("data/server.key", &key.serialize_pem());
    postgres.keep("data/pg_hba.conf", "hostssl all all 127.0.0.1/32 scram-sha-256\n");
    let [ours, strangers] = [("ours", ours), ("strangers", strangers)]
        .map(|(name, root)| postgres.keep(name, &root.pem()).display().to_string());
    postgres.stop();
    postgres.resume(&["ssl=on"]);

    let by_name = url.replace("127.0.0.1", "localhost");
    let verified = format!("{by_name}?hostaddr=127.0.0.1&sslmode=verify-full&sslrootcert={ours}");
    let node = Server::with_flags(&["--db", &verified, "--log", "debug"]);
    assert_eq!(
        node.run("ana", "play sticks --agent random --json").objects(),
        node.records("sticks")
    );
    assert!(node.log().contains("postgres://localhost:") && !node.log().contains(PASSWORD));
    for (query, refusal) in [
        ("".to_owned(), None),
        ("sslmode=require&channel_binding=require".to_owned(), None),
        (format!("sslmode=verify-ca&sslrootcert={ours}"), None),
        ("ssl=true".to_owned(), None),
        ("sslmode=disable".to_owned(), Some("no encryption")),
        (format!("sslmode=verify-full&sslrootcert={ours}"), Some("not valid for name")),
        (format!("sslmode=require&sslrootcert={strangers}"), Some("invalid peer certificate")),
        ("sslmode=verify-full".to_owned(), Some("certificate")),
    ] {
        let checked = node.run(OPERATOR, &format!("check --db {url}?{query}"));
        match refusal {
            None => assert!(checked.text().contains("1 lesson"), "{checked:?}"),
            Some(saying) => {
                assert!(checked.status != Some(0) && checked.stderr.contains(saying), "{checked:?}")
            }
        }
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_foreign_newer_or_unreachable_database_is_refused_untouched() {
    let mut postgres = scratch_postgres();
    let (url, tables) =
        (postgres.url(), "SELECT count(*) FROM pg_tables WHERE schemaname = 'public'");
    serve(&url.replace(PASSWORD, &format!("{PASSWORD}2")))
        .assert_fails(1, "password authentication failed");
    postgres.query("CREATE TABLE accounts (name text)");
    serve(&url).assert_fails(2, "is not a cupmachine database");
    assert_eq!(postgres.query(tables), "1");

    postgres.query("DROP TABLE accounts");
    assert_eq!(Server::with_flags(&["--db", &url]).stop_with("TERM"), Some(0));
    postgres.query("UPDATE cupmachine SET version = 1000");
    serve(&url).assert_fails(1, "a newer cupmachine");
    assert_eq!(
        postgres.query("SELECT version, (SELECT count(*) FROM nodes) FROM cupmachine"),
        "1000|0"
    );
    postgres.stop();
    serve(&url).assert_fails(1, "that PostgreSQL is running");
}

#[test]
fn a_bad_file_to_copy_from_is_not_blamed_on_the_target() {
    let place = Server::not_started();
    let [notes, missing] = ["notes.txt", "missing.db"].map(|name| place.path(name));
    std::fs::write(&notes, "Not a database. ".repeat(100)).unwrap();
    let target = format!("--db postgres://ana@{}/cups", place.address);
    for (file, status, saying) in [(notes, 2, "`backup` made"), (missing, 1, "check the path")] {
        for command in ["restore".to_owned(), format!("migrate {target}")] {
            let refused = place.run(OPERATOR, &format!("{command} {}", file.display()));
            refused.assert_fails(status, saying);
            assert!(!refused.stderr.contains("--db"), "{refused:?}");
        }
    }
}

#[test]
fn a_url_in_the_wrong_place_gets_advice_and_its_password_is_not_repeated() {
    let place = Server::not_started();
    let url = format!("postgres://ana:{PASSWORD}@{}/cups", place.address);
    for (line, saying) in [
        (format!("backup copy.db --db {url}"), "use pg_dump"),
        (format!("restore copy.db --db {url}"), "use pg_restore"),
        (format!("backup {url}"), "path of a file"),
        (format!("migrate {url}"), "path of a file"),
        ("migrate old.db".to_owned(), "--db postgres://"),
        (format!("check --db {url}?colour=red"), "cannot be read"),
        (format!("check --db my{url}"), "starts with postgres://"),
        (format!("check --db {}", url.replace("://", ":/")), "starts with postgres://"),
        (format!("check --db {}", url.replace("postgres://", "")), "starts with postgres://"),
    ] {
        let refused = place.run(OPERATOR, &line);
        refused.assert_fails(2, saying);
        assert!(!refused.stderr.contains(PASSWORD), "{refused:?}");
    }
    let help = place.command(OPERATOR, &["serve", "--help"]).env("CUPMACHINE_DB", url).output();
    assert!(!Finished::from(help.unwrap()).text().contains(PASSWORD));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_sqlite_database_moves_whole_and_its_open_game_goes_on() {
    let (mut server, postgres) = (Server::start(), scratch_postgres());
    for (user, line) in [
        ("ana", "room create class --game sticks"),
        ("ana", "match class machine random --games 510 --json"),
        ("ana", "room rewind class 505"),
        ("ana", "play class --vs random --rated --agent perfect --games 2 --json"),
    ] {
        server.run(user, line).text();
    }
    let mut caller = server.enter("bo", "takeaway", &[]).await;
    let seated = caller.seated(sit("machine", Terms { seat: Some(0), ..Terms::default() })).await;
    let views = |server: &Server| {
        let lines = ["games class --all --json", "leaderboard sticks --json", "room lessons class"];
        (lines.map(|line| server.run("ana", line).text().to_owned()), server.machine("class"))
    };
    let before = views(&server);

    let migrate = format!("migrate {} --db {}", server.database().display(), postgres.url());
    server.run(OPERATOR, &migrate).assert_fails(1, "in use");
    server.stop_with("TERM");
    assert!(server.run(OPERATOR, &migrate).text().contains("read back the same"));
    server.run(OPERATOR, &migrate).assert_fails(2, "already has rooms or visitors");
    assert_eq!(postgres.query("SELECT name FROM leases"), "takeaway");

    server.flags = vec!["--db".to_owned(), postgres.url()];
    server.restart();
    assert_eq!(views(&server), before);
    server.run("ana", "room copy class later").text();
    let mut caller = server.enter("bo", "takeaway", &[]).await;
    let resumed = caller.seated(Request::resume(seated.id(), false)).await;
    assert_eq!(caller.play_out(resumed).await.lesson, Some(1));
    server.run(OPERATOR, &format!("check --db {}", postgres.url())).text();
    assert!(!postgres.log().contains("ERROR"), "{}", postgres.log());
}
