//! The files in deploy/, under the programs that read them.

use std::fs;
use std::net::TcpStream;
use std::process::{Child, Command};

use serde_json::{Value, json};

use crate::support::{Finished, Nodes, OPERATOR, Running, Server, eventually, run, signal};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/deploy");
const UPGRADE: [&str; 4] = [
    "Connection: upgrade",
    "Upgrade: websocket",
    "Sec-WebSocket-Version: 13",
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==",
];

fn read(name: &str) -> String {
    fs::read_to_string(format!("{FOLDER}/{name}")).unwrap()
}

fn output(command: &mut Command) -> Finished {
    command.output().unwrap().into()
}

fn assert_are_settings(text: &str) {
    let help = run(&["serve", "--help"]).stdout;
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let variables: Vec<_> = words.filter(|word| word.starts_with("CUPMACHINE_")).collect();
    assert!(!variables.is_empty());
    assert!(variables.iter().all(|variable| help.contains(variable)), "{variables:?}");
}

/// The real site, with only its ports and paths changed. It listens at the address of `front`.
struct Site<'a> {
    front: &'a Server,
    plain_address: String,
    nginx: Option<Child>,
}

impl Site<'_> {
    fn new(front: &Server) -> Site<'_> {
        let made = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
        fs::write(front.path("fullchain.pem"), made.cert.pem()).unwrap();
        fs::write(front.path("privkey.pem"), made.signing_key.serialize_pem()).unwrap();
        let (folder, plain_address) =
            (front.path("").display().to_string(), Server::not_started().address.clone());
        let site = read("nginx/site.conf")
            .replace("listen [::]", "# ")
            .replace("listen 80", &format!("listen {plain_address}"))
            .replace("listen 443", &format!("listen {}", front.address))
            .replace("/etc/cupmachine/tls/", &folder)
            .replace("/var/log/nginx/", &folder);
        fs::write(front.path("site.conf"), site).unwrap();
        Site { front, plain_address, nginx: None }
    }

    /// nginx on this main file, whose `http` block gains the site's folder for its temporary files.
    fn nginx(&self, main: &str) -> Command {
        let temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
            .map(|kind| format!("{kind}_temp_path {kind};"));
        let main =
            main.replace("http {", &format!("http {{ access_log off; {}", temporary.concat()));
        fs::write(self.front.path("nginx.conf"), main).unwrap();
        let mut nginx = Command::new("nginx");
        nginx.arg("-p").arg(self.front.path(""));
        nginx.args(["-c", "nginx.conf", "-e", "stderr", "-g", "daemon off; pid pid;"]);
        nginx
    }

    fn serve(&mut self, nodes: &[String]) {
        let (example, upstream) =
            ("server 127.0.0.1:7878 fail_timeout=2s;", read("nginx/nodes.conf"));
        assert!(upstream.contains(example));
        let lines = nodes.iter().map(|node| example.replace("127.0.0.1:7878", node));
        let upstream = upstream.replace(example, &lines.collect::<String>());
        let main = format!("events {{}}\nhttp {{\n{upstream}\ninclude site.conf; }}");
        self.nginx = Some(self.nginx(&main).spawn().unwrap());
        eventually(|| "nginx".into(), || TcpStream::connect(&self.front.address).ok());
    }

    /// The whole response.
    fn get(&self, url: &str, headers: &[&str]) -> String {
        let mut curl = Command::new("curl");
        curl.args(["--silent", "--include", "--noproxy", "*", "--cacert"]);
        curl.arg(self.front.path("fullchain.pem")).arg(url);
        output(curl.args(headers.iter().flat_map(|header| ["--header", header]))).stdout
    }

    fn spawn(&self, user: &str, line: &str) -> Running {
        let mut command = self.front.command(user, &line.split(' ').collect::<Vec<_>>());
        command.env("CUPMACHINE_SERVER", format!("https://{}", self.front.address));
        command.env("SSL_CERT_FILE", self.front.path("fullchain.pem")).env_remove("SSL_CERT_DIR");
        Running::spawn(command)
    }
}

impl Drop for Site<'_> {
    fn drop(&mut self) {
        if let Some(mut nginx) = self.nginx.take() {
            signal(nginx.id(), "TERM");
            let _ = nginx.wait();
        }
    }
}

#[test]
#[ignore = "needs nginx, curl and PostgreSQL"]
fn nginx_carries_games_over_tls_while_each_node_restarts_and_logs_no_secret() {
    let mut nodes = Nodes::start(2, &["--trust-proxy", "127.0.0.1"]);
    let front = Server::not_started();
    let mut site = Site::new(&front);
    site.serve(&nodes.addresses());
    let url = format!("https://{}", front.address);

    let made = site.spawn("ana", "room create class --game sticks --unlisted --json").finish();
    let room = made.objects()[0]["name"].as_str().unwrap().to_owned();
    assert!(site.get(&format!("{url}/r/{room}"), &[]).contains("<html"));
    assert!(site.get(&format!("{url}/api/v1/rooms"), &[]).contains(r#""name":"kalah""#));
    assert!(site.get(&format!("{url}/metrics"), &[]).starts_with("HTTP/1.1 404"));
    let redirected = site.get(&format!("http://{}/r/{room}", site.plain_address), &[]);
    assert!(redirected.contains(&format!("Location: https://127.0.0.1/r/{room}")));
    // An unknown subprotocol is refused after the origin has passed, which ends the call.
    for (origin, saying) in [(&*url, "unsupported_version"), ("https://example.org", "not_allowed")]
    {
        let extra = [&format!("Origin: {origin}"), "Sec-WebSocket-Protocol: none"];
        assert!(site.get(&format!("{url}/ws"), &[&UPGRADE[..], &extra].concat()).contains(saying));
    }

    let order = format!("match {room} machine random --games 12 --pace 20ms --json");
    let playing = site.spawn("ana", &order);
    for node in 0..2 {
        playing.wait_for_times(r#""winner""#, 2 * node + 1);
        assert_eq!(nodes[node].stop_with("TERM"), Some(0));
        let page = || site.get(&format!("{url}/r/{room}"), &[]);
        eventually(page, || page().starts_with("HTTP/1.1 200").then_some(()));
        nodes[node].restart();
    }
    let told = playing.finish().objects();
    assert_eq!((told.len(), &told), (12, &nodes[0].records(&room)));
    assert_eq!(nodes[1].machine(&room)["games"], 12);

    let logs = ["access.log", "error.log"].map(|log| fs::read_to_string(front.path(log)).unwrap());
    let logs = logs.concat() + &nodes[0].log() + &nodes[1].log();
    assert!(logs.contains("GET 200") && !logs.contains(&room), "{logs}");
}

#[test]
#[ignore = "needs systemd-analyze"]
fn the_unit_is_valid_and_confined() {
    let (place, unit) = (Server::not_started(), read("cupmachine.service"));
    assert_are_settings(&unit);
    let path = place.path("cupmachine.service");
    let binary = env!("CARGO_BIN_EXE_cupmachine");
    fs::write(&path, unit.replace("/usr/local/bin/cupmachine", binary)).unwrap();
    let verified = output(Command::new("systemd-analyze").arg("verify").arg(&path));
    assert!(verified.text().is_empty() && !verified.stderr.contains("cupmachine"), "{verified:?}");
    // An exposure of at most 2 out of 10.
    let judge = ["security", "--offline=true", "--threshold=20"];
    output(Command::new("systemd-analyze").args(judge).arg(&path)).text();
}

#[test]
#[ignore = "needs docker-compose and nginx"]
fn the_compose_file_is_valid_and_insists_on_its_secrets() {
    let compose = || {
        let mut command = Command::new("docker-compose");
        command.current_dir(FOLDER).args(["--env-file", "/dev/null", "config", "--format", "json"]);
        command.env("CUPMACHINE_OPERATOR_KEY", "key").env_remove("POSTGRES_PASSWORD");
        command
    };
    output(&mut compose()).assert_fails(1, "set POSTGRES_PASSWORD");
    let config: Value =
        serde_json::from_str(output(compose().env("POSTGRES_PASSWORD", "word")).text()).unwrap();
    let address = |name: &str| {
        config["services"][name]["networks"]["default"]["ipv4_address"].as_str().unwrap()
    };
    let main = config["configs"]["nginx"]["content"].as_str().unwrap();
    for node in ["node1", "node2"] {
        let environment = &config["services"][node]["environment"];
        assert_are_settings(&environment.to_string());
        assert_eq!(environment["CUPMACHINE_TRUST_PROXY"], address("proxy"));
        assert!(main.contains(&format!("server {}:7878", address(node))));
    }
    assert_are_settings(&read("Dockerfile"));

    let front = Server::not_started();
    let main = main.replace("user nginx;", "").replace("/etc/nginx/", "");
    output(Site::new(&front).nginx(&main).arg("-t")).text();
}

#[test]
#[ignore = "needs PostgreSQL"]
fn every_metric_of_an_alert_is_one_that_a_node_has() {
    let nodes = Nodes::start(1, &[]);
    nodes[0].run(OPERATOR, "play sticks --agent random").text();
    let (metrics, rules) = (nodes[0].http_get("/metrics", ""), read("alerts.yml"));
    let words = rules.split(|c: char| !c.is_ascii_lowercase() && c != '_');
    let used: Vec<&str> = words.filter(|word| word.starts_with("cupmachine_")).collect();
    let served: Vec<&str> =
        metrics.lines().filter_map(|line| line.split([' ', '{']).next()).collect();
    assert!(used.len() > 5 && used.iter().all(|name| served.contains(name)), "{used:?}\n{metrics}");
}

/// Each rule must fire on a fault of its own, and on no other, at Prometheus's default interval.
#[test]
#[ignore = "needs promtool"]
fn each_alert_fires_on_its_fault() {
    let slow = [("0.1", "0+10x20"), ("1", "0+20x20"), ("+Inf", "0+20x20")]
        .map(|(le, values)| (format!("cupmachine_commit_seconds_bucket{{le='{le}'}}"), values));
    let one = |series: &str, values| vec![(series.to_owned(), values)];
    let faults = [
        (Some("NodeDown"), one("up{job='cupmachine'}", "1x10 0x10")),
        (Some("CommitsFailing"), one("cupmachine_commit_failures_total", "0x12 1x8")),
        (Some("LeaseLost"), one("cupmachine_lease_held", "1x10 0x10")),
        (Some("CommitsSlow"), slow.to_vec()),
        (Some("RoomsFailing"), one("cupmachine_room_failures_total", "0+1x20")),
        (Some("RelaysFailing"), one("cupmachine_relay_failures_total", "0+1x20")),
        (Some("NearlyFull"), one("cupmachine_connections", "17000x20")),
        (Some("AgentsWaiting"), one("cupmachine_waiting_jobs", "60x20")),
        // Faults that are over, and the links that break when a node restarts.
        (None, one("cupmachine_commit_failures_total", "0 9x20")),
        (None, one("cupmachine_relay_failures_total", "0x9 30x10")),
    ];
    let rules = read("alerts.yml").matches("- alert:").count();
    assert_eq!(faults.iter().filter(|(alert, _)| alert.is_some()).count(), rules);
    let tests = faults.map(|(alert, input)| {
        let input =
            input.iter().map(|(series, values)| json!({"series": series, "values": values}));
        let firing = alert
            .map(|name| json!({"labels": format!("{{alertname='Cupmachine{name}'}}"), "value": 1}));
        json!({
            // With exactly a minute, a range of one would hold two samples, as it never really does.
            "interval": "61s",
            "input_series": Vec::from_iter(input),
            "promql_expr_test": [{
                "expr": "count by (alertname) (ALERTS{alertstate='firing'})",
                "eval_time": "15m",
                "exp_samples": Vec::from_iter(firing),
            }],
        })
    });
    let file = tempfile::NamedTempFile::new().unwrap();
    let all = json!({"rule_files": [format!("{FOLDER}/alerts.yml")], "tests": tests});
    fs::write(&file, all.to_string()).unwrap();
    output(Command::new("promtool").args(["test", "rules"]).arg(file.path())).text();
}
