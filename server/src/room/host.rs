//! Carrying out what the host asks.

use cupmachine_protocol::{HostAction, Reply, code};

use super::facts::Fact;
use super::parts::hosting::Moment;
use super::{Revision, Room};
use crate::common::{ConnectionId, Refusal, VisitorId};

impl Room {
    /// `round` is the one that a `next_round` is meant to start.
    pub(super) fn host(
        &mut self,
        from: ConnectionId,
        action: &HostAction,
        round: Option<u32>,
    ) -> Result<Reply, Refusal> {
        let (host, moment) = (self.base.members.host(from)?.id, self.moment());
        let date_ms = self.base.context().date_ms();
        let (hosting, out) = (&mut self.base.hosting, &mut self.base.out);
        if *action != (HostAction::Delete {}) {
            hosting.row().check_not_archive()?;
        }
        match *action {
            HostAction::NextRound {} => {
                if round.is_none_or(|wanted| wanted > hosting.row().state.round) {
                    hosting.next_round(out, moment);
                }
                self.publish_class();
                return Ok(Reply::Room(self.base.hosting.info()));
            }
            HostAction::Step {} => {
                self.tables.step(&mut self.base.context(), self.teaching.machine())?;
                return Ok(Reply::Done {});
            }
            HostAction::RemoveVisitor { visitor } if visitor == host.0 => {
                return Err(Refusal::new(code::NOT_ALLOWED, "that visitor is you; choose another")
                    .because("yourself"));
            }
            HostAction::RemoveVisitor { visitor } => {
                let reason = hosting.remove(out, VisitorId(visitor));
                self.base.members.expel(out, VisitorId(visitor), &reason);
            }
            HostAction::ReadmitVisitor { visitor } => hosting.readmit(out, VisitorId(visitor)),
            HostAction::Delete {} => {
                self.tables = Default::default();
                hosting.delete(out);
                return Ok(Reply::Done {});
            }
            _ => {
                let stage = hosting.stage().clone().after(action, date_ms)?;
                let is_new_lesson = hosting.stage().is_begun_anew_by(action);
                hosting.set_stage(out, stage);
                if is_new_lesson {
                    self.roll.clear_work(&mut self.base.context());
                }
            }
        }
        self.settle();
        self.publish_class();
        Ok(Reply::Done {})
    }

    pub(super) fn configure(
        &mut self,
        from: ConnectionId,
        name: &str,
        value: &str,
    ) -> Result<Reply, Refusal> {
        self.base.members.host(from)?;
        let moment = self.moment();
        let cx = self.base.context();
        let settings = cx.hosting.settings_with(&cx, name, value)?;
        let renames = settings.generates_names != cx.settings.generates_names;
        // A locked room still admits its class, and those who are in it or have lately played in it.
        let known = (self.tables.all().flat_map(|table| table.setup().visitors()))
            .chain(self.results.recent().flat_map(|game| game.table.setup.visitors()))
            .chain(self.tournaments.entrants())
            .chain(self.roll.all().map(|pupil| pupil.visitor))
            .chain(self.base.members.visitors());
        self.base.hosting.configure(&mut self.base.out, settings, known, moment);
        if renames {
            for connection in self.base.members.rename_all(&mut self.base.out, &self.base.hosting) {
                self.resync(connection);
            }
        }
        self.publish_class();
        Ok(Reply::Room(self.base.hosting.info()))
    }

    pub(super) fn revise(
        &mut self,
        from: ConnectionId,
        mut revision: Revision,
    ) -> Result<Reply, Refusal> {
        self.teaching.accept(&mut self.base.context(), from, &mut revision)?;
        let archive = self.base.hosting.archive(&mut self.base.out);
        let cx = &mut self.base.context();
        self.teaching.replace_machine(cx, revision);
        cx.out.raise(Fact::MachineReplaced);
        let (machine, moment) = (self.teaching.view(cx).summary(), self.moment());
        self.base.hosting.note_revision(&mut self.base.out, moment);
        self.publish_class();
        Ok(Reply::Archived { archive, machine })
    }

    fn moment(&self) -> Moment {
        Moment { last_table: self.tables.last_id(), lessons: self.teaching.lessons() }
    }
}
