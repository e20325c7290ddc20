//! Checking that a visitor may borrow the machines that it names, before its room hears of them.

use cupmachine_engine::{AnyGame, Game};
use cupmachine_protocol::{Extended, Request, RequestId};

use super::Connection;
use crate::common::Refusal;
use crate::queries::public_rooms;
use crate::room::{MachineSpec, Query, Settings};
use crate::runner::rebuild::no_such_lesson;
use crate::store::{Loan, Player, RoomRow, wire};

/// More than any game has seats, so that the room refuses the request and no more are looked up.
const MOST_PLAYERS: usize = 3;

/// Whether the request starts games with a machine other than the room's own.
pub fn borrows(request: &Request) -> bool {
    players(request).iter().any(|spec| borrowed(spec).is_some())
}

fn players(request: &Request) -> &[String] {
    match request {
        Request::Sit { opponent, .. } => std::slice::from_ref(opponent),
        Request::StartMatch(wanted) => &wanted.players,
        _ => &[],
    }
}

/// A spec that cannot be read is for the room to refuse.
fn borrowed(spec: &str) -> Option<MachineSpec> {
    MachineSpec::parse(spec).ok()?.filter(MachineSpec::is_borrowed)
}

impl Connection {
    /// The room itself sends the answer.
    pub(super) async fn borrow(
        &self,
        id: RequestId,
        request: Extended<Request>,
    ) -> Result<(), Refusal> {
        let (here, mut loans) = (self.current_room().await?, Vec::new());
        for spec in players(&request.message).iter().take(MOST_PLAYERS) {
            loans.push(match borrowed(spec) {
                Some(machine) => Some(self.grant(&here, &machine).await?.0),
                None => None,
            });
        }
        self.ask_room(id, Query::Borrow(Box::new(request), loans)).await
    }

    /// Fixes which machine is meant, and gives its room. Whoever may enter a room may borrow from it.
    pub(super) async fn grant(
        &self,
        here: &RoomRow,
        machine: &MachineSpec,
    ) -> Result<(Loan, RoomRow), Refusal> {
        let source = match &machine.room {
            Some(room) => self.find_room(room).await?,
            None => here.clone(),
        };
        if source.id != here.id {
            source.check_may_enter(self.identity()?.visitor.id)?;
        }
        let lesson =
            self.lesson_to_lend(&source, &here.game_and_settings()?.0, machine.lesson).await?;
        Ok((machine.granted(&source, here, lesson), source))
    }

    /// Passes a setting on to the room, unless it names a machine that cannot be borrowed.
    pub(super) async fn configure(
        &self,
        id: RequestId,
        request: Extended<Request>,
    ) -> Result<(), Refusal> {
        if let (Request::Configure { setting, value }, true) =
            (&request.message, self.stay()?.is_host)
        {
            let here = self.current_room().await?;
            let game = here.game_and_settings()?.0;
            let settings = Settings::read(&game, &[(setting.clone(), value.clone())].into())?;
            self.check_exhibition(Some(&here), &game, &settings).await?;
        }
        self.forward(id, request).await
    }

    /// Everyone reads a room's settings, so they may name only rooms that anyone may enter.
    pub(super) async fn check_exhibition(
        &self,
        here: Option<&RoomRow>,
        game: &AnyGame,
        settings: &Settings,
    ) -> Result<(), Refusal> {
        for loan in settings.exhibition.iter().filter_map(Player::loan) {
            let source = match here {
                _ if !loan.room.is_empty() => {
                    public_rooms::find(&self.services, &loan.room).await?
                }
                Some(here) => here.clone(),
                None => continue,
            };
            self.lesson_to_lend(&source, game, loan.lesson).await?;
        }
        Ok(())
    }

    async fn lesson_to_lend(
        &self,
        source: &RoomRow,
        ours: &AnyGame,
        wanted: Option<u64>,
    ) -> Result<u64, Refusal> {
        let (theirs, room) = (source.game_and_settings()?.0, source.id);
        if theirs.spec() != ours.spec() {
            let why = format!("that room's machine plays {theirs}, not {ours}; choose another");
            return Err(wire::bad_spec(why).because("machine_of_another_game"));
        }
        let last = self.services.read(move |store| store.last_lesson(room)).await?;
        Some(wanted.unwrap_or(last))
            .filter(|lesson| *lesson <= last)
            .ok_or_else(|| no_such_lesson(wanted.unwrap_or(last), last))
    }
}
