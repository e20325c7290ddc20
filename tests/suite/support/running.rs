use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::Finished;

/// Only a hang takes this long, even on a loaded machine.
pub const PATIENCE: Duration = Duration::from_secs(100);

/// A command that is still running, with pipes for all three streams. It is killed when dropped.
pub struct Running {
    child: Child,
    streams: [Arc<Mutex<Vec<u8>>>; 2],
    readers: Vec<JoinHandle<()>>,
}

/// Polls until `found` gives something.
#[track_caller]
pub fn eventually<T>(what: impl Fn() -> String, mut found: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(value) = found() {
            return value;
        }
        assert!(started.elapsed() < PATIENCE, "gave up waiting for {}", what());
        thread::sleep(Duration::from_millis(10));
    }
}

pub fn signal(process: u32, name: &str) {
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -{name} {process}")])
            .status()
            .unwrap()
            .success()
    );
}

impl Running {
    pub fn spawn(mut command: Command) -> Running {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let streams = [Arc::default(), Arc::default()];
        let readers = vec![
            collect(child.stdout.take().unwrap(), &streams[0]),
            collect(child.stderr.take().unwrap(), &streams[1]),
        ];
        Running { child, streams, readers }
    }

    pub fn type_in(&mut self, text: &str) {
        self.child.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
    }

    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        signal(self.child.id(), name);
    }

    /// Its standard output so far, then its standard error.
    pub fn said(&self) -> String {
        self.stream(0) + &self.stream(1)
    }

    /// Waits until its two outputs together hold `text` this many times.
    #[track_caller]
    pub fn wait_for_times(&self, text: &str, times: usize) {
        let said = || self.said();
        eventually(
            || format!("{text:?} in:\n{}", said()),
            || (said().matches(text).count() >= times).then_some(()),
        );
    }

    #[track_caller]
    pub fn wait_for(&self, text: &str) {
        self.wait_for_times(text, 1);
    }

    /// Closes its input, and waits for it to end.
    #[track_caller]
    pub fn finish(mut self) -> Finished {
        drop(self.child.stdin.take());
        let streams = self.streams.clone();
        let said = || {
            streams
                .iter()
                .map(|stream| String::from_utf8_lossy(&stream.lock().unwrap()).into_owned())
                .collect()
        };
        let status = eventually(said, || self.child.try_wait().unwrap());
        self.readers.drain(..).for_each(|reader| reader.join().unwrap());
        Finished { status: status.code(), stdout: self.stream(0), stderr: self.stream(1) }
    }

    fn stream(&self, index: usize) -> String {
        String::from_utf8_lossy(&self.streams[index].lock().unwrap()).into_owned()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn collect(mut pipe: impl Read + Send + 'static, into: &Arc<Mutex<Vec<u8>>>) -> JoinHandle<()> {
    let into = into.clone();
    thread::spawn(move || {
        let mut chunk = [0; 8192];
        while let Ok(length @ 1..) = pipe.read(&mut chunk) {
            into.lock().unwrap().extend(&chunk[..length]);
        }
    })
}
