//! Which games teach, teaching them, and the machine as the wire shows it.

use cupmachine_engine::machine::{self, Draw};
use cupmachine_engine::{AnyGame, Game, Playthrough, Seat};
use cupmachine_protocol::{
    BallDrawn, Balls, Cup, CupChange, Lesson, MachineSummary, Reply, SeatStrength, no_lesson,
};

use super::{ConnectionId, Room};
use crate::store::{LessonRow, Player, Setup, TableId, Write};
use crate::time::timestamp_ms;
use crate::wire;

/// The seats whose moves count as draws. A lone visitor's do, as if the machine had made them.
pub(super) fn machine_seats(setup: &Setup) -> Vec<Seat> {
    let alone = setup.players.len() == 1;
    let seats = Seat::BOTH.into_iter().zip(&setup.players);
    seats.filter(|(_, player)| alone || **player == Player::Machine).map(|(seat, _)| seat).collect()
}

impl Room {
    /// Decides, as a table opens, whether it will teach, and charges the visitor's budget if so.
    pub(super) fn reason_not_to_teach(
        &self,
        connection: ConnectionId,
        machine_plays: bool,
    ) -> Option<String> {
        if !machine_plays {
            return Some(no_lesson::NO_MACHINE.to_owned());
        }
        let member = self.members.get(connection).ok().filter(|member| !member.is_host)?;
        let per_hour = self.settings.lesson_budget?;
        let affordable =
            self.budgets.spend(self.row.id, member.visitor.id, member.address, per_hour, self.now);
        (!affordable).then(|| no_lesson::BUDGET.to_owned())
    }

    /// Teaches a game that was played to its end, the last `stand_in_moves` of it in a play-out.
    pub(super) fn learn(
        &mut self,
        table: TableId,
        setup: &Setup,
        played: &Playthrough,
        stand_in_moves: usize,
    ) -> Box<Lesson> {
        let seats = machine_seats(setup);
        let mut moves = played.move_texts();
        let row = LessonRow {
            number: self.learner.tally().games() + 1,
            table,
            visitor: setup.visitors().next(),
            moves: moves.join(" "),
            seats: Seat::BOTH.map(|seat| seats.contains(&seat)),
            capacity: self.settings.capacity,
            stand_in_moves: stand_in_moves as u32,
            learned_at_ms: timestamp_ms(self.now),
        };
        let changes = self.learner.learn(&row, played);
        let lesson = Lesson {
            number: row.number,
            table,
            stand_in: moves.split_off(moves.len() - stand_in_moves),
            changes: changes.iter().map(|change| cup_change(&self.game, change)).collect(),
            machine: self.machine_summary(),
        };
        self.write(Write::AddLesson { room: self.row.id, lesson: row });
        if let Some(machine) = self.learner.due_snapshot() {
            self.write(Write::SaveMachine { room: self.row.id, machine });
        }
        Box::new(lesson)
    }

    pub(super) fn machine_summary(&self) -> MachineSummary {
        let tally = self.learner.tally();
        let seats = self
            .game
            .seats()
            .iter()
            .filter(|seat| self.settings.machine_seat.is_none_or(|own| own == **seat));
        let strength = seats.filter_map(|seat| {
            let exact = self.learner.strength(*seat)?;
            Some(SeatStrength {
                seat: seat.number(),
                win_chance: exact.win_chance,
                can_win: exact.can_win,
            })
        });
        MachineSummary {
            rule: self.row.definition.rule.clone(),
            games: tally.games(),
            wins: tally.wins,
            draws: tally.draws,
            losses: tally.losses,
            self_play: tally.self_play,
            cup_count: self.learner.machine().cups().len() as u32,
            strength: strength.collect(),
        }
    }

    pub(super) fn machine_page(&self, offset: Option<u32>, limit: Option<u32>) -> Reply {
        let (offset, size) = (offset.unwrap_or(0), wire::page_size(limit));
        let page = self.learner.machine().cups().skip(offset as usize).take(size as usize + 1);
        let mut cups: Vec<Cup> = page.map(|stored| cup(&self.game, &stored)).collect();
        let next = wire::cut_page(&mut cups, size, |_| offset + size);
        Reply::Machine { machine: self.machine_summary(), cups, next }
    }
}

pub(super) fn ball_drawn(game: &AnyGame, draw: &Draw) -> BallDrawn {
    BallDrawn { cup: cup(game, &draw.cup), ball: game.move_text(draw.ball) }
}

fn cup(game: &AnyGame, cup: &machine::Cup) -> Cup {
    let balls = cup
        .balls
        .iter()
        .map(|(ball, count)| Balls { chosen: game.move_text(*ball), count: *count });
    Cup { position: game.position_text(&cup.position), balls: balls.collect() }
}

fn cup_change(game: &AnyGame, change: &machine::CupChange) -> CupChange {
    CupChange {
        cup: cup(game, &change.cup),
        ball: game.move_text(change.ball),
        added: change.added,
        refilled: change.refilled,
        halved: change.halved,
    }
}
