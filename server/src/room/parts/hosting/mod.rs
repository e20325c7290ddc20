//! What the host has decided: the settings, the round, and who may enter.

mod settings;
mod stage;

use cupmachine_engine::AnyGame;
use cupmachine_protocol::{Event, Record, RoomInfo, code};

pub use settings::{Pace, Settings, usual_exhibition};
pub use stage::text as short_text;

use crate::audience::Topics;
use crate::common::{Refusal, TableId, VisitorId, secrets};
use crate::room::context::Context;
use crate::room::effects::Effects;
use crate::room::facts::Fact;
use crate::store::{
    BYTES_OF_A_COPY, GameRow, RoomDefinition, RoomRow, Stage, StoreError, StoreResult, Write, wire,
};

#[derive(Debug)]
pub struct Hosting {
    row: RoomRow,
    settings: Settings,
    is_deleted: bool,
}

/// How far the room has come, for a round to begin from.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    pub last_table: TableId,
    pub lessons: u64,
}

impl Hosting {
    pub fn restore(game: &AnyGame, row: RoomRow) -> StoreResult<Hosting> {
        let settings = Settings::read(game, &row.definition.settings)
            .map_err(|cause| StoreError::damaged("room", cause))?;
        Ok(Hosting { row, settings, is_deleted: false })
    }

    pub fn row(&self) -> &RoomRow {
        &self.row
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn stage(&self) -> &Stage {
        &self.row.state.stage
    }

    pub fn set_stage(&mut self, out: &mut Effects, stage: Stage) {
        if stage.spotlight != self.stage().spotlight {
            out.raise(Fact::SpotlightMoved);
        }
        self.row.state.stage = stage;
        self.save_state(out);
    }

    /// Whether the pace is steps, and the demonstration is not this visitor's to give.
    pub fn must_watch(&self, visitor: VisitorId) -> bool {
        let in_a_classroom = self.settings.generates_names;
        self.settings.pace == Pace::Steps
            && self.stage().spotlight.map_or(in_a_classroom, |chosen| chosen != visitor)
    }

    pub fn is_deleted(&self) -> bool {
        self.is_deleted
    }

    pub fn info(&self) -> RoomInfo {
        self.settings.room_info(&self.row.definition, self.row.state.round)
    }

    pub fn record(&self, game: &GameRow) -> Record {
        wire::record(&self.row.definition.game, game)
    }

    pub fn name_for(&self, visitor: VisitorId, own_name: &str) -> String {
        self.settings.name_for(self.row.namer(), visitor, own_name.to_owned())
    }

    /// The settings with one changed, if that is allowed.
    pub fn settings_with(
        &self,
        cx: &Context,
        name: &str,
        value: &str,
    ) -> Result<Settings, Refusal> {
        self.row.check_not_archive()?;
        let mut settings = self.settings.clone();
        settings.set(cx.game, name, value)?;
        if settings.exhibition != self.settings.exhibition {
            for player in &settings.exhibition {
                cx.built_in_player(wire::name(player))?;
            }
        }
        Ok(settings)
    }

    /// If this locks the room, the `known` visitors may still enter.
    pub fn configure(
        &mut self,
        out: &mut Effects,
        settings: Settings,
        known: impl Iterator<Item = VisitorId>,
        now: Moment,
    ) {
        if settings.locked != self.settings.locked {
            self.row.state.admitted = settings.locked.then(|| known.collect());
            self.save_state(out);
        }
        let resumes_round = self.row.state.round > 0
            && !self.row.state.round_is_over
            && [Pace::Rounds, Pace::Paused].contains(&self.settings.pace);
        match settings.pace {
            pace if pace == self.settings.pace && pace != Pace::Rounds => {}
            Pace::Rounds if !resumes_round => self.begin_round(out, now),
            Pace::Rounds | Pace::Paused => {}
            Pace::Free | Pace::Steps => {
                self.row.state.round_is_over = true;
                let spotlight = self.stage().spotlight.filter(|_| settings.pace == Pace::Steps);
                self.set_stage(out, Stage { spotlight, ..self.stage().clone() });
            }
        }
        self.apply(out, settings);
    }

    pub fn next_round(&mut self, out: &mut Effects, now: Moment) {
        self.begin_round(out, now);
        self.apply(out, Settings { pace: Pace::Rounds, ..self.settings.clone() });
    }

    /// Keeps a visitor out. Gives the reason to close its connections with.
    pub fn remove(&mut self, out: &mut Effects, visitor: VisitorId) -> Refusal {
        self.row.state.removed.insert(visitor);
        let spotlight = self.stage().spotlight.filter(|chosen| *chosen != visitor);
        self.set_stage(out, Stage { spotlight, ..self.stage().clone() });
        removed()
    }

    pub fn readmit(&mut self, out: &mut Effects, visitor: VisitorId) {
        self.row.state.removed.remove(&visitor);
        self.row.state.admitted.iter_mut().for_each(|admitted| _ = admitted.insert(visitor));
        self.save_state(out);
    }

    pub fn delete(&mut self, out: &mut Effects) {
        out.write(Write::DeleteRoom(self.row.id));
        self.is_deleted = true;
    }

    /// Copies the machine to an unlisted room of the same host, and gives that room's name.
    pub fn archive(&mut self, out: &mut Effects) -> String {
        self.row.state.revisions += 1;
        self.save_state(out);
        // No name that a visitor chooses has a dot, and the random part keeps this one unguessable.
        let (original, number) = (&self.row.definition, self.row.state.revisions);
        let name = format!("{}.{number}-{}", original.name, &secrets::new_secret()[..20]);
        let settings = self.settings.row();
        let to =
            RoomDefinition { name: name.clone(), unlisted: true, settings, ..original.clone() };
        out.write(Write::CopyRoom { from: self.row.id, to, is_archive: true });
        out.write(self.row.pass_on_nicknames(&name));
        out.charge(BYTES_OF_A_COPY);
        name
    }

    /// The machine has been replaced. With a new one, the round starts afresh for everyone.
    pub fn note_revision(&mut self, out: &mut Effects, now: Moment) {
        if now.lessons == 0 {
            self.row.state.round_began_after = now.last_table;
        }
        self.row.state.stage.round_began_at = now.lessons;
        self.save_state(out);
    }

    fn apply(&mut self, out: &mut Effects, settings: Settings) {
        let before = Box::new(std::mem::replace(&mut self.settings, settings));
        out.write(Write::SaveSettings { room: self.row.id, settings: self.settings.row() });
        out.publish(Topics::ROOM, Event::Room(self.info()));
        out.raise(Fact::SettingsChanged { before });
    }

    fn begin_round(&mut self, out: &mut Effects, now: Moment) {
        let state = &mut self.row.state;
        state.round += 1;
        (state.round_began_after, state.round_is_over) = (now.last_table, false);
        let mut stage =
            Stage { spotlight: None, round_began_at: now.lessons, ..state.stage.clone() };
        stage.clear();
        self.set_stage(out, stage);
    }

    fn save_state(&self, out: &mut Effects) {
        out.write(Write::SaveRoomState {
            room: self.row.id,
            state: Box::new(self.row.state.clone()),
        });
    }
}

impl RoomRow {
    pub fn check_not_archive(&self) -> Result<(), Refusal> {
        match self.archive_of {
            Some(_) => Err(Refusal::new(
                code::NOT_ALLOWED,
                "an archive cannot be played or changed; copy it to a new room first",
            )
            .because("archive")),
            None => Ok(()),
        }
    }

    /// Whether a visitor other than the host may enter.
    pub fn check_may_enter(&self, visitor: VisitorId) -> Result<(), Refusal> {
        if self.state.removed.contains(&visitor) {
            Err(removed())
        } else if self.state.admitted.as_ref().is_some_and(|admitted| !admitted.contains(&visitor))
        {
            Err(Refusal::new(code::LOCKED, "the room is locked; ask its host to unlock it"))
        } else {
            Ok(())
        }
    }
}

fn removed() -> Refusal {
    Refusal::new(code::REMOVED, "the host has removed you from this room; ask to be let in again")
}

pub fn room_deleted() -> Refusal {
    Refusal::new(code::ROOM_DELETED, "the host has deleted this room; choose another")
}
