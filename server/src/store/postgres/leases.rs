//! Which node owns which room, and what each tells the lobby.

use super::{NodeId, Postgres};
use crate::store::sql::Row;
use crate::store::{Lease, StoreResult};

/// A node, as the others see it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Peer {
    pub id: NodeId,
    pub address: String,
    /// How often it has changed the lobby.
    pub changes: u64,
    pub has_expired: bool,
}

/// What the lobby shows of a room in use.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    pub room: String,
    pub visitors: u32,
    pub tables: u32,
    pub seeks: u32,
}

const PEER: &str = "id, address, changes, expires < now() AS has_expired";

impl Postgres {
    pub fn peers(&self) -> StoreResult<Vec<Peer>> {
        self.read(|db| db.all(&format!("SELECT {PEER} FROM nodes ORDER BY id"), &[], peer))
    }

    pub fn owner(&self, room: &str) -> StoreResult<Option<Peer>> {
        let sql = format!("SELECT {PEER} FROM leases JOIN nodes ON id = node WHERE name = $1");
        self.read(|db| db.one(&sql, &[&room], peer))
    }

    /// `None` if another node has the room. It waits for any commit under the last lease, and none
    /// can follow, so what is read afterwards is all that there will be.
    pub fn claim(&self, room: &str, node: NodeId) -> StoreResult<Option<Lease>> {
        let sql = "INSERT INTO leases (name, node) VALUES ($1, $2) ON CONFLICT (name)
                   DO UPDATE SET node = $2, epoch = excluded.epoch, visitors = 0, tables = 0, seeks = 0
                   WHERE leases.node IS NULL OR leases.node = $2 RETURNING epoch";
        self.write(|db| {
            db.one(sql, &[&room, &node], |row| Ok(Lease { node, epoch: row.get("epoch")? }))
        })
    }

    /// The rooms of a node or, without one, those that wait to be adopted. They come in any order,
    /// so that nodes which ask together take different ones.
    pub fn rooms_of(&self, node: Option<NodeId>, limit: u32) -> StoreResult<Vec<String>> {
        let sql = "SELECT name FROM leases WHERE node = $1 OR (node IS NULL AND $1 IS NULL)
                   ORDER BY random() LIMIT $2";
        self.read(|db| db.all(sql, &[&node, &limit], |row| row.get("name")))
    }

    /// Removes the nodes that have expired, which leaves their rooms to be adopted.
    pub fn remove_expired(&self) -> StoreResult<usize> {
        // A node frozen halfway through sending a statement holds its locks past any timeout.
        let hang_up = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity
                       WHERE datname = current_database() AND usename = current_user
                       AND application_name IN (
                           SELECT sessions FROM nodes GROUP BY sessions HAVING max(expires) < now())";
        let remove = "DELETE FROM nodes WHERE expires < now() RETURNING id";
        self.write(|db| {
            db.run(hang_up, &[])?;
            Ok(db.all(remove, &[], |_| Ok(()))?.len())
        })
    }

    /// Stores how a node's rooms are used, and tells the other nodes to look.
    pub fn publish(&self, node: NodeId, usage: &[Usage]) -> StoreResult<()> {
        let (rooms, visitors, tables, seeks): (Vec<_>, Vec<_>, Vec<_>, Vec<_>) =
            usage.iter().map(|used| (&used.room, used.visitors, used.tables, used.seeks)).collect();
        // A row that is locked is changing hands, and waiting for it could deadlock.
        let sql = "UPDATE leases SET (visitors, tables, seeks) = (news.v, news.t, news.s) FROM (
                       SELECT name, v, t, s FROM leases
                       JOIN unnest($2::text[], $3::bigint[], $4::bigint[], $5::bigint[])
                           AS told (room, v, t, s) ON name = room
                       WHERE node = $1 AND (visitors, tables, seeks) <> (v, t, s)
                       FOR NO KEY UPDATE OF leases SKIP LOCKED
                   ) AS news WHERE leases.name = news.name";
        self.write(|db| {
            db.run("UPDATE nodes SET changes = changes + 1 WHERE id = $1", &[&node])?;
            db.run(sql, &[&node, &rooms, &visitors, &tables, &seeks])
        })
    }

    /// Of those among `rooms` that a node owns.
    pub fn usage(&self, rooms: Vec<String>) -> StoreResult<Vec<Usage>> {
        let sql = "SELECT * FROM leases WHERE name = ANY($1) AND node IS NOT NULL";
        self.read(|db| {
            db.all(sql, &[&rooms], |row| {
                Ok(Usage {
                    room: row.get("name")?,
                    visitors: row.get("visitors")?,
                    tables: row.get("tables")?,
                    seeks: row.get("seeks")?,
                })
            })
        })
    }
}

fn peer(row: &dyn Row) -> StoreResult<Peer> {
    Ok(Peer {
        id: row.get("id")?,
        address: row.get("address")?,
        changes: row.get("changes")?,
        has_expired: row.get("has_expired")?,
    })
}
