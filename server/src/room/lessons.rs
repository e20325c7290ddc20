//! Which games teach, and teaching them.

use cupmachine_engine::{Playthrough, Seat};
use cupmachine_protocol::{Lesson, no_lesson};

use super::revision::RECENT_LESSONS;
use super::showcase::cup_change;
use super::{ConnectionId, Room};
use crate::common::budget::Expense;
use crate::common::time::timestamp_ms;
use crate::store::{LessonRow, Player, Setup, TableId, Write};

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
        if !self.settings.learning {
            return Some(no_lesson::FROZEN.to_owned());
        }
        let member = self.members.get(connection).ok().filter(|member| !member.is_host)?;
        let per_hour = self.settings.lesson_budget?;
        let affordable = self.budgets.spend(
            Expense::Lesson(self.row.id),
            member.visitor.id,
            member.address,
            per_hour,
            self.now,
        );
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
            machine: self.showcase().summary(),
        };
        if self.recent_lessons.len() == RECENT_LESSONS {
            self.recent_lessons.pop_front();
        }
        self.recent_lessons.push_back(row.clone());
        self.write(Write::AddLesson { room: self.row.id, lesson: row });
        self.note_lesson();
        Box::new(lesson)
    }
}
