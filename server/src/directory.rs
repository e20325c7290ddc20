//! The rooms that are in memory, by name.

use std::sync::Arc;

use dashmap::DashMap;
use tokio::sync::{mpsc, watch};

use crate::room::Activity;
use crate::room_task::{self, Letter};
use crate::services::Services;

const INBOX_LETTERS: usize = 1024;

/// The way to a room. While anyone holds one, the room stays in memory.
pub type Inbox = mpsc::Sender<Letter>;

#[derive(Debug)]
struct Entry {
    inbox: Inbox,
    activity: Activity,
}

#[derive(Debug, Default)]
pub struct Directory {
    rooms: DashMap<String, Entry>,
    changes: watch::Sender<()>,
}

/// The inbox of a stored room, which is loaded if need be.
pub fn open(services: &Arc<Services>, name: &str) -> Inbox {
    let entry = services.directory.rooms.entry(name.to_owned()).or_insert_with(|| {
        let (inbox, letters) = mpsc::channel(INBOX_LETTERS);
        services.tasks.spawn(room_task::run(services.clone(), name.to_owned(), letters));
        Entry { inbox, activity: Activity::default() }
    });
    entry.inbox.clone()
}

impl Directory {
    pub fn inboxes(&self) -> Vec<Inbox> {
        self.rooms.iter().map(|entry| entry.inbox.clone()).collect()
    }

    /// How many rooms are in memory, and how many tables they have.
    pub fn totals(&self) -> (usize, usize) {
        (self.rooms.len(), self.rooms.iter().map(|entry| entry.activity.tables as usize).sum())
    }

    pub fn activity(&self, name: &str) -> Activity {
        self.rooms.get(name).map(|entry| entry.activity).unwrap_or_default()
    }

    pub fn report(&self, name: &str, activity: Activity) {
        if let Some(mut entry) = self.rooms.get_mut(name) {
            entry.activity = activity;
        }
        self.announce_change();
    }

    /// Wakes the live lobbies.
    pub fn announce_change(&self) {
        self.changes.send_replace(());
    }

    pub fn changes(&self) -> watch::Receiver<()> {
        self.changes.subscribe()
    }

    /// Takes a room out unless someone has written to it or is about to. Inboxes are only cloned
    /// under the same lock, so nobody can slip in between.
    pub fn remove_if_unused(&self, name: &str) -> bool {
        let is_unused =
            |inbox: &Inbox| inbox.strong_count() == 1 && inbox.capacity() == INBOX_LETTERS;
        self.rooms.remove_if(name, |_, entry| is_unused(&entry.inbox)).is_some()
    }

    pub fn remove(&self, name: &str) {
        self.rooms.remove(name);
    }
}
