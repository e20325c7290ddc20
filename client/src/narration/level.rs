//! A machine's level, and a visitor's part in it.

use cupmachine_protocol::{Level, MachineSummary, TestResult, Trainer, VisitorId};

use super::Narrator;
use crate::text::{Ink, Line, counted};

impl Narrator {
    /// Its level, and the test games that showed it.
    pub fn level(&self, level: &Level) -> Vec<Line> {
        let rating =
            level.rating.map(|rating| format!(" (rating {rating:.0})")).unwrap_or_default();
        let headline = Line::plain(format!("Its level after lesson {}: ", level.lesson))
            .with(&level.words, Ink::Strong)
            .with(format!("{rating}."), Ink::Plain);
        let result = |TestResult { against, wins, draws, losses }: &TestResult| {
            let text = match level.rating {
                Some(_) => format!("  against {against}: won {wins}, drew {draws}, lost {losses}"),
                None => format!("  solved {wins} test games, and failed {losses}"),
            };
            Line::of(text, Ink::Faint)
        };
        [headline].into_iter().chain(level.record.iter().map(result)).collect()
    }

    /// How good it is: by its exact strength in a small game, and else by its level if it has one.
    pub(crate) fn ability(&self, machine: &MachineSummary, level: Option<&Level>) -> Vec<Line> {
        match level.filter(|_| machine.seats.is_empty() && !machine.full) {
            Some(level) => self.level(level),
            None => self.strength(machine),
        }
    }

    /// Nothing unless the machine is behind with its practice.
    pub fn backlog(&self, unpractised: u64) -> Option<Line> {
        let text = || format!("It has {} still to think over.", counted(unpractised, "lesson"));
        (unpractised > 1).then(|| Line::of(text(), Ink::Faint))
    }

    /// How many lessons a visitor has given, and who has given most.
    pub fn own_lessons(&self, visitor: VisitorId, own: u64, trainers: &[Trainer]) -> Option<Line> {
        let most = trainers.first().filter(|_| own > 0)?;
        let others = match trainers {
            [only] if only.visitor == visitor => String::new(),
            _ if most.lessons <= own => "; nobody has given more".to_owned(),
            _ => format!("; {} has given most, {}", most.name, most.lessons),
        };
        Some(Line::plain(format!("You have given it {}{others}.", counted(own, "lesson"))))
    }
}
