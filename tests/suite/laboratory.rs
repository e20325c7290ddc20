//! `simulate`, `train`, `fit`, and the machine files that `train` writes.

use std::fs;

use serde_json::{Value, json};

use crate::support::run;

fn last_object(arguments: &[&str]) -> Value {
    run(&[arguments, &["--json"]].concat()).objects().pop().unwrap()
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

#[test]
fn simulate_reports_quantiles_and_the_capped_mean_repeatably() {
    let arguments = words("simulate sticks:2 --runs 20000 --cap 100 --opponent perfect --seed 1");
    let found = last_object(&arguments);
    assert_eq!(found["median"], 6);
    assert!((found["capped_mean"].as_f64().unwrap() - 14.81).abs() < 0.6, "{found}");
    assert!((found["exact_capped_mean"].as_f64().unwrap() - 14.81).abs() < 0.005);
    assert!((600..1000).contains(&found["unfinished"].as_u64().unwrap()));
    assert_eq!(found, last_object(&arguments));
    assert!(run(&arguments).text().contains("with runs capped at 100 games"));
}

#[test]
fn one_run_of_one_game_is_told_in_the_singular() {
    let single = run(&words("simulate sticks:2 --runs 1 --cap 1"));
    for part in ["perfect, 1 run\n", "capped at 1 game\n", "1 of 1 run\n"] {
        assert!(single.text().contains(part), "{single:?}");
    }
    let sweep = run(&words("simulate --sweep 2-3 --runs 1 --cap 1"));
    assert!(sweep.text().contains("1 run each, capped at 1 game\n"), "{sweep:?}");
}

#[test]
fn simulate_says_when_the_machine_can_never_be_perfect() {
    assert!(run(&["simulate", "sticks:9"]).text().contains("can never be perfect"));
    let found = last_object(&words("simulate sticks:9 --runs 50 --cap 70"));
    assert_eq!(
        [&found["unfinished"], &found["capped_mean"], &found["median"]],
        [&json!(50), &json!(70.0), &Value::Null]
    );
}

#[test]
fn tables_and_plots_are_written() {
    let folder = tempfile::tempdir().unwrap();
    let [csv, svg] =
        ["out.csv", "out.svg"].map(|name| folder.path().join(name).display().to_string());
    for (command, header, rows) in [
        ("simulate sticks --runs 100 --curve 30", "game,win_rate,bad_balls,", 31),
        ("simulate sticks:1 --runs 1 --cap 1", "game,win_rate,bad_balls,", 2),
        ("simulate --sweep 2..9 --runs 50", "sticks,cap,capped_mean,", 8),
        ("simulate --sweep 3-3 --runs 1", "sticks,cap,capped_mean,", 1),
        ("train sticks --games 50 --test-games 20", "games,score,", 4),
        ("train pegs:cross --games 0 --test-games 1", "games,score,", 1),
    ] {
        run(&[words(command), vec!["--csv", &csv, "--svg", &svg]].concat()).text();
        let (table, plot) = (fs::read_to_string(&csv).unwrap(), fs::read_to_string(&svg).unwrap());
        assert!(
            table.starts_with(header) && table.lines().count() == rows + 1,
            "{command}: {table}"
        );
        assert!(plot.trim_end().ends_with("</svg>") && !plot.contains("NaN"), "{command}");
    }
}

#[test]
fn train_ends_with_the_games_and_the_score() {
    let arguments =
        words("train kalah --games 300 --opponent greedy:noise=0.3 --test greedy --seed 1");
    let last = last_object(&arguments);
    assert_eq!((&last["games"], &last["rule"]), (&json!(300), &json!("patterns")));
    assert!(last["score"].as_f64().unwrap() > 0.8, "{last}");
    assert_eq!(
        ["wins", "draws", "losses"].map(|key| last[key].as_u64().unwrap()).iter().sum::<u64>(),
        1000
    );
}

#[test]
fn train_learns_from_records_and_says_what_it_left_out() {
    let folder = tempfile::tempdir().unwrap();
    let [records, saved] =
        ["games.jsonl", "m.json"].map(|name| folder.path().join(name).display().to_string());
    let train = |text: &str| {
        fs::write(&records, text).unwrap();
        run(&[words("train sticks:4 --json --level --records"), vec![&records, "--save", &saved]]
            .concat())
    };
    let whole = r#"{"game": "sticks:4", "moves": ["1", "1", "2"]}"#;
    let resigned = r#"{"game": "sticks:4", "moves": ["2"], "ending": "resigned"}"#;
    let other = r#"{"game": "kalah", "moves": []}"#;

    let finished = train(&[whole, resigned, whole, other].join("\n"));
    let last = finished.objects().pop().unwrap();
    assert!(
        last["games"] == 2 && last["level"].is_string() && last["rating"].is_number(),
        "{last}"
    );
    assert!(
        finished.stderr.contains("1 record of another game, such as kalah, and 1 game not played")
    );
    let machine: Value = serde_json::from_slice(&fs::read(&saved).unwrap()).unwrap();
    assert_eq!(machine["cups"][2], json!({"position": "4", "balls": {"1": 4, "2": 2}}));

    train(other).assert_fails(2, "holds no whole game of sticks:4");
    train("").assert_fails(2, "holds no record");
    train(&[whole, &whole.replace("\"2\"", "\"3\"")].join("\n")).assert_fails(2, "line 2: move 3");
}

#[test]
fn a_saved_machine_plays_frozen_and_trains_on() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("My Machine.json").display().to_string();
    let agent = format!("machine:{file}");
    run(&[words("train sticks --games 500 --opponent perfect --seed 1 --save"), vec![&file]]
        .concat())
    .text();
    assert_eq!(last_object(&["think", "sticks", "--agent", &agent, "--all"])["move"], "2");
    let score = last_object(&[
        "arena",
        "sticks",
        &agent,
        "random",
        "--opening",
        "0",
        "--seed",
        "1",
    ])["score"]
        .clone();
    assert!(score.as_f64().unwrap() > 0.8, "{score}");
    assert!(
        last_object(&["train", "sticks", "--games", "0", "--from", &file])["score"]
            .as_f64()
            .unwrap()
            > 0.95
    );

    run(&["arena", "kalah", &agent, "random"])
        .assert_fails(2, "My Machine.json is a machine for sticks, not for kalah");
    fs::write(
        &file,
        fs::read_to_string(&file).unwrap().replace("\"lessons\":500", "\"lessons\":501"),
    )
    .unwrap();
    run(&["think", "sticks", "--agent", &agent]).assert_fails(2, "My Machine.json is damaged");
}

#[test]
fn fit_reports_its_rounds_and_saves_the_weights() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("weights.bin").display().to_string();
    let last = last_object(&[words("fit reversi --games 5 --seed 1 --save"), vec![&file]].concat());
    assert_eq!((&last["games"], &last["seed"]), (&json!(5), &json!(1)));
    assert!(fs::read(file).unwrap().iter().any(|weight| *weight != 0));
}

#[test]
fn bad_input_is_refused_before_any_work() {
    for (command, saying) in [
        ("fit kalah", "kalah has no weights to fit; name reversi"),
        ("fit reversi:6x6", "reversi:6x6 has no weights to fit"),
        ("fit reversi --games 0", "0 is not in 1..="),
        ("fit reversi --save no/such/weights.bin", "its folder does not exist"),
        ("simulate kalah", "cupmachine train"),
        ("simulate sticks --rule patterns", "use classic, menace or gardner"),
        ("simulate sticks --opponent corners", "corners"),
        ("simulate inverted --sweep 2-9", "no heap to sweep"),
        ("simulate --sweep 9-2", "such as 2-20"),
        ("simulate --runs 0", "--runs"),
        ("train sticks --rule patterns", "sticks has no patterns"),
        ("train kalah --games 1000000000 --test perfect", "too large for perfect play"),
        (
            "train kalah --games 1000000000 --save /no/such/folder/m.json",
            "its folder does not exist",
        ),
        ("train kalah --from /no/such/file", "cannot read /no/such/file"),
        ("think kalah --agent machine", "write machine:FILE"),
    ] {
        run(&words(command)).assert_fails(2, saying);
    }
}
