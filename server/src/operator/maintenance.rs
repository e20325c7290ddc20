//! Backing up, restoring, checking and migrating a database.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use cupmachine_engine::{AnyGame, Random};

use crate::common::time::SteadyClock;
use crate::config::Limits;
use crate::room::{Environment, Learner, RECENT_GAMES, Room};
use crate::store::{
    Database, OpenError, Postgres, PostgresUrl, RoomRow, Sqlite, Store, StoreError, StoreResult,
    log_of,
};

const LESSONS_AT_ONCE: u32 = 10_000;

/// Why a backup, a restore, a check or a migration could not be carried out.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MaintenanceError {
    /// A database was refused.
    #[error(transparent)]
    Database(#[from] OpenError),
    /// Nothing is ever written over.
    #[error("{} exists already and was left untouched; move it away, or name another file", .0.display())]
    Exists(PathBuf),
    /// The server would go on storing games in the old file.
    #[error("a server is still running on {}; stop it, then restore", .0.display())]
    Serving(PathBuf),
    /// Nothing is ever merged.
    #[error(
        "{0} already has rooms or visitors and was left untouched; name an empty database with --db"
    )]
    NotEmpty(PostgresUrl),
    /// Reading or writing failed.
    #[error("{0}; check the paths, their permissions and the free space")]
    Failed(String),
}

/// What [`check`] found in one room.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RoomCheck {
    /// The room's name.
    pub room: String,
    /// The lessons that were replayed.
    pub lessons: u64,
    /// What is wrong, if anything.
    pub fault: Option<String>,
}

fn failed(cause: impl ToString) -> MaintenanceError {
    MaintenanceError::Failed(cause.to_string())
}

/// Copies a database, as of one moment, to a new file. A server may be running on it.
pub fn back_up(database: &Path, target: &Path) -> Result<(), MaintenanceError> {
    let source = Sqlite::open_to_read(database)?;
    // A log left by another database of that name would be replayed into the copy.
    if let Some(taken) = [target.to_owned(), log_of(target)].into_iter().find(|path| path.exists())
    {
        return Err(MaintenanceError::Exists(taken));
    }
    let folder =
        target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder).map_err(failed)?;
    let draft = tempfile::NamedTempFile::new_in(folder).map_err(failed)?;
    source.copy_into(draft.path()).map_err(failed)?;
    draft.as_file().sync_all().map_err(failed)?;
    draft.persist_noclobber(target).map_err(failed)?;
    // Not every system can sync a folder, and the copy is whole either way.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Makes a backup the database at a path that is free, and that no server is using.
pub fn restore(backup: &Path, database: &Path) -> Result<(), MaintenanceError> {
    match Sqlite::check_unused(database) {
        Err(OpenError::InUse(_)) => Err(MaintenanceError::Serving(database.to_owned())),
        unused => unused.map_err(Into::into).and_then(|()| back_up(backup, database)),
    }
}

/// Copies a SQLite file, which no server may be using, into an empty PostgreSQL database, and reads
/// every row back before it commits. Gives the number of rows.
pub fn migrate(file: &Path, target: &PostgresUrl) -> Result<u64, MaintenanceError> {
    let source = Sqlite::open_to_read(file)?;
    let _reserved = Sqlite::reserve(file)?;
    let source = Store::Sqlite(source.up_to_date().map_err(failed)?.into());
    let rows = Postgres::import(target, &source)?;
    rows.ok_or_else(|| MaintenanceError::NotEmpty(target.clone()))
}

/// Checks a SQLite file's own structure, then rebuilds each room's machine from its lessons alone
/// and compares it with every stored snapshot, and opens the room. Servers may be running on it.
pub fn check(
    database: &Database,
    mut report: impl FnMut(RoomCheck),
) -> Result<(), MaintenanceError> {
    let store = match database {
        Database::Postgres(url) => Store::Postgres(Postgres::open_to_read(url)?.into()),
        Database::Sqlite(path) => {
            let file = Sqlite::open_to_read(path)?;
            if let Some(damage) = file.damage() {
                return Err(OpenError::Damaged(database.clone(), damage).into());
            }
            Store::Sqlite(file.up_to_date().map_err(failed)?.into())
        }
    };
    for row in store.all_rooms().map_err(failed)? {
        let rebuilt = rebuild(&store, &row).and_then(|count| open(&store, &row).map(|()| count));
        report(RoomCheck {
            lessons: rebuilt.clone().unwrap_or(0),
            fault: rebuilt.err().map(|fault| fault.to_string()),
            room: row.definition.name,
        });
    }
    Ok(())
}

/// Gives the number of lessons.
fn rebuild(store: &Store, row: &RoomRow) -> StoreResult<u64> {
    let fault = |what: String| Err(StoreError::Failed(what));
    let game: AnyGame =
        row.definition.game.parse().map_err(|cause| StoreError::damaged("room", cause))?;
    let snapshot_after = |lesson| {
        store
            .machine_after(row.id, lesson)
            .map(|stored| stored.ok().and_then(|stored| stored.snapshot))
    };
    let mut learner = Learner::restore(&game, &row.definition.rule, snapshot_after(0)?, &[])?;
    let snapshots = store.snapshot_lessons(row.id)?;
    let counted = store.machine_after(row.id, u64::MAX)?.err();
    loop {
        let lessons = store.lessons(row.id, learner.tally().games(), LESSONS_AT_ONCE)?;
        if lessons.is_empty() {
            break;
        }
        for (lesson, _) in lessons {
            if lesson.number != learner.tally().games() + 1 {
                return fault(format!("lesson {} is missing", learner.tally().games() + 1));
            }
            learner.repeat(&lesson)?;
            if snapshots.contains(&lesson.number) {
                let stored = Learner::restore(
                    &game,
                    &row.definition.rule,
                    snapshot_after(lesson.number)?,
                    &[],
                )?;
                if (stored.tally(), stored.machine().save())
                    != (learner.tally(), learner.machine().save())
                {
                    return fault(format!(
                        "the snapshot after lesson {} is not what the lessons give",
                        lesson.number
                    ));
                }
            }
        }
    }
    let lessons = learner.tally().games();
    match (store.game_without_its_lesson(row.id)?, snapshots.last().copied().max(counted)) {
        (Some(id), _) => fault(format!("game {id} names a lesson that is not its own")),
        (_, Some(last)) if last > lessons => fault(format!("lesson {} is missing", lessons + 1)),
        _ => Ok(lessons),
    }
}

/// Loads the room as a server would, open games and all. What it then decides is never written.
fn open(store: &Store, row: &RoomRow) -> StoreResult<()> {
    let environment = Environment {
        limits: Limits::default(),
        budgets: Default::default(),
        calendar: Default::default(),
        random: Random::unseeded(),
    };
    let stored = store.load_room(row.id, RECENT_GAMES as u32)?;
    Room::load(row.clone(), stored, environment, SteadyClock::start().now()).map(drop)
}
