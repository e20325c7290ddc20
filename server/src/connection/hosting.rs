//! The host's actions that read the store, and the operator's recovery of a host key.

use std::time::{Duration, Instant};

use cupmachine_protocol::{
    Event, Extended, HostAction, Reply, Request, RequestId, ServerMessage, code,
};

use super::Connection;
use crate::common::Refusal;
use crate::common::secrets;
use crate::queries::lessons_csv;
use crate::room::{Query, Revision, not_host};
use crate::runner::rebuild::{self, on_pool};
use crate::store::{RoomRow, VisitorId, Write, wire};

pub(super) const LESSONS_IN_A_PAGE: u32 = 2000;
const BETWEEN_PROGRESS_REPORTS: Duration = Duration::from_millis(500);

impl Connection {
    /// `None` if the room itself will answer.
    pub(super) async fn host(
        &mut self,
        id: RequestId,
        Extended { message: action, extras }: Extended<HostAction>,
    ) -> Result<Option<Reply>, Refusal> {
        self.stay()?.is_host.then_some(()).ok_or_else(not_host)?;
        let row = self.current_room().await?;
        let revision = match action {
            HostAction::Copy { key, name } => {
                return self.copy_room(row, &key, &name, extras.rule.as_deref()).await.map(Some);
            }
            HostAction::ExportLessons { after } => {
                return self.export_lessons(row, after).await.map(Some);
            }
            HostAction::Reset {} => self.build_revision(id, row, None, None).await?,
            HostAction::Rewind { lesson } => {
                self.build_revision(id, row, Some(lesson), None).await?
            }
            HostAction::UndoVisitor { visitor } => {
                let (room, visitor) = (row.id, VisitorId(visitor));
                let first =
                    self.services.read(move |store| store.first_lesson_by(room, visitor)).await?;
                let none = || {
                    Refusal::new(
                        code::UNKNOWN_VISITOR,
                        "that visitor has given this machine no lesson; choose one of its trainers",
                    )
                    .because("no_lessons")
                };
                self.build_revision(id, row, Some(first.ok_or_else(none)? - 1), Some(visitor))
                    .await?
            }
            action => {
                let request = Extended { message: Request::Host(action), extras };
                return self.forward(id, request).await.map(|()| None);
            }
        };
        self.ask_room(id, Query::Revise(Box::new(revision))).await.map(|()| None)
    }

    pub(super) async fn recover_host_key(
        &self,
        room: &str,
        operator_key: &str,
    ) -> Result<Reply, Refusal> {
        if self.operator_hash() != Some(secrets::hash(operator_key)) {
            return Err(Refusal::new(
                code::NOT_HOST,
                "only the server's operator may do that; run it as the user who runs the server, or give the operator's key with --host-key",
            ));
        }
        let row = self.find_room(room).await?;
        row.check_not_archive()?;
        let host_key = secrets::new_secret();
        self.services
            .write(Write::SetHostKey { room: row.id, hash: secrets::hash(&host_key) })
            .await?;
        Ok(Reply::RoomCreated {
            room: row.game_and_settings()?.1.room_info(&row.definition, row.state.round),
            host_key,
        })
    }

    async fn build_revision(
        &self,
        request: RequestId,
        row: RoomRow,
        kept: Option<u64>,
        undone: Option<VisitorId>,
    ) -> Result<Revision, Refusal> {
        row.check_not_archive()?;
        let mut reported_at = Instant::now();
        let mut report = |done, total| {
            if reported_at.elapsed() >= BETWEEN_PROGRESS_REPORTS {
                reported_at = Instant::now();
                self.outbox.push(ServerMessage::Event(Event::Progress { request, done, total }));
                self.outbox.flush();
            }
        };
        self.unless_gone(rebuild::revision(&self.services, &row, kept, undone, &mut report)).await
    }

    async fn export_lessons(&self, row: RoomRow, after: Option<u64>) -> Result<Reply, Refusal> {
        let (room, (game, settings)) = (row.id, row.game_and_settings()?);
        let mut lessons = self
            .services
            .read(move |store| store.lessons(room, after.unwrap_or(0), LESSONS_IN_A_PAGE + 1))
            .await?;
        let next = wire::cut_page(&mut lessons, LESSONS_IN_A_PAGE, |(lesson, _)| lesson.number);
        for (lesson, name) in &mut lessons {
            *name = name
                .take()
                .zip(lesson.visitor)
                .map(|(own, visitor)| settings.name_for(row.namer(), visitor, own));
        }
        let text = on_pool(&self.services, room, move || {
            lessons_csv::page(&game, &lessons, after.is_none())
        })
        .await?;
        Ok(Reply::Csv { text, next })
    }
}
