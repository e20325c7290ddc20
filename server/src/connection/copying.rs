//! Copying a room, with its machine or with its lessons taught by another rule.

use cupmachine_protocol::Reply;

use super::Connection;
use super::hosting::LESSONS_IN_A_PAGE;
use crate::common::Refusal;
use crate::common::secrets;
use crate::store::{
    BYTES_OF_A_COPY, Draft, FinishedDraft, LessonRow, RoomDefinition, RoomId, RoomRow, TableId,
    Write, wire,
};

impl Connection {
    pub(super) async fn copy_room(
        &mut self,
        row: RoomRow,
        key: &str,
        typed_name: &str,
        rule: Option<&str>,
    ) -> Result<Reply, Refusal> {
        let (name, host_key) = self.name_and_host_key(key, typed_name, row.definition.unlisted)?;
        let (game, settings) = row.game_and_settings()?;
        let (settings, old_rule) = (settings.of_copy(typed_name), row.definition.rule.clone());
        let rule = match rule {
            Some(_) => self.first_machine(&game, rule, false).await?.0.to_string(),
            None => old_rule.clone(),
        };
        let nicknames = row.pass_on_nicknames(&name);
        let host_hash = Some(secrets::hash(&host_key));
        let to =
            RoomDefinition { name, rule, host_hash, settings: settings.row(), ..row.definition };
        let definition = if to.rule == old_rule {
            let copy = Write::CopyRoom { from: row.id, to: to.clone(), is_archive: false };
            self.add_room(to, vec![copy, nicknames], BYTES_OF_A_COPY).await?
        } else {
            self.add_room_with_lessons(to, row.id, nicknames).await?
        };
        Ok(Reply::RoomCreated { room: settings.room_info(&definition, 0), host_key })
    }

    /// The room cannot share the lessons, as snapshots go with them. It learns them once it is loaded.
    async fn add_room_with_lessons(
        &self,
        to: RoomDefinition,
        from: RoomId,
        nicknames: Write,
    ) -> Result<RoomDefinition, Refusal> {
        if let Some(made) = self.made_before(&to).await? {
            return Ok(made);
        }
        let FinishedDraft { id: draft, bytes } = self.draft_lessons(from).await?;
        let writes = vec![
            Write::AddRoom(to.clone()),
            Write::SeedLessons { room_name: to.name.clone(), draft },
            nicknames,
        ];
        let added = self.add_room(to, writes, bytes).await;
        if added.is_err() {
            self.services.write(Write::DiscardDraft(draft)).await?;
        }
        added
    }

    async fn draft_lessons(&self, room: RoomId) -> Result<FinishedDraft, Refusal> {
        let mut draft = Draft::begin(&self.services.journal).await.map_err(wire::storage_failed)?;
        let mut after = 0;
        loop {
            let page = self
                .services
                .read(move |store| store.lessons(room, after, LESSONS_IN_A_PAGE))
                .await?;
            // A room's games are not copied with it.
            let without_game = |(lesson, _)| LessonRow { table: TableId(0), ..lesson };
            let lessons: Vec<LessonRow> = page.into_iter().map(without_game).collect();
            draft.add_lessons(&lessons).await.map_err(wire::storage_failed)?;
            if lessons.len() < LESSONS_IN_A_PAGE as usize {
                return Ok(draft.finish());
            }
            after += lessons.len() as u64;
        }
    }
}
