use std::process::{Command, Output};

use serde_json::Value;

/// What a command left behind.
#[derive(Debug)]
pub struct Finished {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// Runs a command that needs no server.
pub fn run(arguments: &[&str]) -> Finished {
    Command::new(env!("CARGO_BIN_EXE_cupmachine")).args(arguments).output().unwrap().into()
}

impl From<Output> for Finished {
    fn from(output: Output) -> Finished {
        Finished {
            status: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Finished {
    /// Standard output of a command that succeeded.
    #[track_caller]
    pub fn text(&self) -> &str {
        assert_eq!(self.status, Some(0), "{self:?}");
        &self.stdout
    }

    /// The JSON lines of a command that succeeded.
    #[track_caller]
    pub fn objects(&self) -> Vec<Value> {
        self.text().lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }

    #[track_caller]
    pub fn assert_fails(&self, status: i32, saying: &str) {
        assert_eq!(self.status, Some(status), "{self:?}");
        assert!(self.stderr.contains(saying), "{self:?}");
    }
}
