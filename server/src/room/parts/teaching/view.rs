//! A machine as the wire shows it, whether it is the room's own or one from its past.

use cupmachine_engine::machine::{self, Draw, ExactStrength};
use cupmachine_engine::training::{self, Seating};
use cupmachine_engine::{AnyGame, Game, Seat};
use cupmachine_protocol::{
    BallDrawn, Cup, CupChange, CupKind, Extended, MachineSummary, Milestone, Reply, Score,
    SeatStrength, Strength,
};

use super::Learner;
use crate::store::wire::cup;
use crate::store::{MilestoneRow, StrengthRow, wire};

#[derive(Debug)]
pub struct MachineView<'a> {
    learner: &'a Learner,
    /// The one seat that the room gives it, if seats do not alternate.
    seat: Option<Seat>,
    measured: Option<&'a MilestoneRow>,
}

impl<'a> MachineView<'a> {
    pub fn new(
        learner: &'a Learner,
        seat: Option<Seat>,
        measured: Option<&'a MilestoneRow>,
    ) -> MachineView<'a> {
        MachineView { learner, seat, measured }
    }

    pub fn summary(&self) -> MachineSummary {
        let (machine, tally) = (self.learner.machine(), self.learner.tally());
        let seats = self.exact_seats().map(|(seat, exact)| SeatStrength {
            seat: seat.number(),
            win_chance: exact.win_chance,
            can_win: exact.can_win,
        });
        let exact = self.exact_strength().map(|exact| strength(tally.games(), strength_row(exact)));
        MachineSummary {
            rule: machine.rule().to_string(),
            games: tally.games(),
            wins: tally.wins,
            draws: tally.draws,
            losses: tally.losses,
            self_play: tally.self_play,
            inherited: machine.lessons().saturating_sub(self.learner.practised().games()),
            cup_count: machine.cups_used() as u32,
            max_cups: machine.max_cups() as u32,
            full: machine.is_full(),
            strength: exact.or_else(|| milestone(self.measured?.clone()).strength),
            seats: seats.collect(),
        }
    }

    pub fn cup_kind(&self) -> CupKind {
        let uses_patterns = self.learner.machine().rule().uses_patterns();
        if uses_patterns { CupKind::Patterns } else { CupKind::Positions }
    }

    pub fn page(&self, offset: Option<u32>, limit: Option<u32>) -> Extended<Reply> {
        let (machine, offset, size) =
            (self.learner.machine(), offset.unwrap_or(0), wire::page_size(limit));
        let page = machine.cups_from(offset as usize).take(size as usize + 1);
        let mut cups: Vec<Cup> = page.map(|stored| cup(machine.game(), &stored)).collect();
        let next = wire::cut_page(&mut cups, size, |_| offset + size);
        let page = Reply::Machine { machine: self.summary(), cups, next };
        Extended::with(page, |extras| extras.cup_kind = Some(self.cup_kind()))
    }

    /// `None` for a game too large to tell at once.
    pub(super) fn exact_strength(&self) -> Option<training::Strength> {
        let mut seats = self.exact_seats().map(|(_, exact)| exact).peekable();
        seats.peek().is_some().then(|| training::Strength::of_seats(seats))
    }

    fn exact_seats(&self) -> impl Iterator<Item = (Seat, ExactStrength)> {
        let seats = seating(self.seat).seats(self.learner.machine().game()).iter();
        seats.filter_map(|seat| Some((*seat, self.learner.exact_strength(*seat)?)))
    }
}

pub(super) fn seating(seat: Option<Seat>) -> Seating {
    match seat {
        Some(Seat::First) => Seating::First,
        Some(Seat::Second) => Seating::Second,
        None => Seating::Alternate,
    }
}

pub(super) fn strength_row(strength: training::Strength) -> StrengthRow {
    let scores = strength.scores.into_iter().map(|(agent, score)| (agent.to_owned(), score));
    StrengthRow { value: strength.value, exact: strength.exact, scores: scores.collect() }
}

pub fn milestone(MilestoneRow { tally, strength: measured }: MilestoneRow) -> Milestone {
    Milestone {
        games: tally.games(),
        wins: tally.wins,
        draws: tally.draws,
        losses: tally.losses,
        strength: measured.map(|row| strength(tally.games(), row)),
    }
}

fn strength(lesson: u64, row: StrengthRow) -> Strength {
    let scores = row.scores.into_iter().map(|(against, score)| Score { against, score });
    Strength { lesson, value: row.value, exact: row.exact, scores: scores.collect() }
}

pub fn ball_drawn(game: &AnyGame, draw: &Draw) -> BallDrawn {
    BallDrawn { cup: cup(game, &draw.cup), ball: game.move_text(draw.ball) }
}

pub(super) fn cup_change(game: &AnyGame, change: &machine::CupChange) -> CupChange {
    CupChange {
        cup: cup(game, &change.cup),
        ball: game.move_text(change.ball),
        added: change.added,
        refilled: change.refilled,
        halved: change.halved,
    }
}
