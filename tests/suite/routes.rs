//! The read-only HTTP routes.

use serde_json::{Value, json};

use crate::support::{OPERATOR, Server, sit};

fn get(server: &Server, path: &str) -> (u16, Value) {
    let response = server.http_get(&format!("/api/v1/{path}"), "");
    let (head, body) = response.split_once("\r\n\r\n").unwrap();
    (head.split(' ').nth(1).unwrap().parse().unwrap(), serde_json::from_str(body).expect(body))
}

/// Every entry of `list`, fetched two at a time by passing `next` as `cursor`.
fn walk(server: &Server, path: &str, list: &str, cursor: &str) -> Vec<Value> {
    let (mut entries, mut next) = (Vec::new(), String::new());
    loop {
        let (status, page) = get(server, &format!("{path}limit=2&{cursor}={next}"));
        let more = page[list].as_array().unwrap_or_else(|| panic!("{status} {page}"));
        assert!(more.len() <= 2);
        entries.extend_from_slice(more);
        if page["next"].is_null() {
            return entries;
        }
        next = page["next"].to_string().replace('"', "");
    }
}

#[test]
fn pages_add_up_to_what_a_socket_is_told() {
    let server = Server::start();
    server.run(OPERATOR, "match sticks machine random --games 9 --json").text();
    server.run("ana", "play sticks --agent random --vs easy --rated --games 12").text();

    let games = walk(&server, "rooms/sticks/games?", "games", "before");
    assert!(games.len() == 21 && games.iter().rev().eq(&server.records("sticks")));
    assert_eq!(get(&server, &format!("rooms/Sticks/games/{}", games[3]["id"])).1, games[3]);

    let rooms = walk(&server, "rooms?", "rooms", "after");
    assert_eq!(rooms.len(), server.run("ana", "rooms --json").objects().len());
    assert_eq!(get(&server, "rooms/kalah").1["game"], "kalah");

    let cups = walk(&server, "rooms/sticks/machine?", "cups", "offset");
    assert_eq!(cups.len(), server.machine("sticks")["cups"].as_array().unwrap().len());
    assert_eq!(get(&server, "rooms/sticks/machine").1["machine"]["games"], 9);
    assert_eq!(get(&server, "rooms/sticks/machine?lesson=4").1["machine"]["games"], 4);

    let standings = walk(&server, "leaderboard?game=sticks&", "standings", "offset");
    assert!(standings.iter().any(|standing| standing["name"] == "easy"), "{standings:?}");
    assert_eq!(get(&server, "schema"), (200, cupmachine_protocol::schema()));
}

#[test]
fn a_tournament_is_listed_with_its_standings() {
    let server = Server::start();
    server.run(OPERATOR, "tournament create sticks --player easy --player hard").text();
    assert_eq!(walk(&server, "rooms/sticks/tournaments?", "tournaments", "before")[0]["id"], 1);
    let (status, tournament) = get(&server, "rooms/sticks/tournaments/1");
    assert_eq!((status, tournament["entrants"].as_array().map(Vec::len)), (200, Some(2)));
    assert_eq!(get(&server, "rooms/sticks/tournaments/2").0, 404);
}

#[test]
fn an_unlisted_room_is_nowhere_even_by_its_full_name() {
    let server = Server::start();
    let made = server.run("ana", "room create hidden --game sticks --unlisted --json").objects();
    let name = made[0]["name"].as_str().unwrap();
    server.run("ana", &format!("play {name} --agent random --rated --games 12")).text();

    for list in ["rooms", "leaderboard?game=sticks"] {
        assert!(!get(&server, list).1.to_string().contains("hidden"));
    }
    for rest in ["", "/machine", "/games", "/games/1", "/tournaments", "/tournaments/1"] {
        let answer = get(&server, &format!("rooms/{name}{rest}"));
        assert_eq!((answer.0, &answer), (404, &get(&server, &format!("rooms/nowhere{rest}"))));
    }
}

#[test]
fn a_refusal_has_a_status_and_a_code() {
    let server = Server::start();
    server.run(OPERATOR, "room set dots locked on").text();
    for (path, status, code) in [
        ("rooms?limit=many", 400, "bad_value"),
        ("rooms/kalah/games?after=18446744073709551615", 400, "bad_value"),
        ("rooms/kalah/machine?lesson=1", 400, "bad_value"),
        ("leaderboard?game=chess", 400, "bad_spec"),
        ("rooms/dots/games", 403, "locked"),
        ("rooms/kalah/games/1", 404, "unknown_game"),
        ("visitors", 404, "unsupported"),
    ] {
        let (found, refusal) = get(&server, path);
        assert_eq!((found, &refusal["code"]), (status, &json!(code)), "{path}");
    }
}

#[test]
fn an_address_that_asks_too_often_is_told_how_long_to_wait() {
    let server = Server::with_flags(&["--max-http-rate", "1", "--trust-proxy", "127.0.0.1"]);
    let ask = |path, address| server.http_get(path, &format!("X-Forwarded-For: {address}\r\n"));
    let is_refused = |response: &String| response.starts_with("HTTP/1.1 429");
    for path in ["/api/v1/rooms", "/j/BCDFGH", "/qr.svg"] {
        let responses: Vec<String> = (0..22).map(|_| ask(path, "192.0.2.1")).collect();
        assert!(!responses[..10].iter().any(is_refused), "{path}");
        let refusal = responses.iter().find(|response| is_refused(response)).expect(path);
        let wait = refusal.lines().find_map(|line| line.strip_prefix("retry-after: ")).unwrap();
        assert!((1..=10).contains(&wait.parse().unwrap()) && refusal.contains("limit_reached"));
        assert!(!is_refused(&ask(path, "192.0.2.2")));
    }
    for path in ["/", "/healthz", "/metrics"] {
        assert!((0..22).all(|_| ask(path, "192.0.2.1").starts_with("HTTP/1.1 200")));
    }
}

#[test]
fn only_a_page_of_an_allowed_origin_may_read_them() {
    let server = Server::with_flags(&["--allow-origin", "https://school.example/"]);
    let ask = |path, origin| server.http_get(path, &format!("Origin: {origin}\r\n"));
    for path in ["/api/v1/rooms", "/api/v1/rooms/nowhere", "/api/v1/schema"] {
        let allowed = ask(path, "https://school.example");
        assert!(allowed.contains("access-control-allow-origin: https://school.example\r\n"));
        let other = ask(path, "https://other.example");
        assert!(other.contains("vary: Origin\r\n") && !other.contains("access-control"));
    }
    assert!(!ask("/metrics", "https://school.example").contains("access-control"));
}

/// Reads a machine at `server`, which may be another node than the `owner` of its room.
pub async fn a_learning_machine_is_not_rebuilt(server: &Server, owner: &Server) {
    let mut ana = owner.enter("ana", "reversi", &[]).await;
    let rebuilds = |server: &Server, count| {
        server.http_get("/metrics", "").contains(&format!("\ncupmachine_rebuilds_total {count}\n"))
    };
    let body = |query| {
        let response = server.http_get(&format!("/api/v1/rooms/reversi/machine?{query}"), "");
        serde_json::from_str::<Value>(response.split_once("\r\n\r\n").unwrap().1).unwrap()
    };
    for games in 1..=2 {
        let seated = ana.seated(sit("machine", Default::default())).await;
        ana.play_out(seated).await;
        let page = body("limit=1");
        assert_eq!(
            (&page["machine"]["games"], &page["cup_kind"]),
            (&json!(games), &json!("patterns"))
        );
    }
    assert!(rebuilds(server, 0) && rebuilds(owner, 0));
    assert_eq!(body("lesson=1")["machine"]["games"], 1);
    assert!(rebuilds(server, 1));
}

#[tokio::test]
async fn a_machine_that_is_in_memory_is_read_there() {
    let server = Server::start();
    a_learning_machine_is_not_rebuilt(&server, &server).await;
}
