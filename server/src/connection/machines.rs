//! A machine's history, its past selves, and its file on the way out or in.

use std::sync::Arc;

use cupmachine_engine::AnyGame;
use cupmachine_engine::machine::{Machine, Rule};
use cupmachine_protocol::{Extended, Reply, Trainer, code};
use tokio::sync::OwnedSemaphorePermit;

use super::Connection;
use crate::common::Refusal;
use crate::room::{Inquiry, MOST_PUPILS, milestone};
use crate::runner::past_machines::PastMachine;
use crate::runner::rebuild::{self, NO_ROOM};
use crate::store::wire;

/// The most memory that a room's machine may come to hold.
const MAX_MACHINE_BYTES: usize = 64 << 20;
const MAX_FILE_BYTES: usize = 64 << 20;
/// What all uploads together may hold.
pub const UPLOAD_SPACE_BYTES: usize = 4 * MAX_FILE_BYTES;
const FILE_PAGE_BYTES: usize = 256 << 10;
const TRAINERS_LISTED: u32 = 10;

/// A file that is arriving in parts.
#[derive(Debug)]
pub struct Upload {
    text: String,
    space: OwnedSemaphorePermit,
}

impl Upload {
    pub fn text(&self) -> &str {
        &self.text
    }
}

impl Connection {
    pub(super) async fn past_machine(&self, lesson: u64) -> Result<Arc<PastMachine>, Refusal> {
        let row = self.current_room().await?;
        self.unless_gone(self.services.past_machines.after(&self.services, row, lesson)).await
    }

    pub(super) async fn past_choices(
        &self,
        lesson: u64,
        position: &str,
        moves: Option<&[String]>,
    ) -> Result<Extended<Reply>, Refusal> {
        let machine = self.past_machine(lesson).await?.machine().clone();
        let inquiry = Inquiry::read(&machine, position, moves)?;
        let answer = move || inquiry.answer(&machine, &Default::default());
        rebuild::on_pool(&self.services, self.stay()?.room, answer).await
    }

    pub(super) async fn history(&self, all_trainers: bool) -> Result<Extended<Reply>, Refusal> {
        let row = self.current_room().await?;
        let (room, (_, settings)) = (row.id, row.game_and_settings()?);
        let visitor = self.identity()?.visitor.id;
        let listed = if all_trainers { MOST_PUPILS as u32 } else { TRAINERS_LISTED };
        let (milestones, levels, trainers, own_lessons) = self
            .services
            .read(move |store| {
                let trainers = store.trainers(room, listed)?;
                let own_lessons = store.lessons_by(room, visitor)?;
                Ok((store.milestones(room)?, store.levels(room)?, trainers, own_lessons))
            })
            .await?;
        let trainers = trainers.into_iter().map(|(visitor, lessons)| Trainer {
            visitor: visitor.id.0,
            name: settings.name_for(row.namer(), visitor.id, visitor.name),
            lessons,
        });
        let history = Reply::History {
            milestones: milestones.into_iter().map(milestone).collect(),
            trainers: trainers.collect(),
        };
        Ok(Extended::with(history, |extras| {
            extras.levels = Some(levels.into_iter().map(wire::level).collect());
            extras.own_lessons = Some(own_lessons);
        }))
    }

    pub(super) async fn export_machine(
        &self,
        lesson: u64,
        offset: Option<u32>,
    ) -> Result<Reply, Refusal> {
        let past = self.past_machine(lesson).await?;
        let (file, offset) = (past.file(&self.services).await?, offset.unwrap_or(0) as usize);
        let end = file.len().min(offset.saturating_add(FILE_PAGE_BYTES));
        // A machine file is ASCII, so it can be cut anywhere.
        let text = String::from_utf8_lossy(file.get(offset..end).unwrap_or_default()).into_owned();
        Ok(Reply::MachineFile { text, next: (end < file.len()).then_some(end as u32) })
    }

    /// A refusal drops what had come before.
    pub(super) fn upload_machine(&mut self, offset: u32, text: &str) -> Result<Reply, Refusal> {
        self.identity()?;
        let before = self.upload.take().filter(|_| offset > 0);
        let received = before.as_ref().map_or(0, |upload| upload.text.len());
        if offset as usize != received {
            let message = format!(
                "{received} bytes have arrived, not {offset}; send the file again from offset 0"
            );
            return Err(Refusal::new(code::OUT_OF_ORDER, message));
        }
        if received + text.len() > MAX_FILE_BYTES {
            let message =
                format!("a machine file may have at most {} MiB here", MAX_FILE_BYTES >> 20);
            return Err(Refusal::new(code::TOO_LARGE, message)
                .because("file_too_large")
                .with("most", MAX_FILE_BYTES >> 20));
        }
        let space =
            self.frontend.upload_space.clone().try_acquire_many_owned(text.len() as u32).map_err(
                |_| {
                    Refusal::new(
                        code::LIMIT_REACHED,
                        "too many machine files are arriving at once; try again shortly",
                    )
                },
            )?;
        self.upload = Some(match before {
            Some(mut upload) => {
                upload.text.push_str(text);
                upload.space.merge(space);
                upload
            }
            None => Box::new(Upload { text: text.to_owned(), space }),
        });
        Ok(Reply::Done {})
    }

    pub(super) fn take_upload(&mut self) -> Result<Box<Upload>, Refusal> {
        self.upload.take().ok_or_else(|| {
            Refusal::new(code::OUT_OF_ORDER, "no file has arrived; send upload_machine first")
        })
    }

    /// The rule of a new room, and the file of its machine if it starts from the one uploaded.
    pub(super) async fn first_machine(
        &mut self,
        game: &AnyGame,
        rule: Option<&str>,
        from_upload: bool,
    ) -> Result<(Rule, Option<Vec<u8>>), Refusal> {
        let asked: Option<Rule> = rule.map(str::parse).transpose().map_err(wire::bad_spec)?;
        let (rule, file) = if from_upload {
            let (rule, file) = self.read_upload(game.clone()).await?;
            (rule, Some(file))
        } else {
            (asked.clone().unwrap_or_else(|| Rule::for_new_room(game)), None)
        };
        if let Some(asked) = asked.filter(|asked| *asked != rule) {
            return Err(wire::bad_spec(format!(
                "the machine file has the rule {rule}, not {asked}; leave the rule out"
            )));
        }
        rule.check(game).map_err(wire::bad_spec)?;
        if rule.max_bytes(game) > MAX_MACHINE_BYTES {
            let most = MAX_MACHINE_BYTES >> 20;
            let message = format!(
                "{rule} could outgrow the {most} MiB that a room's machine may hold; lower cups="
            );
            return Err(wire::bad_spec(message));
        }
        Ok((rule, file))
    }

    async fn read_upload(&mut self, game: AnyGame) -> Result<(Rule, Vec<u8>), Refusal> {
        let upload = self.take_upload()?;
        let read = move || {
            Machine::load_for(&game, upload.text.as_bytes())
                .map(|machine| (machine.rule().clone(), machine.save()))
        };
        let loaded = rebuild::on_pool(&self.services, NO_ROOM, read).await?;
        loaded.map_err(|cause| {
            Refusal::new(code::BAD_VALUE, format!("the file {cause}")).because("bad_machine_file")
        })
    }
}
