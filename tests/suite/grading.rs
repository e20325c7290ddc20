//! `grade` on bots in shell. The kit's tests have those in Python.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::support::{Finished, Running, eventually};

const FIRST: &str = "echo move $a $first";
const LAST: &str = "echo move $a ${legal##* }";

/// A folder whose `class` holds bots that each do their deed at every turn.
fn course(bots: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("class")).unwrap();
    bots.iter().for_each(|(name, deed)| submit(folder.path(), name, deed));
    folder
}

fn submit(folder: &Path, name: &str, deed: &str) {
    let cases = format!("legal) first=$a legal=\"$a${{b:+ $b}}\";; go) {deed};;");
    let script = format!("#!/bin/sh\nwhile read -r word a b; do case $word in {cases} esac; done");
    fs::write(folder.join("class").join(name), script).unwrap();
}

fn command(folder: &TempDir, options: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cupmachine"));
    command.current_dir(folder).args(["grade", "kalah:4x3", "class", "--json", "--time=60s"]);
    command.arg("--critic=alphabeta:depth=2").args(options.split_whitespace());
    command
}

fn grade(folder: &TempDir, options: &str) -> Finished {
    command(folder, options).output().unwrap().into()
}

fn row(finished: &Finished, name: &str) -> Value {
    finished.objects().into_iter().find(|row| row["name"] == name).unwrap()
}

#[test]
fn grades_depend_on_neither_the_cores_nor_the_order() {
    let options = "--games=6 --seed=3 --reference random greedy";
    let one = grade(&course(&[("a", FIRST), ("z", LAST)]), &format!("--jobs=1 {options}"));
    let other = grade(&course(&[("z", FIRST), ("a", LAST)]), &format!("--jobs=4 {options}"));
    assert_ne!(row(&one, "a")["points"], row(&one, "z")["points"]);
    for (before, after) in [("a", "z"), ("z", "a")] {
        for field in ["points", "wins", "losses", "faults"] {
            assert_eq!(row(&one, before)[field], row(&other, after)[field]);
        }
    }
}

#[test]
fn an_interrupted_run_goes_on_where_it_stopped() {
    let slow = format!("sleep 0.03; {LAST}");
    let folder = course(&[("a", FIRST), ("b", LAST), ("c", &slow)]);
    let running = Running::spawn(command(&folder, "--jobs=1"));
    let journal = || fs::read_to_string(folder.path().join("grades/journal.txt"));
    eventually(|| running.said(), || journal().ok()?.contains("\"games\"").then_some(()));
    running.signal("INT");
    running.finish().assert_fails(130, "The same command goes on");

    let resumed = grade(&folder, "");
    assert!(resumed.stderr.contains("of the 3 matches are kept"), "{resumed:?}");
    assert_eq!(resumed.text(), grade(&folder, "--out=unbroken").text());
}

#[test]
fn only_a_changed_submission_plays_again() {
    let folder = course(&[("a", FIRST), ("b", LAST), ("c", "exit 3")]);
    let broken = row(&grade(&folder, ""), "c");
    assert_eq!((&broken["points"], &broken["games"]), (&0.into(), &8.into()));
    submit(folder.path(), "c", FIRST);
    let mended = grade(&folder, "");
    assert!(mended.stderr.contains("1 of the 3 matches are kept"), "{mended:?}");
    assert_eq!(row(&mended, "c")["points"], row(&mended, "a")["points"]);
}

#[test]
fn without_bubblewrap_it_says_so_and_still_grades() {
    let folder = course(&[("a", FIRST), ("b", LAST)]);
    let finished: Finished = command(&folder, "").env("PATH", "").output().unwrap().into();
    assert!(finished.stderr.contains("NOT confined, because bubblewrap is not installed"));
    assert_eq!(row(&finished, "a")["faults"], 0);
}

#[test]
fn a_folder_that_cannot_be_graded_is_explained() {
    grade(&course(&[]), "").assert_fails(2, "holds no Python file");
    grade(&course(&[("a", FIRST)]), "").assert_fails(2, "--reference random");
    grade(&course(&[("a", FIRST)]), "--out=class").assert_fails(2, "give --out another");
}
