//! Watches how many processes a bot has and how much memory they hold together.
//!
//! The system's own limits do not do this: that on memory is for each process, and that on
//! processes is for a whole user and spares root. Only Linux has the files that are read here.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::Duration;
use std::{fs, io};

use super::sandbox::Allowance;

const INTERVAL: Duration = Duration::from_millis(25);

#[derive(Debug)]
pub struct Monitor {
    excess: Arc<OnceLock<String>>,
    running: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Monitor {
    /// Calls `kill` if `root` and its descendants take more than is allowed, but never once dropped.
    pub fn start(
        root: u32,
        allowance: Allowance,
        kill: impl FnOnce() + Send + 'static,
    ) -> io::Result<Monitor> {
        let (excess, (wanted, dropped)) = (Arc::new(OnceLock::new()), mpsc::channel());
        let found = Arc::clone(&excess);
        let thread = thread::Builder::new().spawn(move || {
            while dropped.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                if let Some(excess) = excess_of(root, allowance) {
                    found.get_or_init(|| excess);
                    return kill();
                }
            }
        })?;
        Ok(Monitor { excess, running: Some((wanted, thread)) })
    }

    pub fn excess(&self) -> Option<String> {
        self.excess.get().cloned()
    }
}

impl Drop for Monitor {
    fn drop(&mut self) {
        if let Some((wanted, thread)) = self.running.take() {
            drop(wanted);
            let _ = thread.join();
        }
    }
}

fn excess_of(root: u32, allowance: Allowance) -> Option<String> {
    let (mut unvisited, mut processes, mut kib) = (vec![root], 0, 0);
    while let Some(process) = unvisited.pop() {
        processes += 1;
        kib += private_kib(process).unwrap_or(0);
        if processes > allowance.processes + allowance.wrappers {
            return Some(format!("ran more than {} processes at once", allowance.processes));
        }
        if kib > u64::from(allowance.memory_mib) << 10 {
            return Some(format!("used more than {} MiB of memory", allowance.memory_mib));
        }
        unvisited.extend(children(process));
    }
    None
}

/// The memory that no file backs.
fn private_kib(process: u32) -> Option<u64> {
    let status = fs::read(format!("/proc/{process}/status")).ok()?;
    let kib = |line: &str| {
        let rest = line.strip_prefix("RssAnon:").or(line.strip_prefix("RssShmem:"))?;
        rest.split_whitespace().next()?.parse::<u64>().ok()
    };
    Some(String::from_utf8_lossy(&status).lines().filter_map(kib).sum())
}

fn children(process: u32) -> Vec<u32> {
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    let lists =
        threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok());
    lists.collect::<String>().split_whitespace().filter_map(|id| id.parse().ok()).collect()
}
