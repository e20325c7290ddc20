//! A PostgreSQL of a test's own, in a temporary folder. The tests of the binary use this file too.

use std::fs::{self, File};
use std::os::unix::fs::{PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, geteuid, kill_process};
use tempfile::TempDir;

pub const PASSWORD: &str = "seven-matchboxes";

/// PostgreSQL refuses to run as root.
const NOBODY: u32 = 65534;
const PATIENCE: Duration = Duration::from_secs(100);

/// It listens on loopback only, asks for a password, and is stopped when dropped.
pub struct Scratch {
    port: u16,
    folder: TempDir,
    child: Option<Child>,
}

impl Scratch {
    pub fn start(port: u16) -> Scratch {
        let mut scratch = Scratch { port, folder: TempDir::new().unwrap(), child: None };
        give_away(scratch.folder.path());
        let password = scratch.keep("password", PASSWORD);
        let mut initdb = scratch.program("initdb");
        initdb.args(["--username=admin", "--auth=password", "--encoding=UTF8", "--no-locale"]);
        let made = initdb.arg("--no-sync").arg("--pwfile").arg(password).output();
        let made = made.expect("these tests need PostgreSQL's initdb");
        assert!(made.status.success(), "{made:?}");
        scratch.resume(&[]);
        let (admin, role) = (
            scratch.url_of("admin", "postgres"),
            format!("CREATE ROLE cups LOGIN PASSWORD '{PASSWORD}'"),
        );
        scratch.psql(&admin, &[&role, "CREATE DATABASE cups OWNER cups"]);
        scratch
    }

    /// Of a database that is empty at first, as its owner, who is no superuser.
    pub fn url(&self) -> String {
        self.url_of("cups", "cups")
    }

    /// What `psql` prints, without headings.
    pub fn query(&self, sql: &str) -> String {
        self.psql(&self.url(), &[sql])
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap()
    }

    /// Writes a file that only PostgreSQL's user can read.
    pub fn keep(&self, name: &str, text: &str) -> PathBuf {
        let path = self.folder.path().join(name);
        fs::write(&path, text).unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
        give_away(&path);
        path
    }

    /// Stops it at once, as a crash would, so that it must recover from its log.
    pub fn stop(&mut self) {
        if let Some(mut child) = self.child.take() {
            let _ = kill_process(Pid::from_child(&child), Signal::QUIT);
            let _ = child.wait();
        }
    }

    /// Starts it with these settings, each `name=value`, and waits until it answers.
    pub fn resume(&mut self, settings: &[&str]) {
        let (log, port) = (self.folder.path().join("log"), self.port.to_string());
        let mut postgres = self.program("postgres");
        postgres.args(["-h", "127.0.0.1", "-p", &port, "-k", ""]);
        postgres.args(settings.iter().flat_map(|setting| ["-c", setting]));
        let child =
            self.child.insert(postgres.stderr(File::create(&log).unwrap()).spawn().unwrap());
        let started = Instant::now();
        loop {
            let said = fs::read_to_string(&log).unwrap();
            if said.contains("ready to accept connections") {
                return;
            }
            assert!(child.try_wait().unwrap().is_none() && started.elapsed() < PATIENCE, "{said}");
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    fn url_of(&self, user: &str, database: &str) -> String {
        format!("postgres://{user}:{PASSWORD}@127.0.0.1:{}/{database}", self.port)
    }

    pub fn psql(&self, url: &str, statements: &[&str]) -> String {
        // A dump is longer than an argument may be.
        let script = tempfile::NamedTempFile::new().unwrap();
        fs::write(&script, statements.join(";\n")).unwrap();
        let mut psql = self.program("psql");
        psql.args(["--no-psqlrc", "-qAt", "--set=ON_ERROR_STOP=1", url]);
        let said = psql.stdin(script.reopen().unwrap()).output().unwrap();
        assert!(said.status.success(), "{said:?}");
        String::from_utf8(said.stdout).unwrap().trim().to_owned()
    }

    /// Debian keeps these programs off the path.
    fn program(&self, name: &str) -> Command {
        let versions = fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
        let folders = versions.map(|version| version.path().join("bin"));
        let folder = folders.filter(|folder| folder.join("initdb").exists()).max();
        let mut command = Command::new(folder.unwrap_or_default().join(name));
        command.env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
        command.env("PGDATA", self.folder.path().join("data")).current_dir(self.folder.path());
        if geteuid().is_root() {
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        self.stop();
    }
}

fn give_away(path: &Path) {
    if geteuid().is_root() {
        chown(path, Some(NOBODY), Some(NOBODY)).unwrap();
    }
}
