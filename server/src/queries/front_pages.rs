//! The lobby's first page, read once for all who watch it.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::{OnceCell, watch};
use tokio::time::Instant;

use crate::queries::listings::RoomPage;
use crate::runner::directory::Directory;

pub const REFRESH_INTERVAL: Duration = Duration::from_secs(1);

/// The latest reading of each size of page.
#[derive(Debug, Default)]
pub struct FrontPages(Mutex<HashMap<u32, Arc<Reading>>>);

#[derive(Debug)]
pub struct Reading {
    /// Whoever comes first fills it.
    pub page: OnceCell<RoomPage>,
    begun_at: Instant,
    changes: watch::Receiver<u64>,
}

impl FrontPages {
    /// A reading that began less than [`REFRESH_INTERVAL`] before `now`.
    pub fn share(&self, size: u32, directory: &Directory, now: Instant) -> Arc<Reading> {
        let mut readings = self.0.lock();
        readings.retain(|_, reading| now - reading.begun_at < REFRESH_INTERVAL);
        let begin = || {
            Arc::new(Reading { page: OnceCell::new(), begun_at: now, changes: directory.changes() })
        };
        readings.entry(size).or_insert_with(begin).clone()
    }
}

impl Reading {
    /// Whether a room has changed since it began, so that its users must look again.
    pub fn is_outdated(&self) -> bool {
        self.changes.has_changed().unwrap_or(false)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn watchers_share_a_reading_for_a_second_and_learn_when_it_is_behind() {
        let (pages, directory, now) = (FrontPages::default(), Directory::default(), Instant::now());
        let first = pages.share(50, &directory, now);
        assert!(!first.is_outdated());
        assert!(!Arc::ptr_eq(&first, &pages.share(10, &directory, now)));
        directory.wake_lobbies();
        let second = pages.share(50, &directory, now);
        assert!(Arc::ptr_eq(&first, &second) && second.is_outdated());
        assert!(!pages.share(50, &directory, now + REFRESH_INTERVAL).is_outdated());
    }
}
