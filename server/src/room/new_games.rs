//! The requests that start games. Each must first be told from a retry, and held to the room's limits.

use cupmachine_engine::{Game, tidy_spec};
use cupmachine_protocol::{
    Extended, MatchStarted, NewMatch, Reply, Request, SeatId, Terms, code, player,
};

use super::Room;
use super::parts::hosting::Pace;
use super::parts::pairing::{OpenTo, not_here};
use super::parts::tables::{check_clock, names_at_one_screen, only_played_alone};
use super::parts::teaching::reason_not_to_teach;
use crate::common::{ConnectionId, Refusal, TableId, VisitorId, names};
use crate::store::{Loan, Party, Player, TableRow, VisitorRow, wire};

type Answer = Result<Reply, Refusal>;

impl Room {
    pub(super) fn sit(
        &mut self,
        from: ConnectionId,
        key: String,
        opponent: &str,
        guest: Option<&str>,
        terms: Terms,
    ) -> Answer {
        self.admit(from, key, terms, |room, key| {
            let cx = &mut room.base.context();
            match &*tidy_spec(opponent) {
                player::HUMAN => {
                    room.pairing.seek(cx, &mut room.tables, from, key, OpenTo::Anyone, terms)
                }
                player::LOCAL => {
                    let names = names_at_one_screen(cx, from, guest, terms)?;
                    room.tables.sit_at_one_screen(cx, from, key, names, terms).map(Reply::Seated)
                }
                _ => {
                    let opponent = cx.built_in_player(opponent)?;
                    room.sit_against(from, key, opponent, terms)
                }
            }
        })
    }

    /// `stored` is the challenged visitor, who need not be in the room.
    pub(super) fn challenge(
        &mut self,
        from: ConnectionId,
        key: String,
        visitor: Option<VisitorId>,
        stored: Option<VisitorRow>,
        terms: Terms,
    ) -> Answer {
        self.admit(from, key, terms, |room, key| {
            let cx = &mut room.base.context();
            let away = stored.map(|VisitorRow { id, name }| Party {
                id,
                name: cx.hosting.name_for(id, &name),
                rating: None,
            });
            let open_to = match visitor {
                Some(id) => {
                    let to = cx.members.party(id).or(away).ok_or_else(not_here)?;
                    OpenTo::Visitor { to, rematch_of: None }
                }
                None => OpenTo::Invited,
            };
            room.pairing.seek(cx, &mut room.tables, from, key, open_to, terms)
        })
    }

    pub(super) fn accept(
        &mut self,
        from: ConnectionId,
        key: String,
        seek: &str,
        rated: bool,
    ) -> Answer {
        let terms = Terms { rated, ..Terms::default() };
        self.admit(from, key, terms, |room, key| {
            room.pairing.accept(&mut room.base.context(), &mut room.tables, from, key, seek, terms)
        })
    }

    pub(super) fn rematch(
        &mut self,
        from: ConnectionId,
        key: String,
        game: TableId,
        stored: Option<&TableRow>,
    ) -> Answer {
        let cx = &mut self.base.context();
        let visitor = cx.members.get(from)?.id;
        // Both asked at once, or one asked twice.
        let begun =
            self.tables.of_visitor(visitor).find(|table| table.setup().rematch_of == Some(game));
        if let Some((table, seat)) =
            begun.and_then(|it| Some((it.id(), it.seats_of(visitor).next()?)))
        {
            let seat = SeatId { table: table.0, seat: seat.number() };
            return self.tables.resume(cx, from, seat, true).map(Reply::Seated);
        }
        self.admit(from, key, Terms::default(), |room, key| {
            let (TableRow { setup, .. }, old_seat) = room.finished_game(visitor, game, stored)?;
            let cx = &mut room.base.context();
            if setup.fixture.is_some() {
                let why = "a tournament's game has no rematch; start a new game";
                return Err(Refusal::new(code::NOT_ALLOWED, why).because("no_rematch"));
            }
            let other_seat = setup.players.len() - 1 - old_seat;
            let clock = setup.clock.map(wire::time_control);
            let terms = Terms {
                seat: Some(other_seat as u8),
                clock,
                rated: setup.rated || setup.was_rated,
            };
            match setup.players[other_seat].clone() {
                _ if other_seat == old_seat => room.sit_against(from, key, Player::Machine, terms),
                _ if setup.one_screen => {
                    let names = [1, 0].map(|seat| wire::name(&setup.players[seat]).to_owned());
                    room.tables.sit_at_one_screen(cx, from, key, names, terms).map(Reply::Seated)
                }
                Player::Machine if cx.settings.machine_seat.is_some() => {
                    room.sit_against(from, key, Player::Machine, Terms { seat: None, ..terms })
                }
                Player::Visitor { id, name, .. } => {
                    let to = cx.members.party(id).unwrap_or(Party { id, name, rating: None });
                    let open_to = OpenTo::Visitor { to, rematch_of: Some(game) };
                    room.pairing.seek(cx, &mut room.tables, from, key, open_to, terms)
                }
                Player::Forgotten => Err(not_here()),
                opponent => room.sit_against(from, key, opponent, terms),
            }
        })
    }

    /// A finished game is on record for good, so going back from its end takes a new table.
    pub(super) fn reopen(
        &mut self,
        from: ConnectionId,
        key: String,
        game: TableId,
        stored: Option<&TableRow>,
    ) -> Answer {
        only_played_alone(&self.base.context(), "reopening a game is")?;
        self.admit(from, key, Terms::default(), |room, key| {
            let (row, _) = room.finished_game(room.base.members.get(from)?.id, game, stored)?;
            let cx = &mut room.base.context();
            let no_lesson = reason_not_to_teach(cx, from, true);
            room.tables.reopen(cx, from, key, &row, no_lesson).map(Reply::Seated)
        })
    }

    /// Starts a game or a match with the machines that the connection has been granted.
    pub(super) fn borrow(
        &mut self,
        from: ConnectionId,
        request: Extended<Request>,
        mut loans: Vec<Option<Loan>>,
    ) -> Answer {
        match request.message {
            Request::StartMatch(wanted) => {
                self.start_match(from, wanted, request.extras.teach, loans)
            }
            Request::Sit { key, terms, .. } if let Some(Some(loan)) = loans.pop() => {
                let opponent = Player::Borrowed(Box::new(loan));
                self.admit(from, key, terms, |room, key| {
                    room.sit_against(from, key, opponent, terms)
                })
            }
            _ => Err(Refusal::new(code::UNSUPPORTED, "that request borrows no machine")),
        }
    }

    pub(super) fn start_match(
        &mut self,
        from: ConnectionId,
        wanted: NewMatch,
        teach: Option<bool>,
        loans: Vec<Option<Loan>>,
    ) -> Answer {
        names::check_key(&wanted.key)?;
        let visitor = self.base.members.get(from)?.id;
        let finished = self.results.recent().filter_map(|game| game.table.setup.order.as_ref());
        let repeated = (self.matches.orders().chain(finished))
            .find(|order| order.visitor == Some(visitor) && order.key == wanted.key);
        let id = match repeated.map(|order| order.id) {
            Some(id) => id,
            None => {
                let players = self.matches.check(&self.base.context(), from, &wanted, loans)?;
                self.loans.check(&players, wanted.rated)?;
                self.check_may_start(from)?;
                let cx = &mut self.base.context();
                self.matches.add(cx, &mut self.tables, from, (wanted, teach), players)?
            }
        };
        let cx = &mut self.base.context();
        let running = self.matches.resume(cx, &mut self.tables, from, id);
        self.matches.start_games(cx, &mut self.tables);
        Ok(Reply::MatchStarted(MatchStarted { id: id.0, running }))
    }

    /// A game that this visitor played, and its seat there. The store may not have the newest yet.
    fn finished_game(
        &self,
        visitor: VisitorId,
        id: TableId,
        stored: Option<&TableRow>,
    ) -> Result<(TableRow, usize), Refusal> {
        let row = self.results.game(id).or(stored);
        row.and_then(|row| Some((row.clone(), row.setup.seat_of(visitor)?))).ok_or_else(|| {
            let why = format!("game {id} is not a finished one of yours; start a new one");
            Refusal::new(code::UNKNOWN_GAME, why)
        })
    }

    fn sit_against(
        &mut self,
        from: ConnectionId,
        key: String,
        opponent: Player,
        terms: Terms,
    ) -> Answer {
        let cx = &mut self.base.context();
        if cx.is_played_alone() && (opponent != Player::Machine || terms.rated) {
            return Err(cx.played_alone());
        }
        self.loans.check(std::slice::from_ref(&opponent), terms.rated)?;
        let no_lesson = reason_not_to_teach(cx, from, opponent == Player::Machine);
        self.tables.sit_against(cx, from, key, opponent, terms, no_lesson).map(Reply::Seated)
    }

    /// Runs `start` if the request is new and allowed. A retry gets the answer to the first attempt.
    fn admit(
        &mut self,
        from: ConnectionId,
        key: String,
        terms: Terms,
        start: impl FnOnce(&mut Room, String) -> Answer,
    ) -> Answer {
        names::check_key(&key)?;
        let cx = &mut self.base.context();
        let visitor = cx.members.get(from)?.id;
        let open = self.tables.of_visitor(visitor).find_map(|table| {
            Some(SeatId {
                table: table.id().0,
                seat: table.setup().seat_taken_with(visitor, &key)?,
            })
        });
        if let Some(seat) = open {
            return self.tables.resume(cx, from, seat, true).map(Reply::Seated);
        }
        if let Some(game) = self.results.begun_with(visitor, &key) {
            return Ok(Reply::Ended { table: game.0 });
        }
        if let Some(seek) = self.pairing.resume(cx, from, visitor, &key) {
            return Ok(Reply::Waiting(seek));
        }
        if terms.seat.is_some_and(|seat| usize::from(seat) >= cx.game.seats().len()) {
            let why = "this game has no such seat; seats are numbered from 0";
            return Err(Refusal::new(code::BAD_VALUE, why));
        }
        check_clock(terms.clock)?;
        self.check_may_start(from)?;
        let reply = start(self, key)?;
        if let Reply::Seated(_) = reply {
            self.pairing.withdraw_rematches(&mut self.base.context(), visitor);
        }
        Ok(reply)
    }

    /// Whether the room's pace and limits let this connection's visitor start one more game.
    fn check_may_start(&mut self, from: ConnectionId) -> Result<(), Refusal> {
        let cx = self.base.context();
        cx.hosting.row().check_not_archive()?;
        let (visitor, is_host) = cx.members.get(from).map(|member| (member.id, member.is_host))?;
        if is_host && cx.settings.is_paused() {
            let why = "you have paused the room; resume it first";
            return Err(Refusal::new(code::PAUSED, why).because("paused_by_you"));
        }
        cx.settings.check_not_paused()?;
        if !is_host && cx.hosting.must_watch(visitor) {
            let why = "only the pupil whom the host chooses plays now; watch the projector";
            return Err(Refusal::new(code::PAUSED, why).because("demonstration"));
        }
        cx.check_quotas(from)?;
        let seeks = self.pairing.count_of(visitor);
        let going = self.tables.of_visitor(visitor).count() + seeks;
        if let Some(most) =
            cx.settings.tables_each.filter(|most| !is_host && going >= *most as usize)
        {
            let why = format!(
                "this room allows each visitor {most} at a time; finish or resign your game first"
            );
            return Err(Refusal::new(code::LIMIT_REACHED, why)
                .because("too_many_games")
                .with("most", most));
        }
        let finished = self.results.recent().map(|game| (game.table.id, &*game.table.setup));
        let mut games = self
            .tables
            .of_visitor(visitor)
            .map(|table| (table.id(), table.setup()))
            .chain(finished);
        let round_began = cx.hosting.row().state.round_began_after;
        if cx.settings.pace == Pace::Rounds
            && !is_host
            && (seeks > 0
                || games.any(|(id, setup)| {
                    id > round_began && setup.visitors().any(|one| one == visitor)
                }))
        {
            let why = "you have had this round's game; wait for the host to start the next round";
            return Err(Refusal::new(code::PAUSED, why));
        }
        let limit = cx.limits.tables_per_visitor;
        if going + self.matches.count_of(visitor) + self.teaching.play_outs_of(visitor) >= limit {
            let why = format!(
                "you already have {limit} games going in this room; finish or resign one first"
            );
            return Err(Refusal::new(code::LIMIT_REACHED, why)
                .because("too_many_games")
                .with("most", limit));
        }
        Ok(())
    }
}
