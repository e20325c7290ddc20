//! Borrowed machines, matches with links, reviews, and the machines' league.

use cupmachine_protocol::{Annotation, Played, Record, Reply, Request, Terms, code};

use crate::support::{Caller, OPERATOR, Server, eventually, sit};

/// The room `strong` plays sticks, and its machine has had 300 lessons.
fn with_a_trained_room(server: &Server) {
    server.run("teacher", "room create strong --game sticks").text();
    server.run("teacher", "match strong machine perfect --games 300 --swap").text();
}

#[test]
fn one_spelling_names_a_borrowed_machine_everywhere_and_its_games_teach_nothing() {
    let server = Server::start();
    with_a_trained_room(&server);
    for (user, line, name) in [
        ("teacher", "match strong machine machine@200", "machine@200"),
        (OPERATOR, "match sticks machine room:strong", "room:strong@300"),
        (OPERATOR, "match sticks machine machine:strong@7", "machine:strong@7"),
        ("ana", "play sticks --vs ROOM:Strong@0 --agent random", "room:strong@0"),
    ] {
        let record = server.run(user, &format!("{line} --json")).objects().remove(0);
        assert!(record["players"].as_array().unwrap().contains(&name.into()), "{record}");
        assert!(record["lesson"].is_null() && record["ending"] == "played", "{record}");
    }
    let taught = server.run(OPERATOR, "match sticks machine room:strong --teach --json");
    assert_eq!(taught.objects()[0]["lesson"], 1);
    let entered = server.run(OPERATOR, "tournament create sticks --player room:strong@9");
    assert!(entered.text().contains("room:strong@9"), "{entered:?}");

    let shown = ["room", "set", "sticks", "exhibition", "room:strong vs machine@0"];
    assert!(server.command(OPERATOR, &shown).output().unwrap().status.success());
    let record = server.run("ana", "tv sticks --games 1 --json").objects().remove(0);
    assert_eq!(record["players"], serde_json::json!(["room:strong", "machine@0"]));
}

#[test]
fn only_rooms_that_a_visitor_may_enter_lend_and_a_secret_name_stays_secret() {
    let server = Server::start();
    with_a_trained_room(&server);
    let created = server.run("teacher", "room create hidden --game sticks --unlisted --json");
    let secret = created.objects()[0]["name"].as_str().unwrap().to_owned();
    let played = server.run("ana", &format!("match sticks easy room:{secret} --json"));
    assert_eq!(played.objects()[0]["players"][1], "room:unlisted@0");
    let shown = ["room", "set", "sticks", "exhibition", &format!("easy vs room:{secret}")];
    assert!(!server.command(OPERATOR, &shown).output().unwrap().status.success());
    for (players, status, saying) in [
        ("easy room:hidden", 2, "there is no room"),
        ("easy room:kalah", 2, "plays kalah"),
        ("easy room:strong@301", 2, "from 0 to 300"),
        ("easy room:", 2, "names no room"),
        ("easy room:strong --rated", 1, "has no rating"),
    ] {
        server.run("ana", &format!("match sticks {players}")).assert_fails(status, saying);
    }
    server.run("teacher", "room set strong locked on").text();
    server.run("ana", "match sticks easy room:strong").assert_fails(1, "locked");
}

#[test]
fn a_match_with_a_borrowed_machine_is_watched_by_its_link_through_a_crash() {
    let mut server = Server::start();
    with_a_trained_room(&server);
    let order =
        server.spawn("ana", "match sticks perfect room:strong@0 --games 4 --swap --pace 100ms");
    order.wait_for("/r/sticks/match/1");
    let watch = format!("watch http://{}/r/sticks/match/1", server.address);
    let spectator = server.spawn("bo", &watch);
    spectator.wait_for("1 of 4 games");
    server.restart();
    let last_lines = |text: &str| text.lines().rev().take(2).map(String::from).collect::<Vec<_>>();
    let seen = last_lines(spectator.finish().text());
    assert!(
        seen[1].ends_with("room:strong@0, 4 of 4 games") && seen[0].contains("95%"),
        "{seen:?}"
    );
    order.finish().text();
    assert_eq!(last_lines(server.run("cy", &watch).text()), seen);
    server.run("cy", "watch sticks --match 99").assert_fails(2, "no match 99");
}

fn played(game: &str, moves: &[impl ToString]) -> Played {
    Played {
        game: game.into(),
        start: None,
        moves: moves.iter().map(ToString::to_string).collect(),
    }
}

async fn review(caller: &mut Caller, record: &Record) -> (Vec<Annotation>, u32) {
    let (mut all, mut left_out, mut first) = (Vec::new(), 0, Some(0));
    while first.is_some() {
        let Reply::Review { annotations, withheld, next } = caller
            .ask(Request::Review { played: played(&record.game, &record.moves), first })
            .await
        else {
            panic!()
        };
        all.extend(annotations);
        (left_out, first) = (left_out + withheld, next);
    }
    (all, left_out)
}

#[tokio::test]
async fn a_review_marks_mistakes_within_an_allowance_and_never_helps_in_a_rated_game() {
    let server = Server::with_flags(&["--max-reviewed", "8"]);
    let (mut ana, mut bo) =
        (server.enter("ana", "sticks", &[]).await, server.enter("bo", "sticks", &[]).await);
    let first = Terms { seat: Some(0), ..Terms::default() };
    let seated = ana.seated(sit("perfect", first)).await;
    let record = ana.play_out(seated).await;
    let (found, withheld) = review(&mut ana, &record).await;
    assert_eq!((found.len(), withheld), (record.moves.len(), 0));
    let better = found[0].better.as_ref().unwrap();
    assert_eq!((found[0].mark.as_deref(), found[0].value), (Some("??"), Some(-1.0)));
    assert_eq!((&*better.chosen, better.value), ("2", Some(1.0)));
    for _ in 0..3 {
        assert_eq!(review(&mut ana, &record).await.0, found, "what is kept costs nothing");
    }

    server.run("ana", "room create elsewhere --game sticks").text();
    let mut playing = server.enter("ana", "elsewhere", &[]).await;
    playing.seated(sit("easy", Terms { rated: true, ..first })).await;
    let analyse = |moves: &[&str]| Request::Analyse { played: played("sticks", moves) };
    for moves in [&[][..], &["2"], &["1", "2"]] {
        assert_eq!(ana.refusal(analyse(moves)).await, code::NOT_ALLOWED);
    }
    let set_up = Played { start: Some("6 1".into()), ..played("sticks:8", &[""; 0]) };
    assert_eq!(ana.refusal(Request::Analyse { played: set_up }).await, code::NOT_ALLOWED);
    assert_eq!(review(&mut ana, &record).await.1, 4);
    assert_eq!(review(&mut bo, &record).await, (found, 0));
    assert_eq!(bo.refusal(analyse(&["9"])).await, code::ILLEGAL_MOVE);

    let mut cy = server.enter("cy", "takeaway", &[]).await;
    let analyse = |moves: &[&str]| Request::Analyse { played: played("takeaway", moves) };
    for moves in 0..8 {
        cy.ask(analyse(&["1"; 8][..moves])).await;
    }
    assert_eq!(cy.refusal(analyse(&["1"; 8])).await, code::LIMIT_REACHED);
}

#[test]
fn the_league_ranks_the_public_rooms_that_have_had_a_lesson() {
    let server = Server::start();
    with_a_trained_room(&server);
    for room in ["weak", "shut"] {
        server.run("teacher", &format!("room create {room} --game sticks:8")).text();
        server.run("teacher", &format!("match {room} machine random")).text();
    }
    server.run("teacher", "room set shut locked on").text();
    let table = || server.run("ana", "league sticks --json").objects();
    let games =
        |row: &serde_json::Value| row["wins"].as_u64().unwrap() + row["losses"].as_u64().unwrap();
    let rows = eventually(
        || format!("{:?}", table()),
        || Some(table()).filter(|rows| games(&rows[0]) == 20),
    );
    let ranking: Vec<_> = rows
        .iter()
        .map(|row| format!("{} {} {}", row["rank"], row["room"], row["lessons"]))
        .collect();
    assert_eq!(ranking, [r#"1 "strong" 300"#, r#"2 "weak" 1"#]);
    assert_eq!(server.machine("weak")["games"], 1);
    server.run("ana", "league pegs").assert_fails(2, "for one player");
}
