//! What a game taught pattern cups, worked out only for whoever asks soon after it.

use std::collections::VecDeque;
use std::sync::Arc;

use cupmachine_engine::Game;
use cupmachine_engine::machine::{self, Effort, Machine};
use cupmachine_protocol::{Insight, Opinion, Reply};

use super::TeachingResult;
use super::learner::Exercise;
use crate::room::Asker;
use crate::room::context::Context;
use crate::room::jobs::{JobGuard, JobResult, Priority};

/// Each holds two machines, so only the last few are kept.
const KEPT: usize = 3;
const MOST_SEARCHES: usize = 6;
/// Nobody is kept waiting behind more lessons than this.
const LONGEST_WAIT: u64 = 100;

/// A lesson between the machine that had not learned it and the one that has.
#[derive(Clone, Debug)]
pub struct Comparison {
    pub exercise: Arc<Exercise>,
    pub before: Arc<Machine>,
    pub after: Arc<Machine>,
}

#[derive(Debug, Default)]
pub struct Insights {
    /// Oldest first.
    kept: VecDeque<Comparison>,
    /// Those who ask about a lesson that is yet to be practised.
    waiting: Vec<(Asker, u64)>,
    searches: usize,
    jobs: JobGuard,
}

impl Insights {
    /// The most machines that it holds besides the room's.
    pub fn machines_held(&self) -> usize {
        self.kept.len() + self.searches
    }

    /// `unpractised` are the numbers of the lessons that wait.
    pub fn ask(
        &mut self,
        cx: &mut Context,
        asker: Asker,
        lesson: u64,
        unpractised: std::ops::Range<u64>,
    ) {
        if unpractised.contains(&lesson) && lesson - unpractised.start < LONGEST_WAIT {
            return self.waiting.push((asker, lesson));
        }
        let kept = self.kept.iter().find(|kept| kept.exercise.number == lesson).cloned();
        match kept.filter(|_| self.searches < MOST_SEARCHES) {
            Some(comparison) => {
                self.searches += 1;
                cx.out.start(self.jobs.job(Priority::Long, move || {
                    JobResult::Teaching(TeachingResult::Compared(
                        asker,
                        lesson,
                        comparison.insight(),
                    ))
                }));
            }
            None => answer(cx, asker, lesson, None),
        }
    }

    pub fn found(
        &mut self,
        cx: &mut Context,
        asker: Asker,
        lesson: u64,
        insight: Option<Box<Insight>>,
    ) {
        self.searches -= 1;
        answer(cx, asker, lesson, insight);
    }

    /// Takes in a lesson that has just been learned, and answers those who wait for it.
    pub fn add(&mut self, cx: &mut Context, comparison: Comparison) {
        let number = comparison.exercise.number;
        if comparison.exercise.is_visitors && cx.members.visitors().len() > 0 {
            self.kept.drain(..self.kept.len().saturating_sub(KEPT - 1));
            self.kept.push_back(comparison);
        }
        let due: Vec<_> = self.waiting.extract_if(.., |(_, lesson)| *lesson == number).collect();
        due.into_iter().for_each(|(asker, _)| self.ask(cx, asker, number, 0..0));
    }

    /// For when the machine is replaced, or nobody is left to ask.
    pub fn clear(&mut self, cx: &mut Context) {
        self.kept.clear();
        self.waiting.drain(..).for_each(|(asker, lesson)| answer(cx, asker, lesson, None));
    }
}

fn answer(cx: &mut Context, asker: Asker, lesson: u64, insight: Option<Box<Insight>>) {
    cx.out.answer(asker, Ok(Reply::Insight { lesson, insight }.into()));
}

impl Comparison {
    fn insight(&self) -> Option<Box<Insight>> {
        let (game, lesson) = (self.after.game(), self.exercise.lesson());
        let found = machine::Insight::find(&self.before, &self.after, lesson, &Effort::default())?;
        let opinion = |choice: &machine::Choice| Opinion {
            chosen: game.move_text(choice.chosen),
            share: choice.share,
            value: choice.value,
            proven: choice.proven,
        };
        Some(Box::new(Insight {
            moves_before: found.moves_before as u32,
            position: game.position_text(&found.position),
            seat: game.mover(&found.position).number(),
            before: opinion(&found.played_before),
            after: opinion(&found.played),
            preferred: opinion(&found.preferred),
        }))
    }
}
