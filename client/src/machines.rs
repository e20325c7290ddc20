//! Asking after a room's machine, whose cups and file come in pages.

use cupmachine_protocol::{
    Choice, Cup, Extended, MachineSummary, Milestone, Reply, Request, Trainer,
};

use crate::{ClientError, Connection};

const CUPS_IN_A_PAGE: usize = 500;
/// Small enough for a request even if JSON must escape every character.
const UPLOAD_PART_BYTES: usize = 10_000;

impl Connection {
    /// The machine with its first `most` position cups, as it is or as it was after a lesson.
    pub async fn machine(
        &mut self,
        lesson: Option<u64>,
        most: usize,
    ) -> Result<(MachineSummary, Vec<Cup>), ClientError> {
        let (mut all, mut offset, mut lesson) = (Vec::new(), None, lesson);
        let mut first = None;
        loop {
            let limit = Some(CUPS_IN_A_PAGE.min(most - all.len()) as u32);
            let request = match lesson {
                Some(lesson) => Request::GetPastMachine { lesson, offset, limit },
                None => Request::GetMachine { offset, limit },
            };
            let Reply::Machine { machine, cups, next } = self.request(request).await? else {
                return Err(ClientError::Unexpected);
            };
            let summary: &MachineSummary = first.get_or_insert_with(|| machine.clone());
            if machine.games != summary.games {
                // A lesson came between two pages, so the rest are read as they were at the first.
                lesson = Some(summary.games);
                continue;
            }
            all.extend(cups);
            all.truncate(most);
            if next.is_none() || all.len() == most {
                return Ok((summary.clone(), all));
            }
            offset = next;
        }
    }

    /// Each move's share of the machine's draw in a position, likeliest first.
    pub async fn choices(
        &mut self,
        position: String,
        lesson: Option<u64>,
    ) -> Result<Vec<Choice>, ClientError> {
        Ok(self.choices_extended(position, lesson).await?.message)
    }

    /// [`Connection::choices`], with their `reasons`.
    pub async fn choices_extended(
        &mut self,
        position: String,
        lesson: Option<u64>,
    ) -> Result<Extended<Vec<Choice>>, ClientError> {
        match self.request_extended(Request::GetChoices { position, lesson }.into()).await? {
            Extended { message: Reply::Choices { choices }, extras } => {
                Ok(Extended { message: choices, extras })
            }
            _ => Err(ClientError::Unexpected),
        }
    }

    /// The milestones of the machine's life, and those who trained it most.
    pub async fn history(&mut self) -> Result<(Vec<Milestone>, Vec<Trainer>), ClientError> {
        Ok(self.history_extended().await?.message)
    }

    /// [`Connection::history`], with its `levels` and the visitor's `own_lessons`.
    pub async fn history_extended(
        &mut self,
    ) -> Result<Extended<(Vec<Milestone>, Vec<Trainer>)>, ClientError> {
        match self.request_extended(Request::GetHistory {}.into()).await? {
            Extended { message: Reply::History { milestones, trainers }, extras } => {
                Ok(Extended { message: (milestones, trainers), extras })
            }
            _ => Err(ClientError::Unexpected),
        }
    }

    /// The machine file of the machine as it was after a lesson.
    pub async fn export_machine(&mut self, lesson: u64) -> Result<String, ClientError> {
        let (mut file, mut offset) = (String::new(), None);
        loop {
            let Reply::MachineFile { text, next } =
                self.request(Request::ExportMachine { lesson, offset }).await?
            else {
                return Err(ClientError::Unexpected);
            };
            file.push_str(&text);
            if next.is_none() {
                return Ok(file);
            }
            offset = next;
        }
    }

    /// Sends a machine file, for the next room that this connection makes with `from_upload`.
    pub async fn upload_machine(&mut self, file: &str) -> Result<(), ClientError> {
        let mut offset = 0;
        while offset < file.len() {
            let end = file.floor_char_boundary(offset + UPLOAD_PART_BYTES);
            let text = file[offset..end].to_owned();
            self.request(Request::UploadMachine { offset: offset as u32, text }).await?;
            offset = end;
        }
        Ok(())
    }
}
