//! The page in real browsers. Each test runs the file of its name in `tests/browser`.

use std::process::Command;

fn run(name: &str) {
    let output = Command::new("node")
        .args(["--test", "--test-reporter=spec", &format!("tests/browser/{name}.test.js")])
        .env("CUPMACHINE_BINARY", env!("CARGO_BIN_EXE_cupmachine"))
        .output()
        .expect("these tests need Node, the browsers and `npm ci`");
    let [report, errors] =
        [&output.stdout, &output.stderr].map(|said| String::from_utf8_lossy(said));
    assert!(output.status.success(), "{report}{errors}");
}

macro_rules! in_browsers {
    ($($name:ident),+) => {$(
        #[test]
        #[ignore = "needs Node, browsers and `npm ci`"]
        fn $name() {
            run(stringify!($name));
        }
    )+};
}

in_browsers!(
    access, classroom, engines, front, games, inventing, lessons, machine, paper, people,
    returning, safety, tournament, watching, words, written
);
