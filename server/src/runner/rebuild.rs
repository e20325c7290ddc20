//! Building a machine from the store, in steps on the pool. Dropping the future ends the work.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use cupmachine_protocol::code;
use tokio::sync::oneshot;

use crate::common::Refusal;
use crate::room::{JobGuard, Learner, Priority, Revision};
use crate::runner::Services;
use crate::store::{Draft, MilestoneRow, RoomId, RoomRow, StoredMachine, VisitorId, wire};

/// Other work gets its turn this often.
const STEP: Duration = Duration::from_millis(100);
const LESSONS_IN_A_PAGE: u32 = 2000;
/// No room has this id, so work that is for none shares a lane of the pool.
pub const NO_ROOM: RoomId = RoomId(0);

/// Is told how many lessons have been learned again, and of how many.
pub type Progress<'a> = &'a mut (dyn FnMut(u64, u64) + Send);

/// The machine of a room after one of its lessons, with its latest strength. Without a lesson, a new one.
pub async fn machine(
    services: &Services,
    row: &RoomRow,
    lesson: Option<u64>,
    priority: Priority,
    progress: Progress<'_>,
) -> Result<(Learner, Option<MilestoneRow>), Refusal> {
    let (room, game, rule) = (row.id, row.game_and_settings()?.0, row.definition.rule.clone());
    let StoredMachine { snapshot, lessons, measured } = match lesson {
        Some(lesson) => stored_machine(services, room, lesson).await?,
        None => StoredMachine::default(),
    };
    let restore = move || Learner::restore(&game, &rule, snapshot, &[]);
    let mut learner =
        on_pool_at(services, room, priority, restore).await?.map_err(wire::storage_failed)?;
    let (total, mut lessons) = (lessons.len(), VecDeque::from(lessons));
    while !lessons.is_empty() {
        let step = move || {
            let end = Instant::now() + STEP;
            let mut next = std::iter::from_fn(|| lessons.pop_front_if(|_| Instant::now() < end));
            next.try_for_each(|lesson| learner.repeat(&lesson))?;
            learner.work_out_strength();
            Ok((learner, lessons))
        };
        (learner, lessons) =
            on_pool_at(services, room, priority, step).await?.map_err(wire::storage_failed)?;
        progress((total - lessons.len()) as u64, total as u64);
    }
    Ok((learner, measured))
}

/// The machine that keeps the first lessons and, if a visitor is to be undone, all later ones of the others.
pub async fn revision(
    services: &Services,
    row: &RoomRow,
    kept: Option<u64>,
    undone: Option<VisitorId>,
    progress: Progress<'_>,
) -> Result<Revision, Refusal> {
    let (room, seat) = (row.id, row.game_and_settings()?.1.machine_seat);
    let (learner, _) = machine(services, row, kept, Priority::Long, progress).await?;
    let mut revision = Revision::new(row.state.revisions, kept, learner, seat);
    let Some((kept, visitor)) = kept.zip(undone) else { return Ok(revision) };
    let (last, milestones) =
        services.read(move |store| Ok((store.last_lesson(room)?, store.milestones(room)?))).await?;
    revision.leave_out(visitor, &milestones);
    let mut draft = Draft::begin(&services.journal).await.map_err(wire::storage_failed)?;
    let mut is_last_page = false;
    while !is_last_page {
        let after = revision.dealt_with();
        let page =
            services.read(move |store| store.lessons(room, after, LESSONS_IN_A_PAGE)).await?;
        is_last_page = page.len() < LESSONS_IN_A_PAGE as usize;
        revision.queue(page.into_iter().map(|(lesson, _)| lesson));
        while revision.has_work() {
            let step = move || revision.work_for(STEP).map(|snapshot| (snapshot, revision));
            let snapshot;
            (snapshot, revision) =
                on_pool(services, room, step).await?.map_err(wire::storage_failed)?;
            draft.add_lessons(&revision.take_relearned()).await.map_err(wire::storage_failed)?;
            if let Some(machine) = snapshot {
                draft.add_snapshot(machine).await.map_err(wire::storage_failed)?;
            }
            progress(
                revision.dealt_with().min(last).saturating_sub(kept),
                last.saturating_sub(kept),
            );
        }
    }
    Ok(revision.with_draft(draft.finish()))
}

async fn stored_machine(
    services: &Services,
    room: RoomId,
    lesson: u64,
) -> Result<StoredMachine, Refusal> {
    services.metrics.rebuilds.inc();
    services
        .read(move |store| store.machine_after(room, lesson))
        .await?
        .map_err(|last| no_such_lesson(lesson, last))
}

pub fn no_such_lesson(lesson: u64, last: u64) -> Refusal {
    let why = format!("there is no lesson {lesson} in this room; choose one from 0 to {last}");
    Refusal::new(code::BAD_VALUE, why).because("no_such_lesson").with("last", last)
}

/// Runs `work` on the thinking pool, at the cost of this room.
pub async fn on_pool<T: Send + 'static>(
    services: &Services,
    room: RoomId,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Refusal> {
    on_pool_at(services, room, Priority::Long, work).await
}

pub async fn on_pool_at<T: Send + 'static>(
    services: &Services,
    room: RoomId,
    priority: Priority,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Refusal> {
    let ((done, result), guard) = (oneshot::channel(), JobGuard::default());
    services.pool.submit(room, priority, guard.flag(), move || {
        drop(done.send(catch_unwind(AssertUnwindSafe(work)).ok()))
    });
    result.await.ok().flatten().ok_or_else(|| {
        Refusal::new(code::RESTARTING, "the server could not finish that; try again")
    })
}
