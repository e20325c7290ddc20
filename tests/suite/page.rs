//! The web page as it is served: its files, its policy and its codes.

use std::io::Read;

use cupmachine_protocol::{Reply, Request, Terms, code};
use flate2::read::GzDecoder;

use crate::support::{Server, sit};

const FIRST_LOAD_BYTES: usize = 150_000;

fn body(response: &[u8]) -> &[u8] {
    &response[response.windows(4).position(|bytes| bytes == b"\r\n\r\n").unwrap() + 4..]
}

/// The compressed bytes of a document, of all that it names, and of the longest language.
fn first_load(server: &Server, page: &str) -> usize {
    let index = server.http_get(page, "");
    let links = ["href=\"", "src=\""].into_iter().flat_map(|name| index.split(name).skip(1));
    let mut paths: Vec<&str> = links.map(|rest| rest.split('"').next().unwrap()).collect();
    paths.sort_unstable();
    paths.dedup();
    let size = |path: &str| {
        assert!(path.starts_with("/web/"), "{path}");
        let plain = server.http_bytes(path, "Accept-Encoding: gzip;q=0\r\n");
        assert!(plain.starts_with(b"HTTP/1.1 200"), "{path}");
        let compressed = server.http_bytes(path, "Accept-Encoding: br, gzip\r\n");
        let mut unpacked = Vec::new();
        GzDecoder::new(body(&compressed)).read_to_end(&mut unpacked).unwrap();
        assert_eq!(unpacked, body(&plain), "{path}");
        body(&compressed).len()
    };
    let strings = ["en", "fr", "ro"].map(|code| size(&format!("/web/x/strings/{code}.js")));
    let named: usize = paths.into_iter().map(size).sum();
    body(index.as_bytes()).len() + named + strings.into_iter().max().unwrap()
}

#[test]
fn the_first_load_is_small_and_all_from_this_server() {
    let server = Server::start();
    for page in [
        "/",
        "/r/sticks?join=abc",
        "/r/sticks/projector",
        "/invent",
        "/r/sticks/tv",
        "/r/sticks/standings",
    ] {
        let total = first_load(&server, page);
        println!("first load of {page}: {total} bytes");
        assert!(total < FIRST_LOAD_BYTES, "{page}: {total}");
    }
}

#[test]
fn a_document_names_what_its_own_page_imports() {
    let server = Server::start();
    let room = server.http_get("/r/sticks", "");
    assert!(room.contains("/boards/grid/layout.js"), "{room}");
    for other in ["/invent/", "/projector/", "/host/", "/strings/"] {
        assert!(!room.contains(other), "{other} in {room}");
    }
    assert!(server.http_get("/r/sticks/projector", "").contains("/projector/style.css"));
    assert!(room.contains(&format!("connect-src 'self' ws://{0} wss://{0};", server.address)));
}

#[test]
fn every_page_has_the_strict_policy_and_no_path_leaves_the_folder() {
    let server = Server::start();
    for path in ["/", "/invent", "/r/sticks", "/r/sticks/", "/r/sticks/projector", "/r/%3Cb%3E"] {
        let page = server.http_get(path, "");
        assert!(page.starts_with("HTTP/1.1 200") && page.contains("<!doctype html>"), "{path}");
        assert!(page.contains("content-security-policy: default-src 'none'; script-src 'self';"));
        assert!(!page.contains("unsafe-"));
    }
    for path in ["/r", "/r/a/b", "/web/x/../Cargo.toml", "/web/x/wire.d.ts", "/web", "/web/x"] {
        assert!(server.http_get(path, "").starts_with("HTTP/1.1 404"), "{path}");
    }
}

#[test]
fn a_qr_code_is_made_only_for_a_link_to_this_server() {
    let server = Server::start();
    let code_of = |link: &str| server.http_get(&format!("/qr.svg?link={link}"), "");
    let own = format!("http%3A%2F%2F{}", server.address);
    assert!(code_of(&format!("{own}/r/sticks")).contains("<svg"));
    let too_long = format!("{own}/{}", "x".repeat(300));
    for link in ["", "http://elsewhere.example/", &format!("{own}@elsewhere.example/"), &too_long] {
        assert!(code_of(link).starts_with("HTTP/1.1 400"), "{link}");
    }
}

#[tokio::test]
async fn a_join_code_leads_to_its_room() {
    let server = Server::start();
    let mut teacher = server.enter("teacher", "kalah", &[]).await;
    let ask = |room: &str| Request::GetJoinCode { room: room.to_owned() };
    assert_eq!(teacher.refusal(ask("nowhere")).await, code::UNKNOWN_ROOM);
    let Reply::JoinCode { code } = teacher.ask(ask("Kalah")).await else { panic!("no code") };
    let followed = server.http_get(&format!("/j/{}", code.to_lowercase()), "");
    assert!(followed.starts_with("HTTP/1.1 303") && followed.contains("location: /r/kalah\r\n"));
    assert!(server.http_get("/j/AAAAAA", "").contains("location: /?code=unknown\r\n"));
}

#[tokio::test]
async fn a_replay_has_every_position() {
    let server = Server::start();
    let mut pupil = server.enter("pupil", "kalah", &[]).await;
    let seated = pupil.seated(sit("random", Terms::default())).await;
    let played = pupil.play_out(seated).await;
    let reply = pupil.ask(Request::GetReplay { id: played.id }).await;
    let Reply::Replay { record, positions, scores } = reply else { panic!("no replay") };
    assert_eq!(*record, played);
    assert_eq!([positions.len(), scores.len()], [played.moves.len() + 1; 2]);
    assert_eq!((&*positions[0], scores[0]), ("4,4,4,4,4,4 4,4,4,4,4,4 0,0 0", [0, 0]));
    assert_eq!((positions.last(), scores.last()), (Some(&played.position), Some(&played.score)));
    assert_eq!(pupil.refusal(Request::GetReplay { id: 99 }).await, code::UNKNOWN_GAME);
}
