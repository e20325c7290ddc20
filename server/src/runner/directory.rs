//! The rooms that have a task, by name: those in memory, and those that wait for a deadline.

use std::sync::Arc;

use dashmap::DashMap;
use tokio::sync::{mpsc, watch};

use super::task;
use crate::room::Activity;
use crate::runner::{Mail, Services};
use crate::store::Usage;

const INBOX_SIZE: usize = 1024;

/// The way to a room. While anyone holds one, the room keeps its task.
pub type Inbox = mpsc::Sender<Mail>;

#[derive(Debug)]
struct Entry {
    inbox: Inbox,
    activity: Activity,
}

#[derive(Debug, Default)]
pub struct Directory {
    rooms: DashMap<String, Entry>,
    /// Counts the changes to the lobby that were made on this node.
    changes: watch::Sender<u64>,
}

/// The inbox of a stored room, which is loaded if need be.
pub fn open(services: &Arc<Services>, name: &str) -> Inbox {
    let entry = services.directory.rooms.entry(name.to_owned()).or_insert_with(|| {
        let (inbox, mail) = mpsc::channel(INBOX_SIZE);
        services.tasks.spawn(task::run(services.clone(), name.to_owned(), mail));
        Entry { inbox, activity: Activity::default() }
    });
    entry.inbox.clone()
}

impl Entry {
    fn usage(&self, name: &str) -> Usage {
        let Activity { visitors, tables, seeks, .. } = self.activity;
        Usage { room: name.to_owned(), visitors, tables, seeks }
    }
}

impl Directory {
    pub fn inboxes(&self) -> Vec<(String, Inbox)> {
        self.rooms.iter().map(|entry| (entry.key().clone(), entry.inbox.clone())).collect()
    }

    pub fn tables(&self) -> usize {
        self.rooms.iter().map(|entry| entry.activity.tables as usize).sum()
    }

    pub fn has(&self, name: &str) -> bool {
        self.rooms.contains_key(name)
    }

    pub fn usage_of(&self, name: &str) -> Option<Usage> {
        self.rooms.get(name).map(|entry| entry.usage(name))
    }

    pub fn usage(&self) -> Vec<Usage> {
        self.rooms.iter().map(|entry| entry.usage(entry.key())).collect()
    }

    pub fn report(&self, name: &str, activity: Activity) {
        if let Some(mut entry) = self.rooms.get_mut(name) {
            entry.activity = activity;
        }
        self.announce_change();
    }

    /// Wakes the live lobbies, here and on the other nodes.
    pub fn announce_change(&self) {
        self.changes.send_modify(|count| *count += 1);
    }

    /// For a change that another node has made.
    pub fn wake_lobbies(&self) {
        self.changes.send_modify(|_| ());
    }

    pub fn changes(&self) -> watch::Receiver<u64> {
        self.changes.subscribe()
    }

    /// Takes a room out unless someone has written to it or is about to. Inboxes are only cloned
    /// under the same lock, so nobody can slip in between.
    pub fn remove_if_unused(&self, name: &str) -> bool {
        let is_unused = |inbox: &Inbox| inbox.strong_count() == 1 && inbox.capacity() == INBOX_SIZE;
        self.rooms.remove_if(name, |_, entry| is_unused(&entry.inbox)).is_some()
    }

    pub fn remove(&self, name: &str) {
        self.rooms.remove(name);
    }
}
