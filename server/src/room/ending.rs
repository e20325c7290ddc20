//! The end of a game: its record, its lesson and its ratings, all in one batch.

use std::sync::Arc;

use cupmachine_engine::games::Holes;
use cupmachine_engine::{Game, Seat};
use cupmachine_protocol::{Event, RatingChange, Refusal, Reply, ending, no_lesson};

use super::table::Table;
use super::timers::Timer;
use super::{ConnectionId, Delivery, Room, Topics, lessons};
use crate::common::time::timestamp_ms;
use crate::store::{
    GameResult, GameRow, LESSON_PENDING, Player, RatedGame, RatingUpdate, Subject, TableId, Write,
    wire,
};

impl Room {
    pub(super) fn resign(
        &mut self,
        connection: ConnectionId,
        id: TableId,
    ) -> Result<Reply, Refusal> {
        let (_, seat) = self.held_seat(connection, id)?;
        self.forfeit(id, seat, ending::RESIGNED);
        Ok(Reply::Done {})
    }

    pub(super) fn forfeit(&mut self, id: TableId, loser: Seat, how: &str) {
        let winner = self.game.seats().iter().copied().find(|seat| *seat != loser);
        self.finish(id, winner, how);
    }

    pub(super) fn finish_played(&mut self, id: TableId) {
        let outcome = self.tables.get(&id).and_then(|table| table.played.outcome());
        self.finish(id, outcome.and_then(|outcome| outcome.winner), ending::PLAYED);
    }

    pub(super) fn finish(&mut self, id: TableId, winner: Option<Seat>, how: &str) {
        let Some(mut table) = self.tables.remove(&id) else { return };
        let never_began = table.visitor_seats().any(|seat| table.played.moves_by(seat) == 0);
        if never_began && [ending::TIMEOUT, ending::ABANDONED].contains(&how) {
            // Someone was paired while away from the keyboard, which says nothing of anyone's strength.
            Arc::make_mut(&mut table.setup).rated = false;
        }
        self.timers.set(Timer::Table(id), None);
        self.discharge_visitors(id, &table.setup);
        self.dismiss_coach(id);

        let mut game = self.game_row(&table, winner, how);
        let lesson =
            game.no_lesson.is_none().then(|| self.learn(id, &table.setup, &table.played, 0));
        game.lesson = lesson.as_ref().map(|lesson| lesson.number);
        let absent =
            table.players().filter(|(seat, _)| table.chairs[seat.index()].connection.is_none());
        let unseen_by = absent.filter_map(|(_, player)| player.visitor()).collect();
        self.write(Write::Finish { room: self.row.id, game: game.clone(), unseen_by });
        self.enter_for_best(&table, game.number);
        self.charge_for_game(&game);
        if let Some(rated) = self.rated_game(&table, &game) {
            self.write(Write::Rate(rated));
        }

        let record = Box::new(wire::record(&self.row.definition.game, &game));
        self.deliver(self.table_event(
            &table,
            Topics::RESULTS,
            Event::Finished { record, lesson: lesson.clone() },
        ));
        if let Some(lesson) = lesson {
            self.publish(Topics::MACHINE, Event::Learned(lesson));
        }
        let is_pending = game.no_lesson.as_deref() == Some(LESSON_PENDING);
        self.count_tournament_game(&game);
        self.recent.add(game);

        self.count_match_game(&table.setup);
        self.leave_the_screen(id);
        self.presence_changed();
        if is_pending {
            self.start_play_out(id, table.setup, table.played);
        }
    }

    /// Ratings are shared between rooms, so the store works them out and they are told afterwards.
    pub(super) fn announce_ratings(&mut self, update: RatingUpdate) {
        let change = |seat: usize| RatingChange {
            before: wire::rating(update.before[seat]),
            after: wire::rating(update.after[seat]),
        };
        let event = Event::Rated { table: update.game.table, changes: vec![change(0), change(1)] };
        for (seat, player) in update.game.players.iter().enumerate() {
            let Subject::Visitor(visitor) = *player else { continue };
            self.members.update(visitor, |member| member.visitor.rating = Some(change(seat).after));
            for connection in self.members.connections_of(visitor) {
                self.deliver(Delivery::Publish {
                    players: [Some(connection), None],
                    table: None,
                    topics: Topics::NONE,
                    event: event.clone(),
                });
            }
        }
        self.presence_changed();
    }

    fn game_row(&self, table: &Table, winner: Option<Seat>, how: &str) -> GameRow {
        let result = GameResult {
            movers: table.played.turns().iter().map(|turn| turn.mover.number()).collect(),
            position: self.game.position_text(table.played.position()),
            left: table.played.position().pegs().map(Holes::numbers),
            score: self.game.score(table.played.position()),
            winner: winner.map(Seat::number),
            ending: how.to_owned(),
        };
        GameRow {
            table: table.row(),
            number: self.games_finished() + 1,
            result,
            lesson: None,
            no_lesson: table.setup.no_lesson.clone().or_else(|| {
                (!self.settings.learning)
                    .then_some(no_lesson::FROZEN)
                    .or(unfinished_lesson(table))
                    .map(str::to_owned)
            }),
            finished_at_ms: timestamp_ms(self.now),
        }
    }

    fn rated_game(&self, table: &Table, game: &GameRow) -> Option<RatedGame> {
        if !table.setup.rated || game.result.ending == ending::STOPPED {
            return None;
        }
        let subject = |seat: usize| match table.setup.players.get(seat)? {
            Player::Visitor { id, .. } => Some(Subject::Visitor(*id)),
            Player::Agent(spec) => Some(Subject::Agent(spec.clone())),
            Player::Machine => Some(Subject::Machine(self.row.id)),
            Player::Forgotten => None,
        };
        Some(RatedGame {
            table: table.id,
            game: self.game.spec(),
            players: [subject(0)?, subject(1)?],
            winner: game.result.winner,
        })
    }
}

/// Why a teaching game gives no lesson at once, if it was not played to its end.
fn unfinished_lesson(table: &Table) -> Option<&'static str> {
    table.played.mover()?;
    let left_seat =
        table.visitor_seats().find(|seat| !lessons::machine_seats(&table.setup).contains(seat));
    Some(match left_seat {
        None => no_lesson::UNFINISHED,
        Some(seat) if table.played.moves_by(seat) == 0 => no_lesson::NEVER_MOVED,
        Some(_) => LESSON_PENDING,
    })
}
