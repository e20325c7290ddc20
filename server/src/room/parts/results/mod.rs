//! Finished games: each is recorded with its lesson and its ratings, all in one batch.

mod recent;

use std::sync::Arc;

use cupmachine_engine::solitaire;
use cupmachine_engine::{Game, Seat};
use cupmachine_protocol::{Event, Lesson};

pub use recent::{RECENT_GAMES, Results};

use super::tables::ClosedTable;
use crate::audience::Topics;
use crate::room::context::Context;
use crate::room::facts::Fact;
use crate::store::{
    AnnotationRow, Ending, GameResult, GameRow, NoLesson, Player, RatedGame, Subject, Write, wire,
};

/// About what a game's rows and index entries take besides its moves, which are kept up to three times.
const BYTES_OF_A_GAME: u64 = 600;

/// What a game counts against the quotas of its room and of each of its visitors.
pub fn stored_bytes(game: &GameRow) -> u64 {
    let progress = &game.table.progress;
    let annotations: u64 = progress.annotations.iter().map(AnnotationRow::bytes).sum();
    BYTES_OF_A_GAME + 3 * progress.moves.len() as u64 + annotations
}

impl Results {
    pub fn record(
        &mut self,
        cx: &mut Context,
        closed: ClosedTable,
        lesson: Result<Box<Lesson>, NoLesson>,
    ) {
        let ClosedTable { row, played, winner, ending, absent, mut watchers } = closed;
        let result = GameResult {
            movers: played.turns().iter().map(|turn| turn.mover.number()).collect(),
            position: cx.game.position_text(played.position()),
            left: solitaire::places_left(played.position()),
            score: cx.game.score(played.position()),
            winner: winner.map(Seat::number),
            ending,
        };
        let (no_lesson, lesson) = (lesson.as_ref().err().copied(), lesson.ok());
        let mut game = GameRow {
            table: row,
            number: self.count() + 1,
            result,
            lesson: lesson.as_ref().map(|lesson| lesson.number),
            no_lesson,
            finished_at_ms: cx.date_ms(),
            ratings: None,
        };

        let bytes = stored_bytes(&game);
        cx.out.write(Write::Finish { room: cx.out.room, game: game.clone(), unseen_by: absent });
        cx.out.charge(bytes);
        for visitor in game.table.setup.visitors() {
            cx.out.write(Write::ChargeVisitor { visitor, bytes });
        }
        if let Some(rated) = rated_game(cx, &game) {
            cx.out.write(Write::Rate(rated));
        }

        let record = Box::new(cx.hosting.record(&game));
        watchers.about.topics = watchers.about.topics | Topics::RESULTS;
        let finished = Event::Finished { record, lesson: lesson.clone() };
        watchers.tell(cx, wire::with_summary(finished, &game));
        if let Some(lesson) = lesson {
            cx.out.publish(Topics::MACHINE, Event::Learned(lesson));
        }
        // Only a replay needs them, and it reads the store.
        game.table.progress.annotations = Vec::new();
        let game = Arc::new(game);
        self.keep_for_its_players(cx);
        self.add(game.clone());
        game.table.setup.visitors().for_each(|visitor| cx.own_changed(visitor));
        cx.out.raise(Fact::GameFinished { game, played });
    }
}

fn rated_game(cx: &Context, game: &GameRow) -> Option<RatedGame> {
    let setup = &game.table.setup;
    if !setup.rated || game.result.ending == Ending::Stopped {
        return None;
    }
    let subject = |seat: usize| match setup.players.get(seat)? {
        Player::Visitor { id, .. } => Some(Subject::Visitor(*id)),
        Player::Agent(spec) => Some(Subject::Agent(spec.clone())),
        Player::Machine => Some(Subject::Machine(cx.out.room)),
        Player::Borrowed(_) | Player::Forgotten => None,
    };
    let players = [subject(0)?, subject(1)?];
    Some(RatedGame {
        room: cx.out.room,
        table: game.table.id,
        game: cx.game.spec(),
        players,
        winner: game.result.winner,
    })
}
