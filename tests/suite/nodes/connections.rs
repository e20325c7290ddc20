//! A node's connections to PostgreSQL: the URLs that name them, poolers, and their number.

use std::net::TcpStream;
use std::process::Command;

use super::databases::serve;
use crate::support::{Nodes, OPERATOR, PASSWORD, Running, Server, eventually, scratch_postgres};

fn port_of(url: &str) -> &str {
    url.rsplit(':').next().unwrap().trim_end_matches("/cups")
}

#[test]
#[ignore = "needs PostgreSQL"]
fn the_urls_that_psql_takes_reach_the_same_database() {
    let mut postgres = scratch_postgres();
    let (url, folder) = (postgres.url(), postgres.keep("any", "").parent().unwrap().to_owned());
    let (port, socket) = (port_of(&url), folder.display());
    postgres.stop();
    postgres.resume(&[&format!("unix_socket_directories={socket}")]);
    let node = Server::with_flags(&["--db", &url]);
    for place in [
        format!("127.0.0.1/cups?port={port}"),
        format!("/cups?host={socket}/none,127.0.0.1&port={port}"),
        format!("/cups?hostaddr=127.0.0.1&port={port}"),
        format!("127.0.0.1:{port}/cups?target_session_attrs=primary"),
        format!("127.0.0.1:{port}/other?dbname=cups&gssencmode=disable&keepalives_count=3"),
        format!("/cups?host={socket}&port={port}&sslmode=require"),
        format!("{}:{port}/cups?sslmode=require", socket.to_string().replace('/', "%2F")),
    ] {
        let url = format!("postgres://cups:{PASSWORD}@{place}");
        assert_eq!(postgres.psql(&url, &["SELECT count(*) FROM nodes"]), "1");
        node.run(OPERATOR, &format!("check --db {url}")).text();
    }
    node.run(OPERATOR, &format!("check --db {url}?target_session_attrs=standby"))
        .assert_fails(1, "not read only");
}

#[test]
#[ignore = "needs PostgreSQL and PgBouncer"]
fn a_pooler_is_refused_at_once_unless_it_pools_whole_sessions() {
    let postgres = scratch_postgres();
    let (url, place) = (postgres.url(), Server::not_started());
    let (port, own_port) = (port_of(&url), port_of(&place.address));
    let users = postgres.keep("users", &format!(r#""cups" "{PASSWORD}""#));
    let modes = ["session", "transaction", "statement"]
        .map(|mode| format!("{mode} = host=127.0.0.1 port={port} dbname=cups pool_mode={mode}\n"));
    let settings = format!(
        "[databases]\n{}[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {own_port}\n\
         unix_socket_dir =\nauth_type = plain\nauth_file = {}\n",
        modes.concat(),
        users.display()
    );
    let mut pooler = Command::new("pgbouncer");
    if rustix::process::geteuid().is_root() {
        pooler.args(["--user", "nobody"]);
    }
    pooler.arg("--quiet").arg(postgres.keep("pooler.ini", &settings));
    let _pooler = Running::spawn(pooler);
    eventually(|| "the pooler".into(), || TcpStream::connect(&place.address).ok());

    let through = |mode: &str| format!("postgres://cups:{PASSWORD}@{}/{mode}", place.address);
    for mode in ["transaction", "statement"] {
        serve(&through(mode)).assert_fails(1, "set its pool_mode to session");
        let left_behind = postgres.psql(&through(mode), &["SHOW default_transaction_read_only"]);
        assert_eq!(left_behind, "off");
    }
    let node = Server::with_flags(&["--db", &through("session")]);
    let played = node.run("ana", "play sticks --agent random --json").objects();
    assert_eq!(played, node.records("sticks"));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_node_that_waits_for_a_missing_standby_leaves_no_connection_behind() {
    let mut nodes = Nodes::start(1, &["--lease", "1s"]);
    let admin = nodes.postgres.url().replace("//cups", "//admin");
    let require_standby = |nodes: &Nodes, name: &str| {
        let set = format!("ALTER SYSTEM SET synchronous_standby_names = '{name}'");
        nodes.postgres.psql(&admin, &[&set, "SELECT pg_reload_conf()"]);
    };
    let waiting = "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'SyncRep'";
    let _player = nodes[0].spawn("ana", "play sticks --agent random --games 100000 --json");
    eventually(|| "play".into(), || nodes.owner("sticks"));

    require_standby(&nodes, "absent");
    nodes.await_health(0, 503);
    let cancelled = || nodes.postgres.log().matches("canceling wait for synchronous").count();
    eventually(|| nodes.postgres.log(), || (cancelled() >= 3).then_some(()));
    assert!(nodes.postgres.query(waiting).parse::<u32>().unwrap() <= 2);

    require_standby(&nodes, "");
    nodes.await_health(0, 200);
    nodes[0].run("bo", "play takeaway --agent random --json").text();

    require_standby(&nodes, "absent");
    nodes.await_health(0, 503);
    nodes[0].stop_with("TERM");
    eventually(|| "no session".into(), || (nodes.postgres.query(waiting) == "0").then_some(()));
}
