use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};

use serde_json::Value;
use tempfile::TempDir;

use super::{Finished, Running};

/// The user whose folder the server runs with, and who therefore hosts the default rooms.
pub const OPERATOR: &str = "operator";

/// The real `cupmachine serve`, with a folder of its own. It is killed when dropped.
pub struct Server {
    pub address: String,
    folder: TempDir,
    pub flags: Vec<String>,
    child: Option<Child>,
}

/// A free address below the ports that the system hands out, so that it is still free after a restart.
pub fn free_address() -> String {
    static TRIED: AtomicU32 = AtomicU32::new(0);
    let next =
        || 10_000 + (std::process::id() * 211 + TRIED.fetch_add(1, Ordering::Relaxed)) % 20_000;
    std::iter::repeat_with(|| format!("127.0.0.1:{}", next()))
        .find(|address| TcpListener::bind(address).is_ok())
        .unwrap()
}

impl Server {
    pub fn start() -> Server {
        Server::with_flags(&[])
    }

    pub fn with_flags(flags: &[&str]) -> Server {
        let mut server = Server::not_started();
        server.flags = flags.iter().map(ToString::to_string).collect();
        server.restart();
        server
    }

    /// An address and a folder, with nothing listening yet.
    pub fn not_started() -> Server {
        Server {
            address: free_address(),
            folder: TempDir::new().unwrap(),
            flags: Vec::new(),
            child: None,
        }
    }

    /// `kill -9`.
    pub fn kill(&mut self) {
        if let Some(mut child) = self.child.take() {
            child.kill().unwrap();
            child.wait().unwrap();
        }
    }

    /// Kills it if it runs, and starts it on the same address and database.
    pub fn restart(&mut self) {
        self.kill();
        let log = File::options().append(true).create(true).open(self.path("log")).unwrap();
        let mut command = self.command(OPERATOR, &["serve", "--listen", &self.address]);
        let child = self
            .child
            .insert(command.args(&self.flags).stdout(Stdio::piped()).stderr(log).spawn().unwrap());
        let mut ready = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut ready).unwrap();
        assert_eq!(ready, format!("listening on http://{}\n", self.address), "{}", self.log());
    }

    /// Sends a signal such as `TERM`, and gives the exit status.
    pub fn stop_with(&mut self, signal: &str) -> Option<i32> {
        let mut child = self.child.take().unwrap();
        super::signal(child.id(), signal);
        child.wait().unwrap().code()
    }

    pub fn process_id(&self) -> u32 {
        self.child.as_ref().unwrap().id()
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(self.path("log")).unwrap()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn database(&self) -> PathBuf {
        self.path(OPERATOR).join("cupmachine.db")
    }

    /// The binary as `user` would run it, pointed at this server. Each user has a folder of its own.
    pub fn command(&self, user: &str, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cupmachine"));
        for (name, _) in std::env::vars_os()
            .filter(|(name, _)| name.to_string_lossy().starts_with("CUPMACHINE_"))
            .filter(|(name, _)| name != "CUPMACHINE_FRAME_LOG")
        {
            command.env_remove(name);
        }
        command
            .args(arguments)
            .env("CUPMACHINE_HOME", self.path(user))
            .env("CUPMACHINE_SERVER", &self.address);
        command
    }

    /// Starts a command whose arguments hold no spaces.
    pub fn spawn(&self, user: &str, line: &str) -> Running {
        Running::spawn(self.command(user, &line.split(' ').collect::<Vec<_>>()))
    }

    /// Runs a command whose arguments hold no spaces, with nothing on its input.
    pub fn run(&self, user: &str, line: &str) -> Finished {
        self.spawn(user, line).finish()
    }

    /// What `machine ROOM --json` prints, but for the levels, which come when their tests end.
    pub fn machine(&self, room: &str) -> Value {
        let mut machine = self.run(OPERATOR, &format!("machine {room} --json")).objects().remove(0);
        (machine["level"], machine["levels"]) = Default::default();
        machine
    }

    /// Every finished game of a room, oldest first.
    pub fn records(&self, room: &str) -> Vec<Value> {
        self.run(OPERATOR, &format!("games {room} --all --json"))
            .objects()
            .into_iter()
            .rev()
            .collect()
    }

    /// The whole response to a GET. Each of the extra `headers` ends with CRLF.
    pub fn metric(&self, name: &str) -> u64 {
        let (text, prefix) = (self.http_get("/metrics", ""), format!("cupmachine_{name} "));
        text.lines().find_map(|line| line.strip_prefix(&prefix)).expect(&text).parse().unwrap()
    }

    pub fn http_get(&self, path: &str, headers: &str) -> String {
        String::from_utf8_lossy(&self.http_bytes(path, headers)).into_owned()
    }

    pub fn http_bytes(&self, path: &str, headers: &str) -> Vec<u8> {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        write!(
            stream,
            "GET {path} HTTP/1.1\r\nHost: {}\r\n{headers}Connection: close\r\n\r\n",
            self.address
        )
        .unwrap();
        let mut response = Vec::new();
        stream.read_to_end(&mut response).unwrap();
        response
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}
